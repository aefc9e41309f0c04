import type { Ring } from "../geometry/polygon.ts";
import { UP, type Vec3 } from "../geometry/vec3.ts";
import { keyOf } from "./shapes.ts";
import type { Body, Extrusion, Solid } from "./solid.ts";

/** A key that solids share when they are the same extrusions with the same cuts. Any other solid has its own. */
export function contentKey({ id, shapes, cuts, rust }: Body & Pick<Solid, "id">): string {
  if (rust || !shapes.every((shape) => shape.kind === "extrusion")) return `only ${id}`;
  const numbers = [shapes.length];
  for (const shape of shapes) addExtrusion(numbers, shape);
  for (const { shape } of cuts) addExtrusion(numbers, shape);
  return keyOf(shapes.map(({ material }) => material).join(), numbers);
}

function addExtrusion(numbers: number[], { frame, profile, depth, direction = UP }: Extrusion): void {
  const addVector = (vector: Vec3): number => numbers.push(vector[0], vector[1], vector[2]);
  [frame.origin, frame.x, frame.z, direction].forEach(addVector);
  // The number after the depth is a count of rings, or else tells a circle from a rectangle.
  if (profile.kind === "circle") numbers.push(depth, -1, profile.diameter);
  else if (profile.kind === "rectangle") numbers.push(depth, -2, profile.width, profile.height);
  else {
    const rings: Ring[] = [profile.polygon.outer, ...profile.polygon.holes];
    numbers.push(depth, rings.length);
    for (const ring of rings) {
      numbers.push(ring.length);
      for (const point of ring) numbers.push(point[0], point[1]);
    }
  }
}
