import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { figureToHtml } from "../../lib/plot/figure_to_html.ts";
import { isVent } from "../../lib/model/air.ts";
import { check, generate, plotFloor, toHtml } from "../../mod.ts";
import { shareOfPixels, withHtml } from "./browser.ts";

const NAME = `</script><img src="x.png"> & $x$ <b>屋</b>`;
const SMALL = { device: { viewport: { width: 860, height: 520 } } };
const PHONE = { device: { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true } };

type Hue = (red: number, green: number, blue: number) => boolean;
const blue: Hue = (r, g, b) => r < 40 && g > 60 && b > g + 30;
const orange: Hue = (r, g, b) => r > b + 140 && g > 0.6 * r && g < 0.76 * r;
const violet: Hue = (r, g, b) => b > r + 70 && r > g + 45;
const red: Hue = (r, g, b) => r > g + 120 && Math.abs(g - b) < 25;
const yellow: Hue = (r, g, b) => r > b + 150 && g > 0.8 * r;

/** The canvas, without the buttons at its top and the key at its foot. */
async function picture(page: Page) {
  const box = (await page.locator("#view").boundingBox())!;
  return await page.screenshot({ clip: { ...box, y: box.y + 40, height: box.height - 100 } });
}

const fact = (page: Page, label: string) => page.textContent(`dt:text-is('${label}') + dd`);
const drawn = (page: Page) => page.waitForSelector("canvas[data-draw-calls]");

Deno.test("in a tower, a search finds a vent, its path leads to its unit, and one system can be isolated", async () => {
  const tower = generate({ type: "tower", seed: 1, storeys: 6, name: NAME });
  const rooms = new Map(tower.spaces.map((space) => [space.id, space]));
  const vent = tower.air.parts.filter(isVent).findLast(({ system, storey, space }) =>
    system === "supply" && storey === 2 && rooms.has(space!)
  )!;
  const { mover } = tower.air.networks.find(({ id }) => id === vent.network)!;
  const floor = tower.storeys.find(({ level }) => level === 2)!.name;
  await withHtml(await toHtml(tower), async (page, problems) => {
    const calls = Number(await (await drawn(page)).getAttribute("data-draw-calls"));
    assert.ok(calls > 0 && calls < 20, `${calls} draw calls`);
    assert.equal(await page.textContent("h1"), NAME);
    assert.ok(await page.locator("#labels span:visible").count() >= 4, "rooms are named");

    await page.fill("#search", `supply ${vent.style} ${rooms.get(vent.space!)!.name} ${floor}`);
    await page.locator("#tree .leaf").last().click();
    assert.equal(await fact(page, "Id"), vent.id);
    assert.equal(await fact(page, "Flow"), `${Math.round(vent.ports[0].flow * 1000)} L/s`);
    assert.equal(await page.inputValue("#storey"), "2");

    // The vent is now in the middle of the view, where a click finds it again.
    await page.keyboard.press("Escape");
    assert.ok(await page.isHidden("#details"));
    await page.click("#view");
    assert.equal(await fact(page, "Id"), vent.id);
    await page.click("#to-path");
    assert.ok(await shareOfPixels(await picture(page), violet) > 0.004, "its path is lit");
    await page.click("#to-unit");
    assert.equal(await fact(page, "Id"), mover);

    await page.selectOption("#group", "system");
    await page.getByLabel("Isolate Exhaust air").click();
    const isolated = await picture(page);
    assert.ok(await shareOfPixels(isolated, orange) > 0.001);
    assert.equal(await shareOfPixels(isolated, blue), 0);
    assert.equal(await page.innerText("#key"), "exhaust");
    await page.getByLabel("Show Supply air").check();
    assert.ok(await shareOfPixels(await picture(page), blue) > 0.005);
    assert.deepEqual(problems, []);
  }, SMALL);
});

