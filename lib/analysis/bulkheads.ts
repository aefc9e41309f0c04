import { intersectionOf, offsetOf } from "../geometry/booleans.ts";
import { boxOutline } from "../geometry/frame.ts";
import { convexHull } from "../geometry/hull.ts";
import {
  areaOf,
  boundsMeet,
  boundsOf,
  type Polygon,
  polygonOf,
  type Ring,
  turnedRectangle,
} from "../geometry/polygon.ts";
import { rounded } from "../geometry/rounded.ts";
import { heading2 } from "../geometry/vec2.ts";
import { flatten } from "../geometry/vec3.ts";
import { type AirPart, isVent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { byStorey } from "../model/lists.ts";
import { needsVent } from "../model/uses.ts";

/** A dropped ceiling that would hide the ducts which hang in a room. */
export interface Bulkhead {
  /** The id of the room. */
  readonly space: string;
  /** The name of the room. */
  readonly room: string;
  /** The level of its storey. */
  readonly storey: number;
  /** Seen from above. */
  readonly outline: Polygon;
  /** Of its underside, in m². */
  readonly area: number;
  /** From the floor to the lowest part in it, in metres. */
  readonly clearHeight: number;
}

const AROUND = 0.06; // m from a duct to the boards.
const WIDEST_SLOT = 0.5; // m. A narrower gap between two ducts, or between a duct and a wall, is boxed in too.
const LEAST_AREA = 0.1; // m²

/**
 * Proposes bulkheads around the level ducts and the units that hang under the ceilings of rooms that people use.
 *
 * @example
 * ```ts
 * import { bulkheadsOf, generate } from "@ductwright/ductwright";
 *
 * for (const { room, area, clearHeight } of bulkheadsOf(generate({ seed: 7 }))) console.log(room, area, clearHeight);
 * ```
 */
export function bulkheadsOf({ air, spaces, storeys }: Building): Bulkhead[] {
  const elevations = new Map(storeys.map(({ level, elevation }) => [level, elevation]));
  const isLevel = (part: AirPart): boolean => part.ports.some(({ direction }) => Math.abs(direction[2]) < 0.5);
  const hungOn = byStorey(
    air.parts.filter((part) => !isVent(part) && isLevel(part)).map((part) => {
      const ring = planOf(part);
      return { storey: part.storey, ring, bounds: boundsOf(ring), bottom: bottomOf(part) };
    }),
  );
  return spaces.filter(({ use }) => needsVent(use) && use !== "workshop").flatMap((room) => {
    const { id, name, storey, outline, height, step = 0 } = room;
    const floor = elevations.get(storey)!;
    const bounds = boundsOf(outline.outer);
    const shown = hungOn(storey).filter((each) => each.bottom < floor + height && boundsMeet(bounds, each.bounds, 0));
    if (!shown.length) return [];
    const grown = offsetOf(shown.map(({ ring }) => polygonOf(ring)), AROUND + WIDEST_SLOT / 2);
    return intersectionOf(offsetOf(grown, -WIDEST_SLOT / 2), [outline]).filter((part) => areaOf(part) >= LEAST_AREA)
      .map((part) => {
        const own = shown.filter((each) => boundsMeet(boundsOf(part.outer), each.bounds, 0));
        const clearHeight = rounded(Math.min(height, ...own.map(({ bottom }) => bottom - floor)) - step);
        return { space: id, room: name, storey, outline: part, area: rounded(areaOf(part), 2), clearHeight };
      });
  });
}

function planOf(part: AirPart): Ring {
  if ("body" in part) return boxOutline(part.body);
  const way = part.ports.map(({ direction }) => flatten(direction)).find(([x, y]) => x * x + y * y > 0.5) ??
    heading2(0);
  const middle = "corner" in part ? [part.corner] : "centre" in part ? [part.centre] : [];
  const side = Math.max(...part.ports.map(({ section }) => section.width));
  return convexHull(
    [...part.ports.map(({ at }) => at), ...middle].flatMap((at) => turnedRectangle(flatten(at), way, side, side)),
  );
}

function bottomOf(part: AirPart): number {
  if ("body" in part) return part.body.centre[2] - part.body.size[2] / 2;
  return Math.min(
    ...part.ports.map(({ at, direction, section }) => at[2] - (Math.abs(direction[2]) < 0.5 ? section.height / 2 : 0)),
  );
}
