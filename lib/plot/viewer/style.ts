import { FAULT_COLOUR, FONT, INK, MUTED } from "../palette.ts";
import { VIEWER_COLOURS } from "./colours.ts";

const RULE = "1px solid #dcdfe4";
const ACCENT = "#0072b2";

/** The viewer's style sheet. The panel stands beside the canvas, or under it on a phone, and never over it. */
export const STYLE = `
* { box-sizing: border-box }
[hidden] { display: none !important }
html, body { height: 100%; margin: 0; overflow: hidden; background: #fff; font: 13px/1.35 ${FONT}; color: ${INK} }
body { display: grid; grid-template: auto minmax(0, 1fr) / 256px minmax(0, 1fr) }
button, select, input { margin: 0; font: inherit; color: inherit; accent-color: ${ACCENT} }
button, select, #search { height: 28px; padding: 0 8px; border: ${RULE}; border-radius: 5px; background: #fff }
button { cursor: pointer; white-space: nowrap }
button:hover { background: #eef3f8 }
h1, h2 { margin: 0; font-size: 14px; overflow-wrap: anywhere }
p, small { margin: 0; font-size: 12px; color: ${MUTED} }

header { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 5px 12px; align-items: center; padding: 6px 10px }
header { border-bottom: ${RULE} }
header > div { flex: 1 1 120px; min-width: 0 }
h1 { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
label { display: flex; gap: 5px; align-items: center; white-space: nowrap }
header select { max-width: 130px; padding: 0 2px }

aside { display: flex; flex-direction: column; min-height: 0; border-right: ${RULE} }
#finder { display: flex; flex-wrap: wrap; gap: 5px; padding: 8px }
#search { flex: 1 1 200px; min-width: 0 }
#group { padding: 0 2px }
#tree { flex: 1; min-height: 0; overflow: auto; padding: 0 8px 8px }
.list { margin-left: 12px }
.row { display: flex; gap: 4px; align-items: center; min-height: 26px }
.row > :first-child { flex: 1; min-width: 0 }
#tree button { height: auto; padding: 3px 4px; border: 0; text-align: left; overflow: hidden; text-overflow: ellipsis }
.folder::before { content: ""; display: inline-block; margin-right: 3px; border: 4px solid transparent }
.folder::before { border-left: 6px solid ${MUTED} }
.folder[aria-expanded=true]::before { rotate: 90deg; translate: -2px 3px }
.folder small { margin-left: 6px }
.leaf { display: block; width: 100% }
.leaf small { display: block; font-size: 11px; white-space: normal }
.fault { color: ${FAULT_COLOUR} }
.only, .more { font-size: 11px; color: ${ACCENT} }
#details { position: relative; max-height: 62%; overflow: auto; padding: 8px 10px; border-top: ${RULE} }
#details h2 { margin-right: 30px }
#close { position: absolute; top: 4px; right: 4px; border: 0; font-size: 17px }
#actions { display: flex; flex-wrap: wrap; gap: 4px; margin: 6px 0 }
#actions button { padding: 0 6px; font-size: 12px }
dl { display: grid; grid-template-columns: auto 1fr; gap: 2px 10px; margin: 0; font-size: 12px }
dt { color: ${MUTED}; white-space: nowrap }
dd { margin: 0; overflow-wrap: anywhere }

main { position: relative; overflow: hidden; background: ${VIEWER_COLOURS.background}; user-select: none }
canvas { position: absolute; width: 100%; height: 100%; cursor: grab; touch-action: none }
#labels > * { position: absolute; top: 0; left: 0 }
#labels span { padding: 0 3px; border-radius: 3px; background: #ffffffc4; font-size: 11px; white-space: nowrap }
#labels span, footer { pointer-events: none }
.marker, .marker:hover { width: 26px; height: 26px; padding: 0; border: 2px solid ${FAULT_COLOUR}; border-radius: 50% }
.marker, .marker:hover { background: none; box-shadow: 0 0 0 1px #fff }
.marker[aria-pressed=true] { width: 56px; height: 56px }
nav { position: absolute; top: 8px; right: 8px; display: flex; flex-wrap: wrap; justify-content: end; gap: 3px }
nav { max-width: 364px }
#show-all { margin-left: auto }
nav [aria-pressed=true], #show-all { border-color: ${ACCENT}; background: ${ACCENT}; color: #fff }
#cut-at { flex-basis: 100%; height: 24px }
footer { position: absolute; inset: auto 8px 6px; display: flex; flex-wrap: wrap; gap: 3px 12px; align-items: end }
footer > * { padding: 3px 5px; border-radius: 4px; background: #ffffffd9; font-size: 11px }
footer p { margin-left: auto }
#key { display: flex; flex-wrap: wrap; gap: 2px; align-items: end }
#key b { margin-right: 5px; font-weight: normal }
#key span { min-width: 42px; padding: 1px 4px 0; border-top: 8px solid; text-align: center }
#pad { position: absolute; right: 8px; bottom: 64px; display: grid; grid-template-columns: repeat(3, 38px); gap: 3px }
#pad button { height: 38px; touch-action: none }
#pad :first-child { grid-column: 2 / span 2; width: 38px }
[data-mode=walk] .orbit, [data-mode=orbit] .walk, .touch { display: none }
#notice { position: absolute; inset: 0; padding: 20% 12%; background: #fff; font-size: 15px; text-align: center }

@media (pointer: coarse) {
  .mouse { display: none }
  .touch { display: inline }
  .row { min-height: 34px }
}
@media (max-width: 620px) {
  body { grid-template: auto minmax(0, 3fr) minmax(0, 2fr) / minmax(0, 1fr) }
  header > div { flex-basis: 100%; display: flex; gap: 8px; align-items: baseline; justify-content: space-between }
  aside { order: 1; border: 0; border-top: ${RULE} }
  #details { max-height: 70% }
}`;
