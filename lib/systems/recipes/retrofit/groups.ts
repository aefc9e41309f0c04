import { boundsOf } from "../../../geometry/polygon.ts";
import type { Vec2 } from "../../../geometry/vec2.ts";
import type { Space } from "../../../model/building.ts";
import { sumOf } from "../../../model/lists.ts";

/** Something at one place that a unit must serve. */
export interface Load {
  readonly at: Vec2;
  /** In m³/s. */
  readonly flow: number;
}

/** What one unit can serve. */
export interface Capacity {
  /** In m³/s. */
  readonly flow: number;
  readonly loads: number;
  /** The longer side of the box around its loads, in metres. */
  readonly span: number;
}

/** The sets of some rooms in which each can be reached from the others, going from a room to its `neighbours`. */
export function connectedSets(
  rooms: readonly Space[],
  neighbours: (room: Space) => readonly (Space | undefined)[],
): Space[][] {
  const left = new Set<Space | undefined>(rooms);
  const sets: Space[][] = [];
  for (const first of rooms) {
    if (!left.delete(first)) continue;
    const set = [first];
    for (const room of set) set.push(...neighbours(room).filter((other) => left.delete(other)) as Space[]);
    sets.push(set);
  }
  return sets;
}

/** Cuts loads across their longer side, into the fewest groups of about equal size that one unit each can serve. */
export function groupsOf<T extends Load>(loads: readonly T[], capacity: Capacity): T[][] {
  if (loads.length < 2) return loads.length ? [[...loads]] : [];
  const { min, max } = boundsOf(loads.map(({ at }) => at));
  const axis = max[0] - min[0] >= max[1] - min[1] ? 0 : 1;
  const count = Math.ceil(Math.max(
    sumOf(loads, ({ flow }) => flow) / capacity.flow,
    loads.length / capacity.loads,
    (max[axis] - min[axis]) / capacity.span,
  ));
  if (count <= 1) return [[...loads]];
  const sorted = loads.toSorted((a, b) => a.at[axis] - b.at[axis]);
  const weightOf = ({ flow }: Load): number => flow / capacity.flow + 1 / capacity.loads;
  let rest = sumOf(sorted, weightOf) * Math.floor(count / 2) / count;
  const last = sorted.findIndex((load) => (rest -= weightOf(load)) < weightOf(load) / 2);
  const cut = Math.max(1, Math.min(sorted.length - 1, last + 1));
  return [...groupsOf(sorted.slice(0, cut), capacity), ...groupsOf(sorted.slice(cut), capacity)];
}
