import { convexPieces } from "../geometry/convex.ts";
import { type Box, type Frame, IDENTITY, place } from "../geometry/frame.ts";
import { convexHull } from "../geometry/hull.ts";
import type { Ring } from "../geometry/polygon.ts";
import { heading2, type Vec2 } from "../geometry/vec2.ts";
import { along3, cross3, direction3, distance3, lerp3, UP } from "../geometry/vec3.ts";
import { outlineOf } from "../solids/profiles.ts";
import type { Extrusion, Loft, Profile, Shape } from "../solids/solid.ts";

/** A convex piece of a solid, between two rings with equally many points. */
export interface Hull {
  /** The x, y, z of each point of one ring, then of the other. */
  readonly points: readonly number[];
  /** The least x, y, z, then the greatest. */
  readonly bounds: readonly number[];
}

/** The hull of some coordinates. */
export function hullOf(points: readonly number[]): Hull {
  let x0 = Infinity;
  let y0 = Infinity;
  let z0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  let z1 = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    if (x < x0) x0 = x;
    if (x > x1) x1 = x;
    if (y < y0) y0 = y;
    if (y > y1) y1 = y;
    if (z < z0) z0 = z;
    if (z > z1) z1 = z;
  }
  return { points, bounds: [x0, y0, z0, x1, y1, z1] };
}

/** A convex plan shape between two heights. */
export function prismHull(ring: Ring, bottom: number, top: number): Hull {
  const points: number[] = [];
  for (const point of ring) points.push(point[0], point[1], bottom);
  for (const point of ring) points.push(point[0], point[1], top);
  return hullOf(points);
}

/** A box, shrunk by `inset` on every side. */
export function boxHull({ centre, size, angle }: Box, inset: number): Hull {
  const heading = heading2(angle);
  const cos = heading[0];
  const sin = heading[1];
  const x = centre[0];
  const y = centre[1];
  const z = centre[2];
  const a = shrunk(size[0], inset) / 2;
  const b = shrunk(size[1], inset) / 2;
  const c = shrunk(size[2], inset) / 2;
  const ux = a * cos;
  const uy = a * sin;
  const vx = -b * sin;
  const vy = b * cos;
  const points: number[] = [];
  for (let k = 0; k < 8; k++) {
    const u = (k + 1) & 2 ? -1 : 1;
    const v = k & 2 ? -1 : 1;
    points.push(x + u * ux + v * vx, y + u * uy + v * vy, k < 4 ? z - c : z + c);
  }
  return hullOf(points);
}

/** A hull as seen from above. It runs either way round. */
export function planOf({ points }: Hull): Ring {
  const plan: Vec2[] = [];
  const half = points.length / 2;
  let upright = true;
  for (let i = 0; i < half; i += 3) {
    plan.push([points[i], points[i + 1]]);
    upright &&= points[i] === points[i + half] && points[i + 1] === points[i + half + 1];
  }
  if (upright) return plan;
  for (let i = half; i < points.length; i += 3) plan.push([points[i], points[i + 1]]);
  return convexHull(plan);
}

/** The convex pieces of extrusions and lofts, placed by `frame`. Bars, tubes and lofts are shrunk by `inset`. */
export function hullsOf(shapes: readonly Shape[], inset: number, frame: Frame = IDENTITY): Hull[] {
  const hulls: Hull[] = [];
  for (const shape of shapes) {
    if (shape.kind === "extrusion") addExtrusion(hulls, shape, inset, frame);
    else if (shape.kind === "loft") addLoft(hulls, shape, inset, frame);
  }
  return hulls;
}

/** A size less `inset` at both ends. Something thin keeps a tenth of it. */
export function shrunk(size: number, inset: number): number {
  return Math.max(size - 2 * inset, size / 10);
}

function shrunkProfile(profile: Profile, inset: number): Profile {
  if (profile.kind === "polygon" || !inset) return profile;
  return profile.kind === "circle"
    ? { kind: "circle", diameter: shrunk(profile.diameter, inset) }
    : { kind: "rectangle", width: shrunk(profile.width, inset), height: shrunk(profile.height, inset) };
}

function addExtrusion(hulls: Hull[], shape: Extrusion, inset: number, outer: Frame): void {
  const { frame, depth, direction = UP } = shape;
  const placed = outer === IDENTITY ? frame : within(outer, frame);
  const { origin, x } = placed;
  const y = cross3(placed.z, x);
  const z = direction === UP ? placed.z : place({ ...placed, origin: IDENTITY.origin }, direction);
  const start = (depth - shrunk(depth, inset)) / 2;
  const outline = outlineOf(shrunkProfile(shape.profile, inset));
  for (const ring of shape.profile.kind === "polygon" ? convexPieces(outline) : [outline.outer]) {
    const points: number[] = [];
    for (let end = 0; end < 2; end++) {
      const along = end ? depth - start : start;
      const ox = origin[0] + z[0] * along;
      const oy = origin[1] + z[1] * along;
      const oz = origin[2] + z[2] * along;
      for (const point of ring) {
        const u = point[0];
        const v = point[1];
        points.push(ox + x[0] * u + y[0] * v, oy + x[1] * u + y[1] * v, oz + x[2] * u + y[2] * v);
      }
    }
    hulls.push(hullOf(points));
  }
}

function within(outer: Frame, { origin, x, z }: Frame): Frame {
  const turn = { origin: IDENTITY.origin, x: outer.x, z: outer.z };
  return { origin: place(outer, origin), x: place(turn, x), z: place(turn, z) };
}

function addLoft(hulls: Hull[], { rings }: Loft, inset: number, frame: Frame): void {
  const last = rings.length - 1;
  const flat = rings.map((ring, r) => {
    const middle = lerp3(ring[0], ring[ring.length >> 1], 0.5);
    const toward = rings[r ? r - 1 : 1];
    const points: number[] = [];
    for (let i = 0; i < ring.length; i++) {
      let point = ring[i];
      if (inset) {
        if (ring.length > 4) point = along3(point, direction3(point, middle), inset);
        else for (const k of [1, 3]) point = along3(point, direction3(ring[i], ring[(i + k) % 4]), inset);
        const room = r === 0 || r === last ? distance3(ring[i], toward[i]) : 0;
        if (room) point = along3(point, direction3(ring[i], toward[i]), Math.min(inset, room / 2));
      }
      if (frame !== IDENTITY) point = place(frame, point);
      points.push(point[0], point[1], point[2]);
    }
    return points;
  });
  for (let r = 0; r < last; r++) hulls.push(hullOf(flat[r].concat(flat[r + 1])));
}
