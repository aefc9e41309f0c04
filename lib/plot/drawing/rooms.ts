import { indexByBounds } from "../../geometry/bounds_index.ts";
import { areaOf, type Bounds2, boundsOf, depthInside, rectangle } from "../../geometry/polygon.ts";
import { add2, distance2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Space } from "../../model/building.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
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

/** The size of a room's name, in millimetres of paper. */
export const ROOM_NAME = 3.1;

const LARGEST_NAME = 0.42; // m
const GRID = 11; // The places tried for a name, along each side of its room.
const SMALLEST_WITH_AREA = 3; // m². A smaller room gets only its name.
const FROM_WALL = 0.03, ROOMY = 3; // m from a name to its walls: the least, and past which more is no better.
const ACROSS_WALL = 1000, ROOMINESS = 0.15; // The cost of too little of that, and the gain from each metre.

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
    const roomiest = roomiestPoint(space), { turned, size, twoLines, half } = letteringOf(space, roomiest, sheet.mm);
    const boxAt = (at: Vec2): Bounds2 => ({ min: sub2(at, half), max: add2(at, half) });
    const at = cheapest([roomiest, ...gridOver(boundsOf(space.outline.outer))], (point) => {
      const box = boxAt(point), corners = rectangle(box.min, box.max);
      const clear = Math.min(...[point, ...corners].map((corner) => depthInside(space.outline, corner)));
      if (clear < FROM_WALL) return ACROSS_WALL - clear;
      const covered = sumOf(near(...box.min, ...box.max), (item) => item.weight * overlap(box, item));
      return covered / (4 * half[0] * half[1]) - ROOMINESS * Math.min(clear, ROOMY);
    }) ?? roomiest;
    const write = (drop: number, words: string, scale: number): void => {
      const place = add2(at, turned ? [drop * size, 0] : [0, -drop * size]);
      sheet.draw("A-AREA-IDEN", text(place, words, scale * size, turned ? Math.PI / 2 : 0));
    };
    sheet.reserve(rectangle(boxAt(at).min, boxAt(at).max));
    write(twoLines ? -0.5 : 0, space.name, 1);
    if (twoLines) write(0.6, `${areaOf(space.outline).toFixed(1)} m²`, 0.75);
  }
}

// The largest lettering that a room holds, level unless upright is clearly larger. `half` is half of the box it takes.
function letteringOf(
  { outline, name }: Space,
  [x, y]: Vec2,
  mm: number,
): { turned: boolean; size: number; twoLines: boolean; half: Vec2 } {
  const { min, max } = boundsOf(outline.outer), depth = depthInside(outline, [x, y]);
  const full = Math.min(ROOM_NAME * mm, Math.max(LARGEST_NAME, depth / 12));
  const fitting = (room: number): number => Math.min(full, 0.9 * room / (name.length * LETTER_WIDTH), 1.2 * depth);
  const wide = [1.3, -1.3].some((aside) => depthInside(outline, [x + depth * aside, y]) > 0);
  const level = fitting(wide ? max[0] - min[0] : 2 * depth), upright = fitting(max[1] - min[1]);
  const turned = level < 0.75 * upright, size = turned ? upright : level;
  const twoLines = areaOf(outline) > SMALLEST_WITH_AREA && depth > 1.3 * size;
  const long = Math.max(name.length, twoLines ? 6 : 0) * size * LETTER_WIDTH / 2, short = size * (twoLines ? 1.1 : 0.6);
  return { turned, size, twoLines, half: turned ? [short, long] : [long, short] };
}

/** The point of a room that is farthest from its walls, and of equals the nearest to the middle. */
export function roomiestPoint({ outline }: Space): Vec2 {
  const bounds = boundsOf(outline.outer), middle = lerp2(bounds.min, bounds.max, 0.5);
  return cheapest(gridOver(bounds), (at) => 1e-4 * distance2(at, middle) - depthInside(outline, at)) ?? middle;
}

function gridOver({ min, max }: Bounds2): Vec2[] {
  return Array.from({ length: GRID * GRID }, (_, i) => [
    min[0] + (max[0] - min[0]) * (i % GRID + 0.5) / GRID,
    min[1] + (max[1] - min[1]) * (Math.floor(i / GRID) + 0.5) / GRID,
  ]);
}

function overlap(a: Bounds2, b: Bounds2): number {
  const along = (i: number): number => Math.max(0, Math.min(a.max[i], b.max[i]) - Math.max(a.min[i], b.min[i]));
  return along(0) * along(1);
}
