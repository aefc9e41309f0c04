import { areaOf, edgesOf, type Polygon, ringEdges } from "../../geometry/polygon.ts";
import { rayLength, sharedStretches } from "../../geometry/segments.ts";
import { distance2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapestFirst, sumOf } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { OUTSIDE_WALL } from "../plan.ts";
import { boxPlanes, pointAt, spansInStrip, uOf, vOf } from "./axes.ts";
import { type Berth, frontOf, type Offer, type Quay } from "./berths.ts";
import type { CorePart } from "./core_parts.ts";
import type { Face } from "./corridors.ts";
import { DOOR_WALL, type Gauge, longestOf } from "./gauge.ts";
import { type Ground, largestFirst, type Room } from "./plots.ts";
import { extentOf, gapsIn, overlapOf, type Span } from "./spans.ts";

/** A storey while rooms with a fixed place are given out. */
export interface Works {
  readonly outline: Polygon;
  readonly ground: Ground;
  readonly quay: Quay;
  readonly gauge: Gauge;
  readonly core: readonly CorePart[];
  /** The core, and the rooms placed so far. */
  readonly taken: Berth[];
  /** Where the lift or the main stair is. */
  readonly hub: Vec2;
  readonly depthOf: (face: Face) => number;
}

const SHALLOWEST = 2.2, DEEPEST = 8.5, INNER_DEPTH = 5; // m
const ENTRANCE_WALL = 2.4; // m, for a double door
const THINNEST_BAND = 2.2, SHALLOWEST_SHOP = 3.2; // m
const CRANNY = { other: 1.3, stair: 2.4 } as const; // m between a part of the core and the outside wall
const SHORTEST_VERGE = 0.5, WIDENING = { shortest: 2.5, thinnest: 0.3, leastArea: 0.5, toWall: 0.5 } as const; // m, m²
const PAST_A_NOTCH = DOOR_WALL + 0.2; // m of corridor wall for a room that wraps around a lift or a shaft
// In metres from the hub: being across the corridor, unusable floor, wrapping a notch, and each metre of extra length.
const ACROSS = 4, WASTE = 3, WRAPS = -5, SPLITS = 10, OVERLONG = 2;
const MOST_TRIES = 24;

/** Gives out a room near `hub`. It takes the awkward floor behind a lift or a shaft if it can. */
export function placeService(works: Works, use: RoomUse, length: number, hub: Vec2): Room | undefined {
  const { quay, taken, gauge } = works;
  const notches = works.core.filter((part) => part.use === "lift" || part.use === "shaft");
  const solid = taken.filter((berth) => !notches.includes(berth as CorePart));
  const wrapping = notches.map(({ span }) => Math.max(length, extentOf(span) + PAST_A_NOTCH));
  const lengths = [length, ...wrapping].filter((each, i, all) =>
    all.findIndex((other) => Math.abs(other - each) < 1e-9) === i
  );
  const notchesOn = new Map(quay.faces.map((face) => [face, notches.filter((notch) => isOn(face, frontOf(notch)))]));
  const costOf = (offer: Offer): number =>
    distance2(frontOf(offer), hub) + (isOn(offer.face, hub) ? 0 : ACROSS) + WASTE * offer.waste +
    sumOf(notchesOn.get(offer.face)!, (notch) => notchCost(offer, notch)) + OVERLONG * (extentOf(offer.span) - length);
  const offers = lengths.flatMap((each) => quay.offers(each, SHALLOWEST, solid, hub));
  for (const offer of cheapestFirst(offers, costOf).slice(0, MOST_TRIES)) {
    const band = works.depthOf(offer.face), depth = band <= DEEPEST ? band : INNER_DEPTH;
    const [cell] = largestFirst(works.ground.within(boxPlanes(offer.face, offer.span, [0, depth])));
    if (cell && gauge.isEntered(cell) && gauge.suits(cell, use, offer.face) && !gauge.isPinched(cell)) {
      return give(works, { ...offer, depth }, cell, use);
    }
  }
}

const isOn = (face: Face, point: Vec2): boolean => Math.abs(vOf(face, point)) < 1e-3;

/** A room should take all of the floor behind a notch, or none of it. */
function notchCost({ face, span }: Berth, notch: Berth): number {
  const at = uOf(face, frontOf(notch)), half = extentOf(notch.span) / 2;
  const shared = overlapOf(span, [at - half, at + half]);
  return shared < 1e-3 ? 0 : shared > 2 * half - 1e-3 ? WRAPS : SPLITS;
}

