import { contains } from "../geometry/polygon.ts";
import { cheapest, listOf } from "../model/lists.ts";
import type { FurnitureSet } from "./catalogue.ts";
import { overlaps, Patch } from "./patch.ts";
import type { BareRoom } from "./room.ts";
import { bodyAt, boxAround, narrow, SQUARE, trackBeside, zonesAt } from "./tracks.ts";

/** An arrangement in its place. */
export interface Cluster {
  readonly arrangement: FurnitureSet;
  readonly body: Patch;
  /** The floor around it that stays free. */
  readonly aisles: readonly Patch[];
}

const BETWEEN_ROWS = 0.9; // m from chair to chair, at the least
const CROSS_AISLE = 1.2; // m between the clusters of a row
const AT_WALL = 0.75; // m from the outermost rows to the room's ends, at the least
const PAST_WALL = 0.02; // m
const ALONG_ROOM = 0.8; // The worth of a piece in rows that run along the room, and so mostly face the windows.

/**
 * Lays out a room in rows of clusters, such as desks, until about `wanted` of their first type stand in it. A row may
 * start right at a wall with windows. On every other side a cluster has an aisle, so it cuts nothing off.
 */
export function clustersIn(
  room: BareRoom,
  choices: readonly FurnitureSet[],
  wanted: number,
  obstacles: readonly Patch[],
): Cluster[] {
  const pitch = 2 * Math.max(...choices.map(({ halfDepth }) => halfDepth)) + BETWEEN_ROWS;
  let best: Cluster[] = [];
  let bestWorth = 0;
  for (const quarters of [0, 1]) {
    const box = rowsBox(room, quarters);
    const depth = 2 * (box.halfY - AT_WALL) + BETWEEN_ROWS;
    const withRows = (count: number): Cluster[] => {
      const step = Math.min(2 * box.halfY / count, count > 1 ? (depth - pitch) / (count - 1) : Infinity);
      const rowAt = (i: number): Patch =>
        box.holding(new Patch(0, (i - (count - 1) / 2) * step, 1, 0, box.halfX, pitch / 2 + AT_WALL, 0));
      return listOf(count, rowAt).flatMap((row) => clustersAlong(room, row, choices, obstacles));
    };
    const most = Math.max(0, Math.floor(depth / pitch));
    let clusters = withRows(most);
    // Where more would fit than are wanted, the rows move apart.
    const enough = Math.ceil(most * wanted / seatsOf(clusters));
    if (enough < most) clusters = withRows(enough);
    const worth = Math.min(wanted, seatsOf(clusters)) * (box.halfX > box.halfY ? ALONG_ROOM : 1);
    if (worth > bestWorth) [best, bestWorth] = [clusters, worth];
  }
  return best;
}

/**
 * The box around a room along whose x axis the rows run, from the end that has more windows. It reaches past the
 * walls at its ends, so that rows keep an aisle from them, except where it starts at windows.
 */
function rowsBox(room: BareRoom, quarters: number): Patch {
  const windowsAtStart = ({ x, y, cos, sin, halfX }: Patch): number =>
    room.windows.filter((window) =>
      window.cos * sin - window.sin * cos > SQUARE && (x - window.x) * cos + (y - window.y) * sin > halfX - AT_WALL
    ).length;
  const box = cheapest([boxAround(room, quarters), boxAround(room, quarters + 2)], (each) => -windowsAtStart(each))!;
  const before = windowsAtStart(box) ? -PAST_WALL : PAST_WALL;
  return box.holding(new Patch((PAST_WALL - before) / 2, 0, 1, 0, box.halfX + (PAST_WALL + before) / 2, box.halfY, 0));
}

/** From one end of a row to the other, the largest choice that fits at the first free place. */
function clustersAlong(
  room: BareRoom,
  row: Patch,
  choices: readonly FurnitureSet[],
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
      if (!next || edge < next.edge - CROSS_AISLE) {
        next = { cluster: { arrangement, body: bodyAt(track, at), aisles: zonesAt(track, at) }, edge };
      }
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
