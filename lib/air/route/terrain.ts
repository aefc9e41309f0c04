import { cross2, direction2, distanceToSegment, dot2, heading2, left2, type Vec2 } from "../../geometry/vec2.ts";
import type { Segment } from "../../geometry/polygon.ts";
import type { Space } from "../../model/building.ts";
import { isWell } from "../../model/uses.ts";
import type { Terrain } from "../../routing/runs/lanes.ts";
import { isCirculation, type Survey } from "../../systems/survey.ts";

/** Which rooms a duct may enter. */
export interface Access {
  /** The room that it serves, which costs nothing extra. */
  readonly room?: Space;
  /** The only dwelling that it may enter. */
  readonly dwelling: string | undefined;
  /** Whether it may leave that dwelling for the rooms that all share. */
  readonly common: boolean;
  /** A trunk keeps to the corridors. A `quiet` duct leaves them only for its own room, because ducts carry sound. */
  readonly keeps: "corridors" | "quiet" | "anywhere";
}

// In metres of duct.
const WALL_COSTS = { any: 0.6, exposed: 4, otherRoom: 10 } as const;
// For each metre.
const LENGTH_COSTS = { corridor: 1, room: 1.25, exposed: 2.5 } as const;
const NEAR_CENTRELINE = 2.5; // m within which ducts may follow a corridor's direction.

/** Whether level ducts stay out of a space. */
export function isClosed({ use, voidDepth, height, dwelling }: Space): boolean {
  // The stair inside a dwelling is no escape route that has to be kept free of ducts.
  if (use === "stair") return dwelling === undefined;
  // A closet with no ceiling holds a furnace and its risers.
  return isWell(use) || (use === "closet" && !voidDepth && height > 0);
}

/** What the rooms of a storey allow a duct. `guides` are the centrelines of the corridors. */
export function terrainOf(survey: Survey, level: number, guides: readonly Segment[], access: Access): Terrain {
  const { kind, voidDepth } = survey.storey(level)!;
  const isOpen = (room: Space): boolean => kind !== "floor" || isCirculation(room);
  const isExposed = (room: Space): boolean =>
    kind === "floor" && voidDepth > 0 && !room.voidDepth && room.use !== "plant";
  return {
    entryCost(into) {
      const room = survey.space(into);
      if (!room || isClosed(room)) return Infinity;
      if (room.dwelling === undefined ? !access.common : room.dwelling !== access.dwelling) return Infinity;
      const cost = WALL_COSTS.any;
      if (isOpen(room) || room === access.room) return cost;
      if (access.keeps === "corridors") return Infinity;
      return cost + (access.keeps === "quiet" ? WALL_COSTS.otherRoom : 0) + (isExposed(room) ? WALL_COSTS.exposed : 0);
    },
    lengthCost(id) {
      const room = survey.space(id);
      return !room || isOpen(room) ? LENGTH_COSTS.corridor : LENGTH_COSTS[isExposed(room) ? "exposed" : "room"];
    },
    axesAt: axesFinder(survey, guides),
  };
}

function axesFinder(survey: Survey, guides: readonly Segment[]): Terrain["axesAt"] {
  const known = new Map<string | undefined, { own: Vec2[]; slanted: Segment[] }>();
  return (id, at) => {
    let axes = known.get(id);
    if (!axes) {
      const room = survey.space(id);
      const axis = heading2(room?.axis ?? 0);
      const slanted = room && isCirculation(room)
        ? guides.filter((guide) => !isSquareTo(direction2(...guide), axis))
        : [];
      known.set(id, axes = { own: [axis, left2(axis)], slanted });
    }
    if (!axes.slanted.length) return axes.own;
    const near = guides.filter((guide) => distanceToSegment(at, ...guide) < NEAR_CENTRELINE);
    const found: Vec2[] = [];
    for (const direction of near.map((guide) => direction2(...guide))) {
      if (!found.some((axis) => isSquareTo(direction, axis))) found.push(direction, left2(direction));
    }
    return found.length ? found : axes.own;
  };
}

function isSquareTo(a: Vec2, b: Vec2): boolean {
  return Math.abs(cross2(a, b) * dot2(a, b)) < 1e-4;
}
