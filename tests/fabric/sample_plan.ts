import { polygonOf, rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Opening, Wall } from "../../lib/model/fabric.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import type { BuildingPlan, SpacePlan } from "../../lib/plan/plan.ts";

export const cell = (use: RoomUse, ring: Ring, more: Partial<SpacePlan> = {}): SpacePlan => (
  { use, cell: polygonOf(ring), axis: 0, ...more }
);

export function planOf(outline: Ring, spaces: SpacePlan[], options: Options = {}, storeys = 1): BuildingPlan {
  const heights = { ceilingHeight: 2.5, voidDepth: 0.3, beamDepth: 0, slabThickness: 0.2 };
  return {
    options: resolveOptions(options),
    type: options.type ?? "house",
    site: { origin: [0, 0], angle: 0 },
    shafts: [],
    storeys: Array.from({ length: storeys }, (_, level) => (
      { level, kind: "floor", outline: polygonOf(outline), corridors: [], plan: "sample", spaces, ...heights }
    )),
  };
}

/** Two storeys on an L with one slanted end. */
export function samplePlan(options: Options = {}): BuildingPlan {
  return planOf(
    [[0, 0], [13, 0], [14, 5.4], [8, 5.4], [8, 9.4], [0, 9.4]],
    [
      cell("hall", rectangle([0, 4], [9, 5.4])),
      cell("living", rectangle([0, 0], [5.5, 4]), { open: true }),
      cell("kitchen", rectangle([5.5, 0], [9, 4])),
      cell("bedroom", [[9, 0], [13, 0], [14, 5.4], [9, 5.4]]),
      cell("stair", rectangle([0, 5.4], [2.21, 9.4]), {
        stair: { shape: "half-turn", front: [[0.25, 5.46], [2.15, 5.46]], depth: 3.69 },
      }),
      cell("bathroom", rectangle([2.21, 5.4], [4.4, 8.2])),
      cell("bedroom", [[4.4, 5.4], [8, 5.4], [8, 9.4], [2.21, 9.4], [2.21, 8.2], [4.4, 8.2]]),
    ],
    options,
    2,
  );
}

/** A building's openings, each with its wall and the uses on its two sides. */
export function openingsBetween({ openings, walls, spaces }: Building): (Opening & { host: Wall; between: string })[] {
  return openings.map((opening) => {
    const host = walls.find(({ id }) => id === opening.wall)!;
    const sides = [host.left, opening.onto ?? host.right];
    const uses = sides.map((id) => spaces.find((space) => space.id === id)?.use ?? "outdoors");
    return { ...opening, host, between: uses.sort().join(" ") };
  });
}
