import { BoxGrid } from "../geometry/box_grid.ts";
import type { Box } from "../geometry/frame.ts";
import {
  along2,
  angle2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  heading2,
  left2,
  lerp2,
  sub2,
  type Vec2,
} from "../geometry/vec2.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import { type AirPart, type DuctSegment, type Hanger, isMover, isVent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { envelopesOf } from "./envelopes.ts";

/** The height to which the rods of a hanger reach from a point under a duct, or undefined where nothing holds them. */
export type Support = (storey: number, at: Vec2) => number | undefined;

/** Something that a rod must miss: all that lies within `radius` of a line, between two heights. */
interface Blocker {
  readonly id: string;
  readonly from: Vec2;
  readonly to: Vec2;
  readonly radius: number;
  readonly bottom: number;
  readonly top: number;
}

/** Finds the blockers near a bar, between two heights. */
type BlockersNear = (from: Vec2, to: Vec2, low: number, high: number) => Blocker[];

const SPACING = 2.4; // m. The limit for metal ducts is 3.05 m, which leaves room to slide past an obstacle.
const ROD_OFFSET = 0.04; // m from the side of a duct to a rod.
const ROD_ROOM = 0.03, BAR_DEPTH = 0.04;
const SHORTEST_CARRIED = 0.25, FITTING_LENGTH = 0.3, OVER_HATCH = 1, TOUCH = 1e-6; // m
const SHARES_TRIED = [0.6, 0.3, 0.85], ALONG_BAR = [0, 0.25, 0.5, 0.75, 1];
const SPANS_TRIED = [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]; // m of extra span, to pass a wider duct overhead.

/** Hangs level ducts at least every few metres, sliding or widening each hanger until its rods miss everything. */
export function hangDucts(building: Building, parts: readonly AirPart[], support: Support): Hanger[] {
  const hangers: Hanger[] = [], near = indexOf(blockersIn(building, parts));
  // How far each part lies past the last hanger. Parts come in order from their mover.
  const unsupported = new Map<string | undefined, number>();
  for (const part of parts) {
    let since = unsupported.get(part.ports[0]?.joins) ?? SPACING;
    if (part.kind === "segment" && Math.abs(part.ports[0].direction[2]) < 0.01) {
      const from = flatten(part.ports[0].at), to = flatten(part.ports[1].at), length = distance2(from, to);
      since += length;
      const count = length < SHORTEST_CARRIED || since < SPACING / 2 ? 0 : Math.ceil(length / SPACING);
      for (let i = 0; i < count; i++) {
        for (const share of SHARES_TRIED) {
          const along = (i + share) / count, id = `hanger-${hangers.length + 1}`;
          const hanger = hangerAt(id, part, lerp2(from, to, along), direction2(from, to), near, support);
          if (!hanger) continue;
          hangers.push(hanger);
          since = (1 - along) * length;
          break;
        }
      }
    } else if (part.kind !== "segment") since += FITTING_LENGTH;
    unsupported.set(part.id, since);
  }
  return hangers;
}

function hangerAt(
  id: string,
  part: DuctSegment,
  at: Vec2,
  direction: Vec2,
  near: BlockersNear,
  support: Support,
): Hanger | undefined {
  const top = support(part.storey, at);
  if (top === undefined) return undefined;
  const { section, across, at: [, , z] } = part.ports[0], side = left2(direction), wrap = part.wrap?.thickness ?? 0;
  const [width, height] = Math.abs(across[2]) > 0.7 ? [section.height, section.width] : [section.width, section.height];
  const bar = z - height / 2 - wrap, low = Math.min(bar - BAR_DEPTH, top), high = Math.max(bar, top);
  if (top < bar && top > bar - BAR_DEPTH) return undefined;
  const [before, after] = [part.ports[0].joins, part.ports[1].joins];
  for (const extra of SPANS_TRIED) {
    const half = width / 2 + wrap + ROD_OFFSET + extra / 2,
      left = along2(at, side, -half),
      right = along2(at, side, half);
    let rodsClear = true;
    for (const blocker of near(left, right, low, high)) {
      if (blocker.id === part.id || blocker.id === before || blocker.id === after) continue;
      if (blocker.bottom < bar && ALONG_BAR.some((share) => hits(blocker, lerp2(left, right, share)))) return undefined;
      if (hits(blocker, left) || hits(blocker, right)) rodsClear = false;
    }
    if (rodsClear) {
      return { id, storey: part.storey, part: part.id, at: lift(at, bar), angle: angle2(side), span: 2 * half, top };
    }
  }
}

