import table from "../../../data/flats.json" with { type: "json" };
import { clamp } from "../../geometry/clamp.ts";
import { Refusal } from "../../model/errors.ts";
import { cheapestFirst, listOf, sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { FLAT_SIZES } from "../../model/options/flats.ts";
import type { Random } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import { type DwellingProgram, PROGRAMS } from "../block/program.ts";
import { type RoomSize, scaledSize } from "../rooms/score.ts";

/** The part that a room plays in a flat. Several may share a use, as a bathroom and an en-suite do. */
export type FlatRole = keyof typeof table.rooms;

/** What a user can ask for or forbid. */
export type FlatFeature = keyof typeof table.chances;

/** All that the user says of flats. */
export type FlatRules = DwellingProgram & ResolvedOptions["flats"];

/** One row of the rooms in `data/flats.json`. */
interface RoleRow {
  readonly use: RoomUse;
  readonly name?: string;
  readonly size: RoomSize;
  /** How readily it gives or takes width, against the other rooms of its row. */
  readonly stretch: number;
  /** The rooms that it may be entered from, each with its cost. */
  readonly enteredFrom: Readonly<Partial<Record<FlatRole, number>>>;
}

/** A room that a flat should have, or may have. */
export interface FlatRoom extends RoleRow {
  readonly role: FlatRole;
  /** What a plan loses by leaving it out. It is negative for a room that only fills spare floor. */
  readonly worth: number;
}

/** The rooms of one flat and how they connect, before they have places. */
export interface FlatProgram {
  readonly bedrooms: number;
  /** What it counts against any plan that this many bedrooms suit the floor or the mix badly. */
  readonly cost: number;
  readonly rooms: readonly FlatRoom[];
  readonly has: FlatFeatures;
}

/** What was drawn for one flat. */
export type FlatFeatures = Readonly<Record<FlatFeature | keyof typeof table.variations, boolean>>;

/** The area in m² under which a flat has only the rooms that it must have, and its living room may be cramped. */
export const TINY_FLAT = 38;

const ROLES = table.rooms as Readonly<Record<FlatRole, RoleRow>>;
const OVER_ROOMS = 1.15; // A flat's cell over the floor of its rooms. The rest is walls.
const HALL_PER_BEDROOM = 1.6; // m² beside the entrance
// The living room of a studio in m² and m, which holds a bed beside the sofa, or in a tiny flat beside an armchair.
const STUDIO = { usual: { leastArea: 16.1, leastWidth: 3.21 }, tiny: { leastArea: 11.5, leastWidth: 2.7 } } as const;
const SCALES = [0.9, 2] as const; // The limits on how far living rooms and bedrooms follow the size of their flat.
const GROWING: readonly FlatRole[] = ["living", "dining", "mainBedroom", "bedroom"];
// On the scale of `misfit`: a room that the user asked for, one that was drawn, and one that only fills spare floor.
// A large household misses a second toilet more.
const WORTH = { asked: 14, drawn: 3.6, filler: -1, toiletPerBedroom: 1.8 } as const;
const OFF_AREA_SQUARED = 60; // The cost of a flat that is e times as large or as small as its rooms need.
const PER_BEDROOM = 1.6; // What each bedroom adds to the cost of even a good plan, and is forgiven.
const HALL_NOT_DRAWN = 0.4; // The cost of a bedroom off the hall, where bedrooms were drawn off the living room.
const RARE = 0.8; // The cost of a size that is e times as rare in the mix.

/** The share of the mix that each number of bedrooms has, from none up. The last size stands for all larger ones. */
function bedroomShares({ mix = table.mix, mostBedrooms }: FlatRules): number[] {
  const last = FLAT_SIZES.length - 1;
  const shares = listOf(
    mostBedrooms + 1,
    (count) => (mix[FLAT_SIZES[Math.min(count, last)]] ?? 0) / (count < last ? 1 : mostBedrooms - last + 1),
  );
  const total = sumOf(shares, (share) => share);
  if (!total) {
    throw new Refusal(
      `flats.mix has no size with up to ${mostBedrooms} bedrooms, which is the program's dwellings.mostBedrooms. ` +
        "Raise that, or give a smaller size a share.",
    );
  }
  return shares.map((share) => share / total);
}

/** The area that each size in the mix aims at, with its share. The smallest comes first. */
export function sizesOf(rules: FlatRules): { area: number; share: number }[] {
  const growth = Math.max(1, rules.largest / PROGRAMS.residential.dwellings!.largest);
  return bedroomShares(rules).flatMap((share, bedrooms) =>
    share ? [{ share, area: clamp(growth * usualArea(bedrooms, rules), rules.smallest, rules.largest) }] : []
  );
}

/** The area in m², walls included, that a flat with so many bedrooms usually takes. */
function usualArea(bedrooms: number, rules: FlatRules): number {
  const areaOf = (role: FlatRole): number => sizeOf(role, bedrooms, rules).area;
  const likely = (feature: FlatFeature, role: FlatRole): number => chanceOf(feature, bedrooms, rules) * areaOf(role);
  return OVER_ROOMS * (
    sumOf(essentialRoles(bedrooms), areaOf) + HALL_PER_BEDROOM * bedrooms + likely("secondToilet", "showerRoom") +
    likely("store", "store") + likely("utility", "utility") + likely("study", "study") +
    likely("diningRoom", "dining") / 2
  );
}

/** Draws a program for each number of bedrooms that the mix allows, the likeliest for a cell of this area first. */
export function drawPrograms(area: number, rules: FlatRules, random: Random): FlatProgram[] {
  // One draw for each feature serves every size, so that no size wins by having drawn fewer rooms.
  const draws = [table.chances, table.variations].map((chances) => Object.keys(chances).map(random.next));
  const programs = bedroomShares(rules).flatMap((share, bedrooms): FlatProgram[] => {
    if (!share) return [];
    const has = Object.fromEntries([
      ...(Object.keys(table.chances) as FlatFeature[])
        .map((feature, i) => [feature, draws[0][i] < chanceOf(feature, bedrooms, rules)]),
      ...Object.entries(table.variations).map(([variation, chance], i) => [variation, draws[1][i] < chance]),
      // A second outside door would leave a tiny flat no wall for its furniture.
      ...area < TINY_FLAT ? [["balcony", false]] : [],
    ]) as FlatFeatures;
    const scale = area / usualArea(bedrooms, rules);
    const cost = OFF_AREA_SQUARED * Math.log(scale) ** 2 - RARE * Math.log(share) - PER_BEDROOM * bedrooms;
    return [{ bedrooms, cost, has, rooms: roomsOf(bedrooms, has, area, rules) }];
  });
  return cheapestFirst(programs, ({ cost }) => cost);
}

/** Whether the mix has flats with so many bedrooms. */
export function allowsBedrooms(count: number, rules: FlatRules): boolean {
  return bedroomShares(rules)[count] > 0;
}

/** Whether the user has ruled a feature out. */
export function isForbidden(feature: FlatFeature, rules: FlatRules): boolean {
  return Number(rules[feature]) === 0;
}

function chanceOf(feature: FlatFeature, bedrooms: number, rules: FlatRules): number {
  return Number(rules[feature] ?? byBedrooms(table.chances[feature], bedrooms));
}

function byBedrooms(values: readonly number[], bedrooms: number): number {
  return values[Math.min(bedrooms, values.length - 1)];
}

function essentialRoles(bedrooms: number): FlatRole[] {
  return ["entrance", "living", "kitchen", "bathroom", ...listOf(bedrooms, (i) => i ? "bedroom" : "mainBedroom")];
}

function sizeOf(role: FlatRole, bedrooms: number, rules: FlatRules): RoomSize {
  const { size, use } = ROLES[role];
  if (role === "living") return scaledSize(size, byBedrooms(table.livingArea, bedrooms) / size.area);
  if (use !== "bedroom" && use !== "kitchen" && use !== "bathroom") return size;
  return scaledSize(size, rules[`${use}Area`] / ROLES[use].size.area);
}

function roomsOf(bedrooms: number, has: FlatFeatures, area: number, rules: FlatRules): FlatRoom[] {
  const scale = clamp(area / usualArea(bedrooms, rules), ...SCALES);
  const studio = area < TINY_FLAT ? STUDIO.tiny : STUDIO.usual;
  const rooms: FlatRoom[] = [];
  const add = (role: FlatRole, worth: number): void => {
    const row = ROLES[role];
    const size = { ...sizeOf(role, bedrooms, rules), ...role === "living" && !bedrooms && studio };
    // A dining room takes over a part of the living room.
    const parted = role === "living" && has.diningRoom ? 1 - ROLES.dining.size.area / 2 / size.area : 1;
    const growth = GROWING.includes(role) ? scale * parted : 1;
    rooms.push({ ...row, role, worth, size: scaledSize(size, growth), enteredFrom: waysInto(role, has, rules) });
  };
  const offer = (role: FlatRole, feature: FlatFeature, isDrawn: boolean, fills = true): void => {
    if (isForbidden(feature, rules)) return;
    const isAsked = rules[feature] !== undefined;
    const usual = feature === "secondToilet" ? Math.max(WORTH.drawn, WORTH.toiletPerBedroom * bedrooms) : WORTH.drawn;
    if (isDrawn) add(role, isAsked ? WORTH.asked : usual);
    else if (fills && !isAsked) add(role, WORTH.filler);
  };
  for (const role of essentialRoles(bedrooms)) add(role, Infinity);
  add("passage", 0);
  if (area < TINY_FLAT) return rooms;

  const isSuiteAsked = rules.enSuite !== undefined;
  const enSuite = bedrooms > 0 && has.enSuite && (has.secondToilet || isSuiteAsked);
  const another = enSuite ? has.thirdToilet && bedrooms > 2 : has.secondToilet;
  if (bedrooms && !isForbidden("secondToilet", rules)) {
    offer("enSuite", isSuiteAsked || !enSuite ? "enSuite" : "secondToilet", enSuite, rules.secondToilet === undefined);
  }
  offer(has.showerRoom && bedrooms > 1 && !enSuite ? "showerRoom" : "wc", "secondToilet", another, bedrooms > 0);
  const walkIn = bedrooms > 0 && has.walkIn;
  offer("store", "store", has.store && (!walkIn || has.secondStore));
  if (bedrooms) offer("walkIn", "store", has.store && (walkIn || has.secondStore));
  offer("utility", "utility", has.utility);
  offer("dining", "diningRoom", has.diningRoom, bedrooms > 1);
  offer("study", "study", has.study, bedrooms > 0);
  return rooms;
}

function waysInto(role: FlatRole, has: FlatFeatures, rules: FlatRules): RoleRow["enteredFrom"] {
  const { use, enteredFrom } = ROLES[role];
  const costing = (roles: readonly FlatRole[], cost: number): RoleRow["enteredFrom"] => (
    { ...enteredFrom, ...Object.fromEntries(roles.map((from) => [from, cost])) }
  );
  const worthOf = (feature: FlatFeature): number => rules[feature] === undefined ? WORTH.drawn : WORTH.asked;
  if (role === "kitchen" && has.openKitchen) return costing(["entrance", "passage"], worthOf("openKitchen"));
  if (use !== "bedroom") return enteredFrom;
  if (has.bedroomHall) return costing(["living", "dining"], worthOf("bedroomHall") / 2);
  const offHall = rules.bedroomHall === undefined ? HALL_NOT_DRAWN : WORTH.drawn;
  return { living: 0, dining: 0, entrance: offHall, passage: offHall };
}
