import { areaOf, type Bounds2, boundsOf } from "../../geometry/polygon.ts";
import type { AirPart } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { cheapest, sumOf } from "../../model/lists.ts";

/** An upright plane that runs along one axis, and how far from it a section sees. */
export interface SectionPlane {
  readonly along: "x" | "y";
  readonly at: number;
  readonly depth: number;
}

const SIDESTEPS = [0, -0.2, 0.2, -0.4, 0.4, -0.6, 0.6]; // m that a cut moves so as not to run inside a wall.
const USUAL_DEPTH = 6; // m

/** The cut that was asked for, with what was left open chosen to show most. */
export function cutOf(building: Building, wanted: Partial<SectionPlane>): SectionPlane {
  const { min, max } = planBounds(building);
  const { along = tellingAxis(building), depth = USUAL_DEPTH } = wanted;
  if (along !== "x" && along !== "y") throw new Refusal(`A section runs along "x" or "y", not "${along}".`);
  const away = along === "x" ? 1 : 0;
  const inside = (at: number): boolean => at > min[away] && at < max[away];
  const walled = (at: number): number =>
    building.walls.filter(({ from, to }) => Math.max(Math.abs(from[away] - at), Math.abs(to[away] - at)) < 0.2).length;
  const riser = tallestRiser(building)?.ports[0].at[away] ?? NaN;
  const start = inside(riser) ? riser : (min[away] + max[away]) / 2;
  const { at = cheapest(SIDESTEPS.map((step) => start + step).filter(inside), walled) ?? start } = wanted;
  if (inside(at)) return { along, at, depth };
  const range = `${min[away].toFixed(1)} and ${max[away].toFixed(1)}`;
  throw new Refusal(`A cut at ${"xy"[away]} = ${at} misses ${building.name}. Choose between ${range}.`);
}

/** Around all of a building's storeys. */
export function planBounds({ storeys }: Building): Bounds2 {
  return boundsOf(storeys.flatMap(({ outline }) => outline.outer));
}

function tellingAxis(building: Building): "x" | "y" {
  const { min, max } = planBounds(building);
  const { roofs } = building;
  const [x, y] = [0, 1].map((i) =>
    roofs.length ? sumOf(roofs, ({ outline, slope }) => areaOf(outline) * Math.abs(slope[i])) : max[i] - min[i]
  );
  return x >= y ? "x" : "y";
}

function tallestRiser({ air }: Building): AirPart | undefined {
  const segments = air.parts.filter(({ kind, system }) => kind === "segment" && system === "supply");
  const stacks = Map.groupBy(segments, ({ ports: [{ at }] }) => `${at[0].toFixed(2)},${at[1].toFixed(2)}`);
  const rise = ({ ports }: AirPart): number => Math.abs(ports[0].at[2] - ports[1].at[2]);
  return cheapest(stacks.values(), (stack) => -sumOf(stack, rise))?.[0];
}
