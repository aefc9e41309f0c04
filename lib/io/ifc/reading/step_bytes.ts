import { Refusal } from "../../../model/errors.ts";
import { listed, quoted } from "../../../model/suggest.ts";
import { MAX_FILE_SIZE } from "../../files.ts";

const ENDS = 65_536; // The bytes in which a file's first and last keywords are looked for.
// A byte-order mark, spaces and comments may come before the first keyword.
const PREAMBLE = /^(?:\xef\xbb\xbf)?(?:\s|\/\*(?:(?!\*\/)[^])*\*\/)*(?=ISO-10303-21\s*;)/;
// The classes in which `*` rightly stands for a derived attribute.
const DERIVING = /=\s*IFC(SIUNIT|GEOMETRICREPRESENTATIONSUBCONTEXT|ORIENTEDEDGE|MIRROREDPROFILEDEF)\s*\(/i;
const NAME_WITHIN = 80; // Bytes from the start of an instance to the end of its class's name.
const [QUOTE, STAR, SLASH, DOLLAR, SEMICOLON] = new TextEncoder().encode("'*/$;");
// One character a byte, so that a place in the text is one in the file.
const decoder = new TextDecoder("latin1");

/** The STEP text in an .ifc or .ifczip file, from its first keyword on, in the form that web-ifc reads whole. */
export async function stepOf(file: Uint8Array): Promise<Uint8Array> {
  const bytes = decoder.decode(file.subarray(0, 2)) === "PK" ? await unzipped(file) : file;
  const preamble = decoder.decode(bytes.subarray(0, ENDS)).match(PREAMBLE);
  if (!preamble) {
    throw new Refusal("This is not an IFC file: it does not begin with ISO-10303-21. Export it as .ifc or .ifczip.");
  }
  if (!decoder.decode(bytes.subarray(-ENDS)).includes("END-ISO-10303-21")) {
    throw new Refusal("This IFC file is cut off: it does not end with END-ISO-10303-21. Copy or export it again.");
  }
  return plainStep(bytes.subarray(preamble[0].length));
}

async function unzipped(archive: Uint8Array): Promise<Uint8Array> {
  const { unzipSync } = await import("fflate");
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    // macOS adds a hidden twin of each file.
    if (!/(^|\/)(?!\._)[^/]*\.ifc$/i.test(name)) return false;
    if (originalSize <= MAX_FILE_SIZE) return true;
    throw new Refusal(`${quoted(name)} unzips to more than the limit of ${MAX_FILE_SIZE / 1e6} MB. Split the model.`);
  };
  let models: Record<string, Uint8Array>;
  try {
    models = unzipSync(archive, { filter });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`This zip file cannot be unpacked (${(error as Error).message}). Copy or export it again.`);
  }
  const names = Object.keys(models);
  if (names.length === 1) return models[names[0]];
  throw new Refusal(
    names.length
      ? `This zip file holds several models: ${listed(names.map(quoted))}. Unzip it, and give one.`
      : "This zip file holds no .ifc file. Export the model as IFC in STEP format, and not as ifcXML.",
  );
}

// Drops comments, and writes `$` where Renga has `*` for a value that is not set: web-ifc would draw no body there.
function plainStep(bytes: Uint8Array): Uint8Array {
  const plain = new Uint8Array(bytes.length);
  let length = 0;
  let instance = 0;
  let inText = false;
  // Nothing changes after the last star, which in most files is among the units near the start.
  const lastStar = bytes.lastIndexOf(STAR);
  let i = 0;
  for (; i <= lastStar; i++) {
    let byte = bytes[i];
    if (byte === QUOTE) inText = !inText;
    else if (!inText && byte === SLASH && bytes[i + 1] === STAR) {
      i += 3;
      while (i < bytes.length && (bytes[i - 1] !== STAR || bytes[i] !== SLASH)) i++;
      continue;
    } else if (!inText && byte === SEMICOLON) instance = length;
    else if (!inText && byte === STAR) {
      if (!DERIVING.test(decoder.decode(plain.subarray(instance, instance + NAME_WITHIN)))) byte = DOLLAR;
    }
    plain[length++] = byte;
  }
  const rest = bytes.subarray(i);
  plain.set(rest, length);
  return plain.subarray(0, length + rest.length);
}
