import { distance3 } from "../../geometry/vec3.ts";
import type { AirPart, Wrap } from "../../model/air.ts";
import type { Survey } from "../../systems/survey.ts";
import type { DuctLayer } from "../../systems/design.ts";

/** The heights between which supply and return ducts are insulated, and how thickly. */
export interface ColdSpace {
  readonly bottom: number;
  readonly top: number;
  readonly thickness: number;
}

const SHORTEST_WRAP = 0.01; // m

/** The attics and crawlspaces whose layers ask for insulation. */
export function coldSpacesOf(survey: Survey, layers: readonly DuctLayer[]): ColdSpace[] {
  return [...new Map(layers.filter(({ wrap }) => wrap > 0).map(({ storey, wrap }) => [storey, wrap]))].map(
    ([level, thickness]) => {
      const storey = survey.storey(level)!;
      return { bottom: storey.elevation, top: storey.kind === "attic" ? Infinity : survey.soffitOf(storey), thickness };
    },
  );
}

/**
 * The insulation of a duct or a fitting. A duct that passes a floor is wrapped as far as that floor, and the boot of a
 * vent, which reaches through it, is lined inside.
 */
export function wrapFor(part: AirPart, spaces: readonly ColdSpace[]): Wrap | undefined {
  const heights = part.ports.map(({ at }) => at[2]);
  const low = Math.min(...heights);
  const high = Math.max(...heights);
  for (const { bottom, top, thickness } of spaces) {
    if (high <= bottom || low >= top) continue;
    const within = low >= bottom && high <= top;
    if (part.kind !== "segment") {
      return within && ["elbow", "tee", "boot", "transition"].includes(part.kind) ? { thickness } : undefined;
    }
    if (within) return { thickness };
    const ends = [Math.max(low, bottom), Math.min(high, top)].map((z) => Math.abs(z - heights[0])).sort((a, b) =>
      a - b
    );
    const length = distance3(part.ports[0].at, part.ports[1].at);
    return ends[1] - ends[0] < SHORTEST_WRAP
      ? undefined
      : { thickness, stretches: [[ends[0], Math.min(length, ends[1])]] };
  }
}
