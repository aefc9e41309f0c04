import { isVent, type Vent } from "../../model/air.ts";
import type { Space } from "../../model/building.ts";
import { type RuleFigures, ruleFiguresOf } from "../../model/practice.ts";
import type { Connections } from "../connections.ts";
import type { Link } from "../joints.ts";
import { isOutsideBalance, type Lookups } from "../lookups.ts";
import type { Scene } from "../scene.ts";
import type { Trees } from "../trees.ts";

/** A vent, with the air mover that its ducts lead to. */
export interface ServedVent {
  readonly link: Link;
  readonly vent: Vent;
  /** One that is outdoors has none. */
  readonly room: Space | undefined;
  readonly mover: Link | undefined;
  readonly blows: boolean;
  /** In m³/s. */
  readonly flow: number;
}

/** What the vents of one room move all the time, in m³/s. Hoods, and inlets in the void over it, are not counted. */
export interface RoomFlows {
  supply: number;
  drawn: number;
  /** What it gets from each air mover. */
  readonly from: Map<Link | undefined, number>;
}

/** A building's air systems, as the rules of practice see them. */
export interface Installation extends Lookups {
  readonly figures: RuleFigures;
  readonly links: readonly Link[];
  readonly trees: Trees;
  readonly scene: Scene;
  readonly movers: readonly Link[];
  readonly terminals: readonly ServedVent[];
  /** The terminals that blow into rooms. */
  readonly outlets: readonly (ServedVent & { readonly room: Space })[];
  readonly connected: ReadonlySet<Link>;
  readonly roomFlows: ReadonlyMap<Space, RoomFlows>;
}

/** A figure may fall short of what a rule asks by this share, as flows are rounded. */
export const SHORTFALL = 0.01;

/** Gathers what several rules need. */
export function installationOf(
  lookups: Lookups,
  links: readonly Link[],
  trees: Trees,
  scene: Scene,
  { vents, connected }: Connections<Link>,
): Installation {
  const terminals: ServedVent[] = [];
  const roomFlows = new Map<Space, RoomFlows>();
  for (const link of vents) {
    const vent = link.part;
    if (!isVent(vent) || link.misshapen || !link.ports.length) continue;
    const { air, flow } = link.ports[0];
    const room = lookups.spaces.get(vent.space!);
    const mover = trees.mover[link.index];
    terminals.push({ link, vent, room, mover, blows: air === "in", flow });
    if (!room || vent.plenum || isOutsideBalance(lookups.networks.get(vent.network))) continue;
    let flows = roomFlows.get(room);
    if (!flows) roomFlows.set(room, flows = { supply: 0, drawn: 0, from: new Map() });
    if (air === "in") {
      flows.supply += flow;
      flows.from.set(mover, (flows.from.get(mover) ?? 0) + flow);
    } else flows.drawn += flow;
  }
  return {
    ...lookups,
    figures: ruleFiguresOf(lookups.building.options),
    links,
    trees,
    scene,
    movers: links.filter(({ job, ports }) => job === "mover" && ports.length),
    terminals,
    outlets: terminals.filter(({ room, blows }) => room && blows) as Installation["outlets"],
    connected: new Set(connected),
    roomFlows,
  };
}

/** Whether a figure falls short of what is needed. One that is not a number does. */
export function fallsShort(given: number, needed: number): boolean {
  return !(given >= needed * (1 - SHORTFALL));
}

/** Whether an air mover blows the air that it takes back into rooms again. */
export function recirculates(mover: Link | undefined): mover is Link {
  return mover?.kind === "furnace" || mover?.kind === "airHandler";
}
