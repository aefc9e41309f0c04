import { differenceOf, intersectionOf, offsetOf } from "../../geometry/booleans.ts";
import { indexByBounds } from "../../geometry/bounds_index.ts";
import { areaOf, boundsOf, centroidOf, largestOf, type Polygon, polygonOf, type Ring } from "../../geometry/polygon.ts";
import { distance2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { AirPart } from "../../model/air.ts";

/** A duct or a fitting, as seen from above. */
export interface DuctOnPlan {
  readonly part: AirPart;
  readonly outline: Ring;
}

/** What is left to see of a duct that passes under others, and what they hide. */
export interface Crossed {
  readonly visible: readonly Polygon[];
  readonly hidden: readonly Polygon[];
}

const HIGHER_BY = 0.04; // m between two centrelines, less than the thinnest duct.
const LEAST_OVERLAP = 5e-4; // m². Ducts that only touch do not cross.

/**
 * Finds the ducts that lie under others. Each is broken off `gap` short of what covers it, as a draughtsman breaks it.
 * Parts that are joined, or are joined to the same part, do not cover each other.
 */
export function crossingsOf(ducts: readonly DuctOnPlan[], gap: number): Map<AirPart, Crossed> {
  const near = indexByBounds(ducts, ({ outline }) => boundsOf(outline));
  const crossed = new Map<AirPart, Crossed>();
  for (const { part, outline } of ducts) {
    const { min, max } = boundsOf(outline);
    const own = [polygonOf(outline)];
    const covers = near(...min, ...max).filter((other) => {
      if (areOneRun(part, other.part) || highestOf(other.part) < lowestOf(part) + HIGHER_BY) return false;
      const overlap = largestOf(intersectionOf(own, [polygonOf(other.outline)]));
      if (!overlap || areaOf(overlap) < LEAST_OVERLAP) return false;
      const at = centroidOf(overlap.outer);
      return heightAt(other.part, at) > heightAt(part, at) + HIGHER_BY;
    }).map((other) => polygonOf(other.outline));
    if (!covers.length) continue;
    crossed.set(part, { visible: differenceOf(own, offsetOf(covers, gap)), hidden: intersectionOf(own, covers) });
  }
  return crossed;
}

// The pieces of one riser or drop also stand over each other without crossing.
function areOneRun(a: AirPart, b: AirPart): boolean {
  if (a.network !== b.network) return false;
  const rises = ({ ports }: AirPart): boolean => ports.some(({ direction }) => Math.abs(direction[2]) > 0.99);
  const around = [a.id, ...a.ports.map(({ joins }) => joins ?? a.id)];
  return rises(a) && rises(b) || around.includes(b.id) || b.ports.some(({ joins }) => around.includes(joins!));
}

function highestOf({ ports }: AirPart): number {
  return Math.max(...ports.map(({ at }) => at[2]));
}

function lowestOf({ ports }: AirPart): number {
  return Math.min(...ports.map(({ at }) => at[2]));
}

// The height of a part's centreline over a point: that of its ports, the nearer counting for more.
function heightAt({ ports }: AirPart, point: Vec2): number {
  let sum = 0;
  let weights = 0;
  for (const { at } of ports) {
    const weight = 1 / (distance2(flatten(at), point) + 1e-6);
    sum += weight * at[2];
    weights += weight;
  }
  return sum / weights;
}
