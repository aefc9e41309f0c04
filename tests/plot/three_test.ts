import assert from "node:assert/strict";
import { decode } from "fast-png";
import { Box3, type Mesh, Vector3 } from "three";
import { add2, rotate2 } from "../../lib/geometry/vec2.ts";
import { isVent } from "../../lib/model/air.ts";
import { viewerOf } from "../../lib/plot/to_html.ts";
import { generate, toHtml, toThree, view3d } from "../../mod.ts";
import { bundleOf, house, NAME } from "./helpers.ts";

Deno.test("toThree places each vent where the site puts it, with y up, under its storey and category", async () => {
  const site = { origin: [30, 40], angle: 0.5 } as const, root = await toThree({ ...house, site });
  root.updateMatrixWorld();
  const objects = new Map<string, Mesh>();
  root.traverse((object) => objects.set(object.userData.id, object as Mesh));
  for (const { id, storey, ports: [{ flow }], body: { centre, size } } of house.air.parts.filter(isVent)) {
    const object = objects.get(id)!, [x, y] = add2(rotate2([centre[0], centre[1]], site.angle), site.origin);
    const middle = new Box3().setFromObject(object, true).getCenter(new Vector3());
    assert.ok(middle.distanceTo(new Vector3(x, centre[2], -y)) < Math.hypot(...size) / 4, id);
    assert.deepEqual([object.parent!.name, object.parent!.parent!.userData.level, object.userData.flow], [
      "vents",
      storey,
      flow,
    ]);
  }
});

Deno.test("toThree shares the geometry of repeated parts, and takes a choice of storeys and categories", async () => {
  const root = await toThree(house, { storeys: [1], categories: ["furniture"], textures: false }), meshes: Mesh[] = [];
  root.traverse((object) => "geometry" in object && meshes.push(object as Mesh));
  assert.deepEqual(root.children.map(({ children }) => children.map(({ name }) => name)), [["furniture"]]);
  assert.ok(new Set(meshes.map(({ geometry }) => geometry)).size < meshes.length);
});

Deno.test("in the viewer, each vent's parents lead to an air mover", () => {
  const { parts } = viewerOf(house, {}).scene;
  for (const { id } of house.air.parts.filter(isVent)) {
    let part = parts[id];
    while (part.parent) part = parts[part.parent];
    assert.ok(part.mover, id);
  }
});

Deno.test("a tower's storeys share their shapes in the viewer", () => {
  const { shapes, elements } = viewerOf(generate({ type: "tower", seed: 1, storeys: 10 }), {}).scene;
  assert.ok(shapes.length < elements.length / 4, `${shapes.length} shapes for ${elements.length} elements`);
});

Deno.test("the viewer's page is the same each time, names no URL and shows names as text", async () => {
  const html = await toHtml({ ...house, name: NAME });
  assert.equal(await toHtml({ ...house, name: NAME }), html);
  assert.doesNotMatch(html, /https?:|<b>/);
  await assert.rejects(toHtml(house, { colour: "speed" as never }), /Refusal: .*not by speed/);
});

Deno.test("view3d shows the page in a sandboxed frame, over a picture of the ducts", async () => {
  const html = (await bundleOf(view3d(house)))["text/html"];
  assert.match(html, /<iframe [^>]*sandbox="allow-scripts" srcdoc="&lt;!doctype html/);
  const { data } = decode(Uint8Array.fromBase64(html.match(/png;base64,([^"]+)/)![1]));
  let blue = 0;
  for (let i = 0; i < data.length; i += 3) if (data[i + 2] > data[i] + 70) blue++;
  assert.ok(blue > 1000);
});

Deno.test("a fan in the run of a grown duct is a step on the path of the vents beyond it", () => {
  const region = { volume: { shape: "box", centre: [8, 4, 2], size: [16, 8, 4] } } as const;
  const grown = generate({ type: "region", region, ducts: { trunks: { count: 1, modules: { fan: 1 } } } } as never);
  const fan = grown.air.parts.find(({ kind }) => kind === "fan")!, { parts } = viewerOf(grown, {}).scene;
  assert.equal(parts[fan.id].parent, fan.ports[0].joins);
});
