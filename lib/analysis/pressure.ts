import { type AirMover, type AirPart, type AirSystem, isMover, type Port } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { sumOf } from "../model/lists.ts";
import { velocityPressure } from "./friction.ts";
import { lengthThrough, lossThrough, velocityAt } from "./losses.ts";
import { sheetAreaOf } from "./sheet_area.ts";

/** The air in one duct, fitting or vent. */
export interface PartFlow {
  /** The id of the part. */
  readonly id: string;
  /** The id of the next part toward the air mover. */
  readonly parent?: string;
  /** At its port toward the mover, in m³/s. */
  readonly flow: number;
  /** At that port, in m/s. */
  readonly velocity: number;
  /** Of its centreline, in metres. For a tee, the figures below are for its worst outlet. */
  readonly length: number;
  /** What it loses, in Pa, with dampers open. */
  readonly drop: number;
  /** The metres of duct between the mover and its far end. */
  readonly distance: number;
  /** The Pa lost over that distance. */
  readonly pressure: number;
}

/** The way from an air mover to the vent of one network that is hardest to reach. */
export interface CriticalPath {
  /** The id of its network. */
  readonly network: string;
  /** What it carries. */
  readonly system: AirSystem;
  /** What it loses, in Pa. */
  readonly pressure: number;
  /** The ids of its parts, from the mover outward, with the metres and Pa from the mover to the end of each. */
  readonly steps: readonly { readonly id: string; readonly distance: number; readonly pressure: number }[];
}

/** What an air mover must deliver. */
export interface FanDuty {
  /** The id of the air mover. */
  readonly id: string;
  /** What kind of mover it is. */
  readonly kind: AirMover["kind"];
  /** In m³/s. */
  readonly flow: number;
  /** The pressure outside its casing, in Pa: its worst path in plus its worst path out. */
  readonly pressure: number;
  /** Flow times pressure, in W. */
  readonly airPower: number;
  /** One for each of its ports. */
  readonly paths: readonly CriticalPath[];
}

/** How far a branch must be throttled so that its vent gets no more than its share. */
export interface DamperSetting {
  /** The id of the vent. */
  readonly vent: string;
  /** The id of the balancing damper on its branch, or of the vent, where its own blades do the job. */
  readonly damper: string;
  /** The loss to add, in Pa. */
  readonly drop: number;
  /** That loss over the velocity pressure at the damper. */
  readonly coefficient: number;
}

/** Flows and pressures in all ducts that are joined to an air mover, or that start on a region's boundary. */
export interface PressureView {
  /** By id. Each part comes after its parent. */
  readonly parts: ReadonlyMap<string, PartFlow>;
  /** One for each air mover that drives a network. */
  readonly fans: readonly FanDuty[];
  /** One for each vent that shares its network. */
  readonly dampers: readonly DamperSetting[];
  /** The highest duty of a furnace or an air handler, or else of a fan, in Pa. */
  readonly fanPressure: number;
  /** The air that supply vents deliver, in m³/s. */
  readonly supplyFlow: number;
  /** The outside area of ducts and fittings, in m². */
  readonly sheetMetalArea: number;
}

interface Step {
  readonly part: AirPart;
  readonly before?: Step;
  /** Up to the part's first port. */
  readonly distance: number;
  readonly pressure: number;
}

