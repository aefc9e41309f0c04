import { direction2, dot2, nearestOnSegment, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { sumOf } from "../../model/lists.ts";
import { bearingsOf, type Carrier, lever, nearestFinder, TIERS } from "./carriers.ts";
import { spreadAlong, type Weight } from "./weights.ts";

/** The id that stands for the soil, or for a slab that lies on it. */
export const GROUND = "ground";

/** Where loads went, in newtons. */
export interface TakeDown {
  /** For each carrier, what it gives to each of those that it rests on, by id. */
  readonly flows: ReadonlyMap<Carrier, ReadonlyMap<string, number>>;
  /** What reaches the ground through no carrier. */
  readonly onGround: number;
}

/** Leads weights down through the carriers of each storey, from the highest to the lowest. */
export function takeDown(byStorey: ReadonlyMap<number, readonly Carrier[]>, weights: readonly Weight[]): TakeDown {
  const flows = new Map<Carrier, Map<string, number>>();
  const levels = [...byStorey.keys()].sort((a, b) => b - a);
  const decks = levels.map((level) => ({ level, nearest: nearestFinder(deckOf(byStorey.get(level)!)) }));
  const under = (level: number, at: Vec2): Carrier[] => decks.find((deck) => deck.level <= level)?.nearest(at) ?? [];
  let onGround = 0;
  const give = (targets: readonly Carrier[], at: Vec2, force: number, flow?: Map<string, number>): void => {
    for (const target of targets) {
      target.loads.push({ at: nearestOnSegment(at, target.from, target.to), force: force / targets.length });
      flow?.set(target.id, (flow.get(target.id) ?? 0) + force / targets.length);
    }
    if (targets.length) return;
    if (flow) flow.set(GROUND, (flow.get(GROUND) ?? 0) + force);
    else onGround += force;
  };

  for (const { force, points, carriedBy } of weights) {
    for (const at of points) give(under(carriedBy, at), at, force / points.length);
  }
  for (const level of levels) {
    const carriers = byStorey.get(level)!.toSorted((a, b) => TIERS[a.kind] - TIERS[b.kind]);
    const lower = [0, 1].map((tier) => carriers.filter(({ kind }) => TIERS[kind] > tier));
    const nearest = lower.map(nearestFinder);
    const next = levels.find((other) => other < level);
    const columns = byStorey.get(next!)?.filter(({ kind }) => kind === "column");
    for (const carrier of carriers) {
      const { kind, from, to } = carrier;
      const tier = TIERS[kind];
      const loads = carrier.loads.splice(0);
      const flow = new Map<string, number>();
      const total = sumOf(loads, ({ force }) => force);
      const bearings = bearingsOf(carrier, lower[tier] ?? []);
      flows.set(carrier, flow);
      if (bearings.length) {
        const direction = direction2(from, to);
        for (const { at, force } of loads) {
          for (const [bearing, share] of lever(bearings, dot2(sub2(at, from), direction))) {
            give([bearing.on], bearing.at, share * force, flow);
          }
        }
        continue;
      }
      const stacked = kind === "column"
        ? columns?.find((other) => other.from[0] === from[0] && other.from[1] === from[1])
        : undefined;
      const points = spreadAlong(from, to);
      for (const at of points) {
        const targets = stacked ? [stacked] : lower[tier]?.length ? nearest[tier](at) : under(level - 1, at);
        give(targets, at, total / points.length, flow);
      }
    }
  }
  return { flows, onGround };
}

/** What a slab or a roof rests on: the members that span, or walls. Uprights count only where nothing spans. */
function deckOf(carriers: readonly Carrier[]): readonly Carrier[] {
  const rafters = carriers.filter(({ kind }) => kind === "rafter");
  if (rafters.length) return rafters;
  return carriers.some(({ kind }) => TIERS[kind] === 1) ? carriers.filter(({ kind }) => kind !== "column") : carriers;
}
