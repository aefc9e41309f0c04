import { type Bounds3, boundsAround } from "../../geometry/bounds3.ts";
import { sub3 } from "../../geometry/vec3.ts";
import { Refusal } from "../../model/errors.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { triangle } from "../../routing/grid/convex.ts";
import type { WoundTriangle } from "../../routing/grid/crossings.ts";
import { fillProps, walledIn } from "../../routing/grid/enclosure.ts";
import { costsByDistance, fillInside, takeRoom } from "../../routing/grid/fields.ts";
import { byAxis, gridOver, type VoxelGrid } from "../../routing/grid/grid.ts";
import { type GridSearch, searchOn } from "../../routing/grid/grid_search.ts";
import { type ConvexPiece, type ConvexScene, sceneOf } from "../../routing/grid/scene.ts";
import type { Leg } from "./centreline.ts";
import { type Headroom, keepHeadroom } from "./headroom.ts";
import type { DuctRank, Levels } from "./levels.ts";
import type { GridSolid } from "./volumes.ts";

/** What a piece of the scene belongs to. */
export interface Owner {
  readonly id: string;
  /** What messages call it. */
  readonly name?: string;
  /** Whether a duct may end on it. */
  readonly connecting?: boolean;
  /** For a piece of a grown duct. */
  readonly leg?: Leg;
}

/** Something that ducts go around. */
export interface Hindrance extends GridSolid {
  readonly owner: Owner;
}

/** All that limits where ducts grow. */
export interface GrowthLimits {
  /** The surface of the region. */
  readonly boundary: readonly WoundTriangle[];
  /** Whether that is a user's mesh, which may be open, face either way and hold props. */
  readonly drawn?: boolean;
  readonly hindrances: readonly Hindrance[];
  /** The hindrance, if there is one, that is the walls, floor and ceiling around the region. */
  readonly shell?: Hindrance;
  readonly headroom?: Headroom;
  /** The widest that the default spacing of the grid may become, in metres. */
  readonly coarsest?: number;
}

/** The space in which ducts grow: a grid to search, and a scene for exact tests. Both shrink as ducts are laid. */
export interface FreeSpace {
  readonly options: ResolvedOptions;
  readonly levels: Levels;
  readonly surroundings: GrowthLimits;
  readonly bounds: Bounds3;
  readonly grid: VoxelGrid;
  /** For each cell, half the side of the largest free cube around it. */
  readonly room: Float32Array;
  /** For each cell, the cost of a metre of duct. A search reads it when it runs. */
  readonly costs: Float32Array;
  readonly search: GridSearch;
  readonly scene: ConvexScene<Owner>;
  /** The boundary and the obstacles. */
  readonly fixed: readonly ConvexPiece<Owner>[];
  readonly clearance: number;
  /** The inside radius of elbows, which stays within the clearance of the square corner. */
  readonly throat: number;
  /** The room that a cell must have for a duct of a level to pass. */
  reachOf(level: DuctRank): number;
  /** Takes a box out of the free space. */
  claim(bounds: Bounds3, owner: Owner): void;
}

/** The owner of the region's own surface. A port that ends there joins this id. */
export const BOUNDARY: Owner = { id: "region", connecting: true };

/** The most cells in a grid. Each takes up to 38 bytes. */
const MOST_CELLS = 8_000_000;

const USUAL_CELLS = 300_000; // Past this, the default spacing widens.
const USUAL_SPACING = 0.25; // m
const LONGEST_SIDE = 1500; // m
const FEWEST_ACROSS = 5; // cells, at the default spacing
const WIDEST_THROAT = 0.3; // m
const THROAT_SLACK = 0.02; // m

/** Whether something is the region's own surface, or the shell around it. */
export function isEnclosure({ surroundings: { shell } }: FreeSpace, owner: Owner): boolean {
  return owner === BOUNDARY || owner === shell?.owner;
}

/** Whether something is a side of the region that is no surface, because a connecting shell stands around it. */
export function isAir({ surroundings: { shell } }: FreeSpace, owner: Owner): boolean {
  return owner === BOUNDARY && shell?.owner.connecting === true;
}

