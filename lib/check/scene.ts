import { BoxGrid } from "../geometry/box_grid.ts";
import { hullsMeet } from "../geometry/convex3.ts";
import type { Box } from "../geometry/frame.ts";
import { contains, type Polygon, type Ring } from "../geometry/polygon.ts";
import { heading2, type Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { Element } from "./faults.ts";
import type { Hull } from "./hulls.ts";
import { boxEntered, type Layer, meetsPlate, type Plate } from "./plates.ts";
import { AIR, DUCT_TOLERANCE, ROLE, TOLERANCE } from "./roles.ts";
import { boxPassesCut } from "./shadows.ts";
import { Surface } from "./surface.ts";

const PLATES = ROLE.wall | ROLE.slab | ROLE.roof | ROLE.headroom | ROLE.lift;

/** A body's true shape. */
export type Form = readonly Hull[] | Plate | Surface;

/** A kind of body: its role, and how its shape follows from its element. The last two only spare exact tests. */
export interface BodyKind<T> {
  readonly role: number;
  /** Only forms made of hulls are ever shrunk by `inset`. */
  readonly shape: (element: T, inset: number) => Form;
  /** A layer that holds the body, for one whose bounds are mostly air. */
  readonly layer: ((element: T) => Layer | undefined) | undefined;
  /** Whether the body, shrunk by `inset`, surely misses a plate. */
  readonly clears: ((element: T, inset: number, plate: Plate) => boolean) | undefined;
}

/** Describes a kind of body. */
export function bodyKind<T>(
  role: number,
  shape: BodyKind<T>["shape"],
  layer?: BodyKind<T>["layer"],
  clears?: BodyKind<T>["clears"],
): BodyKind<T> {
  return { role, shape, layer, clears };
}

/**
 * The bodies of a building, by index. Each is known at first by its bounds alone, and its true shape is made only
 * when something comes inside those.
 */
export class Scene {
  readonly roles: number[] = [];
  readonly elements: Element[] = [];
  /** The bodies that have no finite bounds, and so no role any longer. */
  readonly shapeless: { readonly body: number; readonly role: number; readonly element: Element }[] = [];
  readonly #kinds: BodyKind<Element>[] = [];
  readonly #forms = new Map<number, Form>();
  #bounds: Float64Array;
  /** Only the last core is kept: each body takes all its tests in one go, and a tower has too many to hold. */
  #core: { readonly body: number; readonly hulls: readonly Hull[] } | undefined;
  #grid!: BoxGrid;

  /** `expected` is about how many bodies there will be. */
  constructor(expected: number) {
    this.#bounds = new Float64Array(6 * expected + 6);
  }

  /** Adds a body that has no bounds yet. */
  add<T extends Element>(kind: BodyKind<T>, element: T): void {
    const i = 6 * this.roles.length;
    if (i === this.#bounds.length) {
      const wider = new Float64Array(2 * i);
      wider.set(this.#bounds);
      this.#bounds = wider;
    }
    const bounds = this.#bounds;
    bounds[i] = bounds[i + 1] = bounds[i + 2] = Infinity;
    bounds[i + 3] = bounds[i + 4] = bounds[i + 5] = -Infinity;
    this.roles.push(kind.role);
    this.elements.push(element);
    this.#kinds.push(kind as BodyKind<Element>);
  }

  /** Grows the last body's bounds to hold an axis-aligned box. */
  hold(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): void {
    const bounds = this.#bounds;
    const i = 6 * this.roles.length - 6;
    bounds[i] = Math.min(bounds[i], x0);
    bounds[i + 1] = Math.min(bounds[i + 1], y0);
    bounds[i + 2] = Math.min(bounds[i + 2], z0);
    bounds[i + 3] = Math.max(bounds[i + 3], x1);
    bounds[i + 4] = Math.max(bounds[i + 4], y1);
    bounds[i + 5] = Math.max(bounds[i + 5], z1);
  }

  /** Grows the last body's bounds to hold a point and the given reach around it along each axis. */
  holdAround(at: Vec3, x: number, y: number, z: number): void {
    this.hold(at[0] - x, at[1] - y, at[2] - z, at[0] + x, at[1] + y, at[2] + z);
  }

  /** Grows the last body's bounds to hold a plan shape between two heights. */
  holdPrism(ring: Ring, bottom: number, top: number): void {
    let x0 = Infinity;
    let y0 = Infinity;
    let x1 = -Infinity;
    let y1 = -Infinity;
    for (let i = 0; i < ring.length; i++) {
      const x = ring[i][0];
      const y = ring[i][1];
      x0 = Math.min(x0, x);
      y0 = Math.min(y0, y);
      x1 = Math.max(x1, x);
      y1 = Math.max(y1, y);
    }
    this.hold(x0, y0, bottom, x1, y1, top);
  }

  /** Grows the last body's bounds to hold a rectangle about `at`, `length` long along `axis`, between two heights. */
  holdTurned(at: Vec2 | Vec3, axis: Vec2, length: number, width: number, bottom: number, top: number): void {
    const cos = Math.abs(axis[0]) / 2;
    const sin = Math.abs(axis[1]) / 2;
    const x = cos * length + sin * width;
    const y = sin * length + cos * width;
    this.hold(at[0] - x, at[1] - y, bottom, at[0] + x, at[1] + y, top);
  }

  /** Grows the last body's bounds to hold a box. */
  holdBox({ centre, size, angle }: Box): void {
    this.holdTurned(centre, heading2(angle), size[0], size[1], centre[2] - size[2] / 2, centre[2] + size[2] / 2);
  }

  /** Grows the last body's bounds to hold a hull. */
  holdHull({ bounds }: Hull): void {
    this.hold(bounds[0], bounds[1], bounds[2], bounds[3], bounds[4], bounds[5]);
  }

  /** Indexes the bodies, after the last has been added. */
  finish(): void {
    const count = this.roles.length;
    const bounds = this.#bounds;
    for (let i = 0; i < 6 * count; i += 6) {
      const size = bounds[i + 3] - bounds[i] + bounds[i + 4] - bounds[i + 1] + bounds[i + 5] - bounds[i + 2];
      if (Number.isFinite(size)) continue;
      bounds.fill(0, i, i + 6);
      this.shapeless.push({ body: i / 6, role: this.roles[i / 6], element: this.elements[i / 6] });
      this.roles[i / 6] = 0;
    }
    this.#grid = new BoxGrid(bounds, count);
  }

  /** A body's least x, y, z, then its greatest. */
  boundsOf(body: number): number[] {
    const b = this.#bounds;
    const i = 6 * body;
    return [b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5]];
  }

  /** The middle of what the bounds of two bodies share. */
  between(a: number, b: number): Vec3 {
    const one = this.boundsOf(a);
    const other = this.boundsOf(b);
    const middle = (i: number): number => (Math.max(one[i], other[i]) + Math.min(one[i + 3], other[i + 3])) / 2;
    return [middle(0), middle(1), middle(2)];
  }

  /** The bodies whose bounds reach into a box, given by its least x, y, z and then its greatest. */
  within(box: readonly number[]): number[] {
    return this.#grid.search(box[0], box[1], box[2], box[3], box[4], box[5]);
  }

  /** The bodies that a body may enter by more than the tolerance, itself among them. */
  around(body: number): number[] {
    const b = this.#bounds;
    const i = 6 * body;
    const depth = this.#toleranceOf(body);
    const x = Math.min(depth, (b[i + 3] - b[i]) / 2);
    const y = Math.min(depth, (b[i + 4] - b[i + 1]) / 2);
    const z = Math.min(depth, (b[i + 5] - b[i + 2]) / 2);
    return this.#grid.search(b[i] + x, b[i + 1] + y, b[i + 2] + z, b[i + 3] - x, b[i + 4] - y, b[i + 5] - z);
  }

  /** A body's true shape. */
  formOf(body: number): Form {
    let form = this.#forms.get(body);
    if (!form) this.#forms.set(body, form = this.#kinds[body].shape(this.elements[body], 0));
    return form;
  }

  /** The hulls of a body, shrunk by the tolerance. */
  coreOf(body: number): readonly Hull[] {
    if (this.#core?.body !== body) {
      const hulls = this.#kinds[body].shape(this.elements[body], this.#toleranceOf(body)) as readonly Hull[];
      this.#core = { body, hulls };
    }
    return this.#core.hulls;
  }

  /** Whether a body that is made of hulls enters another by more than the tolerance. */
  enters(body: number, other: number): boolean {
    if (this.#missesLayerOf(body, other) || this.#missesLayerOf(other, body)) return false;
    if (this.roles[other] & PLATES) {
      const plate = this.formOf(other) as Plate;
      if (boxPassesCut(this.#bounds, 6 * body, plate)) return false;
      if (this.#kinds[body].clears?.(this.elements[body], this.#toleranceOf(body), plate)) return false;
      if (!plate.elevation && !this.reachesInto(body, plate.outline)) return false;
    }
    return this.coreOf(body).some((hull) => this.meets(hull, other));
  }

  /** Whether a body's bounds reach into a polygon in plan. */
  reachesInto(body: number, polygon: Polygon): boolean {
    const b = this.#bounds;
    const i = 6 * body;
    const x0 = b[i];
    const y0 = b[i + 1];
    const x1 = b[i + 3];
    const y1 = b[i + 4];
    return contains(polygon, [(x0 + x1) / 2, (y0 + y1) / 2]) || boxEntered([x0, y0, x1, y1], polygon, 1e-6);
  }

  /** Whether a hull meets a body at all. */
  meets(hull: Hull, body: number): boolean {
    if (!boundsMeet(hull.bounds, this.boundsOf(body))) return false;
    const form = this.formOf(body);
    const { points } = hull;
    if (form instanceof Surface) return form.touches(hull) || form.holds([points[0], points[1], points[2]]);
    if ("cuts" in form) return meetsPlate(hull, form);
    return form.some((piece) => boundsMeet(hull.bounds, piece.bounds) && hullsMeet(points, piece.points));
  }

  #toleranceOf(body: number): number {
    return this.roles[body] & AIR ? DUCT_TOLERANCE : TOLERANCE;
  }

  #missesLayerOf(body: number, other: number): boolean {
    const layer = this.#kinds[other].layer?.(this.elements[other]);
    if (!layer) return false;
    const bounds = this.#bounds;
    const i = 6 * body;
    let least = 0;
    let most = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = layer.normal[axis] * bounds[i + axis];
      const b = layer.normal[axis] * bounds[i + axis + 3];
      least += Math.min(a, b);
      most += Math.max(a, b);
    }
    return least >= layer.high || most <= layer.low;
  }
}

function boundsMeet(a: readonly number[], b: readonly number[]): boolean {
  return a[0] < b[3] && a[3] > b[0] && a[1] < b[4] && a[4] > b[1] && a[2] < b[5] && a[5] > b[2];
}
