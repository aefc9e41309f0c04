import assert from "node:assert/strict";
import { contains, rectangle } from "../../lib/geometry/polygon.ts";
import { flatten } from "../../lib/geometry/vec3.ts";
import { isMover, isVent } from "../../lib/model/air.ts";
import { type AirPart, type Building, check, generate, pressureView, readOptions, thermalView } from "../../mod.ts";
import { ROOT } from "../scratch.ts";

const footprint = rectangle([0, 0], [24, 15]);
const flats = generate({ type: "apartments", storeys: 2, footprint });
const office = generate({ type: "office", storeys: 2, footprint });
const ventilated = generate({ type: "office", storeys: 2, footprint, air: { system: "outdoor-air" } });
const house = generate({ type: "house", storeys: 2 });
const recovering = generate({ type: "house", storeys: 2, air: { system: "heat-recovery" } });
const tower = generate({
  type: "tower",
  storeys: 11,
  footprint: rectangle([0, 0], [20, 14]),
  plan: { towerUse: "offices" },
});

const partsOf = ({ air }: Building, kind: AirPart["kind"]) => air.parts.filter((part) => part.kind === kind);
const roomOf = ({ spaces }: Building, part: { space?: string }) => spaces.find(({ id }) => id === part.space);
const distinct = <T>(values: T[]) => [...new Set(values)].sort();

/** The vents in rooms, each with its room and the parts between it and its air mover. The mover comes last. */
function roomVents(building: Building, system: string) {
  const byId = new Map(building.air.parts.map((part) => [part.id, part]));
  return building.air.parts.filter(isVent).filter((vent) => vent.space && vent.system === system).map((vent) => {
    const way: AirPart[] = [vent];
    while (!isMover(way.at(-1)!)) way.push(byId.get(way.at(-1)!.ports[0].joins!)!);
    return { ...vent, room: roomOf(building, vent)!, way, mover: way.at(-1)!, flow: vent.ports[0].flow };
  });
}

Deno.test("each kind of system is sound, and its zones name it", () => {
  const cases = [[house, "furnace"], [recovering, "heat-recovery"], [office, "vav"], [ventilated, "outdoor-air"], [
    tower,
    "vav",
  ]] as const;
  for (const [building, system] of cases) {
    assert.deepEqual([check(building).faults, building.waived], [[], []]);
    assert.deepEqual(distinct(building.air.zones.map((zone) => zone.system)), [system]);
  }
  assert.deepEqual([check(flats).faults, flats.waived], [[], []]);
});

Deno.test("storeys are no higher than real ones: 3.05 m in houses, 3.2 m in flats and 4.2 m in offices", () => {
  const cases = [[house, 3.05], [recovering, 3.05], [flats, 3.2], [office, 3.9], [ventilated, 3.9], [
    tower,
    4.2,
  ]] as const;
  for (const [{ name, storeys }, most] of cases) {
    for (const { height } of storeys.filter(({ kind }) => kind === "floor")) {
      assert.ok(height <= most + 1e-9, `${name}: ${height} m`);
    }
  }
});

Deno.test("each flat has one heat-recovery unit, which serves no other and takes back what it supplies", () => {
  const dwellings = distinct(flats.spaces.flatMap(({ dwelling }) => dwelling ?? []));
  assert.ok(dwellings.length >= 4);
  const units = partsOf(flats, "heatRecovery").filter(isMover).filter((unit) => roomOf(flats, unit)?.dwelling);
  assert.deepEqual(units.map((unit) => roomOf(flats, unit)!.dwelling).sort(), dwellings);
  for (const unit of units) {
    const [supplies, extracts] = ["supply", "return"].map((system) =>
      roomVents(flats, system).filter(({ room }) => room.dwelling === roomOf(flats, unit)!.dwelling)
    );
    assert.deepEqual(distinct([...supplies, ...extracts].map(({ mover }) => mover.id)), [unit.id]);
    const uses = distinct(extracts.map(({ room }) => room.use));
    assert.deepEqual(uses.filter((use) => use !== "wc" && use !== "utility"), ["bathroom", "kitchen"]);
    const [supplied, extracted] = [supplies, extracts].map((vents) => vents.reduce((sum, { flow }) => sum + flow, 0));
    assert.ok(Math.abs(supplied - extracted) < 1e-6);
  }
});

Deno.test("the living rooms and bedrooms of flats keep their full height, and get their air through a wall", () => {
  const rooms = flats.spaces.filter(({ dwelling }) => dwelling);
  const dropped = distinct(rooms.filter(({ voidDepth }) => voidDepth > 0).map(({ use }) => use));
  assert.deepEqual(dropped.filter((use) => !["closet", "storage", "wc", "utility"].includes(use)), [
    "bathroom",
    "hall",
    "kitchen",
  ]);
  const supplies = roomVents(flats, "supply");
  for (const room of rooms.filter(({ use }) => use === "living" || use === "bedroom")) {
    assert.deepEqual(distinct(supplies.filter((vent) => vent.room === room).map(({ mount }) => mount)), ["wall"]);
  }
});

Deno.test("the corridors between flats get air of their own", () => {
  const corridors = flats.spaces.filter(({ use }) => use === "corridor");
  assert.ok(corridors.length >= 2);
  for (const corridor of corridors) {
    const movers = roomVents(flats, "supply").filter(({ room }) => room === corridor).map(({ mover }) => mover);
    assert.ok(movers.length > 0);
    assert.deepEqual(distinct(movers.map((mover) => roomOf(flats, mover)?.dwelling)), [undefined]);
  }
});

