// V8 does not optimise the built-ins that some of these replace, and every stage calls them on many short lists.

/** `Map.groupBy`, but several times faster on lists in which the items of a group come together. */
export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  let last: K | undefined;
  let group: T[] | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (!group || key !== last) group = groups.get(last = key);
    if (!group) groups.set(key, group = []);
    group.push(item);
  }
  return groups;
}

/** `items.flatMap(partsOf)`, but several times faster. */
export function flatMap<T, U>(items: readonly T[], partsOf: (item: T, index: number) => readonly U[]): U[] {
  const all: U[] = [];
  for (let i = 0; i < items.length; i++) {
    const list = partsOf(items[i], i);
    for (let k = 0; k < list.length; k++) all.push(list[k]);
  }
  return all;
}

/** The item with the least finite cost. The first wins a tie. */
export function cheapest<T>(items: Iterable<T>, costOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least - 1e-9) best = item, least = cost;
  }
  return best;
}

/** The items in order of cost. Those within half a `step` of each other keep their order. */
export function cheapestFirst<T>(items: readonly T[], costOf: (item: T) => number, step = 1e-3): T[] {
  return items.map((item) => ({ item, cost: costOf(item) }))
    .sort((a, b) => Math.round((a.cost - b.cost) / step)).map(({ item }) => item);
}

/** The sum of a number for each item. */
export function sumOf<T>(items: Iterable<T>, numberOf: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += numberOf(item);
  return sum;
}

/** Finds the items on each level. */
export function byStorey<T extends { readonly storey: number }>(items: readonly T[]): (level: number) => T[] {
  const groups = groupBy(items, (item) => item.storey);
  return (level) => groups.get(level) ?? [];
}

/** `Array.from({ length }, itemAt)`, but several times faster. */
export function listOf<T>(length: number, itemAt: (index: number) => T): T[] {
  const items: T[] = [];
  for (let i = 0; i < length; i++) items.push(itemAt(i));
  return items;
}
