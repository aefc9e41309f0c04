import { boundsOf, edgesOf, type Segment } from "../geometry/polygon.ts";
import { along2, direction2, distance2, distanceToSegment, left2, type Vec2 } from "../geometry/vec2.ts";
import { cheapestFirst, sumOf } from "../model/lists.ts";
import { OUTSIDE_WALL } from "../plan/plan.ts";
import { gridLines, SPAN } from "./frame_grid.ts";
import type { FrameSite } from "./frame_site.ts";

/** A column through all the storeys that hold it, and the grid lines or outside walls that it stands on. */
export interface Column {
  readonly at: Vec2;
  readonly axis: Vec2;
  /** Its size square to `axis`. */
  readonly depth: number;
  readonly lines: readonly Segment[];
}

/** The grid lines of one family, by their places: x for those that run along y, and y for those along x. */
type Grid = readonly [xs: ReadonlyMap<number, Segment>, ys: ReadonlyMap<number, Segment>];

const COVER = 0.02; // m. A column's face lies this far inside the wall that hides it.
// m along a grid line, to get out of the way: 0, 0.15, −0.15, 0.3 and so on.
const NUDGES = Array.from({ length: 33 }, (_, i) => 0.15 * Math.ceil(i / 2) * (i % 2 ? 1 : -1));
const CLOSEST = 1.9; // m
const CLOSEST_CROSSINGS = 1.2; // m
const UNCARRIED = 4; // m from an outside wall to the nearest column
const BLOCKED = 4; // The cost of a crossing where no column may stand, beside 1 for a column that stands free.
const PROBES = 6;
const PROBE_SHIFTS = [0, 0.8, -0.8, 1.6]; // Places where a grid line is judged, and m beside each.
const SHORTEST_WALL = { inside: 2, outside: 0.5 } as const; // m, of a wall that suggests a line, and between two columns
const IN_WALL = 0.3; // m beyond its size, within which a column carries an outside wall
const SQUARE_ENOUGH = 0.5; // The least sine of the angle at which a grid line meets an outside wall in a column.
const X: Vec2 = [1, 0];
const Y: Vec2 = [0, 1];
// Among the small rooms and doors of flats, a column may find no place on either of its grid lines.
const DIAGONALS: readonly Vec2[] = [[Math.SQRT1_2, Math.SQRT1_2], [Math.SQRT1_2, -Math.SQRT1_2]];

/** Places columns of one size so that they stack through the sites, which are given from the ground up. */
export function placeColumns(sites: readonly FrameSite[], size: number): Column[] {
  const stacks = new Stacks(sites, size);
  const grid = stacks.grid();
  stacks.addAtCrossings(grid);
  for (const facade of stacks.facades) stacks.addAlong(facade, grid);
  for (const facade of stacks.facades) stacks.addHiddenIn(facade);
  return stacks.columns;
}

/** The columns of a building while they are placed. */
class Stacks {
  readonly columns: Column[] = [];
  /** The lines on which columns stand in the outside walls. */
  readonly facades: readonly Segment[];
  /** From the face of a wall to the middle of a column that it hides. */
  readonly #inset: number;

  constructor(readonly sites: readonly FrameSite[], readonly size: number) {
    const inset = this.#inset = size / 2 + COVER;
    const walls = edgesOf(sites[0].storey.outline).filter(([a, b]) =>
      distance2(a, b) > 2 * inset + SHORTEST_WALL.outside
    );
    this.facades = walls.map(([a, b]): Segment => {
      const along = direction2(a, b);
      const inward = left2(along);
      return [along2(along2(a, inward, inset), along, inset), along2(along2(b, inward, inset), along, -inset)];
    });
  }

