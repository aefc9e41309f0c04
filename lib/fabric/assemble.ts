import { intersectionOf } from "../geometry/booleans.ts";
import { centroidOf, contains, type Polygon, type Ring } from "../geometry/polygon.ts";
import { distance2 } from "../geometry/vec2.ts";
import { type Building, emptyBuilding, type Shaft, type Space, type Storey } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Draft } from "../model/draft.ts";
import { Refusal } from "../model/errors.ts";
import type { Slab, Stair, Wall } from "../model/fabric.ts";
import { flatMap } from "../model/lists.ts";
import { withValidOptions } from "../model/options.ts";
import { streamOf } from "../model/random.ts";
import { described, requireSettled } from "../model/require_building.ts";
import { capitalised } from "../model/text.ts";
import { isOutdoors, isWell, type RoomUse } from "../model/uses.ts";
import { type BuildingPlan, OUTSIDE_WALL, type StairPlan, type StoreyPlan, wallShare } from "../plan/plan.ts";
import { decksOf, outdoorFloor } from "./decks.ts";
import { elementId, levelTag } from "./ids.ts";
import { holdsRisers } from "./shafts.ts";
import { PARAPET_HEIGHT, parapetsOf, terracesOf, withWells } from "./slabs.ts";
import { stairShape } from "./stairs.ts";
import { type FloorShapes, floorShapes } from "./wall_shapes.ts";

/** A planned storey with its heights and shapes worked out. */
interface Floor {
  readonly plan: StoreyPlan;
  readonly storey: Storey;
  readonly shapes: FloorShapes;
  /** One for each cell, unless its walls fill it. */
  readonly spaces: readonly (Space | undefined)[];
}

const GROUND_SLAB = 0.2;
const CEILING = 0.02; // Thicknesses in metres.
// In minutes, after the IBC. From four storeys up, wells and floors need the `tall` rating.
const FIRE_RATING = { dwelling: 60, low: 60, tall: 120, tallFrom: 4 } as const;
const BARE_USES: readonly RoomUse[] = ["stair", "lift", "shaft", "plant", "workshop", "basement", "crawlspace"];
const FACADES = { house: ["brick", "siding"], apartments: ["brick", "plaster"], other: ["concrete", "brick"] } as const;
const LABELS: Partial<Record<RoomUse, string>> = {
  living: "Living room",
  dining: "Dining room",
  meeting: "Meeting room",
  plant: "Plant room",
  wc: "WC",
  utility: "Utility room",
  openOffice: "Open office",
};

