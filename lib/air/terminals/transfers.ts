import { type Box, boxOutline } from "../../geometry/frame.ts";
import { interiorOf } from "../../geometry/interior.ts";
import { centroidOf, depthInside } from "../../geometry/polygon.ts";
import { spiralAround } from "../../geometry/spiral.ts";
import { along2, direction2, distance2, dot2, heading2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Transfer } from "../../model/air.ts";
import type { Building, Space } from "../../model/building.ts";
import type { Hole } from "../../model/fabric.ts";
import { cheapestFirst, flatMap, listOf, sumOf } from "../../model/lists.ts";
import { isWet } from "../../model/uses.ts";
import { boxBlocker } from "../../solids/obstacles.ts";
import type { AirPassage } from "../../systems/design.ts";
import { type JobSite, occupy, type StoreyLayout } from "../layout.ts";
import { boxAt } from "./place.ts";

type PlacedTransfer = StoreyLayout["transfers"][number];

const VELOCITY = { wall: 1.5, ceiling: 1.2, void: 2.5 } as const; // m/s, over the whole face.
const WIDEST = 1; // m
// Ever smaller grilles, down to slots that fit under a beam or over a tall door. `speed` multiplies the velocity. A
// whole grille is tried in every shape first, because the first of two halves may take the only place.
const SHAPES = [
  { mostHeight: Infinity, speed: 1 },
  { mostHeight: 0.15, speed: 1.3 },
  { mostHeight: Infinity, speed: 1.6 },
  { mostHeight: 0.2, speed: 1.6 },
  { mostHeight: 0.15, speed: 1.6 },
  { mostHeight: 0.1, speed: 1.6 },
  { mostHeight: 0.06, speed: 1.6 },
];
const SIZES = [1, 2, 4, 8].flatMap((parts) => SHAPES.map((shape) => ({ parts, ...shape })));
const CEILING_SIDES = [0.3, 0.595]; // m
const PROUD = 0.01; // m by which a grille stands out of its wall or ceiling.
const CLEARANCE = 0.01; // m between a grille and its hole.
const BEFORE = 0.1; // m that are free on both sides.
const FROM_SUPPLY = 1.5; // m that a return grille keeps from a supply outlet, where the room allows.
const UNDER_CEILING = [0.08, 0.03, 0.3, 0.65, 1, 1.35]; // m to the top of a grille in a wall, the best first.
const STEP = 0.15; // m between the places that are tried.

/** Places the grilles for some air. `check` reports a room whose grilles do not all find a place. */
export function placeTransfers(job: JobSite, layout: StoreyLayout, passage: AirPassage): PlacedTransfer[] {
  const { survey } = job;
  // Rooms that are open to each other share their air, so a wall between any two of them will do, but for
  // those of a stair, whose flights run along them.
  const openTo = (id: string): Set<string> => {
    const rooms = new Set([id]);
    for (const room of rooms) {
      for (const { kind, beyond } of survey.openingsOf(survey.space(room)!)) {
        const other = kind === "window" || kind === "door" ? undefined : survey.space(beyond);
        if (other && other.use !== "stair") rooms.add(other.id);
      }
    }
    return rooms;
  };
  if (passage.mount === "void") return placeOverWalls(job, layout, passage);
  if (passage.mount === "ceiling") return placeInCeilings(job, layout, passage, openTo);
  const placed: PlacedTransfer[] = [];
  for (const from of openTo(passage.from)) {
    for (const to of openTo(passage.to)) {
      const flow = passage.flow - flowOf(placed);
      if (flow < 1e-9) return placed;
      placed.push(...placeBetween(job, layout, { ...passage, from, to, flow }));
    }
  }
  return placed;
}

