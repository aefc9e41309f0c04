import allowances from "../../data/room_air.json" with { type: "json" };
import { boxOutline } from "../geometry/frame.ts";
import { areaOf, centroidOf, contains } from "../geometry/polygon.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import { isMover, isVent, type Vent } from "../model/air.ts";
import type { Building, Space } from "../model/building.ts";
import type { RoomAllowance } from "../model/options/air.ts";
import { needsVent, type RoomUse } from "../model/uses.ts";
import { type Faults, litres } from "./faults.ts";
import { isOutsideBalance, type Lookups, middleOfRoom } from "./lookups.ts";
import { overlaps } from "./plates.ts";

const EXTRACT_IS_ENOUGH: ReadonlySet<RoomUse> = new Set([
  "bathroom",
  "toilets",
  "wc",
  "utility",
  "kitchen",
  "kitchenette",
  "corridor",
]);
const AT_ROOM = 0.045; // m from a room within which its vent must lie.
// The share of its ventilation air under which a room's own vents are plainly wrong. The rest may come by transfer.
const LEAST_SHARE = 0.1;
const ALLOWANCES: Partial<Record<RoomUse, RoomAllowance>> = allowances;
const ABOUT_DUCTS = /\b(trunk|branch|duct|riser|vent|air)/i;

/** Why a building that was to have ducts has none, as a message. It is undefined for any other building. */
export function whyNoDucts({ air, region, options, spaces, skipped, name }: Building): string | undefined {
  if (air.parts.some((part) => !isVent(part) && !isMover(part))) return undefined;
  if (region ? options.ducts.trunks.count === 0 : !spaces.some(({ use }) => needsVent(use))) return undefined;
  const first = skipped.find(({ what }) => ABOUT_DUCTS.test(what));
  return `${name} has no ducts${first ? `, because ${first.what} was left out. ${first.reason}` : "."}`;
}

/** Reports a building without ducts, rooms with no vent or too little air, and a furnace's storeys without a return. */
export function checkService(lookups: Lookups, vents: readonly Vent[], faults: Faults): void {
  const { building, spaces, networks, elevationOf } = lookups;
  const noDucts = whyNoDucts(building);
  if (noDucts) {
    const { id = "building", level = 0, elevation = 0, outline } = building.storeys.at(0) ?? {};
    faults.add(
      "no-ducts",
      { id, storey: level },
      [],
      lift(outline ? centroidOf(outline.outer) : [0, 0], elevation),
      noDucts,
    );
  }
  const served = new Set<Space>();
  const furnaces = new Set(building.air.parts.filter(({ kind }) => kind === "furnace").map(({ id }) => id));
  const heated = new Set<number>();
  const returns = new Set<number>();
  const flows = new Map<Space, { in: number; out: number }>();
  for (const vent of vents) {
    const room = spaces.get(vent.space!);
    const network = networks.get(vent.network);
    if (!room || isOutsideBalance(network) || !opensInto(vent, room, elevationOf(room.storey))) continue;
    if (vent.system === "supply" && furnaces.has(network?.mover!)) heated.add(room.storey);
    if (vent.system === "supply" || vent.system === "outdoor" || EXTRACT_IS_ENOUGH.has(room.use)) served.add(room);
    if (vent.system === "return") returns.add(room.storey);
    const sums = flows.get(room) ?? flows.set(room, { in: 0, out: 0 }).get(room)!;
    for (const { air, flow } of vent.ports) sums[air] += flow;
  }
  for (const [room, sums] of flows) {
    const flow = Math.max(sums.in, sums.out);
    const needed = ventilationOf(room, building);
    if (flow >= LEAST_SHARE * needed || room.use === "hall" || room.use === "corridor") continue;
    const at = middleOfRoom(lookups, room);
    const message = `The vents of ${room.id} (${room.use}) move ${litres(flow)}, and it needs ${
      litres(needed)
    } of fresh air.`;
    faults.add("too-little-air", room, [], at, message);
  }
  for (const room of building.spaces) {
    // A hall is swept by the air that passes between the rooms around it.
    if (served.has(room) || !needsVent(room.use) || room.use === "hall") continue;
    const at = middleOfRoom(lookups, room);
    const wanted = EXTRACT_IS_ENOUGH.has(room.use) ? "vent" : "supply vent";
    faults.add("room-without-vent", room, [], at, `${room.id} (${room.use}) has no ${wanted}.`);
  }
  for (const { id, level, kind, name, outline, elevation } of building.storeys) {
    if (kind !== "floor" || !heated.has(level) || returns.has(level)) continue;
    const at = lift(centroidOf(outline.outer), elevation);
    faults.add("storey-without-return", { id, storey: level }, [], at, `${name} has no return vent.`);
  }
}

/** The outdoor air for a room's people and its area, in m³/s. */
function ventilationOf({ use, outline }: Space, { options }: Building): number {
  const overrides: Partial<Record<RoomUse, Partial<RoomAllowance>>> = options.air.rooms ?? {};
  const { people = 0, perPerson = 0, perArea = 0 } = { ...ALLOWANCES[use], ...overrides[use] };
  return (perPerson * people / 100 + perArea) * areaOf(outline) / 1000;
}

function opensInto({ body, plenum }: Vent, { outline, height, voidDepth }: Space, floor: number): boolean {
  const { centre, size, angle } = body;
  const bottom = plenum ? floor + height : floor;
  const top = floor + height + (plenum ? voidDepth : 0);
  if (centre[2] - size[2] / 2 > top + AT_ROOM || centre[2] + size[2] / 2 < bottom - AT_ROOM) return false;
  return contains(outline, flatten(centre)) ||
    overlaps(boxOutline({ centre, size: [size[0] + AT_ROOM, size[1] + AT_ROOM, 0], angle }), outline);
}
