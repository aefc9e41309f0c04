import type { Unrouted } from "../model/air.ts";

// What stands in a duct's way, where "a" and its kind would not say it.
const THINGS: Readonly<Record<string, string>> = {
  "other ducts": "a duct of another network",
  "own ducts": "a duct of its own network",
  "other vents": "another vent",
  "vent": "another vent",
  "tight fittings": "a fitting with no room for the next",
  "takeoff": "the duct out of the unit or the shaft",
  "source": "the side of the plenum or the riser",
  "hatch": "the hatch",
  "unit": "an air mover",
  "service space": "a unit's service space",
  "walkway": "the walkway to the furnace",
  "boundary": "the edge of the zone",
  "furniture": "furniture",
  "tray": "a cable tray",
};

// The causes that are no thing in the way.
const REASONS: Readonly<Record<string, string>> = {
  "left out": "the router gave it no duct",
  "ducts full": "no duct near it has room for its air",
  "riser not reached": "no duct reaches the riser that feeds it",
  "no room for its unit": "its unit found no place",
  "no room for the vent": "its room has no free place for it",
  "no way outdoors": "no wall or roof has a free place for it",
};

/** Why a router left a vent unconnected, as the end of a sentence about that vent. */
export function whyUnrouted({ cause, blockedBy, tried = [], upstream }: Unrouted): string {
  if (Object.hasOwn(REASONS, cause)) return REASONS[cause];
  const things = [...new Set([cause, ...tried.map((each) => each.cause)].map(thingOf))];
  const count = tried.filter(({ route }) => route.length > 1).length;
  const named = count || !blockedBy.length ? "" : ` (${blockedBy.join(", ")})`;
  const routes = ["the way", "the one route tried"][count] ??
    `${things.length > 1 ? "" : "each of "}the ${count} routes tried`;
  const goal = upstream ? " to the riser that feeds it" : "";
  return `${new Intl.ListFormat("en-GB").format(things)}${named} ${
    things.length > 1 ? "block" : "blocks"
  } ${routes}${goal}`;
}

function thingOf(kind: string): string {
  return Object.hasOwn(THINGS, kind) ? THINGS[kind] : `${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
}
