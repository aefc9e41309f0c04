import standardSizes from "../../../data/duct_sizes.json" with { type: "json" };
import { distance3, type Vec3 } from "../../geometry/vec3.ts";
import { type AirPart, type Network, type Section, sectionArea } from "../../model/air.ts";
import { HEADINGS } from "../../routing/grid/grid.ts";
import type { DuctNode, ModuleWish } from "../duct_tree.ts";
import { buildParts } from "../fittings.ts";
import { VELOCITY_CAPS } from "../sizing.ts";
import type { Duct, End, Fitted } from "./duct.ts";
import type { Ground } from "./ground.ts";

/** The parts of one trunk and all that grows from it. */
export interface GrownTree {
  readonly network: Network;
  /** The ducts and fittings of each centreline, from its start to its end. */
  readonly runs: Map<Duct, AirPart[]>;
  /** What stands at its root, and then at its other ends. */
  readonly terminals: readonly Fitted[];
}

const { main: MAIN_CAP, branch: END_VELOCITY } = VELOCITY_CAPS.block;
const NAMES = { supply: "Supply", exhaust: "Exhaust" } as const;

/** Gives each run of a trunk's tree its air and section, and turns the tree into parts. */
export function buildTree(ground: Ground, trunk: Duct, nextId: (kind: string) => string): GrownTree {
  const { system } = trunk, id = nextId(system), ends = new Map<DuctNode, End>();
  const meet = (node: DuctNode, end: End): DuctNode => {
    node.joins = typeof end.meets === "string" ? end.meets : nextId(end.meets!.kind);
    ends.set(node, end);
    return node;
  };
  const root = meet({ at: trunk.start.at, storey: 0, children: [], flow: 0 }, trunk.start);
  root.children = [nodesOf(trunk, meet)];
  sizeFlows(ground, trunk, root.children[0]);
  const name = `${NAMES[system]} ${id.slice(system.length + 1)}`;
  const network: Network = { id, name, system, ...typeof trunk.start.meets !== "string" && { mover: root.joins } };
  const air = system === "supply" ? "fromRoot" : "toRoot";
  const built = buildParts(root, { network, air, nextId, mostThroat: ground.throat });
  const terminals = [...ends].flatMap(([node, { meets }]) =>
    typeof meets === "object" ? [meets.fit(node.joins!, built.ends.get(node)!, network, nextId)] : []
  );
  return { network, runs: sortByDuct(trunk, built.parts), terminals };
}

// The first node of a duct. At a tee, the duct itself goes on in the first child.
function nodesOf(duct: Duct, meet: (node: DuctNode, end: End) => DuctNode): DuctNode {
  const { section } = duct.level, nodes: DuctNode[] = [];
  for (const leg of duct.legs) {
    let done = 0;
    const add = (at: Vec3, until: number, children: DuctNode[]): void => {
      const modules = leg.modules.filter(({ along }) => along > done && along < until)
        .sort((a, b) => a.along - b.along)
        .map(({ kind, length, along }) => ({ kind, length, at: along - done }) as ModuleWish);
      nodes.push({
        at,
        storey: 0,
        children,
        flow: 0,
        section,
        velocityCap: MAIN_CAP,
        ...modules.length && { modules },
      });
      done = until;
    };
    leg.tees.sort((a, b) => a.along - b.along);
    for (const { along, duct: branch } of leg.tees) add(branch.start.at, along, [nodesOf(branch, meet)]);
    add(leg.to, leg.length, []);
  }
  for (let i = 1; i < nodes.length; i++) nodes[i - 1].children.unshift(nodes[i]);
  meet(nodes.at(-1)!, duct.end);
  nodes[0].across = flattestAcross(duct);
  return nodes[0];
}

// A section is carried round bends without twisting, so how it starts decides which legs lie flat and which on edge.
function flattestAcross({ legs }: Duct): Vec3 {
  const flatLength = (first: number): number => {
    let across = first, total = 0;
    for (const { heading, index, length } of legs) {
      if (heading >> 1 === across) across = legs[index - 1].heading >> 1;
      if (heading >> 1 !== 2 && across !== 2) total += length;
    }
    return total;
  };
  const [a, b] = [0, 1, 2].filter((axis) => axis !== legs[0].heading >> 1);
  return HEADINGS[2 * (flatLength(a) >= flatLength(b) ? a : b)];
}

// Each end takes what its section carries, and all are scaled down alike until no run is over the cap.
function sizeFlows({ options: { ducts, air }, levels }: Ground, trunk: Duct, first: DuctNode): void {
  const nodes = [first], spine = [first];
  for (const node of nodes) nodes.push(...node.children);
  for (const node of spine) spine.push(...node.children.slice(0, 1));
  const tapers = ducts.taper && !trunk.level.flexible, last = spine.at(-1)!;
  const endArea = (node: DuctNode): number =>
    Math.min(sectionArea(node.section!), node === last && tapers ? sectionArea(levels.routed[1].section) : Infinity);
  const sumUp = (flowAt: (leaf: DuctNode) => number): void => {
    for (const node of nodes.toReversed()) {
      node.flow = node.children.length ? node.children.reduce((sum, child) => sum + child.flow, 0) : flowAt(node);
    }
  };
  sumUp((leaf) => END_VELOCITY * (nodes.length === spine.length ? sectionArea(leaf.section!) : endArea(leaf)));
  const fastest = nodes.reduce<number>(
    (most, node) => Math.max(most, node.flow / sectionArea(node.section!)),
    MAIN_CAP,
  );
  sumUp((leaf) => Math.floor(leaf.flow * MAIN_CAP / fastest * 1e6) / 1e6);
  if (!tapers) return;

  const { section: full } = trunk.level, sizes = air.sizes ?? standardSizes, round = full.shape === "round";
  const narrower = (round ? sizes.diameters : sizes.longSides).map((side) => side / 1000).sort((a, b) => a - b)
    .filter((width) => width < full.width)
    .map((width): Section => ({ ...full, width, height: Math.min(width, full.height) }));
  // A trunk stays a size larger than the branches that are still to leave it, and no faster than at its root.
  let widestBranch = 0;
  for (const node of spine.toReversed()) {
    for (const { section } of node.children.slice(1)) {
      widestBranch = Math.max(widestBranch, section!.width, section!.height);
    }
    const least = Math.max(node.flow / first.flow * sectionArea(full), sectionArea(node.children[0]?.section ?? NONE));
    node.section = narrower.find((size) => size.height > widestBranch && sectionArea(size) >= least) ?? full;
  }
}

const NONE: Section = { shape: "round", width: 0, height: 0 };

// Parts come from the root outward, and a duct meets its tees in order.
function sortByDuct(trunk: Duct, parts: readonly AirPart[]): Map<Duct, AirPart[]> {
  const runs = new Map<Duct, AirPart[]>(), owners = new Map<string | undefined, Duct>([[parts[0].id, trunk]]);
  for (const part of parts) {
    const duct = owners.get(part.id)!;
    runs.set(duct, [...runs.get(duct) ?? [], part]);
    owners.set(part.ports[1].joins, duct);
    if (part.kind !== "tee") continue;
    const tee = duct.legs.flatMap((leg) => leg.tees).find(({ duct }) => distance3(duct.start.at, part.centre) < 1e-6);
    owners.set(part.ports[2].joins, tee!.duct);
  }
  return runs;
}
