import { type Box, boxOutline } from "../../geometry/frame.ts";
import { depthInside, type Polygon } from "../../geometry/polygon.ts";
import { along2, angle2, heading2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { along3, flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { AirMover, Network, Vent } from "../../model/air.ts";
import type { Space } from "../../model/building.ts";
import { cellAt, centreOf, DOWNWARD } from "../../routing/grid/grid.ts";
import type { DuctNode } from "../duct_tree.ts";
import { buildParts } from "../fittings.ts";
import { VELOCITY_CAPS } from "../sizing.ts";
import type { End, GrownSystem, Terminal } from "./duct.ts";
import { reachedFromAbove } from "./ends.ts";
import { BOUNDARY, type Ground } from "./ground.ts";
import { boundsOfBox } from "./volumes.ts";
import { exitAlong, LOUVRE_THICKNESS, OUTDOOR_RIM } from "./wall_exit.ts";

/** A hall with its floor at z = 0: its one room, and the outer face of its walls. */
export interface Hall {
  readonly room: Space;
  readonly outline: Polygon;
}

/** A point on the inside face of a wall, and the unit direction from there into the room. */
export interface WallPoint {
  readonly at: Vec2;
  readonly inward: Vec2;
}

// In metres. Lengths and heights are beyond what the two ducts on top of a unit need.
const UNITS = { supply: { length: 0.4, height: 1.2 }, exhaust: { length: -0.2, height: 0.7 } } as const;
const WALL_GAP = 0.4, CASING = 0.25, SERVICE = 0.8, LOUVRE_SILL = 2.3;
const MOST_SKEW = 0.02, TO_SPARE = 0.1; // Of the wall across a louvre, and beside a unit or its duct.

/** The start of a trunk on top of an air handler or a fan, which stands by a wall and has a louvre through it. */
export function plantStart(ground: Ground, hall: Hall, wall: WallPoint, system: GrownSystem): End | undefined {
  const { grid, scene, levels: { routed: [level] } } = ground, { inward } = wall, side = left2(inward);
  const girth = 2 * level.half, width = girth * (Math.abs(inward[0]) + Math.abs(inward[1])) + 2 * CASING;
  const length = 2 * width + UNITS[system].length, height = girth + UNITS[system].height, angle = angle2(inward);
  // The riser stands on a line of the grid, and the unit is set under it.
  const wanted = along2(wall.at, inward, WALL_GAP + grid.spacing / 2 + length - width / 2);
  const riser = flatten(centreOf(grid, cellAt(grid, lift(wanted, height))));
  const middle = along2(riser, inward, (width - length) / 2), back = along2(middle, inward, -length / 2);
  const exit = exitAlong(hall.outline, back, scale2(inward, -1), girth);
  if (!exit.open || exit.distance - exit.nearest > MOST_SKEW || exit.distance > 2 * WALL_GAP + grid.spacing) {
    return undefined;
  }

  const standing = (at: Vec2, along: number, across: number, top = height): Box => (
    { centre: lift(at, top / 2), size: [along, across, top], angle }
  );
  // The duct to the louvre rises from the back of the unit, and leaves over people's heads.
  const foot = along2(back, inward, width / 2), outside = along2(back, inward, -exit.distance);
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
  const meets = unitOf(system, { body, space: hall.room.id }, service, way);
  return reachedFromAbove(ground, level, { at: lift(riser, height), heading: DOWNWARD, meets, buried: 0, bodies });
}

function unitOf(
  system: GrownSystem,
  place: Pick<AirMover, "body" | "space">,
  service: Box,
  [opening, corner, outside]: readonly Vec3[],
): Terminal {
  const kind = system === "supply" ? "airHandler" : "fan", { angle } = place.body;
  return {
    kind,
    fit(id, port, indoor, nextId) {
      const { flow, section } = port, across: Vec3 = lift(left2(heading2(angle)), 0);
      const network: Network = system === "supply"
        ? { id: nextId("outdoor"), name: indoor.name.replace("Supply", "Outdoor air"), system: "outdoor", mover: id }
        : indoor;
      const run = { storey: 0, flow, section, velocityCap: VELOCITY_CAPS.block.main };
      const leaf: DuctNode = { ...run, at: outside, children: [], joins: nextId("vent") };
      const elbow: DuctNode = { ...run, across, at: corner, children: [leaf] };
      const root: DuctNode = { ...run, at: opening, children: [elbow], joins: id };
      const { parts, ends } = buildParts(root, { network, air: system === "supply" ? "toRoot" : "fromRoot", nextId });
      const outer = ends.get(leaf)!, rim = 2 * OUTDOOR_RIM;
      const louvre: Vent = {
        id: leaf.joins!,
        kind: "vent",
        storey: 0,
        network: network.id,
        system: network.system,
        ports: [outer],
        style: "louvre",
        mount: "wall",
        body: {
          centre: along3(outside, outer.direction, -LOUVRE_THICKNESS / 2),
          size: [LOUVRE_THICKNESS, section.width + rim, section.height + rim],
          angle,
        },
      };
      const ports = [port, ends.get(root)!];
      const mover: AirMover = { id, kind, storey: 0, network: indoor.id, system, ports, ...place };
      return { parts: [mover, ...parts, louvre], networks: network === indoor ? [] : [network], clearances: [service] };
    },
  };
}
