import { contains } from "../geometry/polygon.ts";
import { arcTangent, cosine, sine } from "../geometry/trig.ts";
import type { Random } from "../model/random.ts";
import type { FurnitureSet } from "./catalogue.ts";
import { isClear, Patch, SOLID } from "./patch.ts";
import type { BareRoom } from "./room.ts";
import { narrow, type PlacingTrack } from "./tracks.ts";

/** A piece that stands in a room. */
export interface PlacedPiece {
  readonly kind: string;
  readonly patch: Patch;
  /** Whether a fixed rule placed it. */
  readonly fixed: boolean;
}

/** A place for an arrangement, `at` metres along a track. */
export interface TrackSpot {
  readonly track: PlacingTrack;
  readonly at: number;
  /** Higher is better. NaN until the rule's preferences have rated it. */
  score: number;
}

const SPOT_SPACING = 1.2; // m between the spots of a free stretch, unless that takes more than MOST_STEPS
const MOST_STEPS = 4;
const LEAST_SLACK = 0.05; // m. A shorter free stretch has only one spot.

/** How clutter lies, in metres and radians. `heaped` is the share of it that goes beside an earlier piece. */
const CLUTTER = { heaped: 0.6, askew: 0.2, apart: 0.08, margin: 0.02, offWall: 0.1, spread: 0.2, atticSpread: 3.5 };

/**
 * The places worth trying on some tracks: the ends of each free stretch and a few between them, the middle of the
 * track, and the places in line with `marks`.
 */
export function spotsOn(
  tracks: readonly PlacingTrack[],
  obstacles: readonly Patch[],
  room: BareRoom,
  marks: readonly Patch[],
): TrackSpot[] {
  const spots: TrackSpot[] = [];
  for (const track of tracks) {
    const { body, free } = track;
    narrow(track, obstacles);
    for (let i = 0; i < free.length; i += 2) {
      const low = free[i];
      const high = free[i + 1];
      // A stretch crosses no wall, so one point tells whether it lies in the room.
      if (!contains(room.space.outline, [body.x + body.cos * low, body.y + body.sin * low])) continue;
      if (track.place === "rows") {
        spots.push({ track, at: low, score: NaN }, { track, at: high, score: NaN });
        continue;
      }
      const steps = high - low < LEAST_SLACK ? 0 : Math.min(MOST_STEPS, Math.ceil((high - low) / SPOT_SPACING));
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

/** A random place for clutter, if it is free: mostly beside what is already there, so that it gathers in heaps. */
export function scatteredSpot(
  room: BareRoom,
  { halfWidth, halfDepth, height }: FurnitureSet,
  obstacles: readonly Patch[],
  placed: readonly PlacedPiece[],
  random: Random,
): Patch | undefined {
  const heap = placed.length && random.chance(CLUTTER.heaped) ? random.pick(placed).patch : undefined;
  const askew = random.between(-CLUTTER.askew, CLUTTER.askew);
  const anchor = heap ?? random.pick(room.walls);
  let { x, y } = anchor;
  if (heap) {
    const toward = random.between(0, 2 * Math.PI);
    const away = Math.max(heap.halfX, heap.halfY) + halfWidth + CLUTTER.apart;
    x += cosine(toward) * away;
    y += sine(toward) * away;
  } else {
    const along = random.between(-anchor.halfX, anchor.halfX);
    // An attic is too low at its walls.
    const spread = room.space.use === "attic" ? CLUTTER.atticSpread : CLUTTER.spread;
    const out = halfDepth + CLUTTER.offWall + random.next() * spread;
    x += anchor.cos * along - anchor.sin * out;
    y += anchor.sin * along + anchor.cos * out;
  }
  const angle = askew + arcTangent(anchor.sin, anchor.cos);
  const body = new Patch(
    x,
    y,
    cosine(angle),
    sine(angle),
    halfWidth + CLUTTER.margin,
    halfDepth + CLUTTER.margin,
    SOLID,
  );
  return isClear(body, height, obstacles) && contains(room.space.outline, [x, y]) ? body : undefined;
}
