import assert from "node:assert/strict";
import { structuralView } from "../../lib/analysis/structural.ts";
import { addDoors } from "../../lib/fabric/add_doors.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { addFrame } from "../../lib/fabric/frame.ts";
import { generate } from "../../lib/generate/generate.ts";
import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import type { Vec2 } from "../../lib/geometry/vec2.ts";
import { type Building, emptyBuilding } from "../../lib/model/building.ts";
import { Refusal } from "../../lib/model/errors.ts";
import type { Member } from "../../lib/model/fabric.ts";
import { MATERIALS } from "../../lib/model/materials.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { planApartments } from "../../lib/plan/block/tiers.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { meshVolume } from "../solids/measure.ts";

const G = 9.80665;
const near = (found: number, expected: number, share: number) =>
  assert(Math.abs(found - expected) <= share * Math.abs(expected), `${found} is not ${expected}`);
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** Two storeys of 3 m on 3 × 3 columns, 6 m apart: slabs 0.2 m, beams 0.3 × 0.4 m, columns 0.4 m square. */
function twoBays(safeAt?: Vec2): Building {
  const outline = polygonOf(rectangle([0, 0], [12, 12])), material = "concrete", members: Member[] = [];
  for (const storey of [0, 1]) {
    const top = 3 * storey + 2.8, beam = { storey, kind: "beam", width: 0.3, depth: 0.4, material } as const;
    for (const x of [0, 6, 12]) {
      for (const y of [0, 6, 12]) {
        const id = `${storey} ${x} ${y}`, from = [x, y, top - 0.2] as const;
        members.push({ ...beam, id, kind: "column", from: [x, y, 3 * storey], to: [x, y, top], width: 0.4 });
        if (x < 12) members.push({ ...beam, id: `x ${id}`, from, to: [x + 6, y, from[2]] });
        if (y < 12) members.push({ ...beam, id: `y ${id}`, from, to: [x, y + 6, from[2]] });
      }
    }
  }
  const shared = {
    kind: "floor",
    name: "",
    height: 3,
    ceilingHeight: 2.4,
    voidDepth: 0,
    outline,
    corridors: [],
    plan: "",
  } as const;
  return {
    ...emptyBuilding(resolveOptions(), "office", { origin: [0, 0], angle: 0 }),
    members,
    storeys: [0, 1].map((level) => ({ ...shared, id: `storey ${level}`, level, elevation: 3 * level })),
    spaces: [{ id: "room", storey: 1, use: "office", name: "", outline, height: 2.4, axis: 0 }],
    slabs: (["ground", "floor", "roof"] as const).map((kind, storey) => (
      { id: kind, storey, kind, outline, top: 3 * storey, thickness: 0.2, material }
    )),
    furnitureTypes: {
      safe: { name: "Safe", category: "furniture", size: [1, 1, 1], parts: [], mass: 900, heatGain: 0 },
    },
    furniture: safeAt ? [{ id: "safe", storey: 1, space: "room", kind: "safe", at: safeAt, angle: 0 }] : [],
  };
}

const reactionAt = (building: Building, id: string, imposed = 0) =>
  structuralView(building, { imposed }).supports.find(({ under }) => under === id)!.reaction;

Deno.test("the middle column of a grid carries its tributary area, as worked by hand", () => {
  // Each storey: 36 m² × 0.2 = 7.2 m³ of slab, 4 half beams × 3 × 0.12 = 1.44 m³, 2.8 × 0.16 = 0.448 m³ of column.
  const middle = 2 * 9.088 * 2400 * G;
  near(reactionAt(twoBays(), "0 6 6"), middle, 1e-9);
  // A corner: 1.8 m³ of slab and 0.72 m³ of beam.
  near(reactionAt(twoBays(), "0 0 0"), 2 * 2.968 * 2400 * G, 1e-9);
  near(reactionAt(twoBays(), "0 6 6", 2400), middle + 36 * 2400, 1e-9);
});

Deno.test("furniture on a beam reaches its columns by the lever rule", () => {
  const extra = (id: string) => reactionAt(twoBays([4, 6]), id) - reactionAt(twoBays(), id);
  near(extra("0 6 6"), 600 * G, 1e-6);
  near(extra("0 0 6"), 300 * G, 1e-6);
});

Deno.test("columns and beams meet in shared nodes", () => {
  const { nodes, members } = structuralView(twoBays());
  assert.equal(nodes.length, 27);
  const { to } = members.find(({ id }) => id === "0 6 6")!;
  assert.equal(members.filter((member) => member.from === to || member.to === to).length, 6);
});

for (const options of [{ type: "house", seed: 3 }, { type: "office", storeys: 2 }, { type: "factory" }] as const) {
  Deno.test(`the reactions of a ${options.type} add up to the weight of its solids`, () => {
    const building = generate(options), { supports, members, weights, total } = structuralView(building);
    near(sum(supports.map(({ reaction }) => reaction)), total, 1e-9);
    const solids = solidsOf(building),
      weigh = (...categories: string[]) =>
        sum(
          solids.filter(({ category }) => categories.includes(category)).map((solid) =>
            G * MATERIALS[solid.shapes[0].material].density * meshVolume(solid)
          ),
        );
    near(weights.frame, weigh("frame"), 0.001);
    near(weights.walls, weigh("walls"), 0.02);
    near(weights.slabs, weigh("slabs", "ceilings"), 0.02);
    near(weights.roofs, weigh("roofs"), 0.01);
    near(weights.furniture, G * sum(building.furniture.map(({ kind }) => building.furnitureTypes[kind].mass)), 1e-9);
    for (const { id, load, weight, restsOn, storey } of members) {
      assert(
        load >= weight + sum(members.map((other) => other.restsOn[id] ?? 0)) - 1e-6,
        `${id} passes on all it gets`,
      );
      assert(!restsOn.ground || storey === building.storeys[0].level, `${id} stands on air`);
    }
  });
}

Deno.test("a model with no structure, and a negative load, are refused", () => {
  assert.throws(() => structuralView({ ...twoBays(), slabs: [] }), Refusal);
  assert.throws(() => structuralView(twoBays(), { imposed: -1 }), Refusal);
});

Deno.test("a flat slab rests straight on its columns", () => {
  const framed = twoBays(), flat = { ...framed, members: framed.members.filter(({ kind }) => kind === "column") };
  // Each storey: 7.2 m³ of slab and 0.448 m³ of column.
  near(reactionAt(flat, "0 6 6"), 2 * 7.648 * 2400 * G, 1e-9);
  near(reactionAt(flat, "0 0 0"), 2 * 2.248 * 2400 * G, 1e-9);
});

Deno.test("a storey that is planned without beams gets columns alone, and its weight reaches the ground", () => {
  const planned = planApartments(resolveOptions({ type: "apartments", storeys: 3 }));
  const plan = { ...planned, storeys: planned.storeys.map((storey) => ({ ...storey, beamDepth: 0 })) };
  const building = addFrame(addDoors(assemble(plan)), plan);
  assert.deepEqual([...new Set(building.members.map(({ kind }) => kind))], ["column"]);
  const { supports, members, total } = structuralView(building);
  near(sum(supports.map(({ reaction }) => reaction)), total, 1e-9);
  // Core walls and the slab on the ground take the rest.
  const columns = members.filter(({ kind, storey }) => kind === "column" && storey === 0);
  assert(sum(columns.map(({ load }) => load)) > total / 4);
});
