import { differenceOf } from "../geometry/booleans.ts";
import { convexOverlap, isConvex } from "../geometry/convex.ts";
import { place } from "../geometry/frame.ts";
import { boundsOf, depthInside, type Polygon, polygonOf, type Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { along3, cross3, dot3, flatten, lift, scale3, UP, type Vec3 } from "../geometry/vec3.ts";
import { outlineOf } from "./profiles.ts";
import { directionIn, pointIn } from "./shapes.ts";
import type { Cut, Extrusion, Loft } from "./solid.ts";

/**
 * A closed surface: tubes, and a flat cap over each end of them. A tube is a list of rings with equally many points.
 * The first tube is the outside, with its rings anticlockwise when the next lies toward the eye. The rest are holes,
 * and run the other way.
 */
export interface Skin {
  readonly tubes: readonly (readonly (readonly Vec3[])[])[];
  /** Whether its rings stand for circles. */
  readonly smooth: boolean;
}

const SNAP = 2e-4; // m. Polygon booleans round to half of this.

/** The surface of a shape without the cuts, which may part it into several. An extrusion gets `steps` + 1 rings. */
export function skinsOf(shape: Extrusion | Loft, cuts: readonly Cut[] = [], steps = 1): Skin[] {
  if (shape.kind === "loft") return [{ tubes: [shape.rings], smooth: shape.smooth }];
  const { frame, profile, depth, direction = UP } = shape, outline = outlineOf(profile);
  const crosswise = cuts.length && Math.abs(dot3(directionIn(frame, cuts[0].shape.frame.z), direction)) < 0.5;
  if (crosswise) return piercedSkins(shape, outline.outer, cuts);
  const holes = cuts.map(({ shape: cut }) =>
    outlineOf(cut.profile).outer.map((point) => {
      const local = pointIn(frame, place(cut.frame, lift(point, 0)));
      return flatten(along3(local, direction, -local[2] / direction[2]));
    })
  );
  return without(outline, holes).map(({ outer, holes }) => ({
    smooth: profile.kind === "circle",
    tubes: [outer, ...holes].map((ring) =>
      Array.from({ length: steps + 1 }, (_, i) => {
        const move = scale3(direction, depth * i / steps);
        return ring.map(([x, y]) => place(frame, [x + move[0], y + move[1], move[2]]));
      })
    ),
  }));
}

// A wall is a convex plan swept upward, and its cuts run across it. So it is drawn as its elevation, less the cuts,
// once for each depth at which the plan has a corner, with the ends drawn in to where the plan ends at that depth.
function piercedSkins({ frame, depth }: Extrusion, plan: Ring, cuts: readonly Cut[]): Skin[] {
  const through = directionIn(frame, cuts[0].shape.frame.z), along = cross3(UP, through);
  const turned = plan.map((point): Vec2 => [dot3(lift(point, 0), along), dot3(lift(point, 0), through)]);
  const { min: [start], max: [end] } = boundsOf(turned);
  const layers = turned.map(([, v]) => v).sort((a, b) => a - b).filter((v, i, all) => !i || v - all[i - 1] > SNAP);
  const spans = layers.map((v) => spanAt(turned, v));
  const holes = cuts.map(({ shape: cut }) =>
    outlineOf(cut.profile).outer.map((point): Vec2 => {
      const local = pointIn(frame, place(cut.frame, lift(point, 0)));
      return [dot3(local, along), local[2]];
    })
  );
  const elevation = polygonOf([[start, 0], [end, 0], [end, depth], [start, depth]]);
  return without(elevation, holes).map(({ outer, holes }) => ({
    smooth: false,
    tubes: [outer, ...holes].map((ring) =>
      layers.map((v, i) =>
        ring.map(([u, z]) => {
          const [least, most] = spans[i], within = u < start + SNAP ? least : u > end - SNAP ? most : u;
          const point = along3(scale3(through, v), along, Math.max(least, Math.min(most, within)));
          return place(frame, [point[0], point[1], z]);
        })
      )
    ),
  }));
}

/** The least and the greatest x of a convex ring at a given y. */
function spanAt(ring: Ring, y: number): Vec2 {
  let least = Infinity, most = -Infinity;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const a = ring[j], b = ring[i], onCorner = Math.abs(b[1] - y) <= SNAP;
    if (!onCorner && (Math.abs(a[1] - y) <= SNAP || a[1] < y === b[1] < y)) continue;
    const x = onCorner ? b[0] : a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
    least = Math.min(least, x);
    most = Math.max(most, x);
  }
  return [least, most];
}

// Cuts that lie apart from each other and from every edge simply become holes, which spares the polygon boolean.
function without(polygon: Polygon, cuts: readonly Ring[]): Polygon[] {
  if (!cuts.length) return [polygon];
  const apart = !polygon.holes.length && cuts.length < 12 && isConvex(polygon.outer) &&
    cuts.every((cut, i) =>
      cut.every((point) => depthInside(polygon, point) > SNAP) &&
      cuts.every((other, j) => j >= i || !convexOverlap(cut, other, SNAP))
    );
  return apart ? [polygonOf(polygon.outer, cuts)] : differenceOf([polygon], cuts.map((cut) => polygonOf(cut)));
}
