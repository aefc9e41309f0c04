import { IDENTITY } from "../../geometry/frame.ts";
import { contains, edgesOf, polygonOf, type Ring, type Segment, turnedRectangle } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { along2, direction2, distance2, dot2, left2, length2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { lift, type Vec3 } from "../../geometry/vec3.ts";
import type { Building, Storey } from "../../model/building.ts";
import type { RoofPlane } from "../../model/fabric.ts";
import { bar, prism } from "../shapes.ts";
import type { Profile, Shape } from "../solid.ts";
import type { Obstructions, TrimObstacle } from "./obstructions.ts";
import { GRADE } from "./entrances.ts";
import { addition, type Piece } from "./piece.ts";

// In metres.
const FASCIA = { thickness: 0.022, below: 0.04 } as const;
const GUTTER = { width: 0.12, depth: 0.08, wall: 0.006, below: 0.05 } as const;
const PIPE = { diameter: 0.075, fromWall: 0.06, clear: 0.1, shortestEaves: 1.5 } as const;
const FROM_CORNER = [0.25, 0.5, 0.9, 1.4, 2.2, 3]; // The places that a downpipe tries, in turn.
const HOPPER = { width: 0.3, height: 0.22, shortestWall: 8 } as const;
const FROM_DOOR = 0.7;
const REVEAL = 0.18;
const PROBE = 0.01;

const ROUND: Profile = { kind: "circle", diameter: PIPE.diameter };

/** Boards along the free edges of pitched roofs, a gutter at their eaves, and downpipes from any roof to the ground. */
export function rainwaterOf(building: Building, ground: Storey, obstructions: Obstructions): Piece[] {
  const { roofs, storeys } = building;
  const walls = edgesOf(ground.outline);
  const pieces = roofs.map((roof) => {
    const shapes = freeEdges(roof, roofs, storeys).flatMap((edge) => [
      fasciaShape(roof, edge),
      ...isEaves(roof, edge) ? gutterShapes(roof, edge, ground, obstructions) : [],
    ]);
    return addition(roof, ["trim", "roofs", "Eaves"], IDENTITY, shapes);
  });
  if (!roofs.length) {
    const shapes = walls.flatMap((wall) => hopperShapes(wall, storeys, obstructions));
    pieces.push(addition({ id: ground.id, storey: ground.level }, ["trim", "walls", "Downpipes"], IDENTITY, shapes));
  }
  return pieces.filter(({ shapes }) => shapes.length);
}

function undersideAt({ height, slope }: RoofPlane, at: Vec2): number {
  return height + dot2(slope, at);
}

function outwardOf([from, to]: Segment): Vec2 {
  return scale2(left2(direction2(from, to)), -1);
}

/**
 * The edges of a roof plane that neither another plane nor a wall continues. They stop short of an inner corner, where
 * two would cross.
 */
function freeEdges(roof: RoofPlane, roofs: readonly RoofPlane[], storeys: readonly Storey[]): Segment[] {
  const outlines = [
    ...roofs.filter(({ storey }) => storey === roof.storey),
    ...storeys.filter(({ level }) => level === roof.storey + 1),
  ];
  const isRoofed = (at: Vec2): boolean => outlines.some(({ outline }) => contains(outline, at));
  return edgesOf(roof.outline).flatMap((edge): Segment[] => {
    const [from, to] = edge;
    const outward = outwardOf(edge);
    const along = direction2(from, to);
    if (isRoofed(along2(lerp2(from, to, 0.5), outward, PROBE))) return [];
    const setback = (end: Vec2, sign: number): number =>
      isRoofed(along2(along2(end, outward, PROBE), along, sign * PROBE))
        ? FASCIA.thickness + (isEaves(roof, edge) ? GUTTER.width : 0)
        : 0;
    const start = setback(from, -1);
    const end = distance2(from, to) - setback(to, 1);
    return end - start > PROBE ? [[along2(from, along, start), along2(from, along, end)]] : [];
  });
}

function isEaves({ slope }: RoofPlane, edge: Segment): boolean {
  return dot2(slope, outwardOf(edge)) < -0.9999 * length2(slope);
}

function fasciaShape(roof: RoofPlane, edge: Segment): Shape {
  const outward = outwardOf(edge);
  const rings = edge.map((at): Vec3[] => {
    const outer = along2(at, outward, FASCIA.thickness);
    const bottom = undersideAt(roof, at) - FASCIA.below;
    const top = undersideAt(roof, at) + roof.thickness;
    return [lift(outer, bottom), lift(at, bottom), lift(at, top), lift(outer, top)];
  });
  return { kind: "loft", rings, smooth: false, material: "paint" };
}

function gutterShapes(roof: RoofPlane, edge: Segment, ground: Storey, obstructions: Obstructions): Shape[] {
  const outward = outwardOf(edge);
  const [from, to] = edge.map((at) => along2(at, outward, FASCIA.thickness + GUTTER.width / 2));
  const bottom = undersideAt(roof, edge[0]) + roof.thickness - GUTTER.below - GUTTER.depth;
  const along = direction2(from, to);
  const length = distance2(from, to);
  if (
    obstructions(turnedRectangle(lerp2(from, to, 0.5), along, length, GUTTER.width), bottom, bottom + GUTTER.depth)
      .length
  ) {
    return [];
  }
  const side = (inset: number): Ring => {
    const x = GUTTER.width / 2 - inset;
    return [[-x, GUTTER.depth], [-x, GUTTER.depth / 2], [-x / 2, inset], [x / 2, inset], [x, GUTTER.depth / 2], [
      x,
      GUTTER.depth,
    ]];
  };
  const polygon = polygonOf([...side(0), ...side(GUTTER.wall).toReversed()]);
  const trough = bar(lift(from, bottom), lift(to, bottom), { kind: "polygon", polygon }, "steel");
  if (length < PIPE.shortestEaves) return [trough];
  const walls = edgesOf(ground.outline);
  const inward = scale2(outward, -1);
  // A pipe leaves the gutter near its end, slants back under the eaves, and runs down the wall.
  for (const distance of FROM_CORNER.map((by) => by + GUTTER.width).filter((by) => by < length / 2)) {
    const outlet = along2(from, along, distance);
    const back = rayLength(outlet, inward, walls) - PIPE.fromWall;
    if (!(back < 2) || back < 0 || contains(ground.outline, outlet)) continue;
    const foot = along2(outlet, inward, back);
    const knee = bottom - 0.1 - back / 2;
    const way = turnedRectangle(lerp2(outlet, foot, 0.5), inward, back + PIPE.diameter, PIPE.diameter);
    if (obstructions(way, knee - PIPE.diameter, bottom).length || !isClear(foot, inward, bottom, obstructions)) {
      continue;
    }
    const slant = bar(lift(outlet, bottom - PIPE.diameter / 3), lift(foot, knee), ROUND, "steel");
    const thicker = { kind: "circle", diameter: 1.1 * PIPE.diameter } as const;
    const spigot = bar(lift(outlet, bottom - PIPE.diameter), lift(outlet, bottom + GUTTER.wall / 2), thicker, "steel");
    return [trough, spigot, slant, bar(lift(foot, GRADE), lift(foot, knee + PIPE.diameter / 2), thicker, "steel")];
  }
  return [trough];
}

// A flat roof drains through its parapet into a hopper, at the top of the storeys that rise straight from this wall.
function hopperShapes(wall: Segment, storeys: readonly Storey[], obstructions: Obstructions): Shape[] {
  if (distance2(...wall) < HOPPER.shortestWall) return [];
  const along = direction2(...wall);
  const inward = left2(along);
  for (const distance of FROM_CORNER) {
    const face = along2(wall[0], along, distance);
    const foot = along2(face, inward, -PIPE.fromWall);
    const floors = storeys.filter(({ kind }) => kind === "floor");
    const setBack = floors.findIndex(({ outline }) =>
      !contains(outline, along2(face, inward, PROBE)) || contains(outline, foot)
    );
    const last = floors.at(setBack < 0 ? -1 : setBack - 1);
    if (!last || setBack === 0) continue;
    const top = last.elevation + last.height;
    if (!isClear(foot, inward, top + HOPPER.height, obstructions)) continue;
    const hopper = polygonOf(turnedRectangle(foot, along, HOPPER.width, 2 * PIPE.fromWall));
    return [prism(hopper, top, HOPPER.height, "steel"), bar(lift(foot, GRADE), lift(foot, top), ROUND, "steel")];
  }
  return [];
}

/** Whether a downpipe passes no window, louvre or equipment, and keeps off the canopy and the steps of any door. */
function isClear(foot: Vec2, inward: Vec2, top: number, obstructions: Obstructions): boolean {
  // Windows lie deep in the wall, so it looks that far.
  const reach = PIPE.fromWall + REVEAL;
  const middle = along2(foot, inward, (reach - PIPE.clear) / 2);
  const within = (width: number): TrimObstacle[] =>
    obstructions(turnedRectangle(middle, inward, reach + PIPE.clear, width), GRADE, top);
  return !within(HOPPER.width).length && !within(2 * FROM_DOOR).some(({ solid }) => solid.category === "doors");
}
