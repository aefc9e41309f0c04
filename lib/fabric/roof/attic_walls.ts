import { boundsOf, edgesOf, type Polygon } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, left2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Wall } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import { OUTSIDE_WALL } from "../../plan/plan.ts";
import { elementId } from "../ids.ts";
import { wallBand } from "../wall_shapes.ts";
import type { Face } from "./faces.ts";
import { roofHeight, type RoofShape } from "./gables.ts";

/** The knee and gable walls of an attic, whose outer faces rise to the roof. `knee` is their height at the eaves. */
export function atticWalls(
  outline: Polygon,
  shape: RoofShape,
  faces: readonly Face[],
  knee: number,
  { storey, base, left, material }: Pick<Wall, "storey" | "base" | "left" | "material">,
): Wall[] {
  const creases = flatMap(faces, ({ parts }) => flatMap(parts, edgesOf));
  return wallBand(outline, OUTSIDE_WALL.house).map(({ from, to, thickness, outline }, i) => {
    const inward = left2(direction2(from, to)), length = distance2(from, to);
    const a = along2(from, inward, -thickness / 2), b = along2(to, inward, -thickness / 2), shares = [0, 1];
    for (const crease of creases) {
      const p = crease[0], q = crease[1];
      const overP = dot2(sub2(p, a), inward), overQ = dot2(sub2(q, a), inward);
      if (overP * overQ >= 0) continue;
      const share = dot2(sub2(lerp2(p, q, overP / (overP - overQ)), a), sub2(b, a)) / (length * length);
      if (share > 0 && share < 1 && shares.every((other) => Math.abs(other - share) * length > 0.01)) {
        shares.push(share);
      }
    }
    const top = shares.sort((s, t) => s - t).map((
      share,
    ): Vec2 => [share * length, knee + roofHeight(shape, lerp2(a, b, share))]);
    const profile = boundsOf(top), height = profile.max[1], level = height - profile.min[1] < 1e-6;
    const id = elementId("wall", storey, i);
    return level
      ? { id, storey, base, left, material, from, to, thickness, outline, height, kind: "outside" }
      : { id, storey, base, left, material, from, to, thickness, outline, height, top, kind: "outside" };
  });
}
