import assert from "node:assert/strict";
import { distance3, type Vec3 } from "../../lib/geometry/vec3.ts";
import { streamOf } from "../../lib/model/random.ts";
import { sweptRing, triangle } from "../../lib/routing/grid/convex.ts";
import { farthestPoints } from "../../lib/routing/grid/farthest_points.ts";
import { rampAt, takeRoom } from "../../lib/routing/grid/fields.ts";
import { byAxis, centreOf, gridOver, UPWARD } from "../../lib/routing/grid/grid.ts";
import { searchOn } from "../../lib/routing/grid/grid_search.ts";
import { sceneOf } from "../../lib/routing/grid/scene.ts";

Deno.test("the search finds the cost that relaxing every single step finds", () => {
  let found = 0, walledOff = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = streamOf(seed), grid = gridOver({ min: [0, 0, 0], max: [8, 6, 4] }, 1), free: number[] = [];
    const room = new Float32Array(grid.cells), costs = new Float32Array(grid.cells);
    for (let cell = 0; cell < grid.cells; cell++) {
      const inside = centreOf(grid, cell).every((value, axis) => value > 0 && value < [8, 6, 4][axis]);
      if (inside && random.chance(0.75)) room[cell] = free.push(cell);
      costs[cell] = free.length === 1 ? 1 : random.integer(1, 4);
    }
    const gate = () => ({ cell: random.pick(free), heading: random.integer(0, 5) }),
      search = searchOn(grid, room, costs);
    // The second request also shows that nothing is left over from the first.
    for (const ends of [[gate()], [gate(), gate()]]) {
      const starts = [gate(), gate()], turnCost = random.integer(0, 5), leg = random.integer(1, 3);
      // A state is a cell, a heading, and how many steps are still owed before the next turn.
      const best = new Map<string, number>(), todo = starts.map(({ cell, heading }) => [cell, heading ^ 1, 0, 0]);
      for (const [cell, heading, owed, cost] of todo) {
        if (!room[cell] || cost >= (best.get(`${cell} ${heading} ${owed}`) ?? Infinity)) continue;
        best.set(`${cell} ${heading} ${owed}`, cost);
        grid.steps.forEach((step, next) => {
          const after = cost + costs[cell + step];
          if (next === heading) todo.push([cell + step, next, Math.max(0, owed - 1), after]);
          else if (!owed && next !== (heading ^ 1)) todo.push([cell + step, next, leg - 1, after + turnCost]);
        });
      }
      const least = Math.min(
        ...ends.flatMap(({ cell, heading }) =>
          [0, 1, 2, 3, 4, 5].filter((last) => last !== (heading ^ 1))
            .map((last) => (best.get(`${cell} ${last} 0`) ?? Infinity) + (last === heading ? 0 : turnCost))
        ),
      );
      const path = search({ starts, ends, reach: 1, turnCost, leg });
      assert.equal(path?.cost ?? Infinity, least, `seed ${seed}`);
      if (!path) {
        walledOff++;
        continue;
      }
      found++;
      let walked = turnCost * path.corners.length, cell = path.start.cell;
      for (const next of [...path.corners, path.end.cell]) {
        const steps = Math.round(distance3(centreOf(grid, cell), centreOf(grid, next))), step = (next - cell) / steps;
        for (let i = 0; i < steps; i++) walked += room[cell += step] ? costs[cell] : Infinity;
      }
      assert.equal(walked, least, `seed ${seed}: its corners`);
    }
  }
  assert.ok(found > 40 && walledOff > 0);
});

Deno.test("the room of a cell is its distance, as a cube, from the nearest point of a triangle", () => {
  const random = streamOf("room"), grid = gridOver({ min: [0, 0, 0], max: [3, 3, 3] }, 0.75), most = 1.2, samples = 50;
  for (let trial = 0; trial < 8; trial++) {
    const [a, b, c] = [0, 1, 2].map(() => byAxis(() => random.between(0, 3))), points: Vec3[] = [];
    for (let i = 0; i <= samples; i++) {
      for (let j = 0; i + j <= samples; j++) {
        points.push(byAxis((k) => a[k] + ((b[k] - a[k]) * i + (c[k] - a[k]) * j) / samples));
      }
    }
    const room = new Float32Array(grid.cells).fill(most);
    takeRoom(grid, room, triangle(a, b, c), most);
    room.forEach((half, cell) => {
      const [x, y, z] = centreOf(grid, cell);
      const nearest = Math.min(
        most,
        ...points.map((p) => Math.max(Math.abs(p[0] - x), Math.abs(p[1] - y), Math.abs(p[2] - z))),
      );
      assert.ok(half <= nearest + 1e-6 && half > nearest - 3 / samples, `${half} against ${nearest}`);
    });
  }
});

Deno.test("a scene sees a turned box by its true sides, and a ray stops at the nearest piece", () => {
  const diamond = sweptRing([[1, 0, 2], [0, 1, 2], [-1, 0, 2], [0, -1, 2]], [0, 0, 1]);
  const scene = sceneOf([{ body: diamond, owner: "diamond" }]);
  assert.ok(scene.isClear({ min: [0.51, 0.51, 0], max: [1, 1, 5] }));
  assert.ok(!scene.isClear({ min: [0.49, 0.49, 0], max: [1, 1, 5] }));
  assert.equal(scene.cast([0.6, 0.6, 0], UPWARD), undefined);
  assert.equal(scene.cast([3, 0.25, 2.5], 1)!.distance.toFixed(4), "2.2500");
  scene.add({ body: { bounds: { min: [-1, -1, 1], max: [1, 1, 1.5] } }, owner: "shelf" });
  assert.equal(scene.cast([0, 0, 0], UPWARD)!.owner, "shelf");
  assert.equal(scene.cast([0, 0, 0], UPWARD, (owner) => owner === "shelf")!.owner, "diamond");
});

Deno.test("a ramp is straight between its stops and level past them", () => {
  const ramp = [[0.2, 4], [0.6, 2], [0.8, 3]] as const;
  assert.deepEqual([0, 0.4, 0.6, 0.7, 1].map((at) => +rampAt(ramp, at).toFixed(9)), [4, 3, 2, 2.5, 3]);
});

Deno.test("farthest-point sampling passes over declined points, and stops when none are left", () => {
  const line = [0, 1, 2, 6, 10].map((x): Vec3 => [x, 0, 0]);
  assert.deepEqual(farthestPoints(line, 9, 1), [1, 4, 3, 0, 2]);
  assert.deepEqual(farthestPoints(line, 3, 1, (index) => index !== 4), [1, 3, 0]);
  assert.deepEqual(farthestPoints([], 3, 0), []);
});
