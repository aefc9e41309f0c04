import { add3, cross3, distance3, dot3, length3, lerp3, scale3, unit3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import { MATERIALS } from "../model/materials.ts";
import { MeshBuffer } from "./draft.ts";
import { rustOf } from "./rust.ts";
import { EAST } from "./shapes.ts";
import { type Skin, skinsOf, type Tube } from "./skins.ts";
import type { Body, Mesh, MeshShape, Solid } from "./solid.ts";
import { areaVector, capOf } from "./triangles.ts";

/** About how long one module of sheet-metal duct is, in metres. It takes one tile of the pattern. */
export const MODULE_LENGTH = 1.5;

const CREASE = Math.cos(Math.PI / 6); // A round duct is shaded smooth along its length up to this turn.
const SOFT_CREASE = Math.cos(Math.PI / 3); // The same for what is not sheet metal, such as a cushion.
const LEVEL = 0.9999; // The least z of the normal of a face that lies flat.
const NO_AREA = 1e-12;
const QUAD: readonly number[] = [0, 1, 2, 0, 2, 3];

/** How a material's pattern is laid on. */
interface Pattern {
  readonly tile: number;
  readonly texture: string | undefined;
}

const draft = new MeshBuffer();

/** The triangles of a solid, one mesh for each material, in the solid's own frame and with its cuts taken out. */
export function meshesOf(solid: Solid): Mesh[] {
  return mapMeshes(solid, copyOf);
}

/** A mesh with arrays of its own. */
export function copyOf(mesh: Mesh): Mesh {
  const { positions, normals, uvs, indices } = mesh;
  return {
    ...mesh,
    positions: positions.slice(),
    normals: normals.slice(),
    uvs: uvs.slice(),
    indices: indices.slice(),
  };
}

/** `meshesOf(solid).map(use)` without the copies: the arrays of a mesh last only until `use` returns. */
export function mapMeshes<T>(solid: Body, use: (mesh: Mesh) => T): T[] {
  const results: T[] = [];
  const steps = Math.max(1, (solid.rust?.amounts.length ?? 0) - 1);
  for (const [material, shapes] of groupBy(solid.shapes, (shape) => shape.material)) {
    const pattern = patternOf(material);
    draft.vertices = draft.corners = 0;
    for (const shape of shapes) {
      if (shape.kind === "mesh") addMesh(shape, pattern);
      else for (const skin of skinsOf(shape, solid.cuts, shape === solid.shapes[0] ? steps : 1)) addSkin(skin, pattern);
    }
    const { vertices, corners } = draft;
    if (!corners) continue;
    const positions = draft.positions.subarray(0, 3 * vertices);
    const normals = draft.normals.subarray(0, 3 * vertices);
    const uvs = draft.uvs.subarray(0, 2 * vertices);
    const indices = draft.indices.subarray(0, corners);
    const rust = solid.rust && rustOf(solid, positions, normals);
    results.push(use({ material, positions, normals, uvs, rust, indices }));
  }
  return results;
}

function patternOf(material: MaterialName): Pattern {
  return { tile: MATERIALS[material]?.tile ?? 1, texture: MATERIALS[material]?.texture };
}

function addSkin(skin: Skin, pattern: Pattern): void {
  for (const end of [0, -1] as const) {
    const { points, indices, normal } = capOf(skin, end);
    if (indices.length) addFlat(points, normal, indices, pattern);
  }
  for (const rings of skin.tubes) (skin.smooth ? addRound : addFaceted)(rings, pattern);
}

function addMesh({ positions, indices }: MeshShape, pattern: Pattern): void {
  const corner = (i: number): Vec3 => [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]];
  for (let i = 0; i + 2 < indices.length; i += 3) {
    const points = [corner(indices[i]), corner(indices[i + 1]), corner(indices[i + 2])];
    const area = areaVector(points);
    if (length3(area) > NO_AREA) addFlat(points, unit3(area), [0, 1, 2], pattern);
  }
}

