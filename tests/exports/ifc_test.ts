import assert from "node:assert/strict";
import * as fc from "fast-check";
import proj4 from "proj4";
import { check } from "../../lib/check/check.ts";
import { generate } from "../../lib/generate/generate.ts";
import { meshBounds } from "../../lib/geometry/faces.ts";
import { lerp3 } from "../../lib/geometry/vec3.ts";
import { readFootprints } from "../../lib/io/footprints/read_footprints.ts";
import { encodeGlobalId } from "../../lib/io/ifc/global_id.ts";
import { inspectIfc } from "../../lib/io/ifc/inspect_ifc.ts";
import { type IfcModel, withIfc } from "../../lib/io/ifc/reading/ifc_model.ts";
import { Relations } from "../../lib/io/ifc/reading/relations.ts";
import { real, text } from "../../lib/io/ifc/step.ts";
import { toIfc } from "../../lib/io/ifc/to_ifc.ts";
import { isMover, isVent } from "../../lib/model/air.ts";
import type { Building } from "../../lib/model/building.ts";
import { plotDucts } from "../../lib/plot/plot_ducts.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { sample, SAMPLES } from "./samples.ts";

const bytesOf = (building: Building) => new TextEncoder().encode(toIfc(building));
const reading = <T>(building: Building, read: (model: IfcModel) => T) => withIfc(bytesOf(building), read);
const globalIds = (ifc: string) => Array.from(ifc.matchAll(/^#\d+=\w+\('([0-3][\w$]{21})',\$/gm), ([, id]) => id);

Deno.test("numbers and text take STEP's own forms", async () => {
  assert.deepEqual([0, -0, 1, 1e-7, 1e21, -2.5e-9].map(real), ["0.", "0.", "1.", "1.E-7", "1.E+21", "-2.5E-9"]);
  assert.equal(text("Ä's \\ 😀\n"), "'\\X2\\00C4\\X0\\''s \\\\ \\X4\\0001F600\\X0\\\\X2\\000A\\X0\\'");
  assert.throws(() => real(NaN), RangeError);
  const exact = (value: number) => /^-?\d+\.\d*(E[+-]\d+)?$/.test(real(value)) && Number(real(value)) === value;
  await fc.assert(fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), exact), { seed: 1, numRuns: 1000 });
});

Deno.test("a GlobalId is 128 bits in IFC's base 64", () => {
  assert.equal(encodeGlobalId(0x01234567, 0x89abcdef, 0x01234567, 0x89abcdef), "018qLdYQlDxm4ZHMU9gytl");
  assert.equal(encodeGlobalId(-1, -1, -1, -1), `3${"$".repeat(21)}`);
});

Deno.test("a building always gives the same text, and two buildings share no GlobalId", () => {
  const house = sample("house"), ifc = toIfc(house);
  assert.equal(toIfc(generate(SAMPLES.house)), ifc);
  assert.equal(toIfc(JSON.parse(JSON.stringify(house))), ifc);
  assert(!ifc.includes(`${new Date().getFullYear()}-`) && /^[ -~\n]*$/.test(ifc));
  const sibling = generate({ ...SAMPLES.house, seed: 4 });
  const ids = [ifc, ...[sibling, sample("office"), sample("factory"), sample("region")].map(toIfc)].flatMap(globalIds);
  assert(ids.length > 3000);
  assert.equal(new Set(ids).size, ids.length);
});

Deno.test("what is left of a building keeps its GlobalIds through edits, a new name and another router", async () => {
  const house = sample("house");
  const byName = (building: Building) =>
    reading(building, (model) => {
      const products = model.all("IfcElement", "IfcSpatialElement", "IfcProject");
      return new Map(products.map((it) => [`${it.class} ${it.Tag ?? it.Description ?? it.Elevation}`, it.GlobalId]));
    });
  const before = await byName(house);
  const air = { ...house.air, parts: house.air.parts.slice(1) };
  const edited = { ...house, name: "Other", air, walls: house.walls.toReversed(), furniture: house.furniture.slice(1) };
  const after = await byName(edited);
  assert.equal(after.size, before.size - 2);
  for (const [name, id] of after) assert.equal(id, before.get(name), name);
  const rerouted = await byName(generate({ ...SAMPLES.house, name: "Other", router: "jog" }));
  for (const { id } of house.walls) assert.equal(rerouted.get(`IfcWall ${id}`), before.get(`IfcWall ${id}`) ?? "none");
  // Ports, types, property sets and relationships keep theirs too.
  assert.deepEqual(globalIds(toIfc({ ...house, name: "Other" })), globalIds(toIfc(house)));
});

