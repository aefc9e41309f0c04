import { type Frame, uprightFrame } from "../geometry/frame.ts";
import { polygonOf } from "../geometry/polygon.ts";
import { distance2, type Vec2 } from "../geometry/vec2.ts";
import { along3, flatten, lerp3, lift, sub3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { Flight, Stair } from "../model/fabric.ts";
import { bar, elevationFrame, extrusion, keyOf, labelOf, prism } from "./shapes.ts";
import type { Profile, Shape, Solid } from "./solid.ts";

/** The depth of a flight under the inner corners of its steps, measured vertically, in metres. */
export const WAIST = 0.14;

const NEWEL = 0.004; // m by which an end post is thicker than the handrail that runs into it.
const LAST_RISER = 0.02; // m, the board that closes the step up to a landing or a floor.

/** Timber railings have close balusters, and steel ones posts and rails. Sizes are in metres. */
const RAILINGS = {
  timber: { height: 0.92, handrail: 0.05, post: 0.025, spacing: 0.127, rails: [], material: "wood" },
  steel: { height: 1.07, handrail: 0.04, post: 0.03, spacing: 1.0, rails: [0.25, 0.5, 0.75], material: "steel" },
} as const;

/** The kind of railing that a stair has. */
export function railingOf({ material }: Stair): (typeof RAILINGS)[keyof typeof RAILINGS] {
  return material === "concrete" || material === "steel" ? RAILINGS.steel : RAILINGS.timber;
}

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
  const railings = stair.railings.filter((line) => line.length > 1).map((line, i) => {
    const local = line.map((point) => sub3(point, line[0])), shared = keyOf(`railing ${material}`, local.flat());
    return piece("railing", i, uprightFrame(line[0], 0), railingShapes(local, stair), shared);
  });
  return [...flights, ...landings, ...railings];
}

function flightShape({ width, risers, riserHeight, going }: Flight, material: string): Shape {
  const run = (risers - 1) * going, side: Vec2[] = [];
  for (let i = 0; i < risers; i++) {
    const at = i * going - (i === risers - 1 ? LAST_RISER : 0);
    side.push([at, i * riserHeight], [at, (i + 1) * riserHeight]);
  }
  side.push([run, risers * riserHeight], [run, Math.max(0, (risers - 1) * riserHeight - WAIST)]);
  if ((risers - 1) * riserHeight > WAIST) side.push([WAIST * going / riserHeight, 0]);
  return extrusion(elevationFrame([0, width / 2, 0]), { kind: "polygon", polygon: polygonOf(side) }, width, material);
}

function railingShapes(line: readonly Vec3[], stair: Stair): Shape[] {
  const { height, handrail, post, spacing, rails, material } = railingOf(stair), shapes: Shape[] = [];
  const square = (side: number): Profile => ({ kind: "rectangle", width: side, height: side });
  const raised = (point: Vec3, share: number): Vec3 => along3(point, UP, share * (height - handrail / 2));
  const addBaluster = (foot: Vec3): number => shapes.push(bar(foot, raised(foot, 1), square(post), material));
  const addNewel = (foot: Vec3): number =>
    shapes.push(bar(foot, along3(raised(foot, 1), UP, handrail / 2), square(handrail + NEWEL), material));
  addNewel(line[0]);
  for (let i = 1; i < line.length; i++) {
    const from = line[i - 1], to = line[i], length = distance2(flatten(from), flatten(to));
    addNewel(to);
    if (length < handrail) continue;
    const bays = Math.ceil(length / spacing);
    for (let bay = 1; bay < bays; bay++) addBaluster(lerp3(from, to, bay / bays));
    shapes.push(bar(raised(from, 1), raised(to, 1), square(handrail), material));
    for (const share of rails) shapes.push(bar(raised(from, share), raised(to, share), square(post / 2), material));
  }
  return shapes;
}
