import { spanAlong } from "../geometry/polygon.ts";
import { heading2 } from "../geometry/vec2.ts";
import type { FurnitureSet, PlacingRule } from "./catalogue.ts";
import { Patch, SOLID, TOUCH } from "./patch.ts";
import type { BareRoom } from "./room.ts";

/** A line along which an arrangement may slide, sideways to where it faces. */
export interface PlacingTrack {
  readonly arrangement: FurnitureSet;
  /** The arrangement at distance 0. */
  readonly body: Patch;
  /** For the body, then for each zone that it keeps free: how far ahead its middle lies, its half width and half depth. */
  readonly shapes: readonly number[];
  /** The starts and ends of the stretches that are free of the first `seen` obstacles. */
  readonly free: number[];
  seen: number;
  /** Half the length of the wall or the line that it follows. */
  readonly half: number;
  readonly place: Exclude<PlacingRule["place"][number], "scatter">;
}

const WALL_GAP = 0.015; // m behind a piece, for the skirting
const SIDE_GAP = 0.005; // m on each side of a piece
const CENTRE_STEP = 0.25; // m between the lines that are tried in the open
const MOST_LINES = 3; // on each side of a room's middle
const AISLE = 0.7; // m between rows
const AROUND_HOOD = 0.05; // m
const BEHIND_GARAGE_DOOR = [0.65, 0.1]; // m. The first leaves a way between the car and the door.

/** The cosine of the largest angle by which parallel or square walls are off. */
export const SQUARE = 0.999;

/** The height of the tallest piece that may stand right beside a cooker, in metres. Its hood hangs just above that. */
export const UNDER_HOOD = 1.5;

/** The tracks on which an arrangement may stand in an empty room, either way round if it may be mirrored. */
export function tracksOf(room: BareRoom, arrangement: FurnitureSet, place: PlacingTrack["place"]): PlacingTrack[] {
  const { mirrored } = arrangement;
  if (place === "corner") return cornerTracks(room, arrangement);
  const tracksWith = (each: FurnitureSet): PlacingTrack[] =>
    place === "wall" || place === "back"
      ? wallTracks(room, each, place)
      : place === "parked"
      ? parkingTracks(room, each)
      : openTracks(room, each, place);
  return mirrored ? tracksWith(arrangement).concat(tracksWith(mirrored)) : tracksWith(arrangement);
}

/** The track `out` metres to the left of a line and as long as it, with nothing free where the arrangement is longer. */
export function trackBeside(
  line: Patch,
  out: number,
  arrangement: FurnitureSet,
  place: PlacingTrack["place"],
): PlacingTrack {
  const { x, y, cos, sin, halfX: half } = line;
  const { halfWidth, halfDepth, clear, sides } = arrangement;
  const shapes = [0, halfWidth + SIDE_GAP, halfDepth];
  if (place === "clusters") shapes.push(0, halfWidth + Math.max(sides, AISLE), halfDepth + Math.max(clear, AISLE));
  else if (place === "centre" || place === "rows") shapes.push(0, halfWidth, halfDepth + clear);
  else if (place === "parked") shapes.push(-out / 2, halfWidth, out / 2 - WALL_GAP);
  else if (clear > 0) shapes.push(halfDepth + clear / 2, halfWidth, clear / 2);
  if (sides > 0 && place !== "clusters") shapes.push(0, halfWidth + sides, halfDepth);
  const slack = half - halfWidth - SIDE_GAP;
  const body = new Patch(x - sin * out, y + cos * out, cos, sin, halfWidth + SIDE_GAP, halfDepth, SOLID);
  return { arrangement, body, shapes, free: slack < 0 ? [] : [-slack, slack], seen: 0, half, place };
}

function wallTracks({ walls, doorways }: BareRoom, arrangement: FurnitureSet, place: "wall" | "back"): PlacingTrack[] {
  const facesDoor = ({ cos, sin }: Patch): boolean =>
    doorways.some(({ threshold }) => cos * threshold.cos + sin * threshold.sin < -Math.SQRT1_2);
  return walls.filter((wall) => wall.halfX > arrangement.halfWidth && (place === "wall" || facesDoor(wall)))
    .map((wall) => trackBeside(wall, arrangement.halfDepth + WALL_GAP, arrangement, place));
}

