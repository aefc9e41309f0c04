import assert from "node:assert/strict";
import { toDxf } from "../../lib/io/dxf/to_dxf.ts";
import { sample } from "./samples.ts";

/** Each entity as its values by group code. */
function entitiesOf(dxf: string): Record<number, string[]>[] {
  const lines = dxf.slice(dxf.indexOf("\nENTITIES\n") + 10).split("\n"), entities: Record<number, string[]>[] = [];
  for (let i = 0; lines[i + 1] !== "ENDSEC"; i += 2) {
    assert.match(lines[i], /^\d+$/);
    if (lines[i] === "0") entities.push({});
    (entities.at(-1)![+lines[i]] ??= []).push(lines[i + 1]);
  }
  return entities;
}

Deno.test("a plan has its walls at true size, a swing for each leaf, room names and duct sizes, each on its layer", () => {
  const office = sample("office"), dxf = toDxf(office, { storey: 0 }), entities = entitiesOf(dxf);
  const on = (layer: string, type: string) => entities.filter((each) => each[8][0] === layer && each[0][0] === type);
  const xs = on("A-WALL", "LWPOLYLINE").flatMap((each) => each[10].map(Number));
  assert(Math.abs(Math.max(...xs) - Math.min(...xs) - 22) < 0.01);
  const walls = new Set(office.walls.filter(({ storey }) => storey === 0).map(({ id }) => id));
  const swings = office.openings.flatMap(({ wall, swing }) => swing && walls.has(wall) ? swing.hinge : []);
  assert.equal(on("A-DOOR", "ARC").length, swings.length + swings.filter((hinge) => hinge === "both").length);
  assert(on("A-AREA-IDEN", "TEXT").some((each) => each[1][0] === "Lobby"));
  assert(on("M-ANNO-TEXT", "TEXT").some((each) => /Ø\d+|\d+×\d+/.test(each[1][0])));
  assert(on("M-HVAC-SUPP", "LWPOLYLINE").length > 0);
  assert.equal(toDxf(office, { storey: 0 }), dxf);
});

Deno.test("a name stays one line of plain text", () => {
  const entities = entitiesOf(toDxf({ ...sample("house"), name: "屋\n0\nEOF ^J %%d \\U+0041" }));
  const titles = entities.filter((each) => each[1]?.[0].startsWith("屋 0 EOF ^ J %%%%%%d \\U+005CU+0041"));
  assert.equal(titles.length, sample("house").storeys.length);
});
