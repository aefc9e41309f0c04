import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { toIfc } from "../../lib/io/ifc/to_ifc.ts";
import type { Building } from "../../lib/model/building.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { findProgram } from "../../scripts/programs.ts";
import { ODD_NAME, sample, TYPES } from "../exports/samples.ts";

function reportOn(building: Building, ...flags: string[]) {
  const path = Deno.makeTempFileSync({ suffix: ".ifc" }), script = join(import.meta.dirname!, "ifc_report.py");
  try {
    Deno.writeTextFileSync(path, toIfc(building));
    return JSON.parse(execFileSync(findProgram("ifcopenshell"), [script, path, ...flags], { encoding: "utf8" }));
  } finally {
    Deno.removeSync(path);
  }
}

for (const type of TYPES) {
  Deno.test(`IfcOpenShell validates the type ${type} against IFC4's schema, rules and templates, and draws all of it`, () => {
    const { errors, offTemplate, drawn } = reportOn(sample(type), "--rules");
    assert.deepEqual([errors, offTemplate], [[], []]);
    assert.equal(drawn, solidsOf(sample(type)).length);
  });
}

Deno.test("odd names and numbers come back unchanged through IfcOpenShell", () => {
  const house = sample("house"), numbers = [0, 1, 1e-7, 1e21];
  const { errors, names, watts } = reportOn({
    ...house,
    lights: numbers.map((watts, i) => ({ ...house.lights[i], watts })),
  });
  assert.deepEqual([errors, names, watts], [[], [ODD_NAME, ODD_NAME], numbers]);
});
