import { areaOf, type Bounds2, type Polygon } from "../../geometry/polygon.ts";
import { distance2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapestFirst, sumOf } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { OUTSIDE_WALL } from "../plan.ts";
import { boxPlanes, extentOf, gapsIn, overlapOf, pointAt, type Span, spansInStrip, vOf } from "./axes.ts";
import { type Bay, type BayOption, type Circulation, frontOf } from "./circulation.ts";
import type { CorePart } from "./core.ts";
import { type CorridorFace, isOn } from "./corridors.ts";
import { isInRing } from "./forms.ts";
import { type Frontage, SHALLOWEST_ROOM } from "./frontage.ts";
import { DOOR_WALL, type StoreyMeasure } from "./measure.ts";
import { largestFirst, type PlannedRoom, type UnassignedFloor } from "./portions.ts";

/** A storey while rooms with a fixed place are given out. */
export interface StoreyDraft {
  readonly outline: Polygon;
  readonly freeFloor: UnassignedFloor;
  readonly circulation: Circulation;
  readonly frontage: Frontage;
  readonly measure: StoreyMeasure;
  readonly core: readonly CorePart[];
  /** The core, and the rooms placed so far. */
  readonly taken: Bay[];
  /** Where the lift or the main stair is. */
  readonly hub: Vec2;
  /** The corridor around a central core, which should hold the service rooms. */
  readonly ring?: Bounds2;
  readonly depthOf: (face: CorridorFace) => number;
}

const DEEPEST = 10.5; // m of band that a service room takes whole
const INNER_DEPTH = 5; // m, of a service room in a deeper band
const THINNEST_BAND = 2.2; // m
const SHALLOWEST_SHOP = 3.2; // m
const WALL_GAP = { other: 1.3, stair: 2.4 } as const; // m between a part of the core and the outside wall
const SHORTEST_MARGIN = 0.5; // m
const WIDENING = { shortest: 2.5, thinnest: 0.3, leastArea: 0.5, toWall: 0.5 } as const; // m, m²
const PAST_A_NOTCH = DOOR_WALL + 0.2; // m of corridor wall for a room that wraps around a lift or a shaft
const MOST_EXTRA = 1.8; // m by which a room grows to wrap around one
// What each drawback of a place is worth, in metres from the hub.
const COST = {
  acrossCorridor: 5,
  waste: 3,
  wrapsNotch: -5,
  splitsNotch: 10,
  extraMetre: 4,
  outsideRing: 25,
} as const;
const MOST_TRIES = 24;

/** Gives out a room near `hub`. It takes the awkward floor behind a lift or a shaft if it can. */
export function placeService(draft: StoreyDraft, use: RoomUse, length: number, hub: Vec2): PlannedRoom | undefined {
  const { circulation, frontage, measure } = draft;
  const wrapping = frontage.notches.map(({ span }) => extentOf(span) + PAST_A_NOTCH).filter((each) => each > length);
  const lengths = [length, ...wrapping].filter((each, i, all) =>
    each <= length + MOST_EXTRA && all.findIndex((other) => Math.abs(other - each) < 1e-9) === i
  );
  // Floor beside the room that can have no door of its own ends up as a part of it.
  const extraLength = (option: BayOption): number => extentOf(option.span) - length + frontage.sealedBy(option);
  const costOf = (option: BayOption): number =>
    distance2(frontOf(option), hub) + (isOn(option.face, hub) ? 0 : COST.acrossCorridor) + COST.waste * option.waste +
    sumOf(frontage.notchesIn(option.face, option.span), (notch) => notchCost(option.span, notch)) +
    COST.extraMetre * extraLength(option) + (isInRing(draft.ring, frontOf(option)) ? 0 : COST.outsideRing);
  const leastReach = draft.ring ? distance2(draft.ring.min, draft.ring.max) : 0;
  const takesDoor = ({ face, span }: Bay): boolean => frontage.takesDoor(face, span);
  const options = lengths.flatMap((each) =>
    circulation.options(each, SHALLOWEST_ROOM, frontage.solid, hub, { accepts: takesDoor, leastReach })
  );
  for (const option of cheapestFirst(options, costOf).slice(0, MOST_TRIES)) {
    const band = draft.depthOf(option.face);
    const depth = band <= DEEPEST ? band : INNER_DEPTH;
    const [cell] = largestFirst(draft.freeFloor.within(boxPlanes(option.face, option.span, [0, depth])));
    if (cell && measure.isEntered(cell) && measure.suits(cell, use, option.face) && !measure.isPinched(cell)) {
      return giveOut(draft, { ...option, depth }, cell, use);
    }
  }
}

