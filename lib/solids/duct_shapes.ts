import type { Frame } from "../geometry/frame.ts";
import { polygonOf, type Ring } from "../geometry/polygon.ts";
import { rotate2 } from "../geometry/vec2.ts";
import { add3, along3, cross3, direction3, distance3, dot3, scale3, sub3, unit3 } from "../geometry/vec3.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type {
  AirMover,
  AirPart,
  Elbow,
  FlexibleDuct,
  InlineModule,
  Junction,
  Port,
  Section,
  Vent,
} from "../model/air.ts";
import { sectionArea } from "../model/air.ts";
import type { MaterialName } from "../model/fabric.ts";
import { arcOf, matchedRings, outlineOf, profileOf } from "./profiles.ts";
import { extrusion, ringIn } from "./shapes.ts";
import type { Extrusion, Loft, Shape } from "./solid.ts";

/** A part that is neither a vent nor an air mover. */
export type DuctPart = Exclude<AirPart, Vent | AirMover>;

/** How far the casing of a damper, a filter or a silencer stands proud of its duct, in metres. */
export const CASING = 0.015;

const ELBOW_STEP = Math.PI / 8; // The most that a radiused elbow turns from one ring to the next.
const WIDE_ELBOW = 0.42; // m. A wider one takes steps of half that.
const STRAIGHT = 0.9999;
const SET_BACK = 0.002; // m

/** For each kind of module: the share of its length that its casing takes, and what that is made of. */
const CASINGS = {
  fireDamper: [0.7, "fireRed"],
  balancingDamper: [0.4, "steel"],
  filter: [0.7, "casing"],
  silencer: [0.9, "metal"],
  vavBox: [0.85, "casing"],
  coil: [0.85, "casing"],
  pump: [0.6, "steel"],
} as const;

/** The frame on the face of a port, with z into the part and x along the section's width. */
export function portFrame({ at, across, direction }: Port): Frame {
  return { origin: at, x: across, z: scale3(direction, -1) };
}

/** The shapes of a duct or a fitting at its true size, in the coordinates of its ports. */
export function ductShapes(part: DuctPart): Shape[] {
  const first = part.ports[0];
  const second = part.ports[1];
  switch (part.kind) {
    case "segment":
      return [sleeve(first, 0, distance3(first.at, second.at), 0, metalOf(first))];
    case "flexible":
      return [flexibleShape(part)];
    case "elbow":
      return [elbowShape(part)];
    case "transition": {
      const [near, far] = matchedRings(first.section, second.section);
      const frame = portFrame(first);
      // The far ring is drawn in the near one's frame, so that the two pair up whichever way `across` points.
      const turned = Math.abs(dot3(first.across, second.across)) < 0.5;
      const { width, height } = second.section;
      const end = turned ? matchedRings(first.section, { ...second.section, width: height, height: width })[1] : far;
      const rings = [ringIn(frame, near), ringIn({ ...frame, origin: second.at }, end)];
      return [{ kind: "loft", rings, smooth: near.length > 4, material: "sheetMetal" }];
    }
    case "tee":
    case "boot":
      return armLengths(part).map((length, i) => sleeve(part.ports[i], 0, length, 0, "sheetMetal"))
        .filter(({ depth }) => depth > 0);
    default: {
      const { from, to, material } = casingOf(part);
      return [sleeve(first, 0, from + to, 0, "sheetMetal"), sleeve(first, from, to, CASING, material)];
    }
  }
}

/** Where the casing of a module begins and ends, in metres from its first port, and what it is made of. */
export function casingOf({ kind, ports }: InlineModule): { from: number; to: number; material: MaterialName } {
  const length = distance3(ports[0].at, ports[1].at);
  const [share, material] = CASINGS[kind];
  const collar = length * (1 - share) / 2;
  return { from: collar, to: length - collar, material };
}

/** The insulation around a duct or a fitting, or what is left of it. */
export function wrapShapes(part: DuctPart): Shape[] {
  const { ports, wrap } = part;
  if (!wrap) return [];
  if (!wrap.stretches) {
    const grown = ports.map((port) => ({ ...port, section: grownBy(port.section, wrap.thickness) }));
    return ductShapes({ ...part, ports: grown }).map((shape) => ({ ...shape, material: "foil" }));
  }
  const [port] = ports;
  const whole = wrap.stretches.map(([from, to]) => sleeve(port, from, to, wrap.thickness, "foil"));
  const torn = (wrap.tears ?? []).map(({ from, to, angle, arc }): Extrusion => {
    const edge = (margin: number): Ring => arcOf(profileOf(port.section, margin), angle + arc / 2, 2 * Math.PI - arc);
    const polygon = polygonOf([...edge(wrap.thickness), ...edge(0).toReversed()]);
    return { ...sleeve(port, from, to, 0, "insulation"), profile: { kind: "polygon", polygon } };
  });
  return [...whole, ...torn];
}

/** The section of a port, grown by `margin`, between two distances into its part. */
export function sleeve(port: Port, from: number, to: number, margin: number, material: MaterialName): Extrusion {
  const frame = { origin: along3(port.at, port.direction, -from), x: port.across, z: scale3(port.direction, -1) };
  return extrusion(frame, profileOf(port.section, margin), to - from, material);
}

/**
 * How far each arm of a tee or a boot runs in from its port. The widest one runs on past the centre until it holds
 * the ends of the others, which stop at its flat faces, so that no two faces lie on each other and flicker. An arm
 * that it wholly takes in has no length.
 */
