import assert from "node:assert/strict";
import preset from "../../data/presets/attic-easy.json" with { type: "json" };
import { centroidOf } from "../../lib/geometry/polygon.ts";
import { streamOf } from "../../lib/model/random.ts";
import { isVent } from "../../lib/model/air.ts";
import { validBuilding } from "../../lib/model/validate.ts";
import { drawStorey, faultsOnPlan } from "../../lib/plot/drawing/storey.ts";
import {
  type Building,
  check,
  generate,
  type Options,
  Refusal,
  routeDucts,
  type Router,
  searchGraph,
} from "../../mod.ts";

const ATTIC = preset as Options;
const supplyVents = ({ air }: Building) => air.parts.filter(isVent).filter(({ system }) => system === "supply");

Deno.test("the router in the manual of version 0.1.0 connects its vents", () => {
  const fewestEdges: Router = ({ nodes, edges, root }) => {
    const parents = nodes.map(() => -1), reached = new Set([root]);
    for (const node of reached) {
      for (const { from, to } of edges) {
        const next = from === node ? to : to === node ? from : root;
        if (!reached.has(next)) parents[next] = node;
        reached.add(next);
      }
    }
    return parents;
  };
  const house = generate({ seed: 3, router: fewestEdges });
  const { connected, vents } = check(house);
  assert.equal(connected, vents);
  assert.notDeepEqual(house.air.parts, generate({ seed: 3 }).air.parts);
});

Deno.test("a route through a post is built, clashes, and leaves its vent unconnected", () => {
  let post = "";
  const throughPost: Router = ({ source, terminals, obstacles, obstructionOn }) => {
    for (const { id, outline } of obstacles.filter(({ kind }) => kind === "post")) {
      const [x] = centroidOf(outline);
      for (const { at, flow } of terminals.filter(({ at }) => Math.abs(at[0] - x) > 1 && Math.abs(source[0] - x) > 1)) {
        const route = [source, [x, source[1]], [x, at[1]], at] as const;
        const met = [0, 1, 2].map((i) => obstructionOn(route[i], route[i + 1], flow)?.obstacle.id);
        if (met[0] !== undefined || met[1] !== id || met[2] !== undefined) continue;
        post = id;
        return [route];
      }
    }
    return [];
  };
  const house = Iterator.from([1, 2, 3, 4, 5]).map((seed) => generate({ ...ATTIC, seed, router: throughPost }))
    .find(() => post)!;
  const { faults, supplyConnected } = check(house);
  assert.equal(supplyVents(house).filter(({ ports }) => ports[0].joins).length, 1);
  assert.equal(supplyConnected, 0);
  assert.ok(faults.some(({ kind, ids }) => kind === "clash" && ids.includes(post)));
  assert.equal(faults.filter(({ cause }) => cause === "clash").length, 1);
});

Deno.test("careless polylines give a model that can be checked and saved", () => {
  const random = streamOf(1, "careless");
  const careless: Router = ({ source, terminals }) =>
    terminals.map(({ at }) => {
      const stray = [at[0] + random.between(-3, 3), at[1] + random.between(-3, 3)] as const;
      return random.pick([[source, at], [source, stray, at, at], [at, [source[0], at[1]], source]] as const);
    });
  for (const options of [{ seed: 1 }, { seed: 2 }, { type: "apartments", storeys: 1 }] as Options[]) {
    const building = generate({ ...options, router: careless });
    assert.ok(check(building).rate < 1);
    validBuilding(JSON.parse(JSON.stringify({ ...building, options: { ...building.options, router: "jog" } })), "x");
  }
});

Deno.test("an answer that is neither polylines nor parents is refused, with what it was", () => {
  const cases: [(problem: Parameters<Router>[0]) => unknown, RegExp][] = [
    [() => Promise.reject(new Error("late")), /a promise.*cannot be async/],
    [() => "left", /the text "left".*must return polylines/],
    [() => undefined, /returned undefined/],
    [() => new Map(), /a Map/],
    [() => [-1], /1 parents for a graph of \d+ nodes/],
    [({ nodes }) => nodes.map(() => 0.5), /0.5 as the parent of node 0/],
    [({ nodes }) => nodes.map((_, node) => node === 1 ? 0 : -1), /node 0 as the parent of node 1, but no edge/],
    [() => [[0, 0], [3, 2]], /0 as a point of polyline 0/],
    [() => [[[0, 0], [NaN, 2]]], /\[NaN, 2\] as a point/],
    [() => [[[0, 0], [3000, 2000]]], /in metres/],
  ];
  for (const [router, message] of cases) {
    const route = () => routeDucts({ source: [0, 0], vents: [[3, 2]], router: router as Router });
    assert.throws(route, (error) => error instanceof Refusal && message.test(error.message), String(message));
  }
});

