import type { Vec3 } from "../geometry/vec3.ts";
import { isVent, type Port } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import type { Fault } from "../model/report.ts";
import type { Obstacle } from "../model/region.ts";
import { volumeShape } from "../solids/content_solids.ts";
import { trianglesOf } from "../solids/triangles.ts";
import type { Faults } from "./faults.ts";
import { boxHull, type Hull } from "./hulls.ts";
import type { Ductwork } from "./joints.ts";
import { ROLE, type Scene } from "./scene.ts";
import { Surface } from "./surface.ts";

/** Where ducts end without a part to meet. Parts are known by their index. */
export interface Ends {
  /** The parts that take air in, or let it out, through the boundary of a region or an obstacle in it. */
  readonly sources: readonly number[];
  readonly sinks: readonly number[];
  readonly open: ReadonlyMap<number, Fault>;
}

const ON_SURFACE = 0.03; // m. Flat sides stand for curved ones, and fall this short of a wide tank.

/** Reports open ends, and in a region the parts that leave it. There a duct may end on the boundary or an obstacle. */
export function checkEnds({ region }: Building, ductwork: Ductwork, scene: Scene, faults: Faults): Ends {
  const { parts, defects } = ductwork, sources: number[] = [], sinks: number[] = [], open = new Map<number, Fault>();
  const boundary = region && new Surface(trianglesOf(volumeShape(region, "glass")));
  const leaving = new Set<number>();
  for (const { part: index, port } of ductwork.loose) {
    const part = parts[index];
    if (isVent(part)) continue;
    if (boundary && (port.joins === "region" ? endsOnBoundary(port, boundary) : endsOnObstacle(port, scene))) {
      (port.air === "in" ? sources : sinks).push(index);
      if (port.joins === "region") leaving.add(index);
    } else {
      const instead = port.joins === undefined ? "" : `, where it should meet ${port.joins}`;
      open.set(index, faults.add("open-end", part, [], port.at, `${part.id} has an open end${instead}.`));
    }
  }
  if (!boundary) return { sources, sinks, open };
  parts.forEach((part, index) => {
    if (!scene.roles[index] || leaving.has(index)) return;
    const hulls = scene.coreOf(index), [x, y, z] = hulls[0].points;
    if (boundary.holds([x, y, z]) && !hulls.some((hull) => boundary.touches(hull))) return;
    const fault = faults.add("outside-region", part, [], scene.between(index, index), `${part.id} leaves the region.`);
    defects[index] ??= fault;
  });
  return { sources, sinks, open };
}

// On a slanted or curved surface the end lies up to a duct's width behind it, so that no gap shows.
function endsOnBoundary({ at, section }: Port, boundary: Surface): boolean {
  const behind = Math.max(section.width, section.height) + ON_SURFACE;
  return boundary.touches(cubeAt(at, boundary.holds(at) ? ON_SURFACE : behind));
}

function endsOnObstacle({ at, joins }: Port, scene: Scene): boolean {
  const cube = cubeAt(at, ON_SURFACE);
  return scene.near(cube).some((body) => {
    const obstacle = scene.elements[body] as Obstacle;
    return scene.roles[body] === ROLE.obstacle && obstacle.id === joins && obstacle.connecting &&
      scene.meets(cube, body);
  });
}

function cubeAt(centre: Vec3, reach: number): Hull {
  return boxHull({ centre, size: [2 * reach, 2 * reach, 2 * reach], angle: 0 }, 0);
}
