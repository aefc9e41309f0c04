import type { DuctGraphEdge } from "../analysis/duct_graph.ts";
import { lerp3, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import { counted } from "../model/display.ts";
import { chosenGraph, type DuctPlotOptions, strandsOf } from "./duct_colours.ts";
import { coordinates, markerTraces } from "./duct_traces.ts";
import { type Figure, figureOf } from "./figure.ts";
import { GRID_COLOUR } from "./palette.ts";
import type { PlotTrace } from "./plotly.ts";

/** The centrelines of a building's ducts in 3D, inside the outlines of its floors. Thicker lines are larger ducts. */
export function plotDucts(building: Building, options: DuctPlotOptions = {}): Figure {
  const { colour = "system" } = options, graph = chosenGraph(building, options);
  const vents = graph.nodes.filter(({ kind }) => kind === "vent").length, crowded = vents > 150;
  const { strands, coloraxis } = strandsOf(graph, colour, crowded ? [2, 7] : [3, 11]);
  const outlines = building.storeys.flatMap(({ outline: { outer, holes }, elevation }) =>
    [outer, ...holes].flatMap((ring) => [...[...ring, ring[0]].map((point) => lift(point, elevation)), null])
  );
  const floors = { mode: "lines", name: "floors", line: { color: "#b9bcc2", width: 2 }, hoverinfo: "skip" };
  const data: PlotTrace[] = [
    { ...coordinates(outlines, 3), ...floors },
    ...strands.map(({ edges, style }) => ({
      ...coordinates(edges.flatMap(({ points }) => [...points, null]), 3),
      ...style,
    })),
    ...markerTraces(
      building,
      graph,
      { node: ({ at }) => at, edge: middleOf, dimensions: 3, size: crowded ? 2 : 3.5 },
      !!coloraxis,
    ),
  ];
  const axis = (text: string): unknown => ({ title: { text }, gridcolor: GRID_COLOUR, zeroline: false });
  const length = graph.edges.reduce((sum, edge) => sum + edge.length, 0);
  const subtitle = `${Math.round(length).toLocaleString("en")} m of duct and ${counted(vents, "vent")}`;
  return figureOf([`${building.name}: ducts by ${colour}`, subtitle], data, {
    height: 600,
    margin: { l: 20, r: 150, t: 65, b: 20 },
    scene: {
      aspectmode: "data",
      camera: { eye: { x: 1.05, y: -1.85, z: 1 } },
      xaxis: axis("x (m)"),
      yaxis: axis("y (m)"),
      zaxis: axis("z (m)"),
    },
    legend: { tracegroupgap: 0 },
    coloraxis,
  });
}

function middleOf({ points }: DuctGraphEdge): Vec3 {
  const half = points.length >> 1;
  return lerp3(points[half - 1], points[half], 0.5);
}
