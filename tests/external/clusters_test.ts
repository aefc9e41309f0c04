import assert from "node:assert/strict";
import { dirname } from "node:path";
import { readSweep, sweep } from "../../mod.ts";
import { findProgram } from "../../scripts/programs.ts";
import { ROOT, runIn, scratch } from "../scratch.ts";

// The block of the manual that starts with a program's name, on fewer seeds.
function recipe(program: string) {
  const [, block] = Deno.readTextFileSync(`${ROOT}docs/sweeps.md`).match(
    RegExp(`^\`\`\`sh\n(${program} .*?)^\`\`\``, "ms"),
  );
  return block.replace("1..100000", "1..10").replaceAll("deno task", `deno task --config ${ROOT}deno.json`);
}

Deno.test("the manual's recipes for GNU parallel and DuckDB give the rows of one run", async () => {
  using folder = scratch();
  const programs = [Deno.execPath(), findProgram("parallel"), findProgram("duckdb")];
  const PATH = [...programs.map((path) => dirname(path)), Deno.env.get("PATH")].join(":");
  const [, counted] = ["parallel", "duckdb"].map((program) => {
    const { code, stdout, stderr } = runIn(folder.path, "sh", ["-ec", recipe(program)], { PATH });
    assert.equal(code, 0, stderr);
    return stdout;
  });
  const whole = await sweep({ seeds: "1..10" }), merged = await readSweep(folder.at("out/all.parquet"));
  assert.deepEqual(merged.rows.map(({ ms: _, ...row }) => row), whole.rows.map(({ ms: _, ...row }) => row));
  assert.equal(counted, `buildings,connected\n10,${whole.groups[0].connected}\n`);
});
