import { boxOutline } from "../geometry/frame.ts";
import { centroidOf, contains } from "../geometry/polygon.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import { isMover, isVent, type Vent } from "../model/air.ts";
import type { Space } from "../model/building.ts";
import type { Fault } from "../model/report.ts";
import { needsVent, type RoomUse } from "../model/uses.ts";
import type { Ends } from "./ends.ts";
import type { Faults } from "./faults.ts";
import type { Ductwork } from "./joints.ts";
import type { Lookups } from "./lookups.ts";
import { overlaps } from "./plates.ts";

/** Which vents get their air. */
export interface Connections {
  readonly vents: readonly Vent[];
  readonly connected: readonly Vent[];
  readonly airMovers: number;
}

const EXTRACT_IS_ENOUGH: ReadonlySet<RoomUse> = new Set(["bathroom", "toilets", "kitchen", "hall", "corridor"]);
const AT_ROOM = 0.045; // m from a room within which its vent must lie.

/** Follows the air from every mover, and reports each vent that it does not reach with what stopped it. */
export function checkConnections(ductwork: Ductwork, ends: Ends, faults: Faults): Connections {
  const { parts } = ductwork, vents: number[] = [], movers: number[] = [], fans: number[] = [];
  parts.forEach((part, index) => {
    if (isVent(part)) vents.push(index);
    else if (isMover(part)) (part.kind === "fan" ? fans : movers).push(index);
  });
  const driving = [...movers];
  if (fans.length) {
    // A fan moves air only with a vent on each side, whatever the state of the ducts around it.
    const fed = follow(ductwork, [...vents, ...ends.sources], true, false);
    const drained = follow(ductwork, [...vents, ...ends.sinks], false, false);
    driving.push(...fans.filter((fan) => fed[fan] && drained[fan]));
  }
  const blown = follow(ductwork, [...driving, ...ends.sources], true, true);
  const drawn = follow(ductwork, [...driving, ...ends.sinks], false, true);
  const connected: Vent[] = [], stranded: number[] = [];
  for (const index of vents) {
    if (blown[index] || drawn[index]) connected.push(parts[index] as Vent);
    else stranded.push(index);
  }
  if (stranded.length) {
    const blockers = blockersOf(ductwork, [...driving, ...ends.sources, ...ends.sinks], fans, ends);
    for (const index of stranded) {
      reportStranded(parts[index] as Vent, ductwork.jointsOf[index].length > 0, blockers[index], faults);
    }
  }
  return { vents: vents.map((index) => parts[index] as Vent), connected, airMovers: driving.length };
}

/** Reports rooms that need a vent and have none, and storeys of a house without a return. */
export function checkService({ building, spaces, elevationOf }: Lookups, vents: readonly Vent[], faults: Faults): void {
  const served = new Set<Space>(), returns = new Set<number>();
  for (const vent of vents) {
    const room = spaces.get(vent.space!);
    if (!room || !opensInto(vent, room, elevationOf(room.storey))) continue;
    if (vent.system === "supply" || vent.system === "outdoor" || EXTRACT_IS_ENOUGH.has(room.use)) served.add(room);
    if (vent.system === "return") returns.add(room.storey);
  }
  for (const room of building.spaces) {
    if (served.has(room) || !needsVent(room.use)) continue;
    const at = lift(centroidOf(room.outline.outer), elevationOf(room.storey));
    const wanted = EXTRACT_IS_ENOUGH.has(room.use) ? "vent" : "supply vent";
    faults.add("room-without-vent", room, [], at, `${room.id} (${room.use}) has no ${wanted}.`);
  }
  if (building.type !== "house") return;
  for (const { id, level, kind, name, outline, elevation } of building.storeys) {
    if (kind !== "floor" || returns.has(level)) continue;
    const at = lift(centroidOf(outline.outer), elevation);
    faults.add("storey-without-return", { id, storey: level }, [], at, `${name} has no return vent.`);
  }
}

function opensInto({ body }: Vent, { outline, height }: Space, floor: number): boolean {
  const { centre, size, angle } = body;
  if (centre[2] - size[2] / 2 > floor + height + AT_ROOM || centre[2] + size[2] / 2 < floor - AT_ROOM) return false;
  return contains(outline, flatten(centre)) ||
    overlaps(boxOutline({ centre, size: [size[0] + AT_ROOM, size[1] + AT_ROOM, 0], angle }), outline);
}

/** Marks the parts that sound joints lead to, with the flow or against it. With `whole`, a defect stops the air. */
function follow(
  { parts, jointsOf, defects }: Ductwork,
  starts: number[],
  downstream: boolean,
  whole: boolean,
): boolean[] {
  const reached = new Array<boolean>(parts.length).fill(false),
    todo = starts.filter((start) => !(whole && defects[start]));
  for (const start of todo) reached[start] = true;
  while (todo.length) {
    for (const { from, to, fault } of jointsOf[todo.pop()!]) {
      const next = downstream ? to : from;
      if (fault || reached[next] || (whole && defects[next])) continue;
      reached[next] = true;
      todo.push(next);
    }
  }
  return reached;
}

/** For each part, the first fault on the way to it from a mover, or else from an idle fan or an open end. */
function blockersOf(
  { jointsOf, defects }: Ductwork,
  movers: number[],
  fans: number[],
  ends: Ends,
): (Fault | undefined)[] {
  const blockers: (Fault | undefined)[] = [], seen = new Set<number>();
  for (const starts of [movers, [...ends.open.keys()], fans]) {
    const todo = starts.filter((start) => !seen.has(start));
    for (const start of todo) {
      seen.add(start);
      blockers[start] = defects[start] ?? (starts === movers ? undefined : ends.open.get(start));
    }
    for (const part of todo) {
      for (const { from, to, fault } of jointsOf[part]) {
        const next = from === part ? to : from;
        if (seen.has(next)) continue;
        seen.add(next);
        blockers[next] = blockers[part] ?? fault ?? defects[next];
        todo.push(next);
      }
    }
  }
  return blockers;
}

function reportStranded(vent: Vent, joined: boolean, blocker: Fault | undefined, faults: Faults): void {
  const { unrouted } = vent, start = `${vent.id} (${vent.system} ${vent.style}) is not connected`;
  const report = (cause: string, ids: readonly string[], why: string): void => {
    faults.add("unconnected-vent", vent, ids.filter((id) => id !== vent.id), vent.body.centre, `${start}${why}`, cause);
  };
  if (!joined && unrouted) {
    const by = unrouted.blockedBy.length ? `, by ${unrouted.blockedBy.join(", ")}` : "";
    report(unrouted.cause, unrouted.blockedBy, `: ${unrouted.cause}${by}.`);
  } else if (!joined) report("no-duct", [], ": no duct meets it.");
  else if (blocker) report(blocker.kind, blocker.ids, `. ${blocker.message}`);
  else report("no-air-mover", [], ": its ducts carry no air from or to an air mover.");
}
