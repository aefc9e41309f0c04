import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { listed, quoted } from "../model/suggest.ts";
import { nearItsFrame } from "./far.ts";
import { CATEGORIES, type Category, type Solid } from "./solid.ts";
import { solidsOf } from "./solids.ts";

/** The part of a building that a scene shows. */
export interface SolidChoice {
  /** The levels to show. Without it, all of them. */
  readonly storeys?: readonly number[];
  /** The categories to show. Without it, all but `spaces`. */
  readonly categories?: readonly Category[];
  /** Categories to leave out, such as `roofs`. */
  readonly without?: readonly Category[];
}

/** The solids in some storeys and categories. It refuses a choice that names something unknown, or holds nothing. */
export function chosenSolids(building: Building, { storeys, categories, without }: SolidChoice): Solid[] {
  expectAmong("storeys", storeys, building.storeys.map(({ level }) => level));
  expectAmong("categories", categories, CATEGORIES);
  expectAmong("without", without, CATEGORIES);
  const solids = solidsOf(building).filter(({ storey, category }) =>
    (storeys?.includes(storey) ?? true) && (categories?.includes(category) ?? category !== "spaces") &&
    !without?.includes(category)
  );
  if (solids.length) return solids.map(nearItsFrame);
  throw new Refusal(`${building.name} has nothing in the chosen storeys and categories. Choose more of them.`);
}

function expectAmong<T>(option: string, values: readonly T[] = [], known: readonly T[]): void {
  const wrong = Array.isArray(values) ? values.filter((value) => !known.includes(value)) : [values];
  if (!wrong.length) return;
  throw new Refusal(`${option} takes a list from ${listed(known.map(String))}, but found ${quoted(wrong[0])}.`);
}
