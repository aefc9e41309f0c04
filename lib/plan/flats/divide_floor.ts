import { areaOf, centroidOf, lengthOf, type Polygon } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapest, listOf, sumOf } from "../../model/lists.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { cutBand, type Slicer } from "../block/bands.ts";
import { DOOR_WALL, type StoreyMeasure, wallsBetween } from "../block/measure.ts";
import { absorb, halvesOf, type PlannedRoom, type Portion, WIDE_OPENING } from "../block/portions.ts";
import { Balconies, drawBalconyStyle } from "./balconies.ts";
import { type Flat, planFlat } from "./plan_flat.ts";
import { type FlatRules, sizesOf } from "./program.ts";

/** A storey that is to be divided into flats. */
export interface FlatStorey {
  /** Its own outline, and that of any storey below whose parapet its balconies must not cross. */
  readonly outlines: readonly Polygon[];
  readonly measure: StoreyMeasure;
  readonly rules: FlatRules;
  readonly onGround: boolean;
}

/** The rooms and balconies of a storey's flats, and the floor that holds no flat. */
export interface FlatDivision {
  readonly rooms: readonly PlannedRoom[];
  readonly unused: readonly Portion[];
}

/** `FlatPlanner.sketch` or `FlatPlanner.divide`. */
export type FlatDivider = (bands: readonly Portion[], storey: FlatStorey) => FlatDivision;

const LEAST_FLAT = 30; // m²
// Times the smallest flat, and the largest: the least for a portion, from which it is halved, and the most once joined.
const UNDERSIZE = 0.9;
const OVERSIZE = 1.15;
const MOST_JOINED = 1.5;
const NARROWEST = 4.4; // m along the corridor
const LEAST_FRONTAGE = DOOR_WALL + 0.4; // m
const DEEPEST = 11; // m² of flat behind each metre of its facade
const USUAL_DEPTH = 8; // m, by which an area is reckoned as a width
const SEQUENCES = 5; // The draws from the mix, of which the one that best fills a band is taken.

/** Divides the storeys of one building into flats. A portion gets the same rooms on each, and is worked out once. */
export class FlatPlanner {
  readonly #known = new Map<string, Flat | undefined>();

  constructor(readonly seed: string) {}

  /** Cuts bands into flats without their rooms, each as one space. That is enough to compare the schemes of a block. */
  sketch(bands: readonly Portion[], storey: FlatStorey): FlatDivision {
    const { units, failed } = this.#cut(bands, storey);
    return { rooms: units.map((unit, i) => ({ ...unit, use: "living", dwelling: `${i + 1}` })), unused: failed };
  }

  /** Cuts bands into flats of the sizes in the mix, and lays each out. */
  divide(bands: readonly Portion[], storey: FlatStorey): FlatDivision {
    const { outlines, measure, rules, onGround } = storey;
    const { units, failed } = this.#cut(bands, storey);
    const flats = new Map<Portion, Flat>();
    for (const unit of units) {
      const flat = this.#plan(unit, storey);
      const halves = flat ? undefined : halved(unit, storey);
      if (flat) flats.set(unit, flat);
      else if (halves) units.push(...halves);
      else failed.push(unit);
    }
    const unused = joinFailed(
      failed,
      flats,
      (portion) => areaOf(portion.cell) <= MOST_JOINED * rules.largest ? this.#plan(portion, storey) : undefined,
    );
    const balconies = new Balconies(outlines, measure, drawBalconyStyle(onGround, streamOf(this.seed, "balconies")));
    const rooms = [...flats.values()].flatMap((flat, i) => {
      const own = copied(flat.rooms);
      return [...own, ...balconies.addTo(own, flat.has)].map((room) => Object.assign(room, { dwelling: `${i + 1}` }));
    });
    return { rooms, unused };
  }

