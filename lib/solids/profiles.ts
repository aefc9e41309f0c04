import { type Polygon, type Ring, ringEdges } from "../geometry/polygon.ts";
import { angle2, cross2, heading2, lerp2, scale2, sub2, type Vec2 } from "../geometry/vec2.ts";
import type { Section } from "../model/air.ts";
import type { Profile } from "./solid.ts";

/** The widest circle for which 16, 32 and 64 sides stay within 5 mm of it, in metres. Wider ones get 128. */
const WIDEST_CIRCLES = [0.42, 2, 8, Infinity];
const UNIT_CIRCLES: readonly Ring[] = WIDEST_CIRCLES.map((_, i) => unitCircle(16 << i));

/** The profile of a duct, grown by `margin` all round. */
export function profileOf({ shape, width, height }: Section, margin = 0): Profile {
  return shape === "round"
    ? { kind: "circle", diameter: width + 2 * margin }
    : { kind: "rectangle", width: width + 2 * margin, height: height + 2 * margin };
}

/** A profile as a polygon. A circle starts on the x axis, and a rectangle at its corner in the first quadrant. */
export function outlineOf(profile: Profile): Polygon {
  if (profile.kind === "polygon") return profile.polygon;
  if (profile.kind === "circle") {
    const circle = UNIT_CIRCLES.find((_, i) => !(profile.diameter > WIDEST_CIRCLES[i]))!;
    return { outer: circle.map((point) => scale2(point, profile.diameter / 2)), holes: [] };
  }
  const x = profile.width / 2;
  const y = profile.height / 2;
  return { outer: [[x, y], [-x, y], [-x, -y], [x, -y]], holes: [] };
}

/** The outlines of two sections with equally many points, which pair up without a twist. */
export function matchedRings(a: Section, b: Section): [Ring, Ring] {
  const rings = [outlineOf(profileOf(a)).outer, outlineOf(profileOf(b)).outer];
  const count = Math.max(rings[0].length, rings[1].length);
  const matched = (ring: Ring): Ring => {
    if (ring.length === count) return ring;
    const step = count / ring.length;
    const shift = ring.length === 4 ? count - step / 2 : 0;
    return Array.from({ length: count }, (_, i): Vec2 => {
      const at = (i + shift) % count;
      const side = Math.floor(at / step);
      return lerp2(ring[side], ring[(side + 1) % ring.length], at % step / step);
    });
  };
  return [matched(rings[0]), matched(rings[1])];
}

/** The part of a convex profile's outline that runs anticlockwise from the angle `start` through `sweep`. */
export function arcOf(profile: Profile, start: number, sweep: number): Vec2[] {
  const { outer } = outlineOf(profile);
  const turn = 2 * Math.PI;
  const past = (point: Vec2): number => ((angle2(point) - start) % turn + turn) % turn;
  const corners = outer.filter((point) => past(point) > 0.01 && past(point) < sweep - 0.01);
  return [pointToward(outer, start), ...corners.sort((a, b) => past(a) - past(b)), pointToward(outer, start + sweep)];
}

/** Where a ray from the origin leaves a convex outline around it. */
export function pointToward(outline: Ring, angle: number): Vec2 {
  const ray = heading2(angle);
  const reaches = ringEdges(outline).map(([a, b]) => cross2(a, b) / cross2(ray, sub2(b, a)));
  return scale2(ray, Math.min(...reaches.filter((reach) => reach > 0)));
}

function unitCircle(sides: number): Ring {
  return Array.from({ length: sides }, (_, i) => heading2(2 * Math.PI * i / sides));
}
