import { sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { extentOf } from "../block/axes.ts";
import type { FlatFloor } from "./floor.ts";
import type { FlatProgram, FlatRoom } from "./program.ts";
import { cutsFor, SHALLOWEST_ROW, widthOf } from "./row_widths.ts";
import { FRONT, roomFor, type RowPlan } from "./rows.ts";

const HALL_DEPTHS = [1.55, 1.66, 1.85]; // m, the last for a hall along an outside wall
const BEDROOM_AT_END = 0.5; // The chance that the hall leads to a bedroom at the end away from the living room.
const LEAST_BEDROOM_DEPTH = 2.8; // m in front of the hall

/**
 * Draws a plan for a floor that is too shallow for two rows, as in a narrow wing. The rooms at the ends take the whole
 * depth, and a hall runs between them behind the others.
 */
export function drawShallow(floor: FlatFloor, program: FlatProgram, random: Random): RowPlan | undefined {
  const { body, bounds } = floor;
  const depth = body.max[1] - body.min[1];
  const hallDepth = random.pick(HALL_DEPTHS);
  const wall = body.min[1] + hallDepth;
  const stretches = floor.stretchesOf([wall, Infinity], SHALLOWEST_ROW);
  if (!stretches.length) return undefined;

  const kitchen = roomFor(program, "kitchen")!;
  const bedrooms = program.rooms.filter(({ use }) => use === "bedroom");
  const nightEnd = bedrooms.splice(0, Number(random.chance(BEDROOM_AT_END)));
  const hasKitchenAtEnd = random.chance(0.5);
  const fitsInFront = depth - hallDepth >= LEAST_BEDROOM_DEPTH && random.chance(0.5);
  const dayEnd = [
    roomFor(program, "living")!,
    ...hasKitchenAtEnd ? [kitchen] : bedrooms.splice(0, Number(!fitsInFront)),
  ];
  const inFront = [...bedrooms, roomFor(program, "bathroom")!, ...hasKitchenAtEnd ? [] : [kitchen]];
  const widthFor = (room: FlatRoom): number => widthOf(room, inFront.includes(room) ? depth - hallDepth : depth);
  for (
    const room of program.rooms.filter(({ worth, enteredFrom }) =>
      worth > 0 && worth < Infinity && "entrance" in enteredFrom
    )
  ) {
    const spare = sumOf(stretches, extentOf) - sumOf([...nightEnd, ...inFront, ...dayEnd], widthFor);
    if (spare > widthOf(room, depth - hallDepth)) inFront.splice(bedrooms.length, 0, room);
  }

  const rooms = [...nightEnd, ...inFront, ...dayEnd];
  if (random.chance(0.5)) rooms.reverse();
  const cuts = [bounds.min[0], ...cutsFor(rooms, rooms.map(widthFor), stretches, floor).slice(1, -1), bounds.max[0]];
  const first = rooms.findIndex((room) => inFront.includes(room));
  const back = {
    rooms: rooms.toSpliced(first, inFront.length, roomFor(program, "entrance")!),
    cuts: cuts.toSpliced(first + 1, inFront.length - 1),
  };
  return { floor, rows: [back, { rooms, cuts }], passage: [wall, wall], takers: [FRONT, FRONT] };
}
