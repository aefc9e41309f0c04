import type { Box } from "../geometry/frame.ts";
import { angle2, left2, type Vec2 } from "../geometry/vec2.ts";
import { along3, flatten, scale3, type Vec3 } from "../geometry/vec3.ts";
import {
  type Air,
  type AirMover,
  type AirPart,
  type AirSystem,
  emptyAir,
  type Network,
  type Port,
  type Vent,
} from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { dropInlineNodes, type DuctNode, ductNode } from "./duct_tree.ts";
import type { Draft } from "../model/draft.ts";
import { isUpright } from "./envelopes.ts";
import { buildParts, idCounter } from "./fittings.ts";
import { type Sizer, sizeTree } from "./sizing.ts";

/** An air mover that is still gaining ports. */
export type OpenMover = AirMover & { readonly ports: Port[] };

/** A vent before it has a duct. Its body is a plate over the end of that duct. */
export interface VentPlan extends Pick<Vent, "style" | "mount" | "system" | "storey" | "space" | "unrouted"> {
  /** The direction in which its duct arrives. */
  readonly arriving: Vec3;
  /** How far its body reaches past the duct on each side, and how thick it is. */
  readonly rim: number;
  readonly thickness: number;
  readonly repaired?: boolean;
}

const DAMPER_LENGTH = 0.12; // m
const NAMES = { supply: "Supply", return: "Return", exhaust: "Exhaust", outdoor: "Outdoor air" } as const;

/** The air systems of a building, while they are put together. */
export class Works {
  readonly clearances: Box[] = [];
  readonly walkways: Vec2[][] = [];
  readonly #nextId = idCounter();
  readonly #parts: AirPart[] = [];
  readonly #networks = new Map<string, Network>();
  readonly #waiting = new Map<DuctNode, VentPlan>();
  readonly #repaired: string[] = [];

  constructor(readonly building: Building, readonly sizer: Sizer) {}

  /** How many vents no tree holds yet. */
  get unconnected(): number {
    return this.#waiting.size;
  }

  /** Adds an air mover with no ducts yet. */
  addMover(kind: AirMover["kind"], storey: number, body: Box, space?: string): OpenMover {
    const id = this.#nextId(kind), system = kind === "fan" ? "exhaust" : "supply";
    const network = this.#network(system, id).id;
    const mover: OpenMover = { id, kind, storey, network, system, ports: [], body };
    if (space) (mover as Draft<AirMover>).space = space;
    this.#parts.push(mover);
    return mover;
  }

  /** Adds a vent, and gives the leaf that a tree must hold to connect it. */
  addVent(plan: VentPlan, end: Omit<DuctNode, "children" | "joins" | "storey"> & { storey?: number }): DuctNode {
    const leaf = ductNode(end.at, end.storey ?? plan.storey, [], end);
    leaf.joins = this.#nextId("vent");
    this.#waiting.set(leaf, plan);
    return leaf;
  }

  /** Sizes and builds the tree that leaves a mover at a point of its casing. */
  connect(mover: OpenMover, system: AirSystem, air: Port["air"], at: Vec3, first: DuctNode): void {
    const root = dropInlineNodes(ductNode(at, mover.storey, [first], { joins: mover.id }));
    const network = this.#network(system, mover.id);
    addDampers(root);
    sizeTree(root, this.sizer);
    const rules = { network, air: air === "out" ? "fromRoot" : "toRoot", nextId: this.#nextId } as const;
    const { parts, ends } = buildParts(root, rules);
    for (const part of parts) {
      const inLengths = part.kind === "segment" || part.kind === "transition";
      if (inLengths && isUpright(part.ports[0].direction)) (part as Draft<AirPart>).storey = this.#levelUnder(part);
      this.#parts.push(part);
    }
    ends.forEach((port, node) => {
      if (node === root) mover.ports.push(port);
      else this.#finishVent(node, port, network);
    });
  }

  /** The finished systems, without hangers. A vent that no tree held stays in them, unconnected. */
  finish(): Air {
    for (const [leaf, plan] of this.#waiting) {
      const { at, across, neck, flow } = leaf, air = plan.system === "supply" ? "in" : "out";
      const port: Port = { at, direction: scale3(plan.arriving, -1), across: across!, section: neck!, air, flow };
      const network = [...this.#networks.values()].find(({ system }) => system === plan.system);
      this.#waiting.set(leaf, { ...plan, unrouted: plan.unrouted ?? { cause: "riser not reached", blockedBy: [] } });
      this.#finishVent(leaf, port, network ?? this.#network(plan.system));
    }
    const { clearances, walkways } = this, networks = [...this.#networks.values()];
    return { ...emptyAir(), networks, parts: this.#parts, clearances, walkways, repaired: this.#repaired };
  }

  // A riser is made in lengths, each of which belongs to the storey that it starts in.
  #levelUnder({ ports, storey }: AirPart): number {
    const bottom = Math.min(ports[0].at[2], ports[1].at[2]);
    return this.building.storeys.findLast(({ elevation }) => elevation <= bottom + 1e-6)?.level ?? storey;
  }

  #finishVent(leaf: DuctNode, port: Port, network: Network): void {
    const plan = this.#waiting.get(leaf)!, { style, mount, system, storey, space, unrouted } = plan, id = leaf.joins!;
    const body = plateOver(port, plan), ports = [port];
    const vent: Draft<Vent> = { id, kind: "vent", storey, network: network.id, system, ports, style, mount, body };
    if (space) vent.space = space;
    if (unrouted) vent.unrouted = unrouted;
    this.#parts.push(vent);
    if (plan.repaired && !unrouted) this.#repaired.push(id);
    this.#waiting.delete(leaf);
  }

  #network(system: AirSystem, mover?: string): Network {
    const key = `${system} ${mover}`;
    if (!this.#networks.has(key)) {
      const id = this.#nextId(system), name = `${NAMES[system]} ${id.slice(system.length + 1)}`;
      this.#networks.set(key, { id, name, system, ...mover && { mover } });
    }
    return this.#networks.get(key)!;
  }
}

function plateOver({ at, direction, across, section }: Port, { rim, thickness }: VentPlan): Box {
  const centre = along3(at, direction, -thickness / 2);
  const width = section.width + 2 * rim, height = section.height + 2 * rim;
  if (isUpright(direction)) {
    return { centre, size: [width, height, thickness], angle: angle2(flatten(across)) };
  }
  const size: Vec3 = Math.abs(across[2]) > 0.7 ? [height, thickness, width] : [width, thickness, height];
  return { centre, size, angle: angle2(left2(flatten(direction))) };
}

// A level branch that leaves a tee for one vent starts with a damper. A vent right under a duct uses its own blades.
function addDampers(node: DuctNode): void {
  for (const child of node.children) {
    let last = child;
    while (last.children.length === 1) last = last.children[0];
    if (node.children.length > 1 && last.neck && child !== last && child.at[2] === node.at[2]) {
      child.modules = [...child.modules ?? [], { kind: "balancingDamper", length: DAMPER_LENGTH }];
    }
    addDampers(child);
  }
}
