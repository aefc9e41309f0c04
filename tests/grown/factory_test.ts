import assert from "node:assert/strict";
import machines from "../../data/machines.json" with { type: "json" };
import { hallFlowsOf } from "../../lib/air/grown/make_up_air.ts";
import type { RoomLoad } from "../../lib/analysis/thermal.ts";
import { sectionArea } from "../../lib/model/air.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { type Building, check, generate, type Options, thermalView } from "../../mod.ts";
import { partsOf, seededDucts } from "./regions.ts";

function assertSound(factory: Building): void {
  const { faults, vents, connected } = check(factory);
  assert.deepEqual(faults, [], factory.name);
  assert.ok(vents > 0 && connected === vents);
}

const DEFAULTS = [1, 2, 3, 4, 5, 6].map((seed) => generate({ type: "factory", seed }));
const SMALL = { length: 24, width: 15, height: 8 };

const flowOf = (parts: Building["air"]["parts"]) => sumOf(parts, ({ ports }) => ports[0].flow);
const supplyOf = (factory: Building) => flowOf(partsOf(factory, "airHandler"));
const purposeOf = ({ air }: Building, part: { network: string }) =>
  air.networks.find(({ id }) => id === part.network)!.purpose;

Deno.test("default factories get all their ducts, with no fault", () => {
  for (const factory of DEFAULTS) {
    assertSound(factory);
    assert.deepEqual(factory.skipped, []);
    assert.deepEqual([...new Set(factory.members.map(({ kind }) => kind))], ["column", "truss"]);
    assert.ok(factory.obstacles.length > 3);
  }
});

Deno.test("factories stay sound with any ducts", () => {
  for (let seed = 1; seed <= 6; seed++) {
    assertSound(generate({ type: "factory", seed, factory: SMALL, ducts: seededDucts(seed) }));
  }
});

Deno.test("a hall gets 2 to 6 air changes and no less than its loads need, and as much air leaves it", () => {
  for (const factory of DEFAULTS) {
    const [{ area, supply, space }] = thermalView(factory).rooms;
    const changes = 3600 * supplyOf(factory) / (area * factory.spaces[0].height);
    assert.ok(changes > 2 - 1e-9 && changes <= 6, `${changes} changes`);
    assert.ok(supplyOf(factory) >= supply - 1e-9);
    const drawn = partsOf(factory, "vent").filter((vent) => vent.space && vent.system === "exhaust");
    assert.ok(Math.abs(flowOf(drawn) - supplyOf(factory)) < 1e-9);
    assert.deepEqual(factory.air.zones.map(({ spaces }) => spaces), [[space]]);
  }
});

Deno.test("the margin over a hall's hoods gives way before its air passes 6 changes", () => {
  // In a hall of 3,600 m³, a change an hour is 1 m³/s.
  const load = { area: 450, supply: 1, exhaust: 0 } as RoomLoad;
  assert.deepEqual([0, 2.5, 5.5, 10].map((hoods) => hallFlowsOf(load, 8, hoods).supply), [2, 3, 6, 10.5]);
});

Deno.test("the climate, the windows and the allowances set a hall's air", () => {
  const supplyWith = (options: Options) =>
    supplyOf(generate({ type: "factory", factory: { ...SMALL, density: 0 }, ...options }));
  const usual = supplyWith({});
  assert.ok(supplyWith({ climate: { winter: -30 } }) > 1.2 * usual);
  assert.ok(supplyWith({ windows: { sill: 0.5, height: 5.5, pier: 0.3 } }) > 1.1 * usual);
  // 10 L/s for each of about 340 m², and 5 L/s for each of about 7 people.
  const fresh = supplyWith({ air: { rooms: { workshop: { perArea: 10 } } } });
  assert.ok(fresh > 3.35 && fresh < 3.5, `${fresh} m³/s`);
});

Deno.test("air handlers can meet the hall's loads and temper their outdoor air", () => {
  const factory = generate({ type: "factory", factory: SMALL, climate: { winter: -9, summer: 34 } });
  const [{ heating, cooling }] = thermalView(factory).rooms;
  const total = (key: "heating" | "cooling") => sumOf(partsOf(factory, "airHandler"), ({ capacity }) => capacity![key]);
  // Air holds 1210 J/m³K, and is 30 K too cold or 10 K too warm.
  for (
    const [key, needed] of [["heating", heating + 36_300 * supplyOf(factory)], [
      "cooling",
      cooling + 12_100 * supplyOf(factory),
    ]] as const
  ) {
    assert.ok(total(key) >= needed && total(key) < 1.2 * needed, `${key}: ${total(key)} W for ${needed} W`);
  }
});

