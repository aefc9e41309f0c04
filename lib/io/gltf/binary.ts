import type { GLTF } from "@gltf-transform/core";
import { rounded } from "../../geometry/rounded.ts";

/** The arrays that a glTF buffer can hold. */
export type Numbers = Float32Array | Uint32Array | Uint16Array | Uint8Array;

// WebGL's constants.
const BYTE = 5121;
const SHORT = 5123;
const INT = 5125;
const FLOAT = 5126;
const VERTICES = 34962;
const INDICES = 34963;

const ARRAYS = { [BYTE]: Uint8Array, [SHORT]: Uint16Array, [INT]: Uint32Array, [FLOAT]: Float32Array };

/** How each kind of data is stored. Each kind has one buffer view. */
const KINDS = {
  position: { type: "VEC3", width: 3, componentType: FLOAT, target: VERTICES },
  normal: { type: "VEC3", width: 3, componentType: FLOAT, target: VERTICES },
  tangent: { type: "VEC4", width: 4, componentType: FLOAT, target: VERTICES },
  uv: { type: "VEC2", width: 2, componentType: FLOAT, target: VERTICES },
  rust: { type: "SCALAR", width: 1, componentType: FLOAT, target: VERTICES },
  colour: { type: "VEC4", width: 4, componentType: BYTE, target: VERTICES },
  shortIndex: { type: "SCALAR", width: 1, componentType: SHORT, target: INDICES },
  longIndex: { type: "SCALAR", width: 1, componentType: INT, target: INDICES },
  translation: { type: "VEC3", width: 3, componentType: FLOAT, target: undefined },
  rotation: { type: "VEC4", width: 4, componentType: FLOAT, target: undefined },
} as const;

/** What an array holds, which decides how it is stored. */
export type ArrayKind = keyof typeof KINDS;

const STEPS_PER_UNIT = 1e5; // Arrays that agree to this fineness are stored once.
const HASH_STRIDE = 7; // A hash reads every seventh number. That is prime, so it sees every axis of the vectors.
const BLOCK_LENGTH = 1 << 15; // Numbers. Small typed arrays are slow to allocate, so they are copied into blocks.

/** A buffer view, whose data are the filled parts of its blocks, end to end. */
interface BufferView {
  readonly index: number;
  readonly json: GLTF.IBufferView;
  readonly blocks: { readonly data: Numbers; filled: number }[];
  /** The accessor of each array in it, and where that array's numbers are. */
  readonly byHash: Map<number, { readonly accessor: number; readonly data: Numbers; readonly start: number }>;
}

/** Collects the one buffer of a glTF file, and the accessors and views that describe it. */
export class Binary {
  readonly accessors: GLTF.IAccessor[] = [];
  readonly #views: BufferView[] = [];
  readonly #byKind = new Map<ArrayKind, BufferView>();

  /** The accessor of a copy of an array. Equal arrays, such as the normals of any two boxes, get the same one. */
  accessor(kind: ArrayKind, array: Numbers): number {
    const { type, width, componentType } = KINDS[kind];
    const view = this.#viewOf(kind);
    const count = array.length / width;
    let hash = hashOf(array);
    for (let known; (known = view.byHash.get(hash)); hash++) {
      if (this.accessors[known.accessor].count === count && holds(known.data, known.start, array)) {
        return known.accessor;
      }
    }
    const json: GLTF.IAccessor = {
      bufferView: view.index,
      byteOffset: view.json.byteLength,
      componentType,
      count,
      type,
    };
    if (kind === "position") addLimits(json, array);
    if (kind === "colour") json.normalized = true;
    let block = view.blocks.at(-1);
    if (!block || block.filled + array.length > block.data.length) {
      block = { data: new ARRAYS[componentType](Math.max(BLOCK_LENGTH, array.length)), filled: 0 };
      view.blocks.push(block);
    }
    view.byHash.set(hash, { accessor: this.accessors.length, data: block.data, start: block.filled });
    block.data.set(array, block.filled);
    block.filled += array.length;
    view.json.byteLength += array.length * block.data.BYTES_PER_ELEMENT;
    return this.accessors.push(json) - 1;
  }

  /** The buffer view of an image file. */
  image(bytes: Uint8Array): number {
    const view = this.#addView({ buffer: 0, byteLength: bytes.length });
    view.blocks.push({ data: bytes, filled: bytes.length });
    return view.index;
  }

  /** Lays the views end to end on four-byte boundaries, once all have been filled. */
  finish(): Pick<GLTF.IGLTF, "accessors" | "bufferViews" | "buffers"> {
    let byteLength = 0;
    for (const { json } of this.#views) {
      json.byteOffset = byteLength;
      byteLength += aligned(json.byteLength);
    }
    return { accessors: this.accessors, bufferViews: this.#views.map(({ json }) => json), buffers: [{ byteLength }] };
  }

  /** Copies the finished buffer to the start of `target`. */
  writeTo(target: Uint8Array): void {
    for (const { json, blocks } of this.#views) {
      let offset = json.byteOffset!;
      for (const { data, filled } of blocks) {
        const bytes = new Uint8Array(data.buffer, data.byteOffset, filled * data.BYTES_PER_ELEMENT);
        target.set(bytes, offset);
        offset += bytes.length;
      }
    }
  }

  #viewOf(kind: ArrayKind): BufferView {
    let view = this.#byKind.get(kind);
    if (view) return view;
    const { width, componentType, target } = KINDS[kind];
    const byteStride = target === VERTICES ? width * ARRAYS[componentType].BYTES_PER_ELEMENT : undefined;
    this.#byKind.set(kind, view = this.#addView({ buffer: 0, byteLength: 0, byteStride, target }));
    return view;
  }

  #addView(json: GLTF.IBufferView): BufferView {
    const view = { index: this.#views.length, json, blocks: [], byHash: new Map() };
    this.#views.push(view);
    return view;
  }
}

/** A length in bytes, rounded up to glTF's alignment. */
export function aligned(length: number): number {
  return 4 * Math.ceil(length / 4);
}

function addLimits(accessor: GLTF.IAccessor, positions: Numbers): void {
  accessor.min = [];
  accessor.max = [];
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i] < least) least = positions[i];
      if (positions[i] > most) most = positions[i];
    }
    accessor.min.push(shortened(least));
    accessor.max.push(shortened(most));
  }
}

/** A number with few digits that is the same 32-bit float, where there is one. */
function shortened(value: number): number {
  const short = rounded(value, 7);
  return Math.fround(short) === value ? short : value;
}

function hashOf(array: Numbers): number {
  let hash = array.length;
  for (let i = 0; i < array.length; i += HASH_STRIDE) {
    hash = Math.imul(hash, 31) + Math.floor(array[i] * STEPS_PER_UNIT + 0.5) | 0;
  }
  return hash >> 1;
}

/** Whether stored numbers, from `start` on, agree with an array. */
function holds(data: Numbers, start: number, array: Numbers): boolean {
  for (let i = 0; i < array.length; i++) if (Math.abs(data[start + i] - array[i]) * STEPS_PER_UNIT > 1) return false;
  return true;
}
