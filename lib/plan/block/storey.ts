import { areaOf, type Bounds2, type Polygon, type Segment } from "../../geometry/polygon.ts";
import { angle2, distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { isOutdoors, isWell, type RoomUse } from "../../model/uses.ts";
import type { FlatDivider } from "../flats/divide_floor.ts";
import type { SpacePlan } from "../plan.ts";
import type { BandRules } from "./alignments.ts";
import { boxPlanes, extentOf, spanAlong } from "./axes.ts";
import { bandDepth, claimBands, claimCorners } from "./bands.ts";
import { type Bay, Circulation, frontOf, frontWallOf } from "./circulation.ts";
import type { CorePart } from "./core.ts";
import { type CorridorFace, isOn } from "./corridors.ts";
import { type Entrance, entranceOf, facesStreet, LOBBY_WIDTHS, placeExits, placeLobby } from "./entrances.ts";
import { type BlockForm, isInRing } from "./forms.ts";
import { Frontage } from "./frontage.ts";
import { DOOR_WALL, StoreyMeasure } from "./measure.ts";
import { openToCorridor } from "./open_plan.ts";
import { absorb, largestFirst, type PlannedRoom, trimSlivers, UnassignedFloor, WIDE_OPENING } from "./portions.ts";
import type { FloorProgram } from "./program.ts";
import { coreProgramOf, divideIntoRooms, withCommonRooms } from "./rooms.ts";
import { placeService, type StoreyDraft, takeMargins, takeWallGaps, takeWidening } from "./services.ts";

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
  /** The outline of the ground floor, from which this storey may step back. */
  readonly footprint: Polygon;
  /** The spaces of the typical storey, where this is another. Flats keep to its party walls and wet rooms. */
  readonly typical?: readonly SpacePlan[];
  readonly network: readonly Segment[];
  readonly core: readonly CorePart[];
  readonly program: FloorProgram;
  readonly sizes: PlanSizes;
  readonly rules: BandRules;
  /** What it needs on the street, if it is the ground floor. */
  readonly entrance?: Entrance;
  readonly form: BlockForm;
  /** The corridor around a central core. */
  readonly ring?: Bounds2;
}

// m along the corridor
const NARROWEST_SERVICE: Partial<Record<RoomUse, number>> = {
  toilets: 2.5,
  kitchen: 2.5,
  kitchenette: 2.5,
  bathroom: 2.2,
};
const NARROWEST_OTHER_SERVICE = 2; // m
const SERVICE_SHARE = 0.035; // The most of a floor that one service room takes, unless it is at its narrowest.
// m² of floor from which it has each of these. A smaller one would have no room left to work in.
const FLOOR_FOR = { kitchenette: 160, secondToilets: 200, ownLobby: 300, storage: 350 } as const;
const SERVED_BY_SERVICES = 1100; // m² of floor for each group of service rooms

const USUAL_CORE = 12; // m, the run for which `SERVICE_SHARE` holds
const SLIGHT_WALL = 0.5; // m that a scrap should at least share with the room that takes it

