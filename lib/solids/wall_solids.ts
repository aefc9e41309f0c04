import { clipHalf } from "../geometry/convex.ts";
import type { Frame } from "../geometry/frame.ts";
import { boundsOf, polygonOf, type Ring } from "../geometry/polygon.ts";
import { along2, direction2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { lift, UP } from "../geometry/vec3.ts";
import type { MaterialName, Opening, Wall, WallRectangle } from "../model/fabric.ts";
import { doorOf, leavesOf, liningShapes } from "./door_shapes.ts";
import { block, elevationFrame, extrusion, keyOf, labelOf, OVERCUT, prism } from "./shapes.ts";
import type { Cut, Shape, Solid } from "./solid.ts";

/** A part of a wall's thickness, in the wall's own frame. */
export interface WallLayer {
  readonly plan: Ring;
  readonly material: MaterialName;
}

/** How deep the frame of a window is, in metres. It stands in the middle of its wall. */
export const WINDOW_DEPTH = 0.08;

const PLASTERED = ["brick", "siding"];
const WINDOW_FRAME = 0.05; // m
const GLASS = 0.02; // m
const WIDEST_PANE = 1.1; // m

/** The frame of a wall: at the foot of `from`, with x along the wall and y to its left. */
function wallFrame(wall: Wall): Frame {
  return { origin: lift(wall.from, wall.base), x: lift(direction2(wall.from, wall.to), 0), z: UP };
}

/** A wall's plan shape in its own frame. */
function wallPlan({ from, to, outline }: Wall): Ring {
  const along = direction2(from, to);
  const cos = along[0];
  const sin = along[1];
  return outline.map((point): Vec2 => {
    const x = point[0] - from[0];
    const y = point[1] - from[1];
    return [x * cos + y * sin, y * cos - x * sin];
  });
}

/** A wall as seen from its right, between two distances from `from`, before anything is cut from it. */
export function wallElevation(wall: Wall, start: number, end: number): Ring {
  const { top, height } = wall;
  if (!top) return [[start, 0], [end, 0], [end, height], [start, height]];
  const between = top.filter(([u]) => u > start + 1e-6 && u < end - 1e-6);
  const skyline: Vec2[] = [[start, wallHeightAt(wall, start)], ...between, [end, wallHeightAt(wall, end)]];
  return [[start, 0], [end, 0], ...skyline.filter(([u, z]) => z > 1e-6 || (u > start && u < end)).reverse()];
}

/** How high a wall is at a distance from `from`. */
export function wallHeightAt({ top, height }: Wall, u: number): number {
  if (!top) return height;
  const next = top.findIndex(([distance]) => distance >= u);
  if (next <= 0) return top.at(next)![1];
  const [a, b] = [top[next - 1], top[next]];
  return a[1] + (b[1] - a[1]) * (u - a[0]) / (b[0] - a[0]);
}

/** A wall in plan. A lining takes its left half, up to the middle of its windows, and so covers their inner reveals. */
export function wallLayers(wall: Wall, lining: MaterialName | undefined): WallLayer[] {
  const plan = wallPlan(wall);
  if (!lining || lining === wall.material) return [{ plan, material: wall.material }];
  return [
    { plan: clipHalf(plan, [0, 1], 0), material: wall.material },
    { plan: clipHalf(plan, [0, -1], 0), material: lining },
  ].filter((layer) => layer.plan.length);
}

/** The part of a wall with a sloping top that stands over a rectangle of its plan. */
export function gableShape(wall: Wall, min: Vec2, max: Vec2, material: MaterialName): Shape {
  const polygon = polygonOf(wallElevation(wall, min[0], max[0]));
  return extrusion(elevationFrame([0, max[1], 0]), { kind: "polygon", polygon }, max[1] - min[1], material);
}

/** A wall, with the openings and holes that pass through it. */
export function wallSolid(wall: Wall, voids: readonly (WallRectangle & { readonly id: string })[]): Solid {
  const { id, kind, storey, material } = wall;
  const layers = wallLayers(
    wall,
    kind === "outside" && wall.left && PLASTERED.includes(material) ? "plaster" : undefined,
  );
  const { min, max } = boundsOf(layers.length > 1 ? wallPlan(wall) : layers[0].plan);
  const thickness = max[1] - min[1];
  const shapes = layers.map(({ plan, material }) => {
    if (!wall.top) return prism(polygonOf(plan), 0, wall.height, material);
    const { min, max } = boundsOf(plan);
    return gableShape(wall, min, max, material);
  });
  const cuts = voids.map(({ id, offset, width, sill, height }): Cut => {
    const frame = elevationFrame([offset, max[1] + OVERCUT, sill + height / 2]);
    return { id, shape: extrusion(frame, { kind: "rectangle", width, height }, thickness + 2 * OVERCUT, material) };
  });
  const name = kind === "parapet" ? "Parapet" : `${labelOf(kind)} wall`;
  return { id, owner: id, category: "walls", kind, name, storey, frame: wallFrame(wall), shapes, cuts };
}

/** The frame at the middle of an opening's sill, with x along its wall. A door opens toward +y. */
export function openingFrame({ offset, sill, swing }: Opening, { from, to, base }: Wall): Frame {
  const along = direction2(from, to);
  const origin = lift(along2(from, along, offset), base + sill);
  return { origin, x: lift(scale2(along, swing?.into === "right" ? -1 : 1), 0), z: UP };
}

/** A closed door or a window, wholly inside its opening. */
export function fillingSolid(opening: Opening, wall: Wall): Solid {
  const { id, kind, width, height } = opening;
  const frame = openingFrame(opening, wall);
  const common = { id, owner: id, kind, name: labelOf(kind), storey: wall.storey, frame, cuts: [] };
  if (kind === "window") {
    const shapes = windowShapes(width, height, Math.min(WINDOW_DEPTH, wall.thickness));
    return { ...common, category: "windows", shapes, shared: keyOf("window", [width, height, wall.thickness]) };
  }
  const door = doorOf(opening, wall);
  const shapes = liningShapes(door);
  for (const leaf of leavesOf(door)) shapes.push(...leaf.shapes);
  const shared = keyOf(`${door.style} door that ${door.motion}`, [width, height, wall.thickness, door.hinge]);
  return { ...common, category: "doors", shapes, shared };
}

function windowShapes(width: number, height: number, depth: number): Shape[] {
  const border = Math.min(WINDOW_FRAME, width / 4, height / 4);
  const panes = Math.ceil(width / WIDEST_PANE);
  const x = width / 2;
  const y = depth / 2;
  const pitch = (width - border) / panes;
  const shapes = [
    block([-x, -y, 0], [x, y, border], "paint"),
    block([-x, -y, height - border], [x, y, height], "paint"),
    block([border - x, -GLASS / 2, border], [x - border, GLASS / 2, height - border], "glass"),
  ];
  for (let i = 0; i <= panes; i++) {
    shapes.push(block([i * pitch - x, -y, border], [i * pitch - x + border, y, height - border], "paint"));
  }
  return shapes;
}
