import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { check } from "../../lib/check/check.ts";
import { generate } from "../../lib/generate/generate.ts";
import { readSweep } from "../../lib/sweep/read_sweep.ts";
import { optionsOf } from "../../lib/sweep/remake.ts";
import { sweep } from "../../lib/sweep/sweep.ts";
import { scratch } from "../scratch.ts";

const GRID = { storeys: 1, seeds: "1..5,=oak,-3", vary: { router: ["jog", "search"], "air.bendCost": [0, 2.5] } };
const untimed = (rows) => rows.map(({ ms: _, ...row }) => row);
const refusal = (message) => ({ name: "Refusal", message });
const box = (width, depth) => [[0, 0], [width, 0], [width, depth], [0, depth]];

Deno.test("one worker, two workers and three merged shards give the same rows and totals", async () => {
  using folder = scratch();
  const one = await sweep({ ...GRID, workers: 1 }), shards = ["a.csv", "b.ndjson", "c.parquet"].map(folder.at);
  assert.deepEqual(one.rows.map(({ index }) => index), [...Array(28).keys()]);
  for (const [i, out] of shards.entries()) await sweep({ ...GRID, workers: 1, shard: `${i + 1}/3`, out });
  const seen = [];
  await readSweep(shards.toReversed(), { out: folder.at("all.parquet"), onProgress: (each) => seen.push(each) });
  assert.deepEqual([seen.at(-1).done, seen.at(-1).total], [28, 28]);
  for (const other of [await sweep({ ...GRID, workers: 2 }), await readSweep(folder.at("all.parquet"))]) {
    assert.deepEqual(untimed(other.rows), untimed(one.rows));
    assert.deepEqual([other.groups, other.pairs], [one.groups, one.pairs]);
  }

  await assert.rejects(readSweep([shards[0], shards[2], shards[2]]), refusal(/Missing shards: 2\/3.*3\/3 is doubled/));
  await assert.rejects(readSweep(shards, { out: shards[0], overwrite: true }), refusal(/is an input/));
  folder.write("a.csv", folder.read("a.csv").replace(/.*\n$/, ""));
  await assert.rejects(readSweep(shards), refusal(/a\.csv has changed.* 11 of 12 rows/));
});

Deno.test("totals and pairs agree with the rows, and a row makes its building again", async () => {
  const { rows, groups, pairs } = await sweep({ ...GRID, workers: 1 });
  const own = (group) => rows.filter((row) => row.group === group);
  const sum = (group, key) => own(group).reduce((sum, row) => sum + row[key], 0);
  assert.equal(groups[1].label, "router=jog, air.bendCost=2.5");
  assert.deepEqual([groups[1].vents, groups[1].rate], [sum(1, "vents"), sum(1, "connected") / sum(1, "vents")]);
  assert.deepEqual(
    pairs.map(({ first, second }) => [first, second]),
    [0, 1].map((i) => [groups[i].label, groups[i + 2].label]),
  );
  assert.equal(pairs[0].better, own(0).filter((row, i) => own(2)[i].rate > row.rate).length);
  assert.ok(Math.abs(pairs[0].rateDifference - (groups[2].rate - groups[0].rate)) < 1e-12);

  const row = rows[23], report = check(generate(await optionsOf(row)));
  assert.deepEqual([row.seed, row.connected, row.ductLength], [
    "=oak",
    report.connected,
    +report.ductLength.toFixed(3),
  ]);
});

Deno.test("the routers of one seed share a plan, and each row is what its options alone would give", async () => {
  using folder = scratch();
  const broken = folder.write("broken.js", "export default () => { throw new Error('Oh'); };");
  const metrics = folder.write(
    "metrics.js",
    `import { createHash } from "node:crypto";
    const plans = new Map();
    export default function (building) {
      if (!plans.has(building.walls)) plans.set(building.walls, plans.size);
      return { plan: plans.get(building.walls), hash: createHash("md5").update(JSON.stringify(building)).digest().readUInt32BE() };
    }`,
  );
  const vary = { router: ["jog", "search", broken, "jog-retry"], type: ["house", "office"] };
  const { rows } = await sweep({ storeys: 1, seeds: 1, vary, metrics, workers: 1 });
  const made = rows.filter(({ router }) => router !== broken);
  // The plan that a router broke off in is made again.
  assert.deepEqual(made.map(({ plan }) => plan), [0, 1, 0, 1, 2, 3]);
  for (const row of made) {
    const alone = JSON.stringify(generate(await optionsOf(row)));
    assert.equal(row.hash, createHash("md5").update(alone).digest().readUInt32BE(), row.options);
  }
});

