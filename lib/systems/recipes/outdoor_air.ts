import { type BlockStorey, type Service, ventilateStorey } from "./storey.ts";

/** A storey whose rooms, those of its flats included, get outdoor air from a central unit and give it all back. */
export function outdoorAirStorey(storey: BlockStorey): Service[] {
  return ventilateStorey(storey, "central", ({ air, supply, back }, service) => {
    service.central.supply.push(...supply);
    service.central.back.push(...back);
    service.central.zones.push({ system: "outdoor-air", spaces: air.map(({ room }) => room.id) });
  });
}
