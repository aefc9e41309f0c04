import type { Building } from "../model/building.ts";
import { displayed } from "../model/display.ts";
import { escapeXml } from "../model/text.ts";
import { viewerOf, type ViewerOptions } from "./to_html.ts";
import { documentOf } from "./viewer/document.ts";
import { stillOf } from "./viewer/still.ts";

/** The viewer, as a notebook cell's value. */
export interface View3d {
  /** The page that the cell shows, as `toHtml` gives it. */
  html(): Promise<string>;
}

const WIDTH = 900; // Pixels.
const HEIGHT = 580; // Pixels.

/**
 * Shows the 3D viewer in a notebook. Where scripts may not run, as in an untrusted notebook, a picture shows.
 *
 * @example
 * ```ts
 * import { generate, view3d } from "@ductwright/ductwright";
 *
 * view3d(generate({ seed: 7 }), { seeThrough: true }); // as the last value of a cell
 * ```
 */
export function view3d(building: Building, options: ViewerOptions = {}): View3d {
  const { scene, firstView } = viewerOf(building, options);
  const title = escapeXml(firstView.title);
  return displayed({ html: () => documentOf(scene, firstView) }, async (view) => {
    const [{ encode }, { Buffer }] = await Promise.all([import("fast-png"), import("node:buffer")]);
    const still = stillOf(scene, firstView, WIDTH, HEIGHT);
    const png = Buffer.from(encode({ ...still, channels: 3 })).toString("base64");
    // The frame covers the picture, unless a sanitiser has removed it.
    const html = `<div style="position:relative;max-width:${WIDTH}px">` +
      `<img alt="${title}" width="${WIDTH}" style="display:block;width:100%" src="data:image/png;base64,${png}">` +
      `<iframe title="${title}" sandbox="allow-scripts" srcdoc="${escapeXml(await view.html())}" ` +
      `style="position:absolute;top:0;left:0;width:100%;height:100%;border:0"></iframe></div>`;
    return { "text/html": html, "text/plain": `3D view of ${firstView.title}: ${firstView.subtitle}` };
  });
}
