import { type DuctGraph, ductGraph } from "../analysis/duct_graph.ts";
import { scheduleOf, type ScheduleOptions } from "../analysis/schedules.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireSettled } from "../model/require_building.ts";
import type { PlanOptions } from "../plot/drawing/storey.ts";
import type { Figure } from "../plot/figure.ts";
import type { ViewerOptions } from "../plot/to_html.ts";
import { extensionOf } from "./files.ts";
import type { GltfOptions } from "./gltf/to_gltf.ts";
import { protectSweep } from "./sweep_files.ts";
import { writeWhole } from "./whole_files.ts";

/** What drawings (.svg, .dxf), glTF files, the viewer and a building's CSV show. Other formats take no options. */
export type SaveOptions = PlanOptions & GltfOptions & ViewerOptions & ScheduleOptions;

type Content = string | Uint8Array;
type Writers<T> = Record<string, (value: T, options: SaveOptions) => Content | Promise<Content>>;

const json = (value: unknown): string => `${JSON.stringify(value)}\n`;

// Each writer is loaded when it is first used, so that a command starts fast.
const TABLE: Writers<readonly object[]> = {
  ".csv": async (rows) => (await import("./csv.ts")).toCsv(rows),
  ".json": json,
};

const GRAPH: Writers<DuctGraph> = {
  ".graphml": async (graph) => (await import("../plot/to_graphml.ts")).toGraphml(graph),
  ".json": json,
};

const FIGURE: Writers<Figure> = {
  ".html": async (figure) => (await import("../plot/figure_to_html.ts")).figureToHtml(figure),
  ".svg": async (figure) => (await import("../plot/figure_to_svg.ts")).figureToSvg(figure),
  ".json": json,
};

const BUILDING: Writers<Building> = {
  ".ifc": async (building) => (await import("./ifc/to_ifc.ts")).toIfc(building),
  ".glb": async (building, options) => (await import("./gltf/to_gltf.ts")).toGlb(building, options),
  ".gltf": async (building, options) => (await import("./gltf/to_gltf.ts")).toGltf(building, options),
  ".svg": async (building, options) => (await import("../plot/to_svg.ts")).toSvg(building, options),
  ".dxf": async (building, options) => (await import("./dxf/to_dxf.ts")).toDxf(building, options),
  ".html": async (building, options) => (await import("../plot/to_html.ts")).toHtml(building, options),
  ".json": json,
  ".csv": (building, options) => {
    requireKnownKeys("Saving a building as .csv", options, ["schedule"]);
    return TABLE[".csv"](scheduleOf(building, options), {});
  },
  ".graphml": (building) => GRAPH[".graphml"](ductGraph(building), {}),
};

/** The extensions under which a building can be saved. */
export const BUILDING_FORMATS: readonly string[] = Object.keys(BUILDING);

/**
 * Writes a file whole or not at all, in the format that its extension names. It replaces any file but the
 * result of a sweep.
 *
 * - A building: .ifc, .glb, .gltf, .svg, .dxf, .html (a 3D viewer), .json (the model), .csv (a schedule) or
 *   .graphml.
 * - A figure: .html, .svg or .json.
 * - A duct graph: .graphml or .json.
 * - A list of rows: .csv or .json.
 *
 * @example
 * ```ts
 * import { generate, save } from "@ductwright/ductwright";
 *
 * const house = generate({ seed: 7 });
 * await save(house, "house.ifc");
 * await save(house, "ground.svg", { storey: 0 });
 * ```
 */
export async function save(
  value: Building | Figure | DuctGraph | readonly object[],
  path: string,
  options: SaveOptions = {},
): Promise<void> {
  const content = await contentOf(value, path, options);
  protectSweep(path);
  writeWhole([[path, content]]);
}

/** What `save` would write. */
export async function contentOf(
  value: Parameters<typeof save>[0],
  path: string,
  options: SaveOptions = {},
): Promise<Content> {
  const write = <T>(writers: Writers<T>, item: T, what: string): Content | Promise<Content> => {
    const extension = extensionOf(path, Object.keys(writers), what);
    const writer = writers[extension];
    // A writer that takes options checks them itself.
    if (writer.length < 2) requireKnownKeys(`Saving ${what} as ${extension}`, options, []);
    return writer(item, options);
  };
  if (typeof value !== "object" || value === null || typeof path !== "string") {
    throw new Refusal('save takes what to save and then a path, as in save(building, "house.ifc").');
  }
  requireSettled(value, "save");
  if ("format" in value) return await write(BUILDING, value, "a building");
  if ("layout" in value) return await write(FIGURE, value, "a figure");
  if ("nodes" in value) return await write(GRAPH, value, "a duct graph");
  if (Array.isArray(value)) return await write(TABLE, value, "a table");
  throw new Refusal("save takes a building, a figure, a duct graph or a list of rows, such as a sweep's rows.");
}
