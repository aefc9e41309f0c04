import type { Box } from "../geometry/frame.ts";
import { heading2 } from "../geometry/vec2.ts";
import { distance3, dot3, type Vec3 } from "../geometry/vec3.ts";
import type { AirMover, AirPart, Elbow, FlexibleDuct, Junction, Port, Section, Vent } from "../model/air.ts";
import { millimetres } from "./faults.ts";
import { TOLERANCE } from "./roles.ts";

/** The cosine of the most that two joined faces may be turned against each other: half a degree. */
export const ALIGNED = Math.cos(0.5 * Math.PI / 180);

const SIZE_TOLERANCE = 0.001; // m
const AXIS_TOLERANCE = 0.01;

/** Why a part's solid would not end in its ports, or undefined when it does. Tests fail on numbers that are NaN. */
export function misshapenBy(
  { part, kind, job, ports }: Pick<AirPart, "kind" | "ports"> & { readonly part: AirPart; readonly job: string },
): string | undefined {
  for (let i = 0; i < ports.length; i++) {
    const { direction, across, section } = ports[i];
    if (!areSquareUnits(direction, across)) return "has a port whose axes are not square unit vectors";
    if (!(section.width > 0 && section.height > 0)) return "has a port without a size";
  }
  if (job === "vent" && ports.length > 1) return "has more than one port";
  if (job !== "duct") return misplacedOn((part as Vent | AirMover).body, ports);
  if (kind === "tee" ? ports.length < 3 : ports.length !== 2) return `has ${ports.length} ports`;
  const first = ports[0];
  const second = ports[1];
  switch (kind) {
    case "tee":
    case "boot": {
      const { centre } = part as Junction;
      return ports.every((port) => aimsAt(port, centre)) ? undefined : "has an arm that misses its centre";
    }
    case "elbow": {
      const { corner } = part as Elbow;
      if (!aimsAt(first, corner) || !aimsAt(second, corner)) return "has an arm that misses its corner";
      if (Math.abs(distance3(first.at, corner) - distance3(second.at, corner)) > TOLERANCE) return "has unequal arms";
      return sameSize(first.section, second.section, false) || sameSize(first.section, second.section, true)
        ? undefined
        : "changes its section";
    }
    case "flexible": {
      const { path } = part as FlexibleDuct;
      const starts = path.length > 1 && distance3(path[0], first.at) <= TOLERANCE;
      if (!starts || !(distance3(path.at(-1)!, second.at) <= TOLERANCE)) return "has a path that misses its ports";
      if (!path.every((point) => Number.isFinite(dot3(point, point)))) return "has a path that is not finite";
      return sameSize(first.section, second.section, false) ? undefined : "changes its section";
    }
    default: {
      const straight = dot3(first.direction, second.direction) < -ALIGNED;
      if (!straight || !aimsAt(first, second.at)) return "has ports that are not in line";
      const even = kind === "transition" || sameFace(first.section, first.across, second.section, second.across);
      return even ? undefined : "changes its section";
    }
  }
}

/** Where the axes of the arms of an elbow, a tee or a boot meet. */
export function middleOf(part: AirPart): Vec3 | undefined {
  if (part.kind === "elbow") return part.corner;
  return part.kind === "tee" || part.kind === "boot" ? part.centre : undefined;
}

/** Whether two sections on one axis have the same outline. One whose `across` is unknown may lie either way. */
export function sameFace(a: Section, acrossA: Vec3 | undefined, b: Section, acrossB: Vec3 | undefined): boolean {
  if (a.shape === "round") return sameSize(a, b, false);
  if (!acrossA || !acrossB) return sameSize(a, b, false) || sameSize(a, b, true);
  const parallel = Math.abs(dot3(acrossA, acrossB));
  return parallel > ALIGNED
    ? sameSize(a, b, false)
    : parallel * parallel < 1 - ALIGNED * ALIGNED && sameSize(a, b, true);
}

function areSquareUnits(a: Vec3, b: Vec3): boolean {
  const ax = a[0];
  const ay = a[1];
  const az = a[2];
  const bx = b[0];
  const by = b[1];
  const bz = b[2];
  const stretch = Math.abs(ax * ax + ay * ay + az * az - 1) + Math.abs(bx * bx + by * by + bz * bz - 1);
  return stretch + Math.abs(ax * bx + ay * by + az * bz) < AXIS_TOLERANCE;
}

function misplacedOn({ centre, size, angle }: Box, ports: readonly Port[]): string | undefined {
  const heading = heading2(angle);
  const cos = heading[0];
  const sin = heading[1];
  for (const { at } of ports) {
    const x = at[0] - centre[0];
    const y = at[1] - centre[1];
    const z = Math.abs(at[2] - centre[2]) - size[2] / 2;
    const off = Math.max(Math.abs(x * cos + y * sin) - size[0] / 2, Math.abs(y * cos - x * sin) - size[1] / 2, z);
    if (!(Math.abs(off) <= TOLERANCE)) return `has a port ${millimetres(Math.abs(off))} off the faces of its body`;
  }
}

function sameSize(a: Section, b: Section, turned: boolean): boolean {
  return a.shape === b.shape && Math.abs(a.width - (turned ? b.height : b.width)) <= SIZE_TOLERANCE &&
    Math.abs(a.height - (turned ? b.width : b.height)) <= SIZE_TOLERANCE;
}

/** Whether a point lies on a port's axis, on the side of its own part. */
function aimsAt({ at, direction }: Port, point: Vec3): boolean {
  const x = at[0] - point[0];
  const y = at[1] - point[1];
  const z = at[2] - point[2];
  const depth = x * direction[0] + y * direction[1] + z * direction[2];
  return depth > 0 && x * x + y * y + z * z - depth * depth <= TOLERANCE * TOLERANCE;
}
