/** Text that is safe inside HTML and XML, in an element or a quoted attribute. */
export function escapeXml(text: string): string {
  // XML has no way to write control characters or halves of surrogate pairs.
  return text.toWellFormed().replace(/[^\t\n -\ufffd\u{10000}-\u{10ffff}]/gu, " ")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}

/** A whole number with commas between its thousands. */
export function grouped(count: number): string {
  // toLocaleString would load the locale data, which takes longer than a whole house.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A number with its noun: `1 vent`, `1,200 vents`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text with a capital first letter. */
export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
