// The package's main module also loads six other generators and node:crypto.
import alea from "seedrandom/lib/alea.js";
import { sortedBy } from "../geometry/sorted.ts";

/** A private stream of seeded random numbers. */
export interface Random {
  /** A number from 0 up to 1. */
  next(): number;
  /** A number from `low` up to `high`. */
  between(low: number, high: number): number;
  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number): number;
  /** True with the given probability. */
  chance(probability: number): boolean;
  /** One of the items. */
  pick<T>(items: readonly T[]): T;
  /** The items in a random order. */
  shuffled<T>(items: readonly T[]): T[];
}

/** The stream for one stage, and optionally one room, of a seed. Streams do not disturb each other. */
export function streamOf(seed: string | number, ...keys: (string | number)[]): Random {
  const next: () => number = alea([seed, ...keys].join("\u001f"));
  const integer = (low: number, high: number): number => low + Math.floor(next() * (high - low + 1));
  return {
    next,
    integer,
    between: (low, high) => low + next() * (high - low),
    chance: (probability) => next() < probability,
    pick: (items) => items[integer(0, items.length - 1)],
    shuffled: (items) =>
      sortedBy(items.map((item) => ({ item, key: next() })), (a, b) => a.key - b.key).map(({ item }) => item),
  };
}
