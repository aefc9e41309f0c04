import type { Vent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { showReport } from "../model/display.ts";
import type { CheckReport } from "../model/report.ts";
import { requireBuilding } from "../model/require_building.ts";
import { addAirBodies } from "./air_bodies.ts";
import { checkClashes, checkShapes } from "./clashes.ts";
import { checkConnections } from "./connections.ts";
import { checkSecondStairs, longestWalks } from "./egress.ts";
import { checkEnds } from "./ends.ts";
import { checkEnvelope } from "./envelope.ts";
import { addExisting, checkCrossings } from "./existing.ts";
import { addFabric } from "./fabric_bodies.ts";
import { Faults } from "./faults.ts";
import { ductFigures, floorAreaOf } from "./figures.ts";
import { checkFlows } from "./flows.ts";
import { checkHangers } from "./hangers.ts";
import { checkHoles } from "./holes.ts";
import { joinParts, type Link, ventLabelOf } from "./joints.ts";
import { addKeepOuts } from "./keep_outs.ts";
import { type Lookups, lookupsOf } from "./lookups.ts";
import { checkObstructions } from "./obstructions.ts";
import { checkOpenings } from "./openings.ts";
import { passagesOf } from "./passages.ts";
import { installationOf } from "./practice/installation.ts";
import { checkPractice } from "./practice/practice.ts";
import { checkReach } from "./reach.ts";
import { checkRoomUses } from "./room_uses.ts";
import { checkRooms } from "./rooms.ts";
import { Scene } from "./scene.ts";
import { countServed } from "./served.ts";
import { checkService } from "./service.ts";
import { addStair } from "./stair_bodies.ts";
import { checkStairs } from "./stairs.ts";
import { treesOf } from "./trees.ts";
import { checkUnserved } from "./unserved.ts";

/**
 * Judges a building from its solids and ports alone: which vents are connected, and everything that is wrong with its
 * air system or its architecture. docs/checks.md lists the kinds of fault and their tolerances.
 *
 * @example
 * ```ts
 * import { check, generate } from "@ductwright/ductwright";
 *
 * const { connected, vents, faults } = check(generate({ seed: 7 }));
 * console.log(`${connected} of ${vents} vents are connected`, faults);
 * ```
 */
export function check(building: Building): CheckReport {
  requireBuilding(building, "check");
  const faults = new Faults();
  const lookups = lookupsOf(building);
  const { air } = building;
  const ductwork = joinParts(air.parts, faults);
  const { links } = ductwork;
  const scene = sceneOf(lookups, links);

  checkShapes(scene, links, faults);
  const ends = checkEnds(building, ductwork, scene, faults);
  checkClashes(links, scene, faults);
  checkCrossings(building, links, faults);
  checkHoles(lookups, links, scene, faults);
  checkHangers(air.hangers, ductwork, faults);
  const connections = checkConnections(links, ends, (vent) => ventLabelOf(vent, lookups.spaces), faults);
  const vents = connections.vents.map(({ part }) => part as Vent);
  const connected = connections.connected.map(({ part }) => part as Vent);
  checkService(lookups, vents, faults);
  checkUnserved(lookups, vents, connected, faults);
  checkFlows(lookups, ductwork, connections, faults);
  const trees = treesOf(links, air.networks);
  const practice = checkPractice(installationOf(lookups, links, trees, scene, connections));

  const passages = passagesOf(lookups);
  const walks = longestWalks(passages);
  // Somebody else's rooms and stairs are not ours to judge.
  if (!building.source) {
    checkRooms(lookups, faults);
    checkRoomUses(lookups, passages, faults);
    checkEnvelope(lookups, faults);
    checkOpenings(lookups, faults);
    checkStairs(lookups, faults);
    checkSecondStairs(lookups, walks, faults);
    checkObstructions(lookups, scene, faults);
    checkReach(lookups, passages, scene, faults);
  }

  const repaired = new Set(air.repaired);
  const { ductLength, bends } = ductFigures(links);
  const supplyVents = vents.filter(isSupply).length;
  const supplyConnected = connected.filter(isSupply).length;
  return showReport({
    vents: vents.length,
    connected: connected.length,
    rate: vents.length ? connected.length / vents.length : 1,
    served: countServed(connections.connected, ductwork, trees, faults.list),
    connectedBeforeRepair: connected.filter(({ id }) => !repaired.has(id)).length,
    supplyVents,
    supplyConnected,
    supplyRate: supplyVents ? supplyConnected / supplyVents : 1,
    airMovers: connections.airMovers,
    ductLength,
    bends,
    floorArea: floorAreaOf(lookups),
    longestEgress: Math.max(0, ...walks.values()),
    ...practice,
    faults: faults.list.concat(practice.faults),
  });
}

function isSupply({ system }: Vent): boolean {
  return system === "supply";
}

/** Every body of a building, and every space that must stay free. */
export function sceneOf(lookups: Lookups, links: readonly Link[]): Scene {
  const { air, walls, openings, spaces, members, lights, furniture, stairs } = lookups.building;
  const single = air.parts.length + air.hangers.length + walls.length + members.length + lights.length +
    furniture.length;
  const scene = new Scene(single + 2 * (openings.length + spaces.length) + 16 * stairs.length + 64);
  addAirBodies(scene, links, air);
  addFabric(scene, lookups);
  addExisting(scene, lookups.building);
  for (const stair of stairs) addStair(scene, stair);
  addKeepOuts(scene, lookups);
  scene.finish();
  return scene;
}
