import type { Box } from "../../geometry/frame.ts";
import { angle2, type Vec2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Blocker } from "../../routing/runs/blockers.ts";
import type { Start } from "../../routing/runs/find_path.ts";
import type { SectionLimit } from "../../routing/runs/lanes.ts";
import type { VentSpot } from "../layout.ts";

/** The duct that is to reach a place. */
export interface DuctSize {
  readonly limit: SectionLimit;
  readonly wrap: number;
  /** The heights at which it may run, the best first. */
  readonly levels: readonly number[];
}

/** A start, with what stands there once a duct has taken it. */
export interface PlacedStart extends Start {
  /** The vent at its end, if it ends at one. */
  readonly spot?: VentSpot;
  /** The space that the vent and its drop take. */
  readonly taken: readonly Blocker[];
}

/** A place where a duct could end. */
export interface Place {
  readonly at: Vec2;
  /** What it is worse than the best one, in metres of duct. */
  readonly cost: number;
  /** The ways in which a duct may leave it. */
  starts(duct: DuctSize): PlacedStart[];
}

export { headingsOf } from "../../geometry/vec2.ts";

/** The upright box about a point between two heights, `length` long in the unit direction `axis`. */
export function boxAt(at: Vec2, axis: Vec2, length: number, width: number, from: number, to: number): Box {
  return { centre: lift(at, (from + to) / 2), size: [length, width, Math.abs(to - from)], angle: angle2(axis) };
}

/** A function that works a value out when it is first asked for. */
export function once<T>(compute: () => T): () => T {
  let known: { value: T } | undefined;
  return () => (known ??= { value: compute() }).value;
}
