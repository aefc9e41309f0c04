import { BUILDING_TYPES, type BuildingType } from "./building_type.ts";
import type { ResolvedOptions } from "./option_types.ts";
import { isPlainObject } from "./plain_object.ts";

const BLOCKS = ["apartments", "office", "tower"] as const, ROUTED = ["house", ...BLOCKS] as const;
const WALLED = BUILDING_TYPES.filter((type) => type !== "region");

/** The options that only some types read, by dotted path. A key comes before the group that holds it. */
export const OPTION_SCOPES: Readonly<Record<string, readonly BuildingType[]>> = {
  house: ["house"],
  "air.shape": ["house"],
  "plan.towerUse": ["tower"],
  "plan.setBack": ["tower"],
  "plan.programs.office": ["office", "tower"],
  "plan.programs.lobby": ["office", "tower"],
  "plan.programs.residential": ["apartments", "tower"],
  plan: BLOCKS,
  router: ROUTED,
  "air.plant": ROUTED,
  "air.frictionRate": ROUTED,
  "air.voidDepth": ROUTED,
  "air.bendCost": ROUTED,
  "furniture.groups": ROUTED,
  "furniture.rooms": ROUTED,
  storeys: WALLED,
  doors: WALLED,
  windows: WALLED,
  climate: WALLED,
  "air.rooms": WALLED,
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

/** The options of `OPTION_SCOPES` that differ from their defaults. Resolved options hold the defaults of every type. */
export function scopedOptions(options: ResolvedOptions, defaults: ResolvedOptions): ScopedOption[] {
  const found = new Map<string, ScopedOption>();
  for (const [scope, types] of Object.entries(OPTION_SCOPES)) {
    for (const path of differences(scope, valueAt(options, scope), valueAt(defaults, scope))) {
      if (!found.has(path)) found.set(path, { path, types });
    }
  }
  return [...found.values()];
}

function valueAt(options: unknown, path: string): unknown {
  return path.split(".").reduce((group, key) => isPlainObject(group) ? group[key] : undefined, options);
}

function differences(path: string, value: unknown, usual: unknown): string[] {
  if (value === usual) return [];
  if (!isPlainObject(value) || !isPlainObject(usual)) {
    return usual !== undefined && JSON.stringify(value) === JSON.stringify(usual) ? [] : [path];
  }
  return Object.keys(value).flatMap((key) => differences(`${path}.${key}`, value[key], usual[key]));
}
