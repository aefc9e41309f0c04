import { BoxGrid } from "../geometry/box_grid.ts";
import { clipHalf } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { boundsOf, depthInside, type Polygon, polygonOf, type Ring } from "../geometry/polygon.ts";
import { cosine } from "../geometry/trig.ts";
import { along2, cross2, direction2, dot2, heading2, left2, scale2, sub2 } from "../geometry/vec2.ts";
import { flatten } from "../geometry/vec3.ts";
import type { AirPart } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import type { Hole, Wall } from "../model/fabric.ts";
import { cornersOf, type Envelope, envelopesOf } from "./envelopes.ts";

const CLEARANCE = 0.01; // m all round. An exact fit reads as a clash in other tools.
const TOUCH = 0.001; // m. A duct that only ends on a face does not enter it.
const ROUND_HOLE_SIDES = 12;
const ROUND_HOLE = Array.from({ length: ROUND_HOLE_SIDES }, (_, i) => heading2(2 * Math.PI * i / ROUND_HOLE_SIDES));

/** A rectangle in a wall's elevation. */
interface Patch {
  from: number;
  to: number;
  bottom: number;
  top: number;
}

/** The holes that ducts need: square through walls, and straight down through slabs, ceilings and roofs. */
export function cutHoles(building: Building, parts: readonly AirPart[]): Hole[] {
  const upright: Envelope[] = [], level: Envelope[] = [];
  for (const part of parts) {
    for (const envelope of envelopesOf(part)) {
      (Math.abs(envelope.port.direction[2]) > 0.99 ? upright : level).push(envelope);
    }
  }
  const holes: Hole[] = [];
  const nextId = (): string => `hole-${holes.length + 1}`;
  for (const [wall, patches] of wallPatches(building, level)) {
    for (const { from, to, bottom, top } of patches) {
      const rectangle = { offset: (from + to) / 2, width: to - from, sill: bottom - wall.base, height: top - bottom };
      holes.push({ id: nextId(), kind: "wall", host: wall.id, ...rectangle });
    }
  }
  for (const [host, outline] of platePassages(building, upright)) {
    holes.push({ id: nextId(), kind: "plate", host, outline });
  }
  return holes;
}

// Finds the items whose bounds an envelope enters.
function indexOf<T>(
  items: readonly T[],
  outlineOf: (item: T) => Ring,
  spanOf: (item: T) => readonly [number, number],
): (envelope: Envelope) => T[] {
  const boxes: number[] = [];
  for (const item of items) {
    const { min, max } = boundsOf(outlineOf(item)), span = spanOf(item);
    boxes.push(min[0], min[1], span[0] + TOUCH, max[0], max[1], span[1] - TOUCH);
  }
  const grid = new BoxGrid(boxes, items.length);
  return ({ bounds: { min, max }, bottom, top }) =>
    grid.search(min[0], min[1], bottom, max[0], max[1], top).map((i) => items[i]);
}

function wallPatches({ walls }: Building, envelopes: readonly Envelope[]): Map<Wall, Patch[]> {
  const wallsAt = indexOf(walls, (wall) => wall.outline, (wall) => [wall.base, wall.base + wall.height]);
  const patches = new Map<Wall, Patch[]>();
  for (const envelope of envelopes) {
    for (const wall of wallsAt(envelope)) {
      const patch = patchOf(wall, envelope);
      if (patch) patches.set(wall, mergeInto(patches.get(wall) ?? [], patch));
    }
  }
  return patches;
}

function patchOf(wall: Wall, envelope: Envelope): Patch | undefined {
  const { port, to, margin } = envelope, along = direction2(wall.from, wall.to), normal = left2(along);
  const start = flatten(port.at), end = flatten(to), side = left2(direction2(start, end));
  const half = CLEARANCE + Math.max(...cornersOf({ port, margin }, [0, 0, 0]).map((c) => dot2(flatten(c), side)));
  const bar: Ring = [
    along2(start, side, -half),
    along2(end, side, -half),
    along2(end, side, half),
    along2(start, side, half),
  ];
  const middle = dot2(normal, wall.from), reach = wall.thickness / 2 - TOUCH;
  const inside = clipHalf(clipHalf(bar, normal, middle + reach), scale2(normal, -1), reach - middle);
  const offsets = inside.map((point) => dot2(sub2(point, wall.from), along));
  const extent = wall.outline.map((point) => dot2(sub2(point, wall.from), along));
  const slack = TOUCH * Math.abs(cross2(side, along)) * 2;
  const from = Math.min(...offsets) - slack, until = Math.max(...offsets) + slack;
  if (until - CLEARANCE <= Math.min(...extent) || from + CLEARANCE >= Math.max(...extent)) return undefined;
  return { from, to: until, bottom: envelope.bottom - CLEARANCE, top: envelope.top + CLEARANCE };
}

// The parts of one duct that share a wall share one hole.
function mergeInto(patches: Patch[], patch: Patch): Patch[] {
  const met = patches.find((p) =>
    p.from < patch.to && patch.from < p.to && p.bottom < patch.top && patch.bottom < p.top
  );
  if (!met) return [...patches, patch];
  return mergeInto(patches.filter((p) => p !== met), {
    from: Math.min(met.from, patch.from),
    to: Math.max(met.to, patch.to),
    bottom: Math.min(met.bottom, patch.bottom),
    top: Math.max(met.top, patch.top),
  });
}

function platePassages({ slabs, roofs }: Building, envelopes: readonly Envelope[]): [string, Ring][] {
  const slabsAt = indexOf(slabs, (slab) => slab.outline.outer, (slab) => [slab.top - slab.thickness, slab.top]);
  // The parts of one upright duct share a centre, and one hole.
  const passages = new Map<string, { host: string; envelopes: Envelope[] }>();
  for (const envelope of envelopes) {
    const at = flatten(envelope.to), { width, height } = envelope.port.section;
    const radius = Math.sqrt(width * width + height * height) / 2;
    const pass = (host: string, outline: Polygon): void => {
      if (depthInside(outline, at) < -radius) return;
      const key = `${host} ${Math.round(at[0] * 1000)} ${Math.round(at[1] * 1000)}`;
      if (!passages.get(key)?.envelopes.push(envelope)) passages.set(key, { host, envelopes: [envelope] });
    };
    for (const slab of slabsAt(envelope)) pass(slab.id, slab.outline);
    for (const { id, outline, slope, height: base, thickness } of roofs) {
      const underside = base + dot2(slope, at), rise = radius * Math.sqrt(dot2(slope, slope));
      if (envelope.top > underside - rise && envelope.bottom < underside + thickness + rise) pass(id, outline);
    }
  }
  return [...passages.values()].map(({ host, envelopes }) => {
    const isNew = ({ port, margin }: Envelope, i: number): boolean =>
      !i || port.section !== envelopes[i - 1].port.section || margin !== envelopes[i - 1].margin ||
      port.across !== envelopes[i - 1].port.across;
    const outlines = envelopes.filter(isNew).map(outlineAround);
    return [host, outlines.length > 1 ? convexHull(outlines.flat()) : outlines[0]];
  });
}

function outlineAround(envelope: Envelope): Ring {
  const { port: { section }, to, margin } = envelope;
  if (section.shape !== "round") return polygonOf(cornersOf(envelope, to, CLEARANCE).map(flatten)).outer;
  const radius = (section.width / 2 + margin + CLEARANCE) / cosine(Math.PI / ROUND_HOLE_SIDES);
  return ROUND_HOLE.map((corner) => along2(flatten(to), corner, radius));
}
