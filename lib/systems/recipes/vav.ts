import { flatten, lift } from "../../geometry/vec3.ts";
import { flatMap, listOf, sumOf } from "../../model/lists.ts";
import type { VentRequest } from "../design.ts";
import { passagesOf } from "../passages.ts";
import { conditioningAir, type RoomAir } from "../room_air.ts";
import { beforeShaft } from "../shafts.ts";
import { isCirculation } from "../survey.ts";
import { hoodsIn, roomVents } from "../vents.ts";
import { type BlockStorey, type Service, shareOut } from "./storey.ts";

const DIFFUSERS = { mostFlow: 0.14, mostArea: 40, supplies: true } as const;
const EXTRACT_GRILLES = { mostFlow: 0.1, mostArea: Infinity, supplies: false } as const;
const MOST_BOX_FLOW = 0.7; // m³/s
const MOST_BOX_VENTS = 8;

/** Vents that one branch from the corridor feeds. */
interface Branch {
  readonly air: RoomAir;
  readonly vents: readonly VentRequest[];
}

/**
 * A storey that a central unit heats and cools. Each room is a thermal zone, with a box on its own branch from the
 * corridor, and its air goes back through the ceiling void. Toilets are extracted by a fan of their own.
 */
export function vavStorey(block: BlockStorey): Service[] {
  const { survey, storey, services, passages } = block;
  const rooms = conditioningAir(survey, survey.spacesOn(storey.level));
  const branches = flatMap(rooms, (air) => branchesTo(block, air));
  const demands = branches.map(({ air: { room }, vents }) => ({
    at: isCirculation(room) ? flatten(vents[0].at!) : survey.entranceOf(room),
    flow: sumOf(vents, ({ flow }) => flow),
  }));
  const { ofDemand, nearest } = shareOut(block, demands);
  branches.forEach(({ air, vents }, i) => {
    const { central } = ofDemand[i];
    if (!central.rooms.has(air)) central.zones.push({ system: "vav", spaces: [air.room.id] });
    central.supply.push(...vents);
    central.rooms.set(air, (central.rooms.get(air) ?? 0) + demands[i].flow);
  });
  for (const air of rooms) {
    const { room, supply, extract } = air;
    const service = nearest(survey.entranceOf(room));
    service.exhaust.push(...roomVents(survey, room, extract, storey.level, EXTRACT_GRILLES));
    service.hoods.push(...hoodsIn(survey, room, storey.level));
    if (!supply) service.central.swept.push(air);
  }

  // Each unit takes back the same share of what it supplies: all but what the toilets let out.
  const share = 1 - sumOf(rooms, ({ extract }) => extract) / sumOf(rooms, ({ supply }) => supply);
  for (const { central, shaft, hall } of services) {
    const flow = share * sumOf(central.supply, (vent) => vent.flow);
    if (!(flow > 0)) continue;
    const plenum = hall.voidDepth > 0;
    const top = storey.elevation + (plenum ? storey.ceilingHeight + hall.voidDepth - 0.05 : hall.height - 0.3);
    const at = lift(beforeShaft(shaft), top);
    central.back.push({
      id: survey.nextId("vent"),
      space: hall.id,
      flow,
      kind: plenum ? "plenum" : "riser",
      at,
      via: storey.level,
    });
  }
  const surplus = new Map(rooms.map(({ room, supply, extract }) => [room, supply - extract]));
  passages.push(...passagesOf(survey, services.map(({ hall }) => hall), surplus, true));
  return services;
}

// A corridor's air is constant, so each of its diffusers needs only a damper.
function branchesTo({ survey, storey }: BlockStorey, air: RoomAir): Branch[] {
  const vents = roomVents(survey, air.room, air.supply, storey.level, DIFFUSERS);
  if (air.room.use === "corridor") return vents.map((vent) => ({ air, vents: [vent] }));
  const count = isCirculation(air.room)
    ? vents.length
    : Math.ceil(Math.max(air.supply / MOST_BOX_FLOW, vents.length / MOST_BOX_VENTS));
  return listOf(count, (i) => {
    const own = vents.slice(Math.round(i * vents.length / count), Math.round((i + 1) * vents.length / count));
    return { air, vents: own.map((vent) => ({ ...vent, box: own[0].id })) };
  });
}
