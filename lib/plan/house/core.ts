import { type Bounds2, contains, type Segment } from "../../geometry/polygon.ts";
import type { Shaft } from "../../model/building.ts";
import type { Random } from "../../model/random.ts";
import { INSIDE_WALL, type StairPlan } from "../plan.ts";
import type { ClearSize } from "../../systems/reserve.ts";
import { STAIR_RULES, stairSize } from "../stair_size.ts";
import {
  across,
  type Axis,
  boxOn,
  drawn,
  isWithin,
  middleOn,
  pointOn,
  reach,
  SAME,
  sizeOn,
  type Span,
} from "./boxes.ts";
import { HALF_WALL, RIM } from "./piece.ts";
import type { Field } from "./plots.ts";

/** What is the same on every floor: the line of the hall, and the stair and the shaft beside it. */
export interface Core {
  readonly along: Axis;
  /** The edges of the hall, on the other axis. */
  readonly low: number;
  readonly high: number;
  /** How far the hall could run, and what it must pass. */
  readonly run: Span;
  readonly served: Span;
  readonly stair?: Bay<StairPlan>;
  readonly shaft?: Bay<Shaft>;
}

/** The part of the outline that lies in `box`, beside the hall. `waste` is the floor area that it has no use for. */
export interface Bay<Plan> {
  readonly box: Bounds2;
  readonly plan: Plan;
  readonly waste: number;
}

/** What a core must hold. */
export interface CoreNeeds {
  /** Between the centrelines of the hall's walls. */
  readonly hallWidth: number;
  /** The least length of the top floor's hall. */
  readonly hallLength: number;
  /** The highest climb, or 0 where there is no stair. */
  readonly rise: number;
  readonly stairShape?: StairPlan["shape"];
  readonly shaft?: ClearSize;
}

/** A stair's cell: `length` along the hall and `depth` away from it. A `sideways` one climbs along the hall. */
interface StairBay extends ClearSize {
  readonly shape: StairPlan["shape"];
  readonly sideways: boolean;
  readonly clear: ClearSize;
}

// In metres, between centrelines.
const BAND = { least: 2.2, good: 3, most: 5.4 };
const BEHIND = { absorbed: 0.9, besideFlight: 0.5, least: 1.9 }; // A gap behind a bay joins it, or can hold a room.
const HIDDEN = 0.4; // The share of the floor behind a stair that is likely to be wasted.
const JUTTING = 0.001; // Less than this is rounding.
const MITRE_IN_HALL = 0.25; // How far the point of a mitre may jut into the hall.
const LANDING_EXTRA = 0.15; // Widens the archway in the side of a landing.

