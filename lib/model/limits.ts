import { areaOf, boundsOf, edgesOf, type Polygon, polygonOf } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { storeysFor, typeOf } from "./building_type.ts";
import { Refusal } from "./errors.ts";
import type { ResolvedOptions } from "./option_types.ts";

// m². Ten hectares under one roof, and more floor than the tallest towers have.
const MOST_FOOTPRINT = 100_000;
const MOST_FLOOR_AREA = 1_000_000;
// The house planner's time grows with the square of both.
const MOST_HOUSE_FOOTPRINT = 2000;
const MOST_HOUSE_CORNERS = 150;

/** The most that a building may measure across, in metres. */
export const LONGEST_SIDE = 1000;

/** The most characters in a seed. */
export const LONGEST_SEED = 1000;

/** The most storeys above ground. */
export const MOST_STOREYS = 200;

/** The greatest height that a footprint may state, in metres. `MOST_STOREYS` storeys of homes fill it. */
export const GREATEST_HEIGHT = 600;

/** The most points in all the rings of a footprint. */
export const MOST_POINTS = 5000;

/** Refuses a building that is too large to make in reasonable time and memory. */
export function requireWithinLimits(options: ResolvedOptions): void {
  const { footprint } = options;
  if (!footprint) return;
  const storeys = storeysFor(options, typeOf(options));
  const { outer, holes } = footprint;
  const { min, max } = boundsOf([outer, ...holes].flat());
  const points = holes.reduce((sum, hole) => sum + hole.length, outer.length);
  if (points > MOST_POINTS) refuse(`has ${points} points`, `${MOST_POINTS}`, "Simplify it.");
  const side = Math.max(max[0] - min[0], max[1] - min[1]);
  const split = "Check that its unit is right, or split it.";
  if (side > LONGEST_SIDE) refuse(`is ${Math.ceil(side)} m across`, `${LONGEST_SIDE} m`, split);
  const area = areaOf(polygonOf(outer, holes));
  if (area > MOST_FOOTPRINT) refuse(`covers ${Math.ceil(area)} m²`, `${MOST_FOOTPRINT} m²`, split);
  if (storeys !== undefined && area * storeys > MOST_FLOOR_AREA) {
    const remedy = `Set storeys to ${Math.floor(MOST_FLOOR_AREA / area)} or fewer.`;
    refuse(`with ${storeys} storeys has ${Math.ceil(area * storeys)} m² of floor`, `${MOST_FLOOR_AREA} m²`, remedy);
  }
}

/** Refuses the rooms of the user's own building where they spread too far, as they do in the wrong unit. */
export function requireRoomsWithinLimits(corners: readonly Vec2[]): void {
  const { min, max } = boundsOf(corners);
  const across = Math.ceil(Math.max(max[0] - min[0], max[1] - min[1]));
  if (!(across <= LONGEST_SIDE)) {
    throw new Refusal(
      `The rooms are ${across} m across, and the limit is ${LONGEST_SIDE} m. Check their unit, and look for a stray corner.`,
    );
  }
}

/** Refuses a cleaned outline that is too large or too intricate for a house. */
export function requireHouseSized(outline: Polygon): void {
  const area = areaOf(outline);
  const corners = edgesOf(outline).length;
  const other = "the type apartments or office.";
  if (area > MOST_HOUSE_FOOTPRINT) {
    refuse(`covers ${Math.ceil(area)} m²`, `${MOST_HOUSE_FOOTPRINT} m² for a house`, `Use ${other}`);
  }
  if (corners > MOST_HOUSE_CORNERS) {
    refuse(`has ${corners} corners`, `${MOST_HOUSE_CORNERS} for a house`, `Simplify it, or use ${other}`);
  }
}

function refuse(what: string, limit: string, remedy: string): never {
  throw new Refusal(`The footprint ${what}, and the limit is ${limit}. ${remedy}`);
}
