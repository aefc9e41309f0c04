import { besideWall, doorSiteFinder } from "../fabric/door_sites.ts";
import { elementId } from "../fabric/ids.ts";
import { layoutsOf } from "../fabric/layouts.ts";
import { type Stretch, without } from "../fabric/stretches.ts";
import { clamp } from "../geometry/clamp.ts";
import { areaOf, depthInside } from "../geometry/polygon.ts";
import { direction2, distance2, type Vec2 } from "../geometry/vec2.ts";
import type { Building } from "../model/building.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import { streamOf } from "../model/random.ts";

/** The middle of a stretch of wall that a loading door fits in. */
interface DoorPlace {
  readonly wall: Wall;
  readonly offset: number;
  readonly at: Vec2;
}

const DOOR = { width: 3.6, height: 4.2 } as const; // m, which passes a lorry
const PIER = 0.3; // m of wall beside and over it
const FLOOR_BEFORE = 1.5; // m that are free inside both of its jambs
const AREA_PER_DOOR = 700; // m²
const MOST_DOORS = 8;

/**
 * Gives a hall a row of doors for lorries, which roll up and so have no swing. They stand between the columns of its
 * long walls where those have room, because the air handlers need the ends.
 */
export function addLoadingDoors(building: Building): Building {
  const { options: { seed }, spaces: [room], storeys: [{ ceilingHeight }], openings } = building;
  const places = placesOf(building);
  const lengthwise = places.filter(({ wall }) => Math.abs(direction2(wall.from, wall.to)[0]) > Math.SQRT1_2);
  const choices = lengthwise.length ? lengthwise : places;
  if (!choices.length) {
    const reason = `No outside wall has ${DOOR.width + 2 * PIER} m free between its corners, columns and doors.`;
    return { ...building, skipped: [...building.skipped, { what: "loading door", space: room.id, reason }] };
  }
  const first = streamOf(seed, "loading doors").pick(choices);
  const count = clamp(Math.round(areaOf(room.outline) / AREA_PER_DOOR), 1, MOST_DOORS);
  const size = { width: DOOR.width, sill: 0, height: Math.min(DOOR.height, ceilingHeight - PIER) };
  const doors = choices.toSorted((a, b) => distance2(a.at, first.at) - distance2(b.at, first.at)).slice(0, count)
    .map(({ wall, offset }, i): Opening => (
      { id: elementId("door", 0, openings.length + i), kind: "door", wall: wall.id, offset, ...size }
    ));
  return { ...building, openings: [...openings, ...doors] };
}

function placesOf(building: Building): DoorPlace[] {
  const [layout] = layoutsOf(building);
  const sitesIn = doorSiteFinder(layout, []);
  return layout.walls.flatMap((wall) => {
    const taken = building.openings.filter((opening) => opening.wall === wall.id)
      .map(({ offset, width }): Stretch => [offset - width / 2, offset + width / 2]);
    const free = taken.reduce(without, sitesIn(wall).map(({ low, high }): Stretch => [low, high]));
    const isOpen = (offset: number): boolean =>
      depthInside(building.spaces[0].outline, besideWall(wall, offset, 1, FLOOR_BEFORE)) > 0;
    return free.filter(([low, high]) => high - low >= DOOR.width + 2 * PIER).map(([low, high]) => (low + high) / 2)
      .filter((offset) => isOpen(offset - DOOR.width / 2) && isOpen(offset + DOOR.width / 2))
      .map((offset) => ({ wall, offset, at: besideWall(wall, offset, 1, 0) }));
  });
}
