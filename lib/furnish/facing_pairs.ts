import { clamp } from "../geometry/clamp.ts";
import { contains } from "../geometry/polygon.ts";
import type { FurnitureSet } from "./catalogue.ts";
import { distanceTo, Patch } from "./patch.ts";
import type { BareRoom } from "./room.ts";
import type { TrackSpot } from "./spots.ts";
import { bodyAt, narrow, type PlacingTrack, trackBeside } from "./tracks.ts";

/** A place for a seat, and one for the screen that it faces. */
export interface FacingPair {
  readonly seat: TrackSpot;
  readonly screen: TrackSpot;
  /** Higher is better, in metres of distance gained. */
  score: number;
}

/** From the middle of a seat to the middle of its screen, in metres. */
export const VIEWING = { least: 2, best: 3, most: 4 } as const;

const FREE_STANDING = [3.1, 2.4]; // m from the screen, for a seat with no wall behind it
const MOST_ASIDE = 0.7; // m between the centrelines of the two
const FACE_TO_FACE = -0.94; // The cosine of 160°.
const WEIGHTS = { wallBehind: 2, aside: 2.5, offBest: 0.5, screenAtWindow: 2.5 } as const;

/** For each place of a screen, the places straight ahead of it for a seat: against a wall, or standing free. */
export function facingPairs(
  room: BareRoom,
  seat: FurnitureSet,
  wallTracks: readonly PlacingTrack[],
  screens: readonly TrackSpot[],
  obstacles: readonly Patch[],
): FacingPair[] {
  const pairs: FacingPair[] = [];
  let tracks: PlacingTrack[] = [];
  screens.forEach((screen, i) => {
    const { x, y, cos, sin, halfY } = bodyAt(screen.track, screen.at);
    if (screen.track !== screens[i - 1]?.track) {
      tracks = wallTracks.filter(({ body }) => body.cos * cos + body.sin * sin < FACE_TO_FACE)
        .concat(FREE_STANDING.map((distance) => freeStandingTrack(screen.track, seat, distance)));
      for (const track of tracks) narrow(track, obstacles);
    }
    const atWindow = room.windows.some((window) => distanceTo(window, x, y) < halfY);
    for (const track of tracks) {
      const { body, free, place } = track;
      const lead = track.arrangement.required[0].patch;
      const inLine = (x - body.x) * body.cos + (y - body.y) * body.sin - lead.x;
      const ahead = (y - body.y) * body.cos - (x - body.x) * body.sin - lead.y;
      for (let k = 0; k < free.length; k += 2) {
        const at = clamp(inLine, free[k], free[k + 1]);
        const aside = Math.abs(at - inLine);
        if (aside > MOST_ASIDE || ahead < VIEWING.least || ahead ** 2 + aside ** 2 > VIEWING.most ** 2) continue;
        if (!contains(room.space.outline, [body.x + body.cos * at, body.y + body.sin * at])) continue;
        const score = (place === "wall" ? WEIGHTS.wallBehind : 0) - (atWindow ? WEIGHTS.screenAtWindow : 0) -
          WEIGHTS.aside * aside - WEIGHTS.offBest * Math.abs(ahead - VIEWING.best);
        pairs.push({ seat: { track, at, score: NaN }, screen, score });
      }
    }
  });
  return pairs;
}

/** The floor between a seat and its screen, as wide as the screen. */
export function viewOf({ seat, screen }: FacingPair): Patch {
  const from = bodyAt(screen.track, screen.at);
  const lead = bodyAt(seat.track, seat.at).holding(seat.track.arrangement.required[0].patch);
  const half = (distanceTo(lead, from.x, from.y) - from.halfY) / 2;
  return from.holding(new Patch(0, from.halfY + half, 1, 0, from.halfX, half, 0));
}

/** It keeps as much floor free behind the seat as in front, so that people can walk round. */
function freeStandingTrack({ body, half }: PlacingTrack, seat: FurnitureSet, distance: number): PlacingTrack {
  const line = new Patch(body.x, body.y, -body.cos, -body.sin, half + MOST_ASIDE, 0, 0);
  return trackBeside(line, -distance - seat.required[0].patch.y, seat, "centre");
}
