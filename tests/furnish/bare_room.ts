import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { type Ring, turnedRectangle } from "../../lib/geometry/polygon.ts";
import { heading2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Furnishing } from "../../lib/model/furniture.ts";
import type { Options } from "../../lib/model/options.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";

/** A room north of a corridor. Its outline starts with its south side. */
export function bare(use: RoomUse, ring: Ring, options: Options = {}, storeys = 1): Building {
  const [a, b, ...rest] = ring, south: Ring = [[a[0], -2], [b[0], -2], b, a];
  const spaces = [cell(use, ring), cell("corridor", south)];
  return addWindows(addDoors(assemble(planOf([south[0], south[1], b, ...rest, a], spaces, options, storeys))));
}

export const footprint = ({ furnitureTypes }: Building, { kind, at, angle }: Furnishing) =>
  turnedRectangle(at, heading2(angle), furnitureTypes[kind].size[0], furnitureTypes[kind].size[1]);
export const kinds = ({ furniture }: Building) => furniture.map(({ kind }) => kind);
