import { intersectionOf } from "../geometry/booleans.ts";
import { centroidOf, contains, type Polygon, type Ring } from "../geometry/polygon.ts";
import { distance2 } from "../geometry/vec2.ts";
import { type Building, emptyBuilding, type Shaft, type Space, type Storey } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Draft } from "../model/draft.ts";
import { Refusal } from "../model/errors.ts";
import type { MaterialName, Slab, Stair, Wall } from "../model/fabric.ts";
import { flatMap } from "../model/lists.ts";
import { withValidOptions } from "../model/options.ts";
import { streamOf } from "../model/random.ts";
import { described, requireSettled } from "../model/require_building.ts";
import { isOutdoors, isWell } from "../model/uses.ts";
import type { BuildingPlan, StairPlan } from "../plan/plan.ts";
import { decksOf } from "./decks.ts";
import { elementId } from "./ids.ts";
import { PARAPET_HEIGHT, parapetsOf, uncoveredParts, withWells } from "./slabs.ts";
import { hasCeiling, type StackedStorey, stackStoreys } from "./stack.ts";
import { stairShape } from "./stairs.ts";

/** What a building is made of. */
interface Construction {
  readonly house: boolean;
  readonly facade: MaterialName;
  readonly floors: MaterialName;
  /** Of its core walls and floors, in minutes. A house has none. */
  readonly fireRating: number;
}

/** A stair, and the hole that it needs in what is over it. */
interface StairWithWell {
  readonly stair: Stair;
  readonly well: Ring;
}

type UnnumberedSlab = Omit<Slab, "id">;

const GROUND_SLAB = 0.2; // m thick
const CEILING = 0.02; // m thick
// In minutes, after the IBC. From four storeys up, wells and floors need the `tall` rating.
const FIRE_RATING = { dwelling: 60, low: 60, tall: 120, tallFrom: 4 } as const;
const FACADES = {
  house: ["brick", "siding", "plaster"],
  apartments: ["brick", "plaster"],
  other: ["concrete", "brick"],
} as const;

/**
 * Turns a plan into spaces, walls, slabs, ceilings, decks and stairs. Doors and windows come later.
 *
 * @example
 * ```ts
 * import { assemble, generate } from "@ductwright/ductwright";
 *
 * const { options, site } = generate({ seed: 7 });
 * const outline = { outer: [[0, 0], [6, 0], [6, 4], [0, 4]], holes: [] } as const;
 * const heights = { ceilingHeight: 2.5, voidDepth: 0, beamDepth: 0, slabThickness: 0.2 };
 * const spaces = [{ use: "living", cell: outline, axis: 0 }] as const;
 * const storey = { level: 0, kind: "floor", plan: "cabin", outline, corridors: [], spaces, ...heights } as const;
 * const cabin = assemble({ type: "house", options, site, shafts: [], storeys: [storey] });
 * console.log(cabin.walls.length);
 * ```
 */
export function assemble(plan: BuildingPlan): Building {
  requirePlan(plan);
  const { options, type, site, shafts } = withValidOptions(plan);
  const floors = stackStoreys(plan);
  const house = type === "house";
  const construction: Construction = {
    house,
    facade: streamOf(options.seed, "facade").pick(FACADES[house || type === "apartments" ? type : "other"]),
    floors: house ? "planks" : "concrete",
    fireRating: FIRE_RATING[floors.length < FIRE_RATING.tallFrom ? "low" : "tall"],
  };
  const storeys = floors.map(({ storey }) => storey);
  const walls: Wall[] = [];
  const stairs: Stair[] = [];
  const slabs = [groundSlab(storeys[0], construction)];
  floors.forEach((floor, i) => {
    const { level, elevation, height, outline } = floor.storey;
    const next = floors.at(i + 1);
    const climbs = next ? stairsOf(floor, next, floors[i + 2], house) : [];
    // A house's timber floors stop inside its walls, so that they do not show as stripes on the facade.
    const inset = house && (!next || uncoveredParts(next.storey.outline, outline).length === 0);
    const cover = slabsOver(floor, next, climbs, inset, construction);
    walls.push(...wallsOf(floor, construction, inset));
    stairs.push(...climbs.map(({ stair }) => stair));
    slabs.push(...ceilingsOf(floor, climbs, shafts, house), ...cover);
    if (house || !cover.some(({ kind }) => kind === "roof")) return;
    walls.push(...parapetsOf(outline, level + 1, elevation + height, construction.facade, next?.storey.outline));
    if (!next) storeys.push(roofStorey(level + 1, elevation + height, outline));
  });
  slabs.push(...flatMap(floors, (floor, i) => decksOn(floor, floors[i - 1])));
  const spaces = flatMap(floors, (floor) => floor.spaces.filter((space) => space !== undefined));
  const fabric = { storeys, spaces, shafts, walls, slabs: numbered(slabs), stairs };
  return showBuilding({ ...emptyBuilding(options, type, site), ...fabric });
}

function requirePlan(plan: BuildingPlan): void {
  requireSettled(plan, "assemble");
  if (Array.isArray(plan?.storeys) && plan.storeys[0]?.spaces) return;
  throw new Refusal(`assemble takes a plan, whose storeys hold spaces, and was given ${described(plan)}.`);
}

function groundSlab({ level, outline, elevation }: Storey, { floors }: Construction): UnnumberedSlab {
  const material = level < 0 ? "concrete" : floors;
  return { storey: level, outline, kind: "ground", top: elevation, thickness: GROUND_SLAB, material };
}

