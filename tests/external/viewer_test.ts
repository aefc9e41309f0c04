import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { figureToHtml } from "../../lib/plot/figure_to_html.ts";
import { check, generate, plotFloor, toHtml } from "../../mod.ts";
import { shareOfPixels, withHtml } from "./browser.ts";

const NAME = `</script><img src="x.png"> & $x$ <b>屋</b>`;

// Between the panel on the left and the details on the right.
const picture = (page: Page) => page.screenshot({ clip: { x: 230, y: 0, width: 590, height: 640 } });
const blue = async (page: Page) => shareOfPixels(await picture(page), (r, _, b) => b > r + 70);
const gold = async (page: Page) => shareOfPixels(await picture(page), (r, g, b) => r > b + 120 && g > 0.74 * r);
const red = async (page: Page) => shareOfPixels(await picture(page), (r, g, b) => r > g + 80 && Math.abs(g - b) < 25);

Deno.test("the viewer picks a storey, and a click on a vent shows its flow and lights its path, offline", async () => {
  const house = generate({ type: "house", seed: 7, storeys: 2, name: NAME });
  const vent = house.air.parts.findLast(({ kind, system, storey }) =>
    kind === "vent" && system === "supply" && storey === 1
  )!;
  await withHtml(await toHtml(house), async (page, problems) => {
    await page.waitForSelector("canvas[data-draw-calls]");
    assert.equal(await page.textContent("h1"), NAME);
    assert.ok(await blue(page) > 0.002, "supply ducts are drawn");

    await page.selectOption("#storey", "1");
    const listed = house.air.parts.filter(({ kind, storey }) => kind === "vent" && storey === 1);
    assert.equal(await page.locator("#find option").count(), listed.length + 1);
    // Finding a vent brings it to the middle of the view, where it can be clicked.
    await page.selectOption("#find", vent.id);
    await page.keyboard.press("Escape");
    assert.ok(await page.isHidden("#details"));
    const unlit = await gold(page);

    await page.click("#view");
    assert.equal(await page.textContent("dt:text('Id') + dd"), vent.id);
    assert.equal(await page.textContent("dt:text('Flow') + dd"), `${Math.round(vent.ports[0].flow * 1000)} L/s`);
    assert.ok(await gold(page) > unlit + 0.003, "its path is lit");

    await page.keyboard.press("Escape");
    await page.selectOption("#storey", "");
    await page.selectOption("#colour", "velocity");
    assert.match(await page.innerText("#key"), /velocity \(m\/s\)/);
    await page.selectOption("#colour", "system");
    await page.uncheck("#see-through");
    const closed = await blue(page);
    await page.selectOption("#cut", "y");
    assert.ok(await blue(page) > closed, "a section shows the ducts that solid walls hide");
    assert.deepEqual(problems, []);
  });
});

Deno.test("the viewer shows faults in red, and draws a tower in few calls", async () => {
  const tower = generate({ type: "tower", seed: 1, storeys: 8 });
  const lost = tower.air.parts.find(({ kind, storey }) => kind === "segment" && storey === 3)!;
  const broken = { ...tower, air: { ...tower.air, parts: tower.air.parts.filter((part) => part !== lost) } };
  await withHtml(await toHtml(broken), async (page, problems) => {
    const calls = Number(await page.getAttribute("canvas[data-draw-calls]", "data-draw-calls"));
    assert.ok(calls > 0 && calls < 20, `${calls} draw calls`);
    await page.selectOption("#storey", "3");
    const index = check(broken).faults.findIndex(({ storey }) => storey === 3);
    await page.selectOption("#find", `fault ${index}`);
    assert.ok(await red(page) > 0.003);
    assert.deepEqual(problems, []);
  });
});

Deno.test("a saved figure draws offline, with names as text", async () => {
  const figure = plotFloor(generate({ type: "house", seed: 7, name: NAME }));
  await withHtml(await figureToHtml(figure), async (page, problems) => {
    assert.ok((await page.textContent(".gtitle"))!.startsWith(NAME));
    assert.ok(await page.locator(".scatterlayer .js-fill").count() > 5);
    assert.deepEqual(problems, []);
  });
});
