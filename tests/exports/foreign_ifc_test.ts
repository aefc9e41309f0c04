import assert from "node:assert/strict";
import { growDucts } from "../../lib/air/grown/grow_ducts.ts";
import { check } from "../../lib/check/check.ts";
import { inspectIfc } from "../../lib/io/ifc/inspect_ifc.ts";
import { readIfc } from "../../lib/io/ifc/read_ifc.ts";
import { type Dialect, foreignFile } from "./foreign_file.ts";

const inspect = (dialect: Dialect) => inspectIfc(foreignFile(dialect));
const near = (found: number, expected: number) =>
  assert(Math.abs(found - expected) < 1e-4, `${found} is not ${expected}`);

Deno.test("a sound system reads the same in each schema, unit and way of attaching ports", async () => {
  const dialects: Dialect[] = [
    {},
    { unit: "millimetre", ports: "connected" },
    { schema: "IFC4X3_ADD2", unit: "foot" },
    { schema: "IFC2X3", unit: "foot", ports: "connected" },
    { directions: (sound) => sound.map(() => "SOURCEANDSINK") },
  ];
  for (const dialect of dialects) {
    const { foreign, vents, connected, airMovers, faults, clashes, ductLength, floorArea } = await inspect(dialect);
    assert.deepEqual([foreign, vents, connected, airMovers, faults, clashes], [true, 2, 2, 1, [], []]);
    near(ductLength, 4);
    near(floorArea, 12 * 6 + 4 * 6);
  }
});

Deno.test("an intake that faces the wrong way is named as the cause for both vents", async () => {
  const { connected, faults } = await inspect({ directions: (sound) => sound.with(0, "SINK").with(1, "SOURCE") });
  assert.equal(connected, 0);
  assert.deepEqual(faults.map(({ cause }) => cause), ["reversed-intake", "reversed-intake"]);
  assert.match(faults[1].message, /^Outlet .* The intake Intake \(#\d+\) is reversed/);
});

Deno.test("a reversed port, a gap and an open end are each found", async () => {
  const reversed = await inspect({ directions: (sound) => sound.with(5, "SOURCE") });
  assert.deepEqual([reversed.connected, reversed.faults[0].kind, reversed.faults[2].cause], [
    0,
    ...Array(2).fill("reversed-port"),
  ]);
  const gap = await inspect({ unit: "millimetre", gap: 0.02 });
  assert.match(gap.faults[0].message, /Second duct .* and Outlet .* 20 mm apart/);
  assert.equal((await inspect({ unit: "millimetre", gap: 0.002 })).connected, 2);
  const open = await inspect({ unit: "foot", unjoined: true });
  assert.deepEqual([open.openEnds, open.connected], [1, 0]);
  near(open.faults[0].at[0], 3.5);
});

Deno.test("ducts without ports are measured along their bodies", async () => {
  for (const unit of ["metre", "millimetre"] as const) {
    const { ductLength, connected, openEnds } = await inspect({ unit, ports: "none" });
    near(ductLength, 4);
    assert.deepEqual([connected, openEnds], [0, 2]);
  }
});

Deno.test("a heat recovery unit moves air, and none passes from one of its streams to the other", async () => {
  const through = await inspect({ recovery: ["AirInlet", "AirOutlet"] });
  assert.deepEqual([through.connected, through.airMovers, through.faults], [2, 2, []]);
  // The fan behind the unit now has no vent to draw from.
  const across = await inspect({ recovery: ["ExhaustInlet", "AirOutlet"] });
  assert.deepEqual([across.connected, across.airMovers], [2, 1]);
});

Deno.test("in a foreign file a clash is listed apart, and unconnects no vent", async () => {
  for (const [hole, count] of [[0, 1], [0.2, 1], [0.3, 0]]) {
    const { connected, faults, clashes } = await inspect({ hole });
    assert.deepEqual([connected, faults, clashes.length], [2, [], count], `hole ${hole}`);
    if (count) assert.match(clashes[0].message, /^First duct .* enters Wall/);
  }
});

Deno.test("a file that is cut off, damaged or not IFC is refused with the reason", async () => {
  const whole = foreignFile(), encode = (text: string) => new TextEncoder().encode(text);
  const text = new TextDecoder().decode(whole);
  const cases: [Uint8Array, RegExp][] = [
    [whole.subarray(0, whole.length >> 1), /cut off/],
    [new Uint8Array(), /not an IFC file/],
    [encode("{}"), /not an IFC file/],
    [encode(text.replace("'IFC4'", "'AUTOMOTIVE_DESIGN'")), /no IFC2X3, IFC4 or IFC4X3 project/],
    [encode(text.replace(/^#\d+=IFCDISTRIBUTIONPORT.*\n/m, "")), /damaged: #\d+/],
    [encode(text.replace(/^(#\d+)=IFCUNITASSIGNMENT.*/m, "$1=IFCCARTESIANPOINT((0.,0.,0.));")), /damaged: #\d+/],
  ];
  for (const [bytes, message] of cases) await assert.rejects(inspectIfc(bytes), { name: "Refusal", message });
  assert.equal((await inspectIfc(encode(`\ufeff${text.replaceAll("\n", "\r\n")}`))).connected, 2);
});

Deno.test("readIfc takes the largest space, or a storey's spaces as one, in metres", async () => {
  const file = foreignFile({ unit: "foot" }), hall = await readIfc(file);
  assert(hall.volume.shape === "mesh");
  const xs = hall.volume.positions.filter((_, i) => i % 3 === 0);
  assert.deepEqual([xs.length, Math.min(...xs), Math.max(...xs)], [8, 0.1, 12.1]);
  const names = hall.obstacles.map(({ name }) => name.replace(/ \(.*/, ""));
  assert.deepEqual(names, ["Wall", "Column", "First duct", "Fan", "Second duct", "Outlet"]);

  const { volume, obstacles } = await readIfc(file, { storey: "Level 1", through: ["IfcWall"] });
  assert(volume.shape === "prism");
  near(volume.height, 4);
  assert.deepEqual([...new Set(volume.outline.outer.map(([x]) => x))].sort(), [-4.1, 12.1]);
  assert(!obstacles.some(({ name }) => name.startsWith("Wall")));
  assert.deepEqual(await readIfc(file, { spaces: ["Hall"] }), hall);
  await assert.rejects(readIfc(file, { storey: 3 }), /no storey 3. It has 0 "Level 1"/);
  await assert.rejects(readIfc(file, { spaces: ["Gym"] }), /no space "Gym".*"101", "102"/);
  await assert.rejects(readIfc(file, { through: ["Walls"] }), /no class "Walls"/);
});

Deno.test("ducts grow through a space of a foreign model, and hit nothing in it", async () => {
  const { vents, connected, faults } = check(growDucts({ region: await readIfc(foreignFile({ unit: "millimetre" })) }));
  assert(vents > 0);
  assert.deepEqual([connected, faults], [vents, []]);
});
