import { areaOf } from "../../../geometry/polygon.ts";
import type { Space } from "../../../model/building.ts";
import { sumOf } from "../../../model/lists.ts";
import { needsVent } from "../../../model/uses.ts";
import { isKitchen, isWet } from "../../../model/uses.ts";
import { wholeLitres } from "../../room_air.ts";
import type { Survey } from "../../survey.ts";

/** What the ducts of one unit bring to a room and take from it, in m³/s. */
export interface Flows {
  supply: number;
  extract: number;
}

const LEAST_FLOW = 0.006; // m³/s. The smallest duct is idle below it.
const LEAST_STORE = 2; // m². A smaller one is a cupboard, and needs no air.
const MOST_RAISED = 2; // The factor by which a room's supply may be raised to make up for the extract of others.
const UNDER_DOOR = 0.8; // The share of what passes under a door that a wet room is left to draw.
const SUCTION = 0.995; // Of its extract, for a wet room that has no door to draw air through.

/** Whether a room only passes on the air of others. */
export function isPassage({ use, airflow }: Space): boolean {
  return (use === "corridor" || use === "hall") && airflow === undefined;
}

/** Whether a room gets a vent whatever the rooms around it get. */
export function wantsAir(room: Space): boolean {
  const { use, airflow, outline } = room;
  return airflow !== undefined ||
    (use === "storage" ? areaOf(outline) >= LEAST_STORE : needsVent(use) && use !== "hall");
}

/** What a room needs by itself: fresh air where people stay, and extract where air is spoilt. */
export function ownFlows(survey: Survey, room: Space): Flows {
  if (!wantsAir(room) || isPassage(room)) return { supply: 0, extract: 0 };
  const { outdoorAir = 0, exhaust = 0 } = survey.loadOf(room) ?? {};
  const draws = isWet(room.use) || isKitchen(room.use) || room.use === "storage";
  const flow = room.airflow ?? wholeLitres(Math.max(LEAST_FLOW, outdoorAir, draws ? exhaust : 0));
  return draws ? { supply: 0, extract: flow } : { supply: flow, extract: 0 };
}

/**
 * Balances the air of rooms that doors join and that one unit serves. Air flows from the rooms that are supplied to
 * those that are extracted, and what is left over is taken from `passages` or blown into them. `extra` is the outdoor
 * air that is due to rooms without a vent.
 */
export function balanced(
  survey: Survey,
  rooms: readonly Space[],
  passages: readonly Space[],
  extra: number,
): Map<Space, Flows> {
  const flows = new Map([...passages, ...rooms].map((room) => [room, ownFlows(survey, room)]));
  const of = (room: Space): Flows => flows.get(room)!;
  const total = (key: keyof Flows): number => sumOf(flows.values(), (each) => each[key]);
  const needOf = (room: Space): number => survey.loadOf(room)?.outdoorAir ?? 0;
  const share = (some: readonly Space[], key: keyof Flows, flow: number, weightOf: (room: Space) => number): void => {
    const weights = some.map(weightOf);
    some.forEach((room, i) => of(room)[key] += flow * weights[i] / sumOf(weights, (weight) => weight));
  };
  const free = rooms.filter(({ airflow }) => airflow === undefined);
  const dry = free.filter((room) => of(room).supply);
  const drawn = free.filter((room) => of(room).extract);
  const corridors = rooms.filter((room) => isPassage(room) && wantsAir(room));
  const sinks = corridors.length ? corridors : passages.slice(0, 1);
  const undercut = survey.figures.doorUndercut / 1000;

  // More than passes under a door is brought or taken by a second vent.
  for (const room of rooms.filter((each) => !isPassage(each))) {
    const own = of(room);
    if (own.supply > undercut) own.extract = own.supply;
    else if (own.extract > undercut) own.supply = Math.max(needOf(room), own.extract - UNDER_DOOR * undercut);
  }
  for (const room of corridors) of(room).extract = LEAST_FLOW;
  const fresh = extra + sumOf(rooms, (room) => room.airflow === undefined ? needOf(room) : of(room).supply);
  const short = Math.max(fresh, total("extract")) - total("supply");
  if (short > 1e-6) {
    const raisable = (MOST_RAISED - 1) * sumOf(dry, (room) => of(room).supply);
    if (dry.length && (short <= raisable || !sinks.length || rooms[0].dwelling)) {
      share(dry, "supply", short, (room) => of(room).supply);
    } else if (sinks.length) {
      for (const room of sinks) flows.set(room, { supply: Math.max(LEAST_FLOW, needOf(room)), extract: 0 });
      share(sinks, "supply", Math.max(0, Math.max(fresh, total("extract")) - total("supply")), () => 1);
    } else {
      const others = rooms.filter((room) => !isWet(room.use) && of(room).extract);
      for (const room of others.length ? others : rooms) of(room).supply = Math.max(of(room).supply, needOf(room));
      const left = Math.max(0, Math.max(fresh, total("extract")) - total("supply"));
      share(others.length ? others : rooms, "supply", left, (room) => of(room).extract);
    }
  }
  const spare = total("supply") - total("extract");
  if (spare > 1e-6) {
    const open = sinks.filter((room) => !of(room).supply);
    const raised = drawn.filter((room) => room.use !== "storage" || !open.length);
    const home = rooms[0].dwelling && raised.some(({ use }) => use !== "storage");
    if (open.length && !home && (corridors.length || spare >= LEAST_FLOW || !raised.length)) {
      share(open, "extract", spare, ({ outline }) => areaOf(outline));
    } else if (raised.length && (home || spare <= total("extract"))) {
      share(raised, "extract", spare, (room) => of(room).extract);
    } else {
      const supplied = [...flows.keys()].filter((room) => of(room).supply > of(room).extract);
      share(supplied, "extract", spare, (room) => of(room).supply - of(room).extract);
    }
  }
  for (const [room, own] of flows) if (isWet(room.use)) own.supply = Math.min(own.supply, SUCTION * own.extract);
  return flows;
}
