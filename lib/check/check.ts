import type { Building } from "../model/building.ts";
import { showReport } from "../model/display.ts";
import type { Report } from "../model/report.ts";
import { addAirBodies } from "./air_bodies.ts";
import { checkClashes, checkShapes } from "./clashes.ts";
import { checkSecondStairs, longestWalks } from "./egress.ts";
import { checkEnds } from "./ends.ts";
import { addFabric } from "./fabric_bodies.ts";
import { Faults } from "./faults.ts";
import { ductFigures, floorAreaOf } from "./figures.ts";
import { checkFlows } from "./flows.ts";
import { type Ductwork, joinParts } from "./joints.ts";
import { addKeepOuts } from "./keep_outs.ts";
import { type Lookups, lookupsOf } from "./lookups.ts";
import { checkObstructions } from "./obstructions.ts";
import { passagesOf } from "./passages.ts";
import { checkReach } from "./reach.ts";
import { checkRooms } from "./rooms.ts";
import { Scene } from "./scene.ts";
import { addStair, checkStairs } from "./stairs.ts";
import { checkConnections, checkService } from "./vents.ts";
import { checkHoles, checkOpenings } from "./voids.ts";

/**
 * Judges a building from its solids and ports alone: which vents are connected, and everything that is wrong with its
 * air system or its architecture. docs/checks.md lists the kinds of fault and their tolerances.
 */
export function check(building: Building): Report {
  const faults = new Faults(), lookups = lookupsOf(building), { air } = building;
  const ductwork = joinParts(air.parts, faults), scene = sceneOf(lookups, ductwork);

  checkShapes(scene, ductwork, faults);
  const ends = checkEnds(building, ductwork, scene, faults);
  checkClashes(ductwork, scene, faults);
  checkHoles(lookups, scene, faults);
  const connections = checkConnections(ductwork, ends, faults), { vents, connected } = connections;
  checkService(lookups, vents, faults);
  checkFlows(building, ductwork, connections, faults);

  const passages = passagesOf(lookups), walks = longestWalks(passages);
  checkRooms(lookups, faults);
  checkOpenings(lookups, faults);
  checkStairs(lookups, faults);
  checkSecondStairs(lookups, walks, faults);
  checkObstructions(lookups, scene, faults);
  checkReach(lookups, passages, scene, faults);

  const repaired = new Set(air.repaired);
  const [supplyVents, supplyConnected] = [vents, connected].map((all) =>
    all.filter(({ system }) => system === "supply").length
  );
  return showReport({
    vents: vents.length,
    connected: connected.length,
    rate: vents.length ? connected.length / vents.length : 1,
    connectedBeforeRepair: connected.filter(({ id }) => !repaired.has(id)).length,
    supplyVents,
    supplyConnected,
    supplyRate: supplyVents ? supplyConnected / supplyVents : 1,
    airMovers: connections.airMovers,
    ...ductFigures(ductwork),
    floorArea: floorAreaOf(lookups),
    longestEgress: Math.max(0, ...walks.values()),
    faults: faults.list,
  });
}

/** Every body of a building, and every space that must stay free. */
export function sceneOf(lookups: Lookups, ductwork: Ductwork): Scene {
  const { air, walls, openings, spaces, members, lights, furniture, stairs } = lookups.building;
  const single = air.parts.length + air.hangers.length + walls.length + members.length + lights.length +
    furniture.length;
  const scene = new Scene(single + 2 * (openings.length + spaces.length) + 16 * stairs.length + 64);
  addAirBodies(scene, air, ductwork.misshapen);
  addFabric(scene, lookups);
  for (const stair of stairs) addStair(scene, stair);
  addKeepOuts(scene, lookups);
  scene.finish();
  return scene;
}
