import { areaOf, lengthOf } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapestFirst, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { type StoreyMeasure, wallsBetween } from "./measure.ts";
import { indexOfCells, type PlannedRoom, type Portion } from "./portions.ts";

const OPEN_OFFICE = { least: 36, most: 240 } as const; // m²
const OVERSIZE_DEPTH = 7.5; // m. A room larger than the widest one would be at this depth is opened.
const ROOMS_BETWEEN = 2; // Closed rooms between two open offices along one corridor.
const DARK_WORTH = 0.3; // Of a row without windows, beside one with them.
const LEAST_OPEN_SIDE = 2.4; // m of wall between two open offices that is worth leaving out

/**
 * Joins neighbouring portions into open offices, until those take `share` of the floor. Each row is a band that was
 * cut into rooms. Portions too large for one room, as on corners and at the ends of a corridor, are opened first.
 * Returns the open offices, and the portions that stay as they are.
 */
export function openOfficesIn(
  rows: readonly (readonly Portion[])[],
  share: number,
  widest: number,
  measure: StoreyMeasure,
  random: Random,
): { offices: Portion[]; closed: Portion[] } {
  if (!share) return { offices: [], closed: rows.flat() };
  const open = new Set(rows.flat().filter(({ cell }) => areaOf(cell) > OVERSIZE_DEPTH * widest));
  const worthOf = (row: readonly Portion[]): number =>
    floorOf(row) * (row.some(({ cell }) => measure.isLit(cell)) ? 1 : DARK_WORTH);
  let owed = share * floorOf(rows.flat()) - floorOf([...open]);
  for (const row of cheapestFirst(rows, (row) => -worthOf(row))) {
    const ends = [row[0], row.at(-1)!].map((portion) => open.has(portion));
    const forward = ends[0] === ends[1] ? random.chance(0.5) : ends[0];
    let area = 0;
    let skip = 0;
    for (const portion of forward ? row : row.toReversed()) {
      const own = areaOf(portion.cell);
      if (!open.has(portion)) {
        if (area + own > OPEN_OFFICE.most) skip = ROOMS_BETWEEN;
        if (skip-- > 0 || owed < (area ? own / 2 : OPEN_OFFICE.least)) {
          area = 0;
          continue;
        }
        open.add(portion);
        owed -= own;
      }
      area += own;
    }
  }

  const offices: Portion[] = [];
  const closed = rows.flat().filter((portion) => !open.has(portion));
  for (const run of rows.flatMap((row) => runsOf(row, open))) {
    const [cell, ...apart] = welded(run.map(({ cell }) => cell));
    const { axes } = run[0];
    const gainsNeck = measure.isPinched(cell, true) && !run.some((portion) => measure.isPinched(portion.cell, true));
    const isSound = !apart.length && !gainsNeck && measure.isEntered(cell) && measure.suits(cell, "openOffice", axes);
    if (isSound) offices.push({ cell, axes });
    else closed.push(...run);
  }
  return { offices, closed };
}

/** Leaves out the walls between the open offices among some rooms, and those between them and their corridor. */
export function openToCorridor(corridor: PlannedRoom, rooms: readonly PlannedRoom[]): void {
  const offices = rooms.filter(({ use, from }) => use === "openOffice" && !from);
  const officesNear = indexOfCells(offices, 0.01);
  for (const office of offices) {
    const beside = officesNear(office.cell).filter(({ cell, ways }) =>
      ways && lengthOf(wallsBetween(office.cell, cell)) >= LEAST_OPEN_SIDE
    );
    office.ways = [corridor, ...beside].map((to) => ({ to, kind: "open" }));
  }
}

function floorOf(portions: readonly Portion[]): number {
  return sumOf(portions, ({ cell }) => areaOf(cell));
}

/** The stretches of a row whose portions are all among `chosen`. */
function runsOf(row: readonly Portion[], chosen: ReadonlySet<Portion>): Portion[][] {
  const runs: Portion[][] = [];
  row.forEach((portion, i) => {
    if (!chosen.has(portion)) return;
    if (chosen.has(row[i - 1])) runs.at(-1)!.push(portion);
    else runs.push([portion]);
  });
  return runs;
}
