import { check, generate } from "../../mod.ts";
import { ROOT, runIn, scratch } from "../scratch.ts";
import { type BenchRow, medianTimes } from "./measure.ts";

const plate = (width: number, depth: number) => [[0, 0], [width, 0], [width, depth], [0, depth]];
const tower = (storeys: number) => ({
  type: "tower",
  storeys,
  footprint: plate(40, 32),
  plan: { towerUse: "offices" },
});
const floor = (width: number, depth: number) => ({ type: "office", storeys: 1, footprint: plate(width, depth) });

function peakMemory(options: object, ...folder: string[]): number {
  const args = ["run", "-A", "tests/bench/one_building.ts", JSON.stringify(options), ...folder];
  const { code, stdout, stderr } = runIn(ROOT, Deno.execPath(), args);
  if (code) throw new Error(stderr);
  return Number(stdout);
}

function peaks(work: string, large: object, beside: string, small: object, atMost: number): BenchRow {
  return {
    work: `${work}, peak memory`,
    ours: peakMemory(large),
    beside,
    theirs: peakMemory(small),
    unit: "MB",
    atMost,
  };
}

// Each turn builds the small one `batch` times. Timed alone, its median would miss the collections of garbage that
// every run of the large one pays for.
async function times(
  work: string,
  large: object,
  beside: string,
  small: object,
  atMost: number,
  { batch, ...turns }: { batch: number; runs: number; warmUps: number },
): Promise<BenchRow[]> {
  const building = (options: object, count: number) => {
    let seed = 0;
    return () => {
      for (let i = 0; i < count; i++) check(generate({ ...options, seed: ++seed }));
    };
  };
  const [ours, batches] = await medianTimes([building(large, 1), building(small, batch)], turns);
  const theirs = batches / batch;
  const size = (options: object): number => JSON.stringify(generate(options)).length / 1e6;
  return [
    { work, ours, beside, theirs, atMost },
    { work: "  its model as JSON", ours: size(large), beside, theirs: size(small), unit: "MB", atMost },
  ];
}

export default async function (): Promise<BenchRow[]> {
  using folder = scratch();
  const towers = ["An 80-storey tower", tower(80), "8 storeys", tower(8), 11] as const;
  const floors = ["A 10,000 m² office floor", floor(125, 80), "1,000 m²", floor(40, 25), 12] as const;
  // A child process starts with its parent's peak, so these come before this process has built anything.
  const exported = { work: "A 40-storey tower to IFC and GLB, peak", ours: peakMemory(tower(40), folder.path) };
  const memory = [peaks(...towers), peaks(...floors), { ...exported, unit: "MB", atMost: 1000 }];
  return [
    ...await times(...towers, { batch: 5, runs: 5, warmUps: 1 }),
    ...await times(...floors, { batch: 10, runs: 15, warmUps: 4 }),
    ...memory,
  ];
}
