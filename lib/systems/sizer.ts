import standardSizes from "../../data/duct_sizes.json" with { type: "json" };
import { equivalentDiameter, flowAtFriction } from "../analysis/friction.ts";
import { type Section, sectionArea } from "../model/air.ts";
import { Refusal } from "../model/errors.ts";
import { cheapest } from "../model/lists.ts";
import type { ResolvedOptions } from "../model/options.ts";
import type { SectionLimit } from "../routing/runs/lanes.ts";
import { houseDuctShapeOf } from "./choices.ts";
import type { Duty } from "./design.ts";

/** The most velocity in ducts that serve several vents and in those that serve one, in m/s. */
const VELOCITY_CAPS = {
  house: { main: 4.6, branch: 2.6 },
  small: { main: 4.6, branch: 3.0 },
  block: { main: 6.6, branch: 4.4 },
  shared: { main: 6.6, branch: 4.4 },
} as const;

// m/s. A house's mains are sized for less than their cap, because a furnace's fan is weak.
const HOUSE_MAIN_VELOCITY = 3.6;

// Pa/m. Mains that many flats share have a fan of their own, and must fit side by side over a corridor.
const FRICTION_RATES = { house: 0.4, small: 0.8, block: 0.8, shared: 2 } as const;

/** What ducts are sized for. */
export interface SizingRules {
  /** In Pa/m. */
  readonly frictionRate: number;
  readonly caps: { readonly main: number; readonly branch: number };
  /** The velocity that mains are sized for where they have the room, if that is under their cap. */
  readonly mainVelocity?: number;
  /** The shapes of mains and of branches. A round duct that does not fit becomes rectangular. */
  readonly shapes: { readonly main: Section["shape"]; readonly branch: Section["shape"] };
  /** In mm. */
  readonly sizes?: { diameters: readonly number[]; shortSides: readonly number[]; longSides: readonly number[] };
}

/** Chooses sections by equal friction. */
export interface Sizer {
  readonly rules: SizingRules;
  /** The smallest section within the friction rate and the cap, or else the largest that fits. */
  sectionFor(flow: number, role: "main" | "branch", limit?: SectionLimit, shape?: Section["shape"]): Section;
  /** The most air that a main can carry within a limit. */
  capacity(limit: SectionLimit): number;
  /** The narrowest main that keeps to the velocity cap, whatever its friction, or else the largest that fits. */
  tightSection(flow: number, limit: SectionLimit): Section;
  /** The most air that a main of a section carries within the friction rate too. */
  quietFlow(section: Section): number;
}

interface Size {
  readonly section: Section;
  readonly area: number;
  readonly diameter: number;
}

const MOST_ASPECT = 4;
const STANDARD = listSizes(standardSizes);
// The risers of a very tall tower outgrow the standard, and are made to order. In mm.
const WITH_LARGE_RISERS = listSizes({
  ...standardSizes,
  shortSides: [...standardSizes.shortSides, 1600, 2000],
  longSides: [...standardSizes.longSides, 2400, 2800, 3400, 4000],
});

/** The sizer of each duty, for a building's options. A house's ducts are sized for a share `ease` of its rate. */
export function sizersOf(options: ResolvedOptions, ease = 1): Record<Duty, Sizer> {
  const { frictionRate, sizes, shape } = options.air;
  const sizerOf = (duty: Duty, main: Section["shape"], branch: Section["shape"]): Sizer => {
    const rate = (frictionRate ?? FRICTION_RATES[duty]) * (duty === "house" ? ease : 1);
    const mainVelocity = duty === "house" ? HOUSE_MAIN_VELOCITY : undefined;
    const rules = { frictionRate: rate, caps: VELOCITY_CAPS[duty], mainVelocity, sizes, shapes: { main, branch } };
    return sizerFor(rules, duty === "block" || duty === "shared" ? WITH_LARGE_RISERS : STANDARD);
  };
  const inHouse = houseDuctShapeOf(options);
  return {
    house: sizerOf("house", inHouse, inHouse),
    small: sizerOf("small", shape ?? "round", shape ?? "round"),
    block: sizerOf("block", "rectangular", "round"),
    shared: sizerOf("shared", "rectangular", "round"),
  };
}

