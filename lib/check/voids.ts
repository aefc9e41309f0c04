import { boundsOf, centroidOf, type Ring } from "../geometry/polygon.ts";
import { dot2 } from "../geometry/vec2.ts";
import type { RoofPlane, Slab, WallRectangle } from "../model/fabric.ts";
import { wallPlan } from "../solids/wall_solids.ts";
import { boxIn } from "./fabric_bodies.ts";
import type { Faults } from "./faults.ts";
import { boxHull, type Hull, hullOf } from "./hulls.ts";
import type { Lookups } from "./lookups.ts";
import { ROLE, type Scene, TOLERANCE } from "./scene.ts";

const NEVER_CUT = ROLE.member | ROLE.filling | ROLE.stair | ROLE.lift;
// A hole is 10 mm wider than its duct, so that a duct which runs along a beam has a hole that grazes it.
const GRAZE = 0.01 + TOLERANCE;

/** Reports duct holes that cut a door, a window, a member, a stair or a lift. */
export function checkHoles({ building, walls, openingsIn }: Lookups, scene: Scene, faults: Faults): void {
  const plates = new Map<string, Slab | RoofPlane>();
  for (const plate of building.slabs) plates.set(plate.id, plate);
  for (const plate of building.roofs) plates.set(plate.id, plate);
  for (const hole of building.holes) {
    const host = hole.kind === "wall" ? walls.get(hole.host) : plates.get(hole.host), cut = new Set<string>();
    if (!host) {
      faults.add(
        "bad-hole",
        { id: hole.id, storey: 0 },
        [],
        [0, 0, 0],
        `${hole.id} is in ${hole.host}, which is not there.`,
      );
      continue;
    }
    let hull: Hull;
    if (hole.kind === "wall") {
      hull = boxHull(boxIn(walls.get(hole.host)!, hole), GRAZE);
      for (const opening of openingsIn.get(hole.host) ?? []) if (overlap(hole, opening)) cut.add(opening.id);
    } else hull = plugOf(hole.outline, plates.get(hole.host)!);
    for (const body of scene.near(hull)) {
      if (scene.roles[body] & NEVER_CUT && scene.meets(hull, body)) cut.add(scene.elements[body].id);
    }
    for (const id of cut) {
      const [x0, y0, z0, x1, y1, z1] = hull.bounds, at = [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2] as const;
      faults.add("bad-hole", { id: hole.id, storey: host.storey }, [id], at, `${hole.id} in ${host.id} cuts ${id}.`);
    }
  }
}

/** Reports doors, windows and archways that overlap each other or leave their wall. */
export function checkOpenings({ walls, openingsIn }: Lookups, faults: Faults): void {
  for (const [id, openings] of openingsIn) {
    const wall = walls.get(id);
    if (!wall) {
      const element = { id: openings[0].id, storey: 0 };
      faults.add("bad-opening", element, [], [0, 0, 0], `${element.id} is in ${id}, which is not there.`);
      continue;
    }
    const { min, max } = boundsOf(wallPlan(wall));
    openings.forEach((opening, i) => {
      const { offset, width, sill, height } = opening,
        other = openings.find((other, j) => j < i && overlap(opening, other));
      const over = Math.max(
        min[0] - offset + width / 2,
        offset + width / 2 - max[0],
        -sill,
        sill + height - wall.height,
      );
      if (!other && over <= TOLERANCE) return;
      const message = other ? `${opening.id} overlaps ${other.id}.` : `${opening.id} does not fit in ${id}.`;
      faults.add(
        "bad-opening",
        { id: opening.id, storey: wall.storey },
        [other?.id ?? id],
        boxIn(wall, opening).centre,
        message,
      );
    });
  }
}

function overlap(a: WallRectangle, b: WallRectangle): boolean {
  return Math.abs(a.offset - b.offset) < (a.width + b.width) / 2 - TOLERANCE &&
    Math.min(a.sill + a.height, b.sill + b.height) - Math.max(a.sill, b.sill) > TOLERANCE;
}

/** What a hole takes out of a slab or a roof, a little shrunk. */
function plugOf(outline: Ring, plate: Slab | RoofPlane): Hull {
  const middle = centroidOf(outline), x = middle[0], y = middle[1], points: number[] = [];
  for (const rise of [TOLERANCE, plate.thickness - TOLERANCE]) {
    for (const point of outline) {
      const dx = point[0] - x, dy = point[1] - y;
      const keep = Math.max(0.1, 1 - Math.SQRT2 * GRAZE / Math.sqrt(dx * dx + dy * dy)),
        at = [x + dx * keep, y + dy * keep] as const;
      points.push(
        at[0],
        at[1],
        rise + ("top" in plate ? plate.top - plate.thickness : plate.height + dot2(plate.slope, at)),
      );
    }
  }
  return hullOf(points);
}
