import assert from "node:assert/strict";
import { differenceOf, intersectionOf, unionOf } from "../../lib/geometry/booleans.ts";
import { areaOf, type Polygon, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { withoutCollinear } from "../../lib/geometry/rings.ts";
import { squareDifference, squareIntersection } from "../../lib/geometry/square_booleans.ts";
import { streamOf } from "../../lib/model/random.ts";

const cornersOf = ({ outer }: Polygon) => withoutCollinear(outer, 1e-9).map(String).sort();

Deno.test("the square booleans agree with the general ones wherever they give an answer", () => {
  const random = streamOf(1, "squares"),
    place = () => random.integer(-4, 3) * 0.7,
    size = () => random.integer(1, 5) * 0.7;
  const box = (x: number, y: number) => polygonOf(rectangle([x, y], [x + size(), y + size()]));
  const shape = () => unionOf([1, 2, 3, 4, 5].map(() => box(place(), place())))[0];
  let answers = 0;
  for (let i = 0; i < 500; i++) {
    const a = shape(), b = shape();
    const pairs = [
      [squareIntersection(a, b), intersectionOf([a], [b])],
      [squareDifference(a, [b.outer]), differenceOf([a], [polygonOf(b.outer)])],
    ] as const;
    for (const [quick, general] of pairs) {
      if (!quick) continue;
      answers++;
      assert.ok(Math.abs(areaOf(quick) - general.reduce((sum, part) => sum + areaOf(part), 0)) < 1e-9);
      if (general.length === 1) assert.deepEqual(cornersOf(quick), cornersOf(general[0]));
    }
  }
  assert.ok(answers > 400, String(answers));
});

Deno.test("the square booleans leave slants, holes and separate pieces to the general ones", () => {
  const plate = polygonOf(rectangle([0, 0], [4, 4]));
  assert.equal(squareIntersection(plate, polygonOf([[0, 0], [3, 0], [0, 3]])), undefined);
  assert.equal(squareDifference(plate, [rectangle([1, 1], [2, 2])]), undefined);
  assert.equal(squareDifference(plate, [rectangle([1, 0], [2, 4])]), undefined);
});
