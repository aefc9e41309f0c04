import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import { edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { direction2, distance2, dot2, type Vec2 } from "../../geometry/vec2.ts";
import { alignmentsAlong } from "./alignments.ts";
import { axesAt, overlapOf, pointAt, type Span, spanAlong } from "./axes.ts";
import { type Circulation, OUTSIDE_EXTRA, ringOf } from "./circulation.ts";
import { type CorePart, reachOf } from "./core.ts";
import { liesOn } from "./corridors.ts";

/** A storey's outline and the corridors that fit in it. */
export interface FloorPlate {
  readonly outline: Polygon;
  readonly walls: readonly Segment[];
  readonly network: readonly Segment[];
}

const SIDES: readonly Vec2[] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const LEAST_STEP = 1.5; // m
const LEAST_BAND = 5.6; // m
const PAST_A_CORRIDOR = 0.4; // m
const SHORTEST_CORRIDOR = 2.4; // m

/** Steps an outline back by up to `distance` on each of its four sides, as far as the core and the rooms allow. */
export function steppedBack(circulation: Circulation, core: readonly CorePart[], distance: number): FloorPlate {
  const { outline } = circulation;
  let plate: FloorPlate = circulation;
  if (!distance) return plate;
  const keep = [...reachOf(core, circulation), ...circulation.junctions];
  for (const side of SIDES) {
    const reach = (points: readonly Vec2[]): number => Math.max(...points.map((point) => dot2(point, side)));
    const along = circulation.network.filter((own) => Math.abs(dot2(direction2(...own), side)) < 0.5).flat();
    const limit = Math.max(
      reach(outline.outer) - distance,
      reach(core.flatMap(ringOf)) + OUTSIDE_EXTRA + 0.01,
      reach(keep) + PAST_A_CORRIDOR,
      reach(along) + circulation.width / 2 + LEAST_BAND,
    );
    if (limit <= reach(outline.outer) - LEAST_STEP) {
      plate = cutAt(plate, [side, limit], keep, circulation.width) ?? plate;
    }
  }
  return plate;
}

function cutAt(plate: FloorPlate, plane: HalfPlane, keep: readonly Vec2[], width: number): FloorPlate | undefined {
  const pieces = piecesWithin([plate.outline], [plane]);
  const [outline] = pieces;
  if (pieces.length !== 1 || outline.holes.length < plate.outline.holes.length) return undefined;
  const walls = edgesOf(outline);
  const network: Segment[] = [];
  for (const own of plate.network) {
    const axes = axesAt(own[0], direction2(...own));
    const whole: Span = [0, distance2(...own)];
    const span = alignmentsAlong(axes, outline, walls, width).map((alignment): Span => {
      const [from, to] = spanAlong(axes, [alignment.origin, pointAt(alignment, alignment.length)]);
      return [Math.max(0, from), Math.min(whole[1], to)];
    }).find((each) => overlapOf(each, whole) > SHORTEST_CORRIDOR);
    const cut: Segment | undefined = span && [pointAt(axes, span[0]), pointAt(axes, span[1])];
    if (!cut || keep.some((point) => liesOn(point, own) && !liesOn(point, cut))) return undefined;
    network.push(cut);
  }
  return { outline, walls, network };
}
