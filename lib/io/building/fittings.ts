import { meshBounds, MeshIndex, planPoints } from "../../geometry/faces.ts";
import { convexHull } from "../../geometry/hull.ts";
import { edgesOf, spanAlong } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { along2, angle2, direction2, distanceToSegment, heading2, left2, scale2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Building, Space, Storey } from "../../model/building.ts";
import type { Hatch, Slab } from "../../model/fabric.ts";
import type { Furnishing, FurnitureType } from "../../model/furniture.ts";
import { cheapest } from "../../model/lists.ts";
import type { ImportNote } from "../../model/source.ts";
import { isKitchen } from "../../model/uses.ts";
import type { DrawnElement } from "./drawing.ts";
import { planMiddle } from "./rooms.ts";
import { narrowestWay } from "./shadows.ts";
import { FITTINGS } from "./uses.ts";

// Extract rates and hoods go by these. The architect's own shapes are what is drawn.
const TYPES = {
  toilet: { name: "Toilet", category: "sanitary", size: [0.35, 0.35, 0.4], parts: [], mass: 0, heatGain: 0 },
  cooker: { name: "Cooker", category: "appliance", size: [0.5, 0.5, 0.9], parts: [], mass: 0, heatGain: 0 },
} satisfies Record<string, FurnitureType>;
// m across. A cubicle and a paper holder have "toilet" in their names too.
const SIZES = { toilet: [0.3, 1], cooker: [0.45, 1.4] } as const;
const HOOD = { reach: 0.29, overFloor: 1.55, duct: 2.1 } as const; // m
const THICKEST_HATCH = 0.6; // m

/** The toilets and cookers among the contents of each room. A cooker with no room for a hood over it is left out. */
export function fittingsOf(
  rooms: readonly { readonly room: Space; readonly floor: number; readonly contents: readonly DrawnElement[] }[],
  elements: readonly DrawnElement[],
  dropped: ImportNote[],
): Pick<Building, "furniture" | "furnitureTypes"> {
  const furnishings = new MeshIndex(
    elements.filter(({ kind }) => ["furniture", "service", "other", "light", "column"].includes(kind)),
  );
  const furniture = rooms.flatMap(({ room, floor, contents }) =>
    contents.flatMap((element): Furnishing[] => {
      const bounds = meshBounds(element.bodies);
      const size = Math.max(bounds.max[0] - bounds.min[0], bounds.max[1] - bounds.min[1]);
      const kind = (["toilet", "cooker"] as const).find((each) =>
        FITTINGS[each].test(element.description) && size >= SIZES[each][0] && size <= SIZES[each][1]
      );
      // A stove outside a kitchen burns wood.
      if (!kind || (kind === "cooker" && !isKitchen(room.use) && !/cook/.test(element.description))) return [];
      const [x, y] = planMiddle(bounds).map((value) => rounded(value, 4));
      const over = kind === "cooker" &&
        furnishings.near(x - HOOD.reach, y - HOOD.reach, x + HOOD.reach, y + HOOD.reach)
          .find(({ bounds }) => bounds.max[2] > floor + HOOD.overFloor && bounds.min[2] < floor + HOOD.duct);
      if (over) {
        dropped.push({
          what: `The hood of ${element.name}`,
          reason: `${over.item.name} is in its place, so it gets none.`,
        });
        return [];
      }
      const back = cheapest(edgesOf(room.outline), (edge) => distanceToSegment([x, y], ...edge))!;
      const angle = angle2(direction2(...back));
      return [{ id: `${kind}-${element.id}`, storey: room.storey, space: room.id, kind, at: [x, y], angle }];
    })
  );
  const kinds = new Set(furniture.map(({ kind }) => kind));
  return { furniture, furnitureTypes: Object.fromEntries(Object.entries(TYPES).filter(([kind]) => kinds.has(kind))) };
}

/** The doors that lie flat in the roof, by which plant there is reached, and the slab that they need as their host. */
export function roofHatchesOf(
  elements: readonly DrawnElement[],
  roof: Storey,
  roomUnder: (at: readonly [number, number]) => Space | undefined,
): { hatches: Hatch[]; slabs: Slab[] } {
  const slab: Slab = {
    id: "roof-slab",
    storey: roof.level,
    kind: "roof",
    outline: roof.outline,
    top: roof.elevation,
    thickness: 0.02,
    material: "concrete",
  };
  const hatches = elements.filter(({ kind }) => kind === "door").flatMap(({ id, bodies }): Hatch[] => {
    const { min: [, , bottom], max: [, , top] } = meshBounds(bodies);
    if (top - bottom > THICKEST_HATCH || Math.abs(top - roof.elevation) > THICKEST_HATCH) return [];
    const points = planPoints(bodies);
    const angle = angle2(narrowestWay(convexHull(points)).along);
    const along = heading2(angle);
    const [run, across] = [spanAlong(points, along), spanAlong(points, left2(along))];
    const at = along2(scale2(along, (run.low + run.high) / 2), left2(along), (across.low + across.high) / 2);
    const size = [run.high - run.low, across.high - across.low, top - bottom] as const;
    const room = roomUnder(at);
    const box = { centre: lift(at, (bottom + top) / 2), size, angle };
    return room ? [{ id: `hatch-${id}`, storey: roof.level, slab: slab.id, space: room.id, box }] : [];
  });
  return { hatches, slabs: hatches.length ? [slab] : [] };
}
