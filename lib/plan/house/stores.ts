import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import type { SpacePlan } from "../plan.ts";
import type { FloorLayout } from "./floor.ts";
import type { HouseRoomType } from "./program.ts";

/** The largest cell of a store or a closet on a footprint, in m². A bedroom would fit in a larger one. */
export const LARGEST_STORE = 10;

// A floor takes three stores and cupboards, or on a very large one, one for each 75 m².
const STORES = { usual: 3, floorArea: 75 };

/** Whether a room only holds things: a store, a pantry, a cupboard or a wardrobe. */
export function holdsThings({ use }: Pick<SpacePlan, "use">): boolean {
  return use === "storage" || use === "closet";
}

/** Whether a room would be one store or cupboard too many for a floor. A wardrobe belongs to its bedroom. */
export function isStoreTooMany({ rooms, frame }: FloorLayout, added: HouseRoomType): boolean {
  const counts = (type: HouseRoomType): boolean => holdsThings(type) && type.kind !== "walkIn";
  return counts(added) && rooms.filter(({ type }) => counts(type)).length >= mostStoresIn(frame.outline);
}

/** Whether the scraps that joined a store have made it as large as a room. */
export function isOvergrownStore(space: SpacePlan): boolean {
  return holdsThings(space) && areaOf(space.cell) > LARGEST_STORE;
}

function mostStoresIn(outline: Polygon): number {
  return Math.max(STORES.usual, Math.floor(areaOf(outline) / STORES.floorArea));
}
