import assert from "node:assert/strict";
import { type Building, check, generate } from "../../mod.ts";
import { partsOf, seededDucts } from "./regions.ts";

function assertSound(factory: Building): void {
  const { faults, vents, connected } = check(factory);
  assert.deepEqual(faults, [], factory.name);
  assert.ok(vents > 0 && connected === vents);
}

Deno.test("default factories get all their ducts, with no fault", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const factory = generate({ type: "factory", seed });
    assertSound(factory);
    assert.deepEqual(factory.skipped, []);
    assert.deepEqual([...new Set(factory.members.map(({ kind }) => kind))], ["column", "truss"]);
    assert.ok(factory.obstacles.length > 3);
  }
});

Deno.test("factories stay sound with any ducts", () => {
  for (let seed = 1; seed <= 8; seed++) assertSound(generate({ type: "factory", seed, ducts: seededDucts(seed) }));
});

Deno.test("each trunk is supply from an air handler or exhaust through a fan, and the air adds up", () => {
  const ducts = { trunks: { count: 3 }, branches: { count: 9 }, vents: { count: 5 } };
  const factory = generate({ type: "factory", ducts }), vents = partsOf(factory, "vent");
  const movers = [...partsOf(factory, "airHandler"), ...partsOf(factory, "fan")];
  assert.deepEqual(movers.map(({ kind, system }) => `${kind} ${system}`), [
    "airHandler supply",
    "airHandler supply",
    "fan exhaust",
  ]);
  assert.equal(vents.length, 3 + 9 + 5 + 3);
  const net = { supply: 0, exhaust: 0 };
  for (const { id, system, ports: [{ flow }] } of movers) {
    const own = vents.filter((vent) => factory.air.networks.find(({ id }) => id === vent.network)!.mover === id);
    const [louvre, ...others] = own.filter(({ style }) => style === "louvre"),
      indoors = own.filter(({ space }) => space);
    assert.deepEqual([louvre.ports[0].flow, louvre.ports[0].air, others], [
      flow,
      system === "supply" ? "out" : "in",
      [],
    ]);
    assert.ok(indoors.every(({ style }) => style === (system === "supply" ? "diffuser" : "hood")));
    assert.ok(Math.abs(indoors.reduce((sum, { ports }) => sum + ports[0].flow, 0) - flow) < 1e-9);
    net[system as keyof typeof net] += flow;
  }
  assert.ok(net.supply > 1 && Math.abs(net.supply - net.exhaust) < 1e-9);
});

Deno.test("a factory fills a concave footprint with slanted walls", () => {
  assertSound(generate({ type: "factory", footprint: [[0, 0], [40, 3], [44, 18], [20, 16], [18, 30], [-3, 28]] }));
});

Deno.test("a factory that could have no working air system is refused", () => {
  assert.throws(() => generate({ type: "factory", ducts: { trunks: { count: 1 } } }), /count to 2 or more/);
  assert.throws(() => generate({ type: "factory", footprint: [[0, 0], [30, 0], [30, 5], [0, 5]] }), /too small/);
  assert.throws(
    () => generate({ type: "factory", factory: { height: 6 }, ducts: { trunks: { size: 3 } } }),
    /cannot hold/,
  );
  const footprint = [[0, 0], [30, 0], [30, 20], [0, 20]];
  assert.throws(() => generate({ type: "factory", footprint, factory: { width: 24 } }), /factory.width sizes a seeded/);
  assert.throws(() => generate({ type: "factory", storeys: 3 }), /one hall/);
});
