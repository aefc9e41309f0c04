import { innerBox } from "../../geometry/inner_box.ts";
import { boundsMeet, contains, turnedRectangle } from "../../geometry/polygon.ts";
import { innerCorners } from "../../geometry/rings.ts";
import { sortedBy } from "../../geometry/sorted.ts";
import { along2, angle2, distance2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { lift, type Vec3 } from "../../geometry/vec3.ts";
import { barriersAround } from "../../routing/tracks/strips.ts";
import type { TrackNet } from "../../routing/tracks/track_net.ts";
import { type DuctNode, ductThrough } from "../duct_tree.ts";
import type { RoomAir } from "../needs.ts";
import { addCowl, addLouvre, exitAlong } from "../outdoors.ts";
import type { Works } from "../works.ts";
import { type Floor, isClear, netFor, type Patch, stripPatch } from "../zone/obstacles.ts";
import { addRoomVent } from "../zone/raise.ts";
import { type Reach, RoomSearch } from "../zone/room_search.ts";
import { ceilingWishes } from "../zone/wishes.ts";
import type { Attic } from "./attic.ts";

/** How far a cowl stands above the roof, in metres. */
export const COWL_RISE = 0.2;

/** A way out for the air of a grille at a point, if there is one. It gives the function that builds it. */
type WayOut = (at: Vec2, axis: Vec2) => ((grille: DuctNode) => void) | undefined;

/** The place of a grille, and the function that builds its way out. */
interface Exhaust {
  readonly at: Vec2;
  readonly build: (grille: DuctNode) => void;
}

const MOST_FLOW = 0.05; // m³/s through one grille, which has a duct and a fan to itself.
const LIMIT = { width: 0.125, height: 0.125 } as const;
const NECK = 0.16, FACE = 0.22; // m
const FAN = { width: 0.17, length: 0.24 } as const; // m
const UNDER_SLAB = 0.1, FAN_OVER_FLOOR = 0.25, FAN_FROM_GRILLE = 0.4; // m
const MOST_SLANT = 0.25; // m that the two sides of a duct may differ in their way through the outside wall.
const NEAR: Reach = { radius: 0.9, step: 0.15 }, FAR: Reach = { radius: 2.4, step: 0.1 };
// For a slot between a rafter and a wall or a trunk, which coarser steps may stride over.
const FINE: Reach = { radius: 0.96, step: 0.04 };
const OFF_CORNER = 0.8, BODY_WIDTH = 2; // m

/**
 * Gives each bathroom and kitchen of a storey its own exhaust fan: up through the roof from under an attic, and
 * otherwise over the supply ducts to a wall. Grilles keep off `taken`. Returns the patches of their drops.
 */
export function addExhausts(
  works: Works,
  floor: Floor,
  air: readonly RoomAir[],
  taken: Patch[],
  attic?: Attic,
): Patch[] {
  const wayOut = attic ? throughRoof(works, attic) : throughWall(works, floor), drops: Patch[] = [];
  for (const { room, exhaust } of air.filter(({ exhaust }) => exhaust > 0)) {
    const count = Math.ceil(exhaust / MOST_FLOW), search = new RoomSearch(room, taken);
    for (const wish of ceilingWishes(floor, room, count, false)) {
      const found = placeNear(wish, search, wayOut);
      const at = found?.at ?? search.around(wish, FAR, (point) => search.freePatch(point, FACE) && point) ??
        wish;
      const unrouted = found ? undefined : { cause: "no way outdoors", blockedBy: [] };
      const spot = {
        room: floor.spaces.indexOf(room),
        at,
        direction: search.axis,
        flow: exhaust / count,
        neck: NECK,
        face: FACE,
        unrouted,
      };
      const level = attic?.layer.storey ?? floor.storey.level, patch = stripPatch(at, at, FACE, search.axis);
      const grille = addRoomVent(works, floor, spot, { system: "exhaust", mount: "ceiling" }, level);
      grille.limit = LIMIT;
      found?.build(grille);
      search.take(patch);
      drops.push(patch);
    }
  }
  return drops;
}

function placeNear(wish: Vec2, search: RoomSearch, wayOut: WayOut): Exhaust | undefined {
  // A drop in an arm of the room, or by its mouth, may close the supply duct's only way in.
  const { outline } = search.room,
    corners = innerCorners(outline),
    body = corners.length ? innerBox(outline, BODY_WIDTH) : undefined;
  const inBody = (at: Vec2): boolean =>
    !body ||
    boundsMeet(body, { min: at, max: at }, 0) && corners.every((corner) => distance2(corner, at) >= OFF_CORNER);
  const anywhere = (at: Vec2): Exhaust | undefined => {
    const build = search.freePatch(at, FACE) && wayOut(at, search.axis);
    return build && { at, build };
  };
  const central = (at: Vec2): Exhaust | undefined => inBody(at) ? anywhere(at) : undefined;
  return search.around(wish, NEAR, central) ?? search.around(wish, FAR, central) ??
    search.around(wish, FAR, anywhere) ?? search.around(wish, FINE, anywhere);
}

function throughRoof(works: Works, attic: Attic): WayOut {
  const { storey } = attic.layer, bottom = attic.elevation + FAN_OVER_FLOOR, top = bottom + FAN.length;
  return (at, axis) => {
    const casing = stripPatch(at, at, FAN.width, axis), cowl = stripPatch(at, at, FACE, axis);
    const free = isClear(cowl, attic.taken, 0.03) && attic.missesTimbers(casing) &&
      attic.fits(casing, top - attic.elevation);
    if (!free) return undefined;
    return (grille) => {
      const body = {
        centre: lift(at, (bottom + top) / 2),
        size: [FAN.width, FAN.width, FAN.length] as const,
        angle: angle2(axis),
      };
      const fan = works.addMover("fan", storey, body, attic.floor.spaces[0].id), { flow, across } = grille;
      const outlet = addCowl(works, lift(at, attic.roofTop(cowl.outline) + COWL_RISE), {
        system: "exhaust",
        storey,
        flow,
        across,
        limit: LIMIT,
      });
      works.connect(fan, "exhaust", "in", lift(at, bottom), grille);
      works.connect(fan, "exhaust", "out", lift(at, top), outlet);
    };
  };
}

function throughWall(works: Works, floor: Floor): WayOut {
  const { level: storey, elevation, ceilingHeight, voidDepth, outline } = floor.storey;
  const z = elevation + ceilingHeight + voidDepth - UNDER_SLAB;
  const net = netFor({ ...floor, walls: floor.walls.filter((wall) => wall.right) }, { storey, z, height: FAN.width });
  const wall = Math.max(...floor.walls.map(({ thickness }) => thickness));
  return (at, axis) => {
    const ways = [axis, left2(axis), scale2(axis, -1), scale2(left2(axis), -1)]
      .map((direction) => ({ direction, exit: exitAlong(outline, at, direction, LIMIT.width) }))
      .filter(({ exit: { open, distance, nearest } }) => open && distance - nearest < MOST_SLANT);
    for (
      const { direction, exit: { distance, nearest } } of sortedBy(ways, (a, b) => a.exit.distance - b.exit.distance)
    ) {
      // A duct that meets a side wall at a fine angle would run on inside it.
      if (exitAlong(outline, at, direction, LIMIT.width + 2 * wall).nearest < nearest - 2 * wall) continue;
      const fanAt = fanAlong(net, floor, at, direction, distance, nearest - wall);
      if (fanAt === undefined) continue;
      return (grille) => {
        const point = (along: number): Vec3 => lift(along2(at, direction, along), z);
        const body = {
          centre: point(fanAt),
          size: [FAN.length, FAN.width, FAN.width] as const,
          angle: angle2(direction),
        };
        const fan = works.addMover("fan", storey, body), run = { storey, limit: LIMIT };
        const louvre = addLouvre(works, point(distance), direction, {
          system: "exhaust",
          storey,
          flow: grille.flow,
          limit: LIMIT,
        });
        works.connect(fan, "exhaust", "in", point(fanAt - FAN.length / 2), ductThrough([point(0)], run, grille));
        works.connect(fan, "exhaust", "out", point(fanAt + FAN.length / 2), louvre);
        net.block(
          barriersAround(stripPatch(at, along2(at, direction, distance), FACE).outline, fan.id, "exhaust duct"),
        );
      };
    }
  };
}

// The first place between walls for a fan on a straight duct, if that duct is clear all the way out.
function fanAlong(
  net: TrackNet,
  { spaces }: Floor,
  at: Vec2,
  direction: Vec2,
  length: number,
  indoors: number,
): number | undefined {
  if ((net.clearance(at, direction, FAN.width, length)?.end ?? 0) < length) return undefined;
  for (let along = FAN_FROM_GRILLE; along + FAN.length < indoors; along += 0.1) {
    const casing = turnedRectangle(along2(at, direction, along), direction, FAN.length + 0.06, FAN.width + 0.06);
    if (spaces.some(({ outline }) => casing.every((corner) => contains(outline, corner)))) return along;
  }
}
