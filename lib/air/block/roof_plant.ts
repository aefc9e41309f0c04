import { type Box, boxOutline } from "../../geometry/frame.ts";
import { depthInside } from "../../geometry/polygon.ts";
import { along2, angle2, distance2, lerp2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import type { Storey } from "../../model/building.ts";
import { flowOf } from "../duct_tree.ts";
import { addCowl } from "../outdoors.ts";
import { riserThrough, type Slot, type Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import { COIL_VELOCITY, handlerFlows, type Served } from "./handler.ts";

const PAST_SHAFT = 0.7; // m by which an air handler reaches over the corridor.
const SERVICE = 0.9, SERVICE_HEIGHT = 2; // m
const PARAPET = 0.35; // m from the edge of the roof.
const FAN_HEIGHT = 0.6, STACK_HEIGHT = 0.45; // m

/** Stands an air handler and an exhaust fan on the roof over a shaft, and joins them to its storeys by risers. */
export function addRoofPlant(works: Works, roof: Storey, slots: Slots, storeys: readonly Served[]): void {
  const { level, elevation } = roof, downward = storeys.toReversed(), flows = handlerFlows(storeys);
  const riserOf = (system: keyof Served["takeoffs"], slot: Slot): ReturnType<typeof riserThrough> =>
    riserThrough(slot, downward.flatMap(({ takeoffs }) => takeoffs[system] ?? []));
  const outdoors = (slot: Slot): { storey: number; limit: Slot["limit"]; across: Box["centre"] } => ({
    storey: level,
    limit: slot.limit,
    across: lift(slot.along, 0),
  });
  if (flows.supply + flows.return > 0) {
    const body = handlerBody(slots, elevation, Math.max(flows.supply, flows.return)), top = elevation + body.size[2];
    const handler = works.addMover("airHandler", level, body);
    works.clearances.push(serviceSpace(roof, body, slots.supply));
    for (const [system, air] of [["supply", "out"], ["return", "in"]] as const) {
      const riser = riserOf(system, slots[system]);
      if (riser) works.connect(handler, system, air, lift(slots[system].riser, elevation), riser);
    }
    // The intake takes the end that is far from the exhaust fan.
    const stacks = [["outdoor", "in", flows.outdoor, slots.return], [
      "exhaust",
      "out",
      flows.relief,
      slots.supply,
    ]] as const;
    for (const [system, air, flow, slot] of stacks.filter(([, , flow]) => flow > 0)) {
      const cowl = addCowl(works, lift(slot.riser, top + STACK_HEIGHT), { system, flow, ...outdoors(slot) });
      works.connect(handler, system, air, lift(slot.riser, top), cowl);
    }
  }
  const { small } = slots, exhaust = riserOf("exhaust", small);
  if (!exhaust) return;
  const size = [small.limit.width + 0.06, small.limit.height + 0.06, FAN_HEIGHT] as const, top = elevation + FAN_HEIGHT;
  const fan = works.addMover("fan", level, {
    centre: lift(small.riser, top - FAN_HEIGHT / 2),
    size,
    angle: angle2(small.along),
  });
  const cowl = addCowl(works, lift(small.riser, top + STACK_HEIGHT), {
    system: "exhaust",
    flow: flowOf(exhaust),
    ...outdoors(small),
  });
  works.connect(fan, "exhaust", "in", lift(small.riser, elevation), exhaust);
  works.connect(fan, "exhaust", "out", lift(small.riser, top), cowl);
}

function handlerBody({ supply, return: back }: Slots, base: number, flow: number): Box {
  const length = distance2(supply.riser, back.riser) + supply.limit.width + 0.1;
  const width = supply.limit.height + 0.06 + PAST_SHAFT,
    height = Math.max(1, Math.min(2.6, flow / COIL_VELOCITY / width));
  const centre = along2(lerp2(supply.riser, back.riser, 0.5), supply.direction, PAST_SHAFT / 2);
  return { centre: lift(centre, base + height / 2), size: [length, width, height], angle: angle2(supply.along) };
}

// On the corridor's side, unless the roof ends there.
function serviceSpace(roof: Storey, { centre, size: [length, width], angle }: Box, { direction }: Slot): Box {
  const [front, back] = [1, -1].map((side): Box => ({
    centre: lift(along2(flatten(centre), direction, side * (width + SERVICE) / 2), roof.elevation + SERVICE_HEIGHT / 2),
    size: [length, SERVICE, SERVICE_HEIGHT],
    angle,
  }));
  const room = (box: Box): number =>
    Math.min(PARAPET, ...boxOutline(box).map((corner) => depthInside(roof.outline, corner)));
  return room(back) > room(front) ? back : front;
}
