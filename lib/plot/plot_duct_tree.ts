import type { DuctGraph, DuctGraphEdge, DuctGraphNode } from "../analysis/duct_graph.ts";
import { driversOf } from "../analysis/movers.ts";
import { rounded } from "../geometry/rounded.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Building } from "../model/building.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { chosenGraph, DUCT_PLOT_KEYS, type DuctPlotOptions, strandsOf } from "./duct_colours.ts";
import { coordinates, markerTraces } from "./duct_traces.ts";
import { axisOf, type Figure, figureOf } from "./figure.ts";
import type { PlotTrace } from "./plotly.ts";
import { flowTag, kindName, plotText } from "./wording.ts";

const ROW = 17; // Pixels for each vent.
const MOST_NAMED = 64; // With more vents, the rows shrink and have no names.

/**
 * The ducts as schematic trees, with a row for each vent, placed by its distance along the duct from the air mover.
 *
 * @example
 * ```ts
 * import { generate, plotDuctTree } from "@ductwright/ductwright";
 *
 * const figure = plotDuctTree(generate({ seed: 7 }), { colour: "flow" });
 * console.log(figure.layout.title);
 * ```
 */
export function plotDuctTree(building: Building, options: DuctPlotOptions = {}): Figure {
  requireBuilding(building, "plotDuctTree");
  requireKnownKeys("plotDuctTree", options, DUCT_PLOT_KEYS);
  const { colour = "system" } = options;
  const graph = asTrees(chosenGraph(building, options), driversOf(building.air));
  const { places, rows } = layOut(graph);
  const named = rows <= MOST_NAMED;
  const { strands, coloraxis } = strandsOf(graph, colour, named ? [2, 7] : [1, 4]);
  const lineOf = ({ from, to }: DuctGraphEdge): Vec2[] => {
    const start = places.get(from)!;
    const end = places.get(to)!;
    return [start, [start[0], end[1]], end];
  };
  const rooms = new Map(building.spaces.map(({ id, name }) => [id, name]));
  const inner = new Set(graph.edges.map(({ from }) => from));
  const ends = named ? graph.nodes.filter(({ id, kind }) => kind !== "end" && !inner.has(id)) : [];
  const nameOf = ({ id, kind, space }: DuctGraphNode): string =>
    kind === "vent" ? rooms.get(space!) ?? (building.region ? id : "Outdoors") : kindName(kind);
  const data: PlotTrace[] = [
    ...strands.map(({ edges, style }) => ({
      ...coordinates(edges.flatMap((edge) => [...lineOf(edge), null]), 2),
      ...style,
    })),
    ...markerTraces(building, graph, {
      node: ({ id }) => places.get(id)!,
      edge: ({ to, length }) => [places.get(to)![0] - length / 2, places.get(to)![1]],
      dimensions: 2,
      size: named ? 7 : 3,
    }, !!coloraxis),
    {
      ...coordinates(ends.map(({ id }) => places.get(id)!), 2),
      mode: "markers+text",
      marker: { opacity: 0, size: 10 },
      text: ends.map((node) => plotText(`${nameOf(node)} · ${flowTag(node.flow)}`)),
      textposition: "middle right",
      textfont: { size: 11 },
      showlegend: false,
      hoverinfo: "skip",
    },
  ];
  const farthest = [...places.values()].reduce((most, [x]) => Math.max(most, x), 1);
  return figureOf(
    [`${building.name}: duct tree by ${colour}`, "A row for each vent. Thicker lines are larger ducts."],
    data,
    {
      height: Math.max(430, 130 + ROW * Math.min(rows, MOST_NAMED)),
      margin: { l: 25, r: 150, t: 70, b: 55 },
      xaxis: axisOf("distance along the duct from the air mover (m)", {
        range: [rounded(-0.03 * farthest), rounded(farthest * (named ? 1.3 : 1.03))],
      }),
      yaxis: { visible: false, range: [rows, -1] },
      legend: { tracegroupgap: 0 },
      coloraxis,
    },
  );
}

// Risers that feed many units would tie their trees together. So each ends at a copy of the unit, as at a vent.
function asTrees({ nodes, edges }: DuctGraph, drivers: ReadonlySet<string | undefined>): DuctGraph {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const copies: DuctGraphNode[] = [];
  const cut = edges.map((edge) => {
    if (!drivers.has(edge.to)) return edge;
    const to = `${edge.to} (${edge.system})`;
    copies.push({ ...byId.get(edge.to)!, id: to, flow: edge.flow });
    return { ...edge, to };
  });
  const joined = new Set(cut.map(({ from }) => from));
  return { nodes: [...nodes.filter(({ id }) => !drivers.has(id) || joined.has(id)), ...copies], edges: cut };
}

// Each fork stays on the row of its longest branch, and its other branches go below. No lines cross, because the
// branches that leave later lie between.
function layOut({ nodes, edges }: DuctGraph): { places: Map<string, Vec2>; rows: number } {
  const leaving = Map.groupBy(edges, ({ from }) => from);
  const entered = new Set(edges.map(({ to }) => to));
  const places = new Map<string, Vec2>();
  const reaches = new Map<string, number>();
  const reachOf = ({ to, length }: DuctGraphEdge): number => {
    if (!reaches.has(to)) reaches.set(to, 0).set(to, Math.max(0, ...(leaving.get(to) ?? []).map(reachOf)));
    return length + reaches.get(to)!;
  };
  let rows = 0;
  const visit = (id: string, x: number): void => {
    if (places.has(id)) return;
    places.set(id, [x, rows]);
    const branches = (leaving.get(id) ?? []).toSorted((a, b) => reachOf(b) - reachOf(a));
    for (const { to, length } of branches) visit(to, x + length);
    if (!branches.length) rows++;
  };
  const roots = nodes.filter(({ id }) => !entered.has(id)).sort((a, b) => b.flow - a.flow);
  for (const { id } of [...roots.filter(({ id }) => leaving.has(id)), ...roots, ...nodes]) visit(id, 0);
  return { places, rows };
}
