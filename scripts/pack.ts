// Builds dist/, which package.json points into, and a tarball for `npm install`. A git install runs this too.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import manifest from "../package.json" with { type: "json" };

if (Deno.args.length) {
  console.log("Builds dist/ and a tarball for npm install.\n\nUsage: deno task pack");
  Deno.exit(Deno.args.includes("--help") ? 0 : 2);
}

const stage = "dist/stage";
const tarball = `dist/ductwright-${manifest.version}.tgz`;

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: "pipe" });
}

rmSync("dist", { recursive: true, force: true });
mkdirSync(`${stage}/package/dist/js`, { recursive: true });
run(Deno.execPath(), "pack", "--allow-dirty", "--no-source-maps", "--output", `${stage}/compiled.tgz`);

// The manifest that `deno pack` writes has no command, and misses the packages whose files the viewer embeds.
const compiled = ["mod.js", "mod.d.ts", "lib", "scripts", "data"].map((name) => `package/${name}`);
run("tar", "-xzf", `${stage}/compiled.tgz`, "-C", `${stage}/package/dist/js`, "--strip-components=1", ...compiled);
for (const name of ["package.json", "README.md", "CHANGELOG.md", "LICENSE", "docs"]) {
  cpSync(name, `${stage}/package/${name}`, { recursive: true });
}
run("tar", "-czf", tarball, "-C", stage, "package");

renameSync(`${stage}/package/dist/js`, "dist/js");
rmSync(stage, { recursive: true });
console.log(tarball);
