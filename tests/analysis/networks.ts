import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { AirPart, AirSystem, Network, Port } from "../../lib/model/air.ts";
import { type Building, emptyBuilding, type Space } from "../../lib/model/building.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import type { RoomUse } from "../../lib/model/uses.ts";

/** A part, and the parts beyond it. A leaf gives its flow in L/s, and may be the id of another mover. */
export interface Tree {
  kind?: string;
  id?: string;
  flow?: number;
  /** Of a segment, in metres. */
  length?: number;
  /** Of its ports, in metres. Without it, 0.2 for 100 L/s and more, and else 0.16. */
  diameter?: number;
  /** Of a tee: for each part beyond it, whether it leaves sideways. */
  turns?: boolean[];
  space?: string;
  style?: string;
  next?: Tree[];
}

/** Parts in a row, each beyond the one before. */
export const run = (...parts: Tree[]): Tree => parts.reduceRight((next, part) => ({ ...part, next: [next] }));

const flowOf = ({ flow, next = [] }: Tree): number => flow ?? next.reduce((sum, tree) => sum + flowOf(tree), 0);
const body = { centre: [0, 0, 0], size: [0.6, 0.5, 0.3], angle: 0 };

/** Builds networks whose joints, flows and lengths are right. Their parts all lie at the origin. */
export class Networks {
  readonly parts = new Map<string, { ports: Port[] } & Record<string, unknown>>();
  readonly networks: Network[] = [];

  mover(id: string, kind: string, more = {}): this {
    this.parts.set(id, { id, kind, storey: 0, body, ports: [], ...more });
    return this;
  }

  /** Adds the network through which `air` enters or leaves a mover. */
  network(mover: string, system: AirSystem, air: Port["air"], tree: Tree, purpose?: Network["purpose"]): this {
    const network = `${mover}-${system}-${air}`, back = air === "in" ? "out" : "in";
    this.networks.push({ id: network, name: network, system, mover, purpose });
    Object.assign(this.parts.get(mover)!, { network, system, ...this.parts.get(mover) });
    const join = (from: string, to: Tree, x: number, sideways = false) => {
      const { kind, id = `${kind}-${this.parts.size}`, length = 0, turns = [], next = [], space, style } = to;
      const flow = flowOf(to) / 1000, width = to.diameter ?? (flow < 0.1 ? 0.16 : 0.2);
      const face = { across: [0, 0, 1], section: { shape: "round", width, height: width }, flow } as const;
      const direction = sideways ? [0, 1, 0] as const : [1, 0, 0] as const;
      this.parts.get(from)!.ports.push({ ...face, at: [x, 0, 0], direction, air, joins: id });
      const own = kind === "vent" ? { body, space, style: style ?? "grille", mount: "ceiling" } : {};
      const centre = kind === "tee" || kind === "boot" ? { centre: [0, 0, 0] } : {};
      if (kind) this.parts.set(id, { id, kind, storey: 0, network, system, ports: [], ...own, ...centre });
      this.parts.get(id)!.ports.push({ ...face, at: [0, 0, 0], direction: [-1, 0, 0], air: back, joins: from });
      next.forEach((beyond, i) => join(id, beyond, length, turns[i]));
    };
    join(mover, tree, 0);
    return this;
  }

  /** A building of rooms of 20 m², each named after its id. */
  building(rooms: Record<string, RoomUse> = {}, air: Partial<Building["air"]> = {}): Building {
    const empty = emptyBuilding(resolveOptions({}), "house", { origin: [0, 0], angle: 0 });
    const shape = { storey: 0, outline: polygonOf(rectangle([0, 0], [4, 5])), height: 2.5, voidDepth: 0, axis: 0 };
    const spaces = Object.entries(rooms).map(([id, use]): Space => ({ id, use, name: `The ${id}`, ...shape }));
    const parts = [...this.parts.values()] as unknown as AirPart[];
    return { ...empty, spaces, air: { ...empty.air, networks: this.networks, parts, ...air } };
  }
}

/** A straight duct. At 50 L/s it loses 0.5948 Pa/m, and at 100 L/s 0.7042. */
export const duct = (length: number): Tree => ({ kind: "segment", length });

/** A grille, which loses 7.5 Pa. */
export const grille = (flow: number, space?: string, id?: string): Tree => ({ kind: "vent", flow, space, id });

/** Two flats' units of 50 L/s on two risers, each with a roof fan. Unit b is 10 m further than unit a. */
export function twoFlats(): Building {
  const networks = new Networks();
  for (const unit of ["a", "b"]) {
    networks.mover(unit, "heatRecovery", { space: `${unit}-bath`, capacity: { heating: 470, cooling: 140 } })
      .network(unit, "supply", "out", run(duct(5), grille(50, `${unit}-bed`, `${unit}-in`)))
      .network(unit, "return", "in", run(duct(10), grille(50, `${unit}-bath`)));
  }
  for (const [system, air, other] of [["outdoor", "out", "in"], ["exhaust", "in", "out"]] as const) {
    const far = run(duct(10), { kind: "balancingDamper" }, { id: "b", flow: 50 });
    networks.mover(system, "fan")
      .network(system, system, air, run(duct(4), { kind: "tee", turns: [true], next: [{ id: "a", flow: 50 }, far] }))
      .network(system, system, other, grille(100));
  }
  const zones = ["a", "b"].map((unit) => (
    { id: `zone-${unit}`, name: `Flat ${unit}`, system: "heat-recovery", unit, spaces: [`${unit}-bed`] } as const
  ));
  const uses = { "a-bed": "bedroom", "a-bath": "bathroom", "b-bed": "bedroom", "b-bath": "bathroom" } as const;
  return networks.building(uses, { zones });
}

/** A furnace of 100 L/s with a filter, a coil and a long flue, a bathroom fan of 20 L/s, and a cooker's hood. */
export function furnaceHouse(): Building {
  const transfer = { id: "t", storey: 0, mount: "wall", from: "kitchen", to: "hall", flow: 0.1, host: "", body };
  return new Networks()
    .mover("furnace", "furnace", { capacity: { heating: 6000, cooling: 4500 } })
    .network("furnace", "supply", "out", run({ kind: "coil" }, duct(10), grille(100, "kitchen")))
    .network("furnace", "return", "in", run({ kind: "filter" }, grille(80, "hall")))
    .network("furnace", "outdoor", "in", grille(25))
    .network("furnace", "exhaust", "out", run(...Array(20).fill({ kind: "balancingDamper" }), grille(5)), "flue")
    .mover("fan", "fan").network("fan", "exhaust", "in", grille(20, "bath")).network(
      "fan",
      "exhaust",
      "out",
      grille(20),
    )
    .mover("hood-fan", "fan")
    .network("hood-fan", "exhaust", "in", { ...grille(50, "kitchen", "hood"), style: "hood" }, "hood")
    .network("hood-fan", "exhaust", "out", grille(50), "hood")
    .building({ kitchen: "kitchen", hall: "hall", bath: "bathroom" }, {
      transfers: [transfer] as unknown as Building["air"]["transfers"],
    });
}
