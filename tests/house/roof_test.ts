import assert from "node:assert/strict";
import * as fc from "fast-check";
import { intersectionOf } from "../../lib/geometry/booleans.ts";
import { boxOutline } from "../../lib/geometry/frame.ts";
import { areaOf, contains, depthInside, edgesOf } from "../../lib/geometry/polygon.ts";
import {
  along2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  left2,
  lerp2,
  type Vec2,
} from "../../lib/geometry/vec2.ts";
import { flatten } from "../../lib/geometry/vec3.ts";
import type { Building } from "../../lib/model/building.ts";
import { emptyHouse, onAnyOutline, seeds } from "./houses.ts";

function undersides({ roofs }: Building, at: Vec2): number[] {
  return roofs.filter(({ outline }) => depthInside(outline, at) > -1e-4).map(({ height, slope }) =>
    height + dot2(slope, at)
  );
}

function assertClosed(house: Building) {
  const { outline, elevation, level } = house.storeys.at(-1)!;
  const covered = house.roofs.flatMap((roof) => intersectionOf([roof.outline], [outline]));
  assert(Math.abs(covered.reduce((sum, part) => sum + areaOf(part), 0) - areaOf(outline)) < 0.05, "covered once");
  for (const [from, to] of house.roofs.flatMap((roof) => edgesOf(roof.outline))) {
    const heights = undersides(house, lerp2(from, to, 0.5));
    assert(Math.max(...heights) - Math.min(...heights) < 0.002, "planes meet without a step");
  }
  for (const { from, to, thickness, top, height } of house.walls.filter(({ storey }) => storey === level)) {
    const along = direction2(from, to), face = along2(from, left2(along), -thickness / 2);
    const line = top ?? [[0, height], [distance2(from, to), height]];
    for (const [at, z] of line.slice(1).flatMap((point, i) => [point, lerp2(line[i], point, 0.5)])) {
      assert(Math.abs(undersides(house, along2(face, along, at))[0] - elevation - z) < 0.02, "walls reach the roof");
    }
  }
  for (const end of house.members.filter(({ kind }) => kind === "rafter").flatMap(({ from, to }) => [from, to])) {
    const below = undersides(house, flatten(end))[0] - end[2];
    assert(below > 0.06 && below < 0.13, "rafters hang just under the roof");
    assert(end[2] - below - elevation > 0.599, "ducts pass under the rafters");
  }
}

Deno.test("the roof closes the attic of every seeded shape", () => {
  for (const seed of seeds(24)) assertClosed(emptyHouse({ seed }));
});

Deno.test("the roof closes the attic over any outline", async () => {
  await fc.assert(fc.property(onAnyOutline, (options) => assertClosed(emptyHouse({ ...options, storeys: 1 }))), {
    seed: 2,
    numRuns: 16,
    endOnFailure: true,
  });
});

Deno.test("the hatch is a hole over the top hall, and posts keep off it and the shaft", () => {
  for (const seed of seeds(24)) {
    const house = emptyHouse({ seed, storeys: 2, house: { postSpacing: 1 } }), [{ box, slab, space }] = house.hatches;
    const hall = house.spaces.find(({ id }) => id === space)!, [{ front, depth }] = house.shafts;
    assert(hall.use === "hall" && hall.storey === 1 && boxOutline(box).every((at) => contains(hall.outline, at)));
    assert(!contains(house.slabs.find(({ id }) => id === slab)!.outline, flatten(box.centre)));
    const middle = front.map((end) => along2(end, left2(direction2(...front)), depth / 2));
    const posts = house.members.filter(({ kind }) => kind === "post").map(({ from }) => flatten(from));
    assert(posts.every((at) => distance2(at, flatten(box.centre)) > 0.5));
    for (const at of [...posts, ...boxOutline(box)]) {
      assert(distanceToSegment(at, middle[0], middle[1]) > 0.599, `seed ${seed}`);
    }
  }
});

Deno.test("the knee wall rises so that a furnace fits under a flat pitch", () => {
  for (const seed of seeds(10)) {
    const house = emptyHouse({ seed, air: { plant: "attic" }, house: { pitch: 15 } });
    const [under] = undersides(house, lerp2(...house.storeys.at(-2)!.corridors[0], 0.5));
    assert(under - 0.145 - house.storeys.at(-1)!.elevation > 1.8);
  }
});

Deno.test("the hall under an attic furnace is long enough for it and the hatch, also on a tight outline", () => {
  const footprint: Vec2[] = [[0, 0], [10.1, 0], [14.8, 8.6], [9.6, 8.6], [7.4, 4.8], [2.7, 4.9]];
  for (const options of [{ footprint, storeys: 1 }, ...seeds(12).map((seed) => ({ seed, house: { area: 65 } }))]) {
    assert(distance2(...emptyHouse({ ...options, air: { plant: "attic" } }).storeys.at(-2)!.corridors[0]) > 3.65);
  }
});

Deno.test("the options set the pitch, the finishes and the number of posts", () => {
  const house = (postSpacing: number) =>
    emptyHouse({
      house: { shape: "rectangle", postSpacing, pitch: 45, atticFloor: "plywood", roofLining: "insulation" },
    });
  const posts = (spacing: number) => house(spacing).members.filter(({ kind }) => kind === "post").length;
  assert(posts(1) > 3 * posts(2.4) && posts(2.4) > posts(6));
  const { roofs, slabs, hatches } = house(2.4);
  assert(roofs.every(({ slope, lining }) => Math.abs(Math.hypot(...slope) - 1) < 1e-9 && lining === "insulation"));
  assert.equal(slabs.find(({ id }) => id === hatches[0].slab)!.material, "plywood");
});
