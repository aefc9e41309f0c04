import type { PlacingRule } from "./catalogue.ts";
import { distanceTo, type Patch } from "./patch.ts";
import type { BareRoom, RoomDoorway } from "./room.ts";
import type { PlacedPiece, TrackSpot } from "./spots.ts";

/** What draws and repels the pieces of one rule, in a room as it stands. */
export interface Preferences {
  /** What a piece may line up with. */
  readonly marks: readonly Patch[];
  /** Higher is better, in metres of distance gained. −∞ rules a spot out. */
  readonly scoreOf: (spot: TrackSpot) => number;
}

const TOUCHING = 0.02; // m between two pieces that count as side by side
const SAME_WAY = 0.99; // The cosine of the largest angle between two pieces in a row.
const FURTHEST_FACING = 7; // m
const PULL_RANGE = 4; // m, beyond which a landmark neither draws nor repels any further
const WAY_RANGE = 50; // m, since the entrance and the kitchen draw a piece from across any room
/** What a metre counts for, where it is not 1. `touching` is a bonus, and `turned` the cost of facing the same way. */
const WEIGHTS = { way: 0.5, shunned: 0.5, touching: 2, turned: 3 } as const;
const NONE: readonly Patch[] = [];

/** Reads a rule's `near`, `awayFrom`, `beside` and `facing`. */
export function preferencesOf(rule: PlacingRule, room: BareRoom, placed: readonly PlacedPiece[]): Preferences {
  const { window, door, entrance, kitchen, corner, middle } = rule.pull;
  const sought = patchesOfKinds(placed, rule.near);
  const shunned = patchesOfKinds(placed, rule.awayFrom);
  const faced = patchesOfKinds(placed, rule.facing);
  const neighbours = patchesOfKinds(placed, rule.beside);
  const entrances = entrance ? widestOf(thresholdsTo(room, "outside")) : NONE;
  const kitchens = kitchen ? thresholdsTo(room, "kitchen") : NONE;
  const { min, max } = room.bounds;
  const centreX = (min[0] + max[0]) / 2;
  const centreY = (min[1] + max[1]) / 2;
  return {
    marks: window > 0 ? room.windows.concat(faced) : faced,
    scoreOf: ({ track: { body, half, place }, at }) => {
      const x = body.x + body.cos * at;
      const y = body.y + body.sin * at;
      if (rule.beside.length && !adjoinsOneOf(neighbours, body, x, y)) return -Infinity;
      let score = 0;
      if (entrance) score -= entrance * WEIGHTS.way * nearest(entrances, x, y, WAY_RANGE);
      if (door) score -= door * WEIGHTS.way * nearest(room.doors, x, y);
      if (kitchen) score -= kitchen * nearest(kitchens, x, y, WAY_RANGE);
      if (window) score -= window * (window > 0 ? 1 : WEIGHTS.shunned) * nearest(room.windows, x, y);
      if (corner) score -= corner * Math.min(PULL_RANGE, half - Math.abs(at) - body.halfX);
      if (middle) {
        const inTheOpen = place === "centre" || place === "rows";
        score -= middle * (inTheOpen ? Math.sqrt((x - centreX) ** 2 + (y - centreY) ** 2) : Math.abs(at));
      }
      if (shunned.length) score += WEIGHTS.shunned * nearest(shunned, x, y);
      if (sought.length) {
        const gap = nearest(sought, x, y) - body.halfX;
        score += (gap < TOUCHING ? WEIGHTS.touching : 0) - gap;
      }
      for (const other of faced) score += facingScore(other, body, x, y);
      return score;
    },
  };
}

function patchesOfKinds(placed: readonly PlacedPiece[], kinds: readonly string[]): readonly Patch[] {
  if (kinds.length === 0) return NONE;
  const found: Patch[] = [];
  for (const { kind, patch } of placed) if (kinds.includes(kind)) found.push(patch);
  return found;
}

function thresholdsTo({ doorways }: BareRoom, use: RoomDoorway["to"]): Patch[] {
  return doorways.filter(({ to }) => to === use).map(({ threshold }) => threshold);
}

/** The main entrance is wider than the fire exits. */
function widestOf(thresholds: readonly Patch[]): Patch[] {
  return thresholds.filter(({ halfX }) => thresholds.every((other) => other.halfX <= halfX));
}

/** The cosine of the angle between the directions that two patches face. */
function alignment(a: Patch, b: Patch): number {
  return a.cos * b.cos + a.sin * b.sin;
}

/** Whether a body, moved to (x, y), stands side by side with one of some pieces. */
function adjoinsOneOf(pieces: readonly Patch[], body: Patch, x: number, y: number): boolean {
  return pieces.some((other) => alignment(other, body) > SAME_WAY && distanceTo(other, x, y) - body.halfX < TOUCHING);
}

/** How well a body, moved to (x, y), stands opposite another piece. It must be ahead of it, and turned by over 60°. */
function facingScore(other: Patch, body: Patch, x: number, y: number): number {
  const aside = Math.abs((x - other.x) * other.cos + (y - other.y) * other.sin);
  const ahead = (y - other.y) * other.cos - (x - other.x) * other.sin;
  const alike = alignment(other, body);
  if (ahead < aside / 2 || ahead > FURTHEST_FACING || alike > 0.5) return -Infinity;
  return -aside - WEIGHTS.turned * alike;
}

function nearest(patches: readonly Patch[], x: number, y: number, range = PULL_RANGE): number {
  let least = range;
  for (const patch of patches) least = Math.min(least, distanceTo(patch, x, y));
  return least;
}
