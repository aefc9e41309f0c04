import assert from "node:assert/strict";
import * as fc from "fast-check";
import { intersectionOf } from "../../lib/geometry/booleans.ts";
import { piecesWithin } from "../../lib/geometry/cut.ts";
import { areaOf, type Polygon, polygonOf, rectangle, turnedRectangle } from "../../lib/geometry/polygon.ts";
import { along2, dot2, heading2, scale2 } from "../../lib/geometry/vec2.ts";
import { welded } from "../../lib/geometry/weld.ts";
import { randomOutline } from "./outlines.ts";

const total = (polygons: Polygon[]) => polygons.reduce((sum, polygon) => sum + areaOf(polygon), 0);

Deno.test("a cut through a corner agrees with Clipper, and its pieces weld back into the polygon", async () => {
  await fc.assert(
    fc.property(fc.nat(1e6), fc.nat(99), fc.integer({ min: 0, max: 359 }), (seed, corner, degrees) => {
      const polygon = randomOutline(seed), normal = heading2(degrees * Math.PI / 180);
      const through = polygon.outer[corner % polygon.outer.length], offset = dot2(normal, through);
      const kept = piecesWithin([polygon], [[normal, offset]]);
      const half = polygonOf(turnedRectangle(along2(through, normal, -100), normal, 200, 400));
      assert.ok(Math.abs(total(kept) - total(intersectionOf([polygon], [half]))) < 0.02);
      const whole = welded([...kept, ...piecesWithin([polygon], [[scale2(normal, -1), -offset]])]);
      assert.deepEqual(whole.map(({ outer, holes }) => [outer.length, holes.length]), [[
        polygon.outer.length,
        polygon.holes.length,
      ]]);
      assert.ok(Math.abs(total(welded([polygon], kept)) + total(kept) - areaOf(polygon)) < 1e-6);
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("a cut along an edge parts the arms of a U, and squares that share a corner stay apart", () => {
  const u = polygonOf([[0, 0], [5, 0], [5, 4], [3, 4], [3, 1], [1, 1], [1, 4], [0, 4]]);
  assert.deepEqual(piecesWithin([u], [[[0, -1], -1]]).map(areaOf).sort(), [3, 6]);
  assert.equal(welded([polygonOf(rectangle([0, 0], [1, 1])), polygonOf(rectangle([1, 1], [2, 2]))]).length, 2);
});
