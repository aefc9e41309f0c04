import type { Building } from "./building.ts";
import { Refusal } from "./errors.ts";
import { isPlainObject } from "./plain_object.ts";
import { listed, quoted } from "./suggest.ts";

/** Refuses what is no building, in the name of the function that was given it. A notebook checks no types. */
export function requireBuilding(value: Building, taker: string): void {
  requireSettled(value, taker);
  if (isPlainObject(value) && Array.isArray(value.spaces) && Array.isArray(value.storeys) && value.options) return;
  const remedy = typeof value === "string"
    ? "Read a saved one with await load(path)."
    : "Make one with generate(options), and pass that.";
  throw new Refusal(`${taker} takes a building, and was given ${described(value)}. ${remedy}`);
}

/** As `requireBuilding`, for a function that reads nothing of a building but its `air`. */
export function requireAir(value: Pick<Building, "air">, taker: string): void {
  if (!Array.isArray(value?.air?.parts)) requireBuilding(value as Building, taker);
}

/** Refuses a promise, which is what a forgotten `await` leaves. */
export function requireSettled(value: unknown, taker: string): void {
  if (value instanceof Promise) throw new Refusal(`${taker} was given a promise. Put await before what makes it.`);
}

/** What a user passed, in a few words. */
export function described(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "a list";
  if (!isPlainObject(value)) return quoted(value);
  const keys = Object.keys(value);
  return `an object with ${keys.length ? `the keys ${listed(keys, 5)}` : "no keys"}`;
}
