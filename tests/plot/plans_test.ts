import assert from "node:assert/strict";
import { convexOverlap } from "../../lib/geometry/convex.ts";
import { areaOf, boundsOf, centroidOf, signedArea, turnedRectangle } from "../../lib/geometry/polygon.ts";
import { distance2, heading2 } from "../../lib/geometry/vec2.ts";
import { flatten } from "../../lib/geometry/vec3.ts";
import { type AirPart, isVent } from "../../lib/model/air.ts";
import { partOutline } from "../../lib/plot/drawing/duct_shapes.ts";
import { AIR_LAYERS } from "../../lib/plot/drawing/layers.ts";
import { strokesOf, type Text } from "../../lib/plot/drawing/marks.ts";
import { placedPoints, sliceOf } from "../../lib/plot/drawing/slice.ts";
import { drawStorey } from "../../lib/plot/drawing/storey.ts";
import { meshesOf } from "../../lib/solids/meshes.ts";
import { solidsOf } from "../../lib/solids/solids.ts";
import { generate, plotContactSheet, plotFloor, plotSection, Refusal, toSvg } from "../../mod.ts";
import { house, linesOf, NAME, withStrandedVent } from "./helpers.ts";

Deno.test("a plan is to scale, and shows every room, door swing and vent of its storey", () => {
  const figure = plotFloor(house, { storey: 1 }), storey = house.storeys.find(({ level }) => level === 1)!;
  assert.equal(figure.layout.yaxis!.scaleanchor, "x");
  const drawn = boundsOf(linesOf(figure, "walls").flat()), real = boundsOf(storey.outline.outer);
  assert.ok(distance2(drawn.min, real.min) + distance2(drawn.max, real.max) < 0.002);

  const hover = figure.data.flatMap(({ hovertext }) => hovertext ?? []).join("\n");
  for (const { id, outline } of house.spaces.filter(({ storey }) => storey === 1)) {
    assert.ok(hover.includes(`${id}, ${areaOf(outline).toFixed(1)} m²`), id);
  }
  for (const { id } of house.air.parts.filter((part) => isVent(part) && part.storey === 1)) {
    assert.ok(hover.includes(`${id}<br>`), id);
  }
  const walls = new Set(house.walls.filter(({ storey }) => storey === 1).map(({ id }) => id));
  const leaves = house.openings.filter(({ wall, swing }) => walls.has(wall) && swing)
    .reduce((sum, { swing }) => sum + (swing!.hinge === "both" ? 2 : 1), 0);
  assert.equal(linesOf(figure, "doors").filter((line) => distance2(line[0], line.at(-1)!) > 0.3).length, leaves);
});

Deno.test("a straight duct is drawn at its true width", () => {
  const level = house.air.parts.filter(({ kind, ports }) =>
    kind === "segment" && Math.abs(ports[0].direction[2]) < 1e-6
  );
  assert.ok(level.length > 5);
  for (const part of level) {
    const [{ at, section, across }, end] = part.ports, length = distance2(flatten(at), flatten(end.at));
    const width = Math.abs(across[2]) > 0.5 ? section.height : section.width;
    assert.ok(Math.abs(signedArea(partOutline(part, flatten)) / length - width) < 0.002, part.id);
  }
});

Deno.test("a plan rings an unconnected vent, and says on which level the other faults are", () => {
  assert.deepEqual(linesOf(plotFloor(house), "faults"), []);
  const { vent, broken } = withStrandedVent(0), at = flatten(isVent(vent) ? vent.body.centre : [0, 0, 0]);
  assert.ok(linesOf(plotFloor(broken), "faults").some((ring) => distance2(centroidOf(ring), at) < 0.01));
  assert.match(plotFloor(broken, { storey: 1 }).layout.title!.subtitle!.text!, /faults? on level 0/);
});

