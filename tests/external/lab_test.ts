import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { view3d } from "../../mod.ts";
import { NOTEBOOKS } from "../../scripts/jupyter.ts";
import { bundleOf, house } from "../plot/helpers.ts";
import { withPage } from "./browser.ts";

const CELLS = [
  `import { generate, plotFloor, sweep, view3d } from "@ductwright/ductwright";\nconst house = generate({ seed: 7 });\nhouse`,
  "plotFloor(house)",
  "view3d(house)",
  `await sweep({ seeds: "1..1000000", workers: 1 })`,
  "`${house.name} is still here`",
];

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

Deno.test("JupyterLab, offline, runs cells that show a summary, a plot and the viewer, stops a sweep and follows links", async () => {
  // The kernel finds the project's imports from any folder inside it.
  // Lab serves no hidden folder.
  const cache = join(NOTEBOOKS, "..", "out");
  await Deno.mkdir(cache, { recursive: true });
  const folder = await Deno.makeTempDir({ dir: cache }), port = freePort(), token = crypto.randomUUID();
  const saved = { output_type: "display_data", metadata: {}, data: await bundleOf(view3d(house)) };
  await Deno.writeTextFile(
    join(folder, "test.ipynb"),
    JSON.stringify({
      nbformat: 4,
      nbformat_minor: 4,
      metadata: { kernelspec: { name: "deno", display_name: "Deno", language: "typescript" } },
      cells: [
        ...CELLS.map((source) => ({
          cell_type: "code",
          source,
          metadata: {},
          outputs: source.startsWith("view3d") ? [saved] : [],
          execution_count: null,
        })),
        { cell_type: "markdown", source: "[The manual](../../docs/sweeps.md)", metadata: {} },
      ],
    }),
  );
  const lab = new Deno.Command(Deno.execPath(), {
    args: [
      ...["run", "-A", join(NOTEBOOKS, "..", "scripts", "lab.ts"), "--no-browser", "--ip=127.0.0.1"],
      ...[`--port=${port}`, `--IdentityProvider.token=${token}`, "--log-level=ERROR"],
      ...["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
      "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ],
    env: { JUPYTER_CONFIG_DIR: folder, JUPYTER_DATA_DIR: folder },
    stdout: "null",
  }).spawn();
  let stopped = false;
  const status = lab.status.then(() => stopped = true), home = `http://127.0.0.1:${port}/`;
  try {
    while (!await fetch(`${home}api`).then((response) => response.json(), () => false)) {
      assert.ok(!stopped, "JupyterLab did not start");
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
    await withPage(home, async (page, problems) => {
      await page.setViewportSize({ width: 1400, height: 1000 });
      await page.goto(`${home}?token=${token}`);
      await page.locator(".jp-DirListing-item", { hasText: "1_first_house" }).waitFor();
      await page.goto(`${home}lab/tree/out/${basename(folder)}/test.ipynb`);
      await page.getByText("Deno | Idle").waitFor();
      // The notebook is not trusted, so its saved viewer shows as a picture.
      await page.locator(".jp-OutputArea img[src^='data:image/png']").waitFor();
      assert.equal(await page.locator(".jp-OutputArea iframe").count(), 0);

      await page.click(".jp-Cell .cm-content");
      await page.keyboard.press("Shift+Enter");
      await page.locator(".jp-OutputArea th", { hasText: "Made from" }).waitFor();

      await page.keyboard.press("Shift+Enter");
      const fills = page.locator(".js-plotly-plot .scatterlayer .js-fill");
      await fills.nth(8).waitFor({ state: "attached" });
      const room = page.locator(".js-plotly-plot .scatterlayer .point").first();
      await room.hover({ force: true });
      assert.match((await page.textContent(".hoverlayer .hovertext"))!, /m²/);

      await page.locator(".jp-Cell .cm-content").nth(2).click();
      await page.keyboard.press("Shift+Enter");
      await page.frameLocator(".jp-OutputArea iframe").locator("canvas[data-draw-calls]").waitFor();

      await page.locator(".jp-Cell .cm-content").nth(3).click();
      await page.keyboard.press("Shift+Enter");
      await page.getByText("/1000000, ").waitFor();
      await page.click("[data-command='notebook:interrupt-kernel']");
      await page.getByText("The sweep was stopped after").waitFor();
      await page.locator(".jp-Cell .cm-content").nth(4).click();
      await page.keyboard.press("Shift+Enter");
      await page.getByText("house 7 is still here").waitFor();

      await page.getByRole("link", { name: "The manual" }).click();
      await page.getByRole("heading", { name: "Interrupted runs" }).waitFor();
      assert.deepEqual(problems.filter((problem) => problem.startsWith("request")), []);
    });
  } finally {
    if (!stopped) lab.kill();
    await status;
    await Deno.remove(folder, { recursive: true });
  }
});
