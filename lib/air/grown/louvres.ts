import { contains, edgesOf, type Polygon } from "../../geometry/polygon.ts";
import { rayLength } from "../../geometry/segments.ts";
import { along2, angle2, dot2, left2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { along3, flatten, type Vec3 } from "../../geometry/vec3.ts";
import type { Network, Port, Vent } from "../../model/air.ts";

const OUTDOOR_RIM = 0.045; // m by which a louvre or a cowl reaches past its duct on each side
const LOUVRE_THICKNESS = 0.06; // m
const COWL_HEIGHT = 0.2; // m

/** The vent outdoors that has a given port: a cowl on an upright duct, or a louvre on a level one. */
export function louvreOn(id: string, port: Port, { id: network, system }: Network, storey: number): Vent {
  const { at, direction, across, section } = port;
  const upright = Math.abs(direction[2]) > 0.5;
  const depth = upright ? COWL_HEIGHT : LOUVRE_THICKNESS;
  const [width, height] = [section.width, section.height].map((side) => side + 2 * OUTDOOR_RIM);
  const size: Vec3 = upright ? [width, height, depth] : [depth, width, height];
  const body = {
    centre: along3(at, direction, -depth / 2),
    size,
    angle: angle2(flatten(upright ? across : direction)),
  };
  const mount = upright ? "roof" : "wall";
  return { id, kind: "vent", storey, network, system, ports: [port], style: "louvre", mount, body };
}

/** Where a level duct has left a building. */
export interface Exit {
  /** From its start to where a louvre on it is clear of the wall. */
  readonly distance: number;
  /** From its start to where it first meets the outline. */
  readonly nearest: number;
  /** Whether the air beyond the louvre is open, and not another wing. */
  readonly open: boolean;
}

/** Follows a duct of some width from a point inside an outline to the outdoors. */
export function exitAlong(outline: Polygon, from: Vec2, direction: Vec2, width: number): Exit {
  const half = width / 2 + OUTDOOR_RIM;
  const side = left2(direction);
  const edges = edgesOf(outline);
  const starts = [along2(from, side, -half), from, along2(from, side, half)];
  const distances = starts.map((start) => rayLength(start, direction, edges));
  const sides = Math.max(...distances);
  let distance = sides;
  // A corner of the wall may stand out between those lines.
  for (const edge of edges) {
    const corner = sub2(edge[0], from);
    const ahead = dot2(corner, direction);
    if (Math.abs(dot2(corner, side)) < half && ahead < sides + 2 * half) distance = Math.max(distance, ahead);
  }
  const open = starts.every((start) => !contains(outline, along2(start, direction, distance + 3 * LOUVRE_THICKNESS)));
  return { distance, nearest: Math.min(...distances), open };
}
