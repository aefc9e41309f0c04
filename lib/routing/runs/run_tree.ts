import { dot2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { distance3, flatten, type Vec3 } from "../../geometry/vec3.ts";
import type { BlockerGrid } from "./blocker_grid.ts";
import type { Blocker } from "./blockers.ts";
import { COLLAR, type SectionLimit } from "./lanes.ts";
import type { UndoLog } from "./undo_log.ts";

/** A stretch of a run, as distances from its start. */
export interface RunStretch {
  readonly from: number;
  readonly to: number;
}

/** A straight piece of a path, from the end that is nearer the tree's source. */
export interface PathSegment {
  readonly from: Vec3;
  readonly to: Vec3;
  /** Its direction in plan. A plumb piece has the direction of a level one beside it. */
  readonly direction: Vec2;
  /** The room at its end. */
  readonly room: string | undefined;
  readonly walls: readonly (RunStretch & { readonly wall: Blocker })[];
  /** The space that it takes. */
  readonly blocker: Blocker;
}

/** Where a path meets its tree: on the side or the top of a run, or at a fork. */
export type Takeoff =
  | { readonly run: Run; readonly stretch: RunStretch; readonly fork?: undefined }
  | { readonly fork: Fork; readonly heading: Vec2; readonly run?: undefined };

/** A way from a tree to something that needs air. */
export interface Path {
  readonly joint: Takeoff;
  readonly pieces: readonly PathSegment[];
  /** The stretch of its last piece that is kept for a damper or a box. */
  readonly module: RunStretch | undefined;
}

/** A piece that has been laid. */
export interface Run extends PathSegment {
  readonly length: number;
  readonly limit: SectionLimit;
  /** The run that it leaves, and how far along that. A run from a source has none. */
  readonly parent: Run | undefined;
  readonly leavesAt: number;
  /** The most air that it can take, and what it carries. */
  readonly capacity: number;
  load: number;
  /** The stretches that have no room for a tee. */
  readonly taken: RunStretch[];
}

/** A point from which ducts may leave in some directions: a port, a riser, a corner, or the end of a trunk. */
export interface Fork {
  readonly at: Vec3;
  readonly room: string | undefined;
  /** Those that no duct has taken yet. */
  readonly headings: Vec2[];
  /** How far what stands at the fork reaches along a duct that leaves it. */
  readonly reach: number;
  /** The length after that which must stay straight, for a filter or a coil. */
  readonly lead: number;
  /** The widest duct that may leave it, where something stands beside it. */
  readonly widest?: number;
  /** The run at whose end it lies. A source has none. */
  readonly run: Run | undefined;
}

/** What a path is laid for. */
export interface Reservation {
  readonly limit: SectionLimit;
  readonly wrap: number;
  /** The air that it carries now, and the most that it may come to carry. */
  readonly flow: number;
  readonly capacity: number;
}

/** The ducts of one network on one storey, while they are laid. Each run keeps the room for all the air it may carry. */
export class RunTree {
  readonly runs: Run[] = [];
  readonly forks: Fork[];

  constructor(sources: readonly Fork[], readonly grid: BlockerGrid, readonly undo: UndoLog) {
    this.forks = [...sources];
  }

  /** Whether the runs from one back to the source have room for more air. */
  takes(run: Run | undefined, flow: number): boolean {
    for (; run; run = run.parent) if (run.load + flow > run.capacity + 1e-9) return false;
    return true;
  }

  /** Lays a path, and gives its last run. */
  lay({ joint, pieces, module }: Path, { limit, wrap, flow, capacity }: Reservation): Run {
    const { undo } = this;
    const reach = limit.width / 2 + wrap;
    let parent = joint.run ?? joint.fork.run;
    let leavesAt = joint.run ? (joint.stretch.from + joint.stretch.to) / 2 : parent?.length ?? 0;
    if (joint.run) undo.append(joint.run.taken, joint.stretch);
    else this.#takeHeading(joint.fork, joint.heading);
    const firstReach = joint.run ? joint.run.limit.width / 2 + wrap : joint.fork.reach + joint.fork.lead;

    pieces.forEach((piece, i) => {
      const length = distance3(piece.from, piece.to);
      const taken = piece.walls.map(({ from, to }): RunStretch => ({ from: from - COLLAR, to: to + COLLAR }));
      taken.push({ from: -Infinity, to: (i ? reach : Math.max(reach, firstReach)) + COLLAR });
      // Nothing joins beyond a damper, for it would share that damper.
      const last = i === pieces.length - 1 && module;
      taken.push({ from: last ? module.from : length - reach - COLLAR, to: Infinity });
      const { from, to, direction, room, walls, blocker } = piece;
      const run = {
        from,
        to,
        direction,
        room,
        walls,
        blocker,
        length,
        limit,
        parent,
        leavesAt,
        capacity,
        load: 0,
        taken,
      };
      if (i && capacity > flow) this.#forkAtCorner(parent!, run, reach);
      undo.append(this.runs, run);
      this.grid.add(blocker);
      undo.record(() => this.grid.remove(blocker));
      parent = run;
      leavesAt = length;
    });
    this.#carry(parent, flow);
    undo.record(() => this.#carry(parent, -flow));
    return parent!;
  }

  /** Lets ducts go on from the end of a run: straight ahead, and to both sides. */
  openEnd(run: Run, wrap: number): void {
    this.undo.append(this.forks, endOf(run, wrap, run));
  }

  #forkAtCorner(arriving: Run, leaving: Run, reach: number): void {
    if (!isLevel(arriving) || !isLevel(leaving) || Math.abs(dot2(arriving.direction, leaving.direction)) > 1e-6) return;
    const headings = [arriving.direction, scale2(leaving.direction, -1)];
    this.undo.append(this.forks, { at: arriving.to, room: arriving.room, headings, reach, lead: 0, run: arriving });
  }

  #takeHeading({ headings }: Fork, heading: Vec2): void {
    const index = headings.indexOf(heading);
    headings.splice(index, 1);
    this.undo.record(() => headings.splice(index, 0, heading));
  }

  #carry(run: Run | undefined, flow: number): void {
    for (; run; run = run.parent) run.load += flow;
  }
}

/** The fork at the end of a run. Without `parent` it is the source of a tree of its own. */
export function endOf({ to, direction, room, limit }: Run, wrap: number, parent?: Run): Fork {
  const headings: Vec2[] = [direction, [-direction[1], direction[0]], [direction[1], -direction[0]]];
  return { at: to, room, headings, reach: limit.width / 2 + wrap, lead: 0, run: parent };
}

/** Whether a piece runs level, and not up or down. */
export function isLevel({ from, to }: PathSegment): boolean {
  return from[2] === to[2];
}

/** The plan of a piece's centreline. */
export function planOf({ from, to }: PathSegment): readonly [Vec2, Vec2] {
  return [flatten(from), flatten(to)];
}
