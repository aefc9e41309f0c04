import { type Ring, ringEdges } from "../geometry/polygon.ts";
import { along2, cross2, direction2, distance2, sub2, type Vec2 } from "../geometry/vec2.ts";
import type { Obstruction, RouteObstacle } from "./problem.ts";
import { LEAST_SINE } from "./runs/lanes.ts";
import { SAME_PLACE } from "./tracks/rays.ts";
import { type Barrier, barriersAround, overlapOf, StripGrid } from "./tracks/strips.ts";

/** The source of a zone, or something that its ducts must reach. */
export interface ZonePoint {
  readonly at: Vec2;
  readonly flow: number;
  /** The unit direction of the walls there. */
  readonly axis: Vec2;
  /** How far what stands there reaches along a duct that meets it. */
  readonly reach: number;
  /** The unit direction in which a stub leaves it, where it has one. No other duct can lie that way. */
  readonly closed?: Vec2;
}

/** A stretch that is known to be a good place for a duct of some width. */
export interface Guide {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly width: number;
}

/** What is known of a zone before a router sees it. */
export interface Zone {
  readonly source: ZonePoint;
  readonly terminals: readonly ZonePoint[];
  readonly boundary: Ring;
  /** With the ducts of other networks. */
  readonly obstacles: readonly RouteObstacle[];
  /** The graph holds these first. Each starts at the source or on an earlier one. */
  readonly guides: readonly Guide[];
  /** What ducts keep from obstacles and from each other, in metres. */
  readonly gap: number;
  /** What a fitting needs beyond the ducts that meet in it, in metres. */
  readonly collar: number;
  readonly bendCost: number;
  readonly widthFor: (flow: number) => number;
  /** The most air in a duct of some width. One that goes over something is flatter. */
  readonly capacityOf: (width: number, goesOver: boolean) => number;
  /** What stops a straight duct in the other layer, where it goes over something. */
  readonly overhead?: (from: Vec2, to: Vec2, width: number) => Obstruction | undefined;
}

/** How far a straight duct gets, and what it crosses on the way. */
export interface Clearance {
  readonly end: number;
  readonly stoppedBy: RouteObstacle | undefined;
  readonly crossed: readonly RouteObstacle[];
}

const ON_LINE = 1e-3; // m

/** The obstacles of a zone, indexed for those who ask where a duct fits. */
export class ZoneObstacles {
  readonly #barriers = new StripGrid<Barrier>();

  constructor(readonly zone: Zone) {
    for (const obstacle of zone.obstacles) for (const side of barriersAround(obstacle)) this.#barriers.add(side);
    const obstacle = { id: "", kind: "boundary", outline: zone.boundary };
    for (const [from, to] of ringEdges(zone.boundary)) {
      this.#barriers.add({ from, to, radius: 0, obstacle, grain: direction2(from, to) });
    }
  }

  /** Follows a duct for at most `range`. Its ends are square, as its fittings are. */
  clearance(origin: Vec2, direction: Vec2, width: number, range: number): Clearance {
    const margin = width / 2 + this.zone.gap;
    const crossed = new Map<RouteObstacle, number>();
    let end = range;
    let stoppedBy: RouteObstacle | undefined;
    for (const barrier of this.#barriers.near(origin, direction, 0, range, margin * Math.SQRT2)) {
      const { obstacle, grain } = barrier;
      const { meets, crossing } = obstacle;
      if (meets && Math.abs(cross2(direction, sub2(meets, origin))) < ON_LINE) continue;
      const overlap = overlapOf(barrier, origin, direction, margin);
      if (!overlap || overlap.end + margin <= SAME_PLACE) continue;
      // What lies behind the origin belongs to the fitting there, which may be narrower than this duct.
      if (overlap.end < 0 && (meets || crossing)) continue;
      if (crossing === "over" || (crossing && Math.abs(cross2(grain, direction)) >= LEAST_SINE)) {
        crossed.set(obstacle, Math.min(overlap.start, crossed.get(obstacle) ?? Infinity));
      } else if (overlap.start - margin < end - SAME_PLACE) {
        end = overlap.start - margin;
        stoppedBy = obstacle;
      }
    }
    return { end, stoppedBy, crossed: [...crossed].filter(([, start]) => start < end).map(([obstacle]) => obstacle) };
  }

  /** The partition that a bend or a tee would stand in. */
  underFitting(at: Vec2, direction: Vec2, width: number): RouteObstacle | undefined {
    const margin = width / 2 + this.zone.gap;
    return this.#barriers.near(at, direction, 0, 0, margin * Math.SQRT2).find((barrier) => {
      const overlap = barrier.obstacle.crossing === "through" && overlapOf(barrier, at, direction, margin);
      return overlap && overlap.start < margin - SAME_PLACE && overlap.end > SAME_PLACE - margin;
    })?.obstacle;
  }

  /** What stops a straight duct of some width between two points. */
  obstructionOn(from: Vec2, to: Vec2, width: number): Obstruction | undefined {
    const length = distance2(from, to);
    if (length < SAME_PLACE) return undefined;
    const direction = direction2(from, to);
    const { end, stoppedBy } = this.clearance(from, direction, width, length);
    if (stoppedBy) return { obstacle: stoppedBy, at: along2(from, direction, Math.max(0, end)) };
    return this.zone.overhead?.(from, to, width);
  }
}
