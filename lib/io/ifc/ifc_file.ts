import { type Frame, IDENTITY } from "../../geometry/frame.ts";
import { cross3, dot3, sub3, type Vec3 } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import { type GlobalIds, globalIdsOf } from "./global_id.ts";
import { length, real, type Ref, StepWriter } from "./step.ts";

/** An IfcLocalPlacement, and where it lies in the building's frame. */
export interface Placement {
  readonly ref: Ref;
  readonly frame: Frame;
}

/** A product that has been written. */
export interface Product {
  readonly ref: Ref;
  readonly placement: Placement;
}

/** A STEP file with the entities that every part of an IFC file needs. */
export class IfcFile extends StepWriter {
  readonly #ids: GlobalIds;
  readonly #globalIds = new Map<Ref, string>();
  readonly #points = new VectorTable<Ref>();
  readonly #directions = new VectorTable<Ref>();

  constructor(building: Building) {
    super();
    this.#ids = globalIdsOf(building);
  }

  /** An instance with the GlobalId of `key`, and no owner history. `attributes` are those from Name on. */
  rooted(entity: string, key: string, attributes: string): Ref {
    return this.rootedAs(entity, this.#ids.of(key), attributes);
  }

  /** The same, with a GlobalId that is given. */
  rootedAs(entity: string, globalId: string, attributes: string): Ref {
    const ref = this.add(`${entity}('${globalId}',$,${attributes})`);
    this.#globalIds.set(ref, globalId);
    return ref;
  }

  /** A key for something that belongs to a rooted instance. Unlike the instance's number, it outlasts edits. */
  keyOf(role: string, owner: Ref): string {
    return `${role} of ${this.#globalIds.get(owner)}`;
  }

  /**
   * A relationship without a name. No other of its entity has the same `owners`, which give it its GlobalId.
   * `attributes` are those after the four of IfcRoot.
   */
  relate(entity: string, owners: readonly Ref[], attributes: string): void {
    const key = owners.reduce((role, owner) => this.keyOf(role, owner), entity);
    this.add(`${entity}('${this.#ids.of(key)}',$,$,$,${attributes})`);
  }

  /** An IfcCartesianPoint, to the micrometre. */
  point(point: Vec3): Ref {
    const x = Math.round(point[0] * 1e6);
    const y = Math.round(point[1] * 1e6);
    const z = Math.round(point[2] * 1e6);
    return this.#points.get(x, y, z) ?? this.#points.set(x, y, z, this.add(`IFCCARTESIANPOINT(${coordinates(point)})`));
  }

  /** An IfcDirection, to nine places. */
  direction(direction: Vec3): Ref {
    const x = Math.round(direction[0] * 1e9);
    const y = Math.round(direction[1] * 1e9);
    const z = Math.round(direction[2] * 1e9);
    return this.#directions.get(x, y, z) ??
      this.#directions.set(x, y, z, this.add(`IFCDIRECTION((${real(x / 1e9)},${real(y / 1e9)},${real(z / 1e9)}))`));
  }

  /** An IfcAxis2Placement3D. */
  axes({ origin, x, z }: Frame): Ref {
    const turned = x[0] !== 1 || z[2] !== 1;
    const directions = turned ? `${this.direction(z)},${this.direction(x)}` : "$,$";
    return this.share(`IFCAXIS2PLACEMENT3D(${this.point(origin)},${directions})`);
  }

  /** Places a frame of the building relative to the placement that holds it. */
  place(frame: Frame, parent: Placement): Placement {
    return { ref: this.add(`IFCLOCALPLACEMENT(${parent.ref},${this.axes(seenFrom(parent.frame, frame))})`), frame };
  }
}

/** A point as a STEP list, to the micrometre. */
export function coordinates(point: Vec3): string {
  return `(${length(point[0])},${length(point[1])},${length(point[2])})`;
}

function seenFrom(parent: Frame, frame: Frame): Frame {
  if (parent === frame) return IDENTITY;
  const y = cross3(parent.z, parent.x);
  const turn = (v: Vec3): Vec3 => [dot3(v, parent.x), dot3(v, y), dot3(v, parent.z)];
  return { origin: turn(sub3(frame.origin, parent.origin)), x: turn(frame.x), z: turn(frame.z) };
}

/** A map from three numbers. It finds a repeated vector without the cost of turning it into text. */
class VectorTable<Value> {
  readonly #buckets = new Map<number, TableEntry<Value>>();

  get(x: number, y: number, z: number): Value | undefined {
    let entry = this.#buckets.get(bucketOf(x, y, z));
    while (entry && (entry.x !== x || entry.y !== y || entry.z !== z)) entry = entry.next;
    return entry?.value;
  }

  set(x: number, y: number, z: number, value: Value): Value {
    const bucket = bucketOf(x, y, z);
    this.#buckets.set(bucket, { x, y, z, value, next: this.#buckets.get(bucket) });
    return value;
  }
}

interface TableEntry<Value> {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly value: Value;
  readonly next?: TableEntry<Value>;
}

// The primes of Teschner's spatial hash. The shift keeps the key among V8's small integers.
function bucketOf(x: number, y: number, z: number): number {
  return (Math.imul(x, 73856093) + Math.imul(y, 19349663) + Math.imul(z, 83492791)) >> 1;
}
