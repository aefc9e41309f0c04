import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import { cell, planOf } from "./sample_plan.ts";

/** A bungalow with a garage, a porch before its hall and a terrace behind its living room. */
export function bungalow(garageDoor: Vec2 = [2, 0]): Building {
  return addWindows(addDoors(assemble(planOf(rectangle([0, 0], [14, 8]), [
    cell("hall", rectangle([4, 0], [6, 4]), {
      name: "Entrance",
      ways: [{ to: 6, kind: "door" }, { to: 1, kind: "archway" }, { to: 3, kind: "door", near: [4, 3] }],
    }),
    cell("living", rectangle([4, 4], [10, 8]), { ways: [{ to: 2, kind: "open" }, { to: 7, kind: "glazed-door" }] }),
    cell("kitchen", rectangle([10, 4], [14, 8])),
    cell("garage", rectangle([0, 0], [4, 8]), { ways: [{ kind: "garage-door", near: garageDoor }] }),
    cell("bedroom", rectangle([6, 0], [11, 4])),
    cell("bathroom", rectangle([11, 0], [14, 4]), { ways: [{ to: 4, kind: "door" }] }),
    cell("porch", rectangle([3.8, -1.6], [6.4, 0])),
    cell("terrace", rectangle([4, 8], [10, 11])),
  ]))));
}