/** An arrangement has its left side, at −x, against the wall that comes before. Its mirror image takes the other end. */
function cornerTracks({ walls }: BareRoom, arrangement: FurnitureSet): PlacingTrack[] {
  const tracks: PlacingTrack[] = [];
  walls.forEach((wall, i) => {
    for (const end of [-1, 1]) {
      const each = end < 0 ? arrangement : arrangement.mirrored;
      const side = walls.at((i + end) % walls.length)!;
      if (!each || end * (wall.cos * side.sin - wall.sin * side.cos) < SQUARE || side.halfX < each.halfDepth) continue;
      const track = trackBeside(wall, each.halfDepth + WALL_GAP, each, "corner");
      if (!track.free.length) continue;
      track.free.fill(end * (track.free[1] - WALL_GAP + SIDE_GAP));
      tracks.push(track);
    }
  });
  return tracks;
}

function parkingTracks({ doorways }: BareRoom, arrangement: FurnitureSet): PlacingTrack[] {
  return doorways.filter(({ to }) => to === "outside").flatMap(({ threshold }) =>
    BEHIND_GARAGE_DOOR.map((gap) => trackBeside(threshold, arrangement.halfDepth + gap, arrangement, "parked"))
  );
}

function openTracks(room: BareRoom, arrangement: FurnitureSet, place: PlacingTrack["place"]): PlacingTrack[] {
  const { halfWidth, halfDepth, clear } = arrangement;
  const tracks: PlacingTrack[] = [];
  for (let quarters = 0; quarters < 2; quarters++) {
    const box = boxAround(room, quarters);
    const slack = box.halfY - halfDepth - clear;
    if (slack < 0 || box.halfX < halfWidth) continue;
    if (place === "rows" && (box.halfX < box.halfY - TOUCH || tracks.length)) continue;
    const pitch = 2 * halfDepth + Math.max(clear, AISLE) + SIDE_GAP;
    const lines = Math.min(MOST_LINES, Math.floor(slack / CENTRE_STEP + 0.5));
    const count = place === "rows" ? Math.floor(slack / pitch + TOUCH) : lines;
    const step = place === "rows" ? pitch : (slack - TOUCH) / (lines || 1);
    for (let i = -count; i <= count; i++) tracks.push(trackBeside(box, i * step, arrangement, place));
  }
  return tracks;
}

/** The tracks in the open that just clear an obstacle. They find gaps that the evenly spaced lines of `centre` miss. */
export function snugTracks(room: BareRoom, arrangement: FurnitureSet, obstacles: readonly Patch[]): PlacingTrack[] {
  const { halfDepth, clear, height } = arrangement;
  const tracks: PlacingTrack[] = [];
  for (let quarters = 0; quarters < 2; quarters++) {
    const box = boxAround(room, quarters);
    for (const { x, y, cos, sin, halfX, halfY, headroom } of obstacles) {
      if (headroom >= height) continue;
      const middle = (y - box.y) * box.cos - (x - box.x) * box.sin;
      const half = Math.abs(box.cos * sin - box.sin * cos) * halfX + Math.abs(box.cos * cos + box.sin * sin) * halfY;
      const apart = half + halfDepth + SIDE_GAP + (headroom === SOLID ? clear : 0);
      for (const out of [middle - apart, middle + apart]) {
        if (Math.abs(out) + halfDepth + clear <= box.halfY) tracks.push(trackBeside(box, out, arrangement, "centre"));
      }
    }
  }
  return tracks;
}

/** The rectangle around a room whose x axis lies some quarter turns from that of the room's main walls. */
export function boxAround({ space: { axis, outline } }: BareRoom, quarters: number): Patch {
  const [cos, sin] = heading2(axis + quarters * Math.PI / 2);
  const along = spanAlong(outline.outer, [cos, sin]);
  const aside = spanAlong(outline.outer, [-sin, cos]);
  const u = (along.low + along.high) / 2;
  const v = (aside.low + aside.high) / 2;
  return new Patch(u * cos - v * sin, u * sin + v * cos, cos, sin, along.high - u, aside.high - v, SOLID);
}

