import { indexByBounds } from "../../geometry/bounds_index.ts";
import type { HalfPlane } from "../../geometry/cut.ts";
import { boundsOf, type Segment } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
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
  nearestOnSegment,
  scale2,
  type Vec2,
} from "../../geometry/vec2.ts";
import { cheapest, cheapestFirst } from "../../model/lists.ts";
import { type Axes, axesAt, beyond, pointAt, type Span, upTo, vOf } from "./axes.ts";

/** One side of a corridor. Its origin lies on the centreline of the corridor's wall, and v points into the rooms. */
export interface CorridorFace extends Axes {
  /** The stretch of u that its wall takes. */
  readonly span: Span;
  /** The stretch of u beside the corridor's centreline, from 0. */
  readonly length: number;
}

/** The floor that corridors take, and the walls along which rooms can open onto them. */
export interface CorridorShapes {
  readonly strips: readonly (readonly HalfPlane[])[];
  /** The longest first. */
  readonly sides: readonly CorridorFace[];
  /** Across the dead ends that stop short of an outside wall. */
  readonly ends: readonly CorridorFace[];
}

const TOUCH = 1e-3; // m
const SHALLOWEST_END_ROOM = 3; // m
const END_ROOM_WALL = 0.3; // m
const SHORTEST = 2.3; // m of corridor that trimming leaves past a junction

/** Whether a point lies on a centreline. */
export const liesOn = (point: Vec2, [a, b]: Segment): boolean => distanceToSegment(point, a, b) < TOUCH;

/** Whether a point lies on the line of a face. */
export const isOn = (face: CorridorFace, point: Vec2): boolean => Math.abs(vOf(face, point)) < TOUCH;

/** The point of the centrelines that is nearest to another. */
export function nearestOn(network: readonly Segment[], point: Vec2): Vec2 {
  return nearestOnSegment(point, ...cheapest(network, (own) => distanceToSegment(point, ...own))!);
}

/** Finds the corridors on which a point lies, by their places in the network. */
function indexOfCorridors(network: readonly Segment[]): (point: Vec2) => number[] {
  const near = indexByBounds([...network.keys()], (i) => boundsOf(network[i]));
  return (point) =>
    near(point[0] - TOUCH, point[1] - TOUCH, point[0] + TOUCH, point[1] + TOUCH).filter((i) =>
      liesOn(point, network[i])
    );
}

/** For each corridor, those of some points that lie on it. */
function pointsByCorridor(network: readonly Segment[], points: readonly Vec2[]): Vec2[][] {
  const corridorsAt = indexOfCorridors(network);
  const found = network.map((): Vec2[] => []);
  for (const point of points) for (const i of corridorsAt(point)) found[i].push(point);
  return found;
}

/** The points at which corridors meet, each once. */
export function junctionsOf(network: readonly Segment[]): Vec2[] {
  const corridorsAt = indexOfCorridors(network);
  return network.flatMap((own, i) =>
    own.filter((end) => {
      const met = corridorsAt(end);
      return met.length > 1 && !met.some((k) => k < i && network[k].some((at) => distance2(at, end) < TOUCH));
    })
  );
}

/** The dead ends, each as a segment that points at it from the other end of its corridor. */
export function deadEndsOf(network: readonly Segment[]): Segment[] {
  return network.flatMap((own) =>
    [own, [own[1], own[0]] as const].filter(([, end]) => !network.some((other) => other !== own && liesOn(end, other)))
  );
}

/** The network without the dead ends that go no more than `longest` past a junction. */
export function withoutStubs(network: readonly Segment[], longest: number): Segment[] {
  const jointsOn = pointsByCorridor(network, junctionsOf(network));
  return network.map((own, i) => {
    const joints = jointsOn[i];
    const cut = (end: Vec2, other: Vec2): Vec2 => {
      const nearest = cheapest(joints, (at) => distance2(at, end));
      return nearest && distance2(nearest, end) <= longest && distance2(nearest, other) > SHORTEST ? nearest : end;
    };
    const from = cut(own[0], own[1]);
    return [from, cut(own[1], from)];
  });
}

/**
 * Shortens dead ends so that they stop short of the outside wall, but still reach the points in `keep`. `gapToward`
 * gives that distance for the direction in which a dead end points. A corridor across the end of another goes if
 * nothing but two stubs would be left of it.
 */
export function trimmed(
  network: readonly Segment[],
  walls: readonly Segment[],
  gapToward: (direction: Vec2) => number,
  keep: readonly Vec2[],
): Segment[] {
  const junctions = junctionsOf(network);
  const [jointsOn, keptOn] = [junctions, keep].map((points) => pointsByCorridor(network, points));
  return network.flatMap((own, i): Segment[] => {
    const joints = jointsOn[i];
    const kept = keptOn[i];
    const cut = (end: Vec2, other: Vec2): Vec2 => {
      const out = direction2(other, end);
      const ahead = rayLength(end, out, walls);
      const by = Math.min(
        gapToward(out) - ahead,
        joints.length || kept.length ? Infinity : distance2(...own) / 2 - SHORTEST,
        ...kept.map((at) => distance2(at, end)),
        ...joints.map((at) => distance2(at, end) - SHORTEST),
      );
      return by > 0 && by + ahead >= SHALLOWEST_END_ROOM + END_ROOM_WALL ? along2(end, out, -by) : end;
    };
    const ends: Segment = [cut(own[0], own[1]), cut(own[1], own[0])];
    const isBareTee = joints.length === 1 && !kept.length &&
      ends.every((end) => Math.abs(distance2(end, joints[0]) - SHORTEST) < TOUCH);
    return isBareTee ? [] : [ends];
  });
}

