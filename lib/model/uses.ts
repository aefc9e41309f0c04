/** The uses of rooms that need a vent. */
export const VENTED_USES = [
  "living",
  "dining",
  "kitchen",
  "bedroom",
  "bathroom",
  "hall",
  "corridor",
  "lobby",
  "office",
  "meeting",
  "shop",
  "toilets",
  "workshop",
  "wc",
  "utility",
  "kitchenette",
  "openOffice",
] as const;

/** The uses of spaces in the open air, which lie outside the outline of their storey. */
export const OUTDOOR_USES = ["balcony", "terrace", "porch"] as const;

/** The uses of spaces that need no vent. */
export const UNVENTED_USES = [
  "stair",
  "lift",
  "shaft",
  "closet",
  "storage",
  "plant",
  "garage",
  "attic",
  "basement",
  "crawlspace",
  ...OUTDOOR_USES,
] as const;

/** What a space is for. */
export type RoomUse = (typeof VENTED_USES)[number] | (typeof UNVENTED_USES)[number];

/** Whether a room of this use must have a connected vent. */
export function needsVent(use: RoomUse): boolean {
  return (VENTED_USES as readonly RoomUse[]).includes(use);
}

/** Whether a space of this use runs up through the storeys: a stair, a lift or a shaft. */
export function isWell(use: RoomUse): boolean {
  return use === "stair" || use === "lift" || use === "shaft";
}

/** Whether a space of this use is in the open air. */
export function isOutdoors(use: RoomUse): boolean {
  return (OUTDOOR_USES as readonly RoomUse[]).includes(use);
}

/** Whether a room of this use holds a toilet, a bath or a washing machine, and so has its air drawn off. */
export function isWet(use: RoomUse): boolean {
  return use === "bathroom" || use === "toilets" || use === "wc" || use === "utility";
}

/** Whether people prepare food in a room of this use. */
export function isKitchen(use: RoomUse): boolean {
  return use === "kitchen" || use === "kitchenette";
}
