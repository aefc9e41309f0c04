import assert from "node:assert/strict";
import * as api from "../../mod.ts";
import { scratch } from "../scratch.ts";

const house = api.generate({ seed: 7, storeys: 1 });
const refused = (work, message) => assert.rejects(async () => await work(), { name: "Refusal", message });

Deno.test("no plot, writer or reader ignores an option that it does not have", async () => {
  const plots = Object.keys(api).filter((name) => /^plot[A-Z]/.test(name));
  assert.ok(plots.length >= 10);
  const others = "toSvg toDxf toHtml toThree toGlb toGltf view3d readFootprints readIfc readSweep".split(" ");
  const swept = await api.sweep({ storeys: 1, seeds: 7, workers: 1 });
  const ofSweeps = ["plotCauses", "plotConnection", "plotDistribution", "plotHeatMap"];
  for (const name of [...plots, ...others]) {
    await refused(() => api[name](ofSweeps.includes(name) ? swept : house, { typo: 1 }), /has no option "typo"/);
  }
  await refused(() => api.plotFloor(house, { story: 1 }), /Did you mean storey\?/);
  await refused(() => api.plotDucts(house, { color: "flow" }), /Did you mean colour\?/);
  await refused(() => api.plotFloor(house, 1), /takes its options as \{ storey/);
});

Deno.test("save names what is wrong with its arguments, and writes nothing", async () => {
  using folder = scratch();
  await refused(() => api.save(house, folder.at("a.ifc"), { storey: 0 }), /no option "storey". It takes none/);
  await refused(() => api.save(house, folder.at("a.svg"), { storeys: [0] }), /Did you mean storey\?/);
  await refused(() => api.save(folder.at("a.ifc"), house), /and then a path/);
  await refused(() => api.save(Promise.resolve(house), folder.at("a.ifc")), /await/);
  assert.deepEqual(folder.list(), []);
});
