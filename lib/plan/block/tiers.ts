import { clipHalf } from "../../geometry/convex.ts";
import { areaOf, rectangle, type Ring } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { type BuildingType, storeysFor } from "../../model/building_type.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { type Random, streamOf } from "../../model/random.ts";
import type { ExtraRoom } from "../../systems/reserve.ts";
import type { BuildingPlan } from "../plan.ts";
import { siteOf } from "../site.ts";
import { planBlock } from "./plan_block.ts";
import { programOf } from "./program.ts";

const SHOPS_FLOOR = 400; // m² from which an office may give its ground floor to shops
const BASE_SHARE = 0.2;
const CROWN_SHARE = 0.15; // of a tower's storeys

function storeysOf(options: ResolvedOptions, type: BuildingType, fewest: number, most: number): number {
  return storeysFor(options, type) ?? streamOf(options.seed, "storeys").integer(fewest, most);
}

/** Plans an office: storeys of offices, over an entrance floor that may hold shops. */
export function planOffice(options: ResolvedOptions, extra?: ExtraRoom): BuildingPlan {
  const storeys = storeysOf(options, "office", 2, 4);
  const random = streamOf(options.seed, "outline");
  const place = siteOf(options.footprint ?? { outer: blockOutline(random, false, storeys), holes: [] });
  const shops = storeys > 2 && areaOf(place.outline) >= SHOPS_FLOOR && streamOf(options.seed, "shops").chance(0.4);
  const program = programOf("office", options);
  return planBlock(options, "office", place, [
    { name: "ground", storeys: 1, entrance: true, program: shops ? programOf("lobby", options) : program },
    { name: "offices", storeys: storeys - 1, program },
  ], extra);
}

/** Plans an apartment block. */
export function planApartments(options: ResolvedOptions, extra?: ExtraRoom): BuildingPlan {
  const storeys = storeysOf(options, "apartments", 2, 5);
  const random = streamOf(options.seed, "outline");
  const place = siteOf(options.footprint ?? { outer: blockOutline(random, true, storeys), holes: [] });
  const program = programOf("residential", options);
  return planBlock(options, "apartments", place, [
    { name: "ground", storeys: 1, entrance: true, program },
    { name: "homes", storeys: storeys - 1, program },
  ], extra);
}

/** Plans a tower: a lobby with shops, an office base, a shaft of offices or homes, and a set-back crown. */
export function planTower(options: ResolvedOptions, extra?: ExtraRoom): BuildingPlan {
  const storeys = storeysOf(options, "tower", 8, 14);
  const { seed, plan } = options;
  const place = siteOf(options.footprint ?? { outer: towerOutline(streamOf(seed, "outline"), storeys), holes: [] });
  const homes = (plan.towerUse ?? streamOf(seed, "tower use").pick(["offices", "homes"])) === "homes";
  const offices = programOf("office", options);
  const program = homes ? programOf("residential", options) : offices;
  const crown = storeys < 3 ? 0 : Math.max(1, Math.round(CROWN_SHARE * storeys));
  const base = storeys < 4 ? 0 : Math.max(1, Math.round(BASE_SHARE * storeys));
  return planBlock(options, "tower", place, [
    { name: "lobby", storeys: 1, entrance: true, program: programOf("lobby", options) },
    { name: "base", storeys: base, program: offices },
    { name: "shaft", storeys: storeys - 1 - base - crown, program },
    { name: "crown", storeys: crown, program, setBack: plan.setBack },
  ], extra);
}

const decimetres = (random: Random, low: number, high: number): number => rounded(random.between(low, high), 1);

/**
 * A seeded outline for an office or an apartment block: a bar, an L or, for offices, a T. Taller ones are larger, for
 * their core.
 */
export function blockOutline(random: Random, homes: boolean, storeys: number): Ring {
  const depth = (homes ? decimetres(random, 14.5, 17) : decimetres(random, 12.5, 15.5)) + (storeys > 10 ? 2.5 : 0);
  const length = decimetres(random, 22, 32) + Math.min(20, Math.round(storeys / 3));
  if (random.chance(homes ? 0.7 : 0.6)) return rectangle([0, 0], [length, depth]);
  const wing = decimetres(random, 10, 13);
  const far = depth + decimetres(random, 7, 12);
  if (homes || random.chance(0.6)) return [[0, 0], [length, 0], [length, depth], [wing, depth], [wing, far], [0, far]];
  const from = Math.round((length - wing) / 2);
  const to = from + wing;
  return [[0, 0], [length, 0], [length, depth], [to, depth], [to, far], [from, far], [from, depth], [0, depth]];
}

/** A seeded outline for a tower: a rectangle with one corner cut off. */
export function towerOutline(random: Random, storeys: number): Ring {
  const length = decimetres(random, 34, 40) + (storeys > 10 ? 6 : 0);
  const depth = decimetres(random, 16, 18.5);
  const [x, y] = [random.pick([-1, 1]), random.pick([-1, 1])];
  const cut = decimetres(random, 3, 5);
  const corner = Math.max(0, x * length) + Math.max(0, y * depth);
  return clipHalf(rectangle([0, 0], [length, depth]), [x, y], corner - cut);
}
