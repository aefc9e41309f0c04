import { indexByBounds } from "../geometry/bounds_index.ts";
import { convexOverlap } from "../geometry/convex.ts";
import { boxOutline } from "../geometry/frame.ts";
import { areaOf, boundsOf, contains, depthInside, turnedRectangle } from "../geometry/polygon.ts";
import { along2, distance2, heading2, left2, length2, lerp2, rotate2, type Vec2 } from "../geometry/vec2.ts";
import { lift, type Vec3 } from "../geometry/vec3.ts";
import type { Building, Space } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import type { Light } from "../model/fabric.ts";
import { flatMap, listOf } from "../model/lists.ts";
import { stageInput } from "../model/options.ts";
import type { RoomUse } from "../model/uses.ts";
import { elementId } from "./ids.ts";
import { type Layout, layoutsOf } from "./layouts.ts";
import { isUpright, memberOutline } from "./members.ts";
import { roofLights } from "./roof/lights.ts";
import { shaftStrip } from "./shafts.ts";
import { stairFootprint } from "./stairs.ts";

/** A kind of light, and how far apart they hang, in metres. */
interface Fitting extends Pick<Light, "shape" | "watts"> {
  readonly size: Vec3;
  readonly spacing: number;
}

const DOME: Fitting = { shape: "round", size: [0.32, 0.32, 0.09], watts: 24, spacing: 4.2 };
const SPOT: Fitting = { shape: "round", size: [0.2, 0.2, 0.05], watts: 12, spacing: 4.5 };
const PANEL: Fitting = { shape: "panel", size: [0.6, 0.6, 0.04], watts: 40, spacing: 3 };
const BATTEN: Fitting = { shape: "panel", size: [1.2, 0.12, 0.05], watts: 36, spacing: 4.5 };
const HIGH_BAY: Fitting = { shape: "round", size: [0.45, 0.45, 0.2], watts: 150, spacing: 6 };
const FITTINGS: Partial<Record<RoomUse, Fitting>> = {
  living: DOME,
  dining: DOME,
  kitchen: DOME,
  bedroom: DOME,
  stair: DOME,
  lobby: DOME,
  bathroom: SPOT,
  toilets: SPOT,
  wc: SPOT,
  utility: SPOT,
  hall: SPOT,
  corridor: SPOT,
  storage: SPOT,
  office: PANEL,
  openOffice: PANEL,
  kitchenette: DOME,
  meeting: PANEL,
  shop: PANEL,
  plant: BATTEN,
  garage: BATTEN,
  basement: BATTEN,
  workshop: HIGH_BAY,
};
const MARGIN = 0.1; // m around a light
const PLANT_REACH = 8; // m before and behind a shaft, where its plant may stand
const CROWDED = 0.4; // Of their spacing. No two lights are nearer.
const NUDGES: readonly Vec2[] = [[0, 0], ...[0.6, 1.1].flatMap((by): Vec2[] => [[by, 0], [-by, 0], [0, by], [0, -by]])];

/**
 * Hangs lights on a grid in each room and along each corridor, clear of stairwells, hatches, beams and air plant. An
 * attic and each porch get one too.
 *
 * @example
 * ```ts
 * import { addLights, generate } from "@ductwright/ductwright";
 *
 * const dark = { ...generate({ seed: 7 }), lights: [] };
 * console.log(addLights(dark).lights.length);
 * ```
 */
export function addLights(input: Building): Building {
  const building = stageInput(input, "addLights");
  const lights = flatMap(layoutsOf(building), (layout) => {
    const planned = lightsOf(building, layout);
    return flatMap(
      layout.copies,
      ({ storey, spaces }) =>
        planned.map(({ index, at, fitting: { shape, size, watts } }, i): Light => {
          const { id, height, axis } = spaces[index];
          const centre = lift(at, storey.elevation + height - size[2] / 2);
          const box = { centre, size, angle: axis };
          return { id: elementId("light", storey.level, i), storey: storey.level, space: id, shape, box, watts };
        }),
    );
  });
  return showBuilding({ ...building, lights: [...lights, ...roofLights(building, lights)] });
}

