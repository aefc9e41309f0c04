import { along2, angle2, direction2, distance2, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import type { DuctSegment, Hanger } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { type Blocker, type BlockersIn, blockersOf, distanceTo } from "./blockers.ts";
import type { Ductwork } from "./envelopes.ts";
import { extentAround } from "./extents.ts";

/** The height to which the rods of a hanger reach from a point under a duct, or undefined where nothing holds them. */
export type Support = (storey: number, at: Vec2, under: number) => number | undefined;

/** What a hanger takes under its duct, in metres. */
export const BAR_DEPTH = 0.04;

const SPACING = 2.4; // m. The limit for metal ducts is 3.05 m, which leaves room to slide past an obstacle.
const ROD_OFFSET = 0.04; // m from the side of a duct to a rod.
const ROD_ROOM = 0.03; // m
const SHORTEST_CARRIED = 0.25, FITTING_LENGTH = 0.3, TOUCH = 1e-6; // m
const SHARES_TRIED = [0.6, 0.3, 0.85], ALONG_BAR = [0, 0.25, 0.5, 0.75, 1];
const SPANS_TRIED = [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]; // m of extra span, to pass a wider duct overhead.

/** Hangs level ducts at least every few metres, sliding or widening each hanger until its rods miss everything. */
export function hangDucts(building: Building, ducts: Ductwork, support: Support): Hanger[] {
  const hangers: Hanger[] = [], blockersIn = blockersOf(building, ducts);
  // How far each part lies past the last hanger. Parts come in order from their mover.
  const unsupported = new Map<string | undefined, number>();
  for (const part of ducts.parts) {
    let since = unsupported.get(part.ports[0]?.joins) ?? SPACING;
    if (part.kind === "segment" && Math.abs(part.ports[0].direction[2]) < 0.01) {
      const from = flatten(part.ports[0].at), to = flatten(part.ports[1].at), length = distance2(from, to);
      since += length;
      const count = length < SHORTEST_CARRIED || since < SPACING / 2 ? 0 : Math.ceil(length / SPACING);
      for (let i = 0; i < count; i++) {
        for (const share of SHARES_TRIED) {
          const along = (i + share) / count, id = `hanger-${hangers.length + 1}`;
          const hanger = hangerAt(id, part, lerp2(from, to, along), direction2(from, to), blockersIn, support);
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
  blockersIn: BlockersIn,
  support: Support,
): Hanger | undefined {
  const { section, across } = part.ports[0],
    z = part.ports[0].at[2],
    side = left2(direction),
    wrap = part.wrap?.thickness ?? 0;
  const onEdge = Math.abs(across[2]) > 0.7;
  const width = onEdge ? section.height : section.width, height = onEdge ? section.width : section.height;
  const bar = z - height / 2 - wrap;
  const top = support(part.storey, at, bar);
  if (top === undefined) return undefined;
  const low = Math.min(bar - BAR_DEPTH, top), high = Math.max(bar, top);
  if (top < bar && top > bar - BAR_DEPTH) return undefined;
  const own = [part.id, part.ports[0].joins, part.ports[1].joins];
  for (let i = 0; i < SPANS_TRIED.length; i++) {
    const half = width / 2 + wrap + ROD_OFFSET + SPANS_TRIED[i] / 2;
    const left = along2(at, side, -half), right = along2(at, side, half);
    let rodsClear = true;
    for (const blocker of blockersIn(extentAround(left, right, ROD_ROOM, low + TOUCH, high - TOUCH), own)) {
      const reachesBar = blocker.extent[2] < bar;
      if (reachesBar && ALONG_BAR.some((share) => hits(blocker, lerp2(left, right, share)))) return undefined;
      if (hits(blocker, left) || hits(blocker, right)) rodsClear = false;
    }
    if (rodsClear) {
      return { id, storey: part.storey, part: part.id, at: lift(at, bar), angle: angle2(side), span: 2 * half, top };
    }
  }
}

function hits(blocker: Blocker, point: Vec2): boolean {
  return distanceTo(blocker, point) < ROD_ROOM;
}
