import { place } from "../geometry/frame.ts";
import { distance3 } from "../geometry/vec3.ts";
import type { InlineModule, Port } from "../model/air.ts";
import type { MaterialName } from "../model/fabric.ts";
import { CASING, casingOf, portFrame, sleeve } from "./duct_shapes.ts";
import { extrusion } from "./shapes.ts";
import type { Shape } from "./solid.ts";

/** A ring around a casing, between two shares of its length. */
type Band = readonly [from: number, to: number, material: MaterialName];

const SHELL = 0.6 * CASING; // m by which the casing itself is proud, which leaves the rest for what is fixed to it.
const ENDS: readonly Band[] = [[0, 0.07, "steel"], [0.93, 1, "steel"]];

/** What tells the kinds apart: bands, and a control box or an access door on each side of a rectangular one. */
const FEATURES: Record<InlineModule["kind"], { readonly bands: readonly Band[]; readonly plate?: Band }> = {
  fireDamper: { bands: [] },
  balancingDamper: { bands: [] },
  filter: { bands: [], plate: [0.2, 0.8, "metal"] },
  silencer: { bands: [] },
  vavBox: { bands: [...ENDS, [0.72, 0.8, "copper"]], plate: [0.15, 0.5, "black"] },
  coil: { bands: [...ENDS, [0.74, 0.78, "copper"], [0.83, 0.87, "copper"]], plate: [0.14, 0.66, "metal"] },
  pump: { bands: [...ENDS, [0.25, 0.45, "machine"], [0.47, 0.53, "black"], [0.55, 0.75, "machine"]] },
};

/** A module with what is fixed to its casing. It all lies within the plain shapes of `ductShapes`. */
export function moduleShapes(part: InlineModule): Shape[] {
  const [port, far] = part.ports;
  const { from, to, material } = casingOf(part);
  const { bands, plate } = FEATURES[part.kind];
  const at = (share: number): number => from + share * (to - from);
  // A band at an end takes the place of the casing there, so that their end faces do not lie on each other.
  const margin = bands.length ? ENDS[0][1] : 0;
  const shapes: Shape[] = [
    sleeve(port, 0, distance3(port.at, far.at), 0, "sheetMetal"),
    sleeve(port, at(margin), at(1 - margin), bands.length || plate ? SHELL : CASING, material),
    ...bands.map(([start, end, material]) => sleeve(port, at(start), at(end), CASING, material)),
  ];
  if (plate && port.section.shape !== "round") shapes.push(sidePlates(port, at(plate[0]), at(plate[1]), plate[2]));
  return shapes;
}

function sidePlates(port: Port, from: number, to: number, material: MaterialName): Shape {
  const frame = portFrame(port);
  const profile = {
    kind: "rectangle",
    width: port.section.width + 2 * CASING,
    height: 0.7 * port.section.height,
  } as const;
  return extrusion({ ...frame, origin: place(frame, [0, 0, from]) }, profile, to - from, material);
}
