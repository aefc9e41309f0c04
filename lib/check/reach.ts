import { convexHull } from "../geometry/hull.ts";
import { boundsOf, centroidOf, rectangle, type Ring } from "../geometry/polygon.ts";
import { along2, left2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { footprintOf } from "./fabric_bodies.ts";
import type { Faults } from "./faults.ts";
import { BODY_RADIUS, FreeFloor } from "./free_floor.ts";
import type { Hull } from "./hulls.ts";
import { SHOULDER } from "./keep_outs.ts";
import { isWalked, type Lookups } from "./lookups.ts";
import type { Passage, Passages } from "./passages.ts";
import { ROLE, type Scene } from "./scene.ts";
import { stairFootprint } from "./stairs.ts";

const KNEE = 0.3; // m. What lies between this height and the shoulder is in the way.
const ARM = 0.5; // m from a person's body to a piece that they can use.
const AT_DOOR = 0.1; // m from a person's body to a doorway that they can step into.
const STANDING = ROLE.member | ROLE.part | ROLE.obstacle;

/** A room that a person has got into, and the areas of its floor that they have got to. */
interface Visit {
  readonly floor: FreeFloor;
  readonly areas: Set<string>;
  readonly pieces: readonly (readonly [Furnishing, Ring])[];
}

/** Walks from the outside doors to every room, door, stair and piece of furniture, and reports those it cannot reach. */
export function checkReach(lookups: Lookups, passages: Passages, scene: Scene, faults: Faults): void {
  const { building, elevationOf } = lookups, visits = new Map<Space, Visit>(), passed = new Set<Passage>();
  const furnitureIn = groupBy(building.furniture, (piece) => piece.space);
  const stairsOn = groupBy(building.stairs, (stair) => stair.storey);
  const visitOf = (room: Space): Visit => {
    const floor = elevationOf(room.storey), things = fixturesIn(room, floor, scene), pieces: [Furnishing, Ring][] = [];
    for (const piece of furnitureIn.get(room.id) ?? []) {
      const { size, category } = building.furnitureTypes[piece.kind];
      const footprint = footprintOf(piece, size);
      if (size[2] > KNEE) things.push(footprint);
      if (category !== "clutter") pieces.push([piece, footprint]);
    }
    for (const { id, kind } of passages.of.get(room) ?? []) {
      const stair = kind !== "door" &&
        stairsOn.get(room.storey - (kind === "head" ? 1 : 0))?.find((stair) => stair.id === id);
      if (stair) things.push(...stairFootprint(stair, floor, kind === "head"));
    }
    const visit = { floor: new FreeFloor(room.outline, things), areas: new Set<string>(), pieces };
    visits.set(room, visit);
    return visit;
  };

  const todo = [...passages.entrances], entered = new Set<Space>();
  for (const entry of todo) {
    const { room } = entry;
    if (!isWalked(room.use)) {
      entered.add(room);
      continue;
    }
    const { floor, areas } = visits.get(room) ?? visitOf(room), known = areas.size;
    for (const area of areasAt(floor, entry)) areas.add(area);
    if (areas.size === known) continue;
    entered.add(room);
    passed.add(entry);
    for (const passage of passages.of.get(room)!) {
      if (passed.has(passage) || !areasAt(floor, passage).some((area) => areas.has(area))) continue;
      passed.add(passage);
      if (passage.beyond && !passed.has(passage.beyond)) todo.push(passage.beyond);
    }
  }

  for (const room of building.spaces) {
    const z = elevationOf(room.storey), visit = visits.get(room);
    if (!entered.has(room)) {
      if (!isWalked(room.use) && room.use !== "closet") continue;
      const message = `Nobody can get from an entrance to ${room.id} (${room.use}).`;
      faults.add("unreachable-room", room, [], lift(centroidOf(room.outline.outer), z), message);
    } else if (visit) {
      for (const passage of passages.of.get(room)!) {
        if (passed.has(passage) || areasAt(visit.floor, passage).some((area) => visit.areas.has(area))) continue;
        faults.add(
          "blocked-path",
          room,
          [passage.id],
          lift(passage.at, z),
          `No path in ${room.id} leads to ${passage.id}.`,
        );
      }
      for (const [piece, footprint] of visit.pieces) {
        if (visit.floor.someAreaNear(footprint, ARM, (area) => visit.areas.has(area))) continue;
        faults.add(
          "blocked-path",
          piece,
          [room.id],
          lift(piece.at, z),
          `No path in ${room.id} leads to ${piece.id} (${piece.kind}).`,
        );
      }
    }
  }
}

/** The areas from which a person can step into a passage. */
function areasAt(floor: FreeFloor, { at, inward, width }: Passage): string[] {
  const across = left2(inward), slide = width / 2 - BODY_RADIUS, areas: string[] = [];
  // Only a wide passage has room for one way on each side of something.
  if (slide < BODY_RADIUS) {
    const area = floor.areaAt(along2(at, inward, BODY_RADIUS + 0.005));
    if (area !== undefined) return [area];
  } else {
    for (let offset = -slide; offset <= slide + 1e-9; offset += slide / Math.ceil(slide / BODY_RADIUS)) {
      const area = floor.areaAt(along2(along2(at, across, offset), inward, BODY_RADIUS + 0.005));
      if (area !== undefined) areas.push(area);
    }
    if (areas.length) return areas;
  }
  floor.someAreaNear([along2(at, across, -slide), along2(at, across, slide)], AT_DOOR, (area) => areas.push(area) > 0);
  return areas;
}

/** The footprints of the columns, machines and air parts that stand in a room. */
function fixturesIn({ outline }: Space, floor: number, scene: Scene): Ring[] {
  const { min, max } = boundsOf(outline.outer), low = floor + KNEE, high = floor + SHOULDER, rings: Ring[] = [];
  for (const body of scene.within(min[0], min[1], low, max[0], max[1], high)) {
    if (!(scene.roles[body] & STANDING) || !scene.reachesInto(body, outline)) continue;
    const form = scene.formOf(body);
    if (Array.isArray(form)) {
      for (const hull of form as Hull[]) if (hull.bounds[2] < high && hull.bounds[5] > low) rings.push(planOf(hull));
    } else {
      const [x0, y0, , x1, y1] = scene.boundsOf(body);
      rings.push(rectangle([x0, y0], [x1, y1]));
    }
  }
  return rings;
}

function planOf({ points }: Hull): Ring {
  const plan: Vec2[] = [];
  for (let i = 0; i < points.length; i += 3) plan.push([points[i], points[i + 1]]);
  return convexHull(plan);
}
