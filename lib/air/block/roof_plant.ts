import { clamp } from "../../geometry/clamp.ts";
import { type Box, boxOutline } from "../../geometry/frame.ts";
import { depthInside } from "../../geometry/polygon.ts";
import { along2, angle2, lerp2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import type { Storey } from "../../model/building.ts";
import { type DuctNode, flowOf } from "../duct_tree.ts";
import { addCowl } from "../outdoors.ts";
import { riserThrough, type Slot, type Slots } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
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
import { slotFor, type Takeoffs } from "./storey_ducts.ts";

const PAST_SHAFT = 0.7; // m by which an air handler reaches over the corridor.
const SERVICE = 0.9, SERVICE_HEIGHT = 2; // m
const PARAPET = 0.35; // m from the edge of the roof.
const FAN_HEIGHT = 0.6, STACK_HEIGHT = 0.45, HANDLER_HEIGHTS = [1, 2.6] as const; // m

/** Stands an air handler and an exhaust fan on the roof over a shaft, and joins them to its storeys by risers. */
export function addRoofPlant(works: Works, roof: Storey, slots: Slots, storeys: readonly Served[]): void {
  addHandler(works, roof, slots, storeys);
  addFan(works, roof, slots, storeys);
}

function addHandler(works: Works, roof: Storey, slots: Slots, storeys: readonly Served[]): void {
  const { level, elevation } = roof, flows = handlerFlows(storeys);
  if (flows.supply + flows.return <= 0) return;
  const body = handlerBody(slots, elevation, Math.max(flows.supply, flows.return));
  const handler = works.addMover("airHandler", level, body);
  works.clearances.push(serviceSpace(roof, body, slots.supply));
  for (const [system, air] of INDOOR_WAYS) {
    const riser = riserOf(system, slots, storeys);
    if (riser) works.connect(handler, system, air, lift(slots[system].riser, elevation), riser);
  }
  for (const way of outdoorWays(flows, slots)) addStack(works, handler, level, elevation + body.size[2], way);
}

function addFan(works: Works, { level, elevation }: Storey, slots: Slots, storeys: readonly Served[]): void {
  const slot = slots.small, riser = riserOf("exhaust", slots, storeys), top = elevation + FAN_HEIGHT;
  if (!riser) return;
  const size = [slot.limit.width + CASING, slot.limit.height + CASING, FAN_HEIGHT] as const;
  const fan = works.addMover("fan", level, {
    centre: lift(slot.riser, top - FAN_HEIGHT / 2),
    size,
    angle: angle2(slot.along),
  });
  works.connect(fan, "exhaust", "in", lift(slot.riser, elevation), riser);
  addStack(works, fan, level, top, { system: "exhaust", air: "out", flow: flowOf(riser), slot });
}

/** A short duct up from the top of an air mover, to a cowl. */
function addStack(
  works: Works,
  mover: ReturnType<Works["addMover"]>,
  storey: number,
  top: number,
  way: OutdoorWay,
): void {
  const { system, air, flow, slot: { riser, limit, along } } = way;
  const cowl = addCowl(works, lift(riser, top + STACK_HEIGHT), { system, flow, storey, limit, across: lift(along, 0) });
  works.connect(mover, system, air, lift(riser, top), cowl);
}

function riserOf(system: keyof Takeoffs, slots: Slots, storeys: readonly Served[]): DuctNode | undefined {
  return riserThrough(slotFor(slots, system), storeys.toReversed().flatMap(({ takeoffs }) => takeoffs[system] ?? []));
}

function handlerBody(slots: Slots, base: number, flow: number): Box {
  const { supply, return: back } = slots, width = supply.limit.height + CASING + PAST_SHAFT;
  const height = clamp(flow / COIL_VELOCITY / width, ...HANDLER_HEIGHTS);
  const centre = lift(
    along2(lerp2(supply.riser, back.riser, 0.5), supply.direction, PAST_SHAFT / 2),
    base + height / 2,
  );
  return { centre, size: [handlerLength(slots), width, height], angle: angle2(supply.along) };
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
