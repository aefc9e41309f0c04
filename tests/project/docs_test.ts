import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { referenceFiles } from "../../scripts/reference.ts";
import { ROOT } from "../scratch.ts";

const pages = [
  "README.md",
  ...readdirSync(`${ROOT}docs`).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
];
const textOf = (page: string) => Deno.readTextFileSync(ROOT + page);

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
