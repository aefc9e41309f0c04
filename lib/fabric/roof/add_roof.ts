import type { Building } from "../../model/building.ts";
import { flatMap } from "../../model/lists.ts";
import { elementId } from "../ids.ts";
import { atticOver } from "./attic.ts";
import { lowRoofsOf } from "./low_roofs.ts";
import { roofStyleOf } from "./style.ts";

/**
 * Covers a house with a gabled or hipped roof, over an attic that has a hatch to the top hall. Single-storey wings and
 * porches get lower roofs of their own.
 */
export function addRoof(building: Building): Building {
  const style = roofStyleOf(building);
  const attic = atticOver(building, style);
  const parts = [attic, ...lowRoofsOf(building, style, attic.lowest)];
  return {
    ...building,
    storeys: [...building.storeys, attic.storey],
    spaces: [...building.spaces, attic.space],
    slabs: attic.slabs,
    hatches: attic.hatches,
    walls: appended(building.walls, flatMap(parts, ({ walls }) => walls), ({ left }) => left ? "wall" : "gable"),
    roofs: appended([], flatMap(parts, ({ roofs }) => roofs), () => "roof"),
    members: appended(building.members, flatMap(parts, ({ members }) => members), ({ kind }) => kind),
  };
}

/** A list with more elements, which are numbered on each storey. */
function appended<T extends { readonly storey: number }>(
  list: readonly (T & { id: string })[],
  added: readonly T[],
  kindOf: (element: T) => string,
): (T & { id: string })[] {
  const counts = new Map<number, number>();
  return list.concat(added.map((element) => {
    const index = counts.get(element.storey) ?? 0;
    counts.set(element.storey, index + 1);
    return { id: elementId(kindOf(element), element.storey, index), ...element };
  }));
}
