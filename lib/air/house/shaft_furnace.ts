import { contains } from "../../geometry/polygon.ts";
import { along2, angle2, rotate2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { lift, UP } from "../../geometry/vec3.ts";
import { Refusal } from "../../model/errors.ts";
import { INSIDE_WALL } from "../../plan/plan.ts";
import { type DuctNode, ductThrough } from "../duct_tree.ts";
import { addCowl, OUTDOOR_RIM } from "../outdoors.ts";
import type { Slot, Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { type Floor, isClear, type Patch, patchOf, stripPatch } from "../zone/obstacles.ts";
import type { Attic } from "./attic.ts";
import { COWL_RISE } from "./exhausts.ts";
import { SERVICE } from "./furnace_place.ts";

/** The way of the outdoor-air riser through the attic: straight up, or with a step aside to miss a rafter. */
export interface FreshAirWay {
  readonly top: Vec2;
  readonly width: number;
  readonly patch: Patch;
}

/** The risers that meet at a furnace in or under a shaft. */
export interface ShaftDucts {
  readonly supply?: DuctNode;
  readonly return?: DuctNode;
  readonly outdoor: number;
}

const HEIGHT = { tall: 1.25, crawlspace: 0.95 } as const, LEAST_DEPTH = 0.72; // m
const INLET = { overFloor: 0.08, mostHeight: 0.8 } as const; // m
const STEPS_ASIDE = [0, 0.35, 0.42, 0.5, 0.6, 0.75, 0.9]; // m
const TURNS_ASIDE = [0, 2, -2, 1, -1]; // Eighths of a turn.

/** Finds where the outdoor-air riser can leave through the roof. */
export function freshAirWay(works: Works, attic: Attic, { small, supply }: Slots, flow: number): FreshAirWay {
  const side = Math.min(small.limit.width, small.limit.height),
    section = works.sizer.sectionFor(flow, "main", { width: side, height: side });
  const width = Math.max(section.width, section.height),
    back = scale2(small.along, -1),
    taken = [...attic.taken, patchOf(supply.outline)];
  for (const step of STEPS_ASIDE.filter((step) => !step || step >= width + 0.1)) {
    for (const direction of TURNS_ASIDE.map((turn) => rotate2(back, turn * Math.PI / 4))) {
      const top = along2(small.riser, direction, step), patch = stripPatch(small.riser, top, width + 0.02, direction);
      const clear = attic.missesTimbers(stripPatch(top, top, width + 0.02, direction)) && isClear(patch, taken, 0);
      if (clear && attic.fits(patch, attic.layer.z - attic.elevation + width / 2)) return { top, width, patch };
    }
  }
  throw new Refusal(`The roof leaves no way up from the shaft for outdoor air. Set air.plant to "attic".`);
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
    angle = angle2(along),
    across = lift(along, 0);
  const width = limit.width + 0.04, depth = Math.max(LEAST_DEPTH, limit.height + 0.04), z = elevation + height / 2;
  const centre = along2(riser, direction, (depth - limit.height - 0.04) / 2);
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
  if (ducts.outdoor <= 0) return;
  const run = { storey: attic.layer.storey, limit: { width: way.width, height: way.width } };
  const roof = attic.roofTop(stripPatch(way.top, way.top, way.width + 2 * OUTDOOR_RIM, along).outline);
  const cowl = addCowl(works, lift(way.top, roof + COWL_RISE), {
    system: "outdoor",
    flow: ducts.outdoor,
    ...run,
  });
  const straight = way.top[0] === slots.small.riser[0] && way.top[1] === slots.small.riser[1];
  const aside = straight ? cowl : ductThrough([lift(way.top, attic.layer.z)], run, cowl);
  fromSide(
    "outdoor",
    slots.small,
    -1,
    ductThrough([lift(slots.small.riser, attic.layer.z)], { ...run, across }, aside),
  );
}
