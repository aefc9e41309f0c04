import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { areaOf, polygonOf } from "../../lib/geometry/polygon.ts";
import { readFootprints } from "../../lib/io/footprints/read_footprints.ts";
import { scratch } from "../scratch.ts";

// Codes, points in them, and their longitudes and latitudes, as PROJ 9.9 gives them without grid files.
const PLACES = [
  [2053, [94952.9, 2899340.0], [28.05, -26.2]],
  [29375, [-10347.9, 66397.1], [15.1, -22.6]],
  [5513, [1042721.4, 742860.1], [14.42, 50.09]],
  [5514, [-742860.1, -1042721.4], [14.42, 50.09]],
  [5516, [-5742860.1, -6042721.3], [14.42, 50.09]],
  [7856, [333510.7, 6250800.2], [151.2, -33.87]],
  [6539, [989791.5, 212522.5], [-73.98, 40.75]],
  [31370, [148679.4, 171066.8], [4.35, 50.85]],
  [2056, [2600104.1, 1199879.6], [7.44, 46.95]],
  [27572, [600990.7, 2429074.2], [2.35, 48.86]],
  [23030, [440724.7, 4474817.4], [-3.7, 40.42]],
  [23030, [600763.5, 5873542.5], [-1.5, 53]],
  [4547, [506172.0, 2493598.0], [114.06, 22.54]],
  [5170, [199930.3, 444198.9], [127, 37.5]],
  [3413, [-331743.3, -2823996.4], [-51.7, 64.18]],
  [2180, [637231.1, 486786.4], [21.01, 52.23]],
  [31467, [3513304.5, 5404737.6], [9.18, 48.78]],
];

const around = (
  [x, y],
  half = 5,
) => [[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]];
const polygon = (ring, name?) => ({
  type: "Polygon",
  coordinates: [ring],
  ...name && { crs: { properties: { name } } },
});
const placeOf = (code) => PLACES.find(([each]) => each === code);

async function assertAt(source, crs, [longitude, latitude]) {
  const [{ geo }] = await readFootprints(source, { crs });
  const off = 111_000 * Math.hypot((geo.longitude - longitude) * Math.cos(latitude / 57.3), geo.latitude - latitude);
  assert(off < 3, `${crs ?? source.crs.properties.name} is ${off} m off`);
}

const esri = (name, datum, spheroid, projection, parameters) =>
  `PROJCS["${name}",GEOGCS["GCS",DATUM["${datum}",SPHEROID["S",${spheroid}]],PRIMEM["Greenwich",0.0],` +
  `UNIT["Degree",0.0174532925199433]],PROJECTION["${projection}"],` +
  Object.entries(parameters).map(([key, value]) => `PARAMETER["${key}",${value}],`).join("") + `UNIT["Meter",1.0]]`;
const transverse = (datum, spheroid, meridian, scale, easting) =>
  esri("Mine", datum, spheroid, "Transverse_Mercator", {
    False_Easting: easting,
    False_Northing: 0,
    Central_Meridian: meridian,
    Scale_Factor: scale,
    Latitude_Of_Origin: 0,
  });

Deno.test("a code puts a building where PROJ does, with the shift for its own country", async () => {
  for (const [code, point, place] of PLACES) {
    await assertAt(polygon(around(point), `urn:ogc:def:crs:EPSG::${code}`), undefined, place);
  }
});

Deno.test("every +axis is followed, and the outline is not mirrored", async () => {
  const corner = [[0, 0], [14, 0], [14, 7], [0, 12]].map(([x, y]) => [600_000 + x, 5_000_000 + y]);
  const utm = "+proj=utm +zone=32 +datum=WGS84", expected = await readFootprints(polygon(corner), { crs: utm });
  for (const axis of ["wnu", "esu", "wsu", "neu", "nwu", "seu", "swu"]) {
    const ring = corner.map(([e, n]) => [0, 1].map((i) => ({ e, n, w: -e, s: -n })[axis[i]]));
    assert.deepEqual(await readFootprints(polygon(ring), { crs: `${utm} +axis=${axis}` }), expected, axis);
  }
});

