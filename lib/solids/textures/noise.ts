import { streamOf } from "../../model/random.ts";

/** A value from 0 to 1 for each point of a tile. It repeats when `u` or `v` grows by 1. */
export type Field = (u: number, v: number) => number;

/** The part of a number above the whole number below it. */
export const fraction = (value: number): number => value - Math.floor(value);

/** A random value for each cell of a grid over the tile. */
export function cells(name: string, across: number, up: number): Field {
  const random = streamOf("texture", name), values = Float32Array.from({ length: across * up }, () => random.next());
  return (u, v) => values[Math.floor(fraction(v) * up) * across + Math.floor(fraction(u) * across)];
}

/** Smooth noise, with this many bumps across and up the tile. */
export function noise(name: string, across: number, up = across): Field {
  const cell = cells(name, across, up), ease = (t: number): number => t * t * (3 - 2 * t);
  return (u, v) => {
    const left = (Math.floor(u * across) + 0.5) / across, low = (Math.floor(v * up) + 0.5) / up;
    const s = ease(fraction(u * across)), t = ease(fraction(v * up));
    const row = (at: number): number => cell(left, at) * (1 - s) + cell(left + 1 / across, at) * s;
    return row(low) * (1 - t) + row(low + 1 / up) * t;
  };
}

/** 1 where `value` is a whole number, falling to 0 at `reach` from it. */
export function groove(value: number, reach: number): number {
  return Math.max(0, 1 - Math.abs(value - Math.round(value)) / reach);
}
