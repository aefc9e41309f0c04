import { offsetOf } from "../../geometry/booleans.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { insetOf, insetWhole } from "../../geometry/inset.ts";
import { type Bounds2, boundsOf, largestOf, type Polygon, polygonOf, type Segment } from "../../geometry/polygon.ts";
import { tangent } from "../../geometry/trig.ts";
import { along2, direction2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import type { Building, Space, Storey } from "../../model/building.ts";
import type { RoofPlane } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import { ATTIC_FLOORS, ROOF_LININGS } from "../../model/options/house.ts";
import { streamOf } from "../../model/random.ts";
import { OUTSIDE_WALL } from "../../plan/plan.ts";
import { housePlantOf } from "../../systems/choices.ts";
import { elementId } from "../ids.ts";
import { atticWalls } from "./attic_walls.ts";
import { facesOver } from "./faces.ts";
import { roofHeight, type RoofShape, roofShape } from "./gables.ts";
import { FROM_SHAFT, hatchIn } from "./hatch.ts";
import { type Framing, rafterDrop, timbersOf } from "./timbers.ts";

// In metres.
const HEADROOM = { hatch: 0.9, shaft: 1.05, link: 1.35, furnace: 1.8 };
const BESIDE_HALL = 0.75; // From the hall's centreline to the nearest post, for the walkway and the furnace.
const SEEDED_PITCH = [28, 42] as const; // Degrees.

/** Covers a house with a pitched roof on rafters and posts, over an attic that has a hatch to the top hall. */
export function addRoof(building: Building): Building {
  const { seed, house } = building.options, top = building.storeys.at(-1)!, { outline } = top, level = top.level + 1;
  const random = streamOf(seed, "roof"), floor = top.elevation + top.height;
  const seeded = {
    pitch: random.between(...SEEDED_PITCH),
    floor: random.pick(ATTIC_FLOORS),
    lining: random.pick(ROOF_LININGS),
  };
  const slope = tangent((house.pitch ?? seeded.pitch) * Math.PI / 180);
  const shape = roofShape(outline, slope, house.pitch !== undefined, house.overhang);

  const slab = building.slabs.find(({ storey }) => storey === level)!;
  const shafts = building.shafts.map(({ front, depth }) =>
    boundsOf([...front, along2(front[0], left2(direction2(...front)), depth)])
  );
  const hatch = hatchIn(building, slab, shafts, shape), hatchOutline = boxOutline(hatch.box);
  const furnace = housePlantOf(building.options) === "attic" ? HEADROOM.furnace : 0;
  // The return duct of an attic unit passes over the supply ducts on its way to the shaft.
  const overShaft = furnace ? HEADROOM.link : HEADROOM.shaft;
  const keptClear: Framing["keptClear"] = [
    { ...grown(boundsOf(hatchOutline), 0.2), headroom: HEADROOM.hatch },
    { ...grown(boundsOf(top.corridors[0]), furnace ? BESIDE_HALL : 0), headroom: furnace },
    ...shafts.map((shaft) => ({ ...grown(shaft, FROM_SHAFT), headroom: overShaft })),
  ];
  const knee = kneeHeight(shape, house.kneeWall, [
    ...hatchOutline.map((at) => ({ at, headroom: HEADROOM.hatch })),
    ...flatMap(shafts, ({ min, max }) => [min, max].map((at) => ({ at, headroom: overShaft }))),
    ...besideMiddle(top.corridors[0]).map((at) => ({ at, headroom: furnace })),
  ]);

  const eaves = floor + knee, faces = facesOver(overhanging(outline, house.overhang), shape);
  const inside = insetOf(outline, OUTSIDE_WALL.house)!, height = knee + shape.main.slope * shape.main.half;
  const attic: Space = {
    id: elementId("space", level, 0),
    storey: level,
    use: "attic",
    name: "Attic",
    outline: inside,
    height,
    voidDepth: 0,
    axis: 0,
  };
  const storey: Storey = {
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
  };
  const { material } = building.walls.findLast(({ kind }) => kind === "outside")!;
  const roofs = flatMap(faces, (face) => face.parts.map((part) => ({ face, part }))).map((
    { face, part },
    i,
  ): RoofPlane => ({
    id: elementId("roof", level, i),
    storey: level,
    outline: part,
    height: eaves + face.height,
    slope: face.slope,
    // Deep enough to hide the level top of a wall that stands across the slope.
    thickness: Math.max(0.12, shape.main.slope * OUTSIDE_WALL.house + 0.01),
    material: "shingles",
    lining: house.roofLining ?? seeded.lining,
  }));
  const framing = {
    level,
    floor,
    eaves,
    keptClear,
    rafterSpacing: house.rafterSpacing,
    postSpacing: house.postSpacing,
  };
  const opened = { ...slab, outline: polygonOf(slab.outline.outer, [...slab.outline.holes, hatchOutline]) };
  return {
    ...building,
    storeys: [...building.storeys, storey],
    spaces: [...building.spaces, attic],
    walls: [
      ...building.walls,
      ...atticWalls(outline, shape, faces, knee, { storey: level, base: floor, left: attic.id, material }),
    ],
    slabs: building.slabs.map((each) =>
      each === slab ? { ...opened, material: house.atticFloor ?? seeded.floor } : each
    ),
    roofs,
    hatches: [hatch],
    members: [...building.members, ...timbersOf(facesOver(inside, shape), shape.main, framing)],
  };
}

/** The height of the eaves over the floor that leaves `least` under the rafters at the walls, and each place its headroom. */
function kneeHeight(shape: RoofShape, least: number, places: readonly { at: Vec2; headroom: number }[]): number {
  const { slope } = shape.main, lacking = places.map(({ at, headroom }) => headroom - roofHeight(shape, at));
  return Math.ceil(100 * (rafterDrop(slope) + Math.max(least - slope * OUTSIDE_WALL.house / 2, ...lacking))) / 100;
}

function besideMiddle([from, to]: Segment): Vec2[] {
  const side = left2(direction2(from, to)), middle = lerp2(from, to, 0.5);
  return [-0.4, 0.4].map((aside) => along2(middle, side, aside));
}

function overhanging(outline: Polygon, overhang: number): Polygon {
  return insetWhole(outline, -overhang) ?? largestOf(offsetOf([outline], overhang))!;
}

function grown({ min, max }: Bounds2, by: number): Bounds2 {
  return { min: [min[0] - by, min[1] - by], max: [max[0] + by, max[1] + by] };
}
