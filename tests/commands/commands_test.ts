import assert from "node:assert/strict";
import process from "node:process";
import { zipSync } from "fflate";
import { generate } from "../../lib/generate/generate.ts";
import { step } from "../../scripts/progress.ts";
import { ROOT, runIn, scratch, task } from "../scratch.ts";

Deno.test("export writes where the user stands, a flag beats the config, and inspect agrees on both files", () => {
  using folder = scratch();
  folder.write("options.json", { seed: 1, storeys: 1, air: { shape: "rectangular", bendCost: 2 } });
  const flags = ["--config", "options.json", "--seed", "7", "--type", "House", "--set", "air.shape=round"];
  const { code, stderr } = task(folder.path, "export", ...flags, "--out", "new/a.json", "--out", "new/a.IFC");
  assert.deepEqual([code, stderr], [0, ""]);
  const house = generate({ type: "house", seed: 7, storeys: 1, air: { shape: "round", bendCost: 2 } });
  assert.equal(folder.read("new/a.json"), `${JSON.stringify(house)}\n`);
  const vents = house.air.parts.filter(({ kind }) => kind === "vent").length;
  Deno.writeFileSync(folder.at("a.ifczip"), zipSync({ "a.ifc": Deno.readFileSync(folder.at("new/a.IFC")) }));
  for (const file of ["new/a.json", "new/a.IFC", "a.ifczip"]) {
    const { code, stdout } = task(folder.path, "inspect", file, "--json");
    assert.deepEqual([code, JSON.parse(stdout).connected], [0, vents]);
  }
});

Deno.test("export makes what generate does, where no type is given", () => {
  using folder = scratch();
  const footprint = [[0, 0], [22, 0], [22, 14], [0, 14]];
  for (const [options, isHouse] of [[{ storeys: 1 }, true], [{ storeys: 2, footprint }, false]]) {
    task(folder.path, "export", "--config", folder.write("options.json", options), "--out", "a.json");
    const building = generate(options);
    assert.deepEqual([folder.read("a.json"), building.type === "house"], [`${JSON.stringify(building)}\n`, isHouse]);
  }
});

Deno.test("no flag is lost to a later one, or to what a config varies", () => {
  using folder = scratch();
  folder.write("options.json", { storeys: 1, seeds: 7, vary: { router: ["jog", "search"], "air.bendCost": [2] } });
  const flags = ["--router", "search", "--set", "house.shape=L", "--set", "house={pitch:30}", "--out", "a.ndjson"];
  assert.equal(task(folder.path, "sweep", "--config", "options.json", ...flags).code, 0);
  assert.deepEqual(JSON.parse(JSON.parse(folder.read("a.ndjson")).options), {
    storeys: 1,
    seed: "7",
    router: "search",
    house: { shape: "L", pitch: 30 },
    air: { bendCost: 2 },
  });
});

Deno.test("faults give exit code 1 with the files written, and a sweep's command reproduces them", () => {
  using folder = scratch();
  folder.write("my router.js", "export default ({ nodes }) => nodes.map(() => -1);");
  const flags = ["--router", "my router.js", "--name", "it's $HOME", "--set", "air.shape=round", "--storeys", "1"];
  const swept = task(folder.path, "sweep", ...flags, "--seeds", "-1", "--json");
  const { groups: [group], worst: [{ command }] } = JSON.parse(swept.stdout);
  assert.deepEqual([swept.code, group.buildings, group.faulty, group.refused, group.crashed], [0, 1, 1, 0, 0]);
  const inProject = command.replace("deno task", `"${Deno.execPath()}" task -q --config "${ROOT}deno.json"`);
  const { code, stdout, stderr } = runIn(folder.path, "sh", ["-c", inProject]);
  assert.equal(code, 1, stderr);
  assert.ok(stdout.startsWith(`it's $HOME: ${group.connected} of ${group.vents} vents`), stdout);
  assert.equal(folder.list("out").length, 1);
});

