import { differenceOf, offsetOf } from "../geometry/booleans.ts";
import { insetWhole } from "../geometry/inset.ts";
import {
  areaOf,
  boundsOf,
  largestOf,
  type Polygon,
  polygonOf,
  type Ring,
  ringContains,
  ringEdges,
  turnedRectangle,
} from "../geometry/polygon.ts";
import { contactsOf, selfCrossing, withoutCollinear } from "../geometry/rings.ts";
import { rounded } from "../geometry/rounded.ts";
import { angle2, distance2, rotate2, sub2, type Vec2 } from "../geometry/vec2.ts";
import type { Site } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import type { Footprint } from "../model/options/footprint.ts";
import { OUTSIDE_WALL } from "./plan.ts";

// m. Seven decimals of a degree are about a centimetre, so smaller kinks and skews are rounding.
const SURVEY_NOISE = 0.02;
// m. A spur thinner than twice this would be solid wall.
const HALF_SPUR = OUTSIDE_WALL.block + 0.05;
// Radians. A wall that is further from square to a direction does not count toward it.
const MOST_SKEW = 0.12;
// m. The width of the way that is opened where a courtyard touches the outside or another courtyard.
const PASSAGE = 1.2;
// m. A ring that comes back to itself in less than this encloses no courtyard.
const SHORTEST_LOOP = 4;
// The share of a footprint that must be left when what is too thin for walls has gone.
const LEAST_KEPT = 0.9;
const QUARTER = Math.PI / 2;

/**
 * Cleans and validates a footprint, and turns it into the frame of its main walls: the longer side lies along x, and
 * the bounds start at (0, 0). Winding, the first vertex, and repeated or collinear points make no difference.
 *
 * @example
 * ```ts
 * import { siteOf } from "@ductwright/ductwright";
 *
 * const { site, outline } = siteOf({ outer: [[0, 0], [8, 6], [5, 10], [-3, 4]], holes: [] });
 * console.log(site.angle, outline.outer); // A rectangle of 10 by 5 m, square to the axes.
 * ```
 */
export function siteOf(footprint: Footprint): { site: Site; outline: Polygon } {
  const given = validated(footprint);
  const angle = mainAngle(given);
  const anchor = given.outer[0];
  const turned = mapRings(given, (ring) => squared(ring.map((point) => rotate2(sub2(point, anchor), -angle))));
  const sound = withoutSpurs(withPassages(turned));
  const { min } = boundsOf(sound.outer);
  const shift = rotate2(min, angle);
  const tidy = (value: number): number => rounded(value, 4);
  const outline = canonical(mapRings(sound, (ring) => ring.map(([x, y]) => [tidy(x - min[0]), tidy(y - min[1])])));
  const origin: Vec2 = [anchor[0] + shift[0], anchor[1] + shift[1]];
  return { site: { origin, angle, ...footprint.geo && { geo: footprint.geo } }, outline };
}

function validated({ outer, holes, id }: Footprint): Polygon {
  const name = id === undefined ? "The footprint" : `The footprint ${JSON.stringify(id)}`;
  const polygon = canonical({ outer, holes });
  const contacts = polygon.outer.length > 2 ? contactsOf(polygon, SURVEY_NOISE, SHORTEST_LOOP) : [];
  const touches = (at: Vec2): boolean => contacts.some((contact) => distance2(at, contact) < PASSAGE / 2);
  const crossing = polygon.outer.length > 2 ? selfCrossing(polygon, touches) : undefined;
  if (crossing) {
    const at = crossing.map((value) => value.toFixed(2)).join(", ");
    throw new Refusal(`${name} crosses itself at (${at}). List its corners in order around the outline.`);
  }
  if (polygon.outer.length < 3 || areaOf({ outer: polygon.outer, holes: [] }) < 1) {
    throw new Refusal(`${name} is too small: it encloses under 1 m². Give three or more corners, in metres.`);
  }
  const astray = (hole: Ring): boolean =>
    hole.filter((corner) => !touches(corner)).some((corner) =>
      !ringContains(polygon.outer, corner) ||
      polygon.holes.some((other) => other !== hole && ringContains(other, corner))
    );
  if (polygon.holes.some(astray)) {
    throw new Refusal(`${name} has a hole outside it or inside another hole. Give the outline first, then courtyards.`);
  }
  return polygon;
}

