import type { GLTF } from "@gltf-transform/core";
import { type Frame, place, uprightFrame } from "../../geometry/frame.ts";
import { rounded } from "../../geometry/rounded.ts";
import { lift, sub3 } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import { groupBy } from "../../model/lists.ts";
import { anchorAt, movedFrame } from "../../solids/far.ts";
import type { Piece } from "../../solids/looks/piece.ts";
import { COLLIDER } from "../../solids/looks/colliders.ts";
import { copyOf } from "../../solids/meshes.ts";
import { CATEGORIES, type Solid } from "../../solids/solid.ts";
import { classify, elementsOf, partOf } from "../ifc/classify.ts";
import { globalIdsOf } from "../ifc/global_id.ts";
import { type Pose, poseOf, scaleOf } from "./axes.ts";
import type { Binary } from "./binary.ts";
import type { Lamps } from "./lamps.ts";
import { mergeByMaterial } from "./merge.ts";
import type { MeshLibrary } from "./mesh_library.ts";

/** The extension with which one node draws many copies. */
export const INSTANCING = "EXT_mesh_gpu_instancing";

const COLLISION_ONLY = "-colonly"; // Godot makes a static body of a mesh whose name ends so, and does not draw it.

/** What the nodes of a file refer to. Without `lamps`, fittings give no light. */
export interface Stores {
  readonly library: MeshLibrary;
  readonly binary: Binary;
  readonly lamps?: Lamps;
}

/** The nodes of a scene. The first is its root, which is placed as the IfcBuilding is. */
export function nodesOf(
  building: Building,
  scene: readonly Piece[],
  style: "element" | "instanced" | "merged",
  { library, binary, lamps }: Stores,
): GLTF.INode[] {
  const { name, site, type, options } = building;
  // Most programs keep positions as 32-bit floats, so the root alone carries the large numbers of map coordinates.
  const [east, north] = anchorAt(scene[0].frame.origin) ?? [0, 0];
  const near = (frame: Frame): Frame => movedFrame(frame, [-east, -north, 0]);
  const whole = east || north ? scene.map((piece) => ({ ...piece, frame: near(piece.frame) })) : scene;
  const pieces = style === "element" ? whole : whole.flatMap(withoutChildren);
  const placement = uprightFrame(lift(site.origin, 0), site.angle);
  const pose = poseOf({ ...placement, origin: place(placement, [east, north, 0]) });
  const root = placed(name, pose, { type, seed: options.seed, ...site.geo });
  const nodes = [root];
  const add = (parent: GLTF.INode, node: GLTF.INode): GLTF.INode => {
    (parent.children ??= []).push(nodes.push(node) - 1);
    return node;
  };
  const fittings = new Map(building.lights.map((light) => [light.id, light]));
  const addLamps = (parent: GLTF.INode, members: readonly Piece[], elevation: number): void => {
    for (const { id } of lamps ? members : []) {
      const fitting = fittings.get(id);
      if (!fitting) continue;
      const { frame, extensions } = lamps!.add(fitting);
      add(parent, { ...placed(`Light ${id}/light`, poseOf(near(frame), elevation)), extensions });
    }
  };
  if (style === "merged") {
    const meshes = pieces.flatMap((piece) =>
      library.mapMeshes(piece, (mesh) => ({ mesh: copyOf(mesh), frame: piece.frame }))
    );
    for (const mesh of mergeByMaterial(meshes)) {
      add(root, { name: mesh.material + (mesh.material === COLLIDER ? COLLISION_ONLY : ""), mesh: library.add(mesh) });
    }
    addLamps(root, pieces, 0);
    return nodes;
  }

  const labelsOf = labeller(building);
  const addPiece = (parent: GLTF.INode, piece: Piece, elevation: number, mesh = library.of(piece)): void => {
    const name = `${piece.name} ${piece.id}${piece.category === "collision" ? COLLISION_ONLY : ""}`;
    const node = add(parent, placed(name, poseOf(piece.frame, elevation), labelsOf(piece), mesh));
    if (piece.scale) node.scale = scaleOf(piece.scale);
    for (const child of piece.children ?? []) addPiece(node, child, 0);
  };
  const storeys = new Map(building.storeys.map((storey) => [storey.level, storey]));
  for (const [level, ofStorey] of [...groupBy(pieces, ({ storey }) => storey)].sort(([a], [b]) => a - b)) {
    const { name = `Level ${level}`, elevation = 0 } = storeys.get(level) ?? {};
    const storey = add(root, { name, translation: [0, elevation, 0], extras: { level } });
    for (const [category, members] of groupBy(ofStorey, ({ category }) => category)) {
      const group = add(storey, { name: category });
      for (const [mesh, copies] of groupBy(members, (piece) => library.of(piece))) {
        if (mesh === undefined) continue;
        // Engines make bodies of nodes, and not of instances.
        if (style === "instanced" && copies.length > 1 && category !== "collision") {
          const name = `${copies[0].name} ×${copies.length}`;
          const extensions = instancesAt(copies.map(({ frame }) => poseOf(frame, elevation)), binary);
          add(group, { name, mesh, extensions, extras: { instances: copies.map((piece) => labelsOf(piece) ?? {}) } });
        } else for (const piece of copies) addPiece(group, piece, elevation, mesh);
      }
      addLamps(group, members, elevation);
    }
  }
  return nodes;
}

/** A piece and all that hangs on it, each in the frame around that piece. A leaf that is rolled away is left out. */
function withoutChildren(piece: Piece): Piece[] {
  if (piece.scale) return [];
  const around = ({ origin, x, z }: Frame): Frame => {
    const [alongX, alongZ] = [x, z].map((axis) => sub3(place(piece.frame, axis), piece.frame.origin));
    return { origin: place(piece.frame, origin), x: alongX, z: alongZ };
  };
  const children = (piece.children ?? []).flatMap((child) => withoutChildren({ ...child, frame: around(child.frame) }));
  return [{ ...piece, children: undefined, opens: undefined }, ...children];
}

function placed(
  name: string,
  { translation, rotation }: Pose,
  extras?: GLTF.INode["extras"],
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

/** What goes in a node's `extras`. */
function labeller(building: Building): (piece: Piece) => GLTF.INode["extras"] {
  const ids = globalIdsOf(building);
  const elements = elementsOf(building);
  const rooms = new Map(building.spaces.map(({ id, name }) => [id, name]));
  const existing = new Map(building.source?.ifc?.elements.map(({ id, globalId }) => [id, globalId]));
  // The class depends on the category and the kind alone, and classifying also spells out a type's name.
  const classes = new Map(CATEGORIES.map((category) => [category, new Map<string, string>()]));
  return (piece) => {
    const { opens, host } = piece;
    if (opens) return "angle" in opens ? { openAngle: rounded(opens.angle, 7) } : { openScale: scaleOf(opens.scale) };
    if (host) return piece.category === "collision" ? { collides: host } : undefined;
    const solid = piece as Solid;
    if (existing.has(solid.id)) return { globalId: existing.get(solid.id) };
    const known = classes.get(solid.category)!;
    let ifcClass = known.get(solid.kind);
    if (!ifcClass) known.set(solid.kind, ifcClass = classify(solid, building, elements).entity);
    const part = partOf(solid, elements);
    const flow = part?.ports.reduce((most, port) => Math.max(most, port.flow), 0);
    return {
      globalId: ids.of(solid.id),
      ifcClass,
      room: rooms.get(solid.space ?? solid.id),
      system: part?.system,
      flow: flow && rounded(flow, 5),
    };
  };
}
