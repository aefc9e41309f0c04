import assert from "node:assert/strict";
import type { Vec3 } from "../../lib/geometry/vec3.ts";
import { type Building, check, growDucts, type Options } from "../../mod.ts";
import { facesOf, inward, meshOf, PROPS } from "./levels.ts";
import { box, partsOf, trunksAlone } from "./regions.ts";

const MIN: Vec3 = [0, 0, 0];
const MAX: Vec3 = [20, 10, 5];
const ROOM = inward(facesOf(MIN, MAX));
const THICK_WALLS = [0, 1, 2].flatMap((axis) => {
  const [low, high] = [MIN.map((x) => x - 0.3), MAX.map((x) => x + 0.3)] as unknown as Vec3[];
  const at = (corner: Vec3, value: number) => corner.with(axis, value) as unknown as Vec3;
  return [...facesOf(low, at(high, MIN[axis])), ...facesOf(at(low, MAX[axis]), high)];
});
const LEVELS = {
  "faces inward": meshOf(ROOM, PROPS),
  "has no roof": meshOf(inward(facesOf(MIN, MAX, ["roof"])), PROPS),
  "has no roof and lacks a wall": meshOf(inward(facesOf(MIN, MAX, ["roof", "south"])), PROPS),
  "is open at both ends": meshOf(inward(facesOf(MIN, MAX, ["west", "east"])), PROPS),
  "is built of thick slabs": meshOf(THICK_WALLS, PROPS),
  "is double-sided": meshOf(ROOM, inward(ROOM), PROPS),
};

const grow = (region: Options["region"], ducts?: Options["ducts"], seed = 1) =>
  growDucts({ seed, region, ducts: { spacing: 0.35, ...ducts } });

const endsOf = ({ air }: Building) =>
  air.parts.flatMap(({ ports }) => ports).filter(({ joins }) => /^(region|obstacle)/.test(joins!));

const lowestOf = ({ air }: Building) =>
  Math.min(
    ...air.parts.flatMap((part) =>
      "body" in part
        ? [part.body.centre[2] - part.body.size[2] / 2]
        : part.ports.map(({ at, direction, section }) => at[2] - (direction[2] ? 0 : section.height / 2))
    ),
  );

// Every face here is square to an axis, so it is its own bounding box.
function liesOn({ positions }: ReturnType<typeof meshOf>, point: Vec3): boolean {
  return Array.from({ length: positions.length / 12 }, (_, i) => positions.slice(12 * i, 12 * i + 12)).some((quad) =>
    point.every((value, axis) => {
      const own = quad.filter((_, i) => i % 3 === axis);
      return value > Math.min(...own) - 1e-4 && value < Math.max(...own) + 1e-4;
    })
  );
}

function assertFills(grown: Building, level: ReturnType<typeof meshOf>): void {
  assert.deepEqual(check(grown).faults, []);
  assert.ok(grown.air.networks.length === 2 && partsOf(grown, "tee").length > 4 && partsOf(grown, "vent").length > 0);
  for (const { at } of endsOf(grown)) assert.ok(liesOn(level, at), `A duct ends in mid-air at ${at}.`);
  assert.ok(lowestOf(grown) >= 2.1, `A duct comes down to ${lowestOf(grown)} m.`);
  const inContainer = ([x, y, z]: Vec3) => x > 13.01 && x < 17.99 && y > 6.01 && y < 8.99 && z < 4.19;
  assert.ok(!grown.air.parts.some(({ ports }) => ports.some(({ at }) => inContainer(at))));
}

for (const [how, level] of Object.entries(LEVELS)) {
  Deno.test(`a level that ${how} gets ducts overhead that end on its surfaces, as the region or around it`, () => {
    assertFills(grow({ volume: level }), level);
    assertFills(grow({ volume: box([-1, -1, -1], [21, 11, 5]), obstacles: [{ volume: level }] }), level);
  });
}

Deno.test("ducts in a band under a level's ceiling run on to its walls, and hang from its ceiling", () => {
  const level = LEVELS["faces inward"];
  const grown = grow({ volume: box([0.3, 0.3, 2.6], [19.7, 9.7, 4.7]), obstacles: [{ volume: level }] });
  assertFills(grown, level);
  assert.ok(grown.air.hangers.length > 10 && grown.air.hangers.every(({ top }) => top > 4.99 || top < 4.61));
  const afloat = grow({
    volume: box([3, 3, 2.6], [17, 7, 3.8]),
    obstacles: [{ name: "Hangar", volume: meshOf(ROOM) }],
  });
  assert.match(afloat.skipped[0].reason, /Let the region reach the walls of "Hangar"/);
});

