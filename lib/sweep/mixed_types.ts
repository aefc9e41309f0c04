// A sweep may build several types, by varying `type` or on footprints of many sizes. An option for one of them is then
// in order, and is kept from the others.
import type { BrokenFootprint } from "../io/footprints/read_footprints.ts";
import { type Config, withOption } from "../io/option_files.ts";
import { typeOf } from "../model/building_type.ts";
import { type ScopedOption, scopedOptions, strayRefusal } from "../model/option_scopes.ts";
import type { ResolvedOptions } from "../model/options.ts";
import { type Footprint, footprintSchema } from "../model/options/footprint.ts";

/** Refuses an option that no building of a sweep would read. */
export function requireEachOptionRead(
  groups: readonly ResolvedOptions[],
  footprints: readonly (Footprint | BrokenFootprint)[],
): void {
  const settings = groups.flatMap((group) => scopedOptions(group).map((option) => ({ group, option })));
  const placed = (group: ResolvedOptions, given: unknown): ResolvedOptions => (
    { ...group, footprint: footprintSchema.safeParse(given).data }
  );
  const isRead = ({ group, option: { types } }: (typeof settings)[number]): boolean =>
    group.type || !footprints.length
      ? types.includes(typeOf(group))
      : footprints.some((footprint) => types.includes(typeOf(placed(group, footprint))));
  for (const same of Map.groupBy(settings, ({ option }) => option.path).values()) {
    if (same.some(isRead)) continue;
    const [{ group, option }] = same;
    throw strayRefusal(option, footprints.length ? placed(group, footprints[0]) : group);
  }
}

/** A copy of some options without those named. */
export function without(options: object, unwanted: readonly ScopedOption[]): Config {
  return unwanted.reduce<Config>((rest, { path }) => withOption(rest, path, undefined), { ...options });
}
