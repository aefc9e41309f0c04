import { streamOf } from "../../model/random.ts";

/** A value from 0 to 1 for each point of a tile. It repeats when `u` or `v` grows by 1. */
export type NoiseField = (u: number, v: number) => number;

/** The part of a number above the whole number below it. */
export const fraction = (value: number): number => value - Math.floor(value);

/** A random value for each cell of a grid over the tile. */
export function cells(name: string, across: number, up: number): NoiseField {
  const values = gridOf(name, across * up);
  return (u, v) => values[Math.floor(fraction(v) * up) * across + Math.floor(fraction(u) * across)];
}

/** Smooth noise, with this many bumps across and up the tile. */
export function noise(name: string, across: number, up = across): NoiseField {
  const values = gridOf(name, across * up);
  return (u, v) => {
    const x = fraction(u) * across;
    const y = fraction(v) * up;
    const left = x | 0;
    const low = y | 0;
    const right = (left + 1) % across;
    const near = low * across;
    const far = (low + 1) % up * across;
    const s = ease(x - left);
    const t = ease(y - low);
    return (values[near + left] * (1 - s) + values[near + right] * s) * (1 - t) +
      (values[far + left] * (1 - s) + values[far + right] * s) * t;
  };
}

/** 1 where `value` is a whole number, falling to 0 at `reach` from it. */
export function groove(value: number, reach: number): number {
  return Math.max(0, 1 - Math.abs(value - Math.round(value)) / reach);
}

function ease(t: number): number {
  return t * t * (3 - 2 * t);
}

function gridOf(name: string, length: number): Float32Array {
  const random = streamOf("texture", name);
  return new Float32Array(length).map(() => random.next());
}
