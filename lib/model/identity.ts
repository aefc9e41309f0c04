import type { ResolvedOptions } from "./option_types.ts";
import { streamOf } from "./random.ts";

const WORDS = 3; // Of 32 bits each, which is all the state that a random stream has.

/** The identity of the building that some options make. A new name or router leaves it the same building. */
export function identityOf({ name: _name, router: _router, ...options }: ResolvedOptions): string {
  const random = streamOf(JSON.stringify(options), "identity");
  return Array.from({ length: WORDS }, () => random.integer(0, 2 ** 32 - 1).toString(16).padStart(8, "0")).join("");
}
