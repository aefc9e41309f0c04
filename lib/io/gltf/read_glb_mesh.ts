import type { Node, Primitive } from "@gltf-transform/core";
import type { Vec3 } from "../../geometry/vec3.ts";
import { Refusal } from "../../model/errors.ts";
import type { Volume } from "../../model/region.ts";
import { weldedMesh } from "../welded_mesh.ts";

const TRIANGLES = 4; // glTF's primitive mode

/**
 * All the triangles of a .glb file's scene as one mesh, with z up, for use as a region or an obstacle. Corners that
 * coincide are welded, so a body that looks closed is closed.
 */
export async function readGlbMesh(bytes: Uint8Array): Promise<Extract<Volume, { shape: "mesh" }>> {
  if (!(bytes instanceof Uint8Array)) throw new Refusal("Expected the bytes of a .glb file, as a Uint8Array.");
  const { Logger, WebIO } = await import("@gltf-transform/core");
  const { KHRMeshQuantization } = await import("@gltf-transform/extensions");
  const io = new WebIO().registerExtensions([KHRMeshQuantization]).setLogger(new Logger(Logger.Verbosity.SILENT));
  const document = await io.readBinary(bytes.slice()).catch((error: Error) => {
    throw new Refusal(
      `This .glb file cannot be read (${error.message.replace(/\.$/, "")}). ` +
        "Export it again as binary glTF 2.0, without compression or instancing.",
    );
  });
  const root = document.getRoot(), corners: Vec3[][] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) corners.push(cornersOf(node, primitive));
  });
  const mesh = weldedMesh(corners.flat());
  if (!mesh.indices.length) throw new Refusal("This .glb file has no triangles in its scene. Export a mesh in it.");
  return mesh;
}

/** The corners of a primitive's triangles, three by three, anticlockwise from outside. */
function cornersOf(node: Node, primitive: Primitive): Vec3[] {
  const points = primitive.getAttribute("POSITION"), order = primitive.getIndices(), mode = primitive.getMode();
  if (!points || mode < TRIANGLES) return [];
  if (mode > TRIANGLES) {
    throw new Refusal("This .glb file has triangle strips or fans. Export it with plain triangles.");
  }
  const m = node.getWorldMatrix();
  const corners = Array.from({ length: (order ?? points).getCount() }, (_, i): Vec3 => {
    const [x, y, z] = points.getElement(order ? order.getScalar(i) : i, [0, 0, 0]);
    const world = (row: number): number => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12];
    return [world(0), -world(2), world(1)];
  });
  const determinant = m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) +
    m[8] * (m[1] * m[6] - m[2] * m[5]);
  return determinant < 0 ? corners.reverse() : corners;
}
