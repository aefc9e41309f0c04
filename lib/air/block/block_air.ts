import { sumOf } from "../../model/lists.ts";
import { blockPlantOf } from "../../plan/reserve.ts";
import { loadedRooms, totalOf } from "../needs.ts";
import { slotsOf } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { floorsOf } from "../zone/obstacles.ts";
import type { Served } from "./handler.ts";
import { addRoofPlant } from "./roof_plant.ts";
import { addRoomPlant, plantStrip, verticalZones } from "./room_plant.ts";
import { blockStoreyAir, layStorey, raiseStorey, type StoreyLayout } from "./storey_ducts.ts";

/** Ducts an office, an apartment block or a tower: trunks on each storey, risers in each shaft, and their plant. */
export function addBlockAir(works: Works): void {
  const { building } = works, floors = floorsOf(building), loads = loadedRooms(building);
  const occupied = [...floors.values()].filter(({ storey }) => storey.kind === "floor");
  const shafts = building.shafts.map(slotsOf), indoors = blockPlantOf(building.options, occupied.length) === "room";
  const layouts = new Map<string, StoreyLayout>(), served = shafts.map((): Served[] => []);
  for (const floor of occupied) {
    const { level, plan } = floor.storey, rooms = loads.get(level) ?? [], air = blockStoreyAir(rooms);
    const columns = floor.members.filter(({ kind }) => kind === "column");
    // Storeys of one plan differ only under the roof, over the ground, and where a column stops.
    const key = [plan, sumOf(columns, ({ width }) => width), ...air.map(({ supply }) => supply)].join();
    if (!layouts.has(key)) {
      const reserved = indoors ? shafts.map((slots) => plantStrip(floor, slots)) : [];
      layouts.set(key, layStorey(works, floor, air, shafts, reserved));
    }
    const outdoorShare = sumOf(rooms, ({ load }) => load.outdoorAir) / (totalOf(air, "supply") || 1);
    raiseStorey(works, floor, layouts.get(key)!, shafts).forEach((takeoffs, i) =>
      served[i].push({ level, takeoffs, outdoorShare })
    );
  }
  shafts.forEach((slots, i) => {
    if (!indoors) return addRoofPlant(works, building.storeys.at(-1)!, slots, served[i]);
    for (const zone of verticalZones(works, slots, served[i])) {
      addRoomPlant(works, floors.get(zone[Math.floor(zone.length / 2)].level)!, slots, zone);
    }
  });
}
