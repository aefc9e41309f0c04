import { convexOverlap, entersConvex } from "../geometry/convex.ts";
import { areaOf, contains, edgesOf, type Polygon, polygonOf, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, angle2, direction2, distance2, distanceToSegment, left2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Building, Space } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Hatch, Slab } from "../model/fabric.ts";
import { cheapestFirst, flatMap } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import { ruleFiguresOf } from "../model/practice.ts";
import { isKitchen, isWet, type RoomUse } from "../model/uses.ts";
import { floorBefore } from "./door_sites.ts";
import { elementId } from "./ids.ts";
import { memberOutline } from "./members.ts";
import { HATCH } from "./roof/hatch.ts";
import { behind, holdsRisers } from "./shafts.ts";
import { stairFoot, stairFootprint } from "./stairs.ts";

/** A place for a hatch, against a wall of the room from which it is used. */
interface HatchSite {
  readonly room: Space;
  readonly centre: Vec2;
  /** The direction of its length. */
  readonly axis: Vec2;
  readonly inCorner: boolean;
}

// What counts against a site, in points. A use that is not listed costs `OTHER_USE`.
const CRAWLSPACE_USES: Partial<Record<RoomUse, number>> = {
  storage: 0,
  hall: 1,
  living: 2,
  dining: 3,
  closet: 0,
  // These have no floor to spare beside their fittings.
  bathroom: 40,
  wc: 40,
};
const ROOF_USES: Partial<Record<RoomUse, number>> = { stair: -20, storage: 0, corridor: 2, plant: 3 };
const OTHER_USE = 4;
const PENALTY = { wetRoom: 20, smallRoom: 12, doorway: 30, dwelling: 10, midWall: 1, eachMetreTooNear: 5 } as const;
const SMALL_ROOM = 3; // m², of which a hatch and a door leave nothing for shelves
// In metres. Plant stands near the shafts, and trunks follow the centrelines of halls.
const FROM_SHAFT = 2.5;
const FROM_CENTRELINE = 1.3;
const MARGIN = 0.05;

/**
 * Adds the hatches through which plant is reached: one from the ground floor into a crawlspace, and one in each flat
 * roof that is higher than `air.rules.roofAccessHeight`, over the top landing of a stair where there is one. A hatch
 * that finds no place is listed in `skipped`. Call it after the doors and the frame, and before `addLights`.
 *
 * @example
 * ```ts
 * import { addAccess, generate } from "@ductwright/ductwright";
 *
 * const office = addAccess(generate({ type: "office", seed: 7, storeys: 2 }));
 * console.log(office.hatches.map(({ slab }) => slab));
 * ```
 */
export function addAccess(input: Building): Building {
  let building = stageInput(input, "addAccess");
  const { roofAccessHeight } = ruleFiguresOf(building.options);
  const crawlspace = building.storeys.find(({ kind }) => kind === "crawlspace");
  for (const slab of building.slabs) {
    const isNeeded = slab.kind === "roof"
      ? slab.top > roofAccessHeight
      : slab.kind === "floor" && slab.storey - 1 === crawlspace?.level;
    if (isNeeded && !building.hatches.some((hatch) => hatch.slab === slab.id)) building = withHatch(building, slab);
  }
  return showBuilding(building);
}

function withHatch(building: Building, slab: Slab): Building {
  const { storey, top, thickness, outline } = slab;
  const found = placeIn(building, slab);
  if (!found) {
    const reason = `No room has a free place for it in ${slab.id}.`;
    const isTold = building.skipped.some((other) => other.reason === reason);
    return isTold ? building : { ...building, skipped: [...building.skipped, { what: "hatch", reason }] };
  }
  const { site, below } = found;
  const hatch: Hatch = {
    id: elementId("hatch", storey, building.hatches.filter((other) => other.storey === storey).length),
    storey,
    slab: slab.id,
    space: below.id,
    box: {
      centre: lift(site.centre, top - thickness / 2),
      size: [HATCH.length, HATCH.width, thickness],
      angle: angle2(site.axis),
    },
  };
  const opened = { ...slab, outline: polygonOf(outline.outer, [...outline.holes, ringOf(site, 0)]) };
  return {
    ...building,
    slabs: building.slabs.map((other) => other === slab ? opened : other),
    hatches: [...building.hatches, hatch],
  };
}

