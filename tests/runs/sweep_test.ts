import assert from "node:assert/strict";
import { type Ring, turnedRectangle } from "../../lib/geometry/polygon.ts";
import { along2, dot2, heading2, left2, sub2, type Vec2 } from "../../lib/geometry/vec2.ts";
import { streamOf } from "../../lib/model/random.ts";
import { BlockerGrid } from "../../lib/routing/runs/blocker_grid.ts";
import { Blocker, hitOf, type Sweep, type Tilt } from "../../lib/routing/runs/blockers.ts";

function randomCases(name: string) {
  const random = streamOf(1, name);
  const { between } = random;
  const point = (reach: number): Vec2 => [between(-reach, reach), between(-reach, reach)];
  return {
    point,
    blocker(reach: number, tilt?: Tilt) {
      const corners = turnedRectangle(point(reach), heading2(between(0, 7)), between(1, 4), between(1, 20) / 10);
      const bottom = between(0, 3);
      return new Blocker("id", "post", corners.slice(random.integer(0, 1)), bottom, bottom + between(1, 2), tilt);
    },
    sweep(reach: number): Sweep {
      const bottom = between(1, 3);
      const direction = heading2(random.chance(0.3) ? random.integer(0, 3) * Math.PI / 2 : between(0, 7));
      return { origin: point(reach), direction, half: between(1, 5) / 10, bottom, top: bottom + 0.4, from: -3, to: 3 };
    },
  };
}

function cutTo(ring: Ring, room: (point: Vec2) => number): Ring {
  return ring.flatMap((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const crossing = room(a) * room(b) < 0 ? [along2(a, sub2(b, a), room(a) / (room(a) - room(b)))] : [];
    return room(a) >= 0 ? [a, ...crossing] : crossing;
  });
}

/** Whether the box, standing still at one distance, shares any point with a blocker. */
function overlapsAt({ outline, bottom, top, tilt }: Blocker, sweep: Sweep, distance: number): boolean {
  const middle = along2(sweep.origin, sweep.direction, distance);
  let shared = outline;
  for (let side = sweep.direction, i = 0; i < 4; i++, side = left2(side)) {
    shared = cutTo(shared, (point) => sweep.half - dot2(sub2(point, middle), side));
  }
  const [low, high] = [Math.max(bottom, sweep.bottom), Math.min(top, sweep.top)];
  if (!shared.length || low >= high) return false;
  const rises = shared.map((point) => tilt ? dot2(tilt.slope, point) : 0);
  return !tilt || (Math.max(...rises) + tilt.high > low && Math.min(...rises) + tilt.low < high);
}

/** How many places along a sweep lie in a blocker, and how many of all places `hitOf` takes for free or for blocked in error. */
function compared(cases: () => [Blocker, Sweep]) {
  const counts = { inside: 0, missed: 0, invented: 0 };
  for (let i = 0; i < 300; i++) {
    const [blocker, sweep] = cases();
    const hit = hitOf(blocker, sweep);
    for (let distance = sweep.from + 0.05; distance < sweep.to; distance += 0.1) {
      if (hit && Math.min(Math.abs(distance - hit.enter), Math.abs(distance - hit.exit)) < 1e-3) continue;
      const inside = overlapsAt(blocker, sweep, distance);
      const found = hit !== undefined && hit.enter < distance && distance < hit.exit;
      if (inside) counts.inside++;
      if (inside !== found) counts[inside ? "missed" : "invented"]++;
    }
  }
  assert.ok(counts.inside > 300, "Too few of the cases meet.");
  return counts;
}

Deno.test("a moving box is in an upright prism exactly where a box that stands still is", () => {
  const random = randomCases("prisms");
  const { missed, invented } = compared(() => [random.blocker(1), random.sweep(1)]);
  assert.deepEqual([missed, invented], [0, 0]);
});

Deno.test("a moving box is in a sloping roof exactly where a box that stands still is", () => {
  const random = randomCases("roofs");
  const wide = turnedRectangle([0, 0], [1, 0], 40, 40);
  const roof = () => new Blocker("id", "roof", wide, -50, 50, { slope: random.point(1), low: 2, high: 2.2 });
  const { missed, invented } = compared(() => [roof(), random.sweep(1)]);
  assert.deepEqual([missed, invented], [0, 0]);
});

Deno.test("a moving box never passes through a rafter unseen", () => {
  const random = randomCases("rafters");
  const rafter = () => random.blocker(1, { slope: random.point(1), low: 1.8, high: 2.6 });
  assert.equal(compared(() => [rafter(), random.sweep(1)]).missed, 0);
});

Deno.test("a box that only touches a blocker does not meet it", () => {
  const sweep = { origin: [0, 0], direction: [1, 0], half: 0.25, bottom: 2, top: 2.5, from: 0, to: 9 } as const;
  const block = (y: number, top: number) => new Blocker("id", "post", turnedRectangle([5, y], [1, 0], 1, 1), 0, top);
  assert.equal(hitOf(block(0.75, 3), sweep), undefined);
  assert.equal(hitOf(block(0, 2), sweep), undefined);
  const { enter, exit } = hitOf(block(0.74, 2.01), sweep)!;
  assert.deepEqual([enter.toFixed(3), exit.toFixed(3)], ["4.250", "5.750"]);
});

Deno.test("the grid finds what a test of every blocker finds, once each, beyond its bounds and after removals too", () => {
  const random = randomCases("grid");
  const grid = new BlockerGrid({ min: [-8, -8], max: [8, 8] }, [1.5, 3]);
  const blockers = Array.from({ length: 120 }, () => random.blocker(12));
  for (const blocker of blockers) grid.add(blocker);
  for (const blocker of blockers.splice(0, 30)) grid.remove(blocker);
  let met = 0;
  for (let i = 0; i < 200; i++) {
    const sweep = random.sweep(12);
    const found = grid.hits(sweep).map(({ blocker }) => blockers.indexOf(blocker)).sort((a, b) => a - b);
    assert.deepEqual(found, blockers.flatMap((blocker, index) => hitOf(blocker, sweep) ? [index] : []));
    met += found.length;
  }
  assert.ok(met > 100);
});
