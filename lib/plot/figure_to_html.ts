import { type Figure, PLOT_CONFIG } from "./figure.ts";
import { packageText, pageOf } from "./page.ts";
import { plainLines } from "./picture/elements.ts";

/** An interactive figure as one HTML file, which holds plotly.js and works offline. */
export async function figureToHtml(figure: Figure): Promise<string> {
  const plotly = await packageText(import.meta.resolve("plotly.js-dist-min"));
  const json = JSON.stringify({ config: PLOT_CONFIG, ...figure }).replaceAll("<", "\\u003c");
  return pageOf(
    plainLines(figure.layout.title?.text ?? "Figure").join(" "),
    // A figure that is wider than the window starts at its left edge, and the rest can be scrolled to.
    "body { display: grid; justify-content: safe center }",
    `<div id="figure"></div>\n<script>${plotly}</script>\n<script>Plotly.newPlot("figure", ${json});</script>`,
  );
}
