import { clamp } from "../../geometry/clamp.ts";
import { innerBox } from "../../geometry/inner_box.ts";
import { areaOf, type Bounds2, boundsOf, EVERYWHERE, largestOf, type Polygon } from "../../geometry/polygon.ts";
import { welded } from "../../geometry/weld.ts";
import { Refusal } from "../../model/errors.ts";
import { cheapest, flatMap, listOf, sumOf } from "../../model/lists.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { HOUSE_SHAPES } from "../../model/options/house.ts";
import { type Random, streamOf } from "../../model/random.ts";
import type { Span } from "../block/axes.ts";
import { across, beyond, boxArea, boxOn, boxPolygon, drawn, endOn, partsIn, SAME, sidesOf, sizeOn } from "./boxes.ts";
import { areaWanted, drawKey, type HouseProgram } from "./program.ts";

/** The outlines of a house's floors. The street lies toward low y. */
export interface Massing {
  readonly ground: Polygon;
  /** That of the upper floors, which leaves out a single-storey wing. */
  readonly upper: Polygon;
  /** The part of every floor that the hall and the stair may take. */
  readonly range: Polygon;
  /** The largest rectangle in that. */
  readonly body: Bounds2;
  /** Rectangles around what has no floor above it. Its roofs cover the walls of the upper floor there. */
  readonly lowParts: readonly Bounds2[];
  /** Where a seeded outline has its garage. */
  readonly garage?: Bounds2;
}

/** What the seed adds to the body of a house that has no footprint, before it is known where. */
export interface Annexes {
  readonly shape: HouseShape;
  /** The size of each wing, along the body and away from it. */
  readonly wing: { readonly width: number; readonly depth: number; readonly count: number };
  /** A garage stands at one end, and `forward` of the front wall. One that `fillsEnd` has a room behind it. */
  readonly garage?: {
    readonly width: number;
    readonly depth: number;
    readonly forward: number;
    readonly fillsEnd: boolean;
  };
  /** Whether the upper floors cover the wings, and the garage. */
  readonly tall: { readonly wings: boolean; readonly garage: boolean };
  /** Whether the outline must keep to `shape` with its garage. */
  readonly isExact: boolean;
  /** Whether a plain rectangle loses one end on its upper floors, to make a wing. */
  readonly losesEnd: boolean;
  /** The width of a garage that fills one end, where that counts toward `house.area`, and so toward the areas here. */
  readonly endWidth: number;
  /** The least and the most m² of the body, and what suits the rooms. */
  readonly bodyAreas: Span;
  readonly bodyArea: number;
}

/** What the rooms of a body mean for its annexes. */
export interface AnnexHosts {
  /** The cost of building a wing or a garage against them. */
  readonly costOf: (box: Bounds2, role: "wing" | "garage") => number;
  /** Their rectangles, with whose walls a wing lines up. */
  readonly boxes: readonly Bounds2[];
}

type HouseShape = (typeof HOUSE_SHAPES)[number];

// Of houses with one storey or a single-storey wing, and of those whose floors are all alike.
const SHAPE_SHARES = { low: { rectangle: 38, L: 38, T: 18, U: 6 }, tall: { rectangle: 1 } };
// m² of ground floor, without the garage. Wings need more, because each must hold a room.
const LEAST_AREA: Record<HouseShape, number> = { rectangle: 0, L: 76, T: 80, U: 120 };
// m² that the hall, the stair and the shaft take of one floor.
const CIRCULATION = { bungalow: 12, ground: 14, upper: 17 };
// In metres, over the outside walls.
const WING = { width: [3.9, 4.6], depth: [3.3, 3.8], least: 3 } as const;
const GARAGE = { single: [3.4, 3.9], double: [6, 6.4], depth: [6, 6.6], forward: [1.2, 2.4], behind: 1.8 } as const;
const GARAGE_SHARES = { double: 0.25, fillsEnd: 0.15, forward: 0.4 };
const BODY_DEPTH = { usual: [8.4, 9.5], besideStraightStair: [6.6, 7.4] } as const; // m
const PROPORTION = { least: 0.8, most: 2.3 }; // Of the body's length to its depth.
const COURT = 2.8; // m, the least gap between the wings of a U.
const BODY_WIDTH = 8; // m. A narrower rectangle counts for less as the body of a house.
const LEAST_UPPER = 45; // m² that an upper floor keeps when a wing is cut from a footprint.
const MOST_IN_WINGS = 0.24; // Of the area that was asked for.
const LEAST_BODY = 30; // m²
const FRONT_WING_COST = 0.5;
const LINE_UP = 1.1; // m that the side of a wing moves to line up with a wall between two rooms.
const NO_HOSTS: AnnexHosts = { costOf: () => 0, boxes: [] };

