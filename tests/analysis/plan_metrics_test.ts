import assert from "node:assert/strict";
import { planMetrics } from "../../lib/analysis/plan_metrics.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Options } from "../../lib/model/options.ts";
import type { RoomUse } from "../../lib/model/uses.ts";
import type { SpacePlan } from "../../lib/plan/plan.ts";
import { plotPlanMetrics } from "../../lib/plot/plot_plan_metrics.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";

type Extent = [west: number, south: number, east: number, north: number];
type Piece = [space: number, kind: string, at?: Vec2];

const door = (to?: number, near?: Vec2) => ({ to, near, kind: "door" as const });
const archway = (to: number) => ({ to, kind: "archway" as const });

function room(use: RoomUse, [west, south, east, north]: Extent, ways: SpacePlan["ways"] = [], dwelling?: string) {
  return cell(use, rectangle([west, south], [east, north]), { ways, dwelling });
}

function built(size: Vec2, rooms: SpacePlan[], options: Options = {}, storeys = 1): Building {
  return addDoors(assemble(planOf(rectangle([0, 0], size), rooms, options, storeys)));
}

function furnished(building: Building, ...pieces: Piece[]): Building {
  const furniture = pieces.map(([index, kind, at = [0, 0]], i) => (
    { id: `piece-${i}`, storey: 0, space: building.spaces[index].id, kind, at, angle: 0 }
  ));
  return { ...building, furniture };
}

/** Compares the figures of one group, such as `houses`, to a tenth. A figure that is left out is undefined. */
function assertFigures(buildings: Building[], group: string, expected: Record<string, number | undefined>) {
  const values = new Map(planMetrics(buildings).map(({ id, value }) => [id, Number(value.toFixed(1))]));
  const found = Object.keys(expected).map((name) => [name, values.get(`${group}.${name}`)]);
  assert.deepEqual(Object.fromEntries(found), expected);
}

const goodHouse = furnished(
  built([14, 8], [
    room("hall", [4, 0, 6, 4], [door(9), archway(1), door(3), door(4, [6, 2.5]), door(7)]),
    room("living", [4, 4, 10, 8], [archway(2), door(8)]),
    room("kitchen", [10, 4, 14, 8]),
    room("garage", [0, 2, 4, 8], [{ kind: "garage-door" }]),
    room("bedroom", [6, 0, 11, 4], [door(5), door(6)]),
    room("wc", [11, 0, 14, 2]),
    room("closet", [11, 2, 14, 4]),
    room("bathroom", [0, 0, 4, 2]),
    room("terrace", [4, 8, 10, 11]),
    room("porch", [4, -1.6, 6, 0]),
  ]),
  [1, "sofa", [5, 6]],
  [1, "television", [8.9, 6]],
  [1, "table"],
  [2, "kitchenTable"],
  [6, "washer"],
);

// Its hall is a passage 0.98 m wide, and its only bathroom lies behind the kitchen.
const badHouse = furnished(
  built([14, 8], [
    room("hall", [4, 0, 5.1, 4], [door(), door(1), door(2, [5.1, 0.8]), door(3)]),
    room("living", [0, 4, 14, 8]),
    room("bedroom", [5.1, 0, 9, 4]),
    room("kitchen", [2, 0, 4, 4], [door(4)]),
    room("bathroom", [0, 0, 2, 4]),
    room("storage", [9, 2, 14, 4], [door(1), door(6)]),
    room("closet", [9, 0, 14, 2]),
  ]),
  [1, "sofa", [1, 6]],
  [1, "television", [5.1, 6]],
  [1, "longTable"],
  [3, "table"],
  [5, "shelf"],
);

const GOOD = ["garage", "porchOrTerrace", "joinedKitchen", "openKitchen", "wideEntrance", "washer"];
const BAD = [
  ...["oneToilet", "floorWithoutBathroom", "bedroomByFrontDoor", "hiddenBathroom", "storeBehindStore"],
  ...["twoDiningTables", "farTelevision", "emptyCloset"],
];
const shares = (good: number, bad: number) =>
  Object.fromEntries([...GOOD.map((name) => [name, good]), ...BAD.map((name) => [name, bad])]);

Deno.test("a house with every feature, one with every blunder, and the shares of the two", () => {
  assertFigures([goodHouse], "houses", { ...shares(100, 0), groundToilet: undefined, sixBedrooms: 0 });
  assertFigures([badHouse], "houses", shares(0, 100));
  assertFigures([goodHouse, badHouse, badHouse, badHouse], "houses", shares(25, 75));
});

