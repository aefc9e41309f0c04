import assert from "node:assert/strict";
import { areaOf, rectangle } from "../../lib/geometry/polygon.ts";
import { corridorsOf } from "../../lib/io/building/corridors.ts";
import { dwellingsOf } from "../../lib/io/building/dwellings.ts";
import { useOfNames } from "../../lib/io/building/room_names.ts";
import { validBuilding } from "../../lib/model/validate.ts";
import { type Building, furnish, readBuilding, thermalView, toGlb, toHtml, toSvg } from "../../mod.ts";
import { architectFile, flat, globalIdOf, space } from "./architect_file.ts";

const near = (a: number, b: number, slack = 1e-3) => assert.ok(Math.abs(a - b) <= slack, `${a} is not ${b}`);
const roomOf = ({ spaces }: Building, name: string) => spaces.find((room) => room.name.startsWith(name))!;
const usesOf = ({ spaces }: Building) => spaces.map(({ use }) => use);

Deno.test("rooms, neighbours and wall thicknesses come from the geometry, wherever the model lies", async () => {
  for (const setting of [{}, { origin: [2_600_000, 1_200_000, 412.5], angle: 0.5 } as const]) {
    const building = await readBuilding(architectFile(flat(), setting));
    assert.deepEqual(usesOf(building), ["living", "bedroom", "hall", "kitchen", "bathroom"]);
    assert.deepEqual(new Set(building.spaces.map(({ dwelling }) => dwelling)), new Set(["1"]));
    const [living, bedroom, hall] = building.spaces;
    near(areaOf(living.outline), 6 * 2.9, 0.01);
    near(living.height, 2.6);
    assert.equal(living.axis, 0);
    near(areaOf(building.storeys[0].outline), 10.6 * 7.6, 0.02);
    const own = building.walls.filter(({ left, right }) => left === living.id || right === living.id);
    assert.deepEqual(own.map(({ right }) => right).sort(), [bedroom.id, hall.id, undefined, undefined]);
    for (const { kind, thickness } of own) near(thickness, kind === "outside" ? 0.3 : 0.1);
    const window = building.openings.find(({ kind }) => kind === "window")!;
    assert.deepEqual([window.width, window.sill, window.height], [2, 0.9, 1.2]);
    assert.equal(building.openings.filter(({ kind }) => kind === "door").length, 4);
  }
});

Deno.test("a model with no spaces has its rooms between its walls, and their uses from their fittings", async () => {
  const toilet = {
    class: "IFCSANITARYTERMINAL",
    name: "Pan",
    predefined: "TOILETPAN",
    box: [9, 6, 0, 9.4, 6.6, 0.4],
  } as const;
  const building = await readBuilding(architectFile([...flat([]), toilet]));
  const areas = building.spaces.map(({ outline }) => areaOf(outline)).sort((a, b) => a - b);
  [3.9 * 2.5, 3.9 * 2.9, 14, 15, 6 * 2.9].forEach((area, i) => near(areas[i], area, 0.01));
  assert.deepEqual(usesOf(building).sort(), ["corridor", "office", "office", "office", "toilets"]);
  assert.equal(building.source!.report.guessed.length, 5);
});

Deno.test("tall spaces, duplicates, gardens and roofs do no harm, and the report names what was dropped", async () => {
  const [, ...others] = flat();
  const building = await readBuilding(architectFile([
    space("Wohnen", -0.15, -0.15, 0, 6.05, 2.95, 4),
    ...others,
    space("Gross area", -0.3, -0.3, 0, 10.3, 7.3, 2.6),
    space("Garten", 0, -9, 0, 10, -1, 3),
    space("Roof", 0, 0, 2.8, 10, 7, 5),
    { class: "IFCBEAM", name: "Broken beam" },
  ]));
  assert.deepEqual(building.storeys.map(({ kind }) => kind), ["floor", "roof"]);
  near(roomOf(building, "Wohnen").height, 2.6);
  near(areaOf(roomOf(building, "Wohnen").outline), 6 * 2.9, 0.01);
  const dropped = building.source!.report.dropped.map(({ what }) => what.split(" ")[0]);
  assert.deepEqual(dropped.sort(), ["Broken", "Garten", "Gross", "Roof"]);
});

Deno.test("the terrace between a parapet and a storey that is set back is no room", async () => {
  const parapet = ([[-3, -3, 13, -2.8], [-3, 9.8, 13, 10], [-3, -3, -2.8, 10], [12.8, -3, 13, 10]] as const).map((
    [west, south, east, north],
  ) => ({ class: "IFCWALL", name: "Parapet", box: [west, south, 0, east, north, 1.1] } as const));
  const { spaces, storeys } = await readBuilding(architectFile([...flat(), ...parapet]));
  assert.equal(spaces.length, 5);
  near(areaOf(storeys[0].outline), 10.6 * 7.6, 0.02);
});

Deno.test("the centrelines of a corridor that rings a core meet at its corners", () => {
  const outline = { outer: rectangle([0, 0], [24, 16]), holes: [rectangle([3, 3], [21, 13]).toReversed()] };
  const ends = corridorsOf([{ use: "corridor", outline, axis: 0 }]).flat().map((at) =>
    at.map((x) => x.toFixed(1)).join()
  );
  assert.deepEqual(ends.sort(), ["1.5,1.5", "1.5,14.5", "22.5,1.5", "22.5,14.5"].flatMap((corner) => [corner, corner]));
});

