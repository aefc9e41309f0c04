import { clamp } from "../../../geometry/clamp.ts";
import { boundsOf, depthInside, type Segment } from "../../../geometry/polygon.ts";
import { spiralAround } from "../../../geometry/spiral.ts";
import { along2, distance2, distanceToSegment, heading2, left2, type Vec2 } from "../../../geometry/vec2.ts";
import { lift, type Vec3 } from "../../../geometry/vec3.ts";
import type { Space } from "../../../model/building.ts";
import { cheapestFirst, flatMap, groupBy } from "../../../model/lists.ts";
import type { RoomUse } from "../../../model/uses.ts";
import type { SectionLimit } from "../../../routing/runs/lanes.ts";
import type { Casing, FourPorts } from "../../casings.ts";
import type { AirStream, DuctLayer, UnitSite } from "../../design.ts";

/** A room that a unit may hang in, and the one place there that the user allows, if there is such. */
export interface Host {
  readonly room: Space;
  readonly at?: Vec2;
}

// In metres of duct: a unit hums, so it belongs where nobody stays.
const DRAWBACKS: Partial<Record<RoomUse, number>> = {
  plant: 0,
  storage: 0.3,
  corridor: 0.5,
  hall: 0.5,
  lobby: 1,
  bathroom: 1,
  toilets: 1,
  kitchen: 1.5,
  bedroom: 4,
  meeting: 3.5,
};
const OTHER_ROOM = 2.5;
const LENGTH = { least: 0.6, most: 1.8, perFlow: 2.5 } as const; // m, and m for each m³/s.
const GRID = { step: 0.35, points: 120, patch: 1.5 } as const; // m, how many in a room, and m.
const MOST_SITES = 240;

/**
 * A flat unit that hangs in the layers of one of some rooms. Its rooms' air uses one end and the outdoor air the other,
 * and the two ducts at each end start in different layers, so that they can cross. `centre` is the middle of its vents.
 */
export function hungCasing(
  layers: readonly DuctLayer[],
  duct: SectionLimit,
  flow: number,
  hosts: readonly Host[],
  centre: Vec2,
  facade: readonly Segment[],
): Casing<FourPorts> {
  const [lower, upper] = [layers[0], layers.at(-1)!];
  const base = lower.z - lower.height / 2;
  const aside = duct.width / 2 + 0.07;
  const length = clamp(0.5 + LENGTH.perFlow * flow, LENGTH.least, LENGTH.most);
  const size: Vec3 = [length, 4 * aside - 0.06, upper.z + upper.height / 2 - base];
  const port = (end: number, side: number, { z }: DuctLayer): AirStream["port"] => (
    { at: [end * length / 2, side * aside, z - base], direction: [end, 0, 0], limit: duct }
  );
  const toFacade = (at: Vec2): number =>
    facade.reduce((least, wall) => Math.min(least, distanceToSegment(at, ...wall)), 1e3);
  const reach = length / 2 + duct.width + 0.14 - aside;
  const places = flatMap(hosts, ({ room, at: given }) => {
    const { min, max } = boundsOf(room.outline.outer);
    const start: Vec2 = [clamp(centre[0], min[0], max[0]), clamp(centre[1], min[1], max[1])];
    const middle: Vec2 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    // A narrow room has room only along its middle.
    const origin = start.map((value, i) => max[i] - min[i] < 4 ? middle[i] : value) as unknown as Vec2;
    const points = given ? [given] : spiralAround(origin, heading2(room.axis), GRID.step, 8)
      .filter((at) => depthInside(room.outline, at) > size[1] / 2 + 0.04).take(GRID.points).toArray();
    const own = flatMap(points, (at) => {
      const fixed = (DRAWBACKS[room.use] ?? OTHER_ROOM) + 0.25 * distance2(at, centre) + 0.2 * toFacade(at);
      return flatMap([0, 1, 2, 3], (turn) => {
        const angle = room.axis + turn * Math.PI / 2;
        const way = heading2(angle);
        const depthAt = (ahead: number, side: number): number =>
          depthInside(room.outline, along2(along2(at, way, ahead), left2(way), side));
        if (
          !given && [-1, 1].some((end) => depthAt(end * reach, -aside) < aside || depthAt(end * reach, aside) < aside)
        ) {
          return [];
        }
        const cramped = -Math.min(0.5, depthAt(reach + 0.45, 0), depthAt(-reach - 0.45, 0));
        const cost = fixed + 2 * cramped + 0.3 * (distance2(along2(at, way, 1), centre) - distance2(at, centre));
        const site: UnitSite = { at: lift(at, base), angle, space: room.id };
        return [{ site, cost, patch: `${at.map((value) => Math.floor(value / GRID.patch))} ${turn}` }];
      });
    });
    // Repair moves a unit on to its next site, so sites that follow each other should differ.
    const patches = [...groupBy(cheapestFirst(own, ({ cost }) => cost), ({ patch }) => patch).values()];
    return flatMap(patches, (some, i) => some.map(({ site, cost }, k) => ({ site, cost: cost + 0.4 * i + 2 * k })));
  });
  return {
    size,
    sites: cheapestFirst(places, ({ cost }) => cost).slice(0, MOST_SITES).map(({ site }) => site),
    hung: true,
    ports: {
      supply: port(1, 1, lower),
      return: port(1, -1, upper),
      outdoor: port(-1, -1, lower),
      exhaust: port(-1, 1, upper),
    },
  };
}
