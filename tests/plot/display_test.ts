import assert from "node:assert/strict";
import { figureToSvg } from "../../lib/plot/figure_to_svg.ts";
import {
  check,
  generate,
  plotCauses,
  plotConnection,
  plotContactSheet,
  plotDistribution,
  plotDucts,
  plotDuctTree,
  plotFloor,
  plotHeatMap,
  plotPressure,
  plotSection,
  toDxf,
  toGraphml,
  toHtml,
  toSvg,
  toThree,
  view3d,
} from "../../mod.ts";
import { bundleOf, house, NAME, withStrandedVent } from "./helpers.ts";

const attribute = (svg: string, tag: string, name: string) =>
  [...svg.matchAll(new RegExp(`<${tag}[^>]* ${name}="([^"]+)"`, "g"))].map((match) => Number(match[1]));

Deno.test("a building shows a short summary, and stays plain data", async () => {
  const named = generate({ seed: 7, name: NAME }), bundle = await bundleOf(named);
  assert.ok(bundle["text/plain"].startsWith(NAME) && bundle["text/plain"].length < 900);
  assert.ok(bundle["text/html"].includes("&lt;b&gt;屋🏠") && !bundle["text/html"].includes("</script>"));
  assert.deepEqual(Object.getOwnPropertySymbols({ ...named }), []);
  assert.deepEqual(structuredClone(named), named);
});

Deno.test("a report shows its counts and its first faults", async () => {
  const { vent, broken } = withStrandedVent(0), report = check(broken), text = (await bundleOf(report))["text/plain"];
  assert.ok(text.startsWith(`${report.connected} of ${report.vents} vents connected`) && text.includes(vent.id));
});

Deno.test("each figure is plain JSON, and displays as plotly with a picture in which names are text", async () => {
  for (const plot of [plotFloor, plotSection, plotDucts, plotDuctTree, plotPressure]) {
    const figure = plot({ ...house, name: NAME }), bundle = await bundleOf(figure);
    assert.deepEqual(Object.keys(figure), ["data", "layout"]);
    assert.deepEqual(JSON.parse(JSON.stringify(bundle["application/vnd.plotly.v1+json"])).data, figure.data);
    assert.doesNotMatch(figure.layout.title!.text!, /[<$]/);
    assert.ok(bundle["image/svg+xml"].includes("Zoë's &lt;b&gt;屋🏠&lt;/b&gt; &amp; &quot;$x$&quot; &lt;/script&gt;"));
    assert.doesNotMatch(bundle["image/svg+xml"], /NaN|Infinity|undefined/);
  }
});

Deno.test("the picture follows the user's changes to a figure", async () => {
  const figure = plotPressure(house);
  figure.layout.title = { text: "Mine" };
  figure.data[0].line = { color: "#123456" };
  figure.data.push({ type: "violin" });
  const svg = (await bundleOf(figure))["image/svg+xml"];
  assert.ok(svg.includes(">Mine</text>") && svg.includes('stroke="#123456"'));
  assert.throws(() => figureToSvg(figure), /Refusal: .*not violin. Save it as .html/);
});

Deno.test("the picture places points by linear and log axes, and stacks bars", () => {
  const page = { width: 400, height: 300, margin: { l: 100, r: 100, t: 50, b: 50 } };
  const points = figureToSvg({
    data: [{ mode: "markers", x: [0, 2.5, 10], y: [1, 10, 100] }],
    layout: { ...page, xaxis: { range: [0, 10] }, yaxis: { type: "log", range: [0, 2] } },
  });
  assert.deepEqual(attribute(points, "circle", "cx"), [100, 150, 300]);
  assert.deepEqual(attribute(points, "circle", "cy"), [250, 150, 50]);
  const bars = figureToSvg({
    data: [1, 3].map((height) => ({ type: "bar", x: ["a"], y: [height] })),
    layout: { ...page, barmode: "stack", yaxis: { range: [0, 4] } },
  });
  assert.deepEqual(attribute(bars, "rect", "y"), [200, 50]);
});

Deno.test("a promise or options in place of a building or a sweep get a plain message", async () => {
  const ofBuildings = [
    plotFloor,
    plotSection,
    plotDucts,
    plotDuctTree,
    plotPressure,
    toSvg,
    toDxf,
    toHtml,
    toThree,
    view3d,
  ];
  const others = [plotContactSheet, toGraphml, plotConnection, plotCauses, plotHeatMap, plotDistribution];
  for (const taker of [...ofBuildings, ...others] as ((value: unknown) => unknown)[]) {
    await assert.rejects(async () => await taker(Promise.resolve(house)), /Refusal: .* Put await before/, taker.name);
    await assert.rejects(async () => await taker({ seed: 7 }), /Refusal: .* takes .* with the keys seed/, taker.name);
  }
});
