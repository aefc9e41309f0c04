import { indexByBounds } from "../../geometry/bounds_index.ts";
import { entersConvex } from "../../geometry/convex.ts";
import {
  areaOf,
  type Bounds2,
  boundsOf,
  depthInside,
  edgesOf,
  type Polygon,
  rectangle,
  type Ring,
} from "../../geometry/polygon.ts";
import { add2, distance2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Space, Storey } from "../../model/building.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import { needsVent, OUTDOOR_USES, type RoomUse } from "../../model/uses.ts";
import { LETTER_WIDTH } from "../palette.ts";
import { AIR_LAYERS, type LayerName } from "./layers.ts";
import { line, strokesOf, text } from "./marks.ts";
import type { Sheet } from "./sheet.ts";

const TINTS: readonly (readonly [string, readonly RoomUse[]])[] = [
  ["#fbf1dc", ["living", "dining", "meeting", "shop"]],
  ["#fbe7da", ["kitchen", "kitchenette"]],
  ["#e9f1e1", ["bedroom", "office", "openOffice"]],
  ["#e0f0f3", ["bathroom", "toilets", "wc", "utility"]],
  ["#ebebec", ["lift", "shaft", "closet", "storage", "plant", "garage"]],
  ["#ece8dd", OUTDOOR_USES],
];

/** The size of a room's name, in millimetres of paper. */
export const ROOM_NAME = 3.1;

const LARGEST_NAME = 0.42; // m
const GRID = 11; // The places tried for a name, along each side of its room.
const SMALLEST_WITH_AREA = 3; // m². A smaller room gets only its name.
const DROPPED = 0.05; // m under the highest room, from which a ceiling's height is written.
const FIGURES = 0.88; // The height of a line of figures, as a share of the name's size.
const SHRINKS = [1, 0.85, 0.7, 0.55, 0.4];

// What a place and a lettering cost. A name that lay wholly on furniture would cost 1.
const ROOMINESS = 0.25; // For being at a wall, and not in the middle of the room.
const SMALLER = 2; // For each whole size that it shrinks.
const UPRIGHT = 0.6;
const WITHOUT_FIGURES = 0.7;

// How much it matters when a name covers something on each layer.
const CLUTTER: readonly (readonly [LayerName, number])[] = [
  ["I-FURN", 1],
  ["Q-EQPM", 1],
  ["A-DOOR", 0.5],
  ["A-FLOR-STRS", 0.5],
  ["S-COLS", 10],
  ["E-LITE", 2],
  ["M-HVAC-EQPM", 10],
  ["M-HVAC-TRAN", 20],
  ...Object.values(AIR_LAYERS).flatMap(({ duct, beyond, vent }) => [[duct, 7], [beyond, 4], [vent, 20]] as const),
];

/** The pale colour of a room's floor. Halls and the like have none. */
export function tintOf(use: RoomUse): string | undefined {
  return TINTS.find(([, uses]) => uses.includes(use))?.[0];
}

/** Tints each room by its use, and crosses out lift wells. */
export function drawRooms(sheet: Sheet, spaces: readonly Space[]): void {
  for (const space of spaces) {
    const { outer, holes } = space.outline;
    const at = roomiestPoint(space);
    const note = {
      at,
      lines: [
        space.name,
        `${space.use} ${space.id}, ${areaOf(space.outline).toFixed(1)} m², ${space.height.toFixed(2)} m high`,
      ],
    };
    sheet.draw("A-AREA", { kind: "area", rings: [outer, ...holes], fill: tintOf(space.use), note });
    if (space.use === "lift" && outer.length === 4) {
      sheet.draw("A-FLOR", line(outer[0], outer[2]), line(outer[1], outer[3]));
    }
  }
}

/**
 * Writes each room's name and area where they cover least of what is drawn so far, smaller where that keeps them off
 * its walls and vents. A room whose ceiling is lower than its storey's gets its ceiling height too.
 */
