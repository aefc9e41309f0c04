import { along2, distance2, dot2, headingsOf, left2, lerp2, sub2, type Vec2 } from "../geometry/vec2.ts";
import { LaidDucts } from "./laid_ducts.ts";
import { JOINED } from "./plan_tree.ts";
import type { Obstruction, Polyline } from "./problem.ts";
import type { ZoneObstacles } from "./zone.ts";

/** A way from a terminal that was blocked. */
export interface Attempt extends Obstruction {
  readonly route: Polyline;
}

const PIECE = 0.5; // m, the most that the pieces measure into which `jog-retry` splits the ducts.

/**
 * Joins the terminals, farthest first, by a straight run or one L toward the source, cut short at the first duct that
 * it meets. A straight run to a duct wins if it is shorter. With `retry`, each leftover terminal then tries an L to the
 * middle of every piece of duct, nearest first. `attempts` gains, for each terminal, the ways that were blocked.
 */
export function jog(space: ZoneObstacles, random: () => number, retry: boolean, attempts: Attempt[][]): Polyline[] {
  const { source, terminals } = space.zone;
  const ducts = new LaidDucts(space);
  const isValid = (terminal: number, route: Polyline): boolean => {
    const stop = ducts.obstructionOf(route, terminal);
    if (stop) attempts[terminal].push({ route, ...stop });
    return !stop;
  };
  const jogTo = (terminal: number, target: Vec2): Polyline | undefined => {
    const routes = jogsToward(terminals[terminal].at, target, source.axis);
    if (random() < 0.5) routes.reverse();
    return routes.map((route) => ducts.cutShort(route) ?? route).find((route) => isValid(terminal, route));
  };
  const away = (terminal: number): number => distance2(terminals[terminal].at, source.at);

  const leftover = [...terminals.keys()].sort((a, b) => away(b) - away(a)).filter((terminal) => {
    const { at } = terminals[terminal];
    const toSource = jogTo(terminal, source.at);
    const longest = toSource ? lengthOf(toSource) : lengthOf(jogsToward(at, source.at, source.axis)[0]);
    const straight = headingsOf(source.axis).flatMap((heading) => {
      const route = ducts.cutShort([at, along2(at, heading, longest - JOINED)]);
      return route ? [route] : [];
    }).sort((a, b) => lengthOf(a) - lengthOf(b));
    const route = straight.slice(0, 1).find((each) => isValid(terminal, each)) ?? toSource;
    if (route) ducts.lay(route, terminal);
    return !route;
  });

  for (const terminal of retry ? leftover : []) {
    const { at } = terminals[terminal];
    const middles = ducts.segments().flatMap(([from, to]) => {
      const count = Math.ceil(distance2(from, to) / PIECE);
      return Array.from({ length: count }, (_, i) => lerp2(from, to, (i + 0.5) / count));
    });
    for (const middle of middles.sort((a, b) => distance2(a, at) - distance2(b, at))) {
      const route = jogTo(terminal, middle);
      if (!route) continue;
      ducts.lay(route, terminal);
      break;
    }
  }
  return ducts.segments();
}

/** The straight run between two points that line up, or else the two L shapes along and across a unit `axis`. */
export function jogsToward(from: Vec2, to: Vec2, axis: Vec2): Polyline[] {
  // A vent may stand right over the source, and a run of no length has no direction.
  if (distance2(from, to) < JOINED) return [[from]];
  const corners = [axis, left2(axis)].map((heading) => along2(from, heading, dot2(sub2(to, from), heading)));
  return corners.some((corner) => distance2(corner, to) < JOINED)
    ? [[from, to]]
    : corners.map((corner) => [from, corner, to]);
}

function lengthOf(route: Polyline): number {
  return route.slice(1).reduce((sum, to, i) => sum + distance2(route[i], to), 0);
}
