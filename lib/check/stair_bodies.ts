import { type Ring, turnedRectangle } from "../geometry/polygon.ts";
import { along2, direction2, distance2, type Vec2 } from "../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../geometry/vec3.ts";
import type { Flight, Stair } from "../model/fabric.ts";
import { railingsOf } from "../solids/railings.ts";
import { WAIST } from "../solids/stair_solids.ts";
import { type Hull, hullOf, prismHull } from "./hulls.ts";
import { ROLE } from "./roles.ts";
import { bodyKind, type Scene } from "./scene.ts";

/** The height that is free over the nosings and landings of a stair, in metres. */
export const STAIR_HEADROOM = 2.03;

const EDGE = 0.05; // m along the side of a stair where a beam may stand out of the wall.
const CLEAR = 0.01; // m by which the headroom stays clear of the floors and landings that it meets.
const OVER_NOSINGS = 0.1; // m, where the headroom starts.

/** Adds a stair's flights, landings and railings to a scene, and the headroom over them. */
export function addStair(scene: Scene, stair: Stair): void {
  const add = (role: number, hull: Hull): void => {
    scene.add(bodyKind(role, () => [hull]), stair);
    scene.holdHull(hull);
  };
  for (const flight of stair.flights) {
    const { start, direction, width, riserHeight, going } = flight;
    const run = runOf(flight);
    const top = topOf(flight)[2];
    const foot = start[2];
    const nosing = foot + riserHeight;
    const soffit = Math.min(run, WAIST * going / riserHeight);
    const side: Ring = [[0, foot], [soffit, foot], [run, top - riserHeight - WAIST], [run, top], [0, nosing]];
    const over: Ring = [
      [CLEAR, nosing + OVER_NOSINGS],
      [run - CLEAR, top + OVER_NOSINGS],
      [run - CLEAR, top + STAIR_HEADROOM - CLEAR],
      [CLEAR, nosing + STAIR_HEADROOM],
    ];
    add(ROLE.stair, swept(start, direction, side, width));
    add(ROLE.stairHeadroom, swept(start, direction, over, width - 2 * EDGE));
  }
  for (const { outline, top, thickness } of stair.landings) {
    const inner = outline.map((point, i): Vec2 => {
      const before = outline.at(i - 1)!;
      const after = outline[(i + 1) % outline.length];
      return along2(along2(point, direction2(point, before), EDGE), direction2(point, after), EDGE);
    });
    add(ROLE.stair, prismHull(outline, top - thickness, top));
    add(ROLE.stairHeadroom, prismHull(inner, top + CLEAR, top + STAIR_HEADROOM - CLEAR / 2));
  }
  const { height, handrail } = railingsOf(stair).style;
  for (const line of stair.railings) {
    for (let i = 1; i < line.length; i++) {
      const from = line[i - 1];
      const to = line[i];
      const length = distance2(flatten(from), flatten(to));
      if (length < handrail) continue;
      const side: Ring = [[0, from[2]], [length, to[2]], [length, to[2] + height], [0, from[2] + height]];
      add(ROLE.railing, swept(from, direction2(flatten(from), flatten(to)), side, handrail));
    }
  }
}

/** The floor that a stair takes up: at its head all of it, and at its foot what is too low to walk under. */
export function stairFootprint({ flights, landings }: Stair, floor: number, atHead: boolean): Ring[] {
  const rings = landings.filter(({ top, thickness }) => atHead || top - thickness < floor + STAIR_HEADROOM)
    .map(({ outline }) => outline);
  for (const flight of flights) {
    const low = (floor + STAIR_HEADROOM + WAIST - flight.start[2]) / flight.riserHeight * flight.going;
    const length = atHead ? runOf(flight) : Math.min(runOf(flight), low);
    const { start, direction, width } = flight;
    if (length > 0) {
      rings.push(turnedRectangle(along2(flatten(start), direction, length / 2), direction, length, width));
    }
  }
  return rings;
}

/** The middle of the top of a flight's last riser. */
export function topOf(flight: Flight): Vec3 {
  const { start, direction, risers, riserHeight } = flight;
  return lift(along2(flatten(start), direction, runOf(flight)), start[2] + risers * riserHeight);
}

function runOf({ risers, going }: Flight): number {
  return (risers - 1) * going;
}

/** A side view of (distance from `origin` along `direction`, height), swept across a width. */
function swept(origin: Vec3, direction: Vec2, side: Ring, width: number): Hull {
  const points: number[] = [];
  const cos = direction[0];
  const sin = direction[1];
  for (let sign = -1; sign <= 1; sign += 2) {
    const x = origin[0] - sin * sign * width / 2;
    const y = origin[1] + cos * sign * width / 2;
    for (const point of side) points.push(x + cos * point[0], y + sin * point[0], point[1]);
  }
  return hullOf(points);
}
