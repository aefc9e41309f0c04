import { clamp } from "../geometry/clamp.ts";
import { boundsOf, contains } from "../geometry/polygon.ts";
import { rounded } from "../geometry/rounded.ts";
import type { Building, Skipped, Space } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { flatMap, groupBy } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import type { RoomUse } from "../model/uses.ts";
import { besideWall } from "./door_sites.ts";
import { type Layout, layoutsOf, type PlannedOpening, repeatOpenings } from "./layouts.ts";
import { columnFinder } from "./members.ts";
import { underRoofs } from "./roof/abutments.ts";
import { stairFootprint } from "./stairs.ts";
import { clearOf, faceStretch, type Stretch, without } from "./stretches.ts";

/** A row of windows, in metres. Each takes a `share` of its bay, within the limits of `widths`. */
interface Row {
  readonly bay: number;
  readonly share: number;
  readonly widths: readonly [least: number, most: number];
  readonly sill: number;
  readonly head: number;
}

/** A row with the heights that it gets in one room. */
interface FittedRow extends Omit<Row, "head"> {
  readonly height: number;
}

/** An outside wall of a room: the stretches that columns and stairs leave free, and those that doors take. */
interface Front {
  readonly wall: Wall;
  readonly free: Stretch[];
  readonly doors: readonly Stretch[];
}

type WindowOptions = Building["options"]["windows"];

const HOME: Row = { bay: 4.2, share: 0.38, widths: [0.8, 1.8], sill: 0.9, head: 2.1 };
const FLAT: Row = { bay: 4, share: 0.42, widths: [0.8, 1.8], sill: 0.9, head: 2.25 };
const WORK: Row = { bay: 3, share: 0.6, widths: [0.8, 2.4], sill: 0.9, head: 2.4 };
const SHOP: Row = { bay: 3.6, share: 0.62, widths: [0.9, 3], sill: 0.5, head: 2.4 };
const PRIVATE: Partial<Row> = { bay: 4.5, widths: [0.6, 0.7], sill: 1.5 };
const CHANGES: Partial<Record<RoomUse, Partial<Row>>> = {
  bathroom: PRIVATE,
  toilets: PRIVATE,
  wc: PRIVATE,
  utility: { widths: [0.6, 0.9], sill: 1.1 },
  kitchenette: { sill: 1.1 },
  garage: PRIVATE,
  kitchen: { sill: 1.1 },
  shop: SHOP,
  lobby: SHOP,
  workshop: { bay: 6, share: 0.5, widths: [1, 3], sill: 1.5, head: 3.3 },
};
const BLIND: readonly RoomUse[] = ["plant", "shaft", "lift", "closet", "storage"];
const DAYLIT: readonly RoomUse[] = ["bedroom", "living"];
// In metres.
const LEAST_PIER = 0.3, NARROWEST = 0.3, LINTEL = 0.05, BESIDE_DOOR = 0.1, COLUMN_REACH = 0.3, BEFORE_WINDOW = 0.35;
// m. A window with no pier ends exactly in the room's corner, which would count as outside the room.
const INSIDE_JAMB = 0.001;
const SKIPPED_ROW = "row of windows";

/**
 * Cuts a row of windows in the outside walls of rooms above ground. A wall has the fewest equal bays that are no wider
 * than the bay width, and each window is its bay less the pier. Call it after `addDoors`: no window crosses a door.
 * A room that the `windows` options leave without its row is listed in `skipped`.
 */
export function addWindows(input: Building): Building {
  const building = stageInput(input, "addWindows");
  const doors = building.openings.filter(({ kind }) => kind !== "window");
  const doorsIn = groupBy(doors, ({ wall }) => wall);
  const skipped = building.skipped.filter(({ what }) => what !== SKIPPED_ROW);
  const added = flatMap(
    layoutsOf(building).filter(({ storey }) => storey.kind === "floor"),
    (layout) => repeatOpenings(layout, windowsOf(building, layout, doorsIn, skipped)),
  );
  return showBuilding({ ...building, openings: [...doors, ...added], skipped });
}

