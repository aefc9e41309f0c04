import { areaOf, type Bounds2, type Polygon } from "../../geometry/polygon.ts";
import { cheapest, listOf, sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { Random } from "../../model/random.ts";
import { isWet } from "../../model/uses.ts";
import { boxArea } from "./boxes.ts";
import { type CoreNeeds, drawCore, type HouseCore, isClearOf } from "./core.ts";
import type { FloorLayout } from "./floor.ts";
import { fromPattern, hostsOf, type PatternTask, withSurroundings } from "./from_pattern.ts";
import { drawHalls, surroundingsOf } from "./halls.ts";
import { withLeftoversUsed } from "./leftovers.ts";
import { type Annexes, drawBody, type Massing, seededMassing } from "./outline.ts";
import { placeRooms } from "./place_rooms.ts";
import { bareMinimum, fittedTo, type FloorKind, type HouseProgram, type WantedRoom } from "./program.ts";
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

/** The floors of a house as rectangles, and their cost for each room. */
export interface HouseTrial {
  readonly core: HouseCore;
  readonly layouts: readonly FloorLayout[];
  readonly cost: number;
}

const HALLS = 2; // Drawn for each floor.
const KEPT = { alone: 3, afterPattern: 2, finished: 2 }; // Layouts of a floor that go on after each room, and after all.
const GROWTH = 0.02; // Of a seeded body, for each further trial that gives no plan.
const ROOM_AREA = 15; // m² of floor for each room of a large house.
const STAIR_AREA = 8; // m²
const LOWER_HALL = 2; // m, the least length of a hall that has no attic over it.
const HALL_SPAN = { day: 0.5, other: 0.75 }; // The likely length of a hall, over the side of a square floor.

/** The ground floor's pattern decides the core, and on a seeded outline the body too. */
export function patternTrial(brief: HouseBrief, random: Random): HouseTrial | undefined {
  const { annexes, kinds } = brief;
  const layouts: FloorLayout[] = [];
  let massing = annexes ? undefined : brief.massing;
  let core: HouseCore | undefined;
  for (const level of kinds.keys()) {
    const wanted = massing || brief.options.house.area
      ? wantedOn(brief, massing ?? brief.massing, level)
      : brief.program.floors[0];
    const task = { ...patternTaskOf(brief, massing, level), core, wetBelow: wetRoomsOf(layouts.at(-1)) };
    const found = fromPattern(task, wanted, random);
    if (!found) return undefined;
    core = found.core;
    massing ??= seededMassing(found.sketch.body, annexes!, random, hostsOf(found));
    const around = task.around ?? surroundingsOf(massing.ground, massing.body, massing.garage, []);
    const left = [...found.held, ...found.sketch.unplaced];
    const placed = placeRooms([withSurroundings(found, around)], left, KEPT.afterPattern);
    const best = finished(brief, core, level, placed.slice(0, 1));
    if (!best) return undefined;
    layouts.push(best);
  }
  return annexes || isClearOf(massing!.range, core!) ? trialOf(brief, core!, layouts) : undefined;
}

/** Without `massing`, the floor is the ground floor of a seeded house, and its annexes are still to be built. */
function patternTaskOf(
  brief: HouseBrief,
  massing: Massing | undefined,
  level: number,
): Omit<PatternTask, "core" | "wetBelow"> {
  const { annexes, kinds, needs, program: { floors } } = brief;
  const has = (kind: string, on: number): boolean => floors[on]?.some(({ type }) => type.kind === kind);
  const around = massing &&
    surroundingsOf(outlineOn(massing, level), massing.body, undefined, lowPartsOn(massing, level));
  const wing = annexes?.wing;
  return {
    kind: kinds[level],
    needs,
    around,
    body: massing?.body,
    areas: annexes?.bodyAreas ?? [0, Infinity],
    endWidth: annexes?.endWidth ?? 0,
    hallLength: hallLengthOn(brief, level),
    wingArea: around ? sumOf(around.vacancies, ({ box }) => boxArea(box)) : wing!.count * wing!.width * wing!.depth,
    awaitsEnsuite: has("utility", level) && has("ensuite", level + 1),
    awaitsGarage: !massing && annexes!.garage !== undefined,
  };
}

/**
 * The core is drawn first, and each floor's rooms are cut from what it leaves. After `setbacks`, a seeded body grows,
 * and on any other the rooms shrink.
 */
export function cutTrial(brief: HouseBrief, setbacks: number, random: Random): HouseTrial | undefined {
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
      outline: outlineOn(massing, level),
      garage: level ? undefined : massing.garage,
      lowParts: lowPartsOn(massing, level),
      hallLength: hallLengthOn(brief, level),
      wetBelow: wetRoomsOf(layouts.at(-1)),
    };
    const wanted = wantedOn(brief, massing, level);
    const starts = listOf(HALLS, () => drawHalls(task, random));
    const placed = placeRooms(starts, isCramped ? bareMinimum(wanted) : wanted, KEPT.alone);
    const best = finished(brief, core, level, placed.slice(0, KEPT.finished));
    if (!best) return undefined;
    layouts.push(best);
  }
  return trialOf(brief, core, layouts);
}

function trialOf(
  { program, massing, annexes }: HouseBrief,
  core: HouseCore,
  layouts: readonly FloorLayout[],
): HouseTrial {
  const rooms = Math.max(
    sumOf(program.floors, ({ length }) => length) +
      (annexes ? annexes.wing.count + Number(program.features.garage) : 0),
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
      withGarageJudged(withLeftoversUsed(layout, core, hallLengthOn(brief, level), brief.program.spare, !brief.annexes))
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

function outlineOn({ ground, upper }: Massing, level: number): Polygon {
  return level ? upper : ground;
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
  const hall = hallWidth * Math.sqrt(area) * HALL_SPAN[kind === "day" ? kind : "other"];
  return hall + (rise ? STAIR_AREA : 0) + (shaft ? shaft.length * shaft.depth : 0);
}

function withGarageJudged(layout: FloorLayout): FloorLayout {
  const garage = layout.rooms.find(({ type }) => type.use === "garage");
  return garage ? { ...layout, cost: layout.cost + (garageDoorOf(layout, garage)?.cost ?? Infinity) } : layout;
}
