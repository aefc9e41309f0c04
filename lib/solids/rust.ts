import { distance3, dot3, lerp3, sub3, UP, type Vec3 } from "../geometry/vec3.ts";
import { directionIn } from "./shapes.ts";
import type { Body } from "./solid.ts";

const UNDERSIDE = 0.2; // The share of the rust on top of a duct that creeps round to its underside.

/** How much each vertex of a weathered solid is rusted: most on top, where water lands, and less down the sides. */
export function rustOf({ rust, frame }: Body, positions: Float32Array, normals: Float32Array): Float32Array {
  const { amounts, along } = rust!;
  const up = directionIn(frame, UP);
  const last = amounts.length - 1;
  return Float32Array.from({ length: positions.length / 3 }, (_, i) => {
    const at = shareAlong(along, [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]]) * last;
    const before = Math.floor(at);
    const after = Math.min(last, before + 1);
    const facing = (1 + dot3(up, [normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]])) / 2;
    const amount = amounts[before] + (amounts[after] - amounts[before]) * (at - before);
    return Math.max(0, Math.min(1, amount * (UNDERSIDE + (1 - UNDERSIDE) * facing)));
  });
}

/** The share of a line's length that lies before its nearest place to a point. */
function shareAlong(line: readonly Vec3[], point: Vec3): number {
  let total = 0;
  let nearest = Infinity;
  let found = 0;
  for (let i = 1; i < line.length; i++) {
    const step = sub3(line[i], line[i - 1]);
    const length = distance3(line[i - 1], line[i]);
    const t = Math.max(0, Math.min(1, dot3(sub3(point, line[i - 1]), step) / (length * length || 1)));
    const distance = distance3(point, lerp3(line[i - 1], line[i], t));
    if (distance < nearest) [nearest, found] = [distance, total + t * length];
    total += length;
  }
  return total ? found / total : 0;
}
