import { type Frame, IDENTITY, uprightFrame } from "../geometry/frame.ts";
import { type Polygon, polygonOf, rectangle, type Ring } from "../geometry/polygon.ts";
import { dot2, heading2, type Vec2 } from "../geometry/vec2.ts";
import { cross3, distance3, flatten, lift, unit3, UP } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import type { Hatch, Light, Member, PlateHole, RoofPlane, Slab } from "../model/fabric.ts";
import {
  directionIn,
  EAST,
  extrusion,
  frameAlong,
  keyOf,
  labelOf,
  OVERCUT,
  pointIn,
  prism,
  upright,
} from "./shapes.ts";
import { loftLadderShapes } from "./loft_ladder.ts";
import type { Cut, Extrusion, Solid } from "./solid.ts";

const LINING = 0.02; // m of a roof's thickness.
const HATCH_FRAME = 0.04; // m

/** The air of a space, from its floor to its ceiling. */
export function spaceSolid({ id, use, name, storey, outline, height, step = 0 }: Space, elevation: number): Solid {
  const frame = uprightFrame([0, 0, elevation], 0);
  const shapes = [prism(outline, step, height - step, "glass")];
  return { id, owner: id, category: "spaces", kind: use, name, storey, frame, shapes, cuts: [] };
}

/** A floor, a flat roof, a deck or a ceiling, with its duct holes. */
export function slabSolid(slab: Slab, holes: readonly PlateHole[]): Solid {
  const { id, kind, storey, space, thickness, material } = slab;
  const ceiling = kind === "ceiling";
  return {
    id,
    owner: id,
    category: ceiling ? "ceilings" : "slabs",
    kind,
    name: ceiling || kind === "deck" ? labelOf(kind) : `${labelOf(kind)} slab`,
    storey,
    space: ceiling ? space : undefined,
    frame: uprightFrame([0, 0, slab.top - thickness], 0),
    shapes: [prism(slab.outline, 0, thickness, material)],
    cuts: holes.map((hole) => plumbCut(hole, 0, thickness)),
  };
}

/** A roof plane: its lining, and its covering over that. */
export function roofSolid(roof: RoofPlane, holes: readonly PlateHole[]): Solid {
  const { id, storey, slope, thickness } = roof;
  const underside = (at: Vec2): number => roof.height + dot2(slope, at);
  const z = unit3([-slope[0], -slope[1], 1]);
  const x = slope[0] || slope[1] ? unit3(cross3(UP, z)) : EAST;
  const plane: Frame = { origin: [0, 0, roof.height], x, z };
  const inPlane = (ring: Ring): Ring => ring.map((at) => flatten(pointIn(plane, lift(at, underside(at)))));
  const polygon: Polygon = { outer: inPlane(roof.outline.outer), holes: roof.outline.holes.map(inPlane) };
  const layer = (from: number, to: number, material: string): Extrusion => ({
    ...extrusion({ origin: [0, 0, roof.height + from], x, z }, { kind: "polygon", polygon }, to - from, material),
    direction: directionIn(plane, UP),
  });
  const lining = Math.min(LINING, thickness / 2);
  const shapes = [layer(lining, thickness, roof.material), layer(0, lining, roof.lining)];
  const cuts = holes.map((hole) => {
    const heights = hole.outline.map(underside);
    return plumbCut(hole, Math.min(...heights), Math.max(...heights) + thickness);
  });
  return { id, owner: id, category: "roofs", kind: "roof", name: "Roof plane", storey, frame: IDENTITY, shapes, cuts };
}

/** The frame of a member: at `from`, with z along it and x across its width. */
export function memberFrame({ from, to, angle = 0 }: Member): Frame {
  return frameAlong(from, to, lift(heading2(angle), 0));
}

/** A member's bar, in its own frame. */
export function memberShape({ from, to, width, depth, material }: Member): Extrusion {
  return extrusion(IDENTITY, { kind: "rectangle", width, height: depth }, distance3(from, to), material);
}

/** A column, a beam, a post, a rafter or a bar of a truss. */
export function memberSolid(member: Member): Solid {
  const { id, kind, storey, width, depth, material } = member;
  const shape = memberShape(member);
  return {
    id,
    owner: id,
    category: "frame",
    kind,
    name: labelOf(kind),
    storey,
    frame: memberFrame(member),
    shapes: [shape],
    cuts: [],
    shared: keyOf(`${kind} ${material}`, [width, depth, shape.depth]),
  };
}

/** A closed trapdoor in a frame, with a handle on each face or a ladder on top. It is of metal in a flat roof. */
export function hatchSolid({ id, storey, box, ladder }: Hatch, slab?: Slab): Solid {
  const frame = uprightFrame(box.centre, box.angle);
  const [width, depth, height] = box.size;
  const [rim, lid] = slab?.kind === "roof" ? ["steel", "metal"] : ["paint", "wood"];
  const x = width / 2 - HATCH_FRAME;
  const y = depth / 2 - HATCH_FRAME;
  const border = polygonOf(rectangle([-width / 2, -depth / 2], [width / 2, depth / 2]), [rectangle([-x, -y], [x, y])]);
  const shapes = [
    prism(border, -height / 2, height, rim),
    ...ladder ? loftLadderShapes(x, y, height) : [
      upright("box", [0, 0, 0], [2 * x, 2 * y, Math.max(height / 2, height - HATCH_FRAME)], lid),
      upright("box", [0.75 * x, 0, 0], [0.02, 0.4 * y, height], "steel"),
    ],
  ];
  return { id, owner: id, category: "doors", kind: "hatch", name: "Hatch", storey, frame, shapes, cuts: [] };
}

/** A lamp under its base. */
export function lightSolid({ id, storey, space, shape, box }: Light): Solid {
  const [width, depth, height] = box.size;
  const form = shape === "round" ? "cylinder" : "box";
  return {
    id,
    owner: id,
    category: "lights",
    kind: "light",
    name: shape === "round" ? "Ceiling light" : "Panel light",
    storey,
    space,
    frame: uprightFrame(box.centre, box.angle),
    shapes: [
      upright(form, [0, 0, -height / 6], [width * 0.92, depth * 0.92, height * 2 / 3], "lamp"),
      upright(form, [0, 0, height / 3], [width, depth, height / 3], "paint"),
    ],
    cuts: [],
    shared: keyOf(`${shape} light`, box.size),
  };
}

function plumbCut({ id, outline }: PlateHole, bottom: number, top: number): Cut {
  return { id, shape: prism(polygonOf(outline), bottom - OVERCUT, top - bottom + 2 * OVERCUT, "glass") };
}