function windowsOf(
  { options, type, roofs }: Building,
  layout: Layout,
  doorsIn: Map<string, Opening[]>,
  skipped: Skipped[],
): PlannedOpening[] {
  const outsideWalls = groupBy(layout.walls.filter(({ kind }) => kind === "outside"), ({ left }) => left);
  const columnsNear = columnFinder(layout.members), given = options.windows;
  const frontOf = (wall: Wall, space: Space): Front => {
    const face = faceStretch(wall, space), { min, max } = boundsOf(wall.outline);
    const blockers = columnsNear(min[0] - 1, min[1] - 1, max[0] + 1, max[1] + 1);
    for (const { stair } of layout.stairs.get(space.id) ?? []) blockers.push(...stairFootprint(stair));
    const doors = (doorsIn.get(wall.id) ?? []).map(({ offset, width }): Stretch => [
      offset - width / 2 - BESIDE_DOOR,
      offset + width / 2 + BESIDE_DOOR,
    ]);
    return { wall, free: face ? clearOf([face], wall, blockers, COLUMN_REACH) : [], doors };
  };
  return flatMap(layout.spaces, (space, index) => {
    const walls = outsideWalls.get(space.id);
    if (!walls || BLIND.includes(space.use)) return [];
    const usual = type === "house" ? HOME : space.dwelling !== undefined || type === "apartments" ? FLAT : WORK;
    const changes = CHANGES[space.use] ?? usual;
    const ceiling = layout.storey.ceilingHeight;
    const fronts = walls.map((wall) => frontOf(wall, space));
    const overRoofs = ({ sill }: FittedRow): Front[] =>
      fronts.map((front) => ({ ...front, free: underRoofs(roofs, front.wall, sill).reduce(without, front.free) }));
    const cut = (row: FittedRow | undefined, sizes: WindowOptions): PlannedOpening[] =>
      row ? flatMap(overRoofs(row), (front) => windowsIn(front, row, sizes)).filter((each) => isOpen(space, each)) : [];
    const row = rowFor(usual, changes, given, ceiling);
    const windows = cut(row, given);
    if (!windows.length && cut(rowFor(usual, changes, {}, ceiling), {}).length) {
      const reason = row
        ? "The bays that windows.bay and windows.pier give have no room for a window."
        : `With this windows.sill and windows.height, it does not fit under the ceiling of ${rounded(ceiling, 2)} m.`;
      for (const { spaces } of layout.copies) skipped.push({ what: SKIPPED_ROW, space: spaces[index].id, reason });
    }
    if (!row) return [];
    // A bathroom needs its walls for the shower.
    if (space.use === "bathroom" && !given.bay) return windows.slice(0, 1);
    return windows.length || !DAYLIT.includes(space.use) ? windows : lastResort(space, overRoofs(row), row);
  });
}

/** A usual row with a use's changes and the user's heights, if it fits under a ceiling. */
function rowFor(usual: Row, changes: Partial<Row>, given: WindowOptions, ceiling: number): FittedRow | undefined {
  const { bay = usual.bay, share = usual.share, widths = usual.widths, sill: low = usual.sill, head = usual.head } =
    changes;
  const sill = given.sill ?? clamp(Math.min(head, ceiling - LINTEL) - (given.height ?? 0), 0, low);
  const height = given.height ?? Math.min(head - low, ceiling - LINTEL - sill);
  return height < NARROWEST / 2 || sill + height > ceiling + 1e-9 ? undefined : { bay, share, widths, sill, height };
}

function windowsIn({ wall, free, doors }: Front, row: FittedRow, given: WindowOptions): PlannedOpening[] {
  const windows: PlannedOpening[] = [];
  // A bay that the user sets keeps its rhythm past a door.
  for (const stretch of given.bay ? free : doors.reduce(without, free)) {
    const low = stretch[0], length = stretch[1] - low;
    const count = Math.ceil(length / (given.bay ?? row.bay) - 1e-9), bay = length / count;
    const usualWidth = clamp(rounded(bay * row.share, 1), row.widths[0], row.widths[1]);
    // In a row of narrow bays the windows narrow too, but a short wall gets no slit.
    const fittedWidth = count > 1 ? Math.min(usualWidth, bay - LEAST_PIER) : usualWidth;
    const width = given.pier === undefined ? fittedWidth : bay - given.pier;
    if (width < NARROWEST || (given.pier === undefined && width > bay - LEAST_PIER)) continue;
    for (let i = 0; i < count; i++) {
      const offset = low + (i + 0.5) * bay;
      if (doors.some((door) => offset + width / 2 >= door[0] && offset - width / 2 <= door[1])) continue;
      windows.push(windowAt(wall, offset, width, row));
    }
  }
  return windows;
}

/** A room that needs daylight takes what its longest piece of free wall can give. */
function lastResort(space: Space, fronts: readonly Front[], row: FittedRow): PlannedOpening[] {
  const [longest] = flatMap(
    fronts,
    ({ wall, free, doors }) =>
      doors.reduce(without, free).map(([low, high]) =>
        windowAt(wall, (low + high) / 2, Math.min(row.widths[1], high - low - 2 * BESIDE_DOOR), row)
      ),
  ).sort((a, b) => Number(isOpen(space, b)) - Number(isOpen(space, a)) || b.width - a.width);
  return longest?.width >= NARROWEST ? [longest] : [];
}

function windowAt(wall: Wall, offset: number, width: number, { sill, height }: FittedRow): PlannedOpening {
  return { kind: "window", wall, offset, width, sill, height, swing: undefined };
}

/** In a sharp corner, a window would look onto the next wall. */
function isOpen({ outline }: Space, { wall, offset, width }: PlannedOpening): boolean {
  const reach = width / 2 - INSIDE_JAMB;
  return contains(outline, besideWall(wall, offset - reach, 1, BEFORE_WINDOW)) &&
    contains(outline, besideWall(wall, offset + reach, 1, BEFORE_WINDOW));
}
