import assert from "node:assert/strict";
import { blockerOf, BODY_RADIUS } from "../../lib/check/blockers.ts";
import { FreeFloor } from "../../lib/check/free_floor.ts";
import { boxHull, hullsOf } from "../../lib/check/hulls.ts";
import { meetsPlate, type Plate } from "../../lib/check/plates.ts";
import { barClears, boxPassesCut } from "../../lib/check/shadows.ts";
import { Surface } from "../../lib/check/surface.ts";
import { BoxGrid } from "../../lib/geometry/box_grid.ts";
import { hullsMeet } from "../../lib/geometry/convex3.ts";
import { depthInside, polygonOf, rectangle, turnedRectangle } from "../../lib/geometry/polygon.ts";
import { heading2, type Vec2 } from "../../lib/geometry/vec2.ts";
import { add3, cross3, dot3, length3, UP, type Vec3 } from "../../lib/geometry/vec3.ts";
import { type Random, streamOf } from "../../lib/model/random.ts";
import { bar, block, prism } from "../../lib/solids/shapes.ts";
import { trianglesOf } from "../../lib/solids/triangles.ts";
import { pointAt } from "../solids/measure.ts";

/** A bar in any direction, or one along an axis on a coarse grid, where faces line up. */
function anyBar(random: Random, square: boolean) {
  const number = (low: number, high: number) =>
    square ? Math.round(random.between(low, high) * 5) / 5 : random.between(low, high);
  const from: Vec3 = [number(0, 1), number(0, 1), number(0, 1)];
  const step: Vec3 = square
    ? random.pick<Vec3>([[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    : [number(-1, 1), number(-1, 1), number(-1, 1)];
  return bar(
    from,
    add3(from, step),
    { kind: "rectangle", width: number(0.15, 0.8), height: number(0.15, 0.8) },
    "steel",
  );
}

Deno.test("hullsMeet agrees with the separating axes of two bars", () => {
  const random = streamOf("bars"), counts = [0, 0];
  for (let i = 0; i < 4000; i++) {
    const bars = [anyBar(random, i % 2 === 0), anyBar(random, i % 4 < 2)];
    const [a, b] = bars.map((shape) => hullsOf([shape], 0.005)[0].points);
    const [own, other] = bars.map(({ frame: { x, z } }) => [x, z, cross3(z, x)]);
    const axes = [...own, ...other, ...own.flatMap((u) => other.map((v) => cross3(u, v)))].filter((axis) =>
      length3(axis) > 1e-6
    );
    const apart = axes.some((axis) => {
      const [p, q] = [a, b].map((points) => Array.from({ length: 8 }, (_, k) => dot3(pointAt(points, k), axis)));
      return Math.max(...p) < Math.min(...q) || Math.max(...q) < Math.min(...p);
    });
    assert.equal(hullsMeet(a, b), !apart, `pair ${i}`);
    counts[Number(apart)]++;
  }
  assert.ok(Math.min(...counts) > 1000);
});

Deno.test("a plate with holes is met exactly where the blocks that make it up are", () => {
  const random = streamOf("plates"), counts = [0, 0];
  const cuts = [rectangle([0, 0], [0.8, 1]), rectangle([0.6, 0], [1.2, 1]), rectangle([1.2, 0], [3, 0.5])];
  const plate: Plate = {
    normal: UP,
    low: 0.4,
    high: 0.6,
    outline: polygonOf(rectangle([-0.3, -0.3], [1.5, 1.3])),
    cuts,
  };
  const blocks = [[-0.3, -0.3, 1.5, 0], [-0.3, 1, 1.5, 1.3], [-0.3, 0, 0, 1], [1.2, 0.5, 1.5, 1]]
    .flatMap(([x0, y0, x1, y1]) => hullsOf([block([x0, y0, 0.4], [x1, y1, 0.6], "steel")], 0));
  for (let i = 0; i < 2000; i++) {
    const [hull] = hullsOf([anyBar(random, i % 2 === 0)], 0.005),
      met = blocks.some(({ points }) => hullsMeet(hull.points, points));
    assert.equal(meetsPlate(hull, plate), met, `bar ${i}`);
    counts[Number(met)]++;
  }
  assert.ok(Math.min(...counts) > 400);
});

Deno.test("the short cuts pass no bar that meets a floor, a roof or a slanted wall", () => {
  const random = streamOf("short cuts"), passed = { bars: 0, boxes: 0, met: 0 };
  const outline = polygonOf(rectangle([-5, -5], [5, 5]));
  const cuts = [turnedRectangle([0.5, 0.5], heading2(0.2), 1.6, 1.3)];
  const plates: Plate[] = [
    { normal: UP, low: 0.4, high: 0.6, outline, cuts },
    { normal: [-0.5, 0.2, 1], low: 0.3, high: 0.5, outline, cuts },
    { normal: [-0.6, 0.8, 0], low: 0, high: 0.2, elevation: { origin: [0, 0, 0], along: [0.8, 0.6] }, outline, cuts },
  ];
  for (let i = 0; i < 6000; i++) {
    const plate = plates[i % 3], square = anyBar(random, i % 2 === 0);
    const shape = i % 4 < 2 ? square : { ...square, profile: { kind: "circle", diameter: 0.5 } as const };
    const [hull] = hullsOf([shape], 0.005), met = meetsPlate(hull, plate);
    const asBar = barClears(shape, 0.005, plate), asBox = boxPassesCut(Float64Array.from(hull.bounds), 0, plate);
    assert.ok(!met || !(asBar || asBox), `bar ${i}`);
    passed.bars += Number(asBar);
    passed.boxes += Number(asBox);
    passed.met += Number(met);
  }
  assert.ok(Math.min(...Object.values(passed)) > 300, JSON.stringify(passed));
});

Deno.test("BoxGrid finds what a scan finds", () => {
  const random = streamOf("grid");
  for (const [count, extent] of [[0, 1], [1, 1], [300, 10], [300, 1e5]]) {
    const anyBox = () => {
      const least = [random.between(0, extent), random.between(0, 10), random.between(0, 3)];
      return [...least, ...least.map((value, axis) => value + random.next() ** 3 * (axis ? 5 : extent))];
    };
    const boxes = Array.from({ length: count }, anyBox), grid = new BoxGrid(boxes.flat(), count);
    for (let i = 0; i < 100; i++) {
      const q = anyBox(), found = grid.search(q[0], q[1], q[2], q[3], q[4], q[5]).sort((a, b) => a - b);
      assert.deepEqual(
        found,
        [...boxes.keys()].filter((k) => [0, 1, 2].every((a) => boxes[k][a] < q[a + 3] && boxes[k][a + 3] > q[a])),
      );
    }
  }
});

Deno.test("a concave mesh holds the points inside it, and an open one none", () => {
  const outline = polygonOf([[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]),
    mesh = trianglesOf(prism(outline, 0, 2, "steel"));
  const surface = new Surface(mesh), points: Vec3[] = [[1, 1, 1], [3, 1, 1], [3, 3, 1], [1, 1, 3]];
  assert.deepEqual(points.map((point) => surface.holds(point)), [true, true, false, false]);
  assert.equal(new Surface({ ...mesh, indices: mesh.indices.slice(0, 36) }).holds([1, 1, 1]), false);
  const touches = (centre: Vec3) => surface.touches(boxHull({ centre, size: [0.5, 0.5, 0.5], angle: 0.3 }, 0));
  assert.deepEqual([touches([1, 1, 1]), touches([2, 3, 1]), touches([3, 3, 1])], [false, true, false]);
});

Deno.test("FreeFloor joins the places that a flood fill joins", () => {
  const CELL = 0.05, SIDE = 100, counts = [0, 0];
  const room = polygonOf([[0, 0], [5, 0], [5, 3], [3.5, 5], [0, 5]], [rectangle([1.5, 1.5], [2.2, 2])]);
  for (let seed = 0; seed < 25; seed++) {
    const random = streamOf(seed, "floor"), anywhere = (): Vec2 => [random.between(0, 5), random.between(0, 5)];
    const things = Array.from(
      { length: 8 },
      (_, i) => {
        const axis = heading2(seed % 2 ? i * Math.PI / 2 : random.between(0, 3));
        return turnedRectangle(anywhere(), axis, random.between(0.3, 3), 0.3);
      },
    );
    const pointOf = (cell: number): Vec2 => [(cell % SIDE + 0.5) * CELL, (Math.floor(cell / SIDE) + 0.5) * CELL];
    const polygons = things.map((ring) => polygonOf(ring));
    const gaps = Array.from(
      { length: SIDE * SIDE },
      (_, cell) =>
        polygons.reduce(
          (least, thing) => Math.min(least, -depthInside(thing, pointOf(cell))),
          depthInside(room, pointOf(cell)),
        ),
    );
    // A wider body on the grid proves that two places are joined, and a narrower one that they are not.
    const [wide, narrow] = [BODY_RADIUS + CELL / 2, BODY_RADIUS - CELL].map((radius) => {
      const labels = new Int32Array(gaps.length).fill(-1);
      gaps.forEach((_, start) => {
        for (const todo = [start]; todo.length;) {
          const cell = todo.pop()!;
          if (!(gaps[cell] >= radius) || labels[cell] >= 0) continue;
          labels[cell] = start;
          todo.push(cell - 1, cell + 1, cell - SIDE, cell + SIDE);
        }
      });
      return labels;
    });
    const floor = new FreeFloor(room, things.map(blockerOf)), free = [...gaps.keys()].filter((cell) => wide[cell] >= 0);
    for (let i = 0; i < 60; i++) {
      const [a, b] = [random.pick(free), random.pick(free)],
        joined = floor.areaAt(pointOf(a)) === floor.areaAt(pointOf(b));
      if (wide[a] === wide[b]) assert.ok(joined, `seed ${seed}`);
      if (narrow[a] !== narrow[b]) assert.ok(!joined, `seed ${seed}`);
      counts[Number(joined)]++;
      const cell = random.integer(0, gaps.length - 1);
      assert.equal(floor.areaAt(pointOf(cell)) !== undefined, gaps[cell] >= BODY_RADIUS);
    }
  }
  assert.ok(Math.min(...counts) > 100);
});
