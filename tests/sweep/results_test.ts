import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { localImportsOf } from "../../lib/io/local_imports.ts";
import { sweepHtml, sweepText } from "../../lib/sweep/summary.ts";
import { generate, readSweep, save, sweep } from "../../mod.ts";
import { scratch, task } from "../scratch.ts";

const refusal = (message) => ({ name: "Refusal", message });
const SMALL = { storeys: 1, seeds: "1..2", workers: 1 };

Deno.test("a sweep does not resume once a file that its module imports has changed", async () => {
  using folder = scratch();
  folder.write("parts/weights.json", [1]);
  folder.write("parts/helper.ts", `export { default as weights } from "./weights.json" with { type: "json" };`);
  const metrics = folder.write(
    "mine.ts",
    `import { weights } from './parts/helper.ts';\nexport default () => ({ w: weights[0] });`,
  );
  const options = { ...SMALL, metrics, out: folder.at("rows.csv"), resume: true };
  await sweep(options);
  folder.write("unrelated.ts", "export {};");
  await sweep(options);
  folder.write("parts/weights.json", [2]);
  await assert.rejects(sweep(options), refusal(/other contents of its input files/));
});

Deno.test("local imports of every form are found once, and packages are left out", () => {
  using folder = scratch();
  const names = ["named.ts", "bare.js", "late.mjs", "old.cjs", "with space.ts"];
  const files = names.map((name) => folder.write(name, `import "./router.ts";`));
  const router = folder.write(
    "router.ts",
    `import {\n  a,\n} from "./named.ts"; import"./bare.js"; await import(\n\`./late.mjs\`); require('./old.cjs');
    export * from "./with%20space.ts"; import "zod"; import "node:fs"; import "@ductwright/ductwright";
    // Taken from "./gone.ts", and from "a book".`,
  );
  assert.deepEqual(localImportsOf([router]), files);
});

Deno.test("neither export nor save replaces a sweep's rows, under any name or while they gather", async () => {
  using folder = scratch();
  await sweep({ ...SMALL, out: folder.at("rows.csv") });
  Deno.symlinkSync(folder.at("rows.csv"), folder.at("link.csv"));
  const before = [folder.read("rows.csv"), folder.list()];
  const { code, stderr } = task(folder.path, "export", "--out", "a.json", "--out", "rows.csv");
  assert.deepEqual([code, /holds the rows of a sweep/.test(stderr)], [2, true]);
  await assert.rejects(save(generate({ storeys: 1 }), folder.at("link.csv")), refusal(/rows of a sweep/));
  assert.deepEqual([folder.read("rows.csv"), folder.list()], before);
  Deno.renameSync(folder.at("rows.csv"), folder.at("rows.csv.partial"));
  await assert.rejects(save([{ a: 1 }], folder.at("rows.csv")), refusal(/rows of a sweep/));
});

Deno.test("a CSV reads the same with semicolons and decimal commas, and a deleted column is named", async () => {
  using folder = scratch();
  const out = folder.at("rows.csv");
  await sweep({ ...SMALL, vary: { "air.bendCost": [0.5] }, out });
  const { rows } = await readSweep(out), table = parse(folder.read("rows.csv"));
  const withCommas = table.map((cells) => cells.map((cell) => cell.replace(/^(\d+)\.(\d+)$/, "$1,$2")));
  for (const text of [stringify(withCommas, { delimiter: ";", bom: true }), stringify(table, { delimiter: "\t" })]) {
    assert.deepEqual((await readSweep(folder.write("rows.csv", text))).rows, rows);
  }
  const without = (column) => stringify(table.map((cells) => cells.toSpliced(table[0].indexOf(column), 1)));
  for (const column of table[0].filter((name) => !["served", "reachable", "repairs", "skipped"].includes(name))) {
    await assert.rejects(
      readSweep(folder.write("rows.csv", without(column))),
      refusal(new RegExp(`no column "${column}"`)),
    );
  }
  // Version 0.1.0 wrote no such column.
  const record = JSON.parse(folder.read("rows.csv.sweep"));
  folder.write("rows.csv.sweep", { ...record, design: { ...record.design, generator: "0.1.0" } });
  assert.equal((await readSweep(folder.write("rows.csv", without("skipped")))).rows.length, 2);
});

Deno.test("a truth value that a spreadsheet has translated is refused, and not read as false", async () => {
  using folder = scratch();
  const out = folder.at("rows.csv");
  await sweep({ ...SMALL, seeds: 1, vary: { "house.porch": [true] }, out });
  const written = folder.read("rows.csv");
  const saying = (word) => readSweep(folder.write("rows.csv", written.replace(",true,", `,${word},`)));
  assert.equal((await saying("TRUE")).rows[0]["house.porch"], true);
  await assert.rejects(saying("WAHR"), refusal(/row 1 has neither true nor false in house\.porch/));
});

Deno.test("a signal stops a sweep, which then resumes at once", async () => {
  using folder = scratch();
  const stop = new AbortController(), options = { ...SMALL, seeds: "1..12", out: folder.at("rows.csv") };
  const stopped = sweep({ ...options, signal: stop.signal, onProgress: () => stop.abort() });
  await assert.rejects(stopped, refusal(/^The sweep was stopped after 1 of 12 buildings.*resume/));
  assert.deepEqual(folder.list(), ["rows.csv.partial", "rows.csv.sweep"]);
  assert.equal((await sweep({ ...options, resume: true })).groups[0].buildings, 12);
});

Deno.test("empty results are no success, and export, inspect and sweep say what was left out", async () => {
  using folder = scratch();
  // No trunk fits in so thin a region.
  const options = {
    region: { volume: { shape: "box", centre: [0, 0, 0], size: [9, 9, 0.3] } },
    ducts: { trunks: { count: 2, size: 0.6 } },
  };
  const result = await sweep({ ...options, seeds: "1..3", workers: 1 }), [group] = result.groups;
  assert.deepEqual([group.refused, group.vents, group.fullyConnected, group.skipped.trunk], [0, 0, 0, 6]);
  assert.doesNotMatch(sweepText(result), /No vent failed/);
  assert.match(sweepText(result), /Left out\n {2}all: .*6 trunk/);
  assert.match(sweepHtml(result), /<th[^>]*>all<\/th><td[^>]*>[^<]*6 trunk/);
  const line = `trunk 1, trunk 2: ${generate(options).skipped[0].reason}`;
  assert.ok(
    task(folder.path, "export", "--config", folder.write("thin.json", options), "--out", "a.json").stdout.includes(
      line,
    ),
  );
  assert.ok(task(folder.path, "inspect", "a.json").stdout.includes(line));
});
