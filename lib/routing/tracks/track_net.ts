import { along2, cross2, distance2, distanceToSegment, dot2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { LEAST_SINE } from "../runs/lanes.ts";
import type { ZoneObstacles } from "../zone.ts";
import { type Meeting, type OpenRay, type Ray, SAME_PLACE, stopShortOf, type Track, withCrossings } from "./rays.ts";
import { overlapOf, StripGrid } from "./strips.ts";

/** A track that could leave a node. */
export interface Sprout extends Ray {
  readonly node: number;
  /** The room that the fitting at the node then takes on it. */
  readonly reach: number;
}

const ON_TRACK = 20 * SAME_PLACE; // m

/**
 * An escape graph with design rules. Tracks cross only where a fitting has room, and are otherwise kept apart, so that
 * the ducts of a tree in the graph do not run into each other.
 */
export class TrackNet {
  readonly nodes: Vec2[] = [];
  readonly tracks: Track[] = [];
  readonly #grid = new StripGrid<Track>();
  /** For each node: the tracks that stop there, and how far what stands there reaches. */
  readonly #tracksAt: Track[][] = [];
  readonly #reaches: number[] = [];
  /** The nodes that were there before any track. A track that passes one stops at it. */
  readonly #fixed: number[];

  /** `apart` is what the ducts on two tracks keep from each other. */
  constructor(readonly space: ZoneObstacles, points: readonly { at: Vec2; reach: number }[], readonly apart: number) {
    this.#fixed = points.map(({ at, reach }) => this.#addNode(at, reach));
  }

  /** The tracks that stop at a node. */
  tracksAt(node: number): readonly Track[] {
    return this.#tracksAt[node];
  }

  /** The node at a point: the one that is there, or a new one, which stops the track that it lies on. */
  nodeAt(point: Vec2): number {
    const fixed = this.#fixed.find((node) => distance2(this.nodes[node], point) < ON_TRACK);
    if (fixed !== undefined) return fixed;
    const track = this.#grid.near(point, point, 0, 0, ON_TRACK)
      .find(({ from, to }) => distanceToSegment(point, from, to) < ON_TRACK);
    return track ? this.#addStop(track, dot2(sub2(point, track.origin), track.direction), 0) : this.#addNode(point, 0);
  }

  /** The longest track that could leave a node, with the tracks that it would cross, or undefined. */
  cast(node: number, direction: Vec2, width: number, range: number): Sprout | undefined {
    const { collar } = this.space.zone;
    const own = this.#tracksAt[node];
    let reach = Math.max(this.#reaches[node], width / 2) + collar;
    for (const track of own) {
      const { at } = track.stops.find((stop) => stop.node === node)!;
      const cos = dot2(direction, track.direction);
      if (Math.abs(cross2(direction, track.direction)) < LEAST_SINE) {
        if (cos > 0 ? at < track.end - ON_TRACK : at > track.start + ON_TRACK) return undefined;
      } else {
        if (!this.#hasRoom(track, at, this.#reachAt(track.width, width, Math.abs(cos)), node)) return undefined;
        reach = Math.max(reach, this.#reachAt(width, track.width, Math.abs(cos)));
      }
    }
    const ray = this.rayFrom(this.nodes[node], direction, width, range, reach, own);
    return ray && { ...ray, node, reach };
  }

  /** The same from any point, where a fitting takes `reach` and the tracks in `own` stop. */
  rayFrom(
    origin: Vec2,
    direction: Vec2,
    width: number,
    range: number,
    reach: number,
    own: readonly Track[] = [],
  ): Ray | undefined {
    const { end } = this.space.clearance(origin, direction, width, range);
    if (end <= SAME_PLACE) return undefined;
    const ray: OpenRay = { origin, direction, start: 0, end, width, crossings: [] };
    const margin = width / 2 + this.apart;
    const met: Meeting[] = [];
    for (const track of this.#grid.near(origin, direction, -margin, end + margin, margin)) {
      const overlap = !own.includes(track) && overlapOf(track, origin, direction, Math.max(margin, 2 * SAME_PLACE));
      // What lies behind the node is no more in the way of this track than of those that are there.
      if (!overlap || (own.length && overlap.end - track.radius < ON_TRACK)) continue;
      const back = overlap.start - margin;
      const ahead = overlap.end + margin;
      const meeting = overlap.sine >= LEAST_SINE && this.#meeting(ray, track, back, ahead);
      if (meeting) met.push(meeting);
      else if (!stopShortOf(ray, back, ahead)) return undefined;
    }
    const crossed = withCrossings(ray, met, reach);
    return crossed && crossed.end > SAME_PLACE ? crossed : undefined;
  }

  /** Lays a sprout as a track up to a distance, with a node at each crossing. */
  lay({ node, reach, origin, direction, width, crossings }: Sprout, end: number): Track {
    const to = along2(origin, direction, end);
    const track: Track = { from: origin, to, radius: width / 2, origin, direction, start: 0, end, width, stops: [] };
    for (const other of this.#tracksAt[node]) {
      const cos = Math.abs(dot2(direction, other.direction));
      const stop = other.stops.find((each) => each.node === node)!;
      if (1 - cos * cos >= LEAST_SINE ** 2) stop.reach = Math.max(stop.reach, this.#reachAt(other.width, width, cos));
    }
    this.#addStop(track, 0, reach, node);
    for (const fixed of this.#fixed) {
      const point = this.nodes[fixed];
      if (fixed === node || distanceToSegment(point, origin, to) >= ON_TRACK) continue;
      this.#addStop(track, distance2(origin, point), this.#reaches[fixed] + this.space.zone.collar, fixed);
    }
    for (const { track: other, at, atTrack, reach, reachOnTrack } of crossings) {
      if (at <= end + ON_TRACK) this.#addStop(track, at, reach, this.#addStop(other, atTrack, reachOnTrack));
    }
    this.tracks.push(track);
    this.#grid.add(track);
    return track;
  }

  #addNode(at: Vec2, reach: number): number {
    this.#tracksAt.push([]);
    this.#reaches.push(reach);
    return this.nodes.push(at) - 1;
  }

  /** The node at a distance along a track: the one that is there, else `node`, else a new one. */
  #addStop(track: Track, at: number, reach: number, node?: number): number {
    const there = track.stops.find((stop) => Math.abs(stop.at - at) < ON_TRACK);
    if (there) {
      there.reach = Math.max(there.reach, reach);
      return there.node;
    }
    node ??= this.#addNode(along2(track.origin, track.direction, at), 0);
    track.stops.push({ at, reach, node });
    this.#tracksAt[node].push(track);
    return node;
  }

  /** Whether a fitting that takes `reach` to either side has room on a track, at a new node or at `own`. */
  #hasRoom({ start, end, stops }: Track, at: number, reach: number, own?: number): boolean {
    return at >= start - ON_TRACK && at <= end + ON_TRACK &&
      stops.every((stop) => stop.node === own || Math.abs(stop.at - at) >= stop.reach + reach - ON_TRACK);
  }

  /** The room that a fitting takes along a duct, where another of `otherWidth` leaves it at an angle. */
  #reachAt(width: number, otherWidth: number, cos: number): number {
    return (otherWidth / 2 + width / 2 * cos) / Math.sqrt(1 - cos * cos) + this.space.zone.collar;
  }

  #meeting({ origin, direction, width }: Ray, track: Track, back: number, ahead: number): Meeting | undefined {
    const offset = sub2(track.origin, origin);
    const sin = cross2(direction, track.direction);
    const at = cross2(offset, track.direction) / sin;
    const atTrack = cross2(offset, direction) / sin;
    const cos = Math.abs(dot2(direction, track.direction));
    const reachOnTrack = this.#reachAt(track.width, width, cos);
    const there = track.stops.find((stop) => Math.abs(stop.at - atTrack) < ON_TRACK)?.node;
    if (!this.#hasRoom(track, atTrack, reachOnTrack, there)) return undefined;
    if (this.space.underFitting(along2(origin, direction, at), direction, width)) return undefined;
    return { track, at, atTrack, reach: this.#reachAt(width, track.width, cos), reachOnTrack, back, ahead };
  }
}
