/** The name of an entity instance in a STEP file, such as `#12`. */
export type Ref = string;

// Joining lines in batches frees the many small strings that each is made of.
const LINES_PER_BATCH = 1024;

/** Collects the instances of a STEP (ISO 10303-21) file. */
export class StepWriter {
  #count = 0;
  #lines: string[] = [];
  readonly #batches: string[] = [];
  readonly #shared = new Map<string, Ref>();

  /** Writes an instance such as `IFCDIRECTION((1.,0.,0.))`. */
  add(instance: string): Ref {
    const ref = `#${++this.#count}`;
    if (this.#lines.push(`${ref}=${instance};\n`) === LINES_PER_BATCH) this.#flush();
    return ref;
  }

  /** Writes an instance unless an equal one was shared before. */
  share(instance: string): Ref {
    let ref = this.#shared.get(instance);
    if (ref === undefined) this.#shared.set(instance, ref = this.add(instance));
    return ref;
  }

  /** The whole file, under these header entries. */
  finish(header: readonly string[]): string {
    this.#flush();
    const start = `ISO-10303-21;\nHEADER;\n${header.join(";\n")};\nENDSEC;\nDATA;\n`;
    return [start, ...this.#batches, "ENDSEC;\nEND-ISO-10303-21;\n"].join("");
  }

  #flush(): void {
    this.#batches.push(this.#lines.join(""));
    this.#lines = [];
  }
}

/** A number as a STEP REAL, which always has a point and a capital E. It reads back exactly. */
export function real(value: number): string {
  const size = Math.abs(value);
  // JavaScript writes these without an exponent.
  if (size < 1e21 && (size >= 1e-6 || size === 0)) return Number.isInteger(value) ? `${value}.` : `${value}`;
  if (!Number.isFinite(value)) throw new RangeError(`Expected a finite number to write to IFC, but found ${value}.`);
  const [digits, exponent] = `${value}`.split("e");
  return `${digits}${digits.includes(".") ? "" : "."}E${exponent}`;
}

/** A length as a STEP REAL, to the micrometre. */
export function length(metres: number): string {
  return real(Math.round(metres * 1e6) / 1e6);
}

const NEEDS_ESCAPING = /[^ -&(-[\]-~]/;

/** Any text as a STEP string, which holds printable ASCII only. */
export function text(value: string): string {
  if (!NEEDS_ESCAPING.test(value)) return `'${value}'`;
  return `'${value.toWellFormed().replace(/['\\]/g, "$&$&").replace(/[^ -~]/gu, escapeCharacter)}'`;
}

function escapeCharacter(character: string): string {
  const bytes = 2 * character.length;
  return `\\X${bytes}\\${character.codePointAt(0)!.toString(16).toUpperCase().padStart(2 * bytes, "0")}\\X0\\`;
}

/** Adds an item to the list that a map keeps under a key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
