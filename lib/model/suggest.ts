import { distance } from "fastest-levenshtein";

/** The name that a mistyped word most likely means, if one is near. A name may be a dotted path. */
export function nearest(word: string, names: readonly string[]): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const typed = plain(word).slice(0, 100);
  const last = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
  let best: string | undefined;
  let least = Math.max(2, last(typed).length / 3) + 0.6;
  for (const name of names) {
    const known = plain(name);
    const tail = distance(last(typed), last(known));
    // A key that is also in the wrong group must be nearly right, or any short word would find a match somewhere.
    const moved = tail <= last(typed).length / 5 && !typed.startsWith(`${known}.`) ? tail + 0.5 : Infinity;
    const cutShort = last(typed).length > 3 && known.startsWith(typed) && !known.includes(".", typed.length);
    const gap = Math.min(distance(typed, known), moved, cutShort ? 1.5 : Infinity);
    if (gap < least) [best, least] = [name, gap];
  }
  return best;
}

/** The end of a message about a wrong name: the likely one, or else the first few choices. */
export function suggestion(word: string, names: readonly string[], choices: readonly string[] = names): string {
  const likely = nearest(word, names);
  return likely === undefined ? `Use one of ${listed(choices)}.` : `Did you mean ${likely}?`;
}

/** Names in a row, cut short where there are many. */
export function listed(names: readonly string[], most = 30): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** A user's value as a message quotes it. */
export function quoted(value: unknown): string {
  const text = typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}
