import assert from "node:assert/strict";
import { boundsOfAll } from "../../lib/geometry/bounds3.ts";
import { withIfc } from "../../lib/io/ifc/reading/ifc_model.ts";
import { Relations } from "../../lib/io/ifc/reading/relations.ts";
import { emptyAir, isMover, isVent } from "../../lib/model/air.ts";
import { isOutdoors } from "../../lib/model/uses.ts";
import { voidsOf } from "../../lib/solids/existing/voids.ts";
import { addAir, type Building, bulkheadsOf, check, generate, inspectIfc, readBuilding, toIfc } from "../../mod.ts";
import { architectFile, type Drawn, flat, globalIdOf } from "./architect_file.ts";

const bytesOf = (building: Building) => new TextEncoder().encode(toIfc(building));
const messagesOf = (building: Building) => check(building).faults.map(({ message }) => message);
const ducted = async (drawn: readonly Drawn[], options = {}) =>
  addAir(await readBuilding(architectFile(drawn), options));
const litresIn = ({ air, spaces }: Building, room: number, system: string) =>
  Math.round(
    air.parts.filter(isVent).filter((vent) => vent.space === spaces[room].id && vent.system === system)
      .reduce((sum, { ports }) => sum + 1000 * ports[0].flow, 0),
  );

Deno.test("a low flat gets one unit, air into its rooms and out of its wet ones, and keeps its headroom", async () => {
  const building = await ducted(flat(undefined, 2.4));
  assert.deepEqual(messagesOf(building), []);
  assert.equal(building.air.parts.filter(isMover).length, 1);
  assert.deepEqual([0, 1, 3, 4].map((room) => litresIn(building, room, "supply") > 0), [true, true, false, false]);
  assert.ok(litresIn(building, 3, "return") >= 13 && litresIn(building, 4, "return") >= 10);
  const bulkheads = bulkheadsOf(building);
  assert.ok(bulkheads.length > 0 && bulkheads.every(({ clearHeight }) => clearHeight >= 2.1 && clearHeight < 2.4));
});

Deno.test("ducts lie above ceilings where there is a void, and need no bulkhead", async () => {
  const ceiling = {
    class: "IFCCOVERING",
    name: "Ceiling",
    predefined: "CEILING",
    box: [0, 0, 2.5, 10, 7, 2.52],
  } as const;
  const building = await ducted([...flat(undefined, 3.2), ceiling]);
  assert.deepEqual(messagesOf(building), []);
  assert.ok(building.air.parts.filter(isVent).every(({ space, mount }) => !space || mount === "ceiling"));
  assert.deepEqual(bulkheadsOf(building), []);
});

Deno.test("ducts go round a column, and check finds one that is put in their way afterwards", async () => {
  const free = await ducted(flat());
  const [x, y] = free.air.parts.find(isMover)!.body.centre;
  const [dx, dy] = free.source!.ifc!.placement.origin;
  const column = {
    class: "IFCCOLUMN",
    name: "Column",
    box: [x + dx - 0.1, y + dy - 0.1, 0, x + dx + 0.1, y + dy + 0.1, 2.6],
  } as const;
  const around = await ducted([...flat(), column]);
  assert.deepEqual(messagesOf(around), []);
  assert.match(messagesOf({ ...free, source: around.source }).join(), /heatRecovery-1 runs into element-/);
  const { faults } = await inspectIfc(bytesOf(free), { against: architectFile([...flat(), column]) });
  assert.deepEqual(faults.map(({ ids }) => ids[1]), [globalIdOf(flat().length)]);
});

Deno.test("the user's airflow and place for the unit are kept", async () => {
  const building = await ducted(flat(), {
    rooms: { Wohnen: { airflow: 25 } },
    units: [{ room: "Küche", at: [3, 5.7] }],
  });
  assert.deepEqual(messagesOf(building), []);
  assert.equal(litresIn(building, 0, "supply"), 25);
  assert.deepEqual(building.air.parts.filter(isMover).map(({ body }) => body.centre.slice(0, 2)), [[3, 5.7]]);
});

Deno.test("a unit that cannot hang where the user wants it is refused", async () => {
  await assert.rejects(
    ducted(flat(), { rooms: { Bad: { use: "shaft" } }, units: [{ room: "Bad" }] }),
    /no unit can hang in Bad/,
  );
});

Deno.test("a store under a stair gets no vent, and no duct runs over a room that is lower than the rest", async () => {
  const stair = { class: "IFCSTAIR", name: "Stair", box: [6.1, 4.5, 0, 10, 7, 2.6] } as const;
  const under = await ducted([...flat(["Wohnen", "Bad", "Flur", "Küche", "Lager"]), stair]);
  assert.deepEqual([under.spaces[4].use, messagesOf(under)], ["closet", []]);
  const leanTo = { class: "IFCSLAB", name: "Roof", box: [0, 4.5, 2, 10, 7, 2.05] } as const;
  const { air, source } = await ducted([...flat(["Wohnen", "Bad", "Flur", "Garage", "Garage"], 3), leanTo]);
  assert.ok(air.parts.length > 0);
  assert.ok(air.parts.every(({ ports }) => ports.every(({ at }) => at[1] + source!.ifc!.placement.origin[1] < 4.5)));
});

