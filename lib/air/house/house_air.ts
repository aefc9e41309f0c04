import type { Building } from "../../model/building.ts";
import { flatMap, sumOf } from "../../model/lists.ts";
import { housePlantOf } from "../../plan/reserve.ts";
import { barriersAround } from "../../routing/tracks/strips.ts";
import { type DuctNode, flowOf } from "../duct_tree.ts";
import { loadedRooms, type RoomAir, storeyAir, totalOf } from "../needs.ts";
import { riserThrough, type Slots, slotsOf } from "../shaft_slots.ts";
import type { Sizer } from "../sizing.ts";
import { Works } from "../works.ts";
import { ceilingPatches, type Floor, floorsOf, type Patch, trackPatch } from "../zone/obstacles.ts";
import { placeVents } from "../zone/place_vents.ts";
import { addRoomVents, raise } from "../zone/raise.ts";
import { routeZone } from "../zone/route_zone.ts";
import type { Zone } from "../zone/zone.ts";
import { Attic } from "./attic.ts";
import { addAtticFurnace } from "./attic_furnace.ts";
import { addExhausts } from "./exhausts.ts";
import type { FurnacePlace } from "./furnace_fit.ts";
import { placeAtticFurnace } from "./place_furnace.ts";
import { PlantRefusal } from "./plant_refusal.ts";
import { addShaftFurnace, riserWayOut } from "./shaft_furnace.ts";
import { basementZone, floorPatches, riserZone, UNDER_ATTIC, voidZone } from "./supply_zones.ts";
import { addWallReturn, roomFacing } from "./wall_returns.ts";

/** A house as its air system sees it. */
interface House {
  readonly works: Works;
  /** The occupied storeys, from the ground up. */
  readonly floors: readonly Floor[];
  readonly below?: Floor;
  readonly attic: Attic;
  /** A storey's air, given the id of the room that holds its return. */
  readonly airOf: (floor: Floor, returnRoom?: string) => RoomAir[];
}

/** The ducts from an attic furnace that kept away from the `shunned` places. */
interface AtticAttempt {
  readonly works: Works;
  readonly shunned: readonly FurnacePlace[];
}

const ROUNDING = 1.03; // Flows are rounded up room by room, after the furnace has been sized.
const MOST_OUTDOOR_SHARE = 0.8;
const MOST_FURNACE_PLACES = 8;

/** Ducts a house: a furnace, supply ducts to every storey, a return on each, and exhaust fans for the wet rooms. */
export function ductHouse(building: Building, sizer: Sizer): Works {
  const slots = building.shafts.map(slotsOf).at(0);
  if (housePlantOf(building.options) !== "attic") {
    const house = houseOf(new Works(building, sizer));
    ductFromShaft(house, slots!);
    return house.works;
  }
  // The furnace stands where `search` does best, whatever the router, so that routers are compared on one attic.
  const searching = { ...building, options: { ...building.options, router: "search" as const } };
  const { works, shunned } = bestAttic(searching, sizer, slots);
  if (building.options.router === "search") return works;
  const house = houseOf(new Works(building, sizer));
  ductFromAttic(house, shunned, slots);
  return house.works;
}

// Moves the furnace until every vent is connected. Gives the best attempt, and the places that were tried before it.
function bestAttic(building: Building, sizer: Sizer, slots?: Slots): AtticAttempt {
  const tried: FurnacePlace[] = [];
  let best: AtticAttempt | undefined;
  while (tried.length < MOST_FURNACE_PLACES && best?.works.unconnected !== 0) {
    const works = new Works(building, sizer), place = ductFromAttic(houseOf(works), tried, slots);
    if (!place) break;
    if (!best || works.unconnected < best.works.unconnected) best = { works, shunned: [...tried] };
    tried.push(place);
  }
  if (best) return best;
  throw new PlantRefusal(
    "The attic has no place over the hall for a furnace with its return and service space.",
    "closet",
  );
}

function houseOf(works: Works): House {
  const { building } = works, all = [...floorsOf(building).values()], loads = loadedRooms(building);
  const rooms = flatMap(all, ({ storey }) => loads.get(storey.level) ?? []);
  // The exhaust fans draw the outdoor air through the house, so they must move at least as much as it needs.
  const exhaustScale = Math.max(
    1,
    sumOf(rooms, ({ load }) => load.outdoorAir) / (sumOf(rooms, ({ load }) => load.exhaust) || Infinity),
  );
  return {
    works,
    floors: all.filter(({ storey }) => storey.kind === "floor"),
    below: all.find(({ storey }) => storey.level < 0),
    attic: new Attic(building, all.at(-1)!),
    airOf: ({ storey }, returnRoom) =>
      storeyAir(loads.get(storey.level) ?? [], ({ room }) => room.id === returnRoom ? 1 : 0, exhaustScale),
  };
}