/** Draws the shape of a house that has no footprint, and the sizes of its wings and its garage. */
export function drawAnnexes({ seed, house }: ResolvedOptions, { features, floors }: HouseProgram): Annexes {
  const random = streamOf(seed, "outline");
  const sized = ([least, most]: readonly [number, number]): number => drawn(random.between(least, most));
  const isTall = floors.length > 1 && !features.wing;
  const fillsEnd = random.chance(GARAGE_SHARES.fillsEnd) || house.shape !== undefined;
  const garage = {
    width: sized(GARAGE[random.chance(GARAGE_SHARES.double) && !house.area ? "double" : "single"]),
    depth: sized(GARAGE.depth),
    forward: !fillsEnd && random.chance(GARAGE_SHARES.forward) ? sized(GARAGE.forward) : 0,
    fillsEnd,
  };
  const garageArea = features.garage ? garage.width * garage.depth : 0;
  const endWidth = features.garage && fillsEnd && house.area ? garage.width : 0;
  const below = areaWanted(floors[0]) + CIRCULATION[floors.length > 1 ? "ground" : "bungalow"];
  const above = Math.max(0, ...floors.slice(1).map((rooms) => areaWanted(rooms) + CIRCULATION.upper));
  const area = house.area ? house.area - garageArea : Math.max(above, below);
  const shape = house.shape ?? drawShape(isTall, area, features.wing && !features.garage, random);
  const count = { rectangle: 0, L: 1, T: 1, U: 2 }[shape];
  const width = sized(WING.width);
  const depth = Math.min(sized(WING.depth), house.area ? drawn(MOST_IN_WINGS * area / count / width) : Infinity);
  const wing = { width, depth, count };
  const wings = count && count * width * depth;
  if (area - wings < LEAST_BODY) {
    throw new Refusal(
      `house.area is ${house.area} m², too small for a house with a garage. Use a larger one, or leave house.garage out.`,
    );
  }
  const losesEnd = features.wing && !count && !features.garage;
  const asked = area - wings + (endWidth && garageArea);
  const least = Math.max(
    above - (isTall ? wings : 0),
    shape === "U" ? (2 * wing.width + COURT) * BODY_DEPTH.usual[0] : 0,
  );
  return {
    shape,
    wing,
    garage: features.garage ? garage : undefined,
    tall: { wings: isTall, garage: house.wing === false },
    isExact: house.shape !== undefined,
    losesEnd,
    endWidth,
    bodyAreas: house.area ? [asked, asked] : [least, Infinity],
    bodyArea: house.area
      ? asked
      : Math.max(least + Number(losesEnd) * WING.width[0] * BODY_DEPTH.usual[1], area - wings / 2),
  };
}

/** A body for a house that takes no pattern. */
export function drawBody({ house }: ResolvedOptions, { bodyArea: area, endWidth }: Annexes, random: Random): Bounds2 {
  const [least, most] = BODY_DEPTH[house.stair === "straight" ? "besideStraightStair" : "usual"];
  const depth = drawn(
    clamp(random.between(least, most), Math.sqrt(area / PROPORTION.most), Math.sqrt(area / PROPORTION.least)),
  );
  return boxOn(0, 0, drawn(area / depth - endWidth), 0, depth);
}

/** Builds the annexes on to a body, where they cost least. */
export function seededMassing(body: Bounds2, annexes: Annexes, random: Random, hosts: AnnexHosts = NO_HOSTS): Massing {
  const { costOf, boxes } = hosts;
  const { min, max } = body;
  const { garage: size, tall, isExact } = annexes;
  const side = size && cheapest([-1, 1], (way) => costOf(garageAt(body, size, way), "garage") + random.next() / 2) || 1;
  const garage = size && garageAt(body, size, side);
  const ends = !garage ? [] : [size.fillsEnd ? boxOn(0, garage.min[0], garage.max[0], min[1], max[1]) : garage];
  // The shape that was asked for is that of the whole outline.
  const from = Math.min(min[0], isExact && garage ? garage.min[0] : Infinity);
  const to = Math.max(max[0], isExact && garage ? garage.max[0] : -Infinity);
  const cost = (wings: Bounds2[]): number =>
    sumOf(wings, (wing) => Math.min(100, costOf(wing, "wing")) + (wing.min[1] < min[1] ? FRONT_WING_COST : 0)) +
    random.next() / 2;
  const wings = cheapest(wingPlaces(body, [from, to], annexes, boxes, garage && side), cost) ?? [];
  const outlineOf = (boxes: readonly Bounds2[]): Polygon => welded([body, ...boxes].map(boxPolygon))[0];
  const ground = outlineOf([...wings, ...ends]);
  if (annexes.losesEnd) return givenMassing(ground, true);
  const overBody = wings.filter((wing) => wing.min[0] >= min[0] && wing.max[0] <= max[0]);
  const range = outlineOf(tall.wings ? overBody : []);
  if (tall.garage) return { ground, upper: ground, range, body, garage, lowParts: [] };
  const lowParts = [...ends, ...wings.filter((wing) => !tall.wings || !overBody.includes(wing))];
  return { ground, upper: range, range, body, garage, lowParts };
}

