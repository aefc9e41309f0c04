import { Refusal } from "./errors.ts";
import { listed, quoted, suggestion } from "./suggest.ts";

/** Refuses options of a function that it would ignore. A notebook checks no types, so a misspelt key gets this far. */
export function requireKnownKeys<T extends object>(
  taker: string,
  options: T,
  known: readonly (keyof T & string)[],
): void {
  if (typeof options !== "object" || options === null) {
    throw new Refusal(`${taker} takes its options as { ${listed(known)} }, not as ${quoted(options)}.`);
  }
  const unknown = Object.entries(options)
    .find(([key, value]) => value !== undefined && !(known as readonly string[]).includes(key))?.[0];
  if (unknown === undefined) return;
  const remedy = known.length ? suggestion(unknown, known) : "It takes none.";
  throw new Refusal(`${taker} has no option ${quoted(unknown)}. ${remedy}`);
}
