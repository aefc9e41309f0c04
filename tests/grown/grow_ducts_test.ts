import assert from "node:assert/strict";
import { distance3, dot3, type Vec3 } from "../../lib/geometry/vec3.ts";
import { type Building, check, growDucts, type Options, readOptions, Refusal } from "../../mod.ts";
import { box, partsOf, seededDucts, seededRegion, trunksAlone } from "./regions.ts";

const volume = box([0, 0, 0], [20, 8, 5]);
const loosePorts = ({ air }: Building) => {
  const ids = new Set(air.parts.map(({ id }) => id));
  return air.parts.flatMap(({ ports }) => ports).filter(({ joins }) => !ids.has(joins!));
};

Deno.test("ducts of any size and kind clear any region and its obstacles", () => {
  const kinds = new Set<string>();
  for (let seed = 0; seed < 20; seed++) {
    const grown = growDucts({ seed, region: seededRegion(seed), ducts: seededDucts(seed) }), report = check(grown);
    assert.deepEqual(report.faults, [], `seed ${seed}`);
    assert.equal(report.connected, report.vents);
    assert.ok(grown.air.networks.length > 0, `seed ${seed} has a trunk`);
    for (const { kind } of grown.air.parts) kinds.add(kind);
  }
  assert.equal(
    [...kinds].sort().join(),
    "balancingDamper,elbow,fan,filter,flexible,pump,segment,silencer,tee,transition,vent",
  );
});

Deno.test("the example region gets all that it asks for, and the same again from its own options", async () => {
  const grown = growDucts(await readOptions(new URL("../../data/regions/boiler_house.json", import.meta.url).pathname));
  assert.deepEqual([grown.skipped, check(grown).faults], [[], []]);
  assert.equal(JSON.stringify(growDucts(JSON.parse(JSON.stringify(grown.options)))), JSON.stringify(grown));
});

Deno.test("a higher turn cost gives fewer turns", () => {
  const obstacles = [3, 7, 11, 15].map((x, i) => ({
    volume: box([x, i % 2 ? 1.5 : 4, 0], [x + 1, i % 2 ? 4 : 6.5, 5]),
  }));
  const turns = [0, 2, 100].map((turnCost) =>
    [1, 2, 3].reduce((sum, seed) => {
      const ducts = { ...trunksAlone(1, { turnCost }), spacing: 0.5, ramp: [[0, 6], [1, 1]] } as const;
      return sum + check(growDucts({ seed, region: { volume, obstacles }, ducts })).bends;
    }, 0)
  );
  assert.ok(turns[0] > turns[1] && turns[1] > turns[2], turns.join());
});

Deno.test("the ramp moves ducts toward or away from the walls", () => {
  const region = { volume, starts: [box([-1, 1, 1], [0, 1.5, 1.5])], ends: [box([20, 1, 1], [21, 1.5, 1.5])] };
  const gapHalfway = (ramp: [number, number][]): number => {
    const grown = growDucts({ region, ducts: { ...trunksAlone(1, { turnCost: 1 }), spacing: 0.25, ramp } });
    const [, y, z] = partsOf(grown, "segment").find(({ ports: [a, b] }) => a.at[0] <= 10 && b.at[0] > 10)!.ports[0].at;
    return Math.min(y, 8 - y, z, 5 - z);
  };
  assert.ok(gapHalfway([[0, 20], [1, 1]]) > 2.2);
  assert.ok(Math.abs(gapHalfway([[0, 1]]) - 1.25) < 0.25);
  assert.ok(gapHalfway([[0, 1], [1, 20]]) < 0.5);
});

