import { BoxGrid } from "../geometry/box_grid.ts";
import { hullsMeet } from "../geometry/convex3.ts";
import type { Box } from "../geometry/frame.ts";
import { boundsOf, contains, type Polygon, rectangle, type Ring } from "../geometry/polygon.ts";
import { heading2, lerp2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { Element } from "./faults.ts";
import { boxHull, type Hull } from "./hulls.ts";
import { type Layer, meetsPlate, outlineEnters, passesCut, type Plate } from "./plates.ts";
import { Surface } from "./surface.ts";

/** How far a joint may be open, or a piece of furniture enter something, in metres. */
export const TOLERANCE = 0.005;

/** How deep a duct may enter something, in metres. Other tools take a corner that is a millimetre in for a pierce. */
const DUCT_TOLERANCE = 0.0005;

/** What a body is, as one bit each, so that a set of roles is a number. From `lift` on they are spaces to keep free. */
export const ROLE = {
  wall: 1 << 0,
  slab: 1 << 1,
  roof: 1 << 2,
  filling: 1 << 3,
  member: 1 << 4,
  stair: 1 << 5,
  railing: 1 << 6,
  light: 1 << 7,
  obstacle: 1 << 8,
  furniture: 1 << 9,
  part: 1 << 10,
  wrap: 1 << 11,
  hanger: 1 << 12,
  lift: 1 << 13,
  service: 1 << 14,
  headroom: 1 << 15,
  stairHeadroom: 1 << 16,
  overWalkway: 1 << 17,
  walkway: 1 << 18,
  swing: 1 << 19,
  daylight: 1 << 20,
  ventFace: 1 << 21,
} as const;

const SPACES = ROLE.headroom | ROLE.lift, PLATES = ROLE.wall | ROLE.slab | ROLE.roof;

/** A body's true shape. */
export type Form = readonly Hull[] | Plate | Surface;

/** Makes the form of an element, shrunk by `inset`. Only forms made of hulls are ever shrunk. */
export type Shaper<T> = (element: T, inset: number) => Form;

/**
 * The bodies of a building, by index. Each is known at first by its bounds alone, and its true shape is made only
 * when something comes inside those.
 */
export class Scene {
  readonly roles: number[] = [];
  readonly elements: Element[] = [];
  /** The bodies that have no finite bounds, and so no role any longer. */
  readonly shapeless: { readonly body: number; readonly role: number; readonly element: Element }[] = [];
  readonly #shapers: Shaper<never>[] = [];
  readonly #layers: (Layer | undefined)[] = [];
  #bounds: Float64Array;
  #forms: (Form | undefined)[] = [];
  /** Only the last core is kept: each body takes all its tests in one go, and a tower has too many to hold. */
  #core: { readonly body: number; readonly hulls: readonly Hull[] } | undefined;
  #grid!: BoxGrid;

  /** `expected` is about how many bodies there will be. */
  constructor(expected: number) {
    this.#bounds = new Float64Array(6 * expected + 6);
  }

  /** Adds a body that has no bounds yet, and gives its index. A `layer` that holds it spares exact tests. */
  add<T extends Element>(role: number, element: T, shaper: Shaper<T>, layer?: Layer): number {
    const body = this.roles.length, i = 6 * body;
    if (i === this.#bounds.length) {
      const wider = new Float64Array(2 * i);
      wider.set(this.#bounds);
      this.#bounds = wider;
    }
    const bounds = this.#bounds;
    bounds[i] = bounds[i + 1] = bounds[i + 2] = Infinity;
    bounds[i + 3] = bounds[i + 4] = bounds[i + 5] = -Infinity;
    this.roles.push(role);
    this.elements.push(element);
    this.#shapers.push(shaper);
    this.#layers.push(layer);
    return body;
  }

  /** Grows the last body's bounds to hold a point and the given reach around it along each axis. */
  hold(x: number, y: number, z: number, reachX: number, reachY: number, reachZ: number): void {
    const bounds = this.#bounds, i = 6 * this.roles.length - 6;
    bounds[i] = Math.min(bounds[i], x - reachX);
    bounds[i + 1] = Math.min(bounds[i + 1], y - reachY);
    bounds[i + 2] = Math.min(bounds[i + 2], z - reachZ);
    bounds[i + 3] = Math.max(bounds[i + 3], x + reachX);
    bounds[i + 4] = Math.max(bounds[i + 4], y + reachY);
    bounds[i + 5] = Math.max(bounds[i + 5], z + reachZ);
  }

  /** Grows the last body's bounds to hold a plan shape between two heights. */
  holdPrism(ring: Ring, bottom: number, top: number): void {
    const { min, max } = boundsOf(ring), middle = (bottom + top) / 2, half = (top - bottom) / 2;
    this.hold(min[0], min[1], middle, 0, 0, half);
    this.hold(max[0], max[1], middle, 0, 0, half);
  }

  /** Grows the last body's bounds to hold a box. */
  holdBox({ centre, size, angle }: Box): void {
    const heading = heading2(angle), cos = Math.abs(heading[0]) / 2, sin = Math.abs(heading[1]) / 2;
    this.hold(
      centre[0],
      centre[1],
      centre[2],
      cos * size[0] + sin * size[1],
      sin * size[0] + cos * size[1],
      size[2] / 2,
    );
  }

  /** Grows the last body's bounds to hold a hull. */
  holdHull({ bounds }: Hull): void {
    this.hold(bounds[0], bounds[1], bounds[2], 0, 0, 0);
    this.hold(bounds[3], bounds[4], bounds[5], 0, 0, 0);
  }

  /** Adds a body that is a box. */
  addBox(role: number, element: Element, box: Box): void {
    this.add(role, element, (_, inset) => [boxHull(box, inset)]);
    this.holdBox(box);
  }

  /** Indexes the bodies, after the last has been added. */
  finish(): void {
    const count = this.roles.length, bounds = this.#bounds;
    for (let i = 0; i < 6 * count; i += 6) {
      const size = bounds[i + 3] - bounds[i] + bounds[i + 4] - bounds[i + 1] + bounds[i + 5] - bounds[i + 2];
      if (Number.isFinite(size)) continue;
      bounds.fill(0, i, i + 6);
      this.shapeless.push({ body: i / 6, role: this.roles[i / 6], element: this.elements[i / 6] });
      this.roles[i / 6] = 0;
    }
    this.#grid = new BoxGrid(bounds, count);
    this.#forms = new Array(count);
  }

  /** A body's least x, y, z, then its greatest. */
  boundsOf(body: number): Float64Array {
    return this.#bounds.subarray(6 * body, 6 * body + 6);
  }

  /** The middle of what the bounds of two bodies share. */
  between(a: number, b: number): Vec3 {
    const one = this.boundsOf(a), other = this.boundsOf(b);
    const middle = (i: number): number => (Math.max(one[i], other[i]) + Math.min(one[i + 3], other[i + 3])) / 2;
    return [middle(0), middle(1), middle(2)];
  }

  /** The bodies whose bounds reach into a box. */
  within(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number[] {
    return this.#grid.search(x0, y0, z0, x1, y1, z1);
  }

  /** The bodies whose bounds reach into those of a hull. */
  near({ bounds }: Hull): number[] {
    return this.#grid.search(bounds[0], bounds[1], bounds[2], bounds[3], bounds[4], bounds[5]);
  }

  /** The bodies that a body may enter by more than the tolerance, itself among them. */
  around(body: number): number[] {
    const b = this.#bounds, i = 6 * body, depth = this.#toleranceOf(body);
    const x = Math.min(depth, (b[i + 3] - b[i]) / 2), y = Math.min(depth, (b[i + 4] - b[i + 1]) / 2);
    const z = Math.min(depth, (b[i + 5] - b[i + 2]) / 2);
    return this.#grid.search(b[i] + x, b[i + 1] + y, b[i + 2] + z, b[i + 3] - x, b[i + 4] - y, b[i + 5] - z);
  }

  /** A body's true shape. */
  formOf(body: number): Form {
    return this.#forms[body] ??= this.#shapers[body](this.elements[body] as never, 0);
  }

  /** The hulls of a body, shrunk by the tolerance. */
  coreOf(body: number): readonly Hull[] {
    if (this.#core?.body !== body) {
      const hulls = this.#shapers[body](this.elements[body] as never, this.#toleranceOf(body)) as readonly Hull[];
      this.#core = { body, hulls };
    }
    return this.#core.hulls;
  }

  /** Whether a body that is made of hulls enters another by more than the tolerance. */
  enters(body: number, other: number): boolean {
    if (this.#misses(body, this.#layers[other]) || this.#misses(other, this.#layers[body])) return false;
    if (this.roles[other] & SPACES && !this.reachesInto(body, (this.formOf(other) as Plate).outline)) return false;
    if (this.roles[other] & PLATES && passesCut(this.#bounds, 6 * body, this.formOf(other) as Plate)) return false;
    for (const hull of this.coreOf(body)) if (this.meets(hull, other)) return true;
    return false;
  }

  /** Whether a body's bounds reach into a polygon in plan. */
  reachesInto(body: number, polygon: Polygon): boolean {
    const bounds = this.#bounds, i = 6 * body;
    const min = [bounds[i], bounds[i + 1]] as const, max = [bounds[i + 3], bounds[i + 4]] as const;
    return contains(polygon, lerp2(min, max, 0.5)) || outlineEnters(rectangle(min, max), polygon, 1e-6);
  }

  /** Whether a hull meets a body at all. */
  meets(hull: Hull, body: number): boolean {
    if (!boundsMeet(hull.bounds, this.#bounds, 6 * body)) return false;
    const form = this.formOf(body), { points } = hull;
    if (form instanceof Surface) return form.touches(hull) || form.holds([points[0], points[1], points[2]]);
    if ("cuts" in form) return meetsPlate(hull, form);
    for (const piece of form) {
      if (boundsMeet(hull.bounds, piece.bounds, 0) && hullsMeet(points, piece.points)) return true;
    }
    return false;
  }

  #toleranceOf(body: number): number {
    return this.roles[body] & (ROLE.part | ROLE.wrap) ? DUCT_TOLERANCE : TOLERANCE;
  }

  #misses(body: number, layer: Layer | undefined): boolean {
    if (!layer) return false;
    const bounds = this.#bounds, i = 6 * body;
    let least = 0, most = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = layer.normal[axis] * bounds[i + axis], b = layer.normal[axis] * bounds[i + axis + 3];
      least += Math.min(a, b);
      most += Math.max(a, b);
    }
    return least >= layer.high || most <= layer.low;
  }
}

function boundsMeet(a: readonly number[], b: ArrayLike<number>, i: number): boolean {
  return a[0] < b[i + 3] && a[3] > b[i] && a[1] < b[i + 4] && a[4] > b[i + 1] && a[2] < b[i + 5] && a[5] > b[i + 2];
}
