import { perimeterOf, type Polygon, type Ring, signedArea } from "../../geometry/polygon.ts";
import { withoutCollinear } from "../../geometry/rings.ts";
import { along2, cross2, direction2, distance2, dot2, sub2 } from "../../geometry/vec2.ts";
import { isWell } from "../../model/uses.ts";
import { type Gauge, wallsBetween } from "./gauge.ts";
import { absorb, type Room } from "./plots.ts";

const WIDEST_FINGER = 1; // m
const ALONGSIDE = 0.3; // The share of a finger's outline that its new room must touch.
const MOST_FINGERS = 4;

/** Hands each strip of a room that is too thin to enter to the neighbour that it lies along. */
export function trimFingers(rooms: readonly Room[], gauge: Gauge): void {
  for (const room of rooms) {
    if (room.dwelling || isWell(room.use) || room === rooms[0]) continue;
    const keepsDoors = (cell: Polygon): boolean =>
      (room.from ? gauge.doorFits(wallsBetween(cell, room.from.cell)) : gauge.isEntered(cell)) &&
      rooms.every((other) => other.from !== room || gauge.doorFits(wallsBetween(cell, other.cell)));
    for (let i = 0; i < MOST_FINGERS && room.cell.outer.length > 4; i++) {
      const cut = fingersOf(room.cell.outer).find(([finger, rest]) => {
        const strip = { outer: finger, holes: [] };
        return keepsDoors({ ...room.cell, outer: rest }) &&
          !absorb([strip], rooms.filter((other) => other !== room), ALONGSIDE * perimeterOf(strip)).length;
      });
      if (!cut) break;
      room.cell = { ...room.cell, outer: cut[1] };
    }
  }
}

/** The ways to cut a thin part off a ring, by carrying an edge on past a corner that juts in. */
function fingersOf(ring: Ring): [finger: Ring, rest: Ring][] {
  return ring.flatMap((corner, i) => {
    const from = [...ring.slice(i), ...ring.slice(0, i)], before = from.at(-1)!, after = from[1];
    if (cross2(sub2(corner, before), sub2(after, corner)) >= 0) return [];
    return [direction2(before, corner), direction2(after, corner)].flatMap((way): [Ring, Ring][] => {
      let nearest = WIDEST_FINGER, edge = -1;
      for (let k = 1; k < from.length - 1; k++) {
        const side = direction2(from[k], from[k + 1]), at = cross2(sub2(from[k], corner), side) / cross2(way, side);
        const along = dot2(sub2(along2(corner, way, at), from[k]), side);
        if (at > 1e-6 && at < nearest && along > -1e-6 && along < distance2(from[k], from[k + 1]) + 1e-6) {
          [nearest, edge] = [at, k];
        }
      }
      if (edge < 0) return [];
      const end = along2(corner, way, nearest);
      const [finger, rest] = [[...from.slice(0, edge + 1), end], [corner, end, ...from.slice(edge + 1)]]
        .map((part) => withoutCollinear(part, 2e-5)).sort((a, b) => signedArea(a) - signedArea(b));
      const width = 2 * signedArea(finger) / perimeterOf({ outer: finger, holes: [] });
      return width > 0 && width < WIDEST_FINGER ? [[finger, rest]] : [];
    });
  });
}
