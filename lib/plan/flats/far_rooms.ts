import { areaOf } from "../../geometry/polygon.ts";
import { cheapestFirst } from "../../model/lists.ts";
import type { StoreyMeasure } from "../block/measure.ts";
import type { PlannedRoom } from "../block/portions.ts";
import { cutIntoSuite } from "../block/rooms.ts";
import { allowsBedrooms, type FlatRules, isForbidden } from "./program.ts";

const WIDEST_ROOM = 4.9; // m. A living room of twice its square, 48 m², is cut up.

/**
 * Cuts the far ends off a living room that straggles, as one does into the wings of an old building. An end with a
 * window becomes a bedroom, and a part that others are entered through becomes a dining room.
 */
export function withFarRooms(rooms: readonly PlannedRoom[], rules: FlatRules, measure: StoreyMeasure): PlannedRoom[] {
  const living = rooms.find(({ use }) => use === "living")!;
  // Flats that the user wants large have large living rooms.
  const widest = Math.max(WIDEST_ROOM, Math.sqrt(rules.smallest) / 2);
  const added = cutIntoSuite(living, rooms, widest, measure);
  const all = [...rooms, ...added];
  const count = (use: PlannedRoom["use"]): number => all.filter((room) => room.use === use).length;
  for (const room of cheapestFirst(added, ({ cell }) => areaOf(cell))) {
    const isEnd = !all.some(({ from }) => from === room);
    if (isEnd && measure.suits(room.cell, "bedroom", room.axes) && allowsBedrooms(count("bedroom") + 1, rules)) {
      room.use = "bedroom";
    } else if (!count("dining") && !isForbidden("diningRoom", rules)) room.use = "dining";
    else if (isEnd && !isForbidden("study", rules)) Object.assign(room, { name: "Study" });
    else room.use = measure.isLit(room.cell) ? "living" : "hall";
    room.ways = [{ to: room.from, kind: room.use === "bedroom" || room.use === "office" ? "door" : "archway" }];
  }
  // A room whose door is now in a far part has followed it there.
  for (const room of added.length ? rooms : []) if (room.ways) room.ways = [{ ...room.ways[0], to: room.from }];
  return all;
}
