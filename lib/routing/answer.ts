import { type PlanNode, treeOfParents, treeOfPolylines } from "./plan_tree.ts";
import type { Polyline, RoutingProblem } from "./problem.ts";
import type { TrackGraph } from "./tracks/track_graph.ts";
import { Refusal } from "../geometry/refusal.ts";

const EXPECTED = "A router must return polylines, such as [[[0, 0], [4, 0]]], or one parent for each node of the " +
  "graph, with -1 for the root and for unused nodes.";
const MOST_POINTS = 5000; // Joining polylines takes time with the square of their points.
const FARTHEST = 1000; // m from the source.

/** The tree that a router's answer stands for. An answer that is neither polylines nor parents is refused. */
export function treeOfAnswer(answer: unknown, problem: RoutingProblem, graph: () => TrackGraph): PlanNode {
  if (answer instanceof Promise) {
    // Its failure would otherwise end the program before this message is seen.
    answer.catch(() => {});
    refuse("a promise", "A router cannot be async: load what it needs before it is called, and return its routes.");
  }
  if (!Array.isArray(answer) && !(ArrayBuffer.isView(answer) && "length" in answer)) refuse(shown(answer));
  const items = Array.from(answer as ArrayLike<unknown>);
  if (items.length && !Array.isArray(items[0])) return treeOnGraph(items, graph(), problem.terminals.length);
  items.forEach((line, i) => checkPolyline(line, i, problem));
  const points = items.flat().length;
  if (points > MOST_POINTS) refuse(`polylines with ${points} points`, `A zone can have at most ${MOST_POINTS}.`);
  return treeOfPolylines(items as Polyline[], problem.source, problem.terminals.map(({ at }) => at));
}

function treeOnGraph(parents: readonly unknown[], { nodes, edges }: TrackGraph, terminals: number): PlanNode {
  const stray = parents.findIndex((parent) => !Number.isInteger(parent) || (parent as number) < -1);
  if (stray >= 0) refuse(`${shown(parents[stray])} as the parent of node ${stray}`);
  if (parents.length !== nodes.length) refuse(`${parents.length} parents for a graph of ${nodes.length} nodes`);
  const widths = new Map<number, number>();
  for (const { from, to, width } of edges) {
    if (parents[from] === to) widths.set(from, width);
    if (parents[to] === from) widths.set(to, width);
  }
  // The root has no parent, whatever is given for it.
  const loose = parents.findIndex((parent, node) => node && parent !== -1 && !widths.has(node));
  if (loose >= 0) {
    refuse(
      `node ${parents[loose]} as the parent of node ${loose}, but no edge joins the two`,
      "Each parent must be at the other end of one of `edges`. To leave the graph, return polylines.",
    );
  }
  return treeOfParents(nodes, parents as number[], terminals, (node) => widths.get(node));
}

function checkPolyline(line: unknown, index: number, { source }: RoutingProblem): void {
  if (!Array.isArray(line)) refuse(`${shown(line)} as polyline ${index}`);
  for (const point of line) {
    const place = `${shown(point)} as a point of polyline ${index}`;
    if (!Array.isArray(point) || point.length !== 2 || !point.every(Number.isFinite)) {
      refuse(place, "A polyline is a list of points, and each point is [x, y] in metres.");
    }
    if (point.some((each, i) => Math.abs(each - source[i]) > FARTHEST)) {
      refuse(place, `Points are in metres, and within ${FARTHEST} m of the source.`);
    }
  }
}

function refuse(returned: string, expected: string = EXPECTED): never {
  throw new Refusal(`The router returned ${returned}. ${expected}`);
}

function shown(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 40))}`;
  if (Array.isArray(value)) return `[${value.slice(0, 4).map(shown).join(", ")}${value.length > 4 ? ", …" : ""}]`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || !value) return String(value);
  return value instanceof Map ? "a Map" : `an object with the keys {${Object.keys(value).slice(0, 4).join(", ")}}`;
}
