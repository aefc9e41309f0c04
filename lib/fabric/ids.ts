/** The id of the element at `index` among those of one kind on a level: `wall-2-14`, or `wall-b1-3` in a basement. */
export function elementId(kind: string, level: number, index: number): string {
  return `${kind}-${levelTag(level)}-${index}`;
}

/** A level as it appears in ids. */
export function levelTag(level: number): string {
  return level < 0 ? `b${-level}` : `${level}`;
}
