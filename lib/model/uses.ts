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
] as const;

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
