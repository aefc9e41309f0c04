import { escapeXml } from "../model/text.ts";

/** An HTML document that may load nothing but what it holds. */
export function pageOf(title: string, style: string, body: string): string {
  const policy = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; style-src 'unsafe-inline'; " +
    "img-src data: blob:; connect-src data:";
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${escapeXml(title)}</title>
<style>${style}</style>
</head>
<body>
${body}
</body>
</html>
`;
}

/** The text of an installed package's file, given as a URL from `import.meta.resolve`. */
export async function packageText(url: string | URL): Promise<string> {
  const { readFile } = await import("node:fs/promises");
  return await readFile(new URL(url), "utf8");
}
