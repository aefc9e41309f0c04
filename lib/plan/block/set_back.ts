import { type HalfPlane, piecesWithin } from "../../geometry/cut.ts";
import { edgesOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { direction2, distance2, dot2, type Vec2 } from "../../geometry/vec2.ts";
import { axesAt, overlapOf, pointAt, type Span, uOf } from "./axes.ts";
import { OUTSIDE_EXTRA, type Quay, ringOf } from "./berths.ts";
import { type CorePart, reachOf } from "./core.ts";
import { junctionsOf, liesOn } from "./corridors.ts";
import { lanesAlong } from "./lanes.ts";

/** A storey's outline and the corridors that fit in it. */
export interface Plate {
  readonly outline: Polygon;
  readonly walls: readonly Segment[];
  readonly network: readonly Segment[];
}

const SIDES: readonly Vec2[] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const LEAST_STEP = 1.5, LEAST_BAND = 5.6; // m

/** Steps an outline back by up to `distance` on each of its four sides, as far as the core and the rooms allow. */
export function steppedBack(quay: Quay, outline: Polygon, core: readonly CorePart[], distance: number): Plate {
  let plate: Plate = { outline, walls: quay.walls, network: quay.network };
  if (!distance) return plate;
  const keep = [...reachOf(core, quay), ...junctionsOf(quay.network)];
  for (const side of SIDES) {
    const reach = (points: readonly Vec2[]): number => Math.max(...points.map((point) => dot2(point, side)));
    const along = quay.network.filter((own) => Math.abs(dot2(direction2(...own), side)) < 0.5).flat();
    const limit = Math.max(
      reach(outline.outer) - distance,
      reach(core.flatMap(ringOf)) + OUTSIDE_EXTRA + 0.01,
      reach(keep) + 0.4,
      reach(along) + quay.width / 2 + LEAST_BAND,
    );
    if (limit <= reach(outline.outer) - LEAST_STEP) plate = cutAt(plate, [side, limit], keep, quay.width) ?? plate;
  }
  return plate;
}

function cutAt(plate: Plate, plane: HalfPlane, keep: readonly Vec2[], width: number): Plate | undefined {
  const pieces = piecesWithin([plate.outline], [plane]), [outline] = pieces;
  if (pieces.length !== 1 || outline.holes.length < plate.outline.holes.length) return undefined;
  const walls = edgesOf(outline), network: Segment[] = [];
  for (const own of plate.network) {
    const axes = axesAt(own[0], direction2(...own)), whole: Span = [0, distance2(...own)];
    const span = lanesAlong(axes, outline, walls, width).map((lane): Span => {
      const ends = [uOf(axes, lane.origin), uOf(axes, pointAt(lane, lane.length))];
      return [Math.max(0, Math.min(...ends)), Math.min(whole[1], Math.max(...ends))];
    }).find((each) => overlapOf(each, whole) > 2.4);
    const cut: Segment | undefined = span && [pointAt(axes, span[0]), pointAt(axes, span[1])];
    if (!cut || keep.some((point) => liesOn(point, own) && !liesOn(point, cut))) return undefined;
    network.push(cut);
  }
  return { outline, walls, network };
}
