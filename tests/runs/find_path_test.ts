import assert from "node:assert/strict";
import { contains, depthInside, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import { distance3 } from "../../lib/geometry/vec3.ts";
import { Blocker } from "../../lib/routing/runs/blockers.ts";
import type { PathRequest } from "../../lib/routing/runs/find_path.ts";
import { RoomGrid } from "../../lib/routing/runs/room_grid.ts";
import type { Path } from "../../lib/routing/runs/run_tree.ts";
import { pathBetween, SIDE } from "./paths.ts";

const [LOW, HIGH] = [2.6, 3];
const BOTH_LEVELS = { levels: [{ z: LOW, cost: 1 }, { z: HIGH, cost: 1 }] };
const block = (kind: string, min: Vec2, max: Vec2, bottom = 0, top = 4) =>
  new Blocker(kind, kind, rectangle(min, max), bottom, top);
const across = (kind: string, z: number) => block(kind, [3.8, -50], [4.2, 50], z - 0.1, z + 0.1);
const search = (blockers: Blocker[], z: number, changes?: Partial<PathRequest>) =>
  pathBetween({ at: [0, 0, z], heading: [1, 0] }, { at: [8, 0, z], heading: [-1, 0] }, blockers, changes);
const lengthOf = ({ pieces }: Path) => pieces.reduce((sum, { from, to }) => sum + distance3(from, to), 0);
const heightsOf = ({ pieces }: Path) => pieces.filter(({ from, to }) => from[2] === to[2]).map(({ to }) => to[2]);

/** The duct over 8 m along x, which must be whole, and clear of the blockers with its insulation. */
function pathPast(blockers: Blocker[], z = LOW, changes: Partial<PathRequest> = {}): Path {
  const { path } = search(blockers, z, changes);
  assert.ok(path, "No path was found.");
  const reach = SIDE / 2 + (changes.wrap ?? 0);
  let at = [0, 0, z] as const;
  for (const { from, to } of path.pieces) {
    assert.ok(distance3(at, from) < 1e-6, "The path has a gap.");
    at = to;
    for (const { kind, minX, minY, bottom, maxX, maxY, top } of blockers.filter(({ partition }) => !partition)) {
      const apart = [[minX, maxX], [minY, maxY], [bottom, top]].some(([least, most], axis) =>
        Math.min(from[axis], to[axis]) - reach >= most || Math.max(from[axis], to[axis]) + reach <= least
      );
      assert.ok(apart, `The duct from ${from} to ${to} meets the ${kind}.`);
    }
  }
  assert.ok(distance3(at, [8, 0, z]) < 1e-6, "The path ends short.");
  return path;
}

Deno.test("with nothing in its way, a duct is one straight piece", () => {
  assert.equal(pathPast([], LOW, BOTH_LEVELS).pieces.length, 1);
});

Deno.test("a duct goes round a post in four bends, and further out when it is insulated", () => {
  for (const wrap of [0, 0.2]) {
    const path = pathPast([block("post", [3.8, -0.2], [4.2, 0.2])], LOW, { ...BOTH_LEVELS, wrap });
    assert.deepEqual(heightsOf(path), Array(5).fill(LOW));
    // Out and back by half the post, half the duct and its wrap, and at most a step and a collar more each way.
    const aside = (lengthOf(path) - 8) / 2;
    assert.ok(aside >= 0.3 + wrap && aside <= 0.7 + wrap, `It steps ${aside} m aside.`);
  }
});

Deno.test("a duct rises over another, and comes down again", () => {
  const path = pathPast([across("other ducts", LOW)], LOW, BOTH_LEVELS);
  assert.deepEqual(heightsOf(path), [LOW, HIGH, LOW]);
  assert.equal(lengthOf(path).toFixed(3), "8.800");
});

Deno.test("a duct dips under a beam, and comes up again", () => {
  const path = pathPast([across("beam", HIGH)], HIGH, BOTH_LEVELS);
  assert.deepEqual(heightsOf(path), [HIGH, LOW, HIGH]);
  assert.equal(lengthOf(path).toFixed(3), "8.800");
});

Deno.test("a duct with no other level to cross in names what stops it", () => {
  const beam = across("beam", HIGH);
  assert.deepEqual(search([beam], HIGH, { mostLegs: 200 }), { stoppedBy: beam });
});

Deno.test("a duct stays straight for its damper, and is not found where a post leaves too little for that", () => {
  // The post stands 1.3 m before the port.
  const post = [block("post", [6.3, -0.2], [6.7, 0.2])];
  const { pieces, module } = pathPast(post, LOW, { moduleLength: 0.6 });
  const last = pieces.at(-1)!;
  assert.equal((module!.to - module!.from).toFixed(3), "0.600");
  assert.ok(module!.from >= SIDE / 2 && module!.to <= distance3(last.from, last.to));
  assert.equal(search(post, LOW, { moduleLength: 1.2 }).path, undefined);
});

Deno.test("a damper keeps out of a wall that its duct passes through", () => {
  const partition = { from: [7.7, -50], along: [0, 1], left: "hall", right: "room", rated: false } as const;
  const wall = new Blocker("wall", "wall", rectangle([7.64, -50], [7.76, 50]), 0, 4, undefined, partition);
  const { pieces: [piece], module } = pathPast([wall], LOW, { moduleLength: 0.6 });
  assert.deepEqual(piece.walls.map(({ from, to }) => [from.toFixed(2), to.toFixed(2)]), [["7.64", "7.76"]]);
  assert.ok(module!.to <= 7.64);
});

Deno.test("a room grid gives each cell the room that its middle lies in, round a hole and along a slanted wall", () => {
  const ring = polygonOf([[0, 0], [9, 0], [12.3, 7.1], [0, 7.1]], [rectangle([2.1, 2.1], [6.2, 5.2])]);
  const inner = polygonOf(rectangle([2.2, 2.2], [6.1, 5.1]));
  const spaces = [{ id: "ring", outline: ring }, { id: "inner", outline: inner }];
  const grid = new RoomGrid(spaces);
  for (let x = -1.75; x < 14; x += 0.5) {
    for (let y = -1.75; y < 9; y += 0.5) {
      const held = spaces.find(({ outline }) => contains(outline, [x, y]))?.id;
      if (held || depthInside(ring, [x, y]) < -0.3) assert.equal(grid.ids[grid.rooms[grid.cellAt(x, y)]], held);
    }
  }
});

Deno.test("a duct does not leave its source in a layer that is too low for it", () => {
  const source = { at: [0, 0, 3.2], heading: [1, 0] } as const;
  const port = { at: [6, 0, 2.7], heading: [-1, 0] } as const;
  const within = (...heights: number[]) =>
    pathBetween(source, port, [], { levels: heights.map((z) => ({ z, cost: 1 })) });
  assert.ok(within(2.7, 3.2).path);
  assert.equal(within(2.7).path, undefined);
});

Deno.test("a duct leaves the end of another only if it is no wider and no higher", () => {
  const joins = (width: number, height: number) => {
    const run = { limit: { width, height }, load: 0, capacity: 1 };
    return !!pathBetween({ at: [0, 0, 2.7], heading: [1, 0], run }, { at: [6, 0, 2.7], heading: [-1, 0] }, []).path;
  };
  assert.deepEqual([joins(SIDE, SIDE), joins(SIDE / 2, SIDE), joins(SIDE, SIDE / 2)], [true, false, false]);
});
