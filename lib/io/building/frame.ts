import { boundsOf, edgesOf, type Polygon } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { heading2, rotate2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import type { IfcSource } from "../../model/source.ts";
import type { IfcDrawing } from "./drawing.ts";
import { mainAxisOf, shadowOf } from "./shadows.ts";

const MOST_MEASURED = 60; // The rooms or walls that the direction of a model is taken from.
const PER_METRE = 1e4; // Coordinates are kept to 0.1 mm.

/**
 * Moves a drawing into the building's frame, which is square to its main walls and starts near their corner, at the
 * height `datum`. It gives the way back.
 */
export function moveToFrame(drawing: IfcDrawing, datum: number): IfcSource["placement"] {
  const spaces = drawing.spaces.filter(({ bodies, external }) => bodies.length && !external);
  const measured = spaces.length ? spaces : drawing.elements.filter(({ kind }) => kind === "wall");
  const stride = Math.ceil(measured.length / MOST_MEASURED);
  // A model may lie thousands of kilometres out, which is too far for the integers that outlines are worked in.
  const [x0 = 0, y0 = 0] = measured[0]?.bodies[0].positions.map(Math.round) ?? [];
  const plans: Polygon[] = measured.filter((_, i) => i % stride === 0).flatMap(({ bodies }) =>
    shadowOf(bodies.map(({ positions, indices }) => (
      { positions: positions.map((value, i) => value - [x0, y0, 0][i % 3]), indices }
    )))
  );
  const axis = mainAxisOf(plans.flatMap(edgesOf));
  const angle = Math.abs(axis) < 1e-4 ? 0 : rounded(axis, 7);
  const { min } = boundsOf([[0, 0], ...plans.flatMap(({ outer }) => outer.map((point) => rotate2(point, -angle)))]);
  const corner = rotate2([Math.floor(min[0]), Math.floor(min[1])], angle);
  const origin = lift([rounded(x0 + corner[0], 4), rounded(y0 + corner[1], 4)], datum);

  const [cos, sin] = heading2(angle);
  const move = (points: number[]): void => {
    for (let i = 0; i < points.length; i += 3) {
      const x = points[i] - origin[0];
      const y = points[i + 1] - origin[1];
      points[i] = Math.round((x * cos + y * sin) * PER_METRE) / PER_METRE + 0;
      points[i + 1] = Math.round((y * cos - x * sin) * PER_METRE) / PER_METRE + 0;
      points[i + 2] = Math.round((points[i + 2] - origin[2]) * PER_METRE) / PER_METRE + 0;
    }
  };
  for (const { bodies } of [...drawing.spaces, ...drawing.elements, ...drawing.gaps]) {
    for (const { positions } of bodies) move(positions);
  }
  for (const { clues } of drawing.spaces) move(clues.at);
  return { origin, angle };
}
