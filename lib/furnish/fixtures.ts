import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Furnishing } from "../model/furniture.ts";
import { stageInput } from "../model/options.ts";
import { arrange, type Arranged } from "./arrange.ts";
import { type Catalogue, catalogueOf } from "./catalogue.ts";
import { fillRooms, type RoomToFill } from "./fill_rooms.ts";
import { isClear, type Patch } from "./patch.ts";

const FIXTURE = "fixture";

/**
 * Places the fixed fittings, which hoods and extract rates depend on: kitchens, bathrooms, laundries and the
 * car in its garage. A room that already holds furniture is left as it is. Call it after `addLights`,
 * so that no cooker stands under a light.
 *
 * @example
 * ```ts
 * import { addFixtures, generate } from "@ductwright/ductwright";
 *
 * const fitted = addFixtures({ ...generate({ type: "house", seed: 7 }), furniture: [] });
 * console.log(fitted.furniture.map(({ kind }) => kind));
 * ```
 */
export function addFixtures(input: Building): Building {
  const building = stageInput(input, "addFixtures");
  return showBuilding(withFixtures(building, catalogueOf(building.options.furniture)));
}

/** What `addFixtures` does, for a building that is validated already. */
export function withFixtures(building: Building, catalogue: Catalogue): Building {
  return fillRooms(building, catalogue, {
    name: FIXTURE,
    fixed: true,
    addsTo: (held) => held.length === 0,
    arrange: (room) => fittingsOf(room, catalogue),
  });
}

/** Whether `addFixtures` placed a piece. */
export function isFixture({ id }: Furnishing): boolean {
  return id.startsWith(`${FIXTURE}-`);
}

function fittingsOf({ roomAround, air, rulesFor, stream }: RoomToFill, { types }: Catalogue): Arranged {
  const around = (taken: readonly Patch[]): Arranged => {
    const room = roomAround(taken);
    const random = stream();
    // Essential loose pieces take part and are then dropped, so that the fittings leave room for them.
    const wanted = rulesFor(room, random).filter(({ fixed, essential }) => fixed || essential);
    const { placed, skipped } = arrange(room, wanted, [], random);
    return { placed: placed.filter(({ fixed }) => fixed), skipped: skipped.filter(({ rule }) => rule.fixed) };
  };
  // Ducts were laid around the fittings of the bare room, so those come first: a cooker goes back under its hood.
  const bare = around([]);
  const fits = bare.placed.every(({ kind, patch }) => isClear(patch, types.get(kind)!.size[2], air));
  return fits ? bare : around(air);
}
