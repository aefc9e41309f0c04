import { uprightFrame } from "../geometry/frame.ts";
import { heading2 } from "../geometry/vec2.ts";
import { cross3, dot3, length3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { Air, AirMover, DuctSegment, FlexibleDuct, Hanger, Port, Transfer, Vent } from "../model/air.ts";
import { HANGER_BAR, hangerShapes } from "../solids/air_solids.ts";
import { CASING, type DuctPart, ductShapes, sleeve, wrapShapes } from "../solids/duct_shapes.ts";
import { boxHull, type Hull, hullsOf } from "./hulls.ts";
import type { Link } from "./joints.ts";
import { middleOf } from "./part_shapes.ts";
import type { Layer, Plate } from "./plates.ts";
import { ROLE } from "./roles.ts";
import { bodyKind, type Scene } from "./scene.ts";
import { barClears } from "./shadows.ts";

// Vents and movers count as their whole box, which holds all their slats and panels.
const BOXED = bodyKind(ROLE.part, ({ body }: Vent | AirMover, inset) => [boxHull(body, inset)]);
const SEGMENT = bodyKind<DuctSegment>(ROLE.part, shapeDuct, ({ ports }) => slantedLayer(ports[0], 0), ductClears);
const JUNCTION = bodyKind(ROLE.part, shapeDuct, undefined, ductClears);
const FITTING = bodyKind(ROLE.part, shapeDuct);
const WRAP = bodyKind(ROLE.wrap, shapeWrap, ({ ports, wrap }) => slantedLayer(ports[0], wrap!.thickness));
const FITTING_WRAP = bodyKind(ROLE.wrap, shapeWrap);
const TRANSFER = bodyKind(ROLE.transfer, ({ body }: Transfer, inset) => [boxHull(body, inset)]);
const HANGER = bodyKind(ROLE.hanger, shapeHanger);

/** Adds the parts of a duct system to an empty scene, each at its own index, then wraps, hangers and grilles. */
export function addAirBodies(
  scene: Scene,
  links: readonly Link[],
  { hangers, transfers }: Pick<Air, "hangers" | "transfers">,
): void {
  const wrapped: Link[] = [];
  for (const link of links) {
    const { part, kind } = link;
    // A misshapen part is at fault already, and gets no bounds.
    if (link.misshapen) scene.add(FITTING, part as DuctPart);
    else if (link.job !== "duct") {
      scene.add(BOXED, part as Vent | AirMover);
      scene.holdBox((part as Vent | AirMover).body);
    } else {
      if (kind === "segment") scene.add(SEGMENT, part as DuctSegment);
      else scene.add(kind === "tee" || kind === "boot" ? JUNCTION : FITTING, part as DuctPart);
      holdDuct(scene, link, 0);
      if (part.wrap) wrapped.push(link);
    }
  }
  for (const link of wrapped) {
    scene.add(link.kind === "segment" ? WRAP : FITTING_WRAP, link.part as DuctPart);
    holdDuct(scene, link, link.part.wrap!.thickness);
  }
  for (const transfer of transfers) {
    scene.add(TRANSFER, transfer);
    scene.holdBox(transfer.body);
  }
  for (const hanger of hangers) {
    const { at, span, top, angle } = hanger;
    const low = Math.min(top, at[2] - HANGER_BAR);
    const high = Math.max(top, at[2]);
    scene.add(HANGER, hanger);
    scene.holdTurned(at, heading2(angle), span + HANGER_BAR, HANGER_BAR, low, high);
  }
}

function shapeDuct(part: DuctPart, inset: number): Hull[] {
  return hullsOf(ductShapes(part), inset);
}

function ductClears(part: DuctPart, inset: number, plate: Plate): boolean {
  return ductShapes(part).every((shape) => shape.kind === "extrusion" && barClears(shape, inset, plate));
}

// A torn stretch counts as whole.
function shapeWrap(part: DuctPart, inset: number): Hull[] {
  const { stretches, tears = [], thickness } = part.wrap!;
  if (!stretches) return hullsOf(wrapShapes(part), inset);
  const all = [...stretches, ...tears.map(({ from, to }) => [from, to])];
  return hullsOf(all.map(([from, to]) => sleeve(part.ports[0], from, to, thickness, "foil")), inset);
}

function shapeHanger(hanger: Hanger, inset: number): Hull[] {
  return hullsOf(hangerShapes(hanger), inset, uprightFrame(hanger.at, hanger.angle));
}

function holdDuct(scene: Scene, link: Link, wrap: number): void {
  const { ports, kind } = link;
  const middle = middleOf(link.part);
  if (kind === "flexible") {
    const radius = ports[0].section.width / 2 + wrap;
    for (const point of (link.part as FlexibleDuct).path) scene.holdAround(point, radius, radius, radius);
    return;
  }
  const margin = wrap + (middle || kind === "segment" || kind === "transition" ? 0 : CASING);
  let square = true;
  let largest = 0;
  for (let i = 0; i < ports.length; i++) {
    const port = ports[i];
    holdFace(scene, port, port.at, margin);
    if (!middle) continue;
    holdFace(scene, port, middle, wrap);
    square &&= isSquare(port.direction);
    largest = Math.max(largest, port.section.width + 2 * wrap, port.section.height + 2 * wrap);
  }
  // Off the axes, the outside of a bend reaches past the faces that meet in its middle.
  if (middle && !square) {
    const upright = ports.some((port) => Math.abs(port.direction[2]) > 1e-9 && Math.abs(port.direction[2]) < 1 - 1e-9);
    scene.holdAround(middle, largest, largest, upright ? largest : 0);
  }
}

function holdFace(scene: Scene, { direction: d, across: a, section }: Port, at: Vec3, margin: number): void {
  const width = section.width / 2 + margin;
  const height = section.height / 2 + margin;
  const x = Math.abs(a[0]) * width + Math.abs(d[1] * a[2] - d[2] * a[1]) * height;
  const y = Math.abs(a[1]) * width + Math.abs(d[2] * a[0] - d[0] * a[2]) * height;
  const z = Math.abs(a[2]) * width + Math.abs(d[0] * a[1] - d[1] * a[0]) * height;
  scene.holdAround(at, x, y, z);
}

function isSquare(direction: Vec3): boolean {
  return Math.abs(direction[0]) + Math.abs(direction[1]) + Math.abs(direction[2]) < 1 + 1e-9;
}

// The bounds of a duct that runs at a slant are mostly air. The layer between its sides is not.
function slantedLayer({ at, direction, section }: Port, margin: number): Layer | undefined {
  if (isSquare(direction)) return undefined;
  const side = cross3(UP, direction);
  const size = length3(side);
  const middle = dot3(side, at);
  const reach = size * (Math.hypot(section.width + 2 * margin, section.height + 2 * margin) / 2);
  return { normal: side, low: middle - reach, high: middle + reach };
}
