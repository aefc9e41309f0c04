import { contains, edgesOf, type Polygon } from "../geometry/polygon.ts";
import { along2, cross2, dot2, left2, sub2, type Vec2 } from "../geometry/vec2.ts";
import { lift, UP, type Vec3 } from "../geometry/vec3.ts";
import type { DuctNode } from "./duct_tree.ts";
import type { Works } from "./works.ts";

/** Air that an outdoor vent takes in or lets out, and the room for its duct. */
export interface OutdoorAir extends Pick<DuctNode, "storey" | "flow" | "limit" | "across" | "shape"> {
  readonly system: "outdoor" | "exhaust";
}

/** How far a louvre or a cowl reaches past its duct on each side, in metres. */
export const OUTDOOR_RIM = 0.045;

const LOUVRE_THICKNESS = 0.06, COWL_HEIGHT = 0.14; // m

/** A cowl on top of an upright duct. */
export function addCowl(works: Works, at: Vec3, { system, storey, ...run }: OutdoorAir): DuctNode {
  const shape = { arriving: UP, rim: OUTDOOR_RIM, thickness: COWL_HEIGHT };
  return works.addVent({ style: "louvre", mount: "roof", system, storey, ...shape }, { at, ...run });
}

/** A louvre on the end of a level duct. */
export function addLouvre(works: Works, at: Vec3, direction: Vec2, { system, storey, ...run }: OutdoorAir): DuctNode {
  const shape = { arriving: lift(direction, 0), rim: OUTDOOR_RIM, thickness: LOUVRE_THICKNESS };
  return works.addVent({ style: "louvre", mount: "wall", system, storey, ...shape }, { at, ...run });
}

/** Where a level duct has left a building. */
export interface Exit {
  /** From its start to where a louvre on it is clear of the wall. */
  readonly distance: number;
  /** From its start to where it first meets the outline. */
  readonly nearest: number;
  /** Whether the air beyond the louvre is open, and not another wing. */
  readonly open: boolean;
}

/** Follows a duct of some width from a point inside an outline to the outdoors. */
export function exitAlong(outline: Polygon, from: Vec2, direction: Vec2, width: number): Exit {
  const half = width / 2 + OUTDOOR_RIM, starts = [-half, 0, half].map((side) => along2(from, left2(direction), side));
  const edges = edgesOf(outline),
    distances = starts.map((start) => {
      let least = Infinity;
      for (const [a, b] of edges) {
        const edge = sub2(b, a), offset = sub2(a, start), area = cross2(direction, edge);
        const ahead = cross2(offset, edge) / area, share = cross2(offset, direction) / area;
        if (ahead > 0 && share >= 0 && share <= 1) least = Math.min(least, ahead);
      }
      return least;
    });
  const sides = Math.max(...distances), corners = edges.map(([corner]) => sub2(corner, from));
  // A corner of the wall may stand out between those lines.
  const between = corners.filter((corner) => Math.abs(cross2(direction, corner)) < half).map((corner) =>
    dot2(corner, direction)
  );
  const distance = Math.max(sides, ...between.filter((ahead) => ahead < sides + 2 * half));
  const open = starts.every((start) => !contains(outline, along2(start, direction, distance + 3 * LOUVRE_THICKNESS)));
  return { distance, nearest: Math.min(...distances), open };
}
