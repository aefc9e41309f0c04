import { Refusal } from "../../model/errors.ts";
import { MAX_FILE_SIZE, readBytes, readJson } from "../files.ts";
import { builtin } from "../runtime.ts";

const GZIP = [0x1f, 0x8b];

/**
 * The GeoJSON in a file, which may be gzipped. osmium, Overture and Microsoft write one feature a line, which gives a
 * list. The content decides and not the name, because Microsoft's files are named .csv.
 */
export async function readFeatures(path: string): Promise<unknown> {
  const text = textOf(path);
  // GeoJSON text sequences have a record separator before each feature, which may then take several lines.
  const separator = text.includes("\x1e") ? "\x1e" : "\n";
  const records = text.split(separator).map((record, i) => ({ record, i })).filter(({ record }) => record.trim());
  if (separator === "\n" && !(records.length > 1 && isWholeObject(records[0].record))) {
    return await readJson(path, text);
  }
  const features = [];
  for (const { record, i } of records) {
    features.push(await readJson(`Line ${separator === "\n" ? i + 1 : i} of ${path}`, record));
  }
  return features;
}

function textOf(path: string): string {
  const bytes = readBytes(path);
  const plain = GZIP.every((byte, i) => bytes[i] === byte) ? gunzipped(bytes, path) : bytes;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(plain);
  } catch {
    throw new Refusal(`${path} is not UTF-8 text. Save it as GeoJSON in UTF-8.`);
  }
}

function gunzipped(bytes: Uint8Array, path: string): Uint8Array {
  try {
    return builtin("zlib").gunzipSync(bytes, { maxOutputLength: MAX_FILE_SIZE });
  } catch (error) {
    throw new Refusal(
      error instanceof RangeError
        ? `${path} unpacks to more than the limit of ${MAX_FILE_SIZE / 1e6} MB. Split it.`
        : `${path} is gzipped, but damaged or cut off. Copy or download it again.`,
    );
  }
}

function isWholeObject(line: string): boolean {
  try {
    return line.trimStart().startsWith("{") && !!JSON.parse(line);
  } catch {
    return false;
  }
}
