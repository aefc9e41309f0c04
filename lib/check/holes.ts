import { convexOverlap } from "../geometry/convex.ts";
import { convexHull } from "../geometry/hull.ts";
import { centroidOf, type Ring, ringEdges } from "../geometry/polygon.ts";
import { cross2, direction2, sub2, type Vec2 } from "../geometry/vec2.ts";
import { dot3 } from "../geometry/vec3.ts";
import type { AirPart } from "../model/air.ts";
import type { Hole, RoofPlane, Slab, Wall } from "../model/fabric.ts";
import { boxIn, cutOf, flatFace, wallFace } from "./fabric_plates.ts";
import { type Faults, millimetres } from "./faults.ts";
import { boxHull, type Hull, hullOf } from "./hulls.ts";
import type { Link } from "./joints.ts";
import type { Lookups } from "./lookups.ts";
import { overlap } from "./openings.ts";
import { middleOf } from "./part_shapes.ts";
import { cornersOn, type Face } from "./plates.ts";
import { AIR, ROLE, TOLERANCE } from "./roles.ts";
import type { Scene } from "./scene.ts";
import { barShadow, liesWithin } from "./shadows.ts";

const NEVER_CUT = ROLE.member | ROLE.filling | ROLE.stair | ROLE.lift;
const CLEARANCE = 0.01; // m between a hole and its part, all round.
const GRAZE = CLEARANCE + TOLERANCE; // A duct that runs along a beam has a hole that grazes the beam.
const WIDEST_GAP = CLEARANCE + 0.05; // m. A hole has straight sides, and a fitting in it may taper or curve.

/** Reports duct holes that cut a door, a window, a member, a stair or a lift, and those that no part or grille fills. */
export function checkHoles(lookups: Lookups, links: readonly Link[], scene: Scene, faults: Faults): void {
  const { building, walls, openingsIn } = lookups;
  const plates = new Map<string, Slab | RoofPlane>();
  for (const plate of building.slabs) plates.set(plate.id, plate);
  for (const plate of building.roofs) plates.set(plate.id, plate);
  for (const hole of building.holes) {
    const { id } = hole;
    const host = hole.kind === "wall" ? walls.get(hole.host) : plates.get(hole.host);
    if (!host) {
      faults.add("bad-hole", { id, storey: 0 }, [], [0, 0, 0], `${id} is in ${hole.host}, which is not there.`);
      continue;
    }
    const face = hole.kind === "wall" ? wallFace(host as Wall) : flatFace(host as Slab | RoofPlane);
    const ring = cutOf(hole);
    const report = (others: string[], problem: string): void => {
      const [x0, y0, z0, x1, y1, z1] = plugOf(hole, host, face).bounds;
      const at = [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2] as const;
      faults.add("bad-hole", { id, storey: host.storey }, others, at, `${id} in ${host.id} ${problem}.`);
    };
    const near = scene.within(extentOf(hole, host, face));
    const cut: string[] = [];
    if (hole.kind === "wall") {
      for (const { opening } of openingsIn.get(host as Wall) ?? []) if (overlap(hole, opening)) cut.push(opening.id);
    }
    for (const body of near) {
      if (!(scene.roles[body] & NEVER_CUT) || cut.includes(scene.elements[body].id)) continue;
      if (scene.meets(plugOf(hole, host, face), body)) cut.push(scene.elements[body].id);
    }
    for (const other of cut) report([other], `cuts ${other}`);

    if (near.some((body) => scene.roles[body] === ROLE.part && armFills(links[body], face, ring))) continue;
    const ducts = near.filter((body) => scene.roles[body] & (AIR | ROLE.transfer));
    const gap = widestGap(ring, ducts.flatMap((body) => cornersIn(ring, face, body, scene)));
    if (gap === Infinity) report([], "holds no duct");
    else if (gap > WIDEST_GAP) report([], `is ${millimetres(gap)} wider than its duct on one side`);
  }
}

/** Whether an arm of a part runs into a hole and its section comes near all sides of it, as in nearly every hole. */
function armFills(link: Link, face: Face, ring: Ring): boolean {
  const { job, kind, ports } = link;
  const middle = middleOf(link.part);
  if (job !== "duct" || kind === "flexible") return false;
  // A hole leaves room for a wrap, also where that has fallen off.
  const widest = WIDEST_GAP + (link.part.wrap?.thickness ?? 0);
  for (let i = 0; i < ports.length; i++) {
    const { at, across, direction, section: { shape, width, height } } = ports[i];
    const start = dot3(face.normal, at);
    const end = dot3(face.normal, middle ?? ports[1 - i].at);
    if (Math.min(start, end) >= face.high || Math.max(start, end) <= face.low) continue;
    const shadow = barShadow(face, at, across, direction, width, height, shape === "round");
    if (shadow && liesWithin(shadow, ring, 0, widest)) return true;
  }
  return false;
}

/** The corners of those pieces of a body that pass through a hole. A transition counts with its wider end. */
function cornersIn(ring: Ring, face: Face, body: number, scene: Scene): Vec2[] {
  const tapers = (scene.elements[body] as AirPart).kind === "transition";
  return scene.coreOf(body).flatMap((hull) => {
    const shadow = convexHull(cornersOn(face, hull));
    if (shadow.length < 3 || !convexOverlap(ring, shadow)) return [];
    return tapers ? cornersOn({ ...face, low: -Infinity, high: Infinity }, hull) : shadow;
  });
}

/** The most by which a side of an anticlockwise ring stands clear of all of some points. */
function widestGap(ring: Ring, points: readonly Vec2[]): number {
  return Math.max(
    ...ringEdges(ring).map(([a, b]) => {
      const along = direction2(a, b);
      return points.reduce((least, point) => Math.min(least, cross2(along, sub2(point, a))), Infinity);
    }),
  );
}

/** The least x, y, z of what a hole takes out of its host, then the greatest. */
export function extentOf(hole: Hole, host: Wall | Slab | RoofPlane, { normal, low, high }: Face): readonly number[] {
  if (hole.kind === "wall") return boxHull(boxIn(host as Wall, hole), 0).bounds;
  let x0 = Infinity;
  let y0 = Infinity;
  let z0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  let z1 = -Infinity;
  for (let i = 0; i < hole.outline.length; i++) {
    const x = hole.outline[i][0];
    const y = hole.outline[i][1];
    const rise = -normal[0] * x - normal[1] * y;
    if (x < x0) x0 = x;
    if (x > x1) x1 = x;
    if (y < y0) y0 = y;
    if (y > y1) y1 = y;
    if (rise < z0) z0 = rise;
    if (rise > z1) z1 = rise;
  }
  return [x0, y0, z0 + low, x1, y1, z1 + high];
}

/** What a hole takes out of its host, less what may graze other things. */
function plugOf(hole: Hole, host: Wall | Slab | RoofPlane, { normal, low, high }: Face): Hull {
  if (hole.kind === "wall") return boxHull(boxIn(host as Wall, hole), GRAZE);
  const [x, y] = centroidOf(hole.outline);
  const points: number[] = [];
  for (const level of [low + TOLERANCE, high - TOLERANCE]) {
    for (const point of hole.outline) {
      const dx = point[0] - x;
      const dy = point[1] - y;
      const keep = Math.max(0.1, 1 - Math.SQRT2 * GRAZE / Math.sqrt(dx * dx + dy * dy));
      const u = x + dx * keep;
      const v = y + dy * keep;
      points.push(u, v, level - normal[0] * u - normal[1] * v);
    }
  }
  return hullOf(points);
}
