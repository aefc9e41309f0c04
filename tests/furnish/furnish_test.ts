import assert from "node:assert/strict";
import { besideWall, floorBefore } from "../../lib/fabric/door_sites.ts";
import { addFurnishing } from "../../lib/furnish/add_furnishing.ts";
import { catalogueOf } from "../../lib/furnish/catalogue.ts";
import { furnish } from "../../lib/furnish/furnish.ts";
import { differenceOf, offsetOf } from "../../lib/geometry/booleans.ts";
import { convexOverlap } from "../../lib/geometry/convex.ts";
import { boxOutline } from "../../lib/geometry/frame.ts";
import { areaOf, contains, polygonOf, rectangle, type Ring } from "../../lib/geometry/polygon.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Options } from "../../lib/model/options.ts";
import { streamOf } from "../../lib/model/random.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import { bare, footprint, kinds } from "./bare_room.ts";

const NEEDED = {
  bedroom: /Bed/,
  living: /sofa|loveseat/,
  kitchen: /cooker/i,
  bathroom: /toilet/,
  office: /desk/i,
  meeting: /table/i,
  toilets: /toilet/,
  shop: /shopCounter/,
  plant: /waterHeater/,
};

Deno.test("in slanted and concave rooms, pieces stay in, apart, off doors and windows, and within reach", () => {
  for (let seed = 0; seed < 90; seed++) {
    const random = streamOf(seed);
    const [use, needed] = Object.entries(NEEDED)[seed % 9];
    const width = random.between(4.2, 8);
    const depth = random.between(4.2, 7);
    const notch = random.between(1, 1.6);
    const far: Ring = seed % 2
      ? [[width + random.between(-1, 1), depth], [random.between(-1, 1), depth + random.between(-1, 1)]]
      : [[width, depth - notch], [width - notch, depth - notch], [width - notch, depth], [0, depth]];
    const building = furnish(bare(use as RoomUse, [[0, 0], [width, 0], ...far], { seed }));
    const [room] = building.spaces;
    const rings = building.furniture.map((piece) => footprint(building, piece));
    const label = `${use} ${seed}`;
    assert.match(kinds(building).join(), needed, label);
    assert.ok(
      differenceOf(rings.map((ring) => polygonOf(ring)), [room.outline]).every((part) => areaOf(part) < 1e-3),
      label,
    );
    assert.ok(rings.every((ring, i) => rings.slice(0, i).every((other) => !convexOverlap(ring, other))), label);
    const walkable = offsetOf(differenceOf([room.outline], rings.map((ring) => polygonOf(ring))), -0.295, "round");
    for (const opening of building.openings) {
      const wall = building.walls.find(({ id }) => id === opening.wall)!;
      const side = wall.left === room.id ? 1 : -1;
      if (wall.left !== room.id && wall.right !== room.id) continue;
      const door = opening.kind === "door";
      const before = floorBefore(wall, opening, side, door ? opening.width : 0.3);
      building.furniture.forEach(({ kind }, i) => {
        if (door || building.furnitureTypes[kind].size[2] > 1.4) assert.ok(!convexOverlap(rings[i], before), label);
      });
      if (!door) continue;
      const reached = offsetOf(
        walkable.filter((part) => contains(part, besideWall(wall, opening.offset, side, 0.35))),
        0.3 + 0.5, // Half a body and an arm, as docs/checks.md has them.
        "round",
      );
      for (const ring of rings.map((ring) => polygonOf(ring))) {
        assert.ok(
          differenceOf([ring], reached).reduce((sum, part) => sum + areaOf(part), 0) < areaOf(ring) - 1e-3,
          label,
        );
      }
    }
  }
});

Deno.test("an earlier piece moves to make room for an essential one", () => {
  // The stool likes the middle of the wall opposite the door, the only wall that is long enough for the bench.
  const types: NonNullable<Options["furniture"]>["types"] = {
    stool: { size: [0.4, 0.4, 0.5], mass: 3 },
    bench: { size: [3.4, 0.5, 0.5], mass: 30, clear: 0.3 },
  };
  const furnished = (essential: boolean) =>
    furnish(bare("office", rectangle([0, 0], [4, 3]), {
      doors: { position: "middle" },
      furniture: {
        types,
        rooms: {
          office: [{ piece: "stool", essential: true, near: ["middle"], awayFrom: ["door"] }, {
            piece: "bench",
            essential,
          }],
        },
      },
    }));
  assert.deepEqual(kinds(furnished(false)), ["stool"]);
  assert.deepEqual(furnished(false).skipped.map(({ what, space }) => [what, space]), [["bench", "space-0-0"]]);
  assert.deepEqual(kinds(furnished(true)).sort(), ["bench", "stool"]);
});

