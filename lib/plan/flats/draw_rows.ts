import { clamp } from "../../geometry/clamp.ts";
import type { Segment } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import type { Random } from "../../model/random.ts";
import { extentOf, middleOf, type Span } from "../block/axes.ts";
import { DOOR_WALL } from "../block/measure.ts";
import { drawBackRow } from "./back_row.ts";
import type { FlatFloor } from "./floor.ts";
import { type CrossSection, drawFrontRow } from "./front_row.ts";
import type { FlatProgram } from "./program.ts";
import { BACK_ROW, hullOf, PASSAGE, SHALLOWEST_ROW, SNAP } from "./row_widths.ts";
import { BACK, type RowPlan } from "./rows.ts";

const FRONT_ROW = { shallowest: 2.9, usual: 3.6, deepest: 5 } as const; // m
const HAIR = 1e-3; // m
// The chances of a passage, and that the rows are measured from the floor's bounds instead of from its main part.
const CHANCE = { passageByBedrooms: [0.1, 0.4, 0.85, 0.95], wholeDepth: 0.25 } as const;

/**
 * Draws a plan as an architect would begin one: the rooms that need a window go along the facade and into the lit
 * corners, the entrance goes where the corridor is, and the other rooms fill the back row on each side of it.
 */
export function drawRows(floor: FlatFloor, program: FlatProgram, random: Random): RowPlan | undefined {
  const section = drawSection(floor, program, random);
  if (!section) return undefined;
  const front = drawFrontRow(floor, program, section, random);
  const back = drawBackRow(floor, program, section, front, random);
  const { passage, door, isDoorAtEnd, stretches } = section;
  const [left, right] = [floor.bounds.min[0], floor.bounds.max[0]];
  return {
    floor,
    rows: [back, { rooms: front.rooms, cuts: [left, ...front.cuts.slice(1, -1), right] }],
    passage,
    takers: front.takers,
    ...isDoorAtEnd && { endDoor: door[0] > middleOf(hullOf(stretches[BACK])) ? right : left },
  };
}

/** Draws the place of the front door, and depths for the rows that suit it and the notches of the floor. */
function drawSection(floor: FlatFloor, { bedrooms }: FlatProgram, random: Random): CrossSection | undefined {
  const doors = floor.frontage.filter((wall) => distance2(...wall) >= DOOR_WALL);
  if (!doors.length) return undefined;
  const wall = random.pick(doors);
  const [xs, ys] = [0, 1].map((axis) => spanOf(wall, axis));
  const { min, max } = random.chance(CHANCE.wholeDepth) ? floor.bounds : floor.body;
  const depth = max[1] - min[1];
  const chances = CHANCE.passageByBedrooms;
  const hasPassage = depth >= BACK_ROW.shallowest + PASSAGE.width + FRONT_ROW.shallowest &&
    (depth > BACK_ROW.deepest + FRONT_ROW.deepest || random.chance(chances[Math.min(bedrooms, chances.length - 1)]));
  const excess = depth - BACK_ROW.usual - FRONT_ROW.deepest;
  let width = hasPassage ? random.between(PASSAGE.width, clamp(excess, PASSAGE.width, PASSAGE.widest)) : 0;
  const most = clamp(depth - width - FRONT_ROW.usual, BACK_ROW.forKitchen, BACK_ROW.deepest);
  const least = clamp(depth - width - FRONT_ROW.deepest, BACK_ROW.shallowest, most);
  let low = random.pick([
    ...[least, Math.max(least, BACK_ROW.forKitchen), random.between(least, most)].map((deep) => min[1] + deep),
    ...floor.notches.flatMap(([, y]) => [y, y + SHALLOWEST_ROW])
      .filter((y) => y >= min[1] + BACK_ROW.shallowest && y <= min[1] + most + SNAP),
  ]);

  // A door in a side wall that misses the back row opens into the end of the passage.
  const isDoorAtEnd = extentOf(ys) > extentOf(xs) && ys[0] + DOOR_WALL > low + width - SNAP;
  if (isDoorAtEnd) {
    width = Math.max(width, PASSAGE.asEntrance);
    low = Math.max(low, ys[0] + DOOR_WALL + HAIR - width + random.pick([0, width - DOOR_WALL]));
  }
  const depths = [low - min[1], max[1] - low - width] as const;
  const stretches = [
    floor.stretchesOf([-Infinity, low], SHALLOWEST_ROW - HAIR),
    floor.stretchesOf([low + width, Infinity], FRONT_ROW.shallowest / 2),
  ];
  if (stretches.some((own) => !own.length)) return undefined;
  return { passage: [low, low + width], depths, stretches, door: isDoorAtEnd ? [xs[0], xs[0]] : xs, isDoorAtEnd };
}

function spanOf([from, to]: Segment, axis: number): Span {
  return [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
}
