import { clamp } from "../geometry/clamp.ts";
import { distance3, dot3 } from "../geometry/vec3.ts";
import { type AirPart, type Elbow, type Port, sectionArea } from "../model/air.ts";
import { frictionRate, ROUGHNESS, velocityPressure } from "./friction.ts";

// Loss coefficients, on the velocity in the port away from the air mover.
const K = {
  teeBranch: 1.0,
  teeRun: 0.15,
  boot: 1.0,
  transition: 0.1,
  fireDamper: 0.2,
  silencer: 0.5,
  pump: 0.5,
} as const;
// For a quarter turn, by the radius of its centreline over the duct's size. Other angles lose in proportion.
const K_ELBOW = { chamfer: 0.7, tight: 0.5, easy: 0.25 } as const;
// Pa, at design flow. A furnace has a deep filter and a large coil, of 0.08 and 0.14 in. of water: the 0.1 and
// 0.2 in. that Manual D assumes of ordinary ones would leave its ducts under 30 Pa.
const FIXED = {
  register: 7.5,
  grille: 7.5,
  louvre: 7.5,
  diffuser: 20,
  hood: 25,
  balancingDamper: 7.5,
  filter: 20,
  coil: 35,
  vavBox: 60,
} as const;

/** What each of the two streams of a heat-recovery unit loses in its core, in Pa. It is a customary figure. */
export const CORE_LOSS = 100;

/** The mean velocity through a port, in m/s. */
export function velocityAt({ flow, section }: Port): number {
  return flow / sectionArea(section);
}

/** The length of a part's centreline, from its first port to another. Vents and movers have none. */
export function lengthThrough(part: AirPart, far: Port): number {
  const near = part.ports[0];
  switch (part.kind) {
    case "vent":
    case "furnace":
    case "airHandler":
    case "heatRecovery":
    case "fan":
      return 0;
    case "flexible":
      return part.path.reduce((sum, point, i) => i ? sum + distance3(part.path[i - 1], point) : 0, 0);
    case "elbow":
      return radiusOf(part) * turnOf(near, far);
    case "tee":
    case "boot":
      return distance3(near.at, part.centre) + distance3(part.centre, far.at);
    default:
      return distance3(near.at, far.at);
  }
}

/** The pressure lost between a part's first port and another, in Pa. A vent's only port gives the vent's own loss. */
export function lossThrough(part: AirPart, far: Port): number {
  const near = part.ports[0];
  const dynamic = velocityPressure(velocityAt(far));
  switch (part.kind) {
    case "segment":
      return frictionRate(far.flow, far.section) * lengthThrough(part, far);
    case "flexible":
      return frictionRate(far.flow, far.section, ROUGHNESS.flexible) * lengthThrough(part, far);
    case "elbow": {
      const easy = radiusOf(part) >= Math.min(far.section.width, far.section.height) - 1e-6;
      const quarter = part.style === "chamfer" ? K_ELBOW.chamfer : easy ? K_ELBOW.easy : K_ELBOW.tight;
      return quarter * turnOf(near, far) / (Math.PI / 2) * dynamic;
    }
    case "tee":
      return (turnOf(near, far) < 0.1 ? K.teeRun : K.teeBranch) * dynamic;
    case "boot":
      // The duct is faster than the neck, and its speed is what is lost.
      return K.boot * Math.max(dynamic, velocityPressure(velocityAt(near)));
    case "transition":
    case "fireDamper":
    case "silencer":
    case "pump":
      return K[part.kind] * dynamic;
    case "balancingDamper":
    case "filter":
    case "coil":
    case "vavBox":
      return FIXED[part.kind];
    case "vent":
      return FIXED[part.style];
    default:
      return 0;
  }
}

function turnOf(near: Port, far: Port): number {
  return Math.acos(clamp(-dot3(near.direction, far.direction), -1, 1));
}

function radiusOf({ ports: [near, far], corner }: Elbow): number {
  return distance3(near.at, corner) / Math.tan(turnOf(near, far) / 2);
}
