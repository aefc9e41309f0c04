import assert from "node:assert/strict";
import { direction3, distance3, dot3 } from "../../lib/geometry/vec3.ts";
import { check, growDucts, type Options } from "../../mod.ts";
import { box, partsOf, trunksAlone } from "./regions.ts";

const volume = box([0, 0, 0], [20, 8, 5]);

// Straight trunks at y = 4.25 and each of some heights, in even rain. The result is the rust along each.
function rustAlong(
  heights: number[],
  rust: NonNullable<Options["ducts"]>["rust"],
  obstacles = [box([1, 0, 0], [2, 1, 1])],
) {
  const gates = (x: number) => heights.map((z) => box([x - 0.1, 4.1, z - 0.1], [x + 0.1, 4.4, z + 0.1]));
  const region = { volume, starts: gates(0), ends: gates(20), obstacles: obstacles.map((volume) => ({ volume })) };
  const ducts = {
    ...trunksAlone(heights.length),
    spacing: 0.5,
    ramp: [[0, 1]],
    rust: { patchiness: 0, ...rust },
  } as const;
  const grown = growDucts({ region, ducts });
  assert.equal(partsOf(grown, "elbow").length, 0);
  return heights.map((z) =>
    partsOf(grown, "segment").filter(({ ports }) => ports[0].at[2] === z).flatMap(({ ports: [a, b], rust = [0, 0] }) =>
      rust.map((amount, i) => ({ x: a.at[0] + (b.at[0] - a.at[0]) * i / (rust.length - 1), amount }))
    )
  );
}

Deno.test("a duct under another stays dry", () => {
  const [upper, lower] = rustAlong([3.25, 2.25], { ramp: [[0, 0], [1, 1]], blur: 2 });
  assert.ok(upper.length && upper.every(({ amount }) => amount === 1));
  assert.ok(lower.length && lower.every(({ amount }) => amount === 0));
  assert.ok(rustAlong([2.25], { ramp: [[0, 0], [1, 0.4]] })[0].every(({ amount }) => amount === 0.4));
});

Deno.test("blur spreads rust a little way under a shelf", () => {
  const shelf = [box([7, 0, 4.5], [13, 8, 4.6])], ramp = [[0, 0], [1, 1]] as const;
  const [sharp] = rustAlong([2.25], { ramp, blur: 0 }, shelf), [soft] = rustAlong([2.25], { ramp, blur: 0.5 }, shelf);
  assert.ok(sharp.every(({ x, amount }) => amount === (x > 7 && x < 13 ? 0 : 1)));
  const at = (x: number): number => soft.find((sample) => sample.x >= x)!.amount;
  assert.ok(at(5) === 1 && at(6.8) < 0.9 && at(7.1) > 0.1 && at(7.1) < 0.5 && at(9) === 0);
});

Deno.test("a flexible duct has no elbows and no kinks, and still clears everything", () => {
  const obstacles = [{ volume: box([5, 0, 0], [6, 6, 5]) }, { volume: box([12, 2, 0], [13, 8, 5]) }];
  const grown = growDucts({ region: { volume, obstacles }, ducts: trunksAlone(2, { flexible: true }) });
  assert.deepEqual([check(grown).faults, grown.air.parts.map(({ kind }) => kind)], [[], ["flexible", "flexible"]]);
  for (const { path } of partsOf(grown, "flexible")) {
    const ways = path.slice(1).map((point, i) => direction3(path[i], point));
    assert.ok(ways.slice(1).every((way, i) => dot3(way, ways[i]) > Math.cos(0.25)));
    assert.ok(ways.some((way) => Math.max(...way.map(Math.abs)) < 0.8), "It leaves the lines of the grid");
  }
  assert.ok(grown.air.hangers.length > 10);
});

Deno.test("damage cuts and tears a wrap, the same way for the same seed", () => {
  const wraps = (damage: number, seed = 1) =>
    partsOf(growDucts({ seed, region: { volume }, ducts: trunksAlone(2, { insulation: 0.05, damage }) }), "segment")
      .flatMap(({ wrap, ports: [a, b] }) => wrap ? [{ ...wrap, length: distance3(a.at, b.at) }] : []);
  assert.ok(wraps(0).length > 10 && wraps(0).every(({ stretches, tears }) => stretches.length === 1 && !tears));
  const damaged = wraps(1);
  assert.ok(damaged.some(({ tears }) => tears), "Some are torn");
  assert.ok(damaged.some(({ tears, stretches }) => stretches.length > (tears ? 3 : 1)), "Some are cut");
  for (const { stretches, tears = [], length } of damaged) {
    const ends = [...stretches, ...tears.map(({ from, to }) => [from, to])].sort((a, b) => a[0] - b[0]).flat();
    assert.ok([...ends, length].every((end, i) => end >= (ends[i - 1] ?? 0) - 1e-9));
  }
  assert.deepEqual(wraps(1), damaged);
  assert.notDeepEqual(wraps(1, 2), damaged);
});

Deno.test("modules stand in straight runs, and those without a place are reported", () => {
  const modules = { fan: 2, filter: 1, damper: 3, silencer: 40 };
  const grown = growDucts({ region: { volume }, ducts: { ...trunksAlone(2, { modules }), clearance: 0.2 } });
  const counts = (["fan", "filter", "balancingDamper", "silencer"] as const).map((kind) => partsOf(grown, kind).length);
  assert.ok(grown.skipped.length > 0 && grown.skipped.every(({ what }) => what.startsWith("trunk silencer")));
  assert.deepEqual(counts, [2, 1, 3, 40 - grown.skipped.length]);
  assert.deepEqual(check(grown).faults, []);
});
