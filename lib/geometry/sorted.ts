const SHORT = 24;

/** `items.toSorted(compare)`, but several times faster on the short lists that every stage sorts by the hundred. */
export function sortedBy<T>(items: readonly T[], compare: (a: T, b: T) => number): T[] {
  if (items.length > SHORT) return items.toSorted(compare);
  const sorted = items.slice();
  for (let i = 1; i < sorted.length; i++) {
    const item = sorted[i];
    let at = i;
    for (; at > 0 && compare(sorted[at - 1], item) > 0; at--) sorted[at] = sorted[at - 1];
    sorted[at] = item;
  }
  return sorted;
}
