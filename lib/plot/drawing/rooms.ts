import { indexByBounds } from "../../geometry/bounds_index.ts";
import { areaOf, type Bounds2, boundsOf, depthInside, rectangle } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import type { RoomUse } from "../../model/uses.ts";
import { LETTER_WIDTH } from "../palette.ts";
import { AIR_LAYERS, type LayerName } from "./layers.ts";
import { line, strokesOf, text } from "./marks.ts";
import type { Sheet } from "./sheet.ts";

const TINTS: readonly (readonly [string, readonly RoomUse[]])[] = [
  ["#fbf1dc", ["living", "dining", "meeting", "shop"]],
  ["#fbe7da", ["kitchen"]],
  ["#e9f1e1", ["bedroom", "office"]],
  ["#e0f0f3", ["bathroom", "toilets"]],
  ["#ebebec", ["lift", "shaft", "closet", "storage", "plant", "garage"]],
];

const NAME = 3.1; // mm, the size of a room's name.
const LARGEST_NAME = 0.42; // m
const GRID = 11; // The places tried for a name, along each side of its room.

// How much it matters when a name covers something on each layer.
const CLUTTER: readonly (readonly [LayerName, number])[] = [
  ["I-FURN", 1],
  ["Q-EQPM", 1],
  ["A-DOOR", 0.5],
  ["A-FLOR-STRS", 0.5],
  ["S-COLS", 4],
  ["E-LITE", 2],
  ["M-HVAC-EQPM", 2],
  ...Object.values(AIR_LAYERS).flatMap(({ duct, beyond, vent }) => [[duct, 1.5], [beyond, 1], [vent, 6]] as const),
];

/** The pale colour of a room's floor. Halls and the like have none. */
export function tintOf(use: RoomUse): string | undefined {
  return TINTS.find(([, uses]) => uses.includes(use))?.[0];
}

/** Tints each room by its use, and crosses out lift wells. */
export function drawRooms(sheet: Sheet, spaces: readonly Space[]): void {
  for (const space of spaces) {
    const { outer, holes } = space.outline, at = roomiestPoint(space);
    const note = { at, lines: [space.name, `${space.use} ${space.id}, ${areaOf(space.outline).toFixed(1)} m²`] };
    sheet.draw("A-AREA", { kind: "area", rings: [outer, ...holes], fill: tintOf(space.use), note });
    if (space.use === "lift" && outer.length === 4) {
      sheet.draw("A-FLOR", line(outer[0], outer[2]), line(outer[1], outer[3]));
    }
  }
}

/** Writes each room's name and area where they cover least of what is drawn so far. */
export function nameRooms(sheet: Sheet, spaces: readonly Space[]): void {
  const drawn = CLUTTER.flatMap(([layer, weight]) =>
    sheet.marksOn(layer).filter(({ kind }) => kind === "area" || kind === "arc")
      .map((mark) => ({ weight, ...boundsOf(strokesOf(mark)[0]) }))
  );
  const near = indexByBounds(drawn, (item) => item);
  for (const space of spaces.filter(({ use }) => use !== "shaft")) {
    const { min, max } = boundsOf(space.outline.outer), floor = areaOf(space.outline), letters = space.name.length;
    const [x, y] = roomiestPoint(space), depth = depthInside(space.outline, [x, y]);
    const full = Math.min(NAME * sheet.mm, Math.max(LARGEST_NAME, depth / 12));
    const fitting = (room: number): number => Math.min(full, 0.9 * room / (letters * LETTER_WIDTH), 1.2 * depth);
    const wide = depthInside(space.outline, [x + depth * 1.3, y]) > 0 ||
      depthInside(space.outline, [x - depth * 1.3, y]) > 0;
    const level = fitting(wide ? max[0] - min[0] : 2 * depth), upright = fitting(max[1] - min[1]);
    const turned = level < 0.75 * upright, size = turned ? upright : level, twoLines = floor > 3 && depth > 1.3 * size;
    const long = Math.max(letters, twoLines ? 6 : 0) * size * LETTER_WIDTH / 2, short = size * (twoLines ? 1.1 : 0.6);
    const boxAt = ([x, y]: Vec2): Bounds2 =>
      turned ? { min: [x - short, y - long], max: [x + short, y + long] } : {
        min: [x - long, y - short],
        max: [x + long, y + short],
      };
    const at = leastBy([[x, y], ...gridOver({ min, max })], (point) => {
      const box = boxAt(point), corners = rectangle(box.min, box.max);
      const clear = Math.min(...[point, ...corners].map((corner) => depthInside(space.outline, corner)));
      if (clear < 0.03) return 1000 - clear;
      const covered = near(...box.min, ...box.max).reduce((sum, item) => sum + item.weight * overlap(box, item), 0);
      return covered / (4 * long * short) - 0.15 * Math.min(clear, 3);
    });
    const row = (drop: number): Vec2 => turned ? [at[0] + drop * size, at[1]] : [at[0], at[1] - drop * size];
    const angle = turned ? Math.PI / 2 : 0;
    sheet.reserve(rectangle(boxAt(at).min, boxAt(at).max));
    sheet.draw("A-AREA-IDEN", text(row(twoLines ? -0.5 : 0), space.name, size, angle));
    if (twoLines) sheet.draw("A-AREA-IDEN", text(row(0.6), `${floor.toFixed(1)} m²`, 0.75 * size, angle));
  }
}

function roomiestPoint({ outline }: Space): Vec2 {
  const bounds = boundsOf(outline.outer),
    x = (bounds.min[0] + bounds.max[0]) / 2,
    y = (bounds.min[1] + bounds.max[1]) / 2;
  return leastBy(gridOver(bounds), (at) => 1e-4 * Math.hypot(at[0] - x, at[1] - y) - depthInside(outline, at));
}

function gridOver({ min, max }: Bounds2): Vec2[] {
  return Array.from({ length: GRID * GRID }, (_, i) => [
    min[0] + (max[0] - min[0]) * (i % GRID + 0.5) / GRID,
    min[1] + (max[1] - min[1]) * (Math.floor(i / GRID) + 0.5) / GRID,
  ]);
}

function leastBy(points: readonly Vec2[], cost: (point: Vec2) => number): Vec2 {
  const costs = points.map(cost);
  return points[costs.indexOf(Math.min(...costs))];
}

function overlap(a: Bounds2, b: Bounds2): number {
  const along = (i: number): number => Math.max(0, Math.min(a.max[i], b.max[i]) - Math.max(a.min[i], b.min[i]));
  return along(0) * along(1);
}
