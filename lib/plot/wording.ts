import type { Section } from "../model/air.ts";

/** Lines of plain text for plotly, which reads tags as markup and dollars as TeX. */
export function plotText(...lines: readonly string[]): string {
  return lines.map((line) => line.replace(/[&<>$]/g, (sign) => `&#${sign.charCodeAt(0)};`)).join("<br>");
}

/** A duct's size in millimetres, as on drawings: `Ø200` or `400×250`. */
export function sizeTag({ shape, width, height }: Section): string {
  const mm = (metres: number): number => Math.round(metres * 1000);
  return shape === "round" ? `Ø${mm(width)}` : `${mm(width)}×${mm(height)}`;
}

/** A flow in m³/s, written in litres a second. */
export function flowTag(flow: number): string {
  return `${Math.round(flow * 1000)} L/s`;
}

/** A name such as `airHandler`, written as `air handler`. */
export function spaced(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

const KIND_NAMES: Readonly<Record<string, string>> = {
  segment: "duct",
  vavBox: "VAV box",
  heatRecovery: "heat-recovery unit",
};

/** What an engineer calls a kind of air part. */
export function kindName(kind: string): string {
  return KIND_NAMES[kind] ?? spaced(kind);
}

/** The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least * (1 - 1e-9))!;
}
