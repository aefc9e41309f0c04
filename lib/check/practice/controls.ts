import type { Space } from "../../model/building.ts";
import { flatMap, groupBy } from "../../model/lists.ts";
import type { Faults } from "../faults.ts";
import type { Link } from "../joints.ts";
import { passedOn } from "../trees.ts";
import type { Installation } from "./installation.ts";

/** Reports outlets that share their ducts with others, and have no damper or box to themselves. */
export function checkBalancing({ outlets, trees: { order, parent } }: Installation, faults: Faults): void {
  const ventsBeyond = new Int32Array(parent.length);
  for (let i = order.length - 1; i >= 0; i--) {
    const { index, job } = order[i];
    if (job === "vent") ventsBeyond[index] = 1;
    if (parent[index]) ventsBeyond[parent[index].index] += ventsBeyond[index];
  }
  for (const { link, vent, mover } of outlets) {
    let before = parent[link.index];
    while (before && before !== mover && ventsBeyond[before.index] === 1 && !throttles(before)) {
      before = parent[before.index];
    }
    if (!before || before === mover || ventsBeyond[before.index] === 1) continue;
    const message = `${vent.id} has no balancing damper or VAV box between it and ${before.id}.`;
    faults.add("missing-balancing-damper", vent, [before.id], vent.body.centre, message);
  }
}

/** Reports rooms of a VAV system that have no box, and boxes that serve too many rooms. */
export function checkZoneControl({ building, outlets, trees, figures }: Installation, faults: Faults): void {
  const zoned = new Set(flatMap(building.air.zones.filter(({ system }) => system === "vav"), ({ spaces }) => spaces));
  if (!zoned.size) return;
  const boxes = passedOn<Link>(trees, (link, before) => link.kind === "vavBox" ? link : before);
  const reported = new Set<Space>();
  for (const [control, own] of groupBy(outlets, ({ link, mover }) => boxes[link.index] ?? mover)) {
    if (!control) continue;
    const rooms = new Set(own.map(({ room }) => room));
    if (control.kind === "vavBox") {
      if (rooms.size <= figures.roomsPerZone) continue;
      const message = `${control.id} serves ${rooms.size} rooms, and a zone may have ${figures.roomsPerZone}.`;
      faults.add("missing-zone-control", control.part, [...rooms].map(({ id }) => id), control.ports[0].at, message);
      continue;
    }
    // A unit that supplies a single room is that room's control.
    if (!outlets.some(({ mover, room }) => mover === control && room !== own[0].room)) continue;
    for (const { vent, room } of own) {
      if (!zoned.has(room.id) || room.use === "corridor" || reported.has(room)) continue;
      reported.add(room);
      const message = `No VAV box controls ${vent.id} in ${room.id} (${room.use}).`;
      faults.add("missing-zone-control", vent, [room.id], vent.body.centre, message);
    }
  }
}

function throttles({ kind }: Link): boolean {
  return kind === "balancingDamper" || kind === "vavBox";
}
