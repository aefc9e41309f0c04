import { clipHalf } from "../../geometry/convex.ts";
import { boundsOf, type Ring, ringContains, signedArea } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, length2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { JOINED } from "../../routing/plan_tree.ts";
import type { Obstruction, RouteObstacle } from "../../routing/problem.ts";
import type { Blocker, SweepHit } from "../../routing/runs/blockers.ts";
import { COLLAR, LEVEL_GAP } from "../../routing/runs/lanes.ts";
import type { RunStretch } from "../../routing/runs/run_tree.ts";
import type { Obstacles } from "../../solids/obstacles.ts";
import type { DuctLayer } from "../../systems/design.ts";
import { boxAt } from "../terminals/place.ts";

/** The height of some ducts' centrelines, and the most that they may measure from bottom to top. */
export type ZoneLayer = Pick<DuctLayer, "z" | "height">;

/** What ducts in plan keep from everything beside them, in metres. It is just under what `search` keeps. */
export const PLAN_GAP = 0.03;

const ON_EDGE = 0.15; // m. A narrow duct that is higher than this would reach out of its bends.
const SLIVER = 1e-6; // m²

/** The layer in which a zone's ducts run, and the other one, in which they pass what lies only in the first. */
export class ZoneLayers {
  /** The blockers that ducts pass in the other layer. */
  readonly #passed = new Set<Blocker>();

  /** `widest` is the width of the zone's largest duct, beside whose fittings no duct can rise. */
  constructor(
    readonly obstacles: Obstacles,
    readonly own: ZoneLayer,
    readonly other: ZoneLayer | undefined,
    readonly wrap: number,
    readonly widest: number,
    readonly source: Vec2,
  ) {}

  /** What lies in the first layer, within the bounds of an outline. `mayCross` tells which walls ducts may pass. */
  slice(boundary: Ring, mayCross: (wall: Blocker) => boolean): RouteObstacle[] {
    const { min, max } = boundsOf(boundary);
    const { bottom, top } = this.#bandOf(this.own);
    const box = boxAt(lerp2(min, max, 0.5), [1, 0], max[0] - min[0], max[1] - min[1], bottom, top);
    const { source } = this;
    const beyond = this.other && this.#bandOf(this.other);
    return this.obstacles.near(box).flatMap((blocker): RouteObstacle[] => {
      const { id, kind, partition, tilt } = blocker;
      const outline = outlineBetween(blocker, bottom, top);
      if (Math.abs(signedArea(outline)) < SLIVER) return [];
      // The plenum or the riser that the ducts start from is no obstacle to them.
      if (!partition && ringContains(outline, source)) return [{ id, kind: "source", outline, meets: source }];
      if (partition) return [{ id, kind, outline, ...mayCross(blocker) && { crossing: "through" } }];
      if (!beyond || tilt || (blocker.top > beyond.bottom && blocker.bottom < beyond.top)) {
        return [{ id, kind, outline }];
      }
      this.#passed.add(blocker);
      return [{ id, kind, outline, crossing: "over" }];
    });
  }

  /** The most that a duct of some width may measure from bottom to top where it changes layers. */
  bridgeHeight(width: number): number {
    return Math.min(this.own.height, this.other?.height ?? Infinity, Math.max(width - 2 * this.wrap, ON_EDGE));
  }

  /** The stretches of a straight duct that lie in the other layer. One that is near an end reaches that end. */
  bridgesOn(from: Vec2, to: Vec2, width: number): RunStretch[] {
    const length = distance2(from, to);
    const room = (this.widest + width) / 2 + 2 * COLLAR;
    const bridges: { from: number; to: number }[] = [];
    for (const { enter, exit } of this.#passedOn(from, to, width)) {
      // The level stretch of a bridge has room for the fittings at both its ends, and so has what is left beside it.
      const [from, to] = [Math.min(enter, length - room), Math.max(exit, room)];
      const bridge = { from: from < room ? 0 : from, to: to > length - room ? length : to };
      const last = bridges.at(-1);
      if (last && bridge.from < last.to + room) last.to = Math.max(last.to, bridge.to);
      else bridges.push(bridge);
    }
    return bridges;
  }

  /** What keeps a straight duct from passing in the other layer where it has to. */
  overhead(from: Vec2, to: Vec2, width: number): Obstruction | undefined {
    const passed = this.#passedOn(from, to, width);
    if (!passed.length) return undefined;
    const stopAt = ({ blocker: { id, kind, outline }, enter }: SweepHit): Obstruction => (
      { obstacle: { id, kind, outline }, at: along2(from, direction2(from, to), Math.max(0, enter)) }
    );
    const besideSource = passed.find(({ enter, exit }) =>
      (enter < 0 && distance2(from, this.source) < JOINED) ||
      (exit > distance2(from, to) && distance2(to, this.source) < JOINED)
    );
    if (besideSource) return stopAt(besideSource);
    for (const bridge of this.bridgesOn(from, to, width)) {
      const isInWay = ({ blocker, enter, exit }: SweepHit): boolean =>
        !blocker.partition || enter < bridge.from || exit > bridge.to;
      const hit = this.#hitsOn(from, to, width, this.other!, bridge).find(isInWay);
      if (hit) return stopAt(hit);
    }
  }

  #passedOn(from: Vec2, to: Vec2, width: number): SweepHit[] {
    if (!this.#passed.size) return [];
    return this.#hitsOn(from, to, width, this.own, { from: 0, to: distance2(from, to) })
      .filter(({ blocker }) => this.#passed.has(blocker)).sort((a, b) => a.enter - b.enter);
  }

  #hitsOn(origin: Vec2, to: Vec2, width: number, level: ZoneLayer, stretch: RunStretch): SweepHit[] {
    const sweep = { origin, direction: direction2(origin, to), half: width / 2 + PLAN_GAP };
    return this.obstacles.grid.hits({ ...sweep, ...this.#bandOf(level), ...stretch });
  }

  #bandOf({ z, height }: ZoneLayer): { bottom: number; top: number } {
    const reach = height / 2 + this.wrap + LEVEL_GAP;
    return { bottom: z - reach, top: z + reach };
  }
}

/** The plan of the part of a blocker that lies between two heights. */
export function outlineBetween({ outline, tilt }: Blocker, bottom: number, top: number): Ring {
  const steepness = tilt ? length2(tilt.slope) : 0;
  if (!steepness) return outline;
  const uphill = scale2(tilt!.slope, 1 / steepness);
  const below = clipHalf(outline, uphill, (top - tilt!.low) / steepness);
  return clipHalf(below, scale2(uphill, -1), (tilt!.high - bottom) / steepness);
}
