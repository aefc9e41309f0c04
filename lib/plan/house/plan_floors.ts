import { areaOf, type Bounds2, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { cheapest, cheapestFirst, listOf, sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { Random } from "../../model/random.ts";
import { isWet } from "../../model/uses.ts";
import type { SpacePlan } from "../plan.ts";
import { boxArea } from "./boxes.ts";
import { type CoreNeeds, drawCore, type HouseCore, isClearOf } from "./core.ts";
import type { FloorLayout } from "./floor.ts";
import { fromPattern, hostsOf, withSurroundings } from "./from_pattern.ts";
import { drawHalls, surroundingsOf } from "./halls.ts";
import { hasPatterns } from "./patterns.ts";
import { withLeftoversUsed } from "./leftovers.ts";
import { type Annexes, drawBody, type Massing, seededMassing } from "./outline.ts";
import { placeRooms } from "./place_rooms.ts";
import { bareMinimum, fittedTo, type FloorKind, type HouseProgram, type WantedRoom } from "./program.ts";
import { addOutdoors, centrelinesOf, spacesOf } from "./spaces.ts";
import { hasNeck, holdsInTrueShapes } from "./true_shapes.ts";
import { withWardrobes } from "./wardrobes.ts";
import { garageDoorOf } from "./ways.ts";

/** All that is settled before a house's rooms are laid out. */
export interface HouseBrief {
  readonly options: ResolvedOptions;
  /** The outline of a footprint. A seeded house gets one for each trial, from `annexes`. */
  readonly massing: Massing;
  readonly annexes: Annexes | undefined;
  readonly program: HouseProgram;
  readonly kinds: readonly FloorKind[];
  readonly needs: CoreNeeds;
  /** Whether the furnace stands at the foot of the shaft. */
  readonly hasFurnaceCloset: boolean;
}

/** The floors of a house from the ground up, around their core. */
export interface HouseFloors {
  readonly core: HouseCore;
  readonly floors: readonly { outline: Polygon; corridors: Segment[]; spaces: readonly SpacePlan[] }[];
}

const HALLS = 3; // Drawn for each floor.
const KEPT = { alone: 3, afterPattern: 2 }; // Layouts of a floor that go on after each room.
const MOST_TRIALS = 80;
const HOPEFUL_TRIALS = 12; // If none of these gives a plan, the outline is cramped.
const GROWTH = 0.02; // Of a seeded body, for each further trial that gives no plan.
const PATTERN_TRIALS = { seeded: 10, given: 2 };
const PATTERN_BODY = { mostArea: 190, leastShare: 0.55 }; // In m², and of the ground floor.
const ROOM_AREA = 15; // m² of floor for each room of a large house.
const STAIR_AREA = 8; // m²
const LOWER_HALL = 2; // m, the least length of a hall that has no attic over it.
// The cost for each room at which a plan is good enough, and how much each further core eases that.
const GOOD = { cost: 1.4, easing: 0.2 };

/** The floors of a house as rectangles, and their cost for each room. */
interface Trial {
  readonly core: HouseCore;
  readonly layouts: readonly FloorLayout[];
  readonly cost: number;
}

/**
 * Lays a house's rooms out. A body of ordinary size takes a pattern. Where there is none, or it turns out poorly, the
 * rooms are cut one by one from the floor around a core.
 */
export function planFloors(brief: HouseBrief, random: Random): HouseFloors | undefined {
  const { massing, kinds, annexes } = brief;
  const body = boxArea(massing.body);
  const takesPattern = kinds.every(hasPatterns) && !annexes?.losesEnd && body <= PATTERN_BODY.mostArea &&
    (annexes !== undefined || body >= PATTERN_BODY.leastShare * areaOf(massing.ground));
  const byPattern = takesPattern ? PATTERN_TRIALS[annexes ? "seeded" : "given"] : 0;
  // Each trial of a large house takes long, and its many rooms even out.
  const easing = GOOD.easing * Math.max(1, areaOf(massing.ground) / PATTERN_BODY.mostArea) ** 2;
  let tried: Trial[] = [];
  for (let i = 0; i < MOST_TRIALS; i++) {
    const trial = i < byPattern
      ? patternTrial(brief, random)
      : cutTrial(brief, tried.length ? 0 : Math.max(0, i - HOPEFUL_TRIALS), random);
    if (trial) tried = cheapestFirst([...tried, trial], ({ cost }) => cost);
    while (tried.length && (tried[0].cost <= GOOD.cost + easing * i || i === MOST_TRIALS - 1)) {
      const { core, layouts } = tried.shift()!;
      const floors = withSpaces(brief, core, layouts, i < MOST_TRIALS / 2, random);
      if (floors) return floors;
    }
  }
}

/** The ground floor's pattern decides the core, and on a seeded outline the body too. */
function patternTrial(brief: HouseBrief, random: Random): Trial | undefined {
  const { annexes, kinds, needs } = brief;
  const layouts: FloorLayout[] = [];
  let massing = annexes ? undefined : brief.massing;
  let core: HouseCore | undefined;
  for (const [level, kind] of kinds.entries()) {
    const around = massing &&
      surroundingsOf(level ? massing.upper : massing.ground, massing.body, undefined, lowPartsOn(massing, level));
    const isFree = !massing && !brief.options.house.area;
    const wanted = isFree ? brief.program.floors[0] : wantedOn(brief, massing ?? brief.massing, level);
    const task = {
      kind,
      core,
      needs,
      around,
      body: massing?.body,
      endWidth: annexes?.endWidth ?? 0,
      areas: annexes?.bodyAreas ?? [0, Infinity],
      hallLength: hallLengthOn(brief, level),
      wetBelow: wetRoomsOf(layouts.at(-1)),
      wingArea: around
        ? sumOf(around.vacancies, ({ box }) => boxArea(box))
        : annexes!.wing.count * annexes!.wing.width * annexes!.wing.depth,
      awaitsEnsuite: wanted.some(({ type }) => type.kind === "utility") &&
        brief.program.floors[level + 1]?.some(({ type }) => type.kind === "ensuite"),
      awaitsGarage: !massing && annexes!.garage !== undefined,
    };
    const found = fromPattern(task, wanted, random);
    if (!found) return undefined;
    core = found.core;
    massing ??= seededMassing(found.sketch.body, annexes!, random, hostsOf(found));
    const layout = withSurroundings(found, around ?? surroundingsOf(massing.ground, massing.body, massing.garage, []));
    const left = [...found.held, ...found.sketch.unplaced];
    const best = finished(brief, core, level, placeRooms([layout], left, KEPT.afterPattern).slice(0, 1));
    if (!best) return undefined;
    layouts.push(best);
  }
  return annexes || isClearOf(massing!.range, core!) ? trialOf(brief, core!, layouts) : undefined;
}

/**
 * The core is drawn first, and each floor's rooms are cut from what it leaves. After `setbacks`, a seeded body grows,
 * and on any other the rooms shrink.
 */
function cutTrial(brief: HouseBrief, setbacks: number, random: Random): Trial | undefined {
  const { options, annexes, kinds, needs } = brief;
  const mayGrow = annexes && !options.house.area;
  const isCramped = setbacks > 0 && !mayGrow;
  const grown = mayGrow ? { ...annexes, bodyArea: annexes.bodyArea * (1 + GROWTH * setbacks) } : annexes;
  const massing = grown ? seededMassing(drawBody(options, grown, random), grown, random) : brief.massing;
  const core = drawCore(massing, needs, random);
  if (!core) return undefined;
  const layouts: FloorLayout[] = [];
  for (const [level, kind] of kinds.entries()) {
    const task = {
      kind,
      core,
      outline: level ? massing.upper : massing.ground,
      garage: level ? undefined : massing.garage,
      lowParts: lowPartsOn(massing, level),
      hallLength: hallLengthOn(brief, level),
      wetBelow: wetRoomsOf(layouts.at(-1)),
    };
    const wanted = wantedOn(brief, massing, level);
    const starts = listOf(HALLS, () => drawHalls(task, random));
    const best = finished(
      brief,
      core,
      level,
      placeRooms(starts, isCramped ? bareMinimum(wanted) : wanted, KEPT.alone).slice(0, 2),
    );
    if (!best) return undefined;
    layouts.push(best);
  }
  return trialOf(brief, core, layouts);
}

function trialOf({ program, massing }: HouseBrief, core: HouseCore, layouts: readonly FloorLayout[]): Trial {
  const rooms = Math.max(
    sumOf(program.floors, ({ length }) => length),
    layouts.length * areaOf(massing.upper) / ROOM_AREA,
  );
  return { core, layouts, cost: sumOf(layouts, ({ cost }) => cost) / rooms };
}

/** The best of some layouts, once their spare floor is used. */
function finished(
  brief: HouseBrief,
  core: HouseCore,
  level: number,
  placed: readonly FloorLayout[],
): FloorLayout | undefined {
  const whole = placed.filter(({ cost }) => cost < Infinity)
    .map((layout) =>
      withGarageJudged(withLeftoversUsed(layout, core, hallLengthOn(brief, level), brief.program.spare))
    );
  return cheapest(whole, ({ cost }) => cost);
}

function wantedOn(
  { options, program, kinds, needs }: HouseBrief,
  { ground, upper, garage }: Massing,
  level: number,
): WantedRoom[] {
  const area = areaOf(level ? upper : ground) - (garage && !level ? boxArea(garage) : 0);
  return fittedTo(options, program, level, area - circulationOf(kinds[level], needs, area));
}

function lowPartsOn({ lowParts }: Massing, level: number): readonly Bounds2[] {
  return level === 1 ? lowParts : [];
}

function hallLengthOn({ kinds, needs }: HouseBrief, level: number): number {
  return level === kinds.length - 1 ? needs.hallLength : LOWER_HALL;
}

function wetRoomsOf(layout: FloorLayout | undefined): Bounds2[] | undefined {
  return layout?.rooms.filter(({ type }) => isWet(type.use)).map(({ box }) => box);
}

/** The floor that the hall, the stair and the shaft are likely to take, in m². */
function circulationOf(kind: FloorKind, { rise, shaft, hallWidth }: CoreNeeds, area: number): number {
  const hall = hallWidth * Math.sqrt(area) * (kind === "day" ? 0.5 : 0.75);
  return hall + (rise ? STAIR_AREA : 0) + (shaft ? shaft.length * shaft.depth : 0);
}

function withGarageJudged(layout: FloorLayout): FloorLayout {
  const garage = layout.rooms.find(({ type }) => type.use === "garage");
  return garage ? { ...layout, cost: layout.cost + (garageDoorOf(layout, garage)?.cost ?? Infinity) } : layout;
}

function withSpaces(
  { options: { house, footprint }, program: { features }, hasFurnaceCloset }: HouseBrief,
  core: HouseCore,
  layouts: readonly FloorLayout[],
  shunsNecks: boolean,
  random: Random,
): HouseFloors | undefined {
  const floors: HouseFloors["floors"][number][] = [];
  for (const [level, bare] of layouts.entries()) {
    const layout = features.wardrobes ? withWardrobes(bare) : bare;
    const { outline } = layout.frame;
    const spaces = spacesOf(layout, core, level === 0 && hasFurnaceCloset ? "closet" : "shaft", features, random);
    if (!spaces || (footprint && !holdsInTrueShapes(spaces, outline))) return undefined;
    // Some outlines have a neck of their own, which every plan must live with.
    if (footprint && shunsNecks && spaces.some(hasNeck)) return undefined;
    if (level === 0 && !addOutdoors(spaces, outline, features, random)) return undefined;
    floors.push({ outline, corridors: centrelinesOf(layout), spaces: spaces.map(({ kind: _, ...space }) => space) });
  }
  return hasWhatWasAsked(floors, house) ? { core, floors } : undefined;
}

/** The rooms that the user asked for are there already. These features come after them, where the plan has room. */
function hasWhatWasAsked(floors: HouseFloors["floors"], house: ResolvedOptions["house"]): boolean {
  const has = (test: (space: SpacePlan, all: readonly SpacePlan[]) => boolean | undefined): boolean =>
    floors.some(({ spaces }) => spaces.some((space) => test(space, spaces)));
  const opensKitchen = ({ use, ways }: SpacePlan, all: readonly SpacePlan[]): boolean | undefined =>
    ways?.some(({ to, kind }) => {
      const uses = [use, all[to!]?.use];
      return kind !== "door" && uses.includes("kitchen") && (uses.includes("living") || uses.includes("dining"));
    });
  return (!house.porch || has(({ use }) => use === "porch")) &&
    (!house.terrace || has(({ use }) => use === "terrace")) &&
    (!house.wardrobes || has(({ name }) => name?.endsWith("wardrobe"))) && (!house.openKitchen || has(opensKitchen));
}
