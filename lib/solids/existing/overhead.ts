import { MeshIndex } from "../../geometry/faces.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { ExistingKind, IfcSource } from "../../model/source.ts";

const CARRYING: readonly ExistingKind[] = ["slab", "roof", "ceiling", "beam", "member"];

/** The heights at which a plumb line meets the slabs, roofs, ceilings and frame of a model, from `from` up. */
export function plumbLineIn({ elements }: IfcSource): (at: Vec2, from: number) => number[] {
  const index = new MeshIndex(elements.filter(({ kind }) => CARRYING.includes(kind)));
  return (at, from) => index.above(at, from).map(({ z }) => z);
}