Deno.test("each machine that gives off fume or dust has its own hood, and no other machine has one", () => {
  const purposes = new Set();
  for (const factory of DEFAULTS) {
    const hoods = partsOf(factory, "vent").filter(({ style }) => style === "hood");
    let found = 0;
    for (const { name, parts: [{ volume }] } of factory.obstacles) {
      const [x, y] = volume.shape === "box" ? volume.centre : (volume as { from: readonly number[] }).from;
      const over = hoods.filter(({ body: { centre } }) => Math.hypot(centre[0] - x, centre[1] - y) < 0.4);
      const { emits } = machines.find((machine) => machine.name === name)!;
      assert.deepEqual(over.map((hood) => purposeOf(factory, hood)), emits ? [emits] : [], name);
      purposes.add(emits);
      found += over.length;
    }
    assert.equal(found, hoods.length);
  }
  assert.deepEqual(purposes, new Set(["fume", "dust", undefined]));
});

Deno.test("hoods capture, and every duct carries fume or dust, at the velocities of the rules", () => {
  const rules = { captureVelocity: 0.8, fumeVelocity: 12, dustVelocity: 20 };
  const cases = [
    ...DEFAULTS.map((factory) => ({ factory, capture: 0.5, fume: [10, 13], dust: [18, 20] })),
    { factory: generate({ type: "factory", air: { rules } }), capture: 0.8, fume: [12, 13], dust: [20, 22] },
  ];
  for (const { factory, capture, ...ranges } of cases) {
    for (const part of factory.air.parts) {
      const purpose = purposeOf(factory, part) as "fume" | "dust" | undefined;
      if (!purpose) continue;
      for (const { flow, section } of part.ports) {
        const velocity = flow / sectionArea(section);
        assert.ok(velocity >= ranges[purpose][0] && velocity <= ranges[purpose][1], `${part.id}: ${velocity} m/s`);
      }
      if (part.kind !== "vent" || part.style !== "hood") continue;
      assert.ok(Math.abs(part.ports[0].flow / part.body.size[0] / part.body.size[1] - capture) < 0.01);
    }
  }
});

Deno.test("every vent in a hall has its own damper, and all exhaust leaves over the roof", () => {
  for (const factory of DEFAULTS) {
    const dampers = new Set(partsOf(factory, "balancingDamper").map(({ id }) => id));
    for (const { space, system, ports: [{ joins, at }] } of partsOf(factory, "vent")) {
      if (space) assert.ok(dampers.has(joins!));
      else if (system === "exhaust") assert.ok(at[2] >= factory.storeys[0].height + 1.8 - 1e-9);
      else assert.ok(at[2] < 4);
    }
  }
});

Deno.test("a hall gets the trunks that are asked for, and more where they are too small for its air", () => {
  const trunksOf = (trunks: NonNullable<Options["ducts"]>["trunks"]) => {
    const factory = generate({ type: "factory", factory: { ...SMALL, density: 0 }, ducts: { trunks } });
    assertSound(factory);
    return [partsOf(factory, "airHandler").length, partsOf(factory, "fan").length];
  };
  assert.deepEqual(trunksOf({ count: 3 }), [2, 1]);
  // About 2 m³/s each way, in trunks that carry 0.87 m³/s at 9 m/s.
  assert.deepEqual(trunksOf({ count: 2, shape: "round", size: 0.35 }), [3, 3]);
});

Deno.test("a hall has doors that a lorry can pass, with nothing before them", () => {
  for (const factory of DEFAULTS) {
    const doors = factory.openings.filter(({ kind, swing }) => kind === "door" && !swing);
    assert.ok(doors.length > 0 && doors.every(({ width, height }) => width >= 3.5 && height >= 4));
    for (const door of doors) {
      const { from, to } = factory.walls.find(({ id }) => id === door.wall)!;
      const x = from[0] + Math.sign(to[0] - from[0]) * door.offset;
      const before = (at: readonly number[]) =>
        Math.abs(at[0] - x) < 1.8 && Math.abs(at[1] - from[1]) < 2.4 && at[2] < 4;
      assert.ok(!factory.air.parts.some(({ ports }) => ports.some(({ at }) => before(at))));
      assert.ok(
        !factory.obstacles.some(({ parts }) => parts.some(({ volume }) => "centre" in volume && before(volume.centre))),
      );
    }
  }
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
