import { elementId } from "../fabric/ids.ts";
import { type Layout, layoutsOf } from "../fabric/layouts.ts";
import { arcTangent } from "../geometry/trig.ts";
import type { Building, Space } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Furnishing, FurnitureType } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import { streamOf } from "../model/random.ts";
import { airPatches } from "./air_patches.ts";
import { arrange, type Arranged } from "./arrange.ts";
import { type Catalogue, catalogueOf } from "./catalogue.ts";
import type { Patch } from "./patch.ts";
import { patchFinder, roomFinder } from "./room.ts";

/**
 * Furnishes each room by the rules for its use, around its doors, windows, columns and air system, and lists in
 * `skipped` what found no place. A room that already holds furniture is left as it is.
 */
export function furnish(input: Building): Building {
  const building = stageInput(input, "furnish");
  const catalogue = catalogueOf(building.options.furniture), air = airPatches(building, catalogue.tallest);
  const openingsIn = groupBy(building.openings, ({ wall }) => wall);
  const furnished = new Set(building.furniture.map(({ space }) => space));
  const told = new Set(building.skipped.map(({ what, space }) => `${what} ${space}`));
  const furniture = building.furniture.slice(), skipped = building.skipped.slice();
  for (const layout of layoutsOf(building)) {
    const arrangedIn = roomArranger(building, layout, catalogue, roomFinder(building, layout, openingsIn));
    for (const { storey: { level }, spaces } of layout.copies) {
      const airIn = patchFinder(air.get(level)!, spaces.length);
      spaces.forEach((space, index) => {
        if (!catalogue.rulesFor(space.use).length || furnished.has(space.id)) return;
        const arranged = arrangedIn(index, airIn(space));
        addPieces(furniture, space, elementId("piece", level, index), arranged);
        for (const { what, reason } of arranged.skipped) {
          if (!told.size || !told.has(`${what} ${space.id}`)) skipped.push({ what, space: space.id, reason });
        }
      });
    }
  }
  // Without a prototype while it is filled: any name is then a plain key, and V8 makes no class for each order of keys.
  const furnitureTypes: Record<string, FurnitureType> = Object.assign(Object.create(null), building.furnitureTypes);
  for (const { kind } of furniture.slice(building.furniture.length)) furnitureTypes[kind] = catalogue.types.get(kind)!;
  Object.setPrototypeOf(furnitureTypes, Object.prototype);
  return showBuilding({ ...building, furniture, furnitureTypes, skipped });
}

/** Rooms above each other are furnished once, as long as the air system leaves them the same floor. */
function roomArranger(
  { options: { seed } }: Building,
  { storey, spaces, copies }: Layout,
  catalogue: Catalogue,
  roomOf: ReturnType<typeof roomFinder>,
): (index: number, taken: readonly Patch[]) => Arranged {
  const arrangeRoom = (index: number, taken: readonly Patch[]): Arranged => {
    const space = spaces[index];
    const rules = catalogue.rulesFor(space.use).filter(({ unless }) =>
      !unless.length || !spaces.some(({ use, dwelling }) => dwelling === space.dwelling && unless.includes(use))
    );
    return arrange(roomOf(space, taken), rules, streamOf(seed, "furnish", storey.plan, index));
  };
  if (copies.length === 1) return arrangeRoom;
  const known = new Map<string, Arranged>();
  return (index, taken) => {
    const key = `${index} ${signatureOf(taken)}`;
    if (!known.has(key)) known.set(key, arrangeRoom(index, taken));
    return known.get(key)!;
  };
}

function addPieces(furniture: Furnishing[], { id: space, storey }: Space, prefix: string, { placed }: Arranged): void {
  for (let i = 0; i < placed.length; i++) {
    const { kind, patch: { x, y, cos, sin } } = placed[i];
    furniture.push({ id: `${prefix}-${i}`, storey, space, kind, at: [x, y], angle: arcTangent(sin + 0, cos) + 0 });
  }
}

function signatureOf(patches: readonly Patch[]): string {
  return patches.map(({ x, y, cos, halfX, halfY, headroom }) =>
    [x, y, cos, halfX, halfY, headroom].map((value) => Math.round(value * 1000)).join()
  ).sort().join(" ");
}
