import assert from "node:assert/strict";
import { areaOf, boundsOf, polygonOf } from "../../lib/geometry/polygon.ts";
import { readFootprints } from "../../lib/io/footprints/read_footprints.ts";
import { loadOptions } from "../../lib/io/option_files.ts";
import { scratch } from "../scratch.ts";

const box = (x, y, dx, dy) => [[x, y], [x + dx, y], [x + dx, y + dy], [x, y + dy], [x, y]];
const polygon = (ring, crs?) => ({
  type: "Polygon",
  coordinates: [ring],
  ...crs && { crs: { type: "name", properties: { name: crs } } },
});
const feature = (geometry, properties = {}, id?) => ({ type: "Feature", id, properties, geometry });
const collection = (...features) => ({ type: "FeatureCollection", features });
const refusal = (message) => ({ name: "Refusal", message });

// At 60° north a degree is 55,800 m of longitude and 111,412 m of latitude on WGS 84.
const RING = box(25, 60, 12 / 55_800, 10 / 111_412);

async function assertSize(source, [width, depth], options = {}, within = 0.005) {
  const footprints = await readFootprints(source, options), { min, max } = boundsOf(footprints[0].outer);
  assert.equal(footprints.length, 1);
  assert.equal(footprints[0].outer.length, 4);
  assert.ok(Math.hypot(max[0] - min[0] - width, max[1] - min[1] - depth) < within, `${min} to ${max}`);
}

Deno.test("every way of saving one outline gives 12 by 10 m", async () => {
  const point = feature({ type: "Point", coordinates: [25, 60] });
  const path = feature({ type: "LineString", coordinates: RING.slice(0, 4) });
  const roundabout = feature({ type: "LineString", coordinates: RING }, { highway: "primary" });
  for (
    const source of [
      polygon(RING),
      feature(polygon(RING), null),
      collection(point, path, roundabout, feature(null), feature(polygon(RING))),
      { type: "MultiPolygon", coordinates: [[RING]] },
      { type: "LineString", coordinates: RING },
      { type: "GeometryCollection", geometries: [point.geometry, polygon(RING)] },
      polygon(RING.toReversed()),
      polygon(RING.slice(0, -1)),
      polygon(RING.map((point, i) => [...point, 30 + i])),
      polygon(RING, "urn:ogc:def:crs:OGC:1.3:CRS84"),
      polygon(RING, "urn:ogc:def:crs:EPSG::4258"),
      box(0, 0, 12, 10),
    ]
  ) await assertSize(source, [12, 10]);
});

Deno.test("a file may start with a byte-order mark", async () => {
  using folder = scratch();
  await assertSize(folder.write("a.geojson", `\ufeff${JSON.stringify(polygon(RING), null, 1)}\r\n`), [12, 10]);
});

Deno.test("projected coordinates become ground metres", async () => {
  // Web Mercator doubles lengths at 60°, and the ellipsoid adds 0.25 % and 0.08 %.
  const mercator = box(2_782_987, 8_399_738, 24, 20);
  await assertSize(polygon(mercator, "EPSG:3857"), [12.03, 10.008]);
  await assertSize(polygon(mercator), [12.03, 10.008], { crs: "epsg:900913" });
  // New York's state plane is in US feet. Its grid is turned a little from north here.
  await assertSize(polygon(box(984_250, 200_000, 40, 30), "urn:ogc:def:crs:EPSG::2263"), [12.192, 9.144]);
  await assertSize(polygon(box(0, 0, 40, 30)), [12.192, 9.144], { crs: "Feet" });
  // The Dutch grid has its origin at the tower of Amersfoort.
  const [{ geo }] = await readFootprints(polygon(box(154_994, 462_995, 12, 10), "urn:ogc:def:crs:EPSG::28992"));
  assert.ok(Math.hypot(geo.longitude - 5.38721, geo.latitude - 52.15517) < 2e-5);
});

Deno.test("coordinates that could be read in two ways are refused, with the option that settles it", async () => {
  for (
    const source of [
      polygon(box(0, 0, 12, 10)),
      polygon(box(2_782_987, 8_399_738, 24, 20)),
      polygon(box(0, 0, 12, 10), "EPSG:4326"),
      polygon(RING, "EPSG:28992"),
      polygon(RING, "EPSG:123456"),
      polygon(box(40, -120, 0.0001, 0.0001)),
      box(2_782_987, 8_399_738, 24, 20),
      RING,
    ]
  ) await assert.rejects(readFootprints(source), refusal(/--crs/));
});

