import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { stageInput } from "../model/options.ts";
import { arrange, type Arranged } from "./arrange.ts";
import { type Catalogue, catalogueOf, type PlacingRule } from "./catalogue.ts";
import { fillRooms, type RoomToFill } from "./fill_rooms.ts";
import type { StandingPiece } from "./filled_room.ts";
import { isFixture, withFixtures } from "./fixtures.ts";
import type { PlacedPiece } from "./spots.ts";

/**
 * Furnishes each room by the rules for its use, around its doors, windows, columns and air system, and lists in
 * `skipped` what found no place. It keeps the fittings of `addFixtures`, and places those that are missing. A room that
 * holds any other furniture is left as it is.
 *
 * @example
 * ```ts
 * import { furnish, generate } from "@ductwright/ductwright";
 *
 * const house = generate({ type: "house", seed: 7 });
 * const options = { ...house.options, furniture: { without: ["television", "smallTelevision"] } };
 * console.log(furnish({ ...house, options, furniture: [], skipped: [] }).furniture.length);
 * ```
 */
export function furnish(input: Building): Building {
  const building = stageInput(input, "furnish");
  const catalogue = catalogueOf(building.options.furniture);
  return showBuilding(fillRooms(withFixtures(building, catalogue), catalogue, {
    name: "piece",
    fixed: false,
    addsTo: (held) => held.every(isFixture),
    arrange: (room) => loosePiecesOf(room, catalogue),
  }));
}

function loosePiecesOf({ roomAround, air, rulesFor, held, stream }: RoomToFill, { rules }: Catalogue): Arranged {
  const room = roomAround(air);
  const random = stream();
  const standing = held.map((piece) => withFreeFloor(piece, rules.get(room.space.use)!));
  return arrange(room, rulesFor(room, random).filter(({ fixed }) => !fixed), standing, random);
}

/**
 * The model does not say which arrangement a fitting came with, so it gets the free floor of the first one that has
 * such a piece. Only one that stands alone keeps its sides free.
 */
function withFreeFloor({ kind, patch, fixed }: PlacedPiece, rules: readonly PlacingRule[]): StandingPiece {
  for (const rule of rules) {
    const found = rule.choices.find(({ required, clear }) =>
      clear > 0 && required.some((member) => member.kind === kind)
    );
    if (found) return { kind, patch, fixed, clear: found.clear, sides: found.required.length === 1 ? found.sides : 0 };
  }
  return { kind, patch, fixed, clear: 0, sides: 0 };
}
