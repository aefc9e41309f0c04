import { convexHull } from "../../geometry/hull.ts";
import { boundsOf, centroidOf, type Ring, ringContains } from "../../geometry/polygon.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import { flatten, type Vec3 } from "../../geometry/vec3.ts";
import { type AirPart, isMover, isVent } from "../../model/air.ts";
import type { Building, Space } from "../../model/building.ts";
import type { Fault } from "../../model/report.ts";
import { meshesOf } from "../../solids/meshes.ts";
import type { Category, Solid } from "../../solids/solid.ts";
import { solidsOf } from "../../solids/solids.ts";
import { LETTER_WIDTH } from "../palette.ts";
import { describePart, fluesOf } from "./air.ts";
import { planBounds, type SectionPlane } from "./cut.ts";
import { partOutline } from "./duct_shapes.ts";
import { AIR_LAYERS, type LayerName } from "./layers.ts";
import { area, type Drawing, text } from "./marks.ts";
import { ROOM_NAME, tintOf } from "./rooms.ts";
import { Sheet } from "./sheet.ts";
import { placedPoints, sliceOf } from "./slice.ts";
import { storeyAt } from "./storey.ts";

/** Where a section cuts, and what it shows. */
export interface SectionOptions {
  /** The axis that runs across the picture. Without it, the way a pitched roof slopes, or else the longer. */
  readonly along?: "x" | "y";
  /** The other coordinate of the cut. Without it, the cut passes by the tallest riser. */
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
  lights: "E-LITE",
};

const STANDING_LAYERS: Partial<Record<Category, LayerName>> = { furniture: "I-FURN", obstacles: "Q-EQPM" };

const FURNISHED_SCALE = 0.15; // m for each mm of paper. In a smaller drawing, furniture is only specks.

// A cut that lies exactly in a face has no inside or outside.
const OFF_THE_GRID = 0.00037; // m

// A sheet, and how the building is seen on it.
interface SectionView {
  readonly sheet: Sheet;
  /** Gives x across the sheet, y up it, and z from the cut toward the eye, which looks north or west. */
  readonly seen: (point: Vec3) => Vec3;
  readonly depth: number;
}

/** An upright cut through a building, with the ducts near it. Its title says where it cuts. */
export function drawSection(building: Building, options: SectionOptions & SectionPlane): Drawing {
  const { along, at, depth, storeys, faults = [] } = options;
  const [across, away] = along === "x" ? [0, 1] : [1, 0];
  const { min, max } = planBounds(building);
  const seen = (p: Vec3): Vec3 => [p[across], p[2], (along === "x" ? -1 : 1) * (p[away] - at - OFF_THE_GRID)];
  const corners = (storeys?.map((level) => storeyAt(building, level)) ?? building.storeys)
    .flatMap(({ elevation, height }): Vec2[] => [[min[across], elevation], [max[across], elevation + height]]);
  const sheet = new Sheet(boundsOf(corners));
  const view = { sheet, seen, depth };
  const chosen = ({ storey }: { storey: number }): boolean => storeys?.includes(storey) ?? true;

  const solids = solidsOf(building).filter(chosen);
  const rooms = drawCut(view, solids, building.spaces);
  drawStanding(view, solids, rooms);
  drawNearAir(view, building.air.parts.filter(chosen), fluesOf(building));
  for (const [space, ring] of rooms) drawRoom(sheet, space, ring);
  for (const fault of faults.filter(chosen)) {
    if (Math.abs(seen(fault.at)[2]) < depth) sheet.fault(flatten(seen(fault.at)), fault);
  }
  return sheet.finish(`${building.name}: section at ${"xy"[away]} = ${at.toFixed(1)} m`);
}

