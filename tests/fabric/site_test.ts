import assert from "node:assert/strict";
import { areaOf, boundsOf, distanceToRing, type Ring } from "../../lib/geometry/polygon.ts";
import { add2, rotate2 } from "../../lib/geometry/vec2.ts";
import { Refusal } from "../../lib/model/errors.ts";
import { siteOf } from "../../lib/plan/site.ts";

const L: Ring = [[0, 0], [14, 0], [14, 6], [6, 6], [6, 10], [0, 10]];
const of = (outer: Ring, holes: Ring[] = []) => siteOf({ outer, holes });

Deno.test("winding, first vertex, repeated and collinear points do not change a site", () => {
  const variants: Ring[] = [L.toReversed(), [...L.slice(3), ...L.slice(0, 3)], [...L, L[0]], L.toSpliced(1, 0, [5, 0])];
  for (const angle of [0, 0.4, Math.PI / 4, 2]) {
    const turned = (ring: Ring) => ring.map((point) => rotate2(point, angle));
    for (const variant of variants) assert.deepEqual(of(turned(variant)), of(turned(L)));
  }
});

Deno.test("a turned, far-off outline is squared up, and its site puts it back", () => {
  for (const angle of [0.3, 1.2, -2.5]) {
    const given = L.map((point) => add2(rotate2(point, angle), [500000, 4000000])), { site, outline } = of(given);
    assert.deepEqual(boundsOf(outline.outer), { min: [0, 0], max: [14, 10] });
    for (const point of outline.outer) {
      assert.ok(distanceToRing(given, add2(rotate2(point, site.angle), site.origin)) < 1e-3);
    }
  }
});

Deno.test("a spur too thin for two walls is cut off, and a courtyard is kept", () => {
  const { outline } = of(L.toSpliced(1, 0, [3, 0], [3, -2], [3.3, -2], [3.3, 0]), [[[2, 2], [4, 2], [4, 4], [2, 4]]]);
  assert.ok(Math.abs(areaOf(outline) - (108 - 4)) < 0.01);
  assert.equal(outline.holes.length, 1);
});

Deno.test("outlines that cannot be built are refused with their cause", () => {
  const refuses = (run: () => unknown, cause: RegExp) =>
    assert.throws(run, (error) => error instanceof Refusal && cause.test(error.message));
  refuses(() => of([[0, 0], [10, 10], [10, 0], [0, 10]]), /crosses .* \(5\.00, 5\.00\)/);
  refuses(() => of([[0, 0], [5, 0], [10, 0]]), /too small/);
  refuses(() => of([[0, 0], [40, 0], [40, 0.5], [0, 0.5]]), /too thin/);
  refuses(() => of(L, [[[20, 2], [22, 2], [22, 4]]]), /hole outside/);
});
