import { Refusal } from "../../model/errors.ts";
import { isPlainObject } from "../../model/plain_object.ts";
import { MAX_FILE_SIZE, parseJson, readBytes, readJson } from "../files.ts";
import { builtin } from "../runtime.ts";

const GZIP = [0x1f, 0x8b];

/**
 * The GeoJSON in a file, which may be gzipped. osmium, Overture and Microsoft write one feature a line, which gives a
 * list. The content decides and not the name, because Microsoft's files are named .csv.
 */
export async function readFeatures(path: string): Promise<unknown> {
  const text = textOf(path);
  // GeoJSON text sequences have a record separator before each feature, which may then take several lines.
  const isSequence = text.trimStart().startsWith("\x1e");
  const parts = isSequence ? text.split("\x1e").slice(1) : text.split(/\r\n?|\n/);
  const records = parts.map((part, i) => ({ part, number: i + 1 })).filter(({ part }) => part.trim());
  const hasMany = isSequence || (records.length > 1 && await isWholeObject(records[0].part));
  if (!hasMany) return await readJson(path, text);
  const features = [];
  for (const { part, number } of records) features.push(await readJson(`Line ${number} of ${path}`, part));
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

async function isWholeObject(line: string): Promise<boolean> {
  return isPlainObject(await parseJson(line).catch(() => undefined));
}
