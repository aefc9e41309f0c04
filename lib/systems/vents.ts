import { clamp } from "../geometry/clamp.ts";
import { clipHalf } from "../geometry/convex.ts";
import { areaOf, centroidOf, contains, depthInside, type Ring, signedArea, spanAlong } from "../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, heading2, left2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import { flatMap, listOf } from "../model/lists.ts";
import type { VentRequest } from "./design.ts";
import { isCirculation, type Survey } from "./survey.ts";

/** How the vents of one stream are shared out and placed. */
export interface VentSpacing {
  /** The most air through one vent, in m³/s. */
  readonly mostFlow: number;
  /** The most floor that one serves, in m². */
  readonly mostArea: number;
  /** Supply vents lean toward the windows, and the others toward the door. */
  readonly supplies: boolean;
}

const CORRIDOR_STEP = 0.5; // m
const FROM_CORRIDOR_WALL = 0.24; // m
const MOST_ASIDE = 1; // m
const REGISTER_FROM_WALL = 0.28; // m
const OFF_SUPPLY = 1.3; // m by which grilles leave the middles, and the lines through them, to the supply vents.
// As shares of the way from the middle of a room.
const TOWARD_DOOR = 0.55;
const TOWARD_WINDOW = 0.45;
const HALVINGS = 6;
const HOOD_OVER_COOKER = 0.7; // m

/** The vents that bring or take a room's air, where their ducts run in the storey at the level `via`. */
export function roomVents(survey: Survey, room: Space, flow: number, via: number, spacing: VentSpacing): VentRequest[] {
  if (!(flow > 0)) return [];
  const count = Math.ceil(Math.max(flow / spacing.mostFlow, areaOf(room.outline) / spacing.mostArea) - 1e-9);
  const places = via < room.storey
    ? floorPlaces(survey, room, count)
    : ceilingPlaces(survey, room, count, spacing.supplies);
  const floor = survey.floorOf(room);
  return places.map((at) => (
    { id: survey.nextId("vent"), space: room.id, flow: flow / count, kind: "room", at: lift(at, floor), via }
  ));
}

/** A hood over each cooker of a room. */
export function hoodsIn(survey: Survey, room: Space, via: number): VentRequest[] {
  return survey.cookersIn(room).map(({ at, kind }) => {
    const z = survey.floorOf(room) + survey.building.furnitureTypes[kind].size[2] + HOOD_OVER_COOKER;
    const flow = survey.figures.hoodExtract / 1000;
    return { id: survey.nextId("vent"), space: room.id, flow, kind: "hood", at: lift(at, z), via };
  });
}

// Each in the middle of an equal share of the room. A lone one leaves the middle to the light.
function ceilingPlaces(survey: Survey, room: Space, count: number, supplies: boolean): Vec2[] {
  const alongCorridor = isCirculation(room) ? besideCentreline(survey, room) : [];
  if (alongCorridor.length >= count) return evenlyFrom(alongCorridor, count);
  const middles = spread(room.outline.outer, heading2(room.axis), count);
  const toward = count === 1 && survey.openingsOf(room).find(({ kind }) => (kind === "window") === supplies);
  if (!toward) {
    return supplies ? middles : middles.map((middle) => along2(middle, heading2(room.axis + Math.PI / 4), OFF_SUPPLY));
  }
  if (!supplies) return [lerp2(middles[0], toward.at, TOWARD_DOOR)];
  const depth = dot2(middles[0], toward.inward) - dot2(toward.at, toward.inward);
  return [along2(middles[0], toward.inward, -TOWARD_WINDOW * depth)];
}

// Under its windows, or else along its walls.
function floorPlaces(survey: Survey, room: Space, count: number): Vec2[] {
  const windows = survey.openingsOf(room).filter(({ kind }) => kind === "window");
  if (windows.length >= count) return evenlyFrom(windows, count).map((w) => along2(w.at, w.inward, REGISTER_FROM_WALL));
  const { outer } = room.outline;
  const alongWalls = flatMap(outer, (from, i) => {
    const to = outer[(i + 1) % outer.length];
    const inward = left2(direction2(from, to));
    return distance2(from, to) < 1
      ? []
      : [0.15, 0.85].map((t) => along2(lerp2(from, to, t), inward, REGISTER_FROM_WALL));
  }).filter((point) => contains(room.outline, point));
  const chosen = windows.map(({ at, inward }) => along2(at, inward, REGISTER_FROM_WALL));
  const apart = (point: Vec2): number => Math.min(1e9, ...chosen.map((other) => distance2(other, point)));
  while (chosen.length < count) {
    chosen.push(alongWalls.reduce((a, b) => apart(b) > apart(a) ? b : a, alongWalls[0] ?? centroidOf(outer)));
  }
  return chosen;
}

// The trunk takes the middle of a corridor, so its vents lie to one side.
function besideCentreline(survey: Survey, room: Space): Vec2[] {
  return flatMap(survey.storey(room.storey)!.corridors, ([from, to]) => {
    const steps = Math.ceil(distance2(from, to) / CORRIDOR_STEP);
    const side = left2(direction2(from, to));
    return flatMap(listOf(steps, (i) => lerp2(from, to, (i + 0.5) / steps)), (point) => {
      const depth = depthInside(room.outline, point);
      return depth > 0.3 ? [along2(point, side, Math.min(MOST_ASIDE, depth - FROM_CORRIDOR_WALL))] : [];
    });
  });
}

function evenlyFrom<T>(items: readonly T[], count: number): T[] {
  return listOf(count, (i) => items[Math.floor((i + 0.5) * items.length / count)]);
}

// Cuts across the longer side, into parts whose areas match their numbers of vents.
function spread(ring: Ring, axis: Vec2, count: number): Vec2[] {
  if (count === 1) return [centroidOf(ring)];
  const along = spanAlong(ring, axis);
  const across = spanAlong(ring, left2(axis));
  const turned = across.high - across.low > along.high - along.low;
  const normal = turned ? left2(axis) : axis;
  const { low, high } = turned ? across : along;
  const first = Math.floor(count / 2);
  const wanted = signedArea(ring) * first / count;
  const margin = 0.05 * (high - low);
  let cut = low + (high - low) * first / count;
  for (let i = 0, step = (high - low) / 4; i < HALVINGS; i++, step /= 2) {
    const excess = signedArea(clipHalf(ring, normal, cut)) - wanted;
    if (Math.abs(excess) < 0.02 * wanted) break;
    cut = clamp(cut - Math.sign(excess) * step, low + margin, high - margin);
  }
  return [
    ...spread(clipHalf(ring, normal, cut), axis, first),
    ...spread(clipHalf(ring, scale2(normal, -1), -cut), axis, count - first),
  ];
}
