import { left2 } from "../../geometry/vec2.ts";
import { distance3, lerp3, lift, type Vec3 } from "../../geometry/vec3.ts";
import { flatMap, groupBy } from "../../model/lists.ts";
import { isLevel, type Run } from "../../routing/runs/run_tree.ts";
import { type DuctNode, ductNode, type ModuleWish } from "../duct_tree.ts";
import { fireDampersIn } from "./fire_dampers.ts";
import { type StoreyNetwork, wrapOf } from "./network.ts";

const SAME_PLACE = 1e-6; // m

/** The trees of centrelines that leave the sources of a network. A trunk ends at the last duct that leaves it. */
export function centrelinesOf(network: StoreyNetwork): DuctNode[] {
  const { level, stream, layers } = network.setting;
  const wrap = wrapOf(stream, layers) || undefined;
  const childrenOf = groupBy(network.tree.runs, ({ parent }) => parent);

  const nodesAlong = (run: Run): DuctNode[] => {
    const leaf = network.leaves.get(run);
    const pointAt = (distance: number): Vec3 =>
      distance >= run.length - SAME_PLACE ? run.to : lerp3(run.from, run.to, distance / run.length);
    const stops: { at: number; children: DuctNode[] }[] = [];
    for (const child of (childrenOf.get(run) ?? []).toSorted((a, b) => a.leavesAt - b.leavesAt)) {
      const nodes = nodesAlong(child);
      if (!nodes.length) continue;
      if (stops.length && child.leavesAt - stops.at(-1)!.at < SAME_PLACE) stops.at(-1)!.children.push(...nodes);
      else stops.push({ at: child.leavesAt, children: nodes });
    }
    const modules = fireDampersIn(run.from, run.to, run.walls);
    let joins: Partial<DuctNode> = {};
    if (leaf) {
      const { end, spot, module, behind } = leaf;
      const children = behind ? flatMap(centrelinesOf(behind), (top) => top.children) : [];
      const last = { joins: end.id, flow: end.flow, branch: end.kind === "vent" };
      if (spot && distance3(spot.at, run.to) > SAME_PLACE) {
        const { neck, across } = spot;
        children.push(ductNode(spot.at, level, [], { ...last, neck, across, limit: neck ?? run.limit }));
      } else if (!behind) joins = last;
      if (!behind || children.length) stops.push({ at: run.length, children });
      if (module) {
        modules.push({
          kind: end.module!,
          length: module.to - module.from,
          centre: pointAt((module.from + module.to) / 2),
        });
      }
    }
    // A plumb duct that leaves a tee stands so that it can bend into the duct after it.
    const across = !isLevel(run) && run.parent && run.leavesAt < run.parent.length
      ? lift(left2(run.direction), 0)
      : undefined;
    return stops.reduceRight((next: DuctNode[], { at, children }, i) => {
      const within = ({ centre }: ModuleWish): boolean => {
        const distance = distance3(run.from, centre!);
        return distance < at && distance > (stops[i - 1]?.at ?? 0);
      };
      const own = modules.filter(within).sort((a, b) =>
        distance3(run.from, a.centre!) - distance3(run.from, b.centre!)
      );
      const common = {
        limit: run.limit,
        wrap,
        across,
        main: network.trunks.has(run),
        modules: own.length ? own : undefined,
      };
      return [ductNode(pointAt(at), level, [...next, ...children], next.length ? common : { ...common, ...joins })];
    }, []);
  };

  const tops = groupBy(childrenOf.get(undefined) ?? [], ({ from }) => from);
  return flatMap([...tops], ([at, runs]) => {
    const children = flatMap(runs, nodesAlong);
    return children.length ? [ductNode(at, level, children, { wrap })] : [];
  });
}
