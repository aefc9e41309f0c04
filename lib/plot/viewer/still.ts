import { cross3, dot3, sub3, unit3, UP, type Vec3 } from "../../geometry/vec3.ts";
import { channelsOf, mix } from "../palette.ts";
import { placedAt, type Scene } from "./scene.ts";

/** RGB bytes, row by row. */
export interface Still {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

const EYE = unit3([1.05, -1.85, 1.15]), ACROSS = unit3(cross3(UP, EYE)), UPWARD = cross3(EYE, ACROSS);
const SUN = unit3([-0.3, 0.55, 0.8]); // As the eye sees it.
const SAMPLES = 2; // Along each side of a pixel.
const GHOST_OPACITY = 0.09, FADE = 0.55, MARGIN = 0.94;

/** A picture of the viewer's first view, drawn without a browser, for where its scripts may not run. */
export function stillOf(scene: Scene, colour: string, seeThrough: boolean, width: number, height: number): Still {
  const faulty = new Set(scene.faults.map(({ ids }) => ids[0])),
    low = [Infinity, Infinity],
    high = [-Infinity, -Infinity];
  const bodies = scene.elements.flatMap((element) =>
    scene.shapes[element.shape].map((body) => {
      const { id, role } = element, material = scene.materials[body.material];
      const shade = faulty.has(id)
        ? scene.faultColour
        : role === "duct" && scene.parts[id]?.colours[colour] || material.colour;
      const faded = seeThrough && role === "contents" && colour !== "material" && !faulty.has(id);
      const ghost = seeThrough && ["shell", "cover", "frame"].includes(role);
      const opacity = ghost ? GHOST_OPACITY * (role === "frame" ? 2 : 1) : material.opacity ?? 1;
      return { element, body, shade: faded ? mix(shade, "#ffffff", FADE) : shade, opacity };
    })
  ).sort((a, b) => b.opacity - a.opacity);
  const seen = ({ element, body: { positions } }: typeof bodies[number]): Vec3[] =>
    Array.from({ length: positions.length / 3 }, (_, i) => {
      const point = placedAt(element, positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
      return [dot3(point, ACROSS), dot3(point, UPWARD), dot3(point, EYE)];
    });
  for (const point of bodies.values().flatMap(seen)) {
    for (const i of [0, 1]) [low[i], high[i]] = [Math.min(low[i], point[i]), Math.max(high[i], point[i])];
  }
  const canvas = new Canvas(SAMPLES * width, SAMPLES * height);
  const scale = MARGIN * SAMPLES * Math.min(width / (high[0] - low[0]), height / (high[1] - low[1]));
  for (const own of bodies) {
    const { indices, tints } = own.body, rgb = channelsOf(own.shade);
    const points = seen(own).map(([x, y, z]): Vec3 => [
      (x - (low[0] + high[0]) / 2) * scale + canvas.width / 2,
      (y - (low[1] + high[1]) / 2) * scale + canvas.height / 2,
      z * scale,
    ]);
    for (let i = 0; i < indices.length; i += 3) {
      const tint = colour === "material" ? tints?.slice(4 * indices[i], 4 * indices[i] + 3) : undefined;
      const tinted = tint ? rgb.map((value, k) => value * (tint[k] / 255) ** (1 / 2.2)) : rgb;
      canvas.fill(points[indices[i]], points[indices[i + 1]], points[indices[i + 2]], tinted, own.opacity);
    }
  }
  return { width, height, data: canvas.averaged() };
}

// A depth buffer with y up. Opaque triangles must come before see-through ones.
class Canvas {
  readonly #depths: Float32Array;
  readonly #colours: Float32Array;

  constructor(readonly width: number, readonly height: number) {
    this.#depths = new Float32Array(width * height).fill(-Infinity);
    this.#colours = new Float32Array(3 * width * height).fill(255);
  }

  fill(a: Vec3, b: Vec3, c: Vec3, rgb: readonly number[], opacity: number): void {
    const u = sub3(b, a), v = sub3(c, a), normal = cross3(u, v), area = normal[2];
    if (area <= 0) return;
    const light = 0.6 + 0.45 * Math.max(0, dot3(unit3(normal), SUN)), colours = this.#colours;
    const left = Math.ceil(Math.min(a[0], b[0], c[0])),
      right = Math.max(a[0], b[0], c[0]),
      top = Math.max(a[1], b[1], c[1]);
    for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); y <= top; y++) {
      for (let x = left; x <= right; x++) {
        const s = ((x - a[0]) * v[1] - (y - a[1]) * v[0]) / area, t = (u[0] * (y - a[1]) - u[1] * (x - a[0])) / area;
        const depth = a[2] + s * u[2] + t * v[2], i = y * this.width + x;
        if (s < 0 || t < 0 || s + t > 1 || depth <= this.#depths[i]) continue;
        if (opacity === 1) this.#depths[i] = depth;
        for (let k = 0; k < 3; k++) colours[3 * i + k] += (rgb[k] * light - colours[3 * i + k]) * opacity;
      }
    }
  }

  averaged(): Uint8ClampedArray {
    const { width, height } = this, sums = new Float32Array(this.#colours.length / SAMPLES ** 2);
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
