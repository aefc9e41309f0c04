import { spanAlong } from "../geometry/polygon.ts";
import { heading2, left2 } from "../geometry/vec2.ts";
import type { Arrangement } from "./catalogue.ts";
import { Patch, SOLID, TOUCH } from "./patch.ts";
import type { Room } from "./room.ts";

/** A line along which an arrangement may slide, sideways to where it faces. */
export interface Track {
  /** The arrangement at distance 0. */
  readonly body: Patch;
  /** For the body, then for each zone that it keeps free: how far ahead its middle lies, its half width and half depth. */
  readonly shapes: readonly number[];
  /** The starts and ends of the stretches that are free of the first `seen` obstacles. */
  readonly free: number[];
  seen: number;
  readonly half: number;
  readonly place: "wall" | "centre" | "rows";
}

// In metres.
const WALL_GAP = 0.015, SIDE_GAP = 0.005, CENTRE_STEP = 0.25, AISLE = 0.7;
const AROUND_HOOD = 0.05;
/** The height of the tallest piece that may stand right beside a cooker, in metres. Its hood hangs just above that. */
export const UNDER_HOOD = 1.5;
const MOST_LINES = 4; // on each side of a room's middle

/** The tracks on which an arrangement may stand in an empty room. */
export function tracksOf(room: Room, arrangement: Arrangement, place: Track["place"]): Track[] {
  const { halfWidth, halfDepth, clear, sides } = arrangement, tracks: Track[] = [];
  const shapes = [0, halfWidth + SIDE_GAP, halfDepth];
  if (place === "wall") shapes.push(halfDepth + clear / 2, halfWidth, clear / 2);
  else shapes.push(0, halfWidth, halfDepth + clear);
  if (sides > 0) shapes.push(0, halfWidth + sides, halfDepth);
  const add = (x: number, y: number, cos: number, sin: number, half: number): void => {
    const slack = half - halfWidth - SIDE_GAP;
    if (slack < 0) return;
    const body = new Patch(x, y, cos, sin, halfWidth + SIDE_GAP, halfDepth, SOLID);
    tracks.push({ body, shapes, free: [-slack, slack], seen: 0, half, place });
  };
  if (place === "wall") {
    const out = halfDepth + WALL_GAP;
    for (const { x, y, cos, sin, halfX } of room.walls) add(x - sin * out, y + cos * out, cos, sin, halfX);
    return tracks;
  }
  for (let quarters = 0; quarters < 2; quarters++) {
    const heading = heading2(room.space.axis + quarters * Math.PI / 2), { outer } = room.space.outline;
    const along = spanAlong(outer, heading), aside = spanAlong(outer, left2(heading));
    const half = (along.high - along.low) / 2,
      across = (aside.high - aside.low) / 2,
      slack = across - halfDepth - clear;
    if (slack < 0 || (place === "rows" && (half < across - 1e-6 || tracks.length))) continue;
    const pitch = 2 * halfDepth + Math.max(clear, AISLE) + SIDE_GAP;
    const step = place === "rows" ? pitch : Math.max(Math.min(CENTRE_STEP, slack), slack / MOST_LINES, 0.01);
    const count = Math.floor(slack / step + 1e-9), cos = heading[0], sin = heading[1];
    for (let i = -count; i <= count; i++) {
      const u = (along.low + along.high) / 2, v = (aside.low + aside.high) / 2 + i * step;
      add(u * cos - v * sin, u * sin + v * cos, cos, sin, half);
    }
  }
  return tracks;
}

/** The floor that an arrangement keeps free when it stands `at` metres along a track. */
export function zonesAt({ body: { x, y, cos, sin }, shapes }: Track, at: number): Patch[] {
  const zones: Patch[] = [];
  for (let k = 3; k < shapes.length; k += 3) {
    const ahead = shapes[k];
    zones.push(
      new Patch(x - sin * ahead + cos * at, y + cos * ahead + sin * at, cos, sin, shapes[k + 1], shapes[k + 2], 0),
    );
  }
  return zones;
}

/** Takes out of a track the places where a cooker's hood would meet something `overhead`. */
export function narrowForHoods(track: Track, { required }: Arrangement, overhead: () => readonly Patch[]): void {
  for (const { kind, patch } of required) {
    if (kind !== "cooker") continue;
    const { x, y, halfX, halfY } = hoodSpace(patch), turned = patch.cos === 0;
    const body = track.body.holding(new Patch(x, y, 1, 0, turned ? halfY : halfX, turned ? halfX : halfY, SOLID));
    narrow({ ...track, body, shapes: [0, body.halfX, body.halfY], seen: 0 }, overhead(), Infinity);
  }
}

/** The space that a cooker's hood takes, as a patch on which only lower pieces stand. */
export function hoodSpace(cooker: Patch): Patch {
  return cooker.grown(AROUND_HOOD).withHeadroom(UNDER_HOOD);
}

/** Takes out of a track what the obstacles that it has not seen block for a piece of some height. Only solids block zones. */
export function narrow(track: Track, obstacles: readonly Patch[], height: number): void {
  const { body: { x, y, cos, sin }, shapes, free } = track;
  for (let i = track.seen; i < obstacles.length && free.length; i++) {
    const other = obstacles[i];
    if (other.headroom >= height) continue;
    const turnCos = cos * other.cos + sin * other.sin, turnSin = cos * other.sin - sin * other.cos;
    const c = Math.abs(turnCos), s = Math.abs(turnSin);
    for (let k = 0, end = other.headroom === SOLID ? shapes.length : 3; k < end; k += 3) {
      const dx = other.x - (x - sin * shapes[k]), dy = other.y - (y + cos * shapes[k]);
      const halfX = shapes[k + 1], halfY = shapes[k + 2];
      if (Math.abs(dy * cos - dx * sin) >= halfY + s * other.halfX + c * other.halfY - TOUCH) continue;
      const along = dx * cos + dy * sin, reach = halfX + c * other.halfX + s * other.halfY;
      let low = along - reach, high = along + reach;
      if (c > 1e-9 && s > 1e-9) {
        const middleX = (dx * other.cos + dy * other.sin) / turnCos, reachX = (other.halfX + c * halfX + s * halfY) / c;
        const middleY = (dx * other.sin - dy * other.cos) / turnSin, reachY = (other.halfY + s * halfX + c * halfY) / s;
        low = Math.max(low, middleX - reachX, middleY - reachY);
        high = Math.min(high, middleX + reachX, middleY + reachY);
      }
      if (low < high) takeOut(free, low, high);
    }
  }
  track.seen = obstacles.length;
}

function takeOut(free: number[], low: number, high: number): void {
  for (let i = free.length - 2; i >= 0; i -= 2) {
    const start = free[i], end = free[i + 1];
    if (high <= start + TOUCH || low >= end - TOUCH) continue;
    // Entries are shifted by hand: `splice` is slow, and makes a list of what it removes.
    if (low >= start && high <= end) {
      free.push(0, 0);
      for (let k = free.length - 1; k > i + 2; k--) free[k] = free[k - 2];
      free[i + 1] = low;
      free[i + 2] = high;
    } else if (low >= start) free[i + 1] = low;
    else if (high <= end) free[i] = high;
    else {
      for (let k = i + 2; k < free.length; k++) free[k - 2] = free[k];
      free.pop();
      free.pop();
    }
  }
}
