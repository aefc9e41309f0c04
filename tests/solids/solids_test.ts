import assert from "node:assert/strict";
import { generate } from "../../lib/generate/generate.ts";
import { boxOutline, place } from "../../lib/geometry/frame.ts";
import { depthInside, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { cross3, distance3, dot3, flatten, length3, sub3, type Vec3 } from "../../lib/geometry/vec3.ts";
import { type AirPart, type DuctSegment, MODULE_KINDS, type Port, type Section } from "../../lib/model/air.ts";
import type { RoofPlane, Slab, Wall } from "../../lib/model/fabric.ts";
import { MATERIALS } from "../../lib/model/materials.ts";
import { partSolids, transferSolid } from "../../lib/solids/air_solids.ts";
import { roofSolid, slabSolid } from "../../lib/solids/fabric_solids.ts";
import { meshesOf } from "../../lib/solids/meshes.ts";
import type { Solid } from "../../lib/solids/solid.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { trianglesOf } from "../../lib/solids/triangles.ts";
import { fillingSolid, wallSolid } from "../../lib/solids/wall_solids.ts";
import { meshVolume, pointAt, volumeOf, worldPoints } from "./measure.ts";

const near = (actual: number, expected: number, tolerance = 1e-4) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

const buildings = [
  generate({ type: "house", seed: 1, storeys: 2, air: { shape: "round", plant: "basement" } }),
  generate({ type: "house", seed: 2, air: { shape: "rectangular", plant: "closet" } }),
  generate({
    type: "factory",
    seed: 1,
    ducts: { branches: { flexible: true }, trunks: { insulation: 0.04, damage: 0.6 } },
  }),
  generate({
    type: "office",
    seed: 1,
    storeys: 1,
    footprint: { outer: [[0, 0], [24, 0], [36, 9], [28, 19], [20, 13], [0, 13]] },
  }),
].map((building) => ({ building, solids: solidsOf(building) }));

/** One solid for each different shape. */
const distinct = [
  ...new Map(buildings.flatMap(({ solids }, i) => solids.map((s) => [s.shared ?? `${i} ${s.id}`, s]))).values(),
];

const WALL: Wall = {
  id: "wall",
  storey: 0,
  kind: "outside",
  from: [0, 0],
  to: [4, 0],
  thickness: 0.2,
  outline: [[-0.1, -0.1], [4.1, -0.1], [3.9, 0.1], [0.1, 0.1]],
  base: 0,
  height: 3,
  material: "brick",
};
const DOOR = { id: "door", offset: 1, width: 1, sill: 0, height: 2 };
const WINDOW = { id: "window", offset: 3, width: 1, sill: 1, height: 1 };
const SQUARE: Section = { shape: "rectangular", width: 0.3, height: 0.2 };
const ROUND: Section = { shape: "round", width: 0.2, height: 0.2 };

function port(at: Vec3, direction: Vec3, section: Section, across: Vec3 = [0, 1, 0]): Port {
  return { at, direction, across, section, air: "in", flow: 0.1 };
}

function duct(length: number, section: Section, extra: Partial<DuctSegment> = {}): DuctSegment {
  const ports = [port([0, 0, 0], [-1, 0, 0], section), port([length, 0, 0], [1, 0, 0], section)];
  return { id: "duct", kind: "segment", storey: 0, network: "n", system: "supply", ports, ...extra };
}

Deno.test("every element has a solid of known materials, and ids are unique", () => {
  for (const { building: b, solids } of buildings) {
    const fillings = b.openings.filter(({ kind }) => kind !== "archway");
    const lists = [
      b.spaces,
      b.walls,
      fillings,
      b.slabs,
      b.roofs,
      b.hatches,
      b.members,
      b.stairs,
      b.lights,
      b.furniture,
    ];
    const ids = [...lists, b.obstacles, b.air.parts, b.air.transfers, b.air.hangers].flatMap((list) =>
      list.map(({ id }) => id)
    );
    assert.deepEqual(new Set(solids.map(({ owner }) => owner)), new Set(ids));
    assert.equal(new Set(solids.map(({ id }) => id)).size, solids.length);
    for (const { id, shapes } of solids) {
      assert.ok(shapes.length && shapes.every(({ material }) => material in MATERIALS), id);
    }
  }
});

Deno.test("every shape is closed, faces outward and has the volume of its mesh", () => {
  for (const solid of distinct) {
    let volume = 0;
    for (const shape of solid.shapes) {
      const surface = trianglesOf(shape), edges = new Set<number>(), { indices } = surface;
      const edge = (i: number) => [indices[i], indices[i % 3 === 2 ? i - 2 : i + 1]];
      indices.forEach((_, i) => edges.add(edge(i)[0] * 1e6 + edge(i)[1]));
      assert.equal(edges.size, indices.length, `${solid.id} uses an edge twice in one direction`);
      assert.ok(indices.every((_, i) => edges.has(edge(i)[1] * 1e6 + edge(i)[0])), `${solid.id} is open`);
      assert.ok(volumeOf(surface) > 0, `${solid.id} is inside out`);
      volume += volumeOf(surface);
    }
    if (!solid.cuts.length) near(meshVolume(solid), volume, 1e-4 + volume * 1e-4);
    else assert.ok(meshVolume(solid) < volume + 1e-3, solid.id);
  }
});

Deno.test("normals have unit length and point to the side from which their triangle is anticlockwise", () => {
  for (const solid of distinct) {
    for (const { positions, normals, uvs, indices } of meshesOf(solid)) {
      assert.ok(uvs.length * 3 === positions.length * 2 && uvs.every(Number.isFinite), solid.id);
      for (let i = 0; i < indices.length; i += 3) {
        const [a, b, c] = [0, 1, 2].map((k) => pointAt(positions, indices[i + k])),
          normal = pointAt(normals, indices[i]);
        if (Math.abs(length3(normal) - 1) > 1e-4 || dot3(cross3(sub3(b, a), sub3(c, a)), normal) < -1e-6) {
          assert.fail(solid.id);
        }
      }
    }
  }
});

Deno.test("solids that share a key have the same mesh", () => {
  const summary = (solid: Solid) =>
    meshesOf(solid).flatMap(({ positions }) =>
      [0, 1, 2].flatMap((axis) => {
        const values = positions.filter((_, i) => i % 3 === axis);
        return [positions.length, Math.min(...values), Math.max(...values)];
      })
    );
  for (const { solids } of buildings) {
    for (const [key, [first, ...others]] of Map.groupBy(solids, ({ shared }) => shared)) {
      if (!key || !others.length) continue;
      const expected = summary(first);
      for (const other of others.slice(-3)) {
        assert.ok(
          !other.cuts.length && summary(other).every((value, i) => Math.abs(value - expected[i]) < 1e-4),
          other.id,
        );
      }
    }
  }
});

Deno.test("joined ducts end in the same outline, round or rectangular", () => {
  let compared = 0;
  for (const { building, solids } of buildings) {
    const byId = new Map(solids.map((solid) => [solid.id, solid])),
      parts = new Map(building.air.parts.map((p) => [p.id, p]));
    const rim = (part: AirPart, { at, direction }: Port) => {
      const { frame, shapes } = byId.get(part.id)!;
      return shapes.map(trianglesOf)
        .flatMap(({ positions }) =>
          Array.from({ length: positions.length / 3 }, (_, i) => place(frame, pointAt(positions, i)))
        )
        .filter((point) => Math.abs(dot3(sub3(point, at), direction)) < 1e-6);
    };
    for (const part of building.air.parts) {
      for (const own of part.ports) {
        const next = parts.get(own.joins!);
        if (part.kind !== "segment" || !next || "body" in next) continue;
        const theirs = rim(next, own), ours = rim(part, own);
        assert.ok(ours.length >= 4);
        for (const point of ours) {
          assert.ok(theirs.some((other) => distance3(point, other) < 1e-5), `${part.id} and ${next.id}`);
        }
        compared++;
      }
    }
  }
  assert.ok(compared > 300);
});

Deno.test("vents and air movers stay inside their body and reach each port", () => {
  for (const { building, solids } of buildings) {
    for (const part of building.air.parts) {
      if (!("body" in part)) continue;
      const { centre, size } = part.body, points = worldPoints(solids.find(({ id }) => id === part.id)!);
      for (const point of points) {
        assert.ok(depthInside(polygonOf(boxOutline(part.body)), flatten(point)) > -1e-4, part.id);
        assert.ok(Math.abs(point[2] - centre[2]) < size[2] / 2 + 1e-4, part.id);
      }
      for (const { at, direction } of part.ports) near(Math.max(...points.map((p) => dot3(sub3(p, at), direction))), 0);
    }
  }
});

Deno.test("cuts take their volume out of a mitred wall, also where they overlap each other or its end", () => {
  near(meshVolume(wallSolid(WALL, [])), 2.4);
  near(meshVolume(wallSolid(WALL, [WINDOW])), 2.2);
  near(meshVolume(wallSolid(WALL, [DOOR, WINDOW])), 1.8);
  near(meshVolume(wallSolid(WALL, [WINDOW, { ...WINDOW, offset: 2.5, sill: 1.5 }])), 2.4 - 0.2 * 1.75);
  near(meshVolume(wallSolid(WALL, [{ ...WINDOW, offset: 4, width: 2 }])), 2.2);
  near(meshVolume(wallSolid(WALL, [{ ...DOOR, height: 3 }])), 1.8);
  near(meshVolume(wallSolid({ ...WALL, left: "room" }, [DOOR, WINDOW])), 1.8);
  assert.deepEqual(meshesOf(wallSolid({ ...WALL, left: "room" }, [])).map(({ material }) => material), [
    "brick",
    "plaster",
  ]);
  const gable: Wall = { ...WALL, outline: rectangle([0, -0.1], [4, 0.1]), top: [[0, 0], [2, 3], [4, 0]] };
  near(meshVolume(wallSolid(gable, [{ ...DOOR, offset: 2, height: 1 }])), 1.0);
});

Deno.test("holes go straight down through slabs and pitched roofs", () => {
  const outline = polygonOf(rectangle([0, 0], [4, 3])),
    hole = { id: "h", kind: "plate", host: "", outline: rectangle([1, 1], [2, 1.5]) } as const;
  const slab: Slab = { id: "s", storey: 0, kind: "floor", outline, top: 3, thickness: 0.2, material: "concrete" };
  near(meshVolume(slabSolid(slab, [hole, { ...hole, outline: rectangle([3.5, 1], [4.5, 2]) }])), 0.2 * 11);
  const roof: RoofPlane = {
    id: "r",
    storey: 1,
    outline,
    height: 3,
    slope: [0.3, 0.4],
    thickness: 0.2,
    material: "shingles",
    lining: "planks",
  };
  const solid = roofSolid(roof, [hole]);
  near(meshVolume(solid), 0.2 * 11.5, 2e-3);
  near(Math.min(...worldPoints(solid).map(([x, y, z]) => z - 0.3 * x - 0.4 * y)), 3);
  assert.deepEqual(meshesOf(solid).map(({ material }) => material), ["shingles", "planks"]);
});

Deno.test("a door opens toward +y of its frame, with its handle away from the hinge", () => {
  for (const into of ["left", "right"] as const) {
    const solid = fillingSolid({ ...DOOR, kind: "door", wall: "wall", swing: { into, hinge: "from" } }, WALL);
    assert.equal(Math.sign(place(solid.frame, [0, 1, 0])[1]), into === "left" ? 1 : -1);
    const handle = worldPoints({ ...solid, shapes: solid.shapes.filter(({ material }) => material === "metal") });
    assert.ok(handle.length && handle.every(([x]) => x > 1.2));
  }
});

Deno.test("an elbow has the volume of its section times its centreline", () => {
  const ports = [port([-0.3, 0, 0], [-1, 0, 0], SQUARE), port([0, 0.3, 0], [0, 1, 0], SQUARE, [1, 0, 0])];
  const volume = (style: "radius" | "chamfer") =>
    meshVolume(partSolids({ ...duct(1, SQUARE), kind: "elbow", ports, corner: [0, 0, 0], style })[0]);
  near(volume("radius"), 0.06 * 0.3 * Math.PI / 2, 0.001);
  near(volume("chamfer"), 0.06 * 4 * 0.3 * Math.tan(Math.PI / 8));
});

Deno.test("the arms of a rectangular tee or boot do not overlap", () => {
  const narrow = { ...SQUARE, width: 0.2 }, inlet = port([-0.2, 0, 0], [-1, 0, 0], SQUARE);
  const side = port([0, 0.25, 0], [0, 1, 0], narrow, [1, 0, 0]);
  const volume = (kind: "tee" | "boot", ...ports: Port[]) =>
    meshVolume(partSolids({ ...duct(1, SQUARE), kind, ports, centre: [0, 0, 0] })[0]);
  near(volume("boot", inlet, side), 0.06 * 0.3 + 0.04 * 0.1);
  near(volume("tee", inlet, side, port([0.2, 0, 0], [1, 0, 0], SQUARE)), 0.06 * 0.4 + 0.04 * 0.1);
  near(volume("tee", inlet, side, port([0.2, 0, 0], [1, 0, 0], narrow)), 0.06 * 0.3 + 0.04 * 0.2);
});

Deno.test("a duct module takes one tile of sheet metal, and other patterns are at true scale", () => {
  const spans = (solid: Solid, normal: (n: Vec3) => boolean) => {
    const [{ uvs, normals }] = meshesOf(solid);
    return [0, 1].map((axis) => {
      const values = uvs.filter((_, i) => i % 2 === axis && normal(pointAt(normals, i >> 1)));
      return Number((Math.max(...values) - Math.min(...values)).toFixed(4));
    });
  };
  const sides = (part: AirPart) => spans(partSolids(part)[0], (normal) => Math.abs(normal[2]) < 0.5);
  assert.deepEqual([1.5, 1.1, 4.5].map((length) => sides(duct(length, SQUARE))), [[1, 1], [1, 1], [1, 3]]);
  assert.deepEqual(sides(duct(10 * MATERIALS.spiralMetal.tile!, ROUND)), [1, 10]);
  const [u, v] = spans(wallSolid(WALL, [WINDOW]), (normal) => normal[1] < -0.99);
  near(u, 4.2 / MATERIALS.brick.tile!);
  near(v, 3 / MATERIALS.brick.tile!);
});

Deno.test("rust follows its steps along a duct, and lies thickest on top", () => {
  const [solid] = partSolids(duct(2, SQUARE, { rust: [0, 1, 0] })),
    [{ positions, normals, rust }] = meshesOf(solid);
  const most = (x: number, up: number) =>
    Math.max(...rust!.filter((_, i) => {
      const normal = sub3(place(solid.frame, pointAt(normals, i)), solid.frame.origin);
      return Math.abs(place(solid.frame, pointAt(positions, i))[0] - x) < 1e-4 && Math.abs(normal[2] - up) < 1e-4;
    }));
  assert.equal(solid.shared, undefined);
  assert.deepEqual([most(0, 1), most(1, 1), most(2, 1)], [0, 1, 0]);
  assert.ok(most(1, -1) < most(1, 0) && most(1, 0) < 1);
});

Deno.test("a torn wrap covers only the part of the girth that is left", () => {
  const wrap = { thickness: 0.05, stretches: [], tears: [{ from: 0, to: 1, angle: 0, arc: Math.PI }] };
  const [, solid] = partSolids(duct(2, SQUARE, { wrap }));
  near(meshVolume(solid), (0.4 * 0.3 - 0.3 * 0.2) / 2);
  assert.ok(worldPoints(solid).every(([, y]) => y < 1e-6));
});

Deno.test("a transfer grille fills its body, and has slats on both faces", () => {
  for (const [mount, size, through] of [["wall", [0.4, 0.12, 0.2], 1], ["ceiling", [0.3, 0.6, 0.05], 2]] as const) {
    const body = { centre: [0, 0, 0], size, angle: 0 } as const;
    const solid = transferSolid({ id: "t", storey: 0, mount, from: "a", to: "b", flow: 0.02, host: "h", body });
    const points = worldPoints(solid);
    size.forEach((side, axis) => near(Math.max(...points.map((point) => Math.abs(point[axis]))), side / 2));
    for (const face of [-size[through] / 2, size[through] / 2]) {
      const corners = new Set(points.filter((point) => Math.abs(point[through] - face) < 1e-6).map(String));
      assert.ok(corners.size >= 4 * 4, `${mount}: ${corners.size} corners`);
    }
  }
});

Deno.test("no module stands more than 15 mm proud of its duct", () => {
  for (const kind of MODULE_KINDS) {
    for (const section of [SQUARE, ROUND]) {
      const points = worldPoints(partSolids({ ...duct(0.6, section), kind })[0]);
      const proud = points.map(([, y, z]) =>
        section === ROUND ? Math.hypot(y, z) - 0.1 : Math.max(Math.abs(y) - 0.15, Math.abs(z) - 0.1)
      );
      assert.ok(Math.max(...proud) > 0.005 && Math.max(...proud) < 0.015 + 1e-6, kind);
    }
  }
});
