import assert from "node:assert/strict";
import { boxEnd, ventEnd } from "../../lib/air/route/ends.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { obstaclesOf } from "../../lib/solids/obstacles.ts";
import { Survey } from "../../lib/systems/survey.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";

// A supply vent in a room with no void. The room is `width` wide, and its wall to the corridor is 12 m long.
function ventIn(width: number) {
  const cells = [cell("corridor", rectangle([0, 0], [12, 2])), cell("office", rectangle([0, 2], [12, 8]))];
  const built = assemble(planOf(rectangle([0, 0], [12, 8]), cells, { type: "office" }));
  const room = { ...built.spaces[1], voidDepth: 0, outline: polygonOf(rectangle([0.3, 2.06], [width, 7.7])) };
  const building = { ...built, spaces: [built.spaces[0], room] };
  const job = { survey: new Survey(building), obstacles: obstaclesOf(building), design: { layers: [] } };
  const vent = { id: "vent-1", space: room.id, flow: 0.3, kind: "room", via: 0 };
  return ventEnd(job, { system: "supply", duty: "block" }, vent, undefined);
}

Deno.test("a grille keeps to the stretch of a wall that its room lies along", () => {
  const farthest = (width: number) =>
    Math.max(...[...ventIn(width).places({ radius: 0, step: 0.3 })].map(({ at }) => at[0]));
  assert.ok(farthest(11.7) > 11);
  assert.ok(farthest(6) > 5.5 && farthest(6) < 6);
});

Deno.test("a VAV box on a duct of 400 by 400 mm keeps clear of a junction to one of 600 by 250 mm", () => {
  const [place] = boxEnd([ventIn(11.7), ventIn(11.7)]).places({ radius: 0, step: 0.3 });
  const starts = place.starts({ limit: { width: 0.4, height: 0.4 }, wrap: 0, levels: [2.9] });
  assert.deepEqual(starts.map(({ reach }) => reach >= 0.6 / 2), [true, true, true, true]);
});
