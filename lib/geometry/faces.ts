import type { Bounds3 } from "./bounds3.ts";
import { type BoundsIndex, indexByBounds } from "./bounds_index.ts";
import type { Vec2 } from "./vec2.ts";
import { flatten, lerp3, type Vec3 } from "./vec3.ts";

/** Three numbers for each vertex, and three indices for each triangle. */
export interface IndexedMesh {
  readonly positions: readonly number[];
  readonly indices: readonly number[];
}

/** A flat, convex piece of a surface. */
export type Facet = readonly Vec3[];

/** The triangles of a mesh. */
export function facetsOf({ positions: p, indices }: IndexedMesh): Facet[] {
  const corner = (i: number): Vec3 => [p[3 * indices[i]], p[3 * indices[i] + 1], p[3 * indices[i] + 2]];
  const facets: Facet[] = [];
  for (let i = 0; i + 2 < indices.length; i += 3) facets.push([corner(i), corner(i + 1), corner(i + 2)]);
  return facets;
}

/** The triangles of some meshes, as one. */
export function joinedMesh(meshes: readonly IndexedMesh[]): IndexedMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const mesh of meshes) {
    for (const index of mesh.indices) indices.push(positions.length / 3 + index);
    for (const coordinate of mesh.positions) positions.push(coordinate);
  }
  return { positions, indices };
}

/** The part of a facet in which one coordinate is at most `limit`, or with `sign` −1 at least that. */
export function clipFacet(facet: Facet, axis: number, limit: number, sign: 1 | -1): Facet {
  const kept: Vec3[] = [];
  for (let i = 0; i < facet.length; i++) {
    const from = facet[i];
    const to = facet[(i + 1) % facet.length];
    const before = sign * (from[axis] - limit);
    const after = sign * (to[axis] - limit);
    if (before <= 0) kept.push(from);
    if (before * after < 0) kept.push(lerp3(from, to, before / (before - after)));
  }
  return kept;
}

/** The box around some meshes. */
export function meshBounds(meshes: readonly IndexedMesh[]): Bounds3 {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of meshes) {
    for (let i = 0; i < positions.length; i++) {
      const axis = i % 3;
      if (positions[i] < min[axis]) min[axis] = positions[i];
      if (positions[i] > max[axis]) max[axis] = positions[i];
    }
  }
  return { min, max };
}

/** The vertices of some meshes, seen from above, without repeats. */
export function planPoints(meshes: readonly IndexedMesh[]): Vec2[] {
  const points = new Map<number, Vec2>();
  for (const { positions: p } of meshes) {
    for (let i = 0; i < p.length; i += 3) {
      const key = Math.round(p[i] * 1e4) * 2e7 + Math.round(p[i + 1] * 1e4);
      if (!points.has(key)) points.set(key, [p[i], p[i + 1]]);
    }
  }
  return [...points.values()];
}

/** The heights at which a plumb line passes through a mesh, from the lowest up. */
export function plumbHits({ positions: p, indices }: IndexedMesh, at: Vec2): number[] {
  // A little off the point, so that the line misses the edges of meshes that are drawn on a round grid.
  const x = at[0] + 1.31e-5;
  const y = at[1] + 2.17e-5;
  const heights: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const u = (p[b] - x) * (p[c + 1] - y) - (p[b + 1] - y) * (p[c] - x);
    const v = (p[c] - x) * (p[a + 1] - y) - (p[c + 1] - y) * (p[a] - x);
    const w = (p[a] - x) * (p[b + 1] - y) - (p[a + 1] - y) * (p[b] - x);
    if (u * v > 0 && u * w > 0) heights.push((u * p[a + 2] + v * p[b + 2] + w * p[c + 2]) / (u + v + w));
  }
  return heights.sort((a, b) => a - b);
}

/** Something that is made of meshes, with the box around them. */
export interface Bounded<T> {
  readonly item: T;
  readonly bounds: Bounds3;
}

/** Finds things that are made of meshes by their place in plan. */
export class MeshIndex<T extends { readonly bodies: readonly IndexedMesh[] }> {
  readonly all: readonly Bounded<T>[];
  readonly near: BoundsIndex<Bounded<T>>;

  constructor(items: readonly T[]) {
    this.all = items.map((item) => ({ item, bounds: meshBounds(item.bodies) }));
    this.near = indexByBounds(this.all, ({ bounds: { min, max } }) => ({ min: flatten(min), max: flatten(max) }));
  }

  /** Where a plumb line meets the surfaces of the things, from the height `from` up. */
  above([x, y]: Vec2, from: number): { item: T; z: number }[] {
    return this.near(x, y, x, y).filter(({ bounds }) => bounds.max[2] >= from)
      .flatMap(({ item }) => item.bodies.flatMap((body) => plumbHits(body, [x, y]).map((z) => ({ item, z }))))
      .filter(({ z }) => z >= from).sort((a, b) => a.z - b.z);
  }
}
