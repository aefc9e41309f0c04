import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { findProgram } from "../../scripts/programs.ts";

/** Runs a test on a page that can reach only URLs starting with `home`. `problems` collects errors and other requests. */
export async function withPage(
  home: string,
  test: (page: Page, problems: string[]) => Promise<void>,
  { flags = [] as string[], device = { viewport: { width: 1100, height: 700 } } as BrowserContextOptions } = {},
) {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags];
  const browser = await chromium.launch({ executablePath: findProgram("chromium"), args });
  try {
    const page = await browser.newPage(device), problems: string[] = [];
    page.setDefaultTimeout(180_000);
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.message));
    await page.route((url) => !/^(blob|data):/.test(url.href) && !url.href.startsWith(home), (route) => {
      problems.push(`request to ${route.request().url()}`);
      return route.abort();
    });
    await test(page, problems);
  } finally {
    await browser.close();
  }
}

/** Runs a test on an HTML file with this text. */
export async function withHtml(
  html: string,
  test: Parameters<typeof withPage>[1],
  setup?: Parameters<typeof withPage>[2],
) {
  const path = await Deno.makeTempFile({ suffix: ".html" }), url = `file://${path}`;
  await Deno.writeTextFile(path, html);
  try {
    await withPage(url, async (page, problems) => {
      await page.goto(url);
      await test(page, problems);
    }, setup);
  } finally {
    await Deno.remove(path);
  }
}

/** The share of a screenshot's pixels that pass a test. */
export async function shareOfPixels(png: Uint8Array, test: (red: number, green: number, blue: number) => boolean) {
  const { data, channels, width, height } = (await import("fast-png")).decode(png);
  let count = 0;
  for (let i = 0; i < data.length; i += channels) if (test(data[i], data[i + 1], data[i + 2])) count++;
  return count / (width * height);
}
