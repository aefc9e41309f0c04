import { welded } from "../../geometry/cut.ts";
import { areaOf, type Polygon, polygonOf, ringEdges } from "../../geometry/polygon.ts";
import { angle2, distance2, rotate2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Site } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { streamOf } from "../../model/random.ts";
import { type BuildingPlan, INSIDE_WALL, type SpacePlan, type StoreyPlan } from "../plan.ts";
import { type HouseReserve, reserveHouse } from "../reserve.ts";
import { siteOf } from "../site.ts";
import { drawn } from "./boxes.ts";
import type { CoreNeeds } from "./core.ts";
import { spacesOf } from "./floor.ts";
import type { FloorTask } from "./sketch.ts";
import { seededOutline } from "./outline.ts";
import { type Brief, BRIEFS, roomSizesOf } from "./program.ts";
import { type Design, searchDesign } from "./search.ts";

/** An outline in the frame that it is planned in. */
interface Siting {
  readonly site: Site;
  readonly outline: Polygon;
}

const SLAB = 0.15; // m
const MOST_STOREYS = 3;
const SEEDED_STOREYS = [1, 1, 2, 2, 2, 3];
const BUNGALOW = { least: 70, always: 170 }; // m² of footprint that gets, or must get, one storey by the seed.
// m. The top hall lies under the hatch and perhaps a furnace.
const HALL_LENGTH = { lower: 2, underHatch: 2.6, underFurnace: 4.2 };
// The floors of a house from the ground up, by its storeys. Each later stack fits a smaller outline.
const STACKS: readonly (readonly (readonly Brief[])[])[] = [
  [[BRIEFS.bungalow]],
  [[BRIEFS.day, BRIEFS.night]],
  [[BRIEFS.day, BRIEFS.night], [BRIEFS.townKitchen, BRIEFS.townLiving, BRIEFS.night]],
];

/** Plans a house of one to three storeys, on the footprint or on a seeded outline, with room for its ducts. */
export function planHouse(options: ResolvedOptions): BuildingPlan {
  const { seed, footprint, house } = options, given = footprint && siteOf(footprint);
  if (given && (house.shape || house.area)) {
    throw new Refusal(
      "house.shape and house.area describe a seeded outline. Leave them out, or leave out the footprint.",
    );
  }
  const storeys = storeysOf(options, given?.outline);
  const plot = given ?? { site: { origin: [0, 0], angle: 0 }, outline: seededOutline(options, storeys) };
  const reserve = reserveHouse(options, plot.outline, storeys), needs = coreNeeds(options, reserve, storeys);
  const random = streamOf(seed, "house plan"), sizes = roomSizesOf(options);
  for (const briefs of STACKS[storeys - 1]) {
    const tasks = briefs.map((brief, i): FloorTask => (
      { brief, ground: i === 0, hallLength: i === briefs.length - 1 ? needs.hallLength : HALL_LENGTH.lower }
    ));
    for (const { site, outline } of framesOf(plot)) {
      const design = searchDesign(outline, needs, tasks, sizes, random);
      if (!design) continue;
      const shafts = design.shell.core.shaft ? [design.shell.core.shaft.plan] : [];
      return { options, type: "house", site, shafts, storeys: stack(options, outline, design, reserve, storeys) };
    }
  }
  const core = [needs.rise && "a stair", needs.shaft && "a duct shaft"].filter(Boolean).map((each) => `${each}, `);
  const remedy = storeys > 1 || needs.shaft
    ? `Use a larger outline${storeys === 1 ? `, more storeys or air.plant "attic"` : ""}.`
    : "Use a larger outline or more storeys.";
  throw new Refusal(
    `The outline (${areaOf(plot.outline).toFixed(0)} m²) is too small or too narrow for a house of ${storeys} ` +
      `storey${storeys > 1 ? "s" : ""} with ${
        core.join("")
      }a hall, a living room, a kitchen, a bedroom and a bathroom. ${remedy}`,
  );
}

