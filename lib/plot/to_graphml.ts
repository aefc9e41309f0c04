import type { DuctGraph } from "../analysis/duct_graph.ts";
import { Refusal } from "../model/errors.ts";
import { described, requireSettled } from "../model/require_building.ts";
import { escapeXml } from "../model/text.ts";

type Attributes = Record<string, string | number | undefined>;

const WHOLE_NUMBERS = ["storey", "bends"];

/**
 * A duct graph as GraphML, in the model's units. Edges point away from the air mover.
 *
 * @example
 * ```ts
 * import { ductGraph, generate, toGraphml } from "@ductwright/ductwright";
 *
 * console.log(toGraphml(ductGraph(generate({ seed: 7 }))).slice(0, 200));
 * ```
 */
export function toGraphml(graph: DuctGraph): string {
  requireSettled(graph, "toGraphml");
  if (!Array.isArray(graph?.nodes)) {
    throw new Refusal(`toGraphml takes the result of ductGraph(building), and was given ${described(graph)}.`);
  }
  const { nodes, edges } = graph;
  const nodeData = nodes.map(({ id: _, at: [x, y, z], ...rest }): Attributes => ({ ...rest, x, y, z }));
  const edgeData = edges.map(({ system, network, section, flow, velocity, length, bends, drop, parts }): Attributes => (
    { system, network, ...section, flow, velocity, length, bends, drop, parts: parts.join(" ") }
  ));
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`,
    ...keysOf("node", nodeData),
    ...keysOf("edge", edgeData),
    `<graph edgedefault="directed">`,
    ...nodes.map(({ id }, i) => `<node id="${escapeXml(id)}">${dataOf("node", nodeData[i])}</node>`),
    ...edges.map(({ id, from, to }, i) =>
      `<edge id="${escapeXml(id)}" source="${escapeXml(from)}" target="${escapeXml(to)}">` +
      `${dataOf("edge", edgeData[i])}</edge>`
    ),
    "</graph>",
    "</graphml>\n",
  ].join("\n");
}

const entriesOf = (data: Attributes): [string, unknown][] => Object.entries(data).filter(([, v]) => v !== undefined);

function keysOf(owner: string, all: readonly Attributes[]): string[] {
  return [...new Map(all.flatMap(entriesOf))].map(([name, value]) => {
    const type = typeof value === "string" ? "string" : WHOLE_NUMBERS.includes(name) ? "int" : "double";
    return `<key id="${owner}-${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>`;
  });
}

function dataOf(owner: string, data: Attributes): string {
  return entriesOf(data).map(([name, value]) => `<data key="${owner}-${name}">${escapeXml(String(value))}</data>`)
    .join("");
}
