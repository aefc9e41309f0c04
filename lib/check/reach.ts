import { boundsOf, centroidOf, rectangle } from "../geometry/polygon.ts";
import { along2, left2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { blockerOf, BODY_RADIUS, type Impediment, isWithin } from "./blockers.ts";
import type { Faults } from "./faults.ts";
import { FreeFloor } from "./free_floor.ts";
import { type Hull, planOf } from "./hulls.ts";
import { SHOULDER } from "./keep_outs.ts";
import { isWalked, type Lookups, type Standing } from "./lookups.ts";
import type { Passage, Passages } from "./passages.ts";
import { ROLE } from "./roles.ts";
import type { Scene } from "./scene.ts";
import { stairFootprint } from "./stair_bodies.ts";

const KNEE = 0.3; // m. What lies between this height and the shoulder is in the way.
const ARM = 0.5; // m from a person's body to a piece that they can use.
const AT_DOOR = 0.1; // m from a person's body to a doorway that they can step into.
const INSIDE = BODY_RADIUS + 0.005; // m from a doorway to the middle of a person who has just come through it.
const FIXED = ROLE.member | ROLE.part | ROLE.obstacle;

/** A room that a person has come to. */
interface Visit {
  readonly floor: FreeFloor;
  /** The areas of its floor that they have got to. */
  readonly areas: number[];
  /** The pieces that they must be able to use. */
  readonly pieces: readonly { readonly piece: Furnishing; readonly blocker: Impediment }[];
}

/** Walks from the outside doors to every room, door, stair and piece of furniture, and reports those it cannot reach. */
export function checkReach(lookups: Lookups, passages: Passages, scene: Scene, faults: Faults): void {
  const { building, furniture, elevationOf } = lookups;
  const furnitureIn = groupBy(furniture, ({ piece }) => piece.space);
  const visits = new Map<Space, Visit | undefined>();
  const passed = new Set<Passage>();
  const todo = [...passages.entrances];
  for (const entry of todo) {
    const { room } = entry;
    const own = passages.of.get(room)!;
    if (!isWalked(room.use)) {
      visits.set(room, undefined);
      continue;
    }
    const visit = visits.get(room) ??
      visitOf(room, elevationOf(room.storey), furnitureIn.get(room.id) ?? [], own, scene);
    const { floor, areas } = visit;
    const known = areas.length;
    visits.set(room, visit);
    for (const area of areasAt(floor, entry)) if (!areas.includes(area)) areas.push(area);
    if (areas.length === known) continue;
    passed.add(entry);
    for (const passage of own) {
      if (passed.has(passage) || !leadsTo(visit, passage)) continue;
      passed.add(passage);
      if (passage.beyond && !passed.has(passage.beyond)) todo.push(passage.beyond);
    }
  }
  for (const room of building.spaces) {
    const { id, use } = room;
    const visit = visits.get(room);
    const z = elevationOf(room.storey);
    if (visit?.areas.length) {
      for (const passage of passages.of.get(room)!) {
        if (passed.has(passage) || leadsTo(visit, passage)) continue;
        faults.add("blocked-path", room, [passage.id], lift(passage.at, z), `No path in ${id} leads to ${passage.id}.`);
      }
      checkPieces(visit, id, z, faults);
    } else if (isWalked(use) || (use === "closet" && !visits.has(room))) {
      const at = lift(centroidOf(room.outline.outer), z);
      faults.add("unreachable-room", room, [], at, `Nobody can get from an entrance to ${id} (${use}).`);
    }
  }
}

function visitOf(
  room: Space,
  z: number,
  furniture: readonly Standing[],
  ways: readonly Passage[],
  scene: Scene,
): Visit {
  const things = fixturesIn(room, z, scene);
  const pieces: Visit["pieces"][number][] = [];
  for (const { piece, type, footprint } of furniture) {
    const blocker = blockerOf(footprint);
    if (type.size[2] > KNEE) things.push(blocker);
    if (type.category !== "clutter") pieces.push({ piece, blocker });
  }
  for (const { stair, kind } of ways) {
    if (stair) things.push(...stairFootprint(stair, z, kind === "head").map(blockerOf));
  }
  return { floor: new FreeFloor(room.outline, things), areas: [], pieces };
}

function checkPieces({ floor, areas, pieces }: Visit, room: string, z: number, faults: Faults): void {
  let last: Vec2 | undefined;
  const isReached = (area: number, place: Vec2): boolean => {
    if (areas.includes(area)) last = place;
    return last === place;
  };
  for (const { piece, blocker } of pieces) {
    // Pieces come in groups, and one place often serves a whole group.
    if ((last && isWithin(blocker, last, ARM + BODY_RADIUS)) || floor.someAreaNear(blocker, ARM, isReached)) continue;
    const message = `No path in ${room} leads to ${piece.id} (${piece.kind}).`;
    faults.add("blocked-path", piece, [room], lift(piece.at, z), message);
  }
}

function leadsTo({ floor, areas }: Visit, passage: Passage): boolean {
  return areasAt(floor, passage).some((area) => areas.includes(area));
}

/** The areas from which a person can step into a passage. */
function areasAt(floor: FreeFloor, { at, inward, width }: Passage): number[] {
  const across = left2(inward);
  // An open wall ends at the walls beside it, so the outermost places must just clear those.
  const slide = Math.max(0, width / 2 - INSIDE);
  const areas: number[] = [];
  // Only a wide passage has room for one way on each side of something.
  if (slide < BODY_RADIUS) {
    const area = floor.areaAt(along2(at, inward, INSIDE));
    if (area !== undefined) return [area];
  } else {
    for (let offset = -slide; offset <= slide + 1e-9; offset += slide / Math.ceil(slide / BODY_RADIUS)) {
      const area = floor.areaAt(along2(along2(at, across, offset), inward, INSIDE));
      if (area !== undefined) areas.push(area);
    }
    if (areas.length) return areas;
  }
  const threshold = blockerOf([along2(at, across, -slide), along2(at, across, slide)]);
  floor.someAreaNear(threshold, AT_DOOR, (area) => areas.push(area) > 0);
  return areas;
}

/** The columns, machines and air parts that stand in a room. */
function fixturesIn({ outline }: Space, floor: number, scene: Scene): Impediment[] {
  const { min, max } = boundsOf(outline.outer);
  const low = floor + KNEE;
  const high = floor + SHOULDER;
  const fixtures: Impediment[] = [];
  for (const body of scene.within([min[0], min[1], low, max[0], max[1], high])) {
    if (!(scene.roles[body] & FIXED) || !scene.reachesInto(body, outline)) continue;
    const form = scene.formOf(body);
    if (Array.isArray(form)) {
      for (const hull of form as Hull[]) {
        if (hull.bounds[2] < high && hull.bounds[5] > low) fixtures.push(blockerOf(planOf(hull)));
      }
    } else {
      const [x0, y0, , x1, y1] = scene.boundsOf(body);
      fixtures.push(blockerOf(rectangle([x0, y0], [x1, y1])));
    }
  }
  return fixtures;
}