// Where ducts fill the wall between two voids, the air goes round through the void of a room that lies beside both.
function placeOverWalls(job: JobSite, layout: StoreyLayout, passage: AirPassage): PlacedTransfer[] {
  const { survey, undo } = job;
  const placed = placeBetween(job, layout, passage);
  let flow = passage.flow - flowOf(placed);
  const besideOf = (id: string): (string | undefined)[] =>
    survey.wallsOf(survey.space(id)!).filter(({ fireRating }) => fireRating === undefined)
      .map(({ left, right }) => left === id ? right : left);
  for (const via of flow < 1e-9 ? [] : new Set(besideOf(passage.from))) {
    const room = survey.space(via);
    if (flow < 1e-9 || !room?.voidDepth || isWet(room.use) || !besideOf(room.id).includes(passage.to)) continue;
    const takeBack = undo.checkpoint();
    const into = placeBetween(job, layout, { ...passage, to: room.id, flow });
    const onward = into.length ? placeBetween(job, layout, { ...passage, from: room.id, flow: flowOf(into) }) : [];
    if (flowOf(onward) < flowOf(into) - 1e-9) takeBack();
    else {
      placed.push(...into, ...onward);
      flow -= flowOf(into);
    }
  }
  return placed;
}

// Where ducts fill a corridor's void, its air goes up in a room that is open to it, and comes back over the wall.
function placeInCeilings(
  job: JobSite,
  layout: StoreyLayout,
  passage: AirPassage,
  openTo: (id: string) => Iterable<string>,
): PlacedTransfer[] {
  const placed = placeBetween(job, layout, passage);
  let flow = passage.flow - flowOf(placed);
  for (const from of flow < 1e-9 ? [] : openTo(passage.from)) {
    if (flow < 1e-9 || from === passage.from || !job.survey.space(from)!.voidDepth) continue;
    const overWall = placeBetween(job, layout, { mount: "void", from, to: passage.from, flow });
    const grilles = overWall.length
      ? placeBetween(job, layout, { mount: "ceiling", from, to: from, flow: flowOf(overWall) })
      : [];
    placed.push(...overWall, ...grilles);
    flow -= flowOf(grilles);
  }
  return placed;
}

function flowOf(transfers: readonly PlacedTransfer[]): number {
  return sumOf(transfers, ({ flow }) => flow);
}

// A large grille may take the place that two smaller ones would have shared, so each size is tried as the largest.
function placeBetween(job: JobSite, layout: StoreyLayout, passage: AirPassage): PlacedTransfer[] {
  const takeBack = job.undo.checkpoint();
  let best = { first: 0, flow: 0 };
  for (let first = 0; first < SHAPES.length; first++) {
    const placed = placeFrom(first, job, layout, passage);
    const flow = flowOf(placed);
    if (flow > passage.flow - 1e-9) return placed;
    if (!flow) break;
    if (flow > best.flow) best = { first, flow };
    takeBack();
  }
  return placeFrom(best.first, job, layout, passage);
}

// What finds no place at the size `first` is shared among smaller grilles.
function placeFrom(first: number, job: JobSite, layout: StoreyLayout, passage: AirPassage): PlacedTransfer[] {
  const { mount, from, to, flow } = passage;
  const room = job.survey.space(from)!;
  const other = job.survey.space(to)!;
  const area = flow / VELOCITY[mount];
  const highest = mount === "void" ? Math.min(0.4, room.voidDepth - 0.15) : area > 0.12 ? 0.3 : 0.2;
  const fewest = Math.ceil(area / (mount === "ceiling" ? CEILING_SIDES[1] ** 2 : WIDEST * highest));
  const placed: PlacedTransfer[] = [];
  let left = flow;
  for (const { parts, mostHeight, speed } of SIZES.slice(first)) {
    const share = flow / fewest / parts;
    const height = Math.min(highest, mostHeight);
    const face = share / VELOCITY[mount] / speed;
    while (left > 1e-9) {
      const found = mount === "ceiling"
        ? inCeiling(job, layout, room, face)
        : inWall(job, room, other, mount, Math.max(0.2, Math.ceil(face / height * 20) / 20), height);
      if (!found) break;
      placed.push({ storey: room.storey, mount, from, to, flow: share, ...found });
      left -= share;
    }
  }
  return placed;
}

