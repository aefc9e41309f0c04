import type { Box } from "../../geometry/frame.ts";
import { contains, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, angle2, distance2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { lift, type Vec3 } from "../../geometry/vec3.ts";
import type { Storey } from "../../model/building.ts";
import { sumOf } from "../../model/lists.ts";
import { INSIDE_WALL } from "../../plan/plan.ts";
import { ZONE_FLOW } from "../../plan/reserve.ts";
import { type DuctNode, ductThrough, flowOf } from "../duct_tree.ts";
import { addLouvre, exitAlong } from "../outdoors.ts";
import { riserThrough, type Slot, type Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { type Floor, type Patch, patchOf } from "../zone/obstacles.ts";
import {
  CASING,
  COIL_VELOCITY,
  handlerFlows,
  handlerLength,
  INDOOR_WAYS,
  type OutdoorWay,
  outdoorWays,
  type Served,
} from "./handler.ts";
import { addFireDamper, slotFor, type Takeoffs } from "./storey_ducts.ts";

/** The room behind a shaft, on the storey that holds the plant of a zone. */
interface PlantRoom {
  readonly works: Works;
  readonly storey: Storey;
  readonly space?: string;
  readonly slots: Slots;
  readonly served: readonly Served[];
  /** From the shaft toward the outside wall. */
  readonly away: Vec2;
  /** How far behind the risers the air movers begin. */
  readonly face: number;
  readonly behind: (slot: Slot, distance: number) => Vec2;
}

const FROM_SHAFT = 0.4; // m between an air handler and the wall of its shaft.
const HEIGHT = 2.1, LEAST_WIDTH = 0.9; // m, of an air handler.
const STUB = { z: 1.05, height: 1.6 } as const; // m, between an air handler and its risers.
const EXHAUST = { z: 2.55, height: 0.6, fanLength: 0.7 } as const; // m. It leaves headroom under it.
const DUCT_SLACK = 0.1; // m by which an outdoor duct is lower than the void, and narrower than its air handler.
const SPARE_ZONES = 1.1; // Storeys come whole, so zones cannot be filled to the brim.

/** The strip from the back of a shaft to the outside wall, which its plant and their outdoor ducts take. */
export function plantStrip({ storey }: Floor, { small, supply, return: back }: Slots): Patch {
  const first = along2(small.riser, small.along, -small.width / 2),
    last = along2(back.riser, back.along, back.width / 2);
  const middle = lerp2(first, last, 0.5), width = distance2(first, last), away = scale2(supply.direction, -1);
  const { distance } = exitAlong(storey.outline, middle, away, width);
  return patchOf(turnedRectangle(along2(middle, away, distance / 2), away, distance, width));
}

/** Splits the storeys of a shaft into runs that are as even as can be, and that one air handler each can serve. */
export function verticalZones(works: Works, slots: Slots, storeys: readonly Served[]): Served[][] {
  const stubCapacity = works.sizer.capacity({ width: slots.supply.width, height: STUB.height });
  const most = Math.min(ZONE_FLOW, stubCapacity, works.sizer.capacity(slots.supply.limit));
  const mostExhaust = works.sizer.capacity({
    width: slots.small.width,
    height: Math.min(EXHAUST.height, slots.small.limit.height),
  });
  const shares = storeys.map(({ takeoffs }) =>
    Math.max(flowOf(takeoffs.supply) / most, flowOf(takeoffs.return) / most, flowOf(takeoffs.exhaust) / mostExhaust)
  );
  const total = sumOf(shares, (share) => share), even = total / Math.ceil(total * SPARE_ZONES);
  const zones: Served[][] = [[]];
  let filled = 0;
  storeys.forEach((storey, i) => {
    if (filled > 0 && (filled + shares[i] > 1 || filled >= even)) {
      zones.push([]);
      filled = 0;
    }
    filled += shares[i];
    zones.at(-1)!.push(storey);
  });
  return zones;
}

/** Stands an air handler and an exhaust fan behind a shaft on one storey, with risers up and down to their zone. */
export function addRoomPlant(works: Works, floor: Floor, slots: Slots, storeys: readonly Served[]): void {
  const { supply } = slots, away = scale2(supply.direction, -1), face = supply.throughWall + FROM_SHAFT;
  const behind = (slot: Slot, distance: number): Vec2 => along2(slot.riser, away, distance);
  const space = floor.spaces.find((each) => contains(each.outline, behind(supply, face)))?.id;
  const room = { works, storey: floor.storey, space, slots, served: storeys, away, face, behind };
  addHandler(room);
  addFan(room);
}

function addHandler(room: PlantRoom): void {
  const { works, storey: { level, elevation, ceilingHeight, voidDepth }, space, slots, face, behind } = room;
  const flows = handlerFlows(room.served);
  if (flows.supply + flows.return <= 0) return;
  const width = Math.max(LEAST_WIDTH, Math.max(flows.supply, flows.return) / COIL_VELOCITY / HEIGHT);
  const boxAt = (distance: number): Box => ({
    centre: lift(lerp2(behind(slots.supply, distance), behind(slots.return, distance), 0.5), elevation + HEIGHT / 2),
    size: [handlerLength(slots), width, HEIGHT],
    angle: angle2(slots.supply.along),
  });
  const handler = works.addMover("airHandler", level, boxAt(face + width / 2), space);
  works.clearances.push(boxAt(face + 1.5 * width));
  for (const [system, air] of INDOOR_WAYS) {
    const z = elevation + STUB.z, stub = stubTo(room, system, z, STUB.height);
    if (stub) works.connect(handler, system, air, lift(behind(slots[system], face), z), stub);
  }
  const z = elevation + ceilingHeight + voidDepth / 2, height = Math.min(voidDepth, width) - DUCT_SLACK;
  for (const way of outdoorWays(flows, slots)) {
    const louvre = louvreFor(room, way, z, height), over = behind(way.slot, face + width / 2);
    const duct = ductThrough(
      [lift(over, z)],
      { storey: level, limit: louvre.limit, across: lift(way.slot.along, 0) },
      louvre,
    );
    works.connect(handler, way.system, way.air, lift(over, elevation + HEIGHT), duct);
  }
}

function addFan(room: PlantRoom): void {
  const { works, storey: { level, elevation }, space, slots: { small: slot }, face, behind } = room;
  const z = elevation + EXHAUST.z, stub = stubTo(room, "exhaust", z, EXHAUST.height);
  if (!stub) return;
  const at = (share: number): Vec3 => lift(behind(slot, face + share * EXHAUST.fanLength), z);
  const size = [slot.width + CASING, EXHAUST.fanLength, EXHAUST.height + CASING] as const;
  const fan = works.addMover("fan", level, { centre: at(0.5), size, angle: angle2(slot.along) }, space);
  const louvre = louvreFor(room, { system: "exhaust", air: "out", flow: flowOf(stub), slot }, z, EXHAUST.height);
  works.connect(fan, "exhaust", "in", at(0), stub);
  works.connect(fan, "exhaust", "out", at(1), louvre);
}

/** The duct from a mover's face through the back of the shaft, to where its riser goes up and down. */
function stubTo(
  { storey, slots, served }: PlantRoom,
  system: keyof Takeoffs,
  z: number,
  height: number,
): DuctNode | undefined {
  const slot = slotFor(slots, system), nodes = served.flatMap(({ takeoffs }) => takeoffs[system] ?? []);
  const risers = [nodes.filter(({ at }) => at[2] > z), nodes.filter(({ at }) => at[2] <= z).reverse()];
  const children = risers.flatMap((each) => riserThrough(slot, each) ?? []);
  const run = { storey: storey.level, limit: { width: slot.width, height }, across: lift(slot.along, 0) };
  const node: DuctNode = { at: lift(slot.riser, z), children, flow: 0, ...run };
  addFireDamper(node, FROM_SHAFT + INSIDE_WALL);
  return children.length ? node : undefined;
}

function louvreFor(
  { works, storey, away, behind }: PlantRoom,
  { system, flow, slot }: OutdoorWay,
  z: number,
  height: number,
): DuctNode {
  const { distance } = exitAlong(storey.outline, slot.riser, away, slot.width);
  const run = { storey: storey.level, limit: { width: slot.width, height }, across: lift(slot.along, 0) };
  return addLouvre(works, lift(behind(slot, distance), z), away, { system, flow, ...run });
}
