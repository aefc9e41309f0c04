import { z } from "zod";
import type { Building } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { CATEGORIES, type Category, type Solid } from "../../solids/solid.ts";
import { solidsOf } from "../../solids/solids.ts";

/** What a glTF file holds, and how. */
export interface GltfOptions {
  /** The levels to write. Without it, all of them. */
  readonly storeys?: readonly number[];
  /** The categories to write. Without it, all but `spaces`. */
  readonly categories?: readonly Category[];
  /** Categories to leave out, such as `roofs`. */
  readonly without?: readonly Category[];
  /** With `false`, plain colours. */
  readonly textures?: boolean;
  /**
   * `element`, the default, gives each element a node. `instanced` draws equal elements of a storey from one node,
   * and requires EXT_mesh_gpu_instancing. `merged` gives one mesh a material.
   */
  readonly meshes?: "element" | "instanced" | "merged";
}

const schema = z.strictObject({
  storeys: z.array(z.int()).optional(),
  categories: z.array(z.enum(CATEGORIES)).optional(),
  without: z.array(z.enum(CATEGORIES)).optional(),
  textures: z.boolean().optional(),
  meshes: z.enum(["element", "instanced", "merged"]).optional(),
});

/** Validates the options, and gives the solids that they choose. */
export function chosenSolids(building: Building, options: GltfOptions): Solid[] {
  const { error } = schema.safeParse(options);
  if (error) throw new Refusal(`Bad glTF options. ${z.prettifyError(error)}`);
  const levels = building.storeys.map(({ level }) => level), { storeys, categories, without = [] } = options;
  const missing = storeys?.find((level) => !levels.includes(level));
  if (missing !== undefined) {
    throw new Refusal(`${building.name} has no storey ${missing}. Choose from ${levels[0]} to ${levels.at(-1)}.`);
  }
  const solids = solidsOf(building).filter(({ storey, category }) =>
    (storeys?.includes(storey) ?? true) && (categories?.includes(category) ?? category !== "spaces") &&
    !without.includes(category)
  );
  if (solids.length) return solids;
  throw new Refusal(`${building.name} has nothing in the chosen storeys and categories. Choose more of them.`);
}
