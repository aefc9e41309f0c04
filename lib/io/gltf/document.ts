import { Document, Logger, type Mesh, type Node, WebIO } from "@gltf-transform/core";
import { EXTMeshGPUInstancing } from "@gltf-transform/extensions";
import { uprightFrame } from "../../geometry/frame.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { quoted, suggestion } from "../../model/suggest.ts";
import { chosenSolids } from "../../solids/chosen.ts";
import type { Solid } from "../../solids/solid.ts";
import { classify, elementsOf, partOf } from "../ifc/classify.ts";
import { globalIdsOf } from "../ifc/global_id.ts";
import { type Pose, poseOf } from "./axes.ts";
import { mergeByMaterial } from "./merge.ts";
import { MeshLibrary } from "./mesh_library.ts";
import type { GltfOptions } from "./to_gltf.ts";

const OPTIONS = ["storeys", "categories", "without", "textures", "meshes"];
const MESHES = ["element", "instanced", "merged"];

/** Turns documents into bytes and back. It touches neither files nor the network. */
export const io: WebIO = new WebIO().registerExtensions([EXTMeshGPUInstancing])
  .setLogger(new Logger(Logger.Verbosity.ERROR));

/** The scene of a building. Its root node is placed as the IfcBuilding is. */
export function documentOf(building: Building, options: GltfOptions): Document {
  validate(options);
  const solids = chosenSolids(building, options), { name, site, type } = building;
  const document = new Document(), library = new MeshLibrary(document, options.textures ?? true);
  const root = placed(document.createNode(name), poseOf(uprightFrame(lift(site.origin, 0), site.angle)))
    .setExtras({ type, seed: building.options.seed, ...site.geo });
  document.getRoot().setDefaultScene(document.createScene(name).addChild(root));
  document.getRoot().getAsset().generator = `Ductwright ${building.generator}`;
  if (options.meshes === "merged") {
    for (const mesh of mergeByMaterial(solids)) {
      root.addChild(document.createNode(mesh.material).setMesh(library.add(mesh.material, [mesh])));
    }
    return document;
  }

  const labelsOf = labeller(building), storeys = new Map(building.storeys.map((storey) => [storey.level, storey]));
  for (const [level, ofStorey] of [...Map.groupBy(solids, ({ storey }) => storey)].sort(([a], [b]) => a - b)) {
    const { name = `Level ${level}`, elevation = 0 } = storeys.get(level) ?? {};
    const storey = document.createNode(name).setTranslation([0, elevation, 0]).setExtras({ level });
    root.addChild(storey);
    for (const [category, members] of Map.groupBy(ofStorey, ({ category }) => category)) {
      const group = document.createNode(category);
      storey.addChild(group);
      for (const [mesh, copies] of Map.groupBy(members, (solid) => library.of(solid))) {
        if (!mesh) continue;
        const poses = copies.map(({ frame }) => poseOf(frame, elevation));
        if (options.meshes === "instanced" && copies.length > 1) {
          const batch = instanced(document, library, mesh, poses).setName(`${copies[0].name} ×${copies.length}`);
          group.addChild(batch.setExtras({ instances: copies.map(labelsOf) }));
          continue;
        }
        copies.forEach((solid, i) => {
          const node = document.createNode(`${solid.name} ${solid.id}`).setMesh(mesh).setExtras(labelsOf(solid));
          group.addChild(placed(node, poses[i]));
        });
      }
    }
  }
  return document;
}

function validate(options: GltfOptions): void {
  const { meshes = "element", textures = true } = options;
  const [unknown] = Object.entries(options).find(([key, value]) => value !== undefined && !OPTIONS.includes(key)) ?? [];
  if (unknown) throw new Refusal(`glTF has no option ${quoted(unknown)}. ${suggestion(unknown, OPTIONS)}`);
  if (!MESHES.includes(meshes)) throw new Refusal(`meshes takes ${MESHES.join(", ")}, but found ${quoted(meshes)}.`);
  if (typeof textures !== "boolean") throw new Refusal(`textures takes true or false, but found ${quoted(textures)}.`);
}

function placed(node: Node, { translation, rotation }: Pose): Node {
  return node.setTranslation(translation).setRotation(rotation);
}

function instanced(document: Document, library: MeshLibrary, mesh: Mesh, poses: readonly Pose[]): Node {
  // A reader that ignored the extension would show one copy in the wrong place.
  const copies = document.createExtension(EXTMeshGPUInstancing).setRequired(true).createInstancedMesh()
    .setAttribute("TRANSLATION", library.accessor("VEC3", new Float32Array(poses.flatMap((pose) => pose.translation))))
    .setAttribute("ROTATION", library.accessor("VEC4", new Float32Array(poses.flatMap((pose) => pose.rotation))));
  return document.createNode().setMesh(mesh).setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, copies);
}

/** What goes in an element's `extras`. */
function labeller(building: Building): (solid: Solid) => Record<string, unknown> {
  const ids = globalIdsOf(building), elements = elementsOf(building);
  const rooms = new Map(building.spaces.map(({ id, name }) => [id, name]));
  return (solid) => {
    const part = partOf(solid, elements), flow = part && Math.max(0, ...part.ports.map((port) => port.flow));
    return {
      globalId: ids.of(solid.id),
      ifcClass: classify(solid, building, elements).entity,
      room: rooms.get(solid.space ?? solid.id),
      system: part?.system,
      flow: flow && Math.round(flow * 1e5) / 1e5,
    };
  };
}
