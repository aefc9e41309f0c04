import { unionOf } from "../../geometry/booleans.ts";
import { boxOutline } from "../../geometry/frame.ts";
import { convexHull } from "../../geometry/hull.ts";
import { polygonOf, type Ring } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { add3, along3, cross3, dot3, lerp3, lift, scale3, sub3, unit3, type Vec3 } from "../../geometry/vec3.ts";
import type { AirPart, Elbow, FlexibleDuct, Port } from "../../model/air.ts";
import { circle } from "./marks.ts";

/** Turns a point in space into a point on the drawing. */
export type ToDrawing = (point: Vec3) => Vec2;

const ELBOW_STEPS = 6;

/** The outline of an air part at its true size, as a projection sees it. */
export function partOutline(part: AirPart, project: ToDrawing): Ring {
  const hulls = convexPieces(part).map((points) => convexHull(points.map(project))).filter((hull) => hull.length > 2);
  return hulls.length > 1 ? unionOf(hulls.map((hull) => polygonOf(hull)))[0]?.outer ?? [] : hulls[0] ?? [];
}

/** The corners of a port's face, or points around it where it is round. */
export function faceOf(
  { at, direction, across, section }: Pick<Port, "at" | "direction" | "across" | "section">,
): Vec3[] {
  const up = cross3(direction, across);
  const unit: Ring = section.shape === "round" ? circle([0, 0], 1) : [[-1, -1], [1, -1], [1, 1], [-1, 1]];
  return unit.map(([u, v]) => along3(along3(at, across, u * section.width / 2), up, v * section.height / 2));
}

function convexPieces(part: AirPart): Vec3[][] {
  if ("body" in part) {
    const { centre, size } = part.body;
    return [[-0.5, 0.5].flatMap((side) => boxOutline(part.body).map((at) => lift(at, centre[2] + side * size[2])))];
  }
  if ("centre" in part) {
    // The widest arm runs on past the centre, so that the heel of the fitting is closed.
    const heel = Math.min(...part.ports.map(({ section }) => Math.min(section.width, section.height))) / 2;
    return part.ports.map((port, i) => {
      const at = along3(part.centre, port.direction, i ? -0.001 : -heel);
      return [...faceOf(port), ...faceOf({ ...port, at })];
    });
  }
  const faces = part.kind === "elbow" ? elbowFaces(part) : part.kind === "flexible" ? curveFaces(part) : undefined;
  if (!faces) return [part.ports.flatMap(faceOf)];
  // Each piece laps a little over the next, so that rounding leaves no crack between them.
  const lap = (i: number): Vec3[] => faces[i + 2]?.map((point, k) => lerp3(faces[i + 1][k], point, 0.05)) ?? [];
  return faces.slice(1).map((face, i) => [...faces[i], ...face, ...lap(i)]);
}

// The first face, turned in steps about the axis of the bend.
function elbowFaces({ ports: [first, last], corner, style }: Elbow): Vec3[][] {
  const ahead = scale3(first.direction, -1);
  const axis = unit3(cross3(ahead, last.direction));
  const turn = Math.acos(dot3(ahead, last.direction));
  const steps = style === "radius" ? ELBOW_STEPS : 2;
  const pivot = along3(first.at, cross3(axis, ahead), dot3(sub3(corner, first.at), ahead) / Math.tan(turn / 2));
  const face = faceOf(first).map((point) => sub3(point, pivot));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const cos = Math.cos(turn * i / steps);
    const sin = Math.sin(turn * i / steps);
    return face.map((arm) =>
      along3(along3(add3(pivot, scale3(arm, cos)), cross3(axis, arm), sin), axis, dot3(axis, arm) * (1 - cos))
    );
  });
}

function curveFaces({ path, ports: [first] }: FlexibleDuct): Vec3[][] {
  let { across } = first;
  return path.map((at, i) => {
    const direction = unit3(sub3(path[i + 1] ?? at, path[i - 1] ?? at));
    across = unit3(along3(across, direction, -dot3(across, direction)));
    return faceOf({ at, direction, across, section: first.section });
  });
}
