import assert from "node:assert/strict";
import { join } from "node:path";
import { NOTEBOOKS } from "../../scripts/jupyter.ts";

for (const { name } of [...Deno.readDirSync(NOTEBOOKS)].filter(({ name }) => name.endsWith(".ipynb"))) {
  Deno.test(`the notebook ${name} runs from top to bottom`, async () => {
    const args = ["task", "--quiet", "notebooks", "--check", name];
    const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: join(NOTEBOOKS, "..") }).output();
    assert.equal(code, 0, new TextDecoder().decode(stderr));
  });
}
