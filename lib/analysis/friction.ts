import type { Section } from "../model/air.ts";

const AIR_DENSITY = 1.204; // kg/m³

/** The roughness of duct walls, in metres. */
export const ROUGHNESS = { galvanised: 0.00009, flexible: 0.0009 } as const;

const KINEMATIC_VISCOSITY = 1.813e-5 / AIR_DENSITY; // m²/s
const LAMINAR_REYNOLDS = 2300;
const COLEBROOK_ROUNDS = 8; // Each round gains about one digit.

/** The diameter of the round duct that has the same friction at the same flow (Huebscher). */
export function equivalentDiameter({ shape, width, height }: Section): number {
  return shape === "round" ? width : 1.3 * (width * height) ** 0.625 / (width + height) ** 0.25;
}

/** The pressure lost along a straight duct, in Pa/m, by Darcy-Weisbach with Colebrook's friction factor. */
export function frictionRate(flow: number, section: Section, roughness: number = ROUGHNESS.galvanised): number {
  if (flow <= 0) return 0;
  const diameter = equivalentDiameter(section);
  const velocity = flow / (Math.PI * diameter * diameter / 4);
  const reynolds = velocity * diameter / KINEMATIC_VISCOSITY;
  let inverseRoot = 7;
  for (let i = 0; i < COLEBROOK_ROUNDS; i++) {
    inverseRoot = -2 * Math.log10(roughness / (3.7 * diameter) + 2.51 * inverseRoot / reynolds);
  }
  const factor = reynolds < LAMINAR_REYNOLDS ? 64 / reynolds : 1 / (inverseRoot * inverseRoot);
  return factor * velocityPressure(velocity) / diameter;
}

/** The turbulent flow at which a round galvanised duct loses `rate` Pa/m. This way round, Colebrook is explicit. */
export function flowAtFriction(rate: number, diameter: number): number {
  const scale = Math.sqrt(2 * diameter * rate / AIR_DENSITY);
  const velocity = -2 * scale *
    Math.log10(ROUGHNESS.galvanised / (3.7 * diameter) + 2.51 * KINEMATIC_VISCOSITY / (diameter * scale));
  return velocity * Math.PI * diameter * diameter / 4;
}

/** ρv²/2, in Pa. */
export function velocityPressure(velocity: number): number {
  return AIR_DENSITY * velocity * velocity / 2;
}
