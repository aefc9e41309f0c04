import { intersectionOf, offsetOf } from "../../geometry/booleans.ts";
import { indexByBounds } from "../../geometry/bounds_index.ts";
import { convexHull } from "../../geometry/hull.ts";
import {
  areaOf,
  boundsOf,
  contains,
  edgesOf,
  type Polygon,
  type Segment,
  spanAlong,
  turnedRectangle,
} from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { rayLength } from "../../geometry/segments.ts";
import { along2, direction2, distance2, dot2, left2, lerp2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import type { Wall } from "../../model/fabric.ts";
import type { Floor } from "./floors.ts";
import { narrowestWay, THICKEST_WALL } from "./shadows.ts";

/** A wall that has no id yet. `open` is set where two rooms meet and nothing is built between them. */
export interface FoundWall extends Omit<Wall, "id"> {
  readonly open?: boolean;
}

interface Edge {
  readonly room: Space;
  readonly index: number;
  readonly from: Vec2;
  readonly along: Vec2;
  readonly length: number;
}

/** A stretch of an edge, and what lies `depth` beyond it. */
interface EdgeStretch {
  readonly low: number;
  high: number;
  readonly depth: number;
  readonly other?: Edge;
}

const THICKEST_OUTSIDE = 0.95; // m. A duct may not run further than 1 m inside a wall.
const THINNEST = { between: 0.01, outside: 0.02, blind: 0.05 } as const; // m
const SHORTEST = 0.02; // m
const FACING = -0.9995; // The cosine between two edges that are the faces of one wall.

/**
 * The walls of a floor, from the gaps between its rooms and from their distance to its outline. Space boundaries are
 * not used, because many models have none. What has neither a room nor the outdoors behind it is a `core` wall.
 * `heights` are those of the rooms, up to the slab.
 */
export function wallsOf(floor: Floor, rooms: readonly Space[], heights: readonly number[]): FoundWall[] {
  const edges = rooms.flatMap((room) => edgesOf(room.outline).map((edge) => ({ room, edge })))
    .map(({ room, edge }, index): Edge => (
      { room, index, from: edge[0], along: direction2(...edge), length: distance2(...edge) }
    ));
  const edgesNear = indexByBounds(edges, (edge) => boundsOf(endsOf(edge)));
  const builtNear = indexByBounds(floor.walls, ({ outline }) => boundsOf(outline.outer));
  const envelope = floor.outlines.flatMap(edgesOf);
  const envelopeNear = indexByBounds(envelope, boundsOf);
  const heightOf = new Map(rooms.map((room, i) => [room, heights[i]]));
  const isBuilt = ([x, y]: Vec2): boolean =>
    builtNear(x, y, x, y).some(({ outline, bottom }) => bottom < floor.elevation + 1.5 && contains(outline, [x, y]));

  const walls = edges.flatMap((edge) => {
    const { min, max } = boundsOf(endsOf(edge));
    const around = [min[0] - 1, min[1] - 1, max[0] + 1, max[1] + 1] as const;
    const shared = facing(edge, edgesNear(...around));
    const free = without([{ low: 0, high: edge.length, depth: 0 }], shared);
    const stretches = [...shared, ...free.flatMap((stretch) => toOutside(edge, stretch, envelopeNear(...around)))];
    return stretches.filter(({ other }) => !other || other.index > edge.index).map((stretch): FoundWall => {
      const { low, high, depth, other } = stretch;
      const kind = other ? "partition" : depth <= THICKEST_OUTSIDE ? "outside" : "core";
      const thickness = kind === "core" ? THINNEST.blind : Math.max(depth, THINNEST[other ? "between" : "outside"]);
      const start = along2(edge.from, left2(edge.along), -(other ? depth : thickness) / 2);
      const ends: Segment = [along2(start, edge.along, low), along2(start, edge.along, high)];
      const height = Math.max(heightOf.get(edge.room)!, other ? heightOf.get(other.room)! : 0);
      const wall = { ...wallOn(ends, thickness, floor.elevation, height, edge.room), kind } as const;
      if (!other) return wall;
      const bare = depth < 2 * SHORTEST ||
        (floor.walls.length > 0 && ![0.1, 0.5, 0.9].some((share) => isBuilt(lerp2(...ends, share))));
      return { ...wall, right: other.room.id, ...bare && { open: true } };
    });
  });
  return [...walls, ...rooms.flatMap((room, i) => downstandsIn(room, heights[i], floor, builtNear))];
}

function endsOf({ from, along, length }: Edge): Segment {
  return [from, along2(from, along, length)];
}

function wallOn([from, to]: Segment, thickness: number, base: number, height: number, room: Space): FoundWall {
  const outline = turnedRectangle(lerp2(from, to, 0.5), direction2(from, to), distance2(from, to), thickness);
  const sizes = { thickness: rounded(thickness, 4), outline, base, height: rounded(height, 4) };
  return { storey: room.storey, from, to, ...sizes, left: room.id, kind: "partition", material: "plaster" };
}

/** The stretches of an edge that have the edge of a room behind them. The nearest one counts. */
function facing(edge: Edge, others: readonly Edge[]): EdgeStretch[] {
  const outward = scale2(left2(edge.along), -1);
  const behind = others.filter(({ along }) => dot2(along, edge.along) < FACING).map((other): EdgeStretch => {
    const ends = endsOf(other);
    const { low, high } = spanAlong(ends, edge.along, edge.from);
    const depth = dot2(sub2(lerp2(...ends, 0.5), edge.from), outward);
    return { low: Math.max(0, low), high: Math.min(edge.length, high), depth, other };
  }).filter(({ depth }) => depth > -SHORTEST && depth <= THICKEST_WALL).sort((a, b) => a.depth - b.depth);
  const found: EdgeStretch[] = [];
  for (const stretch of behind) found.push(...without([stretch], found));
  return found;
}

function without(stretches: readonly EdgeStretch[], taken: readonly EdgeStretch[]): EdgeStretch[] {
  let left = stretches;
  for (const { low, high } of taken) {
    left = left.flatMap((each) =>
      [{ ...each, high: Math.min(each.high, low) }, { ...each, low: Math.max(each.low, high) }]
        .filter((part) => part.high > part.low)
    );
  }
  return left.filter(({ low, high }) => high - low >= SHORTEST);
}

/** Splits a stretch where the distance to the outline changes. */
function toOutside({ from, along }: Edge, { low, high }: EdgeStretch, envelope: readonly Segment[]): EdgeStretch[] {
  const inward = left2(along);
  const breaks = envelope.map(([corner]) => dot2(sub2(corner, from), along))
    .filter((at) => at > low + SHORTEST && at < high - SHORTEST).sort((a, b) => a - b);
  const stretches: EdgeStretch[] = [];
  [low, ...breaks].forEach((start, i) => {
    const end = breaks[i] ?? high;
    const inside = along2(along2(from, along, (start + end) / 2), inward, SHORTEST);
    const reach = rayLength(inside, scale2(inward, -1), envelope) - SHORTEST;
    const depth = reach <= THICKEST_OUTSIDE ? reach : 2 * THICKEST_OUTSIDE;
    const last = stretches.at(-1);
    if (last && (Math.abs(last.depth - depth) < 0.002 || end - start < SHORTEST)) last.high = end;
    else stretches.push({ low: start, high: end, depth });
  });
  return stretches;
}

/** The walls that hang into a room or its void from above, and do not reach its floor. */
function downstandsIn(
  room: Space,
  height: number,
  { elevation }: Floor,
  builtNear: (...box: [number, number, number, number]) => Floor["walls"],
): FoundWall[] {
  const { min, max } = boundsOf(room.outline.outer);
  const soffit = elevation + height;
  const hanging = builtNear(min[0] + SHORTEST, min[1] + SHORTEST, max[0] - SHORTEST, max[1] - SHORTEST)
    .filter(({ bottom }) => bottom >= elevation + 1.5 && bottom < soffit - SHORTEST);
  const inner: Polygon[] = hanging.length ? offsetOf([room.outline], -SHORTEST / 2) : [];
  return hanging.flatMap(({ outline, bottom, top }) =>
    intersectionOf([outline], inner).filter((part) => areaOf(part) > 0.005).map(({ outer }) => {
      const { along, width } = narrowestWay(convexHull(outer));
      const run = spanAlong(outer, along);
      const middle = scale2(left2(along), spanAlong(outer, left2(along)).low + width / 2);
      const ends: Segment = [along2(middle, along, run.low), along2(middle, along, run.high)];
      return { ...wallOn(ends, width, bottom, Math.min(top, soffit) - bottom, room), right: room.id };
    })
  );
}