/** Turns a plan into spaces, walls, slabs, ceilings and stairs. Doors and windows come later. */
export function assemble(plan: BuildingPlan): Building {
  requirePlan(plan);
  const { options, type, site, shafts } = withValidOptions(plan);
  const house = type === "house";
  const facade = streamOf(options.seed, "facade").pick(FACADES[house || type === "apartments" ? type : "other"]);
  const floors = stack(plan);
  const storeys = floors.map(({ storey }) => storey);
  const walls: Wall[] = [];
  const stairs: Stair[] = [];
  const slabs: Slab[] = [];
  const structure = house ? "planks" : "concrete";
  const lowest = storeys[0];
  const fireRating = FIRE_RATING[floors.length < FIRE_RATING.tallFrom ? "low" : "tall"];
  const addSlabs = (storey: number, parts: Polygon[], slab: Omit<Slab, "id" | "storey" | "outline">): void => {
    const first = slabs.findLastIndex((other) => other.storey !== storey || other.kind !== slab.kind) + 1;
    for (const outline of parts) {
      slabs.push({ id: elementId(`${slab.kind}-slab`, storey, slabs.length - first), storey, outline, ...slab });
    }
  };
  const ground = { top: lowest.elevation, thickness: GROUND_SLAB, material: lowest.level < 0 ? "concrete" : structure };
  addSlabs(lowest.level, [lowest.outline], { kind: "ground", ...ground });

  floors.forEach((floor, i) => {
    const { level, elevation, height, ceilingHeight, outline } = floor.storey;
    const next: Floor | undefined = floors[i + 1];
    const terraces = next ? terracesOf(outline, next.storey.outline) : [];
    // A house's timber floors stop inside its walls, so that they do not show as stripes on the facade.
    const inset = house && (!next || terracesOf(next.storey.outline, outline).length === 0);
    const plate = inset ? floor.shapes.inner : next?.storey.outline ?? outline;
    const hasWings = inset && terraces.length > 0;
    walls.push(...wallsOf(floor, house, facade, inset, fireRating));
    const climbs = next ? stairsOf(floor, next, floors[i + 2], house) : [];
    stairs.push(...climbs.map(({ stair }) => stair));
    for (const space of floor.spaces) {
      if (!space || !hasCeiling(space, floor.plan, shafts)) continue;
      const wells = climbs.filter(({ stair }) => stair.space === space.id).map(({ well }) => well);
      const top = elevation + ceilingHeight + CEILING;
      const material = house || space.dwelling ? "paint" : "ceilingTile";
      addSlabs(level, withWells(space.outline, wells), {
        kind: "ceiling",
        top,
        thickness: CEILING,
        space: space.id,
        material,
      });
    }
    const over = { top: elevation + height, thickness: floor.plan.slabThickness, material: structure };
    if (next) {
      const wells = [...climbs.map(({ well }) => well), ...liftWells(floor, next)];
      const covered = hasWings ? intersectionOf([plate], [next.storey.outline]) : [plate];
      const floorSlab = { kind: "floor", ...over, ...house ? {} : { fireRating } } as const;
      addSlabs(level + 1, flatMap(covered, (part) => withWells(part, wells)), floorSlab);
      addSlabs(level + 1, hasWings ? terracesOf(plate, next.storey.outline) : terraces, { kind: "roof", ...over });
      if (terraces.length && !house) {
        walls.push(...parapetsOf(outline, level + 1, over.top, facade, next.storey.outline));
      }
    } else {
      addSlabs(level + 1, [plate], { kind: house ? "floor" : "roof", ...over });
      if (house) return;
      walls.push(...parapetsOf(outline, level + 1, over.top, facade));
      storeys.push(roofStorey(level + 1, over.top, outline));
    }
  });
  floors.forEach(({ plan, storey, spaces }, i) => {
    const decks = flatMap(
      spaces,
      (space, k) =>
        space && isOutdoors(space.use) ? decksOf(space, plan.spaces[k].cell, storey, floors[i - 1]?.storey) : [],
    );
    slabs.push(...decks.map((deck, k) => ({ id: elementId("deck", storey.level, k), ...deck })));
  });
  const spaces = flatMap(floors, (floor) => floor.spaces.filter((space) => space !== undefined));
  return showBuilding({ ...emptyBuilding(options, type, site), storeys, spaces, shafts, walls, slabs, stairs });
}

function requirePlan(plan: BuildingPlan): void {
  requireSettled(plan, "assemble");
  if (Array.isArray(plan?.storeys) && plan.storeys[0]?.spaces) return;
  throw new Refusal(`assemble takes a plan, whose storeys hold spaces, and was given ${described(plan)}.`);
}

function stack({ storeys, type, shafts }: BuildingPlan): Floor[] {
  const heightOf = (plan: StoreyPlan): number =>
    plan.ceilingHeight + plan.voidDepth + plan.beamDepth + plan.slabThickness;
  const shapesByPlan = new Map<string, FloorShapes>();
  let elevation = storeys.reduce((sum, plan) => plan.level < 0 ? sum - heightOf(plan) : sum, 0);
  return storeys.map((plan) => {
    const { level, kind, ceilingHeight, voidDepth, outline, corridors } = plan;
    const height = heightOf(plan);
    const shapes = shapesByPlan.get(plan.plan) ?? shapesOf(plan, type);
    shapesByPlan.set(plan.plan, shapes);
    // Only the ground floor has an entrance, so it never shares its openings.
    const shared = level === 0 && storeys.some((other) => other !== plan && other.plan === plan.plan);
    if (level === 0) elevation = 0;
    const storey: Storey = {
      id: `storey-${levelTag(level)}`,
      level,
      name: kind !== "floor" ? capitalised(kind) : level === 0 ? "Ground floor" : `Floor ${level}`,
      kind,
      elevation,
      height,
      ceilingHeight,
      voidDepth,
      outline,
      corridors,
      plan: shared ? `${plan.plan}-ground` : plan.plan,
    };
    elevation += height;
    return { plan, storey, shapes, spaces: spacesOf(plan, shapes, height - plan.slabThickness, shafts) };
  });
}

