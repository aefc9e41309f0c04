import type { Vec2 } from "../../geometry/vec2.ts";
import table from "./epsg.json" with { type: "json" };

/** In degrees. It crosses longitude 180° where `east` is less than `west`. */
export type Area = readonly [west: number, south: number, east: number, north: number];

/** How an ellipsoid is tied to the Earth. */
export interface Datum {
  /** As EPSG, Esri and others call it. */
  readonly names: readonly string[];
  /** In the words of a PROJ string. */
  readonly ellipsoid: string;
  /** The values for `+towgs84`, each with the area that it was measured for, the most accurate first. */
  readonly shifts: readonly (readonly [towgs84: string, area: Area])[];
}

/** A coordinate system of the EPSG dataset. */
export interface EpsgSystem {
  /** A whole PROJ string, but for the shift to WGS 84. */
  readonly definition: string;
  readonly datum: Datum;
  /** Where it is meant to be used. */
  readonly area: Area;
  /** Whether EPSG puts its latitude or northing first, which most GeoJSON does not. */
  readonly northFirst: boolean;
}

type Row = readonly [projection: string, datum: number, area: Area, northFirst: 0 | 1];

const { datums, systems, codes } = table as unknown as {
  datums: Datum[];
  systems: Record<string, Row | null>;
  codes: Record<string, string>;
};

// Other codes for WGS 84 and for Web Mercator.
const SAME_AS: Record<string, string> = { 84: "4326", 83: "4269", 27: "4267", 102100: "3857", 102113: "3857" };

/** The system with a code. It is `null` where the code is known, but its projection cannot be computed. */
export function epsgSystem(code: string): EpsgSystem | null | undefined {
  const row = systems[SAME_AS[code] ?? code];
  if (!row) return row;
  const [projection, place, area, northFirst] = row;
  const datum = datums[place];
  // Web Mercator has a sphere of its own.
  const definition = projection.includes("+a=") ? projection : `${projection} ${datum.ellipsoid}`;
  return { definition, datum, area, northFirst: !!northFirst && !(code in SAME_AS) };
}

/** The datums that go by a name, however it is spelt. */
export function datumsNamed(name: string): Datum[] {
  const key = keyOf(name);
  return datums.filter(({ names }) => names.some((each) => keyOf(each) === key));
}

/** The code of the system with a name. Only those are listed whose projection proj4js may misread in WKT. */
export function codeNamed(name: string): string | undefined {
  const key = keyOf(name);
  return Object.entries(codes).find(([each]) => keyOf(each) === key)?.[1];
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/^d_|[^a-z0-9+]/g, "");
}

/** How far a longitude and latitude lie outside an area, in degrees. */
export function degreesOutside([west, south, east, north]: Area, [longitude, latitude]: Vec2): number {
  const eastward = (from: number, to: number): number => ((to - from) % 360 + 360) % 360;
  const width = east >= west ? east - west : east - west + 360;
  const aside = eastward(west, longitude) <= width ? 0 : Math.min(eastward(longitude, west), eastward(east, longitude));
  return Math.hypot(aside, Math.max(0, south - latitude, latitude - north));
}
