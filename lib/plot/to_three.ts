import type * as Three from "three";
import { cross3 } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { MATERIALS } from "../model/materials.ts";
import { chosenSolids, type SolidChoice } from "../solids/chosen.ts";
import { meshesOf } from "../solids/meshes.ts";
import type { Mesh, Solid } from "../solids/solid.ts";
import { rustColours } from "../solids/textures/rust.ts";
import { textureOf } from "../solids/textures/textures.ts";

/** What a three.js scene holds. */
export interface ThreeOptions extends SolidChoice {
  /** With `false`, plain colours. three's GLTFExporter needs that where there is no canvas. */
  readonly textures?: boolean;
}

/**
 * A building as a three.js group, in metres with y up, placed as its glTF is. It holds a group for each storey, and in
 * that one for each category, with an object for each element. Repeated parts share their geometry.
 *
 * @example
 * ```ts
 * import { generate, toThree } from "@ductwright/ductwright";
 *
 * const group = await toThree(generate({ seed: 7 }), { without: ["roofs"], textures: false });
 * console.log(group.children.map(({ name }) => name));
 * ```
 */
export async function toThree(
  building: Building,
  options: ThreeOptions = {},
): Promise<InstanceType<(typeof import("three"))["Group"]>> {
  requireBuilding(building, "toThree");
  requireKnownKeys("toThree", options, ["storeys", "categories", "without", "textures"]);
  const { textures = true, ...choice } = options;
  const solids = chosenSolids(building, choice);
  const three = await import("three");
  const materialOf = remembered((name: string, rusty: boolean) => createMaterial(three, name, textures, rusty));
  const shared = new Map<string, Three.Mesh[]>();
  const parts = new Map(building.air.parts.map((part) => [part.id, part]));
  const bodiesOf = (solid: Solid): Three.Mesh[] => {
    const bodies = shared.get(solid.shared!) ?? meshesOf(solid).filter(({ indices }) => indices.length)
      .map((mesh) => new three.Mesh(createGeometry(three, mesh), materialOf(mesh.material, !!mesh.rust)));
    if (solid.shared !== undefined) shared.set(solid.shared, bodies);
    return bodies.map(({ geometry, material }) => new three.Mesh(geometry, material));
  };
  const objectOf = (solid: Solid): Three.Object3D => {
    const { id, name, kind, space, owner, frame: { origin, x, z } } = solid;
    const bodies = bodiesOf(solid);
    const part = parts.get(owner);
    const object = bodies.length === 1 ? bodies[0] : groupOf("", bodies);
    const [across, along, up] = [x, cross3(z, x), z].map((axis) => new three.Vector3(...axis));
    object.setRotationFromMatrix(new three.Matrix4().makeBasis(across, along, up));
    object.position.set(...origin);
    const userData = { id, kind, space, system: part?.system, flow: part?.ports[0].flow };
    return Object.assign(object, { name: `${name} ${id}`, userData });
  };
  const groupOf = (name: string, children: readonly Three.Object3D[]): Three.Group =>
    children.reduce<Three.Group>((group, child) => group.add(child), Object.assign(new three.Group(), { name }));

  const byStorey = Map.groupBy(solids, ({ storey }) => storey);
  const storeys = building.storeys.filter(({ level }) => byStorey.has(level)).map(({ level, name }) => {
    const categories = [...Map.groupBy(byStorey.get(level)!, ({ category }) => category)];
    const group = groupOf(name, categories.map(([category, own]) => groupOf(category, own.map(objectOf))));
    return Object.assign(group, { userData: { level } });
  });
  const root = groupOf(building.name, storeys);
  const { origin, angle } = building.site;
  root.position.set(origin[0], 0, -origin[1]);
  root.rotation.set(-Math.PI / 2, 0, angle);
  return root;
}

function remembered<T>(make: (name: string, flag: boolean) => T): typeof make {
  const made = new Map<string, T>();
  return (name, flag) => {
    const key = `${name} ${flag}`;
    return made.get(key) ?? made.set(key, make(name, flag)).get(key)!;
  };
}

function createGeometry(
  three: typeof Three,
  { material, positions, normals, uvs, rust, indices }: Mesh,
): Three.BufferGeometry {
  const geometry = new three.BufferGeometry().setIndex(new three.BufferAttribute(indices.slice(), 1))
    .setAttribute("position", new three.BufferAttribute(positions.slice(), 3))
    .setAttribute("normal", new three.BufferAttribute(normals.slice(), 3))
    .setAttribute("uv", new three.BufferAttribute(uvs.slice(), 2));
  return rust
    ? geometry.setAttribute("color", new three.BufferAttribute(rustColours(material, rust), 4, true))
    : geometry;
}

function createMaterial(three: typeof Three, name: string, textured: boolean, vertexColors: boolean): Three.Material {
  const { colour: color, roughness, metalness = 0, opacity = 1, emissive, texture } = MATERIALS[name];
  const look = { name, color, roughness, metalness, opacity, transparent: opacity < 1, vertexColors };
  const material = new three.MeshStandardMaterial({ ...look, emissive: emissive ? color : "#000000" });
  if (!texture || !textured) return material;
  const { size, pixels } = textureOf(texture);
  const rgba = new Uint8Array(4 * pixels.length).map((_, i) => i % 4 === 3 ? 255 : pixels[i >> 2]);
  material.map = Object.assign(new three.DataTexture(rgba, size, size), {
    colorSpace: three.SRGBColorSpace,
    wrapS: three.RepeatWrapping,
    wrapT: three.RepeatWrapping,
    magFilter: three.LinearFilter,
    minFilter: three.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
  return material;
}
