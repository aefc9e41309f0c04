import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { rectangle, type Ring, turnedRectangle } from "../../lib/geometry/polygon.ts";
import { heading2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Furnishing } from "../../lib/model/furniture.ts";
import type { Options } from "../../lib/model/options.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";

/** A room north of a corridor. Its outline starts with its south side. */
export function bare(use: RoomUse, ring: Ring, options: Options = {}, storeys = 1): Building {
  const [a, b, ...rest] = ring;
  const south: Ring = [[a[0], -2], [b[0], -2], b, a];
  const spaces = [cell(use, ring), cell("corridor", south)];
  return addWindows(addDoors(assemble(planOf([south[0], south[1], b, ...rest, a], spaces, options, storeys))));
}

export const footprint = ({ furnitureTypes }: Building, { kind, at, angle }: Furnishing) =>
  turnedRectangle(at, heading2(angle), furnitureTypes[kind].size[0], furnitureTypes[kind].size[1]);
export const kinds = ({ furniture }: Building) => furniture.map(({ kind }) => kind);

/** An unfurnished house with one room of each use that a home has. */
export function bungalow(options: Options = {}): Building {
  const doorTo = (to: number) => ({ to, kind: "door" }) as const;
  const spaces = [
    cell("hall", rectangle([3.5, 0], [5.3, 5]), { ways: [12, 4, 5, 6].map(doorTo) }),
    cell("living", rectangle([3.5, 6.2], [10, 11]), {
      ways: [{ to: 2, kind: "open" }, { to: 13, kind: "glazed-door" }, { to: 3, kind: "archway" }],
    }),
    cell("kitchen", rectangle([10, 6.2], [15, 11])),
    cell("hall", rectangle([3.5, 5], [15, 6.2]), { ways: [{ to: 0, kind: "open" }, ...[7, 8, 9].map(doorTo)] }),
    cell("garage", rectangle([0, 0], [3.5, 6.2]), { ways: [{ kind: "garage-door", near: [1.8, 0] }, doorTo(11)] }),
    cell("wc", rectangle([5.3, 0], [7.1, 1.4])),
    cell("utility", rectangle([5.3, 1.4], [7.1, 5])),
    cell("bedroom", rectangle([7.1, 0], [9.8, 5])),
    cell("bathroom", rectangle([9.8, 2], [11.7, 5])),
    cell("bedroom", rectangle([11.7, 0], [15, 5]), { ways: [doorTo(10)] }),
    cell("closet", rectangle([9.8, 0], [11.7, 2])),
    cell("storage", rectangle([0, 6.2], [3.5, 11])),
    cell("porch", rectangle([3.5, -1.6], [7, 0])),
    cell("terrace", rectangle([3.5, 11], [10, 14])),
  ];
  return addWindows(addDoors(assemble(planOf(rectangle([0, 0], [15, 11]), spaces, options))));
}
