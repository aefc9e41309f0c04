import assert from "node:assert/strict";
import { check, generate } from "../../mod.ts";
import { ROOT, runIn, scratch } from "../scratch.ts";
import { withHtml } from "./browser.ts";

const slanted = [[0, 0], [28, 9], [25, 25], [-5, 14]];
const CASES = [
  ...Array.from({ length: 30 }, (_, seed) => ({ type: "house", seed })),
  { type: "house", footprint: slanted.map((point) => point.map((value) => value / 2)) },
  { type: "apartments", storeys: 3, footprint: slanted },
  { type: "office", storeys: 2 },
  { type: "tower", storeys: 9 },
  { type: "factory" },
];

Deno.test("the same seed gives the same model and report in Deno and in Chromium", async () => {
  using folder = scratch();
  const entry = folder.write(
    "entry.js",
    `import { check, generate } from "${ROOT}mod.ts";
    globalThis.made = (options) => {
      const building = generate(options);
      return JSON.stringify([building, check(building)], null, 1);
    };`,
  );
  const flags = ["--config", "deno.json", "--platform", "browser", "--output", folder.at("bundle.js")];
  const { code, stderr } = runIn(ROOT, Deno.execPath(), ["bundle", ...flags, entry]);
  assert.equal(code, 0, stderr);

  await withHtml("<!doctype html>", async (page, problems) => {
    await page.addScriptTag({ type: "module", content: folder.read("bundle.js") });
    await page.waitForFunction("globalThis.made");
    for (const options of CASES) {
      const building = generate(options), ours = JSON.stringify([building, check(building)], null, 1).split("\n");
      const theirs = (await page.evaluate(`made(${JSON.stringify(options)})`)).split("\n");
      const line = ours.findIndex((text, i) => text !== theirs[i]);
      assert.equal(
        line,
        -1,
        `${JSON.stringify(options)}: ${ours.slice(line - 5, line + 1).join("")} but ${theirs[line]}`,
      );
    }
    assert.deepEqual(problems, []);
  });
});
