import type { Unrouted } from "../../model/air.ts";
import { streamOf } from "../../model/random.ts";
import type { Attempt } from "../../routing/jog.ts";
import type { Router } from "../../routing/problem.ts";
import { type RouterName, solve } from "../../routing/solve.ts";
import { barBlocker } from "../../solids/obstacles.ts";
import type { DuctNode } from "../duct_tree.ts";
import { occupy, streamKey } from "../layout.ts";
import type { StoreyNetwork } from "./network.ts";
import { ductsOfPlan } from "./zone_ducts.ts";
import { ripUp } from "./zone_of.ts";

const MOST_SHOWN = 4; // Of the routes that were tried for one vent.

/**
 * Rips up the supply ducts that `search` laid, and lets another router lay them to the vents' first places, without
 * repair. So the building, the plant and the other ducts are the same for every router.
 * It gives, by id, the vents on other storeys that are cut off because the router missed their riser.
 */
export function layByRouter(networks: readonly StoreyNetwork[], router: RouterName | Router): Map<string, Unrouted> {
  const cutOff = new Map<string, Unrouted>();
  for (const network of networks) {
    if (network.setting.stream.system === "supply") layAgain(network, router, cutOff);
  }
  return cutOff;
}

function layAgain(network: StoreyNetwork, router: RouterName | Router, cutOff: Map<string, Unrouted>): void {
  const { job, layout, stream, level } = network.setting;
  const zone = ripUp(network);
  if (!zone) return;
  const random = streamOf(job.survey.building.options.seed, "router", stream.id, level);
  const { tree, missed } = solve(zone, router, random.next);

  const ids = new Set<string | undefined>(zone.terminals.map(({ end }) => end.id));
  const servesZone = ({ joins, children }: DuctNode): boolean => ids.has(joins) || children.some(servesZone);
  removeFrom(layout.trees, ({ top }) => servesZone(top));
  removeFrom(layout.vents, ({ id }) => ids.has(id));
  removeFrom(layout.repairs, ({ part }) => ids.has(part));
  zone.terminals.forEach(({ end }, i) => {
    const { spot, start } = end.first!;
    const attempts = missed.get(i);
    if (spot) layout.vents.push(attempts ? { ...spot, unrouted: whyMissed(attempts) } : spot);
    if (attempts && end.kind === "riser") {
      const unrouted = { ...whyMissed(attempts), upstream: true };
      for (const { id, via } of stream.vents) if (via !== level) cutOff.set(id, unrouted);
    }
    occupy(job, start?.taken ?? []);
  });
  if (!tree.children.length) return;
  const top = ductsOfPlan(network, zone, tree);
  layout.trees.push({ stream: streamKey(stream), top });
  const keepOut = ({ at, children }: DuctNode): void => {
    for (const child of children) {
      const [width, height] = [child.limit!.width, child.limit!.height].map((side) => side + 2 * zone.layers.wrap);
      occupy(job, [barBlocker("", "other ducts", at, child.at, width, height)]);
      keepOut(child);
    }
  };
  keepOut(top);
}

function whyMissed(attempts: readonly Attempt[]): Unrouted {
  const shown = attempts.slice(0, MOST_SHOWN);
  if (!shown.length) return { cause: "left out", blockedBy: [] };
  return {
    cause: shown[0].obstacle.kind,
    blockedBy: [...new Set(shown.map(({ obstacle }) => obstacle.id))].filter(Boolean),
    tried: shown.map(({ route, at, obstacle }) => (
      { route, stoppedAt: at, cause: obstacle.kind, blocker: obstacle.outline }
    )),
  };
}

function removeFrom<T>(list: T[], unwanted: (item: T) => boolean): void {
  list.splice(0, Infinity, ...list.filter((item) => !unwanted(item)));
}
