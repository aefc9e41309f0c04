import { areaOf, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { angle2, distance2, lerp2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { isOutdoors, isWell, type RoomUse } from "../../model/uses.ts";
import type { SpacePlan } from "../plan.ts";
import type { BandRules } from "./alignments.ts";
import { divideIntoApartments, type Dwellings } from "./apartments.ts";
import { boxPlanes, extentOf } from "./axes.ts";
import { bandDepth, claimBands } from "./bands.ts";
import { Circulation, frontOf } from "./circulation.ts";
import type { CorePart } from "./core.ts";
import { DOOR_WALL, StoreyMeasure } from "./measure.ts";
import { absorb, FreeFloor, largestFirst, type PlannedRoom, trimSlivers, WIDE_OPENING } from "./portions.ts";
import type { FloorProgram } from "./program.ts";
import { divideIntoRooms } from "./rooms.ts";
import {
  facesStreet,
  placeEntrance,
  placeService,
  type StoreyDraft,
  takeMargins,
  takeWallGaps,
  takeWidening,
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
const STORE_FLOOR = 350;
const OWN_LOBBY_FLOOR = 300; // m² from which a floor has a store, and a lobby beside its corridor
const FLOOR_FOR_TOILETS = 1100; // m²
const ENTRANCE_WIDTH = 2.9; // m
const MORE_TOILETS = 3.4; // m
const NARROWEST_OTHER_SERVICE = 2; // m
const USUAL_CORE = 12; // m, the run for which `SERVICE_SHARE` holds
const SLIGHT_WALL = 0.5; // m that a scrap should at least share with the room that takes it

/** Divides a storey into spaces. The first is its corridor. Gives the name of what did not fit instead, if anything. */
export function planStorey(brief: StoreyBrief, homes: Dwellings, random: Random): SpacePlan[] | string {
  const { outline, network, core, program, sizes, rules } = brief;
  const freeFloor = new FreeFloor(outline);
  const circulation = new Circulation(outline, network, rules);
  const scraps: Polygon[] = [];
  const largest = (pieces: readonly Polygon[]): Polygon => {
    const [cell, ...rest] = largestFirst(pieces);
    scraps.push(...rest);
    return cell;
  };
  const strips = circulation.shapes.strips.flatMap((planes) => freeFloor.take(freeFloor.within(planes)));
  const fixed = core.map(({ face, span, depth, use, stair }): PlannedRoom => {
    return {
      cell: largest(freeFloor.take(freeFloor.within(boxPlanes(face, span, [0, depth])))),
      axes: face,
      use,
      stair,
    };
  });
  for (const [i, room] of fixed.entries()) {
    if (room.use !== "plant") scraps.push(...absorb(takeWallGaps(freeFloor, circulation, core[i], core), [room]));
  }
  let hallway = largest(welded([...strips, ...takeMargins(freeFloor, circulation)]));

  const draft = draftOf(brief, freeFloor, circulation, hallway);
  const lobby = brief.entrance && lobbyOf(brief, draft, hallway);
  if (brief.entrance && !lobby && !facesStreet(hallway, outline, DOOR_WALL)) return "entrance";
  const ownLobby = lobby && program.corridor.use !== "lobby" ? [lobby] : [];
  if (lobby && !ownLobby.length) hallway = largest(welded([hallway, lobby.cell]));
  const services = placeServices(brief, draft);
  if (!services) return "toilets";
  if (program.corridor.widths > 1) {
    hallway = largest(welded([hallway, ...takeWidening(draft, sizes.corridorWidth * (program.corridor.widths - 1))]));
  }

  const measure = new StoreyMeasure(outline, hallway);
  const bands = claimBands(freeFloor, circulation.shapes, draft.depthOf, measure, rules);
  scraps.push(...absorb(freeFloor.pieces, bands, WIDE_OPENING));
  const { dwellings, roomScale = 1 } = program;
  const widths = [sizes.minRoomWidth * roomScale, sizes.maxRoomWidth * roomScale] as const;
  const division = dwellings
    ? divideIntoApartments(bands, { ...program, dwellings }, widths, measure, homes, random)
    : divideIntoRooms(bands, program, widths, measure, random);
  const use = brief.entrance && !ownLobby.length ? "lobby" : program.corridor.use;
  const rooms: PlannedRoom[] = [
    { cell: hallway, use, axes: circulation.faces[0] },
    ...fixed,
    ...ownLobby,
    ...services,
    ...division.rooms.filter(({ use }) => !isOutdoors(use)),
  ];
  settle([...scraps, ...division.scraps], rooms, measure);
  trimSlivers(rooms, measure);
  return spacesOf([...rooms, ...division.rooms.filter(({ use }) => isOutdoors(use))]);
}

function draftOf(
  { outline, network, core, rules }: StoreyBrief,
  freeFloor: FreeFloor,
  circulation: Circulation,
  hallway: Polygon,
): StoreyDraft {
  const depths = new Map(circulation.faces.map((face) => [face, bandDepth(face, circulation.walls, network, rules)]));
  return {
    outline,
    freeFloor,
    circulation,
    core,
    measure: new StoreyMeasure(outline, hallway),
    taken: [...core],
    hub: core.length ? frontOf(core.find((part) => part.use === "lift") ?? core[0]) : lerp2(...network[0], 0.5),
    depthOf: (face) => depths.get(face)!,
  };
}

/** A lobby from the corridor to the street, unless the corridor is one itself, or none fits. */
function lobbyOf(
  { outline, program, sizes }: StoreyBrief,
  draft: StoreyDraft,
  hallway: Polygon,
): PlannedRoom | undefined {
  const { use, widths } = program.corridor;
  const wide = sizes.corridorWidth * widths;
  if ((use === "lobby" || areaOf(outline) < OWN_LOBBY_FLOOR) && facesStreet(hallway, outline)) return undefined;
  return (wide > ENTRANCE_WIDTH ? placeEntrance(draft, wide) : undefined) ?? placeEntrance(draft, ENTRANCE_WIDTH);
}

/** The service rooms that fit, unless the toilets do not. */
function placeServices(brief: StoreyBrief, draft: StoreyDraft): PlannedRoom[] | undefined {
  const { outline, core, program } = brief;
  const rooms: PlannedRoom[] = [];
  for (const [use, length] of servicesOf(brief)) {
    const room = placeService(draft, use, length, draft.hub);
    if (room) rooms.push(room);
    else if (use === "toilets") return undefined;
  }
  // A large floor gets more toilets, beside the stairs, or else the shafts, that are furthest from those that it has.
  const anchor = core.some((part) => part.stair) ? "stair" : "shaft";
  const hubs = [draft.hub];
  const places = core.filter(({ use }) => use === anchor).map(frontOf);
  const wanted = program.core.includes("toilets") ? Math.min(places.length, areaOf(outline) / FLOOR_FOR_TOILETS) : 0;
  while (hubs.length < wanted) {
    hubs.push(cheapest(places, (at) => -Math.min(...hubs.map((hub) => distance2(hub, at))))!);
    const room = placeService(draft, "toilets", MORE_TOILETS, hubs.at(-1)!);
    if (room) rooms.push(room);
  }
  return rooms;
}

/** The service rooms and their lengths: they share what stair and shaft leave of the core's run, around the lift. */
function servicesOf({ outline, core, program, sizes, rules }: StoreyBrief): [RoomUse, number][] {
  const area = areaOf(outline);
  const uses = program.core.filter((use) =>
    use === "storage" ? area >= STORE_FLOOR : use !== "plant" || !core.some((part) => part.use === "plant")
  );
  const wells = ["stair", "shaft"].flatMap((use) => core.find((part) => part.use === use) ?? []);
  const run = sumOf(wells, ({ span }) => extentOf(span));
  const share = Math.min(
    (sizes.coreLength - run) / uses.length,
    SERVICE_SHARE * area / rules.usual * sizes.coreLength / USUAL_CORE,
  );
  return uses.map((use) => [use, Math.max(NARROWEST_SERVICE[use] ?? NARROWEST_OTHER_SERVICE, share)]);
}

/** Finds every scrap a home: in a room if it opens widely into one, else as a store, else in whatever it touches. */
function settle(scraps: readonly Polygon[], rooms: PlannedRoom[], measure: StoreyMeasure): void {
  const [corridor] = rooms;
  const of = (use: RoomUse): PlannedRoom[] => rooms.filter((room) => room.use === use);
  const ordinary = rooms.slice(1).filter(({ use }) => !isWell(use));
  const left = welded(absorb(scraps, ordinary, WIDE_OPENING)).filter((cell) => {
    const isStore = measure.isEntered(cell) && measure.suits(cell, "storage", corridor.axes) &&
      !measure.isPinched(cell);
    if (isStore) rooms.push({ cell, axes: corridor.axes, use: "storage" });
    return !isStore;
  });
  const hosts = [corridor, ...ordinary, ...of("stair")];
  const rest = absorb(absorb(left, hosts, SLIGHT_WALL), hosts);
  absorb(absorb(rest, of("lift")), of("shaft"));
}

function spacesOf(rooms: readonly PlannedRoom[]): SpacePlan[] {
  const indexes = new Map(rooms.map((room, i) => [room, i]));
  return rooms.map(({ use, cell, axes, from, open, name, ways, dwelling, stair }, i) => ({
    use,
    cell,
    axis: (angle2(axes.u) + 2 * Math.PI + 1e-9) % Math.PI - 1e-9,
    ...i > 0 && use !== "shaft" && { enteredFrom: from ? indexes.get(from)! : 0 },
    ...open && { open },
    ...name && { name },
    ...ways && { ways: ways.map(({ to, ...way }) => ({ ...way, ...to && { to: indexes.get(to)! } })) },
    ...dwelling && { dwelling },
    ...stair && { stair },
  }));
}
