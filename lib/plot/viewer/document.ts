import { escapeXml } from "../../model/text.ts";
import { packageText, pageOf } from "../page.ts";
import { FONT, INK, MUTED } from "../palette.ts";
import { createModel } from "./browser/model.ts";
import { wirePanel } from "./browser/panel.ts";
import { createStage } from "./browser/stage.ts";
import type { Scene } from "./scene.ts";

/** How the controls stand when the page opens. */
export interface FirstView {
  readonly title: string;
  readonly subtitle: string;
  readonly colour: string;
  readonly seeThrough: boolean;
}

const STYLE = `
html, body { height: 100%; margin: 0; overflow: hidden; background: #fff; font: 13px/1.4 ${FONT}; color: ${INK} }
canvas { display: block; width: 100%; height: 100%; cursor: grab }
aside { position: absolute; padding: 10px 12px; border: 1px solid #e0e2e6; border-radius: 6px; background: #ffffffe6 }
#panel { top: 10px; left: 10px; width: 190px; display: grid; gap: 5px }
#details { top: 10px; right: 10px; max-width: 240px }
#key { position: absolute; bottom: 8px; left: 10px; padding: 4px; background: #ffffffe6; display: flex; gap: 2px; align-items: end }
#key b { margin-right: 6px; font-weight: normal }
#key span { min-width: 54px; padding-top: 2px; border-top: 9px solid; text-align: center }
h1, h2 { margin: 0; font-size: 15px; overflow-wrap: anywhere }
h2::first-letter { text-transform: uppercase }
p { margin: 0 0 3px; color: ${MUTED} }
label { display: flex; justify-content: space-between; align-items: center }
select { width: 122px; font: inherit }
input { margin: 0; accent-color: #0072b2 }
dl { display: grid; grid-template-columns: auto auto; gap: 2px 12px; margin: 6px 0 0 }
dt { color: ${MUTED} }
dd { margin: 0 }`;

// Modules import each other by URL, so each is given the URL of the one before it.
const START = `
const packed = await fetch("data:;base64," + document.getElementById("packed").textContent);
const { sources, scene } = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).json();
for (const { positions, indices } of scene.shapes.flat()) {
  for (const list of [positions, indices]) for (let i = 3; i < list.length; i++) list[i] += list[i - 3];
}
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const core = urlOf(sources.core), main = urlOf(sources.main.replaceAll("./three.core.js", core));
const three = await import(main);
const { OrbitControls } = await import(urlOf(sources.orbit.replace("from 'three'", "from '" + main + "'")));
const model = (${createModel})(three, scene);
(${wirePanel})(three, window, scene, model, (${createStage})(three, OrbitControls, window, model.group));`;

/** The viewer's page. It holds three and the scene, both compressed. */
export async function documentOf(scene: Scene, { title, subtitle, colour, seeThrough }: FirstView): Promise<string> {
  const [{ gzipSync }, sources] = await Promise.all([import("node:zlib"), threeSources()]);
  // The steps from one point or triangle to the next pack far smaller than the numbers themselves.
  const steps = (list: readonly number[]): number[] => list.map((value, i) => value - (list[i - 3] ?? 0));
  const shapes = scene.shapes.map((bodies) =>
    bodies.map((body) => ({ ...body, positions: steps(body.positions), indices: steps(body.indices) }))
  );
  const packed = gzipSync(JSON.stringify({ sources, scene: { ...scene, shapes } })).toString("base64");
  const colours = Object.keys(scene.keys).map((name) =>
    `<option${name === colour ? " selected" : ""}>${name}</option>`
  );
  const body = `<canvas id="view"></canvas>
<aside id="panel">
<h1>${escapeXml(title)}</h1>
<p>${escapeXml(subtitle)}</p>
<label>Storey <select id="storey"><option value="">all</option></select></label>
<label>Ducts by <select id="colour">${colours.join("")}</select></label>
<label>Find <select id="find"></select></label>
<label>Section <select id="cut"><option value="">none</option><option value="x">across x</option>
<option value="y">across y</option><option value="z">level</option></select></label>
<input id="cut-at" aria-label="Place of the section" type="range" min="0" max="1" step="0.002" value="0.5" hidden>
<label>See-through walls <input id="see-through" type="checkbox"${seeThrough ? " checked" : ""}></label>
<label>Furniture <input id="furniture" type="checkbox" checked></label>
</aside>
<aside id="details" aria-live="polite" hidden><h2 id="title"></h2><dl id="facts"></dl></aside>
<div id="key"></div>
<script id="packed" type="text/plain">${packed}</script>
<script type="module">${START}</script>`;
  return pageOf(title, STYLE, body);
}

async function threeSources(): Promise<Record<"core" | "main" | "orbit", string>> {
  const main = import.meta.resolve("three"), orbit = import.meta.resolve("three/addons/controls/OrbitControls.js");
  // Their documentation is half their size.
  const read = async (url: string | URL): Promise<string> =>
    (await packageText(url)).replace(/^\t*\/\*\*\n(?! \* @license)[^]*?\*\/\n/gm, "");
  return { core: await read(new URL("three.core.js", main)), main: await read(main), orbit: await read(orbit) };
}
