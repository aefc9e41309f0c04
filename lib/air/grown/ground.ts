import { sub3 } from "../../geometry/vec3.ts";
import { Refusal } from "../../model/errors.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { triangle } from "../../routing/grid/convex.ts";
import { costsByDistance, fillInside, takeRoom, type Triangle } from "../../routing/grid/fields.ts";
import { type Bounds3, boundsAround, type Grid, gridOver } from "../../routing/grid/grid.ts";
import { type GridSearch, searchOn } from "../../routing/grid/grid_search.ts";
import { type Piece, type Scene, sceneOf } from "../../routing/grid/scene.ts";
import type { Leg } from "./duct.ts";
import { type Level, type Levels, levelsOf } from "./levels.ts";
import { type Bodies, planArea } from "./volumes.ts";

/** What a piece of the scene belongs to. */
export interface Owner {
  readonly id: string;
  /** Whether a duct may end on it. */
  readonly connecting?: boolean;
  /** For a piece of a grown duct. */
  readonly leg?: Leg;
}

/** Something that ducts go around. */
export interface Hindrance extends Bodies {
  readonly owner: Owner;
}

/** The space in which ducts grow: a grid to search, and a scene for exact tests. Both shrink as ducts are laid. */
export interface Ground {
  readonly options: ResolvedOptions;
  readonly levels: Levels;
  readonly bounds: Bounds3;
  readonly grid: Grid;
  /** For each cell, half the side of the largest free cube around it. */
  readonly room: Float32Array;
  readonly costs: Float32Array;
  readonly search: GridSearch;
  readonly scene: Scene<Owner>;
  /** The boundary and the obstacles. */
  readonly fixed: readonly Piece<Owner>[];
  readonly clearance: number;
  /** The inside radius of elbows, which stays within the clearance of the square corner. */
  readonly throat: number;
  /** The room that a cell must have for a duct of a level to pass. */
  reachOf(level: Level): number;
  /** Takes a box out of the free space. */
  claim(bounds: Bounds3, owner: Owner): void;
}

/** The owner of the region's own surface. A port that ends there joins this id. */
export const BOUNDARY: Owner = { id: "region", connecting: true };

/** The most cells in a grid. Each takes up to 38 bytes. */
const MOST_CELLS = 8_000_000;

const USUAL_CELLS = 300_000; // Past this, the default spacing widens.
const USUAL_SPACING = 0.25, LONGEST_SIDE = 1500; // m
const FEWEST_ACROSS = 5; // cells, at the default spacing
const WIDEST_THROAT = 0.3, THROAT_SLACK = 0.02; // m

/** Lays a grid over the inside of a closed surface, less some hindrances. See `levelsOf` for `varied`. */
export function groundOf(
  options: ResolvedOptions,
  boundary: readonly Triangle[],
  hindrances: readonly Hindrance[],
  varied: boolean,
): Ground {
  const { clearance, ramp, spacing } = options.ducts, bounds = boundsAround(boundary.flat());
  const grid = gridFor(bounds, spacing), levels = levelsOf(options, bounds, planArea(boundary), varied);
  // Cubes of half a cell or more cover the way from one cell to the next, so no thin wall slips between them.
  const reachOf = (level: Level): number => Math.max(level.half + clearance, grid.spacing / 2 + 1e-4);
  const most = Math.max(...levels.routed.map(reachOf)) + 0.01, room = new Float32Array(grid.cells);
  fillInside(grid, room, boundary, "parity", most);
  if (!room.includes(Math.fround(most))) {
    throw new Refusal(
      `The region encloses no cell of a ${grid.spacing} m grid. Close its mesh, or make ducts.spacing smaller.`,
    );
  }
  const fixed: Piece<Owner>[] = boundary.map((corners) => ({ body: triangle(...corners), owner: BOUNDARY }));
  for (const { bodies, skin, owner } of hindrances) {
    if (skin) fillInside(grid, room, skin, "winding", 0);
    for (const body of bodies) fixed.push({ body, owner });
  }
  for (const { body } of fixed) takeRoom(grid, room, body, most);
  const costs = costsByDistance(grid, room, ramp), scene = sceneOf(fixed);
  const claim = (box: Bounds3, owner: Owner): void => {
    scene.add({ body: { bounds: box }, owner });
    takeRoom(grid, room, { bounds: box }, most);
  };
  const search = searchOn(grid, room, costs), throat = Math.min(WIDEST_THROAT, 2 * (clearance - THROAT_SLACK));
  return { options, levels, bounds, grid, room, costs, search, scene, fixed, clearance, throat, reachOf, claim };
}

function gridFor(bounds: Bounds3, spacing: number | undefined): Grid {
  const size = sub3(bounds.max, bounds.min), sides = size.map((side) => +side.toFixed(1)).join(" × ");
  if (Math.max(...size) > LONGEST_SIDE) {
    throw new Refusal(`A region of ${sides} m is over ${LONGEST_SIDE} m long. Give its sizes in metres.`);
  }
  // The least spacing that keeps within so many cells, and is a whole number of steps of 1 / `perMetre`.
  const fitting = (cells: number, least: number, perMetre: number): number => {
    let steps = Math.max(1, Math.floor(Math.max(least, Math.cbrt(size[0] * size[1] * size[2] / cells)) * perMetre));
    while (gridOver(bounds, steps / perMetre).cells > cells) steps = Math.ceil(steps * 1.001);
    return steps / perMetre;
  };
  const grid = gridOver(
    bounds,
    spacing ?? fitting(USUAL_CELLS, Math.min(USUAL_SPACING, Math.min(...size) / FEWEST_ACROSS), 20),
  );
  if (grid.cells <= MOST_CELLS) return grid;
  const millions = +(grid.cells / 1e6).toFixed(1);
  throw new Refusal(
    `A region of ${sides} m needs ${millions} million cells at ducts.spacing ${spacing}, and the limit is ` +
      `${MOST_CELLS / 1e6} million. Set ducts.spacing to ${fitting(MOST_CELLS, 0, 100)} or more.`,
  );
}
