import { type AirPart, isMover, isVent } from "../../model/air.ts";
import { type Bounds3, boundsAround } from "../../routing/grid/grid.ts";
import { type Scene, sceneOf } from "../../routing/grid/scene.ts";
import { envelopesOf } from "../envelopes.ts";
import type { Ground, Owner } from "./ground.ts";
import { boundsOfBox } from "./volumes.ts";

/** The boundary, the obstacles, and finished parts at their true sizes. */
export function sceneWithParts({ fixed }: Ground, parts: readonly AirPart[]): Scene<Owner> {
  const pieces = parts.flatMap((part) => boxesOf(part).map((bounds) => ({ body: { bounds }, owner: { id: part.id } })));
  return sceneOf<Owner>([...fixed, ...pieces]);
}

function boxesOf(part: AirPart): Bounds3[] {
  if (isVent(part) || isMover(part)) return [boundsOfBox(part.body)];
  if (part.kind === "flexible") {
    return part.path.slice(1).map((point, i) => boundsAround([part.path[i], point], part.ports[0].section.width / 2));
  }
  return envelopesOf(part).map(({ extent: [x0, y0, z0, x1, y1, z1] }) => ({ min: [x0, y0, z0], max: [x1, y1, z1] }));
}
