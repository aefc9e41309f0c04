import assert from "node:assert/strict";
import { rectangle } from "../../lib/geometry/polygon.ts";
import { distance3, lerp3 } from "../../lib/geometry/vec3.ts";
import { isMover, isVent } from "../../lib/model/air.ts";
import { addAir, type Building, check, designAir, generate, type Options, Refusal } from "../../mod.ts";

const footprint = rectangle([0, 0], [24, 15]);
// Loose furniture goes in after the ducts.
const unfurnished = (options: Options): Building => ({ ...generate(options), furniture: [] });
const house = unfurnished({ type: "house", storeys: 2, air: { plant: "basement" } });
const PLAIN_OFFICE: Options = { type: "office", storeys: 2, footprint, plan: { officeLayout: "plain" } };
const office = unfurnished(PLAIN_OFFICE);

const airFaults = (building: Building) => check(building).faults.filter(({ area }) => area === "air");
const withAir = (building: Building, air: Options["air"]) => (
  { ...building, options: { ...building.options, air: { ...building.options.air, ...air } } }
);
const refusal = (message: RegExp) => ({ name: "Refusal", message });
const furnaceOf = ({ air }: Building) => air.parts.filter(isMover).find(({ kind }) => kind === "furnace")!;

Deno.test("ducts go round an obstacle that is put where one of them lay", () => {
  for (const building of [house, office]) {
    const branches = building.air.parts.filter(({ kind, system, storey, ports: [from, to] }) =>
      kind === "segment" && system === "supply" && storey === building.storeys[0].level && from.at[2] === to.at[2] &&
      from.flow < 0.1
    );
    const lengthOf = ({ ports }) => distance3(ports[0].at, ports[1].at);
    const { ports, storey } = branches.reduce((a, b) => lengthOf(b) > lengthOf(a) ? b : a);
    const volume = { shape: "box", centre: lerp3(ports[0].at, ports[1].at, 0.5), size: [0.3, 0.3, 0.3], angle: 0 };
    const tray = {
      id: "tray",
      storey,
      name: "Tray",
      kind: "obstacle",
      connecting: false,
      parts: [{ volume, material: "steel" }],
    };
    const blocked = { ...building, obstacles: [...building.obstacles, tray] };
    assert.ok(airFaults(blocked).some(({ ids }) => ids.includes("tray")));
    const ducted = addAir(blocked);
    assert.ok(ducted.obstacles.includes(tray));
    assert.deepEqual(airFaults(ducted), []);
  }
});

Deno.test("a building that lists no shaft gets risers of its own to every storey", () => {
  for (const building of [house, office]) {
    const ducted = addAir({ ...building, shafts: [] });
    assert.deepEqual(airFaults(ducted), []);
    const supplies = ducted.air.parts.filter(isVent).filter(({ system }) => system === "supply");
    assert.deepEqual(new Set(supplies.map(({ storey }) => storey)), new Set([0, 1]));
  }
});

Deno.test("a changed air.plant moves the unit, or is refused where the building has no such place", () => {
  const placeOf = (building: Building) => building.spaces.find(({ id }) => id === furnaceOf(building).space)!.use;
  const moved = addAir(withAir(house, { plant: "attic" }));
  assert.deepEqual([placeOf(house), placeOf(moved), airFaults(moved)], ["basement", "attic", []]);
  assert.throws(() => addAir(withAir(house, { plant: "crawlspace" })), refusal(/"crawlspace".* no such place/));
  assert.throws(() => addAir(withAir(house, { plant: "roof" })), refusal(/"roof", but a house takes attic/));
  assert.throws(() => addAir(withAir(office, { plant: "attic" })), refusal(/"attic".* takes roof or room/));
});

Deno.test("a system that does not suit the rooms is refused, with those that do", () => {
  assert.throws(() => addAir(withAir(house, { system: "vav" })), refusal(/furnace or heat-recovery/));
  assert.throws(() => addAir(withAir(office, { system: "furnace" })), refusal(/outdoor-air or vav/));
  assert.throws(() => addAir(withAir(office, { system: "heat-recovery" })), refusal(/outdoor-air or vav/));
  assert.throws(() => generate({ type: "apartments", air: { system: "vav" } }), refusal(/one flat into others/));
});

Deno.test("a design is plain data, and addAir builds the same from it as without it", () => {
  const design = JSON.parse(JSON.stringify(designAir(office)));
  assert.deepEqual(
    addAir(office, design).air.parts.map(({ ports }) => ports),
    addAir(office).air.parts.map(({ ports }) => ports),
  );
});

Deno.test("addAir builds an edited design: air moved from one vent to another, and a unit left out", () => {
  const design = structuredClone(designAir(house));
  const [giver, taker] = design.units[0].streams.find(({ system }) => system === "supply")!.vents;
  giver.flow -= 0.001;
  taker.flow += 0.001;
  const fan = design.units.pop()!;
  const { parts } = addAir(house, design).air;
  const built = (id: string) => parts.find((part) => part.id === id);
  for (const { id, flow } of [giver, taker]) assert.equal(built(id)!.ports[0].flow, flow);
  assert.deepEqual([fan.kind, built(fan.id)], ["fan", undefined]);
  assert.equal(parts.filter(isMover).length, design.units.length);
});

