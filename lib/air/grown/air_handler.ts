import { type Box, boxOutline } from "../../geometry/frame.ts";
import { depthInside } from "../../geometry/polygon.ts";
import { along2, angle2, heading2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { AirMover, Network } from "../../model/air.ts";
import { DOWNWARD, onGridLine } from "../../routing/grid/grid.ts";
import type { DuctNode } from "../duct_tree.ts";
import { buildParts } from "../fittings.ts";
import type { EndPartMaker, Stub } from "./centreline.ts";
import { reachedUpright } from "./ends.ts";
import { HALL_VELOCITY } from "./flows.ts";
import { BOUNDARY, type FreeSpace } from "./free_space.ts";
import type { Hall } from "./hall.ts";
import { exitAlong, louvreOn } from "./louvres.ts";
import { boundsOfBox } from "./volumes.ts";

/** A point on the inside face of a wall, and the unit direction from there into the room. */
export interface WallPoint {
  readonly at: Vec2;
  readonly inward: Vec2;
}

const UNIT = { length: 0.4, height: 1.2 } as const; // m beyond what the two ducts on top of it need
// In metres.
const WALL_GAP = 0.4;
const CASING = 0.25;
const SERVICE = 0.8;
const LOUVRE_SILL = 2.3;
const MOST_SKEW = 0.02; // m by which the wall may be uneven across a louvre.
const TO_SPARE = 0.1; // m kept free beside a unit or its duct.

/** The start of a trunk on top of an air handler, which stands by a wall and has its intake through it. */
export function airHandlerStart(freeSpace: FreeSpace, hall: Hall, wall: WallPoint): Stub | undefined {
  const { grid, scene, levels: { routed: [level] } } = freeSpace;
  const { inward } = wall;
  const side = left2(inward);
  const girth = 2 * level.half;
  const width = girth * (Math.abs(inward[0]) + Math.abs(inward[1])) + 2 * CASING;
  const length = 2 * width + UNIT.length;
  const height = girth + UNIT.height;
  const angle = angle2(inward);
  // The riser stands on a line of the grid, and the unit is set under it.
  const wanted = along2(wall.at, inward, WALL_GAP + grid.spacing / 2 + length - width / 2);
  const riser = flatten(onGridLine(grid, lift(wanted, height)));
  const middle = along2(riser, inward, (width - length) / 2);
  const back = along2(middle, inward, -length / 2);
  const exit = exitAlong(hall.outline, back, scale2(inward, -1), girth);
  if (!exit.open || exit.distance - exit.nearest > MOST_SKEW || exit.distance > 2 * WALL_GAP + grid.spacing) {
    return undefined;
  }

  const standing = (at: Vec2, along: number, across: number, top = height): Box => (
    { centre: lift(at, top / 2), size: [along, across, top], angle }
  );
  // The duct to the louvre rises from the back of the unit, and leaves over people's heads.
  const foot = along2(back, inward, width / 2);
  const outside = along2(back, inward, -exit.distance);
  const z = Math.max(LOUVRE_SILL, height + CASING) + level.half;
  const way = [lift(foot, height), lift(foot, z), lift(outside, z)];
  const reach = exit.distance + width / 2 + level.half;
  const passage = standing(along2(outside, inward, reach / 2), reach, girth + TO_SPARE, z + level.half);
  const body = standing(middle, length, width);
  const service = standing(along2(middle, side, (width + SERVICE) / 2), length, SERVICE);
  const bodies = [body, service, passage].map(boundsOfBox);
  const fits = z + level.half < hall.room.height - CASING &&
    [body, service].flatMap(boxOutline).every((corner) => depthInside(hall.room.outline, corner) > TO_SPARE) &&
    bodies.every((bounds) => scene.isClear(bounds, (owner) => owner === BOUNDARY));
  if (!fits) return undefined;
  const meets = unitOf({ body, space: hall.room.id }, service, way);
  return reachedUpright(freeSpace, level, { at: lift(riser, height), heading: DOWNWARD, meets, buried: 0, bodies });
}

function unitOf(
  place: Pick<AirMover, "body" | "space">,
  service: Box,
  [opening, corner, outside]: readonly Vec3[],
): EndPartMaker {
  const kind = "airHandler";
  const { angle } = place.body;
  return {
    kind,
    fit(id, port, indoor, nextId) {
      const { flow, section } = port;
      const across: Vec3 = lift(left2(heading2(angle)), 0);
      const name = indoor.name.replace("Supply", "Outdoor air");
      const network: Network = { id: nextId("outdoor"), name, system: "outdoor", mover: id };
      const run = { storey: 0, flow, section, velocityCap: HALL_VELOCITY.most };
      const leaf: DuctNode = { ...run, at: outside, children: [], joins: nextId("vent") };
      const elbow: DuctNode = { ...run, across, at: corner, children: [leaf] };
      const root: DuctNode = { ...run, at: opening, children: [elbow], joins: id };
      const { parts, ends } = buildParts(root, { network, air: "toRoot", nextId });
      const louvre = louvreOn(leaf.joins!, ends.get(leaf)!, network, 0);
      const ports = [port, ends.get(root)!];
      const mover: AirMover = { id, kind, storey: 0, network: indoor.id, system: "supply", ports, ...place };
      return { parts: [mover, ...parts, louvre], networks: [network], clearances: [service] };
    },
  };
}
