import { left2, scale2, type Vec2 } from "./vec2.ts";

/** The four directions along and across a unit `axis`. */
export function headingsOf(axis: Vec2): Vec2[] {
  return [axis, left2(axis), scale2(axis, -1), scale2(left2(axis), -1)];
}
