import { contains } from "../../geometry/polygon.ts";
import { along2, angle2, scale2 } from "../../geometry/vec2.ts";
import { lift, UP } from "../../geometry/vec3.ts";
import { INSIDE_WALL } from "../../plan/plan.ts";
import { type DuctNode, ductThrough } from "../duct_tree.ts";
import type { Slot, Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { type Floor, patchOf } from "../zone/obstacles.ts";
import { type Attic, STEP_OVER } from "./attic.ts";
import { addFreshAir, type FreshAirWay, freshAirWay } from "./fresh_air.ts";
import { SERVICE } from "./furnace_fit.ts";
import { PlantRefusal } from "./plant_refusal.ts";

/** The risers that meet at a furnace in or under a shaft. */
export interface ShaftDucts {
  readonly supply?: DuctNode;
  readonly return?: DuctNode;
  readonly outdoor: number;
}

const HEIGHT = { tall: 1.25, crawlspace: 0.95 } as const, LEAST_DEPTH = 0.72, CASING = 0.04; // m
const INLET = { overFloor: 0.08, mostHeight: 0.8 } as const; // m

/** Finds where the outdoor-air riser of a shaft can leave through the roof. */
export function riserWayOut(works: Works, attic: Attic, { small, supply }: Slots, flow: number): FreshAirWay {
  const side = Math.min(small.limit.width, small.limit.height),
    section = works.sizer.sectionFor(flow, "main", { width: side, height: side }, "round");
  const width = Math.max(section.width, section.height), height = attic.layer.z - attic.elevation;
  const duct = { from: small.riser, width, height, toward: scale2(small.along, -1) };
  // Against a gable, the only way aside may lead over the supply riser.
  const way = freshAirWay(attic, duct, [...attic.taken, patchOf(supply.outline)]) ??
    freshAirWay(attic, { ...duct, height: STEP_OVER + width, toward: small.along }, attic.taken);
  if (!way) throw new PlantRefusal("The roof leaves no way up from the shaft for outdoor air.", "attic");
  return way;
}

/** Stands a furnace at the foot of a shaft's supply riser. Return and outdoor air come down to its two sides. */
export function addShaftFurnace(
  works: Works,
  floor: Floor,
  attic: Attic,
  slots: Slots,
  way: FreshAirWay,
  ducts: ShaftDucts,
): void {
  const { level: storey, elevation, kind } = floor.storey, { riser, along, direction, limit } = slots.supply;
  const height = kind === "crawlspace" ? HEIGHT.crawlspace : HEIGHT.tall,
    angle = angle2(along);
  const width = limit.width + CASING, depth = Math.max(LEAST_DEPTH, limit.height + CASING), z = elevation + height / 2;
  const centre = along2(riser, direction, (depth - limit.height - CASING) / 2);
  const space = floor.spaces.find(({ outline }) => contains(outline, riser))?.id;
  const furnace = works.addMover(
    "furnace",
    storey,
    { centre: lift(centre, z), size: [width, depth, height], angle },
    space,
  );
  // A furnace in a closet is serviced through its door.
  const toService = depth / 2 + SERVICE / 2 + (kind === "floor" ? INSIDE_WALL + 0.03 : 0);
  works.clearances.push({
    centre: lift(along2(centre, direction, toService), z),
    size: [SERVICE, SERVICE, height],
    angle,
  });
  if (ducts.supply) works.connect(furnace, "supply", "out", lift(riser, elevation + height), ducts.supply);

  const fromSide = (system: "return" | "outdoor", slot: Slot, sign: number, up: DuctNode): void => {
    const inlet = { width: Math.min(up.limit!.width, INLET.mostHeight), height: up.limit!.height };
    const level = elevation + INLET.overFloor + inlet.width / 2;
    const duct = ductThrough([lift(slot.riser, level)], { storey, limit: inlet, across: UP }, up);
    works.connect(furnace, system, "in", lift(along2(riser, along, sign * width / 2), level), duct);
  };
  if (ducts.return) fromSide("return", slots.return, 1, ducts.return);
  if (ducts.outdoor > 0) fromSide("outdoor", slots.small, -1, addFreshAir(works, attic, way, ducts.outdoor));
}
