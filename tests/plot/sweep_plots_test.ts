import assert from "node:assert/strict";
import { figureToSvg } from "../../lib/plot/figure_to_svg.ts";
import { percent } from "../../lib/sweep/plots/groups.ts";
import { plotCauses, plotConnection, plotDistribution, plotHeatMap, sweep } from "../../mod.ts";

// The shallowest void is refused, so two groups hold no building.
const depths = [0.9, 0.05, 0.7], routers = ["jog", "search"];
const result = await sweep({
  storeys: 2,
  air: { plant: "attic" },
  seeds: "1..6",
  workers: 1,
  vary: { router: routers, "air.voidDepth": depths },
});
const rowsOf = (router: string, depth: number) =>
  result.rows.filter((row) => row.router === router && row["air.voidDepth"] === depth);
const total = (rows: typeof result.rows, column: string) =>
  rows.reduce((sum, row) => sum + Number(row[column] ?? 0), 0);
const rateOf = (router: string, depth: number) =>
  100 * total(rowsOf(router, depth), "connected") / total(rowsOf(router, depth), "vents");
const near = (a: unknown, b: number) => assert.ok(Math.abs(Number(a) - b) < 0.01, `${a} is not ${b}`);

Deno.test("rates over a numeric option are lines in order, with intervals, and a gap where nothing was built", () => {
  const [jog, search] = plotConnection(result).data, group = result.groups[0];
  assert.deepEqual([jog.name, search.name, jog.x, jog.y![0]], ["jog", "search", [0.05, 0.7, 0.9], null]);
  near(jog.y![2], rateOf("jog", 0.9));
  near(Number(jog.y![2]) - jog.error_y!.arrayminus![2], 100 * group.rateInterval[0]);
  near(Number(jog.y![2]) + jog.error_y!.array[2], 100 * group.rateInterval[1]);
});

Deno.test("the share of buildings counts those with every vent connected", () => {
  const [deep] = plotConnection(result, { of: "buildings", by: "router" }).data, rows = rowsOf("jog", 0.9);
  near(deep.y![0], 100 * rows.filter(({ rate }) => rate === 1).length / rows.length);
});

Deno.test("a heat map holds each group's rate, and counts refusals", () => {
  const { data: [{ z }], layout } = plotHeatMap(result);
  near((z as number[][])[0][2], rateOf("jog", 0.7));
  assert.equal(layout.annotations![1].text, "6 refused");
});

Deno.test("the bars of causes add up to the unconnected vents", () => {
  const missed = total(result.rows, "vents") - total(result.rows, "connected");
  assert.ok(missed > 0);
  assert.equal(plotCauses(result).data.flatMap(({ x }) => x as number[]).reduce((a, b) => a + b), missed);
});

Deno.test("a histogram holds all of a group's buildings, each in its bin", () => {
  const { x, y } = plotDistribution(result, { of: "bends" }).data[0] as { x: number[]; y: number[] };
  const bends = rowsOf("jog", 0.9).map((row) => row.bends!);
  assert.ok(x[0] <= Math.min(...bends) && x.at(-1)! > Math.max(...bends));
  for (let i = 1; i < x.length - 1; i += 2) {
    near(y[i], 100 * bends.filter((count) => count >= x[i] && count < x[i + 1]).length / bends.length);
  }
});

Deno.test("every sweep plot has a picture", () => {
  const plain = { ...result, vary: {}, groups: [{ ...result.groups[3], options: {}, causes: {} }] };
  const figures = [plotConnection, plotCauses].flatMap((plot) => [plot(result), plot(plain)]);
  for (const figure of [...figures, plotHeatMap(result), plotDistribution(result, { of: "ms" })]) {
    assert.doesNotMatch(figureToSvg(figure), /NaN|Infinity|undefined/);
  }
});

Deno.test("a rate short of 100 % never reads as 100 %", () => {
  assert.deepEqual([100, 99.9996, 99.96, 91.84].map(percent), ["100 %", "99.9996 %", "99.96 %", "91.8 %"]);
});

Deno.test("options and columns that a sweep lacks are refused with those that it has", () => {
  assert.throws(() => plotConnection(result, { by: "type" }), /Refusal: .*It varied router, air.voidDepth/);
  assert.throws(() => plotDistribution(result, { of: "length" }), /Refusal: .*Choose from .*ductLength/);
  assert.throws(() => plotHeatMap(result, { where: { router: "jog" } }), /Refusal: .*two varied options/);
  assert.throws(() => plotDistribution({ ...result, rows: [] }), /Refusal: .*readSweep/);
});
