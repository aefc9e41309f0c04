import { rayLength, sharedStretches } from "../../geometry/cut.ts";
import { areaOf, edgesOf, type Polygon, ringEdges } from "../../geometry/polygon.ts";
import { distance2, type Vec2 } from "../../geometry/vec2.ts";
import type { RoomUse } from "../../model/uses.ts";
import { boxPlanes, gapsIn, overlapOf, pointAt, type Span, spansInStrip, uOf, vOf } from "./axes.ts";
import { type Berth, frontOf, type Offer, type Quay } from "./berths.ts";
import type { CorePart } from "./core.ts";
import type { Face } from "./corridors.ts";
import { DOOR_WALL, type Gauge, longestOf } from "./gauge.ts";
import { type Ground, largestFirst, type Room } from "./plots.ts";

/** A storey while rooms with a fixed place are given out. */
export interface Works {
  readonly outline: Polygon;
  readonly ground: Ground;
  readonly quay: Quay;
  readonly gauge: Gauge;
  readonly core: readonly CorePart[];
  /** The core, and the rooms placed so far. */
  readonly taken: Berth[];
  /** Where the main stair is. */
  readonly hub: Vec2;
  readonly depthOf: (face: Face) => number;
}

const SHALLOWEST = 2.2, DEEPEST = 8.5, INNER_DEPTH = 5; // m
const ENTRANCE_WALL = 2.4; // m, for a double door
const THINNEST_BAND = 2.2, SHALLOWEST_SHOP = 3.2; // m
const CRANNY = 1.3; // m
const ACROSS = 4; // m further from the core that a room would rather be than across the corridor
const MOST_TRIES = 24;

/** Gives out a room near `hub`. It takes the awkward floor behind a lift or a shaft if it can. */
export function placeService(works: Works, use: RoomUse, length: number, hub: Vec2): Room | undefined {
  const { quay, taken, gauge } = works;
  const notches = works.core.filter((part) => part.use === "lift" || part.use === "shaft");
  const solid = taken.filter((berth) => !notches.includes(berth as CorePart));
  const covered = ({ face, span }: Berth): number =>
    notches.filter((notch) => Math.abs(vOf(face, frontOf(notch))) < 1e-3).reduce((sum, notch) => {
      const half = (notch.span[1] - notch.span[0]) / 2, at = uOf(face, frontOf(notch));
      const shared = overlapOf(span, [at - half, at + half]);
      return sum + (shared < 1e-3 ? 0 : shared > 2 * half - 1e-3 ? 1 : -2);
    }, 0);
  const lengths = new Set([
    length,
    ...notches.map(({ span }) => Math.max(length, span[1] - span[0] + DOOR_WALL + 0.2)),
  ]);
  const ranked = [...lengths].flatMap((each) => quay.offers(each, SHALLOWEST, solid, hub)).map((offer) => ({
    offer,
    cost: distance2(frontOf(offer), hub) + (Math.abs(vOf(offer.face, hub)) < 1e-3 ? 0 : ACROSS) + 3 * offer.waste -
      5 * covered(offer) +
      2 * (offer.span[1] - offer.span[0] - length),
  })).sort((a, b) => Math.round(1e3 * (a.cost - b.cost)));
  for (const { offer } of ranked.slice(0, MOST_TRIES)) {
    const band = works.depthOf(offer.face), depth = band <= DEEPEST ? band : INNER_DEPTH;
    const [cell] = largestFirst(works.ground.within(boxPlanes(offer.face, offer.span, [0, depth])));
    if (cell && gauge.isEntered(cell) && gauge.suits(cell, use, offer.face) && !gauge.isPinched(cell)) {
      return give(works, { ...offer, depth }, cell, use);
    }
  }
}

/** Gives out a lobby that leads from the corridor to the street, near the main stair. */
export function placeEntrance(works: Works, length: number): Room | undefined {
  const { quay, taken, hub, gauge } = works, street = ringEdges(works.outline.outer);
  const deepened = (offer: Offer): Offer => ({ ...offer, depth: quay.depthsBehind(offer)[1] });
  const costOf = (offer: Offer): number => distance2(frontOf(offer), hub) + 3 * offer.waste + offer.depth;
  const offers = quay.offers(length, SHALLOWEST, taken, hub).map(deepened)
    .sort((a, b) => Math.round(1e3 * (costOf(a) - costOf(b))));
  for (const offer of offers) {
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
    const thin = gapsIn(face.span, deep).filter(([from, to]) => to - from > 0.5);
    return thin.flatMap((span) => {
      const onFace = ({ outer }: Polygon): boolean => outer.some((point) => vOf(face, point) < 1e-4);
      return ground.take(ground.within(boxPlanes(face, span, [0, THINNEST_BAND])).filter(onFace));
    });
  });
}

/** Gives out the gaps between a part of the core and the outside wall that are too thin for anything else. */
export function takeCrannies(ground: Ground, quay: Quay, part: CorePart, core: readonly CorePart[]): Polygon[] {
  const { face, span: [from, to] } = part, [, farthest] = quay.depthsBehind(part);
  const others = core.filter((other) => other !== part), most = part.use === "stair" ? 2.4 : CRANNY;
  const depth = farthest - part.depth < most && quay.isClear({ ...part, depth: farthest }, others)
    ? farthest
    : part.depth;
  const aside = (at: number, sign: number): number => {
    const gap = Math.max(
      ...[0.05, 0.5, 0.9].map((share) =>
        rayLength(pointAt(face, at, share * part.depth), [face.u[0] * sign, face.u[1] * sign], quay.walls)
      ),
    );
    return at + sign * (gap < CRANNY ? gap + 0.3 : 0);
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
    const spans: Span[] = depth < 0.3 ? [] : quay.freeSpans(face, depth + SHALLOWEST_SHOP - 0.3, taken);
    return spans.filter(([from, to]) => to - from > 2.5).map(([from, to]) => {
      // Each reaches on to an outside wall at its end.
      const past = (at: number, sign: number): number => {
        const gap = rayLength(pointAt(face, at, depth / 2), [face.u[0] * sign, face.u[1] * sign], quay.walls);
        return at + sign * (gap < 0.5 ? 0.6 : 0);
      };
      return boxPlanes(face, [past(from, -1), past(to, 1)], [0, depth]);
    });
  });
  return strips.flatMap((planes) => ground.take(ground.within(planes).filter((cell) => areaOf(cell) > 0.5)));
}
