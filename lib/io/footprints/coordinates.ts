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

// Degrees. The largest buildings span under 0.05, and no building is this small in metres or feet.
const LARGEST_IN_DEGREES = 0.2;
// m. A bare list of points further out than this comes from some projection, which may not be true to scale.
const FURTHEST_LOCAL = 100_000;

const CHOICES = "--crs metres, --crs feet, or a code such as --crs EPSG:3857";

// It stands alone, or after the name of a system.
const AXIS_ORDER = /(?:^|[\s,])(north|east)-first\s*$/i;
// Degrees. Data often runs a little past the area that a system is meant for.
const PAST_ITS_AREA = 1;

/** Where the name of a coordinate system comes from. A user's `given` beats the file's `declared`. */
export interface Naming {
  readonly given?: string;
  /** It refuses a file that names several systems, so it is asked only when needed. */
  readonly declared: () => string | undefined;
  /** Whether the file is a bare list of points. */
  readonly bare: boolean;
}

/** The conversion for a named coordinate system. Without one, GeoJSON is in degrees and a bare list in metres. */
export async function toGroundFrom({ given, declared, bare }: Naming): Promise<ToGround> {
  const order = given?.match(AXIS_ORDER);
  if (order) {
    const toGround = await toGroundFrom({
      given: given!.slice(0, order.index).replace(/[\s,]+$/, "") || declared(),
      declared,
      bare,
    });
    if (order[1].toLowerCase() === "east") return toGround;
    return (rings, id) => toGround(rings.map((ring) => ring.map(swapped)), id);
  }
  const crs = given ?? declared();
  const scale = crs === undefined ? (bare ? 1 : undefined) : METRES_PER_UNIT.get(crs.trim().toLowerCase());
  if (scale) return (rings, id) => fromLocal(rings, id, scale, crs === undefined);
  const { degreesOutside } = await import("./epsg.ts");
  const { groundAround, systemOf } = await import("./system.ts");
  const system = systemOf(crs ?? "EPSG:4326");
  if (!system) throw new Refusal(`The coordinate system ${quoted(crs)} is unknown. Give ${CHOICES}, or a PROJ string.`);
  const { geographic, epsg, toDegrees } = system;
  const placeOf = (point: Vec2): Vec2 | undefined => {
    const [place] = toDegrees([point]);
    return epsg && Math.abs(place[1]) <= 90 && degreesOutside(epsg.area, place) <= PAST_ITS_AREA ? place : undefined;
  };
  return (rings, id) => {
    const first = `Outline ${id} starts at ${rings[0][0].join(", ")}`;
    if (!geographic && inDegrees(rings)) {
      throw new Refusal(`${first}, which looks like degrees and not ${crs}. If so, give --crs EPSG:4326.`);
    }
    if (given === undefined && crs !== undefined && epsg?.northFirst) {
      requireOneOrder(first, crs, geographic, placeOf(rings[0][0]), placeOf(swapped(rings[0][0])));
    }
    const converted = toDegrees(rings.flat());
    const degrees = rings.map((ring) => converted.splice(0, ring.length));
    if (!inDegrees(geographic ? rings : degrees) || !inDegrees(degrees)) {
      const system = geographic ? "longitude and latitude, in that order" : crs;
      throw new Refusal(
        `${first}, and is no building in ${system}. Name its coordinates with ${CHOICES}, ` +
          "or give --crs north-first if its latitude or northing comes first.",
      );
    }
    // A projection centred on the building is true to scale there, whatever the file's own is.
    const { min, max } = boundsOf(unwrapped(degrees[0]));
    const longitude = rounded(nearLongitude((min[0] + max[0]) / 2, 0), 9);
    const latitude = rounded((min[1] + max[1]) / 2, 9);
    const toLocal = groundAround([longitude, latitude]);
    const [outer, ...holes] = degrees.map((ring) =>
      ring.map(toLocal).map(([x, y]): Vec2 => [rounded(x, 4), rounded(y, 4)])
    );
    return { outer, holes, geo: { longitude, latitude } };
  };
}

/**
 * Refuses a point that may have its latitude or northing first. OGC's services mean that order by a system's address,
 * and some mean it by the URN of degrees. QGIS and GDAL write the same URNs with x east.
 */
function requireOneOrder(first: string, crs: string, geographic: boolean, eastFirst?: Vec2, northFirst?: Vec2): void {
  const meansEither = /^https?:/i.test(crs) || (geographic && /^urn:/i.test(crs));
  if (!northFirst || (eastFirst && !meansEither)) return;
  const [east, north] = geographic ? ["longitude", "latitude"] : ["easting", "northing"];
  const at = (place?: Vec2): string => {
    if (!place) return "outside the system's area";
    const [x, y] = place.map((value) => Math.abs(value).toFixed(3));
    return `at ${y}° ${place[1] < 0 ? "S" : "N"}, ${x}° ${place[0] < 0 ? "W" : "E"}`;
  };
  throw new Refusal(
    `${first}, and the order of those axes is ambiguous: ${quoted(crs)} means ${north} first to some programs, ` +
      `and ${east} first to others. For ${north} first, ${at(northFirst)}, give --crs north-first. ` +
      `For ${east} first, ${at(eastFirst)}, give --crs east-first.`,
  );
}

function swapped([x, y]: Vec2): Vec2 {
  return [y, x];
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

function inDegrees(rings: readonly Ring[]): boolean {
  const points = rings.flat();
  const { min, max } = boundsOf(unwrapped(points));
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
