import type { GLTF } from "@gltf-transform/core";

type Numbers = Float32Array | Uint32Array | Uint16Array | Uint8Array;

const BYTE = 5121, SHORT = 5123, INT = 5125, FLOAT = 5126, VERTICES = 34962, INDICES = 34963; // WebGL's constants

const ARRAYS = { [BYTE]: Uint8Array, [SHORT]: Uint16Array, [INT]: Uint32Array, [FLOAT]: Float32Array };

/** How each kind of data is stored. Each kind has one buffer view. */
const KINDS = {
  position: { type: "VEC3", width: 3, componentType: FLOAT, target: VERTICES },
  normal: { type: "VEC3", width: 3, componentType: FLOAT, target: VERTICES },
  uv: { type: "VEC2", width: 2, componentType: FLOAT, target: VERTICES },
  rust: { type: "SCALAR", width: 1, componentType: FLOAT, target: VERTICES },
  colour: { type: "VEC4", width: 4, componentType: BYTE, target: VERTICES },
  shortIndex: { type: "SCALAR", width: 1, componentType: SHORT, target: INDICES },
  longIndex: { type: "SCALAR", width: 1, componentType: INT, target: INDICES },
  translation: { type: "VEC3", width: 3, componentType: FLOAT, target: undefined },
  rotation: { type: "VEC4", width: 4, componentType: FLOAT, target: undefined },
} as const;

const STEPS_PER_UNIT = 1e5; // Arrays that agree to this fineness are stored once.

interface View {
  readonly index: number;
  readonly json: GLTF.IBufferView;
  /** What its arrays are stored as. */
  readonly Stored: (typeof ARRAYS)[keyof typeof ARRAYS];
  readonly arrays: Numbers[];
  readonly byHash: Map<number, { readonly array: Numbers; readonly accessor: number }>;
}

/** Collects the one buffer of a glTF file, and the accessors and views that describe it. */
export class Binary {
  readonly accessors: GLTF.IAccessor[] = [];
  readonly #views: View[] = [];
  readonly #byKind = new Map<keyof typeof KINDS, View>();

  /** The accessor of an array. Equal arrays, such as the normals of any two boxes, get the same one. */
  accessor(kind: keyof typeof KINDS, array: Numbers): number {
    const { type, width, componentType, target } = KINDS[kind], Stored = ARRAYS[componentType];
    let view = this.#byKind.get(kind);
    if (!view) {
      const byteStride = target === VERTICES ? width * Stored.BYTES_PER_ELEMENT : undefined;
      this.#byKind.set(kind, view = this.#addView({ buffer: 0, byteLength: 0, byteStride, target }, Stored));
    }
    let hash = hashOf(array);
    for (let known; (known = view.byHash.get(hash)); hash++) if (alike(known.array, array)) return known.accessor;
    const accessor = this.accessors.length, count = array.length / width;
    const json = { bufferView: view.index, byteOffset: view.json.byteLength, componentType, count, type };
    this.accessors.push(
      Object.assign(json, kind === "position" && limitsOf(array), kind === "colour" && { normalized: true }),
    );
    view.byHash.set(hash, { array, accessor });
    view.arrays.push(array);
    view.json.byteLength += array.length * Stored.BYTES_PER_ELEMENT;
    return accessor;
  }

  /** The buffer view of an image file. */
  image(bytes: Uint8Array): number {
    const view = this.#addView({ buffer: 0, byteLength: bytes.length }, Uint8Array);
    view.arrays.push(bytes);
    return view.index;
  }

  /** The views, laid end to end on four-byte boundaries. */
  finish(): { bufferViews: GLTF.IBufferView[]; bytes: Uint8Array } {
    const bytes = new Uint8Array(this.#views.reduce((sum, { json }) => sum + aligned(json.byteLength), 0));
    let end = 0;
    for (const { json, Stored, arrays } of this.#views) {
      const target = new Stored(bytes.buffer, json.byteOffset = end);
      let at = 0;
      for (const array of arrays) {
        target.set(array, at);
        at += array.length;
      }
      end += aligned(json.byteLength);
    }
    return { bufferViews: this.#views.map(({ json }) => json), bytes };
  }

  #addView(json: GLTF.IBufferView, Stored: View["Stored"]): View {
    const view = { index: this.#views.length, json, Stored, arrays: [], byHash: new Map() };
    this.#views.push(view);
    return view;
  }
}

/** A length in bytes, rounded up to glTF's alignment. */
export function aligned(length: number): number {
  return 4 * Math.ceil(length / 4);
}

function limitsOf(positions: Numbers): { min: number[]; max: number[] } {
  const min = [Infinity, Infinity, Infinity], max = [-Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i] < min[axis]) min[axis] = positions[i];
      if (positions[i] > max[axis]) max[axis] = positions[i];
    }
  }
  return { min: min.map(shortened), max: max.map(shortened) };
}

/** A number with few digits that is the same 32-bit float, where there is one. */
function shortened(value: number): number {
  const short = Math.round(value * 1e7) / 1e7;
  return Math.fround(short) === value ? short : value;
}

function hashOf(array: Numbers): number {
  let hash = array.length;
  for (let i = 0; i < array.length; i++) hash = Math.imul(hash, 31) + Math.floor(array[i] * STEPS_PER_UNIT + 0.5) | 0;
  return hash >> 1;
}

function alike(a: Numbers, b: Numbers): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - b[i]) * STEPS_PER_UNIT > 1) return false;
  return true;
}
