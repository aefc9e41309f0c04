import { elementId } from "../fabric/ids.ts";
import { layoutsOf } from "../fabric/layouts.ts";
import { arcTangent } from "../geometry/trig.ts";
import type { Building, Space } from "../model/building.ts";
import type { Furnishing, FurnitureType } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { type Random, streamOf } from "../model/random.ts";
import { airPatches } from "./air_patches.ts";
import type { Arranged } from "./arrange.ts";
import type { Catalogue, Rule } from "./catalogue.ts";
import { footprintOf, type Patch } from "./patch.ts";
import { patchFinder, type Room, roomFinder } from "./room.ts";
import type { Placed } from "./spots.ts";

/** A room that a pass is to fill. */
export interface RoomToFill {
  /** The room, around the floor that the air system takes. */
  readonly roomAround: (air: readonly Patch[]) => Room;
  readonly air: readonly Patch[];
  /** The rules that apply to it. */
  readonly rules: readonly Rule[];
  /** What it holds already. */
  readonly held: readonly Placed[];
  /** Starts the room's own random stream. */
  readonly stream: () => Random;
}

/** One round of placing: the fixed fittings, or the loose furniture. */
export interface Pass {
  /** What the ids of its pieces start with. It keys the random streams too. */
  readonly name: string;
  /** Whether it has work in a room with these rules and these pieces. */
  readonly fills: (rules: readonly Rule[], held: readonly Furnishing[]) => boolean;
  readonly arrange: (room: RoomToFill) => Arranged;
}

/** Runs a pass over the rooms. Rooms above each other are arranged once, as long as they have the same floor free. */
export function fillRooms(building: Building, catalogue: Catalogue, pass: Pass): Building {
  const heldIn = groupBy(building.furniture, ({ space }) => space);
  const isToFill = ({ id, use }: Space): boolean => pass.fills(catalogue.rulesFor(use), heldIn.get(id) ?? []);
  if (!building.spaces.some(isToFill)) return building;
  const airOn = airPatches(building, catalogue.tallest);
  const openingsIn = groupBy(building.openings, ({ wall }) => wall);
  const told = new Set(building.skipped.map(({ what, space }) => `${what} ${space}`));
  const furniture = building.furniture.slice();
  const skipped = building.skipped.slice();
  for (const layout of layoutsOf(building)) {
    if (!layout.copies.some(({ spaces }) => spaces.some(isToFill))) continue;
    const roomOf = roomFinder(building, layout, openingsIn);
    const known = new Map<string, Arranged>();
    const arrangedIn = (index: number, air: readonly Patch[], held: readonly Placed[]): Arranged => {
      const key = layout.copies.length > 1 ? signatureOf(air.concat(held.map(({ patch }) => patch))) : "";
      const arranged = known.get(`${index} ${key}`) ?? pass.arrange({
        roomAround: (air) => roomOf(layout.spaces[index], air),
        air,
        rules: rulesIn(layout.spaces[index], layout.spaces, catalogue),
        held,
        stream: () => streamOf(building.options.seed, pass.name, layout.storey.plan, index),
      });
      known.set(`${index} ${key}`, arranged);
      return arranged;
    };
    for (const { storey: { level }, spaces } of layout.copies) {
      const airIn = patchFinder(airOn.get(level)!, spaces.length);
      spaces.forEach((space, index) => {
        if (!isToFill(space)) return;
        const held = (heldIn.get(space.id) ?? []).map((piece): Placed => (
          { kind: piece.kind, patch: footprintOf(piece, building.furnitureTypes[piece.kind]), fixed: true }
        ));
        const arranged = arrangedIn(index, airIn(space), held);
        addPieces(furniture, space, elementId(pass.name, level, index), arranged);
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
  return { ...building, furniture, furnitureTypes, skipped };
}

function rulesIn(space: Space, storey: readonly Space[], catalogue: Catalogue): Rule[] {
  return catalogue.rulesFor(space.use).filter(({ unless }) =>
    !unless.length || !storey.some(({ use, dwelling }) => dwelling === space.dwelling && unless.includes(use))
  );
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