/** Where an arrangement's body is when it stands `at` metres along a track. */
export function bodyAt({ body }: PlacingTrack, at: number): Patch {
  return body.moved(body.cos * at, body.sin * at);
}

/** The floor that an arrangement keeps free when it stands `at` metres along a track. */
export function zonesAt({ body: { x, y, cos, sin }, shapes }: PlacingTrack, at: number): Patch[] {
  const zones: Patch[] = [];
  for (let k = 3; k < shapes.length; k += 3) {
    const ahead = shapes[k];
    zones.push(
      new Patch(x - sin * ahead + cos * at, y + cos * ahead + sin * at, cos, sin, shapes[k + 1], shapes[k + 2], 0),
    );
  }
  return zones;
}

/** Takes out of a track the places where a cooker's hood would meet something `overhead`. */
export function narrowForHoods(track: PlacingTrack, overhead: readonly Patch[]): void {
  for (const { kind, patch } of track.arrangement.required) {
    if (kind !== "cooker") continue;
    const { x, y, halfX, halfY } = hoodSpace(patch);
    const turned = patch.cos === 0;
    const body = track.body.holding(new Patch(x, y, 1, 0, turned ? halfY : halfX, turned ? halfX : halfY, SOLID));
    // The copy shares its list of free stretches with the track.
    narrow({ ...track, body, shapes: [0, body.halfX, body.halfY], seen: 0 }, overhead, Infinity);
  }
}

/** The space that a cooker's hood takes, as a patch on which only lower pieces stand. */
export function hoodSpace(cooker: Patch): Patch {
  return cooker.grown(AROUND_HOOD).withHeadroom(UNDER_HOOD);
}

/**
 * Takes out of a track the stretches where a piece of some height would meet an obstacle that the track has not seen
 * yet. The floor that it keeps free may overlap other free floor, so only solid obstacles count for that.
 */
export function narrow(track: PlacingTrack, obstacles: readonly Patch[], height = track.arrangement.height): void {
  const { body: { x, y, cos, sin }, shapes, free } = track;
  for (let i = track.seen; i < obstacles.length && free.length; i++) {
    const other = obstacles[i];
    if (other.headroom >= height) continue;
    const turnCos = cos * other.cos + sin * other.sin;
    const turnSin = cos * other.sin - sin * other.cos;
    const c = Math.abs(turnCos);
    const s = Math.abs(turnSin);
    for (let k = 0, end = other.headroom === SOLID ? shapes.length : 3; k < end; k += 3) {
      const dx = other.x - (x - sin * shapes[k]);
      const dy = other.y - (y + cos * shapes[k]);
      const halfX = shapes[k + 1];
      const halfY = shapes[k + 2];
      if (Math.abs(dy * cos - dx * sin) >= halfY + s * other.halfX + c * other.halfY - TOUCH) continue;
      const along = dx * cos + dy * sin;
      const reach = halfX + c * other.halfX + s * other.halfY;
      let low = along - reach;
      let high = along + reach;
      if (c > 1e-9 && s > 1e-9) {
        // A slanted obstacle may also be parted from the shape along its own two axes.
        const middleX = (dx * other.cos + dy * other.sin) / turnCos;
        const reachX = (other.halfX + c * halfX + s * halfY) / c;
        const middleY = (dx * other.sin - dy * other.cos) / turnSin;
        const reachY = (other.halfY + s * halfX + c * halfY) / s;
        low = Math.max(low, middleX - reachX, middleY - reachY);
        high = Math.min(high, middleX + reachX, middleY + reachY);
      }
      if (low < high) takeOut(free, low, high);
    }
  }
  track.seen = obstacles.length;
}

function takeOut(free: number[], low: number, high: number): void {
  for (let i = free.length - 2; i >= 0; i -= 2) {
    const start = free[i];
    const end = free[i + 1];
    if (high <= start + TOUCH || low >= end - TOUCH) continue;
    if (low >= start && high <= end) free.splice(i + 1, 0, low, high);
    else if (low >= start) free[i + 1] = low;
    else if (high <= end) free[i] = high;
    else free.splice(i, 2);
  }
}
