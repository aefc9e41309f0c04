import { distance3 } from "../../geometry/vec3.ts";
import type { Wall } from "../../model/fabric.ts";
import { groupBy } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { passedOn } from "../trees.ts";
import type { Penetration } from "./crossings.ts";
import type { Installation } from "./installation.ts";

const FOR_DUCTS: ReadonlySet<RoomUse> = new Set(["corridor", "hall", "lobby", "shaft", "plant"]);
const SHORT_CIRCUIT = 1.5; // m between a supply outlet and a return grille.

/** The outlets in rooms where people talk, and do not want to be heard next door. */
export function officeOutletsOf({ outlets }: Installation): Installation["outlets"] {
  return outlets.filter(({ room: { use } }) => use === "office" || use === "openOffice" || use === "meeting");
}

/** The share of office outlets whose duct passes through another room, given where ducts pass every wall. */
export function shareFedThroughRooms(installation: Installation, crossings: readonly Penetration[]): number {
  const outlets = officeOutletsOf(installation);
  if (!outlets.length) return 0;
  const byPart = groupBy(crossings, ({ link }) => link);
  const passed = passedOn<readonly string[]>(installation.trees, (link, before = []) => {
    let rooms = before;
    for (const { host } of byPart.get(link) ?? []) {
      for (const id of [(host as Wall).left, (host as Wall).right]) {
        const room = installation.spaces.get(id!);
        if (room && !FOR_DUCTS.has(room.use) && !rooms.includes(room.id)) rooms = [...rooms, room.id];
      }
    }
    return rooms;
  });
  return outlets.filter(({ link, room }) => passed[link.index]?.some((id) => id !== room.id)).length / outlets.length;
}

/** The share of supply outlets that are near a return grille of their own room. */
export function shareNearReturn({ building, terminals, outlets }: Installation): number {
  const ducted = terminals.filter(({ vent, blows }) => !blows && vent.system === "return" && !vent.plenum);
  const grilles = groupBy([
    ...ducted.map(({ vent: { space, body } }) => ({ space, body })),
    ...building.air.transfers.filter(({ mount }) => mount === "ceiling").map(({ from, body }) => ({
      space: from,
      body,
    })),
  ], ({ space }) => space);
  const near = outlets.filter(({ vent }) =>
    grilles.get(vent.space)?.some(({ body }) => distance3(body.centre, vent.body.centre) < SHORT_CIRCUIT)
  );
  return outlets.length ? near.length / outlets.length : 0;
}