Deno.test("a kitchen behind a door is joined and not open, and a terrace counts only with a second outside door", () => {
  const house = built([8, 4], [
    room("living", [0, 0, 4, 4], [door(1), door(2)]),
    room("kitchen", [4, 0, 8, 4]),
    room("terrace", [0, 4, 4, 6]),
  ]);
  const openings = house.openings.filter(({ onto, wall }) => onto || house.walls.find(({ id }) => id === wall)!.right);
  assertFigures([{ ...house, openings }], "houses", { joinedKitchen: 100, openKitchen: 0, porchOrTerrace: 0 });
});

Deno.test("an upstairs bathroom is stacked over a wet room, and a house with stairs needs a toilet downstairs", () => {
  const stair = { shape: "half-turn", front: [[0.25, 2.06], [2.15, 2.06]], depth: 3.69 } as const;
  const house = built(
    [9, 6],
    [
      room("hall", [0, 0, 9, 2]),
      cell("stair", rectangle([0, 2], [2.21, 6]), { stair }),
      room("bathroom", [2.21, 2, 5, 6]),
      room("bathroom", [5, 2, 9, 6]),
    ],
    {},
    2,
  );
  const downstairs = (...uses: RoomUse[]) => ({
    ...house,
    spaces: house.spaces.map((space, i) => i === 2 || i === 3 ? { ...space, use: uses[i - 2] } : space),
  });
  assertFigures([downstairs("wc", "living")], "houses", { stackedBathroom: 50, groundToilet: 100 });
  assertFigures([downstairs("utility", "utility")], "houses", { stackedBathroom: 100, groundToilet: 0 });
});

Deno.test("two doors in a corner collide only when both swing into it", () => {
  const house = built([6, 6], [
    room("living", [0, 0, 3, 3], [door(1, [3, 2.5]), door(2, [2.5, 3])]),
    room("kitchen", [3, 0, 6, 3]),
    room("bedroom", [0, 3, 6, 6]),
  ]);
  const swinging = (isInward: (i: number) => boolean) => ({
    ...house,
    openings: house.openings.map((opening, i) => {
      const isLeft = house.walls.find(({ id }) => id === opening.wall)!.left === house.spaces[0].id;
      return { ...opening, swing: { hinge: "from", into: isLeft === isInward(i) ? "left" : "right" } as const };
    }),
  });
  assertFigures([swinging(() => true)], "houses", { collidingDoors: 100 });
  assertFigures([swinging((i) => i === 0)], "houses", { collidingDoors: 0 });
});

const flats = furnished(
  built(
    [20, 10],
    [
      room("corridor", [0, 0, 20, 2], [door()]),
      room("hall", [0, 2, 10, 4], [door(0), door(2), door(3), door(4)], "a"),
      room("living", [0, 4, 4, 10], [archway(5), door(6), door(10)], "a"),
      room("bathroom", [7, 4, 10, 6], [], "a"),
      room("bedroom", [4, 4, 7, 6], [], "a"),
      room("kitchen", [4, 8, 10, 10], [], "a"),
      room("bedroom", [4, 6, 10, 8], [], "a"),
      room("living", [10, 2, 17, 10], [door(0), door(8), door(9)], "b"),
      room("bathroom", [17, 2, 20, 6], [], "b"),
      room("storage", [17, 6, 20, 10], [], "b"),
      room("balcony", [0, 10, 4, 12], [], "a"),
    ],
    { type: "apartments" },
    2,
  ),
  [4, "singleBed"],
);

Deno.test("flats are measured one by one, and a storey that repeats a plan adds no room graph", () => {
  assertFigures([flats], "flats", {
    ...{ studio: 50, threeBedrooms: 0, openKitchen: 50, secondToilet: 0, store: 50, balcony: 50 },
    ...{ bedroomBehindDayRoom: 50, bed: 25, graphs: 2, freeColumn: 0 },
  });
  assertFigures([flats, flats], "flats", { graphs: 2 });
});

Deno.test("areas and proportions are medians of the clear floor", () => {
  const bathrooms = [[1, 2], [2, 3], [2, 8]].map(([width, length], i) => (
    { ...flats.spaces[3], dwelling: `${i}`, outline: { outer: rectangle([0, 0], [width, length]), holes: [] } }
  ));
  const having = (count: number) => [{ ...flats, spaces: bathrooms.slice(0, count) }];
  assertFigures(having(3), "flats", { area: 6, bathroomArea: 6, bathroomProportion: 2 });
  assertFigures(having(2), "flats", { area: 4, livingArea: undefined });
});

Deno.test("a column is free-standing unless it touches a wall", () => {
  const withColumn = (x: number, y: number) => ({
    ...flats,
    members: [{ id: "c", storey: 0, kind: "column", from: [x, y, 0], to: [x, y, 3], width: 0.4, depth: 0.4 }],
  } as Building);
  // Two storeys have eight living rooms and bedrooms.
  assertFigures([withColumn(2, 7)], "flats", { freeColumn: 12.5 });
  assertFigures([withColumn(0.5, 7)], "flats", { freeColumn: 0 });
});

