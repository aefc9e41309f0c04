import type { Bounds2 } from "../../geometry/polygon.ts";
import { cheapest, flatMap, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { isWet } from "../../model/uses.ts";
import type { Span } from "../block/axes.ts";
import { INSIDE_WALL } from "../plan.ts";
import { misfit } from "../rooms/score.ts";
import {
  across,
  boxArea,
  boxPolygon,
  gapBetween,
  lengthOn,
  middleOn,
  overlaps,
  RIM,
  SAME,
  sharedSide,
  sidesOf,
  sizeOn,
} from "./boxes.ts";
import { type HouseCore, placeStair, shaftAt } from "./core.ts";
import { DOORWAY, doorwayBetween, type FloorFrame, type FloorLayout, type HouseRoom, measureBox } from "./floor.ts";
import { facadeFacing, type Surroundings } from "./halls.ts";
import type { AnnexHosts } from "./outline.ts";
import { drawSketch, type HouseSketch, type SketchTask } from "./patterns.ts";
import { apartCost, sitingCost } from "./place_rooms.ts";
import { areaWanted, HALL, type HouseRoomType, typeOf, type WantedRoom } from "./program.ts";

/** A floor to fill from a pattern. */
export interface PatternTask extends SketchTask {
  /** What lies around the body, where the outline is known. */
  readonly around: Surroundings | undefined;
  /** The m² of its wings. */
  readonly wingArea: number;
  /** Whether a garage will be built against it. */
  readonly awaitsGarage: boolean;
  /** Whether the floor above wants an en-suite as well as a bathroom. */
  readonly awaitsEnsuite: boolean;
}

/** A floor whose body a pattern has filled. */
export interface PatternFloor {
  readonly sketch: HouseSketch;
  readonly core: HouseCore;
  readonly layout: FloorLayout;
  /** The rooms that were kept for the wings. */
  readonly held: readonly WantedRoom[];
  /** Its cost, with what the unplaced rooms and the free floor are likely to add. */
  readonly outlook: number;
}

const GARAGE = typeOf("garage");
// For a seeded wing that no wanted room would fill.
const FAMILY_ROOM: WantedRoom = { type: typeOf("familyRoom"), worth: 1.5 };
const MOST_DRAWS = { inAll: 20, inVain: 9 }; // Where the first draws all fail, the floor below is to blame.
// The cost at which a draw is good enough, and how much each further draw eases that.
const GOOD = { cost: 4.8, easing: 0.45 };
// The chance that a room of each kind goes into a wing, and the share of its floor that they fill.
const FOR_WINGS = {
  chances: { dining: 0.5, bedroom: 0.3, kitchen: 0.15, office: 0.6, ensuite: 0.5, walkIn: 0.5, utility: 0.4 },
  leastFill: 0.62,
  mostFill: 1.2,
};
// On the scale of `misfit`.
const COSTS = {
  /** For a stair beside the hall, which leaves the floor above a row too shallow for bedrooms. */
  narrowUpstairs: 3.5,
  /** For wet rooms on one side of the hall only, over which a bathroom and an en-suite seldom both fit. */
  oneWetSide: 4.5,
  /** For a garage along a row of rooms, whose roof leaves the middle ones above without a window. */
  garageBesideRow: 1.5,
  freePerM2: 0.3,
  sliver: 1.5,
  shaftFromStairPerMetre: 0.4,
  shaftOverDoor: 3,
  shaftInSmallRoom: 1,
  /** For an annex that no fitting room leads into, and for one that takes the front door's wall. */
  noWayIn: 5,
  overEntrance: 8,
};
const SMALL_ROOM = 12; // m². The shaft spoils a smaller room.
const GARAGE_REACH = 5.5; // m along the end wall, from the front.

/** Draws patterns for a floor until one is good enough, and returns the best. */
export function fromPattern(
  task: PatternTask,
  wanted: readonly WantedRoom[],
  random: Random,
): PatternFloor | undefined {
  let best: PatternFloor | undefined;
  for (let i = 0; i < MOST_DRAWS[best || !task.core ? "inAll" : "inVain"]; i++) {
    if (best && best.outlook <= GOOD.cost + GOOD.easing * i) break;
    const held = task.wingArea ? forWings(wanted, task, random) : [];
    const sketch = drawSketch(task, wanted.filter((room) => !held.includes(room)), random);
    best = (sketch && judged(task, sketch, held, best?.outlook ?? Infinity, random)) ?? best;
  }
  return best;
}

/** Judges the place of an annex by the windows that it takes from a floor's rooms, and by its way in. */
export function hostsOf({ layout: { rooms, frame }, held }: Pick<PatternFloor, "layout" | "held">): AnnexHosts {
  const costOf: AnnexHosts["costOf"] = (box, role) => {
    const types = role === "garage" ? [GARAGE] : held.map(({ type }) => type);
    let cost = Math.min(COSTS.noWayIn, ...types.map((type) => entryCost(type, box, rooms, frame)));
    for (const { type, box: own, facades } of rooms) {
      const hidden = sharedSide(own, box);
      if (!hidden) continue;
      const lit = sumOf(facades, (facade) => lengthOn(own, facade)) - (hidden.to - hidden.from);
      if (lit < type.size.leastWidth) cost += type.size.daylight;
      if (type.kind === "entrance" && (hidden.along === 0 || lit < type.size.leastWidth)) cost += COSTS.overEntrance;
    }
    return cost;
  };
  return { costOf, boxes: rooms.map(({ box }) => box) };
}

/** A pattern's floor with the wings and the garage that were built around it. */
export function withSurroundings(
  { layout }: PatternFloor,
  around: Surroundings,
): FloorLayout {
  const { frame, vacancies } = layout;
  const { outline, facades } = around;
  const rooms = layout.rooms.map((room) => ({ ...room, facades }));
  const sizeCost = (all: readonly HouseRoom[]): number =>
    sumOf(all.slice(1), ({ type, box, facades }) => misfit(measureBox(box, facades, frame.notches), type.size));
  return {
    ...layout,
    frame: { ...frame, outline },
    rooms: [...rooms, ...around.garage],
    vacancies: [...vacancies.map((vacancy) => ({ ...vacancy, facades })), ...around.vacancies],
    cost: layout.cost + sizeCost(rooms) - sizeCost(layout.rooms),
  };
}

/** The cost of the best door into a room in a rectangle. */
function entryCost(
  type: HouseRoomType,
  box: Bounds2,
  rooms: readonly HouseRoom[],
  frame: FloorFrame,
): number {
  let least = Infinity;
  for (const room of rooms) {
    if (doorwayBetween(box, room.box, frame)) least = Math.min(least, type.enteredFrom.get(room.type.kind) ?? Infinity);
  }
  return least + apartCost(type, box, rooms);
}

/** Draws the rooms that go into the wings.  */
function forWings(wanted: readonly WantedRoom[], { wingArea, around }: PatternTask, random: Random): WantedRoom[] {
  const held: WantedRoom[] = [];
  for (const [kind, chance] of Object.entries(FOR_WINGS.chances)) {
    const room = wanted.find(({ type }) => type.kind === kind);
    if (room && random.chance(chance) && areaWanted([...held, room]) <= FOR_WINGS.mostFill * wingArea) held.push(room);
  }
  return around || areaWanted(held) >= FOR_WINGS.leastFill * wingArea ? held : [FAMILY_ROOM];
}

/** A sketch with its shaft and its doors, if it costs less than `toBeat`. */
function judged(
  task: PatternTask,
  sketch: HouseSketch,
  held: readonly WantedRoom[],
  toBeat: number,
  random: Random,
): PatternFloor | undefined {
  const { wetBelow, around } = task;
  const { body, along } = sketch;
  const facades = around?.facades ?? sidesOf(body).map(facadeFacing);
  const likely = upstairsCost(task, sketch) +
    sumOf(sketch.unplaced, ({ worth }) => worth) +
    sumOf(sketch.free, (box) => COSTS.freePerM2 * boxArea(box) + (sizeOn(box, along) < DOORWAY ? COSTS.sliver : 0));
  // Most sketches fail by their sizes, which are the quickest to measure.
  const sizes = sketch.rooms.map(({ type, box }) => misfit(measureBox(box, facades, []), type.size));
  let cost = sumOf(sizes, (each) => each);
  if (!(cost + likely < toBeat)) return undefined;
  const core = task.core ?? coreOf(task, sketch, random);
  if (!core) return undefined;
  const frame = { outline: around?.outline ?? boxPolygon(body), notches: core.shaft ? [core.shaft.box] : [], wetBelow };
  const rooms = [{ type: HALL, box: sketch.hall }, ...sketch.rooms].map(({ type, box }): HouseRoom => (
    { type, box, alcoves: [], facades, parent: -1 }
  ));
  const vacancies = sketch.free.map((box) => ({ box, facades, cost: 0, holds: 0 }));
  const layout = { frame, halls: [along], rooms, vacancies, cost: 0 };
  sketch.rooms.forEach(({ type, box }, i) => {
    if (core.shaft && overlaps(box, core.shaft.box)) {
      cost += misfit(measureBox(box, facades, frame.notches), type.size) - sizes[i];
    }
    cost += sitingCost(layout, type, box, facades);
  });
  if (!(cost + likely < toBeat)) return undefined;
  cost += connect(rooms, frame);
  if (!(cost + likely < toBeat)) return undefined;
  const outlook = cost + likely + annexOutlook(task, body, layout, held);
  return outlook < toBeat ? { sketch, core, layout: { ...layout, cost }, held, outlook } : undefined;
}

/** What a ground floor's sketch is likely to cost the floor above. */
function upstairsCost(
  { kind, awaitsEnsuite, awaitsGarage }: PatternTask,
  { stair, rooms, along, hall }: HouseSketch,
): number {
  if (kind !== "day") return 0;
  const wetSides = rooms.filter(({ type }) => isWet(type.use))
    .map(({ box }) => middleOn(box, across(along)) > middleOn(hall, across(along)));
  const hasBoth = wetSides.includes(true) && wetSides.includes(false);
  return (awaitsGarage && along === 1 ? COSTS.garageBesideRow : 0) + (stair!.bay.sideways ? COSTS.narrowUpstairs : 0) +
    (awaitsEnsuite && !hasBoth ? COSTS.oneWetSide : 0);
}

/** What it is likely to cost to reach the garage and the rooms in the wings. */
function annexOutlook(
  { around, awaitsGarage }: PatternTask,
  body: Bounds2,
  layout: FloorLayout,
  held: readonly WantedRoom[],
): number {
  const { rooms, frame } = layout;
  const { min, max } = body;
  const wings = around?.vacancies.map(({ box }) => box) ?? [{ min: [min[0], max[1]], max: [max[0], Infinity] }];
  const cost = sumOf(
    held,
    ({ type, worth }) =>
      Math.min(Math.max(worth, COSTS.noWayIn), ...wings.map((box) => entryCost(type, box, rooms, frame))),
  );
  if (!awaitsGarage) return cost;
  const { costOf } = hostsOf({ layout, held });
  const left = costOf({ min: [-Infinity, min[1]], max: [min[0], min[1] + GARAGE_REACH] }, "garage");
  return cost + Math.min(left, costOf({ min: [max[0], min[1]], max: [Infinity, min[1] + GARAGE_REACH] }, "garage"));
}

/** Gives the rooms their parents, as in a minimum spanning tree from the hall, and returns its cost. */
function connect(rooms: HouseRoom[], frame: FloorFrame): number {
  const costs = rooms.map(() => Infinity);
  const parents = rooms.map(() => -1);
  const waiting = rooms.map((_, i) => i).slice(1);
  let total = 0;
  for (let last = 0; waiting.length;) {
    for (const i of waiting) {
      if (!sharedSide(rooms[i].box, rooms[last].box)) continue;
      const cost = rooms[i].type.enteredFrom.get(rooms[last].type.kind) ?? Infinity;
      if (cost >= costs[i] || !doorwayBetween(rooms[i].box, rooms[last].box, frame)) continue;
      costs[i] = cost;
      parents[i] = last;
    }
    const next = cheapest(waiting, (i) => costs[i]);
    if (next === undefined) return Infinity;
    waiting.splice(waiting.indexOf(next), 1);
    rooms[next] = { ...rooms[next], parent: parents[next] };
    total += costs[next];
    last = next;
  }
  return total;
}

/** The core of a ground floor's sketch. The shaft takes the corner of a room, near the stair. */
function coreOf({ needs, kind }: PatternTask, sketch: HouseSketch, random: Random): HouseCore | undefined {
  const { body, along, hall, rooms, stair: place } = sketch;
  const other = across(along);
  const run: Span = [body.min[along], body.max[along]];
  const line = { along, low: hall.min[other], high: hall.max[other], run };
  const first = Math.max(hall.min[along], run[0] + RIM);
  const last = Math.min(hall.max[along], run[1] - RIM);
  const stair = place && placeStair({ ...line, run: [first, last] }, body, place.bay, place.from, place.side, 0);
  if (stair && (stair.served[0] < first - SAME || stair.served[1] > last + SAME)) return undefined;
  const middle = (first + last) / 2;
  if (!needs.shaft) return { ...line, served: stair?.served ?? [middle, middle], stair, cost: 0 };
  const length = needs.shaft.length + INSIDE_WALL;
  const places = flatMap(rooms, ({ type, box }) => {
    const side = sharedSide(hall, box);
    if (side?.along !== along || type.use === "hall") return [];
    const start = Math.max(side.from, first);
    const end = Math.min(side.to, last);
    const cost = (end - start < length + DOORWAY && type.enteredFrom.get("hall") === 0 ? COSTS.shaftOverDoor : 0) +
      (boxArea(box) < SMALL_ROOM && type.enteredFrom.has("hall") ? COSTS.shaftInSmallRoom : 0);
    return flatMap([start, end - length], (from) => {
      if (from < first - SAME || from + length > last + SAME) return [];
      const shaft = shaftAt(line, body, needs.shaft!, from, side.out);
      if (stair && overlaps(shaft.box, stair.box)) return [];
      const apart = kind === "bungalow" ? Math.abs(from + length / 2 - middle) / 2 : gapBetween(shaft.box, stair!.box);
      return [{ shaft, from, cost: cost + COSTS.shaftFromStairPerMetre * apart + random.next() }];
    });
  });
  const best = cheapest(places, ({ cost }) => cost);
  if (!best) return undefined;
  const ends = [...stair?.served ?? [], best.from, best.from + length];
  return { ...line, served: [Math.min(...ends), Math.max(...ends)], stair, shaft: best.shaft, cost: 0 };
}
