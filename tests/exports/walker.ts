import { Ray, Vector3 } from "three";
import { Capsule } from "three/addons/math/Capsule.js";
import { Octree } from "three/addons/math/Octree.js";
import { boundsOf, depthInside } from "../../lib/geometry/polygon.ts";
import type { Building } from "../../lib/model/building.ts";
import { type Face, facesOf, indexOf, loaded } from "./glb_scene.ts";

// A game's usual player, in metres.
const RADIUS = 0.25, HEIGHT = 1.75, STEP_UP = 0.22, STRIDE = 0.1;
const STEEPEST = Math.cos(46 * Math.PI / 180);

/**
 * Every place that a capsule can walk to from a start, as the points under its feet, with y up. It goes from cell to
 * cell of a grid, on faces that are not too steep, and never jumps or drops further than a step.
 */
function walk(faces: readonly Face[], start: Vector3, within: (at: Vector3) => boolean): Vector3[] {
  const near = indexOf(faces), collisions = new Octree(), hit = new Vector3();
  const standAt = (x: number, y: number, z: number): Vector3 | undefined => {
    const ray = new Ray(new Vector3(x, y + STEP_UP, z), new Vector3(0, -1, 0));
    let floor = -Infinity;
    for (const { triangle: { a, b, c }, normal } of near([ray.origin, ray.at(2 * STEP_UP, hit)], 1e-6)) {
      if (normal.y > STEEPEST && ray.intersectTriangle(a, b, c, true, hit)) floor = Math.max(floor, hit.y);
    }
    return floor > y - STEP_UP ? new Vector3(x, floor, z) : undefined;
  };
  // As in a game's controller, the body rides over what is lower than a step.
  const fits = ({ x, y, z }: Vector3): boolean => {
    const body = new Capsule(new Vector3(x, y + STEP_UP + RADIUS, z), new Vector3(x, y + HEIGHT - RADIUS, z), RADIUS);
    return !near([body.start, body.end], RADIUS).some(({ triangle }) =>
      collisions.triangleCapsuleIntersect(body, triangle)
    );
  };
  const reached = [standAt(start.x, start.y, start.z)!], tried = new Set<string>();
  for (const from of reached) {
    for (const [east, south] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      const to = standAt(from.x + east * STRIDE, from.y, from.z + south * STRIDE);
      if (!to || !within(to)) continue;
      const cell = to.clone().sub(start).divideScalar(STRIDE).round().toArray().join();
      if (tried.has(cell)) continue;
      tried.add(cell);
      if (fits(to)) reached.push(to);
    }
  }
  return reached;
}

/** The names of the rooms that a capsule from outdoors does not get wholly into. */
export async function outOfReach(house: Building, doors: "open" | "closed"): Promise<string[]> {
  const faces = facesOf(await loaded(house, { collision: true, doors })).filter(({ material }) =>
    material === "collider"
  );
  // The walk goes round the terrace too, whose steps face the garden.
  const { min, max } = boundsOf(house.spaces.flatMap(({ outline }) => outline.outer));
  const within = ({ x, z }: Vector3) => x > min[0] - 2.5 && x < max[0] + 2.5 && -z > min[1] - 2.5 && -z < max[1] + 2.5;
  const places = walk(faces, new Vector3(min[0] - 2.013, -0.3, 2.017 - min[1]), within);
  // Cupboards and shafts are not walked into, and an attic or a crawlspace has only a hatch.
  return house.spaces.filter(({ use, storey, outline }) => {
    const { elevation } = house.storeys.find(({ level }) => level === storey)!;
    return !["closet", "shaft", "attic", "crawlspace"].includes(use) &&
      !places.some(({ x, y, z }) => Math.abs(y - elevation) < 0.3 && depthInside(outline, [x, -z]) > 0.25);
  }).map(({ name, storey }) => `${name} on ${storey}`);
}