Deno.test("an office's shares are of its floor area, and its glass is of its whole facade", () => {
  const uses = ["openOffice", "openOffice", "office", "meeting", "corridor", "toilets", "storage", "lobby"] as const;
  const shell = built([32, 10], uses.map((use, i) => room(use, [4 * i, 0, 4 * i + 4, 10])), { type: "office" });
  const facade = shell.walls.filter(({ kind }) => kind === "outside");
  const office = {
    ...shell,
    spaces: shell.spaces.map((space) => ({ ...space, outline: shell.spaces[1].outline })),
    openings: facade.map(({ id, from, to }) => {
      const width = Math.hypot(to[0] - from[0], to[1] - from[1]) / 2;
      return {
        id,
        wall: id,
        kind: "window",
        offset: width,
        width,
        sill: 1,
        height: shell.storeys[0].height / 2,
      } as const;
    }),
  };
  assertFigures([office], "offices", {
    ...{ openOffice: 25, closedOffice: 12.5, meeting: 12.5, corridor: 12.5, storage: 12.5, glass: 25 },
    ...{ twoToilets: 0, kitchenette: 0, reception: 0 },
  });
  assertFigures([furnished(office, [7, "receptionDesk"])], "offices", { reception: 100 });
});

Deno.test("thick walls, exits, lifts and a central core are found in a tower", () => {
  const tower = (core: number, thickness: number) => {
    const building = built(
      [30, 20],
      [
        room("corridor", [0, 8, core + 6, 10], [door(), door(1)]),
        room("stair", [core, 10, core + 3, 13]),
        room("lift", [core + 3, 10, core + 6, 13]),
        room("living", [0, 0, 30, 8], [door(0)], "a"),
        room("office", [0, 13, 30, 20]),
        room("office", [0, 10, core, 13]),
        room("office", [core + 6, 8, 30, 13]),
      ],
      { type: "tower" },
      8,
    );
    const isExit = (wall: string) => building.walls.find(({ id }) => id === wall)!.kind === "outside";
    return {
      ...building,
      walls: building.walls.map((wall) => ({ ...wall, thickness })),
      openings: building.openings.filter(({ wall }) =>
        !isExit(wall) || building.walls.find(({ id }) => id === wall)!.from[0] < 1
      ),
    };
  };
  const same = { twoLifts: 0, outwardExit: 100 };
  const all = (share: number) => ({
    thickPartyWall: share,
    thickCoreWall: share,
    stairExit: share,
    centralCore: share,
  });
  assertFigures([tower(11, 0.2)], "blocks", { ...same, ...all(100) });
  assertFigures([tower(22, 0.19)], "blocks", { ...same, ...all(0) });
});

Deno.test("a given outline is measured for its cover, and not for a garage", () => {
  const on = (depth: number) =>
    built([10.5, 10.5], [room("living", [0, 0, 10.5, 10.5])], {
      footprint: rectangle([0, 0], [10, depth]),
    });
  // Inside its walls, the room is 10 m square.
  assertFigures([on(10), on(12.5), on(20)], "footprints", { leastCover: 50, medianCover: 80 });
  assertFigures([on(10)], "houses", { garage: undefined });
});

Deno.test("a missed aim comes with the real figure, its credit and the cases that miss it", () => {
  const { met, aim, real, count, examples } = planMetrics(new Set([goodHouse, { ...badHouse, name: "Bad" }]))
    .find(({ id }) => id === "houses.washer")!;
  assert.deepEqual([met, aim, count, examples], [false, { min: 80 }, 2, [{ building: "Bad" }]]);
  assert.deepEqual(real.map(({ source, low, credit }) => [source, low, /ResStock/.test(credit)]), [["US", 84, true]]);
  assert.deepEqual(planMetrics([]), []);
  assert.throws(() => planMetrics(goodHouse), { name: "Refusal", message: /takes a list of buildings/ });
});

Deno.test("the plot has a share, its aim and the real figure in one row, and leaves out other units", () => {
  const metrics = planMetrics([goodHouse, badHouse, flats]).filter(({ id }) => /houses.garage|flats.area/.test(id));
  const { data } = plotPlanMetrics(metrics);
  assert.deepEqual(data.map(({ name, x }) => [name, x]), [["aim", [40, 60]], ["US", [53]], ["generated", [50]]]);
  assert.equal(new Set(data.flatMap(({ y }) => y)).size, 1);
  assert.throws(() => plotPlanMetrics([goodHouse]), { name: "Refusal" });
});
