import assert from "node:assert/strict";
import { assemble } from "../../lib/fabric/assemble.ts";
import { areaOf } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { planHouse } from "../../lib/plan/house/plan_house.ts";
import { seeds } from "./houses.ts";

const OUTLINES: Record<string, Vec2[]> = {
  "a small slanted": [[0, 0], [6, 0], [10, 3.5], [10, 6.5], [3.5, 6.5], [3.5, 9.5], [0, 9.5]],
  "a long narrow": [[0, 2.5], [7, 2.5], [7, 0], [26, 0], [26, 6], [0, 6]],
};

for (const [shape, footprint] of Object.entries(OUTLINES)) {
  Deno.test(`${shape} footprint has bedrooms upstairs, and a few small stores`, () => {
    for (const seed of seeds(12)) {
      const { spaces } = assemble(planHouse(resolveOptions({ type: "house", seed, storeys: 3, footprint })));
      for (const level of [0, 1, 2]) {
        const where = `seed ${seed}, floor ${level}`;
        const floor = spaces.filter(({ storey }) => storey === level);
        const stores = floor.filter(({ use }) => use === "storage" || use === "closet");
        assert(stores.every(({ outline }) => areaOf(outline) <= 10), `${where}: a store is as large as a room`);
        assert(stores.filter(({ name }) => /^(Store|Pantry|Cupboard)/.test(name)).length <= 3, `${where}: many stores`);
        const isLivedIn = floor.some(({ use, name }) => use === "bedroom" || name === "Living room");
        assert(level === 0 || isLivedIn, `${where}: no bedroom`);
      }
    }
  });
}
