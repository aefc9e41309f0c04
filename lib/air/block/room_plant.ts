import type { Box } from "../../geometry/frame.ts";
import { contains, turnedRectangle } from "../../geometry/polygon.ts";
import { along2, angle2, distance2, lerp2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import { INSIDE_WALL } from "../../plan/plan.ts";
import { ZONE_FLOW } from "../../plan/reserve.ts";
import { type DuctNode, ductThrough, flowOf } from "../duct_tree.ts";
import { addLouvre, exitAlong } from "../outdoors.ts";
import { riserThrough, type Slot, type Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { type Floor, type Patch, patchOf } from "../zone/obstacles.ts";
import { COIL_VELOCITY, handlerFlows, type Served } from "./handler.ts";
import { addFireDamper, slotFor } from "./storey_ducts.ts";

const FROM_SHAFT = 0.4; // m between an air handler and the wall of its shaft.
const HEIGHT = 2.1, LEAST_WIDTH = 0.9; // m, of an air handler.
const STUB = { z: 1.05, height: 1.6 } as const; // m, between an air handler and its risers.
const EXHAUST = { z: 2.55, height: 0.6, fanLength: 0.7 } as const; // m. It leaves headroom under it.

/** The strip from the back of a shaft to the outside wall, which its plant and their outdoor ducts take. */
export function plantStrip({ storey }: Floor, { small, supply, return: back }: Slots): Patch {
  const [first, last] = [
    along2(small.riser, small.along, -small.width / 2),
    along2(back.riser, back.along, back.width / 2),
  ];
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
  const total = shares.reduce((sum, share) => sum + share, 0), even = total / Math.ceil(total * 1.1);
  const zones: Served[][] = [[]];
  let filled = 0;
  storeys.forEach((storey, i) => {
    if (filled > 0 && (filled + shares[i] > 1 || filled >= even)) [filled] = [0, zones.push([])];
    filled += shares[i];
    zones.at(-1)!.push(storey);
  });
  return zones;
}

/** Stands an air handler and an exhaust fan behind a shaft on one storey, with risers up and down to their zone. */
export function addRoomPlant(works: Works, floor: Floor, slots: Slots, storeys: readonly Served[]): void {
  const { level, elevation, outline, ceilingHeight, voidDepth } = floor.storey, flows = handlerFlows(storeys);
  const away = scale2(slots.supply.direction, -1), face = slots.supply.throughWall + FROM_SHAFT;
  const angle = angle2(slots.supply.along), across = lift(slots.supply.along, 0);
  const behind = (slot: Slot, distance: number): Vec2 => along2(slot.riser, away, distance);
  const space = floor.spaces.find((each) => contains(each.outline, behind(slots.supply, face)))?.id;

  // The duct from a mover's face through the back of the shaft, to where its riser goes up and down.
  const stubTo = (system: keyof Served["takeoffs"], z: number, height: number): DuctNode | undefined => {
    const slot = slotFor(slots, system), nodes = storeys.flatMap(({ takeoffs }) => takeoffs[system] ?? []);
    const risers = [nodes.filter(({ at }) => at[2] > z), nodes.filter(({ at }) => at[2] <= z).reverse()];
    const children = risers.flatMap((each) => riserThrough(slot, each) ?? []), limit = { width: slot.width, height };
    const node: DuctNode = { at: lift(slot.riser, z), storey: level, children, flow: 0, limit, across };
    addFireDamper(node, FROM_SHAFT + INSIDE_WALL);
    return children.length ? node : undefined;
  };
  const louvreFor = (slot: Slot, system: "outdoor" | "exhaust", flow: number, z: number, height: number): DuctNode => {
    const { distance } = exitAlong(outline, slot.riser, away, slot.width), limit = { width: slot.width, height };
    return addLouvre(works, lift(behind(slot, distance), z), away, { system, storey: level, flow, limit, across });
  };

  if (flows.supply + flows.return > 0) {
    const width = Math.max(LEAST_WIDTH, Math.max(flows.supply, flows.return) / COIL_VELOCITY / HEIGHT);
    const length = distance2(slots.supply.riser, slots.return.riser) + slots.supply.width + 0.1;
    const boxAt = (distance: number): Box => ({
      centre: lift(lerp2(behind(slots.supply, distance), behind(slots.return, distance), 0.5), elevation + HEIGHT / 2),
      size: [length, width, HEIGHT],
      angle,
    });
    const handler = works.addMover("airHandler", level, boxAt(face + width / 2), space);
    works.clearances.push(boxAt(face + 1.5 * width));
    for (const [system, air] of [["supply", "out"], ["return", "in"]] as const) {
      const z = elevation + STUB.z, stub = stubTo(system, z, STUB.height);
      if (stub) works.connect(handler, system, air, lift(behind(slots[system], face), z), stub);
    }
    const z = elevation + ceilingHeight + voidDepth / 2, height = Math.min(voidDepth, width) - 0.1;
    const ways = [["outdoor", "in", flows.outdoor, slots.return], [
      "exhaust",
      "out",
      flows.relief,
      slots.supply,
    ]] as const;
    for (const [system, air, flow, slot] of ways.filter(([, , flow]) => flow > 0)) {
      const louvre = louvreFor(slot, system, flow, z, height), over = behind(slot, face + width / 2);
      const duct = ductThrough([lift(over, z)], { storey: level, limit: louvre.limit, across }, louvre);
      works.connect(handler, system, air, lift(over, elevation + HEIGHT), duct);
    }
  }
  const { small } = slots, z = elevation + EXHAUST.z, exhaust = stubTo("exhaust", z, EXHAUST.height);
  if (!exhaust) return;
  const size = [small.width + 0.06, EXHAUST.fanLength, EXHAUST.height + 0.06] as const;
  const fan = works.addMover("fan", level, { centre: lift(behind(small, face + size[1] / 2), z), size, angle }, space);
  const louvre = louvreFor(small, "exhaust", flowOf(exhaust), z, EXHAUST.height);
  works.connect(fan, "exhaust", "in", lift(behind(small, face), z), exhaust);
  works.connect(fan, "exhaust", "out", lift(behind(small, face + size[1]), z), louvre);
}