Deno.test("a .prj file gets its datum's shift by name, and the order of its axes is ignored", async () => {
  const german = transverse("D_Deutsches_Hauptdreiecksnetz", "6377397.155,299.1528128", 9, 1, 3_500_000);
  const files = [
    [31467, `\ufeff${german}\r\n`],
    [31467, german.replace(/]$/, `,AXIS["Northing",NORTH],AXIS["Easting",EAST]]`)],
    [23030, transverse("D_European_1950", "6378388.0,297.0", -3, 0.9996, 500_000)],
    [4547, transverse("D_China_2000", "6378137.0,298.257222101", 114, 1, 500_000)],
    [
      31370,
      esri("Mine", "D_Belge_1972", "6378388.0,297.0", "Lambert_Conformal_Conic", {
        False_Easting: 150000.013,
        False_Northing: 5400088.438,
        Central_Meridian: 4.3674866667,
        Standard_Parallel_1: 49.8333339,
        Standard_Parallel_2: 51.1666672333,
        Latitude_Of_Origin: 90,
      }),
    ],
    [5513, esri("S-JTSK_Krovak", "D_S_JTSK", "6377397.155,299.1528128", "Krovak", {})],
  ];
  for (const [code, crs] of files) await assertAt(polygon(around(placeOf(code)[1])), crs, placeOf(code)[2]);
});

Deno.test("a datum without a known shift is refused, and the remedies work", async () => {
  const source = polygon(around([500_000, 3_000_000])), refusal = /No shift to WGS 84.*\+towgs84.*--crs metres/;
  for (const crs of [transverse("D_Mine", "6378388.0,297.0", 9, 1, 500_000), "+proj=utm +zone=32 +ellps=intl"]) {
    await assert.rejects(readFootprints(source, { crs }), refusal);
  }
  const { message } = await readFootprints(source, { crs: "EPSG:2383" }).catch((error) => error);
  const [{ outer, geo }] = await readFootprints(source, { crs: message.match(/--crs "(.*?)"/)[1] });
  assert(Math.abs(areaOf(polygonOf(outer)) - 100) < 0.01 && Math.abs(geo.longitude - 114) < 1e-6);
  const misread = esri("Mine", "D_S_JTSK", "6377397.155,299.1528128", "Krovak", {});
  await assert.rejects(readFootprints(source, { crs: misread }), /Give its EPSG code/);
});

Deno.test("a name that may mean latitude or northing first is refused until the order is given", async () => {
  const ring = around([52.37, 4.9], 1e-4);
  for (const name of ["http://www.opengis.net/def/crs/EPSG/0/4326", "urn:ogc:def:crs:EPSG::4326"]) {
    await assert.rejects(readFootprints(polygon(ring, name)), /ambiguous.*52.370° N, 4.900° E, give --crs north-first/);
    await assertAt(polygon(ring, name), "north-first", [4.9, 52.37]);
    await assertAt(polygon(ring, name), "east-first", [52.37, 4.9]);
  }
  await assertAt(polygon(ring, "http://www.opengis.net/def/crs/OGC/1.3/CRS84"), undefined, [52.37, 4.9]);
  await assertAt(polygon(ring), "north-first", [4.9, 52.37]);
  for (const [code, prefix] of [[2180, "http://www.opengis.net/def/crs/EPSG/0/"], [31467, "EPSG:"]]) {
    const [, point, place] = placeOf(code), source = polygon(around(point.toReversed()), prefix + code);
    await assert.rejects(readFootprints(source), /ambiguous.*northing first/);
    await assertAt(source, `EPSG:${code}, north-first`, place);
  }
});

Deno.test("one feature a line is read under any name, gzipped or not", async () => {
  using folder = scratch();
  const features = [4, 5, 6].map((x) => ({ type: "Feature", geometry: polygon(around([x, 52], 1e-4)) }));
  const lines = features.map((feature) => `${JSON.stringify(feature)}\r\n`).join(""), whole = { features };
  const spread = features.map((feature) => `\x1e${JSON.stringify(feature, null, 1)}\n`).join("");
  const expected = await readFootprints(whole), path = folder.write("part.csv", "");
  assert.equal(expected.length, 3);
  const loose = lines.replaceAll("\r\n", "\r").replace("{", '{"properties": {"height": NaN},');
  for (const text of [lines, loose, `\ufeff\n${lines}`, spread, JSON.stringify(whole, null, 1)]) {
    for (const bytes of [new TextEncoder().encode(text), gzipSync(text)]) {
      Deno.writeFileSync(path, bytes);
      assert.deepEqual(await readFootprints(path), expected);
    }
  }
  Deno.writeFileSync(path, gzipSync(lines).subarray(0, 60));
  await assert.rejects(readFootprints(path), /gzipped, but damaged or cut off/);
});

Deno.test("a height is read in metres or feet, and a stand-in for an unknown one is not", async () => {
  const tags = [62, "12,5 m", "50 ft", `37'6"`, -1, 0, "tall", null, 9999].map((height) => ({ HEIGHT: height }));
  const geometry = polygon(around([4, 52], 1e-4));
  const footprints = await readFootprints({ features: tags.map((properties) => ({ properties, geometry })) });
  assert.deepEqual(footprints.map(({ height }) => height && +height.toFixed(2)), [62, 12.5, 15.24, 11.43, ...Array(5)]);
});
