import assert from "node:assert/strict";
import { check, sceneOf } from "../../lib/check/check.ts";
import { FAULT_KINDS, Faults } from "../../lib/check/faults.ts";
import { joinParts } from "../../lib/check/joints.ts";
import { lookupsOf } from "../../lib/check/lookups.ts";
import { ROLE } from "../../lib/check/roles.ts";
import { generate } from "../../lib/generate/generate.ts";
import { polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { lerp3, type Vec3 } from "../../lib/geometry/vec3.ts";
import { type AirPart, isVent, type Port } from "../../lib/model/air.ts";
import { type Building, emptyBuilding } from "../../lib/model/building.ts";
import type { Volume } from "../../lib/model/region.ts";
import { prism } from "../../lib/solids/shapes.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { trianglesOf } from "../../lib/solids/triangles.ts";
import { worldPoints } from "../solids/measure.ts";
import { AIR_BREAKAGES } from "./breakages/air.ts";
import { ARCHITECTURE_BREAKAGES } from "./breakages/architecture.ts";
import { draftOf, SOUND } from "./breakages/breakage.ts";
import { CLASH_BREAKAGES } from "./breakages/clashes.ts";
import { addPost, longDuct, ventsBehind } from "./breakages/edits.ts";
import { PRACTICE_BREAKAGES } from "./breakages/practice.ts";

const BREAKAGES = [...AIR_BREAKAGES, ...CLASH_BREAKAGES, ...PRACTICE_BREAKAGES, ...ARCHITECTURE_BREAKAGES];
const EMPTY = emptyBuilding(SOUND.office.options, "factory", SOUND.office.site);
const kindsOf = (building: Building) => check(building).faults.map(({ kind }) => kind);

Deno.test("the sound buildings have no fault, and checking changes nothing", () => {
  for (const building of Object.values(SOUND)) {
    const text = JSON.stringify(building), report = check(building);
    assert.deepEqual(report.faults, []);
    assert.equal(report.connected, building.air.parts.filter(isVent).length);
    assert.deepEqual([report.served, report.waived], [report.connected, []]);
    assert.equal(JSON.stringify(building), text);
    assert.deepEqual(check(JSON.parse(text)), report);
  }
});

for (const { name, kind, of, unconnects, apply } of BREAKAGES) {
  Deno.test(`${name} is reported as ${kind}`, () => {
    const building = draftOf(SOUND[of]), ids = apply(building), { faults, vents, connected } = check(building);
    const found = faults.some((fault) => fault.kind === kind && ids.every((id) => fault.ids.includes(id)));
    assert.ok(
      found,
      `${ids} among:\n${faults.slice(0, 8).map((fault) => `${fault.kind}: ${fault.message}`).join("\n")}`,
    );
    assert.equal(faults.filter((fault) => fault.kind === "unconnected-vent").length, vents - connected);
    if (unconnects) assert.ok(connected < vents);
  });
}

Deno.test("every kind of fault is provoked by a test and described in the manual", async () => {
  const manual = await Deno.readTextFile(new URL("../../docs/checks.md", import.meta.url));
  assert.deepEqual(
    new Set([...BREAKAGES.map(({ kind }) => kind), "outside-region"]),
    new Set(Object.keys(FAULT_KINDS)),
  );
  for (const kind of Object.keys(FAULT_KINDS)) assert.ok(manual.includes(`| \`${kind}\``), kind);
});

Deno.test("a clash unconnects exactly the vents behind it, and each names the cause and the blocker", () => {
  const building = draftOf(SOUND.crawlspace), duct = longDuct(building);
  addPost(building, lerp3(duct.ports[0].at, duct.ports[1].at, 0.5));
  const stranded = check(building).faults.filter(({ kind }) => kind === "unconnected-vent");
  assert.deepEqual(stranded.map(({ ids }) => ids[0]).sort(), ventsBehind(building, duct).sort());
  for (const { cause, ids } of stranded) assert.deepEqual([cause, ...ids.slice(1)], ["clash", duct.id, "added"]);
});

Deno.test("the removal of any one outside wall, floor slab or roof plane is a fault", () => {
  for (const building of [SOUND.attic, SOUND.crawlspace, SOUND.office]) {
    const bare = { ...building, air: EMPTY.air, holes: [], furniture: [] };
    const { walls, slabs, roofs } = bare;
    for (const wall of walls.filter(({ kind }) => kind === "outside")) {
      assert.ok(kindsOf({ ...bare, walls: walls.filter((other) => other !== wall) }).includes("missing-wall"), wall.id);
    }
    for (const plate of [...slabs.filter(({ kind }) => kind !== "ceiling"), ...roofs]) {
      const left = { slabs: slabs.filter((other) => other !== plate), roofs: roofs.filter((other) => other !== plate) };
      assert.ok(kindsOf({ ...bare, ...left }).includes("missing-slab"), plate.id);
    }
  }
});

Deno.test("a wall through a piece of furniture is a fault, though the piece stays in its room", () => {
  const [piece] = SOUND.attic.furniture;
  const [x, y] = piece.at;
  const wall = {
    ...SOUND.attic.walls.find(({ storey, kind }) => storey === piece.storey && kind === "partition")!,
    id: "added",
    from: [x - 0.5, y],
    to: [x + 0.5, y],
    outline: rectangle([x - 0.5, y - 0.05], [x + 0.5, y + 0.05]),
  } as const;
  const { faults } = check({ ...SOUND.attic, walls: [...SOUND.attic.walls, wall] });
  assert.ok(faults.some(({ kind, ids }) => kind === "furniture-overlap" && ids.join() === `${piece.id},added`));
});

Deno.test("5 L/s at each vent is air enough for a home, and the user's allowances raise the need", () => {
  const house = draftOf(SOUND.attic);
  for (const { ports } of house.air.parts) ports.forEach((port) => port.flow = 0.005);
  assert.ok(!kindsOf(house).includes("too-little-air"));
  house.options.air.rooms = { bedroom: { perPerson: 30, people: 200 } };
  assert.ok(kindsOf(house).includes("too-little-air"));
});

const SECTION = { shape: "rectangular", width: 0.4, height: 0.2 } as const;

/** Parts in a row along x at a height of 2 m, each a metre long, with air running toward +x. */
function row(kinds: readonly AirPart["kind"][], first?: string, last?: string): AirPart[] {
  return kinds.map((kind, i) => {
    const port = (end: number): Port => ({
      at: [i + end, 0, 2],
      direction: [2 * end - 1, 0, 0],
      across: [0, 1, 0],
      section: SECTION,
      air: end ? "out" : "in",
      flow: 0.1,
      joins: kinds[i + 2 * end - 1] ? `part-${i + 2 * end - 1}` : end ? last : first,
    });
    const ports = kind === "vent" ? [port(i ? 0 : 1)] : [port(0), port(1)];
    const body = { centre: [i + 0.5, 0, 2], size: [1, 0.5, 0.5], angle: 0 };
    return {
      id: `part-${i}`,
      kind,
      storey: 0,
      network: "n",
      system: "exhaust",
      ports,
      body,
      style: "grille",
      mount: "duct",
    } as AirPart;
  });
}

const withParts = (parts: AirPart[], rest: Partial<Building> = {}): Building => ({
  ...EMPTY,
  air: { ...EMPTY.air, parts },
  ...rest,
});

Deno.test("a plumb duct takes no headroom if it runs from floor to ceiling, and nor does a short stub to a grille", () => {
  const spaces = [{
    ...SOUND.office.spaces[0],
    storey: 0,
    use: "office",
    outline: polygonOf(rectangle([-5, -5], [5, 5])),
  }] as const;
  const lowParts = (foot: number, stub: number) => {
    const [tee, duct, vent] = row(["tee", "segment", "vent"]);
    const at = (port: Port, x: number, z = 1): Port => ({ ...port, at: [x, 0, z] });
    const plumb = (z: number): Port => ({ ...at(tee.ports[0], 0, z), direction: [0, 0, Math.sign(z - 1)] });
    const parts = [
      { ...tee, centre: [0, 0, 1], ports: [plumb(3), plumb(foot), at(tee.ports[1], 0.3)] },
      { ...duct, ports: [at(duct.ports[0], 0.3), at(duct.ports[1], 0.3 + stub)] },
      {
        ...vent,
        ports: [at(vent.ports[0], 0.3 + stub)],
        body: { centre: [0.31 + stub, 0, 1], size: [0.02, 0.5, 0.3], angle: 0 },
      },
    ] as AirPart[];
    return check(withParts(parts, { spaces })).faults.filter(({ kind }) => kind === "headroom").map(({ ids }) =>
      ids[0]
    );
  };
  assert.deepEqual(lowParts(0, 0.3), []);
  assert.deepEqual(lowParts(0, 2), ["part-1", "part-2"]);
  assert.deepEqual(lowParts(0.5, 0.3), ["part-0", "part-1", "part-2"]);
});

Deno.test("fume and dust may run at up to 23 m/s, and other air at 12", () => {
  const isTooFast = (velocity: number, purpose?: "dust") => {
    const parts = row(["vent", "segment", "fan", "vent"])
      .map((part) => ({ ...part, ports: part.ports.map((port) => ({ ...port, flow: velocity * 0.08 })) }));
    const networks = [{ id: "n", name: "", system: "exhaust", purpose }] as const;
    return kindsOf({ ...EMPTY, air: { ...EMPTY.air, parts, networks } }).includes("velocity");
  };
  assert.deepEqual([isTooFast(13), isTooFast(22, "dust"), isTooFast(24, "dust")], [true, false, true]);
});

Deno.test("a fan moves air only with a vent on each side", () => {
  const counts = (...kinds: AirPart["kind"][]) => {
    const { vents, connected, airMovers, ductLength } = check(withParts(row(kinds)));
    return [vents, connected, airMovers, ductLength];
  };
  assert.deepEqual(counts("vent", "segment", "fan", "segment", "vent"), [2, 2, 1, 2]);
  assert.deepEqual(counts("vent", "segment", "fan", "segment"), [1, 0, 0, 2]);
  assert.deepEqual(counts("vent", "segment", "airHandler", "segment"), [1, 1, 1, 2]);
  assert.deepEqual(counts("vent", "segment", "vent"), [2, 0, 0, 1]);
});

Deno.test("a vent that no fault cuts off says what its air lacks", () => {
  const causes = (parts: AirPart[]) => check(withParts(parts)).faults.flatMap(({ cause }) => cause ?? []);
  assert.deepEqual(causes(row(["vent", "segment", "vent"])), ["no-air-mover", "no-air-mover"]);
  const [vent, fan] = row(["vent", "fan"]);
  assert.deepEqual(causes([vent, { ...fan, ports: fan.ports.slice(0, 1) }]), ["idle-fan"]);
});

Deno.test("a fan draws through a heat-recovery unit only along its own stream", () => {
  const moversWithIntakeOf = (system: AirPart["system"]) => {
    const [intake, ...rest] = row(["vent", "heatRecovery", "fan", "vent"]);
    return check(withParts([{ ...intake, system }, ...rest])).airMovers;
  };
  assert.deepEqual([moversWithIntakeOf("return"), moversWithIntakeOf("outdoor")], [2, 1]);
});

Deno.test("a vent that the router gave up on carries its cause, and a repaired one counts only after repair", () => {
  const parts = row(["vent", "fan", "vent"]), unrouted = { cause: "walled in", blockedBy: ["post-1"] };
  const lone = {
    ...row(["vent"])[0],
    id: "lone",
    unrouted,
    ports: [],
    body: { centre: [0, 5, 0], size: [1, 1, 1], angle: 0 },
  };
  const report = check({ ...EMPTY, air: { ...EMPTY.air, parts: [...parts, lone as AirPart], repaired: ["part-0"] } });
  assert.deepEqual([report.vents, report.connected, report.connectedBeforeRepair, report.rate], [3, 2, 1, 2 / 3]);
  assert.deepEqual(report.faults.filter(({ cause }) => cause).map(({ cause, ids }) => [cause, ...ids]), [[
    "walled in",
    "lone",
    "post-1",
  ]]);
});

Deno.test("touching is no clash, and entering by a millimetre is one, for every kind of volume", () => {
  const outline = (y: number) => polygonOf([[1.2, y], [1.8, y], [1.8, y + 1], [1.5, y + 0.2], [1.2, y + 1]]);
  const volumes = (y: number): Volume[] => [
    { shape: "box", centre: [1.5, y + 0.3 * Math.SQRT1_2, 2], size: [0.3, 0.3, 1], angle: Math.PI / 4 },
    { shape: "cylinder", from: [1.5, y + 0.2, 0], to: [1.5, y + 0.2, 3], radius: 0.2 },
    { shape: "prism", outline: outline(y), base: 0, height: 3 },
    { shape: "mesh", ...trianglesOf(prism(outline(y), 0, 3, "steel")) },
  ];
  const clashes = (volume: Volume) => {
    const obstacle = {
      id: "o",
      storey: 0,
      name: "",
      kind: "obstacle",
      connecting: false,
      parts: [{ volume, material: "steel" }],
    } as const;
    return kindsOf(withParts(row(["vent", "segment", "fan", "vent"]), { obstacles: [obstacle] })).includes("clash");
  };
  assert.deepEqual(
    [0, 0.0004, 0.001].map((depth) => volumes(0.2 - depth).map(clashes)),
    [false, false, true].map((is) => Array(4).fill(is)),
  );
  assert.ok(clashes({ shape: "mesh", ...trianglesOf(prism(polygonOf(rectangle([-9, -9], [9, 9])), 0, 9, "steel")) }));
});

Deno.test("a riser takes no headroom where it stands against an air mover, at whatever height its joints fall", () => {
  const [space] = SOUND.office.spaces, outline = polygonOf(rectangle([-5, -5], [5, 5]));
  const mover = { ...row(["furnace"])[0], ports: [], body: { centre: [0, 0, 0.4], size: [0.6, 0.6, 0.8], angle: 0 } };
  const lowAt = (x: number) => {
    const [duct] = row(["segment"]);
    const ports = duct.ports.map((port, i): Port => ({ ...port, at: [x, 0, 2 + i], direction: [0, 0, 2 * i - 1] }));
    const parts = [mover, { ...duct, id: "riser", ports }] as AirPart[];
    return kindsOf(withParts(parts, { spaces: [{ ...space, storey: 0, use: "basement", outline }] })).includes(
      "headroom",
    );
  };
  assert.deepEqual([lowAt(0.6), lowAt(2)], [false, true]);
});

Deno.test("in a region a duct may end on the boundary or on a connecting obstacle, and nowhere else", () => {
  const box = (from: number, to: number, width = 4): Volume => ({
    shape: "box",
    centre: [(from + to) / 2, 0, 2],
    size: [to - from, width, 4],
    angle: 0,
  });
  const tank = (from: number, connecting: boolean) =>
    ({
      id: "tank",
      storey: 0,
      name: "",
      kind: "tank",
      connecting,
      parts: [{ volume: box(from, 4), material: "steel" }],
    }) as const;
  const inRegion = (region: Volume, last: string, obstacles: Building["obstacles"] = []) =>
    kindsOf(withParts(row(["segment", "segment", "segment"], "region", last), { type: "region", region, obstacles }));
  assert.deepEqual(inRegion(box(0, 3), "region"), []);
  assert.deepEqual(inRegion(box(0, 3.2), "region"), ["open-end"]);
  assert.deepEqual(inRegion(box(0, 3, 0.3), "region"), Array(3).fill("outside-region"));
  assert.deepEqual(inRegion(box(0, 5), "tank", [tank(2.9, true)]), []);
  assert.deepEqual(inRegion(box(0, 5), "tank", [tank(2.05, true)]), ["clash"]);
  assert.deepEqual(inRegion(box(0, 5), "tank", [tank(3.1, true)]), ["open-end"]);
  assert.deepEqual(inRegion(box(0, 5), "tank", [tank(2.9, false)]), ["open-end", "clash"]);
  assert.equal(
    check(withParts(row(["segment", "fan", "vent"], "region"), { type: "region", region: box(0, 5) })).connected,
    1,
  );
  const [duct] = row(["segment"], "region", "region");
  const still = { ...duct, ports: duct.ports.map((port) => ({ ...port, flow: port.flow / 1000 })) };
  assert.deepEqual(kindsOf(withParts([still], { type: "region", region: box(0, 1) })), ["too-little-air"]);
  assert.deepEqual(kindsOf(withParts(row(["segment"], "region", "region"))), ["open-end", "open-end"]);
});

Deno.test("a duct that ends on an obstacle may enter it with its end alone", () => {
  const block = (x: number, y: number) => ({
    volume: { shape: "box", centre: [x, y, 2], size: [0.4, 0.4, 1], angle: 0 },
    material: "steel",
  } as const);
  const [duct] = row(["segment"], "region", "tank"), ports = duct.ports.with(1, { ...duct.ports[1], at: [4, 0, 2] });
  const region = { shape: "box", centre: [3, 0, 2], size: [6, 4, 4], angle: 0 } as const;
  const kindsWithBulgeAt = (y: number) => {
    const parts = [block(4.1, 0), block(1.5, y)];
    const obstacles = [{ id: "tank", storey: 0, name: "", kind: "tank", connecting: true, parts }] as const;
    return kindsOf(withParts([{ ...duct, ports }], { type: "region", region, obstacles }));
  };
  assert.deepEqual([0.4, 0.39].map(kindsWithBulgeAt), [[], ["clash"]]);
});

Deno.test("the longest way out bends round the corner of an L-shaped hall", () => {
  const outline = polygonOf([[0, 0], [10, 0], [10, 10], [8, 10], [8, 2], [0, 2]]);
  const wall = {
    ...SOUND.office.walls[0],
    storey: 0,
    from: [-0.1, 2],
    to: [-0.1, 0],
    thickness: 0.2,
    left: "hall",
    right: undefined,
  } as const;
  const { longestEgress, floorArea } = check({
    ...EMPTY,
    storeys: [SOUND.office.storeys[0]],
    spaces: [{ id: "hall", storey: 0, use: "hall", name: "Hall", outline, height: 2.5, voidDepth: 0, axis: 0 }],
    walls: [wall],
    openings: [{ id: "door", kind: "door", wall: wall.id, offset: 1, width: 1, sill: 0, height: 2.1 }],
  });
  assert.ok(Math.abs(longestEgress - Math.hypot(8, 1) - Math.hypot(2, 8)) < 0.05, String(longestEgress));
  assert.equal(floorArea, 36);
});

Deno.test("the bounds by which bodies are sifted hold their solids", () => {
  const slanted = generate({
    type: "office",
    storeys: 1,
    footprint: { outer: [[0, 0], [24, 0], [44, 12], [37, 24], [20, 13], [0, 13]] },
  });
  const factory = generate({ type: "factory", ducts: { branches: { flexible: true }, trunks: { insulation: 0.04 } } });
  for (const building of [SOUND.attic, SOUND.crawlspace, slanted, factory]) {
    const scene = sceneOf(lookupsOf(building), joinParts(building.air.parts, new Faults()).links);
    const bodies = Map.groupBy(
      [...scene.roles.keys()].filter((body) => scene.roles[body] < ROLE.lift),
      (body) => scene.elements[body].id,
    );
    for (const solid of solidsOf(building)) {
      if (solid.category === "spaces") continue;
      // Connector rings and the posts of railings stand a little proud.
      const slack = solid.kind === "railing" ? 0.04 : solid.kind === "segment" ? 0.006 : 0.001;
      const boxes = bodies.get(solid.owner)!.map((body) => scene.boundsOf(body));
      const held = (point: Vec3) =>
        boxes.some((box) => point.every((value, axis) => value > box[axis] - slack && value < box[axis + 3] + slack));
      assert.ok(worldPoints(solid).every(held), solid.id);
    }
  }
});

Deno.test("a duct clashes with a wall's mitred end, and not with the corner that the mitre cuts away", () => {
  const wall = { id: "wall", storey: 0, from: [0, 0], to: [4, 0], thickness: 0.4, base: 0, height: 3 } as const;
  const outline = [[0, -0.2], [5, -0.2], [3, 0.2], [0, 0.2]] as const;
  const walls = [{ ...wall, outline, kind: "partition", material: "plaster" }] as const;
  const clashesAt = (x: number) => {
    const section = { shape: "round", width: 0.1, height: 0.1 } as const;
    const port = (z: number, up: number): Port => {
      return {
        at: [x, 0.15, z],
        direction: [0, 0, up],
        across: [1, 0, 0],
        section,
        air: up > 0 ? "out" : "in",
        flow: 0.01,
      };
    };
    const duct = { id: "duct", kind: "segment", storey: 0, network: "supply-1", system: "supply" } as const;
    const parts: AirPart[] = [{ ...duct, ports: [port(1, -1), port(2, 1)] }];
    return kindsOf({ ...EMPTY, walls, air: { ...EMPTY.air, parts } }).includes("clash");
  };
  assert.deepEqual([3.2, 4.6].map(clashesAt), [true, false]);
});
