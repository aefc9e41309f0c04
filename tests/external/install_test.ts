import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { generate } from "../../mod.ts";
import { findProgram } from "../../scripts/programs.ts";
import { ROOT, runIn, scratch } from "../scratch.ts";

const deno = Deno.execPath();

const SCRIPT = `
import { check, generate, readFootprints, save, sweep } from "@ductwright/ductwright";

const [footprint] = await readFootprints([[0, 0], [13, 0], [13, 9], [0, 9]]);
const house = generate({ type: "house", seed: 7, footprint });
for (const name of ["house.ifc", "house.glb", "house.html"]) await save(house, name);
const result = await sweep({ seeds: "1..4", vary: { router: ["jog", "search"] }, workers: 2 });
console.log(JSON.stringify([check(house).rate, result.rows.length, result.groups[1].rate]));

// Were the package untyped, there would be no error to expect.
// @ts-expect-error
export const wrong = () => generate({ type: "castle" });
// @ts-expect-error
export const missing = () => check(house).faults[0].colour;
`;

function succeed(cwd: string, program: string, args: string[], env = {}) {
  const { code, stdout, stderr } = runIn(cwd, program, args, env);
  assert.equal(code, 0, `${program} ${args.join(" ")}\n${stderr.slice(-3000)}`);
  return stdout;
}

// The working tree as it stands, so that the tests neither write into it nor need it to be committed.
function copyProject(to: string) {
  const left = [".git", ".cache", "dist", "out", "node_modules", "notebooks", "tests"];
  for (const name of readdirSync(ROOT).filter((name) => !left.includes(name))) {
    cpSync(ROOT + name, `${to}/${name}`, { recursive: true });
  }
  return to;
}

function useInstalled(folder, source: string) {
  const node = findProgram("node"), user = dirname(folder.write("user/package.json", { type: "module" }));
  const env = { PATH: `${dirname(node)}:${Deno.env.get("PATH")}` };
  succeed(user, "npm", ["install", "--no-audit", "--no-fund", source], env);
  folder.write("user/main.ts", SCRIPT);
  folder.write("user/main.js", SCRIPT);
  succeed(user, deno, ["check", "main.ts"]);
  for (const [program, ...args] of [[deno, "run", "--allow-read", "--allow-write", "main.ts"], [node, "main.js"]]) {
    assert.equal(succeed(user, program, args).trim(), "[1,8,1]");
    assert.match(folder.read("user/house.ifc"), /IFCDUCTSEGMENT/);
    assert.ok(folder.read("user/house.glb").startsWith("glTF"));
    for (const name of ["house.ifc", "house.glb"]) Deno.removeSync(`${user}/${name}`);
  }
  useCommand(user, `${user}/node_modules/.bin/ductwright`, env);
  const older = folder.write("older.cjs", `Object.defineProperty(process.versions, "node", { value: "20.19.0" });`);
  const { code, stderr } = runIn(user, node, ["--require", older, "node_modules/.bin/ductwright", "demo"]);
  assert.deepEqual([code, /^error: .* needs Node 22\.3 or later, and this is Node 20\.19\.0/.test(stderr)], [2, true]);
}

function useCommand(cwd: string, command: string, env = {}) {
  succeed(cwd, command, ["export", "--seed", "7", "--out", "a.ifc", "--out", "a.json"], env);
  assert.equal(JSON.parse(succeed(cwd, command, ["inspect", "a.ifc", "--json"], env)).rate, 1);
  assert.equal(JSON.parse(succeed(cwd, command, ["sweep", "--seeds", "1..3", "--json"], env)).groups[0].buildings, 3);
}

Deno.test("the package that deno task pack builds has types, and runs under Deno and Node", () => {
  using folder = scratch();
  const project = copyProject(folder.at("project"));
  useInstalled(folder, `${project}/${succeed(project, deno, ["task", "-q", "pack"]).trim()}`);
});

Deno.test("an install from a git URL has types, and runs under Deno and Node", () => {
  using folder = scratch();
  const project = copyProject(folder.at("project"));
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Test"]]) succeed(project, "git", args);
  useInstalled(folder, `git+file://${project}`);
});

Deno.test("deno install -g gives a ductwright command", () => {
  using folder = scratch();
  const flags = ["--allow-read", "--allow-write", "--config", "deno.json", "--root", folder.at("root")];
  succeed(ROOT, deno, ["install", "--global", ...flags, "scripts/ductwright.ts"]);
  useCommand(folder.path, folder.at("root/bin/ductwright"), { PATH: `${dirname(deno)}:${Deno.env.get("PATH")}` });
  assert.equal(folder.read("a.json"), `${JSON.stringify(generate({ seed: 7 }))}\n`);
});

Deno.test("the library can be published, and all that it exports is documented", () => {
  succeed(ROOT, deno, ["publish", "--dry-run", "--allow-dirty"]);
  succeed(ROOT, deno, ["doc", "--lint", "mod.ts"]);
});
