import { type Bounds3, boundsAround, boxesOverlap } from "../../../geometry/bounds3.ts";
import { add3, along3, cross3, dot3, length3, scale3, sub3, type Vec3 } from "../../../geometry/vec3.ts";
import { type DrawnBody, facesOf, type Triangle } from "./body.ts";

/** How far one body may enter another, in metres. */
export const CLASH_DEPTH = 0.011;

const TOUCH = 0.001; // m. Surfaces nearer than this only touch.
const RAY: Vec3 = [0.3713, 0.5571, 0.7428]; // Along no likely edge or face.

interface BoundedTriangle extends Bounds3 {
  readonly corners: Triangle;
  readonly normal: Vec3;
}

const prepared = new WeakMap<DrawnBody, readonly BoundedTriangle[]>();

/**
 * Whether two bodies of any shape overlap so deeply that no move of `CLASH_DEPTH` parts them. The moves tried are
 * square to their faces, where the shortest way out nearly always lies.
 */
export function penetrates(a: DrawnBody, b: DrawnBody): boolean {
  if (!boxesOverlap(a, b, CLASH_DEPTH)) return false;
  const nearA = surfaceOf(a).filter((face) => boxesOverlap(face, b, -2 * CLASH_DEPTH));
  const nearB = surfaceOf(b).filter((face) => boxesOverlap(face, a, -2 * CLASH_DEPTH));
  const overlap = (move: Vec3): boolean => {
    const back = scale3(move, -1);
    return pierces(nearA, move, nearB) || pierces(nearB, back, nearA) || sinks(nearA, move, b) || sinks(nearB, back, a);
  };
  if (!overlap([0, 0, 0])) return false;
  const ways = new Map(
    [...nearB, ...nearA].map(({ normal }) => [normal.map((n) => Math.round(n * 50)).join(), normal]),
  );
  return [...ways.values()].every((way) => overlap(scale3(way, CLASH_DEPTH)) && overlap(scale3(way, -CLASH_DEPTH)));
}

function surfaceOf(body: DrawnBody): readonly BoundedTriangle[] {
  let faces = prepared.get(body);
  if (faces) return faces;
  faces = facesOf(body).flatMap((corners) => {
    const across = cross3(sub3(corners[1], corners[0]), sub3(corners[2], corners[0]));
    const size = length3(across);
    return size > TOUCH * TOUCH ? [{ corners, normal: scale3(across, 1 / size), ...boundsAround(corners) }] : [];
  });
  prepared.set(body, faces);
  return faces;
}

/** Whether an edge of some moved faces passes clean through one of the others. */
function pierces(moved: readonly BoundedTriangle[], move: Vec3, others: readonly BoundedTriangle[]): boolean {
  return moved.some((face) => {
    const corners = face.corners.map((corner) => add3(corner, move));
    const bounds = boundsAround(corners);
    return others.some((other) =>
      boxesOverlap(bounds, other, 0) && corners.some((from, i) => {
        const to = corners[(i + 1) % 3];
        const above = heightOver(other, from);
        const below = -heightOver(other, to);
        if (above * below <= 0 || Math.min(Math.abs(above), Math.abs(below)) < TOUCH) return false;
        return surrounds(other, along3(from, sub3(to, from), above / (above + below)), TOUCH);
      })
    );
  });
}

/** Whether a point just inside the middle of one of some moved faces lies in a body. */
function sinks(moved: readonly BoundedTriangle[], move: Vec3, body: DrawnBody): boolean {
  return moved.some(({ corners: [a, b, c], normal }) => {
    const point = along3(along3(move, add3(add3(a, b), c), 1 / 3), normal, -TOUCH);
    if (!boxesOverlap({ min: point, max: point }, body, TOUCH)) return false;
    let crossings = 0;
    for (const face of surfaceOf(body)) {
      const distance = -heightOver(face, point) / dot3(face.normal, RAY);
      if (!Number.isFinite(distance) || !surrounds(face, along3(point, RAY, distance), 0)) continue;
      if (Math.abs(distance) < TOUCH / 2) return false;
      if (distance > 0) crossings++;
    }
    return crossings % 2 === 1;
  });
}

function heightOver({ corners, normal }: BoundedTriangle, point: Vec3): number {
  return dot3(sub3(point, corners[0]), normal);
}

/** Whether a point in the plane of a face lies more than `margin` inside it. */
function surrounds({ corners, normal }: BoundedTriangle, point: Vec3, margin: number): boolean {
  return corners.every((from, i) => {
    const edge = sub3(corners[(i + 1) % 3], from);
    return dot3(cross3(edge, sub3(point, from)), normal) > margin * length3(edge);
  });
}
