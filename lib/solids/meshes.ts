import { add3, cross3, distance3, dot3, length3, lerp3, scale3, unit3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { MaterialName } from "../model/fabric.ts";
import { MATERIALS } from "../model/materials.ts";
import { rustOf } from "./rust.ts";
import { EAST } from "./shapes.ts";
import { type Skin, skinsOf } from "./skins.ts";
import type { Mesh, MeshShape, Solid } from "./solid.ts";
import { areaVector, capOf } from "./triangles.ts";

const MODULE_LENGTH = 1.5; // m of duct to one tile of sheet metal.
const CREASE = Math.cos(Math.PI / 6); // A round duct is shaded smooth along its length up to this turn.
const NO_AREA = 1e-12;

/** The triangles of a solid, one mesh for each material, in the solid's own frame and with its cuts taken out. */
export function meshesOf(solid: Solid): Mesh[] {
  const drafts = new Map<MaterialName, Draft>(), steps = Math.max(1, (solid.rust?.amounts.length ?? 0) - 1);
  for (const shape of solid.shapes) {
    let draft = drafts.get(shape.material);
    if (!draft) drafts.set(shape.material, draft = new Draft(shape.material));
    if (shape.kind === "mesh") draft.addTriangles(shape);
    else for (const skin of skinsOf(shape, solid.cuts, shape === solid.shapes[0] ? steps : 1)) draft.addSkin(skin);
  }
  return [...drafts].filter(([, draft]) => draft.indices.length).map(([material, draft]) => {
    const positions = new Float32Array(draft.positions), normals = new Float32Array(draft.normals);
    const mesh = {
      material,
      positions,
      normals,
      uvs: new Float32Array(draft.uvs),
      indices: new Uint32Array(draft.indices),
    };
    return solid.rust ? { ...mesh, rust: rustOf(solid, positions, normals) } : mesh;
  });
}

/** A mesh in the making. */
class Draft {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly uvs: number[] = [];
  readonly indices: number[] = [];
  readonly #tile: number;
  readonly #texture: string | undefined;

  constructor(material: MaterialName) {
    this.#tile = MATERIALS[material]?.tile ?? 1;
    this.#texture = MATERIALS[material]?.texture;
  }

  addSkin(skin: Skin): void {
    for (const end of [0, -1] as const) {
      const { points, indices, normal } = capOf(skin, end);
      if (indices.length) this.#addFlat(points, normal, indices);
    }
    for (const rings of skin.tubes) {
      if (skin.smooth) this.#addRound(rings);
      else this.#addFaceted(rings);
    }
  }

  addTriangles({ positions, indices }: MeshShape): void {
    const corner = (i: number): Vec3 => [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]];
    for (let i = 0; i + 2 < indices.length; i += 3) {
      const points = [corner(indices[i]), corner(indices[i + 1]), corner(indices[i + 2])], area = areaVector(points);
      if (length3(area) > NO_AREA) this.#addFlat(points, unit3(area), [0, 1, 2]);
    }
  }

  /** Patterns run level across a face and up it, or along x and y where it lies flat. */
  #addFlat(points: readonly Vec3[], normal: Vec3, indices: readonly number[]): void {
    const u = Math.abs(normal[2]) > 0.9999 ? EAST : unit3(cross3(UP, normal)), v = cross3(normal, u);
    const base = this.positions.length / 3;
    for (const point of points) {
      this.#addVertex(point, normal, dot3(point, u) / this.#tile, dot3(point, v) / this.#tile);
    }
    for (const index of indices) this.indices.push(base + index);
  }

  /** Each side of a rectangular duct is one tile wide. */
  #addFaceted(rings: readonly (readonly Vec3[])[]): void {
    const count = rings[0].length, along = this.#texture === "sheet" ? this.#tilesAlong(rings) : undefined;
    for (let r = 0; r + 1 < rings.length; r++) {
      for (let i = 0, j = count - 1; i < count; j = i++) {
        const quad = [rings[r][j], rings[r][i], rings[r + 1][i], rings[r + 1][j]], area = areaVector(quad);
        if (length3(area) <= NO_AREA) continue;
        const normal = unit3(area), base = this.positions.length / 3;
        if (!along) this.#addFlat(quad, normal, [0, 1, 2, 0, 2, 3]);
        else {
          quad.forEach((point, k) => this.#addVertex(point, normal, k % 3 ? 1 : 0, along[k < 2 ? r : r + 1]));
          this.indices.push(base, base + 1, base + 2, base, base + 2, base + 3);
        }
      }
    }
  }

  /** A duct's pattern goes round it once, so that a spiral seam is one thread. Others go a whole number of times. */
  #addRound(rings: readonly (readonly Vec3[])[]): void {
    const count = rings[0].length, along = this.#tilesAlong(rings), girth = count * distance3(rings[0][0], rings[0][1]);
    const metal = this.#texture === "sheet" || this.#texture === "spiral";
    const around = metal ? 1 : Math.max(1, Math.round(girth / this.#tile));
    const bands = rings.slice(1).map((ring, r) => bandNormals(rings[r], ring));
    const addRing = (r: number, normals: readonly Vec3[]): number => {
      const base = this.positions.length / 3;
      for (let i = 0; i <= count; i++) {
        this.#addVertex(rings[r][i % count], normals[i % count], around * i / count, along[r]);
      }
      return base;
    };
    let near = addRing(0, bands[0]);
    bands.forEach((band, r) => {
      const next = bands[r + 1], soft = next?.every((normal, i) => dot3(normal, band[i]) > CREASE);
      const far = addRing(r + 1, soft ? band.map((normal, i) => unit3(add3(normal, next[i]))) : band);
      for (let i = 0; i < count; i++) {
        this.indices.push(near + i, near + i + 1, far + i + 1, near + i, far + i + 1, far + i);
      }
      near = soft || !next ? far : addRing(r + 1, next);
    });
  }

  /** The tiles from the first ring to each. Sheet metal is stretched to a whole number of modules. */
  #tilesAlong(rings: readonly (readonly Vec3[])[]): number[] {
    const middles = rings.map((ring) => lerp3(ring[0], ring[ring.length >> 1], 0.5));
    let total = 0;
    const distances = middles.map((middle, r) => total += r ? distance3(middles[r - 1], middle) : 0);
    const tile = this.#texture === "sheet" && total
      ? total / Math.max(1, Math.round(total / MODULE_LENGTH))
      : this.#tile;
    return distances.map((distance) => distance / tile);
  }

  #addVertex(point: Vec3, normal: Vec3, u: number, v: number): void {
    this.positions.push(point[0], point[1], point[2]);
    this.normals.push(normal[0], normal[1], normal[2]);
    this.uvs.push(u, v);
  }
}

/** At each point of a ring, the mean normal of the two faces that meet there on the way to the next ring. */
function bandNormals(near: readonly Vec3[], far: readonly Vec3[]): Vec3[] {
  const count = near.length;
  return near.map((_, i) => {
    const before = (i + count - 1) % count, after = (i + 1) % count;
    const area = areaVector([near[before], near[after], far[after], far[before]]), size = length3(area);
    return size > NO_AREA ? scale3(area, 1 / size) : UP;
  });
}
