// A comment, a brace, or a text or bare word with the colon that makes it a key.
const TOKENS = /\/\/.*|\/\*[^]*?\*\/|[{}]|("[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'|[\w$]+)(\s*:)?/g;

/** A key that one object has twice, in the text of valid JSON or JSON5. Both parsers keep the last without a word. */
export function doubledKey(json: string): string | undefined {
  const open: Set<string>[] = [];
  for (const [token, word, colon] of json.matchAll(TOKENS)) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (colon) {
      const key = word.replace(/^["']|["']$/g, "");
      const keys = open.at(-1)!;
      if (keys.has(key)) return key;
      keys.add(key);
    }
  }
}
