import type { DuctGraph, DuctGraphEdge, DuctGraphNode } from "../analysis/duct_graph.ts";
import { check } from "../check/check.ts";
import { rounded } from "../geometry/rounded.ts";
import type { Building } from "../model/building.ts";
import { describeEdge, describeNode } from "./duct_colours.ts";
import { FAULT_COLOUR, INK } from "./palette.ts";
import type { PlotMarker, PlotTrace } from "./plotly.ts";

/** A point of a flat plot or of one in 3D. */
export type Point = readonly number[];

/** Points as the `type` and coordinates of a trace. `null` makes a gap. */
export function coordinates(points: readonly (Point | null)[], dimensions: 2 | 3): PlotTrace {
  const [x, y, z] = [0, 1, 2].map((i) => points.map((point) => point && rounded(point[i], 2)));
  return dimensions === 3 ? { type: "scatter3d", x, y, z } : { type: "scatter", x, y };
}

/** The markers of a duct graph: its air movers and vents, and an unseen one on each edge for its hover text. */
export function markerTraces(
  building: Building,
  { nodes, edges }: DuctGraph,
  place: { node(node: DuctGraphNode): Point; edge(edge: DuctGraphEdge): Point; dimensions: 2 | 3; size: number },
  colourBar: boolean,
): PlotTrace[] {
  const rooms = new Map(building.spaces.map(({ id, name }) => [id, name]));
  const { dimensions, size } = place;
  const faults = check(building).faults.filter(({ kind }) => kind === "unconnected-vent");
  const stranded = new Map(faults.map(({ ids, message }) => [ids[0], message]));
  const trace = (name: string, own: readonly DuctGraphNode[], marker: PlotMarker): PlotTrace => ({
    ...coordinates(own.map(place.node), dimensions),
    mode: "markers",
    name,
    marker,
    hoverinfo: "text",
    hovertext: own.map((node) => describeNode(node, rooms.get(node.space!), stranded.get(node.id))),
  });
  const vents = nodes.filter(({ kind }) => kind === "vent");
  const reached = vents.filter(({ id }) => !stranded.has(id));
  const missed = vents.filter(({ id }) => stranded.has(id));
  const movers = nodes.filter(({ kind }) => !["vent", "tee", "end"].includes(kind));
  const hover: PlotTrace = {
    ...coordinates(edges.map(place.edge), dimensions),
    mode: "markers",
    showlegend: false,
    // plotly draws a colour bar only for a trace that uses the colour axis.
    marker: { opacity: 0, size: 4, ...colourBar && { color: edges.map(() => 0), coloraxis: "coloraxis" } },
    hoverinfo: "text",
    hovertext: edges.map(describeEdge),
  };
  return [
    trace("vents", reached, { size, color: "#ffffff", line: { color: INK, width: 1.2 } }),
    trace("air movers", movers, { size: 1.7 * size, color: INK, symbol: "square" }),
    trace("unconnected", missed, { size: 1.3 * size, color: FAULT_COLOUR, symbol: "x" }),
    hover,
  ].filter(({ x }) => x!.length);
}