/** A room should take all of the floor behind a notch, or none of it. */
function notchCost(room: Span, notch: Span): number {
  return overlapOf(room, notch) > extentOf(notch) - 1e-3 ? COST.wrapsNotch : COST.splitsNotch;
}

/** Takes a cell from the free floor, as a room in a bay. */
export function giveOut(
  { freeFloor, frontage, taken }: StoreyDraft,
  bay: Bay,
  cell: Polygon,
  use: RoomUse,
): PlannedRoom {
  freeFloor.take([cell]);
  taken.push(bay);
  frontage.add(bay);
  return { cell, use, axes: bay.face };
}

/** Gives out the strips between a corridor and an outside wall that are too thin for rooms. */
export function takeMargins(freeFloor: UnassignedFloor, circulation: Circulation): Polygon[] {
  return circulation.faces.flatMap((face) => {
    const deep = gapsIn(face.span, spansInStrip(face, circulation.walls, [0, THINNEST_BAND]));
    const thin = gapsIn(face.span, deep).filter((span) => extentOf(span) > SHORTEST_MARGIN);
    return thin.flatMap((span) => {
      const onFace = ({ outer }: Polygon): boolean => outer.some((point) => vOf(face, point) < 1e-4);
      return freeFloor.take(freeFloor.within(boxPlanes(face, span, [0, THINNEST_BAND])).filter(onFace));
    });
  });
}

/** Gives out the gaps between a part of the core and the outside wall that are too thin for anything else. */
export function takeWallGaps(
  freeFloor: UnassignedFloor,
  circulation: Circulation,
  part: CorePart,
  core: readonly CorePart[],
): Polygon[] {
  const { face, span: [from, to] } = part;
  const [, farthest] = circulation.depthsBehind(part);
  const others = core.filter((other) => other !== part);
  const most = part.use === "stair" ? WALL_GAP.stair : WALL_GAP.other;
  const depth = farthest - part.depth < most && circulation.isClear({ ...part, depth: farthest }, others)
    ? farthest
    : part.depth;
  const aside = (at: number, sign: number): number => {
    const gap = Math.max(
      ...[0.05, 0.5, 0.9].map((share) =>
        circulation.toWall(pointAt(face, at, share * part.depth), scale2(face.u, sign))
      ),
    );
    return at + sign * (gap < WALL_GAP.other ? gap + OUTSIDE_WALL.block : 0);
  };
  return freeFloor.take(freeFloor.within(boxPlanes(face, [aside(from, -1), aside(to, 1)], [0, depth])));
}

/** Gives out strips that widen the corridors by `extra` in all, wherever that leaves room for shops. */
export function takeWidening({ freeFloor, circulation, taken, depthOf }: StoreyDraft, extra: number): Polygon[] {
  const spare = (face: CorridorFace): number => Math.max(0, depthOf(face) - SHALLOWEST_SHOP);
  const across = (face: CorridorFace): CorridorFace =>
    circulation.faces.find((other) => distance2(other.origin, pointAt(face, face.length, -circulation.width)) < 1e-3)!;
  const strips = circulation.faces.flatMap((face) => {
    const depth = Math.min(spare(face), Math.max(extra / 2, extra - spare(across(face))));
    const spans: Span[] = depth < WIDENING.thinnest
      ? []
      : circulation.freeSpans(face, depth + SHALLOWEST_SHOP - OUTSIDE_WALL.block, taken);
    return spans.filter((span) => extentOf(span) > WIDENING.shortest).map(([from, to]) => {
      // Each reaches on to an outside wall at its end.
      const past = (at: number, sign: number): number => {
        const gap = circulation.toWall(pointAt(face, at, depth / 2), scale2(face.u, sign));
        return at + sign * (gap < WIDENING.toWall ? WIDENING.toWall + 0.1 : 0);
      };
      return boxPlanes(face, [past(from, -1), past(to, 1)], [0, depth]);
    });
  });
  return strips.flatMap((planes) =>
    freeFloor.take(freeFloor.within(planes).filter((cell) => areaOf(cell) > WIDENING.leastArea))
  );
}
