import type { GLTF } from "@gltf-transform/core";
import { place, uprightFrame } from "../../geometry/frame.ts";
import { rounded } from "../../geometry/rounded.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import { groupBy } from "../../model/lists.ts";
import { anchorAt, movedFrame } from "../../solids/far.ts";
import { CATEGORIES, type Solid } from "../../solids/solid.ts";
import { classify, elementsOf, partOf } from "../ifc/classify.ts";
import { globalIdsOf } from "../ifc/global_id.ts";
import { type Pose, poseOf } from "./axes.ts";
import type { Binary } from "./binary.ts";
import { mergeByMaterial } from "./merge.ts";
import type { MeshLibrary } from "./mesh_library.ts";

/** The extension with which one node draws many copies. */
export const INSTANCING = "EXT_mesh_gpu_instancing";

/** The nodes of a scene. The first is its root, which is placed as the IfcBuilding is. */
export function nodesOf(
  building: Building,
  chosen: readonly Solid[],
  style: "element" | "instanced" | "merged",
  library: MeshLibrary,
  binary: Binary,
): GLTF.INode[] {
  const { name, site, type, options } = building, extras = { type, seed: options.seed, ...site.geo };
  // Most programs keep positions as 32-bit floats, so the root alone carries the large numbers of map coordinates.
  const [east, north] = anchorAt(chosen[0].frame.origin) ?? [0, 0];
  const solids = east || north
    ? chosen.map((solid) => ({ ...solid, frame: movedFrame(solid.frame, [-east, -north, 0]) }))
    : chosen;
  const placement = uprightFrame(lift(site.origin, 0), site.angle);
  const root = placed(name, poseOf({ ...placement, origin: place(placement, [east, north, 0]) }), extras);
  const nodes = [root];
  const add = (parent: GLTF.INode, node: GLTF.INode): GLTF.INode => {
    (parent.children ??= []).push(nodes.push(node) - 1);
    return node;
  };
  if (style === "merged") {
    for (const mesh of mergeByMaterial(solids)) {
      add(root, { name: mesh.material, mesh: library.add(mesh) });
    }
    return nodes;
  }

  const labelsOf = labeller(building), storeys = new Map(building.storeys.map((storey) => [storey.level, storey]));
  for (const [level, ofStorey] of [...groupBy(solids, ({ storey }) => storey)].sort(([a], [b]) => a - b)) {
    const { name = `Level ${level}`, elevation = 0 } = storeys.get(level) ?? {};
    const storey = add(root, { name, translation: [0, elevation, 0], extras: { level } });
    for (const [category, members] of groupBy(ofStorey, ({ category }) => category)) {
      const group = add(storey, { name: category });
      for (const [mesh, copies] of groupBy(members, (solid) => library.of(solid))) {
        if (mesh === undefined) continue;
        const poses = copies.map(({ frame }) => poseOf(frame, elevation));
        if (style === "instanced" && copies.length > 1) {
          const name = `${copies[0].name} ×${copies.length}`, extras = { instances: copies.map(labelsOf) };
          add(group, { name, mesh, extensions: instancesAt(poses, binary), extras });
          continue;
        }
        copies.forEach((each, i) => add(group, placed(`${each.name} ${each.id}`, poses[i], labelsOf(each), mesh)));
      }
    }
  }
  return nodes;
}

function placed(
  name: string,
  { translation, rotation }: Pose,
  extras: GLTF.INode["extras"],
  mesh?: number,
): GLTF.INode {
  return {
    name,
    mesh,
    translation,
    rotation: rotation[0] || rotation[1] || rotation[2] ? rotation : undefined,
    extras,
  };
}

function instancesAt(poses: readonly Pose[], binary: Binary): GLTF.INode["extensions"] {
  const all = (key: keyof Pose): number => binary.accessor(key, new Float32Array(poses.flatMap((pose) => pose[key])));
  return { [INSTANCING]: { attributes: { TRANSLATION: all("translation"), ROTATION: all("rotation") } } };
}

/** What goes in an element's `extras`. */
function labeller(building: Building): (solid: Solid) => Record<string, unknown> {
  const ids = globalIdsOf(building), elements = elementsOf(building);
  const rooms = new Map(building.spaces.map(({ id, name }) => [id, name]));
  // The class depends on the category and the kind alone, and classifying also spells out a type's name.
  const classes = new Map(CATEGORIES.map((category) => [category, new Map<string, string>()]));
  return (solid) => {
    const known = classes.get(solid.category)!;
    let ifcClass = known.get(solid.kind);
    if (!ifcClass) known.set(solid.kind, ifcClass = classify(solid, building, elements).entity);
    const part = partOf(solid, elements), flow = part?.ports.reduce((most, port) => Math.max(most, port.flow), 0);
    return {
      globalId: ids.of(solid.id),
      ifcClass,
      room: rooms.get(solid.space ?? solid.id),
      system: part?.system,
      flow: flow && rounded(flow, 5),
    };
  };
}
