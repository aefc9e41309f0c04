import { boundsOf, edgesOf, type Polygon } from "../../geometry/polygon.ts";
import { type RayCaster, rayCasterOf } from "../../geometry/segments.ts";
import { scale2 } from "../../geometry/vec2.ts";
import type { Alignment, BandRules } from "./alignments.ts";
import { boundsIn, boxRing, holds, pointAt, type Span, uOf, vOf } from "./axes.ts";

/** A corridor: a stretch of an alignment. */
export interface CorridorRun {
  readonly alignment: Alignment;
  readonly span: Span;
}

const FAR_WORTH = 0.4; // Of floor beyond the usual depth of a band.
const SHALLOWEST_WORTH = 0.6;
const LOPSIDED_WORTH = 0.5; // Of the shallowest band, and of one that need not be too deep.
const PAST_THE_WALL = 0.7; // m, so that the squares along an outside wall count as served

/** Which square metres of a floor have a corridor within reach. Alignments are sampled once a metre. */
export class Coverage {
  readonly #rules: BandRules;
  readonly #toWall: RayCaster;
  readonly #left: number;
  readonly #bottom: number;
  readonly #columns: number;
  readonly #served: Uint8Array;
  readonly #depths = new Map<Alignment, Float64Array>();
  readonly #gains = new Map<Alignment, Float64Array>();
  #runs: readonly CorridorRun[] = [];

  constructor(outline: Polygon, rules: BandRules) {
    const { min, max } = boundsOf(outline.outer);
    this.#rules = rules;
    this.#toWall = rayCasterOf(edgesOf(outline));
    [this.#left, this.#bottom] = [min[0] - 1, min[1] - 1];
    this.#columns = Math.ceil(max[0] - min[0]) + 3;
    this.#served = new Uint8Array(this.#columns * (Math.ceil(max[1] - min[1]) + 3));
  }

  /** For each metre of an alignment, the worth in m² of the floor that a corridor there would be the first to serve. */
  gainsOf(alignment: Alignment): Float64Array {
    let gains = this.#gains.get(alignment);
    if (gains) return gains;
    this.#gains.set(alignment, gains = new Float64Array(Math.ceil(alignment.length)));
    this.#measure(alignment, gains, [0, alignment.length]);
    return gains;
  }

  /** Works out the gains of the metres in a stretch of an alignment. */
  #measure(alignment: Alignment, gains: Float64Array, stretch: Span): void {
    const depths = this.#depthsOf(alignment);
    const { width, shallowest, deepest, usual } = this.#rules;
    const first = Math.max(0, Math.floor(stretch[0]));
    const last = Math.min(gains.length, Math.ceil(stretch[1]));
    if (first >= last) return;
    gains.fill(0, first, last);
    for (let i = 2 * first; i < 2 * last; i++) {
      const depth = depths[i];
      const point = i >> 1;
      const side = i & 1 ? -1 : 1;
      if (depth < shallowest) continue;
      const worth = bandWorth(depth, depths[i ^ 1], this.#rules);
      const reach = depth > deepest ? usual : depth;
      const [x, y] = pointAt(alignment, Math.min(alignment.length, point + 0.5));
      for (let from = 0; from < reach; from++) {
        const step = Math.min(1, reach - from);
        const away = side * (width / 2 + from + step / 2);
        if (!this.#served[this.#cellAt(x + alignment.v[0] * away, y + alignment.v[1] * away)]) {
          gains[point] += worth * step * (from > usual + 1 ? FAR_WORTH : 1);
        }
      }
    }
  }

  /** Takes these stretches of alignments as all the corridors there are. */
  serve(runs: readonly CorridorRun[]): void {
    const { width, deepest, usual } = this.#rules;
    // A network mostly grows, and then what it served before is still served.
    const isKept = (old: CorridorRun): boolean =>
      runs.some(({ alignment, span }) => alignment === old.alignment && old.span.every((end) => holds(span, end)));
    if (!this.#runs.every(isKept)) {
      this.#served.fill(0);
      this.#gains.clear();
      this.#runs = [];
    }
    const added = runs.filter((run) => !this.#runs.includes(run));
    this.#runs = runs;
    for (const { alignment, span } of added) {
      const depths = this.#depthsOf(alignment);
      const most = deepest + width;
      const reached = boxRing(alignment, [span[0] - 1, span[1] + 1], [-most, most]);
      const { min, max } = boundsOf(reached);
      const right = Math.min(max[0], this.#left + this.#columns);
      for (let y = this.#bottom + Math.max(0, Math.floor(min[1] - this.#bottom)) + 0.5; y < max[1]; y++) {
        for (let x = this.#left + Math.max(0, Math.floor(min[0] - this.#left)) + 0.5; x < right; x++) {
          const u = uOf(alignment, [x, y]);
          const v = vOf(alignment, [x, y]);
          if (u < span[0] - 1 || u > span[1] + 1) continue;
          const depth = depths[2 * Math.max(0, Math.min(depths.length / 2 - 1, Math.floor(u))) + (v < 0 ? 1 : 0)];
          if (Math.abs(v) <= width / 2 + (depth > deepest ? usual : depth + PAST_THE_WALL)) {
            this.#served[this.#cellAt(x, y)] = 1;
          }
        }
      }
      for (const [other, gains] of this.#gains) {
        const near = boundsIn(other, reached);
        const isBeside = near.min[1] < most + 1 && near.max[1] > -most - 1;
        if (isBeside) this.#measure(other, gains, [near.min[0] - 1, near.max[0] + 1]);
      }
    }
  }

  #cellAt(x: number, y: number): number {
    return Math.floor(y - this.#bottom) * this.#columns + Math.floor(x - this.#left);
  }

  /** From the corridor's wall to the outline, left then right, for each metre. */
  #depthsOf(alignment: Alignment): Float64Array {
    let depths = this.#depths.get(alignment);
    if (depths) return depths;
    const sides = [alignment.v, scale2(alignment.v, -1)];
    depths = new Float64Array(2 * Math.ceil(alignment.length)).map((_, i) =>
      this.#toWall(pointAt(alignment, Math.min(alignment.length, (i >> 1) + 0.5)), sides[i & 1]) -
      this.#rules.width / 2
    );
    this.#depths.set(alignment, depths);
    return depths;
  }
}

/** The worth of a square metre in a band of some depth, given the depth of the band across the corridor. */
function bandWorth(depth: number, opposite: number, { shallowest, ample, deepest, darkWorth }: BandRules): number {
  // Too deep a band is the alignment's own fault where one nearer the middle would reach both walls.
  if (depth > deepest) return darkWorth * (depth + opposite <= 2 * deepest ? LOPSIDED_WORTH : 1);
  return Math.min(1, SHALLOWEST_WORTH + (1 - SHALLOWEST_WORTH) * (depth - shallowest) / (ample - shallowest));
}
