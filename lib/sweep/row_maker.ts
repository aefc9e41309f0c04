import { addAir } from "../air/add_air.ts";
import { createContext, Script } from "node:vm";
import { check } from "../check/check.ts";
import { build } from "../generate/generate.ts";
import { rounded } from "../geometry/rounded.ts";
import type { BrokenFootprint } from "../io/footprints/read_footprints.ts";
import { footprintFileOf, loadOptions, readModel } from "../io/option_files.ts";
import { importFunction } from "../io/runtime.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { type ScopedOption, strayOptions } from "../model/option_scopes.ts";
import { parseOptions } from "../model/options.ts";
import type { Footprint } from "../model/options/footprint.ts";
import type { Report } from "../model/report.ts";
import { cellOf, columnsOf } from "./columns.ts";
import { datasetFiles, writeDatasetFiles } from "./dataset.ts";
import { combinationsOf, type Design, Numbering, withCombination } from "./design.ts";
import { figuresOf, metricCells } from "./figures.ts";
import { without } from "./mixed_types.ts";
import { timedOut } from "./pool.ts";
import type { Cell, SweepRow } from "./result.ts";

/** What a worker is started with. */
export interface Assignment {
  readonly design: Design;
  readonly footprints: readonly (Footprint | BrokenFootprint)[];
  /** In seconds. */
  readonly timeout: number;
  /** The dataset's folder. */
  readonly folder?: string;
}

type Metrics = (building: Building, report: Report) => unknown;
type Cells = Record<string, Cell>;

const sandbox = createContext({ work: () => {} }), script = new Script("work()");

/** Gives the function that makes the row with an index. With `lost`, it only records why the building has none. */
export async function rowMaker(
  { design, footprints, timeout, folder }: Assignment,
): Promise<(index: number, lost?: string) => Promise<SweepRow>> {
  const numbering = new Numbering(design), columns = columnsOf(design), combinations = combinationsOf(design.vary);
  const configs = combinations.map((combination) => withCombination(design.options, combination));
  const options = await Promise.all(
    configs.map((config) => "model" in config ? {} : loadOptions(footprintFileOf(config).options)),
  );
  const resolved = options.map(parseOptions);
  const metrics = design.metrics === undefined ? undefined : await importFunction<Metrics>(design.metrics, "metrics");

  return async (index, lost) => {
    const { group, seed, footprint: position } = numbering.jobOf(index), footprint = footprints.at(position);
    const fromFile = typeof design.options.footprint === "string";
    const job: Cells = { index, group, seed, feature: footprint?.id };
    for (const [key, value] of Object.entries(combinations[group])) job[key] = cellOf(value, columns.get(key));
    const start = performance.now(), elapsed = (): number => rounded(performance.now() - start, 2);
    let row = job, files, strays: ScopedOption[] = [];
    try {
      if (lost) throw lost;
      if (footprint && "refusal" in footprint) throw new Refusal(footprint.refusal);
      const all = footprint ? parseOptions({ ...options[group], seed, footprint }) : { ...resolved[group], seed };
      strays = strayOptions(all);
      const shell = "model" in configs[group] ? await readModel({ ...configs[group], seed }) : undefined;
      const building = within(timeout, () => {
        const building = shell ? addAir(shell) : build(strays.length ? parseOptions(without(all, strays)) : all);
        const report = check(building);
        const ms = elapsed(), own = metrics && metricCells(metrics(building, report), columns);
        const status = report.faults.length ? "faulty" : "ok";
        row = { ...job, status, ...figuresOf(building, report), ...own, ms, message: report.faults[0]?.message };
        return building;
      });
      if (folder !== undefined) files = await datasetFiles(building, row as SweepRow);
    } catch (error) {
      const refused = error instanceof Refusal;
      const message = refused ? error.message : crashText(error, timeout);
      row = { ...job, status: refused ? "refused" : "crashed", ms: elapsed(), message };
    }
    // A full disk stops the sweep, which can then be resumed.
    if (files) Object.assign(row, writeDatasetFiles(folder!, files));
    const place = footprint && (fromFile ? { feature: footprint.id } : { footprint });
    row.options = JSON.stringify({ ...without(configs[group], strays), ...place, seed });
    return Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== undefined && cell !== "")) as SweepRow;
  };
}

// Deno leaves a terminated worker spinning, so the endless loop itself has to be stopped.
function within<T>(seconds: number, work: () => T): T {
  sandbox.work = work;
  return script.runInContext(sandbox, { timeout: Math.ceil(seconds * 1000), displayErrors: false });
}

function crashText(error: unknown, timeout: number): string {
  const stopped = (error as { code?: string } | null)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
  return stopped ? timedOut(timeout) : String(error);
}
