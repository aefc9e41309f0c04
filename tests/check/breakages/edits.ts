import type { FaultKind } from "../../../lib/check/faults.ts";
import { boundsOf } from "../../../lib/geometry/polygon.ts";
import { along2, direction2, left2, lerp2, type Vec2 } from "../../../lib/geometry/vec2.ts";
import { along3, distance3, flatten, lerp3, lift, UP, type Vec3 } from "../../../lib/geometry/vec3.ts";
import type { AirPart, DuctSegment, Section, Vent } from "../../../lib/model/air.ts";
import type { Opening } from "../../../lib/model/fabric.ts";
import { type Breakage, breakage, type Draft, type Editable } from "./breakage.ts";

export const lengthOf = ({ ports }: AirPart) => distance3(ports[0].at, ports[1].at);
export const middleOf = ({ ports }: AirPart) => lerp3(ports[0].at, ports[1].at, 0.5);
export const edit = <T>(value: T) => value as Editable<T>;
export const floorOf = (b: Draft, level: number) => b.storeys.find((storey) => storey.level === level)!.elevation;
export const roomOf = (b: Draft, use: string) => b.spaces.find((space) => space.use === use)!;
export const wallOf = (b: Draft, opening: Opening) => b.walls.find(({ id }) => id === opening.wall)!;

/** The longest level supply duct. */
export function longDuct(b: Draft): Editable<DuctSegment> {
  const level = b.air.parts.filter((p) => p.kind === "segment" && p.system === "supply" && !p.ports[0].direction[2]);
  return level.reduce((best, part) => lengthOf(part) > lengthOf(best) + 1e-6 ? part : best) as Editable<DuctSegment>;
}

/** The ids of the vents that lie beyond a part, as seen from its air mover. */
export function ventsBehind(b: Draft, part: AirPart): string[] {
  if (part.kind === "vent") return [part.id];
  return part.ports.slice(1).flatMap(({ joins }) => ventsBehind(b, b.air.parts.find(({ id }) => id === joins)!));
}

export function centreOf(room: Draft["spaces"][number]): Vec2 {
  const { min, max } = boundsOf(room.outline.outer);
  return lerp2(min, max, 0.5);
}

/** Adds an upright post, a metre high, about a point. */
export function addPost(b: Draft, at: Vec3, kind: "post" | "column" = "post", storey = 0): string {
  const from = along3(at, UP, -0.5), to = along3(at, UP, 0.5);
  b.members.push(edit({ id: "added", storey, kind, from, to, width: 0.1, depth: 0.1, material: "timber" }));
  return "added";
}

/** Adds a duct that is joined to nothing, along x or upright. */
export function addDuct(b: Draft, at: Vec3, storey = 0, upright = false, length = 0.2): string {
  const section: Section = { shape: "round", width: 0.1, height: 0.1 }, axis: Vec3 = upright ? UP : [1, 0, 0];
  const ports = [-1, 1].map((sign) => ({
    at: along3(at, axis, sign * length / 2),
    direction: along3([0, 0, 0], axis, sign),
    across: [0, 1, 0] as Vec3,
    section,
    air: sign < 0 ? "in" as const : "out" as const,
    flow: 0.01,
  }));
  b.air.parts.push(
    edit({ id: "added", kind: "segment", storey, network: b.air.networks[0].id, system: "supply", ports }),
  );
  return "added";
}

/** Adds a plain box as a piece of furniture. */
export function addCrate(b: Draft, space: string, at: Vec2, size: Vec3, angle = 0): string {
  const parts = [{ shape: "box" as const, centre: [0, 0, size[2] / 2] as Vec3, size, material: "wood" }];
  b.furnitureTypes.crate = edit({ name: "Crate", category: "furniture", size, parts, mass: 1, heatGain: 0 });
  const { storey } = b.spaces.find(({ id }) => id === space)!;
  b.furniture.push(edit({ id: "added", storey, space, kind: "crate", at, angle }));
  return "added";
}

/** A point some way in front of an opening, on one side of its wall. */
export function before(b: Draft, opening: Opening, side: "left" | "right", distance: number) {
  const wall = wallOf(b, opening), along = direction2(wall.from, wall.to);
  const out = (wall.thickness / 2 + distance) * (side === "left" ? 1 : -1);
  return { space: wall[side]!, at: along2(along2(wall.from, along, opening.offset), left2(along), out), wall };
}

export function doorOf(b: Draft, room: string) {
  return b.openings.find((o) => o.kind === "door" && [wallOf(b, o).left, wallOf(b, o).right].includes(room))!;
}

export const windowOf = (b: Draft) => b.openings.find((o) => o.kind === "window" && o.sill + o.height > 1.8)!;

export function middleOfOpening(b: Draft, opening: Opening): Vec3 {
  const wall = wallOf(b, opening);
  return lift(before(b, opening, "left", -wall.thickness / 2).at, wall.base + opening.sill + opening.height / 2);
}

export function overStair(b: Draft, height: number): Vec3 {
  const { start, direction, going, riserHeight } = b.stairs[0].flights[0];
  return lift(along2(flatten(start), direction, 2.5 * going), start[2] + 3 * riserHeight + height);
}

export function removeVents(b: Draft, which: (vent: Vent) => boolean): void {
  b.air.parts = b.air.parts.filter((part) => part.kind !== "vent" || !which(part));
}

/** Changes the longest supply duct, so that the vents behind it lose their air. */
export function duct(
  kind: FaultKind,
  name: string,
  change: (part: Editable<DuctSegment>, b: Draft) => unknown,
  of: Breakage["of"] = "attic",
) {
  const apply = (b: Draft) => {
    const part = longDuct(b);
    change(part, b);
    return [part.id];
  };
  return breakage(kind, name, apply, of, true);
}

/** Adds a small fan that is joined to nothing. */
export function addFan(b: Draft, centre: Vec3): string {
  const body = { centre, size: [0.2, 0.2, 0.2], angle: 0 }, network = b.air.networks[0].id;
  b.air.parts.push({ id: "added", kind: "fan", storey: 0, network, system: "exhaust", ports: [], body } as never);
  return "added";
}

/** Makes the outside walls of the ground floor partitions, with nothing behind them. */
export function wallIn(b: Draft): void {
  for (const wall of b.walls) if (wall.storey === 0 && wall.kind === "outside") wall.kind = "partition";
}
