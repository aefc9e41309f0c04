import { along3, cross3, dot3, sub3, type Vec3 } from "./vec3.ts";

const TOUCHING = 1e-12; // The square of a distance.
const MOST_STEPS = 48;

/** Whether the convex hulls of two lists of x, y, z coordinates meet, by the method of Gilbert, Johnson and Keerthi. */
export function hullsMeet(a: readonly number[], b: readonly number[]): boolean {
  // The hulls meet when the hull of all differences a − b holds the origin. `nearest` closes in on it.
  let nearest: Vec3 = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
  let simplex: Vec3[] = [nearest];
  for (let step = 0; step < MOST_STEPS; step++) {
    if (dot3(nearest, nearest) < TOUCHING) return true;
    const i = farthest(a, -nearest[0], -nearest[1], -nearest[2]);
    const j = farthest(b, nearest[0], nearest[1], nearest[2]);
    const point: Vec3 = [a[i] - b[j], a[i + 1] - b[j + 1], a[i + 2] - b[j + 2]];
    if (dot3(point, nearest) > 0) return false;
    if (simplex.length === 3 && enclosesOrigin(point, simplex[0], simplex[1], simplex[2])) return true;
    let best = onEdge(point, simplex[0]);
    for (let k = 0; k < simplex.length; k++) {
      if (k) best = nearer(best, onEdge(point, simplex[k]));
      for (let m = 0; m < k; m++) best = nearer(best, onFace(point, simplex[k], simplex[m]));
    }
    ({ nearest, simplex } = best);
  }
  return true;
}

/** A point, an edge or a triangle, and its nearest point to the origin. */
interface Approach {
  readonly nearest: Vec3;
  readonly simplex: Vec3[];
}

function farthest(points: readonly number[], x: number, y: number, z: number): number {
  let best = 0;
  let most = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const reach = points[i] * x + points[i + 1] * y + points[i + 2] * z;
    if (reach > most) {
      most = reach;
      best = i;
    }
  }
  return best;
}

function nearer(a: Approach, b: Approach | undefined): Approach {
  return b && dot3(b.nearest, b.nearest) < dot3(a.nearest, a.nearest) ? b : a;
}

function onEdge(a: Vec3, b: Vec3): Approach {
  const edge = sub3(b, a);
  const share = Math.min(1, -dot3(a, edge) / dot3(edge, edge));
  return share > 0 ? { nearest: along3(a, edge, share), simplex: [a, b] } : { nearest: a, simplex: [a] };
}

function onFace(a: Vec3, b: Vec3, c: Vec3): Approach | undefined {
  const normal = cross3(sub3(b, a), sub3(c, a));
  const size = dot3(normal, normal);
  const within = size > 1e-24 && dot3(cross3(a, b), normal) >= 0 && dot3(cross3(b, c), normal) >= 0 &&
    dot3(cross3(c, a), normal) >= 0;
  return within ? { nearest: along3([0, 0, 0], normal, dot3(a, normal) / size), simplex: [a, b, c] } : undefined;
}

function enclosesOrigin(a: Vec3, b: Vec3, c: Vec3, d: Vec3): boolean {
  const ab = cross3(a, b);
  const cd = cross3(c, d);
  const p = dot3(b, cd);
  const q = -dot3(a, cd);
  const r = dot3(d, ab);
  const s = -dot3(c, ab);
  return (p > 0 && q > 0 && r > 0 && s > 0) || (p < 0 && q < 0 && r < 0 && s < 0);
}