Deno.test("no duct ends on the underside of a band, and a band keeps no headroom of its own", () => {
  const bands = [1, 2, 3].map((seed) =>
    grow({ volume: box([0, 0, 3], [20, 10, 7]) }, { branches: { count: 12 } }, seed)
  );
  assert.ok(bands.flatMap(endsOf).every(({ at }) => at[2] > 3.01));
  for (const band of bands) assert.ok(lowestOf(band) < 3.1);
});

Deno.test("headroom is kept where there is height for it, over an upper floor too, and can be set", () => {
  const volume = box(MIN, MAX);
  assert.ok(lowestOf(grow({ volume })) >= 2.1);
  assert.ok(lowestOf(grow({ volume, headroom: 3 })) >= 3);
  assert.ok(lowestOf(grow({ volume, headroom: 0 })) < 0.1);
  const slab = { volume: box([0, 0, 5.8], [20, 10, 6]) };
  assert.ok(lowestOf(grow({ volume: box([0, 0, 6], [20, 10, 11]), obstacles: [slab] })) >= 8.1);
  const office = growDucts({ region: { volume: box(MIN, [20, 10, 3.2]) } });
  assert.ok(lowestOf(office) >= 2.1 && partsOf(office, "vent").length > 0);
  const crawlway = grow({ volume: box(MIN, [20, 10, 2.2]) });
  assert.deepEqual([crawlway.air.networks.length, check(crawlway).faults], [2, []]);
});

Deno.test("rooms that only a doorway joins each get their own trunks", () => {
  const partition = [[[10, 0, 0], [10.2, 4, 5]], [[10, 5, 0], [10.2, 10, 5]], [[10, 4, 2.1], [10.2, 5, 5]]] as const;
  const grown = grow({ volume: meshOf(ROOM, ...partition.map(([min, max]) => facesOf(min, max))) }, trunksAlone(4));
  assert.deepEqual([grown.skipped, check(grown).faults], [[], []]);
  assert.equal(endsOf(grown).filter(({ at }) => at[0] < 10.1).length, 4);
  assert.ok(lowestOf(grown) >= 2.1);
});

Deno.test("the checker still finds a duct outside a level, or inside a solid mesh", () => {
  const grown = grow({ volume: meshOf(ROOM) }, trunksAlone(1));
  const kinds = (changes: Partial<Building>) => new Set(check({ ...grown, ...changes }).faults.map(({ kind }) => kind));
  assert.ok(kinds({ region: meshOf(inward(facesOf([0, 30, 0], [20, 40, 5], ["roof"]))) }).has("outside-region"));
  const around = (quads: typeof ROOM) => {
    const parts = [{ volume: meshOf(quads), material: "concrete" }];
    return {
      obstacles: [{ id: "obstacle-1", storey: 0, name: "Box", kind: "obstacle", connecting: false, parts }],
    } as const;
  };
  const faces = facesOf([-1, -1, -1], [21, 11, 6]);
  assert.ok(kinds(around(faces)).has("clash"));
  assert.equal(kinds(around(inward(faces))).size, 0);
});

Deno.test("trunks start beside an end that is glazed, and the glass is named where there is nothing else", () => {
  const glass = (name: string, min: Vec3, max: Vec3) => ({ name, volume: box(min, max) });
  const end = glass("Curtain wall", [0, 0, 0], [0.2, 10, 5]);
  const grown = grow({ volume: box(MIN, MAX), obstacles: [end] }, trunksAlone(2));
  assert.deepEqual([grown.skipped, check(grown).faults], [[], []]);
  assert.equal(endsOf(grown).filter(({ at: [x, y] }) => x < 5.5 && Math.abs(y - 5) > 4.99).length, 2);
  const others = [
    glass("South", MIN, [9, 0.2, 5]),
    glass("North", [0, 9.8, 0], [9, 10, 5]),
    glass("Top", [0, 0, 4.8], [9, 10, 5]),
  ];
  const pavilion = grow({ volume: box(MIN, MAX), obstacles: [end, ...others] }, trunksAlone(1));
  assert.match(pavilion.skipped[0].reason, /"Curtain wall" is in the way, and is not connecting/);
});

Deno.test("a region that a wall divides has no ducts, and its fault names the wall", () => {
  const obstacles = [{ name: "Fire wall", volume: box([10, -1, -1], [11, 11, 6]) }];
  const { faults } = check(grow({ volume: box(MIN, MAX), obstacles }));
  assert.deepEqual(faults.map(({ kind }) => kind), ["no-ducts"]);
  assert.match(faults[0].message, /wall off the ends from the starts.*"Fire wall"/);
});