Deno.test("a courtyard is kept", async () => {
  const source = { type: "Polygon", coordinates: [box(0, 0, 30, 30), box(10, 10, 10, 10)] };
  const [{ outer, holes }] = await readFootprints(source, { crs: "m" });
  assert.equal(areaOf(polygonOf(outer, holes)), 800);
});

Deno.test("each outline has an id of its own, and a file with several lists them", async () => {
  using folder = scratch();
  const one = polygon(RING), two = { type: "MultiPolygon", coordinates: [[RING], [RING]] };
  const footprint = folder.write(
    "a.geojson",
    collection(feature(one, {}, 0), feature(one, { "@id": "way/5" }), feature(one), feature(two, { FID: 3 })),
  );
  await assert.rejects(loadOptions({ footprint }), refusal(/--feature: 0, way\/5, 3, 3~2:1, 3~2:2\./));
  await assert.rejects(loadOptions({ footprint, feature: "3~2" }), refusal(/2 outlines/));
  await assert.rejects(loadOptions({ footprint, feature: "way/6" }), refusal(/Its ids are 0, way\/5/));
  assert.equal((await loadOptions({ footprint, feature: 0 })).footprint.id, "0");
});

Deno.test("levels are read as OpenStreetMap has them", async () => {
  const tags = [
    { "building:levels": "4" },
    { levels: 3 },
    { LEVELS: "2;5" },
    { levels: "2.5" },
    { levels: "many" },
    {},
  ];
  const footprints = await readFootprints(collection(...tags.map((tag) => feature(polygon(RING), tag))));
  assert.deepEqual(footprints.map(({ levels }) => levels), [4, 3, 5, 2, undefined, undefined]);
});

Deno.test("a broken outline does not stop the choice of another", async () => {
  const source = collection(feature(polygon([[1, 2], [3]])), feature(polygon(RING)));
  await assert.rejects(readFootprints(source), refusal(/Outline 1 is broken/));
  await assertSize(source, [12, 10], { feature: 2 });
});

Deno.test("a file of one feature a line reads as the same collection, and a broken line is named", async () => {
  using folder = scratch();
  const features = [4, 5].map((x) => ({
    type: "Feature",
    geometry: { type: "Polygon", coordinates: [[[x, 52], [x + 2e-4, 52], [x + 2e-4, 52.0001], [x, 52.0001]]] },
  }));
  const lines = features.map((feature) => `\x1e${JSON.stringify(feature)}\r\n`).join("");
  const read = await readFootprints(folder.write("town.geojsonseq", lines));
  assert.deepEqual([read.length, read], [2, await readFootprints({ type: "FeatureCollection", features })]);
  await assert.rejects(readFootprints(folder.write("cut.geojsonl", lines.slice(0, -9))), /Line 2 of .*cut/);
});

Deno.test("an outline across longitude 180° is as large as anywhere, and lies where it was", async () => {
  const beyond = box(180 - 4 / 55_800, 60, 12 / 55_800, 10 / 111_412);
  const wrapped = beyond.map(([x, y]) => [x > 180 ? x - 360 : x, y]);
  for (const ring of [beyond, wrapped, wrapped.slice(1)]) {
    await assertSize(polygon(ring), [12, 10]);
    const [{ geo }] = await readFootprints(polygon(ring));
    assert.ok(Math.abs(geo.longitude - (2 / 55_800 - 180)) < 1e-8);
  }
  // A Mercator projection centred on that meridian, at the equator.
  await assertSize(polygon(box(-6, 0, 12, 10)), [12, 10], { crs: "+proj=merc +lon_0=180 +datum=WGS84" });
});

Deno.test("a line may hold a whole collection, and features in different systems are not read as one", async () => {
  using folder = scratch();
  await assertSize(folder.write("a.geojsonl", collection(feature(polygon(RING)))), [12, 10]);
  const ring = box(984_250, 200_000, 40, 30),
    [feet, metres] = ["EPSG:2263", "EPSG:3857"].map((crs) => polygon(ring, crs));
  await assertSize([feature(feet)], [12.192, 9.144]);
  await assert.rejects(readFootprints(collection(feature(feet), feature(metres))), refusal(/several.*--crs/));
});
