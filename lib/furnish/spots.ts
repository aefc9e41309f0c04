import { boundsOf, contains } from "../geometry/polygon.ts";
import { heading2, rotate2 } from "../geometry/vec2.ts";
import type { Random } from "../model/random.ts";
import type { Arrangement, Rule } from "./catalogue.ts";
import { distanceTo, overlaps, Patch, removeBlocked, SOLID } from "./patch.ts";
import type { Room } from "./room.ts";

/** A piece that stands in a room. */
export interface Placed {
  readonly kind: string;
  readonly patch: Patch;
}

/** A line along which an arrangement may slide, sideways to where it faces. */
export interface Track {
  /** The arrangement at distance 0, and the floor that it keeps free there. */
  readonly body: Patch;
  readonly zones: readonly Patch[];
  /** The starts and ends of the stretches that are free of the first `seen` obstacles. */
  readonly free: number[];
  seen: number;
  readonly half: number;
  readonly place: "wall" | "centre" | "rows";
}

/** A place for an arrangement, `at` metres along a track. */
export interface Spot {
  readonly track: Track;
  readonly at: number;
  score: number;
}

// In metres.
const WALL_GAP = 0.015, SIDE_GAP = 0.005, CENTRE_STEP = 0.25, MOST_STEP = 1.2;
const MOST_LINES = 4; // on each side of a room's middle
const FURTHEST_FACING = 7; // m
const PULL_RANGE = 4; // m, beyond which a landmark neither draws nor repels any further

/** The tracks on which an arrangement may stand in an empty room. */
export function tracksOf(room: Room, arrangement: Arrangement, place: Track["place"]): Track[] {
  const { halfWidth, halfDepth, clear, sides } = arrangement, tracks: Track[] = [];
  const add = (x: number, y: number, cos: number, sin: number, half: number): void => {
    const patch = (forward: number, halfX: number, halfY: number, headroom: number): Patch =>
      new Patch(x - sin * forward, y + cos * forward, cos, sin, halfX, halfY, headroom);
    const slack = half - halfWidth - SIDE_GAP;
    if (slack < 0) return;
    const zones = place === "wall"
      ? [patch(halfDepth + clear / 2, halfWidth, clear / 2, 0)]
      : [patch(0, halfWidth, halfDepth + clear, 0)];
    if (sides > 0) zones.push(patch(0, halfWidth + sides, halfDepth, 0));
    const body = patch(0, halfWidth + SIDE_GAP, halfDepth, SOLID);
    tracks.push({ body, zones, free: [-slack, slack], seen: 0, half, place });
  };
  if (place === "wall") {
    const out = halfDepth + WALL_GAP;
    for (const { x, y, cos, sin, halfX } of room.walls) add(x - sin * out, y + cos * out, cos, sin, halfX);
    return tracks;
  }
  for (const angle of [room.space.axis, room.space.axis + Math.PI / 2]) {
    const { min, max } = boundsOf(room.space.outline.outer.map((point) => rotate2(point, -angle)));
    const half = (max[0] - min[0]) / 2, across = (max[1] - min[1]) / 2, slack = across - halfDepth - clear;
    if (slack < 0 || (place === "rows" && (half < across - 1e-6 || tracks.length))) continue;
    const pitch = 2 * halfDepth + Math.max(clear, 0.7) + SIDE_GAP;
    const step = place === "rows" ? pitch : Math.max(Math.min(CENTRE_STEP, slack), slack / MOST_LINES, 0.01);
    const count = Math.floor(slack / step + 1e-9), [cos, sin] = heading2(angle);
    for (let i = -count; i <= count; i++) {
      const [x, y] = rotate2([(min[0] + max[0]) / 2, (min[1] + max[1]) / 2 + i * step], angle);
      add(x, y, cos, sin, half);
    }
  }
  return tracks;
}

/** The places worth trying on some tracks, among the obstacles so far. Pieces of any height keep off zones. */
export function spotsOn(
  tracks: readonly Track[],
  obstacles: readonly Patch[],
  height: number,
  room: Room,
  marks: readonly Patch[],
): Spot[] {
  const spots: Spot[] = [];
  for (const track of tracks) {
    const { body, zones, free } = track;
    for (; track.seen < obstacles.length && free.length; track.seen++) {
      const obstacle = obstacles[track.seen];
      if (obstacle.headroom < height) removeBlocked(free, body, obstacle);
      if (obstacle.headroom === SOLID) { for (const zone of zones) removeBlocked(free, zone, obstacle); }
    }
    for (let i = 0; i < free.length; i += 2) {
      const low = free[i],
        high = free[i + 1],
        steps = high - low < 0.05 ? 0 : Math.min(4, Math.ceil((high - low) / MOST_STEP));
      if (!contains(room.space.outline, [body.x + body.cos * low, body.y + body.sin * low])) {
        continue;
      }
      if (track.place === "rows") {
        spots.push({ track, at: low, score: NaN }, { track, at: high, score: NaN });
        continue;
      }
      for (let k = 0; k <= steps; k++) spots.push({ track, at: low + (high - low) * k / (steps || 1), score: NaN });
      if (low < 0 && high > 0) spots.push({ track, at: 0, score: NaN });
      for (const mark of marks) {
        const at = (mark.x - body.x) * body.cos + (mark.y - body.y) * body.sin;
        if (at > low && at < high) spots.push({ track, at, score: NaN });
      }
    }
  }
  return spots;
}

