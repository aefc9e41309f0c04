import assert from "node:assert/strict";
import { contentOf } from "../../lib/io/save.ts";
import { scratch, task } from "../scratch.ts";
import { twoFlats } from "./networks.ts";

Deno.test("a building saves as the schedule that is named, and as its ducts without one", async () => {
  const csv = async (options = {}) => String(await contentOf(twoFlats(), "a.csv", options));
  assert.match(await csv(), /^id,kind,system,network,/);
  assert.match(await csv({ schedule: "units" }), /\na,heatRecovery,heat-recovery,,0,The a-bath,1,1,50,50,50,50,13.4,/);
  assert.match(await csv({ schedule: "terminals" }), /\na-in,grille,ceiling,supply,/);
  await assert.rejects(csv({ schedule: "constructor" }), /Choose from ducts, units, terminals, ventilation/);
  await assert.rejects(csv({ storey: 0 }), /storey/);
});

Deno.test("export pairs each --schedule with a .csv file, and writes nothing when they do not pair", () => {
  using folder = scratch();
  const run = (line: string) => task(folder.path, "export", ...line.split(" "));
  assert.match(run("--schedule units --out a.csv --out b.csv").stderr, /one --schedule for each/);
  assert.deepEqual(folder.list(), []);
  run("--storeys 1 --schedule units --out a.csv --out a.json --schedule ventilation --out b.csv");
  assert.match(folder.read("a.csv"), /^id,kind,system,purpose,.*\n[^]*,furnace,/);
  assert.match(folder.read("b.csv"), /^space,room,use,[^]*,Kitchen,kitchen,/);
});
