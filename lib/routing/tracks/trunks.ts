import { clamp } from "../../geometry/clamp.ts";
import type { Segment } from "../../geometry/polygon.ts";
import {
  along2,
  cross2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  lerp2,
  scale2,
  sub2,
  type Vec2,
} from "../../geometry/vec2.ts";
import { SAME_PLACE, type Track } from "./rays.ts";
import type { TrackNet } from "./track_net.ts";

/** The way out of a shaft: from the middle of a riser, square through the shaft's wall. */
export interface Takeoff {
  readonly riser: Vec2;
  readonly direction: Vec2;
  /** From the riser to the far face of the wall. */
  readonly throughWall: number;
  readonly width: number;
}

/** A trunk before it has nodes. */
interface Line {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly width: number;
}

const CONTACT = 0.02; // m within which the end of one centreline is on another.
const FARTHEST_CORRIDOR = 12; // m from a riser.
const DEAD_END = 0.8; // m by which a trunk may stop short of a corridor's end.
const PAST_THE_END = 9; // m that a branch may run on into the rooms at a corridor's end.
const WIDEST_RUN_ON = 0.6; // m
const SHARPEST = 0.95; // The cosine of the least angle that a tee is given room for.
const NARROWER = [1, 0.8, 0.6, 0.5, 0.4, 0.3]; // m

/**
 * Lays trunks from risers to the corridors and along them, as wide as the barriers allow, up to `widest`. Dead ends
 * run on, at `branchWidth` or more. Returns the node of each riser.
 */
export function layTrunks(
  net: TrackNet,
  corridors: readonly Segment[],
  takeoffs: readonly Takeoff[],
  widest: number,
  branchWidth: number,
): number[] {
  const stubs = takeoffs.map((takeoff) => stubOf(takeoff, corridors));
  const all = [...stubs.map(({ from, to }): Segment => [from, to]), ...corridors];
  const lines = joinedTo(
    stubs,
    corridors.flatMap((corridor) => fitted(net, corridor, all, widest, branchWidth)),
    net.spacing.collar,
  );
  const tracks = lines.map(({ from, to, width }) => {
    const ray = { origin: from, direction: direction2(from, to), start: 0, end: distance2(from, to), width };
    return net.lay({ ...ray, walls: [], crossings: [] }, 0, ray.end, true);
  });
  joinTracks(net, tracks);
  const roots = takeoffs.map(({ throughWall }, i) => net.addStop(tracks[i], 0, throughWall));
  // A stub runs on only where it has found no corridor.
  for (const track of tracks.filter((track, i) => i >= stubs.length || net.hasRoom(track, track.end, 0))) {
    for (const [at, sign] of [[track.start, -1], [track.end, 1]]) runOn(net, track, at, sign, branchWidth);
  }
  return roots;
}

function stubOf({ riser, direction, throughWall, width }: Takeoff, corridors: readonly Segment[]): Line {
  const far = along2(riser, direction, FARTHEST_CORRIDOR);
  const met = corridors.flatMap((corridor) => crossingOf([riser, far], corridor) ?? []);
  const length = met.length ? Math.min(...met.map(({ at }) => distance2(riser, at))) : throughWall + width / 2 + 0.1;
  return { from: riser, to: along2(riser, direction, length), width };
}

// The widest trunk that runs the length of a corridor, or else the stretches that the narrowest can use.
function fitted(
  net: TrackNet,
  corridor: Segment,
  all: readonly Segment[],
  widest: number,
  branchWidth: number,
): Line[] {
  const [from, to] = corridor, length = distance2(from, to), direction = direction2(from, to);
  const contacts = all.flatMap((other) => other === corridor ? [] : contactOf(corridor, other) ?? [])
    .map(({ at }) => distance2(from, at));
  const first = Math.min(DEAD_END, length / 2, ...contacts),
    last = Math.max(length - DEAD_END, length / 2, ...contacts);
  const stretchAround = (at: number, width: number): [number, number] | undefined => {
    const free = net.clearance(along2(from, direction, at), direction, width, length);
    return free && [Math.max(0, at + free.start), Math.min(length, at + free.end)];
  };
  const lineOf = ([start, end]: [number, number], width: number): Line[] =>
    end - start > CONTACT ? [{ from: lerp2(from, to, start / length), to: lerp2(from, to, end / length), width }] : [];
  // A wide end would keep branches out of a shallow room beyond it, so there the trunk stops short and runs on narrow.
  const crowdsRoom = (at: number, sign: number, width: number): boolean => {
    const beyond = net.clearance(along2(from, direction, at), scale2(direction, sign), branchWidth, 2 * width);
    return !!beyond && beyond.end < width && beyond.walls.some((wall) => wall > -CONTACT && wall < beyond.end);
  };
  const widths = [widest, ...NARROWER.filter((width) => width < widest)];
  for (const width of widths) {
    const stretch = stretchAround((first + last) / 2, width);
    if (!stretch || stretch[0] > first + 1e-6 || stretch[1] < last - 1e-6) continue;
    const start = crowdsRoom(stretch[0], -1, width) ? first : stretch[0];
    return lineOf([start, crowdsRoom(stretch[1], 1, width) ? last : stretch[1]], width);
  }
  const lines: Line[] = [], width = widths[Math.max(0, widths.length - 2)];
  for (let at = 0; at < length; at += width) {
    const stretch = stretchAround(at, width);
    if (!stretch) continue;
    lines.push(...lineOf(stretch, width));
    at = Math.max(at, stretch[1]);
  }
  return lines;
}

