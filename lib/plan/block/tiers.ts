import { clipHalf } from "../../geometry/convex.ts";
import { areaOf, rectangle, type Ring } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { type BuildingType, storeysFor } from "../../model/building_type.ts";
import { Refusal } from "../../model/errors.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import { type Random, streamOf } from "../../model/random.ts";
import type { ExtraRoom } from "../../systems/reserve.ts";
import type { BuildingPlan } from "../plan.ts";
import { siteOf } from "../site.ts";
import type { BlockForm } from "./forms.ts";
import { type BlockPlace, planBlock } from "./plan_block.ts";
import { openShareOf, programOf } from "./program.ts";

const SHOPS_FLOOR = 400; // m² from which an office may give its ground floor to shops
const BASE_SHARE = 0.2; // of a tower's storeys
const CROWN_SHARE = 0.15; // of a tower's storeys

const ONE_STAIR_STOREYS = 3; // The most that a block of flats may have with one stair.
const TALLEST_AROUND_A_CORE = 60; // storeys. The plant rooms of a taller tower need all the facade of a slab.
const LONGER_FOR_RISERS = 0.15; // m for each storey by which a slab is taller than that.
const FORM_CHANCE = { "central-core": 0.5, "point-block": 0.5 } as const; // among the towers, and the low blocks of flats

/** The form that was asked for. Otherwise a footprint gets a slab, and a seeded outline may take the form `other`. */
function formOf(options: ResolvedOptions, type: BuildingType, other?: keyof typeof FORM_CHANCE): BlockForm {
  const { plan: { form }, footprint, seed } = options;
  if (form === "point-block" && type !== "apartments") {
    throw new Refusal(`plan.form "point-block" is for the type apartments, not ${type}. Use "central-core" or "slab".`);
  }
  return form ?? (other && !footprint && streamOf(seed, "form").chance(FORM_CHANCE[other]) ? other : "slab");
}

/** The site of the footprint, or else of the outline that `seeded` draws. */
function placeOf(options: ResolvedOptions, form: BlockForm, seeded: (random: Random) => Ring): BlockPlace {
  return { ...siteOf(options.footprint ?? { outer: seeded(streamOf(options.seed, "outline")), holes: [] }), form };
}

function storeysOf(options: ResolvedOptions, type: BuildingType, fewest: number, most: number): number {
  return storeysFor(options, type) ?? streamOf(options.seed, "storeys").integer(fewest, most);
}

/** Plans an office: storeys of offices, over an entrance floor that may hold shops. */
export function planOffice(options: ResolvedOptions, extra?: ExtraRoom): BuildingPlan {
  const storeys = storeysOf(options, "office", 2, 4);
  const form = formOf(options, "office");
  const program = programOf("office", options);
  const kind = openShareOf(program) ? "open" : "cellular";
  const place = placeOf(
    options,
    form,
    (random) => form === "slab" ? slabOutline(random, kind, storeys) : coreOutline(random, false, storeys),
  );
  const shops = options.plan.reception && storeys > 2 && areaOf(place.outline) >= SHOPS_FLOOR &&
    streamOf(options.seed, "shops").chance(0.4);
  const entrance = options.plan.reception ? "reception" : "lobby";
  return planBlock(options, "office", place, [
    { name: "ground", storeys: 1, entrance, program: shops ? programOf("lobby", options) : program },
    { name: "offices", storeys: storeys - 1, program },
  ], extra);
}

/** Plans an apartment block. */
export function planApartments(options: ResolvedOptions, extra?: ExtraRoom): BuildingPlan {
  const storeys = storeysOf(options, "apartments", 2, options.plan.form === "point-block" ? ONE_STAIR_STOREYS : 5);
  const form = formOf(options, "apartments", storeys > 1 && storeys <= ONE_STAIR_STOREYS ? "point-block" : undefined);
  const place = placeOf(options, form, (random) => {
    if (form === "point-block") return pointOutline(random, storeys);
    return form === "slab" ? slabOutline(random, "homes", storeys) : coreOutline(random, true, storeys);
  });
  const program = programOf("residential", options);
  return planBlock(options, "apartments", place, [
    { name: "ground", storeys: 1, entrance: "lobby", program },
    { name: "homes", storeys: storeys - 1, program },
  ], extra);
}

