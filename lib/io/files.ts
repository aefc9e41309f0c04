import { Refusal } from "../model/errors.ts";
import { builtin } from "./runtime.ts";

/** The largest file that is read whole, in bytes. JavaScript holds no text much longer. */
export const MAX_FILE_SIZE = 500e6;

// Characters. JSON5 would take minutes to find that a city's footprints are cut off.
const LONGEST_LOOSE_JSON = 5e6;

const REMEDIES: Record<string, string> = {
  ENOENT: "there is no such file. Check the path",
  EISDIR: "it is a folder. Name a file",
  ENOTDIR: "a part of its path is a file. Check the path",
  EEXIST: "a part of its path is a file. Check the path",
  ELOOP: "its path has a loop of links. Check the path",
  ENAMETOOLONG: "its name is too long. Use a shorter one",
  EACCES: "permission is denied. Change its permissions, or use another place",
  EPERM: "permission is denied. Change its permissions, or use another place",
  EROFS: "the disk is read-only. Use another place",
  ENOSPC: "the disk is full. Free some space, or use another disk",
  EDQUOT: "the disk quota is used up. Free some space, or use another disk",
  EFBIG: "it would pass the limit on file size. Use another disk",
};

/** Does some work on a file, and turns what the system refuses into a `Refusal`. */
export function onFile<T>(verb: "read" | "write", path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, name, message } = error as Error & { code?: string };
    if (code === undefined && name !== "NotCapable") throw error;
    throw new Refusal(`Cannot ${verb} ${path}: ${REMEDIES[code!] ?? message}.`, { cause: error });
  }
}

/** The bytes of a file. */
export function readBytes(path: string): Uint8Array {
  const fs = builtin("fs");
  return onFile("read", path, () => {
    const { size } = fs.statSync(path);
    if (size <= MAX_FILE_SIZE) return fs.readFileSync(path);
    throw new Refusal(`${path} has ${Math.ceil(size / 1e6)} MB, and the limit is ${MAX_FILE_SIZE / 1e6} MB. Split it.`);
  });
}

/** The lines of a file, a few at a time. A last line without its end is left out. */
export async function* wholeLines(path: string): AsyncGenerator<string[]> {
  const fs = builtin("fs");
  const fd = onFile("read", path, () => fs.openSync(path, "r"));
  let rest = "";
  for await (const chunk of fs.createReadStream(path, { fd, encoding: "utf8" })) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop()!;
    if (lines.length) yield lines;
  }
}

/** The text of a file, without a byte-order mark. */
export function readText(path: string): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${path} is not UTF-8 text. Save it as JSON in UTF-8.`);
  }
}

/** The value in a JSON file, which may have comments and trailing commas. */
export async function readJson(path: string, text: string = readText(path)): Promise<unknown> {
  return await parseJson(text).catch(({ message }) => {
    throw new Refusal(`${path} is not whole, valid JSON: ${message.replace("JSON5: ", "")}. Mend it or save it again.`);
  });
}

/** Parses JSON as people type it. JSON5 is slow, so it gets only what the strict parser rejects. */
export async function parseJson(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.length > LONGEST_LOOSE_JSON) throw error;
    return (await import("json5")).default.parse(text);
  }
}

/** A file's extension in lower case, which must be one of those given. */
export function extensionOf<Known extends string>(path: string, known: readonly Known[], what: string): Known {
  const extension = builtin("path").extname(path).toLowerCase() as Known;
  if (known.includes(extension)) return extension;
  throw new Refusal(`The name ${path} gives no format for ${what}. End it with one of ${known.join(", ")}.`);
}