/** The holes of some transfer grilles. */
export function transferHoles({ walls }: Building, transfers: readonly Transfer[]): Hole[] {
  const hosts = new Map(transfers.length ? walls.map((wall) => [wall.id, wall]) : []);
  return transfers.map(({ id, mount, host, body: { centre, size, angle } }): Hole => {
    const width = size[0] + 2 * CLEARANCE;
    if (mount === "ceiling") {
      return { id: `hole-${id}`, kind: "plate", host, outline: boxOutline({ centre, size: [width, width, 0], angle }) };
    }
    const { from, to, base } = hosts.get(host)!;
    const offset = dot2(sub2(flatten(centre), from), direction2(from, to));
    const height = size[2] + 2 * CLEARANCE;
    return { id: `hole-${id}`, kind: "wall", host, offset, width, sill: centre[2] - height / 2 - base, height };
  });
}

function inWall(
  job: JobSite,
  room: Space,
  other: Space,
  mount: "wall" | "void",
  width: number,
  height: number,
): Pick<PlacedTransfer, "host" | "body"> | undefined {
  const { survey, obstacles } = job;
  const ceiling = survey.floorOf(room) + Math.min(room.height, other.height);
  const tops = mount === "void"
    ? [ceiling + room.voidDepth - 0.05, ceiling + height + 0.08]
    : UNDER_CEILING.map((drop) => ceiling - drop);
  const door = survey.openingsOf(room).find(({ beyond }) => beyond === other.id)?.at ?? centroidOf(room.outline.outer);
  const spots = flatMap(
    survey.wallsOf(room).filter(({ left, right }) => left === other.id || right === other.id),
    (wall) => {
      const spare = distance2(wall.from, wall.to) - width - 0.1;
      const along = direction2(wall.from, wall.to);
      const offsets = [
        dot2(sub2(door, wall.from), along) - width / 2 - 0.05,
        ...listOf(Math.floor(spare / STEP) + 1, (i) => i * STEP),
      ];
      return offsets.filter((offset) => offset >= 0 && offset <= spare)
        .map((offset) => ({ wall, along, at: along2(wall.from, along, offset + width / 2 + 0.05) }));
    },
  );
  for (const top of tops) {
    for (const { wall, along, at } of cheapestFirst(spots, ({ at }) => distance2(at, door))) {
      const around = boxAt(at, along, width + 0.06, wall.thickness + 2 * BEFORE, top - height - 0.02, top + 0.02);
      if (obstacles.near(around).some(({ id, kind }) => id !== wall.id && kind !== "hatch")) continue;
      occupy(job, [boxBlocker("", "vent", around)]);
      return { host: wall.id, body: boxAt(at, along, width, wall.thickness + 2 * PROUD, top - height, top) };
    }
  }
}

function inCeiling(
  job: JobSite,
  { vents }: StoreyLayout,
  room: Space,
  area: number,
): Pick<PlacedTransfer, "host" | "body"> | undefined {
  const { survey, obstacles } = job;
  const ceiling = survey.ceilingOf(room);
  const side = CEILING_SIDES.find((each) => each * each >= area) ?? CEILING_SIDES[1];
  const axis = heading2(room.axis);
  const middle = centroidOf(room.outline.outer);
  const door = survey.openingsOf(room).find(({ kind }) => kind !== "window")?.at ?? middle;
  const supplies = vents.filter(({ space }) => space === room.id).map(({ at }) => flatten(at));
  const around = (at: Vec2): Box => boxAt(at, axis, side, side, ceiling!.top - 0.12, ceiling!.top + BEFORE);
  const interior = ceiling && interiorOf(ceiling.outline);
  const fits = (at: Vec2): boolean =>
    obstacles.near(around(at), 0.08).every(({ kind }) => kind === "ceiling") && interior!(at, side / 2 + 0.06);
  const start = depthInside(room.outline, middle) > 1 ? lerp2(door, middle, 0.35) : door;
  const at = ceiling &&
    (spiralAround(start, axis, 0.4, 4).find((at) =>
      supplies.every((each) => distance2(each, at) >= FROM_SUPPLY) && fits(at)
    ) ??
      spiralAround(start, axis, 0.2, 4).find(fits) ?? spiralAround(start, axis, 0.55, 13).find(fits));
  if (!at) return undefined;
  occupy(job, [boxBlocker("", "vent", around(at))]);
  return { host: ceiling.id, body: boxAt(at, axis, side, side, ceiling.top - ceiling.thickness - PROUD, ceiling.top) };
}
