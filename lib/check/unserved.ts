import { centroidOf } from "../geometry/polygon.ts";
import { lift } from "../geometry/vec3.ts";
import type { Vent } from "../model/air.ts";
import type { Space } from "../model/building.ts";
import { groupBy } from "../model/lists.ts";
import { needsVent } from "../model/uses.ts";
import type { Faults } from "./faults.ts";
import { HEADROOM } from "./keep_outs.ts";
import type { Lookups } from "./lookups.ts";

const LEAST_DUCT = 0.12; // m, of the smallest duct with the casing of its damper.

/** Names each room of the user's own building that gets no air, and says why and what would help. */
export function checkUnserved(
  lookups: Lookups,
  vents: readonly Vent[],
  connected: readonly Vent[],
  faults: Faults,
): void {
  const { building, networks, elevationOf } = lookups;
  if (!building.source) return;
  const working = new Set(connected);
  const moverOf = ({ network }: Vent): string | undefined => networks.get(network)?.mover;
  const shut = new Map(vents.filter((vent) => !vent.space && !working.has(vent)).map((vent) => [moverOf(vent), vent]));
  const ventsIn = groupBy(vents, ({ space }) => space);
  const whyNot = (room: Space): string | undefined => {
    const own = ventsIn.get(room.id) ?? [];
    if (!own.length) return needsVent(room.use) && room.use !== "hall" ? whyNoVent(room, vents.length > 0) : undefined;
    if (own.some((vent) => !moverOf(vent))) {
      return "No room near it has the space for a unit. Name a larger room for one in units.";
    }
    const louvre = own.map((vent) => shut.get(moverOf(vent))).find(Boolean);
    if (louvre) {
      return louvre.system === "outdoor"
        ? "Its unit finds no outside wall or roof for an intake, clear of the outlets. A shaft or a light well would help."
        : "Its spent air finds no outside wall or roof that is far enough from windows, doors and intakes. A shaft " +
          "would help, or a smaller air.rules.outletToOpening.";
    }
    const missed = own.find((vent) => !working.has(vent));
    return missed &&
      `No duct gets to ${missed.id}${missed.unrouted ? ` (${missed.unrouted.cause})` : ""}. A unit nearer to the ` +
        "room would help: name its room in units.";
  };
  for (const room of building.spaces) {
    const reason = whyNot(room);
    const at = lift(centroidOf(room.outline.outer), elevationOf(room.storey));
    if (reason) faults.add("unserved-room", room, [], at, `${room.name} (${room.use}) is not served. ${reason}`);
  }
}

function whyNoVent({ height, voidDepth, step = 0 }: Space, othersHaveAir: boolean): string | undefined {
  const clear = height + voidDepth - step;
  if (clear < HEADROOM + LEAST_DUCT) {
    return `It is ${clear.toFixed(2)} m high, and a duct over ${HEADROOM} m of headroom needs ` +
      `${(HEADROOM + LEAST_DUCT).toFixed(2)} m. Give it a fan in its wall, or in rooms a use that needs no air.`;
  }
  if (!othersHaveAir) return undefined;
  return "Its ceiling leaves no room at the height at which the ducts of its storey run. A ceiling as high as those " +
    "around it would help.";
}