Deno.test("an office gets a desk and a chair for each 10 m²", () => {
  const found = kinds(furnish(bare("office", rectangle([0, 0], [7.5, 6.31]))));
  assert.deepEqual(["desk", "officeChair"].map((kind) => found.filter((other) => other === kind).length), [4, 4]);
});

Deno.test("storeys with one plan are furnished alike, except where the air system takes floor", () => {
  const shell = bare("bedroom", rectangle([0, 0], [5, 5]), {}, 4);
  const on = ({ furniture }: Building, level: number) =>
    furniture.filter(({ storey }) => storey === level).map(({ kind, at }) => [kind, at]);
  const bed = furnish(shell).furniture.find(({ storey }) => storey === 2)!;
  const box = { centre: [...bed.at, shell.storeys[2].elevation + 0.5], size: [0.7, 0.7, 1], angle: 0.3 } as const;
  const building = furnish({ ...shell, air: { ...shell.air, clearances: [box] } });
  assert.deepEqual(on(building, 3), on(building, 1));
  assert.ok(on(building, 2).length > 0);
  assert.ok(
    building.furniture.every((piece) =>
      piece.storey !== 2 || !convexOverlap(footprint(building, piece), boxOutline(box))
    ),
  );
});

Deno.test("furnishing twice changes nothing", () => {
  const once = furnish(bare("kitchen", rectangle([0, 0], [3, 3])));
  assert.deepEqual(furnish(once), once);
});

Deno.test("a catalogue that cannot work is refused with the name of its mistake", () => {
  const refuses = (furniture: Options["furniture"], message: RegExp) =>
    assert.throws(() => furnish(bare("office", rectangle([0, 0], [4, 4]), { furniture })), {
      name: "Refusal",
      message,
    });
  refuses({ rooms: { office: [{ piece: "sofaa" }] } }, /furniture.rooms.office .*sofaa.*sofa/);
  refuses({ rooms: { office: [{ piece: "desk", near: ["constructor"] }] } }, /constructor/);
  refuses({ types: { desk: { size: [3, 3, 1], mass: 1 } } }, /groups.sixDesks has pieces that overlap/);
  refuses({
    types: { a: { size: [1, 1, 1], mass: 1, parts: [{ material: "wood", centre: [0, 0, 0], size: [1, 1, 1] }] } },
  }, /outside its size/);
});

Deno.test("a type that outgrows a built-in group stands alone, where its rule lets it", () => {
  const furniture = { types: { washer: { size: [0.8, 0.7, 1], mass: 90 } } } as const;
  assert.ok(kinds(furnish(bare("utility", rectangle([0, 0], [3, 3]), { furniture }))).includes("washer"));
});

Deno.test("addFurnishing refuses a piece that leaves its space or overlaps another", () => {
  const shell = bare("living", [[0, 0], [6, 0], [6, 3], [3, 3], [3, 6], [0, 6]]);
  const space = "space-0-0";
  const one = addFurnishing(shell, { kind: "sofa", space, at: [2, 1] });
  assert.deepEqual([shell.furniture.length, one.furniture.length, one.furnitureTypes.sofa.mass], [0, 1, 65]);
  assert.throws(() => addFurnishing(one, { kind: "chair", space, at: [3, 1.3] }), /overlaps the sofa/);
  // All four corners are in the room, but the inner corner of the L cuts into its side.
  assert.throws(
    () => addFurnishing(shell, { kind: "sofa", space, at: [2.6, 2.6], angle: -Math.PI / 4 }),
    /leaves Living room/,
  );
  assert.throws(() => addFurnishing(one, { kind: "chair", space, at: [NaN, 1] }), /needs at/);
  assert.equal(new Set(addFurnishing(one, { kind: "chair", space, at: [4, 1] }).furniture.map(({ id }) => id)).size, 2);
});

Deno.test("every type rests exactly on the floor", () => {
  const parts = [{ material: "wood", centre: [0, 0, 0.237], size: [1, 1, 0.475] }] as const;
  for (const [kind, type] of catalogueOf({ types: { rounded: { size: [1, 1, 0.475], mass: 1, parts } } }).types) {
    assert.equal(Math.min(...type.parts.map(({ centre, size }) => centre[2] - size[2] / 2)), 0, kind);
  }
});

Deno.test("nothing stands along a hairline spur of a room", () => {
  const shell = bare("storage", rectangle([0, 0], [3, 3]), {
    furniture: { rooms: { storage: [{ piece: "box", count: 60 }] } },
  });
  const outline = polygonOf([[0.25, 0.06], [2.75, 0.06], [2.75, 2.745], [7, 2.745], [7, 2.75], [0.25, 2.75]]);
  const { furniture } = furnish({ ...shell, spaces: shell.spaces.with(0, { ...shell.spaces[0], outline }) });
  assert.ok(furniture.length > 5 && furniture.every(({ at }) => contains(outline, at)));
});
