import assert from "node:assert/strict";
import { RUST_CUTOFF, rustCoatColours, rustPicture } from "../../lib/io/gltf/rust_coat.ts";
import { tangentsOf } from "../../lib/io/gltf/primitives.ts";
import { MATERIALS } from "../../lib/model/materials.ts";
import { PATTERNS } from "../../lib/solids/textures/patterns.ts";
import { rustColours } from "../../lib/solids/textures/rust.ts";
import { normalMapOf, textureOf } from "../../lib/solids/textures/textures.ts";

Deno.test("each material's pattern shows something, and repeats from one tile to the next", () => {
  for (const name of new Set(Object.values(MATERIALS).flatMap(({ texture }) => texture ?? []))) {
    const pattern = PATTERNS[name]();
    for (let i = 1; i < 200; i++) {
      const u = i * Math.SQRT2 % 1, v = i * Math.PI % 1;
      for (const next of [pattern(u + 1, v), pattern(u, v + 1)]) {
        assert(next.every((value, k) => Math.abs(value - pattern(u, v)[k]) < 1e-6), name);
      }
    }
    assert(new Set(textureOf(name).pixels).size > 2, name);
  }
});

Deno.test("clean metal keeps its colour, and rusted metal turns red-brown", () => {
  const [clean, , , , red, green, blue, alpha] = rustColours("sheetMetal", new Float32Array([0, 1]));
  assert.deepEqual([clean, alpha], [255, 255]);
  assert(red < 128 && red > green && green > blue);
});

Deno.test("the coat of rust covers no clean metal, and more of it the more it is rusted", () => {
  const alphas = rustPicture(textureOf("rust")).data.filter((_, i) => i % 4 === 3);
  const [clean, some, most] = [0, 0.5, 1].map((amount) => {
    const vertex = rustCoatColours(new Float32Array([amount]))[3] / 255;
    return alphas.filter((alpha) => alpha / 255 * vertex >= RUST_CUTOFF).length / alphas.length;
  });
  assert(clean === 0 && some > 0.1 && some < 0.5 && most > 0.8, `${[clean, some, most]}`);
});

Deno.test("a normal map and the tangents under it together lean away from a rise, also on a mirrored face", () => {
  // The surface rises by 0.3 for each tile of u, and by 0.4 for each tile of v.
  const heights = Float32Array.from({ length: 64 }, (_, i) => (300 * (i % 8) + 400 * (i >> 3)) / 8);
  const [red, green] = Array.from(
    normalMapOf({ size: 8, heights }).data.subarray(3 * 27),
    (byte) => (byte - 128) / 127,
  );
  for (const mirror of [1, -1]) {
    const [x, y, , sign] = tangentsOf({
      material: "plaster",
      positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]),
      normals: new Float32Array([0, 0, 1, 0, 0, 1, 0, 0, 1]),
      uvs: new Float32Array([0, 0, mirror, 0, 0, 1]),
      indices: new Uint32Array([0, 1, 2]),
    }, new Float32Array(12));
    const lean = [red * x - green * sign * y, red * y + green * sign * x];
    const expected = [-0.3 * mirror, -0.4].map((slope) => slope / Math.hypot(0.3, 0.4, 1));
    assert(lean.every((value, i) => Math.abs(value - expected[i]) < 0.02), `${lean}`);
  }
});
