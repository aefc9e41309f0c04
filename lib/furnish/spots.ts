import { arcTangent, cosine, sine } from "../geometry/trig.ts";
import { contains } from "../geometry/polygon.ts";
import type { Random } from "../model/random.ts";
import type { Arrangement, Rule } from "./catalogue.ts";
import { distanceTo, overlaps, Patch, SOLID } from "./patch.ts";
import type { Doorway, Room } from "./room.ts";
import { narrow, type Track } from "./tracks.ts";

/** A piece that stands in a room. */
export interface Placed {
  readonly kind: string;
  readonly patch: Patch;
  /** Whether a fixed rule placed it. */
  readonly fixed: boolean;
}

/** A place for an arrangement, `at` metres along a track. */
export interface Spot {
  readonly track: Track;
  readonly at: number;
  score: number;
}

const MOST_STEP = 1.2; // m
const TOUCHING = 0.02; // m
const TOUCHING_BONUS = 2; // m
const FURTHEST_FACING = 7; // m
const PULL_RANGE = 4; // m, beyond which a landmark neither draws nor repels any further

/** The places worth trying on some tracks, among the obstacles so far. Pieces of any height keep off zones. */
export function spotsOn(
  tracks: readonly Track[],
  obstacles: readonly Patch[],
  room: Room,
  marks: readonly Patch[],
): Spot[] {
  const spots: Spot[] = [];
  for (const track of tracks) {
    const { body, free } = track;
    narrow(track, obstacles);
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
  { near, awayFrom, facing, beside, lean: { window, door, entrance, kitchen, corner, middle } }: Rule,
  room: Room,
  placed: readonly Placed[],
): Leanings {
  const pieces = (names: readonly string[]): Patch[] => {
    const found: Patch[] = [];
    if (names.length) { for (const { kind, patch } of placed) if (names.includes(kind)) found.push(patch); }
    return found;
  };
  const friends = pieces(near), foes = pieces(awayFrom), opposite = pieces(facing);
  const neighbours = pieces(beside);
  const waysTo = (to: Doorway["to"]): Patch[] =>
    room.doorways.filter((way) => way.to === to).map((way) => way.threshold);
  const entrances = entrance ? waysTo("outside") : [];
  const kitchens = kitchen ? waysTo("kitchen") : [];
  const { min, max } = room.bounds, centreX = (min[0] + max[0]) / 2, centreY = (min[1] + max[1]) / 2;
  return {
    marks: window > 0 ? room.windows.concat(opposite) : opposite,
    scoreOf: ({ track: { body, half, place }, at }) => {
      const x = body.x + body.cos * at, y = body.y + body.sin * at;
      const adjoins = (other: Patch): boolean =>
        other.cos * body.cos + other.sin * body.sin > 0.99 && distanceTo(other, x, y) - body.halfX < TOUCHING;
      if (beside.length && !neighbours.some(adjoins)) return -Infinity;
      let score = 0;
      if (entrance) score -= entrance * nearest(entrances, x, y) / 2;
      if (kitchen) score -= kitchen * nearest(kitchens, x, y, 2 * PULL_RANGE);
      if (window) score -= window * nearest(room.windows, x, y) / (window > 0 ? 1 : 2);
      if (door) score -= door * nearest(room.doors, x, y) / 2;
      if (corner) score -= corner * Math.min(PULL_RANGE, half - Math.abs(at) - body.halfX);
      if (middle) {
        score -= middle *
          (place === "centre" || place === "rows" ? Math.sqrt((x - centreX) ** 2 + (y - centreY) ** 2) : Math.abs(at));
      }
      if (foes.length) score += nearest(foes, x, y) / 2;
      if (friends.length) {
        const gap = nearest(friends, x, y) - body.halfX;
        score += (gap < TOUCHING ? TOUCHING_BONUS : 0) - gap;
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
    x = beside.x + cosine(toward) * away;
    y = beside.y + sine(toward) * away;
    angle += arcTangent(beside.sin, beside.cos);
  } else {
    const wall = random.pick(room.walls), along = random.between(-wall.halfX, wall.halfX);
    const out = halfDepth + 0.1 + random.next() * (room.space.use === "attic" ? 3.5 : 0.2);
    x = wall.x + wall.cos * along - wall.sin * out;
    y = wall.y + wall.sin * along + wall.cos * out;
    angle += arcTangent(wall.sin, wall.cos);
  }
  const body = new Patch(x, y, cosine(angle), sine(angle), halfWidth + 0.02, halfDepth + 0.02, SOLID);
  return isClear(body, height, obstacles) && contains(room.space.outline, [x, y]) ? body : undefined;
}

/** Whether a piece of some height can stand on a patch. */
export function isClear(patch: Patch, height: number, obstacles: readonly Patch[]): boolean {
  for (const obstacle of obstacles) if (obstacle.headroom < height && overlaps(patch, obstacle)) return false;
  return true;
}

function nearest(patches: readonly Patch[], x: number, y: number, range = PULL_RANGE): number {
  let least = range;
  for (const patch of patches) least = Math.min(least, distanceTo(patch, x, y));
  return least;
}
