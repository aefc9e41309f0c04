import { addAir } from "../../lib/air/add_air.ts";
import { check } from "../../lib/check/check.ts";
import { generate } from "../../lib/generate/generate.ts";
import { extensionOf } from "../../lib/io/files.ts";
import { localImportsOf } from "../../lib/io/local_imports.ts";
import { filesIn, loadOptions, readModel } from "../../lib/io/option_files.ts";
import { BUILDING_FORMATS, contentOf, type SaveOptions } from "../../lib/io/save.ts";
import { protectSweep } from "../../lib/io/sweep_files.ts";
import { protectInputs, writeWhole } from "../../lib/io/whole_files.ts";
import type { Building } from "../../lib/model/building.ts";
import { BUILDING_TYPES } from "../../lib/model/building_type.ts";
import { Refusal } from "../../lib/model/errors.ts";
import type { Command, Typed } from "../flags.ts";
import { BUILDING_FLAGS, configOf } from "../option_flags.ts";
import { printImport, printReport, printSkipped } from "../print.ts";
import { step } from "../progress.ts";

const GLTF = [".glb", ".gltf"];
const FORMATS_OF_FLAG = {
  level: [".svg", ".dxf", ".html", ...GLTF],
  without: [".html", ...GLTF],
  schedule: [".csv"],
  meshes: GLTF,
  "no-textures": GLTF,
  "open-doors": GLTF,
  lights: GLTF,
  collision: GLTF,
};

/** `ductwright export`. */
export const command: Command = {
  summary: "Generates a building, gives air to your own or loads a saved one, checks it and writes it to files.",
  usage: "export [MODEL.json | OPTIONS] --out FILE [--out FILE ...]",
  files: 1,
  flags: {
    ...BUILDING_FLAGS,
    out: { value: "FILE", repeats: true, help: `Its extension picks the format: ${BUILDING_FORMATS.join(" ")}` },
    level: { value: "N", help: "Only this storey, where 0 is the ground floor (.svg, .dxf, .html, glTF)" },
    without: { value: "A,B", help: "Categories to leave out, such as roofs,ceilings (.html, glTF)" },
    schedule: {
      value: "NAME",
      repeats: true,
      help: "ducts (the default), units, terminals or ventilation: one for each .csv, in order",
    },
    meshes: { value: "HOW", help: "element (the default), instanced or merged (glTF)" },
    "no-textures": { help: "Plain colours (glTF)" },
    "open-doors": { help: "Doors stand open (glTF)" },
    lights: { help: "Light fittings give light (glTF)" },
    collision: { help: "Adds collision meshes (glTF)" },
  },
  examples: [
    "export --seed 7 --out out/house.ifc --out out/house.glb --out out/house.json",
    "export --type office --storeys 3 --set air.plant=roof --out out/office.html",
    "export out/house.json --out out/plans.svg",
    "export out/house.json --schedule units --out out/units.csv --schedule ventilation --out out/rooms.csv",
  ],
  async run(typed) {
    const outs = typed.all("out");
    if (!outs.length) throw new Refusal("There is nowhere to write to. Give --out FILE, such as --out house.ifc.");
    const views = viewsOf(typed, outs.map((out) => extensionOf(out, BUILDING_FORMATS, "a building")));
    return await exportBuilding(await (typed.files.length ? saved(typed) : generated(typed)), outs, views);
  },
};

/** Checks a building, writes it to each file and gives the exit code. */
export async function exportBuilding(
  building: Building,
  outs: readonly string[],
  views: readonly SaveOptions[] = [],
): Promise<number> {
  const report = await step("Checking", () => check(building));
  const files: [string, string | Uint8Array][] = [];
  for (const [i, out] of outs.entries()) {
    const isPlan = out.toLowerCase().endsWith(".svg");
    const view = { ...views[i], ...isPlan && { faults: report.faults } };
    files.push([
      out,
      await step(`Making file ${i + 1} of ${outs.length}, ${out}`, () => contentOf(building, out, view)),
    ]);
  }
  outs.forEach(protectSweep);
  writeWhole(files);
  if (building.source) printImport(building.source.report);
  printReport(building.name, report);
  printSkipped(building.skipped);
  for (const out of outs) console.log(`Wrote ${out}`);
  return report.faults.length ? 1 : 0;
}

// What each file is to show.
function viewsOf(typed: Typed, extensions: readonly string[]): SaveOptions[] {
  for (const [flag, formats] of Object.entries(FORMATS_OF_FLAG)) {
    if (!typed.has(flag) || extensions.some((extension) => formats.includes(extension))) continue;
    throw new Refusal(`--${flag} changes only ${formats.join(", ")} files. Leave it out, or add such an --out.`);
  }
  const level = typed.has("level") ? Number(typed.one("level")) : undefined;
  if (level !== undefined && !Number.isInteger(level)) {
    throw new Refusal(`--level must be a whole number, not "${typed.one("level")}".`);
  }
  const solids = {
    storeys: level === undefined ? undefined : [level],
    without: typed.one("without")?.split(",").map((name) => name.trim()),
  };
  const gltf = {
    ...solids,
    meshes: typed.one("meshes"),
    textures: !typed.has("no-textures"),
    doors: typed.has("open-doors") ? "open" : undefined,
    lights: typed.has("lights"),
    collision: typed.has("collision"),
  };
  const plan = { storey: level };
  const views: Record<string, object> = { ".glb": gltf, ".gltf": gltf, ".html": solids, ".svg": plan, ".dxf": plan };
  const schedules = typed.all("schedule").slice();
  const tables = extensions.filter((extension) => extension === ".csv").length;
  if (schedules.length && schedules.length !== tables) {
    throw new Refusal(`Give one --schedule for each .csv file, in the same order: ${tables}, not ${schedules.length}.`);
  }
  return extensions.map((extension) =>
    extension === ".csv" ? { schedule: schedules.shift() } as SaveOptions : views[extension] ?? {}
  );
}

async function saved(typed: Typed): Promise<Building> {
  const [path] = typed.files;
  const flag = Object.keys(BUILDING_FLAGS).find(typed.has);
  if (flag) {
    throw new Refusal(`"${path}" belongs to no flag, and a saved model takes no --${flag}. Give one of the two.`);
  }
  if ((BUILDING_TYPES as readonly string[]).includes(path.toLowerCase())) {
    throw new Refusal(`"${path}" belongs to no flag. Write --type ${path}.`);
  }
  protectInputs([path], typed.all("out"));
  const { load } = await import("../../lib/io/load.ts");
  return step(`Reading ${path}`, () => load(path));
}

async function generated(typed: Typed): Promise<Building> {
  const config = await configOf(typed);
  const named = filesIn(config);
  protectInputs([...typed.all("config"), ...named, ...localImportsOf(named)], typed.all("out"));
  if (config.model === undefined) return step("Generating", async () => generate(await loadOptions(config)));
  const shell = await step(`Reading ${config.model}`, () => readModel(config));
  return step("Laying the ducts", () => addAir(shell));
}