/** Lays a grid over the free space. It knows the room for the ducts of `levels`, and for others up to `half`. */
export function freeSpaceOf(options: ResolvedOptions, surroundings: GrowthLimits, levels: Levels, half = 0): FreeSpace {
  const { clearance, ramp, spacing } = options.ducts;
  const bounds = boundsAround(surroundings.boundary.flat());
  const grid = gridFor(bounds, spacing, surroundings.coarsest);
  // Cubes of half a cell or more cover the way from one cell to the next, so no thin wall slips between them.
  const reachOf = (level: Pick<DuctRank, "half">): number => Math.max(level.half + clearance, grid.spacing / 2 + 1e-4);
  const most = Math.max(...[...levels.routed, { half }].map(reachOf)) + 0.01;
  const { room, fixed } = roomAroundFixed(grid, bounds, surroundings, most);
  const costs = costsByDistance(grid, room, ramp);
  const scene = sceneOf(fixed);
  const claim = (box: Bounds3, owner: Owner): void => {
    scene.add({ body: { bounds: box }, owner });
    takeRoom(grid, room, { bounds: box }, most);
  };
  const search = searchOn(grid, room, costs);
  const throat = Math.min(WIDEST_THROAT, 2 * (clearance - THROAT_SLACK));
  const space = { surroundings, bounds, grid, room, costs, search, scene, fixed };
  return { options, levels, ...space, clearance, throat, reachOf, claim };
}

function roomAroundFixed(
  grid: VoxelGrid,
  bounds: Bounds3,
  { boundary, drawn, hindrances, shell, headroom }: GrowthLimits,
  most: number,
): Pick<FreeSpace, "room" | "fixed"> {
  const room = new Float32Array(grid.cells);
  const fixed: ConvexPiece<Owner>[] = [];
  const add = ({ bodies, owner }: Hindrance): void => {
    for (const body of bodies) {
      fixed.push({ body, owner });
      takeRoom(grid, room, body, most);
    }
  };
  const addHollow = (hollow: Hindrance, mesh: readonly WoundTriangle[]): void => {
    walledIn(grid, mesh).forEach((inside, cell) => inside || (room[cell] = 0));
    add(hollow);
    fillProps(grid, room, mesh);
  };
  const surface = { owner: BOUNDARY, bodies: boundary.map((corners) => triangle(...corners)) };
  if (drawn) {
    room.fill(most);
    for (const beyond of slabsAround(bounds)) takeRoom(grid, room, { bounds: beyond }, most);
    addHollow(surface, boundary);
  } else {
    fillInside(grid, room, boundary, "parity", most);
    add(surface);
  }
  if (!room.some((half) => half > 0)) {
    throw new Refusal(
      `The region encloses no cell of a ${grid.spacing} m grid. Give it a floor and walls, or make ducts.spacing smaller.`,
    );
  }
  if (shell) addHollow(shell, shell.skin!);
  for (const hindrance of hindrances) {
    if (hindrance === shell) continue;
    if (hindrance.skin) fillInside(grid, room, hindrance.skin, "winding", 0);
    add(hindrance);
  }
  if (headroom) keepHeadroom(headroom, room);
  return { room, fixed };
}

// What lies outside a box, so that ducts stay under the rim of a mesh that has no roof.
function slabsAround({ min, max }: Bounds3): Bounds3[] {
  const all = boundsAround([min, max], LONGEST_SIDE);
  return [0, 1, 2].flatMap((axis) => [
    { min: all.min, max: byAxis((i) => i === axis ? min[i] : all.max[i]) },
    { min: byAxis((i) => i === axis ? max[i] : all.min[i]), max: all.max },
  ]);
}

/** The grid over some bounds. One that would be too large is refused, with the spacing that fits. */
export function gridFor(bounds: Bounds3, spacing: number | undefined, coarsest = Infinity): VoxelGrid {
  const size = sub3(bounds.max, bounds.min);
  const sides = size.map((side) => +side.toFixed(1)).join(" × ");
  if (Math.max(...size) > LONGEST_SIDE) {
    throw new Refusal(`A region of ${sides} m is over ${LONGEST_SIDE} m long. Give its sizes in metres.`);
  }
  // The least spacing that keeps within so many cells, and is a whole number of steps of 1 / `perMetre`.
  const fitting = (cells: number, least: number, perMetre: number): number => {
    let steps = Math.max(1, Math.floor(Math.max(least, Math.cbrt(size[0] * size[1] * size[2] / cells)) * perMetre));
    while (gridOver(bounds, steps / perMetre).cells > cells) steps = Math.ceil(steps * 1.001);
    return steps / perMetre;
  };
  const usual = fitting(USUAL_CELLS, Math.min(USUAL_SPACING, Math.min(...size) / FEWEST_ACROSS), 20);
  const grid = gridOver(bounds, spacing ?? (usual > coarsest ? fitting(MOST_CELLS, coarsest, 20) : usual));
  if (grid.cells <= MOST_CELLS) return grid;
  const millions = +(grid.cells / 1e6).toFixed(1);
  throw new Refusal(
    `A region of ${sides} m needs ${millions} million cells at ducts.spacing ${spacing}, and the limit is ` +
      `${MOST_CELLS / 1e6} million. Set ducts.spacing to ${fitting(MOST_CELLS, 0, 100)} or more.`,
  );
}
