import type { Figure } from "./figure.ts";
import { packageText, pageOf } from "./page.ts";
import { plainLines } from "./picture/elements.ts";

/** An interactive figure as one HTML file, which holds plotly.js and works offline. */
export async function figureToHtml(figure: Figure): Promise<string> {
  const plotly = await packageText(import.meta.resolve("plotly.js-dist-min"));
  const json = JSON.stringify({ config: { displaylogo: false }, ...figure }).replaceAll("<", "\\u003c");
  return pageOf(
    plainLines(figure.layout.title?.text ?? "Figure").join(" "),
    "body { display: grid; justify-content: center }",
    `<div id="figure"></div>\n<script>${plotly}</script>\n<script>Plotly.newPlot("figure", ${json});</script>`,
  );
}
