import type { Hatch } from "../../model/fabric.ts";
import { type Faults, millimetres } from "../faults.ts";
import { TOLERANCE } from "../roles.ts";
import type { Installation } from "./installation.ts";

const LEAST_HATCH = { width: 0.559, length: 0.762 } as const; // m, from the IRC.

/** Reports air movers in an attic, in a crawlspace or on a high roof to which no hatch or stair leads. */
export function checkAccess({ building, storeys, movers, figures }: Installation, faults: Faults): void {
  for (const { id, part, ports } of movers) {
    const storey = storeys.get(part.storey);
    if (!storey || storey.kind === "floor" || storey.kind === "basement") continue;
    const { kind, level, elevation } = storey;
    if (kind === "roof" && elevation <= figures.roofAccessHeight) continue;
    // A crawlspace is entered from the storey above it.
    const upper = kind === "crawlspace" ? level + 1 : level;
    if (building.hatches.some((hatch) => hatch.storey === upper && letsThrough(hatch))) continue;
    if (building.stairs.some((stair) => stair.storey === upper - 1)) continue;
    const size = `${Math.round(LEAST_HATCH.width * 1000)} × ${millimetres(LEAST_HATCH.length)}`;
    faults.add(
      "plant-out-of-reach",
      part,
      [],
      ports[0].at,
      `No stair or hatch of ${size} leads to the ${kind} with ${id}.`,
    );
  }
}

function letsThrough({ box: { size: [x, y] } }: Hatch): boolean {
  return Math.min(x, y) >= LEAST_HATCH.width - TOLERANCE && Math.max(x, y) >= LEAST_HATCH.length - TOLERANCE;
}