function hits({ from, to, radius }: Blocker, point: Vec2): boolean {
  return distanceToSegment(point, from, to) < radius + ROD_ROOM;
}

function blockersIn({ walls, lights, members, hatches, air }: Building, parts: readonly AirPart[]): Blocker[] {
  const blockers = lights.map(({ id, box }) => boxBlocker(id, box));
  for (const box of air.clearances) blockers.push(boxBlocker("service", box));
  for (const { id, box } of hatches) blockers.push({ ...boxBlocker(id, box), top: box.centre[2] + OVER_HATCH });
  for (const part of parts) addBlockers(blockers, part);
  for (const { id, from, to, outline, thickness, base, height } of walls) {
    // A mitred end reaches past the centreline.
    const along = direction2(from, to), offsets = outline.map((corner) => dot2(sub2(corner, from), along));
    const start = along2(from, along, Math.min(...offsets)), end = along2(from, along, Math.max(...offsets));
    blockers.push({ id, from: start, to: end, radius: thickness / 2, bottom: base, top: base + height });
  }
  for (const { id, from, to, width, depth } of members) {
    const bottom = Math.min(from[2], to[2]) - depth / 2, top = Math.max(from[2], to[2]) + depth / 2;
    blockers.push({
      id,
      from: flatten(from),
      to: flatten(to),
      radius: Math.max(width, depth) * Math.SQRT1_2,
      bottom,
      top,
    });
  }
  return blockers;
}

function addBlockers(blockers: Blocker[], part: AirPart): void {
  const { id } = part;
  if (isVent(part) || isMover(part)) blockers.push(boxBlocker(id, part.body));
  if (part.kind === "flexible") {
    const radius = part.ports[0].section.width / 2;
    part.path.slice(1).forEach((to, i) => {
      const from = part.path[i], bottom = Math.min(from[2], to[2]) - radius, top = Math.max(from[2], to[2]) + radius;
      blockers.push({ id, from: flatten(from), to: flatten(to), radius, bottom, top });
    });
  }
  for (const { port: { at, section, direction, across }, to, margin, bottom, top } of envelopesOf(part)) {
    const { shape, width, height } = section, lying = Math.abs(direction[2]) < 0.01 && Math.abs(across[2]) < 0.01;
    const radius = (lying || shape === "round" ? width : Math.sqrt(width * width + height * height)) / 2 + margin;
    blockers.push({ id, from: flatten(at), to: flatten(to), radius, bottom, top });
  }
}

function boxBlocker(id: string, { centre, size, angle }: Box): Blocker {
  const at = flatten(centre), axis = heading2(size[0] > size[1] ? angle : angle + Math.PI / 2);
  const half = Math.abs(size[0] - size[1]) / 2, radius = Math.min(size[0], size[1]) * Math.SQRT1_2;
  const from = along2(at, axis, -half), to = along2(at, axis, half);
  return { id, from, to, radius, bottom: centre[2] - size[2] / 2, top: centre[2] + size[2] / 2 };
}

function indexOf(blockers: readonly Blocker[]): BlockersNear {
  const boxes: number[] = [];
  for (const { from, to, radius, bottom, top } of blockers) {
    const reach = radius + ROD_ROOM;
    boxes.push(Math.min(from[0], to[0]) - reach, Math.min(from[1], to[1]) - reach, bottom);
    boxes.push(Math.max(from[0], to[0]) + reach, Math.max(from[1], to[1]) + reach, top);
  }
  const grid = new BoxGrid(boxes, blockers.length);
  return (a, b, low, high) =>
    grid.search(
      Math.min(a[0], b[0]),
      Math.min(a[1], b[1]),
      low + TOUCH,
      Math.max(a[0], b[0]),
      Math.max(a[1], b[1]),
      high - TOUCH,
    ).map((i) => blockers[i]);
}
