import { boundsOf, type Ring } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import type { Footprint } from "../../model/options/footprint.ts";
import { quoted } from "../../model/suggest.ts";

/** Turns an outline's rings into ground metres. */
export type ToGround = (rings: Ring[], id: string) => Pick<Footprint, "outer" | "holes" | "geo">;

const METRES_PER_UNIT = new Map(
  ([
    [["metres", "meters", "metre", "meter", "m"], 1],
    [["millimetres", "millimeters", "mm"], 0.001],
    [["feet", "foot", "ft"], 0.3048],
    [["inches", "in"], 0.0254],
  ] as const).flatMap(([names, metres]) => names.map((name): [string, number] => [name, metres])),
);

// Other codes for WGS 84 and for Web Mercator.
const SAME_AS: Record<string, string> = { 84: "4326", 4979: "4326", 900913: "3857", 102100: "3857" };

// Degrees. The largest buildings span under 0.05, and no building is this small in metres or feet.
const LARGEST_IN_DEGREES = 0.2;
// m. A bare list of points further out than this comes from some projection, which may not be true to scale.
const FURTHEST_LOCAL = 100_000;

const CHOICES = "--crs metres, --crs feet, or a code such as --crs EPSG:3857";

/** The conversion for a named coordinate system. Without one, GeoJSON is in degrees and a bare list in metres. */
export async function toGroundFrom(crs: string | undefined, bare: boolean): Promise<ToGround> {
  const scale = crs === undefined ? (bare ? 1 : undefined) : METRES_PER_UNIT.get(crs.trim().toLowerCase());
  if (scale) return (rings, id) => fromLocal(rings, id, scale, crs === undefined);
  const proj4 = (await import("proj4")).default, definition = await definitionOf(crs ?? "4326");
  let toDegrees;
  try {
    toDegrees = proj4(definition, "WGS84");
  } catch {
    throw new Refusal(`The coordinate system ${quoted(crs)} is unknown. Give ${CHOICES}, or a PROJ string.`);
  }
  const geographic = proj4.Proj(definition).names.includes("longlat");
  return (rings, id) => {
    const first = `Outline ${id} starts at ${rings[0][0].join(", ")}`;
    if (!geographic && inDegrees(rings)) {
      throw new Refusal(`${first}, which looks like degrees and not ${crs}. If so, give --crs EPSG:4326.`);
    }
    const degrees = rings.map((ring) => ring.map(([x, y]) => attempt(() => toDegrees.forward([x, y]))));
    if (!inDegrees(geographic ? rings : degrees) || !inDegrees(degrees)) {
      const system = geographic ? "longitude and latitude, in that order" : crs;
      throw new Refusal(`${first}, and is no building in ${system}. Name its coordinates with ${CHOICES}.`);
    }
    // A projection centred on the building is true to scale there, whatever the file's own is.
    const { min, max } = boundsOf(unwrapped(degrees[0]));
    const longitude = rounded(nearLongitude((min[0] + max[0]) / 2, 0), 9), latitude = rounded((min[1] + max[1]) / 2, 9);
    const local = proj4("WGS84", `+proj=tmerc +lon_0=${longitude} +lat_0=${latitude} +datum=WGS84 +units=m`);
    const [outer, ...holes] = degrees.map((ring) =>
      ring.map(([x, y]) => attempt(() => local.forward([x, y]))).map(([x, y]): Vec2 => [rounded(x, 4), rounded(y, 4)])
    );
    return { outer, holes, geo: { longitude, latitude } };
  };
}

function fromLocal(rings: Ring[], id: string, scale: number, assumed: boolean): ReturnType<ToGround> {
  const first = `Outline ${id} starts at ${rings[0][0].join(", ")}`;
  if (inDegrees(rings)) throw new Refusal(`${first}, which looks like degrees. If so, give --crs EPSG:4326.`);
  if (assumed && rings[0].some(([x, y]) => Math.hypot(x, y) > FURTHEST_LOCAL)) {
    throw new Refusal(`${first}, which looks like a map projection. Name its coordinates with ${CHOICES}.`);
  }
  const [outer, ...holes] = rings.map((ring) => ring.map(([x, y]): Vec2 => [x * scale, y * scale]));
  return { outer, holes };
}

// Takes "EPSG:28992", "urn:ogc:def:crs:EPSG::28992", an OGC address, "CRS84", a PROJ string or WKT.
async function definitionOf(crs: string): Promise<string> {
  // In a compound name the horizontal system comes first.
  const code = crs.match(/^(?!\s*\+)[^[]*?(\d+)\s*(?:$|[,+])/)?.[1];
  if (code === undefined) return crs;
  const name = `EPSG:${SAME_AS[code] ?? code}`;
  return name === "EPSG:4326" ? name : (await import("proj4-list")).default[name]?.[1] ?? name;
}

function inDegrees(rings: readonly Ring[]): boolean {
  const points = rings.flat(), { min, max } = boundsOf(unwrapped(points));
  return points.every(([x]) => Math.abs(x) < 180 + LARGEST_IN_DEGREES) && min[1] >= -90 && max[1] <= 90 &&
    Math.max(max[0] - min[0], max[1] - min[1]) < LARGEST_IN_DEGREES;
}

// An outline across the 180th meridian jumps by a whole turn.
function unwrapped(points: Ring): Ring {
  return points.map(([x, y]) => [nearLongitude(x, points[0][0]), y]);
}

function nearLongitude(longitude: number, near: number): number {
  return longitude - 360 * Math.round((longitude - near) / 360);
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
