import { arcTangent } from "../geometry/trig.ts";
import { elementId } from "../fabric/ids.ts";
import { layoutsOf } from "../fabric/layouts.ts";
import type { Building, Skipped } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Furnishing, FurnitureType } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { streamOf } from "../model/random.ts";
import { airPatches } from "./air_patches.ts";
import { arrange, type Arranged } from "./arrange.ts";
import { catalogueOf } from "./catalogue.ts";
import type { Patch } from "./patch.ts";
import { patchFinder, roomFinder } from "./room.ts";

/**
 * Furnishes each room by the rules for its use, around its doors, windows, columns and air system, and lists in
 * `skipped` what found no place. A room that already holds furniture is left as it is.
 */
export function furnish(building: Building): Building {
  const { types, rooms, tallest } = catalogueOf(building.options.furniture);
  const air = airPatches(building, tallest);
  const openingsIn = groupBy(building.openings, ({ wall }) => wall);
  const furnished = new Set(building.furniture.map(({ space }) => space));
  const furniture: Furnishing[] = [...building.furniture];
  // Without a prototype while it is filled: any name is then a plain key, and V8 makes no class for each order of keys.
  const furnitureTypes: Record<string, FurnitureType> = Object.assign(Object.create(null), building.furnitureTypes);
  const skipped: Skipped[] = [];

  for (const layout of layoutsOf(building)) {
    const roomOf = roomFinder(building, layout, openingsIn), known = new Map<string | number, Arranged>();
    for (const { storey: { level, plan }, spaces } of layout.copies) {
      const airIn = patchFinder(air.get(level)!, spaces.length);
      spaces.forEach((space, index) => {
        const rules = rooms.get(space.use);
        if (!rules?.length || furnished.has(space.id)) return;
        // Rooms above each other are furnished once, as long as the air system leaves them the same floor.
        const taken = airIn(space), key = layout.copies.length > 1 ? `${index} ${signatureOf(taken)}` : index;
        if (!known.has(key)) {
          const room = roomOf(layout.spaces[index], taken),
            random = streamOf(building.options.seed, "furnish", plan, index);
          const applicable = rules.filter(({ unless }) =>
            !unless.length || !spaces.some(({ use, dwelling }) => dwelling === space.dwelling && unless.includes(use))
          );
          known.set(key, arrange(room, applicable, random));
        }
        const arranged = known.get(key)!, prefix = elementId("piece", level, index);
        arranged.placed.forEach(({ kind, patch: { x, y, cos, sin } }, i) => {
          const angle = arcTangent(sin + 0, cos) + 0;
          furniture.push({ id: `${prefix}-${i}`, storey: level, space: space.id, kind, at: [x, y], angle });
          furnitureTypes[kind] = types.get(kind)!;
        });
        for (const { what, reason } of arranged.skipped) skipped.push({ what, space: space.id, reason });
      });
    }
  }
  const told = new Set(building.skipped.map(({ what, space }) => `${what} ${space}`));
  return showBuilding({
    ...building,
    furniture,
    furnitureTypes: Object.setPrototypeOf(furnitureTypes, Object.prototype),
    skipped: building.skipped.concat(skipped.filter(({ what, space }) => !told.has(`${what} ${space}`))),
  });
}

function signatureOf(patches: readonly Patch[]): string {
  return patches.map(({ x, y, cos, halfX, halfY, headroom }) =>
    [x, y, cos, halfX, halfY, headroom].map((value) => Math.round(value * 1000)).join()
  ).sort().join(" ");
}
