import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { listed, quoted } from "../model/suggest.ts";
import { nearItsFrame } from "./far.ts";
import { CATEGORIES, type Category, type Solid } from "./solid.ts";
import { solidsOf } from "./solids.ts";

/** The part of a building that a scene shows, among some categories. */
export interface Choice<C extends string> {
  /** The levels to show. Without it, all of them. */
  readonly storeys?: readonly number[];
  /** The categories to show. Without it, all but `spaces`. */
  readonly categories?: readonly C[];
  /** Categories to leave out, such as `roofs`. */
  readonly without?: readonly C[];
}

/** The part of a building's model that a scene shows. */
export interface SolidChoice extends Choice<Category> {}

/** The solids in some storeys and categories. It refuses a choice that names something unknown, or holds nothing. */
export function chosenSolids(building: Building, choice: SolidChoice): Solid[] {
  const isChosen = chooser(building, choice, CATEGORIES);
  const solids = solidsOf(building).filter(({ storey, category }) => isChosen(storey, category));
  return requireSome(building, solids).map(nearItsFrame);
}

/** Tells whether a choice holds a category of a storey. It refuses a choice that names something unknown. */
export function chooser<C extends string>(
  building: Building,
  { storeys, categories, without }: Choice<C>,
  known: readonly C[],
): (storey: number, category: C) => boolean {
  expectAmong("storeys", storeys, building.storeys.map(({ level }) => level));
  expectAmong("categories", categories, known);
  expectAmong("without", without, known);
  return (storey, category) =>
    (storeys?.includes(storey) ?? true) && (categories?.includes(category) ?? category !== "spaces") &&
    !without?.includes(category);
}

/** What was chosen, or a refusal where that is nothing. */
export function requireSome<T>(building: Building, chosen: T[]): T[] {
  if (chosen.length) return chosen;
  throw new Refusal(`${building.name} has nothing in the chosen storeys and categories. Choose more of them.`);
}

function expectAmong<T>(option: string, values: readonly T[] = [], known: readonly T[]): void {
  const wrong = Array.isArray(values) ? values.filter((value) => !known.includes(value)) : [values];
  if (!wrong.length) return;
  throw new Refusal(`${option} takes a list from ${listed(known.map(String))}, but found ${quoted(wrong[0])}.`);
}
