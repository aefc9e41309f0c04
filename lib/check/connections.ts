import type { Vent } from "../model/air.ts";
import type { Fault } from "../model/report.ts";
import type { Ends } from "./ends.ts";
import type { Faults } from "./faults.ts";
import { beyond, type Link } from "./joints.ts";

/** Which vents get their air. */
export interface Connections {
  readonly vents: readonly Vent[];
  readonly connected: readonly Vent[];
  readonly airMovers: number;
}

/** Follows the air from every mover, and reports each vent that it does not reach with what stopped it. */
export function checkConnections(links: readonly Link[], ends: Ends, faults: Faults): Connections {
  const vents: Link[] = [], driving: Link[] = [], fans: Link[] = [], count = links.length;
  for (const link of links) {
    if (link.job === "vent") vents.push(link);
    else if (link.job === "mover") (link.kind === "fan" ? fans : driving).push(link);
  }
  if (fans.length) {
    // A fan moves air only with a vent on each side, whatever the state of the ducts around it.
    const fed = follow(count, vents.concat(ends.sources), "to", false);
    const drained = follow(count, vents.concat(ends.sinks), "from", false);
    for (const fan of fans) if (fed[fan.index] && drained[fan.index]) driving.push(fan);
  }
  const blown = follow(count, driving.concat(ends.sources), "to", true);
  const drawn = follow(count, driving.concat(ends.sinks), "from", true);
  const connected: Vent[] = [];
  let blockers: Map<Link, Fault | undefined> | undefined;
  for (const vent of vents) {
    if (blown[vent.index] || drawn[vent.index]) connected.push(vent.part as Vent);
    else {
      blockers ??= blockersOf(driving.concat(ends.sources, ends.sinks), fans, ends);
      reportStranded(vent.part as Vent, vent.joints.some(Boolean), blockers.get(vent), faults);
    }
  }
  return { vents: vents.map(({ part }) => part as Vent), connected, airMovers: driving.length };
}

/** Marks the parts that sound joints lead to, with the flow or against it. With `whole`, a defect stops the air. */
function follow(count: number, starts: readonly Link[], way: "to" | "from", whole: boolean): (true | undefined)[] {
  const reached = new Array<true | undefined>(count), todo = starts.filter(({ defect }) => !(whole && defect));
  for (const { index } of todo) reached[index] = true;
  while (todo.length) {
    const { joints } = todo.pop()!;
    for (let i = 0; i < joints.length; i++) {
      const joint = joints[i];
      if (!joint || joint.fault) continue;
      const next = way === "to" ? joint.to : joint.from;
      if (reached[next.index] || (whole && next.defect)) continue;
      reached[next.index] = true;
      todo.push(next);
    }
  }
  return reached;
}

/** For each part, the first fault on the way to it from a mover, or else from an open end or an idle fan. */
function blockersOf(movers: Link[], fans: Link[], { open }: Ends): Map<Link, Fault | undefined> {
  const blockers = new Map<Link, Fault | undefined>();
  for (const starts of [movers, [...open.keys()], fans]) {
    const todo = starts.filter((start) => !blockers.has(start));
    for (const start of todo) blockers.set(start, start.defect ?? (starts === movers ? undefined : open.get(start)));
    for (const link of todo) {
      for (const joint of link.joints) {
        const next = joint && beyond(joint, link);
        if (!next || blockers.has(next)) continue;
        blockers.set(next, blockers.get(link) ?? joint.fault ?? next.defect);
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