/** Divides a storey into spaces. The first is its corridor. Gives the name of what did not fit instead, if anything. */
export function planStorey(brief: StoreyBrief, divideFlats: FlatDivider, random: Random): SpacePlan[] | string {
  const { outline, network, core, program, sizes, rules } = brief;
  const freeFloor = new UnassignedFloor(outline);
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
  // Service rooms go first where there is room, so that they stand over each other on all storeys.
  const isLarge = areaOf(outline) >= FLOOR_FOR.ownLobby && program.core.includes("toilets");
  const early = isLarge ? placeServices(brief, draft) : [];
  const lobby = brief.entrance ? lobbyOf(brief, draft, hallway) : undefined;
  if (brief.entrance && !lobby && !facesStreet(hallway, outline, DOOR_WALL)) return "entrance";
  const services = isLarge ? early : placeServices(brief, draft);
  if (!services) return "toilets";
  const entrance = brief.entrance && entranceOf(lobby?.cell ?? hallway, outline);
  const exits = entrance && placeExits(draft, hallway, entrance);
  const ownLobby = lobby && program.corridor.use !== "lobby" ? [lobby] : [];
  if (lobby && !ownLobby.length) hallway = largest(welded([hallway, lobby.cell]));
  if (program.corridor.widths > 1) {
    hallway = largest(welded([hallway, ...takeWidening(draft, sizes.corridorWidth * (program.corridor.widths - 1))]));
  }

  const measure = new StoreyMeasure(outline, hallway);
  const bands = brief.form === "point-block"
    ? claimCorners(freeFloor, circulation.shapes, (face) => middleOfBays(face, draft.taken), measure, rules)
    : claimBands(freeFloor, circulation.shapes, draft.depthOf, measure, rules);
  scraps.push(...absorb(freeFloor.pieces, bands, WIDE_OPENING));
  const { dwellings, roomScale = 1 } = program;
  const widths = [sizes.minRoomWidth * roomScale, sizes.maxRoomWidth * roomScale] as const;
  const inCore = bands.filter(({ cell }) => isInRing(brief.ring, cell.outer[0]));
  const around = bands.filter((band) => !inCore.includes(band));
  const homes = dwellings && divideFlats(around, {
    outlines: [outline, brief.footprint],
    measure,
    rules: { ...dwellings, ...program.flats },
    onGround: !!brief.entrance,
    typical: brief.typical,
  });
  const division = homes
    ? withCommonRooms(homes, program, widths, measure, random)
    : divideIntoRooms(around, program, widths, measure, random);
  const spare = divideIntoRooms(inCore, coreProgramOf(program), widths, measure, random);
  const use = brief.entrance && !ownLobby.length ? "lobby" : program.corridor.use;
  const corridor: PlannedRoom = { cell: hallway, use, axes: circulation.faces[0] };
  const doors = exits ? [...ownLobby.length ? [] : [entrance], ...exits.doors] : [];
  if (doors.length) corridor.ways = doors.map((near) => ({ kind: "door", near }));
  for (const room of ownLobby) room.ways = [{ to: corridor, kind: "open" }];
  const rooms: PlannedRoom[] = [
    corridor,
    ...fixed,
    ...ownLobby,
    ...exits?.passages ?? [],
    ...services,
    ...spare.rooms,
    ...division.rooms.filter(({ use }) => !isOutdoors(use)),
  ];
  settle([...scraps, ...spare.scraps, ...division.scraps], rooms, measure);
  trimSlivers(rooms, measure);
  openToCorridor(corridor, rooms);
  return spacesOf([...rooms, ...division.rooms.filter(({ use }) => isOutdoors(use))]);
}

function draftOf(
  { outline, network, core, rules, ring }: StoreyBrief,
  freeFloor: UnassignedFloor,
  circulation: Circulation,
  hallway: Polygon,
): StoreyDraft {
  const depths = new Map(circulation.faces.map((face) => [face, bandDepth(face, circulation, rules)]));
  return {
    outline,
    freeFloor,
    circulation,
    frontage: new Frontage(circulation, core),
    core,
    measure: new StoreyMeasure(outline, hallway),
    taken: [...core],
    ring,
    hub: hubOf(core) ?? lerp2(...network[0], 0.5),
    depthOf: (face) => depths.get(face)!,
  };
}

/** Where people arrive on a floor: at the first lift, or between it and the main stair if they share a wall. */
function hubOf(core: readonly CorePart[]): Vec2 | undefined {
  const [lift, stair] = ["lift", "stair"].map((use) => core.find((part) => part.use === use));
  if (lift && lift.face === stair?.face) return lerp2(frontOf(lift), frontOf(stair), 0.5);
  return core.length ? frontOf(lift ?? core[0]) : undefined;
}

/** The middle of the stretch that some bays take on a face, or of the face if they take none. */
function middleOfBays(face: CorridorFace, bays: readonly Bay[]): number {
  const ends = bays.filter((bay) => isOn(face, frontOf(bay))).flatMap((bay) => spanAlong(face, frontWallOf(bay)));
  return ends.length ? (Math.min(...ends) + Math.max(...ends)) / 2 : face.length / 2;
}

