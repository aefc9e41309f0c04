import { createContext, Script } from "node:vm";
import { addAir } from "../air/add_air.ts";
import { check } from "../check/check.ts";
import { type Finish, prepareBuilding } from "../generate/generate.ts";
import { rounded } from "../geometry/rounded.ts";
import { type Config, footprintFileOf, loadOptions, readModel } from "../io/option_files.ts";
import { importFunction } from "../io/runtime.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { type ScopedOption, strayOptions } from "../model/option_scopes.ts";
import { parseOptions, type ResolvedOptions } from "../model/options.ts";
import type { Report } from "../model/report.ts";
import { cellOf, columnsOf } from "./columns.ts";
import { datasetFiles, writeDatasetFiles } from "./dataset.ts";
import { combinationsOf, Numbering, withCombination } from "./design.ts";
import { figuresOf, metricCells } from "./figures.ts";
import { without } from "./mixed_types.ts";
import { type Assignment, timedOut } from "./pool.ts";
import type { Cell, SweepRow } from "./result.ts";

type Metrics = (building: Building, report: Report) => unknown;
type Cells = Record<string, Cell>;

const MOST_KEPT_PLANS = 8; // Each holds a whole building.

const sandbox = createContext({ work: () => {} });
const script = new Script("work()");

/** Gives the function that makes the row with an index. `lost` says why a worker died on that row, which is then only recorded. */
export async function rowMaker(
  { design, footprints, timeout, folder }: Assignment,
): Promise<(index: number, lost?: string) => Promise<SweepRow>> {
  const numbering = new Numbering(design);
  const columns = columnsOf(design);
  const combinations = combinationsOf(design.vary);
  const configs = combinations.map((combination) => withCombination(design.options, combination));
  const options = await Promise.all(
    configs.map((config) => "model" in config ? {} : loadOptions(footprintFileOf(config).options)),
  );
  const resolved = options.map(parseOptions);
  const metrics = design.metrics === undefined ? undefined : await importFunction<Metrics>(design.metrics, "metrics");
  const build = sharingPlans(combinations, numbering);

  return async (index, lost) => {
    const { group, seed, footprint: position } = numbering.jobOf(index);
    const footprint = footprints.at(position);
    const fromFile = typeof design.options.footprint === "string";
    const job: Cells = { index, group, seed, feature: footprint?.id };
    for (const [key, value] of Object.entries(combinations[group])) job[key] = cellOf(value, columns.get(key));
    const start = performance.now();
    const elapsed = (): number => rounded(performance.now() - start, 2);
    let row = job;
    let files;
    let strays: ScopedOption[] = [];
    try {
      if (lost) throw lost;
      if (footprint && "refusal" in footprint) throw new Refusal(footprint.refusal);
      const all = footprint ? parseOptions({ ...options[group], seed, footprint }) : { ...resolved[group], seed };
      strays = strayOptions(all);
      const shell = "model" in configs[group] ? await readModel({ ...configs[group], seed }) : undefined;
      const building = within(timeout, () => {
        const building = shell ? addAir(shell) : build(index, strays.length ? parseOptions(without(all, strays)) : all);
        const report = check(building);
        const ms = elapsed();
        const own = metrics && metricCells(metrics(building, report), columns);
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

/** Builds the rows of one seed and footprint that differ only in their router from a single plan. */
function sharingPlans(
  combinations: readonly Config[],
  numbering: Numbering,
): (index: number, options: ResolvedOptions) => Building {
  const keys = combinations.map(({ router: _router, ...others }) => JSON.stringify(others));
  const lastGroups = new Map(keys.map((key, group) => [key, group]));
  const plans = new Map<string, Finish>();
  let planned = -1;
  return (index, options) => {
    const { group } = numbering.jobOf(index);
    const key = keys[group];
    if (planned !== index - group) plans.clear();
    planned = index - group;
    const finish = plans.get(key) ?? prepareBuilding(options);
    // A router that throws or is stopped leaves its ducts in the plan, so the plan is kept only after it has returned.
    plans.delete(key);
    const building = finish(options.router);
    if (group < lastGroups.get(key)! && plans.size < MOST_KEPT_PLANS) plans.set(key, finish);
    return building;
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
