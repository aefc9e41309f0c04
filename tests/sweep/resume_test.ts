import assert from "node:assert/strict";
import { readSweep } from "../../lib/sweep/read_sweep.ts";
import { sweep } from "../../lib/sweep/sweep.ts";
import { ROOT, scratch } from "../scratch.ts";

const untimed = (rows) => rows.map(({ ms: _, ...row }) => row);
const refusal = (message) => ({ name: "Refusal", message });

Deno.test("a killed run resumes with no row lost or doubled, and only as the same sweep", async () => {
  using folder = scratch();
  // The run is killed while it stands at a known seed.
  const metrics = folder.write(
    "stall.js",
    `import { existsSync } from "node:fs";
    export default ({ options }) => {
      while (options.seed === "30" && existsSync(new URL("stall", import.meta.url)));
      return { half: options.seed / 2 };
    };`,
  );
  const options = { storeys: 1, seeds: "1..40", metrics, workers: 1 }, out = folder.at("rows.csv");
  const flags = Object.entries({ ...options, out }).flatMap(([key, value]) => [`--${key}`, String(value)]);
  const args = ["run", "--allow-read", "--allow-write", `${ROOT}scripts/ductwright.ts`, "sweep", ...flags];
  folder.write("stall", "");
  const child = new Deno.Command(Deno.execPath(), { args, stdout: "null" }).spawn();
  let running = true;
  const ended = child.status.then(() => running = false);
  while (running && !(folder.list().includes("rows.csv.partial") && folder.read("rows.csv.partial").includes("\n"))) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  child.kill("SIGKILL");
  await ended;
  Deno.removeSync(folder.at("stall"));
  const modeOf = (name) => Deno.statSync(folder.at(name)).mode;
  assert.equal(modeOf("rows.csv.partial"), modeOf("stall.js"), "the journal is no more open than any new file");
  const before = folder.read("rows.csv.partial");
  folder.write("rows.csv.partial", `${before}{"index":`);
  assert.ok(!folder.list().includes("rows.csv"));

  await assert.rejects(sweep({ ...options, out }), refusal(/--resume/));
  await assert.rejects(readSweep(out), refusal(/unfinished/));
  await assert.rejects(sweep({ ...options, out, resume: true, storeys: 2 }), refusal(/other options/));
  await assert.rejects(sweep({ ...options, out, resume: true, seeds: "1..41" }), refusal(/other seeds/));
  const resumed = await sweep({ ...options, out, resume: true }), whole = await sweep(options);
  const { rows } = await readSweep(out);
  assert.deepEqual(untimed(rows), untimed(whole.rows));
  assert.deepEqual(resumed.groups, whole.groups);
  assert.equal(rows[0].ms, JSON.parse(before.split("\n")[0]).ms, "a finished row is not made again");
  assert.deepEqual(folder.list(), ["rows.csv", "rows.csv.sweep", "stall.js"]);

  const finished = folder.read("rows.csv");
  await assert.rejects(sweep({ ...options, out }), refusal(/--overwrite/));
  assert.deepEqual((await sweep({ ...options, out, resume: true })).groups, whole.groups);
  folder.write("stall.js", "export default () => ({});");
  await assert.rejects(sweep({ ...options, out, resume: true }), refusal(/other contents/));
  assert.equal(folder.read("rows.csv"), finished);
  await sweep({ storeys: 1, seeds: 1, out, overwrite: true });
  assert.equal((await readSweep(out)).rows.length, 1);
});

Deno.test("a dataset that is overwritten leaves none of its files behind, and all of the user's", async () => {
  using folder = scratch();
  const options = { storeys: 1, workers: 1, export: folder.path };
  await sweep({ ...options, seeds: "1..2" });
  for (const name of ["000001-seed-2.ifc", "000001-seed-2-notes.json"]) folder.write(name, "edited");
  await sweep({ ...options, seeds: 5, overwrite: true });
  assert.deepEqual(folder.list().filter((name) => name.includes("seed")), [
    "000000-seed-5.glb",
    "000000-seed-5.ifc",
    "000000-seed-5.json",
    "000001-seed-2-notes.json",
    "000001-seed-2.ifc",
  ]);
});

Deno.test("a folder as output, a range as one seed and too many shards are refused before any work", async () => {
  using folder = scratch();
  folder.write("rows.csv/kept.txt", "");
  await assert.rejects(sweep({ seeds: 1, out: folder.at("rows.csv"), overwrite: true }), refusal(/is a folder/));
  assert.deepEqual(folder.list(), ["rows.csv"]);
  await assert.rejects(sweep({ seed: "1..3" }), refusal(/takes one seed/));
  await assert.rejects(sweep({ shard: "1/999999999" }), refusal(/shards, and the limit is/));
});

Deno.test("an interrupted dataset has a manifest of its files so far, and resumes even with no row", async () => {
  using folder = scratch();
  const options = { storeys: 1, seeds: "1..3", workers: 1, export: folder.path };
  const manifest = () => JSON.parse(folder.read("manifest.json"));
  const onProgress = () => assert.fail("stopped");
  await assert.rejects(sweep({ ...options, onProgress }), /stopped/);
  const { complete, buildings } = manifest();
  assert.deepEqual([complete, buildings.length, folder.list().includes(buildings[0].files[0].path)], [false, 1, true]);
  folder.write("rows.csv.partial", "");
  await sweep({ ...options, resume: true });
  assert.deepEqual([manifest().complete, manifest().buildings.map(({ seed }) => seed)], [true, ["1", "2", "3"]]);
});

Deno.test("rows that have been edited are refused, with the edit", async () => {
  using folder = scratch();
  await sweep({ storeys: 1, seeds: 1, out: folder.at("rows.ndjson") });
  const row = JSON.parse(folder.read("rows.ndjson"));
  for (
    const [edit, message] of [
      [{ note: "mine" }, /row 1 has the new column "note"/],
      [{ vents: "n/a" }, /row 1 has no number in vents/],
      [{ connected: undefined }, /row 1 has nothing in the column "connected"/],
      [{ index: 1 }, /row 1 is out of place/],
    ]
  ) await assert.rejects(readSweep(folder.write("rows.ndjson", { ...row, ...edit })), refusal(message));
});
