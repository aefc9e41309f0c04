import { outdoorAirLoad, type RoomLoad, thermalView } from "../../analysis/thermal.ts";
import type { Box } from "../../geometry/frame.ts";
import { along2, angle2, direction2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import { type Air, type AirPart, type AirZone, sectionArea } from "../../model/air.ts";
import type { Building, Skipped } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import type { Hole, Opening } from "../../model/fabric.ts";
import { sumOf } from "../../model/lists.ts";
import { memberSolid } from "../../solids/fabric_solids.ts";
import type { Extrusion } from "../../solids/solid.ts";
import { ductworkOf } from "../envelopes.ts";
import { cutHoles } from "../holes.ts";
import type { GrownSystem } from "./centreline.ts";
import { finishAir } from "./finish_air.ts";
import { HALL_VELOCITY } from "./flows.ts";
import { type FreeSpace, freeSpaceOf, type Hindrance } from "./free_space.ts";
import type { Emitter, Hall } from "./hall.ts";
import { hallEndings } from "./hall_endings.ts";
import { growHierarchy, type Hierarchy } from "./hierarchy.ts";
import { hallFlowsOf, hallLevelsOf } from "./make_up_air.ts";
import { growProcessExhaust, hoodFlow, processHalf } from "./process_exhaust.ts";
import type { TrunkFlows } from "./trees.ts";
import { bodiesOf, convexOf, surfaceOf } from "./volumes.ts";

const HEADROOM = 3; // m. Only risers and the hoods over machines come lower.
const COARSEST_GRID = 0.8; // m. With this, a line of the grid passes through the smallest hood.
const DOOR_APRON = 2.5; // m
const BESIDE_OPENING = 0.3; // m

/**
 * Grows make-up air, general exhaust and the exhaust of some machines under the roof of a building that is one hall.
 * An intake displaces a window.
 */
export function addHallAir(building: Building, emitters: readonly Emitter[]): Building {
  const { options, spaces: [room], storeys: [{ outline, height, ceilingHeight }] } = building;
  const hall: Hall = { room, outline, roof: height };
  const [load] = thermalView(building).rooms;
  const wanted = hallFlowsOf(load, room.height, sumOf(emitters, (emitter) => hoodFlow(options, emitter)));
  const { levels, systems } = hallLevelsOf(options, load.area, ceilingHeight - HEADROOM, wanted);
  const boundary = surfaceOf({ shape: "prism", outline: room.outline, base: HEADROOM, height: room.height - HEADROOM });
  const surroundings = { boundary, hindrances: hindrancesOf(building), coarsest: COARSEST_GRID };
  const freeSpace = freeSpaceOf(options, surroundings, levels, processHalf(options, emitters));

  const process = growProcessExhaust(freeSpace, hall, emitters);
  const hierarchy = growHierarchy(freeSpace, hallEndings(freeSpace, hall, systems));
  const { flows, short } = shareAir(freeSpace, hierarchy, wanted.supply, process.flow);
  const grown = finishAir(freeSpace, hierarchy, building, { process: process.trunks, flows });

  const air = conditioned(grown.air, load, building);
  const holes = cutHoles(building, ductworkOf(air.parts));
  const openings = building.openings.filter((opening) => !holes.some((hole) => displaces(hole, opening)));
  const skipped = [...building.skipped, ...process.skipped, ...grown.skipped, ...short];
  return { ...building, air, holes, openings, skipped };
}

// The trunks that found room carry the air of those that did not, as far as they can. The hall stays in balance.
function shareAir(
  { levels }: FreeSpace,
  { levels: [trunks], skipped }: Hierarchy,
  wanted: number,
  hoods: number,
): { flows: TrunkFlows; short: Skipped[] } {
  const countOf = (system: GrownSystem): number => trunks.filter((trunk) => trunk.system === system).length;
  const most = HALL_VELOCITY.most * sectionArea(levels.routed[0].section);
  const supply = Math.min(wanted, most * countOf("supply"), hoods + most * countOf("exhaust"));
  if (supply <= hoods) {
    throw new Refusal(
      `The hall cannot hold the supply and exhaust trunks for its air. ${skipped[0].reason} ` +
        "Make the hall larger, lower factory.density, or choose another ducts.trunks.size.",
    );
  }
  const flows = { supply: supply / countOf("supply"), exhaust: (supply - hoods) / countOf("exhaust") };
  const reason = `The trunks that found room carry ${supply.toFixed(2)} of the ${
    wanted.toFixed(2)
  } m³/s that is needed.`;
  return { flows, short: supply < wanted ? [{ what: "some make-up air", reason }] : [] };
}

// Each air handler meets its share of the hall's loads, and brings its outdoor air to the temperature indoors.
function conditioned(air: Air, load: RoomLoad, { options }: Building): Air {
  const units = air.parts.filter(({ kind }) => kind === "airHandler");
  const rated = (unit: AirPart): AirPart => {
    if (unit.kind !== "airHandler") return unit;
    const outdoors = outdoorAirLoad(unit.ports[0].flow, options);
    const heating = load.heating / units.length + outdoors.heating;
    const cooling = Math.max(0, load.cooling) / units.length + outdoors.cooling;
    return { ...unit, capacity: { heating: Math.ceil(heating), cooling: Math.ceil(cooling) } };
  };
  // The air heats and cools the hall. It is a single zone, which the units control without any box.
  const zone: AirZone = {
    id: "zone-1",
    name: load.name,
    system: "vav",
    unit: units[0].id,
    spaces: [load.space],
  };
  return { ...air, parts: air.parts.map(rated), zones: [zone] };
}

/** The floor on both sides of each door, which stays free. */
export function doorAprons({ openings, walls }: Building): Box[] {
  return openings.filter(({ kind }) => kind === "door").map(({ wall: id, offset, width, height }) => {
    const { from, to } = walls.find((wall) => wall.id === id)!;
    const along = direction2(from, to);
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
