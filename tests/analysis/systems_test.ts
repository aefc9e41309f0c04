import assert from "node:assert/strict";
import { ductGraph } from "../../lib/analysis/duct_graph.ts";
import { ductSchedule } from "../../lib/analysis/duct_schedule.ts";
import { pressureView } from "../../lib/analysis/pressure.ts";
import { terminalSchedule } from "../../lib/analysis/terminal_schedule.ts";
import { unitSchedule } from "../../lib/analysis/unit_schedule.ts";
import { ventilationSchedule } from "../../lib/analysis/ventilation_schedule.ts";
import type { Building } from "../../lib/model/building.ts";
import { furnaceHouse, grille, Networks, run, twoFlats } from "./networks.ts";

const assertNear = (actual: number | undefined, expected: number) =>
  assert.ok(Math.abs(actual! - expected) < 0.02, `${actual} is not ${expected}`);
const dutyOf = (building: Building, id: string) => pressureView(building).fans.find((fan) => fan.id === id)!;
const columns = <Row>(rows: Row[], ...keys: (keyof Row)[]) => rows.map((row) => keys.map((key) => row[key]));

Deno.test("a shared riser is its roof fan's, and is balanced between the units on it", () => {
  // 50 L/s in 160 mm have a velocity pressure of 3.72 Pa.
  const toA = 4 * 0.7042 + 3.72, toB = 4 * 0.7042 + 0.15 * 3.72 + 5.948 + 7.5;
  const flats = twoFlats();
  for (const fan of ["outdoor", "exhaust"]) assertNear(dutyOf(flats, fan).pressure, toB + 7.5);
  const settings = pressureView(flats).dampers.filter(({ vent }) => vent === "a");
  assert.equal(settings.length, 2);
  assertNear(settings[0].drop, toB - toA);
  assertNear(settings[0].coefficient, (toB - toA) / 3.72);
  assert.ok(ductSchedule(flats).every(({ flowLs, pressurePa }) => flowLs! > 0 && pressurePa! > 0));
});

Deno.test("a heat-recovery unit has a fan in each stream, and both work against its core", () => {
  const { flow, pressure, totalPressure, airPower, paths } = dutyOf(twoFlats(), "a");
  assert.deepEqual([flow, paths.map(({ system }) => system)], [0.05, ["supply", "return"]]);
  assertNear(pressure, 5.948 + 7.5);
  assertNear(totalPressure, 113.45);
  assertNear(airPower, 0.05 * (110.47 + 113.45));
});

Deno.test("a furnace works against its filter and coil, and not against its flue", () => {
  const { flow, pressure } = dutyOf(furnaceHouse(), "furnace");
  assert.equal(flow, 0.1);
  assertNear(pressure, 35 + 7.042 + 7.5 + 20 + 7.5);
});

Deno.test("a VAV box and a pump lose pressure", () => {
  const ducts = run({ kind: "vavBox" }, { kind: "pump" }, grille(50));
  const building = new Networks().mover("unit", "airHandler").network("unit", "supply", "out", ducts).building();
  assertNear(dutyOf(building, "unit").pressure, 60 + 0.5 * 3.72 + 7.5);
});

Deno.test("the graph has each run once, leading away from the mover that drives it", () => {
  const { nodes, edges } = ductGraph(twoFlats());
  const atUnits = edges.filter(({ to }) => to === "a" || to === "b");
  assert.deepEqual(columns(atUnits, "to", "system", "length"), [
    ["a", "outdoor", 0],
    ["b", "outdoor", 10],
    ["a", "exhaust", 0],
    ["b", "exhaust", 10],
  ]);
  // Two runs from each unit, and four for each roof fan.
  assert.equal(edges.length, 12);
  assert.equal(nodes.find(({ id }) => id === "a")!.flow, 0.05);
});

Deno.test("the unit schedule leaves out a flue and its combustion air, and counts a fan's air once", () => {
  const keys = ["id", "purpose", "supplyLs", "returnLs", "outdoorLs", "exhaustLs", "heatingKw"] as const;
  assert.deepEqual(columns(unitSchedule(furnaceHouse()), ...keys), [
    ["furnace", undefined, 100, 80, 20, 0, 6],
    ["fan", undefined, 0, 0, 0, 20, undefined],
    ["hood-fan", "hood", 0, 0, 0, 50, undefined],
  ]);
  const [unit] = columns(unitSchedule(twoFlats()), "system", "room", "outdoorLs", "exhaustLs", "externalPa", "totalPa");
  assert.deepEqual(unit, ["heat-recovery", "The a-bath", 50, 50, 13.4, 113.4]);
});

Deno.test("the ventilation schedule gives each room its unit's share of outdoor air, and keeps hoods apart", () => {
  const keys = ["outdoorNeededLs", "outdoorDeliveredLs", "supplyLs", "returnLs", "extractLs", "transferLs"] as const;
  assert.deepEqual(columns(ventilationSchedule(furnaceHouse()), "space", ...keys, "grillesLs", "hoodLs"), [
    ["kitchen", 7, 20, 100, 0, 0, -100, 100, 50],
    ["hall", 6, 0, 0, 80, 0, 80, 100, 0],
    ["bath", 7, 0, 0, 0, 20, 20, 0, 0],
  ]);
  assert.deepEqual(columns(ventilationSchedule(twoFlats()), "zone", ...keys).slice(0, 2), [
    ["Flat a", 7, 50, 50, 0, 0, -50],
    [undefined, 7, 0, 0, 0, 50, 50],
  ]);
});

Deno.test("at the intake that ASHRAE 62.1 asks for, the worst room's effective outdoor air is just its need", () => {
  // An office of 20 m² needs 8.5 L/s and a meeting room 31. So Xs = 39.5 / 200, Z = 0.31, and Ev = 0.8875.
  const outdoor = 39.5 / 0.8875;
  const building = new Networks().mover("unit", "airHandler")
    .network("unit", "supply", "out", { kind: "tee", next: [grille(100, "office"), grille(100, "meeting")] })
    .network("unit", "return", "in", grille(200 - outdoor, "office")).network("unit", "outdoor", "in", grille(outdoor))
    .building({ office: "office", meeting: "meeting" });
  const [, meeting] = columns(
    ventilationSchedule(building),
    "outdoorNeededLs",
    "outdoorDeliveredLs",
    "outdoorEffectiveLs",
  );
  assert.deepEqual(meeting, [31, 22.3, 31]);
});

Deno.test("a vent that no duct reaches is listed without a unit, and delivers nothing", () => {
  const flats = twoFlats(), keys = ["room", "zone", "unit", "flowLs", "widthMm", "velocityMs", "pressurePa"] as const;
  assert.deepEqual(columns(terminalSchedule(flats), ...keys)[0], ["The a-bed", "Flat a", "a", 50, 160, 2.49, 10.47]);
  const parts = flats.air.parts.filter(({ kind, ports }) => kind !== "segment" || ports[1].joins !== "a-in");
  const cut = { ...flats, air: { ...flats.air, parts } };
  assert.equal(terminalSchedule(cut)[0].unit, undefined);
  assert.equal(ventilationSchedule(cut)[0].supplyLs, 0);
});
