import { generate } from "../../lib/generate/generate.ts";
import { BUILDING_FORMATS } from "../../lib/io/save.ts";
import { sweep } from "../../lib/sweep/sweep.ts";
import type { Command } from "../flags.ts";
import { printSweep } from "../print_sweep.ts";
import { rowProgress } from "../progress.ts";
import { exportBuilding } from "./export.ts";

// Not every router, because `exact` can take minutes over one house.
const ROUTERS = ["jog", "jog-retry", "search"] as const;

/** `ductwright demo`. */
export const command: Command = {
  summary: "Writes one house to out/ in every format, and compares three routers on 200 more.",
  usage: "demo",
  files: 0,
  flags: {},
  examples: ["demo"],
  async run(_, prefix) {
    const house = generate({ type: "house", seed: 7, storeys: 2 });
    const code = await exportBuilding(house, BUILDING_FORMATS.map((extension) => `out/house${extension}`));
    console.log("Open out/house.html to walk around it.\n\nThree routers, each on the same 200 houses:");
    const result = await sweep({ seeds: "1..200", vary: { router: ROUTERS }, onProgress: rowProgress() });
    return Math.max(code, printSweep(result, { json: false, worst: 2, prefix }));
  },
};