Deno.test("each fault of a jog house shows unobstructed, with its blocker, and its marker selects it", async () => {
  const isBlocked = ({ ids }: { ids: readonly string[] }) => ids.length > 1;
  const [{ house, faults }] = Array.from({ length: 16 }, (_, seed) => {
    const house = generate({ type: "house", seed, storeys: 1, router: "jog", air: { plant: "attic" } });
    return { house, faults: check(house).faults };
  }).filter(({ faults }) => faults.length > 1 && faults.some((fault) => fault.cause && isBlocked(fault)))
    .sort((a, b) => a.faults.length - b.faults.length);
  // The whole house is closed at first, so that every fault starts out hidden.
  await withHtml(await toHtml(house, { open: "all" }), async (page, problems) => {
    await drawn(page);
    await page.getByRole("button", { name: "Faults" }).click();
    assert.equal(await page.locator(".leaf.fault").count(), faults.length);
    for (const [i, fault] of faults.entries()) {
      await page.locator(".leaf.fault").nth(i).click();
      assert.equal(await fact(page, "Fault"), fault.message);
      const whole = await picture(page);
      assert.ok(await shareOfPixels(whole, violet) > 0.001, "the way to the unit is lit");
      assert.equal(await shareOfPixels(whole, yellow) > 0, isBlocked(fault), "its blocker shows");
      const ring = (await page.locator(".marker[aria-pressed=true]").boundingBox())!;
      const [x, y] = [ring.x + ring.width / 2, ring.y + ring.height / 2];
      const middle = await page.screenshot({ clip: { x: x - 3, y: y - 3, width: 6, height: 6 } });
      assert.ok(await shareOfPixels(middle, red) > 0.3, `${fault.ids[0]} shows in its ring`);

      await page.keyboard.press("Escape");
      await page.mouse.click(x, y);
      assert.equal(await fact(page, "Id"), fault.ids[0]);
    }
    assert.deepEqual(problems, []);
  }, SMALL);
});

Deno.test("on a phone nothing covers a control, and taps find a room, look from the top and walk", async () => {
  const house = generate({ type: "house", seed: 7, storeys: 2 });
  await withHtml(await toHtml(house), async (page, problems) => {
    await drawn(page);
    await page.fill("#search", "kitchen");
    await page.locator("#tree .leaf").first().tap();
    assert.equal(await fact(page, "Use"), "kitchen");
    await page.selectOption("#cut", "y");
    const covered = () =>
      page.evaluate(`[...document.querySelectorAll("header :is(select, input), nav *, #finder > *, #actions *, #pad *")]
        .filter((control) => {
          const { x, y, width, height } = control.getBoundingClientRect();
          const points = [[x + 3, y + 3], [x + width - 3, y + height - 3]];
          return width && points.some((point) => document.elementFromPoint(...point) !== control);
        }).map(({ outerHTML }) => outerHTML)`);
    assert.deepEqual(await covered(), []);
    assert.ok((await page.locator("#view").boundingBox())!.height > 300);

    await page.tap("#walk");
    assert.deepEqual(await covered(), []);
    const before = await picture(page);
    await page.getByLabel("Forward").tap();
    assert.notDeepEqual(await picture(page), before);

    await page.tap("#top");
    await page.locator("#labels span:visible", { hasText: "Kitchen" }).waitFor();
    assert.equal(await page.getAttribute("#parallel", "aria-pressed"), "true");
    await page.selectOption("#storey", "");
    const closed = await shareOfPixels(await picture(page), blue);
    await page.selectOption("#cut", "z");
    assert.ok(await shareOfPixels(await picture(page), blue) > closed, "a section shows the ducts under the roof");
    assert.deepEqual(problems, []);
  }, PHONE);
});

Deno.test("without WebGL the viewer says so, and a saved plan still works, in a narrow window too", async () => {
  const house = generate({ type: "house", seed: 7, name: NAME });
  const plan = plotFloor(house);
  const room = house.spaces.find(({ use }) => use === "living")!;
  await withHtml(await figureToHtml(plan), async (page, problems) => {
    assert.ok((await page.textContent(".gtitle"))!.startsWith(NAME));
    assert.ok((await page.locator(".ytitle").boundingBox())!.x >= 0, "its left side is in the window");
    assert.ok(await page.locator(".modebar-btn").count() > 3);
    assert.equal(await page.locator(".modebar-btn[data-title^=Share]").count(), 0);

    // A room's only marker is in its middle, and these points are far from that.
    const index = plan.data.filter(({ fill }) => fill).findIndex(({ text }) => String(text).includes(`${room.id},`));
    const { x, y, width, height } = (await page.locator(".scatterlayer .js-fill").nth(index).boundingBox())!;
    let answers = 0;
    for (const [u, v] of [[0.15, 0.15], [0.85, 0.15], [0.15, 0.85], [0.85, 0.85], [0.3, 0.7], [0.7, 0.3]]) {
      await page.mouse.move(x + u * width, y + v * height);
      // plotly answers at most once in 50 ms.
      await page.waitForTimeout(120);
      if ((await page.textContent(".hoverlayer"))!.includes(room.id)) answers++;
    }
    assert.ok(answers >= 3, `the room answers at ${answers} of 6 points`);
    assert.deepEqual(problems, []);

    await page.setContent(await toHtml(house));
    await page.getByText("This viewer needs WebGL 2").waitFor();
  }, { flags: ["--disable-3d-apis"], device: { viewport: { width: 800, height: 800 } } });
});
