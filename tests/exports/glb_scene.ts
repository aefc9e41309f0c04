import { Mesh, type Object3D, Triangle, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { BoxGrid } from "../../lib/geometry/box_grid.ts";
import { type GltfOptions, toGlb } from "../../lib/io/gltf/to_gltf.ts";
import type { Building } from "../../lib/model/building.ts";

/** A triangle in the world, and the node that draws it. */
export interface Face {
  triangle: Triangle;
  normal: Vector3;
  node: Object3D;
  material: string;
}

export function jsonOf(glb: Uint8Array) {
  return JSON.parse(new TextDecoder().decode(glb.subarray(20, 20 + new DataView(glb.buffer).getUint32(12, true))));
}

/** An export as three reads it. It has no textures, because three decodes images with a canvas. */
export async function loaded(building: Building, options: GltfOptions = {}): Promise<Object3D> {
  const glb = await toGlb(building, { ...options, textures: false });
  const { scene } = await new GLTFLoader().parseAsync(glb.slice().buffer, "");
  scene.updateMatrixWorld();
  return scene;
}

/** The name of the node in the file that a mesh belongs to. */
export function nameOf(node: Object3D): string {
  return node.userData.name ?? nameOf(node.parent!);
}

/** Every triangle under an object that has an area. */
export function facesOf(root: Object3D): Face[] {
  const faces: Face[] = [];
  root.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const { index, attributes: { position } } = node.geometry;
    const points = Array.from(
      { length: position.count },
      (_, i) => new Vector3().fromBufferAttribute(position, i).applyMatrix4(node.matrixWorld),
    );
    for (let i = 0; i < index.count; i += 3) {
      const triangle = new Triangle(points[index.getX(i)], points[index.getX(i + 1)], points[index.getX(i + 2)]);
      if (triangle.getArea() < 1e-9) continue;
      faces.push({ triangle, normal: triangle.getNormal(new Vector3()), node, material: node.material.name });
    }
  });
  return faces;
}

/** Finds the faces whose bounds reach into the box around some points, grown by a margin. */
export function indexOf(faces: readonly Face[]): (points: readonly Vector3[], margin: number) => Face[] {
  const around = (points: readonly Vector3[], margin: number) => {
    const min = points[0].clone(), max = points[0].clone();
    for (const point of points) min.min(point), max.max(point);
    return [min.x - margin, min.y - margin, min.z - margin, max.x + margin, max.y + margin, max.z + margin] as const;
  };
  const boxes = new Float64Array(6 * faces.length);
  faces.forEach(({ triangle: { a, b, c } }, i) => boxes.set(around([a, b, c], 0), 6 * i));
  const grid = new BoxGrid(boxes, faces.length);
  return (points, margin) => grid.search(...around(points, margin)).map((i) => faces[i]);
}
