import { clamp } from "../../geometry/clamp.ts";
import { convexOverlap, entersConvex } from "../../geometry/convex.ts";
import { edgesOf, type Polygon, polygonOf, type Ring, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { along2, direction2, distance2, dot2, left2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapestFirst, flatMap } from "../../model/lists.ts";
import { drawn } from "./boxes.ts";

/** A stretch of a room's outside wall, and the whole edge of the outline that it lies on. */
export interface OutsideStretch {
  readonly stretch: Segment;
  readonly edge: Segment;
  /** The unit direction out of the house. */
  readonly outward: Vec2;
}

/** The size of a porch or a terrace: `length` along the house and `depth` away from it, in metres. */
export interface DeckSize {
  readonly length: number;
  readonly depth: number;
  readonly leastLength: number;
  readonly leastDepth: number;
}

const DOOR_WALL = 1.35; // m of outside wall that a door needs, between the centrelines of the walls beside it.
const TO_CORNER = 0.8; // m. A deck that ends nearer to a corner of the house runs on to it.
const FACING_WEIGHT = 4; // m of wall that it is worth to face the right way.

/** The walls of a cell that could take a door to the outside, those that are long and face `toward` first. */
export function outsideStretches(cell: Polygon, outline: Polygon, toward: Vec2): OutsideStretch[] {
  const edges = edgesOf(cell);
  const found = flatMap(ringEdges(outline.outer), (edge) => {
    const outward = left2(direction2(edge[1], edge[0]));
    return sharedStretches([edge], edges).map((stretch) => ({ stretch, edge, outward }));
  }).filter(({ stretch }) => distance2(...stretch) >= DOOR_WALL);
  return cheapestFirst(
    found,
    ({ stretch, outward }) => -FACING_WEIGHT * dot2(outward, toward) - Math.min(3, distance2(...stretch)),
  );
}

/** A rectangle against a stretch of wall that keeps clear of the house and of `others`, if one fits. */
export function deckBefore(
  { stretch, edge, outward }: OutsideStretch,
  size: DeckSize,
  outline: Polygon,
  others: readonly Ring[],
): Polygon | undefined {
  const along = direction2(...edge);
  const whole = distance2(...edge);
  const middle = dot2(sub2(lerp2(...stretch, 0.5), edge[0]), along);
  for (const [wanted, depth] of [[size.length, size.depth], [size.leastLength, size.leastDepth]]) {
    const length = Math.min(wanted, whole);
    if (length < size.leastLength) continue;
    const start = drawn(clamp(middle - length / 2, 0, whole - length));
    const from = start < TO_CORNER ? edge[0] : along2(edge[0], along, start);
    const to = whole - start - length < TO_CORNER ? edge[1] : along2(edge[0], along, start + length);
    const deck = polygonOf([from, along2(from, outward, depth), along2(to, outward, depth), to]);
    const isClear = !edgesOf(outline).some((wall) => entersConvex(deck.outer, wall, 1e-3)) &&
      !others.some((other) => convexOverlap(deck.outer, other, TO_CORNER));
    if (isClear) return deck;
  }
}
