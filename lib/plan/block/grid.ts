import { boundsOf, depthInside, edgesOf, type Polygon } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import { type Alignment, alignmentsAlong, type BandRules, DEEP_PLATE, meeting, offsetsAcross } from "./alignments.ts";
import { axesAt, extentOf } from "./axes.ts";
import type { CorridorRun } from "./coverage.ts";

const PROBE_STEP = 5; // m between the points at which a plate's depth is measured
const LONGEST_BLOCK = 45; // m between two cross corridors

/** Whether a plate is somewhere so deep that its walls say nothing about where the corridors there should run. */
export function isDeep(outline: Polygon): boolean {
  const { min, max } = boundsOf(outline.outer);
  const radius = DEEP_PLATE / 2;
  for (let y = min[1] + radius; y <= max[1] - radius; y += PROBE_STEP) {
    for (let x = min[0] + radius; x <= max[0] - radius;) {
      const short = radius - depthInside(outline, [x, y]);
      if (short <= 0) return true;
      x += Math.max(PROBE_STEP, short);
    }
  }
  return false;
}

/**
 * The corridors of a deep plate: rows along its length with a band of rooms on each side, and cross corridors between
 * them. Where the outline parts the grid, the longest part is returned.
 */
export function gridIn(outline: Polygon, rules: BandRules): CorridorRun[] {
  const { min, max } = boundsOf(outline.outer);
  const edges = edgesOf(outline);
  const along = (origin: Vec2, u: Vec2): Alignment[] =>
    alignmentsAlong(axesAt(origin, u), outline, edges, rules.width + 2 * rules.shallowest);
  const rows = offsetsAcross(max[1] - min[1], rules).flatMap((y) => along([min[0], min[1] + y], [1, 0]));
  const [first] = offsetsAcross(max[0] - min[0], rules);
  const between = max[0] - min[0] - 2 * first;
  const blocks = Math.ceil(between / LONGEST_BLOCK);
  const columns = Array.from({ length: blocks + 1 }, (_, i) => min[0] + first + i * between / blocks)
    .flatMap((x) => along([x, min[1]], [0, 1]));

  const partOf = new Map(
    rows.map((row): [Alignment, CorridorRun[]] => [row, [{ alignment: row, span: [0, row.length] }]]),
  );
  for (const column of columns) {
    const crossings = rows.flatMap((row) => {
      const at = meeting(column, row);
      return at ? [{ row, at: at[0] }] : [];
    });
    crossings.slice(1).forEach(({ row, at }, i) => {
      const part = partOf.get(crossings[i].row)!;
      const other = partOf.get(row)!;
      part.push(...other === part ? [] : other, { alignment: column, span: [crossings[i].at, at] });
      for (const [each, own] of partOf) if (own === other) partOf.set(each, part);
    });
  }
  return cheapest(new Set(partOf.values()), (part) => -sumOf(part, ({ span }) => extentOf(span))) ?? [];
}
