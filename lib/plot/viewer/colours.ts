import { MATERIALS } from "../../model/materials.ts";
import { QUANTITIES } from "../duct_colours.ts";
import { colourAt, FAULT_COLOUR, INK, mix, SYSTEM_COLOURS, VIRIDIS } from "../palette.ts";

const RAMP_STEPS = 30;

function eachMaterial(shade: (colour: string) => string): Record<string, string> {
  return Object.fromEntries(Object.entries(MATERIALS).map(([name, { colour }]) => [name, shade(colour)]));
}

/** The viewer's colours. Unless materials are asked for, only air is strongly coloured, so that ducts stand out. */
export const VIEWER_COLOURS = {
  background: "#f3f5f7",
  fabric: "#e6e5e1",
  slab: "#d3d3d0",
  floor: "#f7f6f2",
  /** What is chosen, and its path. No system is violet. */
  lit: "#7c2bff",
  litFloor: "#d9c4ff",
  /** Ducts beside a lit path, and those that a scale has no value for. */
  unlit: "#b9c0c9",
  fault: FAULT_COLOUR,
  blocker: "#ffd60a",
  systems: SYSTEM_COLOURS as Readonly<Record<string, string>>,
  /** Modules are darker than their ducts, so that they can be told apart. */
  modules: Object.fromEntries(
    Object.entries(SYSTEM_COLOURS).map(([system, colour]) => [system, mix(colour, INK, 0.5)]),
  ),
  /** The title of each quantity's scale. */
  quantities: QUANTITIES as Readonly<Record<string, string>>,
  /** The scale's colours, from zero to the largest value in view. */
  ramp: Array.from({ length: RAMP_STEPS + 1 }, (_, i) => colourAt(VIRIDIS, i / RAMP_STEPS)),
  materials: eachMaterial((colour) => colour),
  paleMaterials: eachMaterial((colour) => mix(colour, "#e4e4e2", 0.55)),
} as const;

/** The ways to colour ducts. */
export const DUCT_COLOURINGS: readonly string[] = ["system", ...Object.keys(QUANTITIES), "material"];
