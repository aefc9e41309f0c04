import { boundsOver } from "../geometry/bounds3.ts";
import { clipHalf } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { depthInside, type Polygon, polygonOf, type Ring, spanAlong, turnedRectangle } from "../geometry/polygon.ts";
import { cosine } from "../geometry/trig.ts";
import {
  along2,
  cross2,
  direction2,
  distance2,
  dot2,
  heading2,
  left2,
  length2,
  lerp2,
  scale2,
} from "../geometry/vec2.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import type { Hole, RoofPlane, Wall } from "../model/fabric.ts";
import { flatMap } from "../model/lists.ts";
import { faceReach } from "../solids/duct_shapes.ts";
import { cornersOf, type Envelope, isUpright, type PartEnvelopes } from "./envelopes.ts";

const CLEARANCE = 0.01; // m all round. An exact fit reads as a clash in other tools.
const TOUCH = 0.001; // m. A duct that only ends on a face does not enter it.
const SAME_CENTRE = 0.001; // m
const ROUND_HOLE_SIDES = 12;
const ROUND_HOLE = Array.from({ length: ROUND_HOLE_SIDES }, (_, i) => heading2(2 * Math.PI * i / ROUND_HOLE_SIDES));

/** A rectangle in a wall's elevation. */
interface HoleExtent {
  from: number;
  to: number;
  bottom: number;
  top: number;
}

/** The holes that ducts need: square through walls, and straight down through slabs, ceilings and roofs. */
export function cutHoles({ walls, slabs, roofs, storeys }: Building, { envelopesIn }: PartEnvelopes): Hole[] {
  const holes: Hole[] = [];
  const nextId = (): string => `hole-${holes.length + 1}`;
  for (const wall of walls) {
    const { id: host, outline, base } = wall;
    let patches: HoleExtent[] = [];
    for (const envelope of envelopesIn(boundsOver(outline, base + TOUCH, base + wall.height - TOUCH))) {
      const patch = isUpright(envelope.port.direction) ? undefined : patchOf(wall, envelope);
      if (patch) patches = mergeInto(patches, patch);
    }
    for (const { from, to, bottom, top } of patches) {
      const offset = (from + to) / 2;
      const width = to - from;
      holes.push({ id: nextId(), kind: "wall", host, offset, width, sill: bottom - base, height: top - bottom });
    }
  }
  const cutPlate = (host: string, outline: Polygon, envelopes: readonly Envelope[]): void => {
    for (const duct of ductsThrough(outline, envelopes)) {
      holes.push({ id: nextId(), kind: "plate", host, outline: outlineAroundAll(duct) });
    }
  };
  for (const { id, outline, top, thickness } of slabs) {
    cutPlate(id, outline, envelopesIn(boundsOver(outline.outer, top - thickness + TOUCH, top - TOUCH)));
  }
  for (const roof of roofs) {
    const { elevation } = storeys.find(({ level }) => level === roof.storey)!;
    const under = envelopesIn(boundsOver(roof.outline.outer, elevation, Infinity));
    cutPlate(roof.id, roof.outline, under.filter((envelope) => meetsPlane(roof, envelope)));
  }
  return holes;
}

function patchOf(wall: Wall, envelope: Envelope): HoleExtent | undefined {
  const { port, to, bounds } = envelope;
  const along = direction2(wall.from, wall.to);
  const normal = left2(along);
  const start = flatten(port.at);
  const end = flatten(to);
  const side = left2(direction2(start, end));
  const half = faceReach(port, lift(side, 0), envelope.margin);
  const middle = dot2(normal, wall.from);
  const reach = wall.thickness / 2 - TOUCH;
  const stretchOf = (aside: number): { low: number; high: number } => {
    const bar = turnedRectangle(lerp2(start, end, 0.5), direction2(start, end), distance2(start, end), 2 * aside);
    return spanAlong(
      clipHalf(clipHalf(bar, normal, middle + reach), scale2(normal, -1), reach - middle),
      along,
      wall.from,
    );
  };
  // A duct that only comes near a wall leaves it whole.
  const met = stretchOf(half);
  const whole = spanAlong(wall.outline, along, wall.from);
  if (met.high <= whole.low || met.low >= whole.high) return undefined;
  const { low, high } = stretchOf(half + CLEARANCE);
  const slack = TOUCH * Math.abs(cross2(side, along)) * 2;
  return { from: low - slack, to: high + slack, bottom: bounds.min[2] - CLEARANCE, top: bounds.max[2] + CLEARANCE };
}

// The parts of one duct that share a wall share one hole.
function mergeInto(patches: HoleExtent[], patch: HoleExtent): HoleExtent[] {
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

function meetsPlane({ slope, height, thickness }: RoofPlane, envelope: Envelope): boolean {
  const underside = height + dot2(slope, flatten(envelope.to));
  const rise = radiusOf(envelope) * length2(slope);
  return envelope.bounds.max[2] > underside - rise && envelope.bounds.min[2] < underside + thickness + rise;
}

// The parts of one upright duct share a centre, and one hole.
function ductsThrough(outline: Polygon, envelopes: readonly Envelope[]): Envelope[][] {
  const ducts: Envelope[][] = [];
  for (const envelope of envelopes) {
    const at = flatten(envelope.to);
    if (!isUpright(envelope.port.direction) || depthInside(outline, at) < -radiusOf(envelope)) continue;
    const duct = ducts.findLast((others) => distance2(flatten(others[0].to), at) < SAME_CENTRE);
    if (duct) duct.push(envelope);
    else ducts.push([envelope]);
  }
  return ducts;
}

function radiusOf({ port: { section: { width, height } } }: Envelope): number {
  return Math.sqrt(width * width + height * height) / 2;
}

function outlineAroundAll(envelopes: readonly Envelope[]): Ring {
  const unlike = envelopes.filter(({ port, margin }, i) =>
    !i || port.section !== envelopes[i - 1].port.section || margin !== envelopes[i - 1].margin ||
    port.across !== envelopes[i - 1].port.across
  );
  return unlike.length > 1 ? convexHull(flatMap(unlike, outlineAround)) : outlineAround(unlike[0]);
}

function outlineAround(envelope: Envelope): Ring {
  const { port: { section }, to, margin } = envelope;
  if (section.shape !== "round") return polygonOf(cornersOf(envelope, to, CLEARANCE).map(flatten)).outer;
  const radius = (section.width / 2 + margin + CLEARANCE) / cosine(Math.PI / ROUND_HOLE_SIDES);
  const centre = flatten(to);
  return ROUND_HOLE.map((corner) => along2(centre, corner, radius));
}