/** Tries one place for the core inside the rectangle `body` of a field. A `loose` try may leave awkward bands. */
export function placeCore(
  { outline, faces, mitres }: Field,
  body: Bounds2,
  needs: CoreNeeds,
  loose: boolean,
  random: Random,
): Core | undefined {
  const longer = sizeOn(body, 0) >= sizeOn(body, 1) ? 0 : 1;
  const squarish = sizeOn(body, longer) < 2 * BAND.most + needs.hallWidth;
  const along = random.chance(squarish ? 0.35 : 0.05) ? across(longer) : longer, other = across(along);
  const bay = needs.rise ? stairBay(needs, random) : undefined, side = random.pick([-1, 1]);
  const total = sizeOn(body, other) - needs.hallWidth, fitted = (bay?.depth ?? 0) + RIM;
  if (total < fitted + RIM) return undefined;
  const depth = loose ? random.pick([fitted, total - RIM, drawn(total / 2)]) : bandDepth(total, bay, random);
  if (depth === undefined || depth < fitted) return undefined;
  const edge = side > 0 ? body.max[other] - depth : body.min[other] + depth;
  const low = side > 0 ? edge - needs.hallWidth : edge, high = low + needs.hallWidth;
  const slack = Math.max(0, sizeOn(body, along) - (bay?.length ?? 0) - 2 * RIM) / 2;
  const shift = (loose || bay?.sideways) && random.chance(0.3) ? random.pick([-slack, slack]) : undefined;
  const middle = middleOn(body, along) +
    (shift ?? drawn(random.between(-1, 1) * Math.max(slack - BAND.good, 0.25 * slack)));
  const run: Span = [
    reach(outline, along, middle, -1, low - RIM, high + RIM),
    reach(outline, along, middle, 1, low - RIM, high + RIM),
  ];
  if (run[1] - run[0] < needs.hallLength + 2 * RIM || !contains(outline, pointOn(along, middle, (low + high) / 2))) {
    return undefined;
  }
  const way = mitres.length ? boxOn(along, run[0], run[1], low, high) : undefined;
  if (way && mitres.some((mitre) => isWithin(way, mitre[1], -MITRE_IN_HALL))) return undefined;
  const hall = { outline, faces, along, low, high, run };
  const stair = bay && placeStair(hall, bay, middle, side, random);
  if (bay && !stair) return undefined;
  const taken: Span = stair?.taken ?? [middle, middle], served = stair?.served ?? taken;
  if (!needs.shaft) return { along, low, high, run, served, stair };
  const length = needs.shaft.length + INSIDE_WALL;
  const places = random.shuffled([
    { from: taken[0] - length, side },
    { from: taken[1], side },
    { from: served[0], side: -side },
    { from: served[1] - length, side: -side },
  ]);
  for (const { from, side } of places) {
    const shaft = placeShaft(hall, needs.shaft, from, side);
    if (!shaft) continue;
    const both: Span = [Math.min(served[0], from), Math.max(served[1], from + length)];
    return { along, low, high, run, served: both, stair, shaft };
  }
}

function stairBay({ rise, stairShape }: CoreNeeds, random: Random): StairBay {
  const shape = stairShape ?? (random.chance(0.2) ? "straight" : "half-turn"), clear = stairSize("house", shape, rise);
  const sideways = shape === "straight" || random.chance(0.25), extra = shape === "straight" ? 2 : 1;
  const length = sideways ? clear.depth + extra * LANDING_EXTRA : clear.length;
  const depth = sideways ? clear.length : clear.depth;
  return { shape, sideways, clear, length: length + INSIDE_WALL, depth: depth + INSIDE_WALL };
}

/** How deep the rooms on the stair's side of the hall are, when both sides together have `total`. */
function bandDepth(total: number, bay: StairBay | undefined, random: Random): number | undefined {
  const even = drawn(total / 2 + random.between(-0.6, 0.6)), fitted = (bay?.depth ?? 0) + RIM, whole = total - RIM;
  const suits = (depth: number): boolean => {
    const behind = depth - fitted, facing = total - depth;
    if (behind < -SAME || (facing < BAND.least && Math.abs(facing - RIM) > SAME)) return false;
    return bay
      ? behind < (bay.sideways ? BEHIND.besideFlight : BEHIND.absorbed) || behind > BEHIND.least
      : depth > BAND.least;
  };
  const depths = [even, fitted, ...total < 2 * BAND.good ? [whole] : []].filter(suits);
  const fair = depths.filter((depth) => depth === even || total - depth < BAND.most || random.chance(0.15));
  return fair.length ? random.pick(fair) : undefined;
}

interface HallLine extends Pick<Core, "along" | "low" | "high" | "run">, Pick<Field, "outline" | "faces"> {}

