import { contains, type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, direction2, distance2, left2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import type { Flight, Stair } from "../model/fabric.ts";
import { railingOf, WAIST } from "../solids/stair_solids.ts";
import { type Faults, millimetres } from "./faults.ts";
import { type Hull, hullOf, prismHull } from "./hulls.ts";
import { isWalked, type Lookups } from "./lookups.ts";
import { ROLE, type Scene } from "./scene.ts";

/** The height that is free over the nosings and landings of a stair, in metres. */
export const STAIR_HEADROOM = 2.03;

// m, from the US model codes for houses and for other buildings.
const LIMITS = {
  house: { riser: 0.196, going: 0.254, width: 0.914 },
  other: { riser: 0.178, going: 0.279, width: 0.914 },
} as const;
const RISER_VARIATION = 0.0095, SLACK = 0.0005; // m
const EDGE = 0.05; // m along the side of a stair where a beam may stand out of the wall.

/** The first or the last riser of a stair, on the floor that it meets. */
export interface StairEnd {
  readonly storey: number;
  /** The middle of the riser. */
  readonly at: Vec2;
  /** The unit direction from it onto the floor. */
  readonly away: Vec2;
  readonly width: number;
  readonly space: Space | undefined;
}

/** The foot and the head of a stair that has flights. */
export function endsOf({ flights, storey }: Stair, { spacesOn }: Lookups): [foot: StairEnd, head: StairEnd] {
  const end = (storey: number, at: Vec2, away: Vec2, width: number): StairEnd => {
    const space = spacesOn.get(storey)?.find(({ outline }) => contains(outline, along2(at, away, 0.1)));
    return { storey, at, away, width, space };
  };
  const first = flights[0], last = flights.at(-1)!;
  return [
    end(storey, flatten(first.start), [-first.direction[0], -first.direction[1]], first.width),
    end(storey + 1, flatten(topOf(last)), last.direction, last.width),
  ];
}

/** The floor that a stair takes up: at its head all of it, and at its foot what is too low to walk under. */
export function stairFootprint({ flights, landings }: Stair, floor: number, atHead: boolean): Ring[] {
  const rings = landings.filter(({ top, thickness }) => atHead || top - thickness < floor + STAIR_HEADROOM)
    .map(({ outline }) => outline);
  for (const flight of flights) {
    const low = (floor + STAIR_HEADROOM + WAIST - flight.start[2]) / flight.riserHeight * flight.going;
    const length = atHead ? runOf(flight) : Math.min(runOf(flight), low), { start, direction, width } = flight;
    if (length > 0) {
      rings.push(turnedRectangle(along2(flatten(start), direction, length / 2), direction, length, width));
    }
  }
  return rings;
}

/** Adds a stair's flights, landings and railings to a scene, and the headroom over them. */
export function addStair(scene: Scene, stair: Stair): void {
  const add = (role: number, hull: Hull): void => {
    scene.add(role, stair, () => [hull]);
    scene.holdHull(hull);
  };
  for (const flight of stair.flights) {
    const { start, direction, width, riserHeight, going } = flight, run = runOf(flight), top = topOf(flight)[2];
    const across = (side: Ring, width: number): Hull => swept(flatten(start), direction, side, width);
    const foot = start[2], nosing = foot + riserHeight, soffit = Math.min(run, WAIST * going / riserHeight);
    add(
      ROLE.stair,
      across([[0, foot], [soffit, foot], [run, top - riserHeight - WAIST], [run, top], [0, nosing]], width),
    );
    const over: Ring = [[0.01, nosing + 0.1], [run - 0.01, top + 0.1], [run - 0.01, top + STAIR_HEADROOM - 0.01], [
      0.01,
      nosing + STAIR_HEADROOM,
    ]];
    add(ROLE.stairHeadroom, across(over, width - 2 * EDGE));
  }
  for (const { outline, top, thickness } of stair.landings) {
    add(ROLE.stair, prismHull(outline, top - thickness, top));
    const inner = outline.map((point, i): Vec2 => {
      const before = outline.at(i - 1)!, after = outline[(i + 1) % outline.length];
      return along2(along2(point, direction2(point, before), EDGE), direction2(point, after), EDGE);
    });
    add(ROLE.stairHeadroom, prismHull(inner, top + 0.01, top + STAIR_HEADROOM - 0.005));
  }
  const { height, handrail } = railingOf(stair);
  for (const line of stair.railings) {
    for (let i = 1; i < line.length; i++) {
      const from = flatten(line[i - 1]),
        to = flatten(line[i]),
        length = distance2(from, to),
        a = line[i - 1][2],
        b = line[i][2];
      if (length < handrail) continue;
      const side: Ring = [[0, a], [length, b], [length, b + height], [0, a + height]];
      add(ROLE.railing, swept(from, direction2(from, to), side, handrail));
    }
  }
}

/** Reports stairs that are too steep, too narrow or too short, and storeys that no stair climbs to. */
export function checkStairs(lookups: Lookups, faults: Faults): void {
  const { building, storeys, spacesOn } = lookups, limits = LIMITS[building.type === "house" ? "house" : "other"];
  for (const stair of building.stairs) {
    const problem = problemOf(stair, limits, lookups), at = stair.flights[0]?.start ?? [0, 0, 0];
    if (problem) faults.add("bad-stair", stair, [], at, `${stair.id} ${problem}.`);
  }
  const climbed = new Set(building.stairs.map(({ storey }) => storey));
  const walked = (level: number): boolean => spacesOn.get(level)?.some(({ use }) => isWalked(use)) ?? false;
  for (const { id, level, name, outline, elevation } of storeys.values()) {
    if (climbed.has(level) || !walked(level) || !walked(level + 1)) continue;
    const at = lift(outline.outer[0], elevation);
    faults.add("missing-stair", { id, storey: level }, [], at, `No stair climbs from ${name} to the storey above.`);
  }
}

function problemOf(
  stair: Stair,
  limits: (typeof LIMITS)[keyof typeof LIMITS],
  { storeys }: Lookups,
): string | undefined {
  const { flights, landings } = stair;
  let level = storeys.get(stair.storey)?.elevation ?? NaN;
  for (const flight of flights) {
    const { riserHeight, going, width, start } = flight;
    if (!(riserHeight <= limits.riser + SLACK)) {
      return `has risers of ${millimetres(riserHeight)}, over ${millimetres(limits.riser)}`;
    }
    if (!(going >= limits.going - SLACK)) {
      return `has goings of ${millimetres(going)}, under ${millimetres(limits.going)}`;
    }
    if (!(width >= limits.width - SLACK)) return `is ${millimetres(width)} wide, under ${millimetres(limits.width)}`;
    if (!(Math.abs(start[2] - level) <= RISER_VARIATION)) {
      return `has a flight that starts ${millimetres(start[2] - level)} off its floor`;
    }
    const top = topOf(flight),
      onLanding = (point: Vec2, z: number): boolean =>
        landings.some(({ outline, top }) =>
          Math.abs(top - z) <= RISER_VARIATION && contains({ outer: outline, holes: [] }, point)
        );
    const before = flight === flights[0] || onLanding(along2(flatten(start), flight.direction, -0.1), start[2]);
    const after = flight === flights.at(-1) || onLanding(along2(flatten(top), flight.direction, 0.1), top[2]);
    if (!before || !after) return "has no landing between two flights";
    level = top[2];
  }
  const short = (storeys.get(stair.storey + 1)?.elevation ?? NaN) - level;
  if (Number.isNaN(short)) return "leads to no storey";
  if (Math.abs(short) > RISER_VARIATION) return `ends ${millimetres(Math.abs(short))} off the floor above`;
}

function runOf({ risers, going }: Flight): number {
  return (risers - 1) * going;
}

function topOf(flight: Flight): Vec3 {
  const { start, direction, risers, riserHeight } = flight;
  return lift(along2(flatten(start), direction, runOf(flight)), start[2] + risers * riserHeight);
}

/** A side view of (distance along `direction`, height), swept across a width. */
function swept(origin: Vec2, direction: Vec2, side: Ring, width: number): Hull {
  const points: number[] = [];
  for (const offset of [-width / 2, width / 2]) {
    const start = along2(origin, left2(direction), offset);
    for (const point of side) {
      points.push(start[0] + direction[0] * point[0], start[1] + direction[1] * point[0], point[1]);
    }
  }
  return hullOf(points);
}
