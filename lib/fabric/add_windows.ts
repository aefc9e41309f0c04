import { clamp } from "../geometry/clamp.ts";
import { boundsOf, contains } from "../geometry/polygon.ts";
import { rounded } from "../geometry/rounded.ts";
import { distanceToSegment, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Skipped, Space } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { flatMap, groupBy, listOf } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import type { RoomUse } from "../model/uses.ts";
import { besideWall, offsetAlong } from "./door_sites.ts";
import { type Layout, layoutsOf, type PlannedOpening, repeatOpenings } from "./layouts.ts";
import { columnFinder } from "./members.ts";
import { underRoofs } from "./roof/abutments.ts";
import { stairFootprint } from "./stairs.ts";
import { clearOf, faceStretch, type Stretch, without } from "./stretches.ts";
import { besideDeckDoor, rowChooser, underCeiling, type WindowOptions, type WindowRow } from "./window_rows.ts";

/** An outside wall of a room, with the row that it is to get. */
interface WindowWall {
  readonly wall: Wall;
  readonly row: WindowRow;
  /** The stretches that columns, stairs and lower roofs leave free, and those that doors take. */
  readonly free: Stretch[];
  readonly doors: readonly Stretch[];
}

const DAYLIT: readonly RoomUse[] = ["bedroom", "living"];
const NARROWEST = 0.3; // m
const SIZE_STEP = 0.3; // m between the stock widths of windows.
const BESIDE_DOOR = 0.1; // m
const COLUMN_REACH = 0.3; // m from the wall, within which a column would stand in a window.
const BEFORE_WINDOW = 0.35; // m
const INSIDE_JAMB = 0.001; // m. A window with no pier ends exactly in the corner, which counts as outside the room.
const SKIPPED_ROW = "row of windows";

/**
 * Cuts windows that suit each room in the outside walls above ground. A wall has the fewest equal bays that are no wider
 * than the bay width, and each window is its bay less the pier. Call it after `addDoors`: no window crosses a door.
 * A room that the `windows` options leave without its row is listed in `skipped`.
 *
 * @example
 * ```ts
 * import { addWindows, generate } from "@ductwright/ductwright";
 *
 * const office = generate({ type: "office", seed: 7, storeys: 2 });
 * const options = { ...office.options, windows: { bay: 2.4, pier: 0.6 } };
 * console.log(addWindows({ ...office, options }).openings.length);
 * ```
 */
export function addWindows(input: Building): Building {
  const building = stageInput(input, "addWindows");
  const doors = building.openings.filter(({ kind }) => kind !== "window");
  const doorsIn = groupBy(doors, ({ wall }) => wall);
  const skipped = building.skipped.filter(({ what }) => what !== SKIPPED_ROW);
  let below: Vec2[] = [];
  const added = flatMap(layoutsOf(building).filter(({ storey }) => storey.kind === "floor"), (layout) => {
    const windows = windowsOf(building, layout, doorsIn, below, skipped);
    if (building.type === "house") below = axesOf(layout, windows, doorsIn);
    return repeatOpenings(layout, windows);
  });
  return showBuilding({ ...building, openings: [...doors, ...added], skipped });
}

/** The middles of a storey's windows and outside doors, over which those of the next storey look best. */
function axesOf({ walls }: Layout, windows: readonly PlannedOpening[], doorsIn: Map<string, Opening[]>): Vec2[] {
  const doors = flatMap(
    walls.filter(({ kind }) => kind === "outside"),
    (wall) => doorsIn.get(wall.id)?.map(({ offset }) => ({ wall, offset })) ?? [],
  );
  return [...windows, ...doors].map(({ wall, offset }) => besideWall(wall, offset, 0, 0));
}

