import { readBytes } from "./files.ts";
import { builtin } from "./runtime.ts";

// It also matches in a comment, which at worst adds a file that is not read.
const IMPORT = /\b(?:from|import|require)[\s(]*(["'`])([^"'`\n]+)\1/g;
const MODULE = /\.[cm]?[jt]sx?$/i;
// Where Node and Deno keep installed packages.
const PACKAGES = /\/(node_modules|npm)\//;

/** The user's own files that some modules import, directly or through each other. Other kinds of file import none. */
export function localImportsOf(paths: readonly string[]): string[] {
  const fs = builtin("fs");
  const roots = new Set(paths.filter((path) => fs.existsSync(path)).map((path) => fs.realpathSync(path)));
  const found = new Set(roots);
  for (const path of found) {
    if (!MODULE.test(path)) continue;
    for (const [, , specifier] of new TextDecoder().decode(readBytes(path)).matchAll(IMPORT)) {
      const file = fileNamed(specifier, path);
      if (file) found.add(file);
    }
  }
  return [...found].slice(roots.size);
}

function fileNamed(specifier: string, importer: string): string | undefined {
  const fs = builtin("fs");
  const { fileURLToPath, pathToFileURL } = builtin("url");
  if (specifier === "@ductwright/ductwright") return undefined;
  try {
    const isPath = /^(\.{0,2}\/|file:)/.test(specifier);
    // A bare name may stand for a local file in an import map.
    const url = isPath ? new URL(specifier, pathToFileURL(importer)).href : import.meta.resolve(specifier);
    const path = fs.realpathSync(fileURLToPath(url));
    return (isPath || !PACKAGES.test(url)) && fs.statSync(path).isFile() ? path : undefined;
  } catch {
    // It names no file: a built-in module, a URL, or words that only look like an import.
    return undefined;
  }
}
