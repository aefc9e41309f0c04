import assert from "node:assert/strict";

const folder = new URL("../../notebooks/", import.meta.url);

Deno.test("each notebook is committed with an output in every cell, under 1.5 MB, and uses only the public API", () => {
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.endsWith(".ipynb"));
  assert.ok(names.length >= 6);
  for (const name of names) {
    const bytes = Deno.readFileSync(new URL(name, folder)), { cells } = JSON.parse(new TextDecoder().decode(bytes));
    assert.ok(bytes.length < 1.5e6, `${name} is too large: run deno task notebooks`);
    for (const { id, source, outputs } of cells.filter((cell: { cell_type: string }) => cell.cell_type === "code")) {
      assert.ok(
        outputs.some((output: { output_type: string }) => output.output_type !== "display_data"),
        `${name} ${id} shows nothing`,
      );
      assert.doesNotMatch(source.join(""), /from "(?!@ductwright\/ductwright")/);
      for (const { output_type, data = {} } of outputs) {
        assert.notEqual(output_type, "error");
        if ("application/vnd.plotly.v1+json" in data) assert.ok("image/svg+xml" in data);
      }
    }
  }
});
