import { cross3, dot3, sub3, unit3, UP, type Vec3 } from "../../geometry/vec3.ts";
import { channelsOf } from "../palette.ts";
import { type Pass, type PicturedBody, pictureOf } from "./browser/picture.ts";
import type { FirstView } from "./browser/viewer.ts";
import { placedAt, type ViewerScene } from "./scene.ts";

/** RGB bytes, row by row. */
export interface Still {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

const SUN = unit3([-0.3, 0.55, 0.8]); // As the eye sees it.
const SAMPLES = 2; // Along each side of a pixel.
const MARGIN = 0.94;
const CAP = channelsOf("#454a54");
const CAP_LEAD = 0.02; // In steps of the depth buffer. It lets a cut wall's dark inside show in front of the floor that it stands on.
const OPACITIES: Partial<Record<Pass, number>> = { glass: 0.45, ghost: 0.09, beneath: 0.4 };

/** A picture of the viewer's first view, drawn without a browser, for where its scripts may not run. */
export function stillOf(scene: ViewerScene, { look, eye }: FirstView, width: number, height: number): Still {
  const toward = unit3(eye);
  const across = unit3(cross3(UP, toward));
  const upward = cross3(toward, across);
  const seen = (point: Vec3): Vec3 => [dot3(point, across), dot3(point, upward), dot3(point, toward)];
  const pointsOf = ({ element, body: { positions } }: PicturedBody): Vec3[] =>
    Array.from(
      { length: positions.length / 3 },
      (_, i) => placedAt(element, positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]),
    );
  const opacityOf = ({ pass }: PicturedBody): number => OPACITIES[pass] ?? 1;
  const bodies = pictureOf(scene, look).drawn.toSorted((a, b) => opacityOf(b) - opacityOf(a));
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (const own of bodies) {
    for (const [x, y, z] of pointsOf(own)) {
      const point = seen([x, y, Math.min(z, own.top ?? z)]);
      for (const i of [0, 1]) [low[i], high[i]] = [Math.min(low[i], point[i]), Math.max(high[i], point[i])];
    }
  }
  const canvas = new Canvas(SAMPLES * width, SAMPLES * height);
  const scale = MARGIN * SAMPLES * Math.min(width / (high[0] - low[0]), height / (high[1] - low[1]));
  for (const own of bodies) {
    const { body: { indices, tints }, top = Infinity } = own;
    const rgb = channelsOf(own.colour);
    const corners = pointsOf(own).map((point): Corner => {
      const [x, y, z] = seen(point);
      const at: Vec3 = [
        (x - (low[0] + high[0]) / 2) * scale + canvas.width / 2,
        (y - (low[1] + high[1]) / 2) * scale + canvas.height / 2,
        own.pass === "beneath" ? Number.MAX_SAFE_INTEGER : z * scale,
      ];
      return { at, kept: Math.min(top - point[2], 1000) };
    });
    const capped = own.pass === "solid" && corners.some(({ kept }) => kept < 0);
    for (let i = 0; i < indices.length; i += 3) {
      const tint = look.colour === "material" ? tints?.slice(4 * indices[i], 4 * indices[i] + 3) : undefined;
      const tinted = tint ? rgb.map((value, k) => value * (tint[k] / 255) ** (1 / 2.2)) : rgb;
      canvas.fill([0, 1, 2].map((k) => corners[indices[i + k]]), tinted, opacityOf(own), capped);
    }
  }
  return { width, height, data: canvas.averaged() };
}

// A corner of a triangle on the canvas, and how far below the cut it lies.
interface Corner {
  readonly at: Vec3;
  readonly kept: number;
}

// A depth buffer with y up. Opaque triangles must come before see-through ones.
class Canvas {
  readonly #depths: Float32Array;
  readonly #colours: Float32Array;

  constructor(readonly width: number, readonly height: number) {
    this.#depths = new Float32Array(width * height).fill(-Infinity);
    this.#colours = new Float32Array(3 * width * height).fill(255);
  }

  // The back of a triangle is drawn only where it is `capped`: it then shows through the cut, as the inside of a wall.
  fill(corners: readonly Corner[], rgb: readonly number[], opacity: number, capped: boolean): void {
    const [a, b, c] = corners.map(({ at }) => at);
    const [keptA, keptB, keptC] = corners.map(({ kept }) => kept);
    const u = sub3(b, a);
    const v = sub3(c, a);
    const normal = cross3(u, v);
    const area = normal[2];
    if (!area || area < 0 && !capped) return;
    const light = 0.62 + 0.42 * Math.max(0, dot3(unit3(normal), SUN));
    const shade = area < 0 ? CAP : rgb.map((value) => value * light);
    const base = a[2] + (area < 0 ? CAP_LEAD : 0);
    const left = Math.ceil(Math.min(a[0], b[0], c[0]));
    const right = Math.max(a[0], b[0], c[0]);
    const top = Math.max(a[1], b[1], c[1]);
    const colours = this.#colours;
    for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); y <= top; y++) {
      for (let x = left; x <= right; x++) {
        const s = ((x - a[0]) * v[1] - (y - a[1]) * v[0]) / area;
        const t = (u[0] * (y - a[1]) - u[1] * (x - a[0])) / area;
        const depth = base + s * u[2] + t * v[2];
        const i = y * this.width + x;
        if (s < 0 || t < 0 || s + t > 1 || depth <= this.#depths[i]) continue;
        if (keptA + s * (keptB - keptA) + t * (keptC - keptA) < 0) continue;
        if (opacity === 1) this.#depths[i] = depth;
        for (let k = 0; k < 3; k++) colours[3 * i + k] += (shade[k] - colours[3 * i + k]) * opacity;
      }
    }
  }

  averaged(): Uint8ClampedArray {
    const { width, height } = this;
    const sums = new Float32Array(this.#colours.length / SAMPLES ** 2);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const pixel = Math.floor((height - 1 - y) / SAMPLES) * width / SAMPLES + Math.floor(x / SAMPLES);
        for (let k = 0; k < 3; k++) sums[3 * pixel + k] += this.#colours[3 * (y * width + x) + k] / SAMPLES ** 2;
      }
    }
    // Steps too fine to see make the file a third smaller.
    return Uint8ClampedArray.from(sums, (value) => 3 * Math.round(value / 3));
  }
}
