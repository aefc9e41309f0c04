import assert from "node:assert/strict";
import { thermalView } from "../../lib/analysis/thermal.ts";
import { check } from "../../lib/check/check.ts";
import { along3, UP } from "../../lib/geometry/vec3.ts";
import { isVent } from "../../lib/model/air.ts";
import type { Building } from "../../lib/model/building.ts";
import { DISPLAY } from "../../lib/model/display.ts";
import { sumOf } from "../../lib/model/lists.ts";
import { draftOf, SOUND } from "./breakages/breakage.ts";
import { edit, longDuct, ventsBehind } from "./breakages/edits.ts";

const kindsOf = (building: Building) => [...new Set(check(building).faults.map(({ kind }) => kind))];

Deno.test("what a waived rule finds is listed apart and shown, and other rules still fail", () => {
  const house = draftOf(SOUND.attic);
  for (const part of house.air.parts) if (part.kind === "tee") delete part.wrap;
  house.hatches = [];
  const strict = check(house);
  const lenient = check({ ...house, waived: ["bare-duct"] });
  assert.deepEqual(strict.waived, []);
  assert.ok(lenient.waived.length > 0);
  assert.deepEqual(lenient.waived, strict.faults.filter(({ kind }) => kind === "bare-duct"));
  assert.deepEqual(new Set(lenient.faults.map(({ kind }) => kind)), new Set(["plant-out-of-reach"]));
  const shown = (lenient as unknown as Record<symbol, () => Record<string, string>>)[DISPLAY]();
  assert.match(shown["text/plain"], new RegExp(`Waived: ${lenient.waived.length} bare-duct`));
});

Deno.test("the user's own figures replace those of the rules", () => {
  const cases = [
    ["attic", { atticInsulation: 0.1 }, "bare-duct"],
    ["attic", { hoodExtract: 100 }, "missing-hood"],
    ["attic", { furnacePressure: 50 }, "furnace-pressure"],
    ["office", { toiletExtract: 35 }, "weak-extract"],
    ["factory", { captureVelocity: 1 }, "weak-capture"],
  ] as const;
  for (const [of, rules, kind] of cases) {
    const { options } = SOUND[of];
    assert.deepEqual(kindsOf({ ...SOUND[of], options: { ...options, air: { ...options.air, rules } } }), [kind]);
  }
});

Deno.test("a VAV unit that takes in only the sum of its rooms' outdoor air starves its worst room", () => {
  const office = draftOf(SOUND.office);
  const byId = new Map(office.air.parts.map((part) => [part.id, part]));
  const units = office.air.parts.filter(({ kind }) => kind === "airHandler");
  const intakes = units.map(({ ports }) => ports.find(({ joins }) => byId.get(joins!)!.system === "outdoor")!);
  const share = thermalView(office).outdoorAir / sumOf(intakes, ({ flow }) => flow);
  for (const intake of intakes) intake.flow *= share;
  assert.ok(kindsOf(office).includes("short-outdoor-air"));
});

Deno.test("a duct over its cap, or short of air, leaves the vents behind it connected and not served", () => {
  for (const damage of ["cap", "flow"]) {
    const house = draftOf(SOUND.crawlspace);
    const duct = longDuct(house);
    if (damage === "cap") duct.velocityCap = 0.1;
    else for (const port of duct.ports) port.flow /= 2;
    const { vents, connected, served } = check(house);
    assert.deepEqual([connected, served], [vents, vents - ventsBehind(house, duct).length]);
  }
});

Deno.test("when corridors and shafts become stores, every office is fed through a room", () => {
  const office = draftOf(SOUND.office);
  assert.ok(check(office).fedThroughRooms <= 0.05);
  // An office beside a shaft may be fed straight from it.
  for (const space of office.spaces) if (["corridor", "lobby", "shaft"].includes(space.use)) space.use = "storage";
  assert.equal(check(office).fedThroughRooms, 1);
});

Deno.test("a return grille counts as near a supply outlet of its room within 1.5 m", () => {
  const office = draftOf(SOUND.office);
  const outlets = SOUND.office.air.parts.filter(isVent).filter(({ system }) => system === "supply");
  const grille = office.air.transfers.find(({ mount }) => mount === "ceiling")!;
  const outlet = outlets.find(({ space }) => space === grille.from)!;
  const shareAt = (distance: number) => {
    grille.body.centre = edit(along3(outlet.body.centre, UP, distance));
    return check({ ...office, air: { ...office.air, transfers: [grille] } }).supplyNearReturn;
  };
  assert.deepEqual([1.49, 1.51].map(shareAt), [1 / outlets.length, 0]);
});

Deno.test("a hood and its duct take no headroom, and a grille in the hood's place does", () => {
  const house = draftOf(SOUND.attic);
  const hood = house.air.parts.find((part) => part.kind === "vent" && part.style === "hood")!;
  const duct = house.air.parts.find(({ id }) => id === hood.ports[0].joins)!;
  Object.assign(hood, { style: "grille" });
  const low = check(house).faults.filter(({ kind }) => kind === "headroom").map(({ ids }) => ids[0]);
  assert.ok(low.includes(hood.id) && low.includes(duct.id), low.join());
});
