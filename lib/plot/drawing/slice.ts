import { type Frame, place } from "../../geometry/frame.ts";
import { type Ring, signedArea } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import type { Mesh } from "../../solids/solid.ts";

/** A mesh's vertices in the building's frame. */
export function placedPoints({ positions }: Mesh, frame: Frame): Vec3[] {
  return Array.from(
    { length: positions.length / 3 },
    (_, i) => place(frame, [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]]),
  );
}

/** The outlines in which closed triangles cross the plane z = 0: anticlockwise around what is solid. */
export function sliceOf(points: readonly Vec3[], indices: Uint32Array): Ring[] {
  const keyOf = (point: Vec2): string => `${Math.round(point[0] * 1e4)},${Math.round(point[1] * 1e4)}`;
  const edges: [Vec2, Vec2][] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const ends: Vec2[] = [];
    for (let k = 0; k < 3; k++) {
      const a = points[indices[i + k]];
      const b = points[indices[i + (k + 1) % 3]];
      if (a[2] > 0 === b[2] > 0) continue;
      // Both triangles on an edge work from the same end, so they find the same point.
      const [low, high] = a[2] > 0 ? [b, a] : [a, b];
      const t = low[2] / (low[2] - high[2]);
      ends[a[2] > 0 ? 0 : 1] = [low[0] + (high[0] - low[0]) * t, low[1] + (high[1] - low[1]) * t];
    }
    if (ends.length && keyOf(ends[0]) !== keyOf(ends[1])) edges.push([ends[0], ends[1]]);
  }
  const leaving = Map.groupBy(edges, ([from]) => keyOf(from));
  const rings: Ring[] = [];
  for (const starts of leaving.values()) {
    while (starts.length) {
      const ring: Vec2[] = [];
      for (let edge = starts.pop(); edge; edge = leaving.get(keyOf(edge[1]))?.pop()) ring.push(edge[0]);
      rings.push(cornersOf(ring));
    }
  }
  return rings.filter((ring) => Math.abs(signedArea(ring)) > 1e-6);
}

function cornersOf(ring: Ring): Ring {
  return ring.filter((point, i) => Math.abs(signedArea([ring.at(i - 1)!, point, ring[(i + 1) % ring.length]])) > 1e-8);
}