Deno.test("storeys follow the floors of the spaces, and a ceiling gives a void", async () => {
  const ceiling = {
    class: "IFCCOVERING",
    name: "Ceiling",
    predefined: "CEILING",
    box: [0, 3, 2.4, 10, 4.4, 2.42],
  } as const;
  const building = await readBuilding(architectFile([...flat(undefined, 3), ceiling, ...flat(undefined, 2.5, 3.2)]));
  assert.deepEqual(building.storeys.map(({ elevation }) => elevation), [0, 3.2, 5.9]);
  const { height, voidDepth } = roomOf(building, "Flur");
  assert.deepEqual([height, voidDepth], [2.4, 0.6]);
  assert.equal(new Set(building.spaces.map(({ dwelling }) => dwelling)).size, 2);
});

Deno.test("true north turns the sun on a real window", async () => {
  const sunWith = async (north: [number, number]) =>
    thermalView(await readBuilding(architectFile(flat(), { north }))).rooms[0].gains.sun;
  assert.ok(await sunWith([0, 1]) > 2 * await sunWith([0, -1]));
});

Deno.test("names give uses in many languages, and the longest word decides", () => {
  const expected = {
    "Master Bath": "bathroom",
    Kinderzimmer: "bedroom",
    Waschküche: "utility",
    Teeküche: "kitchenette",
    Großraumbüro: "openOffice",
    openOffice: "openOffice",
    "Half bath": "wc",
    balcony: "outdoors",
    "Salle de bains": "bathroom",
    "Sala de juntas": "meeting",
    Slaapkamer: "bedroom",
    Kjøkken: "kitchen",
    Förråd: "storage",
    "Спальня 2": "bedroom",
    "Roof store": "storage",
    Balkon: "outdoors",
    "Room 12": undefined,
    Badminton: undefined,
  };
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((name) => [name, useOfNames([name])])), expected);
});

Deno.test("a WC, a kitchenette and a utility room have one use in a home, and another in a workplace", async () => {
  const read = async (names: string[], ...more) => usesOf(await readBuilding(architectFile([...flat(names), ...more])));
  const home = ["Living", "Laundry", "Hall", "Kitchenette", "Toilet"];
  assert.deepEqual(await read(home), ["living", "utility", "hall", "kitchen", "wc"]);
  const shower = { class: "IFCSANITARYTERMINAL", name: "Tray", predefined: "SHOWER", box: [9, 6, 0, 9.8, 6.8, 0.1] };
  assert.equal((await read(home, shower))[4], "bathroom");
  assert.deepEqual(
    await read(["Open plan office", "Utility", "Hall", "Kitchenette", "WC"]),
    ["openOffice", "storage", "corridor", "kitchenette", "toilets"],
  );
});

Deno.test("a corridor that leads to two kitchens belongs to no dwelling", () => {
  const uses = ["corridor", "corridor", "kitchen", "bedroom", "living", "kitchen", "bathroom"] as const;
  const links = ["01", "12", "13", "04", "45", "46"].map(([a, b]) => [a, b] as const);
  const found = dwellingsOf(uses.map((use, i) => ({ id: String(i), use })), links);
  assert.deepEqual(uses.map((_, i) => found.get(String(i))), [undefined, 1, 1, 1, 2, 2, 2]);
});

Deno.test("the user overrides a room by name or GlobalId, and a wrong name or option is refused", async () => {
  const file = architectFile(flat());
  const building = await readBuilding(file, { rooms: { Wohnen: { airflow: 30 }, [globalIdOf(1)]: { use: "office" } } });
  assert.deepEqual([building.spaces[0].airflow, building.spaces[1].use], [0.03, "office"]);
  await assert.rejects(readBuilding(file, { rooms: { Wonen: { use: "office" } } }), /no room "Wonen".*Wohnen/);
  await assert.rejects(readBuilding(file, { rooms: { Bad: { use: "spa" as never } } }), /rooms\.Bad\.use/);
  await assert.rejects(readBuilding(file, { units: [{ room: "Bad", at: [0, 0] }] }), /is not in "Bad"/);
  await assert.rejects(readBuilding(file, { doors: {} }), /has no option "doors"/);
  await assert.rejects(readBuilding(architectFile(flat([]).slice(0, 2))), /enclose no room/);
});

Deno.test("a building that was read saves whole, and is shown with the architect's own elements", async () => {
  const building = await readBuilding(
    architectFile([...flat(), { class: "IFCCOLUMN", name: "<Pier>", box: [3, 1, 0, 3.3, 1.3, 2.6] }]),
  );
  const text = JSON.stringify(building);
  assert.equal(JSON.stringify(validBuilding(JSON.parse(text), "saved")), text);
  assert.throws(() => furnish(building), /takes only air/);
  assert.match(toSvg(building), /Wohnen/);
  assert.ok(new TextDecoder().decode(await toGlb(building)).includes("<Pier>"));
  assert.ok(!(await toHtml(building)).includes("<Pier>"));
});

const edited = (from: string, to: string) =>
  new TextEncoder().encode(new TextDecoder().decode(architectFile(flat())).replace(from, to));

Deno.test("a model in millimetres that calls them metres is refused for its size", async () => {
  await assert.rejects(readBuilding(edited(".MILLI.", "$")), { name: "Refusal", message: /10000 m across.*unit/ });
});

Deno.test("a header that names its program with no text does no harm", async () => {
  const { spaces } = await readBuilding(edited("(''),'','','')", "(''),'',#1,'')"));
  assert.equal(spaces.length, 5);
});

Deno.test("a north that is no direction counts as not given", async () => {
  const { site } = await readBuilding(edited("IFCDIRECTION((0.,1.))", "IFCDIRECTION(($,1.))"));
  assert.equal(site.angle, 0);
});
