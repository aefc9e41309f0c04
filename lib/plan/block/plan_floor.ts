import { z } from "zod";
import { areaOf, type Polygon, type Ring, type Segment } from "../../geometry/polygon.ts";
import { add2, rotate2, type Vec2 } from "../../geometry/vec2.ts";
import { Refusal } from "../../model/errors.ts";
import { resolveOptions } from "../../model/options.ts";
import { programSchema } from "../../model/options/plan.ts";
import type { SpacePlan } from "../plan.ts";
import { siteOf } from "../site.ts";
import { stairSize } from "../stair_size.ts";
import { stairsFor } from "./plan_block.ts";
import { type FloorProgram, type OfficeLayout, type ProgramName, PROGRAMS, withLayout } from "./program.ts";
import { BlockPlanner, layOut, type Tier } from "./scheme.ts";
import type { PlanSizes } from "./storey.ts";

/** The options of `planFloor`. */
export interface PlanFloorOptions extends Partial<PlanSizes> {
  /** The storeys of the building that the floor is for, which decide how many stairs it needs. Without it, one stair. */
  readonly storeys?: number;
  /** For the program "office": "plain" gives the plain double-loaded corridor, and "open" few closed rooms. */
  readonly officeLayout?: OfficeLayout;
}

const ABOVE_CEILING = 1.3; // m of void, beam and slab that the stair is sized to climb
const NO_AIR = { shafts: 0, shaft: { length: 0, depth: 0 } };

/**
 * Divides a footprint of any shape into the spaces of one storey: a corridor, a core, and bands of rooms or
 * apartments. The cells tile the footprint, in its own coordinates, and the first is the corridor.
 *
 * @example
 * ```ts
 * import { planFloor } from "@ductwright/ductwright";
 * const spaces = planFloor([[0, 0], [36, 0], [36, 15], [0, 15]], "office", 7);
 * console.log(spaces.filter(({ use }) => use === "meeting").length);
 * ```
 */
export function planFloor(
  footprint: Ring | { readonly outer: Ring; readonly holes?: readonly Ring[] },
  program: ProgramName | FloorProgram,
  seed: number | string = 1,
  { storeys, ...sizes }: PlanFloorOptions = {},
): SpacePlan[] {
  const options = resolveOptions({ type: "office", footprint, seed, storeys, plan: sizes });
  const { officeLayout } = options.plan;
  if (officeLayout !== "mixed" && program !== "office") {
    throw new Refusal('officeLayout applies only to the program "office". Leave it out.');
  }
  const rooms = withLayout(checked(program), officeLayout);
  if (!options.footprint) throw new Refusal("planFloor needs a footprint: three or more corners, in metres.");
  const { site, outline } = siteOf(options.footprint);
  const needs = {
    air: NO_AIR,
    stairs: storeys ? stairsFor(areaOf(outline), storeys, rooms.dwellings ? "homes" : "offices") : 1,
    stairSize: stairSize("block", "half-turn", rooms.ceilingHeight + ABOVE_CEILING),
    lifts: storeys === 1 ? 0 : 1,
  };
  const tier: Tier = {
    name: "floor",
    program: rooms,
    entrance: rooms.corridor.use === "lobby" ? "reception" : undefined,
  };
  const { spaces } = layOut(new BlockPlanner(outline, [tier], needs, options.plan, options.seed)).tiers[0];
  const point = (at: Vec2): Vec2 => add2(rotate2(at, site.angle), site.origin);
  const placed = ({ outer, holes }: Polygon): Polygon => ({
    outer: outer.map(point),
    holes: holes.map((hole) => hole.map(point)),
  });
  const segment = ([from, to]: Segment): Segment => [point(from), point(to)];
  return spaces.map((space) => ({
    ...space,
    cell: placed(space.cell),
    axis: space.axis + site.angle,
    ...space.ways && { ways: space.ways.map((way) => ({ ...way, ...way.near && { near: point(way.near) } })) },
    ...space.stair && { stair: { ...space.stair, front: segment(space.stair.front) } },
  }));
}

function checked(program: ProgramName | FloorProgram): FloorProgram {
  if (typeof program === "string") {
    if (Object.hasOwn(PROGRAMS, program)) return PROGRAMS[program];
    const known = Object.keys(PROGRAMS).join(", ");
    throw new Refusal(`There is no room program ${JSON.stringify(program)}. Use ${known}, or pass your own as data.`);
  }
  const result = programSchema.safeParse(program);
  if (!result.success) throw new Refusal(`The room program is not valid.\n${z.prettifyError(result.error)}`);
  return result.data;
}
