import { heading2 } from "../../geometry/vec2.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import type { FurniturePart, FurnitureType } from "../../model/furniture.ts";
import { listOf } from "../../model/lists.ts";
import { furnitureShapes } from "../content_solids.ts";
import type { Shape } from "../solid.ts";
import { extentOf } from "./extents.ts";
import { rebated, rebatesOf } from "./rebates.ts";

/** The radius of the edges of a box, by its material, in metres. Other boxes are sharp. */
const EDGE_RADII: Readonly<Record<string, number>> = { fabric: 0.04, fabricWarm: 0.04, linen: 0.04, ceramic: 0.02 };

const QUARTER_STEPS = 2;

/** The shapes of a kind of furniture, with upholstery and china rounded off. They lie within its plain parts. */
export function softenedShapes(type: FurnitureType): Shape[] {
  const plain = furnitureShapes(type);
  const rebates = rebatesOf(plain.flatMap((shape) => extentOf([shape]).flat()));
  return type.parts.map((part, i) =>
    part.shape === "box" && part.material in EDGE_RADII ? roundedBox(part) : rebated(plain[i], rebates[i])
  );
}

function roundedBox({ centre, size, material }: FurniturePart): Shape {
  const radius = Math.min(EDGE_RADII[material], ...size.map((side) => side / 3));
  const quarter = (step: number): number => step / QUARTER_STEPS * Math.PI / 2;
  // From the edge of the bottom face round to that of the top one. The corners keep a little radius at both.
  const rings = [-1, 1].flatMap((side) =>
    listOf(QUARTER_STEPS + 1, (step) => {
      const [out, up] = heading2(quarter(side < 0 ? step - QUARTER_STEPS : step));
      const z = centre[2] + side * (size[2] / 2 - radius) + up * radius;
      const reach = radius * Math.max(out, 0.1);
      return [[1, 1], [-1, 1], [-1, -1], [1, -1]].flatMap(([east, north], corner) =>
        listOf(QUARTER_STEPS + 1, (turn): Vec3 => {
          const [x, y] = heading2(quarter(corner * QUARTER_STEPS + turn));
          return [
            centre[0] + east * (size[0] / 2 - radius) + x * reach,
            centre[1] + north * (size[1] / 2 - radius) + y * reach,
            z,
          ];
        })
      );
    })
  );
  return { kind: "loft", rings, smooth: true, material };
}
