import type { Space } from "../model/building.ts";
import type { AirPassage } from "./design.ts";
import type { Survey } from "./survey.ts";

const NEGLIGIBLE = 0.002; // m³/s

/**
 * The grilles by which the spare air of some rooms gets to `hubs`, and by which rooms that lack air get it from
 * there. `surplus` is what each room gets over what it loses. Air follows the doors, and needs a grille where it is
 * more than passes under one. With `plenum`, spare air goes up into the ceiling voids and on through those.
 */
export function passagesOf(
  survey: Survey,
  hubs: readonly Space[],
  surplus: ReadonlyMap<Space, number>,
  plenum = false,
): AirPassage[] {
  const next = new Map<Space, { room: Space; open: boolean } | undefined>(hubs.map((hub) => [hub, undefined]));
  for (const room of next.keys()) {
    for (const { kind, beyond } of survey.openingsOf(room)) {
      const other = kind === "window" ? undefined : survey.space(beyond);
      if (other && other.dwelling === room.dwelling && !next.has(other)) {
        next.set(other, { room, open: kind !== "door" });
      }
    }
  }
  const passages: AirPassage[] = [];
  const atFloor = new Map(surplus);
  const inVoid = new Map<Space, number>();
  const add = (flows: Map<Space, number>, room: Space, flow: number): void => {
    flows.set(room, (flows.get(room) ?? 0) + flow);
  };
  for (const [room, way] of [...next].reverse()) {
    let flow = atFloor.get(room) ?? 0;
    const overhead = plenum && room.voidDepth > 0 && (!way || way.room.voidDepth > 0);
    if (overhead && (flow > NEGLIGIBLE || (!way && flow < -NEGLIGIBLE))) {
      passages.push({ mount: "ceiling", from: room.id, to: room.id, flow: Math.abs(flow) });
      add(inVoid, room, flow);
      flow = 0;
    }
    if (!way) continue;
    const above = inVoid.get(room) ?? 0;
    if (above > 0) passages.push({ mount: "void", from: room.id, to: way.room.id, flow: above });
    add(inVoid, way.room, above);
    add(atFloor, way.room, flow);
    if (way.open || Math.abs(flow) <= survey.figures.doorUndercut / 1000) continue;
    const [from, to] = flow > 0 ? [room, way.room] : [way.room, room];
    passages.push({ mount: "wall", from: from.id, to: to.id, flow: Math.abs(flow) });
  }
  return passages;
}
