import proj4 from "proj4";
import type { Vec2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import { quoted } from "../../model/suggest.ts";
import { codeNamed, type Datum, datumsNamed, degreesOutside, type EpsgSystem, epsgSystem } from "./epsg.ts";

/** A coordinate system that lies on the Earth. */
export interface System {
  /** Whether its numbers are angles. */
  readonly geographic: boolean;
  /** What EPSG says of it, where a code named it. */
  readonly epsg?: EpsgSystem;
  /** The WGS 84 longitudes and latitudes of one building's points. They are NaN outside the projection's range. */
  toDegrees(points: readonly Vec2[]): Vec2[];
}

type Projection = InstanceType<typeof proj4.Proj> & { a: number; b: number; datumCode?: string; units?: string };

// m. Datums on the ellipsoid of WGS 84 or GRS 80 were made with satellites, and lie within about 2 m of WGS 84.
const MODERN_ELLIPSOID = { a: 6378137, b: 6356752.314 } as const;
// proj4js takes WKT with these projections, and puts the points kilometres off.
const MISREAD =
  /PROJECTION\["(Krovak"|Stereographic_North_Pole"|New_Zealand_Map_Grid"|Mercator"[^]*"Standard_Parallel_1",\s*-?0*[1-9])/i;
const DEGREES_PER_GRAD = 0.9;

/** The system that a code such as `EPSG:28992`, an OGC name or address, a PROJ string or WKT describes, if any. */
export function systemOf(crs: string): System | undefined {
  const code = codeIn(crs);
  const epsg = code === undefined ? undefined : epsgSystem(code);
  if (epsg === null) throw new Refusal(`The projection of ${quoted(crs)} cannot be computed. ${withoutPlace()}`);
  const definition = epsg?.definition ?? crs.trim();
  const projection = parsed(definition);
  if (!projection) return undefined;
  const geographic = projection.names.includes("longlat");
  const shifts = shiftsOf(projection, definition, crs, epsg?.datum);
  const onAxes = axesOf(projection, definition);
  const scale = geographic && /^grad/i.test(projection.units ?? "") ? DEGREES_PER_GRAD : 1;
  const toWgs84 = proj4(projection, "WGS84");
  const convert = (point: Vec2): Vec2 => attempt(() => toWgs84.forward(onAxes(point).map((value) => value * scale)));
  const datums = shifts.map(([towgs84, area]) => ({ area, datum: shifted(projection, towgs84) }));
  const toDegrees = (points: readonly Vec2[]): Vec2[] => {
    if (datums.length) {
      // Any of a datum's shifts places the building well enough to choose among them.
      projection.datum = datums[0].datum;
      const near = convert(points[0]);
      const outside = datums.map(({ area }) => degreesOutside(area, near) || 0);
      projection.datum = datums[outside.indexOf(Math.min(...outside))].datum;
    }
    return points.map(convert);
  };
  return { geographic, epsg, toDegrees };
}

/** Metres east and north of a longitude and latitude, true to scale near it. */
export function groundAround([longitude, latitude]: Vec2): (degrees: Vec2) => Vec2 {
  const local = proj4("WGS84", `+proj=tmerc +lon_0=${longitude} +lat_0=${latitude} +datum=WGS84 +units=m`);
  return ([x, y]) => attempt(() => local.forward([x, y]));
}

function codeIn(crs: string): string | undefined {
  const name = crs.match(/\bPROJC(?:S|RS)\s*\[\s*"([^"]*)"/i)?.[1];
  // In a compound name the horizontal system comes first.
  if (name === undefined) return crs.match(/^(?!\s*\+)[^[]*?(\d+)\s*(?:$|[,+])/)?.[1];
  const code = codeNamed(name);
  if (code !== undefined || !MISREAD.test(crs)) return code;
  throw new Refusal(`The projection of ${quoted(name)} cannot be read from WKT. Give its EPSG code or a PROJ string.`);
}

function parsed(definition: string): Projection | undefined {
  try {
    return new proj4.Proj(definition) as Projection;
  } catch {
    return undefined;
  }
}

/** The shifts to choose from. There are none where the definition has its own, or needs none. */
function shiftsOf(projection: Projection, definition: string, crs: string, known?: Datum): Datum["shifts"] {
  const isWgs84 = /^wgs.?(19)?84$/i.test(projection.datumCode ?? "");
  if (isWgs84 || /towgs84|ABRIDGEDTRANSFORMATION|\+nadgrids=@null/i.test(definition)) return [];
  const name = definition.match(/\b(?:DATUM|ENSEMBLE)\s*\[\s*"([^"]*)"|\+datum=(\S+)/i)?.slice(1).join("");
  const fits = ({ ellipsoid }: Datum): boolean => hasEllipsoid(projection, parsed(`+proj=longlat ${ellipsoid}`)!);
  const datum = known ?? datumsNamed(name ?? "").find(fits);
  if (datum?.shifts.length) return datum.shifts;
  // proj4js has its own shifts for the names of PROJ strings, such as `+datum=potsdam`.
  if (hasEllipsoid(projection, MODERN_ELLIPSOID) || "datum_params" in projection.datum) return [];
  const example = definition.startsWith("+") ? `--crs "${definition} +towgs84=0,0,0"` : "a PROJ string";
  throw new Refusal(
    `No shift to WGS 84 is known for the datum of ${quoted(name ?? crs)}, so the building could land hundreds of ` +
      `metres off. Give ${example} with the shift in +towgs84, where 0,0,0 accepts that error. ${withoutPlace()}`,
  );
}

function withoutPlace(): string {
  return "To keep the outline without its place on Earth, give its unit, as in --crs metres.";
}

function hasEllipsoid({ a, b }: Projection, other: { a: number; b: number }): boolean {
  return Math.hypot(a - other.a, b - other.b) < 1;
}

function shifted({ a, b }: Projection, towgs84: string): Projection["datum"] {
  return new proj4.Proj(`+proj=longlat +a=${a} +b=${b} +towgs84=${towgs84}`).datum;
}

/** Turns a point into an easting and a northing. proj4js does so only on request, and then also for WKT's order. */
function axesOf({ axis }: Projection, definition: string): (point: Vec2) => Vec2 {
  // GIS programs write x east whatever order the WKT beside it has, but they do count west and south.
  const counts = definition.startsWith("+") || /[ws]/.test(axis);
  const east = axis.search(/[ew]/);
  const north = axis.search(/[ns]/);
  if (!counts || east < 0 || north < 0) return (point) => point;
  return (
    point,
  ) => [axis[east] === "w" ? -point[east] : point[east], axis[north] === "s" ? -point[north] : point[north]];
}

// proj4 throws or returns nothing for a point outside a projection's range.
function attempt(project: () => number[]): Vec2 {
  try {
    const [x, y] = project();
    return [x, y];
  } catch {
    return [NaN, NaN];
  }
}
