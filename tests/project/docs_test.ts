import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { referenceFiles } from "../../scripts/reference.ts";
import { ROOT, runIn, scratch } from "../scratch.ts";

const pages = [
  "README.md",
  ...readdirSync(`${ROOT}docs`).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
];
const textOf = (page: string) => Deno.readTextFileSync(ROOT + page);
const config = ["--config", `${ROOT}deno.json`];

// A block that starts with a comment such as `// my_router.ts` is saved under that name, for the others to use.
function examplesOf(page: string) {
  return [...textOf(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], i) => ({
    code,
    name: code.match(/^\/\/ (\w+\.ts)\n/)?.[1] ?? `example_${i + 1}.ts`,
  })).filter(({ code }) => code.includes('from "@ductwright/ductwright"'));
}

for (const page of pages.filter((page) => examplesOf(page).length)) {
  Deno.test(`the examples in ${page} run`, () => {
    using folder = scratch();
    cpSync(`${ROOT}data`, folder.at("data"), { recursive: true });
    const imports = examplesOf(page).map(({ name, code }) => `await import("${folder.write(name, code)}");`);
    const main = folder.write("main.ts", imports.join("\n"));
    const { code, stderr } = runIn(folder.path, Deno.execPath(), [
      "run",
      ...config,
      "--allow-read",
      "--allow-write=.",
      main,
    ]);
    assert.equal(code, 0, stderr);
  });
}

Deno.test("the examples in the docs have sound types", () => {
  using folder = scratch();
  const files = pages.flatMap((page) => {
    cpSync(`${ROOT}data`, folder.at(`${page}/data`), { recursive: true });
    return examplesOf(page).map(({ name, code }) => folder.write(`${page}/${name}`, code));
  });
  const { code, stderr } = runIn(folder.path, Deno.execPath(), ["check", ...config, ...files]);
  assert.equal(code, 0, stderr);
});

Deno.test("every link in the docs leads to a file", () => {
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#\s]+)[^)]*\)/g)].map(([, link]) => join(dirname(page), link))
      .filter((path) => !existsSync(ROOT + path)).map((path) => `${page}: ${path}`)
  );
  assert.deepEqual(broken, []);
});

Deno.test("the options' reference and types are those of the schema", () => {
  for (const [path, text] of Object.entries(referenceFiles())) {
    assert.ok(textOf(path) === text, `${path} is stale: run deno task reference`);
  }
});
