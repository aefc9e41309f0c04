import assert from "node:assert/strict";
import { intersectionOf } from "../../lib/geometry/booleans.ts";
import { areaOf, centroidOf, type Ring } from "../../lib/geometry/polygon.ts";
import { groupBy, sumOf } from "../../lib/model/lists.ts";
import { type Options, resolveOptions } from "../../lib/model/options.ts";
import { isOutdoors } from "../../lib/model/uses.ts";
import { planApartments } from "../../lib/plan/block/tiers.ts";
import { hasDrain } from "../../lib/plan/flats/floor.ts";
import type { StoreyPlan } from "../../lib/plan/plan.ts";

const storeysOf = (options: Options) =>
  planApartments(resolveOptions({ type: "apartments", storeys: 4, ...options })).storeys;
const flatsOn = (
  { spaces }: StoreyPlan,
) => [...groupBy(spaces.filter((space) => space.dwelling), (space) => space.dwelling).values()];
const bedroomsOn = (storey: StoreyPlan) =>
  flatsOn(storey).map((rooms) => rooms.filter(({ use }) => use === "bedroom").length);

Deno.test("a block has only the sizes of flat that its mix names", () => {
  const sizes = (mix: NonNullable<Options["flats"]>["mix"]) =>
    [...new Set(storeysOf({ seed: 1, flats: { mix } }).flatMap(bedroomsOn))].sort();
  assert.deepEqual(sizes({ studio: 1 }), [0]);
  assert.deepEqual(sizes({ oneBedroom: 1, threeBedrooms: 1 }), [1, 3]);
});

Deno.test("options that contradict each other are refused by name", () => {
  const plan = { programs: { residential: { dwellings: { mostBedrooms: 1 } } } };
  assert.throws(() => storeysOf({ plan, flats: { mix: { threeBedrooms: 1 } } }), /flats\.mix.*mostBedrooms/);
  assert.throws(() => storeysOf({ flats: { enSuite: true, secondToilet: false } }), /enSuite.*secondToilet/);
  assert.throws(() => storeysOf({ flats: { mix: { studio: 0 } } }), /flats\.mix/);
});

Deno.test("flats have terraces on the ground and balconies above, unless these are forbidden", () => {
  const [ground, upper] = storeysOf({ seed: 2, flats: { balcony: true } });
  assert.ok(flatsOn(upper).every((rooms) => rooms.some(({ use }) => use === "balcony")));
  assert.deepEqual([...new Set(ground.spaces.map(({ use }) => use).filter(isOutdoors))], ["terrace"]);
  const plain = storeysOf({ seed: 2, flats: { balcony: false } });
  assert.deepEqual(plain.flatMap(({ spaces }) => spaces).filter(({ use }) => isOutdoors(use)), []);
});

Deno.test("most wet rooms of the ground floor lie under those of the storeys above", () => {
  const stacked = [1, 2, 3].flatMap((seed) => {
    const [ground, upper] = storeysOf({ seed })
      .map(({ spaces }) => spaces.filter(({ use }) => hasDrain(use)).map(({ cell }) => cell));
    return ground.map((cell) => sumOf(intersectionOf([cell], upper), areaOf) > 0.2);
  });
  assert.ok(stacked.filter(Boolean).length > 0.8 * stacked.length);
});

Deno.test("a flat down a wing too narrow for a corridor is divided into rooms, one of them a bedroom", () => {
  const footprint: Ring = [[0, 0], [14, 0], [14, 26], [36, 26], [36, 30], [0, 30]];
  const inWing = storeysOf({ footprint, storeys: 2 })[1].spaces
    .filter(({ use, cell }) => !isOutdoors(use) && centroidOf(cell.outer)[0] > 14);
  assert.ok(inWing.some(({ use }) => use === "bedroom"));
  // The wing has 88 m².
  for (const { cell } of inWing) assert.ok(areaOf(cell) < 55);
});
