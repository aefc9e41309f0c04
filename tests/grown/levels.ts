import type { Vec3 } from "../../lib/geometry/vec3.ts";

/** The corners of a face, anticlockwise from its front. */
export type Quad = Vec3[];

const SIDES = ["west", "east", "south", "north", "floor", "roof"] as const;

/** The outward faces of a box between two corners, less some of them. */
export function facesOf(min: Vec3, max: Vec3, without: readonly (typeof SIDES)[number][] = []): Quad[] {
  return SIDES.flatMap((name, i) => {
    const axis = i >> 1;
    const quad = [[min, min], [max, min], [max, max], [min, max]].map(([u, v]) => {
      const from = [i % 2 ? max : min, u, v];
      return [0, 1, 2].map((k) => from[(k - axis + 3) % 3][k]) as unknown as Vec3;
    });
    return without.includes(name) ? [] : [i % 2 ? quad : quad.reverse()];
  });
}

/** The same faces, seen from their other side. */
export function inward(quads: readonly Quad[]): Quad[] {
  return quads.map((quad) => quad.toReversed());
}

/** Some faces as the volume of a region or an obstacle. */
export function meshOf(...quads: readonly Quad[][]) {
  const indices = quads.flat().flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner));
  return { shape: "mesh", positions: quads.flat(3), indices } as const;
}

/** A crate, a pillar with no ends, a container sunk into the floor, a table and a girder, in a room of 20 × 10 × 5 m. */
export const PROPS = [
  facesOf([3, 1, 0], [5, 3, 1.5]),
  facesOf([9, 4.5, 0], [10, 5.5, 5], ["floor", "roof"]),
  facesOf([13, 6, -0.1], [18, 9, 4.2]),
  facesOf([6, 7, 0.7], [8, 8, 0.75]),
  facesOf([6.5, 0, 4.6], [6.8, 10, 5]),
].flat();
