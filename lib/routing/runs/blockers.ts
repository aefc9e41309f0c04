import { type Ring, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, type Vec2 } from "../../geometry/vec2.ts";

/** The part of a prism that lies between two sloping planes: where z − `slope` · (x, y) is from `low` to `high`. */
export interface Tilt {
  readonly slope: Vec2;
  readonly low: number;
  readonly high: number;
}

/** A wall, which a level duct may cross where the rooms on its two sides allow that. */
export interface Partition {
  /** A point of its centreline, and the direction of that. */
  readonly from: Vec2;
  readonly along: Vec2;
  /** The ids of the rooms on each side. The outdoors has none. */
  readonly left: string | undefined;
  readonly right: string | undefined;
  /** Whether a duct through it needs a fire damper. */
  readonly rated: boolean;
}

/** A convex prism that ducts keep out of. */
export class Blocker {
  readonly minX: number = Infinity;
  readonly minY: number = Infinity;
  readonly maxX: number = -Infinity;
  readonly maxY: number = -Infinity;
  /** The number of the last search of a grid that met it. */
  seenBy = 0;

  constructor(
    /** The id of the element, where it is one. */
    readonly id: string,
    /** What it is, as the cause of a failure: `wall`, `post`, `other ducts`. */
    readonly kind: string,
    readonly outline: Ring,
    readonly bottom: number,
    readonly top: number,
    readonly tilt?: Tilt,
    readonly partition?: Partition,
  ) {
    for (let i = 0; i < outline.length; i++) {
      this.minX = Math.min(this.minX, outline[i][0]);
      this.maxX = Math.max(this.maxX, outline[i][0]);
      this.minY = Math.min(this.minY, outline[i][1]);
      this.maxY = Math.max(this.maxY, outline[i][1]);
    }
  }
}

/** An upright box with a square plan that moves level, along one of its own sides. */
export interface Sweep {
  /** The place of its middle at the distance 0, and its unit direction. */
  readonly origin: Vec2;
  readonly direction: Vec2;
  /** Half the side of its plan. */
  readonly half: number;
  readonly bottom: number;
  readonly top: number;
  /** The distances between which it moves. */
  readonly from: number;
  readonly to: number;
}

/** The distances between which a moving box is inside a blocker. */
export interface SweepHit {
  readonly blocker: Blocker;
  readonly enter: number;
  readonly exit: number;
}

const TOUCH = 1e-6; // m. Boxes that only touch do not meet.

/** The plan of all that a box passes over. */
export function sweptOutline({ origin, direction, half, from, to }: Sweep): Ring {
  return turnedRectangle(along2(origin, direction, (from + to) / 2), direction, to - from + 2 * half, 2 * half);
}

/** Where a moving box meets a blocker, if it does. */
export function hitOf(blocker: Blocker, sweep: Sweep): SweepHit | undefined {
  if (blocker.bottom >= sweep.top - TOUCH || blocker.top <= sweep.bottom + TOUCH) return undefined;
  const { outline, tilt } = blocker;
  const x = sweep.origin[0];
  const y = sweep.origin[1];
  const dx = sweep.direction[0];
  const dy = sweep.direction[1];
  const half = sweep.half - TOUCH;

  // The outline is cut down to the lane of the box, and what is left is measured along the lane.
  let low = Infinity;
  let high = -Infinity;
  const last = outline[outline.length - 1];
  let alongA = (last[0] - x) * dx + (last[1] - y) * dy;
  let asideA = (last[1] - y) * dx - (last[0] - x) * dy;
  for (let i = 0; i < outline.length; i++) {
    const alongB = (outline[i][0] - x) * dx + (outline[i][1] - y) * dy;
    const asideB = (outline[i][1] - y) * dx - (outline[i][0] - x) * dy;
    if (!(asideA > half && asideB > half) && !(asideA < -half && asideB < -half)) {
      const rate = (alongB - alongA) / (asideB - asideA);
      const first = Math.abs(asideA) <= half ? alongA : alongA + (Math.sign(asideA) * half - asideA) * rate;
      const second = Math.abs(asideB) <= half ? alongB : alongA + (Math.sign(asideB) * half - asideA) * rate;
      low = Math.min(low, first, second);
      high = Math.max(high, first, second);
    }
    alongA = alongB;
    asideA = asideB;
  }
  let enter = low - half;
  let exit = high + half;

  if (tilt && enter < exit) {
    const rise = tilt.slope[0] * dx + tilt.slope[1] * dy;
    const reach = half * (Math.abs(rise) + Math.abs(tilt.slope[1] * dx - tilt.slope[0] * dy));
    const start = tilt.slope[0] * x + tilt.slope[1] * y;
    const least = sweep.bottom - reach - tilt.high - start;
    const most = sweep.top + reach - tilt.low - start;
    if (Math.abs(rise) < 1e-9) {
      if (least >= 0 || most <= 0) return undefined;
    } else {
      enter = Math.max(enter, (rise > 0 ? least : most) / rise);
      exit = Math.min(exit, (rise > 0 ? most : least) / rise);
    }
  }
  return enter < exit && enter < sweep.to && exit > sweep.from ? { blocker, enter, exit } : undefined;
}
