import { indexByBounds } from "../geometry/bounds_index.ts";
import { boundsOf, contains } from "../geometry/polygon.ts";
import type { Building, Space } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { flatMap, groupBy } from "../model/lists.ts";
import type { RoomUse } from "../model/uses.ts";
import { besideWall } from "./door_sites.ts";
import { isUpright, type Layout, layoutsOf, memberOutline, type PlannedOpening, repeatOpenings } from "./layouts.ts";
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

const HOME: Row = { bay: 4.2, share: 0.38, widths: [0.8, 1.8], sill: 0.9, head: 2.1 };
const FLAT: Row = { bay: 4, share: 0.42, widths: [0.8, 1.8], sill: 0.9, head: 2.25 };
const WORK: Row = { bay: 3, share: 0.6, widths: [0.8, 2.4], sill: 0.9, head: 2.4 };
const SHOP: Row = { bay: 3.6, share: 0.62, widths: [0.9, 3], sill: 0.5, head: 2.4 };
const PRIVATE: Partial<Row> = { bay: 4.5, widths: [0.6, 0.7], sill: 1.5 };
const CHANGES: Partial<Record<RoomUse, Partial<Row>>> = {
  bathroom: PRIVATE,
  toilets: PRIVATE,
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

/**
 * Cuts a row of windows in the outside walls of rooms above ground. A wall has the fewest equal bays that are no wider
 * than the bay width, and each window is its bay less the pier. Call it after `addDoors`: no window crosses a door.
 */
export function addWindows(building: Building): Building {
  const doors = building.openings.filter(({ kind }) => kind !== "window");
  const doorsIn = groupBy(doors, ({ wall }) => wall);
  const added = flatMap(
    layoutsOf(building).filter(({ storey }) => storey.kind === "floor"),
    (layout) => repeatOpenings(layout, windowsOf(building, layout, doorsIn)),
  );
  return showBuilding({ ...building, openings: [...doors, ...added] });
}

function windowsOf({ options, type }: Building, layout: Layout, doorsIn: Map<string, Opening[]>): PlannedOpening[] {
  const outsideWalls = groupBy(layout.walls.filter(({ kind }) => kind === "outside"), ({ left }) => left);
  const columnsNear = indexByBounds(layout.members.filter(isUpright).map(memberOutline), boundsOf);
  const given = options.windows;
  const freeOf = (wall: Wall, space: Space): Stretch[] => {
    const face = faceStretch(wall, space), { min, max } = boundsOf(wall.outline);
    const stairs = layout.stairs.get(space.id)?.flatMap(({ stair }) => stairFootprint(stair)) ?? [];
    const blockers = columnsNear(min[0] - 1, min[1] - 1, max[0] + 1, max[1] + 1).concat(stairs);
    return face ? clearOf([face], wall, blockers, COLUMN_REACH) : [];
  };
  const doorStretches = (wall: Wall): Stretch[] =>
    (doorsIn.get(wall.id) ?? []).map((
      { offset, width },
    ) => [offset - width / 2 - BESIDE_DOOR, offset + width / 2 + BESIDE_DOOR]);

  return flatMap(layout.spaces, (space) => {
    const walls = outsideWalls.get(space.id);
    if (!walls || BLIND.includes(space.use)) return [];
    const usual = type === "house" ? HOME : space.dwelling !== undefined || type === "apartments" ? FLAT : WORK;
    const changes = CHANGES[space.use],
      row = changes ? { ...usual, ...changes } : usual,
      top = layout.storey.ceilingHeight;
    const head = Math.min(row.head, top - LINTEL);
    const sill = given.sill ?? Math.max(0, Math.min(row.sill, head - (given.height ?? 0)));
    const height = given.height ?? Math.min(row.head - row.sill, top - LINTEL - sill);
    if (height < NARROWEST / 2 || sill + height > top + 1e-9) return [];
    const window = (wall: Wall, offset: number, width: number): PlannedOpening => (
      { kind: "window", wall, offset, width, sill, height, swing: undefined }
    );
    // In a sharp corner, a window would look onto the next wall.
    const isOpen = ({ wall, offset, width }: PlannedOpening): boolean =>
      [-width / 2, width / 2].every((aside) =>
        contains(space.outline, besideWall(wall, offset + aside, 1, BEFORE_WINDOW))
      );
    const aroundDoors = (wall: Wall): Stretch[] => doorStretches(wall).reduce(without, freeOf(wall, space));
    // A bay that the user sets keeps its rhythm past a door.
    const windows = flatMap(
      walls,
      (wall) =>
        flatMap(given.bay ? freeOf(wall, space) : aroundDoors(wall), ([low, high]) => {
          const count = Math.ceil((high - low) / (given.bay ?? row.bay) - 1e-9), bay = (high - low) / count;
          const usualWidth = Math.min(row.widths[1], Math.max(row.widths[0], Math.round(bay * row.share * 10) / 10));
          const width = given.pier === undefined ? usualWidth : bay - given.pier;
          if (width < NARROWEST || (given.pier === undefined && width > bay - LEAST_PIER)) return [];
          const doors = doorStretches(wall), made: PlannedOpening[] = [];
          for (let i = 0; i < count; i++) {
            const offset = low + (i + 0.5) * bay;
            if (doors.some((door) => offset + width / 2 >= door[0] && offset - width / 2 <= door[1])) continue;
            made.push(window(wall, offset, width));
          }
          return made;
        }),
    ).filter(isOpen);
    // A bathroom needs its walls for the shower.
    if (space.use === "bathroom" && !given.bay) return windows.slice(0, 1);
    if (windows.length || !DAYLIT.includes(space.use)) return windows;
    // A room that needs daylight takes what its longest piece of free wall can give.
    const [longest] = flatMap(
      walls,
      (wall) =>
        aroundDoors(wall).map(([low, high]) =>
          window(wall, (low + high) / 2, Math.min(row.widths[1], high - low - 2 * BESIDE_DOOR))
        ),
    ).sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)) || b.width - a.width);
    return longest?.width >= NARROWEST ? [longest] : [];
  });
}
