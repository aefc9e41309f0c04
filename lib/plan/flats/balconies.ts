import { clamp } from "../../geometry/clamp.ts";
import { convexOverlap, entersConvex } from "../../geometry/convex.ts";
import { depthInside, edgesOf, type Polygon, polygonOf, type Ring, type Segment } from "../../geometry/polygon.ts";
import { direction2, distance2 } from "../../geometry/vec2.ts";
import { cheapestFirst } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import {
  type Axes,
  axesAt,
  boxRing,
  extentOf,
  middleOf,
  overlapOf,
  pointAt,
  type Span,
  spanAlong,
  vOf,
} from "../block/axes.ts";
import type { StoreyMeasure } from "../block/measure.ts";
import type { PlannedRoom } from "../block/portions.ts";
import type { FlatFeatures } from "./program.ts";

/** What the balconies of one storey have in common. */
export interface BalconyStyle {
  readonly use: "balcony" | "terrace";
  /** In metres from the wall. */
  readonly depth: number;
  /** In metres along the wall of one room. */
  readonly length: number;
}

// In metres.
const DEPTHS = [1.6, 2.4] as const;
const LENGTHS = [3.2, 5] as const;
const LEAST_TERRACE = 2.2;
const FROM_ENDS = 0.3; // of a room's outside wall
const DOOR_AND_WINDOW = 3.3; // The least wall of a room whose only one it is.
const DOOR_ALONE = 2.6;
const FROM_WALLS = { balcony: 0.45, terrace: 1.5 } as const; // of other wings. On the ground, one may hold an exit.
const DOORSTEP = 1.2; // from the outer face of the wall to a person who stands before the door
const OFF_THE_WALL = 0.01;

/** Draws the size of a building's balconies. On the ground they are terraces. */
export function drawBalconyStyle(onGround: boolean, random: Random): BalconyStyle {
  const depth = random.between(...DEPTHS);
  const length = random.between(...LENGTHS);
  return onGround
    ? { use: "terrace", depth: Math.max(depth, LEAST_TERRACE), length }
    : { use: "balcony", depth, length };
}

/** Hangs balconies on the flats of one storey, clear of the outside walls and of each other. */
export class Balconies {
  readonly #walls: readonly Segment[];
  readonly #taken: Ring[] = [];

  constructor(outlines: readonly Polygon[], readonly measure: StoreyMeasure, readonly style: BalconyStyle) {
    this.#walls = outlines.flatMap(edgesOf);
  }

  /** A flat's first balcony opens off a day room if it can. A second one, off a bedroom, faces another way. */
  addTo(rooms: readonly PlannedRoom[], has: FlatFeatures): PlannedRoom[] {
    if (!has.balcony) return [];
    const hosts = ["living", "dining", "bedroom"].flatMap((use) => rooms.filter((room) => room.use === use));
    const first = this.#firstThatFits(hosts, has.longBalcony ? rooms : [], () => true);
    if (!first || !has.secondBalcony) return first ? [first] : [];
    const facesElsewhere = ([from]: Segment, axes: Axes): boolean =>
      distance2(axes.u, first.axes.u) > 1 || Math.abs(vOf(first.axes, from)) > this.style.depth;
    const others = hosts.filter((room) => !first.ways!.some(({ to }) => to === room));
    const second = this.#firstThatFits(others, [], facesElsewhere);
    return second ? [first, second] : [first];
  }

  #firstThatFits(
    hosts: readonly PlannedRoom[],
    neighbours: readonly PlannedRoom[],
    accepts: (wall: Segment, axes: Axes) => boolean,
  ): PlannedRoom | undefined {
    for (const host of hosts) {
      for (const wall of this.#doorWalls(host)) {
        // The floor lies to the left of its walls, so v points out of doors.
        const axes = axesAt(wall[1], direction2(wall[1], wall[0]));
        if (!accepts(wall, axes)) continue;
        for (const { span, rooms } of this.#placesOn(wall, axes, host, neighbours)) {
          if (!this.#isClear(axes, span) || !rooms.every((room) => hasDoorstep(room, axes, span))) continue;
          const ring = boxRing(axes, span, [0, this.style.depth]);
          this.#taken.push(ring);
          const ways = rooms.map((to) => ({ to, kind: "glazed-door" as const }));
          return { cell: polygonOf(ring), axes, use: this.style.use, from: host, ways };
        }
      }
    }
  }

  /** The outside walls of a room that have space for a door and leave it a window, the longest first. */
  #doorWalls({ cell }: PlannedRoom): Segment[] {
    // Beyond a neck, a wall may belong to floor that nobody can reach.
    if (this.measure.isPinched(cell, true)) return [];
    const walls = cheapestFirst(this.measure.facades(cell), (wall) => -distance2(...wall));
    const least = walls.length > 1 && distance2(...walls[1]) >= DOOR_ALONE ? DOOR_ALONE : DOOR_AND_WINDOW;
    return walls.filter((wall) => distance2(...wall) >= least);
  }

  /** The stretches of a wall that a balcony could take, the best first. A long one goes on before the next room. */
  #placesOn(
    wall: Segment,
    axes: Axes,
    host: PlannedRoom,
    neighbours: readonly PlannedRoom[],
  ): { span: Span; rooms: PlannedRoom[] }[] {
    const own = spanAlong(axes, wall);
    const long = neighbours.filter((room) => room !== host && (room.use === "bedroom" || room.use === "dining"))
      .flatMap((room) =>
        this.#doorWalls(room).filter((other) => other.every((end) => Math.abs(vOf(axes, end)) < 1e-3))
          .map((other) => spanAlong(axes, other)).filter((span) => overlapOf(span, own) > -1e-3)
          .map((span) => {
            const between = Math.max(own[0], span[0]);
            const from = Math.max(Math.min(own[0], span[0]) + FROM_ENDS, between - this.style.length);
            const to = Math.min(Math.max(own[1], span[1]) - FROM_ENDS, between + this.style.length);
            return { span: [from, to] as Span, rooms: [host, room] };
          })
      );
    const usual = Math.min(this.style.length, extentOf(own) - 2 * FROM_ENDS);
    const short = [usual, Math.min(usual, DOOR_ALONE)].flatMap((length) =>
      [middleOf(own), -Infinity, Infinity].map((middle) => {
        const from = clamp(middle - length / 2, own[0] + FROM_ENDS, own[1] - FROM_ENDS - length);
        return { span: [from, from + length] as Span, rooms: [host] };
      })
    );
    return [...long, ...short];
  }

  #isClear(axes: Axes, [from, to]: Span): boolean {
    const { depth, use } = this.style;
    const grown = (by: number): Ring => boxRing(axes, [from - by, to + by], [OFF_THE_WALL, depth + by]);
    const fromWalls = grown(FROM_WALLS[use]);
    return !this.#walls.some((wall) => entersConvex(fromWalls, wall)) &&
      !this.#taken.some((ring) => convexOverlap(grown(FROM_ENDS), ring));
  }
}

/** Whether a room has floor to stand on behind a stretch of its wall, which it lacks in a thin spur. */
function hasDoorstep({ cell }: PlannedRoom, axes: Axes, [from, to]: Span): boolean {
  return [from + DOORSTEP, middleOf([from, to]), to - DOORSTEP]
    .some((along) => depthInside(cell, pointAt(axes, along, -DOORSTEP)) > DOORSTEP / 2);
}
