import { left2 } from "../../geometry/vec2.ts";
import { distance3, lift, type Vec3 } from "../../geometry/vec3.ts";
import { flatMap, groupBy } from "../../model/lists.ts";
import type { AirStream, Riser } from "../../systems/design.ts";
import { MODULE_LENGTHS } from "../../systems/casings.ts";
import { type DuctNode, ductNode, type ModuleWish } from "../duct_tree.ts";
import type { JobSite } from "../layout.ts";
import { fireDampersOn } from "../route/fire_dampers.ts";
import { wrapOf } from "../route/network.ts";
import type { PlacedPort } from "../sites/place_unit.ts";

/** The port of a unit that stands against another unit's riser. */
export interface FacingPort {
  readonly key: string;
  readonly stream: AirStream;
  readonly storey: number;
  readonly port: PlacedPort;
}

const SAME_PLACE = 1e-6; // m

/**
 * Joins the trees of a stream on all its storeys, by its riser, into one tree from its port. Gives the node at the
 * port, which has one child, or undefined if the stream reaches nothing.
 */
export function streamTree(
  job: JobSite,
  stream: AirStream,
  { storey, port }: Pick<FacingPort, "storey" | "port">,
  riser: Riser | undefined,
  tops: readonly DuctNode[],
  facing: readonly FacingPort[],
): DuctNode | undefined {
  const wrap = Math.max(0, ...tops.map((top) => top.wrap ?? 0)) || undefined;
  const takeoffs = riser
    ? [
      ...flatMap(tops.filter((top) => isOn(riser, top)), (top) => takeoffsOf(riser, top)),
      ...facing.map((each) => stubTo(job, riser, each)),
    ]
    : [];
  const modules: ModuleWish[] | undefined = stream.module &&
    [{ kind: stream.module, length: MODULE_LENGTHS[stream.module] }];
  const { limit } = stream.port;
  let first: DuctNode[];
  if (!stream.facesRiser) {
    const [top] = tops.filter((each) => !riser || !isOn(riser, each));
    const fed = top && withRiser(top, riser, takeoffs);
    first = !fed
      ? []
      : distance3(fed.at, port.at) < SAME_PLACE
      ? fed.children
      : [ductNode(fed.at, storey, fed.children, { limit, wrap, modules })];
  } else if (port.direction[2] !== 0) {
    first = chainsFrom(riser!, port.at[2], takeoffs);
    if (first.length) first[0].modules = modules;
  } else {
    const at = lift(riser!.at, port.at[2]);
    const chains = chainsFrom(riser!, at[2], takeoffs);
    if (chains.length) chains[0].modules = modules;
    const dampers = fireDampersOn(job, storey, port.at, at);
    const layers = job.design.layers.filter((layer) => layer.storey === storey);
    first = chains.length
      ? [ductNode(at, storey, chains, { limit, wrap: wrapOf(stream, layers), modules: dampers })]
      : [];
  }
  return first.length ? ductNode(port.at, storey, first) : undefined;
}

function isOn(riser: Riser, { at }: DuctNode): boolean {
  return Math.abs(at[0] - riser.at[0]) + Math.abs(at[1] - riser.at[1]) < SAME_PLACE;
}

// The stack to a cowl stands over its riser, and is no part of it.
function plumbsOf(riser: Riser, { children }: DuctNode): DuctNode[] {
  return children.filter((child) => isOn(riser, child) && (child.joins ?? riser.id) === riser.id);
}

/** A router's duct may change its layer where the riser stands. It then leaves the riser itself at that height. */
function takeoffsOf(riser: Riser, node: DuctNode): DuctNode[] {
  const plumb = plumbsOf(riser, node);
  const children = node.children.filter((child) => !plumb.includes(child));
  return [...children.length ? [{ ...node, children }] : [], ...flatMap(plumb, (child) => takeoffsOf(riser, child))];
}

/** The runs of a riser up and down from a height, through the nodes at which ducts leave it. */
function chainsFrom({ at, front, limit }: Riser, z: number, takeoffs: readonly DuctNode[]): DuctNode[] {
  const across: Vec3 = lift(left2(front), 0);
  const nodes = [...groupBy(takeoffs, (top) => Math.round(top.at[2] / 1e-4)).values()].map((same) =>
    ductNode(lift(at, same[0].at[2]), same[0].storey, flatMap(same, ({ children }) => children), {
      limit,
      across,
      wrap: same[0].wrap,
    })
  ).sort((a, b) => a.at[2] - b.at[2]);
  const ways = [nodes.filter((node) => node.at[2] > z), nodes.filter((node) => node.at[2] <= z).reverse()];
  for (const way of ways) way.slice(1).forEach((node, i) => way[i].children.unshift(node));
  return flatMap(ways, (way) => way.slice(0, 1));
}

/** Hangs a riser's runs on the leaf of a tree that stands for it. A duct that then leads nowhere is left out. */
function withRiser(node: DuctNode, riser: Riser | undefined, takeoffs: readonly DuctNode[]): DuctNode | undefined {
  if (!riser) return node;
  const endsInRiser = (each: DuctNode): boolean =>
    isOn(riser, each) && (each.joins === riser.id || each.children.some(endsInRiser));
  if (endsInRiser(node)) {
    const plumb = plumbsOf(riser, node);
    const all = [...takeoffs, ...flatMap(plumb, (child) => takeoffsOf(riser, child))];
    node.joins = undefined;
    node.children = [...node.children.filter((child) => !plumb.includes(child)), ...chainsFrom(riser, node.at[2], all)];
  } else if (node.joins) return node;
  else node.children = flatMap(node.children, (child) => withRiser(child, riser, takeoffs) ? [child] : []);
  return node.children.length ? node : undefined;
}

function stubTo(job: JobSite, riser: Riser, { key, stream, storey, port }: FacingPort): DuctNode {
  const at = lift(riser.at, port.at[2]);
  const modules = fireDampersOn(job, storey, at, port.at);
  return ductNode(at, storey, [
    ductNode(port.at, storey, [], { joins: key, flow: stream.flow, limit: stream.port.limit, modules }),
  ]);
}