Deno.test("the uncut box of every element holds it, and is its own box where it stands square", async () => {
  await reading(sample("house"), (model) => {
    for (const element of model.all("IfcWall", "IfcSlab", "IfcWindow", "IfcFurniture", "IfcMember")) {
      const uncut = model.uncutBoundsOf(element)!;
      const { min, max } = meshBounds(model.meshesOf(element));
      const slack = [0, 1, 2].flatMap((axis) => [min[axis] - uncut.min[axis], uncut.max[axis] - max[axis]]);
      assert(Math.min(...slack) > -1e-4, element.Tag);
      if (element.class === "IfcWindow") assert(Math.max(...slack) < 1e-4, element.Tag);
    }
  });
});

Deno.test("web-ifc reads back every element, in its place in the spatial tree", async () => {
  const house = sample("house");
  await reading(house, (model) => {
    const relations = new Relations(model);
    const products = new Map(
      model.all("IfcElement", "IfcSpace").filter((each) => each.class !== "IfcOpeningElement")
        .map((each) => [each.Tag ?? each.Description, each]),
    );
    for (const { id, storey, space, category, kind } of solidsOf(house)) {
      const product = products.get(id)!;
      assert(model.bodiesOf(product).length, `${id} has no body`);
      assert.equal(relations.holderOf(product, "IfcSpace")?.Description, space, id);
      if (!space) assert.equal(relations.levelOf(product), storey, id);
      if (category !== "walls" && kind !== "segment") continue;
      assert.equal(model.get(model.get(product.Representation).Representations[0]).RepresentationType, "SweptSolid");
    }
    const counts = ["IfcRelFillsElement", "IfcDistributionPort", "IfcDistributionSystem"].map((name) =>
      model.all(name).length
    );
    assert.deepEqual(counts, [
      house.openings.filter(({ kind }) => kind !== "archway").length,
      house.air.parts.flatMap(({ ports }) => ports).length,
      house.air.networks.length,
    ]);
    const bounded = new Set(model.all("IfcRelSpaceBoundary").map(({ RelatingSpace }) => RelatingSpace));
    assert.equal(bounded.size, house.spaces.length);
  });
});

Deno.test("zones, fire ratings, capacities, grilles and plenum inlets are in the file", async () => {
  const office = sample("office");
  const { zones, transfers, parts } = office.air;
  await reading(office, (model) => {
    const relations = new Relations(model);
    const byTag = new Map(model.all("IfcElement").map((each) => [each.Tag, each]));
    const groups = model.all("IfcRelAssignsToGroup").filter((it) => model.get(it.RelatingGroup).class === "IfcZone");
    assert(zones.length > 1 && transfers.length > 1);
    assert.deepEqual(
      groups.map((
        it,
      ) => [model.get(it.RelatingGroup).Name, ...it.RelatedObjects.map((id: number) => model.get(id).Description)]),
      zones.map(({ name, spaces }) => [name, ...spaces]),
    );
    for (const { id, fireRating } of office.walls) {
      assert.equal(
        relations.valueOf(byTag.get(id)!, "Pset_WallCommon", "FireRating"),
        fireRating && `${fireRating} min`,
      );
    }
    for (const { id, from } of transfers) {
      const grille = byTag.get(id)!;
      const found = [grille.class, grille.ObjectType, relations.holderOf(grille, "IfcSpace")?.Description];
      assert.deepEqual(found, ["IfcAirTerminal", "transfer", from]);
    }
    const damper = byTag.get(parts.find(({ kind }) => kind === "fireDamper")!.id)!;
    const { fireRating } = office.walls.find(({ kind }) => kind === "core")!;
    assert.equal(relations.valueOf(damper, "Pset_DamperTypeFireDamper", "FireResistanceRating"), `${fireRating} min`);
    const { id, capacity } = parts.filter(isMover).find(({ kind }) => kind === "airHandler")!;
    assert(
      Math.abs(relations.valueOf(byTag.get(id)!, "Ductwright_AirMover", "CoolingCapacity") - capacity!.cooling) < 0.1,
    );
    assert.equal(byTag.get(parts.filter(isVent).find(({ plenum }) => plenum)!.id)!.ObjectType, "plenum");
  });
});

