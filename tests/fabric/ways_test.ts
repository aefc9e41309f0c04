import assert from "node:assert/strict";
import { check } from "../../lib/check/check.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { areaOf, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { doorwaysCollide } from "../../lib/solids/door_swings.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { bungalow } from "./bungalow.ts";
import { cell, openingsBetween, planOf } from "./sample_plan.ts";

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

Deno.test("two doors in the corner of a room are hung so that their leaves cannot meet", () => {
  const ways = [{ to: 1, kind: "door", near: [3, 3] }, { to: 2, kind: "door", near: [3, 3] }] as const;
  const doors = openingsBetween(addDoors(assemble(planOf(rectangle([0, 0], [6, 6]), [
    cell("bedroom", rectangle([0, 0], [3, 3]), { ways }),
    cell("hall", rectangle([3, 0], [6, 6])),
    cell("living", rectangle([0, 3], [3, 6]), { ways: [{ to: 1, kind: "open" }] }),
  ])))).filter(({ between }) => between.startsWith("bedroom"));
  const [one, other] = doors.map((opening) => ({ opening, wall: opening.host }));
  assert.ok(one.opening.swing && other.opening.swing && !doorwaysCollide(one, other));
  // Where the plan put it, the second door would sweep the same square as the first.
  const along = other.wall.to[0] - other.wall.from[0];
  const offset = Math.abs(2.44 - other.wall.from[0]);
  const swing = { into: other.wall.left === "space-0-0" ? "left" : "right", hinge: along > 0 ? "to" : "from" } as const;
  assert.ok(doorwaysCollide(one, { wall: other.wall, opening: { offset, width: 0.8, swing } }));
});
