import { clipHalf } from "../geometry/convex.ts";
import type { Frame } from "../geometry/frame.ts";
import { boundsOf, polygonOf, type Ring } from "../geometry/polygon.ts";
import { along2, direction2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { lift, UP } from "../geometry/vec3.ts";
import type { Opening, Wall, WallRectangle } from "../model/fabric.ts";
import { block, elevationFrame, extrusion, keyOf, labelOf, OVERCUT, prism } from "./shapes.ts";
import type { Cut, Shape, Solid } from "./solid.ts";

const PLASTER = 0.02; // m of an outside wall, on its inner face.
const PLASTERED = ["brick", "siding"];
const LINING = 0.03, LEAF = 0.04, HANDLE_HEIGHT = 1.0; // m
const WINDOW_FRAME = 0.05, WINDOW_DEPTH = 0.08, GLASS = 0.02, WIDEST_PANE = 1.1; // m

/** The frame of a wall: at the foot of `from`, with x along the wall and y to its left. */
function wallFrame(wall: Wall): Frame {
  return { origin: lift(wall.from, wall.base), x: lift(direction2(wall.from, wall.to), 0), z: UP };
}

/** A wall's plan shape in its own frame. */
function wallPlan({ from, to, outline }: Wall): Ring {
  const along = direction2(from, to), cos = along[0], sin = along[1];
  return outline.map((point): Vec2 => {
    const x = point[0] - from[0], y = point[1] - from[1];
    return [x * cos + y * sin, y * cos - x * sin];
  });
}

/** A wall as seen from its right, between two distances from `from`, before anything is cut from it. */
export function wallElevation({ top, height }: Wall, start: number, end: number): Ring {
  if (!top) return [[start, 0], [end, 0], [end, height], [start, height]];
  const heightAt = (u: number): number => {
    const next = top.findIndex(([distance]) => distance >= u);
    if (next <= 0) return top.at(next)![1];
    const [a, b] = [top[next - 1], top[next]];
    return a[1] + (b[1] - a[1]) * (u - a[0]) / (b[0] - a[0]);
  };
  const between = top.filter(([u]) => u > start + 1e-6 && u < end - 1e-6);
  const skyline: Vec2[] = [[start, heightAt(start)], ...between, [end, heightAt(end)]];
  return [[start, 0], [end, 0], ...skyline.filter(([u, z]) => z > 1e-6 || (u > start && u < end)).reverse()];
}

/** A wall, with the openings and holes that pass through it. */
export function wallSolid(wall: Wall, voids: readonly (WallRectangle & { readonly id: string })[]): Solid {
  const { id, kind, storey, material } = wall, plan = wallPlan(wall), { min, max } = boundsOf(plan);
  const thickness = max[1] - min[1];
  const shapes: Shape[] = [];
  if (wall.top) {
    const polygon = polygonOf(wallElevation(wall, min[0], max[0]));
    shapes.push(extrusion(elevationFrame([0, max[1], 0]), { kind: "polygon", polygon }, thickness, material));
  } else if (kind === "outside" && wall.left && PLASTERED.includes(material)) {
    const face = max[1] - PLASTER;
    shapes.push(prism(polygonOf(clipHalf(plan, [0, 1], face)), 0, wall.height, material));
    shapes.push(prism(polygonOf(clipHalf(plan, [0, -1], -face)), 0, wall.height, "plaster"));
  } else shapes.push(prism(polygonOf(plan), 0, wall.height, material));
  const cuts = voids.map(({ id, offset, width, sill, height }): Cut => {
    const frame = elevationFrame([offset, max[1] + OVERCUT, sill + height / 2]);
    return { id, shape: extrusion(frame, { kind: "rectangle", width, height }, thickness + 2 * OVERCUT, material) };
  });
  const name = kind === "parapet" ? "Parapet" : `${labelOf(kind)} wall`;
  return { id, owner: id, category: "walls", kind, name, storey, frame: wallFrame(wall), shapes, cuts };
}

/** A closed door or a window, wholly inside its opening. A door opens toward +y of its frame. */
export function fillingSolid(opening: Opening, wall: Wall): Solid {
  const { id, kind, width, height, swing } = opening, along = direction2(wall.from, wall.to);
  const turned = swing?.into === "right";
  const origin = lift(along2(wall.from, along, opening.offset), wall.base + opening.sill);
  const frame = { origin, x: lift(scale2(along, turned ? -1 : 1), 0), z: UP };
  const common = { id, owner: id, kind, name: labelOf(kind), storey: wall.storey, frame, cuts: [] };
  if (kind === "window") {
    const shapes = windowShapes(width, height, Math.min(WINDOW_DEPTH, wall.thickness));
    return { ...common, category: "windows", shapes, shared: keyOf("window", [width, height, wall.thickness]) };
  }
  const hinge = swing?.hinge === "both" ? 0 : (swing?.hinge === "to") === turned ? -1 : 1;
  const glazed = hinge === 0 && wall.kind === "outside";
  const shapes = doorShapes(width, height, wall.thickness, hinge, glazed);
  const shared = keyOf(glazed ? "glazed door" : "door", [width, height, wall.thickness, hinge]);
  return { ...common, category: "doors", shapes, shared };
}

/** `hinge` is the sign of x at the hinged side, or 0 for a double door. */
function doorShapes(width: number, height: number, thickness: number, hinge: number, glazed: boolean): Shape[] {
  const x = width / 2, y = thickness / 2, clear = x - LINING, head = height - LINING, trim = glazed ? "steel" : "paint";
  const shapes = [
    block([-x, -y, 0], [-clear, y, head], trim),
    block([clear, -y, 0], [x, y, head], trim),
    block([-x, -y, head], [x, y, height], trim),
  ];
  const leaves = hinge ? [[hinge * clear, -hinge * clear]] : [[-clear, -0.003], [clear, 0.003]];
  const level = Math.min(HANDLE_HEIGHT, height / 2), reach = Math.min(y, 0.06);
  for (const [hinged, free] of leaves) {
    const back = Math.sign(hinged - free);
    shapes.push(block([hinged, -LEAF / 2, 0], [free, LEAF / 2, head], glazed ? "glass" : "wood"));
    shapes.push(block([free + back * 0.05, -reach, level], [free + back * 0.17, reach, level + 0.025], "metal"));
  }
  return shapes;
}

function windowShapes(width: number, height: number, depth: number): Shape[] {
  const border = Math.min(WINDOW_FRAME, width / 4, height / 4), panes = Math.ceil(width / WIDEST_PANE);
  const x = width / 2, y = depth / 2, pitch = (width - border) / panes;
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
