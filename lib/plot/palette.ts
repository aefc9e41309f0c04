import type { AirSystem } from "../model/air.ts";

/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
export const PALETTE = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#f0e442",
  "#555555",
] as const;

/** The colour of each air system, in every plot and in the viewer. */
export const SYSTEM_COLOURS: Readonly<Record<AirSystem, string>> = {
  supply: PALETTE[0],
  return: PALETTE[3],
  exhaust: PALETTE[1],
  outdoor: PALETTE[2],
};

/** Red is kept for faults. */
export const FAULT_COLOUR = "#e0150f";

/** The colour of text and of what a drawing cuts through. */
export const INK = "#2b2f36";

/** The colour of subtitles and of what is only there for context. */
export const MUTED = "#6b717b";

/** The colour of grid lines. */
export const GRID_COLOUR = "#e6e8eb";

/** A font that every system has, or has a twin of. */
export const FONT = "Helvetica, Arial, sans-serif";

/** The mean width of a letter of `FONT`, as a share of its size. */
export const LETTER_WIDTH = 0.55;

/** The size of a figure and its margins, in pixels, unless a plot needs others. */
export const PAGE = { width: 920, height: 440, margin: { l: 70, r: 30, t: 80, b: 55 } } as const;

/** Colours at shares from 0 to 1. */
export type ColourScale = readonly (readonly [number, string])[];

/** The viridis scale, for quantities. */
export const VIRIDIS: ColourScale = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"]
  .map((colour, i) => [i / 5, colour]);

/** The colour a share `t` of the way from one `#rrggbb` colour to another. */
export function mix(from: string, to: string, t: number): string {
  const target = channelsOf(to);
  const mixed = channelsOf(from).map((value, i) => Math.round(value + (target[i] - value) * t));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour of a scale at a share from 0 to 1. */
export function colourAt(scale: ColourScale, share: number): string {
  const t = Math.max(0, Math.min(1, share || 0));
  const next = Math.max(1, scale.findIndex(([at]) => at >= t));
  const [low, from] = scale[next - 1];
  const [high, to] = scale[next];
  return mix(from, to, (t - low) / (high - low || 1));
}

/** A `#rrggbb` colour made see-through. */
export function withOpacity(colour: string, opacity = 1): string {
  return opacity === 1 ? colour : `rgba(${channelsOf(colour).join(",")},${opacity})`;
}

/** The red, green and blue of a `#rrggbb` colour, from 0 to 255. */
export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16));
}
