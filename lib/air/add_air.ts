import { pressureView } from "../analysis/pressure.ts";
import { addAccess } from "../fabric/add_access.ts";
import { withFixtures } from "../furnish/fixtures.ts";
import { catalogueOf } from "../furnish/catalogue.ts";
import { flatten } from "../geometry/vec3.ts";
import { type AirMover, type AirPart, emptyAir, isMover, isVent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { Refusal } from "../model/errors.ts";
import { flatMap, sumOf } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import { isPlate } from "../solids/existing/blockers.ts";
import { type Obstacles, obstaclesOf } from "../solids/obstacles.ts";
import { PlantRefusal, ShaftRefusal } from "../systems/choices.ts";
import type { AirDesign } from "../systems/design.ts";
import { designSystems } from "../systems/design_air.ts";
import { HEADROOM } from "../systems/recipes/retrofit/band.ts";
import { ownBuildingDesigns } from "../systems/recipes/retrofit/choice.ts";
import { requireDesign } from "../systems/require_design.ts";
import { Survey } from "../systems/survey.ts";
import { CONGESTION_KINDS, withCongestion } from "./congestion.ts";
import { ductworkOf } from "./envelopes.ts";
import { type AnchorHeight, BAR_DEPTH, hangDucts } from "./hangers.ts";
import { cutHoles } from "./holes.ts";
import { buildAir, type BuiltAir } from "./parts/build_air.ts";
import { layDucts } from "./route/lay_ducts.ts";
import { outdoorUnitFor } from "./sites/outdoor_unit.ts";
import { once } from "./terminals/place.ts";
import { transferHoles } from "./terminals/transfers.ts";
import { unreachableVents } from "./unreachable.ts";

/** The air of a design as `search` lays it, and a way to have another router lay the same design. */
interface Ducted extends BuiltAir {
  readonly design: AirDesign;
  /** How many vents and ports got no duct. Storeys that are alike count once. */
  readonly missed: number;
  /** Whether a unit's duct could not get to its own riser. */
  readonly missedRiser: boolean;
  readonly by: (router: Building["options"]["router"]) => BuiltAir;
}

const UNIT_ID = /^(fan|heatRecovery)-\d+$/; // Of one that hangs in a ceiling, and so can be left out.
const WIDER_RISERS = 1.15; // A shaft for so much more air is asked for, where the fan is too weak.
const EASES = [0.55, 0.3, 0.15]; // Shares of the friction rate.

/**
 * Decides which units serve which rooms, through which risers and at which heights. Change the result and pass it to
 * `addAir` to have your own way in any of that.
 *
 * @example
 * ```ts
 * import { addAir, designAir, generate } from "@ductwright/ductwright";
 *
 * const house = { ...generate({ seed: 7 }), furniture: [] };
 * const design = designAir(house);
 * console.log(design.units.map(({ kind }) => kind), addAir(house, design).air.parts.length);
 * ```
 */
export function designAir(input: Building): AirDesign {
  return asGiven(input, "designAir", (building) => {
    const survey = new Survey(readyForAir(building, "designAir"));
    return building.source ? fittest(survey, obstaclesOf(survey.building)).design : designSystems(survey);
  });
}

/**
 * Gives a house, an office, an apartment block or a tower its vents, units and sized ducts, with their holes and
 * hangers. It replaces any air system that the building has, and first places the hatches, cookers and toilets
 * that are missing. Call it after `addLights` and before `furnish`.
 *
 * @example
 * ```ts
 * import { addAir, check, furnish, generate } from "@ductwright/ductwright";
 *
 * const house = generate({ seed: 7 });
 * const options = { ...house.options, air: { ...house.options.air, frictionRate: 0.5 } };
 * console.log(check(furnish(addAir({ ...house, options, furniture: [] }))).ductLength);
 * ```
 */
export function addAir(input: Building, design?: AirDesign): Building {
  return asGiven(input, "addAir", (building) => {
    const checked = design === undefined ? undefined : requireDesign(new Survey(building), design);
    return showBuilding({ ...fitAir(building, checked).by(building.options.router), shafts: input.shafts });
  });
}

// A caller's building cannot be planned again. Where its shafts are too small, its risers stand elsewhere.
function asGiven<T>(input: Building, stage: string, make: (building: Building) => T): T {
  const given = stageInput(input, stage);
  const building = given.source ? given : addAccess(given);
  try {
    return make(building);
  } catch (error) {
    if (!(error instanceof ShaftRefusal) || !building.shafts.length) throw error;
    try {
      return make({ ...building, shafts: [] });
    } catch (second) {
      throw second instanceof Refusal ? error : second;
    }
  }
}

/** A building whose air design is settled. */
export interface FittedAir {
  /** The number of vents and ports that `search` could not reach. */
  readonly missed: number;
  /** The building with the ducts of a router. Several routers can be tried on one design. */
  readonly by: (router: Building["options"]["router"]) => Building;
}

/** The part of `addAir` that is the same for every router: the design, which is settled with `search`. */
export function fitAir(input: Building, design?: AirDesign): FittedAir {
  const building = withCongestion(readyForAir(input, "addAir"), design);
  const survey = new Survey(building);
  const obstacles = obstaclesOf(building);
  const settled = building.source && !design
    ? fittest(survey, obstacles).built
    : withinFanPressure(survey, obstacles, design);
  // A plan that misses vents is often dropped for another, so this waits until it is wanted.
  const findUnreachable = once(() => unreachableVents(survey, settled.design, obstacles, settled.air));
  const by: FittedAir["by"] = (router) => {
    const unreachable = findUnreachable();
    const { air, skipped } = router === "search" ? settled : settled.by(router);
    const coil = air.parts.find(({ kind }) => kind === "coil");
    const outdoorUnit = coil && outdoorUnitFor(survey, flatten(coil.ports[0].at));
    const ducts = ductworkOf(air.parts);
    return showBuilding({
      ...building,
      options: router === building.options.router ? building.options : { ...building.options, router },
      air: {
        ...air,
        ...unreachable.length && { unreachable },
        hangers: hangDucts(obstacles, air, ducts, supportOf(survey)),
      },
      holes: [...cutHoles(building, ducts), ...transferHoles(building, air.transfers)],
      obstacles: outdoorUnit ? [...building.obstacles, outdoorUnit] : building.obstacles,
      skipped: [...building.skipped, ...skipped],
      waived: building.options.air.waive ?? [],
    });
  };
  return { missed: settled.missed, by };
}

// Nobody left room for ducts in the user's own building, so only laying them shows which system fits.
function fittest(survey: Survey, obstacles: Obstacles): { design: AirDesign; built: Ducted } {
  let best: { design: AirDesign; built: Ducted; missed: number } | undefined;
  for (const design of ownBuildingDesigns(survey)) {
    const built = ducted(survey, obstacles, design);
    // A unit that stands against its risers keeps its place even where the architect has put something.
    const clashes = ({ body }: AirMover): boolean => obstacles.near(body).some(({ kind }) => !isPlate(kind));
    const streams = new Map(design.units.map(({ id, streams }) => [id, streams.length]));
    const isLost = (part: AirPart): boolean =>
      isVent(part) ? !!part.unrouted : isMover(part) && (part.ports.length < streams.get(part.id)! || clashes(part));
    // By flow, so that a louvre or a unit counts for all the rooms behind it.
    const missed = built ? sumOf(built.air.parts.filter(isLost), ({ ports }) => ports[0]?.flow ?? 0) : Infinity;
    if (built && missed < (best?.missed ?? Infinity)) best = { design, built, missed };
    if (!missed) break;
  }
  if (best) return best;
  throw new Refusal(`${survey.building.name} has no place for a central unit. Set air.system to "heat-recovery".`);
}

// As in Manual D: where a furnace's fan cannot overcome its ducts, they are laid again for less friction.
function withinFanPressure(survey: Survey, obstacles: Obstacles, given?: AirDesign): Ducted {
  const { building, figures } = survey;
  let design = given ?? designSystems(survey);
  const first = ducted(survey, obstacles, design);
  if (!first) {
    throw new PlantRefusal("The attic has no place for a unit with its ducts and its service space.", "closet");
  }
  const isInWall = (part: AirPart): boolean =>
    isMover(part) && part.storey < 0 && obstacles.near(part.body).some(({ kind }) => kind === "outside wall");
  if (!given && first.air.parts.some(isInWall)) {
    throw new PlantRefusal("The foundation wall leaves no room for a unit under the shaft.", "closet");
  }
  if (!given && first.missedRiser && building.roofs.length && !building.options.air.congestion) {
    throw new PlantRefusal("The roof leaves no way from a unit in the attic to its shaft.", "closet");
  }
  const furnace = design.units.find(({ kind }) => kind === "furnace");
  if (!furnace || building.options.air.waive?.includes("furnace-pressure") || first.missed) return first;
  const pressureOf = (built: BuiltAir): number =>
    pressureView(built).fans.find(({ id }) => id === furnace.id)!.pressure;
  let best = { built: first, pressure: pressureOf(first) };
  let tooSmall: ShaftRefusal | undefined;
  for (const ease of EASES) {
    if (best.pressure <= figures.furnacePressure) return best.built;
    const eased = new Survey(building, ease);
    try {
      design = given ?? designSystems(eased);
    } catch (error) {
      if (!(error instanceof ShaftRefusal)) throw error;
      tooSmall ??= error;
    }
    const built = ducted(eased, obstacles, design);
    if (built && !built.missed && pressureOf(built) < best.pressure) best = { built, pressure: pressureOf(built) };
  }
  if (best.pressure <= figures.furnacePressure || given) return best.built;
  const problem = `The furnace must overcome ${
    Math.ceil(best.pressure)
  } Pa, and can give ${figures.furnacePressure} Pa.`;
  if (tooSmall) throw tooSmall;
  const inAttic = !furnace.streams[0].facesRiser;
  if (design.risers.length && (!inAttic || building.options.air.plant)) {
    // The shaft limits the size of its risers, whatever the friction rate.
    throw new ShaftRefusal(`${problem} With air.system "heat-recovery" its ducts would carry less air.`, WIDER_RISERS);
  }
  if (inAttic && (design.risers.length || !building.options.air.congestion)) throw new PlantRefusal(problem, "closet");
  return best.built;
}

// Undefined if a unit that stands on a floor finds no place.
function ducted(survey: Survey, obstacles: Obstacles, design: AirDesign): Ducted | undefined {
  const { job, layoutsBy } = layDucts(survey, design, obstacles);
  const layouts = layoutsBy("search");
  const placed = new Set(flatMap(layouts, ({ sites }) => sites).map(({ unit }) => unit));
  if (!design.units.every(({ id, hung }) => hung || placed.has(id))) return undefined;
  const by: Ducted["by"] = (router) => buildAir(job, layoutsBy(router));
  const missedRiser = design.risers.some(({ id }) => job.missed.includes(id));
  return { ...buildAir(job, layouts), design, missed: job.missed.length, missedRiser, by };
}

// Without what an earlier air system left, and with the fittings that hoods and extract rates depend on.
function readyForAir(input: Building, stage: string): Building {
  const building = stageInput(input, stage);
  const obstacles = building.obstacles.filter(({ kind }) => kind !== "outdoorUnit" && !CONGESTION_KINDS.includes(kind));
  const bare = {
    ...building,
    air: emptyAir(),
    holes: [],
    obstacles,
    skipped: building.skipped.filter(({ what }) => !UNIT_ID.test(what)),
  };
  return building.source?.ifc ? bare : withFixtures(bare, catalogueOf(building.options.furniture));
}

// Rods reach the slab overhead. In an attic, ducts stand on the floor.
function supportOf(survey: Survey): AnchorHeight {
  const heights = new Map<number, number>();
  for (const storey of survey.building.storeys) {
    if (storey.kind !== "roof") {
      heights.set(storey.level, storey.kind === "attic" ? storey.elevation : survey.soffitOf(storey));
    }
  }
  const { plumbLine } = survey;
  if (!plumbLine) return (storey) => heights.get(storey);
  // A duct that only just leaves the headroom has no room for a bar under it, and is strapped to the slab.
  return (storey, at, under) => {
    const floor = survey.storey(storey)!.elevation + (survey.spaceAt(storey, at)?.step ?? 0);
    return under - BAR_DEPTH < floor + HEADROOM ? undefined : plumbLine(at, under)[0];
  };
}