function ceilingsOf(
  { plan, storey, spaces }: StackedStorey,
  climbs: readonly StairWithWell[],
  shafts: readonly Shaft[],
  house: boolean,
): UnnumberedSlab[] {
  const top = storey.elevation + storey.ceilingHeight + CEILING;
  return flatMap(spaces, (space) => {
    if (!space || !hasCeiling(space, plan, shafts)) return [];
    const wells = climbs.filter(({ stair }) => stair.space === space.id).map(({ well }) => well);
    const material = house || space.dwelling ? "paint" : "ceilingTile";
    return withWells(space.outline, wells).map((outline): UnnumberedSlab => (
      { storey: storey.level, outline, kind: "ceiling", top, thickness: CEILING, space: space.id, material }
    ));
  });
}

/** The floor of the next storey, and a flat roof over what that leaves uncovered. With `inset` they lie inside the walls. */
function slabsOver(
  floor: StackedStorey,
  next: StackedStorey | undefined,
  climbs: readonly StairWithWell[],
  inset: boolean,
  { house, floors: material, fireRating }: Construction,
): UnnumberedSlab[] {
  const { level, elevation, height, outline } = floor.storey;
  const slab = (kind: Slab["kind"], outline: Polygon): UnnumberedSlab => (
    { storey: level + 1, outline, kind, top: elevation + height, thickness: floor.plan.slabThickness, material }
  );
  const own = inset ? floor.shapes.inner : outline;
  if (!next) return [slab(house ? "floor" : "roof", own)];
  const upper = next.storey.outline;
  const stepsBack = uncoveredParts(outline, upper).length > 0;
  const covered = !inset ? [upper] : stepsBack ? intersectionOf([own], [upper]) : [own];
  const wells = [...climbs.map(({ well }) => well), ...liftWells(floor, next)];
  const floors = flatMap(covered, (part) => withWells(part, wells)).map((part) => slab("floor", part));
  return [
    ...house ? floors : floors.map((each) => ({ ...each, fireRating })),
    ...stepsBack ? uncoveredParts(own, upper).map((part) => slab("roof", part)) : [],
  ];
}

function decksOn({ plan, storey, spaces }: StackedStorey, below: StackedStorey | undefined): UnnumberedSlab[] {
  return flatMap(
    spaces,
    (space, i) => space && isOutdoors(space.use) ? decksOf(space, plan.spaces[i].cell, storey, below?.storey) : [],
  );
}

/** Gives slabs their ids, which count those of one kind on one storey. */
function numbered(slabs: readonly UnnumberedSlab[]): Slab[] {
  let index = 0;
  return slabs.map((slab, i) => {
    index = slabs[i - 1]?.kind === slab.kind && slabs[i - 1].storey === slab.storey ? index + 1 : 0;
    return { id: elementId(slab.kind === "deck" ? "deck" : `${slab.kind}-slab`, slab.storey, index), ...slab };
  });
}

function wallsOf(
  { plan, storey, shapes, spaces }: StackedStorey,
  { house, facade, fireRating }: Construction,
  pastSlab: boolean,
): Wall[] {
  return shapes.walls.map(({ from, to, thickness, outline, outside, left, right }, i) => {
    const one = left === undefined ? undefined : spaces[left];
    const other = right === undefined ? undefined : spaces[right];
    const core = !house && ((one && isWell(one.use)) || (other && isWell(other.use)));
    const wall: Draft<Wall> = {
      id: elementId("wall", storey.level, i),
      storey: storey.level,
      from,
      to,
      thickness,
      outline,
      base: storey.elevation,
      height: outside && pastSlab ? storey.height : storey.height - plan.slabThickness,
      kind: outside ? "outside" : core ? "core" : "partition",
      material: outside ? (storey.level < 0 ? "concrete" : facade) : core ? "concrete" : "plaster",
    };
    if (one) wall.left = one.id;
    if (other) wall.right = other.id;
    if (!outside && core) wall.fireRating = fireRating;
    else if (!outside && one?.dwelling !== other?.dwelling) wall.fireRating = FIRE_RATING.dwelling;
    return wall;
  });
}

function stairsOf(
  floor: StackedStorey,
  next: StackedStorey,
  after: StackedStorey | undefined,
  house: boolean,
): StairWithWell[] {
  const holding = (where: StackedStorey | undefined, { front }: StairPlan): Space | undefined =>
    where?.spaces[where.plan.spaces.findIndex(({ stair }) => stair && distance2(stair.front[0], front[0]) < 0.01)];
  const { level, elevation, height } = floor.storey;
  return flatMap(floor.plan.spaces, ({ stair: plan }, i) => {
    const foot = floor.spaces[i];
    const head = plan && holding(next, plan);
    if (!plan || !foot || !head) return [];
    const { well, ...shape } = stairShape({
      plan,
      kind: house ? "house" : "block",
      base: elevation,
      rise: height,
      below: foot.outline,
      above: head.outline,
      continues: holding(after, plan) !== undefined,
    });
    const material = house ? "wood" : "concrete";
    return [{ stair: { id: elementId("stair", level, i), storey: level, space: foot.id, ...shape, material }, well }];
  });
}

function liftWells(floor: StackedStorey, next: StackedStorey): Ring[] {
  const lifts = ({ spaces }: StackedStorey): Polygon[] =>
    flatMap(spaces, (space) => space?.use === "lift" ? [space.outline] : []);
  const below = lifts(floor);
  return lifts(next).map(({ outer }) => outer).filter((well) => below.some((lift) => contains(lift, centroidOf(well))));
}

function roofStorey(level: number, elevation: number, outline: Polygon): Storey {
  const heights = { elevation, height: PARAPET_HEIGHT, ceilingHeight: PARAPET_HEIGHT, voidDepth: 0 };
  return { id: `storey-${level}`, level, name: "Roof", kind: "roof", ...heights, outline, corridors: [], plan: "roof" };
}