// A vent counts as reachable once it is on any track, so a trunk that no riser feeds must not be laid. Nor is one whose
// tee would run into another: branches serve its corridor.
function joinedTo(stubs: readonly Line[], others: readonly Line[], collar: number): Line[] {
  const joined = new Set(stubs), tees: { at: Vec2; width: number }[] = [];
  const teeOf = (a: Line, b: Line): typeof tees => {
    const contact = contactOf([a.from, a.to], [b.from, b.to]);
    return contact ? [{ at: contact.at, width: Math.max(a.width, b.width) }] : [];
  };
  const crowds = (tee: typeof tees[number]): boolean =>
    tees.some(({ at, width }) => {
      const apart = distance2(at, tee.at);
      return apart >= 2 * CONTACT && apart < (width + tee.width) / 2 + 2 * collar;
    });
  for (const line of joined) {
    for (const other of others) {
      if (joined.has(other) || !teeOf(line, other).length) continue;
      const added = [...joined].flatMap((each) => teeOf(each, other));
      if (!stubs.includes(line) && added.some(crowds)) continue;
      joined.add(other);
      tees.push(...added);
    }
  }
  return [...joined];
}

function joinTracks(net: TrackNet, tracks: readonly Track[]): void {
  const nodes: number[] = [];
  tracks.forEach((a, i) => {
    for (const b of tracks.slice(0, i)) {
      const contact = contactOf([a.from, a.to], [b.from, b.to]);
      if (!contact) continue;
      let node = nodes.find((known) => distance2(net.nodes[known], contact.at) < 2 * CONTACT);
      if (node === undefined) nodes.push(node = net.nodes.push(contact.at) - 1);
      for (const [own, other] of [[a, b], [b, a]]) {
        const at = distanceAlong(own, net.nodes[node]), arms = armsAt(other, distanceAlong(other, net.nodes[node]));
        const reaches = armsAt(own, at).flatMap((arm) =>
          arms.map((otherArm) => net.reachAt(own.width, other.width, clamp(dot2(arm, otherArm), -1, SHARPEST)))
        );
        net.addStop(own, at, Math.max(0, ...reaches), node);
      }
    }
  });
}

function runOn(net: TrackNet, track: Track, at: number, sign: number, width: number): void {
  const origin = along2(track.origin, track.direction, at), direction = scale2(track.direction, sign);
  const corner = net.hasRoom(track, at, 0) ? [] : cornerAt(net, track, origin);
  if (!corner) return;
  const [narrow, wide] = [width, Math.max(width, Math.min(track.width, WIDEST_RUN_ON))]
    .map((each) =>
      net.cast(origin, direction, { width: each, range: PAST_THE_END, reach: 0, continues: [track, ...corner] })
    );
  const ray = wide && wide.end > (narrow?.end ?? 0) - DEAD_END ? wide : narrow;
  if (!ray || ray.end < Math.max(track.width, corner[0]?.width ?? 0)) return;
  const branch = net.lay(ray, 0);
  const reach = Math.max(0, ...corner.map((other) => net.reachAt(branch.width, other.width, 0)));
  net.addStop(branch, 0, reach, net.addStop(track, at, 0));
}

// The other tracks at the end of a trunk, if they are all square to it: the way straight on is free there too.
function cornerAt(net: TrackNet, track: Track, end: Vec2): Track[] | undefined {
  const others = net.tracks.filter((other) =>
    other !== track && distanceToSegment(end, other.from, other.to) < CONTACT
  );
  const square = (other: Track): boolean =>
    Math.abs(dot2(other.direction, track.direction)) < SAME_PLACE &&
    distanceToSegment(end, other.from, other.to) < SAME_PLACE;
  return others.length > 0 && others.every(square) ? others : undefined;
}

function armsAt({ start, end, direction }: Track, at: number): Vec2[] {
  return [...at > start + 2 * CONTACT ? [scale2(direction, -1)] : [], ...at < end - 2 * CONTACT ? [direction] : []];
}

function distanceAlong({ origin, direction }: Track, point: Vec2): number {
  return dot2(sub2(point, origin), direction);
}

function contactOf(a: Segment, b: Segment): { at: Vec2 } | undefined {
  const end = a.find((point) => distanceToSegment(point, b[0], b[1]) < CONTACT) ??
    b.find((point) => distanceToSegment(point, a[0], a[1]) < CONTACT);
  return end ? { at: end } : crossingOf(a, b);
}

function crossingOf([a, b]: Segment, [c, d]: Segment): { at: Vec2 } | undefined {
  const first = sub2(b, a), second = sub2(d, c), offset = sub2(c, a), area = cross2(first, second);
  const t = cross2(offset, second) / area, u = cross2(offset, first) / area;
  return t >= 0 && t <= 1 && u >= -1e-6 && u <= 1 + 1e-6 ? { at: lerp2(a, b, t) } : undefined;
}
