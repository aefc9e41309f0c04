import { contains, type Polygon, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, direction2, distance2, left2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Flight, Stair } from "../model/fabric.ts";
import type { StairPlan } from "../plan/plan.ts";
import { STAIR_RULES } from "../plan/stair_size.ts";

/** One storey's climb. */
export interface Climb {
  readonly plan: StairPlan;
  readonly kind: keyof typeof STAIR_RULES;
  readonly base: number;
  readonly rise: number;
  /** The spaces at its foot and at its head. Where they are wider than the stair, it needs railings. */
  readonly below: Polygon;
  readonly above: Polygon;
  /** Whether another stair starts at its head. */
  readonly continues: boolean;
}

/** A stair's own parts, and the hole that it needs in the slab above. */
export interface StairShape extends Pick<Stair, "shape" | "flights" | "landings" | "railings"> {
  readonly well: Ring;
}

const LANDING_THICKNESS = 0.15;
const RAIL_INSET = 0.03; // m, from the edge of a flight or a well to the middle of its railing

/** Lays out flights, landings and railings in a stair's rectangle. */
export function stairShape({ plan, kind, base, rise, below, above, continues }: Climb): StairShape {
  const rules = STAIR_RULES[kind];
  const { going } = rules;
  const straight = plan.shape === "straight";
  const across = direction2(...plan.front);
  const up = left2(across);
  const length = distance2(...plan.front);
  const at = (x: number, y: number): Vec2 => along2(along2(plan.front[0], across, x), up, y);
  const point = (x: number, y: number, z: number): Vec3 => lift(at(x, y), z);
  const area = (from: number, to: number): Ring => [at(0, from), at(length, from), at(length, to), at(0, to)];
  const isOpen = (room: Polygon, a: Vec2, b: Vec2): boolean =>
    [0.1, 0.5, 0.9].some((t) => contains(room, lerp2(a, b, t)));

  const risers = Math.ceil(Math.ceil(rise / rules.riser - 1e-9) / (straight ? 1 : 2));
  const foot = rules.width;
  const head = foot + (risers - 1) * going;
  const top = base + rise;
  const turn = base + rise / 2;
  const width = straight ? length : (length - rules.well) / 2;
  const back = straight ? head : plan.depth;
  const run = { width, risers, riserHeight: rise / risers / (straight ? 1 : 2), going };
  const flights: Flight[] = [{ start: point(width / 2, foot, base), direction: up, ...run }];
  if (!straight) flights.push({ start: point(length - width / 2, head, turn), direction: scale2(up, -1), ...run });

  const railings: Vec3[][] = [];
  const step = run.riserHeight;
  const rising = (x: number): Vec3[] => [point(x, foot, base + step), point(x, head, straight ? top : turn)];
  const returning = (x: number): Vec3[] => [point(x, head, turn + step), point(x, foot, top)];
  const near = RAIL_INSET;
  const far = length - RAIL_INSET;
  const gap = 0.2;
  const openBeside = (room: Polygon, x: number): boolean => isOpen(room, at(x, foot), at(x, back));
  const openBehind = (room: Polygon): boolean => !straight && isOpen(room, at(0, back + gap), at(length, back + gap));
  if (straight) {
    const sides = [near, far].filter((x) => openBeside(below, x === near ? -gap : length + gap));
    railings.push(...(sides.length ? sides : [far]).map(rising));
  } else {
    railings.push([...rising(width - RAIL_INSET), ...returning(length - width + RAIL_INSET)]);
    const rear = back - RAIL_INSET;
    if (openBeside(below, -gap)) railings.push([...rising(near), point(near, rear, turn)]);
    if (openBeside(below, length + gap)) railings.push([point(far, rear, turn), ...returning(far)]);
    if (openBehind(below)) railings.push([point(near, rear, turn), point(far, rear, turn)]);
  }
  const guard = (x1: number, y1: number, x2: number, y2: number): number =>
    railings.push([point(x1, y1, top), point(x2, y2, top)]);
  if (openBeside(above, -gap)) guard(-RAIL_INSET, foot, -RAIL_INSET, back);
  if (openBeside(above, length + gap)) guard(length + RAIL_INSET, foot, length + RAIL_INSET, back);
  if (openBehind(above)) guard(near, back + RAIL_INSET, far, back + RAIL_INSET);
  if (!continues) guard(near, foot - RAIL_INSET, straight ? far : length - width, foot - RAIL_INSET);

  const landings = straight ? [] : [{ outline: area(head, back), top: turn, thickness: LANDING_THICKNESS }];
  return { shape: plan.shape, flights, landings, railings, well: area(foot, back) };
}

/** The floor that a stair takes at its foot, and leaves open at its head, as convex rings. */
export function stairFootprint(stair: Stair): Ring[] {
  const runs = stair.flights.map(({ start, direction, width, risers, going }) => {
    const run = (risers - 1) * going;
    return turnedRectangle(along2(flatten(start), direction, run / 2), direction, run, width);
  });
  return [...runs, ...stair.landings.map(({ outline }) => outline)];
}

/** The middle of the first riser of a stair, and the direction away from it. */
export function stairFoot({ flights: [{ start, direction }] }: Stair): { at: Vec2; away: Vec2 } {
  return { at: flatten(start), away: scale2(direction, -1) };
}

/** The middle of the last riser of a stair, and the direction away from it. */
export function stairHead({ flights }: Stair): { at: Vec2; away: Vec2 } {
  const { start, direction, risers, going } = flights.at(-1)!;
  return { at: along2(flatten(start), direction, (risers - 1) * going), away: direction };
}
