import { angle2 } from "../../geometry/vec2.ts";
import { along3, distance3, flatten, lerp3, type Vec3 } from "../../geometry/vec3.ts";
import type { AirMover, AirPart } from "../../model/air.ts";
import type { Skipped } from "../../model/building.ts";
import { MODULE_KINDS } from "../../model/options/ducts.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { HEADINGS, isVertical } from "../../routing/grid/grid.ts";
import { barAround, BREATHING, freeSpots } from "./duct.ts";
import type { GrownDuct } from "./centreline.ts";
import type { FreeSpace } from "./free_space.ts";
import type { DuctRank } from "./levels.ts";

type ModuleKind = (typeof MODULE_KINDS)[number];

/** The kind of part that each module is, and its length in widths of its duct. */
const MODULES = {
  fan: ["fan", 1.1],
  filter: ["filter", 0.8],
  damper: ["balancingDamper", 0.5],
  silencer: ["silencer", 2],
  pump: ["pump", 1.4],
} as const;

const UNASKED = ["filter", "damper", "silencer"] as const; // Each trunk gets one, where the options name none.

/** How far a fan's casing stands proud of its duct, in metres. */
export const FAN_RIM = 0.08;

const SHORTEST = 0.2; // m
const LENGTH_STEPS = 20; // To the metre.
const NO_PLACE = "No free, level, straight run is long enough.";

/** Sets each level's modules at seeded points of its straight, level runs. Returns those that found no place. */
export function placeModules(freeSpace: FreeSpace, levels: readonly (readonly GrownDuct[])[]): Skipped[] {
  return freeSpace.levels.routed.flatMap((level, depth) => {
    const random = streamOf(freeSpace.options.seed, "modules", depth);
    const ducts = levels[depth];
    const skipped: Skipped[] = [];
    if (!level.modules) {
      for (const duct of ducts) placeOne(freeSpace, level, random.pick(UNASKED), [duct], random);
    }
    for (const kind of MODULE_KINDS) {
      const count = level.modules?.[kind] ?? 0;
      let placed = 0;
      while (placed < count && placeOne(freeSpace, level, kind, ducts, random)) placed++;
      while (placed < count) skipped.push({ what: `${level.name} ${kind} ${++placed}`, reason: NO_PLACE });
    }
    return skipped;
  });
}

/** A fan in the place of a module between two ports. */
export function inlineFan(part: AirPart): AirMover {
  const [first, second] = part.ports;
  const { width, height } = first.section;
  const onSide = Math.abs(first.across[2]) > 0.5;
  const [wide, tall] = onSide ? [height, width] : [width, height];
  const size: Vec3 = [distance3(first.at, second.at), wide + 2 * FAN_RIM, tall + 2 * FAN_RIM];
  const body = { centre: lerp3(first.at, second.at, 0.5), size, angle: angle2(flatten(second.direction)) };
  return { ...part, kind: "fan", body };
}

function placeOne(
  freeSpace: FreeSpace,
  level: DuctRank,
  name: ModuleKind,
  ducts: readonly GrownDuct[],
  random: Random,
): boolean {
  const [kind, widths] = MODULES[name];
  const length = Math.max(SHORTEST, Math.round(widths * level.section.width * LENGTH_STEPS) / LENGTH_STEPS);
  const half = length / 2 + BREATHING;
  const girth = level.half + (kind === "fan" ? FAN_RIM : 0);
  const spots = freeSpots(freeSpace, ducts, half).filter(({ leg }) => !isVertical(leg.heading));
  for (const { leg, along, at } of random.shuffled(spots)) {
    const ahead = HEADINGS[leg.heading];
    const from = along3(at, ahead, -length / 2);
    const to = along3(at, ahead, length / 2);
    if (!freeSpace.scene.isClear(barAround(from, to, girth + freeSpace.clearance / 2), (owner) => owner.leg === leg)) {
      continue;
    }
    freeSpace.claim(barAround(from, to, girth), { id: "module", leg });
    leg.taken.push([along - length / 2, along + length / 2]);
    leg.modules.push({ along, length, kind });
    return true;
  }
  return false;
}
