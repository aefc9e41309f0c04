import assert from "node:assert/strict";
import { voidsOf } from "../../lib/solids/existing/voids.ts";

// The faces of a box, whose corners are numbered by x, y and z as the bits 1, 2 and 4.
const FACES = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

Deno.test("the void for a duct reaches right through its wall, however near the far face the duct ends", () => {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1 ? 10.685 : 10.535, i & 2 ? 5 : 0, i & 4 ? 3 : 0]);
  const indices = FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
  const source = { ifc: { elements: [{ id: "wall", kind: "wall", bodies: [{ positions, indices }] }] } };
  const section = { shape: "round", width: 0.1, height: 0.1 };
  for (const end of [10.685, 10.686, 10.687 - 1e-12, 10.687, 10.687 + 1e-12, 10.7]) {
    const ports = [[10.505, -1], [end, 1]].map(([x, way]) => (
      { at: [x, 2, 2.4], direction: [way, 0, 0], across: [0, 1, 0], section }
    ));
    const [{ depth }] = voidsOf({ source, air: { parts: [{ id: "duct", kind: "segment", ports }], transfers: [] } });
    assert.ok(Math.abs(depth - 0.15) < 0.005, `${depth} m, for a duct that ends at ${end}`);
  }
});
