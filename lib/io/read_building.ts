import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { type Options, parseOptions } from "../model/options.ts";
import { type Overrides, requireOverrides } from "./building/overrides.ts";
import { extensionOf, readBytes } from "./files.ts";

/** How to read a building, and the options that its air is then designed with. */
export interface ReadBuildingOptions
  extends Overrides, Pick<Options, "name" | "seed" | "router" | "air" | "climate" | "doors" | "windows" | "furniture"> {
  /** For GeoJSON: its coordinate system, as for `readFootprints`. */
  readonly crs?: string;
}

const MODEL_FORMATS = [".ifc", ".ifczip", ".geojson", ".json"] as const;

const FOR_BOTH = ["rooms", "units", "name", "seed", "router", "air", "climate"] as const;
const FOR_GEOJSON = [...FOR_BOTH, "crs", "doors", "windows", "furniture"] as const;

/**
 * Reads somebody's own building, ready for `addAir`: an architect's IFC file, or GeoJSON whose features are rooms.
 * It takes a path, the bytes of an IFC file, or parsed GeoJSON. `source.report` of the result says what was read,
 * guessed and dropped.
 *
 * @example
 * ```ts
 * import { addAir, check, readBuilding } from "@ductwright/ductwright";
 *
 * const room = (name: string, x: number) => ({
 *   type: "Feature",
 *   properties: { name },
 *   geometry: { type: "Polygon", coordinates: [[[x, 0], [x + 4, 0], [x + 4, 5], [x, 5], [x, 0]]] },
 * });
 * const features = [room("Living room", 0), room("Kitchen", 4), room("Bathroom", 8)];
 * const shell = await readBuilding({ type: "FeatureCollection", features }, { crs: "metres" });
 * console.log(shell.source?.report, check(addAir(shell)).connected);
 * ```
 */
export async function readBuilding(
  source: string | Uint8Array | object,
  options: ReadBuildingOptions = {},
): Promise<Building> {
  if (!source || (typeof source !== "string" && typeof source !== "object")) {
    throw new Refusal('readBuilding takes a path, as in readBuilding("architect.ifc").');
  }
  const isPath = typeof source === "string";
  const isIfc = isPath
    ? extensionOf(source, MODEL_FORMATS, "a model").startsWith(".ifc")
    : source instanceof Uint8Array;
  requireKnownKeys(isIfc ? "An IFC model" : "A plan in GeoJSON", options, isIfc ? FOR_BOTH : FOR_GEOJSON);
  const { rooms, units, crs, ...rest } = options;
  const overrides = { rooms, units };
  requireOverrides(overrides);
  const resolved = parseOptions(rest);
  if (isIfc && resolved.air.voidDepth !== undefined) {
    throw new Refusal("air.voidDepth would change the architect's ceilings. Leave it out.");
  }
  const name = isPath ? source.replace(/^.*[\\/]|\.[^.]*$/g, "") : undefined;
  if (!isIfc) {
    const { buildingOfRooms } = await import("./building/from_geojson.ts");
    return showBuilding(await buildingOfRooms(source, crs, resolved, overrides, name ?? "Floor plan"));
  }
  const { withIfc } = await import("./ifc/reading/ifc_model.ts");
  const { drawingOf } = await import("./building/drawing.ts");
  const { buildingOfDrawing } = await import("./building/from_ifc.ts");
  const drawing = await withIfc(isPath ? readBytes(source) : source as Uint8Array, drawingOf);
  return showBuilding(buildingOfDrawing(drawing, resolved, overrides, name ?? drawing.name ?? "Building"));
}
