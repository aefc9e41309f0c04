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
import { drawAnnexes, drawBody, givenMassing, seededMassing } from "./outline.ts";
import { planFloors } from "./plan_floors.ts";
import { drawFeatures, drawProgram, type FloorKind, type HouseProgram, typeOf } from "./program.ts";
import { SLAB, stackStoreys } from "./storeys.ts";

/** An outline in the frame that it is planned in. */
interface Siting {
  readonly site: Site;
  readonly outline: Polygon;
}

const MOST_STOREYS = 3;
const FACET = 1.4; // m of straight wall, for a front door or a window.
const SEEDED_STOREYS = [1, 1, 1, 1, 2, 2, 2, 2, 2, 3];
const BUNGALOW = { least: 70, always: 170 }; // m² of footprint that gets, or must get, one storey by the seed.
// m. The top hall lies under the hatch and perhaps a furnace.
const HALL_LENGTH = { lower: 2, underHatch: 2.6, underFurnace: 4.2 };
// The floors of a house from the ground up, by its storeys. Each later stack fits a smaller outline.
const STACKS: readonly (readonly (readonly FloorKind[])[])[] = [
  [["bungalow"]],
  [["day", "night"]],
  [["day", "night", "night"], ["townKitchen", "townLiving", "night"]],
];
// m² of given outline from which the seed may add a garage, on one storey and on more.
const ROOM_FOR_GARAGE = { bungalow: 150, other: 115 };
const GARAGE_WORTH = 3; // The cost of doing without a garage that the seed added to a footprint.
const SEEDED_SITE: Site = { origin: [0, 0], angle: 0 };

/** Plans a house of one to three storeys, on the footprint or on a seeded outline, with room for its ducts. */
export function planHouse(options: ResolvedOptions, surplus = 1): BuildingPlan {
  const { footprint, house } = options;
  const given = footprint && withCurvesFaceted(siteOf(footprint), FACET);
  if (given && (house.shape || house.area)) {
    throw new Refusal(
      "house.shape and house.area describe a seeded outline. Leave them out, or leave out the footprint.",
    );
  }
  if (given) requireHouseSized(given.outline);
  const storeys = storeysOf(options, given?.outline);
  const most = options.storeys ?? footprint?.levels ? storeys : MOST_STOREYS;
  const usual = housePlantOf(options);
  let refusal = "";
  // On a tight outline, what was left to the seed gives way: first the furnace's place, and then the storeys.
  for (let count = storeys; count <= most; count++) {
    const smallest = count === 1 ? "attic" : "crawlspace";
    for (const plant of new Set([usual, options.air.plant ?? smallest])) {
      const tried = plant === usual ? options : { ...options, air: { ...options.air, plant } };
      for (const kinds of STACKS[count - 1]) {
        for (const siting of given ? framesOf(given) : [undefined]) {
          const outcome = planWith(tried, siting, kinds, surplus);
          if (typeof outcome !== "string") return outcome;
          refusal = outcome;
        }
      }
    }
  }
  throw new Refusal(refusal);
}

/** The plan of a house with some floors, or why there is none. */
function planWith(
  options: ResolvedOptions,
  siting: Siting | undefined,
  kinds: readonly FloorKind[],
  surplus: number,
): BuildingPlan | string {
  const { seed, house } = options;
  const storeys = kinds.length;
  const area = siting ? areaOf(siting.outline) : house.area;
  const drawnFeatures = drawFeatures(options);
  const isRoomy = area === undefined || area >= ROOM_FOR_GARAGE[storeys > 1 ? "other" : "bungalow"];
  const features = {
    ...drawnFeatures,
    garage: house.garage ?? (drawnFeatures.garage && isRoomy),
    wing: storeys > 1 && (house.wing ?? (drawnFeatures.wing && isRoomy && !siting)),
  };
  const garage = typeOf("garage");
  const rooms = drawProgram(
    options,
    features,
    kinds,
    area && storeys * area - (features.garage ? garage.size.mostArea : 0),
  );
  const random = streamOf(seed, "house plan");
  const annexes = siting ? undefined : drawAnnexes(options, rooms);
  const massing = annexes
    ? seededMassing(drawBody(options, annexes, random), annexes, random)
    : givenMassing(siting!.outline, features.wing);
  const wantedGarage = { type: garage, worth: house.garage ? Infinity : GARAGE_WORTH };
  const program: HouseProgram = features.garage && !massing.garage
    ? { ...rooms, floors: rooms.floors.with(0, [wantedGarage, ...rooms.floors[0]]) }
    : rooms;
  const reserve = reserveHouse(options, massing.ground, storeys, surplus);
  const needs = coreNeeds(options, reserve, storeys);
  const brief = { options, massing, annexes, program, kinds, needs, hasFurnaceCloset: reserve.plant === "closet" };
  const floors = planFloors(brief, random);
  if (!floors) return tooSmall(options, areaOf(massing.ground), storeys, needs);
  const shafts = floors.core.shaft ? [floors.core.shaft.plan] : [];
  const site = siting?.site ?? SEEDED_SITE;
  return { options, type: "house", site, shafts, storeys: stackStoreys(options, floors, reserve) };
}

function tooSmall({ house, footprint }: ResolvedOptions, area: number, storeys: number, needs: CoreNeeds): string {
  const asked = Object.entries(house).flatMap(([name, value]) => value === true ? [`house.${name}`] : []);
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
    asked.length > 0 && `do without ${asked.join(" or ")}`,
    house.rooms && "smaller house.rooms",
    storeys === 1 && needs.shaft && `air.plant "attic"`,
  ];
  return `The outline (${area.toFixed(0)} m²) is too small or too narrow for a ${storeys}-storey house with ` +
    `${parts.filter(Boolean).join(", ")} and a bathroom. Use ${remedies.filter(Boolean).join(", or ")}.`;
}

function storeysOf(options: ResolvedOptions, outline?: Polygon): number {
  const { seed, storeys, house } = options;
  if (storeys !== undefined && storeys > MOST_STOREYS) {
    throw new Refusal(`A house has 1 to ${MOST_STOREYS} storeys, not ${storeys}. Use the type "apartments" for more.`);
  }
  const area = outline ? areaOf(outline) : house.area;
  const seeded = streamOf(seed, "storeys").pick(SEEDED_STOREYS);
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
  const { site, outline } = siting;
  const tried = [0];
  for (const [from, to] of ringEdges(outline.outer).sort((a, b) => distance2(...b) - distance2(...a)).slice(0, 4)) {
    const angle = angle2(sub2(to, from));
    if (tried.some((other) => Math.abs(sine(2 * (angle - other))) < 0.1)) continue;
    tried.push(angle);
    const turn = (point: Vec2): Vec2 => rotate2(point, -angle);
    const turned = polygonOf(outline.outer.map(turn), outline.holes.map((hole) => hole.map(turn)));
    yield { site: { ...site, angle: site.angle + angle }, outline: turned };
  }
}