function windowsOf(
  building: Building,
  layout: Layout,
  doorsIn: Map<string, Opening[]>,
  axes: readonly Vec2[],
  skipped: Skipped[],
): PlannedOpening[] {
  const { ceilingHeight } = layout.storey;
  const outsideWalls = groupBy(layout.walls.filter(({ kind }) => kind === "outside"), ({ left }) => left);
  const columnsNear = columnFinder(layout.members);
  const rowOf = rowChooser(building, layout.spaces);

  const frontagesOf = (space: Space, usual: WindowRow, given: WindowOptions): WindowWall[] =>
    flatMap(outsideWalls.get(space.id)!, (wall) => {
      const own = doorsIn.get(wall.id) ?? [];
      const deckDoor = own.find(({ onto, style }) => onto && style === "glazed");
      const row = underCeiling(deckDoor ? besideDeckDoor(usual, space, deckDoor.height) : usual, given, ceilingHeight);
      const face = faceStretch(wall, space);
      if (!row || !face || own.some(({ style }) => style === "garage")) return [];
      const { min, max } = boundsOf(wall.outline);
      const blockers = columnsNear(min[0] - 1, min[1] - 1, max[0] + 1, max[1] + 1);
      const stairs = building.type === "house" ? layout.stairs.get(space.id) : undefined;
      // A stair that only arrives here lies below the windows.
      for (const { stair } of stairs ?? []) if (stair.storey >= wall.storey) blockers.push(...stairFootprint(stair));
      const clear = clearOf([face], wall, blockers, COLUMN_REACH);
      const doors = own.map(({ offset, width }) => stretchAround(offset, width + 2 * BESIDE_DOOR));
      return [{ wall, row, free: underRoofs(building.roofs, wall, row.sill).reduce(without, clear), doors }];
    });
  const cut = (space: Space, frontages: readonly WindowWall[], given: WindowOptions): PlannedOpening[] =>
    flatMap(frontages, (frontage) => inBays(frontage, given, axes)).filter((window) => looksIntoRoom(space, window));

  return flatMap(layout.spaces, (space, index) => {
    const row = outsideWalls.has(space.id) && rowOf(space);
    if (!row) return [];
    const given = building.options.windows;
    const frontages = frontagesOf(space, row, given);
    const windows = cut(space, frontages, given);
    if (windows.length) return row.single && !given.bay ? windows.slice(0, 1) : windows;
    if (cut(space, frontagesOf(space, row, {}), {}).length) {
      const reason = frontages.length
        ? "The bays that windows.bay and windows.pier give have no room for a window."
        : `With this windows.sill and windows.height, it does not fit under the ceiling of ${
          rounded(ceilingHeight, 2)
        } m.`;
      for (const { spaces } of layout.copies) skipped.push({ what: SKIPPED_ROW, space: spaces[index].id, reason });
    }
    return DAYLIT.includes(space.use) ? widestPossible(space, frontages) : [];
  });
}

/** A window in each of the equal bays of a room's wall. It moves within its bay to stand over one of `axes`. */
function inBays({ wall, row, free, doors }: WindowWall, given: WindowOptions, axes: readonly Vec2[]): PlannedOpening[] {
  const isGiven = given.bay !== undefined || given.pier !== undefined;
  const over = axes.filter((axis) => !isGiven && distanceToSegment(axis, wall.from, wall.to) < wall.thickness)
    .map((axis) => offsetAlong(wall, axis));
  // A bay that the user sets keeps its rhythm past a door.
  return flatMap(given.bay ? free : doors.reduce(without, free), ([low, high]) => {
    const count = Math.ceil((high - low) / (given.bay ?? row.bay) - 1e-9);
    const bay = (high - low) / count;
    const width = given.pier === undefined ? widthIn(bay, row, count > 1) : bay - given.pier;
    if (width < NARROWEST) return [];
    return listOf(count, (i) => low + (i + 0.5) * bay)
      .map((middle) => over.find((axis) => Math.abs(axis - middle) <= (bay - width - row.pier) / 2) ?? middle)
      .filter((offset) =>
        !doors.some((door) => offset + width / 2 > door[0] + 1e-9 && offset - width / 2 < door[1] - 1e-9)
      )
      .map((offset) => windowAt(wall, stretchAround(offset, width), row));
  });
}

/** In a row of narrow bays the windows narrow too, but a short wall gets no slit: the width is then 0. */
function widthIn(bay: number, { share, widths: [least, most], pier }: WindowRow, inRow: boolean): number {
  const stock = share < 1 ? Math.round(bay * share / SIZE_STEP) * SIZE_STEP : bay;
  const width = Math.min(clamp(stock, least, most), bay - pier);
  return width >= least - 1e-9 || inRow ? width : 0;
}

/** A room that needs daylight takes what its longest piece of free wall can give. */
function widestPossible(space: Space, frontages: readonly WindowWall[]): PlannedOpening[] {
  const [widest] = flatMap(
    frontages,
    ({ wall, row, free, doors }) =>
      doors.reduce(without, free).map(([low, high]) =>
        windowAt(wall, stretchAround((low + high) / 2, Math.min(row.widths[1], high - low - 2 * BESIDE_DOOR)), row)
      ),
  ).sort((a, b) => Number(looksIntoRoom(space, b)) - Number(looksIntoRoom(space, a)) || b.width - a.width);
  return widest?.width >= NARROWEST ? [widest] : [];
}

function stretchAround(offset: number, width: number): Stretch {
  return [offset - width / 2, offset + width / 2];
}

function windowAt(wall: Wall, [low, high]: Stretch, { sill, head }: WindowRow): PlannedOpening {
  const [width, height] = [high - low, head - sill].map((size) => rounded(size, 9));
  return { kind: "window", wall, offset: (low + high) / 2, width, sill, height };
}

/** In a sharp corner, a window would look onto the next wall. */
function looksIntoRoom({ outline }: Space, { wall, offset, width }: PlannedOpening): boolean {
  const reach = width / 2 - INSIDE_JAMB;
  return contains(outline, besideWall(wall, offset - reach, 1, BEFORE_WINDOW)) &&
    contains(outline, besideWall(wall, offset + reach, 1, BEFORE_WINDOW));
}
