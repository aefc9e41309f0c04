import assert from "node:assert/strict";
import { check } from "../../lib/check/check.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { addWindows } from "../../lib/fabric/add_windows.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { areaOf, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { Building } from "../../lib/model/building.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { cell, openingsBetween, planOf } from "./sample_plan.ts";

/** A bungalow with a garage, a porch before its hall and a terrace behind its living room. */
function bungalow(): Building {
  return addWindows(addDoors(assemble(planOf(rectangle([0, 0], [14, 8]), [
    cell("hall", rectangle([4, 0], [6, 4]), {
      name: "Entrance",
      ways: [{ to: 6, kind: "door" }, { to: 1, kind: "archway" }, { to: 3, kind: "door", near: [4, 3] }],
    }),
    cell("living", rectangle([4, 4], [10, 8]), { ways: [{ to: 2, kind: "open" }, { to: 7, kind: "glazed-door" }] }),
    cell("kitchen", rectangle([10, 4], [14, 8])),
    cell("garage", rectangle([0, 0], [4, 8]), { ways: [{ kind: "garage-door", near: [2, 0] }] }),
    cell("bedroom", rectangle([6, 0], [11, 4])),
    cell("bathroom", rectangle([11, 0], [14, 4]), { ways: [{ to: 4, kind: "door" }] }),
    cell("porch", rectangle([3.8, -1.6], [6.4, 0])),
    cell("terrace", rectangle([4, 8], [10, 11])),
  ]))));
}

Deno.test("each way of a plan becomes the opening that it asks for, and no other is made", () => {
  const ways = openingsBetween(bungalow()).filter(({ kind }) => kind !== "window");
  assert.deepEqual(ways.map(({ between, kind, style, width }) => [between, style ?? kind, width.toFixed(2)]).sort(), [
    ["bathroom bedroom", "door", "0.80"],
    ["bedroom hall", "door", "0.80"],
    ["garage hall", "door", "0.80"],
    ["garage outdoors", "garage", "2.50"],
    ["hall living", "archway", "1.60"],
    ["hall porch", "door", "0.90"],
    // The whole wall: 4 m, less half a partition and an outside wall.
    ["kitchen living", "archway", "3.69"],
    ["living terrace", "glazed", "1.60"],
  ]);
});

Deno.test("a porch and a terrace have a deck, can be reached, and are no floor area", () => {
  const house = bungalow();
  const { faults, floorArea } = check(house);
  assert.equal(house.spaces[0].name, "Entrance");
  assert.deepEqual(
    house.slabs.filter(({ kind }) => kind === "deck").map(({ space, top, railings }) => [space, top, railings]),
    [["space-0-6", 0, undefined], ["space-0-7", 0, undefined]],
  );
  assert.deepEqual(faults.filter(({ kind }) => kind !== "no-ducts" && kind !== "room-without-vent"), []);
  assert.equal(floorArea, sumOf(house.spaces.slice(0, 6), ({ outline }) => areaOf(outline)));
});

Deno.test("a balcony has a railing along its three open edges, and a glazed door", () => {
  const rooms = [cell("living", rectangle([0, 0], [6, 5]))];
  const plan = planOf(rectangle([0, 0], [6, 5]), rooms, { type: "apartments" }, 2);
  const upper = { ...plan.storeys[1], plan: "upper", spaces: [...rooms, cell("balcony", rectangle([1, -2], [4, 0]))] };
  const block = addDoors(assemble({ ...plan, storeys: [plan.storeys[0], upper] }));
  const [deck] = block.slabs.filter(({ kind }) => kind === "deck");
  assert.deepEqual(deck.outline, polygonOf(rectangle([1, -2], [4, 0])));
  assert.deepEqual(deck.railings!.map((line) => line.map((at) => at.map((x) => x.toFixed(2)).join())), [
    ["1.04,-0.04", "1.04,-1.96", "3.96,-1.96", "3.96,-0.04"],
  ]);
  assert.equal(solidsOf(block).filter(({ kind, owner }) => kind === "railing" && owner === deck.id).length, 1);
  assert.equal(block.openings.find(({ onto }) => onto === deck.space)?.style, "glazed");
});

Deno.test("what a smaller upper storey leaves uncovered gets a roof slab", () => {
  const plan = planOf(rectangle([0, 0], [10, 6]), [cell("living", rectangle([0, 0], [10, 6]))], {}, 2);
  const outline = polygonOf(rectangle([0, 0], [6, 6]));
  const upper = { ...plan.storeys[1], plan: "upper", outline, spaces: [cell("bedroom", outline.outer)] };
  const { slabs } = assemble({ ...plan, storeys: [plan.storeys[0], upper] });
  const over = slabs.filter(({ storey, kind }) => storey === 1 && kind !== "ceiling");
  // Both lie inside walls of 0.25 m.
  assert.deepEqual(over.map(({ kind, outline }) => [kind, areaOf(outline)]), [
    ["floor", 5.75 * 5.5],
    ["roof", 3.75 * 5.5],
  ]);
});