/** A sizer for some rules. It chooses among `usual` where they name no sizes. */
export function sizerFor(rules: SizingRules, usual = STANDARD): Sizer {
  const sizes = rules.sizes ? listSizes(rules.sizes) : usual;
  const velocities = { ...rules.caps, main: rules.mainVelocity ?? rules.caps.main };
  const flowsAtRate = new Map<Size, number>();
  const capacities = new Map<number, number>();
  const flowAtRate = (size: Size): number => {
    let flow = flowsAtRate.get(size);
    if (flow === undefined) flowsAtRate.set(size, flow = flowAtFriction(rules.frictionRate, size.diameter));
    return flow;
  };
  const smallest = (list: readonly Size[], flow: number, cap: number, limit?: SectionLimit): Size | undefined => {
    for (let i = 0; i < list.length; i++) {
      if (flow <= list[i].area * cap && fitsWithin(list[i].section, limit) && flow <= flowAtRate(list[i])) {
        return list[i];
      }
    }
  };
  const largest = (limit?: SectionLimit): Size | undefined =>
    sizes.largestFirst.find(({ section }) => fitsWithin(section, limit));
  return {
    rules,
    tightSection(flow, limit) {
      const fitting = sizes.largestFirst.filter(({ section, area }) =>
        fitsWithin(section, limit) && section.width >= section.height && area * velocities.main >= flow
      );
      return cheapest(fitting, ({ section, area }) => section.width + area)?.section ??
        this.sectionFor(flow, "main", limit);
    },
    quietFlow(section) {
      const size = sizes.largestFirst.find((each) => each.section === section)!;
      return Math.min(size.area * velocities.main, flowAtRate(size));
    },
    capacity(limit) {
      const key = Math.round(limit.width * 1000) * 10_000 + Math.round(limit.height * 1000);
      let flow = capacities.get(key);
      if (flow === undefined) capacities.set(key, flow = (largest(limit)?.area ?? 0) * rules.caps.main);
      return flow;
    },
    sectionFor(flow, role, limit, shape = rules.shapes[role]) {
      const cap = velocities[role];
      const round = shape === "round" ? smallest(sizes.round, flow, cap, limit) : undefined;
      const size = round ?? smallest(sizes.rectangular, flow, cap, limit) ?? largest(limit);
      if (size) return size.section;
      const space = `${Math.round(limit!.width * 1000)} × ${Math.round(limit!.height * 1000)} mm`;
      throw new Refusal(`air.sizes has no duct that fits in ${space}. Add a smaller size.`);
    },
  };
}

/** Whether a section stays within a limit. */
export function fitsWithin(section: SectionLimit, limit?: SectionLimit): boolean {
  return !limit || (section.width <= limit.width + 1e-6 && section.height <= limit.height + 1e-6);
}

function listSizes(table: NonNullable<SizingRules["sizes"]>): Record<Section["shape"] | "largestFirst", Size[]> {
  const sizeOf = (shape: Section["shape"], width: number, height: number): Size => {
    const section = { shape, width: width / 1000, height: height / 1000 };
    return { section, area: sectionArea(section), diameter: equivalentDiameter(section) };
  };
  const rectangular = table.shortSides.flatMap((short) =>
    table.longSides.filter((long) => long >= short && long <= MOST_ASPECT * short)
      .flatMap((long) => [sizeOf("rectangular", long, short), sizeOf("rectangular", short, long)])
  );
  // Least sheet metal first, then the roomiest, then lying flat.
  const girth = ({ section }: Size): number => Math.round((section.width + section.height) * 1000);
  rectangular.sort((a, b) => girth(a) - girth(b) || b.area - a.area);
  const round = table.diameters.toSorted((a, b) => a - b).map((diameter) => sizeOf("round", diameter, diameter));
  return { round, rectangular, largestFirst: [...round, ...rectangular].sort((a, b) => b.area - a.area) };
}