/** Patterns run level across a face and up it, or along x and y where it lies flat. */
function addFlat(points: readonly Vec3[], normal: Vec3, indices: readonly number[], { tile }: Pattern): void {
  const u = Math.abs(normal[2]) > LEVEL ? EAST : unit3(cross3(UP, normal));
  const v = cross3(normal, u);
  draft.reserve(points.length, indices.length);
  draft.addTriangles(draft.vertices, indices);
  for (let i = 0; i < points.length; i++) {
    draft.addVertex(points[i], normal, dot3(points[i], u) / tile, dot3(points[i], v) / tile);
  }
}

/** Each side of a rectangular duct is one tile wide. */
function addFaceted(rings: Tube, pattern: Pattern): void {
  const count = rings[0].length;
  const along = pattern.texture === "sheet" ? tilesAlong(rings, pattern) : undefined;
  for (let r = 0; r + 1 < rings.length; r++) {
    for (let i = 0, j = count - 1; i < count; j = i++) {
      const quad = [rings[r][j], rings[r][i], rings[r + 1][i], rings[r + 1][j]];
      const area = areaVector(quad);
      if (length3(area) <= NO_AREA) continue;
      const normal = unit3(area);
      if (!along) addFlat(quad, normal, QUAD, pattern);
      else {
        draft.reserve(quad.length, QUAD.length);
        draft.addTriangles(draft.vertices, QUAD);
        for (let k = 0; k < 4; k++) draft.addVertex(quad[k], normal, k % 3 ? 1 : 0, along[k < 2 ? r : r + 1]);
      }
    }
  }
}

/** A duct's pattern goes round it once, so that a spiral seam is one thread. Others go a whole number of times. */
function addRound(rings: Tube, pattern: Pattern): void {
  const count = rings[0].length;
  const along = tilesAlong(rings, pattern);
  const girth = count * distance3(rings[0][0], rings[0][1]);
  const metal = pattern.texture === "sheet" || pattern.texture === "spiral";
  const around = metal ? 1 : Math.max(1, Math.round(girth / pattern.tile));
  const bands = rings.slice(1).map((ring, r) => bandNormals(rings[r], ring));
  // A ring repeats its first point, where the pattern ends. The far ring of a band always follows the near one.
  const quad = [0, 1, count + 2, 0, count + 2, count + 1];
  const addRing = (r: number, normals: readonly Vec3[]): void => {
    for (let i = 0; i <= count; i++) {
      draft.addVertex(rings[r][i % count], normals[i % count], around * i / count, along[r]);
    }
  };
  draft.reserve(2 * bands.length * (count + 1), bands.length * count * quad.length);
  addRing(0, bands[0]);
  bands.forEach((band, r) => {
    const next = bands[r + 1];
    const soft = next?.every((normal, i) => dot3(normal, band[i]) > (metal ? CREASE : SOFT_CREASE));
    for (let i = 0; i < count; i++) draft.addTriangles(draft.vertices - count - 1 + i, quad);
    addRing(r + 1, soft ? band.map((normal, i) => unit3(add3(normal, next[i]))) : band);
    if (next && !soft) addRing(r + 1, next);
  });
}

/** The tiles from the first ring to each. Sheet metal is stretched to a whole number of modules. */
function tilesAlong(rings: Tube, { texture, tile }: Pattern): number[] {
  const middles = rings.map((ring) => lerp3(ring[0], ring[ring.length >> 1], 0.5));
  let total = 0;
  const distances = middles.map((middle, r) => total += r ? distance3(middles[r - 1], middle) : 0);
  const length = texture === "sheet" && total ? total / Math.max(1, Math.round(total / MODULE_LENGTH)) : tile;
  return distances.map((distance) => distance / length);
}

/** At each point of a ring, the mean normal of the two faces that meet there on the way to the next ring. */
function bandNormals(near: readonly Vec3[], far: readonly Vec3[]): Vec3[] {
  const count = near.length;
  return near.map((_, i) => {
    const before = (i + count - 1) % count;
    const after = (i + 1) % count;
    const area = areaVector([near[before], near[after], far[after], far[before]]);
    const size = length3(area);
    return size > NO_AREA ? scale3(area, 1 / size) : UP;
  });
}