  /** Portions that are too small or cannot be entered enlarge their neighbours, and those too large are halved. */
  #cut(bands: readonly Portion[], storey: FlatStorey): { units: Portion[]; failed: Portion[] } {
    const { measure, rules } = storey;
    const portions = bands.flatMap((band) => cutBand(band, measure, slicerFor(rules, this.#streamFor(band.cell))));
    const isScrap = ({ cell }: Portion): boolean => areaOf(cell) < LEAST_FLAT || !measure.isEntered(cell);
    const units = portions.filter((portion) => !isScrap(portion) && measure.isLit(portion.cell));
    const left = new Set(absorb(portions.filter(isScrap).map(({ cell }) => cell), units, WIDE_OPENING));
    const failed = portions.filter((portion) => isScrap(portion) ? left.has(portion.cell) : !units.includes(portion));
    const largest = OVERSIZE * sizesOf(rules).at(-1)!.area;
    const parted = (unit: Portion): Portion[] =>
      (areaOf(unit.cell) > largest ? halved(unit, storey) : undefined)?.flatMap(parted) ?? [unit];
    return { units: units.flatMap(parted), failed };
  }

  #plan(portion: Portion, { measure, rules }: FlatStorey): Flat | undefined {
    const { cell, axes } = portion;
    const key = [[axes.u], cell.outer, measure.frontage(cell).flat(), measure.facades(cell).flat()]
      .map((points) => points.map(keyOf).sort()).join("|") + JSON.stringify(rules);
    if (!this.#known.has(key)) this.#known.set(key, planFlat(portion, rules, measure, this.#streamFor(cell)));
    return this.#known.get(key);
  }

  /** The random numbers that belong to a place. */
  #streamFor(cell: Polygon): Random {
    return streamOf(this.seed, "flats", keyOf(centroidOf(cell.outer)));
  }
}

/** Two portions that could each be a flat, if any cut gives them. */
function halved({ cell, axes }: Portion, { measure, rules }: FlatStorey): Portion[] | undefined {
  const isHabitable = (part: Polygon): boolean =>
    measure.isEntered(part) && lengthOf(measure.facades(part)) >= areaOf(part) / DEEPEST;
  return halvesOf(cell, axes, UNDERSIZE * sizesOf(rules)[0].area).find((parts) => parts.every(isHabitable))
    ?.map((part) => ({ cell: part, axes }));
}

function keyOf([x, y]: Vec2): string {
  return `${Math.round(x * 1e6)} ${Math.round(y * 1e6)}`;
}

/** Copies of some rooms, whose ways lead to each other. */
function copied(rooms: readonly PlannedRoom[]): PlannedRoom[] {
  const copies = new Map(rooms.map((room) => [room, { ...room }]));
  for (const copy of copies.values()) {
    copy.from &&= copies.get(copy.from);
    copy.ways &&= copy.ways.map((way) => ({ ...way, to: copies.get(way.to!) }));
  }
  return [...copies.values()];
}

function slicerFor(rules: FlatRules, random: Random): Slicer {
  const sizes = sizesOf(rules);
  const least = UNDERSIZE * Math.min(...sizes.map(({ area }) => area));
  const drawArea = (): number => {
    let left = random.next();
    return (sizes.find(({ share }) => (left -= share) < 0) ?? sizes[0]).area;
  };
  /** Flats from the mix that together have about some area. */
  const drawSequence = (area: number): number[] => {
    const areas = [drawArea()];
    for (let left = area - areas[0]; left > least / 2; left -= areas.at(-1)!) areas.push(drawArea());
    return areas;
  };
  const total = (areas: readonly number[]): number => sumOf(areas, (area) => area);
  return {
    viable: ({ area, width, frontage, facade }) =>
      area >= least && width >= NARROWEST && frontage >= LEAST_FRONTAGE && facade >= area / DEEPEST,
    next: (rest) => {
      const sequences = listOf(SEQUENCES, () => drawSequence(rest.area));
      const areas = cheapest(sequences, (areas) => Math.abs(total(areas) - rest.area))!;
      if (areas.length < 2) return undefined;
      const wanted = areas[0] * rest.area / total(areas);
      return ({ area }) => Math.abs(area - wanted) / USUAL_DEPTH;
    },
  };
}

/** What is no flat alone may enlarge one of `flats`, or make one with another such portion. Returns the rest. */
function joinFailed(
  failed: readonly Portion[],
  flats: Map<Portion, Flat>,
  plan: (portion: Portion) => Flat | undefined,
): Portion[] {
  const unused = new Set(failed);
  for (const portion of unused) {
    const adjoins = (other: Portion): boolean =>
      other !== portion && lengthOf(wallsBetween(portion.cell, other.cell)) >= 2 * WIDE_OPENING;
    for (const other of [...unused, ...flats.keys()].filter(adjoins)) {
      const joined = { cell: welded([portion.cell, other.cell])[0], axes: other.axes };
      const flat = plan(joined);
      if (!flat) continue;
      unused.delete(portion);
      unused.delete(other);
      flats.delete(other);
      flats.set(joined, flat);
      break;
    }
  }
  return [...unused];
}
