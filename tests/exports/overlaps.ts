import { Ray, Vector3 } from "three";
import { type Face, indexOf, nameOf } from "./glb_scene.ts";

const SAME_PLANE = 5e-4; // m
const THINNEST = 1e-3; // m. A narrower overlap is rounding.
const DEEP = 2e-3; // m
const HIGHEST = 500; // m

/**
 * The pairs of faces that would flicker: they lie in one plane, face the same way and overlap, and the air just in
 * front of the overlap is inside no opaque body. Faces that touch back to back hide each other.
 */
export function flickering(faces: readonly Face[]): string[] {
  const near = indexOf(faces);
  const order = new Map(faces.map((face, i) => [face, i]));
  const isBuried = (point: Vector3) => {
    // Bodies are closed, so a ray from inside leaves more of them than it enters.
    const ray = new Ray(point, new Vector3(0, 1, 0)), hit = new Vector3();
    let depth = 0;
    for (const { triangle: { a, b, c }, normal, material } of near([point, ray.at(HIGHEST, hit)], 1e-9)) {
      if (material !== "glass" && ray.intersectTriangle(a, b, c, false, hit)) depth += Math.sign(normal.y);
    }
    return depth > 0;
  };
  const found = new Map<string, string>();
  faces.forEach((face, i) => {
    const { triangle: { a, b, c }, normal } = face, level = normal.dot(a);
    for (const other of near([a, b, c], SAME_PLANE)) {
      if (other.normal.dot(normal) < 0.99999 || order.get(other)! <= i) continue;
      const corners = [other.triangle.a, other.triangle.b, other.triangle.c];
      if (corners.some((corner) => Math.abs(normal.dot(corner) - level) > SAME_PLANE)) continue;
      const overlap = [[a, b], [b, c], [c, a]].reduce((ring, [from, to]) => leftOf(ring, from, to, normal), corners);
      if (widthOf(overlap) < THINNEST) continue;
      const pair = `${nameOf(face.node)} (${face.material}) and ${nameOf(other.node)} (${other.material})`;
      if (found.has(pair)) continue;
      const middle = overlap.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(overlap.length);
      // Off the middle by a hair, so that the ray meets no edge.
      const seen = [middle, ...overlap.map((corner) => middle.clone().lerp(corner, 0.5))].find((point) =>
        !isBuried(point.clone().addScaledVector(normal, 2 * SAME_PLANE).add(new Vector3(1.3e-5, 0, 2.9e-5)))
      );
      const text = (vector: Vector3) => [vector.x, -vector.z, vector.y].map((value) => value.toFixed(3));
      if (seen) found.set(pair, `${pair} at ${text(seen)}, facing ${text(normal)}`);
    }
  });
  return [...found.values()];
}

/** The pairs of nodes, one of each list, where an edge of one passes through a face of the other by over 2 mm. */
export function crossing(some: readonly Face[], others: readonly Face[]): string[] {
  const near = indexOf(others), found = new Set<string>(), hit = new Vector3();
  const pierces = ({ triangle: { a, b, c } }: Face, { triangle, normal }: Face) =>
    [[a, b], [b, c], [c, a]].some(([from, to]) => {
      const [here, there] = [from, to].map((end) => normal.dot(end) - normal.dot(triangle.a));
      return Math.min(here, there) < -DEEP && Math.max(here, there) > DEEP &&
        triangle.getBarycoord(from.clone().lerp(to, here / (here - there)), hit)?.toArray().every((share) =>
          share > 1e-4
        );
    });
  for (const face of some) {
    for (const other of near([face.triangle.a, face.triangle.b, face.triangle.c], 0)) {
      if (pierces(face, other) || pierces(other, face)) found.add(`${nameOf(face.node)} and ${nameOf(other.node)}`);
    }
  }
  return [...found];
}

function leftOf(ring: Vector3[], from: Vector3, to: Vector3, normal: Vector3): Vector3[] {
  const inward = normal.clone().cross(to.clone().sub(from)), level = inward.dot(from), kept: Vector3[] = [];
  ring.forEach((point, i) => {
    const next = ring[(i + 1) % ring.length], here = inward.dot(point) - level, there = inward.dot(next) - level;
    if (here >= 0) kept.push(point);
    if (here * there < 0) kept.push(point.clone().lerp(next, here / (here - there)));
  });
  return kept;
}

/** Twice the area over the perimeter, which is the width of a long strip. */
function widthOf(ring: Vector3[]): number {
  const area = new Vector3();
  let perimeter = 0;
  ring.forEach((point, i) => {
    const next = ring[(i + 1) % ring.length];
    area.add(point.clone().sub(ring[0]).cross(next.clone().sub(ring[0])));
    perimeter += point.distanceTo(next);
  });
  return perimeter ? area.length() / perimeter : 0;
}
