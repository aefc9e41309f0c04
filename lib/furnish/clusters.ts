import { contains } from "../geometry/polygon.ts";
import type { Arrangement, PlacingRule } from "./catalogue.ts";
import { overlaps, Patch } from "./patch.ts";
import type { BareRoom } from "./room.ts";
import type { PlacedPiece } from "./spots.ts";
import { bodyAt, boxAround, narrow, trackBeside } from "./tracks.ts";

/** An arrangement in its place. */
interface Cluster {
  readonly arrangement: Arrangement;
  readonly body: Patch;
}

const BETWEEN_ROWS = 0.9; // m from chair to chair, at the least
const CROSS_AISLE = 1.2; // m between the clusters of a row
const AT_WALL = 0.75; // m from the outermost rows to the room's ends, at the least
const ALONG_ROOM = 0.8; // The worth of a piece in rows that run along the room, and so mostly face the windows.

/**
 * Fills a room with rows of clusters, such as desks, until about `wanted` of their first type stand in it. Each has
 * free floor all round, so it cuts nothing off and no path needs to be searched for.
 */
export function clustersIn(
  room: BareRoom,
  { choices, fixed }: PlacingRule,
  wanted: number,
  obstacles: readonly Patch[],
): PlacedPiece[] {
  const pitch = 2 * Math.max(...choices.map(({ halfDepth }) => halfDepth)) + BETWEEN_ROWS;
  let best: Cluster[] = [];
  let bestWorth = 0;
  for (const box of [boxAround(room, 0), boxAround(room, 1)]) {
    const depth = 2 * (box.halfY - AT_WALL) + BETWEEN_ROWS;
    const withRows = (count: number): Cluster[] => {
      const step = Math.min(2 * box.halfY / count, count > 1 ? (depth - pitch) / (count - 1) : Infinity);
      return Array.from({ length: count }, (_, i) => box.holding(rowAt((i - (count - 1) / 2) * step, box, pitch)))
        .flatMap((row) => clustersAlong(room, row, choices, obstacles));
    };
    const most = Math.floor(depth / pitch);
    let clusters = withRows(most);
    // Where more would fit than are wanted, the rows move apart.
    const enough = Math.ceil(most * wanted / seatsOf(clusters));
    if (enough < most) clusters = withRows(enough);
    const worth = Math.min(wanted, seatsOf(clusters)) * (box.halfX > box.halfY ? ALONG_ROOM : 1);
    if (worth > bestWorth) [best, bestWorth] = [clusters, worth];
  }
  return best.flatMap(({ arrangement, body }) =>
    arrangement.required.map(({ kind, patch }) => ({ kind, patch: body.holding(patch), fixed }))
  );
}

function rowAt(offset: number, { halfX }: Patch, pitch: number): Patch {
  return new Patch(0, offset, 1, 0, halfX, pitch / 2 + AT_WALL, 0);
}

/** From one end of a row to the other, the largest choice that fits at the first free place. */
function clustersAlong(
  room: BareRoom,
  row: Patch,
  choices: readonly Arrangement[],
  obstacles: readonly Patch[],
): Cluster[] {
  const nearby = obstacles.filter((obstacle) => overlaps(row, obstacle));
  const tracks = choices.map((choice) => trackBeside(row, 0, choice, "clusters"));
  for (const track of tracks) narrow(track, nearby);
  const clusters: Cluster[] = [];
  for (let start = -row.halfX;;) {
    let next: { cluster: Cluster; edge: number } | undefined;
    for (const track of tracks) {
      const { arrangement, free } = track;
      const k = free.findIndex((end, i) => i % 2 === 1 && end >= start + arrangement.halfWidth);
      if (k < 0) continue;
      const at = Math.max(free[k - 1], start + arrangement.halfWidth);
      const edge = at - arrangement.halfWidth;
      if (!next || edge < next.edge - CROSS_AISLE) next = { cluster: { arrangement, body: bodyAt(track, at) }, edge };
    }
    if (!next) return clusters;
    const { arrangement, body } = next.cluster;
    if (contains(room.space.outline, [body.x, body.y]) && arrangement.height <= room.heightOver(body)) {
      clusters.push(next.cluster);
    }
    start = next.edge + 2 * arrangement.halfWidth + CROSS_AISLE;
  }
}

function seatsOf(clusters: readonly Cluster[]): number {
  return clusters.reduce(
    (sum, { arrangement: { required } }) => sum + required.filter(({ kind }) => kind === required[0].kind).length,
    0,
  );
}