  /** The grid whose crossings are least in the way. It has a line in each outermost wall of each site. */
  grid(): Grid {
    const { min, max } = boundsOf(this.sites[0].storey.outline.outer);
    const costAt = (at: Vec2): number => Math.min(BLOCKED, this.#nuisance(at, X));
    const costNear = (x: number, y: number): number => {
      let cost = BLOCKED;
      for (const by of PROBE_SHIFTS) if (cost === BLOCKED) cost = costAt([x + by, y]);
      return cost;
    };
    const probes = Array.from({ length: PROBES }, (_, i) => min[0] + (max[0] - min[0]) * (i + 0.5) / PROBES);
    const ys = gridLines(this.#outermost(1), this.#besideWalls(1), (y) => sumOf(probes, (x) => costNear(x, y)));
    const xs = gridLines(this.#outermost(0), this.#besideWalls(0), (x) => sumOf(ys, (y) => costAt([x, y])));
    return [
      new Map(xs.map((x) => [x, [[x, min[1]], [x, max[1]]]])),
      new Map(ys.map((y) => [y, [[min[0], y], [max[0], y]]])),
    ];
  }

  /** The crown's crossings come first: where two are too close, the one that rises higher gets the column. */
  addAtCrossings([xs, ys]: Grid): void {
    const crossings = [...xs].flatMap(([x, file]) =>
      [...ys].map(([y, row]) => ({ at: [x, y] as Vec2, lines: [file, row] }))
    );
    const endWalls = this.#outermost(0);
    const crown = this.sites.at(-1)!;
    for (const { at, lines } of cheapestFirst(crossings, ({ at }) => crown.holds(at, this.size) ? 0 : 1)) {
      // A column of an end wall moves along that wall.
      const ways = endWalls.some((x) => Math.abs(x - at[0]) < 0.01) ? [Y, X] : [X, Y];
      this.#add(at, X, [...ways, ...DIAGONALS], lines);
    }
  }

  /** An outside wall gets a column where a grid line meets it, and at its ends. */
  addAlong(facade: Segment, grid: Grid): void {
    const along = direction2(...facade);
    const length = distance2(...facade);
    for (const axis of [0, 1].filter((axis) => Math.abs(along[axis]) >= SQUARE_ENOUGH)) {
      for (const [place, line] of grid[axis]) {
        const by = (place - facade[0][axis]) / along[axis];
        if (by >= 0 && by <= length) this.#add(along2(facade[0], along, by), along, [along], [line, facade]);
      }
    }
    for (const end of length > SPAN.least ? facade : []) this.#add(end, along, [along], [facade]);
  }

  /** Where a corridor or a stair runs along an outside wall, slimmer columns stand inside the wall. */
  addHiddenIn(facade: Segment): void {
    const along = direction2(...facade);
    const length = distance2(...facade);
    const bays = Math.ceil(length / SPAN.usual);
    const depth = OUTSIDE_WALL.block - 2 * COVER;
    const outward = this.#inset - OUTSIDE_WALL.block / 2;
    const fits = (at: Vec2): boolean =>
      distanceToSegment(at, ...facade) < outward + 1e-6 &&
      this.sites.every((site) => !site.holds(at, depth) || site.allowsHidden(at, along, this.size));
    for (let bay = 0; length > SPAN.least && bay <= bays; bay++) {
      const wanted = along2(along2(facade[0], along, length * bay / bays), left2(along), -outward);
      const at = this.#hasNear(wanted, UNCARRIED) ? undefined : nudged(wanted, [along], fits);
      if (at) this.columns.push({ at, axis: along, depth, lines: [facade] });
    }
  }

  /** Adds a column at a place, or along one of `ways` from it, where it rises as high and is in nobody's way. */
  #add(wanted: Vec2, axis: Vec2, ways: readonly Vec2[], lines: readonly Segment[]): void {
    const { sites, size } = this;
    const closest = ways.length > 1 ? CLOSEST_CROSSINGS : CLOSEST;
    if (!sites[0].holds(wanted, size) || this.#hasNear(wanted, closest)) return;
    const heightAt = (at: Vec2): number => sites.filter((site) => site.holds(at, size)).length;
    const height = heightAt(wanted);
    const fits = (at: Vec2): boolean =>
      heightAt(at) >= height && this.#nuisance(at, axis) < Infinity && !this.#hasNear(at, closest);
    const at = nudged(wanted, ways, fits);
    if (!at) return;
    const walls = this.facades.filter(([a, b]) => distanceToSegment(at, a, b) < size + IN_WALL);
    this.columns.push({ at, axis, depth: size, lines: [...new Set([...lines, ...walls])] });
  }

  #hasNear(at: Vec2, distance: number): boolean {
    return this.columns.some((column) =>
      Math.abs(column.at[0] - at[0]) < distance && distance2(column.at, at) < distance
    );
  }

  #nuisance(at: Vec2, axis: Vec2): number {
    let worst = 0;
    for (const site of this.sites) {
      if (worst < Infinity && site.holds(at, this.size)) worst = Math.max(worst, site.nuisance(at, axis, this.size));
    }
    return worst;
  }

  #outermost(axis: number): number[] {
    const bounds = this.sites.map(({ storey }) => boundsOf(storey.outline.outer));
    return bounds.flatMap(({ min, max }) => [min[axis] + this.#inset, max[axis] - this.#inset]);
  }

  /** The places at which a column would be flush with one side of a wall of the top site. */
  #besideWalls(axis: number): number[] {
    return this.sites.at(-1)!.walls
      .filter(({ from, to }) => Math.abs(from[axis] - to[axis]) < 1e-3 && distance2(from, to) > SHORTEST_WALL.inside)
      .flatMap(({ from, thickness }) => [1, -1].map((sign) => from[axis] + sign * (this.#inset - thickness / 2)));
  }
}

/** The first place that fits, going out from a point along each way in turn. */
function nudged(point: Vec2, ways: readonly Vec2[], fits: (at: Vec2) => boolean): Vec2 | undefined {
  for (const way of ways) {
    const by = NUDGES.find((by) => fits(along2(point, way, by)));
    if (by !== undefined) return along2(point, way, by);
  }
}
