import assert from "node:assert/strict";
import { MATERIALS } from "../../lib/model/materials.ts";
import { PATTERNS } from "../../lib/solids/textures/patterns.ts";
import { rustColours } from "../../lib/solids/textures/rust.ts";
import { textureOf } from "../../lib/solids/textures/textures.ts";

Deno.test("each material's pattern shows something, and repeats from one tile to the next", () => {
  for (const name of new Set(Object.values(MATERIALS).flatMap(({ texture }) => texture ?? []))) {
    const pattern = PATTERNS[name]();
    for (let i = 1; i < 200; i++) {
      const u = i * Math.SQRT2 % 1, v = i * Math.PI % 1;
      for (const next of [pattern(u + 1, v), pattern(u, v + 1)]) assert(Math.abs(next - pattern(u, v)) < 1e-6, name);
    }
    assert(new Set(textureOf(name).pixels).size > 5, name);
  }
});

Deno.test("clean metal keeps its colour, and rusted metal turns red-brown", () => {
  const [clean, , , , red, green, blue, alpha] = rustColours("sheetMetal", new Float32Array([0, 1]));
  assert.deepEqual([clean, alpha], [255, 255]);
  assert(red < 128 && red > green && green > blue);
});
