import { depthInside } from "../../geometry/polygon.ts";
import { angle2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { AirMover } from "../../model/air.ts";
import { ruleFiguresOf } from "../../model/practice.ts";
import { onGridLine, UPWARD } from "../../routing/grid/grid.ts";
import type { DuctNode } from "../duct_tree.ts";
import { buildParts } from "../fittings.ts";
import { barAround } from "./duct.ts";
import type { EndPartMaker, Stub } from "./centreline.ts";
import { reachedUpright } from "./ends.ts";
import { BOUNDARY, type FreeSpace } from "./free_space.ts";
import type { Hall } from "./hall.ts";
import type { DuctRank } from "./levels.ts";
import { louvreOn } from "./louvres.ts";
import { FAN_RIM } from "./modules.ts";

const FAN_LENGTH = 0.6; // m
const FILTER_LENGTH = 0.4; // m, which keeps dust from leaving with the air
const UNDER_ROOF = 0.2; // m of plain duct
const FROM_WALL = 0.5; // m
const LEAST_HEIGHT = 1.8; // m over the roof, which clears its parapet and the head of whoever works there

/**
 * The start of an exhaust trunk near a point: a fan under the roof, which blows up a stack. The stack's outlet is so
 * far above the roof that no intake, window or door in the walls can be too near it.
 */
export function stackStart(freeSpace: FreeSpace, hall: Hall, level: DuctRank, near: Vec2): Stub | undefined {
  const { outletAboveIntake, outletToOpening } = ruleFiguresOf(freeSpace.options);
  const place = flatten(onGridLine(freeSpace.grid, lift(near, 0)));
  const half = level.half + FAN_RIM;
  if (depthInside(hall.room.outline, place) < Math.SQRT2 * half + FROM_WALL) return undefined;
  const filtered = level.purpose === "dust";
  const at = lift(place, hall.room.height - UNDER_ROOF - (filtered ? FILTER_LENGTH : 0) - FAN_LENGTH);
  const outlet = lift(place, hall.roof + Math.max(LEAST_HEIGHT, outletAboveIntake, outletToOpening));
  const around = barAround(at, outlet, half + freeSpace.clearance, freeSpace.clearance);
  if (!freeSpace.scene.isClear(around, (owner) => owner === BOUNDARY)) return undefined;
  const meets = fanUnder(outlet, hall.room.id, filtered);
  return reachedUpright(freeSpace, level, {
    at,
    heading: UPWARD,
    meets,
    buried: 0,
    bodies: [barAround(at, outlet, half)],
  });
}

function fanUnder(outlet: Vec3, space: string, filtered: boolean): EndPartMaker {
  return {
    kind: "fan",
    fit(id, port, network, nextId) {
      const { at, flow, section, across } = port;
      const run = { storey: 0, flow, section, across };
      const modules = filtered ? [{ kind: "filter", length: FILTER_LENGTH } as const] : [];
      const leaf: DuctNode = { ...run, at: outlet, children: [], modules, joins: nextId("vent") };
      const root: DuctNode = { ...run, at: lift(flatten(at), at[2] + FAN_LENGTH), children: [leaf], joins: id };
      const { parts, ends } = buildParts(root, { network, air: "fromRoot", nextId });
      const size: Vec3 = [section.width + 2 * FAN_RIM, section.height + 2 * FAN_RIM, FAN_LENGTH];
      const body = { centre: lift(flatten(at), at[2] + FAN_LENGTH / 2), size, angle: angle2(flatten(across)) };
      const ports = [port, ends.get(root)!];
      const fan: AirMover = { id, kind: "fan", storey: 0, network: network.id, system: "exhaust", ports, body, space };
      return { parts: [fan, ...parts, louvreOn(leaf.joins!, ends.get(leaf)!, network, 1)] };
    },
  };
}
