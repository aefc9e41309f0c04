import assert from "node:assert/strict";
import { interiorOf } from "../../lib/geometry/interior.ts";
import { depthInside, rectangle } from "../../lib/geometry/polygon.ts";
import { streamOf } from "../../lib/model/random.ts";

Deno.test("an interior agrees with the depth inside its polygon, with few edges and with many", () => {
  const random = streamOf(1, "interior");
  for (const corners of [5, 40, 300]) {
    const outer = Array.from({ length: corners }, (_, i) => {
      const angle = 2 * Math.PI * i / corners, radius = random.between(15, 20);
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    const polygon = { outer, holes: [rectangle([-6, -2], [-1, 3]), rectangle([1, -4], [5, 2])] };
    const interior = interiorOf(polygon), answers = new Set();
    for (let i = 0; i < 2000; i++) {
      const point = [random.between(-21, 21), random.between(-21, 21)], margin = random.pick([0, 0.2, 1.5]);
      assert.equal(interior(point, margin), depthInside(polygon, point) >= margin, `${point} by ${margin}`);
      answers.add(interior(point, margin));
    }
    assert.equal(answers.size, 2);
  }
});
