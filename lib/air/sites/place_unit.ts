import type { Box } from "../../geometry/frame.ts";
import { along2, direction2, distance2, dot2, heading2, left2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, type Vec3 } from "../../geometry/vec3.ts";
import { SIDE_GAP } from "../../routing/runs/lanes.ts";
import { boxBlocker } from "../../solids/obstacles.ts";
import type { AirStream, Unit, UnitSite } from "../../systems/design.ts";
import { type JobSite, occupy, type StoreyLayout } from "../layout.ts";
import { boxAt } from "../terminals/place.ts";

/** A port of a unit that has its place. */
export interface PlacedPort {
  readonly at: Vec3;
  readonly direction: Vec3;
  /** The unit direction of the casing's length. */
  readonly axis: Vec2;
}

/** The space that a port needs before it when its unit is at a site. */
export type RoomBefore = (stream: AirStream, site: UnitSite) => Box | undefined;

const WALKWAY = { width: 0.6, stepOver: 0.446, crawl: 0.76, stooped: 1.2 } as const; // m
const DETOURS = [0, 0.7, -0.7, 1, -1, 1.4, -1.4, 2, -2]; // m to the side, for a walkway.
const ALIKE = 0.45; // m. Two sites that are nearer, and face the same way, would fail alike.
const OVER_PORT = { side: 0.2, height: 0.4 } as const; // m that must be free over a port in the top of a unit.
const MOUTH = 0.1; // m before a port, beyond the width of its duct, that must be free for a bend.

/** The casing of a unit at a site. */
export function bodyOf({ size }: Unit, { at, angle }: UnitSite): Box {
  return { centre: [at[0], at[1], at[2] + size[2] / 2], size, angle };
}

/** Where a stream's port is when its unit stands at a site. */
export function portOf({ port }: AirStream, { at, angle }: UnitSite): PlacedPort {
  const axis = heading2(angle);
  const turned = ([x, y, z]: Vec3): Vec3 => [x * axis[0] - y * axis[1], x * axis[1] + y * axis[0], z];
  const offset = turned(port.at);
  return { at: [at[0] + offset[0], at[1] + offset[1], at[2] + offset[2]], direction: turned(port.direction), axis };
}

/** The space before a port that its duct needs to get away. */
export function mouthOf(stream: AirStream, site: UnitSite, extra = 0, wrap = 0): Box | undefined {
  const { at, direction, axis } = portOf(stream, site);
  const { limit } = stream.port;
  if (stream.facesRiser) return undefined;
  if (direction[2] > 0) {
    return boxAt(flatten(at), axis, OVER_PORT.side, OVER_PORT.side, at[2], at[2] + OVER_PORT.height);
  }
  if (!limit || direction[2] !== 0) return undefined;
  const length = extra + limit.width + 2 * wrap + MOUTH;
  const half = limit.height / 2 + wrap;
  const way = flatten(direction);
  return boxAt(along2(flatten(at), way, length / 2), way, length, limit.width + 2 * wrap, at[2] - half, at[2] + half);
}

/**
 * Puts a unit at the best of its sites where it fits, with room before its ports, its service space and a way to that.
 * It passes over the first `skip` that do. `roomBefore` gives the space that a port needs.
 */
export function placeUnit(
  job: JobSite,
  layout: StoreyLayout,
  unit: Unit,
  skip: number,
  roomBefore: RoomBefore,
): UnitSite | undefined {
  const { obstacles, undo } = job;
  const passed: UnitSite[] = [];
  const isFree = (box: Box | undefined, gap: number): boolean => !box || !obstacles.near(box, gap).length;
  const take = (site: UnitSite, walkway: Vec2[]): UnitSite => {
    const strips = stripsOf(walkway, site.at[2] + WALKWAY.stepOver, site.at[2] + WALKWAY.stooped);
    occupy(job, [
      boxBlocker(unit.id, "unit", bodyOf(unit, site)),
      ...site.service ? [boxBlocker("", "service space", site.service)] : [],
      ...strips.map((strip) => boxBlocker("", "walkway", strip)),
    ]);
    undo.append(layout.sites, { unit: unit.id, site });
    if (walkway.length) undo.append(layout.walkways, walkway);
    return site;
  };
  for (const site of unit.sites) {
    if (passed.some(({ at, angle }) => angle === site.angle && distance2(flatten(at), flatten(site.at)) < ALIKE)) {
      continue;
    }
    const fits = isFree(bodyOf(unit, site), unit.hung ? SIDE_GAP : 0) && isFree(site.service, 0) &&
      unit.streams.every((stream) => isFree(roomBefore(stream, site), SIDE_GAP));
    const walkway = fits && walkwayTo(job, unit, site, roomBefore);
    if (!walkway) continue;
    if (passed.length === skip) return take(site, walkway);
    passed.push(site);
  }
  // A unit that stands on its risers has no other place. If something is in its way there, `check` says what.
  return unit.streams.some(({ facesRiser }) => facesRiser) ? take(unit.sites[0], []) : undefined;
}

// From an attic's hatch to the service space: straight, round one corner, or round two. Elsewhere none is needed.
function walkwayTo(
  { survey, obstacles }: JobSite,
  unit: Unit,
  site: UnitSite,
  roomBefore: RoomBefore,
): Vec2[] | undefined {
  const hatch = survey.building.hatches.find(({ storey }) => storey === unit.storey);
  if (!hatch || !site.service || survey.storey(unit.storey)!.kind !== "attic") return [];
  const from = flatten(hatch.box.centre);
  const to = flatten(site.service.centre);
  const axis = heading2(site.angle);
  const boxes = [bodyOf(unit, site), ...unit.streams.map((stream) => roomBefore(stream, site))];
  const own = boxes.filter((box) => box !== undefined).map((box) => boxBlocker(unit.id, "unit", box));
  for (const blocker of own) obstacles.grid.add(blocker);
  const ways = DETOURS.values().flatMap((aside) =>
    [axis, left2(axis)].map((first) =>
      [from, along2(from, first, dot2(sub2(to, from), first) + aside), along2(to, first, aside), to]
        .filter((point, k, all) => !k || distance2(all[k - 1], point) > 1e-6)
    )
  );
  const found = ways.find((way) =>
    stripsOf(way, site.at[2] + WALKWAY.stepOver, site.at[2] + WALKWAY.crawl)
      .every((strip) => obstacles.near(strip).every(({ kind }) => kind === "hatch"))
  );
  for (const blocker of own) obstacles.grid.remove(blocker);
  return found;
}

function stripsOf(way: readonly Vec2[], bottom: number, top: number): Box[] {
  return way.slice(1).map((to, i) => {
    const length = distance2(way[i], to) + WALKWAY.width;
    return boxAt(lerp2(way[i], to, 0.5), direction2(way[i], to), length, WALKWAY.width, bottom, top);
  });
}
