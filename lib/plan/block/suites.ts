import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import type { RoomUse } from "../../model/uses.ts";
import { boundsIn } from "./axes.ts";
import { type Gauge, wallsBetween } from "./gauge.ts";
import { halvesOf, type Room } from "./plots.ts";

const LEAST_BACK_ROOM = 12; // m²
// Times the widest room and its square. Beyond either, the far end becomes a room of its own.
const LONGEST_ROOM = 2.4, LARGEST_ROOM = 2;
const MOST_IN_A_SUITE = 40;

/**
 * Cuts the far ends off a room that reaches far from its door, as down a wing too narrow for a corridor, and returns
 * them as offices that open off each other. `room` shrinks, and those of `others` that open off it follow their doors.
 */
export function cutIntoSuite(room: Room, others: readonly Room[], widest: number, gauge: Gauge): Room[] {
  const { axes } = room, suite = [room];
  const opens = (a: Polygon, b: Polygon): boolean => gauge.doorFits(wallsBetween(a, b));
  const holds = (cell: Polygon, use: RoomUse): boolean => gauge.suits(cell, use, axes) && !gauge.isPinched(cell);
  const cutOnce = (own: Room): boolean => {
    const { min, max } = boundsIn(axes, own.cell.outer), extent = Math.max(max[0] - min[0], max[1] - min[1]);
    if (extent <= LONGEST_ROOM * widest && areaOf(own.cell) <= LARGEST_ROOM * widest * widest) return false;
    const behind = [...others, ...suite].filter(({ from }) => from === own);
    const halves = halvesOf(own.cell, axes, LEAST_BACK_ROOM).flatMap((parts) => [parts, parts.toReversed()])
      .find(([near, far]) =>
        (own.from ? opens(near, own.from.cell) : gauge.isEntered(near)) && opens(near, far) &&
        behind.every(({ cell }) => opens(near, cell) || opens(far, cell)) && holds(near, own.use) &&
        holds(far, "office")
      );
    if (!halves) return false;
    const far: Room = { cell: halves[1], axes, use: "office", from: own };
    own.cell = halves[0];
    for (const other of behind) if (!opens(own.cell, other.cell)) other.from = far;
    suite.push(far);
    return true;
  };
  for (let i = 0; i < suite.length && suite.length < MOST_IN_A_SUITE;) if (!cutOnce(suite[i])) i++;
  return suite.slice(1);
}
