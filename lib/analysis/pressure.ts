import { type AirMover, type AirPart, type AirSystem, isMover } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { sumOf } from "../model/lists.ts";
import { requireAir } from "../model/require_building.ts";
import { velocityPressure } from "./friction.ts";
import { CORE_LOSS, lengthThrough, lossThrough, velocityAt } from "./losses.ts";
import { driversOf, flowOf, type MoverPort, portsOf } from "./movers.ts";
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

/** The way from an air mover to the vent, or the other unit, of one network that is hardest to reach. */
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
  /**
   * The pressure outside its casing, in Pa: its worst path in plus its worst path out, with any filter and coil in
   * them. A heat-recovery unit has a fan in each stream, and this is the higher of the two.
   */
  readonly pressure: number;
  /** That pressure with the loss in a heat-recovery core. */
  readonly totalPressure: number;
  /** Flow times total pressure, in W, for all its fans. */
  readonly airPower: number;
  /** One for each network that it drives. A riser that another mover drives is not among them. */
  readonly paths: readonly CriticalPath[];
}

/** How far a branch must be throttled so that its vent gets no more than its share. */
export interface DamperSetting {
  /** The id of the vent, or of the unit, at which the branch ends. */
  readonly vent: string;
  /** The id of the balancing damper on its branch, or else of the vent or the unit, whose own blades do the job. */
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
  /** One for each vent or unit that shares its network. */
  readonly dampers: readonly DamperSetting[];
  /** The highest duty of a furnace, an air handler or a heat-recovery unit, or else of a fan, in Pa. */
  readonly fanPressure: number;
  /** The air that supply vents deliver, in m³/s. */
  readonly supplyFlow: number;
  /** The outside area of ducts and fittings, in m². */
  readonly sheetMetalArea: number;
}

interface PressureStep {
  readonly part: AirPart;
  readonly before?: PressureStep;
  /** Up to the part's first port. */
  readonly distance: number;
  readonly pressure: number;
}

/** Where a way from the air mover stops: at a vent, at a port of another mover, or at an open end. */
interface PathEnd {
  readonly step: PressureStep;
  /** The vent or the other mover. */
  readonly leaf?: AirPart;
  readonly distance: number;
  readonly pressure: number;
}

/**
 * Works out the loss in every part, each fan's critical paths and duty, and the dampers' settings.
 *
 * @example
 * ```ts
 * import { generate, pressureView } from "@ductwright/ductwright";
 *
 * for (const { id, pressure } of pressureView(generate({ seed: 7 })).fans) console.log(id, pressure, "Pa");
 * ```
 */
export function pressureView(building: Pick<Building, "air">): PressureView {
  requireAir(building, "pressureView");
  const { air } = building;
  const byId = new Map(air.parts.map((part) => [part.id, part]));
  const drivers = driversOf(air);
  const parts = new Map<string, PartFlow>();
  const dampers: DamperSetting[] = [];

  const walk = (first: AirPart, mover?: string): CriticalPath => {
    const ends: PathEnd[] = [];
    const todo: PressureStep[] = [{ part: first, distance: 0, pressure: 0 }];
    for (const step of todo) {
      const { part } = step;
      const near = part.ports[0];
      let length = 0;
      let drop = part.kind === "vent" ? lossThrough(part, near) : 0;
      let last = true;
      for (const far of part.ports.slice(1)) {
        const loss = lossThrough(part, far);
        const through = lengthThrough(part, far);
        const next = byId.get(far.joins!);
        if (loss >= drop) [length, drop] = [through, loss];
        if (!next || parts.has(next.id)) continue;
        const distance = step.distance + through;
        const pressure = step.pressure + loss;
        if (drivers.has(next.id)) ends.push({ step, leaf: next, distance, pressure });
        else todo.push({ part: next, before: step, distance, pressure });
        last = false;
      }
      const { id } = part;
      const distance = step.distance + length;
      const pressure = step.pressure + drop;
      const parent = step.before?.part.id ?? mover;
      parts.set(id, { id, parent, flow: near.flow, velocity: velocityAt(near), length, drop, distance, pressure });
      if (last) ends.push({ step, leaf: part.kind === "vent" ? part : undefined, distance, pressure });
    }
    const worst = ends.reduce((a, b) => b.pressure > a.pressure ? b : a);
    for (const { step, leaf, pressure } of ends.length > 1 ? ends : []) {
      if (leaf) dampers.push(settingFor(leaf, step, worst.pressure - pressure));
    }
    return { network: first.network, system: first.system, pressure: worst.pressure, steps: stepsTo(worst) };
  };

  const fans = air.parts.filter(isMover).filter(({ id }) => drivers.has(id)).map((mover) => {
    const ports = portsOf(mover, byId);
    const paths = new Map<MoverPort, CriticalPath>();
    for (const port of ports) {
      if (port.drives && !parts.has(port.next!.id)) paths.set(port, walk(port.next!, mover.id));
    }
    return dutyOf(mover, ports, paths);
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

function dutyOf(mover: AirMover, ports: readonly MoverPort[], paths: ReadonlyMap<MoverPort, CriticalPath>): FanDuty {
  const { id, kind } = mover;
  const pressureOver = (stream: readonly MoverPort[]): number => {
    const worst = { in: 0, out: 0 };
    for (const each of stream) worst[each.port.air] = Math.max(worst[each.port.air], paths.get(each)?.pressure ?? 0);
    return worst.in + worst.out;
  };
  const flow = flowOf(mover, ports);
  const common = { id, kind, flow, paths: [...paths.values()] };
  if (kind !== "heatRecovery") {
    // Relief air and a flue's gas leave a unit without passing its supply fan.
    const pressure = pressureOver(ports.filter(({ system }) => kind === "fan" || system !== "exhaust"));
    return { ...common, pressure, totalPressure: pressure, airPower: flow * pressure };
  }
  const spent = ports.filter(({ system }) => system === "return" || system === "exhaust");
  const supplying = pressureOver(ports.filter((port) => !spent.includes(port)));
  const extracting = pressureOver(spent);
  const extracted = sumOf(spent, ({ port }) => port.air === "in" ? port.flow : 0);
  const pressure = Math.max(supplying, extracting);
  const airPower = flow * (supplying + CORE_LOSS) + extracted * (extracting + CORE_LOSS);
  return { ...common, pressure, totalPressure: pressure + CORE_LOSS, airPower };
}

function stepsTo({ step: end, distance, pressure }: PathEnd): CriticalPath["steps"] {
  const steps = [{ id: end.part.id, distance, pressure }];
  for (let step = end; step.before; step = step.before) {
    steps.push({ id: step.before.part.id, distance: step.distance, pressure: step.pressure });
  }
  return steps.reverse();
}

function settingFor(leaf: AirPart, last: PressureStep, drop: number): DamperSetting {
  let damper = leaf;
  for (let step: PressureStep | undefined = last; step && step.part.kind !== "tee"; step = step.before) {
    if (step.part.kind === "balancingDamper") damper = step.part;
  }
  const port = isMover(damper) ? last.part.ports.find(({ joins }) => joins === leaf.id)! : damper.ports[0];
  return { vent: leaf.id, damper: damper.id, drop, coefficient: drop && drop / velocityPressure(velocityAt(port)) };
}
