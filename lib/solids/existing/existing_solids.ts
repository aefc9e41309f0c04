import { IDENTITY } from "../../geometry/frame.ts";
import type { MaterialName } from "../../model/fabric.ts";
import type { ExistingElement, ExistingKind } from "../../model/source.ts";
import type { Category, Solid } from "../solid.ts";

const LOOKS: Record<ExistingKind, readonly [Category, MaterialName]> = {
  wall: ["walls", "plaster"],
  panel: ["windows", "glass"],
  slab: ["slabs", "concrete"],
  roof: ["roofs", "stone"],
  ceiling: ["ceilings", "paint"],
  beam: ["frame", "concrete"],
  column: ["frame", "concrete"],
  member: ["frame", "timber"],
  stair: ["stairs", "concrete"],
  railing: ["stairs", "steel"],
  door: ["doors", "wood"],
  window: ["windows", "glass"],
  service: ["obstacles", "metal"],
  light: ["lights", "paint"],
  furniture: ["furniture", "wood"],
  other: ["obstacles", "concrete"],
};

/** The `kind` of the solids of an architect's elements, which are shown as they are drawn. */
export const EXISTING = "existing";

/** An element of the architect's. */
export function existingSolid({ id, kind, name, storey, bodies }: ExistingElement): Solid {
  const [category, material] = LOOKS[kind];
  const shapes = bodies.map((body) => ({ kind: "mesh", ...body, material } as const));
  return { id, owner: id, category, kind: EXISTING, name, storey, frame: IDENTITY, shapes, cuts: [] };
}
