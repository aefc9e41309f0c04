import FlatQueue from "flatqueue";
import { clamp } from "../../geometry/clamp.ts";
import { sortedBy } from "../../geometry/sorted.ts";
import { along2, cross2, distance2, distanceToSegment, dot2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import { Blocker, hitOf, type Sweep, sweptOutline } from "./blockers.ts";
import { CostMap } from "./cost_map.ts";
import {
  COLLAR,
  crossingBefore,
  type Lane,
  laneOf,
  LEAST_SINE,
  LEVEL_GAP,
  pastWalls,
  sameWay,
  type SectionLimit,
  SIDE_GAP,
  type Terrain,
} from "./lanes.ts";
import { MAP_CELL, type RoomGrid } from "./room_grid.ts";
import {
  type Fork,
  isLevel,
  type Path,
  type PathSegment,
  planOf,
  type Run,
  type RunTree,
  type Takeoff,
} from "./run_tree.ts";

/** One way in which a duct may leave a vent or a port. */
export interface Start {
  readonly at: Vec3;
  readonly heading: Vec2;
  readonly room: string | undefined;
  /** What it is worse than the best start of its place, in metres of duct. */
  readonly cost: number;
  /** How far the boot or the elbow at the start reaches. Without it the duct starts on a face, as at a port. */
  readonly reach?: number;
  /** What the start itself takes, such as the drop to its vent. */
  readonly lead?: Blocker;
  /** Whether it can be used at all. It is asked only when the search gets to it. */
  readonly isFree?: () => boolean;
}

/** A place from which a duct may start. Its ways are worked out only when the search gets to it. */
export interface Origin<S extends Start = Start> {
  readonly at: Vec2;
  /** What it is worse than the best one, in metres of duct. */
  readonly cost: number;
  readonly starts: () => readonly S[];
}

/** A duct to find. */
export interface PathRequest<S extends Start = Start> {
  /** The best first. */
  readonly origins: readonly Origin<S>[];
  readonly limit: SectionLimit;
  /** The thickness of its insulation. */
  readonly wrap: number;
  readonly flow: number;
  /** The heights at which it may run level, each with what a metre costs there. */
  readonly levels: readonly { readonly z: number; readonly cost: number }[];
  readonly terrain: Terrain;
  /** The straight length that it needs near its start, for a damper or a box. */
  readonly moduleLength: number;
  /** What it keeps free to each side beyond the usual gap, so that a trunk leaves room for its branches. */
  readonly margin: number;
  /** The metres of duct that a bend is worth. */
  readonly bendCost: number;
  /** The distance between the places at which it may turn. */
  readonly step: number;
  /** The most straight lines that are tried. */
  readonly mostLegs: number;
  /** The most that a path may cost over the straight distance. */
  readonly mostDetour: number;
  /** With these it steers by a cost map, which takes longer to make than a plain way takes to find. */
  readonly rooms: RoomGrid | undefined;
}

/** A path with the start that it takes, or else what stopped the attempt that came nearest. */
export type PathResult<S extends Start = Start> =
  | { readonly path: Path; readonly start: S }
  | { readonly path?: undefined; readonly stoppedBy: Blocker | undefined };

/** A line of the tree on which a path may end: a run, or the free way out of a fork. */
interface Target {
  readonly origin: Vec2;
  readonly direction: Vec2;
  readonly z: number;
  /** The distances between which it may be met. */
  readonly from: number;
  readonly to: number;
  readonly run: Run | undefined;
  readonly fork: Fork | undefined;
  readonly lane: Lane | undefined;
}

/** A straight line that the search follows away from its start. */
interface SearchLeg {
  readonly start: Start;
  readonly before: SearchStep | undefined;
  readonly line: SearchLine;
  readonly origin: Vec2;
  readonly direction: Vec2;
  readonly z: number;
  readonly room: string | undefined;
  readonly cost: number;
  /** Known once the search has followed it. */
  lane: Lane | undefined;
  /** The length at its origin that is not checked, the start of its damper, and the length that its fittings take. */
  skip: number;
  moduleFrom: number;
  used: number;
}

/** A leg that is yet to be followed, a place on one where the duct may turn, or one where it meets the tree. */
interface SearchStep {
  readonly leg: SearchLeg;
  /** How far along the leg. Negative while the leg is yet to be followed. */
  readonly at: number;
  readonly cost: number;
  readonly target: Target | undefined;
  readonly onTarget: number;
}

/** A place where a duct may rise or dip. Few are ever needed, so its legs are made only when the search gets to it. */
interface Shift {
  readonly turn: SearchStep;
  readonly at: Vec2;
  readonly room: string | undefined;
}

/** What the search has done along one line, at one height and in one direction. */
interface SearchLine {
  /** Those that it has followed. */
  readonly legs: SearchLeg[];
  /** The cells in which it has turned. */
  readonly turns: number[];
}

const MOST_TARGETS = 20;
const TARGETS_AIMED_AT = 8;
const GREED = 1.7; // The weight of the distance that is left. Over 1, paths are a little longer and found far sooner.
const MAP_GREED = 1.5; // The same for a cost map, which knows more.
const DETOUR_SHARE = 1.35; // What a metre of a plain way costs, through rooms and their walls.
const OVERSHOOT = 2.5; // m by which a leg is followed past the tree, before it has to ask to go on.
const LONGEST_LEG = 200; // m
const LONGEST_WAY_OUT = 15; // m from a fork to the first bend.

/**
 * Finds a cheap way from one of some starts to a tree, by A* over straight legs that turn, rise and dip. The duct is
 * a box that moves along its centreline, and every bend and tee gets the length that its fitting needs, so what is
 * found can be built without a clash.
 */
export function findPath<S extends Start>(tree: RunTree, request: PathRequest<S>): PathResult<S> {
  return new PathSearch(tree, request).run() as PathResult<S>;
}

class PathSearch {
  readonly #queue = new FlatQueue<SearchStep | Origin | Shift>();
  /** What has been done along each line, by `#lineAt`. */
  readonly #lines = new Map<number, SearchLine>();
  readonly #targets: Target[];
  /** Half the duct's width and half its height, with its insulation. */
  readonly #half: number;
  readonly #halfHeight: number;
  /** How far a bend reaches along each of its ducts. */
  readonly #arm: number;
  /** Two places that are nearer than this count as the same. */
  readonly #cell: number;
  #map: CostMap | undefined;
  #stoppedBy: Blocker | undefined;
  #stoppedAt = Infinity;

  constructor(readonly tree: RunTree, readonly request: PathRequest) {
    this.#half = request.limit.width / 2 + request.wrap;
    this.#halfHeight = request.limit.height / 2 + request.wrap;
    this.#arm = Math.max(this.#half, this.#halfHeight) + COLLAR;
    this.#cell = request.step / 2;
    this.#targets = request.origins.length ? this.#nearestTargets(request.origins[0].at) : [];
  }

  run(): PathResult {
    if (!this.#targets.length) return { stoppedBy: this.#stoppedBy };
    const { origins, rooms, terrain } = this.request;
    this.#map = rooms && new CostMap(rooms, this.#goals(), origins.slice(0, MOST_TARGETS).map(({ at }) => at), terrain);
    for (const origin of origins) {
      this.#queue.push(origin, origin.cost + this.#costLeft(origin.at[0], origin.at[1]));
    }
    const mostCost = DETOUR_SHARE * this.#distanceLeft(...origins[0].at) + this.request.mostDetour;
    for (let legs = 0; this.#queue.length && legs < this.request.mostLegs;) {
      const step = this.#queue.pop()!;
      if ("starts" in step) {
        for (const start of step.starts()) {
          if (start.isFree?.() === false) continue;
          this.#addLeg(
            start,
            undefined,
            flatten(start.at),
            start.heading,
            start.at[2],
            start.room,
            step.cost + start.cost,
          );
        }
      } else if ("turn" in step) this.#shiftAt(step);
      else if (step.target) {
        if (step.cost > mostCost) continue;
        const path = this.#pathTo(step, step.target);
        if (path) return { path, start: step.leg.start };
      } else if (step.at >= 0) this.#turnAt(step);
      else if (this.#follow(step.leg)) legs++;
    }
    return { stoppedBy: this.#stoppedBy };
  }

  /** The free stretches of runs and the ways out of forks that have room for the air, the nearest first. */
  #nearestTargets(near: Vec2): Target[] {
    const { tree, request: { flow, limit, terrain, levels } } = this;
    const choices: { distance: number; run?: Run; fork?: Fork }[] = [];
    for (const run of tree.runs) {
      if (!isLevel(run) || run.load + flow > run.capacity + 1e-9) continue;
      choices.push({ distance: distanceToSegment(near, ...planOf(run)), run });
    }
    for (const fork of tree.forks) {
      // The duct leaves a fork level, so it must fit the layer there.
      if (!levels.some(({ z }) => Math.abs(z - fork.at[2]) < 1e-6)) continue;
      // A fork on a duct has room only for a duct that is no wider and no higher.
      const room = fork.run?.limit ?? limit;
      if (room.width < limit.width - 1e-9 || room.height < limit.height - 1e-9) continue;
      if (fork.run && terrain.entryCost(fork.room) === Infinity) continue;
      choices.push({ distance: distance2(near, flatten(fork.at)) + 0.01, fork });
    }
    const targets: Target[] = [];
    for (const { run, fork } of choices.sort((a, b) => a.distance - b.distance)) {
      if (targets.length >= MOST_TARGETS * (this.request.rooms ? 2 : 1)) break;
      if (!tree.takes(run ?? fork!.run, flow)) continue;
      if (run) this.#addStretches(targets, run);
      else for (const heading of fork!.headings) this.#addWayOut(targets, fork!, heading, near);
    }
    return sortedBy(targets, (a, b) => distanceTo(a, near[0], near[1]) - distanceTo(b, near[0], near[1]));
  }

  #addStretches(targets: Target[], run: Run): void {
    const { direction } = run;
    const origin = flatten(run.from);
    const reach = this.#half + COLLAR;
    let free = 0;
    for (const { from, to } of sortedBy(run.taken, (a, b) => a.from < b.from ? -1 : 1)) {
      if (from - free >= 2 * reach) {
        const stretch = { from: free + reach, to: from - reach };
        targets.push({
          origin,
          direction,
          z: run.from[2],
          from: stretch.from,
          to: stretch.to,
          run,
          fork: undefined,
          lane: undefined,
        });
      }
      free = Math.max(free, to);
    }
  }

  #addWayOut(targets: Target[], fork: Fork, direction: Vec2, near: Vec2): void {
    const origin = flatten(fork.at);
    const z = fork.at[2];
    const skip = fork.reach + this.#half + SIDE_GAP;
    const ahead = (near[0] - origin[0]) * direction[0] + (near[1] - origin[1]) * direction[1];
    const range = Math.min(LONGEST_WAY_OUT, Math.max(0, ahead) + OVERSHOOT);
    const sweep = this.#sweep(origin, direction, z, z, skip, range, 0);
    const lane = laneOf(this.tree.grid, sweep, fork.room, this.request.terrain);
    const from = pastWalls(lane, fork.reach + fork.lead + COLLAR + this.#arm, this.#arm);
    if (from <= lane.end) targets.push({ origin, direction, z, from, to: lane.end, run: undefined, fork, lane });
    else this.#stoppedBy ??= lane.stoppedBy;
  }

  #sweep(origin: Vec2, direction: Vec2, low: number, high: number, from: number, to: number, margin: number): Sweep {
    const reach = this.#halfHeight + LEVEL_GAP;
    const half = this.#half + SIDE_GAP + margin;
    return { origin, direction, half, bottom: low - reach, top: high + reach, from, to };
  }

  /** A lower bound, but for the walls on the way, of what it costs from a place to the tree. */
  #distanceLeft(x: number, y: number): number {
    const targets = this.#targets;
    let least = Infinity;
    for (let i = 0, count = Math.min(targets.length, TARGETS_AIMED_AT); i < count; i++) {
      least = Math.min(least, distanceTo(targets[i], x, y));
    }
    return least;
  }

  /** What the search expects the rest of the way from a place to cost. */
  #costLeft(x: number, y: number): number {
    const straight = GREED * this.#distanceLeft(x, y);
    return this.#map ? Math.max(straight, MAP_GREED * (this.#map.at(x, y) - MAP_CELL)) : straight;
  }

  *#goals(): Generator<{ at: Vec2; cost: number }> {
    for (const { origin, direction, from, to, fork, lane, z } of this.#targets) {
      for (let along = from; along < to + MAP_CELL; along += MAP_CELL) {
        const at = Math.min(along, to);
        yield { at: along2(origin, direction, at), cost: fork ? this.#costAlong({ lane, room: fork.room, z }, at) : 0 };
      }
    }
  }

  #addLeg(
    start: Start,
    before: SearchStep | undefined,
    origin: Vec2,
    direction: Vec2,
    z: number,
    room: string | undefined,
    cost: number,
  ): void {
    const line = this.#lineAt(origin, direction, z);
    if (before && this.#passes(line, origin)) return;
    const leg = {
      start,
      before,
      line,
      origin,
      direction,
      z,
      room,
      cost,
      lane: undefined,
      skip: 0,
      moduleFrom: 0,
      used: 0,
    };
    // It is judged by the best place that it could get to, if nothing stopped it.
    let least = Infinity;
    for (let i = 0, count = Math.min(this.#targets.length, TARGETS_AIMED_AT); i < count; i++) {
      const target = this.#targets[i];
      const met = nearestAlong(target, origin);
      const x = target.origin[0] + target.direction[0] * met;
      const y = target.origin[1] + target.direction[1] * met;
      const ahead = (x - origin[0]) * direction[0] + (y - origin[1]) * direction[1];
      const aside = Math.abs((y - origin[1]) * direction[0] - (x - origin[0]) * direction[1]);
      const shortest = 2 * this.#arm;
      const out = target.fork ? Math.abs(x - target.origin[0]) + Math.abs(y - target.origin[1]) : 0;
      const run = Math.max(ahead, shortest) + Math.max(0, shortest - ahead) + aside + out;
      const bends = (aside > 1e-6 ? 1 : 0) + (ahead < 0 ? 1 : 0) + (target.z === z ? 0 : 1);
      least = Math.min(least, GREED * run + bends * this.request.bendCost);
    }
    if (this.#map) {
      const ahead = this.#map.at(origin[0] + direction[0] * MAP_CELL, origin[1] + direction[1] * MAP_CELL);
      least = Math.max(least, MAP_GREED * ahead);
    }
    this.#queue.push({ leg, at: -1, cost, target: undefined, onTarget: 0 }, cost + least);
  }

  #lineAt(origin: Vec2, direction: Vec2, z: number): SearchLine {
    const aside = Math.round(cross2(direction, origin) / this.#cell);
    const way = Math.round(direction[0] * 12 + 12) * 25 + Math.round(direction[1] * 12 + 12);
    const key = (aside * 101 + Math.round((z - this.request.levels[0].z) * 20)) * 625 + way;
    let line = this.#lines.get(key);
    if (!line) this.#lines.set(key, line = { legs: [], turns: [] });
    return line;
  }

  /** Whether a leg that has been followed passes a place. One that starts there has nothing new to find. */
  #passes({ legs }: SearchLine, place: Vec2): boolean {
    for (const { origin, direction, lane, used } of legs) {
      const at = (place[0] - origin[0]) * direction[0] + (place[1] - origin[1]) * direction[1];
      if (at > used - this.#arm - this.#cell / 2 && at < lane!.end) return true;
    }
    return false;
  }

  #costAlong({ lane, room, z }: Pick<SearchLeg, "lane" | "room" | "z">, distance: number): number {
    const { terrain, levels } = this.request;
    const wall = crossingBefore(lane!, distance);
    const cost = wall
      ? wall.cost + (distance - wall.from) * terrain.lengthCost(wall.room)
      : distance * terrain.lengthCost(room);
    for (let i = 0; i < levels.length; i++) if (levels[i].z === z) return cost + distance * (levels[i].cost - 1);
    return cost;
  }

  /** Casts a leg, and queues the places on it where the duct could turn or end. False if that was not worth doing. */
  #follow(leg: SearchLeg): boolean {
    const { start, before, origin } = leg;
    const { margin, moduleLength } = this.request;
    if (before && this.#passes(leg.line, origin)) return false;
    const arm = this.#arm;
    const onFace = !before && start.reach === undefined;
    const skip = leg.skip = onFace ? this.#half + SIDE_GAP + margin : 0;
    const left = this.#distanceLeft(origin[0], origin[1]);
    const lane = this.#cast(leg, left + OVERSHOOT);
    if (lane.stoppedBy && left - Math.max(0, lane.end) < this.#stoppedAt) {
      this.#stoppedAt = left - Math.max(0, lane.end);
      this.#stoppedBy = lane.stoppedBy;
    }
    // The length that the fitting at its origin takes, and the damper after that.
    let used = before ? arm : onFace ? COLLAR : Math.max(start.reach! + COLLAR, arm);
    if (lane.end < skip || (!onFace && pastWalls(lane, 0, used) > 0)) return true;
    if (!before && moduleLength) {
      leg.moduleFrom = pastWalls(lane, used + moduleLength / 2, moduleLength / 2) - moduleLength / 2;
      used = leg.moduleFrom + moduleLength;
    }
    leg.used = used;
    leg.line.legs.push(leg);
    for (const target of this.#targets) this.#meet(leg, used, target);
    this.#addTurns(leg, Math.max(used + arm, skip));
    return true;
  }

  #addTurns(leg: SearchLeg, first: number): void {
    const { origin, direction } = leg;
    const lane = leg.lane!;
    const { step } = this.request;
    const offset = dot2(origin, direction);
    const add = (at: number): void => {
      if (at < first - 1e-9 || at > lane.end + 1e-9 || pastWalls(lane, at, this.#arm) > at) return;
      if (leg.line.turns.includes(Math.round((at + offset) / this.#cell))) return;
      const cost = leg.cost + this.#costAlong(leg, at);
      const left = this.#costLeft(origin[0] + direction[0] * at, origin[1] + direction[1] * at);
      this.#queue.push({ leg, at, cost, target: undefined, onTarget: 0 }, cost + this.request.bendCost + left);
    };
    // Turns lie on one lattice, so that two legs along one line find that they have been there before.
    for (let at = Math.ceil((first + offset) / step) * step - offset; at < lane.end; at += step) add(at);
    add(first);
    add(lane.end - 1e-6);
    for (const { to } of lane.crossings) add(to + COLLAR + this.#arm + 1e-6);
    for (let i = 0; i < Math.min(this.#targets.length, TARGETS_AIMED_AT); i++) {
      const target = this.#targets[i];
      if (Math.abs(cross2(target.direction, direction)) >= LEAST_SINE) continue;
      // A short stretch may lie between two steps of the lattice.
      add(dot2(along2(target.origin, target.direction, nearestAlong(target, origin)), direction) - offset);
    }
  }

  #turnAt(step: SearchStep): void {
    const { leg } = step;
    const { start, direction, z } = leg;
    const at = along2(leg.origin, direction, step.at);
    const cell = Math.round(dot2(at, direction) / this.#cell);
    if (leg.line.turns.includes(cell)) return;
    leg.line.turns.push(cell);
    const { terrain, levels, bendCost } = this.request;
    const wall = crossingBefore(leg.lane!, step.at);
    const room = wall ? wall.room : leg.room;
    if (!leg.lane!.stoppedBy && step.at > leg.lane!.end - 1e-3) this.#goOn(leg);
    const axes = terrain.axesAt(room, at);
    for (const axis of axes) {
      for (const heading of [axis, scale2(axis, -1)]) {
        if (dot2(heading, direction) < -1e-6 || sameWay(heading, direction)) continue;
        this.#addLeg(start, step, at, heading, z, room, step.cost + bendCost);
      }
    }
    if (levels.length > 1) this.#queue.push({ turn: step, at, room }, step.cost + 2 * bendCost + this.#costLeft(...at));
  }

  #shiftAt({ turn, at, room }: Shift): void {
    const { start, direction, z } = turn.leg;
    const { levels, bendCost } = this.request;
    const side: Vec2 = [-direction[1], direction[0]];
    for (const level of levels) {
      if (level.z === z || !this.#canShift(at, direction, z, level.z, this.#halfHeight)) continue;
      const cost = turn.cost + 2 * bendCost + Math.abs(level.z - z);
      for (const heading of [direction, side, scale2(side, -1)]) {
        this.#addLeg(start, turn, at, heading, level.z, room, cost);
      }
    }
  }

  // A margin is kept to the sides only. Ahead lies the duct that is to be joined, or a bend that is checked itself.
  #cast(leg: SearchLeg, range: number): Lane {
    const { terrain, margin } = this.request;
    const sweep = this.#sweep(leg.origin, leg.direction, leg.z, leg.z, leg.skip, range, margin);
    const { end, stoppedBy, endBeyond, crossings } = laneOf(this.tree.grid, sweep, leg.room, terrain);
    const ahead = stoppedBy && end >= leg.skip ? margin : 0;
    return leg.lane = { end: end + ahead, stoppedBy, endBeyond: endBeyond + ahead, crossings };
  }

  /** Follows a leg twice as far, because the search has got to its end without meeting anything. */
  #goOn(leg: SearchLeg): void {
    const done = leg.lane!.end;
    if (done > LONGEST_LEG) return;
    this.#cast(leg, 2 * done + OVERSHOOT);
    for (const target of this.#targets) this.#meet(leg, leg.used, target);
    this.#addTurns(leg, done + 0.01);
  }

  /** Whether a duct can rise or dip at a place, to a duct of some half height or onto the run `onto`. */
  #canShift(at: Vec2, direction: Vec2, from: number, to: number, otherHalf: number, onto?: Run): boolean {
    if (Math.abs(to - from) < this.#halfHeight + otherHalf + 2 * COLLAR - 1e-6) return false;
    const end = onto ? to + Math.sign(from - to) * this.#halfHeight : to;
    const sweep = this.#sweep(at, direction, Math.min(from, end), Math.max(from, end), 0, 0, 0);
    return this.tree.grid.hits(sweep).every(({ blocker }) => blocker === onto?.blocker);
  }

  /** Queues the place where a leg meets a target, if the fittings there have room. `used` is taken at its origin. */
  #meet(leg: SearchLeg, used: number, target: Target): void {
    const { origin, direction, z } = leg;
    const lane = leg.lane!;
    const sine = cross2(direction, target.direction);
    const dx = target.origin[0] - origin[0];
    const dy = target.origin[1] - origin[1];
    const { run, fork } = target;
    const level = Math.abs(z - target.z) < 1e-6;
    if (Math.abs(sine) < LEAST_SINE) {
      const inLine = fork && level && Math.abs(sine) < 1e-6 && Math.abs(dx * direction[1] - dy * direction[0]) < 1e-6;
      if (!inLine || dot2(direction, target.direction) > 0) return;
      const at = dx * direction[0] + dy * direction[1] - target.from;
      if (at + this.#arm >= used && at <= lane.end && at >= 0) this.#addEnd(leg, at, target, target.from, 0);
      return;
    }
    const at = (dx * target.direction[1] - dy * target.direction[0]) / sine;
    const onTarget = (dx * direction[1] - dy * direction[0]) / sine;
    if (at < used || onTarget < target.from - 1e-9 || onTarget > target.to + 1e-9) return;
    const cos = Math.abs(dot2(direction, target.direction));
    if (fork) {
      // The duct comes out of the fork and turns into the leg, by a quarter turn at most.
      const arm = this.#arm;
      if (dot2(direction, target.direction) > 1e-6 || at < used + arm || at > lane.end) return;
      if (pastWalls(lane, at, arm) > at || pastWalls(target.lane!, onTarget, arm) > onTarget + 1e-9) return;
    } else {
      const runHalf = run!.limit.width / 2 + this.request.wrap;
      const arm = level ? (runHalf + this.#half * cos) / Math.abs(sine) + COLLAR : this.#arm;
      const end = level && lane.stoppedBy === run!.blocker ? lane.endBeyond : lane.end;
      // Only the arm of the tee has to be free of walls and of other things, and not the far side of the run.
      if (at < used + arm || at - (level ? Math.min(runHalf, this.#half) : 0) > end) return;
      if (pastWalls(lane, at - arm / 2, arm / 2) > at - arm / 2 || (!level && pastWalls(lane, at, arm) > at)) return;
      const reach = this.#teeReach(run!, sine, cos, level);
      if (run!.taken.some(({ from, to }) => onTarget + reach > from + 1e-6 && onTarget - reach < to - 1e-6)) return;
      if (level && run!.limit.height < this.request.limit.height - 1e-9) return;
    }
    this.#addEnd(leg, at, target, onTarget, level ? 1 : 2);
  }

  /** The length that a tee takes to each side along the run that it sits in. */
  #teeReach(run: Run, sine: number, cos: number, level: boolean): number {
    if (!level) return Math.max(this.#half, this.#halfHeight) * (cos + Math.abs(sine)) + COLLAR;
    return (this.#half + (run.limit.width / 2 + this.request.wrap) * cos) / Math.abs(sine) + COLLAR;
  }

  #addEnd(leg: SearchLeg, at: number, target: Target, onTarget: number, bends: number): void {
    const { fork, lane, z } = target;
    const out = fork ? this.#costAlong({ lane, room: fork.room, z }, onTarget) : 0;
    const cost = leg.cost + this.#costAlong(leg, at) + out + bends * this.request.bendCost + Math.abs(leg.z - z);
    this.#queue.push({ leg, at, cost, target, onTarget }, cost);
  }

  /** The path that ends with a step, unless its last rise or dip is blocked or it runs into itself. */
  #pathTo(end: SearchStep, target: Target): Path | undefined {
    const { run, fork, direction } = target;
    const { wrap } = this.request;
    const met = along2(target.origin, direction, end.onTarget);
    const level = Math.abs(end.leg.z - target.z) < 1e-6;
    const otherHalf = run ? run.limit.height / 2 + wrap : this.#halfHeight;
    if (!level && !this.#canShift(met, end.leg.direction, end.leg.z, target.z, otherHalf, run)) return undefined;

    const pieces: PathSegment[] = [];
    const sweeps: Sweep[] = [];
    const add = (from: Vec3, to: Vec3, way: Vec2, room: string | undefined, walls: PathSegment["walls"]): void => {
      const length = dot2([to[0] - from[0], to[1] - from[1]], way);
      const bottom = Math.min(from[2], to[2]) - this.#halfHeight;
      const top = Math.max(from[2], to[2]) + this.#halfHeight;
      // A duct that ends on a face stops there, and the box of a bend reaches past its corner.
      const sweep = { origin: flatten(from), direction: way, half: this.#half, bottom, top, from: 0, to: length };
      sweeps.push(sweep);
      const blocker = new Blocker("", "other ducts", sweptOutline(sweep), bottom, top);
      pieces.push({ from, to, direction: way, room, walls, blocker });
    };
    const inLine = fork !== undefined && Math.abs(cross2(direction, end.leg.direction)) < 1e-6;
    const wayOut = target.lane?.crossings.filter(({ from }) => from < end.onTarget) ?? [];
    let from = lift(met, target.z);
    if (inLine) from = fork.at;
    else if (fork) add(fork.at, from, direction, wayOut.at(-1)?.room ?? fork.room, wayOut);

    let module: Path["module"];
    for (let step: SearchStep | undefined = end; step; step = step.leg.before) {
      const { leg } = step;
      const way = scale2(leg.direction, -1);
      if (Math.abs(leg.z - from[2]) > 1e-6) add(from, from = lift(flatten(from), leg.z), way, undefined, []);
      const first = step === end && inLine;
      const length = step.at + (first ? end.onTarget : 0);
      const walls = leg.lane!.crossings.filter((crossing) => crossing.from < step.at)
        .filter(({ wall }) => !first || !wayOut.some((other) => other.wall === wall))
        .map(({ wall, from, to }) => ({ wall, from: length - to, to: length - from })).reverse();
      add(from, from = lift(leg.origin, from[2]), way, leg.room, first ? [...wayOut, ...walls] : walls);
      if (!leg.before && this.request.moduleLength) {
        module = { from: length - leg.moduleFrom - this.request.moduleLength, to: length - leg.moduleFrom };
      }
    }

    const blockers = pieces.map(({ blocker }) => blocker);
    const { lead } = end.leg.start;
    if (sweeps.some((sweep, i) => blockers.some((blocker, k) => k > i + 1 && hitOf(blocker, sweep)))) return undefined;
    // An elbow cuts inside its corner, so a duct that curls round its own drop keeps the usual gap from that.
    const meetsLead = (sweep: Sweep, i: number): boolean =>
      !!hitOf(lead!, i < sweeps.length - 2 ? { ...sweep, half: sweep.half + SIDE_GAP } : sweep);
    if (lead && sweeps.slice(0, -1).some(meetsLead)) return undefined;
    return { joint: this.#jointOf(end, target, level), pieces, module };
  }

  #jointOf({ leg, onTarget }: SearchStep, { run, fork, direction }: Target, level: boolean): Takeoff {
    if (fork) return { fork, heading: direction };
    const cos = clamp(Math.abs(dot2(leg.direction, direction)), 0, 1);
    const reach = this.#teeReach(run!, cross2(leg.direction, direction), cos, level);
    return { run: run!, stretch: { from: onTarget - reach, to: onTarget + reach } };
  }
}

/** How far along a target its nearest point to a place lies. */
function nearestAlong({ origin, direction, from, to }: Target, place: Vec2): number {
  return clamp((place[0] - origin[0]) * direction[0] + (place[1] - origin[1]) * direction[1], from, to);
}

/** The length of duct from a place to a target, along and across that, and on to its fork if it has one. */
function distanceTo({ origin, direction, from, to, fork }: Target, x: number, y: number): number {
  const along = (x - origin[0]) * direction[0] + (y - origin[1]) * direction[1];
  const aside = (y - origin[1]) * direction[0] - (x - origin[0]) * direction[1];
  const met = along < from ? from : along > to ? to : along;
  return Math.abs(aside) + Math.abs(along - met) + (fork ? met : 0);
}
