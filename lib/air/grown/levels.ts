import standardSizes from "../../../data/duct_sizes.json" with { type: "json" };
import { clamp } from "../../geometry/clamp.ts";
import type { Section } from "../../model/air.ts";
import type { ResolvedOptions } from "../../model/options.ts";
import type { LevelOptions } from "../../model/options/ducts.ts";
import { streamOf } from "../../model/random.ts";

/** One level of ducts, with nothing left to a default or to the seed. */
export interface DuctRank extends Required<Omit<LevelOptions, "shape" | "size" | "modules">> {
  /** What one of its ducts is called in a report. */
  readonly name: string;
  readonly section: Section;
  readonly modules: LevelOptions["modules"];
  /** Half the side of the square that holds its section and wrap, whichever way up the duct lies. */
  readonly half: number;
  /** For the ducts from the hoods of machines, which are sized for what they carry. */
  readonly purpose?: Emission;
}

/** What a machine may give off. */
export type Emission = "fume" | "dust";

/** What a region suggests for its ducts, where the options say nothing. */
export interface LevelDefaults {
  /** Of its floor, in m². */
  readonly area: number;
  /** Of a round trunk, in metres. */
  readonly diameter: number;
  /** Whether some seeds get hoses or wraps unasked. */
  readonly varied?: boolean;
}

/** The trunks, each level of branches, and the drops to vents. */
export interface Levels {
  readonly routed: readonly DuctRank[];
  readonly drops: DuctRank;
}

const TRUNK_DIAMETER = 0.63; // m
const DROP_DIAMETER = 0.25; // m
const NARROWING = 0.57; // Of the default diameter, from one level to the next.
const AREA_PER_TRUNK = 240; // m²
const TURN_COSTS = { rigid: 6, flexible: 0.5 } as const; // m
const TRUNKS = [2, 12] as const;
const BRANCHES_PER_TRUNK = 4;
const DROPS_PER_TRUNK = 2;
const MOST_IN_A_LEVEL = 1000;
const LEAST_SCALE = 0.25; // Default ducts shrink to fit a thin region, down to this share of their size.
const TRUNKS_ACROSS = 2.5; // A default trunk fits so many times into the region's thinnest side.
const CHANCES = { rectangular: 0.5, flexible: 0.25, wrapped: 0.25 } as const;
const RECTANGLE = { width: 1.25, aspect: 0.625 } as const; // With about the area of a circle of diameter 1.
const SIDE_STEPS = 20; // to the metre
const WRAP = 0.05; // m

/** The number of trunks that suits a floor area. */
export function usualTrunks(area: number): number {
  return clamp(Math.round(area / AREA_PER_TRUNK), ...TRUNKS);
}

/** The diameter of trunk that suits a floor area, in a region whose thinnest side is `depth`. */
export function usualDiameter(area: number, depth: number): number {
  return standardDiameter(Math.min(TRUNK_DIAMETER * Math.sqrt(scaleOf(area)), depth / TRUNKS_ACROSS));
}

// Where two trunks are more than a floor needs, they are thinner and have fewer branches.
function scaleOf(area: number): number {
  return clamp(area / (TRUNKS[0] * AREA_PER_TRUNK), LEAST_SCALE, 1);
}

/** Settles the levels from the options, the seed and a region's defaults. `trunks` replaces the count of both. */
export function levelsOf({ seed, ducts }: ResolvedOptions, defaults: LevelDefaults, trunks?: number): Levels {
  const { area, varied = false } = defaults;
  const routed: DuctRank[] = [];
  let { diameter } = defaults;
  for (const [depth, given] of [ducts.trunks, ducts.branches, ...ducts.furtherLevels].entries()) {
    const random = streamOf(seed, "level", depth);
    const parent: DuctRank | undefined = routed[depth - 1];
    const [boxy, hose, wrapped] = Object.values(CHANCES).map((chance) => random.chance(chance));
    const asked = Array.isArray(given.size) ? "rectangular" : given.shape;
    const flexible = given.flexible ?? (varied && hose && depth > 0 && asked !== "rectangular" && !given.insulation);
    const shape = asked ?? (boxy && !flexible && parent?.section.shape !== "round" ? "rectangular" : "round");
    const section = sectionOf(shape, given.size, diameter);
    const insulation = given.insulation ?? (varied && wrapped && !depth && !flexible ? WRAP : 0);
    const perParent = depth === 1 ? Math.round(BRANCHES_PER_TRUNK * scaleOf(area)) : 1;
    routed.push({
      name: ["trunk", "branch"][depth] ?? `level ${depth} duct`,
      count: parent
        ? given.count ?? Math.min(MOST_IN_A_LEVEL, parent.count * perParent)
        : trunks ?? given.count ?? usualTrunks(area),
      section,
      half: Math.max(section.width, section.height) / 2 + insulation,
      turnCost: given.turnCost ?? TURN_COSTS[flexible ? "flexible" : "rigid"],
      elbows: given.elbows,
      flexible,
      insulation,
      damage: given.damage,
      modules: given.modules ?? (depth ? {} : undefined),
    });
    diameter = standardDiameter(NARROWING * Math.sqrt(section.width * section.height));
  }
  const [trunk] = routed;
  const size = ducts.vents.size ?? Math.min(DROP_DIAMETER, standardDiameter(trunk.section.height));
  const count = ducts.vents.count ?? DROPS_PER_TRUNK * trunk.count;
  const own = { name: "vent", count, section: sectionOf("round", size, size) };
  return { routed, drops: { ...trunk, ...own, half: size / 2, flexible: false, insulation: 0, modules: {} } };
}

/** The largest standard diameter that is no more than some metres, or else the smallest. */
export function standardDiameter(most: number): number {
  return (standardSizes.diameters.findLast((size) => size <= most * 1000 + 1e-6) ?? standardSizes.diameters[0]) / 1000;
}

function sectionOf(shape: Section["shape"], size: LevelOptions["size"], diameter: number): Section {
  if (typeof size === "object") return { shape, width: size[0], height: size[1] };
  if (shape === "round") return { shape, width: size ?? diameter, height: size ?? diameter };
  const stepped = (side: number): number => Math.max(2, Math.round(side * SIDE_STEPS)) / SIDE_STEPS;
  const width = size ?? stepped(RECTANGLE.width * diameter);
  return { shape, width, height: Math.min(width, stepped(RECTANGLE.aspect * width)) };
}
