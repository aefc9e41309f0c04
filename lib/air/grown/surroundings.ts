import { type Bounds3, boundsAround, boxesOverlap } from "../../geometry/bounds3.ts";
import { sub3 } from "../../geometry/vec3.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { WoundTriangle } from "../../routing/grid/crossings.ts";
import { walledIn } from "../../routing/grid/enclosure.ts";
import { fillInside } from "../../routing/grid/fields.ts";
import { byAxis, gridOver } from "../../routing/grid/grid.ts";
import { gridFor, type GrowthLimits, type Hindrance } from "./free_space.ts";
import { headroomOver, headUnder } from "./headroom.ts";
import { type Levels, levelsOf, usualDiameter } from "./levels.ts";
import { planArea } from "./volumes.ts";

const USUAL_HEADROOM = 2.1; // m, the least that building codes allow under a duct
const SHALLOWEST = 0.6; // m over people's heads, below which a region is too low to keep headroom unasked
const ON_FLOOR = 0.15; // m between the bottom of a region and a slab that it stands on
const SAMPLE_CELLS = 2000; // Enough to tell whether a mesh is around a region.
const SHELL_SHARE = 0.25; // Of the box around a region, that a mesh must wall in to be its shell.

/** Whether a mesh is the walls, floor and ceiling around a good part of some bounds, and not a solid thing. */
export function isShellAround(mesh: readonly WoundTriangle[], bounds: Bounds3): boolean {
  const own = boundsAround(mesh.flat());
  const shared = byAxis((i) => Math.max(0, Math.min(own.max[i], bounds.max[i]) - Math.max(own.min[i], bounds.min[i])));
  const size = sub3(bounds.max, bounds.min);
  const volume = size[0] * size[1] * size[2];
  if (shared[0] * shared[1] * shared[2] < SHELL_SHARE * volume) return false;
  const grid = gridOver(bounds, Math.min(Math.cbrt(volume / SAMPLE_CELLS), ...size));
  const hollow = Float32Array.from(walledIn(grid, mesh));
  fillInside(grid, hollow, mesh, "winding", 0);
  const [columns, rows, layers] = grid.counts.map((count) => count - 2);
  return hollow.reduce((sum, inside) => sum + inside, 0) >= SHELL_SHARE * columns * rows * layers;
}

/**
 * Settles the levels of ducts for a region, and the headroom that they keep. Unasked, they keep it only where a trunk
 * fits above it, and where each of the `zones` in which trunks start or end reaches above it.
 */
export function fitToHeight(
  options: ResolvedOptions,
  surroundings: GrowthLimits,
  zones: readonly (readonly WoundTriangle[])[],
): { surroundings: GrowthLimits; levels: Levels } {
  const { boundary, drawn, hindrances, shell } = surroundings;
  const { clearance, spacing } = options.ducts;
  const asked = options.region?.headroom;
  const height = asked ?? USUAL_HEADROOM;
  const bounds = boundsAround(boundary.flat());
  const grid = gridFor(bounds, spacing);
  const size = sub3(bounds.max, bounds.min);
  const area = planArea(boundary, grid);
  const levelsWithin = (depth: number): Levels =>
    levelsOf(options, { area, diameter: usualDiameter(area, Math.min(depth, ...size)) });
  const without = { surroundings, levels: levelsWithin(Infinity) };
  // The trunks of a shaft start at its bottom.
  const isShaft = !zones.length && size[2] > Math.max(size[0], size[1]);
  const hangs = !shell && !drawn && bounds.min[2] >= height && !hindrances.some((each) => carries(each, bounds));
  if (!height || (asked === undefined && (isShaft || hangs))) return without;

  const headroom = headroomOver(shell?.skin ?? boundary, grid, bounds, height);
  const levels = levelsWithin(Math.max(SHALLOWEST, headroom.depth));
  const reach = levels.routed[0].half + clearance;
  const reachesAbove = (zone: readonly WoundTriangle[]): boolean => {
    const { min, max } = boundsAround(zone.flat());
    const top = byAxis((i) => i < 2 ? (min[i] + max[i]) / 2 : Math.min(max[i], bounds.max[i] - reach));
    const inside = byAxis((i) => Math.max(bounds.min[i] + reach, Math.min(top[i], bounds.max[i] - reach)));
    return top[2] >= headUnder(headroom, inside) + reach + grid.spacing;
  };
  const fits = headroom.depth >= Math.max(SHALLOWEST, 2 * reach + grid.spacing) &&
    zones.every(reachesAbove);
  return fits || asked !== undefined ? { surroundings: { ...surroundings, headroom }, levels } : without;
}

// Whether something is a slab under the middle of a region.
function carries({ bodies }: Hindrance, { min, max }: Bounds3): boolean {
  const foot = boundsAround([byAxis((i) => i < 2 ? (min[i] + max[i]) / 2 : min[i])], ON_FLOOR);
  return bodies.some(({ bounds }) => bounds.max[2] <= foot.max[2] && boxesOverlap(bounds, foot));
}
