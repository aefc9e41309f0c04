import { intersectionOf } from "../../geometry/booleans.ts";
import { type Bounds3, boundsOver } from "../../geometry/bounds3.ts";
import { meshBounds, MeshIndex, planPoints } from "../../geometry/faces.ts";
import { convexHull } from "../../geometry/hull.ts";
import {
  areaOf,
  boundsMeet,
  boundsOf,
  contains,
  depthInside,
  type Polygon,
  polygonOf,
} from "../../geometry/polygon.ts";
import { add2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import type { ImportNote } from "../../model/source.ts";
import type { DrawnElement, DrawnSpace, IfcDrawing } from "./drawing.ts";
import { type Floor, floorsOf, type FoundRoom, middleOf, type Upright } from "./floors.ts";
import { useOfNames } from "./room_names.ts";
import { shadowOf, wallShadowOf } from "./shadows.ts";

const LOWEST_ROOM = 1; // m
const OVER_EYES = 1.8; // m
const OFF_RIDGE: Vec2 = [0.1, 0.04]; // m, along neither a ridge nor a hip.
const BOUNDING = 0.6; // m from a room within which an element bounds it.

/** The floors of a drawing that is in the building's frame, with their rooms. */
export function floorsOfDrawing(drawing: IfcDrawing, covers: MeshIndex<DrawnElement>, dropped: ImportNote[]): Floor[] {
  const indoors = drawing.spaces.filter(({ name, names, external }) => {
    const isOut = external || useOfNames(names) === "outdoors";
    if (isOut) dropped.push({ what: name, reason: "It is out of doors." });
    return !isOut;
  });
  const spaces = indoors.filter(({ bodies }) => bodies.length).flatMap((space): FoundRoom[] => {
    const { min: [, , bottom], max: [, , top] } = meshBounds(space.bodies);
    const plan = top - bottom < LOWEST_ROOM ? [] : shadowOf(space.bodies).filter(({ outer }) => outer.length > 2);
    if (!plan.length) dropped.push({ what: space.name, reason: "It is too low to be a room." });
    return plan.map((outline) => ({ space, outline, bottom, top }));
  });
  const hasPanels = drawing.elements.some(({ kind }) => kind === "panel");
  const walls = drawing.elements.filter(({ kind, fills }) =>
    kind === "wall" || kind === "panel" || (hasPanels && kind === "member") ||
    (!fills && (kind === "door" || kind === "window"))
  ).flatMap(({ kind, bodies }) =>
    (kind === "wall" ? bodies : [joined(bodies)]).flatMap((body): Upright[] => {
      const { min: [x0, y0, bottom], max: [x1, y1, top] } = meshBounds([body]);
      // Rafters and the stringers of stairs are members too.
      if (kind === "member" && Math.max(x1 - x0, y1 - y0) > BOUNDING) return [];
      const plan = kind === "wall" ? wallShadowOf(body) : hullOf([body]);
      return plan.map((outline) => ({ outline, bottom, top }));
    })
  );
  const lowest = Math.min(...spaces.map(({ bottom }) => bottom));
  const roofed = spaces.filter((room) => {
    const isOut = room.bottom > lowest + OVER_EYES && isInTheOpen(room, walls, covers);
    if (isOut) dropped.push({ what: room.space!.name, reason: "It stands on the roof, with no wall around it." });
    return !isOut;
  });
  const floors = floorsOf(roofed, walls, covers, dropped);
  return withShapeless(floors, indoors.filter(({ bodies }) => !bodies.length), drawing.elements, dropped);
}

function isInTheOpen(
  { outline, bottom }: Upright,
  walls: readonly Upright[],
  covers: MeshIndex<DrawnElement>,
): boolean {
  // A plumb line through the very middle may slip between the two planes that meet in a ridge.
  const middle = middleOf(outline);
  const isCovered = [middle, add2(middle, OFF_RIDGE)].some((at) => covers.above(at, bottom + OVER_EYES).length);
  if (!walls.length || isCovered) return false;
  const bounds = boundsOf(outline.outer);
  return !walls.some((wall) =>
    wall.top > bottom + OVER_EYES && boundsMeet(bounds, boundsOf(wall.outline.outer), BOUNDING)
  );
}

/** The elements that stand in each room, and the share of the room that stairs fill. */
export function contentsFinder(
  elements: readonly DrawnElement[],
): (room: Upright) => { contents: DrawnElement[]; stairs: DrawnElement[]; stair: number } {
  const index = new MeshIndex(elements.filter(({ kind }) => ["furniture", "service", "other", "stair"].includes(kind)));
  const plans = new Map<DrawnElement, Polygon[]>();
  const planOf = (stair: DrawnElement): Polygon[] =>
    plans.get(stair) ?? plans.set(stair, hullOf(stair.bodies)).get(stair)!;
  return ({ outline, bottom }) => {
    const { min, max } = boundsOf(outline.outer);
    const near = index.near(min[0], min[1], max[0], max[1]);
    const contents = near.filter(({ item, bounds }) =>
      item.kind !== "stair" && bounds.min[2] > bottom - 0.3 && bounds.min[2] < bottom + 1.5 &&
      contains(outline, planMiddle(bounds))
    ).map(({ item }) => item);
    const flights = near.filter(({ item, bounds }) =>
      item.kind === "stair" && bounds.min[2] < bottom + 1.5 && bounds.max[2] > bottom - 0.7
    ).map(({ item }) => item);
    const covered = (some: readonly DrawnElement[]): number =>
      some.length ? sumOf(intersectionOf([outline], some.flatMap(planOf)), areaOf) : 0;
    return {
      contents,
      stairs: flights.filter((each) => covered([each]) > 0.05),
      stair: covered(flights) / areaOf(outline),
    };
  };
}

/** The middle of a box, in plan. */
export function planMiddle(bounds: Bounds3): Vec2 {
  return [(bounds.min[0] + bounds.max[0]) / 2, (bounds.min[1] + bounds.max[1]) / 2];
}

function hullOf(bodies: DrawnElement["bodies"]): Polygon[] {
  const hull = convexHull(planPoints(bodies));
  return hull.length > 2 ? [polygonOf(hull)] : [];
}

// Only its vertices are used.
function joined(bodies: DrawnElement["bodies"]): DrawnElement["bodies"][number] {
  return { positions: bodies.flatMap(({ positions }) => positions), indices: [] };
}

/** Gives each space that has no shape to the unnamed room that its contents, boundaries or placement point to. */
function withShapeless(
  floors: readonly Floor[],
  spaces: readonly DrawnSpace[],
  elements: readonly DrawnElement[],
  dropped: ImportNote[],
): Floor[] {
  const byId = new Map(spaces.length ? elements.map((element) => [element.id, element]) : []);
  const unnamed = new Set(floors.flatMap(({ rooms }) => rooms.filter(({ space }) => !space)));
  const named = new Map<FoundRoom, FoundRoom>();
  for (const space of spaces) {
    const { elements: ids, at } = space.clues;
    const boxes = ids.flatMap((id) => byId.has(id) ? [meshBounds(byId.get(id)!.bodies)] : []);
    if (!boxes.length && at.length) boxes.push(boundsOver([[at[0], at[1]]], at[2], at[2] + LOWEST_ROOM));
    const score = ({ outline, bottom, top }: FoundRoom): number =>
      sumOf(boxes.filter((box) => box.min[2] < top && box.max[2] > bottom), (box) => {
        const depth = depthInside(outline, planMiddle(box));
        return depth >= 0 ? 2 : depth > -BOUNDING ? 1 : 0;
      });
    const room = cheapest(unnamed, (each) => -score(each));
    if (room && score(room) > 0) {
      unnamed.delete(room);
      named.set(room, { ...room, space });
    } else dropped.push({ what: space.name, reason: "It has no shape, and nothing shows which room it is." });
  }
  return floors.map((floor) => ({ ...floor, rooms: floor.rooms.map((room) => named.get(room) ?? room) }));
}
