import { contains } from "../../geometry/polygon.ts";
import { cross2, direction2, distance2 } from "../../geometry/vec2.ts";
import { flatten, lerp3, lift, type Vec3 } from "../../geometry/vec3.ts";
import { flatMap } from "../../model/lists.ts";
import type { PathSegment } from "../../routing/runs/run_tree.ts";
import type { Survey } from "../../systems/survey.ts";
import type { DuctNode, ModuleWish } from "../duct_tree.ts";
import type { JobSite } from "../layout.ts";

const LEAST_THROUGH_FLOOR = 1; // m. A shorter rise is from one layer to another.
const PROUD = 0.015; // m by which a fire damper's sleeve stands out of each face of its wall.

/** A fire damper for each rated wall that a straight duct passes. Walls that it meets together share one. */
export function fireDampersIn(from: Vec3, to: Vec3, walls: PathSegment["walls"]): ModuleWish[] {
  const length = distance2(flatten(from), flatten(to));
  const stretches: { from: number; to: number }[] = [];
  for (const wall of walls.filter(({ wall }) => wall.partition!.rated).toSorted((a, b) => a.from - b.from)) {
    const last = stretches.at(-1);
    if (last && wall.from < last.to + 2 * PROUD) last.to = Math.max(last.to, wall.to);
    else stretches.push({ from: wall.from, to: wall.to });
  }
  return stretches.map((stretch) => {
    // One behind a grille ends flush with the wall.
    const start = Math.max(0, stretch.from - PROUD);
    const end = Math.min(length, stretch.to + PROUD);
    return { kind: "fireDamper", length: end - start, centre: lerp3(from, to, (start + end) / 2 / length) };
  });
}

/** The fire dampers of a level duct that was not found by a search, such as the stub from a riser. */
export function fireDampersOn({ obstacles }: JobSite, level: number, from: Vec3, to: Vec3): ModuleWish[] {
  obstacles.load(level);
  const origin = flatten(from);
  const direction = direction2(origin, flatten(to));
  const half = 0.001;
  const sweep = {
    origin,
    direction,
    half,
    bottom: from[2] - half,
    top: from[2] + half,
    from: 0,
    to: distance2(origin, flatten(to)),
  };
  const walls = flatMap(
    obstacles.grid.hits(sweep),
    ({ blocker: wall, enter, exit }) =>
      wall.partition && Math.abs(cross2(wall.partition.along, direction)) > 0.1
        ? [{ wall, from: enter + half, to: exit - half }]
        : [],
  );
  return fireDampersIn(from, to, walls);
}

/** Gives the plumb ducts of a tree a fire damper in each rated floor that they pass outside a shaft. */
export function addFloorDampers(survey: Survey, parent: DuctNode): void {
  for (const node of parent.children) {
    addFloorDampers(survey, node);
    const at = flatten(node.at);
    const [low, high] = [Math.min(parent.at[2], node.at[2]), Math.max(parent.at[2], node.at[2])];
    if (high - low < LEAST_THROUGH_FLOOR) continue;
    const inShaft = (level: number): boolean => survey.spaceAt(level, at)?.use === "shaft";
    const dampers = survey.building.slabs.filter(({ fireRating, top, thickness, storey, outline }) =>
      fireRating && top < high && top - thickness > low && contains(outline, at) &&
      !(inShaft(storey) && inShaft(storey - 1))
    ).map(({ top, thickness }): ModuleWish => (
      { kind: "fireDamper", length: thickness + 2 * PROUD, centre: lift(at, top - thickness / 2) }
    ));
    if (!dampers.length) continue;
    const fromStart = ({ centre }: ModuleWish): number => centre ? Math.abs(centre[2] - parent.at[2]) : 0;
    node.modules = [...node.modules ?? [], ...dampers].sort((a, b) => fromStart(a) - fromStart(b));
  }
}
