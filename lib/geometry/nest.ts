import { type Polygon, type Ring, ringContains, signedArea } from "./polygon.ts";
import { withoutCollinear } from "./rings.ts";
import { direction2, left2, lerp2, type Vec2 } from "./vec2.ts";

/** Points that are nearer than this are one, for cutting and welding, in metres. */
export const SAME_POINT = 2e-5;

/** The polygons that some rings bound: each clockwise one is a hole in the smallest anticlockwise one around it. */
export function nested(rings: readonly Ring[]): Polygon[] {
  const outers: Ring[] = [], holes: Ring[] = [];
  for (const ring of rings) {
    const clean = withoutCollinear(ring, SAME_POINT), area = signedArea(clean);
    if (Math.abs(area) > 1e-8) (area > 0 ? outers : holes).push(clean);
  }
  if (outers.length === 1 && !holes.length) return [{ outer: outers[0], holes }];
  const hosts = holes.map((hole) =>
    outers.filter((outer) => ringContains(outer, justLeftOf(hole))).sort((a, b) => signedArea(a) - signedArea(b))[0]
  );
  return outers.map((outer) => ({ outer, holes: holes.filter((_, i) => hosts[i] === outer) }));
}

function justLeftOf([a, b]: Ring): Vec2 {
  const [x, y] = lerp2(a, b, 0.5), [dx, dy] = left2(direction2(a, b));
  return [x + dx * SAME_POINT, y + dy * SAME_POINT];
}