Deno.test("a plan fills in what stood in a vent's way", () => {
  const [hatch] = house.hatches, fault = { kind: "unconnected-vent", area: "air", storey: 1, message: "" } as const;
  const figure = plotFloor(house, { storey: 1, faults: [{ ...fault, ids: ["vent-1", hatch.id], at: [1, 1, 5] }] });
  const [ring, ...others] = linesOf(figure, "in the way");
  assert.ok(distance2(centroidOf(ring), flatten(hatch.box.centre)) < 0.01 && !others.length);
});

Deno.test("a slice through a wall has the wall's area, less its windows", () => {
  const wall = house.walls.find(({ id }) => house.openings.some(({ wall, kind }) => wall === id && kind === "window"))!;
  const openings = house.openings.filter((opening) => opening.wall === wall.id);
  const { sill, height } = openings.find(({ kind }) => kind === "window")!, up = sill + height / 2;
  const solid = solidsOf(house).find(({ id }) => id === wall.id)!;
  const rings = meshesOf(solid).flatMap((mesh) =>
    sliceOf(placedPoints(mesh, solid.frame).map(([x, y, z]) => [x, y, z - wall.base - up]), mesh.indices)
  );
  const open = openings.filter(({ sill, height }) => sill < up && sill + height > up).reduce(
    (sum, { width }) => sum + width,
    0,
  );
  const expected = Math.abs(signedArea(wall.outline)) - open * wall.thickness;
  assert.ok(Math.abs(rings.reduce((sum, ring) => sum + signedArea(ring), 0) - expected) < 1e-3);
});

Deno.test("a section shows each floor at its height, and the riser between them", () => {
  const figure = plotSection(house), tops = linesOf(figure, "slabs and roofs").map((ring) => boundsOf(ring).max[1]);
  for (const { elevation } of house.storeys) assert.ok(tops.some((top) => Math.abs(top - elevation) < 0.002));
  const { min, max } = boundsOf(linesOf(figure, "supply air").flat());
  assert.ok(min[1] < house.storeys[1].elevation && max[1] > house.storeys[2].elevation);
});

Deno.test("a contact sheet keeps its plans apart, at one scale", () => {
  const width = ({ min, max }: ReturnType<typeof boundsOf>) => max[0] - min[0];
  const wide = generate({ type: "house", seed: 1, storeys: 1, footprint: [[0, 0], [18, 0], [18, 9], [0, 9]] });
  const figure = plotContactSheet([house, wide]), middle = figure.layout.xaxis!.range![1] / 2;
  const points = linesOf(figure, "walls").flat();
  assert.ok(Math.abs(width(boundsOf(points.filter(([x]) => x > middle))) - 18) < 0.02);
  const left = boundsOf(points.filter(([x]) => x < middle));
  assert.ok(Math.abs(width(left) - width(boundsOf(house.storeys[0].outline.outer))) < 0.02);
});

Deno.test("an SVG plan has a group for each layer, size tags, and names as text", () => {
  const svg = toSvg({ ...house, name: NAME }, { storey: 0 });
  for (const layer of ["A-WALL", "A-DOOR", "A-GLAZ", "I-FURN", "M-HVAC-SUPP", "M-HVAC-SDFF", "A-AREA-IDEN"]) {
    assert.ok(svg.includes(`<g class="${layer}"`), layer);
  }
  assert.match(svg, />(Ø\d+|\d+×\d+)<\/text>/);
  assert.ok(svg.includes("Zoë's &lt;b&gt;屋🏠&lt;/b&gt; &amp;") && !svg.includes("<b>"));
});

Deno.test("every type of building can be drawn", () => {
  const region = { volume: { shape: "box", centre: [6, 4, 2], size: [12, 8, 4] } } as const;
  const others = [{ type: "apartments", storeys: 2 }, { type: "factory" }, { type: "region", region }] as const;
  for (const building of others.map((options) => generate(options as never))) {
    for (const figure of [plotFloor(building), plotSection(building), plotContactSheet([building])]) {
      assert.ok(linesOf(figure, "supply air").length > 2, building.type);
    }
    assert.doesNotMatch(toSvg(building), /NaN|Infinity|undefined/);
  }
});

