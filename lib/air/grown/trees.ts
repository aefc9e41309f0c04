import { distance3, type Vec3 } from "../../geometry/vec3.ts";
import type { AirPart, Network } from "../../model/air.ts";
import { axisOf, HEADINGS, isVertical } from "../../routing/grid/grid.ts";
import type { DuctNode, ModuleWish } from "../duct_tree.ts";
import { idCounter } from "../../model/ids.ts";
import { buildParts } from "../fittings.ts";
import type { EndPartMaker, Fitted, GrownDuct, GrownSystem, Stub } from "./centreline.ts";
import { sizeGrown, sizeProcess } from "./flows.ts";
import type { FreeSpace } from "./free_space.ts";

/** The parts of one trunk and all that grows from it. */
export interface GrownTree {
  readonly network: Network;
  /** The ducts and fittings of each centreline, from its start to its end. */
  readonly runs: Map<GrownDuct, AirPart[]>;
  /** What stands at its root, and then at its other ends. */
  readonly terminals: readonly Fitted[];
}

const NAMES = { supply: "Supply", exhaust: "Exhaust", fume: "Fume exhaust", dust: "Dust exhaust" } as const;

/** A trunk and all that grows from it, as a tree of centrelines. */
interface TrunkTree {
  readonly trunk: GrownDuct;
  readonly root: DuctNode;
  /** All but the root, each before its children. */
  readonly nodes: readonly DuctNode[];
  readonly ends: ReadonlyMap<DuctNode, Stub>;
}

/** The air in each trunk of a system, in m³/s. */
export type TrunkFlows = Readonly<Record<GrownSystem, number>>;

/** Gives each run of each trunk's tree its air and section, and turns the trees into parts. */
export function buildTrees(freeSpace: FreeSpace, trunks: readonly GrownDuct[], flows?: TrunkFlows): GrownTree[] {
  const nextId = idCounter();
  return trunks.map((trunk) => {
    const outline = outlineOf(trunk, nextId);
    const { nodes, ends } = outline;
    const { purpose } = trunk.level;
    if (purpose) {
      sizeProcess(freeSpace.options, purpose, nodes, (leaf) => (ends.get(leaf)!.meets as EndPartMaker).flow!);
    } else sizeGrown(freeSpace, nodes, trunk.end.buried, flows?.[trunk.system]);
    return buildTree(freeSpace, outline, nextId);
  });
}

function outlineOf(trunk: GrownDuct, nextId: (kind: string) => string): TrunkTree {
  const ends = new Map<DuctNode, Stub>();
  const meet = (node: DuctNode, end: Stub): DuctNode => {
    node.joins = typeof end.meets === "string" ? end.meets : nextId(end.meets!.kind);
    ends.set(node, end);
    return node;
  };
  const root = meet({ at: trunk.start.at, storey: 0, children: [], flow: 0 }, trunk.start);
  root.children = [nodesOf(trunk, meet)];
  const nodes = [...root.children];
  for (const node of nodes) nodes.push(...node.children);
  return { trunk, root, nodes, ends };
}

function buildTree(
  freeSpace: FreeSpace,
  { trunk, root, ends }: TrunkTree,
  nextId: (kind: string) => string,
): GrownTree {
  const { system, level: { purpose } } = trunk;
  const label = purpose ?? system;
  const id = nextId(label);
  const name = `${NAMES[label]} ${id.slice(label.length + 1)}`;
  const mover = typeof trunk.start.meets === "string" ? undefined : root.joins;
  const network: Network = { id, name, system, ...mover && { mover }, ...purpose && { purpose } };
  const air = system === "supply" ? "fromRoot" : "toRoot";
  const built = buildParts(root, { network, air, nextId, mostThroat: freeSpace.throat });
  const terminals = [...ends].flatMap(([node, { meets }]) =>
    typeof meets === "object" ? [meets.fit(node.joins!, built.ends.get(node)!, network, nextId)] : []
  );
  return { network, runs: sortByDuct(trunk, built.parts), terminals };
}

// The first node of a duct. At a tee, the duct itself goes on in the first child.
function nodesOf(duct: GrownDuct, meet: (node: DuctNode, end: Stub) => DuctNode): DuctNode {
  const { section } = duct.level;
  const nodes: DuctNode[] = [];
  for (const leg of duct.legs) {
    let done = 0;
    const add = (at: Vec3, until: number, children: DuctNode[]): void => {
      const modules = leg.modules.filter(({ along }) => along > done && along < until)
        .sort((a, b) => a.along - b.along)
        .map(({ kind, length, along }) => ({ kind, length, at: along - done }) as ModuleWish);
      const run = { storey: 0, flow: 0, section };
      nodes.push({ at, children, ...run, ...modules.length && { modules } });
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
function flattestAcross({ legs }: GrownDuct): Vec3 {
  const flatLength = (first: number): number => {
    let across = first;
    let total = 0;
    for (const { heading, index, length } of legs) {
      if (axisOf(heading) === across) across = axisOf(legs[index - 1].heading);
      if (!isVertical(heading) && across !== 2) total += length;
    }
    return total;
  };
  const [a, b] = [0, 1, 2].filter((axis) => axis !== axisOf(legs[0].heading));
  return HEADINGS[2 * (flatLength(a) >= flatLength(b) ? a : b)];
}

// Parts come from the root outward, and a duct meets its tees in order.
function sortByDuct(trunk: GrownDuct, parts: readonly AirPart[]): Map<GrownDuct, AirPart[]> {
  const owners = new Map<string | undefined, GrownDuct>([[parts[0].id, trunk]]);
  for (const part of parts) {
    const duct = owners.get(part.id)!;
    owners.set(part.ports[1].joins, duct);
    if (part.kind !== "tee") continue;
    const tee = duct.legs.flatMap((leg) => leg.tees).find(({ duct }) => distance3(duct.start.at, part.centre) < 1e-6);
    owners.set(part.ports[2].joins, tee!.duct);
  }
  return Map.groupBy(parts, ({ id }) => owners.get(id)!);
}