/** The floors of a given outline. `withWing` leaves the smallest part that can hold a room out of the upper ones. */
export function givenMassing(ground: Polygon, withWing: boolean): Massing {
  const body = innerBox(ground, BODY_WIDTH);
  if (!withWing) return { ground, upper: ground, range: ground, body, lowParts: [] };
  const whole = areaOf(ground);
  const uppers = flatMap(sidesOf(body), ({ along, at, out }) =>
    flatMap([0, WING.width[0]], (inward) => {
      const parts = (way: number): Polygon[] =>
        partsIn(ground, beyond(EVERYWHERE, across(along), at - out * inward, way));
      const kept = largestOf(parts(-out));
      const holdsRoom = parts(out).some((part) => boxArea(innerBox(part, WING.least)) >= WING.least ** 2);
      if (!kept || !holdsRoom || areaOf(kept) < Math.max(whole / 2, LEAST_UPPER)) return [];
      // A wing that the outline has already is better than one cut from the body.
      return [{
        kept,
        lowParts: parts(out).map(({ outer }) => boundsOf(outer)),
        cost: (inward ? whole : 0) - areaOf(kept),
      }];
    }));
  const best = cheapest(uppers, ({ cost }) => cost);
  if (best) {
    return {
      ground,
      upper: best.kept,
      range: best.kept,
      body: innerBox(best.kept, BODY_WIDTH),
      lowParts: best.lowParts,
    };
  }
  throw new Refusal(
    `house.wing is true, but the outline (${whole.toFixed(0)} m²) is too small for a wing beside an upper floor. ` +
      "Use a larger one, or leave house.wing out.",
  );
}

function drawShape(isTall: boolean, area: number, needsWing: boolean, random: Random): HouseShape {
  const shares = (Object.entries(SHAPE_SHARES[isTall ? "tall" : "low"]) as [HouseShape, number][])
    .filter(([shape]) => shape === "rectangle" ? !needsWing : LEAST_AREA[shape] <= area);
  return shares.length ? drawKey(Object.fromEntries(shares), random) as HouseShape : "L";
}

function garageAt({ min, max }: Bounds2, size: NonNullable<Annexes["garage"]>, side: number): Bounds2 {
  const wall = side > 0 ? max[0] : min[0];
  const back = min[1] + size.depth - size.forward;
  const isFlush = size.fillsEnd && max[1] - back < GARAGE.behind;
  return boxOn(0, wall, wall + side * size.width, min[1] - size.forward, isFlush ? Math.max(max[1], back) : back);
}

/** The ways to set the wings of a shape against the back of a body, or its front, within a span of x. */
function wingPlaces(
  body: Bounds2,
  [from, to]: Span,
  { shape, wing, isExact }: Annexes,
  rooms: readonly Bounds2[],
  garageSide?: number,
): Bounds2[][] {
  const width = drawn(Math.min(wing.width, shape === "U" ? (to - from - COURT) / 2 : 0.55 * sizeOn(body, 0)));
  const slack = sizeOn(body, 0) - width;
  const corners = [from, to - width];
  const starts = {
    rectangle: [],
    L: corners.filter((_, i) => !isExact || garageSide !== (i ? 1 : -1)).map((x) => [x]),
    T: listOf(5, (i) => [body.min[0] + drawn(slack * (0.3 + 0.1 * i))]),
    U: [corners],
  }[shape];
  const wingsOn = (way: number): Bounds2[][] => {
    const wall = endOn(body, 1, way);
    const walls = flatMap(
      rooms,
      (room) => Math.abs(endOn(room, 1, way) - wall) < SAME ? [room.min[0], room.max[0]] : [],
    );
    const linedUp = (x: number): number =>
      x === from || x > to - SAME
        ? x
        : cheapest(walls, (at) =>
          Math.abs(at - x) < LINE_UP && at > from + LINE_UP && at < to - LINE_UP ? Math.abs(at - x) : Infinity) ?? x;
    return starts.map((xs) =>
      xs.map((x) => {
        const ends = [linedUp(x), linedUp(x + width)];
        const [start, end] = ends[1] - ends[0] < WING.least ? [x, x + width] : ends;
        return boxOn(0, start, end, wall, wall + way * drawn(wing.depth * wing.width / (end - start)));
      })
    );
  };
  return garageSide ? wingsOn(1) : [...wingsOn(1), ...wingsOn(-1)];
}