function placeStair(
  hall: HallLine,
  bay: StairBay,
  middle: number,
  side: number,
  random: Random,
): (Core["stair"] & { taken: Span; served: Span }) | undefined {
  const from = middle - bay.length / 2, to = middle + bay.length / 2, taken: Span = [from, to];
  const claimed = claim(hall, taken, side, bay.depth, bay.sideways ? BEHIND.besideFlight : BEHIND.absorbed, HIDDEN);
  if (!claimed) return undefined;
  const { shape, clear } = bay, { box, face, depth, waste } = claimed, { along, run } = hall;
  if (!bay.sideways) {
    if (from < run[0] + RIM || to > run[1] - RIM) return undefined;
    const front = frontOf(along, [from + HALF_WALL, to - HALF_WALL], face, side);
    return { box, waste, plan: { shape, front, depth }, taken, served: taken };
  }
  const up = Math.abs(middle - (run[0] + run[1]) / 2) > 0.5
    ? Math.sign(2 * middle - run[0] - run[1])
    : random.pick([-1, 1]);
  const foot = up > 0 ? from : to, landing = foot + up * (INSIDE_WALL + LANDING_EXTRA + STAIR_RULES.house.width);
  const served: Span = shape === "straight" ? taken : [Math.min(foot, landing), Math.max(foot, landing)];
  if (served[0] < run[0] + RIM - SAME || served[1] > run[1] - RIM + SAME) return undefined;
  const back = face + side * clear.length, start = foot + up * (HALF_WALL + LANDING_EXTRA);
  const front = frontOf(across(along), [Math.min(face, back), Math.max(face, back)], start, up);
  return { box, waste, plan: { shape, front, depth: clear.depth }, taken, served };
}

function placeShaft(hall: HallLine, size: ClearSize, from: number, side: number): Core["shaft"] {
  const to = from + size.length + INSIDE_WALL;
  if (from < hall.run[0] + RIM || to > hall.run[1] - RIM) return undefined;
  const claimed = claim(hall, [from, to], side, size.depth + INSIDE_WALL, BEHIND.absorbed, 0);
  if (!claimed) return undefined;
  const front = frontOf(hall.along, [from + HALF_WALL, to - HALF_WALL], claimed.face, side);
  return { box: claimed.box, waste: claimed.waste, plan: { id: "shaft-0", front, depth: size.depth } };
}

/**
 * A cell beside the hall, if it is clear of the outside walls. It takes in a gap behind it that is under `gap`, and
 * wastes the share `hidden` of a wider one.
 */
function claim(
  { outline, faces, along, low, high }: HallLine,
  span: Span,
  side: number,
  depth: number,
  gap: number,
  hidden: number,
): { box: Bounds2; face: number; depth: number; waste: number } | undefined {
  const from = span[0], to = span[1], edge = side > 0 ? high : low, face = edge + side * HALF_WALL;
  const free = side * (reach(outline, across(along), edge, side, from - RIM, to + RIM) - edge) - RIM;
  if (free < depth - SAME || !contains(outline, pointOn(along, (from + to) / 2, face))) return undefined;
  const absorbs = free - depth < gap, clear = (absorbs ? free : depth) - INSIDE_WALL;
  // Where slanted walls meet at an inner corner, their mitre juts further into the floor than they are thick.
  const mitre = faces
    ? side * (reach(faces, across(along), face, side, from + HALF_WALL, to - HALF_WALL) - face)
    : Infinity;
  if (mitre < clear - JUTTING) return undefined;
  const past = edge + side * (free + RIM + gap);
  // It follows a slanted wall out, but does not turn a corner into a wing.
  const intoWing = absorbs && [from + SAME, to - SAME].some((u) => contains(outline, pointOn(along, u, past)));
  const far = !absorbs ? edge + side * depth : intoWing ? past - side * gap : past;
  const waste = Math.min(free - depth, BAND.good) * (to - from) * (absorbs ? 1 : hidden);
  return { box: boxOn(along, from, to, edge, far), face, depth: clear, waste };
}

/** A stretch along an axis, turned so that the way `inward` on the other axis is to its left. */
function frontOf(along: Axis, span: Span, at: number, inward: number): Segment {
  const a = pointOn(along, span[0], at), b = pointOn(along, span[1], at);
  return inward > 0 === (along === 0) ? [a, b] : [b, a];
}
