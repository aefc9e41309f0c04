import { add3, along3, cross3, direction3, distance3, dot3, scale3, unit3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { Section } from "../model/air.ts";
import { sumOf } from "../model/lists.ts";
import { faceReach } from "../solids/duct_shapes.ts";
import { type DuctNode, type ModuleWish, runsStraight } from "./duct_tree.ts";

/** A straight run between two nodes, with how much of each end the fittings take. */
export interface FittedRun {
  readonly from: Vec3;
  readonly node: DuctNode;
  readonly direction: Vec3;
  readonly across: Vec3;
  readonly section: Section;
  readonly length: number;
  start: number;
  end: number;
  /** What stands at `node`. A `change` is a transition in a straight duct. */
  fitting: "none" | "change" | "elbow" | "junction";
  readonly next: FittedRun[];
}

const COLLAR = 0.03; // m of arm beyond the ducts that it must clear.
const LEAST_THROAT = 0.02; // m, the inside radius of the tightest elbow.

/** Lays out the run from `from` to a sized node and all runs after it, and gives their fittings room. */
export function layRuns(from: Vec3, node: DuctNode, mostThroat: number): FittedRun {
  const first = layRun(from, node);
  easeElbows(first, mostThroat);
  return first;
}

/** How far along its run the middle of a module must lie, if it has a fixed place. */
export function middleOf(run: FittedRun, { at, centre }: ModuleWish): number | undefined {
  return centre ? distance3(run.from, centre) : at;
}

/** Whether two sections are the same. */
export function sameSection(a: Section, b: Section): boolean {
  return a.shape === b.shape && a.width === b.width && a.height === b.height;
}

function layRun(from: Vec3, node: DuctNode, before?: FittedRun): FittedRun {
  const direction = direction3(from, node.at);
  const section = node.section!;
  const carried = before && carry(before.across, before.direction, direction);
  const bend = before?.node.children.length === 1;
  const keeps = bend || Math.abs(direction[2]) > 0.99 || (before && runsStraight(before.direction, direction));
  const across = (section.shape === "round" && bend ? carried : node.across) ??
    (carried && keeps && fitsTurned(node, direction, carried) ? carried : levelAcross(direction));
  const run: FittedRun = {
    from,
    node,
    direction,
    across,
    section,
    length: distance3(from, node.at),
    start: 0,
    end: 0,
    fitting: "none",
    next: [],
  };
  for (const child of node.children) run.next.push(layRun(node.at, child, run));
  if (run.next.length) fitNode(run);
  return run;
}

// A level duct that comes off a riser may stand on its edge, but only within its limit.
function fitsTurned({ section, limit }: DuctNode, direction: Vec3, across: Vec3): boolean {
  if (!limit || Math.abs(direction[2]) > 0.01 || Math.abs(across[2]) < 0.01) return true;
  return Math.abs(across[2]) > 0.99 && section!.width <= limit.height && section!.height <= limit.width;
}

function fitNode(run: FittedRun): void {
  const next = run.next[0];
  const single = run.next.length === 1;
  if (single && runsStraight(run.direction, next.direction)) {
    run.fitting = "change";
  } else if (
    single && sameSection(run.section, next.section) && next.section !== next.node.neck && !twists(run, next)
  ) {
    run.fitting = "elbow";
    run.end = next.start = (bendDepth(run, next) / 2 + LEAST_THROAT + wrapAt(run)) * halfTurnTangent(run, next);
  } else {
    run.fitting = "junction";
    fitJunction(run);
  }
}

function fitJunction(run: FittedRun): void {
  const arms = [run];
  const outward = [scale3(run.direction, -1)];
  for (const next of run.next) {
    // A trunk may pass through its tee at full size, and the other arms must clear that too.
    arms.push(runsStraight(run.direction, next.direction) && run.section.width > next.section.width ? run : next);
    outward.push(next.direction);
  }
  for (let i = 0; i < arms.length; i++) {
    let length = 0;
    for (let j = 0; j < arms.length; j++) {
      if (j !== i) length = Math.max(length, lengthToClear(arms[i], outward[i], arms[j], outward[j]));
    }
    if (i) run.next[i - 1].start = COLLAR + length + wrapAt(run);
    else run.end = COLLAR + length + wrapAt(run);
  }
}

// How far along its own axis an arm's face must lie to be outside another arm.
function lengthToClear(arm: FittedRun, outward: Vec3, other: FittedRun, otherOutward: Vec3): number {
  const cos = dot3(outward, otherOutward);
  const sin = Math.sqrt(Math.max(0, 1 - cos * cos));
  if (sin < 0.01) return 0;
  const others = faceReach(other, unit3(along3(outward, otherOutward, -cos)));
  return cos > 0 ? (others + faceReach(arm, unit3(along3(otherOutward, outward, -cos))) * cos) / sin : others * sin;
}

// Elbows start as tight as can be, and widen toward r/D = 1 with what their runs have to spare.
function easeElbows(run: FittedRun, mostThroat: number): void {
  if (run.fitting === "elbow") {
    const next = run.next[0];
    const wanted = (Math.min(mostThroat, bendDepth(run, next) / 2) - LEAST_THROAT) * halfTurnTangent(run, next);
    const extra = Math.max(0, Math.min(wanted, spareAtEnd(run), spareAtStart(next)));
    run.end += extra;
    next.start += extra;
  }
  for (const next of run.next) easeElbows(next, mostThroat);
}

// A module keeps its length, and its place if it has one.
function spareAtStart(run: FittedRun): number {
  const first = run.node.modules?.[0];
  const middle = first && middleOf(run, first);
  return Math.min(spare(run) / 2, middle === undefined ? Infinity : middle - first!.length / 2 - run.start);
}

function spareAtEnd(run: FittedRun): number {
  const last = run.node.modules?.at(-1);
  const middle = last && middleOf(run, last);
  return Math.min(spare(run), middle === undefined ? Infinity : run.length - run.end - middle - last!.length / 2);
}

function spare({ length, start, end, node }: FittedRun): number {
  return Math.max(0, length - start - end - sumOf(node.modules ?? [], (module) => module.length));
}

// The insulation around the fitting at the end of a run.
function wrapAt({ node }: FittedRun): number {
  return node.wrap ?? 0;
}

// The size of the duct in the plane of its bend.
function bendDepth(run: FittedRun, next: FittedRun): number {
  return 2 * faceReach(run, unit3(along3(next.direction, run.direction, -dot3(run.direction, next.direction))));
}

function halfTurnTangent(run: FittedRun, next: FittedRun): number {
  const cos = dot3(run.direction, next.direction);
  return Math.sqrt((1 - cos) / (1 + cos));
}

function twists(run: FittedRun, next: FittedRun): boolean {
  return Math.abs(dot3(carry(run.across, run.direction, next.direction), next.across)) < 0.9999;
}

// Turns a vector that is square to `from` by the least rotation that takes `from` to `to`.
function carry(vector: Vec3, from: Vec3, to: Vec3): Vec3 {
  return unit3(along3(vector, add3(from, to), -dot3(vector, to) / (1 + dot3(from, to))));
}

/** The level direction square to a duct, or x for an upright one. */
export function levelAcross(direction: Vec3): Vec3 {
  return Math.abs(direction[2]) > 0.9999 ? [1, 0, 0] : unit3(cross3(UP, direction));
}
