import { welded } from "../../geometry/cut.ts";
import { areaOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { angle2, distance2, lerp2 } from "../../geometry/vec2.ts";
import type { Random } from "../../model/random.ts";
import type { RoomUse } from "../../model/uses.ts";
import type { SpacePlan } from "../plan.ts";
import { divideIntoApartments, type Dwellings } from "./apartments.ts";
import { boxPlanes, cheapest } from "./axes.ts";
import { bandDepth, claimBands } from "./bands.ts";
import { frontOf, Quay } from "./berths.ts";
import type { CorePart } from "./core.ts";
import { shapesOf } from "./corridors.ts";
import { trimFingers } from "./fingers.ts";
import { DOOR_WALL, Gauge } from "./gauge.ts";
import type { BandRules } from "./lanes.ts";
import { absorb, Ground, largestFirst, type Room } from "./plots.ts";
import type { FloorProgram } from "./program.ts";
import { divideIntoRooms } from "./rooms.ts";
import {
  facesStreet,
  placeEntrance,
  placeService,
  takeCrannies,
  takeVerges,
  takeWidening,
  type Works,
} from "./services.ts";

/** The sizes that a floor is planned with, in metres. */
export interface PlanSizes {
  /** Between the corridor's walls. */
  readonly corridorWidth: number;
  /** The narrowest room, along the corridor. */
  readonly minRoomWidth: number;
  /** The widest room, along the corridor. */
  readonly maxRoomWidth: number;
  /** The run of stair, lift and service rooms. */
  readonly coreLength: number;
}

/** Everything that is settled before a storey gets its rooms. */
export interface StoreyBrief {
  readonly outline: Polygon;
  readonly network: readonly Segment[];
  readonly core: readonly CorePart[];
  readonly program: FloorProgram;
  readonly sizes: PlanSizes;
  readonly rules: BandRules;
  /** Whether it needs a lobby with a wall on the street. */
  readonly entrance: boolean;
}

const NARROWEST_SERVICE: Partial<Record<RoomUse, number>> = { toilets: 2.5, kitchen: 2.5, bathroom: 2.2 }; // m
const SERVICE_SHARE = 0.035; // The most of a floor that one service room takes, unless it is at its narrowest.
const STORE_FLOOR = 350, OWN_LOBBY_FLOOR = 300; // m² from which a floor has a store, and a lobby beside its corridor
const FLOOR_FOR_TOILETS = 1100; // m²
const ENTRANCE_WIDTH = 2.9, MORE_TOILETS = 3.4; // m

/** Divides a storey into spaces. The first is its corridor. Gives the name of what did not fit instead, if anything. */
export function planStorey(brief: StoreyBrief, homes: Dwellings, random: Random): SpacePlan[] | string {
  const { outline, network, core, program, sizes, rules } = brief;
  const ground = new Ground(outline), quay = new Quay(outline, network, rules);
  const shapes = shapesOf(network, quay.walls, rules.width), scraps: Polygon[] = [];
  const strips = shapes.strips.flatMap((planes) => ground.take(ground.within(planes)));
  const fixed = core.map((part): Room => {
    const [cell, ...rest] = largestFirst(ground.take(ground.within(boxPlanes(part.face, part.span, [0, part.depth]))));
    scraps.push(...rest);
    return { cell, axes: part.face, use: part.use, stair: part.stair };
  });
  for (const [i, room] of fixed.entries()) {
    if (room.use !== "plant") scraps.push(...absorb(takeCrannies(ground, quay, core[i], core), [room]));
  }
  const joined = (parts: readonly Polygon[]): Polygon => {
    const [cell, ...rest] = largestFirst(welded(parts));
    scraps.push(...rest);
    return cell;
  };
  let hallway = joined([...strips, ...takeVerges(ground, quay)]), use = program.corridor.use;

  const works: Works = {
    outline,
    ground,
    quay,
    core,
    gauge: new Gauge(outline, hallway),
    taken: [...core],
    hub: core.length ? frontOf(core.find((part) => part.use === "lift") ?? core[0]) : lerp2(...network[0], 0.5),
    depthOf: (face) => bandDepth(face, quay.walls, network, rules),
  };
  const services: Room[] = [];
  const opensItself = (use === "lobby" || areaOf(outline) < OWN_LOBBY_FLOOR) && facesStreet(hallway, outline);
  if (brief.entrance && !opensItself) {
    const wide = sizes.corridorWidth * program.corridor.widths;
    const lobby = (wide > ENTRANCE_WIDTH ? placeEntrance(works, wide) : undefined) ??
      placeEntrance(works, ENTRANCE_WIDTH);
    if (!lobby && !facesStreet(hallway, outline, DOOR_WALL)) return "entrance";
    if (lobby && use === "lobby") hallway = joined([hallway, lobby.cell]);
    else if (lobby) services.push(lobby);
  }
  if (brief.entrance && !services.length) use = "lobby";
  for (const [service, length] of servicesOf(brief)) {
    const room = placeService(works, service, length, works.hub);
    if (room) services.push(room);
    else if (service === "toilets") return "toilets";
  }
  // A large floor gets more toilets, beside the stairs that are furthest from those that it has.
  const hubs = [works.hub], stairs = core.filter((part) => part.stair).map(frontOf);
  while (
    program.core.includes("toilets") && hubs.length < Math.min(stairs.length, areaOf(outline) / FLOOR_FOR_TOILETS)
  ) {
    hubs.push(cheapest(stairs, (at) => -Math.min(...hubs.map((hub) => distance2(hub, at))))!);
    const room = placeService(works, "toilets", MORE_TOILETS, hubs.at(-1)!);
    if (room) services.push(room);
  }
  if (program.corridor.widths > 1) {
    hallway = joined([hallway, ...takeWidening(works, sizes.corridorWidth * (program.corridor.widths - 1))]);
  }

  const gauge = new Gauge(outline, hallway), bands = claimBands(ground, shapes, works.depthOf, gauge, rules);
  scraps.push(...absorb(ground.free, bands, 1.2));
  const { dwellings, roomScale = 1 } = program;
  const widths = [sizes.minRoomWidth * roomScale, sizes.maxRoomWidth * roomScale] as const;
  const division = dwellings
    ? divideIntoApartments(bands, { ...program, dwellings }, widths, gauge, homes, random)
    : divideIntoRooms(bands, program, widths, gauge, random);
  const corridor: Room = { cell: hallway, use, axes: shapes.sides[0] };
  const rooms = [corridor, ...fixed, ...services, ...division.rooms];
  settle([...scraps, ...division.scraps], rooms, gauge);
  trimFingers(rooms, gauge);
  return spacesOf(rooms);
}

/** The service rooms and their lengths: they share what stair and shaft leave of the core's run, around the lift. */
function servicesOf({ outline, core, program, sizes, rules }: StoreyBrief): [RoomUse, number][] {
  const area = areaOf(outline);
  const uses = program.core.filter((use) =>
    use === "storage" ? area >= STORE_FLOOR : use !== "plant" || !core.some((part) => part.use === "plant")
  );
  const run = ["stair", "shaft"].flatMap((use) => core.find((part) => part.use === use) ?? [])
    .reduce((sum, { span }) => sum + span[1] - span[0], 0);
  const share = Math.min(
    (sizes.coreLength - run) / uses.length,
    SERVICE_SHARE * area / rules.usual * sizes.coreLength / 12,
  );
  return uses.map((use) => [use, Math.max(NARROWEST_SERVICE[use] ?? 2, share)]);
}

/** Finds every scrap a home: in a room if it opens widely into one, else as a store, else in whatever it touches. */
function settle(scraps: readonly Polygon[], rooms: Room[], gauge: Gauge): void {
  const [corridor] = rooms, of = (...uses: RoomUse[]): Room[] => rooms.filter(({ use }) => uses.includes(use));
  const ordinary = rooms.slice(1).filter(({ use }) => !["stair", "lift", "shaft"].includes(use));
  const left = welded(absorb(scraps, ordinary, 1.2)).filter((cell) => {
    const isStore = gauge.isEntered(cell) && gauge.suits(cell, "storage", corridor.axes) && !gauge.isPinched(cell);
    if (isStore) rooms.push({ cell, axes: corridor.axes, use: "storage" });
    return !isStore;
  });
  const rest = absorb(absorb(left, [corridor, ...ordinary, ...of("stair")], 0.5), [
    corridor,
    ...ordinary,
    ...of("stair"),
  ]);
  absorb(absorb(rest, of("lift")), of("shaft"));
}

function spacesOf(rooms: readonly Room[]): SpacePlan[] {
  const indexes = new Map(rooms.map((room, i) => [room, i]));
  return rooms.map(({ use, cell, axes, from, open, dwelling, stair }, i) => ({
    use,
    cell,
    axis: (angle2(axes.u) + 2 * Math.PI + 1e-9) % Math.PI - 1e-9,
    ...i > 0 && use !== "shaft" && { enteredFrom: from ? indexes.get(from)! : 0 },
    ...open && { open },
    ...dwelling && { dwelling },
    ...stair && { stair },
  }));
}
