import { rayLength, sharedStretches } from "../../geometry/cut.ts";
import {
  areaOf,
  centroidOf,
  depthInside,
  edgesOf,
  lengthOf,
  perimeterOf,
  type Polygon,
  type Segment,
} from "../../geometry/polygon.ts";
import { sine } from "../../geometry/trig.ts";
import { along2, angle2, direction2, heading2, left2, lerp2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { needsVent, type RoomUse } from "../../model/uses.ts";
import type { SpacePlan } from "../plan.ts";
import { deadEndsOf } from "./corridors.ts";
import type { StoreyBrief } from "./storey.ts";

// m² beyond which a room is only large because nothing better was found for the floor.
const AMPLE: Partial<Record<RoomUse, number>> = {
  stair: 20,
  lift: 6,
  shaft: 9,
  plant: 24,
  toilets: 28,
  storage: 12,
  living: 40,
  kitchen: 16,
  bathroom: 11,
  hall: 16,
};
const WELLS: readonly RoomUse[] = ["stair", "lift", "shaft"];
const USUAL_DEPTH = 8.5, BRANCH = 0.25; // m: of a room, and half a branch duct's track
const SEALED = 48; // m². A well this large has cut off some floor, and so has a service room of a third of a storey.
const PER_CORRIDOR = 8; // m² that each further corridor must save
const LIT_DEPTH = 7; // m of living room behind each metre of its outside wall
const CORRIDOR_SHARE = 0.24, SERVICE_SHARE = 0.04; // of a floor

/** The share of a storey that is put to poor use, by which plans are compared. */
export function wasteOf(
  spaces: readonly SpacePlan[],
  { outline, network, program, sizes, rules, core }: StoreyBrief,
): number {
  const floor = areaOf(outline), { dwellings, corridor, roomScale = 1 } = program;
  const barriers = [outline, ...spaces.filter(({ use }) => WELLS.includes(use)).map(({ cell }) => cell)].flatMap(
    edgesOf,
  );
  const runOns = deadEndsOf(network).map(([from, to]): Segment => {
    const ahead = direction2(from, to);
    return [to, along2(to, ahead, rayLength(to, ahead, barriers) - 0.5)];
  });
  const trunks = [...network, ...runOns], walls = edgesOf(outline);
  const skewed = network.filter((own) => Math.abs(sine(2 * angle2(sub2(own[1], own[0])))) > 0.2);
  let waste = PER_CORRIDOR * Math.min(4, network.length - 1 + 2 * skewed.length), useful = 0;
  spaces.forEach((space, i) => {
    const { use, cell, dwelling, enteredFrom } = space, area = areaOf(cell);
    if (i === 0) {
      const needed = 1.1 * lengthOf(network) * rules.width * corridor.widths;
      waste += 0.7 * Math.max(0, area - needed) + 0.5 * Math.max(0, area / corridor.widths - CORRIDOR_SHARE * floor);
      return;
    }
    if (core[i - 1]?.use === "plant") return;
    if (area > SEALED && (WELLS.includes(use) || program.core.includes(use) && area > floor / 3)) waste = Infinity;
    const ample = AMPLE[use] ?? sizes.maxRoomWidth * roomScale * USUAL_DEPTH;
    const excess = Math.max(
      0,
      area - (program.core.includes(use) && !dwelling ? Math.max(ample, SERVICE_SHARE * floor) : ample),
    );
    const serves = WELLS.includes(use) || program.core.includes(use) || use === "lobby";
    waste += WELLS.includes(use) ? 0.8 * excess + 3 * Math.max(0, excess - 15) : excess;
    if (cell.outer.length > 4 && !WELLS.includes(use)) waste += 0.8 * area * Math.max(0, 0.8 - squareness(cell));
    if (needsVent(use) && isHidden(space, trunks, barriers)) waste += 4 + 0.5 * area;
    if (use === "living") {
      waste += 0.5 * Math.max(0, area - LIT_DEPTH * lengthOf(sharedStretches(edgesOf(cell), walls)));
    }
    if (dwellings && !dwelling && !serves) waste += area;
    else if (!serves && (needsVent(use) || program.rooms[use])) useful += area;
    if (enteredFrom && !dwelling) waste += 0.4 * area;
  });
  return waste / floor + (useful ? 0 : Infinity);
}

/** 1 for a square, and less the more a cell straggles. */
const squareness = (cell: Polygon): number => 16 * areaOf(cell) / perimeterOf(cell) ** 2;

/** Whether no straight branch gets from a trunk into a room. */
function isHidden({ cell, axis }: SpacePlan, trunks: readonly Segment[], barriers: readonly Segment[]): boolean {
  const middle = centroidOf(cell.outer), u = heading2(axis), v = left2(u);
  const sees = (at: Vec2, way: Vec2): boolean => {
    const far = rayLength(at, way, trunks);
    return far < Infinity &&
      [BRANCH, -BRANCH].every((aside) => rayLength(along2(at, left2(way), aside), way, barriers) > far);
  };
  return ![middle, ...[0.5, 0.75].flatMap((share) => cell.outer.map((corner) => lerp2(middle, corner, share)))].some((
    at,
  ) => [v, scale2(v, -1), u, scale2(u, -1)].some((way) => sees(at, way)) && depthInside(cell, at) > 0.4);
}