Deno.test("bad input gives exit code 2, one line that names the cause, and no file", () => {
  using folder = scratch();
  folder.write("small.json", [[0, 0], [3, 0], [3, 3], [0, 3]]);
  folder.write("crossed.json", [[0, 0], [12, 9], [12, 0], [0, 12]]);
  folder.write("options.json", { seed: 7 });
  const before = folder.list();
  for (
    const [line, message] of [
      ["export --sede 3 --out a.ifc", /Did you mean --seed\?/],
      ["export --seed --out a.ifc", /--seed has no value/],
      ["export --set air.shap=round --out a.ifc", /Did you mean air\.shape\?/],
      ["export --footprint small.json --storeys 3 --out a.ifc", /too small/],
      ["export --footprint crossed.json --out a.ifc", /crosses/],
      ["export --footprint none.json --out a.ifc", /none\.json: there is no such file/],
      ["export --out a.ifc --out a.obj", /a\.obj/],
      ["export --config options.json --out ./options.json", /is an input/],
      ["sweep --seeds 1..2 --router jog --vary router=search --out a.csv", /both set and varied/],
      ["sweep --seeds 1..2 --set air.shape=round --vary air={},{bendCost:2}", /both set and varied/],
      ["sweep --seeds 1..2 --out ~/a.csv", /~ is not expanded/],
      ["export house --out a.ifc", /Write --type house/],
      ["export a.ifc --out a.glb", /only a saved model/],
      ["inspect options.json", /no saved model/],
    ]
  ) {
    const { code, stdout, stderr } = task(folder.path, ...line.split(" "));
    assert.deepEqual([code, stdout, stderr.trim().split("\n").length], [2, "", 1], `${line}: ${stderr}`);
    assert.match(stderr, message);
  }
  assert.deepEqual([folder.list(), folder.read("options.json")], [before, '{"seed":7}']);
});

Deno.test("a write that runs out of room leaves the old file as it was", () => {
  using folder = scratch();
  const args = [
    "run",
    "-RW",
    "--no-code-cache",
    `${ROOT}scripts/ductwright.ts`,
    "export",
    "--seed",
    "7",
    "--out",
    "a.ifc",
  ];
  // The first run also fills Deno's own caches, which the limit would stop.
  runIn(folder.path, Deno.execPath(), args);
  folder.write("a.ifc", "old");
  const limited = ["-c", 'trap "" XFSZ; ulimit -f 100; exec "$@"', "sh", Deno.execPath(), ...args];
  const { code, stderr } = runIn(folder.path, "sh", limited);
  assert.match(stderr, /Cannot write a\.ifc/);
  assert.deepEqual([code, folder.list(), folder.read("a.ifc")], [2, ["a.ifc"], "old"]);
});

Deno.test("a terminal is told each step and left with a clean line", async () => {
  const shown: string[] = [];
  const { stderr } = process;
  const { isTTY, write } = stderr;
  const become = (isTTY, write) =>
    Object.defineProperties(stderr, {
      isTTY: { value: isTTY, configurable: true },
      write: { value: write, configurable: true },
    });
  become(true, (text) => shown.push(text));
  try {
    assert.match(await step("Checking", () => shown[0]), /^\rChecking/);
    await assert.rejects(step("Writing", () => Promise.reject(new Error("Full"))), /Full/);
  } finally {
    become(isTTY, write);
  }
  assert.deepEqual([shown.length, shown[1], shown[3]], [4, "\r\x1b[K", "\r\x1b[K"]);
});

Deno.test("every command has help with examples", () => {
  for (const name of ["demo", "export", "sweep", "merge", "inspect"]) {
    const { code, stdout } = task(ROOT, name, "--help");
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`Examples:\n  deno task ${name}`));
  }
});

Deno.test("the demo writes a house, and compares only the quick routers", () => {
  using folder = scratch();
  const { code, stdout } = task(folder.path, "demo");
  assert.equal(code, 0);
  assert.ok(Deno.statSync(folder.at("out/house.ifc")).size > 0);
  assert.deepEqual([...new Set(stdout.match(/(?<=router=)[\w-]+/g))], ["jog", "jog-retry", "search"]);
});
