import table from "../../../data/house_patterns.json" with { type: "json" };
import { clamp } from "../../geometry/clamp.ts";
import type { Bounds2 } from "../../geometry/polygon.ts";
import { listOf, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import type { Span } from "../block/axes.ts";
import { INSIDE_WALL } from "../plan.ts";
import {
  type Arrangement,
  bayOf,
  divideBay,
  lengthWanted,
  type RoomBay,
  sharesOf,
  type SketchedRoom,
  STAIR_BAY,
  takeBay,
} from "./bays.ts";
import { across, type Axis, boxOn, drawn, endOn, RIM, SAME, sizeOn } from "./boxes.ts";
import { type CoreNeeds, type HouseCore, type StairBay, stairBay, type StairStance, stancesFor } from "./core.ts";
import { DOORWAY } from "./floor.ts";
import { areaWanted, type FloorKind, type WantedRoom } from "./program.ts";

/** A floor to sketch. */
export interface SketchTask {
  readonly kind: FloorKind;
  /** The rectangle to fill. Where there is none yet, the rooms decide it, within the m² of `areas`. */
  readonly body: Bounds2 | undefined;
  readonly areas: Span;
  /** Those areas include a strip of this width at one end of x. */
  readonly endWidth: number;
  /** An upper floor is given its hall and its stair. A ground floor chooses them. */
  readonly core: HouseCore | undefined;
  readonly needs: CoreNeeds;
  readonly hallLength: number;
  readonly wetBelow: readonly Bounds2[] | undefined;
}

/** The body of a house as a pattern divides it. */
export interface HouseSketch {
  readonly body: Bounds2;
  readonly along: Axis;
  readonly hall: Bounds2;
  readonly rooms: readonly SketchedRoom[];
  /** The wanted rooms that it has no place for, and the rectangles that it has no rooms for. */
  readonly unplaced: readonly WantedRoom[];
  readonly free: readonly Bounds2[];
  /** Where a ground floor puts the stair: `from` a place along the hall, on one `side` of it. */
  readonly stair: { readonly bay: StairBay; readonly from: number; readonly side: number } | undefined;
}

/** A place for bays: across an end of the hall, or a row beside it. Lengths run from the start of the hall. */
interface PatternZone {
  bays: RoomBay[];
  /** Its size across the hall, which is 0 at an end that the hall runs through. */
  depth: number;
  /** The length along the hall that its bays want. */
  wants: number;
  readonly isEnd: boolean;
  /** For a row, the ends that reach over it, and the stretch of the body that it shares with them. */
  readonly ends: PatternZone[];
  from: number;
  to: number;
  /** Upstairs, the stretches of it that lie over wet rooms. */
  readonly overWet: Span[];
}

/** The bays of a row in their order, each with its length. */
interface SizedRow {
  readonly bays: readonly RoomBay[];
  readonly sizes: readonly number[];
}

/** A row of `data/house_patterns.json`, which docs/houses.md explains. */
interface HousePattern {
  readonly share: number;
  readonly street?: string;
  readonly start: readonly string[];
  readonly end: readonly string[];
  readonly stairs?: readonly string[];
  readonly stairSides?: readonly string[];
  readonly rooms: readonly { readonly rooms: Arrangement; readonly in: readonly string[] }[];
}

// Each pattern is listed as often as its share says.
const PATTERNS = new Map(
  Object.entries<readonly HousePattern[]>(table)
    .map(([kind, patterns]) => [kind, patterns.flatMap((pattern) => listOf(pattern.share, () => pattern))]),
);
const ROW_DEPTH = { least: 3, usual: [3.5, 4.2], most: 4.8 } as const; // m from the hall to the outside.
const MOST_STRETCH = 1.35; // Past this, a row of rooms leaves a rectangle free.
const SQUEEZE = { seeded: 0.94, most: 0.82 }; // Of the length that a row wants: on a seeded body, and on any.
const END_FILL = 0.85; // How full the sides of a hall are when a room would as soon lie across its end.
const FILL_SPREAD = 0.2;
// How much fuller a row may be and still get a bathroom, if it has a wet room below. The far row is the longer, so it
// is best left to the main bedroom and its en-suite.
const OVER_WET = { near: 0.9, far: 0.5 };
const ORDERS = 5; // Tried for each row of an upper floor.
const LEAST_FREE = 1.1; // m. A shorter rectangle holds no room.
const LEAST_END = 2; // m from the end of a hall to the outside, for a room.

/** Whether there are patterns for a kind of floor. */
export function hasPatterns(kind: FloorKind): boolean {
  return PATTERNS.has(kind);
}

/** Draws a pattern, deals the wanted rooms to its zones, and gives each its rectangle. */
export function drawSketch(task: SketchTask, wanted: readonly WantedRoom[], random: Random): HouseSketch | undefined {
  const all = PATTERNS.get(task.kind)!;
  const straight = task.needs.stairShape === "straight" ? all.filter(({ stairs }) => stairs?.includes("straight")) : [];
  const sketcher = new Sketcher(task, random.pick(straight.length ? straight : all), wanted, random);
  if (!sketcher.isFeasible()) return undefined;
  sketcher.dealRooms();
  if (!task.body) sketcher.sizeBody();
  return sketcher.layOut();
}

/** The steps of `drawSketch`. */
class Sketcher {
  readonly #task: SketchTask;
  readonly #pattern: HousePattern;
  readonly #random: Random;
  readonly #along: Axis;
  /** The ways from the start of the hall to its end, and from the hall to its near side. */
  readonly #forward: number;
  readonly #toNear: number;
  readonly #start = emptyZone(true);
  readonly #end = emptyZone(true);
  readonly #far = emptyZone(false);
  /** Upstairs, the stair parts the near side into `near` and `after`. Downstairs, the two are the same row. */
  readonly #near = emptyZone(false);
  readonly #after: PatternZone;
  readonly #unplaced: WantedRoom[];
  /** The stair of a ground floor. */
  readonly #stair: { bay: StairBay; stance: StairStance; row: PatternZone } | undefined;
  /** What the hall of an upper floor must pass. */
  readonly #served: Span | undefined;

  constructor(task: SketchTask, pattern: HousePattern, wanted: readonly WantedRoom[], random: Random) {
    const { body, core, needs } = task;
    const along = core ? core.along : pattern.street === "start" ? 1 : 0;
    const other = across(along);
    this.#task = task;
    this.#pattern = pattern;
    this.#random = random;
    this.#unplaced = wanted.slice();
    this.#along = along;
    this.#forward = pattern.street === "start" || random.chance(0.5) ? 1 : -1;
    this.#toNear = (core ? core.stair!.box.min[other] >= core.low : along === 1 && random.chance(0.5)) ? 1 : -1;
    this.#after = core ? emptyZone(false) : this.#near;
    if (needs.rise && !core) {
      const stance = random.pick(pattern.stairs!) as StairStance;
      const row = pattern.stairSides && random.pick(pattern.stairSides) === "far" ? this.#far : this.#near;
      this.#stair = { bay: stairBay(stance, needs.rise), stance, row };
    }

    const total = body ? sizeOn(body, other) - needs.hallWidth : 0;
    const usual = (): number => drawn(random.between(ROW_DEPTH.usual[0], ROW_DEPTH.usual[1]));
    let own = this.#stair ? this.#stair.bay.depth + RIM : body ? drawn(total / 2 + usual() - usual()) : usual();
    if (core) own = this.#toNear * (endOn(body!, other, this.#toNear) - (this.#toNear > 0 ? core.high : core.low));
    const facing = body ? total - own : usual();
    this.#near.depth = this.#after.depth = this.#stair?.row === this.#far ? facing : own;
    this.#far.depth = own + facing - this.#near.depth;
    const area = areaWanted(wanted) + (this.#stair ? this.#stair.bay.length * own : 0);
    const length = body ? sizeOn(body, along) : area / (own + facing);
    this.#far.to = this.#after.to = length;
    if (core) {
      [this.#near.to, this.#after.from] = this.#spanOf(core.stair!.box.min[along], core.stair!.box.max[along]);
      this.#served = this.#spanOf(core.served[0], core.served[1]);
    }
    if (!this.#served || this.#served[0] >= LEAST_END) {
      this.#reachOver(this.#start, this.#near, random.pick(pattern.start));
    }
    if (!this.#served || length - this.#served[1] >= LEAST_END) {
      this.#reachOver(this.#end, this.#after, random.pick(pattern.end));
    }
    for (const wet of task.wetBelow ?? []) this.#noteWetRoom(wet);
  }

  /** Whether the stair is of the shape that was asked for, and leaves rooms of a fair depth across the hall. */
  isFeasible(): boolean {
    if (this.#served) return true;
    const { depth } = this.#facingStair();
    return depth >= ROW_DEPTH.least && depth <= ROW_DEPTH.most &&
      (!this.#stair || this.#stair.stance in stancesFor(this.#task.needs));
  }

  /** Each bay goes to the emptiest of its zones. On a given body, a room that would crowd them all is left out. */
  dealRooms(): void {
    const crowding: WantedRoom[] = [];
    for (const { rooms, in: names } of this.#pattern.rooms) {
      // The row of a bedroom stands for all that are left.
      do {
        const bay = takeBay(rooms, this.#unplaced, this.#stair !== undefined, this.#random);
        if (!bay) break;
        const zone = bay === STAIR_BAY || bay.parts.includes(STAIR_BAY) ? this.#stair!.row : this.#zoneFor(bay, names);
        const mayGo = this.#task.body && bay.room && bay.room.worth < Infinity && names.length > 1;
        if (mayGo && this.#fillWith(zone, bay) * SQUEEZE.most > 1) crowding.push(bay.room!);
        else {
          zone.bays.push(bay);
          zone.wants = lengthWantedBy(zone);
        }
      } while (rooms === "bedroom");
    }
    this.#unplaced.push(...crowding);
    for (const row of this.#rows()) row.ends.splice(0, 2, ...row.ends.filter(({ bays }) => bays.length));
  }

  /** Makes the side with more rooms the deeper, and the body as long as they need. */
  sizeBody(): void {
    const row = this.#facingStair();
    const ratio = this.#lengthWanted(row) / this.#lengthWanted(row === this.#far ? this.#near : this.#far);
    const change = drawn(clamp(row.depth * ratio, ROW_DEPTH.usual[0], ROW_DEPTH.most - RIM)) - row.depth;
    for (const zone of [row, ...row.ends]) {
      zone.depth += change;
      zone.wants = lengthWantedBy(zone);
    }
    let length = this.#start.wants + this.#end.wants + this.#leastHall();
    for (const each of this.#rows()) {
      const least = this.#lengthWanted(each) - each.wants + sumOf(each.bays, ({ leastAlong }) => leastAlong) + 2 * RIM;
      length = Math.max(length, least, SQUEEZE.seeded * this.#lengthWanted(each));
    }
    length = Math.max(length, (this.#lengthWanted(this.#near) + this.#lengthWanted(this.#far)) / 2);
    const { areas, endWidth } = this.#task;
    const lengthFor = (area: number): number =>
      this.#along ? area / (this.#width() + endWidth) : area / this.#width() - endWidth;
    this.#far.to = this.#near.to = drawn(clamp(length, lengthFor(areas[0]), lengthFor(areas[1])));
  }

  layOut(): HouseSketch | undefined {
    const along = this.#along;
    const forward = this.#forward;
    const length = this.#far.to;
    const width = this.#width();
    const hall = this.#hallSpan();
    const body = this.#task.body ?? boxOn(along, 0, length, 0, width);
    const u0 = endOn(body, along, -forward);
    const v0 = endOn(body, across(along), this.#toNear);
    const boxAt = (from: number, to: number, low: number, high: number): Bounds2 =>
      boxOn(along, u0 + forward * from, u0 + forward * to, v0 - this.#toNear * low, v0 - this.#toNear * high);
    const nearEdge = this.#near.depth;
    const farEdge = width - this.#far.depth;
    const rooms: SketchedRoom[] = [];
    const free: Bounds2[] = [];
    let stair: HouseSketch["stair"];

    for (const end of [this.#start, this.#end]) {
      if (!end.bays.length) continue;
      const [from, to] = end === this.#start ? [0, hall[0]] : [hall[1], length];
      if (to - from < LEAST_FREE) return undefined;
      const low = this.#near.ends.includes(end) || this.#after.ends.includes(end) ? 0 : nearEdge;
      const box = boxAt(from, to, low, this.#far.ends.includes(end) ? width : farEdge);
      divideBay(bayOf(end.bays, false), box, { along, forward, outward: -this.#toNear }, rooms);
    }
    for (const row of this.#rows()) {
      const from = row.ends.includes(this.#start) ? hall[0] : row.from;
      const to = row.ends.includes(this.#end) ? hall[1] : row.to;
      const laid = this.#served
        ? this.#inBestOrder(row, from, to, hall)
        : this.#sized(row, sideBySide(row.bays), from, to);
      if (!laid) return undefined;
      const isFar = row === this.#far;
      const ways = { along, forward, outward: isFar ? -this.#toNear : this.#toNear };
      let at = from;
      for (let i = 0; i < laid.bays.length; i++) {
        const box = boxAt(at, at + laid.sizes[i], isFar ? farEdge : 0, isFar ? width : nearEdge);
        at += laid.sizes[i];
        if (laid.bays[i] !== STAIR_BAY) divideBay(laid.bays[i], box, ways, rooms);
        else {
          const first = Math.max(box.min[along], body.min[along] + RIM);
          const last = Math.min(box.max[along], body.max[along] - RIM);
          stair = { bay: { ...this.#stair!.bay, length: last - first }, from: first, side: ways.outward };
        }
      }
      if (to - at > SAME) free.push(boxAt(at, to, isFar ? farEdge : 0, isFar ? width : nearEdge));
    }
    return {
      body,
      along,
      hall: boxAt(hall[0], hall[1], nearEdge, farEdge),
      rooms,
      unplaced: this.#unplaced,
      free,
      stair,
    };
  }

  /** Lets an end reach over the `near` side, the `far` one, `both` or `none`. */
  #reachOver(end: PatternZone, near: PatternZone, sides: string): void {
    if (sides === "none") return;
    end.depth = this.#task.needs.hallWidth;
    for (const row of sides === "both" ? [near, this.#far] : [sides === "near" ? near : this.#far]) {
      row.ends.push(end);
      end.depth += row.depth;
    }
  }

  #noteWetRoom({ min, max }: Bounds2): void {
    const { low, high } = this.#task.core!;
    const span = this.#spanOf(min[this.#along], max[this.#along]);
    const isNear = min[1 - this.#along] + max[1 - this.#along] > low + high === this.#toNear > 0;
    const row = !isNear ? this.#far : span[0] < this.#near.to ? this.#near : this.#after;
    if (span[1] > row.from && span[0] < row.to) row.overWet.push(span);
  }

  #zoneFor(bay: RoomBay, names: readonly string[]): PatternZone {
    let best = this.#far;
    let least = Infinity;
    const offer = (zone: PatternZone): void => {
      if (zone.isEnd && (!zone.depth || (names.length > 1 && zone.bays.length))) return;
      const fill = names.length === 1 && zone.isEnd ? 0 : this.#fillWith(zone, bay);
      const hasFreePipes = bay.hasBath && zone.overWet.length > 0 && !zone.bays.some(({ hasBath }) => hasBath);
      const pull = hasFreePipes ? OVER_WET[zone === this.#far ? "far" : "near"] : 0;
      const cost = fill + FILL_SPREAD * this.#random.next() - pull;
      if (cost >= least) return;
      best = zone;
      least = cost;
    };
    for (const name of names) {
      offer(name === "near" ? this.#near : name === "far" ? this.#far : name === "start" ? this.#start : this.#end);
      if (name === "near" && this.#after !== this.#near) offer(this.#after);
    }
    return least === Infinity && names[0] === "near" && !this.#served ? this.#near : best;
  }

  /** How full a zone would be with another bay, where 1 is just full. */
  #fillWith(zone: PatternZone, bay: RoomBay): number {
    if (bay.leastAcross + RIM > zone.depth + SAME) return Infinity;
    if (zone.isEnd) return END_FILL * Math.max(1, bay.leastAlong * zone.depth / bay.area);
    const wants = this.#lengthWanted(zone) + lengthWanted(bay, zone.depth);
    return wants / Math.max(SAME, zone.to - zone.from);
  }

  /** Where the hall starts and ends. The rooms across its ends stretch as those beside it do. */
  #hallSpan(): Span {
    const length = this.#far.to;
    const start = Math.min(this.#endLength(this.#start), this.#served ? this.#served[0] : length);
    const end = Math.min(this.#endLength(this.#end), this.#served ? length - this.#served[1] : length);
    const lacking = Math.max(0, this.#leastHall() - (length - start - end));
    const share = lacking && lacking / (start + end);
    return [start * (1 - share), length - end * (1 - share)];
  }

  #endLength(end: PatternZone): number {
    if (!end.bays.length) return 0;
    let stretch = MOST_STRETCH;
    for (const row of this.#rows()) {
      if (!row.ends.includes(end)) continue;
      const stair = this.#stairIn(row);
      const own = (row.to - row.from - stair) / (this.#lengthWanted(row) - stair);
      // A row with no rooms cannot make up a difference.
      if (!row.wants && (own - 1) * end.wants < LEAST_END) return own * end.wants;
      stretch = Math.min(stretch, row.wants ? own : 1);
    }
    return Math.max(drawn(stretch * end.wants), Math.max(...end.bays.map(({ leastAlong }) => leastAlong)) + RIM);
  }

  /** The length of each bay of a row. The stair takes in a little that the rooms cannot use, and more is left free. */
  #sized(row: PatternZone, bays: readonly RoomBay[], from: number, to: number): SizedRow | undefined {
    const at = bays.indexOf(STAIR_BAY);
    const rims = Number(at === 0 && from === 0) + Number(at === bays.length - 1 && to === this.#far.to);
    const stair = at < 0 ? 0 : this.#stair!.bay.length + RIM * rims;
    const left = to - from - stair;
    if (left < sumOf(bays, ({ leastAlong }) => leastAlong) - SAME) return undefined;
    if (!row.wants) return { bays, sizes: [left < LEAST_FREE / 2 ? stair + left : stair] };
    const used = left > MOST_STRETCH * row.wants && left - row.wants > LEAST_FREE ? drawn(row.wants) : left;
    if (at < 0) return { bays, sizes: sharesOf(bays, used, true) };
    return { bays, sizes: sharesOf(bays.toSpliced(at, 1), used, true).toSpliced(at, 0, stair) };
  }

  /** An upper floor's row, in the order that best gives its rooms doors past the shaft, and its baths wet rooms below. */
  #inBestOrder(row: PatternZone, from: number, to: number, hall: Span): SizedRow | undefined {
    const { shaft, low } = this.#task.core!;
    const hasShaft = shaft && shaft.box.min[1 - this.#along] >= low === this.#toNear > 0 === (row !== this.#far);
    const blocked = hasShaft ? this.#spanOf(shaft.box.min[this.#along], shaft.box.max[this.#along]) : [to, to];
    let best: SizedRow | undefined;
    let least = Infinity;
    for (let i = 0; i < (row.bays.length > 1 ? ORDERS : 2) && least > 0; i++) {
      const laid = this.#sized(row, sideBySide(row.bays, this.#random), from, to);
      if (!laid) return undefined;
      let cost = 0;
      let at = from;
      laid.bays.forEach((bay, k) => {
        const start = Math.max(at, hall[0]);
        const end = Math.min(at + laid.sizes[k], hall[1]);
        const frontage = Math.max(Math.min(end, blocked[0]) - start, end - Math.max(start, blocked[1]));
        if (bay.needsHall && frontage < DOORWAY + (start === 0 || end === this.#far.to ? RIM : 0)) cost += ORDERS;
        if (
          bay.hasBath &&
          !row.overWet.some((wet) => Math.min(wet[1], at + laid.sizes[k]) - Math.max(wet[0], at) > LEAST_FREE / 2)
        ) cost++;
        at += laid.sizes[k];
      });
      if (cost >= least) continue;
      best = laid;
      least = cost;
    }
    return least < ORDERS ? best : undefined;
  }

  #rows(): PatternZone[] {
    return this.#after === this.#near ? [this.#near, this.#far] : [this.#near, this.#after, this.#far];
  }

  #facingStair(): PatternZone {
    return this.#stair?.row === this.#far ? this.#near : this.#far;
  }

  #stairIn(row: PatternZone): number {
    return this.#stair?.row === row ? this.#stair.bay.length : 0;
  }

  /** That of a row, with its stair and the ends that reach over it. */
  #lengthWanted(row: PatternZone): number {
    let length = row.wants + this.#stairIn(row);
    for (const end of row.ends) length += end.wants;
    return length;
  }

  #width(): number {
    return this.#near.depth + this.#task.needs.hallWidth + this.#far.depth;
  }

  /** The hall passes the shaft, and may end at an outside wall. */
  #leastHall(): number {
    const { hallLength, needs: { shaft } } = this.#task;
    return Math.max(hallLength + RIM, shaft ? shaft.length + INSIDE_WALL : 0);
  }

  /** A stretch of the hall's axis, as lengths from the start of the hall. */
  #spanOf(from: number, to: number): Span {
    const start = endOn(this.#task.body!, this.#along, -this.#forward);
    return this.#forward > 0 ? [from - start, to - start] : [start - to, start - from];
  }
}

function emptyZone(isEnd: boolean): PatternZone {
  return { bays: [], depth: 0, wants: 0, isEnd, ends: [], from: 0, to: 0, overWet: [] };
}

function lengthWantedBy({ bays, depth, isEnd }: PatternZone): number {
  let length = 0;
  for (const bay of isEnd && bays.length > 1 ? [bayOf(bays, false)] : bays) length += lengthWanted(bay, depth);
  return length;
}

/** The bays of a row, and the parts of those that lie along it. With `random`, they are shuffled and turned round. */
function sideBySide(bays: readonly RoomBay[], random?: Random): RoomBay[] {
  const row: RoomBay[] = [];
  for (const bay of bays) {
    const parts = bay.isAlong && bay.parts.length ? bay.parts : [bay];
    const turned = random?.chance(0.5) ? parts.toReversed() : parts;
    if (random?.chance(0.5)) row.unshift(...turned);
    else row.push(...turned);
  }
  return row;
}
