import assert from "node:assert/strict";
import { generate } from "../../lib/generate/generate.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { programOf, PROGRAMS } from "../../lib/plan/block/program.ts";

Deno.test("names of types and routers may be in any case, and a seed may be a number or its text", () => {
  assert.deepEqual(
    resolveOptions({ type: "HOUSE", router: "Jog-Retry", seed: 7 }),
    resolveOptions({ type: "house", router: "jog-retry", seed: "7" }),
  );
});

Deno.test("resolved options resolve to themselves", () => {
  const resolved = resolveOptions({ footprint: [[0, 0], [9, 0], [9, 9]] });
  assert.equal(JSON.stringify(resolveOptions(resolved)), JSON.stringify(resolved));
});

Deno.test("a bad option is refused with its name and what would do", () => {
  for (
    const [options, message] of [
      [{ stories: 3 }, 'There is no option "stories". Did you mean storeys?'],
      [{ bendCost: 1 }, 'There is no option "bendCost". Did you mean air.bendCost?'],
      [{ air: { bend_cost: 1 } }, 'There is no option "air.bend_cost". Did you mean air.bendCost?'],
      [{ router: "serch" }, 'router cannot be "serch". Did you mean search?'],
      [{ storeys: NaN }, "storeys must be a number, not NaN."],
      [{ storeys: -1 }, "storeys must be at least 1, not -1."],
      [{ storeys: 1e6 }, "storeys must be at most 200, not 1000000."],
      [{ seed: 1.5 }, "seed must be a whole number or text, not 1.5."],
      [{ footprint: [[0, 0], [1, "a"], [2, 2]] }, 'footprint[1][1] must be a number, not "a".'],
      [{ plan: { minRoomWidth: 9, maxRoomWidth: 4 } }, /plan.*minRoomWidth.*maxRoomWidth/],
    ]
  ) assert.throws(() => resolveOptions(options), { name: "Refusal", message });
});

Deno.test("a footprint past a limit is refused before any work, and one at the limit is not", () => {
  const plate = (width, depth) => [[0, 0], [width, 0], [width, depth], [0, depth]];
  const circle = (length) =>
    Array.from({ length }, (_, i) => [Math.cos, Math.sin].map((f) => 20 * f(6.28 * i / length)));
  for (
    const [options, message] of [
      [{ footprint: plate(12_000, 9000) }, /12000 m across.*unit/],
      [{ footprint: plate(500, 201) }, /covers 100500 m²/],
      [{ footprint: plate(100, 100), storeys: 101 }, /Set storeys to 100 or fewer/],
      [{ footprint: circle(5001) }, /footprint must have at most 5000 items/],
      [{ footprint: { outer: circle(3000), holes: [circle(3000)] } }, /6000 points/],
    ]
  ) assert.throws(() => resolveOptions(options), { name: "Refusal", message });
  const gear = circle(400).map((point, i) => point.map((value) => value * (i % 2 ? 0.6 : 0.61)));
  assert.throws(() => generate({ type: "house", footprint: plate(200, 200) }), { message: /2000 m² for a house/ });
  assert.throws(() => generate({ type: "house", footprint: gear }), { message: /corners.* 150 for a house/ });
  assert.equal(resolveOptions({ footprint: plate(1000, 100), storeys: 10 }).storeys, 10);
});

Deno.test("a suggestion is a likely key, and never a short word from another group", () => {
  assert.throws(() => resolveOptions({ air: { friction: 1 } }), /Did you mean air\.frictionRate\?/);
  assert.throws(() => resolveOptions({ bedroms: 1 }), /Did you mean house\.bedrooms\?/);
  assert.throws(() => resolveOptions({ air: { call: 1 } }), /Use one of .*air\.plant/);
  assert.throws(() => resolveOptions({ air: { air: 1 } }), /Use one of .*air\.plant/);
});

Deno.test("an option for another type is refused by name, but not its default", () => {
  const large = [[0, 0], [60, 0], [60, 40], [0, 40]];
  for (
    const [options, message] of [
      [{ type: "office", house: { bedrooms: 2 } }, /^house\.bedrooms applies only to the type house, .* type office\./],
      [{ plan: { corridorWidth: 2 } }, /^plan\.corridorWidth .* house, as no type is given/],
      [{ type: "office", plan: { setBack: 5 } }, /^plan\.setBack applies only to the type tower/],
      [{ type: "factory", router: "jog" }, /^router applies only/],
      [{ type: "house", ducts: { trunks: { count: 3 } } }, /^ducts\.trunks\.count applies only/],
      [{ footprint: large, air: { shape: "round" } }, /^air\.shape .* office, which suits the footprint's size/],
      [{ footprint: large, type: "region" }, /takes no footprint/],
    ]
  ) assert.throws(() => resolveOptions(options), { name: "Refusal", message });
  const factory = resolveOptions({ type: "factory", router: "search", factory: { density: 0.5 } });
  assert.deepEqual(resolveOptions(JSON.parse(JSON.stringify(factory))), factory);
});

Deno.test("one field of a program's dwellings or corridor can be set, and the others stay", () => {
  const changed = (name, changes) =>
    programOf(name, resolveOptions({ type: "tower", plan: { programs: { [name]: changes } } }));
  const { residential, lobby } = PROGRAMS;
  const dwellings = { ...residential.dwellings, mostBedrooms: 2 };
  assert.deepEqual(changed("residential", { dwellings: { mostBedrooms: 2 } }), { ...residential, dwellings });
  assert.deepEqual(changed("office", { dwellings: { mostBedrooms: 2 } }).dwellings, dwellings);
  assert.deepEqual(changed("lobby", { corridor: { widths: 2 } }), { ...lobby, corridor: { use: "lobby", widths: 2 } });
  assert.throws(() => changed("residential", { dwellings: { smallest: 150 } }), /smallest \(150\).*largest \(140\)/);
});

Deno.test("a field that is undefined is as if left out, also in a table that is laid over defaults", () => {
  const built = (living) => generate({ storeys: 1, air: { rooms: { living } } });
  assert.deepEqual(built({ people: undefined }), built({}));
});

Deno.test("a region takes the figures for the sun that the options of a format 1 model state, and no others", () => {
  const region = { volume: { shape: "box", centre: [0, 0, 2], size: [8, 6, 4] } };
  const sun = { north: 120, east: 550, south: 350, west: 550 };
  assert.deepEqual(generate({ region, climate: { sun } }).air, generate({ region }).air);
  assert.throws(() => generate({ region, climate: { sun: { north: 350 } } }), /climate\.sun\.north applies only/);
});
