import assert from "node:assert/strict";
import { withLocks } from "../../lib/sweep/lock.ts";
import { readSweep } from "../../lib/sweep/read_sweep.ts";
import { sweep } from "../../lib/sweep/sweep.ts";
import { ROOT, scratch } from "../scratch.ts";

const refusal = (message) => ({ name: "Refusal", message });
// RACES=50 gives a longer trial.
const RACES = Number(Deno.env.get("RACES") ?? 3);

Deno.test("of two commands started together on one output, one is refused and the other's rows are whole", async () => {
  const bendCosts = [1, 2];
  for (let race = 0; race < RACES; race++) {
    using folder = scratch();
    const out = folder.at("rows.csv");
    const runs = await Promise.all(bendCosts.map((bendCost) => {
      const flags = `--storeys 1 --seeds 1..8 --workers 1 --set air.bendCost=${bendCost}`.split(" ");
      const args = ["run", "-RW", `${ROOT}scripts/ductwright.ts`, "sweep", ...flags, "--out", out];
      return new Deno.Command(Deno.execPath(), { args: race % 2 ? [...args, "--resume"] : args }).output();
    }));
    const codes = runs.map(({ code }) => code);
    assert.deepEqual(codes.toSorted(), [0, 2]);
    const { rows } = await readSweep(out);
    assert.deepEqual(
      rows.map((row) => JSON.parse(row.options).air.bendCost),
      Array(8).fill(bendCosts[codes.indexOf(0)]),
    );
    assert.deepEqual(folder.list(), ["rows.csv", "rows.csv.sweep"]);
  }
});

Deno.test("while a sweep runs, no flag lets another sweep or a merge write to its rows or its dataset", async () => {
  using folder = scratch();
  const done = folder.at("done.csv"), out = folder.at("set/rows.csv"), options = { storeys: 1, seeds: 1, workers: 1 };
  await sweep({ ...options, out: done });
  await withLocks([out], async () => {
    const busy = refusal(/^Another run is writing .*rows\.csv/);
    for (const flags of [{}, { resume: true }, { overwrite: true }]) {
      await assert.rejects(sweep({ ...options, ...flags, out }), busy);
    }
    await assert.rejects(sweep({ ...options, export: folder.at("set"), out: folder.at("other.csv") }), busy);
    await assert.rejects(readSweep(done, { out, overwrite: true }), busy);
  });
  assert.deepEqual([folder.list(), folder.list("set")], [["done.csv", "done.csv.sweep", "set"], []]);
});

Deno.test("of the runs that find a killed run's lock, exactly one takes over", async () => {
  using folder = scratch();
  folder.write("rows.csv.lock/1", "killed 7\n");
  const contenders = [1, 2, 3].map(() =>
    withLocks([folder.at("rows.csv")], () => new Promise((end) => setTimeout(end, 500)))
  );
  const statuses = (await Promise.allSettled(contenders)).map(({ status }) => status);
  assert.deepEqual([statuses.sort(), folder.list()], [["fulfilled", "rejected", "rejected"], []]);
});

Deno.test("a sweep whose lock has been taken over writes no more, and leaves the lock alone", async () => {
  using folder = scratch();
  let before;
  const onProgress = () => {
    before ??= folder.read("rows.csv.partial");
    folder.write("rows.csv.lock/2", "successor 0\n");
  };
  const options = { storeys: 1, seeds: "1..9", workers: 1, out: folder.at("rows.csv"), onProgress };
  await assert.rejects(sweep(options), refusal(/took over/));
  assert.deepEqual([folder.read("rows.csv.partial"), folder.list("rows.csv.lock")], [before, ["1", "2"]]);
});
