import type { GLTF } from "@gltf-transform/core";
import { rounded } from "../../geometry/rounded.ts";
import { withRoom } from "../../solids/draft.ts";

type Numbers = Float32Array | Uint32Array | Uint16Array | Uint8Array;

const BYTE = 5121, SHORT = 5123, INT = 5125, FLOAT = 5126, VERTICES = 34962, INDICES = 34963; // WebGL's constants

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

const STEPS_PER_UNIT = 1e5; // Arrays that agree to this fineness are stored once.

interface View {
  readonly index: number;
  readonly json: GLTF.IBufferView;
  /** Its first `length` numbers are in use. */
  data: Numbers;
  length: number;
  /** The accessors of its arrays. */
  readonly byHash: Map<number, number>;
}

/** Collects the one buffer of a glTF file, and the accessors and views that describe it. */
export class Binary {
  readonly accessors: GLTF.IAccessor[] = [];
  readonly #views: View[] = [];
  readonly #byKind = new Map<keyof typeof KINDS, View>();

  /** The accessor of a copy of an array. Equal arrays, such as the normals of any two boxes, get the same one. */
  accessor(kind: keyof typeof KINDS, array: Numbers): number {
    const { type, width, componentType, target } = KINDS[kind], Stored = ARRAYS[componentType];
    const size = Stored.BYTES_PER_ELEMENT, count = array.length / width;
    let view = this.#byKind.get(kind), hash = hashOf(array);
    if (!view) {
      const byteStride = target === VERTICES ? width * size : undefined;
      this.#byKind.set(kind, view = this.#addView({ buffer: 0, byteLength: 0, byteStride, target }, new Stored()));
    }
    for (let known; (known = view.byHash.get(hash)) !== undefined; hash++) {
      const other = this.accessors[known];
      if (other.count === count && holds(view.data, other.byteOffset! / size, array)) return known;
    }
    const json: GLTF.IAccessor = { bufferView: view.index, byteOffset: view.length * size, componentType, count, type };
    if (kind === "position") addLimits(json, array);
    if (kind === "colour") json.normalized = true;
    view.data = withRoom(view.data, view.length + array.length);
    view.data.set(array, view.length);
    view.length += array.length;
    view.json.byteLength = view.length * size;
    view.byHash.set(hash, this.accessors.length);
    return this.accessors.push(json) - 1;
  }

  /** The buffer view of an image file. */
  image(bytes: Uint8Array): number {
    return this.#addView({ buffer: 0, byteLength: bytes.length }, bytes).index;
  }

  /** The views, laid end to end on four-byte boundaries. */
  finish(): { bufferViews: GLTF.IBufferView[]; bytes: Uint8Array } {
    const bytes = new Uint8Array(this.#views.reduce((sum, { json }) => sum + aligned(json.byteLength), 0));
    let end = 0;
    for (const { json, data } of this.#views) {
      bytes.set(new Uint8Array(data.buffer, data.byteOffset, json.byteLength), json.byteOffset = end);
      end += aligned(json.byteLength);
    }
    return { bufferViews: this.#views.map(({ json }) => json), bytes };
  }

  #addView(json: GLTF.IBufferView, data: Numbers): View {
    const view = { index: this.#views.length, json, data, length: data.length, byHash: new Map() };
    this.#views.push(view);
    return view;
  }
}

/** A length in bytes, rounded up to glTF's alignment. */
export function aligned(length: number): number {
  return 4 * Math.ceil(length / 4);
}

function addLimits(accessor: GLTF.IAccessor, positions: Numbers): void {
  const min = [Infinity, Infinity, Infinity], max = [-Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i] < min[axis]) min[axis] = positions[i];
      if (positions[i] > max[axis]) max[axis] = positions[i];
    }
  }
  accessor.min = min.map(shortened);
  accessor.max = max.map(shortened);
}

/** A number with few digits that is the same 32-bit float, where there is one. */
function shortened(value: number): number {
  const short = rounded(value, 7);
  return Math.fround(short) === value ? short : value;
}

function hashOf(array: Numbers): number {
  let hash = array.length;
  for (let i = 0; i < array.length; i++) hash = Math.imul(hash, 31) + Math.floor(array[i] * STEPS_PER_UNIT + 0.5) | 0;
  return hash >> 1;
}

/** Whether stored numbers, from `start` on, agree with an array. */
function holds(data: Numbers, start: number, array: Numbers): boolean {
  for (let i = 0; i < array.length; i++) if (Math.abs(data[start + i] - array[i]) * STEPS_PER_UNIT > 1) return false;
  return true;
}
