import type { Building } from "../../model/building.ts";

/** The GlobalIds of one building. They depend on all of its content, and on nothing else. */
export interface GlobalIds {
  /** The GlobalId of the solid, storey or network with this id. */
  of(id: string): string;
  /** The next GlobalId for something that has no id in the model, such as a relationship. */
  next(): string;
}

const DIGITS = Uint8Array.from(
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$",
  (c) => c.charCodeAt(0),
);

// Arbitrary odd numbers that keep the four words of a hash apart (the primes of xxHash).
const A = 0x9e3779b1 | 0, B = 0x85ebca77 | 0, C = 0xc2b2ae3d | 0, D = 0x27d4eb2f;

/** The source of a building's GlobalIds. */
export function globalIdsOf(building: Building): GlobalIds {
  const [a, b, c, d] = fingerprintOf(building);
  let count = 0;
  return {
    of: (id) => encodeGlobalId(hashText(id, a), hashText(id, b), hashText(id, c), hashText(id, d)),
    next() {
      count++;
      return encodeGlobalId(mix(a + count), mix(b + count * B), mix(c ^ count), mix(d - count));
    },
  };
}

/** Four 32-bit words, the most significant first, as IFC's 22 base-64 digits. */
export function encodeGlobalId(a: number, b: number, c: number, d: number): string {
  const digit = (bits: number): number => DIGITS[bits & 63];
  // deno-fmt-ignore
  return String.fromCharCode(
    digit(a >>> 30), digit(a >>> 24), digit(a >>> 18), digit(a >>> 12), digit(a >>> 6), digit(a),
    digit(b >>> 26), digit(b >>> 20), digit(b >>> 14), digit(b >>> 8), digit(b >>> 2), digit(b << 4 | c >>> 28),
    digit(c >>> 22), digit(c >>> 16), digit(c >>> 10), digit(c >>> 4), digit(c << 2 | d >>> 30),
    digit(d >>> 24), digit(d >>> 18), digit(d >>> 12), digit(d >>> 6), digit(d),
  );
}

/** Sums a hash of each value and its path, so a model that was saved and loaded gives the same, in any key order. */
function fingerprintOf(building: Building): Int32Array {
  const sums = new Int32Array(4), number = new Float64Array(1), words = new Int32Array(number.buffer);
  const keyHashes = new Map<string, number>();
  const add = (path: number, low: number, high: number): void => {
    const first = mix(mix(path ^ low) + high), second = mix(mix(path + high) ^ Math.imul(low, A));
    sums[0] += first;
    sums[1] += second;
    sums[2] += Math.imul(first, second | 1);
    sums[3] ^= first - second;
  };
  const addNumber = (value: number, path: number): void => {
    number[0] = value + 0; // JSON has no −0.
    add(path, words[0], words[1]);
  };
  // Lists of numbers have a loop of their own. Where one index reads both them and lists of objects, V8 boxes the
  // numbers of every point, in this model and in all that are made after it.
  const addNumbers = (list: readonly unknown[], path: number): void => {
    for (let i = 0; i < list.length; i++) {
      const item = list[i];
      if (typeof item === "number") addNumber(item, mix(path + i + 1));
      else visit(item, mix(path + i + 1));
    }
  };
  const visit = (value: unknown, path: number): void => {
    if (typeof value === "number") addNumber(value, path);
    else if (typeof value === "string") add(path, hashText(value, C), hashText(value, D));
    else if (typeof value === "boolean") add(path, Number(value), A);
    else if (Array.isArray(value)) {
      if (typeof value.at(0) === "number") addNumbers(value, path);
      else for (let i = 0; i < value.length; i++) visit(value[i], mix(path + i + 1));
    } else if (typeof value === "object") {
      for (const key in value) {
        let hash = keyHashes.get(key);
        if (hash === undefined) keyHashes.set(key, hash = hashText(key, B));
        visit(value[key as keyof typeof value], mix(path ^ hash));
      }
    }
  };
  visit(building, A);
  return sums;
}

function hashText(text: string, seed: number): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), A);
    hash ^= hash >>> 15;
  }
  return mix(hash + text.length);
}

/** MurmurHash3's finaliser: each bit of the input flips about half of the output's. */
function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x85ebca6b);
  word = Math.imul(word ^ word >>> 13, 0xc2b2ae35);
  return word ^ word >>> 16;
}
