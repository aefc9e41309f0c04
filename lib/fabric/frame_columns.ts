import { boundsOf, edgesOf, type Segment } from "../geometry/polygon.ts";
import { along2, direction2, distance2, distanceToSegment, left2, type Vec2 } from "../geometry/vec2.ts";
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

const COVER = 0.02; // m. A column's face lies this far inside the wall that hides it.
// m along a grid line, to get out of the way: 0, 0.15, −0.15, 0.3 and so on.
const NUDGES = Array.from({ length: 33 }, (_, i) => 0.15 * Math.ceil(i / 2) * (i % 2 ? 1 : -1));
const CLOSEST = 1.9, CLOSEST_CROSSINGS = 1.2; // m
const UNCARRIED = 4; // m from an outside wall to the nearest column
const BLOCKED = 4; // The cost of a crossing where no column may stand, beside 1 for a column that stands free.
const PROBES = 6; // Places along a grid line at which it is judged.
const X: Vec2 = [1, 0];

/** Places columns of one size so that they stack through the sites, which are given from the ground up. */
export function placeColumns(sites: readonly FrameSite[], size: number): Column[] {
  const inset = size / 2 + COVER, [ground] = sites, { min, max } = boundsOf(ground.storey.outline.outer);
  const nuisance = (at: Vec2, axis = X): number => {
    let worst = 0;
    for (const site of sites) {
      if (worst < Infinity && site.holds(at, size)) worst = Math.max(worst, site.nuisance(at, axis, size));
    }
    return worst;
  };
  const costAt = (at: Vec2): number => Math.min(BLOCKED, nuisance(at));
  const costNear = ([x, y]: Vec2): number => {
    let least = BLOCKED;
    for (const by of [0, 0.8, -0.8, 1.6]) if (least === BLOCKED) least = costAt([x + by, y]);
    return least;
  };
  const fixed = (i: number): number[] =>
    sites.map(({ storey }) => boundsOf(storey.outline.outer)).flatMap((
      own,
    ) => [own.min[i] + inset, own.max[i] - inset]);
  const besideWalls = (i: number): number[] =>
    sites.at(-1)!.walls.filter(({ from, to }) => Math.abs(from[i] - to[i]) < 1e-3 && distance2(from, to) > 2)
      .flatMap(({ from, thickness }) => [1, -1].map((sign) => from[i] + sign * (inset - thickness / 2)));
  const probes = Array.from({ length: PROBES }, (_, i) => min[0] + (max[0] - min[0]) * (i + 0.5) / PROBES);
  const ys = gridLines(fixed(1), besideWalls(1), (y) => probes.reduce((sum, x) => sum + costNear([x, y]), 0));
  const xs = gridLines(fixed(0), besideWalls(0), (x) => ys.reduce((sum, y) => sum + costAt([x, y]), 0));
  const rows = ys.map((y): Segment => [[min[0], y], [max[0], y]]),
    files = xs.map((x): Segment => [[x, min[1]], [x, max[1]]]);

  const facades = edgesOf(ground.storey.outline).filter(([a, b]) => distance2(a, b) > 2 * inset + 0.5)
    .map(([a, b]): Segment => {
      const along = direction2(a, b),
        move = (point: Vec2, by: number): Vec2 => along2(along2(point, left2(along), inset), along, by);
      return [move(a, inset), move(b, -inset)];
    });
  const columns: Column[] = [];
  const add = (wanted: Vec2, axis: Vec2, ways: readonly Vec2[], lines: readonly Segment[]): void => {
    const crowded = (at: Vec2): boolean =>
      columns.some((column) => distance2(column.at, at) < (ways.length > 1 ? CLOSEST_CROSSINGS : CLOSEST));
    const tops = (at: Vec2): number => sites.filter((site) => site.holds(at, size)).length;
    if (!ground.holds(wanted, size) || crowded(wanted)) return;
    const reaches = tops(wanted);
    const at = ways.flatMap((way) => NUDGES.map((by) => along2(wanted, way, by)))
      .find((at) => !crowded(at) && tops(at) >= reaches && nuisance(at, axis) < Infinity);
    if (!at) return;
    const walls = facades.filter(([a, b]) => distanceToSegment(at, a, b) < size + 0.3);
    columns.push({ at, axis, depth: size, lines: [...new Set([...lines, ...walls])] });
  };
  // The crown's lines come first: where two crossings are too close, the one that rises higher gets the column.
  const crossings = xs.flatMap((x, i) => ys.map((y, j) => ({ at: [x, y] as Vec2, lines: [files[i], rows[j]] })));
  const onTop = ({ at }: { at: Vec2 }): number => Number(sites.at(-1)!.holds(at, size));
  for (const { at, lines } of crossings.sort((a, b) => onTop(b) - onTop(a))) {
    // A column of an end wall moves along that wall.
    const inEndWall = fixed(0).some((x) => Math.abs(x - at[0]) < 0.01);
    add(at, X, inEndWall ? [left2(X), X] : [X, left2(X)], lines);
  }
  for (const facade of facades) {
    const along = direction2(...facade);
    [xs, ys].forEach((places, i) =>
      places.forEach((place, k) => {
        const by = (place - facade[0][i]) / along[i];
        if (Math.abs(along[i]) < 0.5 || by < 0 || by > distance2(...facade)) return;
        add(along2(facade[0], along, by), along, [along], [(i ? rows : files)[k], facade]);
      })
    );
    if (distance2(...facade) > SPAN.least) { for (const end of facade) add(end, along, [along], [facade]); }
  }
  // Where a corridor or a stair runs along an outside wall, slimmer columns stand inside the wall.
  const depth = OUTSIDE_WALL.block - 2 * COVER;
  for (const facade of facades.filter((wall) => distance2(...wall) > SPAN.least)) {
    const along = direction2(...facade), length = distance2(...facade), bays = Math.ceil(length / SPAN.usual);
    for (let bay = 0; bay <= bays; bay++) {
      const wanted = along2(
        along2(facade[0], along, length * bay / bays),
        left2(along),
        OUTSIDE_WALL.block / 2 - inset,
      );
      if (columns.some((column) => distance2(column.at, wanted) < UNCARRIED)) continue;
      const at = NUDGES.map((by) => along2(wanted, along, by)).find((at) =>
        distanceToSegment(at, ...facade) < inset - OUTSIDE_WALL.block / 2 + 1e-6 &&
        sites.every((site) => !site.holds(at, depth) || site.allowsHidden(at, along, size))
      );
      if (at) columns.push({ at, axis: along, depth, lines: [facade] });
    }
  }
  return columns;
}
