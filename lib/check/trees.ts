import type { Network } from "../model/air.ts";
import { beyond } from "./chain.ts";
import type { Link } from "./joints.ts";

/** The ducts as trees that grow from the air movers. The lists are by a link's index. */
export interface Trees {
  /** The ducts and vents that are in a tree. Each comes after the part before it. */
  readonly order: readonly Link[];
  /** The next part toward the air mover, which may be the mover itself. */
  readonly parent: readonly (Link | undefined)[];
  /** The air mover of a part's tree. A tree that starts on a region's boundary, or at an open end, has none. */
  readonly mover: readonly (Link | undefined)[];
}

/** Follows the joints outward from each mover that drives a network. A tree ends at vents and at other such movers. */
export function treesOf(links: readonly Link[], networks: readonly Network[]): Trees {
  const drivers = new Set(networks.map(({ mover }) => mover));
  const drives = ({ job, id }: Link): boolean => job === "mover" && drivers.has(id);
  const order: Link[] = [];
  const parent = new Array<Link | undefined>(links.length);
  const mover = new Array<Link | undefined>(links.length);
  const seen = new Uint8Array(links.length);
  // A duct's first port is the one toward the mover of its network.
  for (const link of links) {
    const joint = link.joints[0];
    const before = joint && beyond(joint, link);
    if (drives(link) || (before ? !drives(before) : link.job === "vent")) continue;
    parent[link.index] = mover[link.index] = before;
    seen[link.index] = 1;
    order.push(link);
  }
  for (let i = 0; i < order.length; i++) {
    const link = order[i];
    for (const joint of link.joints) {
      const next = joint && beyond(joint, link);
      if (!next || seen[next.index] || drives(next)) continue;
      parent[next.index] = link;
      mover[next.index] = mover[link.index];
      seen[next.index] = 1;
      order.push(next);
    }
  }
  return { order, parent, mover };
}

/** For each part of the trees, a value that follows from that of the part before it. */
export function passedOn<T>(
  { order, parent }: Trees,
  valueOf: (link: Link, before: T | undefined) => T | undefined,
): (T | undefined)[] {
  const values = new Array<T | undefined>(parent.length);
  for (const link of order) {
    const before = parent[link.index];
    values[link.index] = valueOf(link, before && values[before.index]);
  }
  return values;
}
