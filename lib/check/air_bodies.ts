import { uprightFrame } from "../geometry/frame.ts";
import { cross3, dot3, length3, UP, type Vec3 } from "../geometry/vec3.ts";
import { type Air, type AirPart, type DuctSegment, type Hanger, isMover, isVent, type Port } from "../model/air.ts";
import { HANGER_BAR, hangerShapes } from "../solids/air_solids.ts";
import { CASING, ductShapes, sleeve } from "../solids/duct_shapes.ts";
import { boxHull, type Hull, hullsOf } from "./hulls.ts";
import type { Layer } from "./plates.ts";
import { ROLE, type Scene } from "./scene.ts";

/** Adds the parts of a duct system to an empty scene, each at its index in `air.parts`, then wraps and hangers. */
export function addAirBodies(scene: Scene, { parts, hangers }: Air, misshapen: ReadonlySet<AirPart>): void {
  for (const part of parts) {
    const sound = !misshapen.size || !misshapen.has(part);
    scene.add(
      ROLE.part,
      part,
      shapePart,
      sound && part.kind === "segment" ? slantedLayer(part.ports[0], 0) : undefined,
    );
    // A part whose ports do not fit its shape has no shape to trust, and is at fault already.
    if (sound) holdPart(scene, part);
  }
  for (const part of parts) {
    if (part.kind !== "segment" || !part.wrap || misshapen.has(part)) continue;
    scene.add(ROLE.wrap, part, shapeWrap, slantedLayer(part.ports[0], part.wrap.thickness));
    for (const port of part.ports) holdFace(scene, port, port.at, part.wrap.thickness);
  }
  for (const hanger of hangers) {
    const { at, span, top, angle } = hanger, low = Math.min(top, at[2] - HANGER_BAR), high = Math.max(top, at[2]);
    scene.add(ROLE.hanger, hanger, shapeHanger);
    scene.holdBox({
      centre: [at[0], at[1], (low + high) / 2],
      size: [span + HANGER_BAR, HANGER_BAR, high - low],
      angle,
    });
  }
}

// Vents and movers count as their whole box, which holds all their slats and panels.
function shapePart(part: AirPart, inset: number): Hull[] {
  return isVent(part) || isMover(part) ? [boxHull(part.body, inset)] : hullsOf(ductShapes(part), inset);
}

// A torn stretch counts as whole.
function shapeWrap({ ports, wrap }: DuctSegment, inset: number): Hull[] {
  const { stretches, tears = [], thickness } = wrap!, all = [...stretches, ...tears.map(({ from, to }) => [from, to])];
  return hullsOf(all.map(([from, to]) => sleeve(ports[0], from, to, thickness, "foil")), inset);
}

function shapeHanger(hanger: Hanger, inset: number): Hull[] {
  return hullsOf(hangerShapes(hanger), inset, uprightFrame(hanger.at, hanger.angle));
}

function holdPart(scene: Scene, part: AirPart): void {
  if (isVent(part) || isMover(part)) return scene.holdBox(part.body);
  const { ports, kind } = part;
  if (kind === "flexible") {
    const radius = ports[0].section.width / 2;
    for (const point of part.path) scene.hold(point[0], point[1], point[2], radius, radius, radius);
    return;
  }
  const middle = kind === "elbow" ? part.corner : kind === "tee" || kind === "boot" ? part.centre : undefined;
  const margin = middle || kind === "segment" || kind === "transition" ? 0 : CASING;
  let square = true, largest = 0;
  for (const port of ports) {
    holdFace(scene, port, port.at, margin);
    if (!middle) continue;
    holdFace(scene, port, middle, 0);
    square &&= isSquare(port.direction);
    largest = Math.max(largest, port.section.width, port.section.height);
  }
  // Off the axes, the outside of a bend reaches past the faces that meet in its middle.
  if (middle && !square) {
    const upright = ports.some((port) => Math.abs(port.direction[2]) > 1e-9 && Math.abs(port.direction[2]) < 1 - 1e-9);
    scene.hold(middle[0], middle[1], middle[2], largest, largest, upright ? largest : 0);
  }
}

function holdFace(scene: Scene, { direction: d, across: a, section }: Port, at: Vec3, margin: number): void {
  const width = section.width / 2 + margin, height = section.height / 2 + margin;
  const x = Math.abs(a[0]) * width + Math.abs(d[1] * a[2] - d[2] * a[1]) * height;
  const y = Math.abs(a[1]) * width + Math.abs(d[2] * a[0] - d[0] * a[2]) * height;
  const z = Math.abs(a[2]) * width + Math.abs(d[0] * a[1] - d[1] * a[0]) * height;
  scene.hold(at[0], at[1], at[2], x, y, z);
}

function isSquare(direction: Vec3): boolean {
  return Math.abs(direction[0]) + Math.abs(direction[1]) + Math.abs(direction[2]) < 1 + 1e-9;
}

// The bounds of a duct that runs at a slant are mostly air. The layer between its sides is not.
function slantedLayer({ at, direction, section }: Port, margin: number): Layer | undefined {
  if (isSquare(direction)) return undefined;
  const side = cross3(UP, direction), size = length3(side), middle = dot3(side, at);
  const reach = size * (Math.hypot(section.width + 2 * margin, section.height + 2 * margin) / 2);
  return { normal: side, low: middle - reach, high: middle + reach };
}
