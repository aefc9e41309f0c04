import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { toCsv, unescapeCell } from "../../lib/io/csv.ts";
import { MAX_FILE_SIZE, readJson } from "../../lib/io/files.ts";
import { readConfig, readOptions } from "../../lib/io/option_files.ts";
import { writeWhole } from "../../lib/io/whole_files.ts";
import { scratch } from "../scratch.ts";

Deno.test("when one file cannot be written, none is, and the old ones stay", () => {
  using folder = scratch();
  const old = folder.write("old.txt", "old");
  assert.throws(() => writeWhole([[old, "new"], [folder.at("b.txt"), "b"], [`${old}/c.txt`, "c"]]), {
    name: "Refusal",
  });
  assert.deepEqual(folder.list(), ["old.txt"]);
  assert.equal(folder.read("old.txt"), "old");
});

Deno.test("a file past the size limit is refused without being read", async () => {
  using folder = scratch();
  Deno.truncateSync(folder.write("big.json", ""), MAX_FILE_SIZE + 1);
  await assert.rejects(readJson(folder.at("big.json")), { name: "Refusal", message: /limit is 500 MB/ });
});

Deno.test("a config may have comments, trailing commas and Windows line ends, and its paths start beside it", async () => {
  using folder = scratch();
  folder.write("site/plot.json", "[[0, 0], [12, 0], [12, 9], [0, 9],]");
  const config = folder.write(
    "site/a.json",
    '\ufeff{\r\n // mine\r\n "seed": 3, /* ! */ "footprint": "plot.json",\r\n}',
  );
  const { seed, footprint } = await readOptions(config);
  assert.deepEqual([seed, footprint.outer], [3, [[0, 0], [12, 0], [12, 9], [0, 9]]]);
  await assert.rejects(readOptions(folder.write("b.json", '{\n"seed": 3\n"type"')), { message: /b\.json .* at 3:1/ });
});

Deno.test("text in a CSV cell is never a formula, and reads back the same", () => {
  const texts = ["=1+1", "+1", "-a", "@x", " =1", "\t=1", "'=1", 'a,"b"\n', "a;=1", "-5"];
  const cells = parse(toCsv(texts.map((text) => ({ text, number: -1.5, flag: false }))), { columns: true });
  assert.deepEqual(cells.filter(({ text }) => /^\s*[=+\-@]/.test(text)).map(({ text }) => text), ["-5"]);
  assert.deepEqual(cells.map(({ text }) => unescapeCell(text)), texts);
  assert.deepEqual([cells[0].number, cells[0].flag], ["-1.5", "false"]);
});

Deno.test("a config may not hold a key twice, or give leave to overwrite", async () => {
  using folder = scratch();
  const read = (text) => readConfig(folder.write("config.json", text));
  await assert.rejects(read(`{ "air": { "shape": "round" }, seed: 1, air: {} }`), /has the key "air" twice/);
  await assert.rejects(read(`{ "air": { 'shape': "round", "shape": "round" } }`), /has the key "shape" twice/);
  await assert.rejects(read(`{ "out": "rows.csv", "overwrite": true }`), /give --overwrite/);
  const once = `{ name: "}\\" name: ", // name: 'a'\n /* name: { */ a: [{ name: 1 }, { name: 2 }], b: { name: 3 } }`;
  assert.equal((await read(once)).name, '}" name: ');
});

Deno.test("every path in a sweep's config starts from the config's folder", async () => {
  using folder = scratch();
  const naming = (at) => ({
    metrics: at("metrics.ts"),
    out: at("rows.csv"),
    export: at("set"),
    vary: { router: ["jog", at("mine.ts")], footprint: [at("site.json")], name: ["site.json"] },
  });
  const config = await readConfig(folder.write("study/config.json", naming((name) => name)));
  assert.deepEqual(config, naming((name) => folder.at(`study/${name}`)));
});
