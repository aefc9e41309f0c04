import { BoxGrid } from "../geometry/box_grid.ts";
import { hullsMeet } from "../geometry/convex3.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { Triangles } from "../solids/triangles.ts";
import type { Hull } from "./hulls.ts";

// Rays start a little off their point, so that they miss the edges of meshes that are drawn on a round grid.
const OFF_GRID: Vec3 = [1.31e-6, 2.17e-6, 3.71e-6];

/** A triangle mesh that can be asked what touches it and what lies inside it. */
export class Surface {
  readonly #mesh: Triangles;
  readonly #grid: BoxGrid;

  constructor(mesh: Triangles) {
    const { positions, indices } = this.#mesh = mesh, count = Math.floor(indices.length / 3);
    const boxes = new Float64Array(6 * count);
    for (let i = 0; i < 3 * count; i++) {
      const axis = i % 3, first = i - axis;
      const [a, b, c] = [0, 1, 2].map((corner) => positions[3 * indices[first + corner] + axis]);
      boxes[2 * first + axis] = Math.min(a, b, c);
      boxes[2 * first + axis + 3] = Math.max(a, b, c);
    }
    this.#grid = new BoxGrid(boxes, count);
  }

  /** Whether a hull meets any triangle. */
  touches({ points, bounds: [x0, y0, z0, x1, y1, z1] }: Hull): boolean {
    return this.#grid.search(x0, y0, z0, x1, y1, z1).some((triangle) => hullsMeet(points, this.#corners(triangle)));
  }

  /** Whether the mesh closes round a point along every axis, so that an open mesh has no inside to speak of. */
  holds(point: Vec3): boolean {
    const from = point.map((coordinate, axis) => coordinate + OFF_GRID[axis]);
    return [0, 1, 2].every((axis) => {
      const [x0, y0, z0] = from.with(axis, -Infinity), [x1, y1, z1] = from.with(axis, Infinity);
      const u = (axis + 1) % 3, v = (axis + 2) % 3;
      let ahead = 0, behind = 0;
      for (const triangle of this.#grid.search(x0, y0, z0, x1, y1, z1)) {
        const p = this.#corners(triangle).map((coordinate, i) => coordinate - from[i % 3]);
        const a = p[3 + u] * p[6 + v] - p[3 + v] * p[6 + u], b = p[6 + u] * p[v] - p[6 + v] * p[u];
        const c = p[u] * p[3 + v] - p[v] * p[3 + u], side = Math.sign(a);
        if (Math.sign(b) !== side || Math.sign(c) !== side) continue;
        if ((a * p[axis] + b * p[3 + axis] + c * p[6 + axis]) * side > 0) ahead += side;
        else behind += side;
      }
      return ahead !== 0 && behind !== 0;
    });
  }

  #corners(triangle: number): number[] {
    const { positions, indices } = this.#mesh, corners: number[] = [];
    for (let i = 3 * triangle; i < 3 * triangle + 3; i++) {
      corners.push(positions[3 * indices[i]], positions[3 * indices[i] + 1], positions[3 * indices[i] + 2]);
    }
    return corners;
  }
}
