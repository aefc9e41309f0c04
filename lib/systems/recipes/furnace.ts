import { unitLoad } from "../../analysis/thermal.ts";
import { clamp } from "../../geometry/clamp.ts";
import { areaOf } from "../../geometry/polygon.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Shaft, Space, Storey } from "../../model/building.ts";
import { cheapest, flatMap, listOf, sumOf } from "../../model/lists.ts";
import type { AirDesign, VentRequest } from "../design.ts";
import { passagesOf } from "../passages.ts";
import { isWet } from "../../model/uses.ts";
import { conditioningAir, type RoomAir, wholeLitres } from "../room_air.ts";
import { beforeShaft, roomFacing } from "../shafts.ts";
import type { Survey } from "../survey.ts";
import { roomVents } from "../vents.ts";
import { designHouse, fanFor, type House, houseOf, overhead, suppliedFrom } from "./house.ts";

const REGISTERS = { mostFlow: 0.06, mostArea: 40, supplies: true } as const;
const RETURN_GRILLE = { mostFlow: 0.35, mostArea: Infinity, supplies: false } as const;
const HALL_FOR_GRILLE = 2.75; // m² of hall for each return grille in its ceiling.
const LARGEST_RETURN = 0.5; // m³/s through one grille, where a hall has no room for more.
const MOST_FAN_FLOW = 0.06; // m³/s through one bathroom fan.
const FLUE_FLOW = 4.5e-7; // m³/s of combustion air for each watt, with its excess.
const UNDER_CEILING = 0.15; // m over a return grille.

/**
 * A furnace that heats and cools every room, takes the air back through a grille on each storey, and makes up with
 * outdoor air for what the bathroom fans and its own flue let out.
 */
export function furnaceSystem(survey: Survey, shaft: Shaft | undefined): AirDesign {
  const { storeys, spaces, options } = survey.building;
  const loads = flatMap(spaces, (room) => survey.loadOf(room) ? [survey.loadOf(room)!] : []);
  // The fans draw the outdoor air through the house, so they must move at least as much as it needs.
  const extract = sumOf(spaces.filter(({ use }) => isWet(use)), (room) => survey.loadOf(room)!.exhaust);
  const extractScale = Math.max(1, sumOf(loads, ({ outdoorAir }) => outdoorAir) / (extract || Infinity));
  const airs = storeys.filter(({ kind }) => kind === "floor")
    .map(({ level }) => conditioningAir(survey, survey.spacesOn(level), extractScale));
  // The top storey's trunk lies in the attic, unless that is the only storey and it is supplied from below.
  const inVoids = airs.slice(0, Math.max(1, airs.length - 1));
  const house = houseOf(survey, shaft, Math.max(...inVoids.map((air) => sumOf(air, ({ supply }) => supply))));
  const rooms = airs.flat();

  const supply = flatMap(
    rooms,
    ({ room, supply }) => roomVents(survey, room, supply, suppliedFrom(house, room), REGISTERS),
  );
  const halls = house.floors.map((storey) => returnRoomOf(house, storey));
  const back = flatMap(house.floors, (storey, i) => returnsOf(house, storey, halls[i], airs[i]));
  const fans = flatMap(rooms, ({ room, extract }) => {
    const count = Math.ceil(extract / MOST_FAN_FLOW - 1e-9);
    return listOf(count, () => {
      const via = overhead(house, room);
      return fanFor(house, room, {
        id: survey.nextId("vent"),
        space: room.id,
        flow: extract / count,
        kind: "room",
        via,
      });
    });
  });
  const passages = flatMap(
    airs,
    (air, i) =>
      passagesOf(survey, [halls[i]], new Map(air.map(({ room, supply, extract }) => [room, supply - extract]))),
  );

  const fresh = sumOf(rooms, ({ extract }) => extract);
  const capacity = unitLoad(loads, fresh, options);
  const flue = wholeLitres(Math.max(0.004, FLUE_FLOW * capacity.heating));
  const flows = { supply, back, outdoor: fresh + flue, exhaust: flue };
  const main = {
    kind: "furnace",
    system: "furnace",
    capacity,
    rooms: rooms.map(({ room }) => room),
    ...flows,
  } as const;
  return designHouse(house, main, fans, passages);
}

function returnRoomOf({ survey, shaft }: House, { level }: Storey): Space {
  const rooms = survey.spacesOn(level).filter((room) => survey.loadOf(room) && !isWet(room.use));
  const facing = shaft && roomFacing(survey, level, shaft);
  // The hall with the most doors has the shortest ways for the air, where an entrance may lie behind a door of its own.
  const doorsOf = (room: Space): number => survey.openingsOf(room).filter(({ beyond }) => survey.space(beyond)).length;
  return facing ?? cheapest(rooms, (room) => (room.use === "hall" ? -1e4 * doorsOf(room) : 0) - areaOf(room.outline))!;
}

function returnsOf(house: House, storey: Storey, hall: Space, air: readonly RoomAir[]): VentRequest[] {
  const { survey, shaft } = house;
  const flow = sumOf(air, ({ supply, extract }) => supply - extract);
  if (!shaft) {
    // The hatch and the furnace leave little of a small hall's ceiling, so it gets fewer grilles, and larger ones.
    const places = Math.max(1, Math.floor(areaOf(hall.outline) / HALL_FOR_GRILLE));
    const mostFlow = clamp(flow / places, RETURN_GRILLE.mostFlow, LARGEST_RETURN);
    // They have no place of their own, and so follow the furnace.
    return roomVents(survey, hall, flow, overhead(house, hall), { ...RETURN_GRILLE, mostFlow })
      .map(({ at: _, ...vent }) => vent);
  }
  const at = lift(beforeShaft(shaft), storey.elevation + storey.ceilingHeight - UNDER_CEILING);
  return [{ id: survey.nextId("vent"), space: hall.id, flow, kind: "riser", at, via: storey.level }];
}
