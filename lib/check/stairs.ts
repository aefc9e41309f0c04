import { contains, ringContains } from "../geometry/polygon.ts";
import { along2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import type { Stair } from "../model/fabric.ts";
import { type Faults, millimetres } from "./faults.ts";
import { isWalked, type Lookups } from "./lookups.ts";
import { topOf } from "./stair_bodies.ts";

// m, from the US model codes for houses and for other buildings.
const LIMITS = {
  house: { riser: 0.196, going: 0.254, width: 0.914 },
  other: { riser: 0.178, going: 0.279, width: 0.914 },
} as const;
const RISER_VARIATION = 0.0095; // m
const SLACK = 0.0005; // m
const STEP_OFF = 0.1; // m from the end of a flight, where its floor or landing is looked for.

/** The first or the last riser of a stair, on the floor that it meets. */
export interface EndRiser {
  readonly storey: number;
  /** The middle of the riser. */
  readonly at: Vec2;
  /** The unit direction from it onto the floor. */
  readonly away: Vec2;
  readonly width: number;
  readonly space: Space | undefined;
}

/** The foot and the head of a stair that has flights. */
export function endsOf({ flights, storey }: Stair, { spacesOn }: Lookups): [foot: EndRiser, head: EndRiser] {
  const end = (storey: number, at: Vec2, away: Vec2, width: number): EndRiser => {
    const space = spacesOn.get(storey)?.find(({ outline }) => contains(outline, along2(at, away, STEP_OFF)));
    return { storey, at, away, width, space };
  };
  const first = flights[0];
  const last = flights.at(-1)!;
  return [
    end(storey, flatten(first.start), [-first.direction[0], -first.direction[1]], first.width),
    end(storey + 1, flatten(topOf(last)), last.direction, last.width),
  ];
}

/** Reports stairs that are too steep, too narrow or too short, and storeys that no stair climbs to. */
export function checkStairs(lookups: Lookups, faults: Faults): void {
  const { building, storeys, spacesOn } = lookups;
  const limits = LIMITS[building.type === "house" ? "house" : "other"];
  for (const stair of building.stairs) {
    const problem = problemOf(stair, limits, lookups);
    const at = stair.flights[0]?.start ?? [0, 0, 0];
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

function onLanding({ landings }: Stair, end: Vec3, direction: Vec2, distance: number): boolean {
  const point = along2(flatten(end), direction, distance);
  return landings.some(({ outline, top }) => Math.abs(top - end[2]) <= RISER_VARIATION && ringContains(outline, point));
}

function problemOf(
  stair: Stair,
  limits: (typeof LIMITS)[keyof typeof LIMITS],
  { storeys }: Lookups,
): string | undefined {
  const { flights } = stair;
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
    const top = topOf(flight);
    const before = flight === flights[0] || onLanding(stair, start, flight.direction, -STEP_OFF);
    const after = flight === flights.at(-1) || onLanding(stair, top, flight.direction, STEP_OFF);
    if (!before || !after) return "has no landing between two flights";
    level = top[2];
  }
  const short = (storeys.get(stair.storey + 1)?.elevation ?? NaN) - level;
  if (Number.isNaN(short)) return "leads to no storey";
  if (Math.abs(short) > RISER_VARIATION) return `ends ${millimetres(Math.abs(short))} off the floor above`;
}
