import type { Building } from "./building.ts";
import { buildingSchema } from "./building_schema.ts";
import { Refusal } from "./errors.ts";
import { fromFormat1 } from "./migrate.ts";
import { explain } from "./schema_issues.ts";
import { quoted } from "./suggest.ts";

/** The building that some parsed JSON holds. Whether it is a sound one is for `check` to say. */
export function validBuilding(saved: unknown, source: string): Building {
  const { format, generator } = Object(saved);
  if (format === undefined) throw new Refusal(`${source} is no saved model. Name a .json file that export wrote.`);
  if (typeof format === "number" && format > 2) {
    throw new Refusal(
      `${source} has format ${format}, from version ${quoted(generator)}, and this version reads formats 1 and 2. ` +
        "Update Ductwright.",
    );
  }
  const json = format === 1 ? fromFormat1(Object(saved)) : saved;
  const damaged = (problem: string) => new Refusal(`${source} is damaged: ${problem} Mend it, or export it again.`);
  const parsed: Building | undefined = buildingSchema.safeParse(json).data;
  if (!parsed) throw damaged(explain(buildingSchema, json));
  const problem = brokenLink(parsed);
  if (problem) throw damaged(problem);
  // The parsed copy has the schema's order of keys, and the same order is needed to save the same bytes again. It
  // does have the defaults of options that are newer than the file.
  const building = json as Building;
  return { ...building, options: parsed.options };
}

// A port that joins nothing is a fault for `check` to report, so joints and hangers are left to it.
function brokenLink(building: Building): string | undefined {
  const { storeys, spaces, walls, slabs, roofs, air, furniture } = building;
  const lists = [...Object.values(building), ...Object.values(air)].filter(Array.isArray);
  const elements: Record<string, unknown>[] = lists.flat().filter((item) => typeof item?.id === "string");
  const ids = (...lists: (readonly { id: string }[])[]): Set<unknown> => new Set(lists.flat().map(({ id }) => id));
  const rooms = ids(spaces);
  const wallIds = ids(walls);
  const plates = ids(slabs, roofs);
  const seen = new Set<unknown>();
  const targets = Object.entries({
    storey: new Set<unknown>(storeys.map(({ level }) => level)),
    space: rooms,
    left: rooms,
    right: rooms,
    onto: rooms,
    wall: wallIds,
    slab: plates,
    network: ids(air.networks),
  });
  const missing = (id: unknown, key: string, value: unknown): string =>
    `the ${key} of ${quoted(id)} is ${quoted(value)}, which is not in the file.`;
  for (const element of elements) {
    if (seen.has(element.id)) return `the id ${quoted(element.id)} is used twice.`;
    seen.add(element.id);
    for (const [key, known] of targets) {
      if (element[key] !== undefined && !known.has(element[key])) return missing(element.id, key, element[key]);
    }
  }
  const hole = building.holes.find(({ kind, host }) => !(kind === "wall" ? wallIds : plates).has(host));
  if (hole) return missing(hole.id, "host", hole.host);
  const piece = furniture.find(({ kind }) => !Object.hasOwn(building.furnitureTypes, kind));
  if (piece) return missing(piece.id, "kind", piece.kind);
  if (storeys.some(({ level }, i) => i && level <= storeys[i - 1].level)) return "its storeys are out of order.";
}