function shapesOf({ spaces, outline, level }: StoreyPlan, type: BuildingPlan["type"]): FloorShapes {
  const indoors = spaces.filter(({ use }) => !isOutdoors(use));
  const outdoors = spaces.slice(indoors.length);
  if (!outdoors.every(({ use }) => isOutdoors(use))) {
    throw new Refusal(
      `Level ${level} lists a balcony, a terrace or a porch before a room. Put them last in its spaces.`,
    );
  }
  const shapes = floorShapes(
    indoors.map(({ cell }) => cell),
    outline,
    OUTSIDE_WALL[type === "house" ? "house" : "block"],
    (own, other) => wallShare(spaces[own], spaces[other], type),
  );
  return { ...shapes, rooms: [...shapes.rooms, ...outdoors.map(({ cell }) => outdoorFloor(cell, outline, level))] };
}

function spacesOf(plan: StoreyPlan, { rooms }: FloorShapes, clear: number, shafts: readonly Shaft[]): Floor["spaces"] {
  const { level } = plan;
  const labels = plan.spaces.map(({ use, name }) => name ?? LABELS[use] ?? capitalised(use));
  const counts = new Map<string, number>();
  return plan.spaces.map(({ use, axis, dwelling, enteredFrom, open, ways }, i) => {
    const outline = rooms[i];
    if (!outline) return undefined;
    const label = labels[i];
    const number = (counts.get(label) ?? 0) + 1;
    counts.set(label, number);
    const space: Draft<Space> = {
      id: elementId("space", level, i),
      storey: level,
      use,
      name: number === 1 && labels.lastIndexOf(label) === i ? label : `${label} ${number}`,
      outline,
      height: isOutdoors(use) || hasCeiling({ use, outline }, plan, shafts) ? plan.ceilingHeight : clear,
      voidDepth: hasCeiling({ use, outline }, plan, shafts) ? plan.voidDepth : 0,
      axis,
    };
    if (dwelling !== undefined) space.dwelling = `${levelTag(level)}-${dwelling}`;
    if (enteredFrom !== undefined && rooms[enteredFrom]) space.enteredFrom = elementId("space", level, enteredFrom);
    if (open) space.open = open;
    if (ways?.length) {
      space.ways = ways.filter(({ to }) => to === undefined || rooms[to]).map(({ to, kind, near }) => (
        { ...to !== undefined && { to: elementId("space", level, to) }, kind, ...near && { near } }
      ));
    }
    return space;
  });
}

function hasCeiling(
  space: Pick<Space, "use" | "outline">,
  plan: StoreyPlan,
  shafts: readonly Shaft[],
): boolean {
  return plan.voidDepth > 0 && (plan.ceilingsIn?.includes(space.use) ?? true) && !BARE_USES.includes(space.use) &&
    !isOutdoors(space.use) &&
    !holdsRisers(space, shafts);
}

function wallsOf(
  { plan, storey, shapes, spaces }: Floor,
  house: boolean,
  facade: string,
  pastSlab: boolean,
  coreRating: number,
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
    if (!outside && core) wall.fireRating = coreRating;
    else if (!outside && one?.dwelling !== other?.dwelling) wall.fireRating = FIRE_RATING.dwelling;
    return wall;
  });
}

function stairsOf(floor: Floor, next: Floor, after: Floor | undefined, house: boolean): { stair: Stair; well: Ring }[] {
  const holding = (where: Floor | undefined, { front }: StairPlan): Space | undefined =>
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

function liftWells(floor: Floor, next: Floor): Ring[] {
  const lifts = ({ spaces }: Floor): Polygon[] =>
    flatMap(spaces, (space) => space?.use === "lift" ? [space.outline] : []);
  const below = lifts(floor);
  return lifts(next).map(({ outer }) => outer).filter((well) => below.some((lift) => contains(lift, centroidOf(well))));
}

function roofStorey(level: number, elevation: number, outline: Polygon): Storey {
  const heights = { elevation, height: PARAPET_HEIGHT, ceilingHeight: PARAPET_HEIGHT, voidDepth: 0 };
  return { id: `storey-${level}`, level, name: "Roof", kind: "roof", ...heights, outline, corridors: [], plan: "roof" };
}
