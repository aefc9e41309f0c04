import { optionTypes } from "./reference/option_types.ts";
import { optionsPage } from "./reference/options_page.ts";

/** The files that are made from the options' schema, by their paths in the project. */
export function referenceFiles(): Record<string, string> {
  return {
    "lib/model/option_types.ts": optionTypes(),
    "docs/options.md": optionsPage(),
  };
}

if (import.meta.main) {
  for (const [path, text] of Object.entries(referenceFiles())) Deno.writeTextFileSync(path, text);
}
