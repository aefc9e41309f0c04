import { areaOf, type Polygon, polygonOf, ringEdges } from "../../geometry/polygon.ts";
import { sine } from "../../geometry/trig.ts";
import { angle2, distance2, rotate2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Site } from "../../model/building.ts";
import { storeysFor } from "../../model/building_type.ts";
import { Refusal } from "../../model/errors.ts";
import { requireHouseSized } from "../../model/limits.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { streamOf } from "../../model/random.ts";
import { withCurvesFaceted } from "../facets.ts";
import { type BuildingPlan, INSIDE_WALL } from "../plan.ts";
import { housePlantOf } from "../../systems/choices.ts";
import { type HouseReserve, reserveHouse } from "../../systems/reserve.ts";
import { siteOf } from "../site.ts";
import { drawn } from "./boxes.ts";
import type { CoreNeeds } from "./core.ts";
import type { FloorTask } from "./sketch.ts";
import { seededOutline } from "./outline.ts";
import { type Brief, BRIEFS, roomSizesOf, withBedrooms } from "./program.ts";
import { searchDesign } from "./search.ts";
import { SLAB, stackStoreys } from "./storeys.ts";
import { wishListOf } from "./wishes.ts";

/** An outline in the frame that it is planned in. */
interface Siting {
  readonly site: Site;
  readonly outline: Polygon;
}

const MOST_STOREYS = 3;
const MOST_UPSTAIRS = 5; // Bedrooms on one upper floor.
const FACET = 1.4; // m of straight wall, for a front door or a window.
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
export function planHouse(options: ResolvedOptions, surplus = 1): BuildingPlan {
  const { footprint, house } = options, given = footprint && withCurvesFaceted(siteOf(footprint), FACET);
  if (given && (house.shape || house.area)) {
    throw new Refusal(
      "house.shape and house.area describe a seeded outline. Leave them out, or leave out the footprint.",
    );
  }
  if (given) requireHouseSized(given.outline);
  const storeys = storeysOf(options, given?.outline);
  const siting = given ?? { site: { origin: [0, 0], angle: 0 }, outline: seededOutline(options, storeys) };
  const fixed = options.storeys ?? footprint?.levels,
    most = fixed ? storeys : MOST_STOREYS,
    usual = housePlantOf(options);
  let refusal = "";
  // On a tight outline, what was left to the seed gives way: first the furnace's place, and then the storeys.
  for (let count = storeys; count <= most; count++) {
    const smallest = count === 1 ? "attic" : "crawlspace";
    for (const plant of new Set([usual, options.air.plant ?? smallest])) {
      const tried = plant === usual ? options : { ...options, air: { ...options.air, plant } };
      const reserve = reserveHouse(tried, siting.outline, count, surplus), needs = coreNeeds(tried, reserve, count);
      const plan = planWith(tried, siting, count, reserve, needs);
      if (plan) return plan;
      refusal = tooSmall(options, areaOf(siting.outline), count, needs);
    }
  }
  throw new Refusal(refusal);
}

function planWith(
  options: ResolvedOptions,
  siting: Siting,
  storeys: number,
  reserve: HouseReserve,
  needs: CoreNeeds,
): BuildingPlan | undefined {
  const { seed, house: { bedrooms } } = options, random = streamOf(seed, "house plan");
  const sizes = roomSizesOf(options, areaOf(siting.outline));
  for (const usual of STACKS[storeys - 1]) {
    const briefs = bedrooms ? sharedOut(bedrooms, usual, storeys) : usual;
    const tasks = briefs.map((brief, i): FloorTask => {
      const hallLength = i === briefs.length - 1 ? needs.hallLength : HALL_LENGTH.lower, ground = i === 0;
      const withDoor = wishListOf(brief, sizes, false),
        withoutDoor = ground ? wishListOf(brief, sizes, true) : withDoor;
      return { brief, ground, hallLength, withDoor, withoutDoor };
    });
    for (const { site, outline } of framesOf(siting)) {
      const design = searchDesign(outline, needs, tasks, sizes, random);
      if (!design) continue;
      const { shaft } = design.shell.core, shafts = shaft ? [shaft.plan] : [];
      return { options, type: "house", site, shafts, storeys: stackStoreys(options, design, reserve, storeys) };
    }
  }
}

function tooSmall({ house, footprint }: ResolvedOptions, area: number, storeys: number, needs: CoreNeeds): string {
  const parts = [
    needs.rise && `a ${house.stair ? `${house.stair} ` : ""}stair`,
    needs.shaft && "a duct shaft",
    "a hall, a living room, a kitchen",
    house.bedrooms && house.bedrooms > 1 ? `${house.bedrooms} bedrooms` : "a bedroom",
  ];
  const remedies = [
    footprint ? "a larger footprint" : "a larger house.area",
    storeys < MOST_STOREYS && "more storeys",
    house.bedrooms && house.bedrooms > 1 && "fewer house.bedrooms",
    house.rooms && "smaller house.rooms",
    storeys === 1 && needs.shaft && `air.plant "attic"`,
  ];
  return `The outline (${area.toFixed(0)} m²) is too small or too narrow for a ${storeys}-storey house with ` +
    `${parts.filter(Boolean).join(", ")} and a bathroom. Use ${remedies.filter(Boolean).join(", or ")}.`;
}

/** A brief for each storey. The upper floors share the bedrooms, but for one past those that they can hold. */
function sharedOut(bedrooms: number, briefs: readonly Brief[], storeys: number): Brief[] {
  const downstairs = storeys === 1 ? bedrooms : Math.max(0, bedrooms - MOST_UPSTAIRS * (storeys - 1));
  return Array.from({ length: storeys }, (_, level) => {
    const share = level ? Math.floor((bedrooms - downstairs + level - 1) / (storeys - 1)) : downstairs;
    return withBedrooms(briefs[Math.min(level, briefs.length - 1)], share);
  });
}

function storeysOf(options: ResolvedOptions, outline?: Polygon): number {
  const { seed, storeys, house } = options;
  if (storeys !== undefined && storeys > MOST_STOREYS) {
    throw new Refusal(`A house has 1 to ${MOST_STOREYS} storeys, not ${storeys}. Use the type "apartments" for more.`);
  }
  const area = outline ? areaOf(outline) : house.area, seeded = streamOf(seed, "storeys").pick(SEEDED_STOREYS);
  const suited = area === undefined ? seeded : Math.min(seeded, area > BUNGALOW.always ? 1 : 2);
  const least = area !== undefined && area < BUNGALOW.least ? 2 : 1;
  return Math.min(MOST_STOREYS, storeysFor(options, "house") ?? Math.max(least, suited));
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

/** A siting, and then the same one turned to each of its other long walls, for an outline that has slanted wings. */
function* framesOf(siting: Siting): Generator<Siting> {
  yield siting;
  const { site, outline } = siting, tried = [0];
  for (const [from, to] of ringEdges(outline.outer).sort((a, b) => distance2(...b) - distance2(...a)).slice(0, 4)) {
    const angle = angle2(sub2(to, from));
    if (tried.some((other) => Math.abs(sine(2 * (angle - other))) < 0.1)) continue;
    tried.push(angle);
    const turn = (point: Vec2): Vec2 => rotate2(point, -angle);
    const turned = polygonOf(outline.outer.map(turn), outline.holes.map((hole) => hole.map(turn)));
    yield { site: { ...site, angle: site.angle + angle }, outline: turned };
  }
}
