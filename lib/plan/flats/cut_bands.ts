import { piecesWithin } from "../../geometry/cut.ts";
import { areaOf, centroidOf, contains, lengthOf, type Polygon } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { cheapest, cheapestFirst, groupBy, listOf, sumOf } from "../../model/lists.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { isOutdoors } from "../../model/uses.ts";
import { beyond, boundsIn, upTo } from "../block/axes.ts";
import { cutBand, type Slicer } from "../block/bands.ts";
import { DOOR_WALL, type StoreyMeasure } from "../block/measure.ts";
import { absorb, halvesOf, type Portion, WIDE_OPENING } from "../block/portions.ts";
import type { SpacePlan } from "../plan.ts";
import { type FlatRules, sizesOf, TINY_FLAT } from "./program.ts";

/** A storey that is to be divided into flats. */
export interface FlatStorey {
  /** Its own outline, and that of any storey below whose parapet its balconies must not cross. */
  readonly outlines: readonly Polygon[];
  readonly measure: StoreyMeasure;
  readonly rules: FlatRules;
  readonly onGround: boolean;
  /** For a ground floor or a crown, the spaces of the typical storey, whose party walls and wet rooms it keeps to. */
  readonly typical?: readonly SpacePlan[];
}

const LEAST_FLAT = 30; // m²
const UNDERSIZE = 0.9; // times the smallest size in the mix, the least for a portion
const OVERSIZE = 1.15; // times the largest, from which a portion is halved
const NARROWEST = 4.4; // m along the corridor
const LEAST_FRONTAGE = DOOR_WALL + 0.4; // m
const DEEPEST = 11; // m² of flat behind each metre of its facade
const USUAL_DEPTH = 8; // m, by which an area is reckoned as a width
const SEQUENCES = 5; // The draws from the mix, of which the one that best fills a band is taken.
const SAME_WALL = 1e-3; // m

/**
 * Cuts bands into the portions that should each be a flat, and those that cannot. A portion that is too small or has no
 * way in enlarges its neighbour, and one that is too large is halved.
 */
export function cutIntoFlats(
  bands: readonly Portion[],
  storey: FlatStorey,
  seed: string,
): { units: Portion[]; failed: Portion[] } {
  const { measure, rules, typical = [] } = storey;
  const portions = bands.flatMap((band) =>
    cutAsTypical(band, typical) ?? cutBand(band, measure, slicerFor(rules, streamAt(seed, band.cell)))
  );
  // What a lobby leaves of a flat is not squeezed into a tiny one, because the typical storey already has flats.
  const least = typical.length ? Math.min(TINY_FLAT, UNDERSIZE * sizesOf(rules)[0].area) : LEAST_FLAT;
  const isScrap = ({ cell }: Portion): boolean => areaOf(cell) < least || !measure.isEntered(cell);
  const units = portions.filter((portion) => !isScrap(portion) && measure.isLit(portion.cell));
  const left = new Set(absorb(portions.filter(isScrap).map(({ cell }) => cell), units, WIDE_OPENING));
  const failed = portions.filter((portion) => isScrap(portion) ? left.has(portion.cell) : !units.includes(portion));
  const largest = OVERSIZE * sizesOf(rules).at(-1)!.area;
  const parted = (unit: Portion): Portion[] => {
    const halves = areaOf(unit.cell) > largest ? halvingsOf(unit, storey).at(0) : undefined;
    return halves?.every(({ cell }) => isHabitable(cell, storey)) ? halves.flatMap(parted) : [unit];
  };
  return { units: units.flatMap(parted), failed };
}

/** The ways to cut a portion into two that can both be entered, those that leave the least without daylight first. */
export function halvingsOf({ cell, axes }: Portion, storey: FlatStorey): Portion[][] {
  const ways = halvesOf(cell, axes, UNDERSIZE * sizesOf(storey.rules)[0].area)
    .filter((parts) => parts.every((part) => storey.measure.isEntered(part)));
  return cheapestFirst(ways, (parts) => sumOf(parts, (part) => isHabitable(part, storey) ? 0 : areaOf(part)))
    .map((parts) => parts.map((part) => ({ cell: part, axes })));
}

/** Whether a cell has enough outside wall for a flat of its size. */
function isHabitable(cell: Polygon, { measure }: FlatStorey): boolean {
  return lengthOf(measure.facades(cell)) >= areaOf(cell) / DEEPEST;
}

/** The random numbers that belong to a place. */
export function streamAt(seed: string, cell: Polygon): Random {
  return streamOf(seed, "flats", keyOf(centroidOf(cell.outer)));
}

/** A text that is the same for a point on every storey, whatever its rounding errors. */
export function keyOf([x, y]: Vec2): string {
  return `${Math.round(x * 1e6)} ${Math.round(y * 1e6)}`;
}

/** Cuts a band where the typical storey has its party walls, if that has flats over the band. */
function cutAsTypical({ cell, axes }: Portion, typical: readonly SpacePlan[]): Portion[] | undefined {
  const indoors = typical.filter(({ use, dwelling }) => dwelling !== undefined && !isOutdoors(use));
  const spans = [...groupBy(indoors, ({ dwelling }) => dwelling).values()]
    .filter((rooms) => rooms.some((room) => contains(cell, centroidOf(room.cell.outer))))
    .map((rooms) => boundsIn(axes, rooms.flatMap((room) => room.cell.outer)))
    .sort((a, b) => a.min[0] - b.min[0]);
  if (!spans.length) return undefined;
  const cells: Polygon[] = [];
  let rest = [cell];
  for (const { min: [at] } of spans.slice(1)) {
    if (spans.some(({ min, max }) => min[0] < at - SAME_WALL && max[0] > at + SAME_WALL)) continue;
    cells.push(...piecesWithin(rest, [upTo(axes, "u", at)]));
    rest = piecesWithin(rest, [beyond(axes, "u", at)]);
  }
  return [...cells, ...rest].map((cell) => ({ cell, axes }));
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
