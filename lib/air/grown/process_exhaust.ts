import { boundsAround } from "../../geometry/bounds3.ts";
import { clamp } from "../../geometry/clamp.ts";
import { add2, distance2, type Vec2 } from "../../geometry/vec2.ts";
import { along3, distance3, flatten, UP } from "../../geometry/vec3.ts";
import type { Skipped } from "../../model/building.ts";
import { sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { ruleFiguresOf } from "../../model/practice.ts";
import { forCellsNear, onGridLine } from "../../routing/grid/grid.ts";
import { freeSpots, nearestEnds, routeDuct, teeRoom } from "./duct.ts";
import type { GrownDuct, Stub } from "./centreline.ts";
import { reachedUpright, teeStarts } from "./ends.ts";
import { processDiameter } from "./flows.ts";
import type { FreeSpace } from "./free_space.ts";
import type { Emitter, Hall } from "./hall.ts";
import { attach, BUDGETS } from "./hierarchy.ts";
import type { DuctRank, Emission } from "./levels.ts";
import { stackStart } from "./stack.ts";
import { DAMPER_LENGTH, ventEnd } from "./vent_ends.ts";

/** The ducts that lead from the hoods of machines. */
export interface ProcessExhaust {
  readonly trunks: readonly GrownDuct[];
  /** All that they draw, in m³/s. */
  readonly flow: number;
  /** The hoods that found no way out. */
  readonly skipped: readonly Skipped[];
}

/** A hood in its place, before a duct reaches it. */
interface Hood {
  readonly emitter: Emitter;
  readonly flow: number;
  readonly end: Omit<Stub, "cell">;
}

const HOOD_DEPTH = 0.45; // m
const NECK_RIM = 0.05; // m between a hood's neck and its edge
const WIDEST_TRUNK = 0.56; // m. More hoods than it carries get a fan of their own.
const FARTHEST_HOOD = 26; // m from the first hood on a trunk
const ACROSS_ROWS = 2; // How much farther a hood counts for lying in another row.
const TURN_COST = 3; // m
const APPROACH = 1.3; // m over a hood, which other ducts shun until it has its own
const SHUNNED = 16; // Times the usual cost. A power of two, so that dividing by it gives that back exactly.
const TEES_TRIED = 12; // The nearest spots on a trunk, of which the search takes the best.
const STACKS_TRIED = 4;
const STACK_STEP = 0.7; // m between the places that are tried for a stack
const STACK_PLACES = Array.from(
  { length: 121 },
  (_, i): Vec2 => [(i % 11 - 5) * STACK_STEP, (Math.floor(i / 11) - 5) * STACK_STEP],
);
const PAST_LAST_HOOD = 2; // m along the row, which leaves that hood room for its tee

/** The air that gives a machine's hood its capture velocity, in m³/s, in whole litres. */
export function hoodFlow(options: ResolvedOptions, { side }: Emitter): number {
  return Math.ceil(1000 * ruleFiguresOf(options).captureVelocity * side * side) / 1000;
}

/** Half the diameter of the widest duct that some hoods may get, in metres. */
export function processHalf(options: ResolvedOptions, emitters: readonly Emitter[]): number {
  const own = emitters.map((emitter) => processDiameter(options, emitter.purpose, hoodFlow(options, emitter)));
  return Math.max(WIDEST_TRUNK, ...own) / 2;
}

/**
 * Hangs a hood over each machine that needs one. Neighbours that give off the same thing share a trunk, which runs
 * from the first of them to a fan beyond the farthest. A hood that cannot join it waits for a later trunk.
 */
export function growProcessExhaust(freeSpace: FreeSpace, hall: Hall, emitters: readonly Emitter[]): ProcessExhaust {
  const trunks: GrownDuct[] = [];
  const served = new Map<Emitter, Hood>();
  const waiting = new Set(
    emitters.toSorted((a, b) => a.at[0] - b.at[0]).flatMap((emitter) => placeHood(freeSpace, hall, emitter) ?? []),
  );
  for (const hood of waiting) shun(freeSpace, hood, SHUNNED);
  for (const first of waiting) {
    waiting.delete(first);
    shun(freeSpace, first, 1 / SHUNNED);
    const others = neighboursOf(freeSpace.options, first, waiting);
    const shared = others.length ? growTrunk(freeSpace, hall, first, others) : undefined;
    const trunk = shared ?? growTrunk(freeSpace, hall, first, []);
    if (!trunk) continue;
    trunks.push(trunk);
    served.set(first.emitter, first);
    for (const hood of shared ? others : []) {
      shun(freeSpace, hood, 1 / SHUNNED);
      if (growBranch(freeSpace, trunk, hood)) {
        waiting.delete(hood);
        served.set(hood.emitter, hood);
      } else shun(freeSpace, hood, SHUNNED);
    }
  }
  const reason =
    "No duct from it has a way to the roof. Make the hall higher, or ducts.spacing or ducts.clearance smaller.";
  const skipped = emitters.filter((emitter) => !served.has(emitter))
    .map(({ name }) => ({ what: `hood over ${name}`, space: hall.room.id, reason }));
  return { trunks, flow: sumOf([...served.values()], ({ flow }) => flow), skipped };
}

// The neck stands on a line of the grid, and the hood is set as near its machine's middle as the neck allows.
function placeHood(freeSpace: FreeSpace, { room }: Hall, emitter: Emitter): Hood | undefined {
  const { at, side, purpose } = emitter;
  const flow = hoodFlow(freeSpace.options, emitter);
  const level = processLevel(freeSpace, purpose, flow);
  const neck = along3(onGridLine(freeSpace.grid, at), UP, HOOD_DEPTH + DAMPER_LENGTH);
  const slack = side / 2 - level.half - NECK_RIM;
  const [x, y] = [0, 1].map((axis) => clamp(at[axis], neck[axis] - slack, neck[axis] + slack));
  if (Math.max(Math.abs(x - at[0]), Math.abs(y - at[1])) > side / 2) return undefined;
  const hood = { centre: [x, y], side, flow } as const;
  const end = ventEnd(freeSpace, level, neck, { style: "hood", depth: HOOD_DEPTH, space: room.id, hood });
  for (const body of end?.bodies ?? []) freeSpace.claim(body, { id: "terminal" });
  return end && { emitter, flow, end };
}

function shun({ grid, costs, clearance }: FreeSpace, { end: { at } }: Hood, factor: number): void {
  const approach = boundsAround([at, along3(at, UP, APPROACH)]);
  forCellsNear(grid, approach, WIDEST_TRUNK + 2 * clearance, (cell) => costs[cell] *= factor);
}

// The hoods that fit on one trunk with the first, the nearest first.
function neighboursOf(options: ResolvedOptions, first: Hood, waiting: Iterable<Hood>): Hood[] {
  const { purpose, at: [x, y] } = first.emitter;
  const away = ({ emitter: { at } }: Hood): number => Math.abs(at[0] - x) + ACROSS_ROWS * Math.abs(at[1] - y);
  const near = [...waiting].filter((hood) => hood.emitter.purpose === purpose && away(hood) <= FARTHEST_HOOD);
  let flow = first.flow;
  return near.sort((a, b) => away(a) - away(b))
    .filter((hood) => processDiameter(options, purpose, flow += hood.flow) <= WIDEST_TRUNK);
}

function growTrunk(freeSpace: FreeSpace, hall: Hall, first: Hood, others: readonly Hood[]): GrownDuct | undefined {
  const level = processLevel(freeSpace, first.emitter.purpose, sumOf([first, ...others], ({ flow }) => flow));
  const end = reachedUpright(freeSpace, level, first.end);
  if (!end) return undefined;
  const [x, y] = end.at;
  const wanted: Vec2 = [Math.max(x, ...others.map((hood) => hood.end.at[0] + PAST_LAST_HOOD)), y];
  const isFree = (at: Vec2): boolean => others.every((hood) => distance2(flatten(hood.end.at), at) > APPROACH);
  const starts = nearestEnds(
    STACK_PLACES.map((offset) => add2(wanted, offset)).filter(isFree),
    (at) => distance2(at, wanted),
    (at) => stackStart(freeSpace, hall, level, at),
    STACKS_TRIED,
  );
  return routeDuct(freeSpace, level, "exhaust", { starts, ends: [end] }, BUDGETS.branch);
}

function growBranch(freeSpace: FreeSpace, trunk: GrownDuct, hood: Hood): boolean {
  const level = processLevel(freeSpace, hood.emitter.purpose, hood.flow);
  const end = reachedUpright(freeSpace, level, hood.end);
  if (!end) return false;
  const spots = freeSpots(freeSpace, [trunk], teeRoom(level))
    .sort((a, b) => distance3(a.at, end.at) - distance3(b.at, end.at)).slice(0, TEES_TRIED);
  const starts = spots.flatMap((spot) => teeStarts(freeSpace, level, spot));
  const branch = routeDuct(freeSpace, level, "exhaust", { starts, ends: [end] }, BUDGETS.branch);
  if (branch) attach(branch, spots.find(({ at }) => at === branch.start.at)!);
  return branch !== undefined;
}

// Bare round duct with smooth bends, in which nothing lodges.
function processLevel({ options }: FreeSpace, purpose: Emission, flow: number): DuctRank {
  const diameter = processDiameter(options, purpose, flow);
  const section = { shape: "round", width: diameter, height: diameter } as const;
  const plain = { elbows: "radius", flexible: false, insulation: 0, damage: 0, modules: {} } as const;
  return { name: `${purpose} duct`, purpose, count: 1, section, half: diameter / 2, turnCost: TURN_COST, ...plain };
}
