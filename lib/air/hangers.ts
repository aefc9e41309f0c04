import { type BoundsIndex, indexByBounds } from "../geometry/bounds_index.ts";
import type { Box } from "../geometry/frame.ts";
import { type Bounds2, boundsOf } from "../geometry/polygon.ts";
import { along2, angle2, direction2, distance2, distanceToSegment, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import { type AirPart, type DuctSegment, type Hanger, isMover, isVent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { envelopesOf, isUpright } from "./envelopes.ts";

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

const SPACING = 2.4; // m. The limit for metal ducts is 3.05 m, which leaves room to slide past an obstacle.
const ROD_OFFSET = 0.04; // m from the side of a duct to a rod.
const ROD_ROOM = 0.03, BAR_DEPTH = 0.04;
const SHORTEST_CARRIED = 0.25; // m
const SPANS_TRIED = [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1]; // m of extra span, to pass a wider duct overhead.

/** Hangs level ducts at least every few metres, sliding or widening each hanger until its rods miss everything. */
export function hangDucts(building: Building, parts: readonly AirPart[], support: Support): Hanger[] {
  const hangers: Hanger[] = [];
  const walls = Map.groupBy(building.walls, (wall) => wall.storey);
  const lights = Map.groupBy(building.lights, (light) => light.storey);
  const members = Map.groupBy(building.members, (member) => member.storey);
  // How far each part lies past the last hanger. Parts come in order from their mover.
  const unsupported = new Map<string | undefined, number>();
  const byStorey = Map.groupBy(parts, (part) => part.storey);
  for (const [storey, here] of byStorey) {
    const blockers = [...here, ...byStorey.get(storey - 1)?.filter(isUpright) ?? []].flatMap(partBlockers);
    for (const { id, from, to, thickness, base, height } of walls.get(storey) ?? []) {
      blockers.push({ id, from, to, radius: thickness / 2, bottom: base, top: base + height });
    }
    for (const { id, box } of lights.get(storey) ?? []) blockers.push(boxBlocker(id, box));
    for (const { id, from, to, width, depth } of members.get(storey) ?? []) {
      const bottom = Math.min(from[2], to[2]) - depth / 2, top = Math.max(from[2], to[2]) + depth / 2;
      blockers.push({ id, from: flatten(from), to: flatten(to), radius: Math.max(width, depth) * 0.71, bottom, top });
    }
    const near = indexByBounds(blockers, blockerBounds);
    for (const part of here) {
      let since = unsupported.get(part.ports[0]?.joins) ?? SPACING;
      if (part.kind === "segment" && Math.abs(part.ports[0].direction[2]) < 0.01) {
        const from = flatten(part.ports[0].at), to = flatten(part.ports[1].at), length = distance2(from, to);
        since += length;
        const count = length < SHORTEST_CARRIED || since < SPACING / 2 ? 0 : Math.ceil(length / SPACING);
        for (let i = 0; i < count; i++) {
          for (const share of [0.6, 0.3, 0.85]) {
            const along = (i + share) / count;
            const hanger = hangerAt(part, lerp2(from, to, along), direction2(from, to), near, support);
            if (!hanger) continue;
            hangers.push({ id: `hanger-${hangers.length + 1}`, ...hanger });
            since = (1 - along) * length;
            break;
          }
        }
      } else if (part.kind !== "segment") since += 0.3;
      unsupported.set(part.id, since);
    }
  }
  return hangers;
}

function hangerAt(
  part: DuctSegment,
  at: Vec2,
  direction: Vec2,
  near: BoundsIndex<Blocker>,
  support: Support,
): Omit<Hanger, "id"> | undefined {
  const top = support(part.storey, at);
  if (top === undefined) return undefined;
  const { section, across, at: [, , z] } = part.ports[0], side = left2(direction), wrap = part.wrap?.thickness ?? 0;
  const [width, height] = Math.abs(across[2]) > 0.7 ? [section.height, section.width] : [section.width, section.height];
  const bar = z - height / 2 - wrap, low = Math.min(bar - BAR_DEPTH, top), high = Math.max(bar, top);
  if (top < bar && top > bar - BAR_DEPTH) return undefined;
  const most = width / 2 + wrap + ROD_OFFSET + SPANS_TRIED.at(-1)! / 2 + ROD_ROOM;
  const others = near(at[0] - most, at[1] - most, at[0] + most, at[1] + most)
    .filter((blocker) => blocker.id !== part.id && blocker.top > low && blocker.bottom < high);
  const hits = (blocker: Blocker, point: Vec2): boolean =>
    distanceToSegment(point, blocker.from, blocker.to) < blocker.radius + ROD_ROOM &&
    !(blocker.id === part.ports[0].joins || blocker.id === part.ports[1].joins);
  for (const extra of SPANS_TRIED) {
    const half = width / 2 + wrap + ROD_OFFSET + extra / 2, rods = [along2(at, side, -half), along2(at, side, half)];
    const crossesBar = (blocker: Blocker): boolean =>
      blocker.bottom < bar && [0, 0.25, 0.5, 0.75, 1].some((t) => hits(blocker, lerp2(rods[0], rods[1], t)));
    if (others.some(crossesBar)) return undefined;
    if (others.some((blocker) => hits(blocker, rods[0]) || hits(blocker, rods[1]))) continue;
    return { storey: part.storey, part: part.id, at: lift(at, bar), angle: angle2(side), span: 2 * half, top };
  }
}

function partBlockers(part: AirPart): Blocker[] {
  if (isVent(part) || isMover(part)) return [boxBlocker(part.id, part.body)];
  if (part.kind === "flexible") {
    const radius = part.ports[0].section.width / 2;
    return part.path.slice(1).map((to, i) => {
      const from = part.path[i], bottom = Math.min(from[2], to[2]) - radius, top = Math.max(from[2], to[2]) + radius;
      return { id: part.id, from: flatten(from), to: flatten(to), radius, bottom, top };
    });
  }
  return envelopesOf(part).map(({ port: { at, section, direction, across }, to, margin, bottom, top }) => {
    const { shape, width, height } = section, lying = Math.abs(direction[2]) < 0.01 && Math.abs(across[2]) < 0.01;
    const radius = (lying || shape === "round" ? width : Math.sqrt(width * width + height * height)) / 2 + margin;
    return { id: part.id, from: flatten(at), to: flatten(to), radius, bottom, top };
  });
}

function boxBlocker(id: string, { centre, size }: Box): Blocker {
  const at = flatten(centre), radius = Math.sqrt(size[0] * size[0] + size[1] * size[1]) / 2;
  return { id, from: at, to: at, radius, bottom: centre[2] - size[2] / 2, top: centre[2] + size[2] / 2 };
}

function blockerBounds({ from, to, radius }: Blocker): Bounds2 {
  const { min, max } = boundsOf([from, to]);
  return { min: [min[0] - radius, min[1] - radius], max: [max[0] + radius, max[1] + radius] };
}