function lightsOf(building: Building, layout: Layout): { index: number; at: Vec2; fitting: Fitting }[] {
  const { storey, copies } = layout;
  if (!layout.spaces.some(({ use }) => FITTINGS[use])) return [];
  const members = layout.members.map((member) => ({ member, outline: memberOutline(member) }));
  const membersNear = indexByBounds(members, ({ outline }) => boundsOf(outline));
  const hatches = building.hatches.filter((hatch) => copies.some((copy) => copy.storey.level === hatch.storey - 1))
    .map(({ box }) => boxOutline(box));
  return flatMap(layout.spaces, (space, index) => {
    const fitting = building.type === "house" && space.use === "office" ? DOME : FITTINGS[space.use];
    if (!fitting) return [];
    const axis = heading2(space.axis);
    const [length, width] = fitting.size;
    const placed: Vec2[] = [];
    const ceiling = storey.elevation + space.height;
    const ends = layout.stairs.get(space.id) ?? [];
    const blockers = hatches.concat(flatMap(ends, ({ stair }) => stairFootprint(stair)));
    if (space.use === "plant" || space.use === "basement") {
      for (const shaft of building.shafts) blockers.push(shaftStrip(shaft, PLANT_REACH));
    }
    const fits = (at: Vec2): boolean => {
      if (depthInside(space.outline, at) < length2([length, width]) / 2 + MARGIN / 2) return false;
      const outline = turnedRectangle(at, axis, length, width);
      return placed.every((other) => distance2(at, other) > CROWDED * fitting.spacing) &&
        !blockers.some((blocker) => convexOverlap(outline, blocker, MARGIN)) &&
        !membersNear(at[0] - 1, at[1] - 1, at[0] + 1, at[1] + 1).some(({ member, outline: other }) =>
          (isUpright(member) || Math.min(member.from[2], member.to[2]) - member.depth / 2 < ceiling) &&
          convexOverlap(outline, other, MARGIN)
        );
    };
    const tryNear = (point: Vec2): void => {
      for (let i = 0; i < NUDGES.length; i++) {
        const at = along2(along2(point, axis, NUDGES[i][0]), left2(axis), NUDGES[i][1]);
        if (fits(at)) return void placed.push(at);
      }
    };
    if (space.use === "stair") ends.forEach(({ at, away }) => tryNear(along2(at, away, 0.5)));
    else if (space.use === "corridor" || space.use === "hall") {
      alongCentrelines(space, layout, fitting).forEach(tryNear);
    }
    if (placed.length === 0) gridIn(space, fitting.spacing).forEach(tryNear);
    if (placed.length === 0) {
      gridIn(space, Math.sqrt(areaOf(space.outline)) / 4).find((at) => fits(at) && placed.push(at));
    }
    return placed.map((at) => ({ index, at, fitting }));
  });
}

/** Each light is off the middle of its stretch, which leaves the longer part free for a vent. */
function alongCentrelines({ outline }: Space, { storey }: Layout, { spacing }: Fitting): Vec2[] {
  return flatMap(storey.corridors, ([from, to]) => {
    const count = Math.max(1, Math.round(distance2(from, to) / spacing));
    return listOf(count, (i) => lerp2(from, to, (i + 0.3) / count));
  }).filter((point) => contains(outline, point));
}

function gridIn({ outline, axis }: Space, spacing: number): Vec2[] {
  const { min, max } = boundsOf(outline.outer.map((point) => rotate2(point, -axis)));
  const points: Vec2[] = [];
  const countOn = (k: number): number => Math.max(1, Math.round((max[k] - min[k]) / spacing));
  const columns = countOn(0);
  const rows = countOn(1);
  for (let i = 0.5; i < columns; i++) {
    for (let j = 0.5; j < rows; j++) {
      points.push(rotate2([min[0] + (max[0] - min[0]) * i / columns, min[1] + (max[1] - min[1]) * j / rows], axis));
    }
  }
  return points.filter((point) => contains(outline, point));
}
