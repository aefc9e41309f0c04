import type { Building } from "../../model/building.ts";

/** The GlobalIds of one building. Each depends on the building's identity and a key alone, so edits change none. */
export interface GlobalIds {
  /** The GlobalId for a key: the id of a solid, a storey or a network, or a phrase for what has no id in the model. */
  of(key: string): string;
}

const DIGITS = Uint8Array.from(
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$",
  (c) => c.charCodeAt(0),
);

// Arbitrary odd numbers that keep the four words of a hash apart (the primes of xxHash).
const A = 0x9e3779b1 | 0;
const B = 0x85ebca77 | 0;
const C = 0xc2b2ae3d | 0;
const D = 0x27d4eb2f;

/** The source of a building's GlobalIds. */
export function globalIdsOf({ identity }: Building): GlobalIds {
  const seeds = hashText(identity, [A, B, C, D]);
  return { of: (key) => encodeGlobalId(...hashText(key, seeds)) };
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

type Words = [number, number, number, number];

// A file has tens of thousands of keys, so all four words are made in one pass over the text.
function hashText(text: string, [a, b, c, d]: Words): Words {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    a = stirred(a, code);
    b = stirred(b, code);
    c = stirred(c, code);
    d = stirred(d, code);
  }
  return [mix(a + text.length), mix(b + text.length), mix(c + text.length), mix(d + text.length)];
}

function stirred(word: number, code: number): number {
  const product = Math.imul(word ^ code, A);
  return product ^ product >>> 15;
}

/** MurmurHash3's finaliser: each bit of the input flips about half of the output's. */
function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x85ebca6b);
  word = Math.imul(word ^ word >>> 13, 0xc2b2ae35);
  return word ^ word >>> 16;
}
