import programs from "../../../data/house_programs.json" with { type: "json" };
import roomTable from "../../../data/house_rooms.json" with { type: "json" };
import { clamp } from "../../geometry/clamp.ts";
import { Refusal } from "../../model/errors.ts";
import { flatMap, listOf, sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { type Random, streamOf } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import { type RoomSize, scaledSize } from "../rooms/score.ts";

/** A row of `data/house_rooms.json`, or the hall that the rooms lie around. */
export type HouseRoomKind = keyof typeof roomTable | "hall";

/** What a user can ask for or forbid. */
export type HouseFeature = keyof typeof programs.features;

/** What a floor is for: a list of rooms in `data/house_programs.json`. */
export type FloorKind = keyof typeof programs.floors;

/** A kind of room with its size. */
export interface HouseRoomType {
  readonly kind: HouseRoomKind;
  readonly use: RoomUse;
  readonly name: string | undefined;
  readonly size: RoomSize;
  /** The kinds of room that it may be entered from, each with its cost on the scale of `misfit`. */
  readonly enteredFrom: ReadonlyMap<string, number>;
  /** The kinds of room that it should share a wall with, each with the cost of lying apart from it. */
  readonly beside: readonly (readonly [kind: string, cost: number])[];
}

/** A room that a floor should have. */
export interface WantedRoom {
  readonly type: HouseRoomType;
  /** The cost of doing without it, which is infinite where the house needs it or the user asked for it. */
  readonly worth: number;
}

/** A room that may fill the floor that the wanted ones leave. */
export interface SpareRoom {
  readonly type: HouseRoomType;
  readonly cost: number;
}

/** What was drawn for a house before it has a shape. */
export interface HouseProgram {
  readonly features: Readonly<Record<HouseFeature, boolean>>;
  /** From the ground up, each floor's rooms in the order in which they choose their places. */
  readonly floors: readonly (readonly WantedRoom[])[];
  /** The further rooms of each floor, which it takes in turn if it is larger than those need. */
  readonly extras: readonly (readonly WantedRoom[])[];
  readonly spare: readonly SpareRoom[];
}

interface ProgramRow {
  readonly kind: string;
  readonly worth?: number;
  readonly feature?: string;
  readonly chance?: number;
}

interface RoomRow extends RoomSize {
  readonly use: string;
  readonly name?: string;
  readonly enteredFrom: Readonly<Record<string, number>>;
  readonly beside?: Readonly<Record<string, number>>;
}

const TYPES = new Map(
  Object.entries<RoomRow>(roomTable).map(([kind, { use, name, enteredFrom, beside = {}, ...size }]) => {
    const type = {
      kind,
      use,
      name,
      size,
      enteredFrom: new Map(Object.entries(enteredFrom)),
      beside: Object.entries(beside),
    };
    return [kind, type as HouseRoomType];
  }),
);

/** The hall, which is laid before the rooms and is held to no size. */
export const HALL: HouseRoomType = { ...typeOf("entrance"), kind: "hall", name: undefined, enteredFrom: new Map() };

/** The floor that a room takes with its walls, over its clear area. */
export const WITH_WALLS = 1.15;

const MOST_UPSTAIRS = 4; // Bedrooms on one upper floor.
const MOST_SEEDED_BEDROOMS = 5;
const EXTRA_WORTH = 0.6;
const ONLY_BEDROOM_WORTH = 40; // The cost of a floor for sleeping that has no bedroom, as high as that of no WC.
const TABLE_AREA = 6; // m² that the living room or the kitchen gains where there is no dining room.
const TABLE_IN_KITCHEN = 0.4; // The share of those houses in which it is the kitchen.
const SIZE_SPREAD = 0.1; // The share by which the rooms of one house are larger or smaller than the table's.
const SCALE = { least: 0.8, most: 1.6 }; // How far rooms shrink or grow to suit a floor.
const SLACK = 0.7; // The power of the spare floor that the wanted rooms take. Spare rooms get the rest.
// m² of all floors that a house takes without its bedrooms, by its storeys, and that each bedroom adds.
const FLOOR_AREA = { without: [68, 100, 140], bedroom: 17 };

/** Draws which features a house has. The user's choices stand. */
export function drawFeatures({ seed, house }: ResolvedOptions): Record<HouseFeature, boolean> {
  const random = streamOf(seed, "house features");
  const features = {} as Record<HouseFeature, boolean>;
  for (const feature of Object.keys(programs.features) as HouseFeature[]) {
    const seeded = random.chance(programs.features[feature]);
    features[feature] = house[feature] ?? seeded;
  }
  return features;
}

/** Draws the rooms of each floor. Where `floorArea`, that of all floors, is known, it decides how many bedrooms. */
export function drawProgram(
  options: ResolvedOptions,
  features: HouseProgram["features"],
  kinds: readonly FloorKind[],
  floorArea?: number,
): HouseProgram {
  const { house } = options;
  const random = streamOf(options.seed, "house program");
  const seeded = Number(drawKey(programs.bedrooms[kinds.length - 1], random));
  const suited = floorArea &&
    clamp(Math.round((floorArea - FLOOR_AREA.without[kinds.length - 1]) / FLOOR_AREA.bedroom), 2, MOST_SEEDED_BEDROOMS);
  const bedrooms = bedroomsByFloor(house.bedrooms ?? suited ?? seeded, kinds);
  const growth = 1 + random.between(-SIZE_SPREAD, SIZE_SPREAD);
  const holdsTable = features.diningRoom ? undefined : random.chance(TABLE_IN_KITCHEN) ? "kitchen" : "living";
  const sized = (kind: string): HouseRoomType => {
    const type = typeOf(kind as keyof typeof roomTable);
    const scale = growth + (kind === holdsTable ? TABLE_AREA / type.size.area : 0);
    return { ...type, size: ownSize(options, type) ?? scaledSize(type.size, scale) };
  };
  const mainFloor = bedrooms.findLastIndex((count) => count > 0);
  const floors = kinds.map((floor, level) => {
    const rows: readonly ProgramRow[] = programs.floors[floor];
    const isMain = level === mainFloor;
    return flatMap(rows, ({ kind, worth = Infinity, feature, chance = 1 }): WantedRoom[] => {
      const asked = feature === undefined ? undefined : house[feature as HouseFeature];
      if (!random.chance(chance) || (feature && !features[feature as HouseFeature])) return [];
      if (kind === "bedroom") {
        const count = bedrooms[level] - Number(isMain);
        // A seeded outline is sized for its bedrooms, but on a footprint a floor could lose them all.
        const first = options.footprint && floor === "night" && !isMain ? ONLY_BEDROOM_WORTH : worth;
        return listOf(count, (i) => ({ type: sized(kind), worth: house.bedrooms ? Infinity : i ? worth : first }));
      }
      if (["mainBedroom", "ensuite", "walkIn"].includes(kind) && !isMain) return [];
      if (kind === "walkIn" && !features.wardrobes) return [];
      // A bedroom downstairs needs a bathroom there, which then serves as the WC.
      if (kind === "wc" && floor === "day" && bedrooms[level]) return [{ type: sized("bathroom"), worth: Infinity }];
      return [{ type: sized(kind), worth: asked ? Infinity : worth }];
    });
  });
  const spare = programs.spare
    .filter(({ kind, feature }) => house[feature as HouseFeature] !== false && !(kind === "bedroom" && house.bedrooms))
    .map(({ kind, cost }) => ({ type: sized(kind), cost }));
  const left: Record<string, number> = {
    bedroom: house.bedrooms ? 0 : MOST_SEEDED_BEDROOMS - sumOf(bedrooms, (count) => count),
    office: features.study ? 0 : 1,
  };
  const extras = kinds.map((floor, level) =>
    flatMap(programs.extras[floor], (kind): WantedRoom[] => {
      const isBarred = kind in left ? left[kind]-- <= 0 : floors[level].some(({ type }) => type.kind === kind);
      const needsMain = (kind === "ensuite" || kind === "walkIn") && level !== mainFloor;
      const type = spare.find((room) => room.type.kind === kind)?.type;
      return isBarred || needsMain || !type ? [] : [{ type, worth: EXTRA_WORTH }];
    })
  );
  return { features, floors, extras, spare };
}

/** The floor that some rooms take with their walls, in m². */
export function areaWanted(rooms: readonly WantedRoom[]): number {
  return WITH_WALLS * sumOf(rooms, ({ type }) => type.size.area);
}

/** Suits a floor's rooms to `area` m²: it takes extra ones or loses the least valued, and they shrink or grow. */
export function fittedTo(options: ResolvedOptions, program: HouseProgram, level: number, area: number): WantedRoom[] {
  const rooms = [...program.floors[level]];
  for (const extra of program.extras[level]) if (areaWanted([...rooms, extra]) <= area) rooms.push(extra);
  const value = ({ worth, type }: WantedRoom): number => worth / Math.sqrt(type.size.area);
  while (area < SCALE.least * areaWanted(rooms)) {
    const least = Math.min(...rooms.map(value));
    if (least === Infinity) break;
    rooms.splice(rooms.findLastIndex((room) => value(room) === least), 1);
  }
  const ratio = area / areaWanted(rooms);
  const scale = clamp(ratio > 1 ? ratio ** SLACK : ratio, SCALE.least, SCALE.most);
  return rooms.map(({ type, worth }) => (
    { type: ownSize(options, type) ? type : { ...type, size: scaledSize(type.size, scale) }, worth }
  ));
}

/** The same rooms for a cramped floor: each is small, and those that it cannot do without choose first. */
export function bareMinimum(wanted: readonly WantedRoom[]): WantedRoom[] {
  const small = wanted.map(({ type, worth }) => {
    const { size } = type;
    return {
      type: { ...type, size: { ...size, area: (size.area + 2 * size.leastArea) / 3, width: size.leastWidth } },
      worth,
    };
  });
  return [...small.filter(({ worth }) => worth === Infinity), ...small.filter(({ worth }) => worth < Infinity)];
}

/** One of the keys of a table, each as likely as its number says. */
export function drawKey<Key extends string>(shares: Readonly<Partial<Record<Key, number>>>, random: Random): Key {
  const entries = Object.entries(shares) as [Key, number][];
  let left = random.next() * sumOf(entries, ([, share]) => share);
  return (entries.find(([, share]) => (left -= share) < 0) ?? entries[0])[0];
}

/** A kind of room at the table's size. */
export function typeOf(kind: keyof typeof roomTable): HouseRoomType {
  return TYPES.get(kind)!;
}

/** The size that `house.rooms` gives a room, if it does. Kinds of one use keep their ratios. */
function ownSize({ house: { rooms } }: ResolvedOptions, { kind, use }: HouseRoomType): RoomSize | undefined {
  const own = rooms?.[use as keyof typeof rooms];
  if (!own) return undefined;
  const usual = roomTable[use as keyof typeof rooms];
  if (own.area && own.area < usual.leastArea) {
    throw new Refusal(
      `house.rooms.${use}.area is ${own.area} m², too small for its furniture. Use ${usual.leastArea} or more.`,
    );
  }
  const size = scaledSize(typeOf(kind as keyof typeof roomTable).size, (own.area ?? usual.area) / usual.area);
  return { ...size, width: own.width ?? size.width };
}

/** The floors for sleeping share the bedrooms, and the ground floor takes those that they cannot hold. */
function bedroomsByFloor(bedrooms: number, kinds: readonly FloorKind[]): number[] {
  const upstairs = kinds.filter((kind) => kind === "night").length;
  const below = kinds[0] === "townKitchen" ? 0 : Math.max(0, bedrooms - MOST_UPSTAIRS * upstairs);
  let left = bedrooms - below;
  return kinds.map((kind, level) => {
    if (kind !== "night") return level ? 0 : below;
    const share = level === kinds.length - 1 ? left : Math.min(left - 1, Math.ceil(left / upstairs));
    left -= share;
    return share;
  });
}
