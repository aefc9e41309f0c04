import { differenceOf, intersectionOf, offsetOf, unionOf } from "../../geometry/booleans.ts";
import { innerBox } from "../../geometry/inner_box.ts";
import {
  areaOf,
  boundsMeet,
  boundsOf,
  contains,
  depthInside,
  edgesOf,
  largestOf,
  lengthOf,
  type Polygon,
  type Ring,
} from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { along2, direction2, distance2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import type { ImportNote } from "../../model/source.ts";
import type { StairPlan } from "../../plan/plan.ts";
import { stairSize } from "../../plan/stair_size.ts";
import { middleOf } from "./floors.ts";
import type { RoomFeature } from "./room_features.ts";

/** The rooms of one level, made to tile its outline. */
export interface Tiling {
  readonly level: number;
  readonly outline: Polygon;
  readonly rooms: readonly RoomFeature[];
}

type TiledRoom = Pick<Space, "id" | "storey" | "use" | "outline">;

const WIDEST_GAP = 0.4; // m between rooms that is taken for a wall, or for a slip of the hand.
const SNAP = 0.04; // m within which two x or two y are meant to be one.
const LEAST_AREA = 0.5; // m²
const DOORWAY = 0.9; // m of shared wall.
const OFF_CELL = 0.31; // m from the edge of a cell to the face of the thickest wall.

/** Closes the gaps and removes the overlaps that hand-drawn rooms have, level by level from the lowest. */
export function cellsOf(rooms: readonly RoomFeature[], dropped: ImportNote[]): Tiling[] {
  const snap = snapperOf(rooms.flatMap(({ outline }) => [outline.outer, ...outline.holes].flat()));
  const byLevel = [...Map.groupBy(rooms, ({ level }) => level)].sort(([a], [b]) => a - b);
  const levels = byLevel.map(([level]) => level);
  if (!levels.includes(0) || levels.at(-1)! - levels[0] >= levels.length) {
    throw new Refusal(
      `The rooms lie on the levels ${
        levels.join(", ") || "of no building"
      }. Number them without a gap, from 0 for the ground floor.`,
    );
  }
  return byLevel.map(([level, own]) => {
    const drawn = own.map(({ outline }) => unionOf([{ outer: snap(outline.outer), holes: outline.holes.map(snap) }]));
    const outlines = offsetOf(offsetOf(drawn.flat(), WIDEST_GAP / 2), -WIDEST_GAP / 2);
    if (outlines.length !== 1) {
      throw new Refusal(
        `The rooms of level ${level} make ${outlines.length} separate parts. Draw the rooms that join them, or give one building at a time.`,
      );
    }
    // A small room that is drawn on top of a large one is cut out of it.
    const order = [...own.keys()].sort((a, b) => sumOf(drawn[a], areaOf) - sumOf(drawn[b], areaOf));
    const cells: (Polygon | undefined)[] = own.map(() => undefined);
    const grow = (i: number, wanted: readonly Polygon[]): void => {
      const others = cells.filter((cell, k) => cell && k !== i) as Polygon[];
      const cell = largestOf(differenceOf(intersectionOf(wanted, outlines), others));
      cells[i] = cell && areaOf(cell) >= LEAST_AREA ? cell : undefined;
    };
    for (const i of order) grow(i, drawn[i]);
    for (const reach of [halfGapOf(cells), WIDEST_GAP]) {
      if (areaOf(outlines[0]) - sumOf(cells, (cell) => cell ? areaOf(cell) : 0) < 1e-4) break;
      const before = [...cells];
      for (const i of order) if (before[i] && reach) grow(i, offsetOf([before[i]], reach));
    }
    const rooms = own.flatMap((room, i) => {
      if (!cells[i]) dropped.push({ what: room.name, reason: "It is too small, or other rooms cover it." });
      return cells[i] ? [{ ...room, outline: cells[i] }] : [];
    });
    return { level, outline: outlines[0], rooms };
  });
}

/** The pairs of rooms that a door or a stair could join. */
export function touching(rooms: readonly TiledRoom[]): [string, string][] {
  const bounds = rooms.map(({ outline }) => boundsOf(outline.outer));
  return rooms.flatMap((a, i) =>
    rooms.filter((b, k) => {
      if (k <= i || !boundsMeet(bounds[i], bounds[k], 0.01)) return false;
      if (a.storey !== b.storey) return isOver(a, b) || isOver(b, a);
      return lengthOf(sharedStretches(edgesOf(a.outline), edgesOf(b.outline))) >= DOORWAY;
    }).map((b): [string, string] => [a.id, b.id])
  );
}

/** The stair of each room that is a stairwell, where one fits through all the levels that its well spans. */
export function stairsIn<R extends TiledRoom & Pick<Space, "name">>(
  rooms: readonly R[],
  rise: number,
  dropped: ImportNote[],
): Map<R, StairPlan> {
  const plans = new Map<R, StairPlan>();
  for (const foot of rooms.filter((room) => room.use === "stair" && !rooms.some((other) => isOver(room, other)))) {
    const well = [foot];
    for (const room of well) well.push(...rooms.filter((other) => isOver(other, room)).slice(0, 1));
    if (well.length < 2) continue;
    const shared = well.map(({ outline }) => [outline]).reduce(intersectionOf);
    const clear = largestOf(offsetOf(shared, -OFF_CELL));
    const ways = rooms.filter(({ storey, use }) =>
      storey === foot.storey && ["hall", "corridor", "lobby"].includes(use)
    );
    const plan = clear &&
      stairPlanIn(clear, rise, (at) => -Math.max(-9, ...ways.map((way) => depthInside(way.outline, at))));
    if (plan) { for (const room of well) plans.set(room, plan); }
    else {
      const { length, depth } = stairSize("block", "half-turn", rise);
      const size = [length, depth].map((side) => (side + 2 * OFF_CELL).toFixed(1)).join(" × ");
      dropped.push({ what: `The stair in ${foot.name}`, reason: `It needs a well of ${size} m on every level.` });
    }
  }
  return plans;
}

function stairPlanIn(clear: Polygon, rise: number, awkwardness: (at: Vec2) => number): StairPlan | undefined {
  const { min, max } = innerBox(clear, 1);
  const corners: Vec2[] = [min, [max[0], min[1]], max, [min[0], max[1]]];
  const plans = (["half-turn", "straight"] as const).flatMap((shape) => {
    const { length, depth } = stairSize("block", shape, rise);
    return corners.flatMap((from, i): StairPlan[] => {
      const to = corners[(i + 1) % 4];
      if (distance2(from, to) < length || distance2(to, corners[(i + 2) % 4]) < depth) return [];
      return [{ shape, front: [from, along2(from, direction2(from, to), length)], depth }];
    });
  });
  return cheapest(plans, ({ front }) => awkwardness(along2(lerp2(...front, 0.5), left2(direction2(...front)), 0.5)));
}

function isOver(upper: TiledRoom, lower: TiledRoom): boolean {
  return upper.use === "stair" && lower.use === "stair" && upper.storey === lower.storey + 1 &&
    contains(lower.outline, middleOf(upper.outline));
}

/** Half the usual gap between neighbours, so that a wall comes to stand in the middle of it. */
function halfGapOf(cells: readonly (Polygon | undefined)[]): number {
  const all = cells.filter((cell) => cell !== undefined);
  const gaps = all.flatMap((cell) =>
    edgesOf(cell).map((edge) =>
      Math.min(...all.filter((other) => other !== cell).map((other) => -depthInside(other, lerp2(...edge, 0.5))))
    )
  ).filter((gap) => gap > 1e-3 && gap < WIDEST_GAP).sort((a, b) => a - b);
  return (gaps[gaps.length >> 1] ?? 0) / 2;
}

function snapperOf(points: readonly Vec2[]): (ring: Ring) => Ring {
  const [xs, ys] = [0, 1].map((axis) => {
    const snapped = new Map<number, number>();
    let first = -Infinity;
    for (const value of points.map((point) => point[axis]).sort((a, b) => a - b)) {
      if (value - first > SNAP) first = value;
      snapped.set(value, Math.round(first * 1000) / 1000);
    }
    return snapped;
  });
  return (ring) => ring.map(([x, y]) => [xs.get(x)!, ys.get(y)!]);
}
