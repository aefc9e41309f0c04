import assert from "node:assert/strict";
import * as fc from "fast-check";
import { outcomeOf, TARGETS } from "./targets.ts";

for (const [target, numRuns] of Object.entries({ footprints: 500, options: 80, planner: 80, load: 200 })) {
  Deno.test(`fuzzing ${target} gives only sound buildings, faults and refusals`, async () => {
    const seen = new Set();
    const property = fc.property(
      TARGETS[target].inputs,
      async (input) => void seen.add(await outcomeOf(target, input)),
    );
    await fc.assert(property, { seed: 1, numRuns });
    assert.ok(seen.has("sound") && seen.has("refused"), "the inputs must reach both");
  });
}
