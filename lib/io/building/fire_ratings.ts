import type { MeshIndex } from "../../geometry/faces.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { Space, Storey } from "../../model/building.ts";
import type { Slab, Wall } from "../../model/fabric.ts";
import { isWell } from "../../model/uses.ts";
import type { DrawnElement } from "./drawing.ts";
import { middleOf } from "./floors.ts";

const RATING = 60; // minutes. Few models state one, so this is taken wherever the codes ask for any.
const THICKEST_FLOOR = 0.7; // m

/** Rates the walls around dwellings, and those around the stairs, lifts and shafts that belong to none. */
export function ratedWalls(walls: readonly Wall[], spaces: readonly Space[]): Wall[] {
  const byId = new Map<string | undefined, Space>(spaces.map((space) => [space.id, space]));
  return walls.map((wall) => {
    const [one, other] = [byId.get(wall.left)!, byId.get(wall.right)];
    const parts = other &&
      (one.dwelling !== other.dwelling || (!one.dwelling && isWell(one.use) !== isWell(other.use)));
    return parts ? { ...wall, fireRating: RATING } : wall;
  });
}

/** The floor of each upper room, as a rated slab, unless the room is upstairs in a dwelling of several storeys. */
export function ratedFloors(
  spaces: readonly Space[],
  storeys: readonly Storey[],
  covers: MeshIndex<DrawnElement>,
): Slab[] {
  const elevations = new Map(storeys.map(({ level, elevation }) => [level, elevation]));
  const lived = new Set(
    spaces.filter(({ dwelling }) => dwelling).map(({ dwelling, storey }) => `${storey} ${dwelling}`),
  );
  return spaces.flatMap(({ id, storey, use, dwelling, outline, step = 0 }): Slab[] => {
    if (storey === storeys[0].level || isWell(use) || use === "attic" || lived.has(`${storey - 1} ${dwelling}`)) {
      return [];
    }
    const floor = elevations.get(storey)! + step;
    const faces = covers.above(middleOf(outline), floor - THICKEST_FLOOR)
      .filter(({ item, z }) => item.kind === "slab" && z <= floor + 0.01).map(({ z }) => z);
    if (faces.length < 2) return [];
    const plate = { outline, top: rounded(faces.at(-1)!, 4), thickness: rounded(faces.at(-1)! - faces[0], 4) };
    return [{ id: `floor-of-${id}`, storey, kind: "floor", ...plate, material: "concrete", fireRating: RATING }];
  });
}