/** How a corridor ends. */
interface Closure {
  readonly plane: HalfPlane;
  /** How far its walls go past the end of its centreline, seen from inside. */
  readonly left: number;
  readonly right: number;
  /** Where there is room behind it. */
  readonly face?: CorridorFace;
}

/** The strips and faces of a network of corridors `width` wide, between outside `walls`. */
export function shapesOf(network: readonly Segment[], walls: readonly Segment[], width: number): CorridorShapes {
  const half = width / 2;
  const strips: HalfPlane[][] = [];
  const sides: CorridorFace[] = [];
  const ends: CorridorFace[] = [];
  for (const own of network) {
    const length = distance2(...own);
    const axes = axesAt(own[0], direction2(...own));
    const reverse = scale2(axes.u, -1);
    const [back, front] = [axesAt(own[0], reverse), axesAt(own[1], axes.u)].map((end) => {
      const met = network.filter((other) => other !== own && liesOn(end.origin, other));
      return met.length ? closureAtJoint(end, met, half) : closureAtDeadEnd(end, walls, half);
    });
    strips.push([beyond(axes, "v", -half), upTo(axes, "v", half), back.plane, front.plane]);
    ends.push(...[back, front].flatMap(({ face }) => face ?? []));
    sides.push(
      { ...axesAt(along2(own[0], axes.v, half), axes.u), length, span: [-back.right, length + front.left] },
      { ...axesAt(along2(own[1], left2(reverse), half), reverse), length, span: [-front.right, length + back.left] },
    );
  }
  return { strips, sides: cheapestFirst(sides, ({ length }) => -length, 0.01), ends };
}

/** A dead end goes on to the outside wall, unless a room fits between them. */
function closureAtDeadEnd(end: Axes, walls: readonly Segment[], half: number): Closure {
  const toWall = Math.max(...[half, 0, -half].map((aside) => rayLength(pointAt(end, 0, aside * 0.999), end.u, walls)));
  if (toWall < SHALLOWEST_END_ROOM) {
    const past = toWall + 0.01;
    return { plane: upTo(end, "u", past), left: past, right: past };
  }
  const face: CorridorFace = { ...axesAt(pointAt(end, 0, half), scale2(end.v, -1)), span: [0, 2 * half], length: 0 };
  return { plane: upTo(end, "u", 0), left: 0, right: 0, face };
}

/** A corridor stops square at a tee, and is mitred at a bend. */
function closureAtJoint(end: Axes, met: readonly Segment[], half: number): Closure {
  const { origin, u: out } = end;
  const far = met.length === 1 && met[0].find((_, k) => distance2(met[0][1 - k], origin) < TOUCH);
  if (!far) return { plane: upTo(end, "u", 0), left: 0, right: 0 };
  const onward = direction2(origin, far);
  const sum = add2(out, onward);
  const mitre = scale2(sum, 1 / length2(sum));
  const past = half * cross2(out, onward) / (1 + dot2(out, onward));
  return { plane: [mitre, dot2(mitre, origin)], left: -past, right: past };
}

/** The walk along the corridors between two points on them, in metres. */
export type Walk = (from: Vec2, to: Vec2) => number;

/** What is known of a point on the corridors. */
interface CorridorPoint {
  readonly corridor: number;
  /** The distance to each junction of its own corridor. */
  readonly toOwn: readonly number[];
  /** The walk to every junction, once a walk has started here. */
  toAll?: readonly number[];
}

/** Measures walks on a network. It remembers the points that it has seen, so many walks between a few are cheap. */
export function walksOn(network: readonly Segment[]): Walk {
  const junctions = junctionsOf(network);
  const places = new Map<Vec2, CorridorPoint>();
  const corridorsAt = indexOfCorridors(network);
  const junctionsOn = network.map((): number[] => []);
  junctions.forEach((at, i) => corridorsAt(at).forEach((corridor) => junctionsOn[corridor].push(i)));
  const between = walksBetween(junctions, junctionsOn);
  const placeOf = (point: Vec2): CorridorPoint => {
    let place = places.get(point);
    if (place) return place;
    const corridor = Math.min(...corridorsAt(point));
    places.set(point, place = { corridor, toOwn: junctionsOn[corridor].map((i) => distance2(point, junctions[i])) });
    return place;
  };
  // The shortest way to a place, given the walk to every junction.
  const arriving = (walks: readonly number[], { corridor, toOwn }: CorridorPoint): number => {
    let least = Infinity;
    for (let k = 0; k < toOwn.length; k++) least = Math.min(least, walks[junctionsOn[corridor][k]] + toOwn[k]);
    return least;
  };
  return (from, to) => {
    const start = placeOf(from);
    const end = placeOf(to);
    if (start.corridor === end.corridor) return distance2(from, to);
    return arriving(start.toAll ??= between.map((walks) => arriving(walks, start)), end);
  };
}

/** The walk between each pair of junctions, by the method of Floyd and Warshall. */
function walksBetween(junctions: readonly Vec2[], junctionsOn: readonly (readonly number[])[]): number[][] {
  const between = junctions.map(() => junctions.map(() => Infinity));
  for (const ids of junctionsOn) {
    for (const i of ids) for (const j of ids) between[i][j] = distance2(junctions[i], junctions[j]);
  }
  between.forEach((via, k) => {
    for (const row of between) for (let j = 0; j < row.length; j++) row[j] = Math.min(row[j], row[k] + via[j]);
  });
  return between;
}
