import { type Frame, place } from "../geometry/frame.ts";
import { add3, lift, sub3, type Vec3 } from "../geometry/vec3.ts";
import type { Body, Extrusion, Shape } from "./solid.ts";

const FAR = 1000; // m. Up to here, a 32-bit float keeps a tenth of a millimetre.

/** The nearest whole metres to a point that is too far out for 32-bit floats. Any other point has no anchor. */
export function anchorAt(point: Vec3): Vec3 | undefined {
  if (point.every((value) => Math.abs(value) <= FAR)) return undefined;
  return [Math.round(point[0]), Math.round(point[1]), Math.round(point[2])];
}

/** The same solid, in a frame that lies near its shapes, so that its meshes are exact in map coordinates too. */
export function nearItsFrame<T extends Body>(solid: T): T {
  const anchor = solid.shapes.length ? anchorAt(pointOn(solid.shapes[0])) : undefined;
  if (!anchor) return solid;
  const back = sub3([0, 0, 0], anchor);
  return {
    ...solid,
    frame: { ...solid.frame, origin: place(solid.frame, anchor) },
    shapes: solid.shapes.map((shape) => movedShape(shape, back)),
    cuts: solid.cuts.map(({ id, shape }) => ({ id, shape: movedExtrusion(shape, back) })),
    shared: undefined,
  };
}

/** A frame moved without turning. */
export function movedFrame({ origin, x, z }: Frame, step: Vec3): Frame {
  return { origin: add3(origin, step), x, z };
}

/** A shape moved without turning. */
export function movedShape(shape: Shape, step: Vec3): Shape {
  if (shape.kind === "extrusion") return movedExtrusion(shape, step);
  if (shape.kind === "mesh") return { ...shape, positions: shape.positions.map((value, i) => value + step[i % 3]) };
  return { ...shape, rings: shape.rings.map((ring) => ring.map((point) => add3(point, step))) };
}

function movedExtrusion(shape: Extrusion, step: Vec3): Extrusion {
  return { ...shape, frame: movedFrame(shape.frame, step) };
}

function pointOn(shape: Shape): Vec3 {
  if (shape.kind === "loft") return shape.rings[0][0];
  if (shape.kind === "mesh") return [shape.positions[0] ?? 0, shape.positions[1] ?? 0, shape.positions[2] ?? 0];
  const { frame, profile } = shape;
  return profile.kind === "polygon" ? place(frame, lift(profile.polygon.outer[0], 0)) : frame.origin;
}
