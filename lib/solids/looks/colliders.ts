import { IDENTITY } from "../../geometry/frame.ts";
import { convexHull } from "../../geometry/hull.ts";
import { polygonOf, turnedRectangle } from "../../geometry/polygon.ts";
import { direction2, distance2, lerp2 } from "../../geometry/vec2.ts";
import { along3, flatten, lift, UP } from "../../geometry/vec3.ts";
import type { Slab, Stair } from "../../model/fabric.ts";
import { outlineOf } from "../profiles.ts";
import { railingsOf } from "../railings.ts";
import { block } from "../shapes.ts";
import type { Cut, Shape } from "../solid.ts";
import { boundsOfShapes } from "./obstructions.ts";
import { addition, type Piece, type SceneCategory } from "./piece.ts";

/** The material of collision meshes, which shows nothing. */
export const COLLIDER = "collider";

/** What stands in for each category: its plain shapes, or one box. Nobody bumps into the others. */
const STAND_INS: Partial<Record<Piece["category"], "shapes" | "box">> = {
  walls: "shapes",
  slabs: "shapes",
  ceilings: "shapes",
  roofs: "shapes",
  frame: "shapes",
  stairs: "shapes",
  obstacles: "shapes",
  site: "shapes",
  doors: "box",
  furniture: "box",
  equipment: "box",
  ducts: "box",
};

/**
 * The simple shape that a game collides with in place of a piece. A flight is a ramp, and of the cuts only `passages`
 * are kept, so that windows and duct holes are closed.
 */
export function colliderOf(piece: Piece, passages: ReadonlySet<string>): Piece[] {
  const standIn = STAND_INS[piece.category];
  if (!standIn || piece.kind === "railing" || piece.kind === "door") return [];
  const plain = standIn === "box" && piece.kind !== "flexible"
    ? [boxAround(piece.shapes)]
    : piece.shapes.map((shape) => piece.kind === "flight" ? rampOver(shape) : shape);
  const shapes = plain.map((shape) => ({ ...shape, material: COLLIDER }));
  const cuts: Cut[] = piece.cuts.filter(({ id }) => passages.has(id));
  const host = piece.host ?? piece.category as SceneCategory;
  const shared = piece.shared && `${COLLIDER} ${piece.shared}`;
  return [{ ...addition(piece, ["collision", host, "Collider"], piece.frame, shapes, shared), cuts }];
}

/** The railings of a stair or a deck as closed panels. */
export function railingCollider(host: Stair | Slab): Piece[] {
  const { style: { height, handrail }, lines } = railingsOf(host);
  const shapes = lines.flatMap((line) =>
    line.slice(1).flatMap((to, i): Shape[] => {
      const from = line[i];
      const [a, b] = [flatten(from), flatten(to)];
      if (distance2(a, b) < handrail) return [];
      const foot = turnedRectangle(lerp2(a, b, 0.5), direction2(a, b), distance2(a, b), handrail)
        .map((at) => lift(at, distance2(at, a) < distance2(at, b) ? from[2] : to[2]));
      return [{
        kind: "loft",
        rings: [foot, foot.map((at) => along3(at, UP, height))],
        smooth: false,
        material: COLLIDER,
      }];
    })
  );
  const owner = { id: `${host.id}/railings`, storey: host.storey };
  const category = "flights" in host ? "stairs" : "slabs";
  return shapes.length ? [addition(owner, ["collision", category, "Collider"], IDENTITY, shapes)] : [];
}

// The ramp lies on the nosings, and runs on down to the floor before the first of them.
function rampOver(flight: Shape): Shape {
  if (flight.kind !== "extrusion") return flight;
  const side = outlineOf(flight.profile).outer;
  const going = Math.min(...side.filter(([along, up]) => along > 0 && up > 0).map(([along]) => along));
  const polygon = polygonOf(convexHull([...side, [-going, 0]]));
  return { ...flight, profile: { kind: "polygon", polygon } };
}

function boxAround(shapes: readonly Shape[]): Shape {
  const { min, max } = boundsOfShapes(shapes);
  return block(min, max, COLLIDER);
}
