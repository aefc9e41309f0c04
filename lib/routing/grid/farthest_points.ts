import { distance3, type Vec3 } from "../../geometry/vec3.ts";

/**
 * Farthest-point sampling: the indices of up to `count` points, from `first` on, each as far as can be from the nearest
 * of those before it. Ties go to the lower index. A point that `take` declines is passed over and repels nothing.
 */
export function farthestPoints(
  points: readonly Vec3[],
  count: number,
  first: number,
  take: (index: number) => boolean = () => true,
): number[] {
  const gaps = new Float64Array(points.length).fill(Infinity);
  const chosen: number[] = [];
  for (let next = first; chosen.length < count && gaps[next] > 0;) {
    gaps[next] = 0;
    if (take(next)) {
      chosen.push(next);
      for (let i = 0; i < gaps.length; i++) gaps[i] = Math.min(gaps[i], distance3(points[i], points[next]));
    }
    next = 0;
    for (let i = 1; i < gaps.length; i++) if (gaps[i] > gaps[next] + 1e-9) next = i;
  }
  return chosen;
}
