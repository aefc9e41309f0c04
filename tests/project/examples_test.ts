import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import * as library from "../../mod.ts";
import { ROOT, runIn, scratch } from "../scratch.ts";

const CONFIG = ["--config", `${ROOT}deno.json`];

const filesIn = (folder: string, extension: string) =>
  readdirSync(ROOT + folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name}`).sort();
const textOf = (file: string) => Deno.readTextFileSync(ROOT + file);

// A block that starts with a comment such as `// my_router.ts` is saved under that name, for the others to use.
function examplesIn(text: string) {
  return [...text.replace(/^ \* ?/gm, "").matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], i) => ({
    code,
    name: code.match(/^\/\/ (\w+\.ts)\n/)?.[1] ?? `example_${i + 1}.ts`,
  })).filter(({ code }) => code.includes('from "@ductwright/ductwright"'));
}

/** Saves the examples of each page and each source file in a folder of their own, which is named after it. */
function savedExamples(folder: ReturnType<typeof scratch>): string[] {
  return ["README.md", ...filesIn("docs", ".md"), ...filesIn("lib", ".ts")].flatMap((file) => {
    const examples = examplesIn(textOf(file));
    if (examples.some(({ code }) => code.includes("data/"))) {
      cpSync(`${ROOT}data`, folder.at(`${file}/data`), { recursive: true });
    }
    return examples.map(({ name, code }) => folder.write(`${file}/${name}`, code));
  });
}

// They share one process, because loading and compiling the library takes longer than most of them do.
Deno.test("the examples in the docs and in the JSDoc run", () => {
  using folder = scratch();
  const main = folder.write(
    "main.ts",
    `for (const path of Deno.args) {
      Deno.chdir(path.replace(/[^/]*$/, ""));
      await import(path).catch((error) => {
        console.error(path, error);
        Deno.exitCode = 1;
      });
    }`,
  );
  const args = ["run", ...CONFIG, "--allow-read", "--allow-write=.", main, ...savedExamples(folder)];
  const { code, stderr } = runIn(folder.path, Deno.execPath(), args);
  assert.equal(code, 0, stderr);
});

Deno.test("the examples have sound types", () => {
  using folder = scratch();
  const { code, stderr } = runIn(folder.path, Deno.execPath(), [
    "check",
    "--quiet",
    ...CONFIG,
    ...savedExamples(folder),
  ]);
  assert.equal(code, 0, stderr);
});

Deno.test("every public function has an example that calls it", () => {
  const documented = filesIn("lib", ".ts").flatMap((file) => [
    ...textOf(file).matchAll(/(?<comment>\/\*\*(?:(?!\*\/).)*)\*\/\nexport (?:async )?function (?<name>\w+)/gs),
  ]).map(({ groups }) => groups!);
  const lacking = Object.entries(library).filter(([exported, value]) =>
    typeof value === "function" && value !== library.Refusal &&
    !documented.some(({ comment, name }) =>
      name === value.name && examplesIn(comment).some(({ code }) => code.includes(`${exported}(`))
    )
  );
  assert.deepEqual(lacking.map(([name]) => name), []);
});