export function nameRooms(sheet: Sheet, spaces: readonly Space[], { ceilingHeight }: Storey): void {
  const drawn = CLUTTER.flatMap(([layer, weight]) =>
    sheet.marksOn(layer).filter(({ kind }) => kind === "area" || kind === "arc")
      .map((mark) => ({ weight, ...boundsOf(strokesOf(mark)[0]) }))
  );
  const near = indexByBounds(drawn, (item) => item);
  const tallest = Math.max(ceilingHeight, ...spaces.filter(({ use }) => needsVent(use)).map(({ height }) => height));
  for (const space of spaces.filter(({ use }) => use !== "shaft")) {
    const { outline, name, height, voidDepth } = space;
    const roomiest = roomiestPoint(space);
    const figures = areaOf(outline) > SMALLEST_WITH_AREA ? [`${areaOf(outline).toFixed(1)} m²`] : [];
    if (voidDepth > 0 && height < tallest - DROPPED) figures.push(`CH ${height.toFixed(2)}`);
    const full = Math.min(ROOM_NAME * sheet.mm, Math.max(LARGEST_NAME, depthInside(outline, roomiest) / 12));
    const points = [roomiest, ...gridOver(boundsOf(outline.outer))]
      .map((at) => ({ at, depth: depthInside(outline, at) })).filter(({ depth }) => depth > 0);
    let best: { cost: number; at: Vec2; lettering: Lettering } | undefined;
    for (const lettering of letteringsOf(name, figures, full)) {
      const { half, cost: base } = lettering;
      if (best && best.cost <= base) break;
      for (const { at, depth } of points) {
        if (depth < Math.min(...half)) continue;
        const box = { min: sub2(at, half), max: add2(at, half) };
        const covered = sumOf(near(...box.min, ...box.max), (item) => item.weight * overlap(box, item));
        const cost = base + covered / (4 * half[0] * half[1]) + ROOMINESS * (1 - depth / points[0].depth);
        if (best && cost >= best.cost) continue;
        const ring = rectangle(box.min, box.max);
        if (liesIn(outline, ring) && sheet.isClear(ring)) best = { cost, at, lettering };
      }
    }
    if (!best) continue;
    const { at, lettering: { lines, size, turned, half } } = best;
    sheet.reserve(rectangle(sub2(at, half), add2(at, half)));
    lines.forEach((words, i) => {
      const drop = size * (i ? 0.65 + FIGURES * i : 0.6) - half[turned ? 0 : 1];
      const place = add2(at, turned ? [drop, 0] : [0, -drop]);
      sheet.draw("A-AREA-IDEN", text(place, words, (i ? FIGURES * 0.85 : 1) * size, turned ? Math.PI / 2 : 0));
    });
  }
}

// One way to write a room's name. `half` is half of the box that it takes.
interface Lettering {
  readonly lines: readonly string[];
  readonly size: number;
  readonly turned: boolean;
  readonly half: Vec2;
  readonly cost: number;
}

// From the best to the poorest: large before small, level before upright, and with its figures before without.
function letteringsOf(name: string, figures: readonly string[], full: number): Lettering[] {
  const choices = [[name, ...figures], ...figures.length ? [[name]] : []];
  return SHRINKS.flatMap((share) =>
    choices.flatMap((lines, poorer) =>
      [false, true].map((turned): Lettering => {
        const size = share * full;
        const letters = Math.max(name.length, ...lines.slice(1).map(({ length }) => FIGURES * length));
        const long = (letters + 0.6) * size * LETTER_WIDTH / 2;
        const short = size * (1.2 + FIGURES * (lines.length - 1)) / 2;
        const cost = SMALLER * (1 - share) + poorer * WITHOUT_FIGURES + (turned ? UPRIGHT : 0);
        return { lines, size, turned, half: turned ? [short, long] : [long, short], cost };
      })
    )
  ).sort((a, b) => a.cost - b.cost);
}

// The middle of the box is known to be inside.
function liesIn(outline: Polygon, box: Ring): boolean {
  return !edgesOf(outline).some((edge) => entersConvex(box, edge));
}

/** The point of a room that is farthest from its walls, and of equals the nearest to the middle. */
export function roomiestPoint({ outline }: Space): Vec2 {
  const bounds = boundsOf(outline.outer);
  const middle = lerp2(bounds.min, bounds.max, 0.5);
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
