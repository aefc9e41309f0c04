import { along2, cross2, dot2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import {
  type Meeting,
  type OpenRay,
  type Ray,
  SAME_PLACE,
  type Stop,
  stopShortOf,
  type Track,
  withCrossings,
} from "./rays.ts";
import { type Barrier, overlapOf, StripGrid } from "./strips.ts";

/** The room that ducts keep, in metres. */
export interface Spacing {
  /** Between a duct and a barrier. */
  readonly toBarrier: number;
  /** What a fitting needs beyond the ducts that meet in it. Ducts side by side keep a little over twice this. */
  readonly collar: number;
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
  clearance(origin: Vec2, direction: Vec2, width: number, range: number): OpenRay | undefined {
    const margin = width / 2 + this.spacing.toBarrier, walls: number[] = [];
    const barriers = this.#barriers.near(origin, direction, -range - margin, range + margin, margin);
    let start = -range, end = range, stoppedBy: Barrier | undefined;
    for (let i = 0; i < barriers.length; i++) {
      const overlap = overlapOf(barriers[i], origin, direction, margin);
      if (!overlap) continue;
      if (barriers[i].crossable && overlap.sine >= LEAST_SINE) walls.push((overlap.start + overlap.end) / 2);
      else if (overlap.start - margin >= -SAME_PLACE) {
        if (overlap.start - margin < end) end = overlap.start - margin, stoppedBy = barriers[i];
      } else if (overlap.end + margin <= SAME_PLACE) start = Math.max(start, overlap.end + margin);
      else return undefined;
    }
    return { origin, direction, start, end, width, walls, crossings: [], stoppedBy };
  }

  /** The longest track that could pass through a point, with the tracks that it would cross, or undefined. */
  cast(origin: Vec2, direction: Vec2, { width, range, reach, continues }: Cast): Ray | undefined {
    const ray = this.clearance(origin, direction, width, range);
    if (!ray) return undefined;
    const margin = width / 2 + APART * this.spacing.collar, met: Meeting[] = [];
    const tracks = this.#tracks.near(origin, direction, ray.start - margin, ray.end + margin, margin);
    for (let i = 0; i < tracks.length; i++) {
      const overlap = !continues?.includes(tracks[i]) &&
        overlapOf(tracks[i], origin, direction, Math.max(margin, 2 * SAME_PLACE));
      if (!overlap) continue;
      const back = overlap.start - margin, ahead = overlap.end + margin;
      const meeting = overlap.sine >= LEAST_SINE && this.#meeting(ray, tracks[i], back, ahead);
      if (meeting) met.push(meeting);
      else if (!stopShortOf(ray, back, ahead)) return undefined;
    }
    return met.length ? withCrossings(ray, met, reach) : ray;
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

  #meeting({ origin, direction, width }: Ray, track: Track, back: number, ahead: number): Meeting | undefined {
    const offset = sub2(track.origin, origin), sin = cross2(direction, track.direction);
    const at = cross2(offset, track.direction) / sin, atTrack = cross2(offset, direction) / sin;
    const cos = Math.abs(dot2(direction, track.direction)), reachOnTrack = this.reachAt(track.width, width, cos);
    if (!this.hasRoom(track, atTrack, reachOnTrack)) return undefined;
    return { track, at, atTrack, reach: this.reachAt(width, track.width, cos), reachOnTrack, back, ahead };
  }
}
