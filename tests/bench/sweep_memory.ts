// deno run -A tests/bench/sweep_memory.ts [FLAG...]: the peak memory of a sweep of 10,000 houses and of one of 1,000.
import process from "node:process";
import config from "../../deno.json" with { type: "json" };
import { runCommand } from "../../scripts/run_command.ts";
import { scratch } from "../scratch.ts";

if (Deno.args[0] === "sweep") {
  await runCommand(Deno.args, "deno task");
  console.log(`Peak memory: ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB\n`);
} else {
  using folder = scratch();
  for (const houses of [1000, 10_000]) {
    const flags = ["--seeds", `1..${houses}`, "--out", folder.at(`${houses}.parquet`), ...Deno.args];
    const args = [
      "run",
      "-A",
      ...config.tasks.sweep.match(/--v8-flags=\S+/)!,
      import.meta.filename!,
      "sweep",
      ...flags,
    ];
    await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  }
}