// Draws what the plane cuts, before the outside of the building, and gives the outlines of the rooms that it opens.
function drawCut(
  { sheet, seen, depth }: SectionView,
  solids: readonly Solid[],
  all: readonly Space[],
): [Space, Ring][] {
  const spaces = new Map(all.map((space) => [space.id, space]));
  const rooms: [Space, Ring][] = [];
  for (const solid of solids) {
    const layer = CUT_LAYERS[solid.category];
    const space = solid.category === "spaces" && spaces.get(solid.owner);
    for (const mesh of layer || space ? meshesOf(solid) : []) {
      const points = placedPoints(mesh, solid.frame).map(seen);
      const rings = sliceOf(points, mesh.indices);
      const outer = solid.kind === "outside" || solid.category === "roofs";
      if (outer && points.some(([, , z]) => z < depth)) sheet.draw("A-ELEV", area(convexHull(points.map(flatten))));
      if (space) rooms.push(...rings.map((ring): [Space, Ring] => [space, ring]));
      else if (rings.length) sheet.draw(layer!, { kind: "area", rings });
    }
  }
  return rooms;
}

// What stands in the rooms that are cut is seen from the front, the farthest first.
function drawStanding(
  { sheet, seen, depth }: SectionView,
  solids: readonly Solid[],
  rooms: readonly [Space, Ring][],
): void {
  const opened = Map.groupBy(rooms, ([{ id }]) => id);
  const placeOf = ({ frame }: Solid): Vec3 => seen(frame.origin);
  const isInOpenedRoom = (solid: Solid): boolean => {
    const [x, floor] = placeOf(solid);
    return (opened.get(solid.space!) ?? []).some(([, ring]) => ringContains(ring, [x, floor + 0.1]));
  };
  const standing = solids.filter((solid) =>
    solid.category === "obstacles" ||
    solid.category === "furniture" && sheet.mm < FURNISHED_SCALE && isInOpenedRoom(solid)
  );
  for (const solid of standing.sort((a, b) => placeOf(a)[2] - placeOf(b)[2])) {
    for (const mesh of solid.shapes.flatMap((shape) => meshesOf({ ...solid, shapes: [shape], shared: undefined }))) {
      const points = placedPoints(mesh, solid.frame).map(seen);
      const behind = points.some(([, , z]) => z < 0 && z > -depth);
      if (behind) sheet.draw(STANDING_LAYERS[solid.category]!, area(convexHull(points.map(flatten))));
    }
  }
}

function drawNearAir({ sheet, seen, depth }: SectionView, parts: readonly AirPart[], flues: ReadonlySet<string>): void {
  const nearness = (part: AirPart): number => Math.max(...part.ports.map((port) => seen(port.at)[2]));
  const near = parts.filter((part) => nearness(part) > -depth && part.ports.some((port) => seen(port.at)[2] < depth));
  for (const part of near.sort((a, b) => nearness(a) - nearness(b))) {
    const outline = partOutline(part, (point) => flatten(seen(point)));
    const layer = isMover(part) ? "M-HVAC-EQPM" : AIR_LAYERS[part.system][isVent(part) ? "vent" : "duct"];
    if (outline.length) sheet.draw(layer, area(outline, { at: centroidOf(outline), lines: describePart(part, flues) }));
  }
}

function drawRoom(sheet: Sheet, { name, use, id }: Space, ring: Ring): void {
  const { min, max } = boundsOf(ring);
  const at: Vec2 = [(min[0] + max[0]) / 2, min[1] + 0.62 * (max[1] - min[1])];
  // An attic's space is a prism that reaches the ridge everywhere.
  if (use === "attic") {
    return sheet.label("A-AREA-IDEN", [text([at[0], (2 * min[1] + max[1]) / 3], name, ROOM_NAME * sheet.mm)]);
  }
  sheet.draw("A-AREA", { ...area(ring, { at, lines: [name, `${use} ${id}`] }), fill: tintOf(use) });
  const size = Math.min(
    ROOM_NAME * sheet.mm,
    0.9 * (max[0] - min[0]) / (name.length * LETTER_WIDTH),
    (max[1] - min[1]) / 3,
  );
  if (use !== "shaft") sheet.label("A-AREA-IDEN", [text(at, name, size)]);
}
