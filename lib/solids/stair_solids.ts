import { type Frame, uprightFrame } from "../geometry/frame.ts";
import { polygonOf } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { lift, UP } from "../geometry/vec3.ts";
import type { Flight, Stair } from "../model/fabric.ts";
import { railingSolids } from "./railings.ts";
import { elevationFrame, extrusion, keyOf, labelOf, prism } from "./shapes.ts";
import type { Shape, Solid } from "./solid.ts";

/** The depth of a flight under the inner corners of its steps, measured vertically, in metres. */
export const WAIST = 0.14;

const LAST_RISER = 0.02; // m, the board that closes the step up to a landing or a floor.

/** The flights, landings and railings of a stair. */
export function stairSolids(stair: Stair): Solid[] {
  const { id: owner, storey, material } = stair;
  const piece = (kind: string, index: number, frame: Frame, shapes: Shape[], shared?: string): Solid => {
    const id = `${owner}/${kind}-${index + 1}`;
    return { id, owner, category: "stairs", kind, name: labelOf(kind), storey, frame, shapes, cuts: [], shared };
  };
  const flights = stair.flights.map((flight, i) => {
    const frame = { origin: flight.start, x: lift(flight.direction, 0), z: UP };
    const shared = keyOf(`flight ${material}`, [flight.width, flight.risers, flight.riserHeight, flight.going]);
    return piece("flight", i, frame, [flightShape(flight, material)], shared);
  });
  const landings = stair.landings.map(({ outline, top, thickness }, i) =>
    piece("landing", i, uprightFrame([0, 0, top - thickness], 0), [prism(polygonOf(outline), 0, thickness, material)])
  );
  return [...flights, ...landings, ...railingSolids(stair)];
}

function flightShape({ width, risers, riserHeight, going }: Flight, material: string): Shape {
  const run = (risers - 1) * going;
  const side: Vec2[] = [];
  for (let i = 0; i < risers; i++) {
    const at = i * going - (i === risers - 1 ? LAST_RISER : 0);
    side.push([at, i * riserHeight], [at, (i + 1) * riserHeight]);
  }
  side.push([run, risers * riserHeight], [run, Math.max(0, (risers - 1) * riserHeight - WAIST)]);
  if ((risers - 1) * riserHeight > WAIST) side.push([WAIST * going / riserHeight, 0]);
  return extrusion(elevationFrame([0, width / 2, 0]), { kind: "polygon", polygon: polygonOf(side) }, width, material);
}
