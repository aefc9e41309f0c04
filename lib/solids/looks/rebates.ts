import { type Bounds3, boundsAround } from "../../geometry/bounds3.ts";
import { indexByBounds3 } from "../../geometry/box_grid.ts";
import { place } from "../../geometry/frame.ts";
import type { Shape, Solid } from "../solid.ts";
import { boundsOfSolids } from "./obstructions.ts";

// Timbers of one size that cross, or two parts of a chair that are flush, have faces in one plane. Those flicker in a
// game and render black in a path tracer. So one of the two is made a little thinner, as a joiner would rebate it.

const STEP = 0.0008; // m on each side. Five steps move a corner by less than 6 mm.
const MOST_STEPS = 4;
const OVERLAP = 2e-4; // m. Boxes that share less only touch.

/** The steps of rebate of each member and each hanger, and of each part of a railing or of a whole wrap. */
export function rebatesAmong(solids: readonly Solid[]): Map<Solid, number[]> {
  // Rafters slope, so they are flush only with each other, and would use up the steps of the purlins that they cross.
  const rafters = solids.filter(({ kind }) => kind === "rafter");
  const others = solids.filter(({ kind }) => kind !== "rafter");
  return new Map([...rebatesWithin(rafters), ...rebatesWithin(others)]);
}

function rebatesWithin(solids: readonly Solid[]): Map<Solid, number[]> {
  const owners: Solid[] = [];
  const bars: Solid[] = [];
  for (const solid of solids) {
    // Only an architect's members and torn wraps have no key, and they keep their shapes.
    if (!solid.shared) continue;
    const own = solid.kind === "railing" || solid.kind === "wrap"
      ? solid.shapes.map((shape, i) => ({ ...solid, shapes: [shape], shared: `${i} ${solid.shared}` }))
      : solid.category === "frame" || solid.category === "hangers"
      ? [solid]
      : [];
    for (const bar of own) {
      owners.push(solid);
      bars.push(bar);
    }
  }
  const rebates = new Map<Solid, number[]>();
  rebatesOf(boundsOfSolids(bars).map(({ placed }) => placed)).forEach((apart, i) => {
    // A column or a beam may be flush with a wall too, and the wrap of one arm of a boot with the metal of the other.
    const { kind, shapes } = owners[i];
    const steps = apart + Number(kind === "column" || kind === "beam" || (kind === "wrap" && shapes.length > 1));
    if (!rebates.get(owners[i])?.push(steps)) rebates.set(owners[i], [steps]);
  });
  return rebates;
}

/** For each box, a small number that no box which it overlaps has. Most get 0. */
export function rebatesOf(boxes: readonly Bounds3[]): number[] {
  const near = indexByBounds3([...boxes.keys()], (i) => boxes[i]);
  const steps: number[] = [];
  for (const { min, max } of boxes) {
    const taken = near(boundsAround([min, max], -OVERLAP)).map((other) => steps[other]);
    let step = 0;
    while (step < MOST_STEPS && taken.includes(step)) step++;
    steps.push(step);
  }
  return steps;
}

/** A box or a cylinder made smaller all round by some steps. Other shapes, and thin sides, stay as they are. */
export function rebated(shape: Shape, steps: number): Shape {
  if (!steps || shape.kind !== "extrusion" || shape.profile.kind === "polygon") return shape;
  const less = (side: number): number => Math.max(side / 4, side - 2 * steps * STEP);
  const { frame, profile } = shape;
  const depth = less(shape.depth);
  return {
    ...shape,
    frame: { ...frame, origin: place(frame, [0, 0, (shape.depth - depth) / 2]) },
    depth,
    profile: profile.kind === "circle"
      ? { kind: "circle", diameter: less(profile.diameter) }
      : { kind: "rectangle", width: less(profile.width), height: less(profile.height) },
  };
}
