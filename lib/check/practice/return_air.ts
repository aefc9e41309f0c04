import { contains } from "../../geometry/polygon.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import { groupBy } from "../../model/lists.ts";
import { type Faults, litres } from "../faults.ts";
import { middleOfRoom } from "../lookups.ts";
import { type Installation, recirculates, SHORTFALL } from "./installation.ts";

/** Rooms that archways and stairs join, so that air moves freely among them. Flows are in m³/s. */
interface OpenArea {
  readonly rooms: Space[];
  supply: number;
  drawn: number;
  /** What can pass its doors and grilles, each way. */
  inward: number;
  outward: number;
  /** A room of it that returns air to a furnace or an air handler. */
  returning?: Space;
}

/** Reports rooms that return air to a unit that does not supply them, and rooms whose air has no way in or out. */
export function checkReturnAir(installation: Installation, faults: Faults): void {
  const { terminals, roomFlows } = installation;
  const areas = openAreasOf(installation);
  for (const { vent, room, mover, blows } of terminals) {
    if (blows || !room || vent.plenum || !recirculates(mover)) continue;
    areas.get(room.id)!.returning = room;
    const from = roomFlows.get(room)?.from;
    // A room with no supply of its own, such as a hall, returns the air of the rooms around it.
    if (!from?.size || from.has(mover) || from.has(undefined)) continue;
    const message = `${vent.id} returns the air of ${room.id} to ${mover.id}, which does not supply that room.`;
    faults.add("crossed-return", vent, [room.id, mover.id], vent.body.centre, message);
  }
  for (const { rooms, supply, drawn, inward, outward, returning } of new Set(areas.values())) {
    const passable = supply > drawn ? outward : inward;
    if (Math.abs(supply - drawn) <= passable + SHORTFALL * Math.max(supply, drawn)) continue;
    const excess = drawn > supply && returning;
    const room = excess || rooms.find((each) => roomFlows.has(each))!;
    const message = `${room.id} (${room.use})${rooms.length > 1 ? ", with the rooms open to it," : ""} gets ` +
      `${litres(supply)} and loses ${litres(drawn)}, but its doors and grilles pass only ${litres(passable)}.`;
    faults.add(excess ? "excess-return" : "no-return-path", room, [], middleOfRoom(installation, room), message);
  }
}

/** The open area of each room, by the room's id. */
function openAreasOf(installation: Installation): Map<string | undefined, OpenArea> {
  const { building, spaces, spacesOn, openings, roomFlows, figures } = installation;
  const areas = new Map<string | undefined, OpenArea>();
  for (const room of building.spaces) areas.set(room.id, { rooms: [room], supply: 0, drawn: 0, inward: 0, outward: 0 });
  const open = (one: string | undefined, other: string | undefined): void => {
    const a = areas.get(one);
    const b = areas.get(other);
    if (!a || !b || a === b) return;
    const [larger, smaller] = a.rooms.length < b.rooms.length ? [b, a] : [a, b];
    for (const room of smaller.rooms) areas.set(room.id, larger);
    larger.rooms.push(...smaller.rooms);
  };
  for (const { opening, wall } of openings) if (opening.kind === "archway") open(wall.left, wall.right);
  for (const { storey, space, flights } of building.stairs) {
    const last = flights.at(-1);
    open(space, last && spacesOn.get(storey + 1)?.find(({ outline }) => contains(outline, flatten(last.start)))?.id);
  }
  for (const [room, { supply, drawn }] of roomFlows) {
    const area = areas.get(room.id)!;
    area.supply += supply;
    area.drawn += drawn;
  }
  const pass = (from: OpenArea | undefined, to: OpenArea | undefined, flow: number): void => {
    if (from === to) return;
    if (from) from.outward += flow;
    if (to) to.inward += flow;
  };
  const passBothWays = (a: OpenArea | undefined, b: OpenArea | undefined, flow: number): void => {
    pass(a, b, flow);
    pass(b, a, flow);
  };
  for (const { opening, wall } of openings) {
    const left = opening.kind === "door" && spaces.get(wall.left!);
    const right = left && spaces.get(wall.right!);
    // Outside doors and the front doors of flats are sealed.
    if (!left || !right || left.dwelling !== right.dwelling) continue;
    passBothWays(areas.get(left.id), areas.get(right.id), figures.doorUndercut / 1000);
  }
  const plenum = plenumOf(installation);
  for (const { mount, from, to, flow } of building.air.transfers) {
    if (mount === "wall") pass(areas.get(from), areas.get(to), flow);
    else if (mount === "ceiling" && plenum.has(from)) passBothWays(areas.get(from), undefined, flow);
  }
  return areas;
}

/** The ids of the rooms from whose voids the air can get to a return inlet. */
function plenumOf({ building, terminals }: Installation): Set<string | undefined> {
  const into = groupBy(building.air.transfers.filter(({ mount }) => mount === "void"), ({ to }) => to);
  const rooms = new Set(terminals.filter(({ vent }) => vent.plenum).map(({ vent }) => vent.space));
  for (const room of rooms) for (const { from } of into.get(room!) ?? []) rooms.add(from);
  return rooms;
}
