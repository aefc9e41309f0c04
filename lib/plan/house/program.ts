import table from "../../../data/house_rooms.json" with { type: "json" };
import { Refusal } from "../../model/errors.ts";
import type { ResolvedOptions } from "../../model/options.ts";

/** What a room of a house is for. */
export type HouseUse = keyof typeof table;

/** The least that a room of each use can be, what it aims at, and the cost of an outside wall shorter than its least width. */
export type RoomSizes = Readonly<Record<HouseUse, (typeof table)[HouseUse]>>;

/** The sizes by which a room is judged, between the faces of its walls. */
export interface Measures {
  readonly floorArea: number;
  /** The sides of the largest rectangle in it. */
  readonly width: number;
  readonly length: number;
  /** The length of its outside walls. */
  readonly facade: number;
}

/** What one floor is for. */
export interface Brief {
  /** The rooms without which it is no good. */
  readonly needs: readonly HouseUse[];
  /** Its rooms in their order around the hall. Those of `rank` 0 come first as it grows, then 1, and so on. */
  readonly rooms: readonly { use: HouseUse; rank: number; scale?: number; inner?: boolean }[];
  /** Exactly how many bedrooms, where the user cares. */
  readonly bedrooms?: number;
}

const MASTER = [
  { use: "bedroom", rank: 0, scale: 1.25 },
  { use: "bathroom", rank: 6, scale: 0.85, inner: true },
  { use: "closet", rank: 8, inner: true },
] as const;

/** The floors that houses are made of. A town house has its kitchen below and its living room over that. */
export const BRIEFS = {
  bungalow: {
    needs: ["living", "kitchen", "bathroom", "bedroom"],
    rooms: [
      { use: "hall", rank: 2 },
      { use: "living", rank: 0 },
      { use: "dining", rank: 4 },
      { use: "kitchen", rank: 0 },
      { use: "storage", rank: 5, inner: true },
      { use: "living", rank: 11, scale: 0.8 },
      { use: "office", rank: 7 },
      { use: "bedroom", rank: 1, scale: 0.9 },
      { use: "bathroom", rank: 0, scale: 1.1 },
      { use: "bedroom", rank: 3, scale: 0.9 },
      { use: "bedroom", rank: 9 },
      { use: "bathroom", rank: 10 },
      ...MASTER,
    ],
  },
  day: {
    needs: ["living", "kitchen"],
    rooms: [
      { use: "hall", rank: 2 },
      { use: "living", rank: 0, scale: 1.1 },
      { use: "dining", rank: 3 },
      { use: "kitchen", rank: 0, scale: 1.1 },
      { use: "storage", rank: 5, inner: true },
      { use: "living", rank: 7, scale: 0.8 },
      { use: "bedroom", rank: 6 },
      { use: "bathroom", rank: 1, scale: 0.85 },
      { use: "office", rank: 4 },
    ],
  },
  night: {
    needs: ["bathroom", "bedroom"],
    rooms: [
      { use: "bedroom", rank: 1 },
      { use: "bathroom", rank: 0, scale: 1.15 },
      { use: "bedroom", rank: 2, scale: 0.9 },
      { use: "storage", rank: 9 },
      { use: "office", rank: 10 },
      { use: "bedroom", rank: 7 },
      { use: "bathroom", rank: 11 },
      ...MASTER,
    ],
  },
  townKitchen: {
    needs: ["kitchen"],
    rooms: [{ use: "dining", rank: 1 }, { use: "kitchen", rank: 0 }, { use: "bathroom", rank: 2, scale: 0.8 }],
  },
  townLiving: {
    needs: ["living"],
    rooms: [{ use: "living", rank: 0 }, { use: "bedroom", rank: 1 }, { use: "bathroom", rank: 2 }],
  },
} as const satisfies Record<string, Brief>;

const USUAL_OUTLINE = 140, MOST_GROWTH = 1.6; // m², and how much larger rooms get on a larger one.
const NEEDS_DAYLIGHT = 100;

/** The sizes of rooms on an outline of some area: the user's, or else the built-in ones, which grow in a large house. */
export function roomSizesOf({ house: { rooms } }: ResolvedOptions, area: number): RoomSizes {
  const sizes = { ...table }, growth = Math.min(MOST_GROWTH, Math.sqrt(Math.max(1, area / USUAL_OUTLINE)));
  for (const use of Object.keys(table) as HouseUse[]) {
    const usual = table[use],
      own = rooms?.[use as keyof typeof rooms],
      scale = own?.area ? own.area / usual.area : growth;
    if (own?.area && own.area < usual.leastArea) {
      throw new Refusal(
        `house.rooms.${use}.area is ${own.area} m², too small for its furniture. Use ${usual.leastArea} or more.`,
      );
    }
    sizes[use] = {
      leastArea: usual.leastArea,
      area: scale * usual.area,
      mostArea: scale * usual.mostArea,
      leastWidth: usual.leastWidth,
      width: own?.width ?? usual.width * Math.sqrt(Math.sqrt(scale)),
      proportion: usual.proportion,
      daylight: usual.daylight,
    };
  }
  return sizes;
}

/** A brief for exactly so many bedrooms. */
export function withBedrooms({ needs, rooms }: Brief, bedrooms: number): Brief {
  const own = rooms.filter(({ use }) => use === "bedroom").sort((a, b) => a.rank - b.rank).slice(0, bedrooms);
  const more = Array.from({ length: bedrooms - own.length }, () => ({ use: "bedroom", rank: 0 } as const));
  const kept = rooms.flatMap((room) => room.use !== "bedroom" ? room : own.includes(room) ? { ...room, rank: 0 } : []);
  return { needs: needs.filter((use) => use !== "bedroom"), rooms: [...kept, ...more], bedrooms };
}

/** How badly a piece suits a use: 0 is ideal, 1 is a fault that one would notice, and infinite will not do. */
export function misfit({ floorArea, width, length, facade }: Measures, size: RoomSizes[HouseUse]): number {
  const dark = facade < size.leastWidth ? size.daylight : 0;
  if (width < size.leastWidth || width * length < size.leastArea || dark >= NEEDS_DAYLIGHT) return Infinity;
  const off = Math.log(floorArea / size.area), long = Math.max(0, length / width / size.proportion - 1);
  const ragged = 1 - width * length / floorArea,
    over = floorArea > size.mostArea ? Math.log(floorArea / size.mostArea) : 0;
  return 4 * off * off + 4 * long + 1.5 * Math.max(0, size.width - width) + (2 + 24 * ragged) * ragged + 6 * over +
    dark;
}
