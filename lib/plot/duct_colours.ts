import type { DuctGraph, DuctGraphEdge, DuctGraphNode } from "../analysis/duct_graph.ts";
import { ductGraph } from "../analysis/duct_graph.ts";
import { rounded } from "../geometry/rounded.ts";
import type { AirSystem } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { colourAt, SYSTEM_COLOURS, VIRIDIS } from "./palette.ts";
import type { PlotColourAxis, PlotTrace } from "./plotly.ts";
import { flowTag, kindName, plotText, sizeTag } from "./wording.ts";

/** What the colour of a duct stands for. `pressure` is what is lost between the air mover and there. */
export type DuctColour = "system" | "flow" | "velocity" | "pressure";

/** Which ducts a plot shows, and how. */
export interface DuctPlotOptions {
  /** What their colour stands for, `system` by default. */
  readonly colour?: DuctColour;
  /** Only the networks of one system. */
  readonly system?: AirSystem;
  /** Only the network with this id. */
  readonly network?: string;
}

/** Their names. */
export const DUCT_PLOT_KEYS = ["colour", "system", "network"] as const;

/** The name and unit of each quantity. */
export const QUANTITIES = { flow: "flow (L/s)", velocity: "velocity (m/s)", pressure: "loss (Pa)" } as const;

/** Edges that one trace draws, in one colour and width. */
export interface Strand {
  readonly edges: readonly DuctGraphEdge[];
  readonly style: PlotTrace;
}

const SHADES = 24;

/** The part of a building's duct graph that the options choose. */
export function chosenGraph(building: Building, { system, network }: DuctPlotOptions): DuctGraph {
  const { nodes, edges } = ductGraph(building);
  const { networks } = building.air;
  const chosen = (item: DuctGraphNode | DuctGraphEdge): boolean =>
    item.system === (system ?? item.system) && item.network === (network ?? item.network);
  const own = edges.filter(chosen);
  const ends = new Set(own.flatMap(({ from, to }) => [from, to]));
  const graph = {
    edges: own,
    nodes: nodes.filter((node) => ends.has(node.id) || node.kind === "vent" && chosen(node)),
  };
  if (graph.nodes.length) return graph;
  const known = networks.slice(0, 8).map(({ id, system }) => `${id} (${system})`).join(", ");
  throw new Refusal(`${building.name} has no ${known ? `such ducts. Its networks include ${known}` : "ducts"}.`);
}

/** Sorts edges by colour, and by a width that grows with their size, from `thinnest` to `thickest` pixels. */
export function strandsOf(
  { nodes, edges }: DuctGraph,
  colour: DuctColour,
  [thinnest, thickest]: readonly [number, number],
): { strands: Strand[]; coloraxis?: PlotColourAxis } {
  if (colour !== "system" && !Object.hasOwn(QUANTITIES, colour)) {
    throw new Refusal(`Ducts are coloured by system, flow, velocity or pressure, not by ${colour}.`);
  }
  const pressures = new Map(nodes.map(({ id, pressure }) => [id, pressure ?? 0]));
  const valueOf = ({ flow, velocity, to }: DuctGraphEdge): number =>
    colour === "flow" ? flow * 1000 : colour === "velocity" ? velocity : pressures.get(to)!;
  const girthOf = ({ section }: DuctGraphEdge): number => section.width + section.height;
  const most = (of: typeof valueOf): number => edges.reduce((most, edge) => Math.max(most, of(edge)), 0) || 1;
  const cmax = most(valueOf);
  const largest = most(girthOf);
  const listed = new Set<string>();
  const lineOf = (edge: DuctGraphEdge): { color: string; width: number } => ({
    color: colour === "system"
      ? SYSTEM_COLOURS[edge.system]
      : colourAt(VIRIDIS, Math.round(SHADES * valueOf(edge) / cmax) / SHADES),
    width: Math.round(thinnest + (thickest - thinnest) * (girthOf(edge) / largest) ** 1.5),
  });
  const strands = [...Map.groupBy(edges, (edge) => JSON.stringify(lineOf(edge))).values()].map((own): Strand => {
    const name = colour === "system" ? own[0].system : "ducts";
    const showlegend = colour === "system" && !listed.has(name);
    listed.add(name);
    const style = { mode: "lines", name, legendgroup: name, showlegend, line: lineOf(own[0]), hoverinfo: "skip" };
    return { edges: own, style };
  });
  if (colour === "system") return { strands };
  const colorbar = { title: { text: QUANTITIES[colour] }, thickness: 14, len: 220, lenmode: "pixels", outlinewidth: 0 };
  const placed = { ...colorbar, y: 0, yanchor: "bottom" };
  return { strands, coloraxis: { colorscale: [...VIRIDIS], cmin: 0, cmax: rounded(cmax), colorbar: placed } };
}

/** What a reader learns by pointing at a run of duct. */
export function describeEdge({ system, id, section, flow, velocity, length, drop }: DuctGraphEdge): string {
  return plotText(
    `${system} duct ${id}`,
    `${sizeTag(section)} mm, ${flowTag(flow)}, ${velocity.toFixed(1)} m/s`,
    `loses ${drop.toFixed(1)} Pa in ${length.toFixed(1)} m`,
  );
}

/** What a reader learns by pointing at a vent or an air mover. */
export function describeNode(
  { kind, system, id, flow, pressure }: DuctGraphNode,
  room?: string,
  fault?: string,
): string {
  if (kind !== "vent") return plotText(`${kindName(kind)} ${id}`, flowTag(flow));
  const loss = pressure === undefined ? "" : `, ${pressure.toFixed(1)} Pa from the fan`;
  return plotText(
    fault ?? `${system} vent ${id}`,
    ...room ? [room] : [],
    (fault ? "design flow " : "") + flowTag(flow) + loss,
  );
}
