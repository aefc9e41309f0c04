import { convexOverlap } from "../../geometry/convex.ts";
import { type Box, boxOutline } from "../../geometry/frame.ts";
import { distanceToRing, type Ring } from "../../geometry/polygon.ts";
import { distance3 } from "../../geometry/vec3.ts";
import { boxIn } from "../fabric_plates.ts";
import { type Faults, millimetres } from "../faults.ts";
import type { Placed } from "../lookups.ts";
import { ROLE, TOLERANCE } from "../roles.ts";
import type { Installation } from "./installation.ts";

/** Reports outdoor outlets whose spent air would come back through an intake, a window or a door. */
export function checkSpentAir({ terminals, scene, figures }: Installation, faults: Faults): void {
  const { outletToIntake, outletAboveIntake, outletToOpening } = figures;
  const outdoors = terminals.filter(({ vent }) => vent.space === undefined);
  const intakes = outdoors.filter(({ blows }) => !blows);
  for (const { link, vent, blows } of outdoors) {
    if (!blows) continue;
    const { centre } = vent.body;
    for (const { vent: { id, body } } of intakes) {
      const distance = distance3(centre, body.centre);
      const rise = centre[2] - body.centre[2];
      if (distance >= outletToIntake - TOLERANCE || rise >= outletAboveIntake - TOLERANCE) continue;
      const message = `The outlet ${vent.id} is ${millimetres(distance)} from the intake ${id}. It must be ` +
        `${millimetres(outletToIntake)} from it, or ${millimetres(outletAboveIntake)} above it.`;
      faults.add("outlet-near-intake", vent, [id], centre, message);
    }
    const around = scene.boundsOf(link.index).map((bound, i) => bound + (i < 3 ? -1 : 1) * outletToOpening);
    for (const body of scene.within(around)) {
      const { id, wall, opening } = scene.elements[body] as Placed;
      // A hatch is a filling too, and has no wall.
      if (scene.roles[body] !== ROLE.filling || wall?.kind !== "outside") continue;
      const gap = gapBetween(vent.body, boxIn(wall, opening));
      if (gap >= outletToOpening - TOLERANCE) continue;
      const message = `The outlet ${vent.id} is ${millimetres(gap)} from ${id}, and must be ` +
        `${millimetres(outletToOpening)} from it.`;
      faults.add("outlet-near-opening", vent, [id], centre, message);
    }
  }
}

function gapBetween(a: Box, b: Box): number {
  const one = boxOutline(a);
  const other = boxOutline(b);
  const nearest = (corners: Ring, ring: Ring): number => Math.min(...corners.map((at) => distanceToRing(ring, at)));
  const inPlan = convexOverlap(one, other) ? 0 : Math.min(nearest(one, other), nearest(other, one));
  const rise = Math.max(0, Math.abs(a.centre[2] - b.centre[2]) - (a.size[2] + b.size[2]) / 2);
  return Math.sqrt(inPlan * inPlan + rise * rise);
}
