import { along2, direction2, distance2, left2, type Vec2 } from "../../geometry/vec2.ts";
import { distance3, flatten, lerp3, lift, type Vec3 } from "../../geometry/vec3.ts";
import { flatMap, sumOf } from "../../model/lists.ts";
import { type PlanNode, terminalsOf } from "../../routing/plan_tree.ts";
import { COLLAR, type SectionLimit } from "../../routing/runs/lanes.ts";
import { MODULE_LENGTHS } from "../../systems/casings.ts";
import { dropInlineNodes, type DuctNode, ductNode } from "../duct_tree.ts";
import { fireDampersOn } from "./fire_dampers.ts";
import type { StoreyNetwork } from "./network.ts";
import type { RippedZone, ZoneEnd } from "./zone_of.ts";

/** A duct that leaves a point of the plan, at the height `z`. */
interface Leaving {
  readonly z: number;
  readonly node: DuctNode;
}

const SAME_HEIGHT = 1e-6; // m

/** Gives a router's tree in plan its heights and its drops, and the dampers and VAV boxes that it has room for. */
export function ductsOfPlan(network: StoreyNetwork, zone: RippedZone, tree: PlanNode): DuctNode {
  const { level } = network.setting;
  const { layers, takeoff, terminals, widthFor } = zone;
  const { own, other } = layers;
  const wrap = layers.wrap || undefined;
  const flat = Math.min(own.height, other?.height ?? Infinity);
  const limitOf = (width: number, height: number): SectionLimit => ({ width: width - 2 * layers.wrap, height });
  const flowOf = (node: PlanNode): number => sumOf(terminalsOf(node), (terminal) => terminals[terminal].flow);

  // The ducts that leave a point at other heights than the one that arrives hang on a plumb duct.
  const hubAt = (at: Vec2, z: number, leaving: readonly Leaving[], axis: Vec2): DuctNode[] => {
    const sides = [1, -1].map((sign) => leaving.filter((each) => sign * (each.z - z) > SAME_HEIGHT));
    const plumbs = sides.filter((side) => side.length).map((side) => {
      const nearest = side.reduce((a, b) => Math.abs(b.z - z) < Math.abs(a.z - z) ? b : a);
      const width = Math.max(...side.map(({ node }) => node.limit!.width));
      const children = hubAt(at, nearest.z, side, axis);
      const [only] = children;
      if (children.length === 1 && distance3(only.at, lift(at, nearest.z)) < SAME_HEIGHT) return only;
      const across = lift(left2(children.length === 1 ? direction2(at, flatten(only.at)) : axis), 0);
      const level = children.length === 1 && only.at[2] === nearest.z;
      return ductNode(lift(at, nearest.z), network.setting.level, children, {
        limit: { width, height: Math.min(flat, Math.max(...side.map(({ node }) => node.limit!.height))) },
        wrap,
        across: level && leaving.length > side.length ? across : undefined,
      });
    });
    return [...leaving.filter((each) => Math.abs(each.z - z) <= SAME_HEIGHT).map(({ node }) => node), ...plumbs];
  };

  const endAt = ({ end, stub, flow }: ZoneEnd): Leaving => {
    const last = { joins: end.id, flow, branch: end.kind === "vent" };
    const height = stub && Math.abs(stub[2] - own.z) > SAME_HEIGHT ? flat : own.height;
    if (stub) {
      return { z: stub[2], node: ductNode(stub, level, [], { ...last, limit: limitOf(widthFor(flow), height), wrap }) };
    }
    const { at, neck, across } = end.first!.spot!;
    return {
      z: at[2],
      node: ductNode(at, level, [], { ...last, neck, across, limit: neck ?? limitOf(widthFor(flow), flat) }),
    };
  };

  const beyond = ({ at, children, terminal }: PlanNode, z: number, axis: Vec2): DuctNode[] =>
    hubAt(at, z, [
      ...children.map((child) => ductTo(at, child)),
      ...terminal === undefined ? [] : [endAt(terminals[terminal])],
    ], axis);

  const ductTo = (from: Vec2, node: PlanNode): Leaving => {
    const width = node.width ?? widthFor(flowOf(node));
    const direction = direction2(from, node.at);
    const length = distance2(from, node.at);
    const bridges = layers.bridgesOn(from, node.at, width);
    const points: Vec3[] = flatMap(bridges, (bridge) => {
      const [rise, fall] = [along2(from, direction, bridge.from), along2(from, direction, bridge.to)];
      return [
        ...bridge.from > 0 ? [lift(rise, own.z), lift(rise, other!.z)] : [],
        ...bridge.to < length ? [lift(fall, other!.z), lift(fall, own.z)] : [],
      ];
    });
    const z = bridges.at(-1)?.to === length ? other!.z : own.z;
    const run = { limit: limitOf(width, bridges.length ? layers.bridgeHeight(width) : own.height), wrap };
    const last = ductNode(lift(node.at, z), level, beyond(node, z, direction), run);
    return {
      z: bridges[0]?.from === 0 ? other!.z : own.z,
      node: points.reduceRight((next, at) => ductNode(at, level, [next], run), last),
    };
  };

  const source = takeoff.at(-1)!;
  const lowest = takeoff.some((at) => Math.abs(at[2] - own.z) > SAME_HEIGHT) ? flat : own.height;
  const first = { limit: { width: zone.takeoffWidth, height: lowest }, wrap, main: true };
  const children = takeoff.slice(1).reduceRight(
    (next, at) => [ductNode(at, level, next, first)],
    beyond(tree, source[2], zone.source.axis),
  );
  const top = dropInlineNodes(ductNode(takeoff[0], level, children, { wrap }));
  addModules(network, zone, top);
  return top;
}

