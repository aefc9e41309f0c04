import { boundsOf, edgesOf } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, left2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Wall } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import type { WallShape } from "../wall_shapes.ts";
import type { RoofShape } from "./faces.ts";

const SHORTEST_TOP = 0.01; // m between two points of a wall's top.

/** Knee and gable walls, whose outer faces rise to a roof. `knee` is their height at the eaves. They have no ids yet. */
export function wallsUnder(
  shape: RoofShape,
  plans: readonly Pick<WallShape, "from" | "to" | "thickness" | "outline">[],
  knee: number,
  common: Pick<Wall, "storey" | "base" | "left" | "material">,
): Omit<Wall, "id">[] {
  const creases = flatMap(shape.faces, ({ parts }) => flatMap(parts, edgesOf));
  return plans.map(({ from, to, thickness, outline }) => {
    const along = direction2(from, to);
    const inward = left2(along);
    const length = distance2(from, to);
    const start = along2(from, inward, -thickness / 2);
    const stops = [0, length];
    for (const [p, q] of creases) {
      const overP = dot2(sub2(p, start), inward);
      const overQ = dot2(sub2(q, start), inward);
      if (overP * overQ >= 0) continue;
      const stop = dot2(sub2(lerp2(p, q, overP / (overP - overQ)), start), along);
      if (stop > 0 && stop < length && stops.every((other) => Math.abs(other - stop) > SHORTEST_TOP)) stops.push(stop);
    }
    const top = stops.sort((a, b) => a - b).map((at): Vec2 => [at, knee + shape.heightAt(along2(start, along, at))]);
    const { min, max } = boundsOf(top);
    const wall = { ...common, from, to, thickness, outline, height: max[1], kind: "outside" } as const;
    return max[1] - min[1] < 1e-6 ? wall : { ...wall, top };
  });
}
