import { check, generate, readSweep } from "../../mod.ts";
import { scratch, task } from "../scratch.ts";
import { type BenchRow, median, medianTimes } from "./measure.ts";

const HOUSES = 5000;

export default async function (): Promise<BenchRow[]> {
  using folder = scratch();
  const on = (workers: number) => () => {
    const flags = ["--seeds", `1..${HOUSES}`, "--workers", `${workers}`, "--out", `${workers}.csv`];
    const { code, stderr } = task(folder.path, "sweep", "--type", "house", ...flags);
    if (code) throw new Error(stderr);
  };
  const [ours, theirs] = await medianTimes([on(2), on(1)], { runs: 1, warmUps: 0 });

  // One timing may hold a pause of the compiler or the collector, so the slowest are timed again, beside typical ones.
  const bySpeed = (await readSweep(folder.at("1.csv"))).rows.toSorted((a, b) => b.ms - a.ms);
  const houses = [...bySpeed.slice(0, 5), ...bySpeed.slice(2475, 2525)];
  const times = await medianTimes(houses.map(({ seed }) => () => check(generate({ type: "house", seed }))), {
    warmUps: 2,
  });
  const slowest = Math.max(...times);
  return [
    { work: "A sweep of 5,000 houses on 2 workers", ours, beside: "1 worker", theirs, faster: 1.8 },
    {
      work: "The slowest of 5,000 houses",
      ours: slowest,
      beside: "the median",
      theirs: median(times.slice(5)),
      atMost: 20,
      note: `seed ${houses[times.indexOf(slowest)].seed}`,
    },
  ];
}
