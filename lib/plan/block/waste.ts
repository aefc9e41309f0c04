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
import { rayLength } from "../../geometry/segments.ts";
import { sine } from "../../geometry/trig.ts";
import { along2, angle2, direction2, heading2, left2, lerp2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { isWell, needsVent, type RoomUse } from "../../model/uses.ts";
import { flatWaste } from "../flats/flat_waste.ts";
import type { SpacePlan } from "../plan.ts";
import { deadEndsOf } from "./corridors.ts";
import { openShareOf } from "./program.ts";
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
  bedroom: 30,
  kitchen: 16,
  bathroom: 11,
  hall: 16,
  kitchenette: 24,
  lobby: 60,
};
const USUAL_DEPTH = 8.5; // m, of a room
const BRANCH = 0.25; // m, half the track of a branch duct
const SEALED = 48; // m². A well this large has cut off some floor, and so has a service room of a third of a storey.
const PER_CORRIDOR = { closed: 8, open: 24 } as const; // m² that each further corridor must save, by the kind of floor
const MOST_COUNTED = 4; // Corridors beyond so many cost no more.
const SKEW = 0.2; // The sine of twice the angle from which a corridor is skewed, and counts for three.
const CORRIDOR_SHARE = 0.24; // of a floor
const SERVICE_SHARE = 0.04; // of a floor
const JUNCTION_ALLOWANCE = 1.1; // times the area of the corridors' strips
const HUGE_WELL = 15; // m² beyond an ample one
const COMPACT = 0.8; // The squareness under which a room straggles.
const HIDDEN_ROOM = 4; // m² that any room costs which no straight branch reaches
const FROM_WALLS = { runOn: 0.5, vent: 0.4 } as const; // m
// How much a square metre counts as waste, by what is wrong with it.
const WEIGHT = {
  widenedCorridor: 0.7,
  excessCorridor: 0.5,
  corridorOfFlats: 0.5,
  largeWell: 0.8,
  hugeWell: 3,
  straggling: 0.8,
  hidden: 0.5,
  behindAnother: 0.4,
} as const;

/**
 * The share of a storey that is put to poor use, by which plans are compared. Infinity rules a plan out. Each flat is
 * still one space.
 */
export function wasteOf(spaces: readonly SpacePlan[], brief: StoreyBrief): number {
  const { outline, network, program, core } = brief;
  const walls = edgesOf(outline);
  const barriers = [...walls, ...spaces.filter(({ use }) => isWell(use)).flatMap(({ cell }) => edgesOf(cell))];
  const runOns = deadEndsOf(network).map(([from, to]): Segment => {
    const ahead = direction2(from, to);
    return [to, along2(to, ahead, rayLength(to, ahead, barriers) - FROM_WALLS.runOn)];
  });
  const trunks = [...network, ...runOns];
  let waste = corridorWaste(spaces[0].cell, brief);
  let useful = false;
  // The core follows the corridor. Its plant rooms are as large as the air needs.
  for (const space of spaces.slice(1).filter((_, i) => core[i]?.use !== "plant")) {
    const { use, cell, dwelling, enteredFrom } = space;
    if (dwelling) {
      waste += flatWaste(space, walls, { ...program.dwellings!, ...program.flats });
      useful = true;
      continue;
    }
    const area = areaOf(cell);
    waste += shapeWaste(space, brief);
    if (needsVent(use) && isHidden(space, trunks, barriers)) waste += HIDDEN_ROOM + WEIGHT.hidden * area;
    if (enteredFrom) waste += WEIGHT.behindAnother * area;
    if (isWell(use) || program.core.includes(use) || use === "lobby") continue;
    if (program.dwellings) waste += area;
    else if (needsVent(use) || program.rooms[use]) useful = true;
  }
  return useful ? waste / areaOf(outline) : Infinity;
}

function corridorWaste(cell: Polygon, { outline, network, program, rules }: StoreyBrief): number {
  const area = areaOf(cell);
  const { widths } = program.corridor;
  const skewed = network.filter(([from, to]) => Math.abs(sine(2 * angle2(sub2(to, from)))) > SKEW);
  return PER_CORRIDOR[openShareOf(program) ? "open" : "closed"] *
      Math.min(MOST_COUNTED, network.length - 1 + 2 * skewed.length) +
    WEIGHT.widenedCorridor * Math.max(0, area - JUNCTION_ALLOWANCE * lengthOf(network) * rules.width * widths) +
    (program.dwellings ? WEIGHT.corridorOfFlats * area : 0) +
    WEIGHT.excessCorridor * Math.max(0, area / widths - CORRIDOR_SHARE * areaOf(outline));
}

/** What a room wastes by being too large, or by straggling. */
function shapeWaste({ use, cell }: SpacePlan, { outline, program, sizes }: StoreyBrief): number {
  if (use === "openOffice") return 0;
  const area = areaOf(cell);
  const floor = areaOf(outline);
  const service = program.core.includes(use);
  if (area > SEALED && (isWell(use) || service && area > floor / 3)) return Infinity;
  const ample = AMPLE[use] ?? sizes.maxRoomWidth * (program.roomScale ?? 1) * USUAL_DEPTH;
  const excess = Math.max(0, area - Math.max(ample, service ? SERVICE_SHARE * floor : 0));
  if (isWell(use)) return WEIGHT.largeWell * excess + WEIGHT.hugeWell * Math.max(0, excess - HUGE_WELL);
  return excess + (cell.outer.length > 4 ? WEIGHT.straggling * area * Math.max(0, COMPACT - squareness(cell)) : 0);
}

/** 1 for a square, and less the more a cell straggles. */
const squareness = (cell: Polygon): number => 16 * areaOf(cell) / perimeterOf(cell) ** 2;

/** Whether no straight branch gets from a trunk into a room. */
function isHidden({ cell, axis }: SpacePlan, trunks: readonly Segment[], barriers: readonly Segment[]): boolean {
  const middle = centroidOf(cell.outer);
  const u = heading2(axis);
  const v = left2(u);
  const sees = (at: Vec2, way: Vec2): boolean => {
    const far = rayLength(at, way, trunks);
    return far < Infinity &&
      [BRANCH, -BRANCH].every((aside) => rayLength(along2(at, left2(way), aside), way, barriers) > far);
  };
  const points = [middle, ...[0.5, 0.75].flatMap((share) => cell.outer.map((corner) => lerp2(middle, corner, share)))];
  const ways = [v, scale2(v, -1), u, scale2(u, -1)];
  return !points.some((at) => ways.some((way) => sees(at, way)) && depthInside(cell, at) > FROM_WALLS.vent);
}
