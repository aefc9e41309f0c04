import assert from "node:assert/strict";
import { arcTangent, cosine, sine } from "../../lib/geometry/trig.ts";

Deno.test("the portable sine, cosine and arc tangent agree with the engine's to rounding", () => {
  for (let angle = -20; angle < 20; angle += 0.0137) {
    const x = 3 * Math.cos(angle), y = 3 * Math.sin(angle);
    assert.ok(Math.abs(sine(angle) - Math.sin(angle)) < 1e-14, `sine of ${angle}`);
    assert.ok(Math.abs(cosine(angle) - Math.cos(angle)) < 1e-14, `cosine of ${angle}`);
    assert.ok(Math.abs(arcTangent(y, x) - Math.atan2(y, x)) < 1e-14, `arc tangent at ${angle}`);
  }
});
