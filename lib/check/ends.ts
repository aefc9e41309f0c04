import { along3, distance3, dot3, lerp3, sub3, type Vec3 } from "../geometry/vec3.ts";
import type { Port } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import type { Obstacle } from "../model/region.ts";
import type { Fault } from "../model/report.ts";
import { volumeShape } from "../solids/content_solids.ts";
import { trianglesOf } from "../solids/triangles.ts";
import type { Ends } from "./connections.ts";
import type { Faults } from "./faults.ts";
import { boxHull, type Hull, hullOf } from "./hulls.ts";
import type { Ductwork, Link } from "./joints.ts";
import { ROLE } from "./roles.ts";
import type { Scene } from "./scene.ts";
import { Surface } from "./surface.ts";

/** The ends of a model's ducts, with what only its region can tell. */
export interface ModelEnds extends Ends {
  /** The ports that end properly, on the boundary or on a connecting obstacle. */
  readonly proper: ReadonlySet<Port>;
  /** The parts that leave the region. */
  readonly outside: ReadonlySet<Link>;
}

const ON_SURFACE = 0.03; // m. Flat sides stand for curved ones, and fall this short of a wide tank.
const BURIED = 2; // Times its own size: how far a duct runs on into a slanted surface, so that no gap shows.

/** Reports open ends, and in a region the parts that leave it. There a duct may end on the boundary or an obstacle. */
export function checkEnds({ region }: Building, ductwork: Ductwork, scene: Scene, faults: Faults): ModelEnds {
  const proper = new Set<Port>();
  const outside = new Set<Link>();
  if (region) {
    const boundary = new Surface(trianglesOf(volumeShape(region, "glass")));
    // A user's mesh may be open, or face either way.
    const isInside = (point: Vec3): boolean =>
      region.shape === "mesh" ? boundary.surrounds(point) : boundary.holds(point);
    for (const { port } of ductwork.loose) {
      if (port.joins === "region" ? endsOnBoundary(port, boundary) : endsOnObstacle(port, scene)) proper.add(port);
    }
    for (const link of ductwork.links) {
      if (!scene.roles[link.index]) continue;
      const hulls = withoutEnds(scene.coreOf(link.index), link.ports.filter((port) => proper.has(port)));
      if (!hulls.length) continue;
      const [x, y, z] = hulls[0].points;
      if (!isInside([x, y, z]) || hulls.some((hull) => boundary.touches(hull))) outside.add(link);
    }
  }
  return { ...reportEnds(ductwork, proper, outside, scene, faults), proper, outside };
}

/** Reports each loose port that is not `proper` as an open end, and the parts that are `outside` their region. */
export function reportEnds(
  { loose }: Ductwork,
  proper: ModelEnds["proper"],
  outside: ModelEnds["outside"],
  scene: Scene,
  faults: Faults,
): Ends {
  const sources: Link[] = [];
  const sinks: Link[] = [];
  const open = new Map<Link, Fault>();
  for (const { link, port } of loose) {
    if (link.job === "vent") continue;
    if (proper.has(port)) (port.air === "in" ? sources : sinks).push(link);
    else {
      const instead = port.joins === undefined ? "" : `, where it should meet ${port.joins}`;
      open.set(link, faults.add("open-end", link.part, [], port.at, `${link.id} has an open end${instead}.`));
    }
  }
  for (const link of outside) {
    const { index, id, part } = link;
    const fault = faults.add("outside-region", part, [], scene.between(index, index), `${id} leaves the region.`);
    link.defect ??= fault;
  }
  return { sources, sinks, open };
}

/** The hulls of a part, less the stretch behind each of some ports that may lie within the surface on which it ends. */
export function withoutEnds(hulls: readonly Hull[], ports: readonly Port[]): readonly Hull[] {
  return ports.reduce((left, port) => left.flatMap((hull) => cutBack(hull, port) ?? []), hulls);
}

/** What is left of a hull when its lengthwise edges are cut back from a port. One far from the port stays whole. */
function cutBack(hull: Hull, port: Port): Hull | undefined {
  const length = BURIED * sizeOf(port) + ON_SURFACE;
  const cut = along3(port.at, port.direction, -length);
  const points = Array.from({ length: hull.points.length / 3 }, (_, i): Vec3 => {
    return [hull.points[3 * i], hull.points[3 * i + 1], hull.points[3 * i + 2]];
  });
  if (points.every((point) => distance3(point, port.at) > length + sizeOf(port))) return hull;
  const past = points.map((point) => dot3(sub3(point, cut), port.direction));
  if (past.every((distance) => distance >= 0)) return undefined;
  return hullOf(points.flatMap((point, i) => {
    const k = (i + points.length / 2) % points.length;
    return past[i] > 0 && past[k] < 0 ? lerp3(point, points[k], past[i] / (past[i] - past[k])) : point;
  }));
}

// On a slanted or curved surface the middle of the end lies up to a duct's size behind it, and not before it.
function endsOnBoundary(port: Port, boundary: Surface): boolean {
  const behind = along3(port.at, port.direction, -BURIED * sizeOf(port) / 2);
  return boundary.touches(cubeAt(port.at, ON_SURFACE)) || boundary.touches(hullOf([...port.at, ...behind]));
}

function endsOnObstacle({ at, joins }: Port, scene: Scene): boolean {
  const cube = cubeAt(at, ON_SURFACE);
  return scene.within(cube.bounds).some((body) => {
    const { id, connecting } = scene.elements[body] as Obstacle;
    return scene.roles[body] === ROLE.obstacle && id === joins && connecting && scene.meets(cube, body);
  });
}

function sizeOf({ section }: Port): number {
  return Math.max(section.width, section.height);
}

function cubeAt(centre: Vec3, reach: number): Hull {
  return boxHull({ centre, size: [2 * reach, 2 * reach, 2 * reach], angle: 0 }, 0);
}
