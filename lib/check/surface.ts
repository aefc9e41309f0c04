import { BoxGrid } from "../geometry/box_grid.ts";
import { hullsMeet } from "../geometry/convex3.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import { sumOf } from "../model/lists.ts";
import type { Triangles } from "../solids/triangles.ts";
import type { Hull } from "./hulls.ts";

// Rays start a little off their point, so that they miss the edges of meshes that are drawn on a round grid.
const OFF_GRID: Vec3 = [1.31e-6, 2.17e-6, 3.71e-6];
const AXES = [0, 1, 2];
const FEWEST_SIDES = 3; // A room without its roof and one wall has four, less one in line with a doorway.

/** A triangle mesh that can be asked what touches it and what lies inside it. */
export class Surface {
  readonly #mesh: Triangles;
  readonly #grid: BoxGrid;

  constructor(mesh: Triangles) {
    const { positions, indices } = this.#mesh = mesh;
    const count = Math.floor(indices.length / 3);
    const boxes = new Float64Array(6 * count);
    for (let i = 0; i < 3 * count; i++) {
      const axis = i % 3;
      const first = i - axis;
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

  /**
   * Whether a point lies in the solid that the mesh closes round. A mesh that is open, or that faces inward as the
   * walls of a room do, has no solid.
   */
  holds(point: Vec3): boolean {
    return AXES.every((axis) => {
      const { ahead, behind } = this.#crossings(point, axis);
      return sumOf(ahead, (side) => side) > 0 && sumOf(behind, (side) => side) < 0;
    });
  }

  /** Whether the mesh lies in at least three of the six directions from a point, whichever way it faces. */
  surrounds(point: Vec3): boolean {
    const rays = AXES.flatMap((axis) => Object.values(this.#crossings(point, axis)));
    return rays.filter(({ length }) => length).length >= FEWEST_SIDES;
  }

  // For each triangle on the line through a point: 1 if it faces up the axis, and −1 if it faces down it.
  #crossings(point: Vec3, axis: number): { ahead: number[]; behind: number[] } {
    const from = point.map((coordinate, i) => coordinate + OFF_GRID[i]);
    const [x0, y0, z0] = from.with(axis, -Infinity);
    const [x1, y1, z1] = from.with(axis, Infinity);
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const ahead: number[] = [];
    const behind: number[] = [];
    for (const triangle of this.#grid.search(x0, y0, z0, x1, y1, z1)) {
      const p = this.#corners(triangle).map((coordinate, i) => coordinate - from[i % 3]);
      const a = p[3 + u] * p[6 + v] - p[3 + v] * p[6 + u];
      const b = p[6 + u] * p[v] - p[6 + v] * p[u];
      const c = p[u] * p[3 + v] - p[v] * p[3 + u];
      const side = Math.sign(a);
      if (!side || Math.sign(b) !== side || Math.sign(c) !== side) continue;
      ((a * p[axis] + b * p[3 + axis] + c * p[6 + axis]) * side > 0 ? ahead : behind).push(side);
    }
    return { ahead, behind };
  }

  #corners(triangle: number): number[] {
    const { positions, indices } = this.#mesh;
    const corners: number[] = [];
    for (let i = 3 * triangle; i < 3 * triangle + 3; i++) {
      corners.push(positions[3 * indices[i]], positions[3 * indices[i] + 1], positions[3 * indices[i] + 2]);
    }
    return corners;
  }
}