/** Plans a tower: a lobby with shops, an office base, a shaft of offices or homes, and a set-back crown. */
export function planTower(options: ResolvedOptions, extra?: ExtraRoom): BuildingPlan {
  const storeys = storeysOf(options, "tower", 8, 14);
  const { seed, plan } = options;
  const homes = (plan.towerUse ?? streamOf(seed, "tower use").pick(["offices", "homes"])) === "homes";
  const form = formOf(options, "tower", storeys <= TALLEST_AROUND_A_CORE ? "central-core" : undefined);
  const place = placeOf(
    options,
    form,
    (random) => form === "slab" ? towerOutline(random, storeys) : coreOutline(random, homes, storeys),
  );
  const offices = programOf("office", options);
  const program = homes ? programOf("residential", options) : offices;
  const crown = storeys < 3 ? 0 : Math.max(1, Math.round(CROWN_SHARE * storeys));
  const base = storeys < 4 ? 0 : Math.max(1, Math.round(BASE_SHARE * storeys));
  return planBlock(options, "tower", place, [
    { name: "lobby", storeys: 1, entrance: "reception", program: programOf("lobby", options) },
    { name: "base", storeys: base, program: offices },
    { name: "shaft", storeys: storeys - 1 - base - crown, program },
    { name: "crown", storeys: crown, program, setBack: plan.setBack },
  ], extra);
}

// m: the ranges of a slab's depth and length. Cellular offices and flats want their rooms' own depth on each side.
const SLAB = {
  cellular: { depth: [12.5, 15.5], length: [22, 32] },
  open: { depth: [14, 16.5], length: [27, 37] },
  homes: { depth: [15.5, 18], length: [28, 40] },
} as const;
const AROUND_A_CORE = {
  offices: { depth: [27.5, 30.5], length: [30, 35] },
  homes: { depth: [24.5, 25.3], length: [31, 35] },
} as const;
const POINT_BLOCK = { depth: [16.5, 18.5], length: [20, 24] } as const;

function decimetres(random: Random, [low, high]: readonly [number, number]): number {
  return rounded(random.between(low, high), 1);
}

/** The metres by which a tall block is longer, for its lifts and shafts. */
function lengthForCore(storeys: number): number {
  return Math.min(20, Math.round(storeys / 3));
}

/** A seeded outline for a slab: a bar, an L or, for offices, a T. */
function slabOutline(random: Random, kind: keyof typeof SLAB, storeys: number): Ring {
  const homes = kind === "homes";
  const depth = decimetres(random, SLAB[kind].depth) + (storeys > 10 && !homes ? 2.5 : 0);
  const length = decimetres(random, SLAB[kind].length) + lengthForCore(storeys);
  if (random.chance(homes ? 0.7 : 0.6)) return rectangle([0, 0], [length, depth]);
  const wing = decimetres(random, [10, 13]);
  const far = depth + decimetres(random, [7, 12]);
  if (homes || random.chance(0.6)) return [[0, 0], [length, 0], [length, depth], [wing, depth], [wing, far], [0, far]];
  const from = Math.round((length - wing) / 2);
  const to = from + wing;
  return [[0, 0], [length, 0], [length, depth], [to, depth], [to, far], [from, far], [from, depth], [0, depth]];
}

/** A seeded rectangle that is deep enough for a central core. */
function coreOutline(random: Random, homes: boolean, storeys: number): Ring {
  const { length, depth } = AROUND_A_CORE[homes ? "homes" : "offices"];
  return rectangle([0, 0], [decimetres(random, length) + lengthForCore(storeys), decimetres(random, depth)]);
}

/** A seeded rectangle with room for a flat on each corner. */
function pointOutline(random: Random, storeys: number): Ring {
  const length = decimetres(random, POINT_BLOCK.length) + Math.min(6, lengthForCore(storeys));
  return rectangle([0, 0], [length, decimetres(random, POINT_BLOCK.depth)]);
}

/** A seeded outline for a slab tower: a rectangle with one corner cut off. */
function towerOutline(random: Random, storeys: number): Ring {
  // The higher it rises, the more of each floor its risers take.
  const over = Math.max(0, storeys - TALLEST_AROUND_A_CORE);
  const length = decimetres(random, [34, 40]) + (storeys > 10 ? 6 : 0) + lengthForCore(Math.max(0, storeys - 30)) +
    over * LONGER_FOR_RISERS;
  const depth = decimetres(random, [16, 18.5]);
  const [x, y] = [random.pick([-1, 1]), random.pick([-1, 1])];
  const cut = decimetres(random, [3, 5]);
  const corner = Math.max(0, x * length) + Math.max(0, y * depth);
  return clipHalf(rectangle([0, 0], [length, depth]), [x, y], corner - cut);
}
