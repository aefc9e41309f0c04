import type { DuctGraphEdge } from "../analysis/duct_graph.ts";
import { Faults } from "../check/faults.ts";
import { ductFigures } from "../check/figures.ts";
import { joinParts } from "../check/joints.ts";
import { rounded } from "../geometry/rounded.ts";
import { lerp3, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { counted, grouped } from "../model/text.ts";
import { chosenGraph, DUCT_PLOT_KEYS, type DuctPlotOptions, strandsOf } from "./duct_colours.ts";
import { coordinates, markerTraces } from "./duct_traces.ts";
import { type Figure, figureOf } from "./figure.ts";
import { GRID_COLOUR } from "./palette.ts";
import type { PlotTrace } from "./plotly.ts";

const DIAGONAL = 2.25; // In the units of the camera.
const CROWDED_VENTS = 150; // With more, lines and markers are drawn finer.

/**
 * The centrelines of a building's ducts in 3D, inside the outlines of its floors. Thicker lines are larger ducts.
 *
 * @example
 * ```ts
 * import { generate, plotDucts } from "@ductwright/ductwright";
 *
 * const figure = plotDucts(generate({ seed: 7 }), { colour: "velocity", system: "supply" });
 * console.log(figure.layout.title);
 * ```
 */
export function plotDucts(building: Building, options: DuctPlotOptions = {}): Figure {
  requireBuilding(building, "plotDucts");
  requireKnownKeys("plotDucts", options, DUCT_PLOT_KEYS);
  const { colour = "system" } = options;
  const graph = chosenGraph(building, options);
  const vents = graph.nodes.filter(({ kind }) => kind === "vent").length;
  const crowded = vents > CROWDED_VENTS;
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
  const ranges = (["x", "y", "z"] as const).map((key) =>
    rangeOf(data.flatMap((trace) => trace[key] as (number | null)[]))
  );
  const [xaxis, yaxis, zaxis] = ranges.map((range, i) => (
    { title: { text: `${"xyz"[i]} (m)` }, range, gridcolor: GRID_COLOUR, zeroline: false, nticks: 7 }
  ));
  // To scale, and of one size whether it is a tower or a hall.
  const sizes = ranges.map(([low, high]) => high - low);
  const [x, y, z] = sizes.map((size) => rounded(DIAGONAL * size / Math.hypot(sizes[0], sizes[1], 1.35 * sizes[2])));
  // The graph's runs each pass through the whole of their tee, so their sum would count its inlet twice.
  const drawn = new Set([...graph.nodes.map(({ id }) => id), ...graph.edges.flatMap(({ parts }) => parts)]);
  const { ductLength } = ductFigures(
    joinParts(building.air.parts.filter(({ id }) => drawn.has(id)), new Faults()).links,
  );
  const subtitle = `${grouped(Math.round(ductLength))} m of duct and ${counted(vents, "vent")}`;
  return figureOf([`${building.name}: ducts by ${colour}`, subtitle], data, {
    height: 600,
    margin: { l: 20, r: 150, t: 65, b: 20 },
    scene: {
      aspectmode: "manual",
      aspectratio: { x, y, z },
      camera: { eye: { x: 1.05, y: -1.85, z: 1 } },
      xaxis,
      yaxis,
      zaxis,
    },
    legend: { tracegroupgap: 0 },
    coloraxis,
  });
}

function middleOf({ points }: DuctGraphEdge): Vec3 {
  const half = points.length >> 1;
  return lerp3(points[half - 1], points[half], 0.5);
}

function rangeOf(values: readonly (number | null)[]): number[] {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  return [rounded(sorted[0] - 0.3), rounded(sorted.at(-1)! + 0.3)];
}
