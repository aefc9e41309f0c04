import { clamp } from "../../geometry/clamp.ts";
import { largestBox, type Slice, slicesOf, slicesWithout } from "../../geometry/inner_box.ts";
import { type Bounds2, boundsMeet, distanceToRing, edgesOf, EVERYWHERE, type Polygon } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { cheapest, flatMap, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import {
  across,
  type Axis,
  beyond,
  boxArea,
  boxOn,
  type BoxSide,
  endOn,
  middleOn,
  overlaps,
  pointOn,
  reach,
  RIM,
  SAME,
  sharedSide,
  sidesOf,
  sizeOn,
} from "./boxes.ts";
import type { HouseCore } from "./core.ts";
import {
  DOORWAY,
  doorwayBetween,
  type Facade,
  type FloorFrame,
  type FloorLayout,
  type HouseRoom,
  type Vacancy,
} from "./floor.ts";
import { type FloorKind, HALL, typeOf } from "./program.ts";

/** What one floor is laid out in. */
export interface FloorTask {
  readonly kind: FloorKind;
  readonly outline: Polygon;
  readonly core: HouseCore;
  /** The least length of its hall. */
  readonly hallLength: number;
  readonly garage: Bounds2 | undefined;
  /** The parts of the floor below whose roofs stand against it. */
  readonly lowParts: readonly Bounds2[];
  readonly wetBelow: FloorFrame["wetBelow"];
}

interface HallStrip {
  readonly along: Axis;
  readonly box: Bounds2;
}

const GARAGE = typeOf("garage");
// m from the end of a hall to the outside, for the rooms that lie across it.
const END_ROOMS = { least: 2.1, day: [3.2, 6], openPlan: [4, 7.5], night: [2.7, 4.2] } as const;
const SHARES = { throughHall: 0.5, longerHall: 0.4, branch: 0.6 };
const ROOM_FOR_A_DOOR = DOORWAY + 0.1; // m of hall past the core
const NARROWEST = 1.1; // m. A thinner rectangle holds no room, and joins the one beside it.
const ROOMY = 2.6; // m. A narrower rectangle counts for less when the floor is divided.
// m from a hall that the rooms beside it reach, and m² beyond that for which the hall gets a branch.
const REACH = { depth: 5.4, night: 9, day: 22 };
const FAR_ROOM = 3; // m that a branch leaves for the room at its end.
const BRANCH_COST = 0.3; // For each metre of a branch, where a metre between its end and its aim costs 1.
const MOST_BRANCHES = 24;

/** Draws the halls of a floor, and divides the rest of it into rectangles for rooms. */
export function drawHalls(task: FloorTask, random: Random): FloorLayout {
  const { outline, core, garage, wetBelow } = task;
  const { stair, shaft } = core;
  const notches = [...shaft ? [shaft.box] : [], ...stair?.isNotch ? [stair.box] : []];
  const frame = { outline, notches, wetBelow };
  const halls = [mainHall(task, random)];
  const fixed = [...stair && !stair.isNotch ? [stair.box] : [], ...garage ? [garage] : []];
  const whole = fixed.reduce(slicesWithout, slicesOf(outline));
  const caps = [-1, 1].map((way) => endRegion(core, halls[0].box, way, random));
  let boxes = divided(whole, halls, caps);
  for (let i = 0; i < MOST_BRANCHES; i++) {
    const branch = branchFor(task, frame, halls, boxes, [...fixed, ...notches], random);
    if (!branch) break;
    halls.push(branch);
    boxes = divided(whole, halls, caps);
  }
  const all = [...boxes, ...halls.map(({ box }) => box), ...fixed];
  const room = (type: HouseRoom["type"], box: Bounds2): HouseRoom => (
    { type, box, alcoves: [], facades: facadesOf(box, all, outline, task.lowParts), parent: -1 }
  );
  return {
    frame,
    halls: halls.map(({ along }) => along),
    rooms: [...halls.map(({ box }) => room(HALL, box)), ...garage ? [room(GARAGE, garage)] : []],
    vacancies: boxes.map((box) => ({ box, facades: facadesOf(box, all, outline, task.lowParts), cost: 0, holds: 0 })),
    cost: 0,
  };
}

/** What lies around the body of a house on one floor. */
export interface Surroundings {
  readonly outline: Polygon;
  /** Those of the body. */
  readonly facades: readonly Facade[];
  readonly garage: readonly HouseRoom[];
  /** Its wings, and what else is left of the floor. */
  readonly vacancies: readonly Vacancy[];
}

/** Divides what lies outside the body into rectangles. */
export function surroundingsOf(
  outline: Polygon,
  body: Bounds2,
  garage: Bounds2 | undefined,
  lowParts: readonly Bounds2[],
): Surroundings {
  const fixed = garage ? [body, garage] : [body];
  const boxes = divided(fixed.reduce(slicesWithout, slicesOf(outline)), [], []);
  const facades = (box: Bounds2): Facade[] => facadesOf(box, [...fixed, ...boxes], outline, lowParts);
  return {
    outline,
    facades: facades(body),
    garage: fixed.slice(1).map((box) => ({ type: GARAGE, box, alcoves: [], facades: facades(box), parent: -1 })),
    vacancies: boxes.map((box) => ({ box, facades: facades(box), cost: 0, holds: 0 })),
  };
}

/** Day rooms lie across the ends of a short hall. One between bedrooms may run through, and is trimmed later. */
function mainHall({ kind, core, hallLength }: FloorTask, random: Random): HallStrip {
  const { along, low, high, run, served } = core;
  const dayEnd = random.pick([0, 1]);
  const ends = [0, 1].map((end) => {
    const way = end ? 1 : -1;
    const left = way * (run[end] - served[end]);
    if (left < END_ROOMS.least) return run[end];
    const isNight = kind === "night" || (kind === "bungalow" && end !== dayEnd);
    if ((isNight || left < END_ROOMS.day[0]) && random.chance(SHARES.throughHall)) return run[end];
    const [least, most] = END_ROOMS[isNight ? "night" : kind === "bungalow" ? "openPlan" : "day"];
    const extra = left - random.between(least, most);
    if (extra >= DOORWAY) return served[end] + way * Math.round(10 * extra) / 10;
    const isLonger = left - DOORWAY - RIM >= (isNight ? least : END_ROOMS.least) &&
      (isNight || random.chance(SHARES.longerHall));
    return served[end] + (isLonger ? way * ROOM_FOR_A_DOOR : 0);
  });
  const least = Math.max(hallLength, 2 * DOORWAY);
  // A hall that is too short grows at its roomier end, and then at the other.
  for (const end of run[1] - ends[1] > ends[0] - run[0] ? [1, 0] : [0, 1]) {
    const lacking = Math.max(0, least - (ends[1] - ends[0]));
    ends[end] = clamp(ends[end] + (end ? lacking : -lacking), run[0], run[1]);
  }
  return { along, box: boxOn(along, ends[0], ends[1], low, high) };
}

/** Where the rooms across one end of the hall lie: over the whole width, or to one side of it. */
function endRegion({ along, low, high }: HouseCore, hall: Bounds2, way: number, random: Random): Bounds2 {
  const past = beyond(EVERYWHERE, along, endOn(hall, along, way), way);
  const side = random.pick([-1, 0, 1]);
  return side ? beyond(past, across(along), side > 0 ? low : high, side) : past;
}

/** The floor around the halls as rectangles: first the largest in each of `regions`, and then the largest left. */
function divided(whole: readonly Slice[], halls: readonly HallStrip[], regions: readonly Bounds2[]): Bounds2[] {
  let slices = halls.reduce((left, { box }) => slicesWithout(left, box), whole);
  const boxes: Bounds2[] = [];
  for (let i = 0;; i++) {
    const box = largestBox(slices, ROOMY, regions[i]);
    if (Math.min(sizeOn(box, 0), sizeOn(box, 1)) < NARROWEST) {
      if (i >= regions.length) return boxes;
      continue;
    }
    boxes.push(box);
    slices = slicesWithout(slices, box);
  }
}

/** A hall that leaves another at a right angle, toward the floor that lies furthest from any door. */
function branchFor(
  { kind, outline, core }: FloorTask,
  frame: FloorFrame,
  halls: readonly HallStrip[],
  boxes: readonly Bounds2[],
  obstacles: readonly Bounds2[],
  random: Random,
): HallStrip | undefined {
  const enough = kind === "night" ? REACH.night : REACH.day;
  const remote = flatMap(boxes, (box) => {
    const part = remotePart(box, halls, frame);
    return part && boxArea(part) >= enough && Math.min(sizeOn(part, 0), sizeOn(part, 1)) >= ROOMY ? [part] : [];
  }).sort((a, b) => boxArea(b) - boxArea(a));
  if (!remote.length || (sumOf(remote, boxArea) < 2 * enough && !random.chance(SHARES.branch))) return undefined;
  const width = core.high - core.low;
  for (const target of remote) {
    const gapTo = (box: Bounds2): number =>
      sumOf([0, 1] as const, (axis) => {
        const middle = middleOn(target, axis);
        return Math.max(0, box.min[axis] - middle, middle - box.max[axis]);
      });
    const nearest = Math.min(...halls.map(({ box }) => gapTo(box)));
    const branches = flatMap(halls, (hall) => {
      const { along, box } = hall;
      const other = across(along);
      const way = Math.sign(middleOn(target, other) - middleOn(box, other)) || 1;
      const start = endOn(box, other, way);
      const beside = [target.min[along] + RIM, target.max[along] - RIM - width];
      const aimed = sizeOn(target, along) > 2 * FAR_ROOM + width ? [middleOn(target, along) - width / 2] : beside;
      const past = flatMap(obstacles, ({ min, max }) => [min[along] - width, max[along]]);
      return flatMap([...aimed, ...past], (wish, i) => {
        const from = clamp(wish, box.min[along], box.max[along] - width);
        const wall = reach(outline, other, start, way, from - RIM, from + width + RIM);
        const wanted = Math.max(way * (endOn(target, other, way) - start), way * (middleOn(target, other) - start));
        const length = Math.min(wanted - FAR_ROOM, way * (wall - start) - RIM);
        const strip = boxOn(other, start, start + way * length, from, from + width);
        const isBlocked = length < DOORWAY || obstacles.some((obstacle) => overlaps(obstacle, strip)) ||
          halls.some((each) => each !== hall && boundsMeet(each.box, strip, DOORWAY) && each.along === other) ||
          halls.some((each) => overlaps(each.box, strip));
        if (isBlocked || gapTo(strip) > nearest - DOORWAY) return [];
        return [{
          along: other,
          box: strip,
          cost: gapTo(strip) + BRANCH_COST * length + Number(i >= aimed.length) + random.next(),
        }];
      });
    });
    const best = cheapest(branches, ({ cost }) => cost);
    if (best) return best;
  }
}

/** The part of a rectangle that rooms along the halls would not reach. */
function remotePart(box: Bounds2, halls: readonly HallStrip[], frame: FloorFrame): Bounds2 | undefined {
  let part = box;
  for (const hall of halls) {
    const door = doorwayBetween(box, hall.box, frame);
    if (!door) continue;
    const inward = across(door.along);
    const before = door.from - part.min[door.along];
    const after = part.max[door.along] - door.to;
    const parts = [
      beyond(part, inward, door.at - door.out * REACH.depth, -door.out),
      before > after
        ? beyond(part, door.along, door.from - REACH.depth, -1)
        : beyond(part, door.along, door.to + REACH.depth, 1),
    ].filter((each) => sizeOn(each, 0) > 0 && sizeOn(each, 1) > 0 && boxArea(each) <= boxArea(part));
    if (!parts.length) return undefined;
    part = cheapest(parts, (each) => -boxArea(each))!;
  }
  return part;
}

/** The stretches of a rectangle's sides that no other rectangle hides from the outside. */
function facadesOf(box: Bounds2, all: readonly Bounds2[], outline: Polygon, lowParts: readonly Bounds2[]): Facade[] {
  const shared = flatMap([...all, ...lowParts], (other) => {
    const side = sharedSide(box, other);
    return side ? [side] : [];
  }).sort((a, b) => a.from - b.from);
  const free: BoxSide[] = [];
  for (const { along, at, from: start, to: end, out } of sidesOf(box)) {
    let from = start;
    for (const side of shared) {
      if (side.along !== along || side.out !== out) continue;
      if (side.from > from + SAME) free.push({ along, at, from, to: side.from, out });
      from = side.to;
    }
    if (end > from + SAME) free.push({ along, at, from, to: end, out });
  }
  const edges = free.length ? edgesOf(outline) : [];
  const covered = flatMap(lowParts, (part): Facade[] => {
    const side = sharedSide(box, part);
    return side ? [{ ...facadeFacing(side), faces: "roof" }] : [];
  });
  const open = flatMap(free, (side): Facade[] => {
    const { along, at, from, to, out } = side;
    const outward = pointOn(along, 0, out);
    const gapAt = (share: number): number =>
      rayLength(pointOn(along, from + share * (to - from), at - out * RIM), outward, edges) - RIM;
    const middle = (from + to) / 2;
    const wall = at + out * gapAt(0.5);
    const way = boxOn(along, middle - RIM, middle + RIM, at, wall);
    if (Math.abs(wall - at) > SAME && all.some((other) => overlaps(other, way))) return [];
    const isCourtyard = outline.holes.length > 0 && distanceToRing(outline.outer, pointOn(along, middle, wall)) > RIM;
    const gaps = [Math.min(gapAt(0.1), ROOMY), Math.min(gapAt(0.9), ROOMY)] as const;
    return [{ along, at, from, to, out, faces: isCourtyard ? "courtyard" : facadeFacing(side).faces, gaps }];
  });
  return [...open, ...covered];
}

/** A side that lies on the outer edge of a house. */
export function facadeFacing({ along, at, from, to, out }: BoxSide): Facade {
  return { along, at, from, to, out, faces: along === 1 ? "side" : out < 0 ? "street" : "garden", gaps: [0, 0] };
}