export function armLengths({ ports, centre }: Junction): number[] {
  const lengths = ports.map((port) => distance3(port.at, centre));
  let widest = 0;
  let beyond = 0;
  for (let i = 1; i < ports.length; i++) {
    if (sectionArea(ports[i].section) > sectionArea(ports[widest].section) + 1e-9) widest = i;
  }
  const main = ports[widest];
  const opposite = ports.findIndex((port) => dot3(port.direction, main.direction) < -STRAIGHT);
  for (const port of ports) beyond = Math.max(beyond, faceReach(port, main.direction));
  // A rectangular arm runs on into a round one, and its side would lie on that one's end.
  if (main.section.shape === "round" && ports.some(({ section }) => section.shape !== "round")) {
    beyond = Math.max(0, beyond - SET_BACK);
  }
  if (opposite >= 0) {
    beyond = sameFace(main, ports[opposite]) ? lengths[opposite] : Math.min(beyond, 0.9 * lengths[opposite]);
    lengths[opposite] -= beyond;
  }
  for (let i = 0; i < ports.length && main.section.shape !== "round"; i++) {
    const { direction } = ports[i];
    const sideways = Math.abs(dot3(direction, main.across));
    const square = Math.abs(dot3(direction, main.direction)) < 1e-6 && (sideways < 1e-6 || sideways > 1 - 1e-9);
    const inside = square ? faceReach(main, direction) : 0;
    if (inside < lengths[i]) lengths[i] -= inside;
  }
  lengths[widest] += beyond;
  return lengths;
}

/** How far the face of a port, grown by `margin` all round, reaches from its middle in a unit direction. */
export function faceReach(
  { section, across, direction }: Pick<Port, "section" | "across" | "direction">,
  toward: Vec3,
  margin = 0,
): number {
  const x = dot3(across, toward) * (section.width + 2 * margin);
  const y = dot3(cross3(direction, across), toward) * (section.height + 2 * margin);
  return (section.shape === "round" ? Math.sqrt(x * x + y * y) : Math.abs(x) + Math.abs(y)) / 2;
}

function grownBy({ shape, width, height }: Section, margin: number): Section {
  return { shape, width: width + 2 * margin, height: height + 2 * margin };
}

function sameFace(a: Port, b: Port): boolean {
  const { shape, width, height } = a.section;
  return shape === b.section.shape && width === b.section.width && height === b.section.height &&
    (shape === "round" || Math.abs(dot3(a.across, b.across)) > STRAIGHT);
}

function metalOf({ section }: Port): MaterialName {
  return section.shape === "round" ? "spiralMetal" : "sheetMetal";
}

// The first face is swung about the axis of the bend. A chamfer is the polygon that touches that arc from outside.
function elbowShape({ ports: [first, second], corner, style }: Elbow): Loft {
  const frame = portFrame(first);
  const ahead = frame.z;
  const face = ringIn(frame, outlineOf(profileOf(first.section)).outer);
  const smooth = first.section.shape === "round";
  const cos = Math.max(-1, Math.min(1, dot3(ahead, second.direction)));
  if (Math.abs(cos) > 1 - 1e-9) {
    const rings = [face, face.map((point) => add3(point, sub3(second.at, first.at)))];
    return { kind: "loft", rings, smooth, material: "sheetMetal" };
  }
  const turn = Math.acos(cos);
  const inward = unit3(along3(second.direction, ahead, -cos));
  const pivot = along3(first.at, inward, distance3(first.at, corner) / Math.tan(turn / 2));
  const swung = (angle: number, stretch: number): Vec3[] => {
    const forward = Math.sin(angle) * stretch;
    const back = 1 - Math.cos(angle) * stretch;
    const move = along3(scale3(ahead, forward), inward, back);
    return face.map((point) => along3(point, move, dot3(sub3(pivot, point), inward)));
  };
  const rings = [face];
  if (style === "chamfer") {
    rings.push(swung(turn / 4, 1 / Math.cos(turn / 4)), swung(turn * 3 / 4, 1 / Math.cos(turn / 4)), swung(turn, 1));
  } else {
    const steps = Math.ceil(turn / ELBOW_STEP - 1e-6) *
      (Math.max(first.section.width, first.section.height) > WIDE_ELBOW ? 2 : 1);
    for (let i = 1; i <= steps; i++) rings.push(swung(turn * i / steps, 1));
  }
  return { kind: "loft", rings, smooth, material: "sheetMetal" };
}

// Rings are carried along the path without twisting, then turned a little so that the last meets the next part's.
function flexibleShape({ ports: [first, second], path }: FlexibleDuct): Loft {
  const points = path.filter((point, i) => i === 0 || distance3(path[i - 1], point) > 1e-6);
  const last = points.length - 1;
  const frames = [portFrame(first)];
  for (let i = 1; i <= last; i++) {
    const { x, z: before } = frames[i - 1];
    const origin = points[i];
    const z = i === last
      ? second.direction
      : unit3(add3(direction3(points[i - 1], origin), direction3(origin, points[i + 1])));
    frames.push({ origin, x: unit3(along3(x, add3(before, z), -dot3(x, z) / (1 + dot3(before, z)))), z });
  }
  const circle = outlineOf(profileOf(first.section)).outer;
  const step = 2 * Math.PI / circle.length;
  const { x, z } = frames[last];
  const off = Math.atan2(dot3(second.across, cross3(z, x)), dot3(second.across, x));
  const twist = off - Math.round(off / step) * step;
  const rings = frames.map((frame, i) => ringIn(frame, circle.map((point) => rotate2(point, twist * i / (last || 1)))));
  return { kind: "loft", rings, smooth: true, material: "flexible" };
}
