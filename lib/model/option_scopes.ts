import loads from "../../data/loads.json" with { type: "json" };
import { BUILDING_TYPES, type BuildingType, typeOf } from "./building_type.ts";
import { Refusal } from "./errors.ts";
import type { ResolvedOptions } from "./option_types.ts";
import { DEFAULT_OPTIONS } from "./options/schema.ts";
import { isPlainObject } from "./plain_object.ts";

const BLOCKS = ["apartments", "office", "tower"] as const;
const ROUTED = ["house", ...BLOCKS] as const;
const WALLED = BUILDING_TYPES.filter((type) => type !== "region");

/** The options that only some types read, by dotted path. A key comes before the group that holds it. */
export const OPTION_SCOPES: Readonly<Record<string, readonly BuildingType[]>> = {
  house: ["house"],
  "air.shape": ["house"],
  "plan.towerUse": ["tower"],
  "plan.officeLayout": ["office", "tower"],
  "plan.reception": ["office"],
  "plan.setBack": ["tower"],
  "plan.programs.office": ["office", "tower"],
  "plan.programs.lobby": ["office", "tower"],
  "plan.programs.residential": ["apartments", "tower"],
  plan: BLOCKS,
  flats: ["apartments", "tower"],
  router: ROUTED,
  "air.system": ROUTED,
  "air.plant": ROUTED,
  "air.frictionRate": ROUTED,
  "air.voidDepth": ROUTED,
  "air.bendCost": ROUTED,
  "air.congestion": ROUTED,
  "furniture.groups": ROUTED,
  "furniture.rooms": ROUTED,
  "furniture.extra": ROUTED,
  "furniture.without": ROUTED,
  storeys: WALLED,
  doors: WALLED,
  windows: WALLED,
  "climate.supply": ["house", "office", "tower", "factory"],
  climate: WALLED,
  "air.rooms": WALLED,
  "air.rules.atticInsulation": ["house"],
  "air.rules.crawlspaceInsulation": ["house"],
  "air.rules.furnacePressure": ["house"],
  "air.rules.toiletExtract": BLOCKS,
  "air.rules.roofAccessHeight": BLOCKS,
  "air.rules.roomsPerZone": ["office", "tower"],
  "air.rules.outletToOpening": ["house", "factory"],
  "air.rules.outletToIntake": ROUTED,
  "air.rules.hoodExtract": ROUTED,
  "air.rules.doorUndercut": ROUTED,
  "air.rules.captureVelocity": ["factory"],
  "air.rules.fumeVelocity": ["factory"],
  "air.rules.dustVelocity": ["factory"],
  "air.rules": WALLED,
  "furniture.types": WALLED,
  factory: ["factory"],
  ducts: ["factory", "region"],
  region: ["region"],
};

/** An option that is set, and the only types that read it. */
export interface ScopedOption {
  readonly path: string;
  readonly types: readonly BuildingType[];
}

const SCOPES = Object.entries(OPTION_SCOPES).map(([path, types]) => ({ path, types, keys: path.split(".") }));

// The sun from north and south has no default, because it follows the hemisphere. Stating the northern figures asks
// for nothing, and saved models do state them.
const USUAL_OPTIONS = {
  ...DEFAULT_OPTIONS,
  climate: {
    ...DEFAULT_OPTIONS.climate,
    sun: { ...DEFAULT_OPTIONS.climate.sun, north: loads.peakSun.shaded, south: loads.peakSun.sunny },
  },
};

/** The options that not every type reads, and that differ from their defaults, which all resolved options hold. */
export function scopedOptions(options: ResolvedOptions, scopes = SCOPES): ScopedOption[] {
  const found = new Map<string, ScopedOption>();
  for (const { path: scope, types, keys } of scopes) {
    for (const path of differences(scope, valueAt(options, keys), valueAt(USUAL_OPTIONS, keys))) {
      if (!found.has(path)) found.set(path, { path, types });
    }
  }
  return [...found.values()];
}

/** Those of them that this building's type does not read. */
export function strayOptions(options: ResolvedOptions): ScopedOption[] {
  const type = typeOf(options);
  return scopedOptions(options, SCOPES.filter(({ types }) => !types.includes(type)));
}

/** Says why an option would have no effect. */
export function strayRefusal({ path, types }: ScopedOption, options: ResolvedOptions): Refusal {
  const type = typeOf(options);
  const reason = options.type ? "" : options.footprint ? ", which suits the footprint's size" : ", as no type is given";
  return new Refusal(
    `${path} applies only to the type${types.length > 1 ? "s" : ""} ${types.join(", ")}, and this building has the ` +
      `type ${type}${reason}. Leave it out, or set type.`,
  );
}

function valueAt(options: unknown, keys: readonly string[]): unknown {
  return keys.reduce((group, key) => isPlainObject(group) ? group[key] : undefined, options);
}

function differences(path: string, value: unknown, usual: unknown): string[] {
  if (value === usual || usual !== undefined && JSON.stringify(value) === JSON.stringify(usual)) return [];
  if (!isPlainObject(value) || !isPlainObject(usual)) return [path];
  return Object.keys(value).flatMap((key) => differences(`${path}.${key}`, value[key], usual[key]));
}
