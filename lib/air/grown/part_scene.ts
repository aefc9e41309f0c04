import { type Bounds3, boundsAround } from "../../geometry/bounds3.ts";
import { type AirPart, isMover, isVent } from "../../model/air.ts";
import { type ConvexScene, sceneOf } from "../../routing/grid/scene.ts";
import { envelopesOf } from "../envelopes.ts";
import type { FreeSpace, Owner } from "./free_space.ts";
import { boundsOfBox } from "./volumes.ts";

/** The boundary, the obstacles, and finished parts at their true sizes. */
export function sceneWithParts({ fixed }: FreeSpace, parts: readonly AirPart[]): ConvexScene<Owner> {
  const pieces = parts.flatMap((part) => boxesOf(part).map((bounds) => ({ body: { bounds }, owner: { id: part.id } })));
  return sceneOf<Owner>([...fixed, ...pieces]);
}

function boxesOf(part: AirPart): Bounds3[] {
  if (isVent(part) || isMover(part)) return [boundsOfBox(part.body)];
  if (part.kind === "flexible") {
    return part.path.slice(1).map((point, i) => boundsAround([part.path[i], point], part.ports[0].section.width / 2));
  }
  const bars = envelopesOf(part).map(({ bounds }) => bounds);
  if (part.kind !== "elbow") return bars;
  // The two bars of an elbow stop at its corner, and leave out the heel beyond it.
  const { width, height } = part.ports[0].section;
  return [...bars, boundsAround([part.corner], Math.max(width, height) / 2)];
}
