import type { HalfPlane } from "../../geometry/cut.ts";
import { areaOf, type Polygon } from "../../geometry/polygon.ts";
import { dot2, length2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { RoofPlane } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import { OUTSIDE_WALL } from "../../plan/plan.ts";

/** A plane that lies `height` + `slope` · p over the eaves, which are the tops of the walls' outer faces. */
export interface Plane {
  readonly height: number;
  readonly slope: Vec2;
}

/** One slope of a roof. */
export interface RoofFace extends Plane {
  /** How far the ridge that it climbs to lies over the eaves. */
  readonly rise: number;
  /** What it covers, overhang included. */
  readonly parts: readonly Polygon[];
}

/** The underside of a pitched roof. */
export interface RoofShape {
  /** Rise over run, of its steepest faces. */
  readonly slope: number;
  /** How far its highest point lies over the eaves. */
  readonly rise: number;
  readonly faces: readonly RoofFace[];
  /** Its height over the eaves at a point. */
  heightAt(point: Vec2): number;
}

/** What a roof is made of, and the storey that it covers. */
export type Covering = Pick<RoofPlane, "storey" | "material" | "lining">;

const LEAST_AREA = 1e-3; // m²
const LEAST_THICKNESS = 0.12; // m

/** The height of a plane at a point. */
export function heightOn({ height, slope }: Plane, point: Vec2): number {
  return height + dot2(slope, point);
}

/** Where one plane lies over another that has a different slope. */
export function whereHigher(one: Plane, other: Plane): HalfPlane {
  const normal = sub2(other.slope, one.slope);
  const length = length2(normal);
  return [scale2(normal, 1 / length), (one.height - other.height) / length];
}

/** A face without the scraps that are too small to build. */
export function faceOf({ height, slope }: Plane, rise: number, parts: readonly Polygon[]): RoofFace {
  return { height, slope, rise, parts: parts.filter((part) => areaOf(part) > LEAST_AREA) };
}

/** The vertical thickness of a roof, which hides the level top of a wall that stands across its slope. */
export function roofThickness(slope: number): number {
  return Math.max(LEAST_THICKNESS, slope * OUTSIDE_WALL.house + 0.01);
}

/** The planes of a roof whose eaves are at a given height, before they have ids. */
export function roofPlanes(shape: RoofShape, eaves: number, covering: Covering): Omit<RoofPlane, "id">[] {
  const thickness = roofThickness(shape.slope);
  return flatMap(
    shape.faces,
    ({ height, slope, parts }) =>
      parts.map((outline) => ({ ...covering, outline, height: eaves + height, slope, thickness })),
  );
}
