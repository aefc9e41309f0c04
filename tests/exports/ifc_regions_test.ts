import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { boundsAround } from "../../lib/geometry/bounds3.ts";
import type { Vec3 } from "../../lib/geometry/vec3.ts";
import { inspectIfc } from "../../lib/io/ifc/inspect_ifc.ts";
import { readIfc, type ReadIfcOptions } from "../../lib/io/ifc/read_ifc.ts";
import { real, StepWriter, text } from "../../lib/io/ifc/step.ts";
import { foreignFile } from "./foreign_file.ts";

const encode = (value: string) => new TextEncoder().encode(value);

/** A model in millimetres, described in metres. */
function architectsModel() {
  const step = new StepWriter(), add = step.add.bind(step), mm = (metres: number) => real(metres * 1000);
  let count = 0;
  const root = (entity: string, name: string, rest: string) =>
    add(`${entity}('${String(++count).padStart(22, "0")}',$,${text(name)},$,${rest})`);
  const point = (at: number[]) => add(`IFCCARTESIANPOINT((${at.map(mm)}))`);
  const axes = (at: number[], turn = "$,$") => add(`IFCAXIS2PLACEMENT3D(${point(at)},${turn})`);
  const place = (at: number[]) => add(`IFCLOCALPLACEMENT($,${axes(at)})`);
  const direction = (...to: number[]) => add(`IFCDIRECTION((${to.map(real)}))`);
  const context = add(`IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,${axes([0, 0, 0])},$)`);
  const units = add(`IFCUNITASSIGNMENT((${add("IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)")}))`);
  root("IFCPROJECT", "Project", `$,$,$,(${context}),${units}`);
  const shape = (at: number[], kind: string, item: string) =>
    `${place(at)},${
      add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${add(`IFCSHAPEREPRESENTATION(${context},${kind},(${item}))`)}))`)
    }`;
  const polyline = (ring: number[][]) => add(`IFCPOLYLINE((${[...ring, ring[0]].map(point)}))`);
  const swept = (at: number[], ring: number[][], depth: number, turn?: string) => {
    const profile = add(`IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,${polyline(ring)})`);
    const solid = add(`IFCEXTRUDEDAREASOLID(${profile},${axes([0, 0, 0], turn)},${direction(0, 0, 1)},${mm(depth)})`);
    return shape(at, "'Body','SweptSolid'", solid);
  };
  const within = (storey: string, made: string) => (root("IFCRELAGGREGATES", "", `${storey},(${made})`), made);
  return {
    add,
    mm,
    point,
    polyline,
    box: (at: number[], [x, y, z]: number[]) => swept(at, [[0, 0], [x, 0], [x, y], [0, y]], z),
    gable: (at: number[], [x, y]: number[], eaves: number, ridge: number) =>
      swept(
        at,
        [[0, 0], [y, 0], [y, eaves], [y / 2, ridge], [0, eaves]],
        x,
        `${direction(1, 0, 0)},${direction(0, 1, 0)}`,
      ),
    footprint: (at: number[], ...curves: string[]) =>
      shape(at, "'FootPrint','GeometricCurveSet'", add(`IFCGEOMETRICCURVESET((${curves}))`)),
    storey: (name: string, z: number) =>
      root("IFCBUILDINGSTOREY", name, `$,${place([0, 0, z])},$,$,.ELEMENT.,${mm(z)}`),
    space: (storey: string, name: string, drawn = "$,$", kind = "INTERNAL") =>
      within(storey, root("IFCSPACE", name, `$,${drawn},$,.ELEMENT.,.${kind}.,$`)),
    element: (storey: string, entity: string, drawn: string) => within(storey, root(entity, "", `$,${drawn},$,$`)),
    height: (space: string, metres: number) => {
      const quantity = add(`IFCQUANTITYLENGTH('Height',$,$,${mm(metres)},$)`);
      const set = root("IFCELEMENTQUANTITY", "Qto_SpaceBaseQuantities", `$,(${quantity})`);
      root("IFCRELDEFINESBYPROPERTIES", "", `(${space}),${set}`);
    },
    /** The least and the greatest corner of the region, to 1 cm. */
    async region(options: ReadIfcOptions = {}) {
      const header = ["FILE_DESCRIPTION((''),'2;1')", "FILE_NAME('','',(''),(''),'','','')", "FILE_SCHEMA(('IFC4'))"];
      const { volume } = await readIfc(encode(step.finish(header)), options);
      const corners = volume.shape === "mesh"
        ? volume.indices.map((i) => volume.positions.slice(3 * i, 3 * i + 3))
        : volume.shape === "prism"
        ? volume.outline.outer.flatMap((at) => [[...at, volume.base], [...at, volume.base + volume.height]])
        : [];
      const { min, max } = boundsAround(corners as unknown as Vec3[]);
      return [...min, ...max].map((value) => Math.round(value * 100) / 100 + 0);
    },
  };
}

Deno.test("a zipped file, one with comments, and one with * for $ read as the plain one does", async () => {
  const plain = foreignFile({ hole: 0 }), source = new TextDecoder().decode(plain), expected = await inspectIfc(plain);
  assert.deepEqual([expected.connected, expected.clashes.length], [2, 1]);
  const forms = [
    zipSync({ "model/Hall.IFC": plain, "__MACOSX/model/._Hall.IFC": encode("x"), "brick.png": encode("x") }),
    encode(`\ufeff/* Zoë's export */\r\n/***${" licence".repeat(1000)} ***/ ${source}/* end */`),
    encode(source.replace("DATA;", "DATA;/* the architect's #1=IFCWALL(); */")),
    encode(source.replace(/(?<!SIUNIT.*)(?<=[(,])\$(?=[,)])/g, "*")),
  ];
  for (const bytes of forms) assert.deepEqual(await inspectIfc(bytes), expected);
  const { obstacles } = await readIfc(encode(source.replace("'Column'", "'2*3 /* it''s */'")));
  assert.match(obstacles[1].name, /^2\*3 \/\* it's \*\/ /);
});

Deno.test("a zip file without exactly one whole model is refused with the reason", async () => {
  const plain = foreignFile();
  await assert.rejects(inspectIfc(zipSync({ "a.ifc": plain, "b.ifc": plain })), /several models: "a.ifc".*"b.ifc"/);
  await assert.rejects(inspectIfc(zipSync({ "a.ifcxml": plain })), /no .ifc file/);
  await assert.rejects(inspectIfc(zipSync({ "a.ifc": plain }).subarray(0, 500)), /cannot be unpacked/);
});

Deno.test("a space with only a footprint is that outline, whatever kind of curve draws it", async () => {
  const m = architectsModel(), ground = m.storey("Ground", 0), square = [[0, 0], [8, 0], [8, 6], [0, 6]];
  const list = (points: number[][]) => `(${points.map((at) => `(${at.map(m.mm)})`)})`;
  const indexed = (points: number[][], segments: string) =>
    m.add(`IFCINDEXEDPOLYCURVE(${m.add(`IFCCARTESIANPOINTLIST${points[0].length}D(${list(points)})`)},${segments},$)`);
  const raised = square.map((at) => [...at, 0]);
  const curves: Record<string, [string[], number[]]> = {
    polyline: [[m.polyline(square)], [8, 6]],
    "polyline in 3D": [[m.polyline(raised)], [8, 6]],
    "with a column": [[m.polyline([[1, 1], [2, 1], [2, 2]]), m.polyline(square)], [8, 6]],
    indexed: [[indexed([...square, square[0]], "$")], [8, 6]],
    "indexed in 3D": [[indexed([...raised, raised[0]], "$")], [8, 6]],
    "in loose lines": [
      square.map((at, i) => m.add(`IFCPOLYLINE((${m.point(at)},${m.point(square[(i + 1) % 4])}))`)),
      [],
    ],
    apse: [[indexed([...square, [11, 3]], "(IFCLINEINDEX((3,4,1,2)),IFCARCINDEX((2,5,3)))")], [11, 6]],
    circle: [[m.add(`IFCCIRCLE(${m.add(`IFCAXIS2PLACEMENT2D(${m.point([4, 4])},$)`)},${m.mm(4)})`)], [8, 8]],
  };
  for (const [name, [drawn]] of Object.entries(curves)) {
    m.height(m.space(ground, name, m.footprint([10, 20, 1], ...drawn)), 3.5);
  }
  for (const [name, [, [x, y]]] of Object.entries(curves)) {
    if (x === undefined) {
      await assert.rejects(m.region({ spaces: [name] }), /neither a body nor a closed footprint/);
      continue;
    }
    const found = await m.region({ spaces: [name] }), expected = [10, 20, 1, 10 + x, 20 + y, 4.5];
    // Arcs are drawn as chords.
    assert(found.every((value, i) => Math.abs(value - expected[i]) < 0.2), `${name}: ${found}`);
  }
});

Deno.test("a footprint without a height takes that of its walls, or else reaches the next storey", async () => {
  const m = architectsModel(), ground = m.storey("Ground", 0), outline = m.polyline([[0, 0], [8, 0], [8, 8], [0, 8]]);
  m.space(ground, "Hall", m.footprint([0, 0, 0], outline));
  m.space(ground, "Undrawn");
  await assert.rejects(m.region(), /Hall .* only a 2D footprint, and no .* gives its height/);
  m.storey("First", 6);
  assert.deepEqual(await m.region(), [0, 0, 0, 8, 8, 6]);
  m.element(ground, "IFCWALL", m.box([0, -0.2, 0], [24, 0.2, 5]));
  m.element(ground, "IFCWALL", m.box([24, 0, 0], [0.2, 24, 3]));
  assert.deepEqual(await m.region(), [0, 0, 0, 8, 8, 5]);
  await assert.rejects(m.region({ spaces: ["Undrawn"] }), /Undrawn .* neither a body nor a closed footprint/);
});

Deno.test("the largest room is no roof, attic or garden", async () => {
  type Model = ReturnType<typeof architectsModel>;
  const above = async (name: string, draw: (m: Model) => string, roofed: boolean, kind?: string) => {
    const m = architectsModel(), ground = m.storey("Ground", 0), top = m.storey("Top", 3);
    m.space(ground, "1", m.box([0, 0, 0], [12, 10, 2.7]));
    m.space(ground, "2", m.box([12, 0, 0], [8, 10, 2.7]));
    m.space(top, name, draw(m), kind);
    if (roofed) m.element(top, "IFCSLAB", m.box([0, 0, 8], [20, 10, 0.2]));
    return (await m.region())[2] > 0;
  };
  const box = (m: Model) => m.box([0, 0, 3], [20, 10, 3]);
  assert(await above("3", box, true));
  assert(await above("3", (m) => m.gable([0, 0, 3], [20, 10], 3, 5), true));
  assert(!await above("3", (m) => m.gable([0, 0, 3], [20, 10], 0.5, 4), true));
  assert(!await above("3", box, false));
  assert(!await above("Dachboden-1", box, true));
  assert(!await above("3", box, true, "EXTERNAL"));
});

Deno.test("storey 0 has rooms, and its height is theirs and not a shaft's", async () => {
  const m = architectsModel(), datum = m.storey("Datum", 0), ground = m.storey("Ground", 0.5);
  m.storey("Ceiling", 3.2);
  const first = m.storey("First", 3.5);
  m.element(datum, "IFCWALL", m.box([0, 0, 0], [10, 0.3, 0.5]));
  m.space(ground, "Office", m.box([0, 0, 0.5], [10, 8, 2.7]));
  m.space(ground, "Lift", m.box([10.2, 0, -1], [2, 2, 20]));
  m.space(ground, "Filed wrongly", m.box([0, 0, 6.5], [4, 12, 2.7]));
  for (const y of [0, 7.8]) m.element(first, "IFCWALL", m.box([0, y, 3.5], [10, 0.2, 2.7]));
  m.element(first, "IFCWALL", m.box([10, 0, 3.5], [0.2, 2, 15]));
  assert.deepEqual(await m.region({ storey: 0 }), [0, 0, 0.5, 12.2, 8, 3.2]);
  assert.deepEqual(await m.region({ storey: 1 }), [0, 0, 3.5, 10.2, 8, 6.2]);
  await assert.rejects(m.region({ storey: 2 }), /It has 0 "Ground", 1 "First"\./);
});
