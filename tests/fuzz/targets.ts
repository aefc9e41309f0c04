import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { addAir } from "../../lib/air/add_air.ts";
import { check } from "../../lib/check/check.ts";
import { generate } from "../../lib/generate/generate.ts";
import { readFootprints } from "../../lib/io/footprints/read_footprints.ts";
import { toIfc } from "../../lib/io/ifc/to_ifc.ts";
import { readBuilding } from "../../lib/io/read_building.ts";
import { Refusal } from "../../lib/model/errors.ts";
import { resolveOptions } from "../../lib/model/options.ts";
import { validBuilding } from "../../lib/model/validate.ts";
import { siteOf } from "../../lib/plan/site.ts";
import { toSvg } from "../../lib/plot/to_svg.ts";
import { changed, changes, options, outline, plans } from "./arbitraries.ts";
import { architectModels, bytesOf, drawnRooms, readOptions, routedOptions, routers } from "./own_inputs.ts";

// ms. It only tells an endless loop from a slow machine.
const PATIENCE = 60_000;

const bounded = (work) => runInNewContext("work()", { work }, { timeout: PATIENCE, displayErrors: false });

function judged(make) {
  return bounded(() => {
    const building = make();
    const report = check(building);
    // JSON has no NaN, so a building with one does not load.
    try {
      validBuilding(JSON.parse(JSON.stringify(building)), "The building");
    } catch (error) {
      throw new Error(error.message);
    }
    return report.faults.length ? "faulty" : "sound";
  });
}

const built = (options) => judged(() => generate(options));

async function ducted(source, options) {
  const shell = await readBuilding(source, options);
  return judged(() => addAir(shell));
}

const geojson = fc.record({
  outlines: fc.array(outline, { minLength: 1, maxLength: 2 }),
  place: fc.constantFrom([undefined, 5, 52, 1e-5], ["EPSG:3857", 5e5, 6e6, 1], ["EPSG:2263", 1e6, 2e5, 3]),
}).map(({ outlines, place: [name, x0, y0, scale] }) => ({
  type: "FeatureCollection",
  ...name && { crs: { type: "name", properties: { name } } },
  features: outlines.map(({ outer, holes }) => ({
    type: "Feature",
    properties: { levels: "2" },
    geometry: {
      type: "Polygon",
      coordinates: [outer, ...holes].map((ring) => ring.map(([x, y]) => [x0 + x * scale, y0 + y * scale])),
    },
  })),
}));

const MODELS = [
  { seed: 7, storeys: 2, air: { plant: "attic" } },
  { seed: 8, storeys: 1, air: { shape: "round" } },
  { type: "factory", factory: { length: 14, width: 10 } },
];
const models = [];

/** For each way in: the inputs to try, what to do with one, and its share of a run's cases. Slow ones get fewer. */
export const TARGETS = {
  footprints: {
    share: 36,
    inputs: fc.tuple(geojson, changes).map(([file, edits]) => [changed(file, edits).value]),
    async run([file]) {
      for (const footprint of await readFootprints(typeof file === "string" ? [file] : file)) {
        assert.ok([footprint.outer, footprint.holes].flat(3).every(Number.isFinite));
        bounded(() => siteOf(resolveOptions({ footprint }).footprint));
      }
      return "sound";
    },
  },
  options: {
    share: 12,
    inputs: fc.tuple(options, fc.oneof(fc.constant([]), changes)).map(([given, edits]) => changed(given, edits).value),
    run: built,
  },
  planner: { share: 5, inputs: plans, run: built },
  rooms: {
    share: 5,
    inputs: fc.tuple(drawnRooms, readOptions),
    run: ([plan, options]) => ducted(plan, { ...options, crs: "metres" }),
  },
  ifc: {
    share: 5,
    inputs: fc.tuple(architectModels, readOptions),
    run: ([model, options]) => ducted(bytesOf(model), options),
  },
  routers: { share: 12, inputs: routers, run: (input) => built(routedOptions(input)) },
  load: {
    share: 25,
    inputs: fc.tuple(fc.nat(MODELS.length - 1), changes).map(([model, edits]) => {
      const { value, places } = changed(models[model] ??= generate(MODELS[model]), edits);
      return { value, [fc.toStringMethod]: () => `${JSON.stringify(MODELS[model])} with ${places.join(", ")}` };
    }),
    run: ({ value }) =>
      bounded(() => {
        const building = validBuilding(JSON.parse(JSON.stringify(value) ?? "null"), "The file"),
          report = check(building);
        toSvg(building);
        toIfc(building);
        return report.faults.length ? "faulty" : "sound";
      }),
  },
};

/** Gives `sound`, `faulty` or `refused`, and throws on anything else. */
export async function outcomeOf(target: keyof typeof TARGETS, input): Promise<string> {
  try {
    return await TARGETS[target].run(input);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    assert.doesNotMatch(error.message, /\n|\[object |\bundefined\b.*\bundefined\b|Infinity m|NaN m/);
    return "refused";
  }
}
