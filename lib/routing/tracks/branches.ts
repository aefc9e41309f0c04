import { clamp } from "../../geometry/clamp.ts";
import { along2, cross2, dot2, left2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { type Crossing, type Ray, SAME_PLACE, type Track } from "./rays.ts";
import type { Cast, TrackNet } from "./track_net.ts";

/** A place that wants a duct. */
export interface Outlet extends Omit<Cast, "continues"> {
  /** Its tracks run along this direction and square to it. */
  readonly axis: Vec2;
  /** Whether its tracks run as far as they can, as in an open attic, or only across its room and to a trunk. */
  readonly open: boolean;
  /** Its air, and the most air that a track of some width takes. */
  readonly flow: number;
  readonly capacityOf: (width: number) => number;
  /** The most walls between it and the track that it joins. */
  mostWalls: number;
}

/** A node that joins the net, and the direction of a track through it. */
export interface Attached {
  readonly node: number;
  readonly direction: Vec2;
}

const SQUARE = 1e-4; // The sine within which two directions are parallel.
const OFF_TRUNK = 4; // m farther that a vent goes to join a trunk and not a branch.
const PROBE_STEP = 0.3, MOST_SLIDE = 0.6; // m

/**
 * Where a point lies too near a track to have its own: the nearest place on that track with room for a fitting, and
 * the track's direction.
 */
export function snapToTracks(
  net: TrackNet,
  point: Vec2,
  { width, reach }: Outlet,
): { at: Vec2; direction: Vec2 } | undefined {
  let nearest: Track | undefined, least = Infinity, wished = 0;
  for (const track of net.tracksNear(point, 1.5 * width)) {
    const { at, aside } = locate(track, point), pitch = net.pitch(track, width);
    if (Math.abs(aside) >= Math.min(pitch, least) || at < track.start - pitch || at > track.end + pitch) continue;
    nearest = track, least = Math.abs(aside), wished = clamp(at, track.start, track.end);
  }
  if (!nearest) return undefined;
  let best = wished, moved = net.hasRoom(nearest, wished, reach) ? 0 : MOST_SLIDE;
  for (const stop of moved ? nearest.stops : []) {
    const beside = stop.at + Math.sign(wished - stop.at) * (stop.reach + reach);
    if (Math.abs(beside - wished) < moved && net.hasRoom(nearest, beside, reach)) {
      best = beside, moved = Math.abs(beside - wished);
    }
  }
  return { at: along2(nearest.origin, nearest.direction, best), direction: nearest.direction };
}

/**
 * Gives a point a node, if it lies on a track with room for a fitting or a straight new track joins it to one. The
 * tracks from there to a trunk must have room for its air, so that some tree always reaches every vent.
 */
export function attach(net: TrackNet, point: Vec2, outlet: Outlet): Attached | undefined {
  const under = net.tracksNear(point, SAME_PLACE).filter((track) => passesThrough(track, point));
  if (under.length) return attachOn(net, under, point, outlet);
  let best: { ray: Ray; crossing: Crossing } | undefined, least = Infinity;
  for (let turn = 0; turn < 2; turn++) {
    const ray = net.cast(point, turn ? left2(outlet.axis) : outlet.axis, outlet);
    if (!ray) continue;
    for (const crossing of ray.crossings) {
      const cost = Math.abs(crossing.at) + (crossing.track.trunk ? 0 : OFF_TRUNK);
      if (cost >= least || wallsBefore(ray, crossing) > outlet.mostWalls) continue;
      if (takes(feedersTo(ray, crossing), outlet)) best = { ray, crossing }, least = cost;
    }
  }
  if (!best) return undefined;
  const track = layFor(net, best.ray, outlet, best.crossing), node = net.addStop(track, 0, 0);
  track.feeders = feedersTo(best.ray, best.crossing);
  carry(track, outlet);
  layAcross(net, track, point, outlet);
  return { node, direction: best.ray.direction };
}

function attachOn(net: TrackNet, under: readonly Track[], point: Vec2, outlet: Outlet): Attached | undefined {
  const roomy = under.every((track) => {
    const { at } = locate(track, point);
    return track.stops.every((stop) =>
      Math.abs(stop.at - at) < SAME_PLACE
        ? under.length > 1
        : Math.abs(stop.at - at) >= stop.reach + outlet.reach - SAME_PLACE
    );
  });
  const track = under.find((each) => takes([each, ...each.feeders], outlet));
  if (!track || !roomy || under.some(({ width }) => width < outlet.width - SAME_PLACE)) return undefined;
  carry(track, outlet);
  if (under.length === 1) layAcross(net, track, point, outlet);
  const [node] = under.map((each) => net.addStop(each, locate(each, point).at, outlet.reach));
  return { node, direction: track.direction };
}

// Ducts that cross on one level must join, so every track on the way to a crossing may have to take the air.
function feedersTo({ crossings }: Ray, last: Crossing): Track[] {
  const feeders: Track[] = [];
  for (const { at, track } of crossings) {
    if (track.trunk || at * last.at < 0 || Math.abs(at) > Math.abs(last.at)) continue;
    if (!feeders.includes(track)) feeders.push(track);
    for (const feeder of track.feeders) if (!feeders.includes(feeder)) feeders.push(feeder);
  }
  return feeders;
}

function takes(tracks: readonly Track[], { flow, capacityOf }: Outlet): boolean {
  return tracks.every(({ trunk, load, width }) => trunk || load + flow <= capacityOf(width));
}

function carry(track: Track, { flow }: Outlet): void {
  track.load += flow;
  for (const feeder of track.feeders) feeder.load += flow;
}

function wallsBefore({ walls }: Ray, { at }: Crossing): number {
  return walls.filter((wall) => wall * at > 0 && Math.abs(wall) < Math.abs(at)).length;
}

// The second track through a vent gives routers a choice, and other vents something to line up on.
function layAcross(net: TrackNet, track: Track, point: Vec2, outlet: Outlet): void {
  const { at } = locate(track, point), index = track.stops.findIndex((stop) => Math.abs(stop.at - at) < SAME_PLACE);
  const own = index < 0 ? undefined : track.stops.splice(index, 1)[0];
  const square = Math.min(Math.abs(cross2(outlet.axis, track.direction)), Math.abs(dot2(outlet.axis, track.direction)));
  const ray = square < SQUARE ? net.cast(point, left2(track.direction), outlet) : undefined;
  if (own) net.addStop(track, at, 0, own.node);
  if (ray?.crossings.some((crossing) => crossing.track === track)) {
    const toTrunk = ray.crossings.find((crossing) => crossing.track.trunk && wallsBefore(ray, crossing) <= 1);
    const across = layFor(net, ray, outlet, toTrunk);
    across.feeders = toTrunk ? feedersTo(ray, toTrunk) : [track, ...track.feeders];
    net.addStop(across, 0, outlet.reach);
  }
  net.addStop(track, at, outlet.reach);
}

function layFor(net: TrackNet, ray: Ray, { open, width }: Outlet, reaching?: Crossing): Track {
  if (open) return net.lay(ray);
  let { start, end } = ray;
  for (const at of ray.walls) {
    if (at < 0) start = Math.max(start, Math.min(0, at + width));
    if (at > 0) end = Math.min(end, Math.max(0, at - width));
  }
  if (reaching && reaching.at < start) start = reaching.at;
  if (reaching && reaching.at > end) end = reaching.at;
  // An end just short of a track that the ray could cross would lie too near it.
  for (const { at, track } of ray.crossings) {
    const pitch = 2 * net.pitch(track, width);
    if (at > end && at - end < pitch) end = at;
    if (at < start && start - at < pitch) start = at;
  }
  return net.lay(ray, start, end);
}

/**
 * Lays tracks from the net toward a point that no straight track joins to it, with up to `turns` turns, so that
 * `attach` then succeeds. It casts at most `budget.rays` rays.
 */
export function probe(net: TrackNet, point: Vec2, outlet: Outlet, turns: number, budget: { rays: number }): boolean {
  const corner = { width: outlet.width, range: outlet.range, reach: net.reachAt(outlet.width, outlet.width, 0) };
  const layToward = (origin: Vec2, direction: Vec2, left: number): boolean => {
    const ray = budget.rays-- > 0 ? net.cast(origin, direction, corner) : undefined;
    if (!ray) return false;
    const wayOn = (each?: Ray): Crossing | undefined =>
      each?.crossings.find((met) => takes(feedersTo(each, met), outlet));
    const found = wayOn(ray)
      ? ray
      : left > 0 && turnOff(ray, corner.reach, left - 1) && net.cast(origin, direction, corner);
    const crossing = found && wayOn(found);
    if (!found || !crossing) return false;
    net.lay(found, Math.min(0, crossing.at), Math.max(0, crossing.at)).feeders = feedersTo(found, crossing);
    return true;
  };
  const turnOff = ({ origin, direction, start, end }: Ray, reach: number, left: number): boolean => {
    const first = reach + corner.reach + net.spacing.collar, step = PROBE_STEP * (left + 1);
    for (let away = first; away <= Math.max(-start, end) + step; away += step) {
      for (const at of [Math.min(away, end), Math.max(-away, start)]) {
        const fresh = Math.abs(at) >= first && away - Math.abs(at) < step;
        if (fresh && layToward(along2(origin, direction, at), left2(direction), left)) return true;
      }
    }
    return false;
  };
  return [outlet.axis, left2(outlet.axis)].some((direction) => {
    const ray = net.cast(point, direction, outlet);
    return ray !== undefined && turnOff(ray, outlet.reach, turns - 1);
  });
}

function passesThrough(track: Track, point: Vec2): boolean {
  const { at, aside } = locate(track, point);
  return Math.abs(aside) < SAME_PLACE && at >= track.start - SAME_PLACE && at <= track.end + SAME_PLACE;
}

function locate({ origin, direction }: Track, point: Vec2): { at: number; aside: number } {
  const offset = sub2(point, origin);
  return { at: dot2(offset, direction), aside: cross2(direction, offset) };
}