/** The best site in a slab, and the space under it. A roof is reached from below, and a crawlspace from above. */
function placeIn(building: Building, slab: Slab): { site: HatchSite; below: Space } | undefined {
  const { spaces, shafts, stairs, members } = building;
  const isRoof = slab.kind === "roof";
  const level = isRoof ? slab.storey - 1 : slab.storey;
  const isFree = (space: Space): boolean => space.use !== "lift" && !holdsRisers(space, shafts);
  const rooms = spaces.filter((space) => space.storey === level && isFree(space));
  const under = isRoof ? rooms : spaces.filter((space) => space.storey === level - 1 && isFree(space));
  const blockers = [
    ...flatMap(stairs.filter(({ storey }) => storey === level || storey === level - 1), stairFootprint),
    ...members.filter(({ storey }) => storey === level || storey === slab.storey - 1).map(memberOutline),
  ];
  const sites = flatMap(rooms, sitesIn).filter(({ centre }) => contains(slab.outline, centre));
  for (const site of cheapestFirst(sites, costFinder(building, level, isRoof))) {
    const ring = ringOf(site, MARGIN);
    const holds = (outline: Polygon): boolean =>
      contains(outline, site.centre) && !edgesOf(outline).some((edge) => entersConvex(ring, edge, 1e-3));
    if (!holds(site.room.outline) || !holds(slab.outline)) continue;
    const below = under.find(({ outline }) => holds(outline));
    if (below && !blockers.some((blocker) => convexOverlap(ring, blocker))) return { site, below };
  }
}

/** At each end and in the middle of each wall, lengthwise and crosswise. */
function sitesIn(room: Space): HatchSite[] {
  const sites: HatchSite[] = [];
  for (const [from, to] of edgesOf(room.outline)) {
    const along = direction2(from, to);
    const inward = left2(along);
    const length = distance2(from, to);
    for (const axis of [along, inward]) {
      const [width, depth] = axis === along ? [HATCH.length, HATCH.width] : [HATCH.width, HATCH.length];
      const first = HATCH.fromWall + width / 2;
      if (length < 2 * first) continue;
      for (const at of [first, length / 2, length - first]) {
        const centre = along2(along2(from, along, at), inward, HATCH.fromWall + depth / 2);
        sites.push({ room, centre, axis, inCorner: at !== length / 2 });
      }
    }
  }
  return sites;
}

function costFinder(building: Building, level: number, isRoof: boolean): (site: HatchSite) => number {
  const { corridors } = building.storeys.find((storey) => storey.level === level)!;
  const doorways = isRoof ? [] : doorwaysOn(building, level);
  const shafts = building.shafts.map((shaft) => behind(shaft, shaft.depth / 2));
  return (site) => {
    const { room: { use, dwelling, outline }, centre, inCorner } = site;
    const ring = ringOf(site, MARGIN);
    const fromShaft = Math.min(FROM_SHAFT, ...shafts.map((shaft) => distance2(centre, shaft)));
    const fromCentreline = Math.min(FROM_CENTRELINE, ...corridors.map(([a, b]) => distanceToSegment(centre, a, b)));
    return ((isRoof ? ROOF_USES : CRAWLSPACE_USES)[use] ?? OTHER_USE) +
      (isKitchen(use) || isWet(use) ? PENALTY.wetRoom : 0) +
      (dwelling === undefined ? 0 : PENALTY.dwelling) +
      (!isRoof && areaOf(outline) < SMALL_ROOM ? PENALTY.smallRoom : 0) +
      (inCorner ? 0 : PENALTY.midWall) +
      (doorways.some((doorway) => convexOverlap(ring, doorway)) ? PENALTY.doorway : 0) +
      PENALTY.eachMetreTooNear * (FROM_SHAFT - fromShaft + FROM_CENTRELINE - fromCentreline);
  };
}

/** The floor on both sides of each door, as far as its leaf could swing, and at the foot of each stair. */
function doorwaysOn({ walls, openings, stairs }: Building, level: number): Ring[] {
  const wallsById = new Map(walls.filter(({ storey }) => storey === level).map((wall) => [wall.id, wall]));
  const doors = flatMap(openings, (opening) => {
    const wall = opening.kind === "window" ? undefined : wallsById.get(opening.wall);
    return wall ? [1, -1].map((side) => floorBefore(wall, opening, side, Math.min(1, opening.width))) : [];
  });
  return doors.concat(
    stairs.filter(({ storey }) => storey === level).map((stair) => {
      const { at, away } = stairFoot(stair);
      const { width } = stair.flights[0];
      return turnedRectangle(along2(at, away, width / 2), away, width, width);
    }),
  );
}

function ringOf({ centre, axis }: HatchSite, margin: number): Ring {
  return turnedRectangle(centre, axis, HATCH.length + 2 * margin, HATCH.width + 2 * margin);
}
