import { check } from "../../lib/check/check.ts";
import { extensionOf, readBytes } from "../../lib/io/files.ts";
import { load } from "../../lib/io/load.ts";
import { Refusal } from "../../lib/model/errors.ts";
import type { Command } from "../flags.ts";
import { printFaults, printReport, printSkipped } from "../print.ts";
import { step } from "../progress.ts";

/** `ductwright inspect`. */
export const command: Command = {
  summary: "Checks a saved .json model, or the ducts of any .ifc or .ifczip file.",
  usage: "inspect FILE [--against OTHER.ifc] [--json]",
  files: 1,
  flags: {
    against: { value: "FILE", help: "Another .ifc file, with whose elements the ducts must not clash" },
    json: { help: "Prints the whole report as JSON" },
  },
  examples: ["inspect out/house.json", "inspect out/house.ifc --json"],
  async run(typed) {
    const [path] = typed.files;
    if (path === undefined) throw new Refusal("There is nothing to inspect. Name a .json model or an .ifc file.");
    const isSaved = extensionOf(path, [".json", ".ifc", ".ifczip"], "a model") === ".json";
    const model = isSaved ? await step(`Reading ${path}`, () => load(path)) : undefined;
    if (model && typed.has("against")) {
      throw new Refusal("--against compares two .ifc files. Export the model as .ifc first.");
    }
    const against = typed.has("against") ? readBytes(typed.one("against")!) : undefined;
    const report = await step(`Checking ${path}`, async () => {
      if (model) return check(model);
      const { inspectIfc } = await import("../../lib/io/ifc/inspect_ifc.ts");
      return inspectIfc(readBytes(path), { against });
    });
    if (typed.has("json")) {
      console.log(JSON.stringify({ ...report, skipped: model?.skipped, import: model?.source?.report }, null, 2));
    } else {
      printReport(path, report);
      const clashes = "clashes" in report ? report.clashes : [];
      if (clashes.length) console.log("Overlaps, which may be meant and unconnect nothing:");
      printFaults(clashes);
      printSkipped(model?.skipped ?? []);
    }
    return report.faults.length ? 1 : 0;
  },
};
