import { areaOf } from "../geometry/polygon.ts";
import { arcTangent, tangent } from "../geometry/trig.ts";
import { distance3, dot3 } from "../geometry/vec3.ts";
import type { AirPart } from "../model/air.ts";
import { isOutdoors } from "../model/uses.ts";
import { beyond } from "./chain.ts";
import type { Link } from "./joints.ts";
import type { Lookups } from "./lookups.ts";
import { ALIGNED, middleOf } from "./part_shapes.ts";

/** The centreline length of all ducts and fittings, and the number of bends in them. */
export function ductFigures(links: readonly Link[]): { ductLength: number; bends: number } {
  let ductLength = 0;
  let bends = 0;
  for (const link of links) {
    if (link.misshapen || link.job !== "duct") continue;
    ductLength += centrelineLength(link.part);
    if (link.kind === "elbow" || (link.kind === "boot" && turnsBetweenDucts(link))) bends++;
  }
  return { ductLength, bends };
}

/** The area of all indoor spaces on the occupied floors. */
export function floorAreaOf({ building, storeys }: Lookups): number {
  return building.spaces.reduce(
    (sum, { storey, use, outline }) =>
      storeys.get(storey)?.kind === "floor" && !isOutdoors(use) ? sum + areaOf(outline) : sum,
    0,
  );
}

function turnsBetweenDucts(boot: Link): boolean {
  const { ports, joints } = boot;
  return dot3(ports[0].direction, ports[1].direction) > -ALIGNED &&
    !joints.some((joint) => joint && beyond(joint, boot).job === "vent");
}

/** The length of a duct or a fitting along its centreline. Each arm of a tee counts once. */
export function centrelineLength(part: AirPart): number {
  if (part.kind === "flexible") {
    return part.path.reduce((sum, to, i, path) => i ? sum + distance3(path[i - 1], to) : 0, 0);
  }
  const { kind, ports } = part;
  const first = ports[0];
  const second = ports[1];
  const middle = middleOf(part);
  if (!middle) return distance3(first.at, second.at);
  if (kind !== "elbow") return ports.reduce((sum, { at }) => sum + distance3(at, middle), 0);
  const cos = -dot3(first.direction, second.direction);
  const turn = arcTangent(Math.sqrt(Math.max(0, 1 - cos * cos)), cos);
  return distance3(first.at, middle) * (turn > 1e-6 ? turn / tangent(turn / 2) : 2);
}
