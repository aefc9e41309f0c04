import { type Box, boxOutline } from "../../geometry/frame.ts";
import {
  contains,
  depthInside,
  distanceToRing,
  edgesOf,
  type Ring,
  ringContains,
  turnedRectangle,
} from "../../geometry/polygon.ts";
import { spiralAround } from "../../geometry/spiral.ts";
import { along2, direction2, distance2, dot2, heading2, left2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { distance3, flatten, lift, UP, type Vec3 } from "../../geometry/vec3.ts";
import type { Space, Storey } from "../../model/building.ts";
import { cheapestFirst, flatMap, listOf } from "../../model/lists.ts";
import { isWell } from "../../model/uses.ts";
import type { Blocker } from "../../routing/runs/blockers.ts";
import { SIDE_GAP } from "../../routing/runs/lanes.ts";
import { isPlate, OVER_ROOM } from "../../solids/existing/blockers.ts";
import { boxBlocker } from "../../solids/obstacles.ts";
import type { AirStream } from "../../systems/design.ts";
import type { JobSite, OutdoorVent, VentSpot } from "../layout.ts";
import { isClosed } from "../route/terrain.ts";
import { boxAt, type DuctSize, once, type Place, type PlacedStart } from "./place.ts";
import { plumbStarts, type Reach } from "./room_places.ts";

const RIM = 0.045; // m by which a louvre or a cowl reaches past its duct on each side.
const THICKNESS = { wall: 0.06, roof: 0.14 } as const; // m
const OVER_ROOF = 0.2; // m
const SHORTEST_STACK = 0.45; // m
const STACKS = [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5]; // m by which an outlet may rise to get above an intake.
const TALLEST_ON_HOUSE = 1.5; // m
const MARGIN = 0.03; // m over the distances of the rules, for the slats that stand back from a vent's box.
const CHASE = { fromWall: 0.19, step: 0.25, clearOfFixtures: 0.8, clearOfFurniture: 0.25 } as const; // m
const THROUGH_ROOF = { step: 0.5, radius: 4.5 } as const; // m
const NEAR_FAN = 0.9; // m within which a cowl's first places lie.
const LONGEST_DETOUR = 30; // m by which a louvre may be farther from its duct than the nearest outside wall
const USUAL_LOUVRE = 0.4; // m
const OVER_GROUND = 0.6; // m
// In metres of duct: for each metre of stack, and for a duct that is boxed in through the rooms above.
const COSTS = { stack: 2, throughRooms: 8 } as const;

/** Records an intake or an outlet, so that later ones keep their distance. */
export function addOutdoorVent(
  { outdoorVents, undo }: JobSite,
  stream: AirStream,
  { at, arriving, thickness }: VentSpot,
): void {
  const centre: Vec3 = [
    at[0] + arriving[0] * thickness / 2,
    at[1] + arriving[1] * thickness / 2,
    at[2] + arriving[2] * thickness / 2,
  ];
  undo.append(outdoorVents, { centre, outlet: stream.air === "out" });
}

/** A cowl straight above a port or the top of a riser, if the way up is free and the rules allow one there. */
export function stackOver(
  job: JobSite,
  stream: AirStream,
  from: Vec3,
  axis: Vec2,
  side: number,
  depth: number,
): PlacedStart | undefined {
  const { roofs } = job.survey.building;
  const at = flatten(from);
  const lowest = Math.max(from[2] + SHORTEST_STACK, roofTop(job, at, axis, Math.max(side, depth)) + OVER_ROOF);
  for (const rise of STACKS.filter((each) => !roofs.length || each <= TALLEST_ON_HOUSE)) {
    const spot = cowlSpot(job, stream, lift(at, lowest + rise), axis);
    const body = boxAt(at, axis, side + 2 * RIM, depth + 2 * RIM, spot.at[2], spot.at[2] + THICKNESS.roof);
    const stack = boxAt(at, axis, side, depth, from[2] + 0.001, spot.at[2]);
    if (job.obstacles.near(stack, 0.015).some(({ kind }) => !isPlate(kind))) return undefined;
    if (!allows(job, stream, body) || job.obstacles.near(body).length) continue;
    const taken = [boxBlocker(spot.id, "vent", body), boxBlocker(spot.id, "other ducts", stack)];
    return { at: from, heading: axis, room: undefined, cost: 0, spot, taken };
  }
}

/** The places where a duct in a storey can end outdoors, those near `from` first. */
export function outdoorPlaces(job: JobSite, stream: AirStream, storey: Storey, from: Vec2, reach: Reach): Place[] {
  const { survey } = job;
  if (storey.kind !== "attic") {
    const louvres = louvrePlaces(job, stream, storey, from, reach);
    if (reach.radius < 5) return louvres;
    const dwellingAt = (at: Vec2): string | undefined => survey.spaceAt(storey.level, at)?.dwelling;
    const cowls = [...roofPlaces(job, stream, storey, from), ...chasePlaces(job, stream, storey, from)];
    return [...louvres, ...cowls.filter(({ at }) => dwellingAt(at) === dwellingAt(from))];
  }
  const [attic] = survey.spacesOn(storey.level);
  const points = spiralAround(from, heading2(attic.axis), reach.step, reach.radius ? reach.radius + 2 : NEAR_FAN)
    .filter((at) => depthInside(attic.outline, at) > 0.25).toArray();
  const cowls = flatMap(
    points,
    (at) => [0, 1].map((rise) => cowlPlace(job, stream, attic, at, rise, COSTS.stack * rise)),
  );
  // A duct that is too wide to pass between the rafters ends in a wall.
  return reach.radius < 5 ? cowls : [...cowls, ...louvrePlaces(job, stream, storey, from, reach)];
}

function cowlPlace(job: JobSite, stream: AirStream, room: Space, at: Vec2, rise: number, cost: number): Place {
  const starts = (duct: DuctSize): PlacedStart[] => {
    const axis = heading2(room.axis);
    const side = Math.max(duct.limit.width, duct.limit.height);
    const z = roofTop(job, at, axis, side) + OVER_ROOF + rise;
    const body = boxAt(at, axis, side + 2 * RIM, side + 2 * RIM, z, z + THICKNESS.roof);
    const fits = (): boolean =>
      allows(job, stream, body) && job.obstacles.near(body, SIDE_GAP).every(({ kind }) => kind === OVER_ROOM);
    const spot = cowlSpot(job, stream, lift(at, z), undefined);
    return plumbStarts(job, duct, spot, side, axis, room, body, fits, isPlate);
  };
  return { at, cost, starts };
}

// Where every wall is full of windows, a duct rises by a wall of the rooms above, best in a corner, and leaves through the roof.
function chasePlaces(job: JobSite, stream: AirStream, { level }: Storey, from: Vec2): Place[] {
  const { survey, obstacles } = job;
  const isFurniture = ({ kind }: Blocker): boolean => kind === "furniture";
  const above = survey.building.storeys.filter((storey) => storey.level > level && storey.kind === "floor");
  // Our own fixtures keep the floor from which they are used. An architect's furniture is only kept clear of.
  const around = survey.building.source ? CHASE.clearOfFurniture : CHASE.clearOfFixtures;
  const isByWall = (room: Space | undefined, at: Vec2): boolean =>
    !!room && (room.use === "shaft" || !isClosed(room) && !isWell(room.use)) &&
    depthInside(room.outline, at) < 2 * CHASE.fromWall &&
    !obstacles.near(boxAt(at, [1, 0], 2 * around, 2 * around, survey.floorOf(room), survey.floorOf(room) + 1))
      .some(isFurniture) &&
    survey.openingsOf(room).every(({ kind, at: middle, width }) => {
      return distance2(middle, at) > (kind === "window" ? width / 2 + CHASE.fromWall : 1.3 * width);
    });
  return flatMap(
    above.length ? survey.spacesOn(above[0].level) : [],
    ({ outline }) =>
      flatMap(edgesOf(outline), ([corner, next]) => {
        const along = direction2(corner, next);
        const length = distance2(corner, next) - 2 * CHASE.fromWall;
        const steps = Math.ceil(length / CHASE.step);
        return flatMap(listOf(steps + 1, (i) => i), (i) => {
          const at = along2(along2(corner, along, CHASE.fromWall + length * i / steps), left2(along), CHASE.fromWall);
          const room = distance2(at, from) < 10 && survey.spaceAt(level, at);
          if (
            !room || isClosed(room) || !above.every((storey) => isByWall(survey.spaceAt(storey.level, at), at))
          ) return [];
          return [cowlPlace(job, stream, room, at, 0, COSTS.throughRooms + Math.min(i, steps - i, 6))];
        });
      }),
  );
}

// In the user's own building, a room with no floor over it has the roof to go through.
function roofPlaces(job: JobSite, stream: AirStream, { level }: Storey, from: Vec2): Place[] {
  const { survey } = job;
  if (!survey.building.source) return [];
  const above = survey.building.storeys.filter((storey) => storey.level > level && storey.kind === "floor");
  return flatMap(spiralAround(from, [1, 0], THROUGH_ROOF.step, THROUGH_ROOF.radius).toArray(), (at) => {
    const room = above.every(({ outline }) => depthInside(outline, at) < -THROUGH_ROOF.step) &&
      survey.spaceAt(level, at);
    if (!room || isClosed(room)) return [];
    return [0, 1].map((rise) => cowlPlace(job, stream, room, at, rise, COSTS.stack * (1 + rise)));
  });
}

function louvrePlaces(
  job: JobSite,
  stream: AirStream,
  { level }: Storey,
  from: Vec2,
  { step, radius }: Reach,
): Place[] {
  const { survey, obstacles } = job;
  const points = flatMap(
    survey.spacesOn(level).filter((room) => !isClosed(room)),
    (room) =>
      flatMap(survey.wallsOf(room).filter(({ kind }) => kind === "outside"), (wall) => {
        const along = direction2(wall.from, wall.to);
        const length = distance2(wall.from, wall.to);
        const count = Math.floor(length / step);
        // The first lies straight ahead of the duct.
        const offsets = [dot2(sub2(from, wall.from), along), ...listOf(count, (i) => (i + 0.5) * length / count)];
        return offsets.filter((offset) => offset > 0.3 && offset < length - 0.3).map((offset) => (
          { at: along2(along2(wall.from, along, offset), left2(along), -wall.thickness / 2), inward: left2(along) }
        ));
      }),
  );
  // A basement that has windows stands free, or has light wells, down to their sills.
  const sills = flatMap(
    survey.spacesOn(level),
    (room) =>
      flatMap(
        survey.wallsOf(room),
        (wall) => survey.openingsIn(wall).filter(({ kind }) => kind === "window").map(({ sill }) => wall.base + sill),
      ),
  );
  const lowest = OVER_GROUND + (survey.building.source ? Math.min(0, ...sills) : 0);
  const sorted = cheapestFirst(points, ({ at }) => distance2(at, from));
  if (!sorted.length) return [];
  const limit = distance2(sorted[0].at, from) + LONGEST_DETOUR;
  const near = sorted.filter(({ at }) => distance2(at, from) <= limit);
  // The search reaches as far past the first place that the rules allow as it would past the nearest.
  const z = job.design.layers.findLast(({ storey }) => storey === level)?.z ?? 0;
  const first = near.find(({ at, inward }) =>
    allows(
      job,
      stream,
      boxAt(at, inward, THICKNESS.wall, USUAL_LOUVRE, z - USUAL_LOUVRE / 2, z + USUAL_LOUVRE / 2),
    )
  );
  const farthest = distance2((first ?? near[0]).at, from) + 2 * radius;
  return near.filter(({ at }) => distance2(at, from) <= farthest).map(({ at, inward }) => ({
    at,
    cost: 0,
    starts: ({ limit: { width, height }, levels }) =>
      levels.filter((z) => z > lowest).map((z): PlacedStart => {
        const centre = along2(at, inward, -THICKNESS.wall / 2);
        const body = boxAt(centre, inward, THICKNESS.wall, width + 2 * RIM, z - height / 2 - RIM, z + height / 2 + RIM);
        const ahead = {
          ...body,
          centre: lift(along2(at, inward, -0.31), z),
          size: [0.6, body.size[1], body.size[2]] as const,
        };
        const spot = {
          ...cowlSpot(job, stream, lift(at, z), undefined),
          storey: level,
          arriving: lift(scale2(inward, -1), 0),
        };
        return {
          at: spot.at,
          heading: inward,
          room: undefined,
          cost: 0,
          isFree: once(() => allows(job, stream, body) && !obstacles.near(ahead).length),
          spot: { ...spot, mount: "wall", thickness: THICKNESS.wall },
          taken: [boxBlocker(spot.id, "vent", body)],
        };
      }),
  }));
}

function cowlSpot({ survey }: JobSite, { outdoors, flow }: AirStream, at: Vec3, axis: Vec2 | undefined): VentSpot {
  const storey = survey.building.storeys.at(-1)!.level;
  const look = { style: "louvre", mount: "roof", rim: RIM, thickness: THICKNESS.roof } as const;
  return { id: outdoors!, ...look, storey, at, arriving: UP, flow, across: axis && lift(axis, 0) };
}

/** The highest that a roof comes under a cowl. */
function roofTop({ survey: { building, plumbLine } }: JobSite, at: Vec2, axis: Vec2, side: number): number {
  const outline = turnedRectangle(at, axis, side + 2 * RIM, side + 2 * RIM);
  let top = building.storeys.at(-1)!.elevation;
  const drawn = plumbLine ? flatMap(outline, (corner) => plumbLine(corner, 0)) : [];
  if (drawn.length) return Math.max(...drawn);
  for (const { outline: covered, height, slope, thickness } of building.roofs) {
    if (!outline.some((corner) => contains(covered, corner))) continue;
    for (const corner of outline) top = Math.max(top, height + dot2(slope, corner) + thickness);
  }
  return top;
}

/** Whether a vent keeps spent air away from intakes, windows and doors. */
function allows({ survey, obstacles, outdoorVents }: JobSite, { air }: AirStream, body: Box): boolean {
  const { outletToIntake, outletAboveIntake, outletToOpening } = survey.figures;
  const outlet = air === "out";
  const fouls = ({ centre, outlet: other }: OutdoorVent): boolean =>
    other !== outlet && distance3(centre, body.centre) < outletToIntake + MARGIN &&
    (outlet ? 1 : -1) * (body.centre[2] - centre[2]) < outletAboveIntake + MARGIN;
  if (outdoorVents.some(fouls)) return false;
  if (!outlet) return true;
  const reach = outletToOpening + MARGIN;
  const { centre, size } = body;
  const outline = boxOutline(body);
  return obstacles.near({ ...body, size: [size[0], size[1], size[2] + 2 * reach] }, reach).every((blocker) => {
    if (blocker.kind !== "window" && blocker.kind !== "door") return true;
    const rise = Math.max(0, blocker.bottom - centre[2] - size[2] / 2, centre[2] - size[2] / 2 - blocker.top);
    return Math.sqrt(gapBetween(outline, blocker.outline) ** 2 + rise * rise) >= reach;
  });
}

function gapBetween(a: Ring, b: Ring): number {
  const fromCorners = (one: Ring, other: Ring): number[] =>
    one.map((corner) => ringContains(other, corner) ? 0 : distanceToRing(other, corner));
  return Math.min(...fromCorners(a, b), ...fromCorners(b, a));
}
