import { differenceOf, intersectionOf, offsetOf, unionOf } from "../../lib/geometry/booleans.ts";
import { areaOf, contains, depthInside, edgesOf, type Polygon, type Segment } from "../../lib/geometry/polygon.ts";
import {
  along2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  left2,
  lerp2,
  type Vec2,
} from "../../lib/geometry/vec2.ts";
import { isOutdoors } from "../../lib/model/uses.ts";
import type { BuildingPlan, SpacePlan, StoreyPlan } from "../../lib/plan/plan.ts";

// Judges plans with Clipper and by sampling, which the planner does not use.

const total = (polygons: readonly Polygon[]) => polygons.reduce((sum, polygon) => sum + areaOf(polygon), 0);
const on = (point: Vec2, [a, b]: Segment) => distanceToSegment(point, a, b) < 1e-3;

/** The longest stretch of one edge of `a` that has `b` on its other side. */
function longestWall(a: Polygon, b: Polygon): number {
  let longest = 0;
  for (const [from, to] of edgesOf(a)) {
    const along = direction2(from, to);
    for (let at = 0.05, run = 0; at < distance2(from, to); at += 0.1) {
      run = contains(b, along2(along2(from, along, at), left2(along), -0.002)) ? run + 0.1 : 0;
      longest = Math.max(longest, run);
    }
  }
  return longest;
}

/** What is wrong with the spaces of a floor: gaps, overlaps, rooms with no way in, and incomplete apartments. */
export function floorFaults(spaces: readonly SpacePlan[], outline: Polygon): string[] {
  const faults: string[] = [],
    cells = spaces.filter(({ use }) => !isOutdoors(use)).map(({ cell }) => cell),
    union = unionOf(cells);
  if (Math.abs(total(cells) - areaOf(outline)) > 0.01) faults.push("the areas do not add up");
  if (total(differenceOf([outline], union)) + total(differenceOf(union, [outline])) > 0.1) {
    faults.push("gap or overlap");
  }
  spaces.forEach(({ use, cell, enteredFrom, dwelling }, i) => {
    if (i === 0 || use === "shaft") return;
    let at = i;
    for (let steps = 0; at > 0 && steps < spaces.length; steps++) at = spaces[at].enteredFrom ?? -1;
    if (at !== 0 || longestWall(cell, spaces[enteredFrom!].cell) < (enteredFrom && dwelling ? 1.05 : 1.25)) {
      faults.push(`no way into ${use}`);
    } else if (enteredFrom !== 0 && spaces[enteredFrom!].dwelling !== dwelling) {
      faults.push("a way through another home");
    }
  });
  for (const [name, rooms] of Map.groupBy(spaces, ({ dwelling }) => dwelling)) {
    if (name === undefined) continue;
    const has = (use: string) => rooms.some((room) => room.use === use);
    if (!["living", "kitchen", "bathroom"].every(has)) faults.push("an incomplete apartment");
    if (rooms.filter(({ enteredFrom }) => enteredFrom === 0).length !== 1) faults.push("not one front door");
  }
  return faults;
}

function networkFaults({ corridors, spaces }: StoreyPlan): string[] {
  const faults: string[] = [], touch = (a: Segment, b: Segment) => a.some((p) => on(p, b)) || b.some((p) => on(p, a));
  const reached = new Set([corridors[0]]);
  for (const one of reached) for (const other of corridors) if (touch(one, other)) reached.add(other);
  if (reached.size < corridors.length) faults.push("corridors apart");
  const junctions = corridors.flat().filter((end) => corridors.filter((own) => on(end, own)).length > 1);
  for (const at of junctions) {
    const arms = corridors.filter((own) => on(at, own)).flat().filter((end) => distance2(end, at) > 1e-3)
      .map((end) => direction2(at, end));
    if (arms.some((a) => arms.some((b) => a !== b && dot2(a, b) > 0.501))) faults.push("arms under 60° apart");
    if (junctions.some((other) => distance2(at, other) > 1e-3 && distance2(at, other) < 2)) {
      faults.push("close junctions");
    }
  }
  for (const [from, to] of corridors) {
    const points = Array.from(
      { length: 20 },
      (_, i) => along2(from, direction2(from, to), 0.7 + (distance2(from, to) - 1.4) * i / 19),
    );
    if (points.some((point) => depthInside(spaces[0].cell, point) < 0.65)) faults.push("a narrow corridor");
  }
  return faults;
}

function coreFaults({ corridors, spaces, outline }: StoreyPlan, { shafts }: BuildingPlan): string[] {
  const faults: string[] = [], inside = offsetOf([outline], -0.3);
  const holds = (use: string, { front, depth }: { front: Segment; depth: number }) => {
    const back = (point: Vec2) => along2(point, left2(direction2(...front)), depth);
    const box = [{ outer: [...front, back(front[1]), back(front[0])], holes: [] }];
    const own = spaces.find((space) => space.use === use && contains(space.cell, lerp2(front[0], back(front[1]), 0.5)));
    return own && total(differenceOf(box, intersectionOf(offsetOf([own.cell], -0.06), inside))) < 0.01;
  };
  for (const { stair } of spaces) if (stair && !holds("stair", stair)) faults.push("a stair outside its space");
  for (const shaft of shafts) {
    if (!holds("shaft", shaft)) faults.push("a shaft outside its space");
    const along = direction2(...shaft.front),
      before = (by: number) => shaft.front.map((end) => along2(end, left2(along), -by));
    if (!before(0.2).every((point) => contains(spaces[0].cell, point))) faults.push("a shaft off the corridor");
    const feet = (own: Segment) => before(distanceToSegment(shaft.front[0], ...own));
    const own = corridors.find((own) =>
      distanceToSegment(shaft.front[0], ...own) < 3.2 && feet(own).every((foot) => on(foot, own))
    );
    const stops = own ? corridors.flat().filter((end) => on(end, own)) : [];
    if (!own || stops.some((end) => distanceToSegment(end, feet(own)[0], feet(own)[1]) < 1)) {
      faults.push("a shaft at a junction or end");
    }
  }
  return faults;
}

/** What is wrong with any floor of a plan, with its corridors, or with its core. */
export function planFaults(plan: BuildingPlan): string[] {
  const tiers = new Map(plan.storeys.map((storey) => [storey.plan, storey]));
  return [...tiers.values()].flatMap((storey) => [
    ...floorFaults(storey.spaces, storey.outline),
    ...networkFaults(storey),
    ...coreFaults(storey, plan),
  ]);
}