Deno.test("a room that cannot be served is a fault that says why", async () => {
  const lowered = { class: "IFCSLAB", name: "Gallery", box: [6.1, 0, 2.15, 10, 2.9, 2.6] } as const;
  const faults = check(await ducted([...flat(), lowered])).faults.filter(({ kind }) => kind === "unserved-room");
  assert.deepEqual(faults.map(({ message }) => message.slice(0, 58)), [
    "Schlafzimmer 1 (bedroom) is not served. It is 2.15 m high,",
  ]);
  await assert.rejects(ducted(flat(), { air: { system: "vav" } }), /needs a void of 0.45 m/);
  await assert.rejects(ducted(flat(Array(5).fill("Attic")), { air: { system: "vav" } }), /has no room to serve/);
});

Deno.test("the overlay holds ducts alone, in the architect's coordinates, with a void at every crossing", async () => {
  const file = architectFile(flat(), { origin: [5000, -300, 12], angle: Math.PI / 2, map: true });
  const building = addAir(await readBuilding(file));
  const overlay = bytesOf(building);
  await withIfc(overlay, (model) => {
    assert.equal(model.all("IfcWall", "IfcSlab", "IfcSpace").length, 0);
    assert.deepEqual(model.all("IfcBuildingStorey").map(({ Name, Elevation }) => [Name, Elevation]), [[
      "Erdgeschoss",
      12,
    ]]);
    const [{ Eastings, XAxisOrdinate, Scale }] = model.all("IfcMapConversion");
    assert.deepEqual([Eastings, XAxisOrdinate, Scale], [2_600_000, 0.8, 1]);
    const { min, max } = boundsOfAll(model.all("IfcDuctSegment").flatMap((duct) => model.bodiesOf(duct)));
    assert.ok([4992.6, -300.4, 14.1].every((least, i) => min[i] >= least));
    assert.ok([5000.4, -289.6, 14.6].every((most, i) => max[i] <= most));
    const relations = new Relations(model);
    const served = model.all("IfcAirTerminal").map((vent) =>
      relations.valueOf(vent, "Ductwright_ServedRoom", "GlobalId")
    );
    assert.deepEqual(new Set(served), new Set([undefined, ...[0, 1, 3, 4].map(globalIdOf)]));
  });
  // The intake and the outlet each pass 0.3 m of outside wall.
  assert.equal(voidsOf(building).filter(({ depth }) => Math.abs(depth - 0.3) < 0.005).length, 2);
  assert.deepEqual((await inspectIfc(overlay, { against: file })).faults, []);
  const unmarked = new TextEncoder().encode(toIfc(building).replace(/provisionForVoid/gi, "NOTDEFINED"));
  assert.match((await inspectIfc(unmarked, { against: file })).faults.at(-1)!.message, /outside any provision/);
  await assert.rejects(inspectIfc(overlay, { against: architectFile(flat()) }), /far apart/);
});

Deno.test("our own buildings get their air again when they are read back without it", async () => {
  const footprint = { outer: [[0, 0], [28, 0], [28, 14], [0, 14]] as [number, number][] };
  const cases = [{ type: "house" }, { type: "office", storeys: 2, footprint }, {
    type: "apartments",
    storeys: 2,
    footprint,
  }] as const;
  for (const options of cases) {
    const original = generate(options);
    const shell = await readBuilding(bytesOf({ ...original, air: emptyAir(), holes: [] }));
    const indoors = original.spaces.map(({ use }) => use).filter((use) => !isOutdoors(use));
    assert.deepEqual(shell.spaces.map(({ use }) => use).sort(), indoors.sort());
    // The attic of a house keeps the slopes of its roof.
    assert.equal(shell.spaces.some(({ slopes }) => slopes), options.type === "house");
    const building = addAir(shell);
    assert.deepEqual(messagesOf(building), []);
    // A block has shafts, so its units stand on the roof.
    const onRoof = building.air.parts.filter(isMover).some(({ storey }) => storey === building.storeys.at(-1)!.level);
    assert.equal(onRoof, options.type !== "house");
  }
});

const readBack = (seed: number) => readBuilding(bytesOf({ ...generate({ seed }), air: emptyAir(), holes: [] }));

Deno.test("ducts cross between rooms that are open to each other up to the ceiling, so one unit serves them", async () => {
  const shell = await readBack(910120);
  const archways = shell.openings.filter(({ kind }) => kind === "archway");
  assert.equal(new Set(archways.map(({ wall }) => wall)).size, archways.length);
  assert.ok(archways.some(({ width, height }) => width > 2.5 && height === 2));
  const building = addAir(shell);
  assert.deepEqual(messagesOf(building), []);
  assert.equal(building.air.parts.filter(({ kind }) => kind === "heatRecovery").length, 1);
});

Deno.test("where the facade is full of windows, spent air rises past furnished rooms to the roof", async () => {
  const building = addAir(await readBack(910076));
  assert.deepEqual(messagesOf(building), []);
  const upstairs = building.storeys.find(({ level }) => level === 1)!;
  const rises = ({ ports: [a, b] }) =>
    Math.min(a.at[2], b.at[2]) < upstairs.elevation && Math.abs(a.at[2] - b.at[2]) > 2;
  assert.ok(building.air.parts.filter(({ kind, system }) => kind === "segment" && system === "exhaust").some(rises));
});

Deno.test("a design that leaves a unit without one of its ducts gives way to the next", async () => {
  const original = generate({ type: "apartments", seed: 940008 });
  const building = addAir(await readBuilding(bytesOf({ ...original, air: emptyAir(), holes: [] })));
  assert.deepEqual(messagesOf(building), []);
});
