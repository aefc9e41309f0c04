import { indexByBounds } from "../../geometry/bounds_index.ts";
import { clamp } from "../../geometry/clamp.ts";
import { boundsOf } from "../../geometry/polygon.ts";
import {
  along2,
  cross2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  sub2,
  type Vec2,
} from "../../geometry/vec2.ts";
import type { Member } from "../../model/fabric.ts";

/** What can carry load. */
export type CarrierKind = Member["kind"] | "wall";

/** A member or a bearing wall as a line in plan, which is a point for an upright, and the loads that it has taken. */
export interface Carrier {
  readonly id: string;
  readonly kind: CarrierKind;
  readonly from: Vec2;
  readonly to: Vec2;
  readonly loads: { readonly at: Vec2; readonly force: number }[];
}

/** A place where a spanning member rests on another carrier, `along` its line from its `from`. */
export interface Bearing {
  readonly on: Carrier;
  readonly along: number;
  readonly at: Vec2;
}

/** Within a storey, a carrier rests only on those of a later tier. The last tier stands on the floor. */
export const TIERS: Readonly<Record<CarrierKind, number>> = {
  rafter: 0,
  truss: 1,
  beam: 1,
  column: 2,
  post: 2,
  wall: 2,
};

const TOUCH = 0.35; // m. A member rests on what comes this near its line, or its end.
const TIE = 1e-6; // m

/** Finds the carriers that are nearest to a point: more than one only where they tie. */
export function nearestFinder(carriers: readonly Carrier[]): (point: Vec2) => Carrier[] {
  const near = indexByBounds(carriers, ({ from, to }) => boundsOf([from, to]));
  return (point) => {
    for (let radius = 2; carriers.length; radius *= 2) {
      const found = near(point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius);
      const distances = found.map(({ from, to }) => distanceToSegment(point, from, to));
      const least = Math.min(...distances);
      if (least <= radius) return found.filter((_, i) => distances[i] < least + TIE);
    }
    return [];
  };
}

/** Where a spanning member rests, in order. The bar of a truss rests wherever the whole truss does. */
export function bearingsOf({ kind, from, to }: Carrier, lower: readonly Carrier[]): Bearing[] {
  const length = distance2(from, to);
  const direction = direction2(from, to);
  const bearings: Bearing[] = [];
  for (const on of length > TIE ? lower : []) {
    if (kind === "rafter" && on.kind === "post") continue;
    const line = sub2(on.to, on.from);
    const offset = sub2(on.from, from);
    const turn = cross2(direction, line);
    const share = Math.abs(turn) < TIE ? 0 : clamp(cross2(offset, direction) / turn, 0, 1);
    const at = along2(on.from, line, share);
    const along = dot2(sub2(at, from), direction);
    const runsBeside = Math.abs(turn) < 0.1 * distance2(on.from, on.to);
    if (runsBeside || Math.abs(cross2(direction, sub2(at, from))) > (on.kind === "column" ? TOUCH : TOUCH / 3)) {
      continue;
    }
    if (kind === "truss" || (along > -TOUCH && along < length + TOUCH)) bearings.push({ on, along, at });
  }
  // Where a column stands in a wall, the column takes the load.
  const isBypassed = ({ on, along }: Bearing): boolean =>
    on.kind === "wall" &&
    bearings.some((other) => other.on.kind === "column" && Math.abs(other.along - along) < 2 * TOUCH);
  return bearings.filter((bearing) => !isBypassed(bearing)).sort((a, b) => a.along - b.along);
}

/** Shares a load between the bearings on each side of it by the lever rule, or gives it to the nearest one. */
export function lever(bearings: readonly Bearing[], along: number): [Bearing, share: number][] {
  const next = bearings.findIndex((bearing) => bearing.along > along);
  if (next <= 0) return [[bearings.at(next)!, 1]];
  const before = bearings[next - 1];
  const after = bearings[next];
  const share = (along - before.along) / (after.along - before.along);
  return [[before, 1 - share], [after, share]];
}
