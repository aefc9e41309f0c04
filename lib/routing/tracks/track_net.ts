import { along2, cross2, dot2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { type Barrier, overlapOf, type Strip, StripGrid } from "./strips.ts";

/** The room that ducts keep, in metres. */
export interface Spacing {
  /** Between a duct and a barrier. */
  readonly toBarrier: number;
  /** What a fitting needs beyond the ducts that meet in it. Ducts side by side keep a little over twice this. */
  readonly collar: number;
}

/** A node on a track, with the length of track that its fitting may take to either side. */
export interface Stop {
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
  readonly trunk: boolean;
  readonly stops: Stop[];
  /** The distances at which it crosses walls. */
  readonly walls: readonly number[];
  /** The branch tracks that its air may have to share on the way to a trunk, and the air that counts on it. */
  feeders: readonly Track[];
  load: number;
}

/** A place where a ray may join a track. */
export interface Crossing {
  readonly track: Track;
  /** The distance along the ray and along the track, and the room that the fitting needs on each. */
  readonly at: number;
  readonly atTrack: number;
  readonly reach: number;
  readonly reachOnTrack: number;
}

/** A track that could be laid: as long as it can be in both directions from its origin. */
export interface Ray extends Pick<Track, "origin" | "direction" | "start" | "end" | "width" | "walls"> {
  /** Nearest first. */
  readonly crossings: readonly Crossing[];
  /** What stops it at its end. */
  readonly stoppedBy?: Barrier;
}

/** How a ray is cast. */
export interface Cast {
  readonly width: number;
  /** The farthest that it goes each way. */
  readonly range: number;
  /** The room that the fitting at its origin needs. */
  readonly reach: number;
  /** The tracks that end at its origin, and are therefore not in its way. */
  readonly continues?: readonly Track[];
}

/** Distances that differ by less than this are one place, in metres. */
export const SAME_PLACE = 1e-6;

const LEAST_SINE = 0.68; // Ducts meet each other and pass through walls at 43° or more.
const APART = 2.4; // Collars between parallel ducts: two fittings on a third track, and a little to spare.

/**
 * An escape graph with design rules. Tracks cross only where a fitting has room, and are otherwise kept apart, so
 * every tree in the graph can be built without a clash.
 */
export class TrackNet {
  readonly nodes: Vec2[] = [];
  readonly tracks: Track[] = [];
  readonly #barriers = new StripGrid<Barrier>();
  #tracks = new StripGrid<Track>();

  constructor(barriers: Iterable<Barrier>, readonly spacing: Spacing) {
    this.block(barriers);
  }

  /** Adds barriers, which later tracks keep clear of. */
  block(barriers: Iterable<Barrier>): void {
    for (const barrier of barriers) this.#barriers.add(barrier);
  }

  /** Gives a function that takes back all tracks and nodes that are added after this call. */
  checkpoint(): () => void {
    const nodes = this.nodes.length;
    const saved = this.tracks.map(({ stops, load }) => ({ stops: stops.map((stop) => ({ ...stop })), load }));
    return () => {
      this.nodes.length = nodes;
      this.tracks.length = saved.length;
      this.#tracks = new StripGrid();
      this.tracks.forEach((track, i) => {
        track.stops.splice(0, Infinity, ...saved[i].stops.map((stop) => ({ ...stop })));
        track.load = saved[i].load;
        this.#tracks.add(track);
      });
    };
  }

  /** The tracks that may lie within a distance of a point. */
  tracksNear(point: Vec2, radius: number): Track[] {
    return this.#tracks.near(point, point, 0, 0, radius);
  }

  /** How far from another track a parallel one of some width must stay. */
  pitch(track: Track, width: number): number {
    return (track.width + width) / 2 + APART * this.spacing.collar;
  }

  /** Whether a fitting that takes `reach` to either side has room at a distance along a track. */
  hasRoom({ start, end, stops }: Track, at: number, reach: number): boolean {
    if (at < start - SAME_PLACE || at > end + SAME_PLACE) return false;
    for (const stop of stops) {
      if (Math.abs(stop.at - at) < Math.max(SAME_PLACE, stop.reach + reach - SAME_PLACE)) return false;
    }
    return true;
  }

  /** The stretch around `origin` that is free of barriers, whatever other tracks lie there, or undefined. */
  clearance(origin: Vec2, direction: Vec2, width: number, range: number): Ray | undefined {
    const margin = width / 2 + this.spacing.toBarrier, walls: number[] = [];
    let start = -range, end = range, stoppedBy: Barrier | undefined;
    for (const barrier of this.#barriers.near(origin, direction, start - margin, end + margin, margin)) {
      const overlap = overlapOf(barrier, origin, direction, margin);
      if (!overlap) continue;
      if (barrier.crossable && overlap.sine >= LEAST_SINE) walls.push((overlap.start + overlap.end) / 2);
      else if (overlap.start - margin >= -SAME_PLACE) {
        if (overlap.start - margin < end) [end, stoppedBy] = [overlap.start - margin, barrier];
      } else if (overlap.end + margin <= SAME_PLACE) start = Math.max(start, overlap.end + margin);
      else return undefined;
    }
    return { origin, direction, start, end, width, walls, crossings: [], stoppedBy };
  }

  /** The longest track that could pass through a point, with the tracks that it would cross, or undefined. */
  cast(origin: Vec2, direction: Vec2, { width, range, reach, continues }: Cast): Ray | undefined {
    const free = this.clearance(origin, direction, width, range);
    if (!free) return undefined;
    const margin = width / 2 + APART * this.spacing.collar, met: (Crossing & { back: number; ahead: number })[] = [];
    let { start, end } = free;
    const stopShortOf = (back: number, ahead: number): boolean => {
      if (back >= -SAME_PLACE) end = Math.min(end, back);
      else if (ahead <= SAME_PLACE) start = Math.max(start, ahead);
      else return false;
      return true;
    };
    for (const track of this.#tracks.near(origin, direction, start - margin, end + margin, margin)) {
      const overlap = !continues?.includes(track) &&
        overlapOf(track, origin, direction, Math.max(margin, 2 * SAME_PLACE));
      if (!overlap) continue;
      const back = overlap.start - margin, ahead = overlap.end + margin;
      const crossing = overlap.sine >= LEAST_SINE && this.#crossing(origin, direction, width, track, back, ahead);
      if (crossing) met.push(crossing);
      else if (!stopShortOf(back, ahead)) return undefined;
    }
    // Going outward, each fitting must leave room for the next.
    met.sort((a, b) => Math.abs(a.at) - Math.abs(b.at));
    const crossings: Crossing[] = [];
    let takenBack = -reach, takenAhead = reach;
    for (const crossing of met) {
      const { at, reach: own } = crossing;
      const fits = Math.abs(at) < SAME_PLACE || at - own >= takenAhead - SAME_PLACE ||
        at + own <= takenBack + SAME_PLACE;
      if (fits && at >= start - SAME_PLACE && at <= end + SAME_PLACE) {
        crossings.push(crossing);
        takenBack = Math.min(takenBack, at > SAME_PLACE ? 0 : at - own);
        takenAhead = Math.max(takenAhead, at < -SAME_PLACE ? 0 : at + own);
      } else if (!stopShortOf(crossing.back, crossing.ahead)) return undefined;
    }
    const kept = crossings.filter(({ at }) => at >= start - SAME_PLACE && at <= end + SAME_PLACE);
    return {
      origin,
      direction,
      start,
      end,
      width,
      walls: free.walls,
      crossings: kept,
      stoppedBy: end === free.end ? free.stoppedBy : undefined,
    };
  }

  /** Lays the part of a ray between two distances as a track, with a node at each crossing. */
  lay(ray: Ray, start: number = ray.start, end: number = ray.end, trunk = false): Track {
    const { origin, direction, width, walls } = ray, stops: Stop[] = [];
    for (const { track, at, atTrack, reach, reachOnTrack } of ray.crossings) {
      if (at < start - SAME_PLACE || at > end + SAME_PLACE) continue;
      stops.push({ at, reach, node: this.addStop(track, atTrack, reachOnTrack) });
    }
    const from = along2(origin, direction, start), to = along2(origin, direction, end), radius = width / 2;
    const track = { from, to, radius, origin, direction, start, end, width, trunk, stops, walls, feeders: [], load: 0 };
    this.tracks.push(track);
    this.#tracks.add(track);
    return track;
  }

  /** The node at a distance along a track: the one that is there, else `node`, else a new one. */
  addStop(track: Track, at: number, reach: number, node?: number): number {
    const there = track.stops.find((stop) => Math.abs(stop.at - at) < SAME_PLACE);
    if (there) {
      there.reach = Math.max(there.reach, reach);
      return there.node;
    }
    node ??= this.nodes.push(along2(track.origin, track.direction, at)) - 1;
    track.stops.push({ at, reach, node });
    return node;
  }

  /** The room that a fitting takes along a duct, where another of `otherWidth` leaves it at an angle. */
  reachAt(width: number, otherWidth: number, cos: number): number {
    const sin = Math.sqrt(1 - cos * cos), { collar } = this.spacing;
    return cos > 0 ? (otherWidth / 2 + width / 2 * cos + collar * (1 + cos)) / sin : otherWidth / 2 * sin + collar;
  }

  #crossing(
    origin: Vec2,
    direction: Vec2,
    width: number,
    track: Track,
    back: number,
    ahead: number,
  ): Crossing & { back: number; ahead: number } | undefined {
    const offset = sub2(track.origin, origin), sin = cross2(direction, track.direction);
    const at = cross2(offset, track.direction) / sin, atTrack = cross2(offset, direction) / sin;
    const cos = Math.abs(dot2(direction, track.direction)), reachOnTrack = this.reachAt(track.width, width, cos);
    if (!this.hasRoom(track, atTrack, reachOnTrack)) return undefined;
    return { track, at, atTrack, reach: this.reachAt(width, track.width, cos), reachOnTrack, back, ahead };
  }
}
