import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import config from "../../deno.json" with { type: "json" };
import { VERSION } from "../../lib/model/building.ts";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../scratch.ts";

// A folder imports only from those before it.
const LAYERS = "geometry routing model solids analysis check systems plan fabric furnish air generate plot io sweep"
  .split(" ");

const sources = new Map(
  readdirSync(`${ROOT}lib`, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"))
    .map((name) => [`lib/${name}`, Deno.readTextFileSync(`${ROOT}lib/${name}`)]),
).set("mod.ts", Deno.readTextFileSync(`${ROOT}mod.ts`));

interface Import {
  target: string;
  loads: boolean;
  type: boolean;
}

function importsOf(file: string): Import[] {
  const pattern =
    /^(?:import|export) (type )?(?:[^;"]*?from )?"([^"]+)"|\b(import|import\.meta\.resolve)\(\s*"([^"]+)"/gm;
  return [...(sources.get(file) ?? "").matchAll(pattern)].map(([, type, fixed, call, called]) => {
    const name = fixed ?? called;
    return { target: name.startsWith(".") ? join(dirname(file), name) : name, loads: !type && !call, type: !!type };
  });
}

function reachedFrom(file: string, follows: (one: Import) => boolean) {
  const reached = new Set([file]);
  for (const next of reached) for (const { target } of importsOf(next).filter(follows)) reached.add(target);
  return [...reached];
}

const layerOf = (path: string) => path.startsWith("lib/") ? LAYERS.indexOf(path.split("/")[1]) : -1;

Deno.test("each folder of lib imports only from those above it", () => {
  const files = [...sources.keys()].filter((file) => file !== "mod.ts");
  assert.deepEqual(files.filter((file) => layerOf(file) < 0), []);
  const wrong = files.flatMap((file) =>
    importsOf(file).filter(({ target }) => layerOf(target) > layerOf(file) || /^(scripts|tests|mod\.ts)/.test(target))
      .map(({ target }) => `${file} imports ${target}`)
  );
  assert.deepEqual(wrong, []);
});

Deno.test("no file imports itself by way of others, even for a type", () => {
  const imports = new Map([...sources.keys()].map((file) => [file, importsOf(file).map(({ target }) => target)]));
  const cycles: string[] = [];
  const done = new Set<string>();
  const visit = (file: string, path: string[]): void => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) {
      for (const target of imports.get(file) ?? []) visit(target, [...path, file]);
      done.add(file);
    }
  };
  for (const file of sources.keys()) visit(file, []);
  assert.deepEqual(cycles, []);
});

Deno.test("the checker imports nothing from the planner, the routers or the air stage", () => {
  const reached = reachedFrom("lib/check/check.ts", ({ type }) => !type);
  assert.ok(reached.includes("lib/solids/duct_shapes.ts"));
  assert.deepEqual(reached.filter((file) => /^lib\/(plan|routing|air)\//.test(file)), []);
});

Deno.test("the air stage and its systems import nothing from the planner, and read no building's type", () => {
  const files = [...sources.keys()].filter((file) => /^lib\/(air|systems)\//.test(file));
  assert.ok(files.includes("lib/air/add_air.ts"));
  const named = files.flatMap(importsOf).map(({ target }) => target);
  assert.deepEqual(named.filter((file) => file.startsWith("lib/plan/")), []);
  // As a property, out of a destructuring, or through the function that chooses one.
  const readsType = /\.type\b|[{,]\s*type\s*[,}]|\btypeOf\b/;
  assert.deepEqual(files.filter((file) => readsType.test(sources.get(file)!)), []);
});

Deno.test("importing the library loads no heavy package and no module of the runtime", () => {
  const loaded = reachedFrom("mod.ts", ({ loads }) => loads);
  assert.ok(loaded.includes("zod"));
  assert.deepEqual(loaded.filter((name) => /^(three|web-ifc|plotly|@gltf|proj4|hyparquet|node:)/.test(name)), []);
});

Deno.test("only scripts print or exit, and the library calls no Deno API", () => {
  assert.deepEqual(
    [...sources].filter(([, text]) => /^(?!\s*(\/?\*|\/\/)).*\b(console\.|Deno\.|process\.exit)/m.test(text)).map((
      [file],
    ) => file),
    [],
  );
});

Deno.test("package.json has the version and the libraries of deno.json", () => {
  assert.deepEqual([manifest.version, VERSION], [config.version, config.version]);
  const names = [...sources.keys()].flatMap(importsOf).map(({ target }) => target)
    .filter((target) => !/^(lib\/|data\/|node:)/.test(target)).map((target) => target.match(/^(@[^/]+\/)?[^/]+/)![0]);
  const ranges: Record<string, string> = config.imports;
  const wanted = [...new Set([...names, "@types/three"])].sort().map((name) => ranges[name]);
  assert.deepEqual(
    Object.entries(manifest.dependencies).map(([name, range]) => `npm:${name}@${range}`).sort(),
    wanted.sort(),
  );
});