function ductFromAttic(house: House, shunned: readonly FurnacePlace[], slots?: Slots): FurnacePlace | undefined {
  const { works, attic, airOf } = house, top = house.floors.at(-1)!, lower = house.floors.slice(0, -1).reverse();
  const lowerAir = lower.map((floor) => airOf(floor, roomFacing(floor, slots!.return)?.id));
  const estimate = airOf(top, top.spaces.find(({ use }) => use === "hall")?.id),
    lowerRooms = lowerAir.flat(),
    all = estimate.concat(lowerRooms);
  const flows = {
    supply: ROUNDING * totalOf(all, "supply"),
    intake: ROUNDING * totalOf(estimate, "return"),
    outdoor: totalOf(all, "exhaust"),
    riser: totalOf(lowerRooms, "supply"),
  };
  const ceiling = ceilingPatches(top, attic.floor), risers = lower.length ? slots : undefined;
  const furnace = placeAtticFurnace(works, attic, top, ceiling, flows, risers, shunned);
  if (!furnace) return undefined;
  const topAir = airOf(top, furnace.place.intakeRoom.id);

  const takeoffs = lower.map((floor, i) => ductStorey(house, floor, lowerAir[i], voidZone(floor, slots!)));
  const riser = risers && riserThrough(risers.supply, takeoffs.filter(hasDucts));
  const zone: Zone = { net: furnace.net, layer: attic.layer, rules: UNDER_ATTIC, roots: [furnace.root] };
  const supply = ductStorey(house, top, topAir, zone, ceiling, riser && { node: furnace.riser!, first: riser });

  const { outdoor, share } = balance(supply, topAir.concat(lowerRooms));
  const returns = lower.map((floor, i) => returnOf(works, floor, slots!, lowerAir[i], share));
  const intake = share * totalOf(topAir, "return");
  addAtticFurnace(works, attic, top, furnace, {
    supply: supply.children,
    riser: risers && riserThrough(risers.return, returns),
    intake,
    outdoor,
  });
  return furnace.place;
}

function ductFromShaft(house: House, slots: Slots): void {
  const { works, floors, below, attic } = house;
  const air = floors.map((floor) => house.airOf(floor, roomFacing(floor, slots.return)?.id));
  const rooms = air.flat(), way = riserWayOut(works, attic, slots, totalOf(rooms, "exhaust"));
  attic.taken.push(way.patch);
  const takeoffs = floors.map((floor, i) => {
    const zone = below && i === 0
      ? basementZone(below, floor, slots)
      : i === floors.length - 1
      ? riserZone(attic, slots, way)
      : voidZone(floor, slots);
    return ductStorey(house, floor, air[i], zone);
  });
  const supply = riserThrough(slots.supply, takeoffs.filter(hasDucts)),
    { outdoor, share } = balance(supply, rooms);
  const returns = floors.map((floor, i) => returnOf(works, floor, slots, air[i], share));
  addShaftFurnace(works, below ?? floors[0], attic, slots, way, {
    supply,
    return: riserThrough(slots.return, returns),
    outdoor,
  });
}

// Exhausts go first, because their drops pass through the layer of the supply ducts.
function ductStorey(
  { works, floors, below, attic }: House,
  floor: Floor,
  air: readonly RoomAir[],
  zone: Zone,
  ceiling: Patch[] = ceilingPatches(floor, floor === floors.at(-1) ? attic.floor : undefined),
  riser?: { node: number; first: DuctNode },
): DuctNode {
  const { net, rules, layer } = zone, overhead = rules.mount === "ceiling";
  const trunks = overhead ? net.tracks.map(trackPatch) : [];
  const drops = addExhausts(works, floor, air, ceiling.concat(trunks), floor === floors.at(-1) ? attic : undefined);
  if (overhead) net.block(flatMap(drops, ({ outline }) => barriersAround(outline, "", "exhaust duct")));
  const spots = placeVents(works, zone, floor, air, overhead ? ceiling.concat(drops) : floorPatches(floor, below!));
  const [tree] = routeZone(works, zone, spots, riser ? [{ node: riser.node, flow: flowOf(riser.first) }] : []);
  const leaves = addRoomVents(works, floor, spots, rules, layer);
  if (riser) leaves.set(riser.node, riser.first);
  return raise(tree, layer, leaves);
}

function hasDucts(node: DuctNode): boolean {
  return node.children.length > 0;
}

// A furnace takes in only what it delivers, so its returns carry less where a router has missed some vents.
function balance(supply: DuctNode | undefined, air: readonly RoomAir[]): { outdoor: number; share: number } {
  const delivered = flowOf(supply), outdoor = Math.min(totalOf(air, "exhaust"), MOST_OUTDOOR_SHARE * delivered);
  return { outdoor, share: (delivered - outdoor) / totalOf(air, "return") };
}

function returnOf(works: Works, floor: Floor, slots: Slots, air: readonly RoomAir[], share: number): DuctNode {
  const flow = totalOf(air, "return");
  return addWallReturn(works, floor, slots.return, flow, share * flow);
}
