import { escapeXml } from "./text.ts";

/** What a notebook shows in place of a large object. All of it is plain text. */
export interface Summary {
  readonly title: string;
  readonly facts?: readonly (readonly [label: string, text: string])[];
  readonly table?: { readonly columns: readonly string[]; readonly rows: readonly (readonly string[])[] };
  readonly note?: string;
}

/** A summary as HTML. */
export function summaryHtml({ title, facts = [], table, note }: Summary): string {
  const cell = (tag: string, text: string): string => `<${tag} style="text-align:left">${escapeXml(text)}</${tag}>`;
  const grid = (rows: readonly string[]): string =>
    rows.length ? `<table style="margin-left:0">${rows.map((row) => `<tr>${row}</tr>`).join("")}</table>` : "";
  const row = (tag: string, texts: readonly string[]): string => texts.map((text) => cell(tag, text)).join("");
  return `<div class="tex2jax_ignore mathjax_ignore"><p><b>${escapeXml(title)}</b></p>` +
    grid(facts.map(([label, text]) => cell("th", label) + cell("td", text))) +
    grid(table ? [row("th", table.columns), ...table.rows.map((texts) => row("td", texts))] : []) +
    `${note ? `<p>${escapeXml(note)}</p>` : ""}</div>`;
}

/** A summary as plain text. */
export function summaryText({ title, facts = [], table, note }: Summary): string {
  const rows = table ? [table.columns, ...table.rows] : [];
  const widths = rows[0]?.map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return [
    title,
    ...facts.map(([label, text]) => `  ${label}: ${text}`),
    ...rows.map((row) => `  ${row.map((text, i) => text.padEnd(widths[i])).join("  ").trimEnd()}`),
    ...note ? [note] : [],
  ].join("\n");
}
