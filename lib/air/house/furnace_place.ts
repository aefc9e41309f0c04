import { boxOutline } from "../../geometry/frame.ts";
import { areaOf, centroidOf, contains, depthInside, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, left2, lerp2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Section } from "../../model/air.ts";
import type { Space } from "../../model/building.ts";
import type { Slots } from "../shaft_slots.ts";
import { type Floor, isClear, type Patch, patchOf, stripPatch } from "../zone/obstacles.ts";
import type { Attic } from "./attic.ts";

/** The sizes of an attic furnace and of the ducts on it, in metres. */
export interface FurnaceSize {
  readonly width: number;
  readonly depth: number;
  /** The duct down its back, and the neck of the intake under that. */
  readonly back: Section;
  readonly neck: Section;
  /** The diameter of its outdoor-air duct. */
  readonly fresh: number;
}

/** A place for an attic furnace, with all that must fit around it. */
export interface FurnacePlace {
  readonly centre: Vec2;
  /** Its service side faces `front`. Supply ducts leave along `side` and against it. */
  readonly front: Vec2;
  readonly side: Vec2;
  /** Where the return duct goes down, and the room under it. */
  readonly intake: Vec2;
  readonly intakeRoom: Space;
  /** Where the outdoor-air duct leaves its top. */
  readonly fresh: Vec2;
  readonly service: Vec2;
  readonly walkway: Vec2[];
  /** From a side of the furnace to the return riser, where there is one. */
  readonly link: readonly Vec2[];
  /** Of the furnace with its return duct, of its service space, and of the intake's face. */
  readonly patches: { readonly body: Patch; readonly service: Patch; readonly intake: Patch };
}

/** The height of an attic furnace, in metres. */
export const FURNACE_HEIGHT = 1;
/** The side of the level space in front of a furnace, in metres (IRC M1305). */
export const SERVICE = 0.77;
/** Between a furnace and its return duct, in metres. */
export const BACK_GAP = 0.05;
/** The width of a walkway, in metres. */
export const WALKWAY = 0.6;
/** The duct from the furnace to the return riser passes over the supply ducts. In metres over the floor. */
export const LINK = { z: 0.7, height: 0.4 } as const;
/** How far the face of an intake reaches past its neck, in metres. */
export const INTAKE_RIM = 0.03;

const STEP = 0.25, SIDESTEPS = [0, 0.2, -0.2, 0.35, -0.35, 0.45, -0.45]; // m
// In metres of distance from the middle of the house.
const TRUNK_ACROSS_HOUSE = 2.5, INTAKE_IN_A_ROOM = 6;
const DETOURS = [0, 0.7, -0.7, 1, -1, 1.4, -1.4, 2, -2]; // m to the side, for a walkway.
const GAP = 0.04; // m

