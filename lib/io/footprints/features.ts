import { z } from "zod";
import type { Ring } from "../../geometry/polygon.ts";
import { Refusal } from "../../model/errors.ts";
import { GREATEST_HEIGHT, MOST_STOREYS } from "../../model/limits.ts";

/** One outline of a file, in the file's own coordinates. The first ring is the outer one. */
export interface Outline {
  readonly id: string;
  /** The id of the feature, of which it may be one part. */
  readonly feature: string;
  readonly rings: unknown;
  readonly levels?: number;
  /** In metres. */
  readonly height?: number;
  /** The properties of its feature, with their keys in lower case. */
  readonly tags: Readonly<Json>;
}

type Json = Record<string, unknown>;

// Where OpenStreetMap tools, GDAL, ArcGIS and the Dutch BAG keep a feature's id.
const ID_KEYS = ["id", "@id", "osm_id", "osm_way_id", "identificatie", "fid", "gid", "objectid"];
const LEVEL_KEYS = ["building:levels", "levels", "building_levels", "num_floors"];
const HEIGHT_KEYS = ["height", "building:height", "building_height", "height_m", "measuredheight", "render_height"];
// Metres, or feet and inches, as OpenStreetMap writes them: 12, 12.5 m, 40 ft, 40'6".
const HEIGHT = /^(\d+(?:[.,]\d+)?)\s*(?:m|met(?:er|re)s?|(ft|feet|')\s*(?:(\d+)\s*(?:in|"))?)?$/i;
const METRES_PER_FOOT = 0.3048;
const LOWEST = 2; // m. Data sets write -1, 0 or 1 for a height that they do not know.

const number = z.union([z.number(), z.string().trim().min(1).transform(Number).pipe(z.number())]);
const ringsSchema = z.array(z.array(z.tuple([number, number], z.unknown())).min(3)).min(1);

/** The outlines in GeoJSON of any kind, or in a list of points. Points and open lines are left out. */
export function outlinesOf(json: unknown): Outline[] {
  if (isPointList(json)) return [{ id: "1", feature: "1", rings: [json], tags: {} }];
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  const unique = (wanted: string): string => {
    let id = wanted;
    while (taken.has(id)) {
      repeats.set(wanted, (repeats.get(wanted) ?? 1) + 1);
      id = `${wanted}~${repeats.get(wanted)}`;
    }
    taken.add(id);
    return id;
  };
  return itemsOf(json).flatMap(featuresOf).flatMap((item, position) => {
    const properties = objectOf(item.properties);
    const tags = lowerKeys({ ...objectOf(properties.tags), ...properties });
    const parts = polygonsOf("geometry" in item ? item.geometry : item, tags);
    if (!parts.length) return [];
    const given = [item.id, ...ID_KEYS.map((key) => tags[key])].find(isText);
    const feature = unique(String(given ?? position + 1));
    const levels = levelsOf(tags);
    return parts.map((rings, i) => ({
      id: parts.length > 1 ? unique(`${feature}:${i + 1}`) : feature,
      feature,
      rings,
      levels,
      height: heightOf(tags),
      tags,
    }));
  });
}

/** The coordinate systems that GeoJSON names, on a collection, a feature or a geometry. */
export function declaredSystems(json: unknown): string[] {
  const holders = itemsOf(json).flatMap((item) => [item, ...featuresOf(item)]);
  const declared = holders.flatMap(({ crs, geometry }) => crs ?? objectOf(geometry).crs ?? []);
  const nameOf = (crs: unknown): string => {
    const { name, code, href } = objectOf(objectOf(crs).properties);
    const given = name ?? code ?? href ?? crs;
    return typeof given === "string" ? given : JSON.stringify(given);
  };
  return [...new Set(declared.map(nameOf))];
}

/** Whether a value is a bare list of points, which is in metres, as the `footprint` option is. */
export function isPointList(json: unknown): boolean {
  return Array.isArray(json) && Array.isArray(json[0]) && !Array.isArray(json[0][0]);
}

/** An outline's rings without their heights and closing points. */
export function ringsOf({ id, rings }: Outline): Ring[] {
  const result = ringsSchema.safeParse(rings);
  if (!result.success) {
    throw new Refusal(`Outline ${id} is broken: each ring needs three or more points, each of two numbers. Mend it.`);
  }
  return result.data.map((ring) => (isClosed(ring) ? ring.slice(0, -1) : ring).map(([x, y]) => [x, y]));
}

// A file holds one GeoJSON object, or a list of them.
function itemsOf(json: unknown): Json[] {
  return (Array.isArray(json) ? json : [json]).map(objectOf);
}

function featuresOf(item: Json): Json[] {
  return item.features ? listOf(item.features).map(objectOf) : [item];
}

function polygonsOf(geometry: unknown, tags: Json, depth = 0): unknown[] {
  const { type, coordinates, geometries } = objectOf(geometry);
  // A roundabout or a fence is a closed line too.
  const isBuilding = "building" in tags || !("highway" in tags || "barrier" in tags);
  const closed = (lines: unknown[]): unknown[] => isBuilding ? lines.filter(isClosed).map((line) => [line]) : [];
  switch (typeof type === "string" && type.toLowerCase()) {
    case "polygon":
      return listOf(coordinates).length ? [coordinates] : [];
    case "multipolygon":
      return listOf(coordinates);
    case "linestring":
      return closed([coordinates]);
    case "multilinestring":
      return closed(listOf(coordinates));
    case "geometrycollection":
      return depth < 8 ? listOf(geometries).flatMap((inner) => polygonsOf(inner, tags, depth + 1)) : [];
    default:
      return [];
  }
}

// OpenStreetMap has "3;4" for parts of different heights, and "2.5" for a half storey in the roof.
function levelsOf(tags: Json): number | undefined {
  const given = LEVEL_KEYS.map((key) => tags[key]).find(isText);
  const most = String(given).split(";").reduce((most, text) => Math.max(most, Math.floor(parseFloat(text))), 0);
  return most >= 1 && most <= MOST_STOREYS ? most : undefined;
}

function heightOf(tags: Json): number | undefined {
  const heights = HEIGHT_KEYS.map((key) => tags[key]).filter(isText).map((given) => {
    const [, amount = "", feet, inches = 0] = String(given).trim().match(HEIGHT) ?? [];
    const value = parseFloat(amount.replace(",", "."));
    return feet ? (value + Number(inches) / 12) * METRES_PER_FOOT : value;
  });
  return heights.find((height) => height >= LOWEST && height <= GREATEST_HEIGHT);
}

function isClosed(line: unknown): boolean {
  const points = listOf(line);
  const first = listOf(points[0]);
  const last = listOf(points.at(-1));
  return points.length > 3 && first[0] === last[0] && first[1] === last[1];
}

function isText(value: unknown): value is string | number {
  return typeof value === "number" || (typeof value === "string" && value !== "");
}

function lowerKeys(tags: Json): Json {
  return Object.fromEntries(Object.entries(tags).map(([key, value]) => [key.toLowerCase(), value]));
}

function objectOf(value: unknown): Json {
  return typeof value === "object" && value !== null ? value as Json : {};
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
