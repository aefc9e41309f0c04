import assert from "node:assert/strict";
import * as fc from "fast-check";
import { besideWall } from "../../lib/fabric/door_sites.ts";
import { heightOn } from "../../lib/fabric/roof/faces.ts";
import { roofStyleOf } from "../../lib/fabric/roof/style.ts";
import { intersectionOf } from "../../lib/geometry/booleans.ts";
import { boxOutline } from "../../lib/geometry/frame.ts";
import { areaOf, contains, depthInside, edgesOf, polygonOf, rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import { rounded } from "../../lib/geometry/rounded.ts";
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
import { sumOf } from "../../lib/model/lists.ts";
import { hatchSolid } from "../../lib/solids/fabric_solids.ts";
import { boundsOfShapes } from "../../lib/solids/looks/obstructions.ts";
import { emptyHouse, onAnyOutline, seeds } from "./houses.ts";
import { BODY, wingedHouse } from "./winged_houses.ts";

const FORMS = ["gabled", "hipped"] as const;

function undersides({ roofs }: Building, at: Vec2): number[] {
  return roofs.filter(({ outline }) => depthInside(outline, at) > -1e-4).map(({ height, slope }) =>
    height + dot2(slope, at)
  );
}

/** A house without the roofs of its wings and porches. */
function mainRoofOf(house: Building): Building {
  return { ...house, roofs: house.roofs.filter(({ storey }) => storey === house.storeys.at(-1)!.level) };
}

function assertNear(found: number, expected: number, what: string): void {
  assert(Math.abs(found - expected) < 0.002, `${what}: ${found}, not ${expected}`);
}

function assertClosed(whole: Building) {
  const house = mainRoofOf(whole);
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
  const closes = fc.property(
    onAnyOutline,
    fc.constantFrom(...FORMS),
    (options, roof) => assertClosed(emptyHouse({ ...options, storeys: 1, house: { roof } })),
  );
  await fc.assert(closes, { seed: 2, numRuns: 16, endOnFailure: true });
});

Deno.test("hips over a rectangle are two triangles and two trapezia, and gables are two rectangles", () => {
  const areas = (roof: typeof FORMS[number]): number[] =>
    wingedHouse({}, { roof, overhang: 0.5 }).roofs.map(({ outline }) => rounded(areaOf(outline))).sort((a, b) => a - b);
  // With its overhang, the roof measures 11 × 9 m, so the ridge between its hips is 2 m long.
  assert.deepEqual(areas("hipped"), [20.25, 20.25, 29.25, 29.25]);
  assert.deepEqual(areas("gabled"), [49.5, 49.5]);
});

Deno.test("a hipped roof over an L is as high as the nearest wall is far, also along its valley", () => {
  const house = wingedHouse({ wings: [rectangle([6, -5], [10, 0])] }, { roof: "hipped", pitch: 45 }, 1);
  const [eaves] = undersides(house, [3, 0]);
  const rises: [Vec2, number][] = [[[5, 4], 4], [[1, 4], 1], [[8, -2], 2], [[8, -4], 1], [[7, 1], 1], [[9.5, 7], 0.5]];
  for (const [at, rise] of rises) assertNear(undersides(house, at)[0] - eaves, rise, `the rise at ${at}`);
  assert(house.walls.every(({ top }) => !top), "no wall is a gable");
});

Deno.test("without house.roof, the seed gives both forms", () => {
  const house = wingedHouse({}, {});
  const hipped = seeds(200).filter((seed) =>
    roofStyleOf({ ...house, options: { ...house.options, seed: `${seed}` } }).form === "hipped"
  );
  assert(hipped.length > 70 && hipped.length < 110, `${hipped.length} of 200`);
});

Deno.test("a wing's roof covers it once, outside the upper storey, and stays under the main eaves", () => {
  const wings = [rectangle([10, 0], [16, 8]), rectangle([10, -2], [16, 5]), rectangle([0, -3], [10, 0])];
  for (const wing of wings) {
    for (const roof of FORMS) {
      const house = wingedHouse({ wings: [wing] }, { roof });
      const low = house.roofs.filter(({ storey }) => storey === 0);
      const covered = (ring: Ring): number =>
        sumOf(low.flatMap(({ outline }) => intersectionOf([outline], [polygonOf(ring)])), areaOf);
      assertNear(covered(wing), areaOf(polygonOf(wing)), "the area covered");
      assertNear(covered(BODY), 0, "the area inside the house");
      const tops = low.flatMap((plane) => plane.outline.outer.map((at) => heightOn(plane, at) + plane.thickness));
      assert(Math.max(...tops) < undersides(mainRoofOf(house), [-0.39, -0.39])[0]);
    }
  }
});

