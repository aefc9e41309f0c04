import { rounded } from "../geometry/rounded.ts";
import type { Storey } from "../model/building.ts";
import type { DuctLayer } from "./design.ts";

/** What ducts keep from the ceiling under them, with its own thickness, and from the slab over them, in metres. */
export const VOID_MARGINS = { under: 0.045, over: 0.02 } as const;

/** Between two layers: the collars of a duct that rises from one to the other, in metres. */
export const BETWEEN_LAYERS = 0.06;

const LOWEST_DUCT = 0.1; // m
const HIGHEST_CROSSING = 0.25; // m, of the layer in which ducts cross the trunks.
const ATTIC = { overFloor: 0.03, stepOver: 0.445, highest: 0.3, upper: 0.4 } as const; // m

/** The depth of the void that holds a layer of trunks and a layer of ducts that cross them. */
export function voidFor(trunks: number, crossings: number): number {
  return rounded(VOID_MARGINS.under + trunks + BETWEEN_LAYERS + crossings + VOID_MARGINS.over);
}

/** A length that a message asks for, rounded up to the centimetre so that following the advice is enough. */
export function atLeast(metres: number): string {
  return (Math.ceil(metres * 100 - 1e-6) / 100).toFixed(2);
}

/**
 * The layers between a storey's ceilings and the slab at `soffit`. Trunks lie on the ceiling, so that they pass under
 * the beams, and other ducts cross them in what is left, which may be between the beams only.
 */
export function voidLayers(storey: Storey, soffit: number, trunks: number): DuctLayer[] {
  const bottom = storey.elevation + storey.ceilingHeight + VOID_MARGINS.under;
  const underBeams = storey.voidDepth - VOID_MARGINS.under - VOID_MARGINS.over;
  const height = rounded(Math.min(trunks, underBeams));
  return stacked(storey.level, bottom, soffit - VOID_MARGINS.over - bottom, height, 0, 1);
}

/** The layers that hang under the floor over a basement or a crawlspace, with the trunks next to that floor. */
export function hangingLayers(storey: Storey, soffit: number, trunks: number, wrap: number): DuctLayer[] {
  const top = soffit - VOID_MARGINS.over;
  const depth = top - storey.elevation - storey.ceilingHeight;
  return stacked(storey.level, top, depth, rounded(Math.min(trunks, depth - 2 * wrap)), wrap, -1);
}

/** The layers of an attic: one on its floor that is low enough to step over, and one over that. */
export function atticLayers({ level, elevation }: Storey, wrap: number): DuctLayer[] {
  const height = rounded(Math.min(ATTIC.highest, ATTIC.stepOver - ATTIC.overFloor - 2 * wrap));
  const [lower] = stacked(level, elevation + ATTIC.overFloor, 0, height, wrap, 1);
  const z = lower.z + (height + ATTIC.upper) / 2 + 2 * wrap + BETWEEN_LAYERS;
  return [lower, { ...lower, z, height: ATTIC.upper }];
}

function stacked(storey: number, from: number, depth: number, first: number, wrap: number, sign: number): DuctLayer[] {
  const layers = [{ storey, z: from + sign * (wrap + first / 2), height: first, wrap }];
  const used = first + 2 * wrap + BETWEEN_LAYERS;
  const height = rounded(Math.min(HIGHEST_CROSSING, first, depth - used - 2 * wrap));
  if (height >= LOWEST_DUCT) layers.push({ storey, z: from + sign * (used + wrap + height / 2), height, wrap });
  return layers;
}
