import { differenceOf } from "../geometry/booleans.ts";
import { convexOverlap, isConvex } from "../geometry/convex.ts";
import { type Frame, place } from "../geometry/frame.ts";
import { boundsOf, depthInside, type Polygon, polygonOf, rectangle, type Ring } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { along3, cross3, dot3, flatten, lift, scale3, UP, type Vec3 } from "../geometry/vec3.ts";
import { listOf } from "../model/lists.ts";
import { outlineOf } from "./profiles.ts";
import { directionIn, pointIn, ringIn } from "./shapes.ts";
import type { Cut, Extrusion, Loft } from "./solid.ts";

/** Rings with equally many points. */
export type Tube = readonly (readonly Vec3[])[];

/**
 * A closed surface: tubes, and a flat cap over each end of them. The first tube is the outside, with its rings
 * anticlockwise when the next lies toward the eye. The rest are holes, and run the other way.
 */
export interface Skin {
  readonly tubes: readonly Tube[];
  /** Whether its rings stand for circles. */
  readonly smooth: boolean;
  /** Whether it is one tube whose ends turn left at every point, so that any fan of triangles caps them. */
  readonly convex: boolean;
}

const SNAP = 2e-4; // m. Polygon booleans round to half of this.
const FEW_CUTS = 12; // Up to here, testing each pair of cuts is quicker than a polygon boolean.

/** The surface of a shape without the cuts, which may part it into several. An extrusion gets `steps` + 1 rings. */
export function skinsOf(shape: Extrusion | Loft, cuts: readonly Cut[] = [], steps = 1): Skin[] {
  if (shape.kind === "loft") {
    return [{ tubes: [shape.rings], smooth: shape.smooth, convex: shape.rings[0].length === 4 }];
  }
  const { frame, profile, depth, direction = UP } = shape;
  const outline = outlineOf(profile);
  const crosswise = cuts.length && Math.abs(dot3(directionIn(frame, cuts[0].shape.frame.z), direction)) < 0.5;
  if (crosswise) return piercedSkins(shape, outline.outer, cuts);
  const holes = cuts.map((cut) =>
    cornersIn(frame, cut).map((corner) => flatten(along3(corner, direction, -corner[2] / direction[2])))
  );
  const sweep = (ring: Ring): Tube =>
    listOf(steps + 1, (i) => {
      const origin = place(frame, scale3(direction, depth * i / steps));
      return ringIn({ origin, x: frame.x, z: frame.z }, ring);
    });
  const smooth = profile.kind === "circle";
  if (!cuts.length && profile.kind !== "polygon") return [{ tubes: [sweep(outline.outer)], smooth, convex: true }];
  return without(outline, holes).map(({ outer, holes }) => ({
    tubes: [outer, ...holes].map(sweep),
    smooth,
    convex: false,
  }));
}

/** The corners of the face of a cut, in the coordinates of a frame. */
function cornersIn(frame: Frame, { shape }: Cut): Vec3[] {
  return ringIn(shape.frame, outlineOf(shape.profile).outer).map((corner) => pointIn(frame, corner));
}

// A wall is a convex plan swept upward, and its cuts run across it. So it is drawn as its elevation, less the cuts,
// once for each depth at which the plan has a corner, with the ends drawn in to where the plan ends at that depth.
function piercedSkins({ frame, depth }: Extrusion, plan: Ring, cuts: readonly Cut[]): Skin[] {
  const through = directionIn(frame, cuts[0].shape.frame.z);
  const along = cross3(UP, through);
  const turned = plan.map((point): Vec2 => [dot3(lift(point, 0), along), dot3(lift(point, 0), through)]);
  const { min: [start], max: [end] } = boundsOf(turned);
  const layers = turned.map(([, v]) => v).sort((a, b) => a - b).filter((v, i, all) => !i || v - all[i - 1] > SNAP);
  const spans = layers.map((v) => spanAt(turned, v));
  const holes = cuts.map((cut) => cornersIn(frame, cut).map((corner): Vec2 => [dot3(corner, along), corner[2]]));
  const sweep = (ring: Ring): Tube =>
    layers.map((v, i) => {
      const least = spans[i][0];
      const most = spans[i][1];
      return ring.map((point) => {
        const u = point[0] < start + SNAP
          ? least
          : point[0] > end - SNAP
          ? most
          : Math.max(least, Math.min(most, point[0]));
        return place(frame, [through[0] * v + along[0] * u, through[1] * v + along[1] * u, point[1]]);
      });
    });
  const elevation = { outer: rectangle([start, 0], [end, depth]), holes: [] };
  return without(elevation, holes).map(({ outer, holes }) => ({
    tubes: [outer, ...holes].map(sweep),
    smooth: false,
    convex: false,
  }));
}

/** The least and the greatest x of a convex ring at a given y. */
function spanAt(ring: Ring, y: number): Vec2 {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const a = ring[j];
    const b = ring[i];
    const onCorner = Math.abs(b[1] - y) <= SNAP;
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
  const apart = !polygon.holes.length && cuts.length < FEW_CUTS && isConvex(polygon.outer) &&
    cuts.every((cut, i) =>
      cut.every((point) => depthInside(polygon, point) > SNAP) &&
      cuts.every((other, j) => j >= i || !convexOverlap(cut, other, SNAP))
    );
  return apart ? [polygonOf(polygon.outer, cuts)] : differenceOf([polygon], cuts.map((cut) => polygonOf(cut)));
}
