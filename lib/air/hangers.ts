import { convexHull } from "../geometry/hull.ts";
import { along2, angle2, direction2, distance2, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import { along3, flatten, lift } from "../geometry/vec3.ts";
import { type Air, type DuctSegment, type Hanger, isMover, isVent } from "../model/air.ts";
import type { BlockerGrid } from "../routing/runs/blocker_grid.ts";
import { Blocker } from "../routing/runs/blockers.ts";
import { isPlate } from "../solids/existing/blockers.ts";
import { barBlocker, boxBlocker, type Obstacles } from "../solids/obstacles.ts";
import { cornersOf, type Envelope, isUpright, type PartEnvelopes } from "./envelopes.ts";

/** The height to which the rods of a hanger reach from a point under a duct, or undefined where nothing holds them. */
export type AnchorHeight = (storey: number, at: Vec2, under: number) => number | undefined;

/** What a hanger takes under its duct, in metres. */
export const BAR_DEPTH = 0.04;

const SPACING = 2.4; // m. The limit for metal ducts is 3.05 m, which leaves room to slide past an obstacle.
const ROD_OFFSET = 0.04; // m from the side of a duct to a rod.
const ROD_ROOM = 0.02; // m
const SHORTEST_CARRIED = 0.25; // m
const FITTING_LENGTH = 0.3; // m
const TOUCH = 1e-6; // m
const SHARES_TRIED = [0.6, 0.3, 0.85];
const SPANS_TRIED = [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]; // m of extra span, to pass a wider duct overhead.

/**
 * Hangs level ducts at least every few metres, sliding or widening each hanger until its rods miss everything. The
 * `obstacles` must hold no ducts, and hold none afterwards.
 */
export function hangDucts(
  obstacles: Obstacles,
  air: Pick<Air, "clearances" | "transfers">,
  ducts: PartEnvelopes,
  support: AnchorHeight,
): Hanger[] {
  const hangers: Hanger[] = [];
  const { grid } = obstacles;
  for (const box of air.clearances) grid.add(boxBlocker("", "service space", box));
  for (const { id, body } of air.transfers) grid.add(boxBlocker(id, "vent", body));
  for (const envelope of ducts.envelopes) grid.add(blockerOf(envelope));
  for (const part of ducts.parts) {
    obstacles.load(part.storey);
    if (isVent(part) || isMover(part)) grid.add(boxBlocker(part.id, part.kind, part.body));
    else if (part.kind === "flexible") {
      const { id, path, ports: [{ section: { width } }] } = part;
      for (let i = 1; i < path.length; i++) grid.add(barBlocker(id, "duct", path[i - 1], path[i], width, width));
    }
  }
  // How far each part lies past the last hanger. Parts come in order from their mover.
  const unsupported = new Map<string | undefined, number>();
  for (const part of ducts.parts) {
    let since = unsupported.get(part.ports[0]?.joins) ?? SPACING;
    if (part.kind === "segment" && Math.abs(part.ports[0].direction[2]) < 0.01) {
      const from = flatten(part.ports[0].at);
      const to = flatten(part.ports[1].at);
      const length = distance2(from, to);
      since += length;
      const count = length < SHORTEST_CARRIED || since < SPACING / 2 ? 0 : Math.ceil(length / SPACING);
      for (let i = 0; i < count; i++) {
        for (const share of SHARES_TRIED) {
          const along = (i + share) / count;
          const id = `hanger-${hangers.length + 1}`;
          const hanger = hangerAt(id, part, lerp2(from, to, along), direction2(from, to), grid, support);
          if (!hanger) continue;
          hangers.push(hanger);
          since = (1 - along) * length;
          break;
        }
      }
    } else if (part.kind !== "segment") since += FITTING_LENGTH;
    unsupported.set(part.id, since);
  }
  grid.removeAdded();
  return hangers;
}

function hangerAt(
  id: string,
  part: DuctSegment,
  at: Vec2,
  direction: Vec2,
  grid: BlockerGrid,
  support: AnchorHeight,
): Hanger | undefined {
  const { section, across } = part.ports[0];
  const z = part.ports[0].at[2];
  const side = left2(direction);
  const wrap = part.wrap?.thickness ?? 0;
  const onEdge = Math.abs(across[2]) > 0.7;
  const width = onEdge ? section.height : section.width;
  const height = onEdge ? section.width : section.height;
  const bar = z - height / 2 - wrap;
  const top = support(part.storey, at, bar);
  if (top === undefined) return undefined;
  const low = Math.min(bar - BAR_DEPTH, top);
  const high = Math.max(bar, top);
  if (top < bar && top > bar - BAR_DEPTH) return undefined;
  const own = [part.id, part.ports[0].joins, part.ports[1].joins];
  for (let i = 0; i < SPANS_TRIED.length; i++) {
    const half = width / 2 + wrap + ROD_OFFSET + SPANS_TRIED[i] / 2;
    const isFree = (origin: Vec2, reach: number, bottom: number, top: number): boolean =>
      grid.hits({ origin, direction: side, half: ROD_ROOM, bottom, top, from: -reach, to: reach })
        // A rod may reach into a sloping roof, to which it is fixed.
        .every(({ blocker }) => own.includes(blocker.id) || (!reach && isPlate(blocker.kind)));
    if (!isFree(at, half, bar - BAR_DEPTH, bar - TOUCH)) return undefined;
    if ([-half, half].every((aside) => isFree(along2(at, side, aside), 0, low + TOUCH, high - TOUCH))) {
      return { id, storey: part.storey, part: part.id, at: lift(at, bar), angle: angle2(side), span: 2 * half, top };
    }
  }
}

function blockerOf(envelope: Envelope): Blocker {
  const { part, port, to, beyond, bounds } = envelope;
  const start = cornersOf(envelope, port.at).map(flatten);
  if (isUpright(port.direction)) {
    return new Blocker(part, "duct", start, bounds.min[2] - beyond, bounds.max[2] + beyond);
  }
  const end = cornersOf(envelope, along3(to, port.direction, -beyond)).map(flatten);
  return new Blocker(part, "duct", convexHull(start.concat(end)), bounds.min[2], bounds.max[2]);
}
