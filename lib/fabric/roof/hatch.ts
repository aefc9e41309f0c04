import { boxOutline } from "../../geometry/frame.ts";
import { type Bounds2, boundsOf, contains, type Segment } from "../../geometry/polygon.ts";
import { along2, angle2, direction2, length2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import type { Hatch, Slab } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import { elementId } from "../ids.ts";
import type { RoofShape } from "./faces.ts";

/** How far a hatch or a post keeps from a shaft, in metres. */
export const FROM_SHAFT = 0.6;

/** A hatch with its frame, in metres. Its clear opening is a little over the 559 × 762 mm that the IRC asks. */
export const HATCH = { length: 0.9, width: 0.65, fromWall: 0.15 } as const;

/** A hatch with a loft ladder, at an end of a hall: clear of the shaft, under the high part of the roof, and far from the furnace. */
export function hatchIn(
  { storeys, spaces }: Building,
  slab: Slab,
  shafts: readonly Bounds2[],
  shape: RoofShape,
): Hatch {
  const { corridors, level } = storeys.at(-1)!;
  const ends = flatMap(corridors, ([a, b], i): Segment[] => i ? [[b, a]] : [[a, b], [b, a]]).map(([end, other], i) => {
    const inward = direction2(end, other);
    const centre = along2(end, inward, HATCH.fromWall + HATCH.length / 2);
    const size = [HATCH.length, HATCH.width, slab.thickness] as const;
    const box = { centre: lift(centre, slab.top - slab.thickness / 2), size, angle: angle2(inward) };
    const gap = Math.min(3, ...shafts.map((shaft) => gapBetween(shaft, boundsOf(boxOutline(box)))));
    const worth = gap + (gap < FROM_SHAFT ? -10 : 0) + Math.min(1.5, shape.heightAt(centre)) - (i > 1 ? 3 : 0);
    return { box, worth };
  });
  const { box } = ends.reduce((a, b) => b.worth > a.worth + 1e-6 ? b : a);
  const hall = spaces.find(({ storey, outline }) => storey === level && contains(outline, flatten(box.centre)))!;
  return { id: elementId("hatch", level + 1, 0), storey: level + 1, slab: slab.id, space: hall.id, box, ladder: true };
}

function gapBetween(a: Bounds2, b: Bounds2): number {
  const gapOn = (axis: number): number => Math.max(0, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
  return length2([gapOn(0), gapOn(1)]);
}
