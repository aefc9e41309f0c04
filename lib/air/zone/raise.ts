import { left2 } from "../../geometry/vec2.ts";
import { DOWN, lift, UP } from "../../geometry/vec3.ts";
import { type DuctNode, ductNode } from "../duct_tree.ts";
import type { Works } from "../works.ts";
import type { Floor, Layer } from "./obstacles.ts";
import type { Spot, VentRules } from "./zone.ts";
import type { Twig } from "./route_zone.ts";

const THICKNESS = { ceiling: 0.025, floor: 0.012 } as const; // m

/** Adds a room's vent at a spot, and gives the leaf at its neck. `ductStorey` is where its duct runs. */
export function addRoomVent(
  works: Works,
  { storey, spaces }: Floor,
  { room, at, direction, flow, neck, face, unrouted, repaired }: Spot,
  { system, mount }: Pick<VentRules, "system" | "mount">,
  ductStorey: number,
): DuctNode {
  const { id, use } = spaces[room], inFloor = mount === "floor";
  const supplyStyle = inFloor || works.building.type === "house" ? "register" : "diffuser";
  return works.addVent({
    style: system === "supply" ? supplyStyle : "grille",
    mount: use === "plant" ? "duct" : mount,
    system,
    storey: storey.level,
    space: id,
    arriving: inFloor ? UP : DOWN,
    rim: (face - neck) / 2,
    thickness: THICKNESS[mount],
    unrouted,
    repaired,
  }, {
    at: lift(at, storey.elevation + (inFloor ? 0 : storey.ceilingHeight)),
    storey: ductStorey,
    flow,
    across: lift(left2(direction), 0),
    neck: { shape: "rectangular", width: neck, height: neck },
    limit: { width: neck, height: neck },
  });
}

/** Adds the vents at some spots, and gives the leaves of those on a track, by node. */
export function addRoomVents(
  works: Works,
  floor: Floor,
  spots: readonly Spot[],
  rules: VentRules,
  layer: Layer,
): Map<number | undefined, DuctNode> {
  return new Map(spots.map((spot) => [spot.node, addRoomVent(works, floor, spot, rules, layer.storey)]));
}

/** Lifts a tree from the plan into its layer, with a drop or a rise at each node that has one. */
export function raise(twig: Twig, layer: Layer, drops: ReadonlyMap<number | undefined, DuctNode>): DuctNode {
  const children = twig.children.map((child) => raise(child, layer, drops)), drop = drops.get(twig.node);
  if (drop) children.push(drop);
  return ductNode(lift(twig.at, layer.z), layer.storey, children, {
    limit: { width: twig.width, height: layer.height },
  });
}
