import { centroidOf } from "../geometry/polygon.ts";
import { flatten, lerp3, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import type { MaterialName, Member, Wall } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import { requireBuilding } from "../model/require_building.ts";
import type { CarrierKind } from "./structure/carriers.ts";
import { GROUND, takeDown } from "./structure/take_down.ts";
import { memberWeight, spreadAlong, wallWeight, type WeightKind, weightsOf } from "./structure/weights.ts";

/** A building as a structure under gravity. Forces are in newtons, with no safety factors. */
export interface StructuralView {
  /** The ends of members, and the supports. */
  readonly nodes: readonly StructuralNode[];
  /** Columns, beams, timbers, the bars of trusses and bearing walls. */
  readonly members: readonly StructuralMember[];
  /** Where the load reaches the ground. The reactions add up to `total`. */
  readonly supports: readonly Support[];
  /** The weight of the whole building, by what it comes from. */
  readonly weights: Readonly<Record<WeightKind, number>>;
  /** The sum of `weights`. */
  readonly total: number;
}

/** A point of the structure. Columns and their beams meet at the level of the floor that they carry. */
export interface StructuralNode {
  /** Unique in the view. */
  readonly id: string;
  /** In the building's frame. */
  readonly at: Vec3;
}

/** A part that carries load. */
export interface StructuralMember {
  /** The id of the member or wall in the building. */
  readonly id: string;
  /** Its kind in the building, or `wall`. */
  readonly kind: CarrierKind;
  /** The level of its storey. */
  readonly storey: number;
  /** The node at one end. A wall's nodes lie at its foot. */
  readonly from: string;
  /** The node at the other end. */
  readonly to: string;
  /** Across its section, or a wall's thickness, in metres. */
  readonly width: number;
  /** The depth of its section, or a wall's height, in metres. */
  readonly depth: number;
  /** What it is made of. */
  readonly material: MaterialName;
  /** Its own weight. */
  readonly weight: number;
  /** All that it passes down, its own weight included. For a column, the axial force at its foot. */
  readonly load: number;
  /** How `load` is shared, by the id of a member or `ground`. */
  readonly restsOn: Readonly<Record<string, number>>;
}

/** A footing under a column or a wall, or the slab on the ground. */
export interface Support {
  /** The id of the member that stands on it, or of the ground slab. */
  readonly under: string;
  /** Its node, in the middle of its foot. */
  readonly node: string;
  /** The upward force. */
  readonly reaction: number;
}

/** What `structuralView` adds to the building's own weight. */
export interface StructuralOptions {
  /** A load on the floor of every room, in Pa, such as 1900 for homes or 2400 for offices. The default is 0. */
  readonly imposed?: number;
}

/**
 * Leads the weight of a building, with its ducts and furniture, down to the ground. Slabs load the nearest beam or
 * bearing wall, and members span simply between what they rest on. It is a take-down, and checks no strength.
 *
 * @example
 * ```ts
 * import { generate, structuralView } from "@ductwright/ductwright";
 *
 * const { supports, weights, total } = structuralView(generate({ seed: 7 }));
 * console.log(supports.length, weights.furniture / total);
 * ```
 */
export function structuralView(building: Building, { imposed = 0 }: StructuralOptions = {}): StructuralView {
  requireBuilding(building, "structuralView");
  if (!(Number.isFinite(imposed) && imposed >= 0)) {
    throw new Refusal(`imposed is ${imposed}, but must be 0 Pa or more.`);
  }
  const ground = building.slabs.find(({ kind }) => kind === "ground");
  if (!ground) throw new Refusal(`A model of the type "${building.type}" has no structure. Use a building.`);
  const openings = groupBy(building.openings, ({ wall }) => wall);
  const loose = weightsOf(building, imposed);
  const weights = { frame: 0, walls: 0, slabs: 0, roofs: 0, stairs: 0, air: 0, furniture: 0, imposed: 0 };
  const parts = building.members.map((member) => partOfFrame(member, building));
  const framed = building.members.some(({ kind }) => kind === "column");
  for (const wall of building.walls) {
    const force = wallWeight(wall, openings.get(wall.id) ?? []);
    const points = spreadAlong(wall.from, wall.to);
    if (wall.kind === "core" || (!framed && wall.kind !== "parapet")) parts.push(partOfWall(wall, force));
    else loose.push({ kind: "walls", force, points, carriedBy: wall.storey - 1 });
  }
  for (const { kind, force } of loose) weights[kind] += force;
  for (const { kind, weight } of parts) weights[kind === "wall" ? "walls" : "frame"] += weight;

  const carriers = parts.map(({ id, kind, ends, weight, storey }) => {
    const [from, to] = ends.map(flatten);
    const points = spreadAlong(from, to);
    return { id, kind, from, to, storey, loads: points.map((at) => ({ at, force: weight / points.length })) };
  });
  const { flows, onGround } = takeDown(
    groupBy(carriers, ({ storey }) => storey),
    loose,
  );

  const nodes = new Map<string, StructuralNode>();
  const supports: Support[] = [];
  const nodeAt = (at: Vec3): string => {
    const key = at.map((value) => Math.round(value * 1000)).join();
    if (!nodes.has(key)) nodes.set(key, { id: `node-${nodes.size}`, at });
    return nodes.get(key)!.id;
  };
  const members = parts.map(({ ends, ...part }, i): StructuralMember => {
    const flow = flows.get(carriers[i])!;
    const load = flow.values().reduce((sum, force) => sum + force, 0);
    const foot = lift(flatten(lerp3(...ends, 0.5)), Math.min(ends[0][2], ends[1][2]));
    if (flow.has(GROUND)) supports.push({ under: part.id, node: nodeAt(foot), reaction: flow.get(GROUND)! });
    return { ...part, from: nodeAt(ends[0]), to: nodeAt(ends[1]), load, restsOn: Object.fromEntries(flow) };
  });
  supports.push({
    under: ground.id,
    node: nodeAt(lift(centroidOf(ground.outline.outer), ground.top)),
    reaction: onGround,
  });
  return {
    nodes: [...nodes.values()],
    members,
    supports,
    weights,
    total: Object.values(weights).reduce((a, b) => a + b),
  };
}

type StructuralPart = Omit<StructuralMember, "from" | "to" | "load" | "restsOn"> & {
  readonly ends: readonly [Vec3, Vec3];
};

function partOfFrame(member: Member, { storeys }: Building): StructuralPart {
  const { id, kind, storey, from, to, width, depth, material } = member;
  const own = storeys.find(({ level }) => level === storey)!;
  const deck = own.elevation + own.height;
  const isColumn = kind === "column" && material === "concrete";
  const isBeam = kind === "beam" && material === "concrete";
  const ends = [isBeam ? lift(flatten(from), deck) : from, isBeam || isColumn ? lift(flatten(to), deck) : to] as const;
  return { id, kind, storey, width, depth, material, weight: memberWeight(member), ends };
}

function partOfWall({ id, storey, from, to, base, thickness, height, material }: Wall, weight: number): StructuralPart {
  return {
    id,
    kind: "wall",
    storey,
    width: thickness,
    depth: height,
    material,
    weight,
    ends: [lift(from, base), lift(to, base)],
  };
}