Deno.test("a void that is too shallow is refused, with a depth that works", () => {
  for (const options of [{ storeys: 2 }, { type: "office", storeys: 2, footprint }] as Options[]) {
    let depth = 0;
    assert.throws(() => generate({ ...options, air: { voidDepth: 0.2 } }), (error) => {
      depth = Number(/Use ([\d.]+) m/.exec((error as Error).message)![1]);
      return error instanceof Refusal;
    });
    assert.deepEqual(airFaults(generate({ ...options, air: { voidDepth: depth } })), []);
  }
});

Deno.test("a system that has outgrown its shaft gets more risers, or says how much room it needs and what would fit", () => {
  const hot = withAir(office, { rooms: { office: { equipment: 200 } } });
  assert.deepEqual(airFaults(addAir(hot)), []);
  // A mezzanine over the whole floor leaves no place for more risers.
  const volume = { shape: "box", centre: [12, 7.5, 2], size: [24, 15, 0.02], angle: 0 };
  const obstacles = [{
    id: "mezzanine",
    name: "Mezzanine",
    kind: "obstacle",
    storey: 0,
    parts: [{ volume, material: "steel" }],
  }];
  assert.throws(() => addAir({ ...hot, obstacles }), refusal(/(void|shaft) of \d\.\d\d .*"outdoor-air"/));
  assert.deepEqual(airFaults(addAir(withAir(hot, { system: "outdoor-air" }))), []);
});

Deno.test("a design that names what is not there is refused, and so is anything else in its place", () => {
  const design = designAir(house);
  const [furnace, ...fans] = design.units;
  const withVent = (change: object) => {
    const [supply, ...others] = furnace.streams;
    const vents = [{ ...supply.vents[0], ...change }, ...supply.vents.slice(1)];
    return { ...design, units: [{ ...furnace, streams: [{ ...supply, vents }, ...others] }, ...fans] };
  };
  for (
    const [edited, message] of [
      [withVent({ space: "garage" }), /names the room garage/],
      [withVent({ via: 9 }), /storey 9, which has no layer/],
      [withVent({ flow: NaN }), /not NaN/],
      [withVent({ id: furnace.id }), /two things have the id/],
      [{ ...design, risers: [] }, /not in risers/],
      [{ ...design, units: [{ ...furnace, sites: [] }, ...fans] }, /has no site/],
      [0, /must be a design/],
    ]
  ) assert.throws(() => addAir(house, edited), refusal(message));
  assert.equal(addAir(house, { ...design, units: fans }).air.parts.some(({ kind }) => kind === "furnace"), false);
});

Deno.test("an edit to one of several like storeys is made there, and only there", () => {
  const tall = unfurnished({ type: "office", storeys: 5, footprint: rectangle([0, 0], [22, 14]) });
  const design = designAir(tall);
  const units = design.units.map((unit) => ({
    ...unit,
    streams: unit.streams.map((stream) => ({
      ...stream,
      vents: stream.vents.map((vent) =>
        vent.via === 2 && vent.kind === "room" ? { ...vent, at: [vent.at[0] + 0.7, vent.at[1], vent.at[2]] } : vent
      ),
    })),
  }));
  const ventsOf = ({ air }: Building) => air.parts.filter(isVent);
  const before = new Map(ventsOf(tall).map(({ id, ports }) => [id, ports[0].at]));
  const moved = ventsOf(addAir(tall, { ...design, units }))
    .filter(({ id, ports }) => distance3(ports[0].at, before.get(id)) > 0.01);
  assert.deepEqual(new Set(moved.map(({ storey }) => storey)), new Set([2]));
});

Deno.test("a building whose shaft is too small, or that has no hatch, gets risers and a hatch of its own", () => {
  const [shaft] = office.shafts;
  const short = {
    ...shaft,
    front: [shaft.front[0], lerp3([...shaft.front[0], 0], [...shaft.front[1], 0], 0.3).slice(0, 2)],
  };
  const ducted = addAir({ ...office, shafts: [short] });
  assert.deepEqual([airFaults(ducted), ducted.shafts], [[], [short]]);
  assert.ok(office.hatches.length);
  assert.equal(addAir({ ...office, hatches: [] }).hatches.length, office.hatches.length);
});

Deno.test("a unit that found no place is no longer listed once it has one", () => {
  const design = designAir(house);
  const units = design.units.map((unit) => unit.hung ? { ...unit, size: [9, 9, 9] } : unit);
  const crowded = addAir(house, { ...design, units });
  assert.ok(crowded.skipped.length > house.skipped.length);
  assert.deepEqual(addAir(crowded).skipped, house.skipped);
});
