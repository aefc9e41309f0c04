import assert from "node:assert/strict";
import { areaOf } from "../../lib/geometry/polygon.ts";
import { addAir, check, readBuilding, sweep } from "../../mod.ts";
import { scratch } from "../scratch.ts";

type Room = readonly [properties: object, x0: number, y0: number, x1: number, y1: number];

const FLAT: Room[] = [
  [{ name: "Living room" }, 0, 0, 6, 4],
  [{ name: "Anna", use: "bedroom" }, 6, 0, 10, 4],
  [{ name: "Hall" }, 0, 4, 10, 5.6],
  [{ name: "Cocina" }, 0, 5.6, 5, 9],
  [{ use: "bathroom" }, 5, 5.6, 10, 9],
];

function planOf(rooms: readonly Room[], place = (x: number, y: number, _i: number) => [x, y]) {
  const features = rooms.map(([properties, x0, y0, x1, y1], i) => ({
    type: "Feature",
    properties,
    geometry: {
      type: "Polygon",
      coordinates: [[[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]].map(([x, y]) => place(x, y, i))],
    },
  }));
  return { type: "FeatureCollection", features };
}

Deno.test("rooms in GeoJSON get walls, doors, windows, furniture and air, however they were drawn", async () => {
  const [cos, sin] = [Math.cos(0.4), Math.sin(0.4)];
  const drawings = [
    [planOf(FLAT), "metres"],
    [planOf(FLAT.map(([tags, x0, y0, x1, y1]) => [tags, x0 + 0.06, y0 + 0.06, x1 - 0.06, y1 - 0.06])), "metres"],
    [planOf(FLAT, (x, y, i) => [x + 0.007 * i, y - 0.005 * i]), "metres"],
    [planOf(FLAT, (x, y) => [(x * cos - y * sin) / 111_319.5, (x * sin + y * cos) / 110_574.3]), undefined],
  ] as const;
  for (const [plan, crs] of drawings) {
    const building = addAir(await readBuilding(plan, { crs }));
    assert.deepEqual(building.spaces.map(({ use }) => use), ["living", "bedroom", "hall", "kitchen", "bathroom"]);
    assert.equal(building.spaces[1].name, "Anna");
    assert.ok(Math.abs(areaOf(building.storeys[0].outline) - 90) < 2.5);
    assert.ok(["door", "window"].every((kind) => building.openings.some((opening) => opening.kind === kind)));
    assert.ok(["cooker", "toilet"].every((kind) => building.furniture.some((piece) => piece.kind === kind)));
    // Without its source it is judged as a generated building is, for its rooms and doors too.
    assert.deepEqual(check({ ...building, source: undefined }).faults.map(({ message }) => message), []);
  }
});

Deno.test("rooms in millimetres that are read as metres are refused", async () => {
  await assert.rejects(readBuilding(planOf(FLAT, (x, y) => [1000 * x, 1000 * y]), { crs: "metres" }), /10000 m across/);
});

Deno.test("a balcony is no room, and the report says that it was left out", async () => {
  const { spaces, source } = await readBuilding(planOf([...FLAT, [{ use: "balcony" }, 0, -2, 4, 0]]), {
    crs: "metres",
  });
  assert.deepEqual([spaces.length, source!.report.dropped], [5, [{ what: "balcony", reason: "It is out of doors." }]]);
});

Deno.test("a stair that is drawn once joins its levels, and wrong plans are refused", async () => {
  const office = (level: string): Room[] => [
    [{ use: "office", level }, 0, 0, 12, 5],
    [{ use: "corridor", level }, 0, 5, 12, 7],
    [{ use: "stair", level }, 0, 7, 3.2, 13.5],
    [{ use: "meeting", level }, 3.2, 7, 12, 13.5],
  ];
  const building = addAir(await readBuilding(planOf(office("0;1")), { crs: "metres" }));
  assert.deepEqual([building.stairs.length, building.spaces.length], [1, 8]);
  assert.deepEqual(check(building).faults.map(({ message }) => message), []);
  const read = (rooms: readonly Room[]) => readBuilding(planOf(rooms), { crs: "metres" });
  await assert.rejects(read(office("0;2")), /levels 0, 2/);
  await assert.rejects(read(office("ground")), /level "ground"/);
  await assert.rejects(read([FLAT[0], FLAT[4]]), /2 separate parts/);
  await assert.rejects(read([]), /has no room/);
});

Deno.test("a sweep compares systems in one model", async () => {
  using folder = scratch();
  const rooms = [0, 1, 2, 3, 4, 5].map((i): Room => [{ use: "office" }, 5 * i, 0, 5 * i + 5, 5]);
  const model = folder.write("offices.geojson", planOf([...rooms, [{ use: "corridor" }, 0, 5, 30, 7]]));
  const { rows } = await sweep({
    model,
    crs: "metres",
    workers: 1,
    vary: { "air.system": ["heat-recovery", "outdoor-air", "vav"] },
  });
  assert.deepEqual(rows.map(({ status, message }) => message ?? status), ["ok", "ok", "ok"]);
  assert.ok(rows[0].vents! > rows[1].vents! && rows[2].supplyFlow! > 3 * rows[1].supplyFlow!);
});

Deno.test("rooms that leave no floor between the outside walls are refused", async () => {
  const rooms: Room[] = [[{ name: "Living room" }, 0, 0, 0.6, 1.2], [{ name: "Hall" }, 0, 1.2, 0.6, 2.4]];
  const plan = planOf(rooms, (x, y, i) => [i && x && y < 2 ? 0.55 : x, !x && y > 2 ? 2.45 : y]);
  await assert.rejects(readBuilding(plan, { crs: "metres" }), { name: "Refusal", message: /too thin/ });
});

Deno.test("a room that runs out to a point a kilometre away gets its louvres nearby", async () => {
  const corners = [[0.365, 0.73], [7.225, 1000], [7.51, 1.3], [0.65, 1.3], [0.365, 0.73]];
  const geometry = { type: "Polygon", coordinates: [corners] };
  const features = [{ type: "Feature", properties: { name: "Room", level: "-1;0" }, geometry }];
  const building = addAir(await readBuilding({ type: "FeatureCollection", features }, { crs: "metres" }));
  const { connected, vents } = check(building);
  assert.ok(vents > 0);
  assert.equal(connected, vents);
});