Deno.test("polylines are joined where they touch or cross, and what leads nowhere is dropped", () => {
  const router: Router = () => [[[0, 0], [9, 0]], [[4, -2], [4, 3]], [[1, 1], [2, 1]]];
  const { length, connected } = routeDucts({ source: [0, 0], vents: [[6, 0], [4, 3], [2, 1]], router });
  assert.deepEqual([length, connected], [9, [true, true, false]]);
});

Deno.test("every router meets the same building, plant and other ducts", () => {
  const fixed = ({ walls, obstacles, air }: Building) => ({
    walls,
    obstacles,
    others: air.parts.filter(({ system }) => system !== "supply").map(({ ports }) => ports.map(({ at }) => at)),
    units: air.parts.flatMap((part) => part.kind === "furnace" ? [part.body] : []),
  });
  const options = { ...ATTIC, seed: 4, air: { ...ATTIC.air, congestion: 0.5 } };
  const [searched, ...others] = (["search", "jog", "random"] as const).map((router) =>
    generate({ ...options, router })
  );
  for (const other of others) assert.deepEqual(fixed(other), fixed(searched));
});

Deno.test("each vent that jog misses names its room and its blocker, and its plan shows that", () => {
  let missed = 0;
  for (let seed = 1; seed <= 6; seed++) {
    const house = generate({ seed, router: "jog" });
    const { faults } = check(house);
    for (const vent of supplyVents(house).filter(({ unrouted }) => unrouted)) {
      const fault = faults.find(({ ids, cause }) => cause && ids[0] === vent.id)!;
      const room = house.spaces.find(({ id }) => id === vent.space)!;
      assert.ok(fault.message.includes(` in ${room.name} is not connected: `));
      assert.match(fault.message, / blocks? .* tried/);
      const storey = house.storeys.find((each) => faultsOnPlan(house, each, [fault]).length)!;
      const { layers } = drawStorey(house, { storey: storey.level, faults: [fault], labels: false });
      const marks = (name: string) => layers.find((layer) => layer.name === name)?.marks.length;
      assert.equal(marks("G-ANNO-FALT-OTHR"), vent.unrouted!.tried!.length);
      assert.equal(marks("G-ANNO-FALT-TRYD"), vent.unrouted!.tried!.length);
      missed++;
    }
  }
  assert.ok(missed > 5);
});

Deno.test("the vents on the storeys beyond a missed riser are one failure", () => {
  const notInAttic: Router = (problem) =>
    problem.obstacles.some(({ kind }) => kind === "hatch") ? [] : searchGraph(problem);
  const house = generate({ seed: 1, storeys: 2, air: { plant: "attic" }, router: notInAttic });
  const below = supplyVents(house).filter(({ storey }) => storey === 0);
  assert.ok(below.length > 1 && below.every(({ unrouted }) => unrouted!.upstream));
  const faults = check(house).faults.filter(({ ids }) => below.some(({ id }) => id === ids[0]));
  const rings = drawStorey(house, { storey: 0, faults }).layers.find(({ name }) => name === "G-ANNO-FALT")!;
  assert.equal(rings.marks.length, 1);
});

Deno.test("a router's duct that changes its layer at a riser leaves the riser at that height", () => {
  const house = generate({ type: "house", seed: 659543151, router: "random" });
  const numbers = house.air.parts.flatMap(({ ports }) => ports.flatMap(({ at, across }) => [...at, ...across]));
  assert.ok(numbers.every(Number.isFinite));
  const { connected, vents } = check(house);
  assert.equal(connected, vents);
});

Deno.test("a router can join a vent whose whole duct is one L", () => {
  const footprint = [[0, 0], [24, 0], [24, 14], [0, 14]];
  const flats = (router) => generate({ type: "apartments", seed: 1454904494, storeys: 2, footprint, router });
  for (const building of [flats(searchGraph), flats("jog")]) {
    assert.equal(supplyVents(building).find(({ id }) => id === "vent-33")!.unrouted, undefined);
    validBuilding(JSON.parse(JSON.stringify(building)), "The building");
  }
});