/** A lobby from the corridor to the street, unless the corridor is one itself, or none fits. */
function lobbyOf(
  { outline, program, sizes, entrance }: StoreyBrief,
  draft: StoreyDraft,
  hallway: Polygon,
): PlannedRoom | undefined {
  const { use, widths } = program.corridor;
  const isSmall = areaOf(outline) < FLOOR_FOR.ownLobby;
  if ((use === "lobby" || isSmall) && facesStreet(hallway, outline)) return undefined;
  const wider = [...entrance === "reception" && !isSmall ? LOBBY_WIDTHS.reception : [], sizes.corridorWidth * widths];
  return placeLobby(draft, [...wider.filter((width) => width > LOBBY_WIDTHS.least), LOBBY_WIDTHS.least]);
}

/** The service rooms that fit. There are none if the program has toilets and none fit. */
function placeServices(brief: StoreyBrief, draft: StoreyDraft): PlannedRoom[] | undefined {
  const { outline, core, program } = brief;
  const services = servicesOf(brief);
  const groupAt = (hub: Vec2): PlannedRoom[] =>
    services.flatMap(([use, length]) => placeService(draft, use, length, hub) ?? []);
  const rooms = groupAt(draft.hub);
  if (!program.core.includes("toilets")) return rooms;
  if (!rooms.some(({ use }) => use === "toilets")) return undefined;
  // A large floor gets more groups, beside the stairs, or else the shafts, that are furthest from those that it has.
  const anchor = core.some((part) => part.stair) ? "stair" : "shaft";
  const places = core.filter(({ use }) => use === anchor).map(frontOf);
  const gaps = new Map(places.map((at) => [at, distance2(draft.hub, at)]));
  const wanted = brief.ring ? 1 : Math.min(places.length, areaOf(outline) / SERVED_BY_SERVICES);
  for (let groups = 1; groups < wanted; groups++) {
    const [hub] = cheapest(gaps, ([, gap]) => -gap)!;
    for (const [at, gap] of gaps) gaps.set(at, Math.min(gap, distance2(hub, at)));
    rooms.push(...groupAt(hub));
  }
  return rooms;
}

/** The service rooms and their lengths. They share what stair and shaft leave of the core's run. */
function servicesOf({ outline, core, program, sizes, rules, form, entrance }: StoreyBrief): [RoomUse, number][] {
  const area = areaOf(outline);
  const uses = program.core.filter((use, i) => {
    // Flats have stores of their own, so their common one is by the entrance.
    if (use === "storage") {
      return area >= FLOOR_FOR.storage && form !== "point-block" && (!program.dwellings || entrance);
    }
    if (use === "kitchenette") return area >= FLOOR_FOR.kitchenette;
    if (use === "toilets") return area >= FLOOR_FOR.secondToilets || program.core.indexOf(use) === i;
    return use !== "plant" || !core.some((part) => part.use === "plant");
  });
  const wells = ["stair", "shaft"].flatMap((use) => core.find((part) => part.use === use) ?? []);
  const run = sumOf(wells, ({ span }) => extentOf(span));
  const length = Math.min(
    (sizes.coreLength - run) / uses.length,
    SERVICE_SHARE * area / rules.usual * sizes.coreLength / USUAL_CORE,
  );
  return uses.map((use) => [use, Math.max(NARROWEST_SERVICE[use] ?? NARROWEST_OTHER_SERVICE, length)]);
}

/** Finds every scrap a home: in a room if it opens widely into one, else as a store, else in whatever it touches. */
function settle(scraps: readonly Polygon[], rooms: PlannedRoom[], measure: StoreyMeasure): void {
  const [corridor] = rooms;
  const of = (use: RoomUse): PlannedRoom[] => rooms.filter((room) => room.use === use);
  const ordinary = rooms.slice(1).filter(({ use }) => !isWell(use) && use !== "corridor");
  const left = welded(absorb(scraps, ordinary, WIDE_OPENING)).filter((cell) => {
    const isStore = measure.isEntered(cell) && measure.suits(cell, "storage", corridor.axes) &&
      !measure.isPinched(cell);
    if (isStore) rooms.push({ cell, axes: corridor.axes, use: "storage" });
    return !isStore;
  });
  const hosts = [...new Set([corridor, ...of("corridor")]), ...ordinary, ...of("stair")];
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
