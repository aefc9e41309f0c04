import assert from "node:assert/strict";
import needs from "../../data/room_needs.json" with { type: "json" };
import { check } from "../../lib/check/check.ts";
import { ROOM_NEEDS } from "../../lib/check/room_uses.ts";
import { addFurnishing } from "../../lib/furnish/add_furnishing.ts";
import { catalogueOf } from "../../lib/furnish/catalogue.ts";
import { furnish } from "../../lib/furnish/furnish.ts";
import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { Building, Space } from "../../lib/model/building.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import { bare, bungalow } from "./bare_room.ts";

const HOME = furnish(bungalow());
const FITTINGS: Record<string, string[]> = needs.fittings;
const USES = Object.entries(ROOM_NEEDS).map(([use, need]) => ({ use: use as RoomUse, ...need }));

const faultsOf = (building: Building, kind: string, room = building.spaces[0]) =>
  check(building).faults.filter((fault) => fault.kind === kind && fault.ids[0] === room.id).map(({ message }) =>
    message
  );
const roomOf = (use: RoomUse) => HOME.spaces.find((space) => space.use === use)!;
const changed = (building: Building, room: Space, change: Partial<Space>): Building => (
  { ...building, spaces: building.spaces.map((space) => space.id === room.id ? { ...space, ...change } : space) }
);

Deno.test("a room of each use is a fault just under its least width or area, and none at them", () => {
  const shell = bare("storage", rectangle([0, 0], [8, 8]));
  for (const { use, width, area } of USES) {
    const sized = (x: number, y: number) =>
      changed(shell, shell.spaces[0], { use, outline: polygonOf(rectangle([1, 1], [1 + x, 1 + y])) });
    const counts = (kind: string, ...rooms: Building[]) => rooms.map((room) => faultsOf(room, kind).length);
    if (width) assert.deepEqual(counts("unusable-room", sized(width - 0.02, 6), sized(width, 6)), [1, 0], use);
    if (area) assert.deepEqual(counts("undersized-room", sized(area / 4 - 0.01, 4), sized(area / 4, 4)), [1, 0], use);
  }
});

Deno.test("furnish gives each use its fittings, and the loss of any one is a fault", () => {
  const { types } = catalogueOf({});
  assert.deepEqual(Object.values(FITTINGS).flat().filter((kind) => !types.has(kind)), []);
  const loose = HOME.furniture.find(({ id }) => id.startsWith("piece-"))!;
  for (const { use, fittings } of USES) {
    if (!fittings) continue;
    const alone = use === "garage" ? HOME : furnish(bare(use, rectangle([0, 0], [6, 6]), { type: "office" }));
    const room = alone.spaces.find((space) => space.use === use)!;
    // A piece in another room shows that the building was furnished.
    const building = {
      ...alone,
      furniture: [...alone.furniture, { ...loose, id: "piece-elsewhere", space: "elsewhere" }],
      furnitureTypes: { ...HOME.furnitureTypes, ...alone.furnitureTypes },
    };
    assert.deepEqual(faultsOf(building, "missing-fitting", room), []);
    for (const fitting of fittings) {
      const furniture = building.furniture.filter(({ kind }) => !FITTINGS[fitting].includes(kind));
      assert.deepEqual(faultsOf({ ...building, furniture }, "missing-fitting", room), [
        `${room.id} (${use}) has no ${fitting}.`,
      ]);
    }
  }
});

Deno.test("a room behind the wrong room is a fault, and so is a garage that opens into a bedroom", () => {
  const entrance = roomOf("hall");
  const landing = HOME.spaces.findLast(({ use }) => use === "hall")!;
  const cases: [relabelled: Space, as: RoomUse, atFault: RoomUse, message: RegExp][] = [
    [entrance, "kitchen", "wc", /only through rooms such as space-0-0 \(kitchen\)/],
    [landing, "storage", "bathroom", /only through/],
    [landing, "bedroom", "bedroom", /only through|is open to/],
    [landing, "garage", "bedroom", /only through/],
    [HOME.spaces.findLast(({ use }) => use === "bedroom")!, "storage", "closet", /only through/],
    [entrance, "bedroom", "garage", /opens into space-0-0 \(bedroom\)/],
  ];
  for (const [relabelled, use, atFault, message] of cases) {
    assert.deepEqual(faultsOf(HOME, "bad-access", roomOf(atFault)), []);
    assert.match(faultsOf(changed(HOME, relabelled, { use }), "bad-access", roomOf(atFault)).join(), message);
  }
});

Deno.test("no fitting is asked for where the user has taken over, nor in a model of the first version", () => {
  const bedroom = roomOf("bedroom");
  const bedless = { ...HOME, furniture: HOME.furniture.filter(({ space }) => space !== bedroom.id) };
  assert.equal(faultsOf(bedless, "missing-fitting", bedroom).length, 1);
  const exempt: Building[] = [
    bungalow(),
    furnish(bungalow({ furniture: { rooms: { bedroom: [] } } })),
    furnish(bungalow({ furniture: { without: ["car", "smallCar", "fridge", "smallFridge"] } })),
    addFurnishing(bedless, { kind: "chair", space: bedroom.id, at: [8.5, 2] }),
    { ...bedless, generator: "0.1.0" },
    { ...bedless, source: { report: { read: {}, guessed: [], dropped: [] }, units: [] } },
  ];
  for (const building of exempt) {
    assert.deepEqual(check(building).faults.filter(({ kind }) => kind === "missing-fitting"), []);
  }
});