Deno.test("each office and meeting room lies behind a VAV box that serves no other room", () => {
  const supplies = roomVents(office, "supply");
  const rooms = office.spaces.filter(({ use }) => use === "office" || use === "meeting");
  assert.ok(rooms.length >= 8);
  for (const room of rooms) {
    const own = supplies.filter((vent) => vent.room === room);
    assert.ok(own.length > 0);
    for (const { way } of own) {
      const boxes = way.filter(({ kind }) => kind === "vavBox");
      assert.equal(boxes.length, 1);
      assert.ok(supplies.every((other) => other.room === room || !other.way.includes(boxes[0])));
    }
  }
});

Deno.test("air.rules.roomsPerZone says whether a box may serve a second room", () => {
  const boxed = roomVents(office, "supply").map(({ id, space, way }) => ({
    id,
    space,
    box: way.find(({ kind }) => kind === "vavBox"),
  }));
  const second = boxed.find(({ box }, i) => box && boxed.findIndex((other) => other.box === box) < i)!;
  const { space } = boxed.find((other) => other.space !== second.space)!;
  const parts = office.air.parts.map((part) => part.id === second.id ? { ...part, space } : part);
  const isFault = (roomsPerZone: number) => {
    const options = { ...office.options, air: { ...office.options.air, rules: { roomsPerZone } } };
    return check({ ...office, options, air: { ...office.air, parts } }).faults.some(({ kind }) =>
      kind === "missing-zone-control"
    );
  };
  assert.deepEqual([isFault(1), isFault(2)], [true, false]);
});

Deno.test("an office's air goes back through the ceiling void, to an inlet on each storey", () => {
  const inlets = roomVents(office, "return");
  assert.deepEqual(distinct(inlets.map(({ storey }) => storey)), [0, 1]);
  for (const { plenum, body, room, storey } of inlets) {
    assert.ok(plenum && body.centre[2] > office.storeys[storey].elevation + room.height);
  }
  const open = new Set(office.air.transfers.filter(({ mount }) => mount === "ceiling").map(({ from }) => from));
  assert.deepEqual(office.spaces.filter(({ id, use }) => use === "office" && !open.has(id)), []);
});

Deno.test("outdoor air alone takes less than half the flow of VAV, and leaves the load to radiators", () => {
  assert.deepEqual(distinct(roomVents(ventilated, "supply").map(({ mover }) => mover.kind)), ["heatRecovery"]);
  assert.deepEqual(partsOf(ventilated, "vavBox"), []);
  assert.ok(pressureView(ventilated).supplyFlow < pressureView(office).supplyFlow / 2);
  assert.ok(thermalView(ventilated).radiators.heating > 0);
  assert.equal(thermalView(office).radiators.heating, 0);
});

Deno.test("a tower has a unit in a plant room of each floor, which supplies that floor alone", () => {
  const supplies = roomVents(tower, "supply");
  assert.equal(distinct(supplies.map(({ storey }) => storey)).length, 11);
  for (const { storey, mover } of supplies) {
    assert.deepEqual([mover.kind, mover.storey, roomOf(tower, mover)!.use], ["airHandler", storey, "plant"]);
  }
});

Deno.test("a furnace draws through a filter and blows through a coil, and has a flue and an outdoor unit", () => {
  const [furnace, ...others] = partsOf(house, "furnace");
  assert.deepEqual(others, []);
  for (const [system, module] of [["return", "filter"], ["supply", "coil"]]) {
    const passed = roomVents(house, system).map(({ way }) => way.filter(({ kind }) => kind === module).length);
    assert.deepEqual(distinct(passed), [1], module);
  }
  const flue = house.air.networks.find(({ purpose }) => purpose === "flue")!;
  assert.equal(flue.mover, furnace.id);
  const ends = house.air.parts.filter(isVent).filter(({ network }) => network === flue.id);
  assert.deepEqual(ends.map(({ space }) => space), [undefined]);
  const [{ kind, parts: [{ volume }] }, ...more] = house.obstacles;
  assert.deepEqual([kind, more], ["outdoorUnit", []]);
  assert.ok(!contains(house.storeys.find(({ level }) => level === 0)!.outline, flatten(volume.centre)));
});

Deno.test("a house with heat recovery supplies its dry rooms, extracts from its wet ones, and burns nothing", () => {
  const wet = recovering.spaces.map(({ use }) => use).filter((use) => /bathroom|kitchen|utility|wc/.test(use));
  assert.deepEqual(distinct(roomVents(recovering, "return").map(({ room }) => room.use)), distinct(wet));
  const supplied = distinct(roomVents(recovering, "supply").map(({ room }) => room.use));
  assert.ok(supplied.includes("bedroom") && !supplied.includes("bathroom") && !supplied.includes("kitchen"));
  assert.deepEqual([partsOf(recovering, "furnace"), partsOf(recovering, "coil"), recovering.obstacles], [[], [], []]);
});

Deno.test("the attic preset has bare ducts and waives the rule for them, and without the waiver they are wrapped", async () => {
  const preset = await readOptions(`${ROOT}data/presets/attic.json`);
  const wraps = (building: Building) =>
    distinct(
      partsOf(building, "segment").filter(({ system }) => system === "supply").map(({ wrap }) => wrap?.thickness),
    );
  const bare = generate(preset);
  assert.deepEqual([wraps(bare), bare.waived, check(bare).faults], [[undefined], ["bare-duct"], []]);
  assert.deepEqual(distinct(check(bare).waived.map(({ kind }) => kind)), ["bare-duct"]);
  const wrapped = generate({ ...preset, air: { plant: "attic" } });
  assert.ok(wraps(wrapped).includes(0.065));
  assert.deepEqual([wrapped.waived, check(wrapped).faults], [[], []]);
});
