import type { Fault } from "../model/report.ts";
import type { Ductwork, Link } from "./joints.ts";
import { passedOn, type Trees } from "./trees.ts";

/** How many connected vents get their design flow, with no part on the way from their mover over its velocity cap. */
export function countServed(
  connected: readonly Link[],
  { byId }: Ductwork,
  trees: Trees,
  faults: readonly Fault[],
): number {
  const throttling = new Set<Link | undefined>();
  for (const { kind, ids } of faults) {
    if (kind !== "velocity" && kind !== "flow-mismatch") continue;
    // A joint's fault names both parts, and starves only what lies beyond it.
    const [one, other] = ids.map((id) => byId.get(id));
    throttling.add(other && trees.parent[other.index] === one ? other : one);
  }
  const starved = throttling.size
    ? passedOn<boolean>(
      trees,
      (link, before) => before || throttling.has(link) || throttling.has(trees.mover[link.index]),
    )
    : [];
  return connected.filter(({ index, ports }) => ports[0].flow > 0 && !starved[index]).length;
}