/** Gives out a lobby that leads from the corridor to the street, near the main stair. */
export function placeEntrance(works: Works, length: number): Room | undefined {
  const { quay, taken, hub, gauge } = works, street = ringEdges(works.outline.outer);
  const deepened = (offer: Offer): Offer => ({ ...offer, depth: quay.depthsBehind(offer)[1] });
  const costOf = (offer: Offer): number => distance2(frontOf(offer), hub) + WASTE * offer.waste + offer.depth;
  for (const offer of cheapestFirst(quay.offers(length, SHALLOWEST, taken, hub).map(deepened), costOf)) {
    const middle = frontOf(offer), { v } = offer.face;
    if (rayLength(middle, v, street) > rayLength(middle, v, quay.walls) || !quay.isClear(offer, taken)) continue;
    const [cell] = largestFirst(works.ground.within(boxPlanes(offer.face, offer.span, [0, offer.depth])));
    if (cell && gauge.isEntered(cell) && facesStreet(cell, works.outline) && !gauge.isPinched(cell)) {
      return { ...give(works, offer, cell, "lobby"), open: true };
    }
  }
}

/** Whether a cell has a wall for the main entrance, other than on a courtyard. */
export function facesStreet(cell: Polygon, outline: Polygon, least = ENTRANCE_WALL): boolean {
  return longestOf(sharedStretches(edgesOf(cell), ringEdges(outline.outer))) >= least;
}

function give({ ground, taken }: Works, berth: Berth, cell: Polygon, use: RoomUse): Room {
  ground.take([cell]);
  taken.push(berth);
  return { cell, use, axes: berth.face };
}

/** Gives out the strips between a corridor and an outside wall that are too thin for rooms. */
export function takeVerges(ground: Ground, quay: Quay): Polygon[] {
  return quay.faces.flatMap((face) => {
    const deep = gapsIn(face.span, spansInStrip(face, quay.walls, [0, THINNEST_BAND]));
    const thin = gapsIn(face.span, deep).filter((span) => extentOf(span) > SHORTEST_VERGE);
    return thin.flatMap((span) => {
      const onFace = ({ outer }: Polygon): boolean => outer.some((point) => vOf(face, point) < 1e-4);
      return ground.take(ground.within(boxPlanes(face, span, [0, THINNEST_BAND])).filter(onFace));
    });
  });
}

/** Gives out the gaps between a part of the core and the outside wall that are too thin for anything else. */
export function takeCrannies(ground: Ground, quay: Quay, part: CorePart, core: readonly CorePart[]): Polygon[] {
  const { face, span: [from, to] } = part, [, farthest] = quay.depthsBehind(part);
  const others = core.filter((other) => other !== part), most = part.use === "stair" ? CRANNY.stair : CRANNY.other;
  const depth = farthest - part.depth < most && quay.isClear({ ...part, depth: farthest }, others)
    ? farthest
    : part.depth;
  const aside = (at: number, sign: number): number => {
    const gap = Math.max(
      ...[0.05, 0.5, 0.9].map((share) =>
        rayLength(pointAt(face, at, share * part.depth), scale2(face.u, sign), quay.walls)
      ),
    );
    return at + sign * (gap < CRANNY.other ? gap + OUTSIDE_WALL.block : 0);
  };
  return ground.take(ground.within(boxPlanes(face, [aside(from, -1), aside(to, 1)], [0, depth])));
}

/** Gives out strips that widen the corridors by `extra` in all, wherever that leaves room for shops. */
export function takeWidening({ ground, quay, taken, depthOf }: Works, extra: number): Polygon[] {
  const spare = (face: Face): number => Math.max(0, depthOf(face) - SHALLOWEST_SHOP);
  const across = (face: Face): Face =>
    quay.faces.find((other) => distance2(other.origin, pointAt(face, face.length, -quay.width)) < 1e-3)!;
  const strips = quay.faces.flatMap((face) => {
    const depth = Math.min(spare(face), Math.max(extra / 2, extra - spare(across(face))));
    const spans: Span[] = depth < WIDENING.thinnest
      ? []
      : quay.freeSpans(face, depth + SHALLOWEST_SHOP - OUTSIDE_WALL.block, taken);
    return spans.filter((span) => extentOf(span) > WIDENING.shortest).map(([from, to]) => {
      // Each reaches on to an outside wall at its end.
      const past = (at: number, sign: number): number => {
        const gap = rayLength(pointAt(face, at, depth / 2), scale2(face.u, sign), quay.walls);
        return at + sign * (gap < WIDENING.toWall ? WIDENING.toWall + 0.1 : 0);
      };
      return boxPlanes(face, [past(from, -1), past(to, 1)], [0, depth]);
    });
  });
  return strips.flatMap((planes) =>
    ground.take(ground.within(planes).filter((cell) => areaOf(cell) > WIDENING.leastArea))
  );
}