Deno.test("vents are those that a brute-force farthest-point sampling picks from the points with a clear way down", () => {
  // One straight trunk at y = 4.25, z = 3.25. A bench lies under part of it.
  const gate = (x: number) => [box([x - 0.1, 4.1, 3.1], [x + 0.1, 4.4, 3.4])];
  const region = { volume, starts: gate(0), ends: gate(20), obstacles: [{ volume: box([8, 3, 0], [13, 5, 1]) }] };
  const clear = Array.from({ length: 40 }, (_, i) => 0.25 + i / 2)
    .filter((x) => x > 0.6 && x < 19.4 && (x + 0.2 < 8 || x - 0.2 > 13));
  for (let seed = 1; seed <= 5; seed++) {
    const ducts = { ...trunksAlone(1), spacing: 0.5, ramp: [[0, 1]], vents: { count: 7, size: 0.2 } } as const;
    const vents = partsOf(growDucts({ seed, region, ducts }), "vent").map(({ body }) => body.centre[0]);
    const sampledFrom = (first: number): number[] => {
      const chosen = [first], gap = (x: number): number => Math.min(...chosen.map((other) => Math.abs(x - other)));
      while (chosen.length < 7) chosen.push(clear.reduce((best, x) => gap(x) > gap(best) ? x : best));
      return chosen.sort((a, b) => a - b);
    };
    assert.ok(
      vents.some((first) => sampledFrom(first).join() === vents.toSorted((a, b) => a - b).join()),
      vents.join(),
    );
  }
});

Deno.test("a walled-off end region gives no duct, and says why", () => {
  const walled = (wall: ReturnType<typeof box>, more = {}) =>
    growDucts({
      region: { volume, obstacles: [{ volume: wall }], ...more },
      ducts: { ...trunksAlone(1), spacing: 0.5 },
    });
  const ends = [box([19, 0, 0], [21, 8, 5])];
  // This wall is far thinner than a cell, and lies between two rows of them.
  const shut = walled(box([10, 0, 0], [10.01, 8, 5]), { ends });
  assert.deepEqual(shut.air.parts, []);
  assert.deepEqual(shut.skipped.map(({ what }) => what), ["trunk 1"]);
  assert.match(shut.skipped[0].reason, /wall off the ends from the starts/);
  assert.deepEqual(walled(box([10, 0, 0], [10.01, 6.5, 5]), { ends }).skipped, []);
  const afloat = walled(box([1, 1, 1], [2, 2, 2]), { ends: [box([14, 3, 2], [15, 4, 3])] });
  assert.match(afloat.skipped[0].reason, /^The end regions overlap the boundary or a connecting obstacle at no point/);
});

Deno.test("fewer trunks than asked for is a result, with the reason", () => {
  const obstacles = [box([10, 0, 0], [11, 8, 4]), box([10, 1, 4], [11, 8, 5])].map((volume) => ({ volume }));
  const grown = growDucts({ region: { volume, obstacles }, ducts: trunksAlone(3) });
  assert.equal(grown.air.networks.length, 1);
  assert.deepEqual(grown.skipped.map(({ what }) => what), ["trunk 2", "trunk 3"]);
  assert.match(grown.skipped[0].reason, /earlier trunks/);
});

Deno.test("ducts end on an obstacle only if it is connecting, and trunks only within their regions", () => {
  const tank = { shape: "cylinder", from: [15, 4, 0], to: [15, 4, 4], radius: 1.5 } as const;
  const grow = (connecting: boolean, ends?: NonNullable<Options["region"]>["ends"]) =>
    growDucts({
      region: { volume, ends, obstacles: [{ volume: tank, connecting }] },
      ducts: { branches: { count: 12 } },
    });
  const onTank = (grown: Building) => loosePorts(grown).filter(({ joins }) => joins === "obstacle-1");
  assert.equal(onTank(grow(false)).length, 0);
  assert.ok(onTank(grow(true)).length > 0);
  const fed = growDucts({
    region: { volume, ends: [box([13, 2, 2], [15, 6, 3.5])], obstacles: [{ volume: tank, connecting: true }] },
    ducts: trunksAlone(2),
  });
  assert.deepEqual([onTank(fed).length, check(fed).faults], [2, []]);
  for (const { at: [x, y, z] } of onTank(fed)) assert.ok(Math.hypot(x - 15, y - 4) <= 1.5 && z >= 2 && z <= 3.5);
});

