import type { Vec2 } from "../../lib/geometry/vec2.ts";
import type { Vec3 } from "../../lib/geometry/vec3.ts";
import { BlockerGrid } from "../../lib/routing/runs/blocker_grid.ts";
import type { Blocker } from "../../lib/routing/runs/blockers.ts";
import { findPath, type PathRequest, type PathResult } from "../../lib/routing/runs/find_path.ts";
import { type Run, RunTree } from "../../lib/routing/runs/run_tree.ts";
import { UndoLog } from "../../lib/routing/runs/undo_log.ts";

/** A place at which a duct begins or ends, and the way that it faces. */
export interface Face {
  at: Vec3;
  heading: Vec2;
  room?: string;
  run?: Run;
}

/** The width and the height of the duct that is found, in metres. */
export const SIDE = 0.2;

/** Finds a duct from a source to a port. Unless `changes` say otherwise, it stays level in one open room. */
export function pathBetween(
  source: Face,
  port: Face,
  blockers: Blocker[],
  changes: Partial<PathRequest> = {},
): PathResult {
  const grid = new BlockerGrid({ min: [-5, -5], max: [15, 15] }, []);
  for (const blocker of blockers) grid.add(blocker);
  const fork = { at: source.at, room: source.room, headings: [source.heading], reach: 0, lead: 0, run: source.run };
  const start = { room: undefined, ...port, cost: 0 };
  return findPath(new RunTree([fork], grid, new UndoLog()), {
    origins: [{ at: [port.at[0], port.at[1]], cost: 0, starts: () => [start] }],
    limit: { width: SIDE, height: SIDE },
    wrap: 0,
    flow: 0.05,
    levels: [{ z: port.at[2], cost: 1 }],
    terrain: { entryCost: () => 1, lengthCost: () => 1, axesAt: () => [[1, 0], [0, 1]] },
    moduleLength: 0,
    margin: 0,
    bendCost: 1,
    step: 0.3,
    mostLegs: 2000,
    mostDetour: 30,
    rooms: undefined,
    ...changes,
  });
}
