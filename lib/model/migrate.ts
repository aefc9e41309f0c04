import { identityOf } from "./identity.ts";
import { optionsSchema } from "./options/schema.ts";
import { isPlainObject } from "./plain_object.ts";
import { PRACTICE_RULES } from "./practice.ts";

type SavedObject = Record<string, unknown>;

/**
 * Lifts a saved model of format 1 to format 2. Its ducts were not designed to the rules of practice, so it waives them
 * all. The file is not validated yet, so whatever is damaged is passed on for the schema to name.
 */
export function fromFormat1(model: SavedObject): SavedObject {
  const options = optionsSchema.safeParse(model.options).data;
  const voids = new Map(objectsIn(model.storeys).map(({ level, voidDepth }) => [level, voidDepth]));
  const ceiled = new Set(objectsIn(model.slabs).filter(({ kind }) => kind === "ceiling").map(({ space }) => space));
  const withVoid = (space: unknown): unknown =>
    isPlainObject(space) ? { ...space, voidDepth: ceiled.has(space.id) ? voids.get(space.storey) ?? 0 : 0 } : space;
  return {
    ...model,
    format: 2,
    identity: options ? identityOf(options) : "",
    spaces: Array.isArray(model.spaces) ? model.spaces.map(withVoid) : model.spaces,
    air: isPlainObject(model.air) ? { ...model.air, transfers: [], zones: [], repairs: [] } : model.air,
    waived: [...PRACTICE_RULES],
  };
}

function objectsIn(list: unknown): SavedObject[] {
  return Array.isArray(list) ? list.filter(isPlainObject) : [];
}
