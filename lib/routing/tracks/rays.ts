import { sortedBy } from "../../geometry/sorted.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Strip } from "./strips.ts";

/** A node on a track, with the length of track that its fitting may take to either side. */
export interface TrackNode {
  readonly at: number;
  readonly node: number;
  reach: number;
}

/** A straight line along which a duct up to `width` wide is clear of barriers and of ducts on all other tracks. */
export interface Track extends Strip {
  readonly origin: Vec2;
  readonly direction: Vec2;
  /** The distances from `origin` between which it has nodes. */
  readonly start: number;
  readonly end: number;
  readonly width: number;
  readonly stops: TrackNode[];
}

/** A place where a ray may join a track. */
export interface TrackJunction {
  readonly track: Track;
  /** The distance along the ray and along the track, and the room that the fitting needs on each. */
  readonly at: number;
  readonly atTrack: number;
  readonly reach: number;
  readonly reachOnTrack: number;
}

/** A track that could be laid: as long as it can be in both directions from its origin. */
export interface Ray extends Pick<Track, "origin" | "direction" | "start" | "end" | "width"> {
  /** Nearest first. */
  readonly crossings: readonly TrackJunction[];
}

/** A ray that is still being cut short. */
export type OpenRay = { -readonly [K in keyof Ray]: Ray[K] };

/** A crossing, with the distances at which the ray must stop if it has no room for it. */
export interface Meeting extends TrackJunction {
  readonly back: number;
  readonly ahead: number;
}

/** Distances that differ by less than this are one place, in metres. */
export const SAME_PLACE = 1e-6;

/** Cuts a ray short of the stretch between two distances. False if its origin lies there. */
export function stopShortOf(ray: OpenRay, back: number, ahead: number): boolean {
  if (back >= -SAME_PLACE) {
    if (back < ray.end) ray.end = back;
  } else if (ahead <= SAME_PLACE) ray.start = Math.max(ray.start, ahead);
  else return false;
  return true;
}

/** Gives a ray those crossings that have room. Going outward from its own fitting, each must leave room for the next. */
export function withCrossings(ray: OpenRay, met: readonly Meeting[], reach: number): Ray | undefined {
  const isOnRay = ({ at }: TrackJunction): boolean => at >= ray.start - SAME_PLACE && at <= ray.end + SAME_PLACE;
  const crossings: TrackJunction[] = [];
  let takenBack = -reach;
  let takenAhead = reach;
  for (const meeting of sortedBy(met, (a, b) => Math.abs(a.at) - Math.abs(b.at))) {
    const { at, reach: own } = meeting;
    const fits = Math.abs(at) < SAME_PLACE || at - own >= takenAhead - SAME_PLACE || at + own <= takenBack + SAME_PLACE;
    if (fits && isOnRay(meeting)) {
      crossings.push(meeting);
      takenBack = Math.min(takenBack, at > SAME_PLACE ? 0 : at - own);
      takenAhead = Math.max(takenAhead, at < -SAME_PLACE ? 0 : at + own);
    } else if (!stopShortOf(ray, meeting.back, meeting.ahead)) return undefined;
  }
  ray.crossings = crossings.filter(isOnRay);
  return ray;
}
