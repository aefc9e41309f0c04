import type { RoomLoad } from "../../analysis/thermal.ts";
import { areaOf, perimeterOf, signedArea } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { distance2, length2 } from "../../geometry/vec2.ts";
import { distance3 } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import type { Light, Member, Opening, RoofPlane, Slab, Stair, Wall } from "../../model/fabric.ts";
import { isOutdoors } from "../../model/uses.ts";
import type { Properties } from "./properties.ts";
import type { Ref } from "./step.ts";

/** A space's quantities and, where it is conditioned, its loads and airflows. */
export function describeSpace(p: Properties, ref: Ref, space: Space, load?: RoomLoad): void {
  const { outline, height, dwelling, use } = space;
  const area = areaOf(outline);
  p.attach(ref, "Pset_SpaceCommon", [p.flag("IsExternal", isOutdoors(use))]);
  p.attach(ref, "Qto_SpaceBaseQuantities", [
    p.quantity("Height", "LENGTH", height),
    p.quantity("NetPerimeter", "LENGTH", perimeterOf(outline)),
    p.quantity("GrossFloorArea", "AREA", area),
    p.quantity("NetFloorArea", "AREA", area),
    // An attic's height is to its ridge, which gives no volume.
    ...use === "attic" ? [] : [p.quantity("NetVolume", "VOLUME", area * height)],
  ]);
  if (dwelling !== undefined) p.attach(ref, "Ductwright_Space", [p.label("Dwelling", dwelling)]);
  if (!load) return;
  p.attach(ref, "Pset_SpaceThermalDesign", [
    p.number("CoolingDesignAirflow", "flow", rounded(load.coolingFlow, 5)),
    p.number("HeatingDesignAirflow", "flow", rounded(load.heatingFlow, 5)),
    p.number("VentilationAirFlowrate", "flow", rounded(load.outdoorAir, 5)),
    p.number("ExhaustAirFlowrate", "flow", rounded(load.exhaust, 5)),
    p.number("TotalSensibleHeatGain", "power", rounded(load.cooling, 1)),
    p.number("TotalHeatLoss", "power", rounded(load.heating, 1)),
  ]);
}

/** A wall's properties and quantities. The net figures are less its doors, windows and archways. */
export function describeWall(p: Properties, ref: Ref, wall: Wall, openings: readonly Opening[] = []): void {
  const length = distance2(wall.from, wall.to);
  const { top, kind, thickness } = wall;
  const side = top ? Math.abs(signedArea([[top[0][0], 0], ...top, [top.at(-1)![0], 0]])) : length * wall.height;
  const net = openings.reduce((rest, { width, height }) => rest - width * height, side);
  const volume = Math.abs(signedArea(wall.outline)) * side / length;
  p.attach(ref, "Pset_WallCommon", [
    p.flag("IsExternal", kind === "outside" || kind === "parapet"),
    ...fireRatingOf(p, wall),
  ]);
  p.attach(ref, "Qto_WallBaseQuantities", [
    p.quantity("Length", "LENGTH", length),
    p.quantity("Width", "LENGTH", thickness),
    p.quantity("Height", "LENGTH", wall.height),
    p.quantity("GrossSideArea", "AREA", side),
    p.quantity("NetSideArea", "AREA", net),
    p.quantity("NetVolume", "VOLUME", volume - (side - net) * thickness),
  ]);
}

function fireRatingOf(p: Properties, { fireRating }: Pick<Wall, "fireRating">): Ref[] {
  return fireRating ? [p.label("FireRating", `${fireRating} min`)] : [];
}

/** A door's or a window's properties and quantities. */
export function describeFilling(p: Properties, ref: Ref, { kind, width, height }: Opening, wall: Wall): void {
  const name = kind === "door" ? "Door" : "Window";
  p.attach(ref, `Pset_${name}Common`, [p.flag("IsExternal", wall.kind === "outside")]);
  p.attach(ref, `Qto_${name}BaseQuantities`, [
    p.quantity("Width", "LENGTH", width),
    p.quantity("Height", "LENGTH", height),
    p.quantity("Area", "AREA", width * height),
  ]);
}

/** The properties and quantities of a floor, a flat or pitched roof, or a suspended ceiling. */
export function describePlate(p: Properties, ref: Ref, plate: Slab | RoofPlane): void {
  const stretch = "slope" in plate ? Math.hypot(1, length2(plate.slope)) : 1;
  const area = areaOf(plate.outline) * stretch;
  const kind = "kind" in plate ? plate.kind : "roof";
  const thickness = plate.thickness / stretch;
  const sizes = [p.quantity("Width", "LENGTH", thickness), p.quantity("NetArea", "AREA", area)];
  if (kind === "ceiling") return p.attach(ref, "Qto_CoveringBaseQuantities", sizes);
  p.attach(ref, "Pset_SlabCommon", [
    p.flag("IsExternal", kind !== "floor"),
    p.flag("LoadBearing", true),
    ..."kind" in plate ? fireRatingOf(p, plate) : [],
  ]);
  p.attach(ref, "Qto_SlabBaseQuantities", [...sizes, p.quantity("NetVolume", "VOLUME", area * thickness)]);
}

/** The properties and quantities of a column, a beam or another member. */
export function describeMember(p: Properties, ref: Ref, { kind, from, to, width, depth }: Member): void {
  const name = kind === "column" ? "Column" : kind === "beam" ? "Beam" : "Member";
  const length = distance3(from, to);
  p.attach(ref, `Pset_${name}Common`, [p.flag("LoadBearing", true)]);
  p.attach(ref, `Qto_${name}BaseQuantities`, [
    p.quantity("Length", "LENGTH", length),
    p.quantity("CrossSectionArea", "AREA", width * depth),
    p.quantity("GrossVolume", "VOLUME", width * depth * length),
  ]);
}

/** The steps of a whole stair, or of one of its flights. */
export function describeSteps(
  p: Properties,
  ref: Ref,
  whole: "Stair" | "StairFlight",
  flights: Stair["flights"],
): void {
  const risers = flights.reduce((sum, flight) => sum + flight.risers, 0);
  p.attach(ref, `Pset_${whole}Common`, [
    p.number("NumberOfRiser", "count", risers),
    p.number("NumberOfTreads", "count", risers - flights.length),
    p.number("RiserHeight", "length", rounded(flights[0].riserHeight, 6)),
    p.number("TreadLength", "length", rounded(flights[0].going, 6)),
  ]);
}

/** A light's power. */
export function describeLight(p: Properties, ref: Ref, { watts }: Light): void {
  p.attach(ref, "Pset_LightFixtureTypeCommon", [p.number("TotalWattage", "power", watts)]);
}
