import assert from "node:assert/strict";
import { edgesOf, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { measureRectangle, measureRoom } from "../../lib/plan/rooms/measure.ts";
import { misfit, NEEDS_DAYLIGHT } from "../../lib/plan/rooms/score.ts";

const outside = edgesOf(polygonOf(rectangle([0, 0], [10, 8])));
const near = (found: number, expected: number) =>
  assert.ok(Math.abs(found - expected) < 1e-6, `${found} ≠ ${expected}`);
const BEDROOM = {
  leastArea: 7,
  area: 12,
  mostArea: 18,
  leastWidth: 2.3,
  width: 3,
  proportion: 1.5,
  daylight: NEEDS_DAYLIGHT,
};

Deno.test("a corner room loses whole outside walls and half of each inside wall", () => {
  const room = measureRoom(polygonOf(rectangle([0, 0], [3, 4])), outside, 0.3);
  near(room.width, 3 - 0.3 - 0.06);
  near(room.length, 4 - 0.3 - 0.06);
  near(room.facade, 7);
});

Deno.test("an L-shaped room is as wide as its largest rectangle", () => {
  const room = measureRoom(polygonOf([[1, 1], [6, 1], [6, 2], [5, 2], [5, 5], [1, 5]]), outside, 0.3);
  near(room.width, 4 - 0.12);
  near(room.floorArea, 17 - 18 * 0.06);
  assert.equal(room.facade, 0);
});

Deno.test("a bedroom of the wanted size costs nothing, a long one costs more, and a dark or narrow one will not do", () => {
  near(misfit(measureRectangle(3, 4, 3), BEDROOM), 0);
  near(misfit(measureRectangle(2.5, 4.8, 2.5), BEDROOM), 4 * (4.8 / 2.5 / 1.5 - 1) + 1.5 * 0.5);
  assert.equal(misfit(measureRectangle(3, 4, 0), BEDROOM), Infinity);
  assert.equal(misfit(measureRectangle(2.2, 5, 5), BEDROOM), Infinity);
});