Deno.test("a wing's roof crosses no window, and flattens where a bedroom would lose its only one", () => {
  const slopeOver = (wing: Ring): number => {
    const house = wingedHouse({ wings: [wing] }, { roof: "gabled", pitch: 40 });
    const low = { ...house, roofs: house.roofs.filter(({ storey }) => storey === 0) };
    const lit = new Set<string | undefined>();
    for (const { kind, wall: id, offset, width, sill } of house.openings) {
      const wall = house.walls.find((each) => each.id === id)!;
      if (kind !== "window" || wall.storey !== 1) continue;
      lit.add(wall.left);
      for (const at of [offset - width / 2, offset, offset + width / 2]) {
        const outside = besideWall(wall, at, -1, 0.01);
        assert(undersides(low, outside).every((z) => z + low.roofs[0].thickness < wall.base + sill));
      }
    }
    assert(house.spaces.every(({ id, storey, use }) => storey !== 1 || use !== "bedroom" || lit.has(id)));
    return Math.hypot(...low.roofs[0].slope);
  };
  assertNear(slopeOver(rectangle([10, 0], [14, 5])), Math.tan(40 * Math.PI / 180), "a gable at the end wall");
  assertNear(slopeOver(rectangle([10, 0], [13, 8])), Math.tan(22 * Math.PI / 180), "a lean-to there");
  assert(slopeOver(rectangle([3, -4], [7, 0])) < 0.4);
});

Deno.test("a porch has a roof with a light under it, on beams and on posts that stand on its deck", () => {
  const house = wingedHouse({ porches: [rectangle([1, -2], [7, 0])] }, { roof: "gabled" });
  const porch = house.spaces.find(({ use }) => use === "porch")!;
  const frame = house.members.filter(({ storey }) => storey === 0);
  const posts = frame.filter(({ kind }) => kind === "post");
  // Six metres are too far for one span.
  assert.deepEqual(posts.map(({ from }) => rounded(from[0], 1)).sort(), [1.1, 4, 6.9]);
  assert(posts.every(({ from, to }) => contains(porch.outline, flatten(from)) && from[2] === 0 && to[2] > 2.2));
  assert.equal(frame.length - posts.length, 3);
  const { box } = house.lights.find(({ space }) => space === porch.id)!;
  const gap = undersides(house, flatten(box.centre))[0] - box.centre[2] - box.size[2] / 2;
  assert(gap >= 0 && gap < 0.06);
});

Deno.test("a steep roof with a wide overhang is raised clear of a porch's", () => {
  const house = wingedHouse({ porches: [rectangle([1, -2], [7, 0])] }, { roof: "hipped", pitch: 55, overhang: 1 }, 1);
  const [porch, main] = undersides(house, [4, -0.99]).sort((a, b) => a - b);
  assert(main > porch + house.roofs.at(-1)!.thickness);
});

Deno.test("an attic has a ladder folded in its hatch, and a light overhead near it", () => {
  for (const roof of FORMS) {
    const { hatches: [hatch], lights, storeys } = wingedHouse({}, { roof });
    const { level, elevation } = storeys.at(-1)!;
    const [{ box }, ...others] = lights.filter(({ storey }) => storey === level);
    assert(!others.length && box.centre[2] > elevation + 1.8);
    assert(distance2(flatten(box.centre), flatten(hatch.box.centre)) < 2.5);
    const ladder = boundsOfShapes(hatchSolid(hatch).shapes.filter(({ material }) => material === "timber"));
    assert(ladder.max[0] - ladder.min[0] > 0.7 && ladder.max[2] <= hatch.box.size[2] / 2);
  }
});

Deno.test("the hatch is a hole over the top hall, and posts keep off it and the shaft", () => {
  for (const seed of seeds(24)) {
    const house = emptyHouse({ seed, storeys: 2, house: { postSpacing: 1 } }), [{ box, slab, space }] = house.hatches;
    const hall = house.spaces.find(({ id }) => id === space)!, [{ front, depth }] = house.shafts;
    assert(hall.use === "hall" && hall.storey === 1 && boxOutline(box).every((at) => contains(hall.outline, at)));
    assert(!contains(house.slabs.find(({ id }) => id === slab)!.outline, flatten(box.centre)));
    const middle = front.map((end) => along2(end, left2(direction2(...front)), depth / 2));
    const posts = house.members.filter(({ kind, storey }) => kind === "post" && storey === 2).map(({ from }) =>
      flatten(from)
    );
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
  const footprint: Vec2[] = [[0, 0], [11.5, 0], [13, 6], [1.5, 6]];
  for (const options of [{ footprint, storeys: 1 }, ...seeds(12).map((seed) => ({ seed, house: { area: 65 } }))]) {
    assert(distance2(...emptyHouse({ ...options, air: { plant: "attic" } }).storeys.at(-2)!.corridors[0]) > 3.65);
  }
});

Deno.test("the options set the pitch, the finishes and the number of posts", () => {
  const house = (postSpacing: number) =>
    emptyHouse({
      house: {
        shape: "rectangle",
        roof: "gabled",
        postSpacing,
        pitch: 45,
        atticFloor: "plywood",
        roofLining: "insulation",
      },
    });
  const posts = (spacing: number) => house(spacing).members.filter(({ kind }) => kind === "post").length;
  assert(posts(1) > 3 * posts(2.4) && posts(2.4) > posts(6));
  const { roofs, slabs, hatches } = mainRoofOf(house(2.4));
  assert(roofs.every(({ slope, lining }) => Math.abs(Math.hypot(...slope) - 1) < 1e-9 && lining === "insulation"));
  assert.equal(slabs.find(({ id }) => id === hatches[0].slab)!.material, "plywood");
});
