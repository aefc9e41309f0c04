import { runIn, scratch, task } from "../scratch.ts";
import { type BenchRow, medianTimes } from "./measure.ts";

export default async function (): Promise<BenchRow[]> {
  using folder = scratch();
  folder.write("deno.json", { tasks: { empty: "deno run empty.ts" } });
  folder.write("empty.ts", "");
  const finished = ({ code, stderr }: { code: number; stderr: string }) => {
    if (code) throw new Error(stderr);
  };
  const [ours, theirs] = await medianTimes([
    () => finished(task(folder.path, "export", "--seed", "7", "--out", "house.ifc")),
    () => finished(runIn(folder.path, Deno.execPath(), ["task", "-q", "empty"])),
  ], { runs: 11, warmUps: 2 });
  return [{ work: "deno task export of a house to IFC", ours, beside: "an empty script", theirs, atMost: 12 }];
}
