import { insetOf } from "../../geometry/inset.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { type Bounds2, edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import type { Shaft } from "../../model/building.ts";
import { cheapest, flatMap, listOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { ClearSize } from "../../systems/reserve.ts";
import type { Span } from "../block/axes.ts";
import { INSIDE_WALL, OUTSIDE_WALL, type StairPlan } from "../plan.ts";
import { STAIR_RULES, stairSize } from "../stair_size.ts";
import { across, type Axis, boxOn, drawn, endOn, HALF_WALL, pointOn, reach, RIM, SAME, sizeOn } from "./boxes.ts";
import type { Massing } from "./outline.ts";
import { drawKey } from "./program.ts";

/** What is the same on every floor: the line of the hall, and the stair and the shaft beside it. */
export interface HouseCore {
  readonly along: Axis;
  /** The edges of the hall, on the other axis. */
  readonly low: number;
  readonly high: number;
  /** How far the hall could run, and what it must pass. */
  readonly run: Span;
  readonly served: Span;
  /** A stair that `isNotch` has rooms wrapped around it, as the shaft has. Any other parts the rooms beside it. */
  readonly stair?: { readonly box: Bounds2; readonly plan: StairPlan; readonly isNotch: boolean };
  readonly shaft?: { readonly box: Bounds2; readonly plan: Shaft };
  /** How poorly the floor that it leaves suits rooms, on the scale of `misfit`. */
  readonly cost: number;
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
export interface StairBay extends ClearSize {
  readonly shape: StairPlan["shape"];
  readonly sideways: boolean;
  readonly clear: ClearSize;
}

/** How a stair stands to the hall: a half-turn one across it or beside it, or one straight flight beside it. */
export type StairStance = "across" | "sideways" | "straight";

type HallLine = Pick<HouseCore, "along" | "low" | "high" | "run">;

const STAIR_SHARES = { across: 55, sideways: 30, straight: 15 };
// m between centrelines, from the hall to the outside: for a bathroom, for a bedroom, and past which rooms get long.
const BAND = { service: 1.9, least: 2.9, most: 5.2 };
const BEHIND_STAIR = { absorbed: 0.8, room: 2.2 }; // m. A narrower gap joins the stair, and a wider one holds a room.
const END = { least: 2.1, good: 3 }; // m from the stair to the end of the house, for a bathroom and for a bedroom.
const LANDING_EXTRA = 0.15; // m. Widens the archway in the side of a landing.
const JUTTING = 0.005; // m. Less than this is rounding.
const DRAWS = 4; // Cores that are drawn for each one that is used.
const COSTS = { poorBandPerMetre: 0.8, wastePerM2: 0.3, shortEnd: 0.5, hallOnFacade: 1.2, chance: 1.5 };

/** Draws a place for the core in the body of a house. */
export function drawCore(massing: Massing, needs: CoreNeeds, random: Random): HouseCore | undefined {
  const cores = flatMap(listOf(DRAWS, () => coreIn(massing, needs, random)), (core) => core ? [core] : []);
  const core = cheapest(cores, ({ cost }) => cost + COSTS.chance * random.next());
  return core && isClearOf(massing.range, core) ? core : undefined;
}

function coreIn({ range, body }: Massing, needs: CoreNeeds, random: Random): HouseCore | undefined {
  const along = random.pick([0, 1] as const);
  const other = across(along);
  const side = random.pick([-1, 1]);
  const bay = needs.rise ? stairBay(drawKey(stancesFor(needs), random), needs.rise) : undefined;
  const total = sizeOn(body, other) - needs.hallWidth;
  const fitted = Math.max(bay?.depth ?? 0, needs.shaft ? needs.shaft.depth + INSIDE_WALL : 0) + RIM;
  if (total < fitted + RIM) return undefined;
  const depth = bandDepth(total, fitted, bay, random);
  const edge = side > 0 ? body.max[other] - depth : body.min[other] + depth;
  const low = side > 0 ? edge - needs.hallWidth : edge;
  const high = low + needs.hallWidth;

  const length = bay?.length ?? 0;
  const slack = sizeOn(body, along) - length;
  if (slack < 2 * RIM) return undefined;
  const margin = slack > 2 * END.good + 2 ? Math.max(END.good, 0.3 * slack) : END.least;
  const isInCorner = bay && (slack < 2 * END.least || random.chance(slack < 2 * END.good ? 0.4 : 0.1));
  const before = isInCorner ? random.pick([RIM, slack - RIM]) : drawn(random.between(margin, slack - margin));
  const from = body.min[along] + before;
  const middle = from + length / 2;
  const run: Span = [
    reach(range, along, middle, -1, low - RIM, high + RIM),
    reach(range, along, middle, 1, low - RIM, high + RIM),
  ];
  if (run[1] - run[0] < needs.hallLength + 2 * RIM) return undefined;
  const line = { along, low, high, run };
  const behind = bay ? depth - bay.depth - RIM : 0;
  const stair = bay && placeStair(line, body, bay, from, side, behind);
  const taken: Span = stair ? [stair.box.min[along], stair.box.max[along]] : [middle, middle];
  let served = stair?.served ?? taken;
  let shaft: HouseCore["shaft"];
  if (needs.shaft) {
    const depths = { [side]: depth, [-side]: total - depth };
    shaft = placeShaft(line, body, needs.shaft, { taken, served, side, depths }, random);
    if (!shaft) return undefined;
    served = [Math.min(served[0], shaft.box.min[along]), Math.max(served[1], shaft.box.max[along])];
  }
  const waste = behind < BEHIND_STAIR.room ? behind * length : 0;
  const shortEnds = bay ? [before, slack - before].filter((end) => end < END.good).length : 0;
  const cost = bandCost(depth, bay?.sideways) + bandCost(total - depth) + COSTS.wastePerM2 * waste +
    COSTS.shortEnd * shortEnds;
  return { ...line, served, stair, shaft, cost };
}

/** The stances that a stair may have, with their shares. */
export function stancesFor({ stairShape }: CoreNeeds): Partial<Record<StairStance, number>> {
  const { straight, ...halfTurn } = STAIR_SHARES;
  return stairShape === "straight" ? { straight } : stairShape ? halfTurn : STAIR_SHARES;
}

/** The cell of a stair that climbs `rise`. */
export function stairBay(kind: StairStance, rise: number): StairBay {
  const shape = kind === "straight" ? kind : "half-turn";
  const clear = stairSize("house", shape, rise);
  const sideways = kind !== "across";
  const length = sideways ? clear.depth + (kind === "straight" ? 2 : 1) * LANDING_EXTRA : clear.length;
  const depth = sideways ? clear.length : clear.depth;
  return { shape, sideways, clear, length: length + INSIDE_WALL, depth: depth + INSIDE_WALL };
}

/** How deep the rooms on the stair's side of the hall are, when both sides together have `total`. */
function bandDepth(total: number, fitted: number, bay: StairBay | undefined, random: Random): number {
  const even = Math.max(fitted, drawn(total / 2 + random.between(-0.6, 0.6)));
  if (!bay) return total >= 2 * BAND.least ? even : random.pick([total - RIM, Math.max(fitted, total - BAND.service)]);
  const facing = total - fitted;
  if (facing < BAND.service) return random.pick([fitted, total - RIM]);
  if (facing <= BAND.most) return fitted;
  const deeper = fitted + BEHIND_STAIR.room + 0.1;
  return random.pick([fitted + Math.min(facing - BAND.most, BEHIND_STAIR.absorbed - 0.1), Math.max(even, deeper)]);
}

function bandCost(depth: number, holdsServices = false): number {
  if (depth < RIM + SAME) return COSTS.hallOnFacade;
  return COSTS.poorBandPerMetre * Math.max(0, depth - BAND.most, holdsServices ? 0 : BAND.least - depth);
}

/** A stair that starts `from` a place along the hall, with a gap `behind` it, and the stretch of hall that it needs. */
export function placeStair(
  { along, low, high, run }: HallLine,
  body: Bounds2,
  { shape, sideways, clear, length, depth }: StairBay,
  from: number,
  side: number,
  behind: number,
): HouseCore["stair"] & { served: Span } {
  const to = from + length;
  const edge = side > 0 ? high : low;
  const face = edge + side * HALF_WALL;
  const absorbs = behind < BEHIND_STAIR.absorbed;
  const start = from - body.min[along] < RIM + SAME ? body.min[along] : from;
  const end = body.max[along] - to < RIM + SAME ? body.max[along] : to;
  const box = boxOn(along, start, end, edge, edge + side * (absorbs ? depth + behind + RIM : depth));
  if (!sideways) {
    const front = frontOf(along, [from + HALF_WALL, to - HALF_WALL], face, side);
    const plan = { shape, front, depth: clear.depth + (absorbs ? behind : 0) };
    return { box, plan, isNotch: false, served: [from, to] };
  }
  // It climbs away from the middle of the house, where the hall is.
  const up = from + to > run[0] + run[1] ? 1 : -1;
  const foot = up > 0 ? from : to;
  const landing = foot + up * (INSIDE_WALL + LANDING_EXTRA + STAIR_RULES.house.width);
  const served: Span = shape === "straight" ? [from, to] : [Math.min(foot, landing), Math.max(foot, landing)];
  const back = face + side * clear.length;
  const width: Span = [Math.min(face, back), Math.max(face, back)];
  const front = frontOf(across(along), width, foot + up * (HALF_WALL + LANDING_EXTRA), up);
  return { box, plan: { shape, front, depth: clear.depth }, isNotch: behind >= BEHIND_STAIR.room, served };
}

/** The shaft stands across the hall from the stair, or next to it. `depths` are those of the rooms on each side. */
function placeShaft(
  line: HallLine,
  body: Bounds2,
  size: ClearSize,
  stair: { taken: Span; served: Span; side: number; depths: Record<number, number> },
  random: Random,
): HouseCore["shaft"] {
  const { along } = line;
  const { taken, served, depths } = stair;
  const length = size.length + INSIDE_WALL;
  const depth = size.depth + INSIDE_WALL;
  const facing = [served[0], served[1] - length].map((from) => ({ from, side: -stair.side }));
  const beside = [taken[0] - length, taken[1]].map((from) => ({ from, side: stair.side }));
  const fits = ({ from, side }: { from: number; side: number }): boolean =>
    from > body.min[along] + RIM - SAME && from + length < body.max[along] - RIM + SAME &&
    depths[side] > depth + RIM - SAME;
  const places = [...facing, ...facing, ...beside].filter(fits);
  if (!places.length) return undefined;
  const { from, side } = random.pick(places);
  return shaftAt(line, body, size, from, side);
}

/** A shaft that starts `from` a place along the hall. It takes in a gap between it and an outside wall. */
export function shaftAt(
  { along, low, high }: HallLine,
  body: Bounds2,
  size: ClearSize,
  from: number,
  side: number,
): NonNullable<HouseCore["shaft"]> {
  const length = size.length + INSIDE_WALL;
  const depth = size.depth + INSIDE_WALL;
  const edge = side > 0 ? high : low;
  const band = side * (endOn(body, across(along), side) - edge);
  const start = from - body.min[along] < RIM + BEHIND_STAIR.absorbed / 2 ? body.min[along] : from;
  const end = body.max[along] - from - length < RIM + BEHIND_STAIR.absorbed / 2 ? body.max[along] : from + length;
  const far = band - depth - RIM < BEHIND_STAIR.absorbed ? band : depth;
  const front = frontOf(along, [from + HALF_WALL, from + length - HALF_WALL], edge + side * HALF_WALL, side);
  return { box: boxOn(along, start, end, edge, edge + side * far), plan: { id: "shaft-0", front, depth: size.depth } };
}

/** Where slanted walls meet at an inner corner, their mitre juts further into the floor than they are thick. */
export function isClearOf(outline: Polygon, { along, low, high, served, stair, shaft }: HouseCore): boolean {
  const boxes = [boxOn(along, served[0], served[1], low, high), stair?.box, shaft?.box];
  const faces = insetOf(outline, OUTSIDE_WALL.house);
  return faces !== undefined &&
    edgesOf(faces).every(([corner]) =>
      boxes.every((box) => !box || depthIn(box, corner) < OUTSIDE_WALL.house + JUTTING)
    );
}

function depthIn({ min, max }: Bounds2, [x, y]: Vec2): number {
  return Math.min(x - min[0], max[0] - x, y - min[1], max[1] - y);
}

/** A stretch along an axis, turned so that the way `inward` on the other axis is to its left. */
function frontOf(along: Axis, span: Span, at: number, inward: number): Segment {
  const a = pointOn(along, span[0], at);
  const b = pointOn(along, span[1], at);
  return inward > 0 === (along === 0) ? [a, b] : [b, a];
}
