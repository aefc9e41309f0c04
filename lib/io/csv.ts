import { stringify } from "csv-stringify/sync";

// A spreadsheet runs text that starts so. An apostrophe stops it, and so itself needs one to read back the same.
const FORMULA = /^(?!-\d+$)(\s*[=+\-@＝＋－＠]|['\t\r])/;

/** Rows as CSV. No text in a cell becomes a spreadsheet formula. */
export function toCsv(rows: readonly object[], columns?: readonly string[], header = true): string {
  const names = columns ?? [...new Set(rows.flatMap(Object.keys))];
  const records = rows.map((row) => names.map((name) => (row as Record<string, unknown>)[name]));
  return stringify(header ? [names, ...records] : records, {
    cast: { boolean: String, string: (text) => FORMULA.test(text) ? `'${text}` : text },
    quoted_match: /[\r\n;\t]/,
  });
}

/** The text that `toCsv` was given for a cell. */
export function unescapeCell(text: string): string {
  return text.replace(/^'/, "");
}