Deno.test("each level has its own count, size and profile, and starts on the level before", () => {
  const level = (count: number, size: number | [number, number]) =>
    ({ count, size, modules: {}, shape: typeof size === "number" ? "round" : "rectangular" }) as const;
  const furtherLevels = [level(4, [0.25, 0.15]), level(3, 0.1)];
  const ducts = {
    taper: false,
    trunks: level(2, [0.7, 0.5]),
    branches: level(5, 0.35),
    furtherLevels,
    vents: { count: 0 },
  };
  const tees = partsOf(growDucts({ region: { volume }, ducts }), "tee");
  const joints = Object.groupBy(
    tees,
    ({ ports: [a, , b] }) => `${a.section.width} ${b.section.width} ${b.section.shape}`,
  );
  assert.deepEqual(
    Object.entries(joints).map(([joint, alike]) => `${alike!.length}: ${joint}`).sort(),
    ["3: 0.25 0.1 round", "4: 0.35 0.25 rectangular", "5: 0.7 0.35 round"],
  );
});

Deno.test("ducts run square to a turned region, never twist, and have joints only where lengths or fittings meet", () => {
  const angle = 0.4,
    axes: Vec3[] = [[Math.cos(angle), Math.sin(angle), 0], [-Math.sin(angle), Math.cos(angle), 0], [0, 0, 1]];
  const trunks = { size: [0.6, 0.3], elbows: "chamfer", count: 3 } as const;
  const grown = growDucts({
    region: { volume: { ...volume, angle } },
    ducts: { trunks, branches: { shape: "round" } },
  });
  const segments = partsOf(grown, "segment"), ids = new Set(segments.map(({ id }) => id));
  for (const { ports: [first, second] } of segments) {
    assert.ok(axes.some((axis) => Math.abs(dot3(axis, first.direction)) > 0.999999));
    assert.ok(Math.abs(dot3(first.across, second.across)) > 0.999999);
    const whole = first.section.shape === "round" ? 3 : 1.5;
    if (ids.has(second.joins!)) assert.ok(Math.abs(distance3(first.at, second.at) - whole) < 1e-9);
  }
  const styles = partsOf(grown, "elbow").map(({ style, ports }) => `${ports[0].section.shape} ${style}`);
  assert.deepEqual([...new Set(styles)].sort(), ["rectangular chamfer", "round radius"]);
});

Deno.test("a grid past the limit is refused, with a spacing that fits", () => {
  const hall = { volume: box([0, 0, 0], [600, 400, 100]) };
  assert.throws(() => growDucts({ region: hall, ducts: { spacing: 0.02 } }), (error) => {
    const spacing = Number(/Set ducts.spacing to ([\d.]+) or more/.exec((error as Error).message)![1]);
    const cells = (side: number) => [600, 400, 100].reduce((all, length) => all * (Math.ceil(length / side) + 2), 1);
    return error instanceof Refusal && cells(spacing) <= 8e6 && cells(spacing - 0.01) > 8e6;
  });
});

Deno.test("a region in millimetres is refused", () => {
  assert.throws(() => growDucts({ region: { volume: box([0, 0, 0], [24000, 12000, 6000]) } }), /sizes in metres/);
});

Deno.test("a region that encloses nothing is refused", () => {
  const sheet = { shape: "mesh", positions: [0, 0, 0, 9, 0, 0, 0, 9, 0], indices: [0, 1, 2] } as const;
  assert.throws(() => growDucts({}), /needs the option region/);
  assert.throws(() => growDucts({ region: { volume: sheet } }), /encloses no space/);
  assert.throws(() => growDucts({ region: { volume: { ...sheet, indices: [0, 1, 3] } } }), /three indices of its/);
  const lidless = {
    shape: "mesh",
    positions: [...sheet.positions, 0, 0, 9],
    indices: [0, 2, 1, 0, 1, 3, 2, 0, 3],
  } as const;
  assert.throws(() => growDucts({ region: { volume: lidless } }), /encloses no/);
});

Deno.test("no duct ends on a slanted panel that is too thin to hold its end", () => {
  assert.deepEqual(check(growDucts({ seed: 57, region: seededRegion(57), ducts: seededDucts(57) })).faults, []);
});
