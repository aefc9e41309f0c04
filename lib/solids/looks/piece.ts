import type { Frame } from "../../geometry/frame.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import { CATEGORIES, type Shape, type Solid } from "../solid.ts";

/** The groups of a scene: those of the model's elements, and two that exist only for looks. */
export const SCENE_CATEGORIES = [...CATEGORIES, "trim", "site"] as const;

/** `trim` is skirting, architraves, sills, fascias and gutters. `site` is the ground, steps and canopies. */
export type SceneCategory = (typeof SCENE_CATEGORIES)[number];

/** One object of a scene: an element of the model in its finishes, or something that is added to look at or walk on. */
export interface Piece extends Omit<Solid, "category"> {
  readonly category: SceneCategory | "collision";
  /** Set on what is no element of the model: the category with which it is left out. */
  readonly host?: SceneCategory;
  /** What moves with it, placed in its frame. */
  readonly children?: readonly Piece[];
  /** How a leaf opens: it turns anticlockwise about its z, or shrinks toward its origin. */
  readonly opens?: { readonly angle: number } | { readonly scale: Vec3 };
  /** Set on a leaf that has shrunk open. */
  readonly scale?: Vec3;
}

/** A piece that is no element of the model. Its id is that of the element which it belongs to, and its kind. */
export function addition(
  owner: { readonly id: string; readonly storey: number },
  [category, host, name]: readonly [category: Piece["category"], host: SceneCategory, name: string],
  frame: Frame,
  shapes: readonly Shape[],
  shared?: string,
): Piece {
  const kind = name.toLowerCase();
  const { id, storey } = owner;
  return { id: `${id}/${kind}`, owner: id, category, host, kind, name, storey, frame, shapes, cuts: [], shared };
}
