import { along2, direction2, left2, rotate2, type Vec2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import { type DuctNode, ductThrough } from "../duct_tree.ts";
import { addCowl, OUTDOOR_RIM } from "../outdoors.ts";
import type { Works } from "../works.ts";
import { isClear, type Patch, stripPatch } from "../zone/obstacles.ts";
import type { Attic } from "./attic.ts";
import { COWL_RISE } from "./exhausts.ts";

/** An upright outdoor-air duct in an attic. */
export interface FreshAirDuct {
  readonly from: Vec2;
  readonly width: number;
  /** The height over the attic floor at which it may step aside, and the way that is most likely to be free. */
  readonly height: number;
  readonly toward: Vec2;
}

/** Its way through the roof: straight up, or after a step aside to miss the timbers. */
export interface FreshAirWay extends FreshAirDuct {
  readonly top: Vec2;
  readonly patch: Patch;
}

const STEPS_ASIDE = [0, 0.3, 0.35, 0.42, 0.5, 0.6, 0.7, 0.8, 0.95, 1.1, 1.3]; // m
const TURNS_ASIDE = [0, 2, -2, 1, -1, 0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3, -3]; // Eighths of a turn.

/** Finds the shortest step aside that takes a duct past the timbers, and keeps off `taken`. */
export function freshAirWay(attic: Attic, duct: FreshAirDuct, taken: readonly Patch[]): FreshAirWay | undefined {
  const { from, width, height, toward } = duct;
  for (const step of STEPS_ASIDE.filter((step) => !step || step >= width + 0.1)) {
    for (const turn of step ? TURNS_ASIDE : [0]) {
      const direction = rotate2(toward, turn * Math.PI / 4), top = along2(from, direction, step);
      const patch = stripPatch(from, top, width, direction);
      const clear = attic.missesTimbers(stripPatch(top, top, width, direction)) && isClear(patch, taken, 0.05);
      if (clear && attic.fits(patch, height + width / 2)) return { ...duct, top, patch };
    }
  }
}

/** Adds the cowl at the end of a way, and gives the first node of the duct to it. */
export function addFreshAir(
  works: Works,
  attic: Attic,
  { from, top, width, height, toward }: FreshAirWay,
  flow: number,
): DuctNode {
  const run = { storey: attic.layer.storey, limit: { width, height: width } }, z = attic.elevation + height;
  const roof = attic.roofTop(stripPatch(top, top, width + 2 * OUTDOOR_RIM, toward).outline);
  const cowl = addCowl(works, lift(top, roof + COWL_RISE), { system: "outdoor", flow, shape: "round", ...run });
  const straight = top[0] === from[0] && top[1] === from[1], across = lift(toward, 0);
  if (straight) return Object.assign(cowl, { across });
  return ductThrough(
    [lift(from, z)],
    { ...run, across },
    ductThrough([lift(top, z)], { ...run, across: lift(left2(direction2(from, top)), 0) }, cowl),
  );
}
