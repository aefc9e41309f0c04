import assert from "node:assert/strict";
import { areaOf, type Bounds2, polygonOf } from "../../lib/geometry/polygon.ts";
import { boxPolygon, sidesOf } from "../../lib/plan/house/boxes.ts";
import { cellsOf } from "../../lib/plan/house/cells.ts";
import { doorwayBetween, measureBox } from "../../lib/plan/house/floor.ts";
import { facadeFacing } from "../../lib/plan/house/halls.ts";
import { hasNeck } from "../../lib/plan/house/true_shapes.ts";

const box = (x0: number, y0: number, x1: number, y1: number): Bounds2 => ({ min: [x0, y0], max: [x1, y1] });
const near = (value: number, expected: number) => assert(Math.abs(value - expected) < 1e-6, `${value} for ${expected}`);

Deno.test("a wedge along a slanted wall is shared as if the wall between two rooms ran on", () => {
  const outline = polygonOf([[0, 0], [8, 0], [8, 6], [0, 4]]);
  const [left, right] = cellsOf(outline, [[box(0, 0, 4, 4)], [box(4, 0, 8, 4)]])!;
  near(areaOf(left), 4 * 4.5);
  near(areaOf(right), 4 * 5.5);
});

Deno.test("a hall that juts into a wedge does not take the wall of the room beside it", () => {
  const outline = polygonOf([[0, 0], [8, 0], [8, 4.8], [0, 4]]);
  const [hall, room] = cellsOf(outline, [[box(6, 0, 8, 4.6)], [box(0, 0, 6, 4)]])!;
  near(areaOf(room), 6 * 4.3);
  near(areaOf(hall), 2 * 4.7);
});

Deno.test("a room is measured between its walls, and behind the shaft that bites into it", () => {
  const room = box(0, 0, 4, 4);
  const outside = [facadeFacing(sidesOf(room)[2])];
  const { floorArea, width, length, facade } = measureBox(room, outside, [box(0, 0, 2.5, 0.6)]);
  near(length, 4 - 0.12);
  near(width, 4 - 0.6 - 0.06 - 0.25);
  near(floorArea, 3.88 * 3.69 - 2.5 * 0.6);
  near(facade, 4);
});

Deno.test("a doorway keeps off the shaft, and needs more length beside an outside wall", () => {
  const hall = box(0, 3, 8, 4.3);
  const frame = (to: number) => ({
    outline: boxPolygon(box(0, 0, 8, 8)),
    notches: [box(to - 2, 4.3, to, 5)],
    wetBelow: undefined,
  });
  assert.deepEqual(doorwayBetween(box(2, 4.3, 5.1, 8), hall, frame(4)), {
    along: 0,
    at: 4.3,
    from: 4,
    to: 5.1,
    out: -1,
  });
  assert.equal(doorwayBetween(box(4.9, 4.3, 8, 8), hall, frame(6.9)), undefined);
});

Deno.test("a space has a neck where two parts are joined by less than a passage", () => {
  const joinedBy = (width: number) => ({
    use: "living" as const,
    axis: 0,
    cell: polygonOf([[0, 0], [8, 0], [8, 3], [5, 3], [5, width], [3, width], [3, 3], [0, 3]]),
  });
  assert(hasNeck(joinedBy(0.8)));
  assert(!hasNeck(joinedBy(1.1)));
});