/** Works out the loss in every part, each fan's critical paths and duty, and the dampers' settings. */
export function pressureView({ air }: Pick<Building, "air">): PressureView {
  const byId = new Map(air.parts.map((part) => [part.id, part]));
  const drivers = driversOf(air), parts = new Map<string, PartFlow>(), dampers: DamperSetting[] = [];

  const walk = (first: AirPart, mover?: string): CriticalPath => {
    const ends: Step[] = [], todo: Step[] = [{ part: first, distance: 0, pressure: 0 }];
    for (const step of todo) {
      const { part } = step, near = part.ports[0];
      let length = 0, drop = part.kind === "vent" ? lossThrough(part, near) : 0, last = true;
      for (const far of part.ports.slice(1)) {
        const loss = lossThrough(part, far), through = lengthThrough(part, far), next = byId.get(far.joins!);
        if (loss >= drop) [length, drop] = [through, loss];
        if (!next || drivers.has(next.id) || parts.has(next.id)) continue;
        todo.push({ part: next, before: step, distance: step.distance + through, pressure: step.pressure + loss });
        last = false;
      }
      const { id } = part, distance = step.distance + length, pressure = step.pressure + drop;
      const parent = step.before?.part.id ?? mover;
      parts.set(id, { id, parent, flow: near.flow, velocity: velocityAt(near), length, drop, distance, pressure });
      if (last) ends.push(step);
    }
    const pressureAt = (end: Step): number => parts.get(end.part.id)!.pressure;
    const worst = ends.reduce((a, b) => pressureAt(b) > pressureAt(a) ? b : a);
    for (const end of ends.length > 1 ? ends : []) {
      if (end.part.kind === "vent") dampers.push(settingFor(end, pressureAt(worst) - pressureAt(end)));
    }
    const steps = stepsTo(worst, parts.get(worst.part.id)!);
    return { network: first.network, system: first.system, pressure: pressureAt(worst), steps };
  };

  const fans = air.parts.filter(isMover).filter(({ id }) => drivers.has(id)).map(({ id, kind, ports }): FanDuty => {
    const worst = { in: 0, out: 0 }, paths: CriticalPath[] = [];
    for (const port of ports) {
      const first = byId.get(port.joins!);
      if (!first || drivers.has(first.id) || parts.has(first.id)) continue;
      const path = walk(first, id);
      paths.push(path);
      worst[port.air] = Math.max(worst[port.air], path.pressure);
    }
    const flow = designFlow(ports, kind === "fan" ? undefined : byId), pressure = worst.in + worst.out;
    return { id, kind, flow, pressure, airPower: flow * pressure, paths };
  });
  for (const part of air.parts) {
    if (part.ports.length > 1 && !drivers.has(part.id) && !byId.has(part.ports[0].joins!) && !parts.has(part.id)) {
      walk(part);
    }
  }
  const main = fans.some((fan) => fan.kind !== "fan") ? fans.filter((fan) => fan.kind !== "fan") : fans;
  const supplied = air.parts.filter((part) => part.kind === "vent" && part.system === "supply" && parts.has(part.id));
  return {
    parts,
    fans,
    dampers,
    fanPressure: main.reduce((most, fan) => Math.max(most, fan.pressure), 0),
    supplyFlow: sumOf(supplied, (vent) => vent.ports[0].flow),
    sheetMetalArea: sumOf(air.parts, sheetAreaOf),
  };
}

/** The ids of the movers that drive a network. Any other is a fan in a run, which air only passes through. */
export function driversOf({ networks }: Building["air"]): Set<string | undefined> {
  return new Set(networks.map(({ mover }) => mover));
}

// Relief air leaves an air handler without passing its supply fan.
function designFlow(ports: readonly Port[], parts?: ReadonlyMap<string, AirPart>): number {
  const driven = ports.filter((port) => port.air === "out" && parts?.get(port.joins!)?.system !== "exhaust");
  return sumOf(driven, (port) => port.flow);
}

function stepsTo(end: Step, last: PartFlow): CriticalPath["steps"] {
  const steps = [{ id: last.id, distance: last.distance, pressure: last.pressure }];
  for (let step = end; step.before; step = step.before) {
    steps.push({ id: step.before.part.id, distance: step.distance, pressure: step.pressure });
  }
  return steps.reverse();
}

function settingFor(end: Step, drop: number): DamperSetting {
  let damper = end.part;
  for (let step = end.before; step && step.part.kind !== "tee"; step = step.before) {
    if (step.part.kind === "balancingDamper") damper = step.part;
  }
  const coefficient = drop && drop / velocityPressure(velocityAt(damper.ports[0]));
  return { vent: end.part.id, damper: damper.id, drop, coefficient };
}
