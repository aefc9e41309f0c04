import type { Building } from "../../model/building.ts";
import type { RoofPlane } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import { elementId } from "../ids.ts";
import { atticOver } from "./attic.ts";
import { heightOn } from "./faces.ts";
import { lowRoofsOf, UNDER_MAIN_EAVES } from "./low_roofs.ts";
import { roofStyleOf } from "./style.ts";

/**
 * Covers a house with a gabled or hipped roof, over an attic that has a hatch to the top hall. Single-storey wings and
 * porches get lower roofs of their own.
 */
export function addRoof(building: Building): Building {
  const style = roofStyleOf(building);
  const usual = atticOver(building, style);
  const lowRoofs = lowRoofsOf(building, style, usual.lowest);
  // A steep roof with a wide overhang comes down further than even the flattest porch roof can pass under.
  const lacking = Math.max(...flatMap(lowRoofs, ({ roofs }) => roofs).map(topOf)) - usual.lowest;
  const attic = lacking > 0 ? atticOver(building, style, lacking + UNDER_MAIN_EAVES) : usual;
  const parts = [attic, ...lowRoofs];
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

function topOf(roof: Omit<RoofPlane, "id">): number {
  return Math.max(...roof.outline.outer.map((corner) => heightOn(roof, corner))) + roof.thickness;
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
