import { convexOverlap } from "../geometry/convex.ts";
import { type Ring, type Segment, turnedRectangle } from "../geometry/polygon.ts";
import {
  cross2,
  direction2,
  distance2,
  distanceToSegment,
  lerp2,
  nearestOnSegment,
  scale2,
  type Vec2,
} from "../geometry/vec2.ts";
import { crossingOf, JOINED } from "./plan_tree.ts";
import type { Obstruction, Polyline } from "./problem.ts";
import { sameWay } from "./runs/lanes.ts";
import type { ZoneObstacles, ZonePoint } from "./zone.ts";

/** A straight duct between two fittings. Ducts that meet share the very same point. */
interface StraightDuct {
  /** The end that is nearer the source. */
  readonly from: Vec2;
  readonly to: Vec2;
  readonly flow: number;
}

const TIGHT = "tight fittings";

/** The ducts that a router has laid in plan. It tells whether one more can be built, when all are sized for its air. */
export class LaidDucts {
  #ducts: readonly StraightDuct[] = [];
  /** The source and the terminals, by place. */
  readonly #points: Map<Vec2, ZonePoint>;

  constructor(readonly space: ZoneObstacles) {
    const { source, terminals } = space.zone;
    this.#points = new Map([source, ...terminals].map((point) => [point.at, point]));
  }

  /** The centrelines so far. */
  segments(): Segment[] {
    return this.#ducts.map(({ from, to }) => [from, to]);
  }

  /** A route as far as the first duct that it meets, if it meets one. From a point on a duct it is that point alone. */
  cutShort(route: Polyline): Polyline | undefined {
    if (this.#ductAt(route[0])) return [route[0]];
    for (let i = 1; i < route.length; i++) {
      const [start, end] = [route[i - 1], route[i]];
      const [met] = this.#ducts
        .flatMap(({ from, to }) => [crossingOf([start, end], [from, to]), from, to])
        .filter((point): point is Vec2 => !!point && distanceToSegment(point, start, end) < JOINED)
        .sort((a, b) => distance2(start, a) - distance2(start, b));
      if (met) return [...route.slice(0, i), met];
    }
  }

  /** Lays a route from a terminal that ends on a duct or at the source. */
  lay(route: Polyline, terminal: number): void {
    this.#ducts = this.#with(route, terminal);
  }

  /** What keeps that from being built: an obstacle, a duct of its own network, or a fitting that has no room. */
  obstructionOf(route: Polyline, terminal: number): Obstruction | undefined {
    const { space } = this;
    const { widthFor, terminals } = space.zone;
    const width = widthFor(terminals[terminal].flow);
    for (let i = 1; i < route.length; i++) {
      const stop = space.obstructionOn(route[i - 1], route[i], width);
      // A route that meets its own vent turns too soon after it.
      if (stop?.obstacle.meets === route[0]) return { ...stop, obstacle: { ...stop.obstacle, id: "", kind: TIGHT } };
      if (stop) return stop;
    }
    const before = new Set(this.#ducts);
    const ducts = this.#with(route, terminal);
    for (const duct of ducts.filter((each) => !before.has(each))) {
      const stop = this.#clashOf(duct, ducts);
      // A duct upstream that grows too wide stops the route where it joins.
      if (stop) return route.some((point) => point === duct.to) ? stop : { ...stop, at: route.at(-1)! };
    }
  }

  #ductAt(point: Vec2): StraightDuct | undefined {
    return this.#ducts.find(({ from, to }) => distanceToSegment(point, from, to) < JOINED);
  }

  /** The ducts after a route has been added. Those that it changes are new objects, and its own come first. */
  #with(route: Polyline, terminal: number): StraightDuct[] {
    const { source, terminals } = this.space.zone;
    const { flow } = terminals[terminal];
    let joint = route.at(-1)!;
    let ducts = [...this.#ducts];
    const met = this.#ductAt(joint);
    const end = [source.at, ...met ? [met.from, met.to] : []].find((point) => distance2(point, joint) < JOINED);
    if (end) joint = end;
    else if (met) ducts.splice(ducts.indexOf(met), 1, { ...met, to: joint }, { ...met, from: joint });
    const upstream = new Set<StraightDuct>();
    const arriving = new Map(ducts.map((duct) => [duct.to, duct]));
    for (let duct = arriving.get(joint); duct; duct = arriving.get(duct.from)) upstream.add(duct);
    ducts = ducts.map((duct) => upstream.has(duct) ? { ...duct, flow: duct.flow + flow } : duct);
    const points = [...route.slice(0, -1), joint];
    return [...points.slice(1).map((from, i) => ({ from, to: points[i], flow })), ...ducts];
  }

  #clashOf(duct: StraightDuct, ducts: readonly StraightDuct[]): Obstruction | undefined {
    const { space } = this;
    const { widthFor, collar, gap } = space.zone;
    const { from, to } = duct;
    const width = widthFor(duct.flow);
    const direction = direction2(from, to);
    const stop = space.obstructionOn(to, from, width);
    if (stop) return stop;
    const folded = [from, to].find((point, i) => {
      const closed = this.#points.get(point)?.closed;
      return closed && sameWay(closed, scale2(direction, i ? -1 : 1));
    });
    const stub = folded && space.zone.obstacles.findLast(({ meets }) => meets === folded);
    if (stub) return { obstacle: { ...stub, id: "", kind: TIGHT }, at: folded };
    const inWall = !this.#points.has(to) && space.underFitting(to, direction, width);
    if (inWall) return { obstacle: inWall, at: to };
    if (!width) return undefined;

    const touches = (a: StraightDuct, b: StraightDuct): boolean =>
      a.from === b.from || a.from === b.to || a.to === b.from || a.to === b.to;
    const armAt = (own: StraightDuct, point: Vec2): number =>
      collar + Math.max(
        this.#points.get(point)?.reach ?? 0,
        ...ducts.filter((other) =>
          (other.from === point || other.to === point) &&
          Math.abs(cross2(direction2(own.from, own.to), direction2(other.from, other.to))) > JOINED
        ).map(({ flow }) => widthFor(flow) / 2),
      );
    const near = ducts.filter((other) => touches(other, duct));
    for (const own of near) {
      const taken = armAt(own, own.from) + armAt(own, own.to);
      const length = distance2(own.from, own.to);
      if (length >= taken) continue;
      const outline = turnedRectangle(lerp2(own.from, own.to, 0.5), direction2(own.from, own.to), taken, width);
      return { obstacle: { id: "", kind: TIGHT, outline }, at: lerp2(own.from, own.to, 0.5) };
    }
    const outlineOf = (each: StraightDuct, aside: number): Ring => {
      const way = direction2(each.from, each.to);
      const side = widthFor(each.flow) + aside;
      return turnedRectangle(lerp2(each.from, each.to, 0.5), way, distance2(each.from, each.to) + side, side);
    };
    const own = outlineOf(duct, 2 * gap);
    for (const other of ducts) {
      if (near.some((each) => touches(each, other)) || !convexOverlap(own, outlineOf(other, 0))) continue;
      const at = nearestOnSegment(nearestOnSegment(to, other.from, other.to), from, to);
      return { obstacle: { id: "", kind: "own ducts", outline: outlineOf(other, 0) }, at };
    }
  }
}
