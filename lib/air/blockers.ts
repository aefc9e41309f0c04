import type { Box } from "../geometry/frame.ts";
import { spanAlong } from "../geometry/polygon.ts";
import { along2, direction2, distanceToSegment, heading2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, type Vec3 } from "../geometry/vec3.ts";
import { isMover, isVent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import type { Wall } from "../model/fabric.ts";
import type { Ductwork, Envelope } from "./envelopes.ts";
import { type Extent, extentAround, extentOver, indexByExtent } from "./extents.ts";

/** Something that a hanger must miss: all of its extent that lies within `radius` of a line in plan. */
export interface Blocker {
  readonly id: string;
  readonly from: Vec2 | Vec3;
  readonly to: Vec2 | Vec3;
  readonly radius: number;
  readonly extent: Extent;
}

/** Finds the blockers that reach into a box, but for the parts with some ids. */
export type BlockersIn = (extent: Extent, except: readonly (string | undefined)[]) => Blocker[];

const OVER_HATCH = 1; // m that stay free, for the person who climbs through.

/** Indexes the walls, members, lights, hatches and service spaces of a building, and its air parts. */
export function blockersOf({ walls, lights, members, hatches, air }: Building, ducts: Ductwork): BlockersIn {
  const blockers = walls.map(wallBlocker);
  for (const { id, box } of lights) blockers.push(boxBlocker(id, box));
  for (const box of air.clearances) blockers.push(boxBlocker("service", box));
  for (const { id, box } of hatches) blockers.push(boxBlocker(id, box, box.centre[2] + OVER_HATCH));
  for (const { id, from, to, width, depth } of members) {
    blockers.push(barBlocker(id, from, to, Math.max(width, depth) * Math.SQRT1_2, depth / 2));
  }
  for (const part of ducts.parts) {
    if (isVent(part) || isMover(part)) blockers.push(boxBlocker(part.id, part.body));
    else if (part.kind === "flexible") {
      const { id, path } = part, radius = part.ports[0].section.width / 2;
      for (let i = 1; i < path.length; i++) blockers.push(barBlocker(id, path[i - 1], path[i], radius, radius));
    }
  }
  const fixedIn = indexByExtent(blockers);
  return (extent, except) => {
    const found = fixedIn(extent).filter(({ id }) => !except.includes(id));
    for (const envelope of ducts.envelopesIn(extent)) {
      if (!except.includes(envelope.part)) found.push(ductBlocker(envelope));
    }
    return found;
  };
}

/** The distance in plan from a point to a blocker. It is negative inside one. */
export function distanceTo({ from, to, radius }: Blocker, point: Vec2): number {
  return distanceToSegment(point, [from[0], from[1]], [to[0], to[1]]) - radius;
}

function wallBlocker({ id, from, to, outline, thickness, base, height }: Wall): Blocker {
  // A mitred end reaches past the centreline.
  const along = direction2(from, to), { low, high } = spanAlong(outline, along, from);
  const extent = extentOver(outline, base, base + height);
  return { id, from: along2(from, along, low), to: along2(from, along, high), radius: thickness / 2, extent };
}

function ductBlocker({ part, port: { at, section, direction, across }, to, margin, extent }: Envelope): Blocker {
  const { shape, width, height } = section, lying = Math.abs(direction[2]) < 0.01 && Math.abs(across[2]) < 0.01;
  const radius = (lying || shape === "round" ? width : Math.sqrt(width * width + height * height)) / 2 + margin;
  return { id: part, from: at, to, radius, extent };
}

function boxBlocker(id: string, { centre, size, angle }: Box, top: number = centre[2] + size[2] / 2): Blocker {
  const at = flatten(centre), axis = heading2(size[0] > size[1] ? angle : angle + Math.PI / 2);
  const half = Math.abs(size[0] - size[1]) / 2, radius = Math.min(size[0], size[1]) * Math.SQRT1_2;
  const from = along2(at, axis, -half), to = along2(at, axis, half);
  return { id, from, to, radius, extent: extentAround(from, to, radius, centre[2] - size[2] / 2, top) };
}

function barBlocker(id: string, from: Vec3, to: Vec3, radius: number, halfDepth: number): Blocker {
  const bottom = Math.min(from[2], to[2]) - halfDepth, top = Math.max(from[2], to[2]) + halfDepth;
  return { id, from, to, radius, extent: extentAround(from, to, radius, bottom, top) };
}
