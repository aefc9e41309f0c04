import { type Air, type AirMover, type AirPart, type AirSystem, isMover, type Port } from "../model/air.ts";
import { sumOf } from "../model/lists.ts";

/** A port of an air mover, with what lies beyond it. */
export interface MoverPort {
  readonly port: Port;
  /** The part that it is joined to. */
  readonly next: AirPart | undefined;
  /** The air that passes it. */
  readonly system: AirSystem;
  /** Whether the ducts beyond are this mover's own. If not, it is a leaf of another mover's network, or open. */
  readonly drives: boolean;
}

/** The air that an air mover takes and gives, in m³/s. A furnace's flue and its combustion air are not part of it. */
export interface MoverFlows extends Record<AirSystem, number> {
  /** The share of its supply that is outdoor air. */
  readonly outdoorShare: number;
}

/** The ids of the movers that drive a network. Any other is a fan in a run, which air only passes through. */
export function driversOf({ networks }: Air): Set<string | undefined> {
  return new Set(networks.map(({ mover }) => mover));
}

/** A mover's ports, in order. `parts` has the building's air parts by id. */
export function portsOf(mover: AirMover, parts: ReadonlyMap<string, AirPart>): MoverPort[] {
  return mover.ports.map((port) => {
    const next = parts.get(port.joins!);
    // A duct's first port is the one toward the mover of its network.
    const drives = next !== undefined && !isMover(next) && next.ports[0].joins === mover.id;
    return { port, next, system: next?.system ?? mover.system, drives };
  });
}

/** What a mover is rated for, in m³/s: the supply of a unit, or all the air of a fan. */
export function flowOf({ kind }: AirPart, ports: readonly MoverPort[]): number {
  if (kind !== "fan") {
    return sumOf(ports, ({ port, system }) => port.air === "out" && system !== "exhaust" ? port.flow : 0);
  }
  // A roof fan may be open to the air on one side.
  return Math.max(...["in", "out"].map((way) => sumOf(ports, ({ port }) => port.air === way ? port.flow : 0)));
}

/** The flows of each mover, by its id. */
export function moverFlowsOf(air: Air): Map<string | undefined, MoverFlows> {
  const parts = new Map(air.parts.map((part) => [part.id, part]));
  const flues = new Set<string | undefined>(
    air.networks.filter(({ purpose }) => purpose === "flue").map(({ id }) => id),
  );
  return new Map(
    air.parts.filter(isMover).map((mover) => {
      const entering = { supply: 0, return: 0, exhaust: 0, outdoor: 0 };
      const leaving = { ...entering };
      let burnt = 0;
      for (const { port, next, system } of portsOf(mover, parts)) {
        if (flues.has(next?.network)) burnt += port.flow;
        else (port.air === "in" ? entering : leaving)[system] += port.flow;
      }
      // A fan has the same air on both its sides, which counts once.
      const through = (system: AirSystem): number => Math.max(entering[system], leaving[system]);
      const supply = through("supply");
      const outdoor = Math.max(0, through("outdoor") - burnt);
      const recirculates = mover.kind !== "heatRecovery" && entering.return > 0;
      const outdoorShare = recirculates ? Math.min(1, outdoor / (supply || Infinity)) : 1;
      return [mover.id, { supply, return: through("return"), exhaust: through("exhaust"), outdoor, outdoorShare }];
    }),
  );
}