function canonical(polygon: Polygon): Polygon {
  const order = (a: Vec2, b: Vec2): number => a[1] - b[1] || a[0] - b[0];
  const fromLowest = (ring: Ring): Ring => {
    const first = ring.indexOf(ring.reduce((a, b) => order(b, a) < 0 ? b : a));
    return [...ring.slice(first), ...ring.slice(0, first)];
  };
  const { outer, holes } = mapRings(
    polygonOf(polygon.outer, polygon.holes),
    (ring) => fromLowest(withoutCollinear(fromLowest(withoutCollinear(ring, 1e-7)), SURVEY_NOISE)),
  );
  return { outer, holes: holes.filter((hole) => hole.length > 2).sort((a, b) => order(a[0], b[0])) };
}

function mapRings({ outer, holes }: Polygon, change: (ring: Ring) => Ring): Polygon {
  return { outer: change(outer), holes: holes.map(change) };
}

/** The direction of the edge that the most wall is square to. */
function mainAngle({ outer }: Polygon): number {
  const edges = ringEdges(outer).map(([a, b]) => ({ length: distance2(a, b), angle: angle2(sub2(b, a)) }));
  let best = 0;
  let most = 0;
  for (const { angle, length } of edges) {
    let support = 0.05 * length;
    for (const edge of edges) {
      const turns = (edge.angle - angle) / QUARTER;
      const skew = Math.abs(turns - Math.round(turns)) * QUARTER;
      support += edge.length * Math.max(0, 1 - skew / MOST_SKEW);
    }
    if (support > most + 1e-6) [best, most] = [angle, support];
  }
  best -= QUARTER * Math.round(best / QUARTER);
  const { min, max } = boundsOf(outer.map((point) => rotate2(point, -best)));
  return max[0] - min[0] >= max[1] - min[1] - 1e-6 ? best + 0 : best + (best > 0 ? -QUARTER : QUARTER);
}

/** Makes the edges that miss an axis only by rounding lie exactly along it. */
function squared(ring: Ring): Ring {
  const points = ring.map(([x, y]): [number, number] => [x, y]);
  ringEdges(ring).forEach(([a, b], i) => {
    for (const axis of [0, 1]) {
      if (Math.abs(a[axis] - b[axis]) < SURVEY_NOISE && distance2(a, b) > 10 * SURVEY_NOISE) {
        points[i][axis] = points[(i + 1) % ring.length][axis] = (a[axis] + b[axis]) / 2;
      }
    }
  });
  return points;
}

/** Where two outside faces touch, no wall fits between them, so a way is opened from one to the other. */
function withPassages(polygon: Polygon): Polygon {
  const contacts = contactsOf(polygon, 2 * SURVEY_NOISE, SHORTEST_LOOP);
  if (!contacts.length) return polygon;
  const parts = differenceOf([polygon], contacts.map((at) => polygonOf(turnedRectangle(at, [1, 0], PASSAGE, PASSAGE))));
  const main = largestOf(parts);
  if (main && areaOf(main) >= LEAST_KEPT * parts.reduce((sum, part) => sum + areaOf(part), 0)) return main;
  throw new Refusal("The footprint crosses or touches itself so that it falls into parts. Give each as an outline.");
}

function withoutSpurs(polygon: Polygon): Polygon {
  if (insetWhole(polygon, HALF_SPUR)) return polygon;
  const core = largestOf(offsetOf([polygon], -HALF_SPUR));
  const opened = core && largestOf(offsetOf([core], HALF_SPUR));
  if (!opened || areaOf(opened) < LEAST_KEPT * areaOf(polygon)) {
    throw new Refusal(`The footprint narrows to under ${2 * HALF_SPUR} m, too thin for walls. Widen it or split it.`);
  }
  return opened;
}