/** What draws and repels the pieces of one rule, in a room as it stands. */
export interface Leanings {
  /** What a piece may line up with. */
  readonly marks: readonly Patch[];
  /** Higher is better, in metres of distance gained. −∞ rules a spot out. */
  readonly scoreOf: (spot: Spot) => number;
}

/** Reads a rule's `near`, `awayFrom` and `facing`. */
export function leaningsOf(
  { near = [], awayFrom = [], facing = [] }: Rule,
  room: Room,
  placed: readonly Placed[],
): Leanings {
  const pieces = (names: readonly string[]): Patch[] => {
    const found: Patch[] = [];
    if (names.length) { for (const { kind, patch } of placed) if (names.includes(kind)) found.push(patch); }
    return found;
  };
  const friends = pieces(near), foes = pieces(awayFrom), opposite = pieces(facing);
  const lean = (name: string): number => Number(near.includes(name)) - Number(awayFrom.includes(name));
  const window = lean("window"), door = lean("door"), corner = lean("corner"), middle = lean("middle");
  const { min, max } = room.bounds, centreX = (min[0] + max[0]) / 2, centreY = (min[1] + max[1]) / 2;
  return {
    marks: window > 0 ? room.windows.concat(opposite) : opposite,
    scoreOf: ({ track: { body, half, place }, at }) => {
      const x = body.x + body.cos * at, y = body.y + body.sin * at;
      let score = 0;
      if (window) score -= window * nearest(room.windows, x, y) / (window > 0 ? 1 : 2);
      if (door) score -= door * nearest(room.doors, x, y) / 2;
      if (corner) score -= corner * Math.min(PULL_RANGE, half - Math.abs(at) - body.halfX);
      if (middle) {
        score -= middle * (place === "wall" ? Math.abs(at) : Math.sqrt((x - centreX) ** 2 + (y - centreY) ** 2));
      }
      if (foes.length) score += nearest(foes, x, y) / 2;
      if (friends.length) {
        const gap = nearest(friends, x, y) - body.halfX;
        score += (gap < 0.02 ? 2 : 0) - gap;
      }
      for (const other of opposite) {
        const aside = Math.abs((x - other.x) * other.cos + (y - other.y) * other.sin);
        const ahead = (y - other.y) * other.cos - (x - other.x) * other.sin,
          alike = body.cos * other.cos + body.sin * other.sin;
        if (ahead < aside / 2 || ahead > FURTHEST_FACING || alike > 0.5) return -Infinity;
        score -= aside + 3 * alike;
      }
      return score;
    },
  };
}

/** A random free place for clutter: mostly beside what is already there, so that it gathers in heaps. */
export function scatteredSpot(
  room: Room,
  { halfWidth, halfDepth, height }: Arrangement,
  obstacles: readonly Patch[],
  placed: readonly Placed[],
  random: Random,
): Patch | undefined {
  const beside = placed.length && random.chance(0.6) ? random.pick(placed).patch : undefined;
  let x: number, y: number, angle = random.between(-0.2, 0.2);
  if (beside) {
    const toward = random.between(0, 2 * Math.PI), away = Math.max(beside.halfX, beside.halfY) + halfWidth + 0.08;
    x = beside.x + Math.cos(toward) * away;
    y = beside.y + Math.sin(toward) * away;
    angle += Math.atan2(beside.sin, beside.cos);
  } else {
    const wall = random.pick(room.walls), along = random.between(-wall.halfX, wall.halfX);
    const out = halfDepth + 0.1 + random.next() * (room.space.use === "attic" ? 3.5 : 0.2);
    x = wall.x + wall.cos * along - wall.sin * out;
    y = wall.y + wall.sin * along + wall.cos * out;
    angle += Math.atan2(wall.sin, wall.cos);
  }
  const body = new Patch(x, y, Math.cos(angle), Math.sin(angle), halfWidth + 0.02, halfDepth + 0.02, SOLID);
  return isClear(body, height, obstacles) && contains(room.space.outline, [x, y]) ? body : undefined;
}

/** Whether a piece of some height can stand on a patch. */
export function isClear(patch: Patch, height: number, obstacles: readonly Patch[]): boolean {
  for (const obstacle of obstacles) if (obstacle.headroom < height && overlaps(patch, obstacle)) return false;
  return true;
}

function nearest(patches: readonly Patch[], x: number, y: number): number {
  let least = PULL_RANGE;
  for (const patch of patches) least = Math.min(least, distanceTo(patch, x, y));
  return least;
}
