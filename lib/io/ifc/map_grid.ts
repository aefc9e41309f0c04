import { angle2, sub2, type Vec2 } from "../../geometry/vec2.ts";

/** How local metres, x east and y north of a point on Earth, lie on the UTM grid of that point's zone. */
export interface MapGrid {
  /** The EPSG code of the zone. */
  readonly epsg: number;
  /** Such as `33N`. */
  readonly zone: string;
  /** The easting and northing of the point. */
  readonly origin: Vec2;
  /** The angle from grid east to true east: the grid convergence. */
  readonly angle: number;
}

// The WGS 84 ellipsoid, and the UTM grid. Lengths are in metres.
const EQUATORIAL_RADIUS = 6378137;
const FLATTENING = 1 / 298.257223563;
const ECCENTRICITY = Math.sqrt(FLATTENING * (2 - FLATTENING));
const CENTRAL_SCALE = 0.9996;
const FALSE_EASTING = 500_000;
const SOUTHERN_FALSE_NORTHING = 10_000_000;
const RADIANS = Math.PI / 180;
const STEP = 1e-6; // Radians of longitude, over which the grid's turn is measured.

/** The UTM grid at a longitude and latitude, in WGS 84 degrees. */
export function mapGridAt(longitude: number, latitude: number): MapGrid {
  const east = ((longitude + 180) % 360 + 360) % 360;
  const zone = Math.floor(east / 6) + 1;
  const south = latitude < 0;
  const lambda = (east - 6 * zone + 3) * RADIANS;
  const phi = latitude * RADIANS;
  const [x, y] = transverseMercator(lambda, phi);
  const eastward = sub2(transverseMercator(lambda + STEP, phi), transverseMercator(lambda - STEP, phi));
  return {
    epsg: (south ? 32700 : 32600) + zone,
    zone: `${zone}${south ? "S" : "N"}`,
    origin: [x + FALSE_EASTING, y + (south ? SOUTHERN_FALSE_NORTHING : 0)],
    angle: angle2(eastward),
  };
}

/** Krüger's series to the third order, which is good to a millimetre within a zone. */
function transverseMercator(lambda: number, phi: number): Vec2 {
  const n = FLATTENING / (2 - FLATTENING);
  const radius = CENTRAL_SCALE * EQUATORIAL_RADIUS / (1 + n) * (1 + n ** 2 / 4 + n ** 4 / 64);
  const terms = [n / 2 - 2 * n ** 2 / 3 + 5 * n ** 3 / 16, 13 * n ** 2 / 48 - 3 * n ** 3 / 5, 61 * n ** 3 / 240];
  const t = Math.sinh(Math.atanh(Math.sin(phi)) - ECCENTRICITY * Math.atanh(ECCENTRICITY * Math.sin(phi)));
  const xi = Math.atan2(t, Math.cos(lambda));
  const eta = Math.atanh(Math.sin(lambda) / Math.hypot(1, t));
  let x = eta;
  let y = xi;
  terms.forEach((term, i) => {
    const k = 2 * (i + 1);
    x += term * Math.cos(k * xi) * Math.sinh(k * eta);
    y += term * Math.sin(k * xi) * Math.cosh(k * eta);
  });
  return [radius * x, radius * y];
}
