import { areaOf } from "../geometry/polygon.ts";
import { arcTangent, tangent } from "../geometry/trig.ts";
import { distance3, dot3 } from "../geometry/vec3.ts";
import { type AirPart, isMover, isVent } from "../model/air.ts";
import type { Ductwork } from "./joints.ts";
import type { Lookups } from "./lookups.ts";
import { ALIGNED } from "./part_shapes.ts";

/** The centreline length of all ducts and fittings, and the number of bends in them. */
export function ductFigures({ parts, jointsOf, misshapen }: Ductwork): { ductLength: number; bends: number } {
  let ductLength = 0, bends = 0;
  parts.forEach((part, index) => {
    if (misshapen.size && misshapen.has(part)) return;
    ductLength += lengthOf(part);
    if (part.kind === "elbow") bends++;
    else if (part.kind === "boot" && dot3(part.ports[0].direction, part.ports[1].direction) > -ALIGNED) {
      if (!jointsOf[index].some(({ from, to }) => isVent(parts[from]) || isVent(parts[to]))) bends++;
    }
  });
  return { ductLength, bends };
}

/** The area of all spaces on the occupied floors. */
export function floorAreaOf({ building, storeys }: Lookups): number {
  return building.spaces.reduce(
    (sum, { storey, outline }) => storeys.get(storey)?.kind === "floor" ? sum + areaOf(outline) : sum,
    0,
  );
}

function lengthOf(part: AirPart): number {
  if (isVent(part) || isMover(part)) return 0;
  const first = part.ports[0], second = part.ports[1];
  switch (part.kind) {
    case "flexible":
      return part.path.reduce((sum, point, i) => i ? sum + distance3(part.path[i - 1], point) : 0, 0);
    case "elbow": {
      const cos = -dot3(first.direction, second.direction),
        turn = arcTangent(Math.sqrt(Math.max(0, 1 - cos * cos)), cos);
      return distance3(first.at, part.corner) * (turn > 1e-6 ? turn / tangent(turn / 2) : 2);
    }
    case "tee":
    case "boot":
      return part.ports.reduce((sum, { at }) => sum + distance3(at, part.centre), 0);
    default:
      return distance3(first.at, second.at);
  }
}
