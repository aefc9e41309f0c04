import { differenceOf, intersectionOf } from "../../geometry/booleans.ts";
import { clipHalf } from "../../geometry/convex.ts";
import { insetWhole } from "../../geometry/inset.ts";
import { boundsOf, type Polygon, polygonOf, type Ring, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, direction2, left2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import type { MaterialName, Opening, RoofPlane, Slab, Wall } from "../../model/fabric.ts";
import { groupBy } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { roofSolid } from "../fabric_solids.ts";
import { outlineOf } from "../profiles.ts";
import { prism } from "../shapes.ts";
import type { Cut, Shape } from "../solid.ts";
import { gableShape, wallHeightAt, type WallLayer, wallLayers } from "../wall_solids.ts";

/** An area that is laid with one material. */
export interface FinishPatch {
  readonly outline: Polygon;
  readonly material: MaterialName;
}

/** The floor of each use of room in a home, and elsewhere. Any other use is left bare: no plaster and no skirting. */
const FLOORS: Partial<Record<RoomUse, readonly [home: MaterialName, other: MaterialName]>> = {
  living: ["planks", "planks"],
  dining: ["planks", "planks"],
  bedroom: ["carpet", "carpet"],
  kitchen: ["floorTiles", "floorTiles"],
  bathroom: ["floorTiles", "floorTiles"],
  toilets: ["floorTiles", "floorTiles"],
  kitchenette: ["floorTiles", "vinyl"],
  wc: ["floorTiles", "floorTiles"],
  utility: ["floorTiles", "floorTiles"],
  openOffice: ["carpet", "carpetTiles"],
  hall: ["planks", "vinyl"],
  corridor: ["planks", "vinyl"],
  stair: ["planks", "vinyl"],
  closet: ["planks", "vinyl"],
  storage: ["planks", "vinyl"],
  lobby: ["floorTiles", "floorTiles"],
  shop: ["floorTiles", "floorTiles"],
  office: ["carpet", "carpetTiles"],
  meeting: ["carpet", "carpetTiles"],
};

const COAT = 0.01; // m of a slab's thickness that a floor covering or plaster takes.
const TUCK = 0.002; // m
const MITRE = 1e-4; // m. A shorter slant at the end of a wall counts as square.

/** Whether a room has a floor covering, plaster and skirting. */
export function isFinished(space: Space | undefined): space is Space {
  return space !== undefined && space.use in FLOORS;
}

/** What a room's floor is laid with, unless that is the bare slab. */
export function floorOf({ use, dwelling }: Space, house: boolean): MaterialName | undefined {
  return use === "garage" ? "concrete" : FLOORS[use]?.[house || dwelling !== undefined ? 0 : 1];
}

/** The floor of a doorway, from the middle of its wall to a little past the face on one side (1 is left). */
export function thresholdOf({ offset, width }: Opening, { from, to, thickness }: Wall, side: number): Polygon {
  const along = direction2(from, to);
  const depth = thickness / 2 + COAT;
  const middle = along2(along2(from, along, offset), left2(along), side * depth / 2);
  return polygonOf(turnedRectangle(middle, along, width, depth));
}

/** A wall whose inner half is of `lining`, and whose ends are mitred under a sloping top too. */
export function finishedWall(wall: Wall, lining: MaterialName | undefined): Shape[] {
  return wallLayers(wall, lining).flatMap((layer) =>
    wall.top ? mitredGable(wall, layer) : [prism(polygonOf(layer.plan), 0, wall.height, layer.material)]
  );
}

/** A roof plane whose lining stops at the walls under it. Past them it has a painted soffit. */
export function finishedRoof(roof: RoofPlane, walls: Polygon): Shape[] {
  const lined = (parts: readonly Polygon[], lining: MaterialName): Shape[] =>
    parts.map((outline) => roofSolid({ ...roof, outline, lining }, []).shapes[1]);
  return [
    roofSolid(roof, []).shapes[0],
    ...lined(intersectionOf([roof.outline], [walls]), roof.lining),
    ...lined(differenceOf([roof.outline], [walls]), "paint"),
  ];
}

/** A slab less its holes, with floor coverings let into its top and plaster into its underside. */
export function finishedSlab(
  { outline, thickness, material, kind }: Slab,
  cuts: readonly Cut[],
  above: readonly FinishPatch[],
  below: readonly FinishPatch[],
): Shape[] {
  const plate = differenceOf([outline], cuts.map(({ shape }) => outlineOf(shape.profile)));
  const coat = Math.min(COAT, thickness / 4);
  // The edge of a timber floor shows in a stairwell, and that of a ground slab outdoors.
  const core = kind === "ground" || material === "concrete" ? "concrete" : below.length ? "plaster" : material;
  const soffit = below.length && core !== "plaster" ? coat : 0;
  return [
    ...plate.map((part) => prism(part, soffit, thickness - coat - soffit, core)),
    ...inlaid(plate, above, kind === "ground" ? core : material, thickness - coat, coat),
    ...soffit ? inlaid(plate, below, core, 0, soffit) : [],
  ];
}

/** One layer over an area, parted among patches. Materials that come first win, and `rest` fills what is left. */
export function inlaid(
  area: readonly Polygon[],
  patches: readonly FinishPatch[],
  rest: MaterialName,
  base: number,
  height: number,
): Shape[] {
  const shapes: Shape[] = [];
  let left = area;
  for (const [material, own] of groupBy(patches, ({ material }) => material)) {
    if (material === rest) continue;
    // A patch runs a little under its walls, or rounding would leave slivers of `rest` along slanted edges.
    const outlines = own.map(({ outline }) => insetWhole(outline, -TUCK) ?? outline);
    for (const part of intersectionOf(left, outlines)) shapes.push(prism(part, base, height, material));
    left = differenceOf(left, outlines);
  }
  return shapes.concat(left.map((part) => prism(part, base, height, rest)));
}

// The stretch that has both faces is an extrusion, which can be cut. A wedge completes each end.
function mitredGable(wall: Wall, { plan, material }: WallLayer): Shape[] {
  const { min, max } = boundsOf(plan);
  const faces = [min[1], max[1]].map((y) => boundsOf(plan.filter((point) => Math.abs(point[1] - y) < MITRE)));
  const start = Math.max(faces[0].min[0], faces[1].min[0]);
  const end = Math.min(faces[0].max[0], faces[1].max[0]);
  const wedge = (ring: Ring): Shape => {
    const rings = [ring.map((at) => lift(at, 0)), ring.map((at) => lift(at, wallHeightAt(wall, at[0])))];
    return { kind: "loft", rings, smooth: false, material };
  };
  if (end - start < MITRE) return [wedge(plan)];
  const ends = [
    start - min[0] > MITRE ? clipHalf(plan, [1, 0], start) : [],
    max[0] - end > MITRE ? clipHalf(plan, [-1, 0], -end) : [],
  ];
  return [
    gableShape(wall, [start, min[1]], [end, max[1]], material),
    ...ends.filter(({ length }) => length).map(wedge),
  ];
}
