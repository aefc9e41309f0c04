import type { Shaft, Space, Storey } from "../model/building.ts";
import type { Draft } from "../model/draft.ts";
import { Refusal } from "../model/errors.ts";
import { capitalised } from "../model/text.ts";
import { isOutdoors, type RoomUse } from "../model/uses.ts";
import { type BuildingPlan, OUTSIDE_WALL, type StoreyPlan, wallShare } from "../plan/plan.ts";
import { outdoorFloor } from "./decks.ts";
import { elementId, levelTag } from "./ids.ts";
import { holdsRisers } from "./shafts.ts";
import { type FloorShapes, floorShapes } from "./wall_shapes.ts";

/** A planned storey with its heights and shapes worked out. */
export interface StackedStorey {
  readonly plan: StoreyPlan;
  readonly storey: Storey;
  readonly shapes: FloorShapes;
  /** One for each cell, unless its walls fill it. */
  readonly spaces: readonly (Space | undefined)[];
}

const BARE_USES: readonly RoomUse[] = ["stair", "lift", "shaft", "plant", "workshop", "basement", "crawlspace"];
const LABELS: Partial<Record<RoomUse, string>> = {
  living: "Living room",
  dining: "Dining room",
  meeting: "Meeting room",
  plant: "Plant room",
  wc: "WC",
  utility: "Utility room",
  openOffice: "Open office",
};

/** Stands the storeys of a plan on each other, and works out what their walls leave of each cell. */
export function stackStoreys({ storeys, type, shafts }: BuildingPlan): StackedStorey[] {
  const heightOf = (plan: StoreyPlan): number =>
    plan.ceilingHeight + plan.voidDepth + plan.beamDepth + plan.slabThickness;
  const shapesByPlan = new Map<string, FloorShapes>();
  let elevation = storeys.reduce((sum, plan) => plan.level < 0 ? sum - heightOf(plan) : sum, 0);
  return storeys.map((plan) => {
    const { level, kind, ceilingHeight, voidDepth, outline, corridors } = plan;
    const height = heightOf(plan);
    const shapes = shapesByPlan.get(plan.plan) ?? shapesOf(plan, type);
    shapesByPlan.set(plan.plan, shapes);
    // Only the ground floor has an entrance, so it never shares its openings.
    const shared = level === 0 && storeys.some((other) => other !== plan && other.plan === plan.plan);
    if (level === 0) elevation = 0;
    const storey: Storey = {
      id: `storey-${levelTag(level)}`,
      level,
      name: kind !== "floor" ? capitalised(kind) : level === 0 ? "Ground floor" : `Floor ${level}`,
      kind,
      elevation,
      height,
      ceilingHeight,
      voidDepth,
      outline,
      corridors,
      plan: shared ? `${plan.plan}-ground` : plan.plan,
    };
    elevation += height;
    return { plan, storey, shapes, spaces: spacesOf(plan, shapes, height - plan.slabThickness, shafts) };
  });
}

function shapesOf({ spaces, outline, level }: StoreyPlan, type: BuildingPlan["type"]): FloorShapes {
  const indoors = spaces.filter(({ use }) => !isOutdoors(use));
  const outdoors = spaces.slice(indoors.length);
  if (!outdoors.every(({ use }) => isOutdoors(use))) {
    throw new Refusal(
      `Level ${level} lists a balcony, a terrace or a porch before a room. Put them last in its spaces.`,
    );
  }
  const shapes = floorShapes(
    indoors.map(({ cell }) => cell),
    outline,
    OUTSIDE_WALL[type === "house" ? "house" : "block"],
    (own, other) => wallShare(spaces[own], spaces[other], type),
  );
  return { ...shapes, rooms: [...shapes.rooms, ...outdoors.map(({ cell }) => outdoorFloor(cell, outline, level))] };
}

function spacesOf(
  plan: StoreyPlan,
  { rooms }: FloorShapes,
  clear: number,
  shafts: readonly Shaft[],
): StackedStorey["spaces"] {
  const { level } = plan;
  const labels = plan.spaces.map(({ use, name }) => name ?? LABELS[use] ?? capitalised(use));
  const counts = new Map<string, number>();
  return plan.spaces.map(({ use, axis, dwelling, enteredFrom, open, ways }, i) => {
    const outline = rooms[i];
    if (!outline) return undefined;
    const label = labels[i];
    const number = (counts.get(label) ?? 0) + 1;
    counts.set(label, number);
    const space: Draft<Space> = {
      id: elementId("space", level, i),
      storey: level,
      use,
      name: number === 1 && labels.lastIndexOf(label) === i ? label : `${label} ${number}`,
      outline,
      height: isOutdoors(use) || hasCeiling({ use, outline }, plan, shafts) ? plan.ceilingHeight : clear,
      voidDepth: hasCeiling({ use, outline }, plan, shafts) ? plan.voidDepth : 0,
      axis,
    };
    if (dwelling !== undefined) space.dwelling = `${levelTag(level)}-${dwelling}`;
    if (enteredFrom !== undefined && rooms[enteredFrom]) space.enteredFrom = elementId("space", level, enteredFrom);
    if (open) space.open = open;
    if (ways?.length) {
      space.ways = ways.filter(({ to }) => to === undefined || rooms[to]).map(({ to, kind, near }) => (
        { ...to !== undefined && { to: elementId("space", level, to) }, kind, ...near && { near } }
      ));
    }
    return space;
  });
}

/** Whether a space gets a suspended ceiling. */
export function hasCeiling(
  space: Pick<Space, "use" | "outline">,
  plan: StoreyPlan,
  shafts: readonly Shaft[],
): boolean {
  return plan.voidDepth > 0 && (plan.ceilingsIn?.includes(space.use) ?? true) && !BARE_USES.includes(space.use) &&
    !isOutdoors(space.use) &&
    !holdsRisers(space, shafts);
}
