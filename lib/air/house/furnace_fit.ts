import { boxOutline } from "../../geometry/frame.ts";
import { contains, depthInside, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, distance2, dot2, left2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import type { Section } from "../../model/air.ts";
import type { Space } from "../../model/building.ts";
import type { Slots } from "../shaft_slots.ts";
import { type Floor, isClear, type Patch, patchOf, stripPatch } from "../zone/obstacles.ts";
import type { Attic } from "./attic.ts";
import { type FreshAirWay, freshAirWay } from "./fresh_air.ts";
import { stancesOver } from "./stances.ts";

/** The sizes of an attic furnace and of the ducts on it, in metres. */
export interface FurnaceSize {
  readonly width: number;
  readonly depth: number;
  /** The duct down its back, and the neck of the intake under that. */
  readonly back: Section;
  readonly neck: Section;
  /** The diameter of its outdoor-air duct. */
  readonly fresh: number;
  /** The height of the duct to the return riser. */
  readonly link: number;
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
  readonly fresh: FreshAirWay;
  readonly service: Vec2;
  readonly walkway: Vec2[];
  /** From a side of the furnace to the return riser, where there is one. */
  readonly link: readonly Vec2[];
  /** Of the furnace with its return duct, its service space, the intake's face and the link. */
  readonly patches: {
    readonly body: Patch;
    readonly service: Patch;
    readonly intake: Patch;
    readonly linked: readonly Patch[];
  };
}

/** The height of an attic furnace, in metres. */
export const FURNACE_HEIGHT = 1;
/** The side of the level space in front of a furnace, in metres (IRC M1305). */
export const SERVICE = 0.77;
/** Between a furnace and its return duct, in metres. */
export const BACK_GAP = 0.05;
/** The width of a walkway, in metres. */
export const WALKWAY = 0.6;
/** The duct from the furnace to the return riser passes over the supply ducts. Its bottom, in metres over the floor. */
export const LINK_BOTTOM = 0.5;
/** How far the face of an intake reaches past its neck, in metres. */
export const INTAKE_RIM = 0.03;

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
  const risers = slots ? [patchOf(slots.supply.outline), patchOf(slots.return.outline)] : [],
    taken = [...attic.taken, ...risers];
  const hatch = flatten(attic.floor.hatches[0].box.centre),
    lights = below.lights.map(({ box }) => patchOf(boxOutline(box)));
  const { width, depth, back, neck } = size, length = depth + BACK_GAP + back.height;
  for (const { centre, front, intakeRooms } of stancesOver(below, slots?.supply.riser)) {
    const side = left2(front), intake = along2(centre, front, depth / 2 - length + back.height / 2);
    const intakeRoom = intakeRooms.find(({ outline }) => contains(outline, intake));
    if (!intakeRoom) continue;
    const face = patchOf(turnedRectangle(intake, side, neck.width + 2 * INTAKE_RIM, neck.height + 2 * INTAKE_RIM));
    const inCeiling = face.outline.every((corner) => depthInside(intakeRoom.outline, corner) >= GAP) &&
      isClear(face, ceiling, GAP);
    if (!inCeiling || !isClear(patchOf(turnedRectangle(centre, side, width, depth)), lights, 0)) continue;

    const body = patchOf(turnedRectangle(along2(centre, front, (depth - length) / 2), side, width, length));
    const service = along2(centre, front, (depth + SERVICE) / 2),
      servicePatch = stripPatch(service, service, SERVICE, side);
    const standing = isClear(body, taken, GAP) && isClear(face, taken, GAP) && isClear(servicePatch, taken, 0) &&
      attic.fits(body, FURNACE_HEIGHT + back.height + 0.1) && attic.fits(servicePatch, FURNACE_HEIGHT) &&
      attic.missesTimbers(face, 0.1);
    const fresh = standing && freshAirFrom(attic, centre, front, size);
    if (!fresh) continue;

    for (const link of slots ? linksFor(centre, side, width, slots) : [[]]) {
      const linked = patchesAlong(link, slots?.return.width ?? 0);
      const passes = (patch: Patch, i: number): boolean =>
        isClear(patch, i ? [...attic.taken, body, servicePatch] : attic.taken, 0) &&
        attic.fits(patch, LINK_BOTTOM + size.link);
      if (!linked.every(passes)) continue;
      const inTheWay = [body, ...risers, ...linked],
        walked = (patch: Patch): boolean => isClear(patch, inTheWay, 0) && attic.fits(patch, SERVICE);
      const walkway = wayBetween(hatch, service, side, walked);
      const patches = { body, service: servicePatch, intake: face, linked };
      if (walkway) yield { centre, front, side, intake, intakeRoom, fresh, service, walkway, link, patches };
    }
  }
}

/** The patches of a line of some width through some points. */
export function patchesAlong(points: readonly Vec2[], width: number): Patch[] {
  return points.slice(1).map((to, i) => stripPatch(points[i], to, width));
}

// From the front edge of the furnace's top. A step aside passes over its service space.
function freshAirFrom(
  attic: Attic,
  centre: Vec2,
  front: Vec2,
  { width, depth, fresh }: FurnaceSize,
): FreshAirWay | undefined {
  const edge = along2(centre, front, depth / 2 - GAP - fresh / 2), most = width / 2 - GAP - fresh / 2;
  const starts = [0, 0.5, -0.5, 1, -1].map((share) => along2(edge, left2(front), share * most));
  const from = starts.find((at) => attic.missesTimbers(stripPatch(at, at, fresh, front))) ?? edge;
  return freshAirWay(
    attic,
    { from, width: fresh, height: FURNACE_HEIGHT + fresh / 2 + 0.1, toward: front },
    attic.taken,
  );
}

// Out of a side, and round one corner or two. Each leg must be long enough for its elbows.
function linksFor(centre: Vec2, side: Vec2, width: number, { return: { riser, limit } }: Slots): Vec2[][] {
  const out = dot2(sub2(riser, centre), side), aside = distance2(along2(centre, side, out), riser);
  const half = Math.max(limit.width, limit.height) / 2 + BACK_GAP, least = width / 2 + half + GAP;
  const via = (reach: number): Vec2[] => {
    const start = along2(centre, side, Math.sign(reach) * width / 2), corner = along2(centre, side, reach);
    return aside < 1e-6
      ? [start, riser]
      : [start, corner, ...reach === out ? [] : [along2(riser, side, reach - out)], riser];
  };
  const direct = Math.abs(out) >= least ? [out] : [];
  if (aside < 2 * half) return aside < 1e-6 ? direct.map(via) : [];
  const around = [Math.max(least, out + 2 * half), Math.min(-least, out - 2 * half)];
  return [...direct, ...around.sort((a, b) => Math.abs(a - out) - Math.abs(b - out))].map(via);
}

// Straight, round one corner, or round two.
function wayBetween(from: Vec2, to: Vec2, axis: Vec2, isFree: (patch: Patch) => boolean): Vec2[] | undefined {
  for (let i = 0; i < 2 * DETOURS.length; i++) {
    const first = i % 2 ? left2(axis) : axis, aside = DETOURS[i >> 1];
    const turn = along2(from, first, dot2(sub2(to, from), first) + aside);
    const way = [from, turn, along2(to, first, aside), to]
      .filter((point, k, all) => !k || distance2(all[k - 1], point) > 1e-6);
    if (way.every((point, k) => !k || isFree(stripPatch(way[k - 1], point, WALKWAY)))) return way;
  }
}
