import assert from "node:assert/strict";
import { isVent } from "../../lib/model/air.ts";
import { ductGraph, generate, plotDucts, plotDuctTree, plotPressure, pressureView, toGraphml } from "../../mod.ts";
import { twoFlats } from "../analysis/networks.ts";
import { house, linesOf, withStrandedVent } from "./helpers.ts";

const vents = house.air.parts.filter(isVent), graph = ductGraph(house);

Deno.test("the tree gives each vent a row, at its distance from the fan", () => {
  const { x, y, hovertext } = plotDuctTree(house).data.find(({ name }) => name === "vents")!;
  assert.equal(new Set(y).size, vents.length);
  const { parts } = pressureView(house);
  for (const { id } of vents) {
    const index = (hovertext as string[]).findIndex((text) => text.includes(`${id}<br>`));
    assert.ok(Math.abs(Number(x![index]) - parts.get(id)!.distance) < 0.02, id);
  }
});

Deno.test("no two lines of the tree cross", () => {
  const lines = linesOf(plotDuctTree(house, { colour: "flow" }), "ducts");
  assert.equal(lines.length, graph.edges.length);
  for (const [[x, top], [, bottom]] of lines) {
    assert.ok(!lines.some(([, [from, y], [to]]) => from < x && x < to && top < y && y < bottom));
  }
});

Deno.test("a quantity's colour bar runs to its largest value, in the unit that it names", () => {
  const { coloraxis } = plotDucts(house, { colour: "flow", system: "supply" }).layout;
  assert.equal(coloraxis!.colorbar!.title!.text, "flow (L/s)");
  assert.ok(Math.abs(coloraxis!.cmax - 1000 * pressureView(house).supplyFlow) < 0.01);
  assert.equal(plotDucts(house).layout.coloraxis, undefined);
});

Deno.test("both duct plots cross out an unconnected vent", () => {
  const { vent, broken } = withStrandedVent(1);
  for (const plot of [plotDucts, plotDuctTree]) {
    assert.ok(!plot(house).data.some(({ name }) => name === "unconnected"));
    assert.ok(String(plot(broken).data.find(({ name }) => name === "unconnected")!.hovertext).includes(`${vent.id} `));
  }
});

Deno.test("the worst paths in and out add up to the furnace's duty", () => {
  const ends = Object.fromEntries(plotPressure(house).data.map(({ name, y }) => [name, Number(y!.at(-1))]));
  assert.ok(Math.abs(ends.supply + Math.max(ends.return, ends.outdoor) - pressureView(house).fanPressure) < 0.02);
});

Deno.test("a critical path is labelled with the unit, the room or the outdoors at which it ends", () => {
  const ends = (mover: string) =>
    plotPressure(twoFlats(), { mover }).data.map(({ text }) => text!.at(-1)!.split(" · ")[0]);
  assert.deepEqual(ends("outdoor"), ["b", "Outdoors"]);
  assert.deepEqual(ends("a"), ["The a-bed", "The a-bath"]);
});

Deno.test("unknown colours, networks and movers are refused with the choices", () => {
  assert.throws(() => plotDucts(house, { colour: "speed" as never }), /Refusal: .*velocity or pressure, not by speed/);
  assert.throws(() => plotDuctTree(house, { network: "none" }), /Refusal: .*networks include .*\(supply\)/);
  assert.throws(() => plotPressure(house, { mover: "none" }), /Refusal: .*Choose from .*furnace/);
});

Deno.test("GraphML holds every node and edge, with declared and typed keys", () => {
  const xml = toGraphml(graph), all = (pattern: RegExp) => [...xml.matchAll(pattern)].map((match) => match[1]);
  assert.deepEqual(all(/<node id="([^"]+)"/g), graph.nodes.map(({ id }) => id));
  assert.deepEqual(all(/ target="([^"]+)"/g), graph.edges.map(({ to }) => to));
  assert.deepEqual(new Set(all(/<data key="([^"]+)"/g)), new Set(all(/<key id="([^"]+)"/g)));
  assert.deepEqual(all(/"edge-flow">([^<]+)/g).map(Number), graph.edges.map(({ flow }) => flow));
  assert.match(xml, /for="edge" attr.name="flow" attr.type="double"/);
});

Deno.test("in the tree of a block of flats, a shared riser ends at each unit, and each unit starts its own tree", () => {
  const block = generate({ type: "apartments", seed: 2, storeys: 2, air: { system: "heat-recovery" } });
  const { x, hovertext } = plotDuctTree(block).data.find(({ name }) => name === "air movers")!;
  const units = block.air.parts.filter(({ kind }) => kind === "heatRecovery");
  assert.ok(units.length > 2);
  for (const { id } of units) {
    const placeOf = (words: string) => x![(hovertext as string[]).findIndex((text) => text.includes(words))];
    assert.equal(placeOf(`heat-recovery unit ${id}<br>`), 0);
    assert.ok(Number(placeOf(`${id} (outdoor)`)) > 0);
  }
});
