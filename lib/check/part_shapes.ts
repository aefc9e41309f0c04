import { heading2 } from "../geometry/vec2.ts";
import { distance3, dot3, type Vec3 } from "../geometry/vec3.ts";
import { type AirPart, isMover, isVent, type Port } from "../model/air.ts";
import { millimetres } from "./faults.ts";
import { TOLERANCE } from "./scene.ts";

/** The cosine of the most that two joined faces may be turned against each other: half a degree. */
export const ALIGNED = Math.cos(0.5 * Math.PI / 180);

const SIZE_TOLERANCE = 0.001; // m

/** Why a part's solid would not end in its ports, or undefined when it does. Tests fail on numbers that are NaN. */
export function misshapenBy(part: AirPart): string | undefined {
  const { ports } = part, first = ports[0], second = ports[1];
  for (const { direction, across, section } of ports) {
    const unit = Math.abs(dot3(direction, direction) - 1) + Math.abs(dot3(across, across) - 1);
    if (!(unit + Math.abs(dot3(direction, across)) < 0.01)) return "has a port whose axes are not square unit vectors";
    if (!(section.width > 0 && section.height > 0)) return "has a port without a size";
  }
  if (isVent(part) || isMover(part)) {
    if (isVent(part) && ports.length > 1) return "has more than one port";
    const { centre, size, angle } = part.body, heading = heading2(angle), cos = heading[0], sin = heading[1];
    for (const { at } of ports) {
      const x = at[0] - centre[0], y = at[1] - centre[1], z = Math.abs(at[2] - centre[2]) - size[2] / 2;
      const off = Math.max(Math.abs(x * cos + y * sin) - size[0] / 2, Math.abs(y * cos - x * sin) - size[1] / 2, z);
      if (!(Math.abs(off) <= TOLERANCE)) return `has a port ${millimetres(Math.abs(off))} off the faces of its body`;
    }
    return undefined;
  }
  if (part.kind === "tee" ? ports.length < 3 : ports.length !== 2) return `has ${ports.length} ports`;
  switch (part.kind) {
    case "tee":
    case "boot":
      for (const port of ports) if (!aimsAt(port, part.centre)) return "has an arm that misses its centre";
      return undefined;
    case "elbow":
      if (!aimsAt(first, part.corner) || !aimsAt(second, part.corner)) return "has an arm that misses its corner";
      if (Math.abs(distance3(first.at, part.corner) - distance3(second.at, part.corner)) > TOLERANCE) {
        return "has unequal arms";
      }
      return sameSize(first, second, false) || sameSize(first, second, true) ? undefined : "changes its section";
    case "flexible": {
      const { path } = part, ends = path.length > 1 && distance3(path[0], first.at) <= TOLERANCE;
      if (!ends || !(distance3(path.at(-1)!, second.at) <= TOLERANCE)) return "has a path that misses its ports";
      if (!path.every((point) => Number.isFinite(dot3(point, point)))) return "has a path that is not finite";
      return sameSize(first, second, false) ? undefined : "changes its section";
    }
    default: {
      const straight = dot3(first.direction, second.direction) < -ALIGNED;
      if (!straight || !aimsAt(first, second.at)) return "has ports that are not in line";
      return part.kind === "transition" || sameFace(first, second) ? undefined : "changes its section";
    }
  }
}

/** Whether two ports that lie on one axis have the same outline. */
export function sameFace(a: Port, b: Port): boolean {
  if (a.section.shape === "round") return sameSize(a, b, false);
  const parallel = Math.abs(dot3(a.across, b.across));
  return parallel > ALIGNED
    ? sameSize(a, b, false)
    : parallel * parallel < 1 - ALIGNED * ALIGNED && sameSize(a, b, true);
}

function sameSize({ section: a }: Port, { section: b }: Port, turned: boolean): boolean {
  return a.shape === b.shape && Math.abs(a.width - (turned ? b.height : b.width)) <= SIZE_TOLERANCE &&
    Math.abs(a.height - (turned ? b.width : b.height)) <= SIZE_TOLERANCE;
}

/** Whether a point lies on a port's axis, on the side of its own part. */
function aimsAt({ at, direction }: Port, point: Vec3): boolean {
  const x = at[0] - point[0], y = at[1] - point[1], z = at[2] - point[2];
  const depth = x * direction[0] + y * direction[1] + z * direction[2];
  return depth > 0 && x * x + y * y + z * z - depth * depth <= TOLERANCE * TOLERANCE;
}
