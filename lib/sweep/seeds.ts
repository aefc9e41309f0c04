import { Refusal } from "../model/errors.ts";
import { LONGEST_SEED } from "../model/limits.ts";
import { sumOf } from "../model/lists.ts";
import { quoted } from "../model/suggest.ts";

/** Seeds in order: ranges that include both ends, and single texts. */
export type SeedList = readonly (string | readonly [first: number, last: number])[];

/** Reads `1..100`, `1..10,42,oak` or a list. */
export function parseSeeds(given: string | number | readonly (string | number)[]): SeedList {
  const seeds = Array.isArray(given)
    ? given.map((seed) => single(String(seed)))
    : String(given).split(",").map((text) => parseItem(text.trim()));
  if (!seeds.length || seeds.includes("")) {
    throw new Refusal("seeds has an empty item. Write them as 1..100 or 3,7,oak.");
  }
  const ranges = seeds.filter((item) => typeof item !== "string").sort((a, b) => a[0] - b[0]);
  const texts = seeds.filter((item) => typeof item === "string").sort();
  const doubled = ranges.find(([first], i) => i && first <= ranges[i - 1][1])?.[0] ??
    texts.find((text, i) => text === texts[i - 1]);
  if (doubled === undefined) return seeds;
  throw new Refusal(`seeds has ${doubled} twice, which would count one building twice. List it once.`);
}

/** The whole numbers at the ends of a text such as `1..100`. */
export function parseRange(text: string): [first: number, last: number] | undefined {
  const [first, last] = text.match(/^(-?\d{1,15})\s*\.\.\s*(-?\d{1,15})$/)?.slice(1).map(Number) ?? [];
  if (first === undefined) return undefined;
  if (first > last) throw new Refusal(`The range ${text} runs backward. Write ${last}..${first}.`);
  return [first, last];
}

function parseItem(text: string): SeedList[number] {
  const range = parseRange(text);
  if (range) return range;
  if (text.includes("..") || /^\d+\s*([-–:…]|to)\s*\d+$/.test(text)) {
    throw new Refusal(`seeds has ${quoted(text)}, which is no range. Write whole numbers and two dots, as in 1..100.`);
  }
  return single(text);
}

function single(text: string): SeedList[number] {
  if (text.length > LONGEST_SEED) throw new Refusal(`The seed ${quoted(text)} has over ${LONGEST_SEED} characters.`);
  return /^(0|-?[1-9]\d{0,14})$/.test(text) ? [Number(text), Number(text)] : text;
}

/** How many seeds there are. */
export function countSeeds(seeds: SeedList): number {
  return sumOf(seeds, sizeOf);
}

/** The seed at a position, from 0. */
export function seedAt(seeds: SeedList, position: number): string {
  let i = 0;
  while (position >= sizeOf(seeds[i])) position -= sizeOf(seeds[i++]);
  const item = seeds[i];
  return typeof item === "string" ? item : String(item[0] + position);
}

function sizeOf(item: SeedList[number]): number {
  return typeof item === "string" ? 1 : item[1] - item[0] + 1;
}