/** The places over a hall or the stair where a furnace fits, best first. */
export function* furnacePlaces(
  attic: Attic,
  below: Floor,
  ceiling: readonly Patch[],
  size: FurnaceSize,
  slots?: Slots,
): Generator<FurnacePlace> {
  const halls = below.spaces.filter(({ use }) => use === "hall" || use === "stair");
  const rooms = below.spaces.filter(({ use }) =>
    use === "hall" || use === "living" || use === "dining" || use === "bedroom"
  );
  const risers = slots ? [patchOf(slots.supply.outline), patchOf(slots.return.outline)] : [];
  const hatch = attic.floor.hatches[0], lights = below.lights.map(({ box }) => patchOf(boxOutline(box)));
  const { width, depth, back, neck } = size, behind = depth / 2 + BACK_GAP + back.height / 2;

  const placeAt = (centre: Vec2, front: Vec2, inHall: boolean): FurnacePlace | undefined => {
    const side = left2(front), intake = along2(centre, front, -behind);
    const intakeRoom = rooms.find(({ use, outline }) => (use === "hall") === inHall && contains(outline, intake));
    if (!intakeRoom || !halls.some(({ outline }) => contains(outline, centre))) return undefined;
    const face = patchOf(turnedRectangle(intake, side, neck.width + 2 * INTAKE_RIM, neck.height + 2 * INTAKE_RIM));
    if (face.outline.some((corner) => depthInside(intakeRoom.outline, corner) < GAP) || !isClear(face, ceiling, GAP)) {
      return undefined;
    }
    if (!isClear(patchOf(turnedRectangle(centre, side, width, depth)), lights, 0)) return undefined;
    const length = depth + BACK_GAP + back.height, service = along2(centre, front, (depth + SERVICE) / 2);
    const body = patchOf(turnedRectangle(along2(centre, front, (depth - length) / 2), side, width, length));
    const patches = { body, service: stripPatch(service, service, SERVICE, side), intake: face },
      taken = [...attic.taken, ...risers];
    const standing = isClear(body, taken, GAP) && isClear(face, taken, GAP) && isClear(patches.service, taken, 0) &&
      attic.fits(body, FURNACE_HEIGHT + back.height + 0.1) && attic.fits(patches.service, FURNACE_HEIGHT) &&
      attic.missesTimbers(face, 0.1);
    if (!standing) return undefined;
    const edge = along2(centre, front, depth / 2 - GAP - size.fresh / 2), most = width / 2 - GAP - size.fresh / 2;
    const fresh = [0, 0.5, -0.5, 1, -1].map((share) => along2(edge, side, share * most))
      .find((at) => attic.missesTimbers(stripPatch(at, at, size.fresh + 0.02, side)));
    const link = slots ? linkFor(centre, side, width, slots) : [];
    if (!fresh || !link) return undefined;
    const linkPatches = link.slice(1).map((to, i) => stripPatch(link[i], to, slots!.return.width));
    if (!linkPatches.every((patch) => attic.fits(patch, LINK.z + LINK.height / 2) && isClear(patch, attic.taken, 0))) {
      return undefined;
    }
    if (!isClear(patches.service, linkPatches.slice(1), 0)) return undefined;
    const walkway = waysBetween(flatten(hatch.box.centre), service, side).find((way) =>
      way.slice(1).every((to, i) => {
        const patch = stripPatch(way[i], to, WALKWAY);
        return isClear(patch, [body, ...risers, ...linkPatches], 0) && attic.fits(patch, SERVICE);
      })
    );
    return walkway && { centre, front, side, intake, intakeRoom, fresh, service, walkway, link, patches };
  };

  const target = slots ? slots.supply.riser : middleOf(below), stances = stancesOver(below, target);
  const later = stances.map((stance) => ({ ...stance, cost: stance.cost + INTAKE_IN_A_ROOM, inHall: false }));
  for (const { centre, front, inHall } of [...stances, ...later].sort((a, b) => a.cost - b.cost)) {
    const place = placeAt(centre, front, inHall);
    if (place) yield place;
  }
}

function stancesOver({ storey }: Floor, target: Vec2): { centre: Vec2; front: Vec2; cost: number; inHall: boolean }[] {
  const extentAlong = (axis: Vec2): number => {
    const offsets = storey.outline.outer.map((point) => dot2(point, axis));
    return Math.max(...offsets) - Math.min(...offsets);
  };
  const stances: ReturnType<typeof stancesOver> = [];
  for (const [from, to] of storey.corridors) {
    const along = direction2(from, to), across = left2(along), steps = Math.ceil(distance2(from, to) / STEP);
    const fronts = [along, across, scale2(along, -1), scale2(across, -1)]
      .map((front) => ({ front, cost: extentAlong(front) > extentAlong(left2(front)) ? TRUNK_ACROSS_HOUSE : 0 }));
    for (let i = 0; i <= steps; i++) {
      for (const aside of SIDESTEPS) {
        const centre = along2(lerp2(from, to, i / steps), across, aside), away = distance2(centre, target);
        for (const { front, cost } of fronts) stances.push({ centre, front, cost: cost + away, inHall: true });
      }
    }
  }
  return stances;
}

function middleOf({ spaces }: Floor): Vec2 {
  let middle: Vec2 = [0, 0], total = 0;
  for (const { outline } of spaces) {
    const area = areaOf(outline);
    middle = lerp2(middle, centroidOf(outline.outer), area / (total += area));
  }
  return middle;
}

// Out of the side that faces the riser, and round one corner. Each leg must be long enough for its elbows.
function linkFor(centre: Vec2, side: Vec2, width: number, { return: { riser, limit } }: Slots): Vec2[] | undefined {
  const out = dot2(sub2(riser, centre), side), corner = along2(centre, side, out), aside = distance2(corner, riser);
  const start = along2(centre, side, Math.sign(out) * width / 2),
    half = Math.max(limit.width, limit.height) / 2 + BACK_GAP;
  if (Math.abs(out) < width / 2 + half) return undefined;
  return aside < 1e-6 ? [start, riser] : aside >= 2 * half ? [start, corner, riser] : undefined;
}

// Straight, round one corner, or round two.
function waysBetween(from: Vec2, to: Vec2, axis: Vec2): Vec2[][] {
  const detours = DETOURS.flatMap((aside) =>
    [axis, left2(axis)].map((first) => {
      const turn = along2(from, first, dot2(sub2(to, from), first) + aside);
      return [from, turn, along2(to, first, aside), to];
    })
  );
  return detours.map((way) => way.filter((point, i) => !i || distance2(way[i - 1], point) > 1e-6));
}
