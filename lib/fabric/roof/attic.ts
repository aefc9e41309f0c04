import { offsetOf } from "../../geometry/booleans.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { insetOf, insetWhole } from "../../geometry/inset.ts";
import { type Bounds2, boundsOf, largestOf, type Polygon, polygonOf, type Segment } from "../../geometry/polygon.ts";
import { along2, direction2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Building, Space, Storey } from "../../model/building.ts";
import { flatMap } from "../../model/lists.ts";
import { OUTSIDE_WALL } from "../../plan/plan.ts";
import { housePlantOf } from "../../systems/choices.ts";
import { elementId } from "../ids.ts";
import { wallBand } from "../wall_shapes.ts";
import { roofPlanes, type RoofShape } from "./faces.ts";
import { gablesOver } from "./gables.ts";
import { FROM_SHAFT, hatchIn } from "./hatch.ts";
import { hipsOver } from "./hips.ts";
import type { RoofParts, RoofStyle } from "./style.ts";
import { type Framing, rafterDrop, timbersOf } from "./timbers.ts";
import { wallsUnder } from "./walls.ts";

/** An attic, and the roof over it. */
export interface Attic extends RoofParts, Pick<Building, "slabs" | "hatches"> {
  readonly storey: Storey;
  readonly space: Space;
  /** The height of the roof's underside at the edge of its overhang. */
  readonly lowest: number;
}

// In metres.
const HEADROOM = { hatch: 0.9, shaft: 1.05, crossingDucts: 1.35, furnace: 1.8 };
const BESIDE_HALL = 0.75; // From the hall's centreline to the nearest post, for the walkway and the furnace.
const AROUND_HATCH = 0.2;
const HALF_FURNACE = 0.4;
const HIGHEST_RIDGE = 5; // Over the eaves. Past it, a seeded pitch is flattened.

/**
 * The attic over a house's top storey, with its roof, timbers and hatch. `slabs` are all those of the building. Its
 * walls are `lift` metres higher than they need to be for the attic's own sake.
 */
export function atticOver(building: Building, style: RoofStyle, lift = 0): Attic {
  const { house } = building.options;
  const top = building.storeys.at(-1)!;
  const { outline, corridors: [hall] } = top;
  const level = top.level + 1;
  const floor = top.elevation + top.height;
  const shape = shapeOver(outline, style, house.pitch === undefined ? HIGHEST_RIDGE : Infinity);

  const slab = building.slabs.find(({ storey, kind }) => storey === level && kind === "floor")!;
  const shafts = building.shafts.map(({ front, depth }) =>
    boundsOf([...front, along2(front[0], left2(direction2(...front)), depth)])
  );
  const hatch = hatchIn(building, slab, shafts, shape);
  const opening = boxOutline(hatch.box);
  const furnace = housePlantOf(building.options) === "attic" ? HEADROOM.furnace : 0;
  // The return duct of an attic unit passes over the supply ducts on its way to the shaft.
  const overShaft = furnace ? HEADROOM.crossingDucts : HEADROOM.shaft;
  const keptClear: Framing["keptClear"] = [
    { ...grown(boundsOf(opening), AROUND_HATCH), headroom: HEADROOM.hatch },
    { ...grown(boundsOf(hall), furnace ? BESIDE_HALL : 0), headroom: furnace },
    ...shafts.map((shaft) => ({ ...grown(shaft, FROM_SHAFT), headroom: overShaft })),
  ];
  const knee = lift + kneeHeight(shape, house.kneeWall, [
    ...opening.map((at) => ({ at, headroom: HEADROOM.hatch })),
    ...flatMap(shafts, ({ min, max }) => [min, max].map((at) => ({ at, headroom: overShaft }))),
    ...besideMiddle(hall).map((at) => ({ at, headroom: furnace })),
  ]);

  const eaves = floor + knee;
  const inside = insetOf(outline, OUTSIDE_WALL.house)!;
  const height = knee + shape.rise;
  const id = elementId("space", level, 0);
  const { rafterSpacing, postSpacing } = house;
  const opened = polygonOf(slab.outline.outer, [...slab.outline.holes, opening]);
  const knees = { storey: level, base: floor, left: id, material: style.facade };
  return {
    storey: {
      id: `storey-${level}`,
      level,
      name: "Attic",
      kind: "attic",
      elevation: floor,
      height,
      ceilingHeight: height,
      voidDepth: 0,
      outline,
      corridors: [],
      plan: "attic",
    },
    space: { id, storey: level, use: "attic", name: "Attic", outline: inside, height, voidDepth: 0, axis: 0 },
    lowest: eaves - shape.slope * style.overhang,
    slabs: building.slabs.map((each) =>
      each === slab ? { ...slab, outline: opened, material: style.atticFloor } : each
    ),
    hatches: [hatch],
    walls: wallsUnder(shape, wallBand(outline, OUTSIDE_WALL.house), knee, knees),
    roofs: roofPlanes(shape, eaves, { storey: level, material: style.covering, lining: style.lining }),
    members: timbersOf(shape.faces, { inside, floor, eaves, keptClear, rafterSpacing, postSpacing })
      .map((timber) => ({ storey: level, ...timber })),
  };
}

function shapeOver(outline: Polygon, { form, slope, overhang }: RoofStyle, highestRidge: number): RoofShape {
  const area = insetWhole(outline, -overhang) ?? largestOf(offsetOf([outline], overhang))!;
  const slopeFor = (run: number): number => Math.min(slope, highestRidge / run);
  if (form === "gabled") return gablesOver(outline, area, overhang, slopeFor);
  const hips = hipsOver([area], [area.outer, ...area.holes].map((ring) => ({ ring })), overhang);
  return hips.pitched(slopeFor(hips.run));
}

/** The height of the eaves over the floor that leaves `least` under the rafters at the walls, and each place its headroom. */
function kneeHeight(shape: RoofShape, least: number, places: readonly { at: Vec2; headroom: number }[]): number {
  const lacking = places.map(({ at, headroom }) => headroom - shape.heightAt(at));
  const atWalls = least - shape.slope * OUTSIDE_WALL.house / 2;
  return Math.ceil(100 * (rafterDrop(shape.slope) + Math.max(atWalls, ...lacking))) / 100;
}

function besideMiddle([from, to]: Segment): Vec2[] {
  const side = left2(direction2(from, to));
  return [-HALF_FURNACE, HALF_FURNACE].map((aside) => along2(lerp2(from, to, 0.5), side, aside));
}

function grown({ min, max }: Bounds2, by: number): Bounds2 {
  return { min: [min[0] - by, min[1] - by], max: [max[0] + by, max[1] + by] };
}