Deno.test("a building that throws, hangs or ends its worker becomes a row, and the sweep goes on", async () => {
  using folder = scratch();
  const metrics = folder.write(
    "metrics.js",
    `export default function ({ options: { seed }, spaces }) {
      if (seed === "throws") throw new Error("Oh");
      while (seed === "hangs" || seed === "stalls");
      if (seed === "exits") process.exit(3);
      return { spaces: spaces.length };
    }`,
  );
  const result = await sweep({ storeys: 1, seeds: "7,throws,exits,8", metrics, workers: 1 }), { rows } = result;
  assert.deepEqual(rows.map(({ status }) => status === "crashed"), [false, true, true, false]);
  assert.deepEqual(result.worst(2).map(({ row }) => row.message), [
    "Error: Oh",
    "Its worker exited with code 3.",
  ]);
  assert.equal(rows[3].spaces, generate({ storeys: 1, seed: 8 }).spaces.length);
  assert.equal(result.groups[0].metrics.spaces, (rows[0].spaces + rows[3].spaces) / 2);

  const hung = await sweep({ storeys: 1, seeds: "hangs,stalls", metrics, timeout: 1, workers: 1 });
  assert.deepEqual(hung.rows.map(({ message }) => message.startsWith("It was stopped after 1 s")), [true, true]);
});

Deno.test("a user's router is swept from its module", async () => {
  using folder = scratch();
  const router = folder.write("lazy.js", "export default ({ nodes }) => nodes.map(() => -1);");
  const result = await sweep({ storeys: 1, seeds: 7, vary: { router: [router, "Search"] }, workers: 1 });
  assert.ok(result.groups[0].connected < result.groups[1].connected);
  assert.equal(
    result.worst(1)[0].command,
    `deno task export --storeys 1 --router ${router} --seed 7 --out out/000000-seed-7.svg`,
  );
});

Deno.test("a dataset has every file under its hash, and no id leads out of its folder", async () => {
  using folder = scratch();
  const footprint = [{ id: "../../up", outer: box(12, 9) }, { id: "shed", outer: box(2, 2) }];
  const options = { storeys: 1, footprint, seeds: ["../s"], export: folder.at("a/b/set"), workers: 1 };
  await sweep(options);
  const { buildings: [house, shed] } = JSON.parse(folder.read("a/b/set/manifest.json"));
  assert.deepEqual([house.feature, house.files.length, shed.status, shed.files], ["../../up", 3, "refused", []]);
  for (const { path, sha256 } of house.files) {
    assert.equal(createHash("sha256").update(Deno.readFileSync(folder.at(`a/b/set/${path}`))).digest("hex"), sha256);
  }
  assert.deepEqual([folder.list(), folder.list("a"), folder.list("a/b")], [["a"], ["b"], ["set"]]);
  await assert.rejects(sweep({ ...options, out: folder.at("other.csv") }), refusal(/already holds a dataset/));
});

Deno.test("a mistake is refused before any building is made", async () => {
  for (
    const [options, message] of [
      [{ seeds: "10..1" }, /runs backward/],
      [{ seeds: "1-100" }, /as in 1\.\.100/],
      [{ seeds: "1..10,5" }, /5 twice/],
      [{ seeds: "1..99999999999" }, /limit/],
      [{ worker: 2 }, /Did you mean workers/],
      [{ stories: 2 }, /Did you mean storeys/],
      [{ shard: "0/4" }, /count from 1/],
      [{ vary: { ruoter: ["jog"] } }, /Did you mean router/],
      [{ vary: { storeys: [1, 0] } }, /storeys must be at least 1/],
      [{ router: () => [] }, /module/],
      [{ out: "rows.xlsx" }, /\.csv, \.ndjson, \.parquet/],
    ]
  ) await assert.rejects(sweep(options), refusal(message));
});

Deno.test("where types are mixed, an option goes to those that read it, and one that none reads is refused", async () => {
  const [small, large] = [[12, 9], [30, 14]].map(([x, y]) => ({ outer: [[0, 0], [x, 0], [x, y], [0, y]] }));
  const options = { storeys: 1, seeds: 1, workers: 1, house: { pitch: 30 } };
  for (const mix of [{ vary: { type: ["house", "office"] } }, { footprint: [small, large] }]) {
    const { rows } = await sweep({ ...options, ...mix });
    const again = await Promise.all(rows.map(async (row) => generate(await optionsOf(row))));
    assert.deepEqual(again.map(({ options }) => options.house.pitch), [30, undefined]);
    assert.deepEqual(again.map((building) => check(building).vents), rows.map(({ vents }) => vents));
  }
  for (const mix of [{ vary: { type: ["tower", "office"] } }, { footprint: [large] }]) {
    await assert.rejects(sweep({ ...options, ...mix }), { name: "Refusal", message: /^house\.pitch applies only/ });
  }
});