/** Puts a fire damper in each rated wall, a VAV box before the vents that share one, and a damper before each vent. */
function addModules(
  { setting: { job, level } }: StoreyNetwork,
  { terminals, layers }: RippedZone,
  top: DuctNode,
): void {
  const endOf = new Map(terminals.map((terminal) => [terminal.end.id as string | undefined, terminal]));
  const endsBehind = (node: DuctNode): ZoneEnd[] =>
    node.children.length ? flatMap(node.children, endsBehind) : [endOf.get(node.joins)!];
  const armAt = (node: DuctNode, before: DuctNode): number =>
    Math.max(...[node, ...node.children].map((each) => each === before ? 0 : each.limit?.width ?? 0)) / 2 +
    layers.wrap + COLLAR;

  const place = (parent: DuctNode, node: DuctNode, kind: keyof typeof MODULE_LENGTHS): boolean => {
    const length = MODULE_LENGTHS[kind];
    const [from, to] = [parent.at, node.at];
    const whole = distance3(from, to);
    if (Math.abs(from[2] - to[2]) > SAME_HEIGHT) return false;
    const sweep = { origin: flatten(from), direction: direction2(flatten(from), flatten(to)), half: COLLAR };
    const taken = [
      ...job.obstacles.grid.hits({ ...sweep, bottom: from[2] - COLLAR, top: from[2] + COLLAR, from: 0, to: whole }),
      ...(node.modules ?? []).map(({ centre, length }) => {
        const middle = distance3(from, centre!);
        return { enter: middle - length / 2, exit: middle + length / 2 };
      }),
    ];
    let end = whole - (node.children.length ? armAt(node, node) + (node.limit!.width / 4) : COLLAR);
    for (const { enter, exit } of taken.sort((a, b) => b.exit - a.exit)) {
      if (exit > end - length && enter < end) end = enter;
    }
    if (end - length < armAt(parent, node)) return false;
    (node.modules ??= []).push({ kind, length, centre: lerp3(from, to, (end - length / 2) / whole) });
    node.modules.sort((a, b) => distance3(from, a.centre!) - distance3(from, b.centre!));
    return true;
  };

  const visit = (junction: DuctNode, first: DuctNode, boxed: boolean): void => {
    const chain = [junction, first];
    while (chain.at(-1)!.children.length === 1) chain.push(chain.at(-1)!.children[0]);
    const runs = chain.slice(1).map((node, i) => ({ parent: chain[i], node }));
    for (const { parent, node } of runs) {
      const dampers = Math.abs(parent.at[2] - node.at[2]) < SAME_HEIGHT
        ? fireDampersOn(job, level, parent.at, node.at)
        : [];
      if (dampers.length) node.modules = dampers;
    }
    const fit = (kind: keyof typeof MODULE_LENGTHS): boolean =>
      runs.toReversed().some(({ parent, node }) => place(parent, node, kind));
    const last = chain.at(-1)!;
    const ends = endsBehind(last);
    const [{ box, end: { module } }] = ends;
    if (!last.children.length && module) fit(module);
    const inBox = boxed || (box !== undefined && ends.every((each) => each.box === box) && fit("vavBox"));
    for (const child of last.children) visit(last, child, inBox);
  };
  for (const child of top.children) visit(top, child, false);
}
