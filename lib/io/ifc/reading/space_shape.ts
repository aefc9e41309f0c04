import { differenceOf, unionOf } from "../../../geometry/booleans.ts";
import { type Bounds3, boundsOfAll, boxesOverlap } from "../../../geometry/bounds3.ts";
import { areaOf, type Polygon, polygonOf, signedArea } from "../../../geometry/polygon.ts";
import { flatten, type Vec3 } from "../../../geometry/vec3.ts";
import { Refusal } from "../../../model/errors.ts";
import { bodyOf, type DrawnBody, facesOf } from "./body.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import { labelOf, type Relations } from "./relations.ts";

/** The geometry of an IfcSpace, in metres. */
export interface SpaceShape extends Bounds3 {
  readonly space: Entity;
  readonly bodies: readonly DrawnBody[];
  /** What it covers, seen from above. */
  readonly plan: readonly Polygon[];
  /** Of its plan, in m². */
  readonly area: number;
}

/** The height under which nobody stands upright, in metres. */
export const HEADROOM = 2;

const BESIDE = 0.3; // m from a footprint within which a wall bounds it.

/** A space's body, or else its 2D footprint raised to its height. A space with neither has no shape. */
export function shapeOfSpace(space: Entity, model: IfcModel, relations: Relations): SpaceShape | undefined {
  const drawn = model.bodiesOf(space);
  const bodies = drawn.length ? drawn : raisedFootprint(space, model, relations);
  const plan = planOf(bodies);
  const area = plan.reduce((sum, part) => sum + areaOf(part), 0);
  return area > 0 ? { space, bodies, plan, area, ...boundsOfAll(bodies) } : undefined;
}

/** What some bodies cover, seen from above. */
export function planOf(bodies: readonly DrawnBody[]): Polygon[] {
  const shadows = bodies.flatMap(facesOf).map((face) => face.map(flatten));
  return unionOf(shadows.filter((ring) => Math.abs(signedArea(ring)) > 1e-6).map((ring) => polygonOf(ring)));
}

/** The 2D footprint of a space, raised to its height. */
export function raisedFootprint(space: Entity, model: IfcModel, relations: Relations): DrawnBody[] {
  if (!space.Representation) return [];
  const get = (id: number): Entity => model.get(id);
  const representations: Entity[] = get(space.Representation).Representations?.map(get) ?? [];
  const curves: Entity[] = representations.filter((each) => /^footprint$/i.test(each.RepresentationIdentifier))
    .flatMap(({ Items }) => Items.map(get)).flatMap((item) => item.Elements?.map(get) ?? item);
  const prisms = curves.flatMap((curve) => model.prismOn(curve, space));
  // A curve inside another is the outline of a column or a shaft, which is an obstacle of its own.
  const plans = prisms.map((prism) => planOf([prism]));
  const outer = prisms.filter((_, i) =>
    !plans.some((other, j) =>
      j !== i && !differenceOf(plans[i], other).length && (j < i || differenceOf(other, plans[i]).length)
    )
  );
  if (!outer.length) return [];
  const bounds = boundsOfAll(outer);
  const floor = bounds.min[2];
  const height = heightOf(space, bounds, model, relations);
  return outer.map(({ corners }) => bodyOf(corners.map(([x, y, z]): Vec3 => [x, y, floor + (z - floor) * height])));
}

function heightOf(space: Entity, footprint: Bounds3, model: IfcModel, relations: Relations): number {
  const stated = ["Qto_SpaceBaseQuantities", "BaseQuantities"].map((set) => relations.valueOf(space, set, "Height"))
    .find((height) => height > 0);
  if (stated) return stated * model.unit;
  const floor = footprint.min[2];
  const tops = wallsOf(model).filter((wall) => boxesOverlap(wall, footprint, -BESIDE))
    .filter(({ min, max }) => min[2] < footprint.max[2] && max[2] >= floor + HEADROOM)
    .map(({ max }) => max[2]).sort((a, b) => a - b);
  const nextFloor = relations.storeys.map((storey) => model.placementOf(storey)?.origin[2] ?? -Infinity)
    .find((level) => level >= floor + HEADROOM);
  const top = tops[(tops.length - 1) >> 1] ?? nextFloor;
  if (top !== undefined) return top - floor;
  throw new Refusal(
    `The space ${labelOf(space)} has only a 2D footprint, and no quantity, wall or storey above gives its height. ` +
      "Export it with its body or its base quantities.",
  );
}

// Every space of a model asks for the same walls.
const WALLS = new WeakMap<IfcModel, Bounds3[]>();

function wallsOf(model: IfcModel): Bounds3[] {
  if (!WALLS.has(model)) WALLS.set(model, model.all("IfcWall").map((wall) => boundsOfAll(model.bodiesOf(wall))));
  return WALLS.get(model)!;
}
