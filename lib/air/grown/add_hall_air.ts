import type { Box } from "../../geometry/frame.ts";
import { along2, angle2, direction2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Building } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import type { Hole, Opening } from "../../model/fabric.ts";
import { memberSolid } from "../../solids/fabric_solids.ts";
import type { Extrusion } from "../../solids/solid.ts";
import { ductworkOf } from "../envelopes.ts";
import { cutHoles } from "../holes.ts";
import { groundOf, type Hindrance } from "./ground.ts";
import { growAir } from "./grow_air.ts";
import { hallEndings } from "./hall_endings.ts";
import { bodiesOf, convexOf, surfaceOf } from "./volumes.ts";

const HEADROOM = 3; // m. Only risers and the hoods over machines come lower.
const DOOR_APRON = 2.5, BESIDE_OPENING = 0.3; // m

/** Grows supply and exhaust systems under the roof of a building that is one hall. A louvre displaces a window. */
export function addHallAir(building: Building): Building {
  const [room] = building.spaces, { outline } = building.storeys[0];
  const region = surfaceOf({ shape: "prism", outline: room.outline, base: HEADROOM, height: room.height - HEADROOM });
  const ground = groundOf(building.options, region, hindrancesOf(building), true);
  const { air, skipped } = growAir(ground, hallEndings(ground, { room, outline }, building.obstacles), building);
  if (!air.networks.some(({ system }) => system === "exhaust")) {
    const remedy = "Make the hall larger, or ducts.trunks.size smaller.";
    throw new Refusal(`The hall cannot hold both a supply and an exhaust trunk. ${skipped[0].reason} ${remedy}`);
  }
  const holes = cutHoles(building, ductworkOf(air.parts));
  const openings = building.openings.filter((opening) => !holes.some((hole) => displaces(hole, opening)));
  return { ...building, air, holes, openings, skipped: [...building.skipped, ...skipped] };
}

/** The floor on both sides of each door, which stays free. */
export function doorAprons({ openings, walls }: Building): Box[] {
  return openings.filter(({ kind }) => kind === "door").map(({ wall: id, offset, width, height }) => {
    const { from, to } = walls.find((wall) => wall.id === id)!, along = direction2(from, to);
    const centre = lift(along2(from, along, offset), height / 2);
    return { centre, size: [width + 2 * BESIDE_OPENING, 2 * DOOR_APRON, height], angle: angle2(along) };
  });
}

function hindrancesOf(building: Building): Hindrance[] {
  const boxed = (id: string, box: Box): Hindrance => ({ owner: { id }, ...bodiesOf({ shape: "box", ...box }) });
  return [
    ...building.members.map(memberSolid).map(({ id, frame, shapes }) => (
      { owner: { id }, bodies: [convexOf(shapes[0] as Extrusion, frame)] }
    )),
    ...building.lights.map(({ id, box }) => boxed(id, box)),
    ...doorAprons(building).map((box) => boxed("door", box)),
    ...building.obstacles.map(({ id, parts }) => (
      { owner: { id }, bodies: parts.flatMap(({ volume }) => bodiesOf(volume).bodies) }
    )),
  ];
}

function displaces(hole: Hole, { kind, wall, offset, width, sill, height }: Opening): boolean {
  return kind === "window" && hole.kind === "wall" && hole.host === wall &&
    Math.abs(hole.offset - offset) < (hole.width + width) / 2 + BESIDE_OPENING &&
    hole.sill < sill + height + BESIDE_OPENING && sill < hole.sill + hole.height + BESIDE_OPENING;
}
