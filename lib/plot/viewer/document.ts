import { escapeXml } from "../../model/text.ts";
import { packageText, pageOf } from "../page.ts";
import { writeDetails } from "./browser/details.ts";
import { createDom } from "./browser/dom.ts";
import { createLabels } from "./browser/labels.ts";
import { createModel } from "./browser/model.ts";
import { pictureOf } from "./browser/picture.ts";
import { createStage } from "./browser/stage.ts";
import { createTree } from "./browser/tree.ts";
import { type FirstView, type Modules, startViewer } from "./browser/viewer.ts";
import { createWalk } from "./browser/walk.ts";
import { DUCT_COLOURINGS } from "./colours.ts";
import type { ViewerScene } from "./scene.ts";
import { STYLE } from "./style.ts";

const MODULES: Modules = {
  createDom,
  createLabels,
  createModel,
  createStage,
  createTree,
  createWalk,
  pictureOf,
  writeDetails,
};

// three's modules import each other by URL, so each is given the URL of the one before it.
const START = `
const packed = await fetch("data:;base64," + document.getElementById("packed").textContent);
const { sources, scene, first } = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).json();
for (const { positions, indices } of scene.shapes.flat()) {
  for (const list of [positions, indices]) for (let i = 3; i < list.length; i++) list[i] += list[i - 3];
}
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const core = urlOf(sources.core), main = urlOf(sources.main.replaceAll("./three.core.js", core));
const three = await import(main);
const { OrbitControls } = await import(urlOf(sources.orbit.replace("from 'three'", "from '" + main + "'")));
const { startViewer, ...modules } = await import(urlOf(sources.viewer));
startViewer(three, OrbitControls, window, modules, scene, first);`;

/** The viewer's page. It holds three, its own code and the scene, all compressed. */
export async function documentOf(scene: ViewerScene, first: FirstView): Promise<string> {
  const [{ gzipSync }, three] = await Promise.all([import("node:zlib"), threeSources()]);
  const viewer = Object.entries({ ...MODULES, startViewer }).map(([name, code]) => `export const ${name} = ${code};`);
  // The steps from one point or triangle to the next pack far smaller than the numbers themselves.
  const steps = (list: readonly number[]): number[] => list.map((value, i) => value - (list[i - 3] ?? 0));
  const shapes = scene.shapes.map((bodies) =>
    bodies.map((body) => ({ ...body, positions: steps(body.positions), indices: steps(body.indices) }))
  );
  const contents = { sources: { ...three, viewer: viewer.join("\n") }, scene: { ...scene, shapes }, first };
  const scripts = `<script id="packed" type="text/plain">${
    gzipSync(JSON.stringify(contents)).toString("base64")
  }</script>
<script type="module">${START}</script>`;
  return pageOf(first.title, STYLE, `${markupOf(scene, first)}\n${scripts}`);
}

// A browser that restored the controls on a reload would set them apart from the picture, hence `autocomplete`.
function markupOf({ storeys }: ViewerScene, { title, subtitle, look }: FirstView): string {
  const levels = storeys.toReversed().map(({ level, name }) => `<option value="${level}">${escapeXml(name)}</option>`);
  const colours = DUCT_COLOURINGS.map((name) => `<option${name === look.colour ? " selected" : ""}>${name}</option>`);
  return `<header>
<div><h1>${escapeXml(title)}</h1><p>${escapeXml(subtitle)}</p></div>
<label>Storey <select id="storey"><option value="">Whole building</option>${levels.join("")}</select></label>
<label>Ducts by <select id="colour" autocomplete="off">${colours.join("")}</select></label>
<label>Section <select id="cut" autocomplete="off"><option value="">none</option><option value="x">across x</option>
<option value="y">across y</option><option value="z">level</option></select></label>
<label><input id="see-through" type="checkbox" autocomplete="off"${
    look.seeThrough ? " checked" : ""
  }>See-through</label>
</header>
<aside>
<div id="finder"><input id="search" type="search" placeholder="Search: supply bedroom 2" aria-label="Search by name, room, storey or id">
<select id="group" aria-label="Group the tree"><option value="storey">by storey</option>
<option value="system">by system</option><option value="category">by category</option></select>
<button id="show-all" hidden>Show all</button></div>
<div id="tree"></div>
<section id="details" aria-live="polite" hidden>
<h2 id="title"></h2><p id="place"></p><button id="close" aria-label="Clear the selection">×</button>
<div id="actions"><button id="zoom" title="Zoom to the selection (F)">Zoom</button>
<button id="to-path">Whole path</button><button id="to-unit">Go to unit</button>
<button id="hide" title="Hide the selection (H)">Hide</button><button id="isolate">Isolate</button></div>
<dl id="facts"></dl>
</section>
</aside>
<main>
<canvas id="view"></canvas>
<div id="labels"></div>
<nav><button id="fit">Fit all</button><button id="home">3D</button>
<button id="top">Top</button><button id="front">Front</button><button id="side">Side</button>
<button id="parallel" title="Orthographic view">Ortho</button><button id="walk" title="Walk at eye level">Walk</button>
<input id="cut-at" aria-label="Place of the section" type="range" min="0" max="1" step="0.002" value="0.5" hidden></nav>
<div id="pad" hidden><button data-key="arrowup" aria-label="Forward">↑</button>
<button data-key="arrowleft" aria-label="Turn left">←</button><button data-key="arrowdown" aria-label="Back">↓</button>
<button data-key="arrowright" aria-label="Turn right">→</button></div>
<footer><div id="key" hidden></div>
<p class="orbit"><span class="mouse">Drag to turn · right-drag to pan · scroll to zoom · click to select</span>
<span class="touch">Drag to turn · two fingers to pan and zoom · tap to select</span></p>
<p class="walk">Drag to look · <span class="mouse">W A S D or </span>arrows to walk</p></footer>
<p id="notice" role="status">Loading the building…<noscript> This viewer needs JavaScript.</noscript></p>
</main>`;
}

async function threeSources(): Promise<Record<"core" | "main" | "orbit", string>> {
  const main = import.meta.resolve("three");
  const orbit = import.meta.resolve("three/addons/controls/OrbitControls.js");
  // Their documentation is half their size.
  const read = async (url: string | URL): Promise<string> =>
    (await packageText(url)).replace(/^\t*\/\*\*\n(?! \* @license)[^]*?\*\/\n/gm, "");
  return { core: await read(new URL("three.core.js", main)), main: await read(main), orbit: await read(orbit) };
}
