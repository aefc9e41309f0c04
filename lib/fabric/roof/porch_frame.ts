import { insetCorners } from "../../geometry/inset.ts";
import { depthInside, type Polygon } from "../../geometry/polygon.ts";
import { along2, angle2, direction2, distance2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Storey } from "../../model/building.ts";
import { listOf } from "../../model/lists.ts";
import { sidesOf } from "./abutments.ts";
import type { RoofParts } from "./style.ts";
import { type Timber, timber, type TimberSize } from "./timbers.ts";

// In metres.
const POST: TimberSize = { width: 0.12, depth: 0.12 };
const BEAM: TimberSize = { width: 0.12, depth: 0.24 };
const LONGEST_SPAN = 4.8; // Twenty times the beam's depth. Most porches then need no post before their door.
const SHORTEST_BEAM = 0.3;

/** Beams along the open sides of a porch, with their tops at `eaves`, and the posts under them. */
export function porchFrame(porch: Polygon, { level, elevation, outline }: Storey, eaves: number): RoofParts["members"] {
  const sides = sidesOf(porch.outer, outline);
  const corners = insetCorners(sides.map(({ edge }) => edge[0]), POST.width / 2) ?? [];
  const timbers: Timber[] = [];
  corners.forEach((corner, i) => {
    const next = (i + 1) % sides.length;
    const { edge, abuts } = sides[i];
    if (abuts || distance2(...edge) < SHORTEST_BEAM) return;
    const along = direction2(...edge);
    const onWall = (end: Vec2): Vec2 => along2(end, left2(along), POST.width / 2);
    // At a corner, each beam passes over the post at its start, and the beam before it butts against it.
    const from = sides.at(i - 1)!.abuts ? onWall(edge[0]) : along2(corner, along, -POST.width / 2);
    const to = sides[next].abuts ? onWall(edge[1]) : along2(corners[next], along, -POST.width / 2);
    const middle = eaves - BEAM.depth / 2;
    timbers.push(timber("beam", lift(from, middle), lift(to, middle), BEAM));
    const bays = Math.ceil(distance2(from, to) / LONGEST_SPAN);
    for (const at of listOf(bays, (bay) => lerp2(corner, corners[next], bay / bays))) {
      if (depthInside(outline, at) > -POST.width) continue;
      const post = timber("post", lift(at, elevation), lift(at, eaves - BEAM.depth), POST);
      timbers.push({ ...post, angle: angle2(along) });
    }
  });
  return timbers.map((each) => ({ storey: level, ...each }));
}
