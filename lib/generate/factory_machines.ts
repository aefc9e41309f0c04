import catalogue from "../../data/machines.json" with { type: "json" };
import { doorAprons } from "../air/grown/add_hall_air.ts";
import type { Emitter } from "../air/grown/hall.ts";
import { elementId } from "../fabric/ids.ts";
import { isUpright, memberOutline } from "../fabric/members.ts";
import { convexOverlap } from "../geometry/convex.ts";
import { boxOutline, type Frame, place, uprightFrame } from "../geometry/frame.ts";
import { boundsOf, depthInside, turnedRectangle } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { lerp3, lift, sub3, type Vec3 } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import { streamOf } from "../model/random.ts";
import type { Obstacle, Volume } from "../model/region.ts";

/** A part of a machine in `data/machines.json`: a box between two corners, or a cylinder between two points. */
interface Part {
  readonly box?: number[][];
  readonly cylinder?: number[][];
  readonly radius?: number;
}

// In metres. Every machine fits in a work place, and the ends of the hall are left to the air plant.
const PLACE = { length: 3.6, width: 2.7 } as const;
const PITCH = { along: 4.6, across: 4.8 } as const;
const PLANT_BAY = 4.8;
const SIDE_AISLE = 0.9;
const PAST_COLUMN = 0.2;
const CHANGE_AFTER = { tank: 0.8, machine: 0.45 } as const; // The chance that the next in a row is drawn afresh.

/**
 * Sets seeded machines and tanks in rows along a hall, with aisles between them and clear of columns and doors. Those
 * that give off fume or dust are its `emitters`.
 */
export function addMachines(building: Building): { building: Building; emitters: Emitter[] } {
  const emitters: Emitter[] = [];
  const { seed, factory: { density } } = building.options;
  const [room] = building.spaces;
  const obstacles: Obstacle[] = [];
  const { min, max } = boundsOf(room.outline.outer);
  const random = streamOf(seed, "machines");
  const kept = [...building.members.filter(isUpright).map(memberOutline), ...doorAprons(building).map(boxOutline)];
  const rows = centred(min[1] + SIDE_AISLE, max[1] - SIDE_AISLE, PLACE.width, PITCH.across);
  for (const [row, y] of rows.entries()) {
    // A row is a production line: it keeps to one kind of machine for a while.
    let type = random.pick(catalogue);
    for (const x of centred(min[0] + PLANT_BAY, max[0] - PLANT_BAY, PLACE.length, PITCH.along)) {
      const at: Vec2 = [x, y];
      const outline = turnedRectangle(at, [1, 0], PLACE.length, PLACE.width);
      if (random.chance(type.kind === "tank" ? CHANGE_AFTER.tank : CHANGE_AFTER.machine)) type = random.pick(catalogue);
      const fits = depthInside(room.outline, at) > PLACE.width / 2 + SIDE_AISLE / 2 &&
        outline.every((corner) => depthInside(room.outline, corner) > SIDE_AISLE - 1e-6) &&
        !kept.some((other) => convexOverlap(outline, other, PAST_COLUMN));
      if (!random.chance(density) || !fits) continue;
      const angle = row % 2 ? 0 : Math.PI;
      const frame = uprightFrame(lift(at, 0), angle);
      const kind = type.kind as Obstacle["kind"];
      const id = elementId(kind, 0, obstacles.length);
      const parts = type.parts.map((part) => ({ volume: volumeOf(part, frame, angle), material: part.material }));
      obstacles.push({ id, storey: 0, name: type.name, kind, space: room.id, connecting: false, parts });
      if (!type.hood) continue;
      const { at: [along, across, up], side } = type.hood;
      const purpose = type.emits as Emitter["purpose"];
      emitters.push({ name: `${type.name} ${id}`, purpose, at: place(frame, [along, across, up]), side });
    }
  }
  return { building: { ...building, obstacles }, emitters };
}

// The middles of as many things of one size as fit between two bounds.
function centred(from: number, to: number, size: number, pitch: number): number[] {
  const count = Math.max(0, Math.floor((to - from - size) / pitch) + 1);
  return Array.from({ length: count }, (_, i) => (from + to) / 2 + (i - (count - 1) / 2) * pitch);
}

function volumeOf({ box, cylinder, radius }: Part, frame: Frame, angle: number): Volume {
  const [a, b] = (box ?? cylinder!).map(([x, y, z]): Vec3 => [x, y, z]);
  return box
    ? { shape: "box", centre: place(frame, lerp3(a, b, 0.5)), size: sub3(b, a), angle }
    : { shape: "cylinder", from: place(frame, a), to: place(frame, b), radius: radius! };
}
