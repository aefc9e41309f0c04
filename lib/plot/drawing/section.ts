import { convexHull } from "../../geometry/hull.ts";
import { boundsOf, centroidOf, type Ring } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { flatten, lerp3, type Vec3 } from "../../geometry/vec3.ts";
import { type AirPart, isMover, isVent } from "../../model/air.ts";
import type { Building, Space } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import type { Fault } from "../../model/report.ts";
import { meshesOf } from "../../solids/meshes.ts";
import type { Category } from "../../solids/solid.ts";
import { solidsOf } from "../../solids/solids.ts";
import { LETTER_WIDTH } from "../palette.ts";
import { describePart } from "./air.ts";
import { partOutline } from "./duct_shapes.ts";
import { AIR_LAYERS, type LayerName } from "./layers.ts";
import { area, type Drawing, text } from "./marks.ts";
import { tintOf } from "./rooms.ts";
import { Sheet } from "./sheet.ts";
import { placedPoints, sliceOf } from "./slice.ts";
import { storeyAt } from "./storey.ts";

/** Where a section cuts, and what it shows. */
export interface SectionOptions {
  /** The axis that runs across the picture, `x` by default. */
  readonly along?: "x" | "y";
  /** The other coordinate of the cut. Without it, the cut passes through the tallest riser. */
  readonly at?: number;
  /** Ducts within so many metres of the cut are drawn, on both sides of it. The default is 6. */
  readonly depth?: number;
  /** The levels to draw. Without it, all of them. */
  readonly storeys?: readonly number[];
  /** The faults to mark, where they lie within `depth`. */
  readonly faults?: readonly Fault[];
}

const CUT_LAYERS: Partial<Record<Category, LayerName>> = {
  walls: "A-WALL",
  slabs: "A-SLAB",
  ceilings: "A-CLNG",
  roofs: "A-SLAB",
  frame: "S-COLS",
  doors: "A-DOOR",
  windows: "A-GLAZ",
  stairs: "A-FLOR-STRS",
  furniture: "I-FURN",
  obstacles: "Q-EQPM",
  lights: "E-LITE",
};

// A cut that lies exactly in a face has no inside or outside.
const OFF_THE_GRID = 0.00037; // m

/** An upright cut through a building, with the ducts near it. Its title says where it cuts. */
export function drawSection(building: Building, options: SectionOptions): Drawing {
  const { along = "x", depth = 6, storeys, faults = [] } = options;
  if (along !== "x" && along !== "y") throw new Refusal(`A section runs along "x" or "y", not "${along}".`);
  const [across, away] = along === "x" ? [0, 1] : [1, 0], plan = planBounds(building), other = "xy"[away];
  const { at = tallestRiser(building)?.[away] ?? (plan.min[away] + plan.max[away]) / 2 } = options;
  if (!(at > plan.min[away] && at < plan.max[away])) {
    const range = `${plan.min[away].toFixed(1)} and ${plan.max[away].toFixed(1)}`;
    throw new Refusal(`A cut at ${other} = ${at} misses ${building.name}. Choose between ${range}.`);
  }
  // z points toward the eye, which looks north or west.
  const seen = (p: Vec3): Vec3 => [p[across], p[2], (along === "x" ? -1 : 1) * (p[away] - at - OFF_THE_GRID)];
  const levels = storeys?.map((level) => storeyAt(building, level)) ?? building.storeys;
  const chosen = ({ storey }: { storey: number }): boolean => storeys?.includes(storey) ?? true;
  const sheet = new Sheet(
    boundsOf(
      levels.flatMap((
        { elevation, height },
      ): Vec2[] => [[plan.min[across], elevation], [plan.max[across], elevation + height]]),
    ),
  );

  const spaces = new Map(building.spaces.map((space) => [space.id, space])), rooms: [Space, Ring][] = [];
  for (const solid of solidsOf(building).filter(chosen)) {
    const layer = CUT_LAYERS[solid.category], space = solid.category === "spaces" && spaces.get(solid.owner);
    if (!layer && !space || solid.category === "furniture" && Math.abs(seen(solid.frame.origin)[2]) > 3) continue;
    for (const mesh of meshesOf(solid)) {
      const points = placedPoints(mesh, solid.frame).map(seen), rings = sliceOf(points, mesh.indices);
      if (space) rooms.push(...rings.map((ring): [Space, Ring] => [space, ring]));
      else if (rings.length) sheet.draw(layer!, { kind: "area", rings });
      else if (solid.category === "obstacles" && points.some(([, , z]) => z < 0 && z > -depth)) {
        sheet.draw(layer!, area(convexHull(points.map(flatten))));
      }
    }
  }
  const nearness = (part: AirPart): number => Math.max(...part.ports.map((port) => seen(port.at)[2]));
  const near = building.air.parts.filter((part) =>
    chosen(part) && nearness(part) > -depth && part.ports.some((port) => seen(port.at)[2] < depth)
  );
  for (const part of near.sort((a, b) => nearness(a) - nearness(b))) {
    const outline = partOutline(part, (point) => flatten(seen(point)));
    const layer = isMover(part) ? "M-HVAC-EQPM" : AIR_LAYERS[part.system][isVent(part) ? "vent" : "duct"];
    if (outline.length) sheet.draw(layer, area(outline, { at: centroidOf(outline), lines: describePart(part) }));
  }
  for (const [space, ring] of rooms) drawRoom(sheet, space, ring);
  for (const fault of faults.filter(chosen)) {
    if (Math.abs(seen(fault.at)[2]) < depth) sheet.fault(flatten(seen(fault.at)), fault);
  }
  return sheet.finish(`${building.name}: section at ${other} = ${at.toFixed(1)} m`);
}

function drawRoom(sheet: Sheet, { name, use, id }: Space, ring: Ring): void {
  const { min, max } = boundsOf(ring), at: Vec2 = [(min[0] + max[0]) / 2, min[1] + 0.62 * (max[1] - min[1])];
  sheet.draw("A-AREA", { ...area(ring, { at, lines: [name, `${use} ${id}`] }), fill: tintOf(use) });
  const size = Math.min(3.1 * sheet.mm, 0.9 * (max[0] - min[0]) / (name.length * LETTER_WIDTH), (max[1] - min[1]) / 3);
  if (use !== "shaft") sheet.label("A-AREA-IDEN", text(at, name, size));
}

function planBounds({ storeys }: Building): ReturnType<typeof boundsOf> {
  return boundsOf(storeys.flatMap(({ outline }) => outline.outer));
}

function tallestRiser({ air }: Building): Vec3 | undefined {
  const rise = ({ ports }: AirPart): number => Math.abs(ports[0].at[2] - ports[1].at[2]);
  const segments = air.parts.filter(({ kind, system }) => kind === "segment" && system === "supply");
  const stacks = Map.groupBy(segments, ({ ports: [{ at }] }) => `${at[0].toFixed(2)},${at[1].toFixed(2)}`);
  const height = (stack: readonly AirPart[]): number => stack.reduce((sum, part) => sum + rise(part), 0);
  const [tallest] = [...stacks.values()].sort((a, b) => height(b) - height(a));
  return tallest && lerp3(tallest[0].ports[0].at, tallest[0].ports[1].at, 0.5);
}