Deno.test("a furnace has its outdoor unit, and its flue and the hood are systems that say so", async () => {
  await reading(sample("house"), (model) => {
    assert.equal(model.all("IfcCondenser").length, 1);
    assert.deepEqual(model.all("IfcDistributionSystem").flatMap((it) => it.Description ?? []).sort(), ["flue", "hood"]);
  });
});

Deno.test("inspectIfc counts what check counts", async () => {
  for (const type of ["house", "office", "factory", "region"] as const) {
    const expected = check(sample(type)), found = await inspectIfc(bytesOf(sample(type)));
    for (
      const key of [
        "vents",
        "connected",
        "connectedBeforeRepair",
        "supplyVents",
        "supplyConnected",
        "airMovers",
        "bends",
      ] as const
    ) {
      assert.equal(found[key], expected[key], `${type} ${key}`);
    }
    for (const key of ["ductLength", "floorArea"] as const) {
      assert(Math.abs(found[key] - expected[key]) < 0.02, `${type} ${key}`);
    }
    assert.deepEqual([found.foreign, found.faults], [false, []]);
  }
});

Deno.test("plotDucts gives the length of duct that check does", () => {
  for (const type of ["house", "office", "factory"] as const) {
    const [, metres] = JSON.stringify(plotDucts(sample(type)).layout).match(/([\d,]+) m of duct/)!;
    assert.equal(Number(metres.replaceAll(",", "")), Math.round(check(sample(type)).ductLength), type);
  }
});

Deno.test("each wrap is tied to its duct, by a relationship that IFC4 has not deprecated", async () => {
  await reading(sample("region"), (model) => {
    const wraps = model.all("IfcCovering");
    const ducts = new Map(model.all("IfcRelConnectsElements").map((it) => [it.RelatedElement, it.RelatingElement]));
    assert(wraps.length > 0);
    for (const { id, Tag } of wraps) assert.equal(`${model.get(ducts.get(id)).Tag}/wrap`, Tag);
    assert.deepEqual(model.all("IfcRelCoversBldgElements"), []);
  });
});

Deno.test("in our own file, a post through a duct unconnects the vents that check says it does", async () => {
  const house = sample("house");
  const duct = house.air.parts.findLast(({ kind, ports }) => kind === "segment" && !ports[0].direction[2])!;
  const [x, y, z] = lerp3(duct.ports[0].at, duct.ports[1].at, 0.5);
  const post = {
    id: "post",
    storey: duct.storey,
    kind: "post",
    from: [x, y, z - 0.3],
    to: [x, y, z + 0.3],
    width: 0.05,
    depth: 0.05,
    material: "timber",
  } as const;
  const broken = { ...house, members: [...house.members, post] }, found = await inspectIfc(bytesOf(broken));
  assert(found.connected < found.vents);
  assert.equal(found.connected, check(broken).connected);
  assert.deepEqual([found.faults[0].kind, found.faults.at(-1)!.cause, found.clashes], ["clash", "clash", []]);
});

Deno.test("a house on a GeoJSON outline lands on it, in either hemisphere and at the edge of a zone", async () => {
  for (const [longitude, latitude, zone] of [[17.99, 59.3, "33"], [-70.6, -33.4, "19 +south"]] as const) {
    const stretch = 111_000 * Math.cos(latitude * Math.PI / 180);
    const ring = [[0, 0], [9.6, 7.2], [4.2, 14.4], [-5.4, 7.2], [0, 0]].map((
      [x, y],
    ) => [longitude + x / stretch, latitude + y / 111_000]);
    const [footprint] = await readFootprints({ type: "Polygon", coordinates: [ring] });
    await reading(generate({ type: "house", storeys: 1, footprint }), (model) => {
      const [{ Eastings, Northings, XAxisAbscissa: cos, XAxisOrdinate: sin, Scale, TargetCRS }] = model.all(
        "IfcMapConversion",
      );
      assert.equal(model.get(TargetCRS).Name, latitude > 0 ? "EPSG:32633" : "EPSG:32719");
      assert.equal(Scale, 1);
      const corners = model.all("IfcWall").flatMap((wall) => model.bodiesOf(wall)).flatMap((body) => body.corners)
        .map(([x, y]) => [Eastings + Scale * (x * cos - y * sin), Northings + Scale * (x * sin + y * cos)]);
      for (const point of ring) {
        const [east, north] = proj4(`+proj=utm +zone=${zone} +datum=WGS84`, point);
        assert(corners.some(([x, y]) => Math.hypot(x - east, y - north) < 0.1), `no corner at ${point}`);
      }
    });
  }
});