Deno.test("a storey or a cut that is not there is refused with the choices", () => {
  const refused = (message: RegExp) => (error: Error) => error instanceof Refusal && message.test(error.message);
  assert.throws(() => plotFloor(house, { storey: 9 }), refused(/no storey 9. Choose from 0 to 2/));
  assert.throws(() => plotSection(house, { along: "x", at: 500 }), refused(/y = 500 misses .* Choose between/));
  assert.throws(() => plotContactSheet([]), refused(/at least one building/));
});

Deno.test("of two ducts that cross, the lower is broken off and dashed, whatever their systems", () => {
  const section = { shape: "round", width: 0.2, height: 0.2 } as const;
  const duct = (system: "supply" | "return", z: number, [dx, dy]: number[]): AirPart => ({
    id: system,
    kind: "segment",
    storey: 0,
    network: system,
    system,
    ports: [-1, 1].map((end) => ({
      at: [3 + end * dx, 3 + end * dy, z],
      direction: [end * dx, end * dy, 0],
      across: [-dy, dx, 0],
      section,
      air: end < 0 ? "in" : "out",
      flow: 0.05,
    })),
  });
  for (const [lower, upper] of [["supply", "return"], ["return", "supply"]] as const) {
    const parts = [duct(lower, 2.3, [1, 0]), duct(upper, 2.6, [0, 1])];
    const { layers } = drawStorey({ ...house, air: { ...house.air, parts } });
    const boundsOn = (name: string) =>
      layers.find((layer) => layer.name === name)?.marks.map((mark) => boundsOf(strokesOf(mark)[0])) ?? [];
    assert.deepEqual(boundsOn(AIR_LAYERS[upper].duct), [{ min: [2.9, 2], max: [3.1, 4] }]);
    assert.deepEqual(boundsOn(AIR_LAYERS[upper].hidden), []);
    const [left, right, ...others] = boundsOn(AIR_LAYERS[lower].duct).sort((a, b) => a.min[0] - b.min[0]);
    assert.ok(left.max[0] < 2.89 && right.min[0] > 3.11 && !others.length);
    assert.deepEqual(boundsOn(AIR_LAYERS[lower].hidden), [{ min: [2.9, 2.9], max: [3.1, 3.1] }]);
  }
});

Deno.test("no text on a plan covers other text or a wall, no tag covers a vent, and most vents keep their tags", () => {
  const others = (["office", "apartments"] as const).map((type) => generate({ type, seed: 2, storeys: 2 }));
  for (const building of [house, ...others]) {
    const { layers } = drawStorey(building, { storey: 0 });
    const marksOn = (pattern: RegExp) => layers.filter(({ name }) => pattern.test(name)).flatMap(({ marks }) => marks);
    const ringsOn = (pattern: RegExp) =>
      marksOn(pattern).flatMap((mark) => mark.kind === "area" ? [mark.rings[0]] : []);
    const textsOn = (pattern: RegExp) => marksOn(pattern).filter((mark) => mark.kind === "text");
    // Digits are 0.556 of a font's size wide, and capitals 0.72 high.
    const inkOf = ({ at, angle, text, size }: Text) =>
      turnedRectangle(at, heading2(angle), 0.54 * size * text.length, 0.72 * size);
    const [walls, vents] = [/^A-WALL$/, /DFF$/].map(ringsOn);
    const tags = textsOn(/M-ANNO/);
    const texts = [...tags, ...textsOn(/IDEN/)];
    texts.forEach((own, i) => {
      const clear = [...texts.slice(i + 1).map(inkOf), ...walls, ...i < tags.length ? vents : []];
      assert.ok(!clear.some((ring) => convexOverlap(inkOf(own), ring)), `${own.text} in ${building.name}`);
    });
    const flows = tags.filter(({ text }) => text.endsWith("L/s")).length;
    assert.ok(flows >= 0.85 * vents.length, `${flows} of ${vents.length} vents in ${building.name}`);
    for (const { name, storey, use, outline } of building.spaces) {
      if (storey || use === "shaft" || areaOf(outline) < 2) continue;
      assert.ok(texts.some(({ text }) => text === name), name);
    }
  }
});