function storeysOf({ seed, storeys, footprint, house }: ResolvedOptions, outline?: Polygon): number {
  if (storeys !== undefined && storeys > MOST_STOREYS) {
    throw new Refusal(`A house has 1 to ${MOST_STOREYS} storeys, not ${storeys}. Use the type "apartments" for more.`);
  }
  const area = outline ? areaOf(outline) : house.area, seeded = streamOf(seed, "storeys").pick(SEEDED_STOREYS);
  const suited = area === undefined
    ? seeded
    : area > BUNGALOW.always
    ? 1
    : area < BUNGALOW.least
    ? Math.max(2, seeded)
    : Math.min(2, seeded);
  return storeys ?? Math.min(MOST_STOREYS, footprint?.levels ?? suited);
}

function coreNeeds({ seed, house }: ResolvedOptions, reserve: HouseReserve, storeys: number): CoreNeeds {
  const { below, plant, voidDepth, shaft } = reserve;
  const climbs = [
    storeys > 1 ? house.ceilingHeight + voidDepth + SLAB : 0,
    below?.kind === "basement" ? below.ceilingHeight + below.voidDepth + SLAB : 0,
  ];
  return {
    hallWidth: (house.hallWidth ?? drawn(streamOf(seed, "hall").between(1.1, 1.3))) + INSIDE_WALL,
    hallLength: plant === "attic" ? HALL_LENGTH.underFurnace : HALL_LENGTH.underHatch,
    rise: Math.max(...climbs),
    stairShape: house.stair,
    shaft,
  };
}

/** The plot, and then the same one turned to each of its other long walls, for an outline that has slanted wings. */
function* framesOf(plot: Siting): Generator<Siting> {
  yield plot;
  const { site, outline } = plot, tried = [0];
  for (const [from, to] of ringEdges(outline.outer).sort((a, b) => distance2(...b) - distance2(...a)).slice(0, 4)) {
    const angle = angle2(sub2(to, from));
    if (tried.some((other) => Math.abs(Math.sin(2 * (angle - other))) < 0.1)) continue;
    tried.push(angle);
    const turn = (point: Vec2): Vec2 => rotate2(point, -angle);
    const turned = polygonOf(outline.outer.map(turn), outline.holes.map((hole) => hole.map(turn)));
    yield { site: { ...site, angle: site.angle + angle }, outline: turned };
  }
}

function stack(
  { seed, house: { ceilingHeight } }: ResolvedOptions,
  outline: Polygon,
  { shell, layouts }: Design,
  { plant, voidDepth, below }: HouseReserve,
  storeys: number,
): StoreyPlan[] {
  const random = streamOf(seed, "open plan"), common = { outline, beamDepth: 0, slabThickness: SLAB };
  const plans = layouts.map((layout, i) => ({
    plan: `floor-${i}`,
    corridors: layout.halls.map(({ centreline }) => centreline),
    spaces: spacesOf(layout, shell, i === 0 && plant === "closet" ? "closet" : "shaft", random),
  }));
  const floors = Array.from({ length: storeys }, (_, level): StoreyPlan => ({
    ...common,
    ...plans[Math.min(level, plans.length - 1)],
    level,
    kind: "floor",
    ceilingHeight,
    voidDepth: level < storeys - 1 ? voidDepth : 0,
  }));
  if (!below) return floors;
  const stair = below.kind === "basement" ? plans[0].spaces.filter(({ stair }) => stair) : [];
  const open = welded([outline], stair.map(({ cell }) => cell)).sort((a, b) => areaOf(b) - areaOf(a));
  const spaces: SpacePlan[] = [...open.map((cell) => ({ use: below.kind, cell, axis: 0 })), ...stair];
  return [{ ...common, ...below, level: -1, plan: below.kind, corridors: plans[0].corridors, spaces }, ...floors];
}
