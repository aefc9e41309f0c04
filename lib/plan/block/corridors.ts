import { type HalfPlane, rayLength } from "../../geometry/cut.ts";
import type { Segment } from "../../geometry/polygon.ts";
import {
  add2,
  along2,
  cross2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  left2,
  length2,
  scale2,
  type Vec2,
} from "../../geometry/vec2.ts";
import { type Axes, axesAt, beyond, cheapest, pointAt, type Span, uOf, upTo } from "./axes.ts";

/** One side of a corridor. Its origin lies on the centreline of the corridor's wall, and v points into the rooms. */
export interface Face extends Axes {
  /** The stretch of u that its wall takes. */
  readonly span: Span;
  /** The stretch of u beside the corridor's centreline, from 0. */
  readonly length: number;
}

/** The floor that corridors take, and the walls along which rooms can open onto them. */
export interface CorridorShapes {
  readonly strips: readonly (readonly HalfPlane[])[];
  /** The longest first. */
  readonly sides: readonly Face[];
  /** Across the dead ends that stop short of an outside wall. */
  readonly ends: readonly Face[];
}

const TOUCH = 1e-3; // m
const SHALLOWEST_END_ROOM = 3, SHORTEST = 2.3; // m

/** Whether a point lies on a centreline. */
export const liesOn = (point: Vec2, [a, b]: Segment): boolean => distanceToSegment(point, a, b) < TOUCH;

/** The point of the centrelines that is nearest to another. */
export function nearestOn(network: readonly Segment[], point: Vec2): Vec2 {
  const [from, to] = cheapest(network, (own) => distanceToSegment(point, ...own))!,
    axes = axesAt(from, direction2(from, to));
  return pointAt(axes, Math.max(0, Math.min(distance2(from, to), uOf(axes, point))));
}

/** The points at which corridors meet. */
export function junctionsOf(network: readonly Segment[]): Vec2[] {
  return network.flatMap((own) => own.filter((end) => network.some((other) => other !== own && liesOn(end, other))));
}

/** The dead ends, each as a segment that points at it from the other end of its corridor. */
export function deadEndsOf(network: readonly Segment[]): Segment[] {
  return network.flatMap((own) =>
    [own, [own[1], own[0]] as const].filter(([, end]) => !network.some((other) => other !== own && liesOn(end, other)))
  );
}

/** The network without the dead ends that go no more than `longest` past a junction. */
export function withoutStubs(network: readonly Segment[], longest: number): Segment[] {
  const junctions = junctionsOf(network);
  return network.map((own) => {
    const joints = junctions.filter((at) => liesOn(at, own));
    const cut = (end: Vec2, other: Vec2): Vec2 => {
      const nearest = cheapest(joints, (at) => distance2(at, end));
      return nearest && distance2(nearest, end) <= longest && distance2(nearest, other) > SHORTEST ? nearest : end;
    };
    const from = cut(own[0], own[1]);
    return [from, cut(own[1], from)];
  });
}

/** Shortens dead ends so that they stop `cap` short of the outside wall, but still reach the points in `keep`. */
export function trimmed(
  network: readonly Segment[],
  walls: readonly Segment[],
  cap: number,
  keep: readonly Vec2[],
): Segment[] {
  const junctions = junctionsOf(network);
  return network.map((own) => {
    const joints = junctions.filter((at) => liesOn(at, own)), kept = keep.filter((at) => liesOn(at, own));
    const cut = (end: Vec2, other: Vec2): Vec2 => {
      const out = direction2(other, end), ahead = rayLength(end, out, walls);
      const by = Math.min(
        cap - ahead,
        joints.length || kept.length ? Infinity : distance2(...own) / 2 - SHORTEST,
        ...kept.map((at) => distance2(at, end)),
        ...joints.map((at) => distance2(at, end) - SHORTEST),
      );
      return by > 0 && by + ahead >= SHALLOWEST_END_ROOM + 0.3 ? along2(end, out, -by) : end;
    };
    return [cut(own[0], own[1]), cut(own[1], own[0])];
  });
}

/** The strips and faces of a network of corridors `width` wide, between outside `walls`. */
export function shapesOf(network: readonly Segment[], walls: readonly Segment[], width: number): CorridorShapes {
  const half = width / 2, strips: HalfPlane[][] = [], sides: Face[] = [], ends: Face[] = [];
  for (const own of network) {
    const length = distance2(...own), axes = axesAt(own[0], direction2(...own));
    // For each end: the plane that closes the strip, and how far its left and right walls go past the centreline's end.
    const [back, front] = [scale2(axes.u, -1), axes.u].map((out, i): [HalfPlane, number, number] => {
      const end = own[i], square = axesAt(end, out), met = network.filter((it) => it !== own && liesOn(end, it));
      if (!met.length) {
        const past = [half, 0, -half].map((aside) => rayLength(pointAt(square, 0, aside * 0.999), out, walls));
        const toWall = Math.max(...past) < SHALLOWEST_END_ROOM, by = toWall ? Math.max(...past) + 0.01 : 0;
        if (!toWall) {
          ends.push({ ...axesAt(pointAt(square, 0, half), scale2(square.v, -1)), span: [0, width], length: 0 });
        }
        return [upTo(square, "u", by), by, by];
      }
      const far = met.length === 1 && met[0].find((_, k) => distance2(met[0][1 - k], end) < TOUCH);
      if (!far) return [upTo(square, "u", 0), 0, 0];
      const onward = direction2(end, far), sum = add2(out, onward), mitre = scale2(sum, 1 / length2(sum));
      const past = half * cross2(out, onward) / (1 + dot2(out, onward));
      return [[mitre, dot2(mitre, end)], -past, past];
    });
    strips.push([beyond(axes, "v", -half), upTo(axes, "v", half), back[0], front[0]]);
    const reverse = scale2(axes.u, -1);
    sides.push(
      { ...axesAt(along2(own[0], axes.v, half), axes.u), length, span: [-back[2], length + front[1]] },
      { ...axesAt(along2(own[1], left2(reverse), half), reverse), length, span: [-front[2], length + back[1]] },
    );
  }
  return { strips, sides: sides.sort((a, b) => Math.round(100 * (b.length - a.length))), ends };
}

/** A function that gives the walk along the corridors between two points on them. */
export function walksOn(network: readonly Segment[]): (from: Vec2, to: Vec2) => number {
  const junctions = junctionsOf(network);
  const on = network.map((own) => junctions.flatMap((at, i) => liesOn(at, own) ? [i] : []));
  const between = junctions.map(() => junctions.map(() => Infinity));
  for (const ids of on) for (const i of ids) for (const j of ids) between[i][j] = distance2(junctions[i], junctions[j]);
  between.forEach((via, k) => {
    for (const row of between) via.forEach((rest, j) => row[j] = Math.min(row[j], row[k] + rest));
  });
  const found = new Map<Vec2, number>();
  const corridorOf = (point: Vec2): number =>
    found.get(point) ?? found.set(point, network.findIndex((own) => liesOn(point, own))).get(point)!;
  return (from, to) => {
    const a = corridorOf(from), b = corridorOf(to);
    let least = a === b ? distance2(from, to) : Infinity;
    for (const i of a === b ? [] : on[a]) {
      for (const j of on[b]) {
        least = Math.min(least, distance2(from, junctions[i]) + between[i][j] + distance2(junctions[j], to));
      }
    }
    return least;
  };
}
