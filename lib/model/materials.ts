import table from "../../data/materials.json" with { type: "json" };
import type { MaterialName } from "./fabric.ts";

/** How a material looks and what it weighs. */
export interface Material {
  /** An sRGB colour such as `#aabbcc`. */
  readonly colour: string;
  readonly roughness: number;
  readonly metalness?: number;
  readonly opacity?: number;
  readonly emissive?: boolean;
  /** In kg/m³, averaged over the whole element. */
  readonly density: number;
  /** The name of a generated pattern. */
  readonly texture?: string;
  /** The side of one tile of the pattern, in metres. */
  readonly tile?: number;
}

/** The built-in materials, by name. */
export const MATERIALS: Readonly<Record<MaterialName, Material>> = table;
