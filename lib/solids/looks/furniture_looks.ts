import { heading2 } from "../../geometry/vec2.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import type { FurniturePart, FurnitureType } from "../../model/furniture.ts";
import { listOf } from "../../model/lists.ts";
import { furnitureShapes } from "../content_solids.ts";
import type { Shape } from "../solid.ts";
import { boundsOfShapes } from "./obstructions.ts";
import { rebated, rebatesOf } from "./rebates.ts";

/** The radius of the edges of a box, by its material, in metres. Other boxes are sharp. */
const EDGE_RADII: Readonly<Record<string, number>> = { fabric: 0.04, fabricWarm: 0.04, linen: 0.04, ceramic: 0.02 };

const QUARTER_STEPS = 2;
const FOLIAGE = { rings: 6, points: 12, notch: 0.72 } as const;

// Buildings share the types of their catalogue.
const SOFTENED = new WeakMap<FurnitureType, readonly Shape[]>();

/** The shapes of a kind of furniture, with upholstery, china and foliage rounded off. They lie within its plain parts. */
export function softenedShapes(type: FurnitureType): readonly Shape[] {
  if (!SOFTENED.has(type)) SOFTENED.set(type, soften(type));
  return SOFTENED.get(type)!;
}

function soften(type: FurnitureType): Shape[] {
  const plain = furnitureShapes(type);
  const rebates = rebatesOf(plain.map((shape) => boundsOfShapes([shape])));
  return type.parts.map((part, i) => {
    if (part.shape === "box" && part.material in EDGE_RADII) return roundedBox(part);
    return part.shape === "cylinder" && part.material === "leaf" ? foliage(part) : rebated(plain[i], rebates[i]);
  });
}

// A ball whose rings are notched in turn.
function foliage({ centre, size, material }: FurniturePart): Shape {
  const rings = listOf(FOLIAGE.rings, (ring) => {
    const [up, out] = heading2(Math.PI * (1 - ring / (FOLIAGE.rings - 1)));
    return listOf(FOLIAGE.points, (point): Vec3 => {
      const radius = size[0] / 2 * Math.max(out, 0.1) * ((point + ring) % 2 ? 1 : FOLIAGE.notch);
      const [x, y] = heading2(2 * Math.PI * point / FOLIAGE.points);
      return [centre[0] + x * radius, centre[1] + y * radius, centre[2] + up * size[2] / 2];
    });
  });
  return { kind: "loft", rings, smooth: false, material };
}

function roundedBox({ centre, size, material }: FurniturePart): Shape {
  const radius = Math.min(EDGE_RADII[material], ...size.map((side) => side / 3));
  const quarter = (step: number): number => step / QUARTER_STEPS * Math.PI / 2;
  // From the edge of the bottom face round to that of the top one. The corners keep a little radius at both.
  // The bottom edge is seldom seen, so it is only chamfered: steeply, since at 45° a duvet's would lie on its mattress's.
  const rings = [-1, 1].flatMap((side) =>
    (side < 0 ? [0, QUARTER_STEPS] : listOf(QUARTER_STEPS + 1, (step) => step)).map((step) => {
      const [out, up] = heading2(quarter(side < 0 ? step - QUARTER_STEPS : step));
      const z = centre[2] + side * (size[2] / 2 - radius) + up * radius;
      const reach = radius * Math.max(out, side < 0 ? 0.5 : 0.1);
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
