import { clamp } from "../geometry/clamp.ts";
import type { Box } from "../geometry/frame.ts";
import { centroidOf, depthInside, spanAlong } from "../geometry/polygon.ts";
import { spiralAround } from "../geometry/spiral.ts";
import {
  along2,
  angle2,
  direction2,
  distance2,
  distanceToSegment,
  dot2,
  heading2,
  left2,
  lerp2,
  scale2,
  sub2,
} from "../geometry/vec2.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { DOWN, lift, UP, type Vec3 } from "../geometry/vec3.ts";
import type { Space, Storey } from "../model/building.ts";
import { cheapestFirst, flatMap } from "../model/lists.ts";
import { COLLAR, type SectionLimit } from "../routing/runs/lanes.ts";
import type { AirStream, DuctLayer, Unit, UnitSite } from "./design.ts";
import type { RiserSlot } from "./risers.ts";

/** The box of a unit, the places where it could be, and its ports by name. */
export interface Casing<Name extends string> extends Pick<Unit, "size" | "sites" | "hung"> {
  readonly ports: Record<Name, AirStream["port"]>;
}

/** The four ports of a unit that takes air in and lets air out on both its sides. */
export type FourPorts = "supply" | "return" | "outdoor" | "exhaust";

/** The lengths of the modules that the air systems put in their ducts, in metres. */
export const MODULE_LENGTHS = { balancingDamper: 0.12, vavBox: 0.6, filter: 0.12, coil: 0.3 } as const;

/** The side of the level space in front of a furnace, in metres (IRC M1305). */
const SERVICE = 0.77;
const PANEL = 0.03; // m by which a casing is wider than a duct on it, on each side.
const COIL_VELOCITY = 2.5; // m/s, across the coils of an air handler.
const FORWARD: Vec3 = [1, 0, 0];
const BACKWARD: Vec3 = [-1, 0, 0];
const MOST_SITES = 48;

/** An inline fan at the height of a layer, whose inlet faces one of some points from a little way off. */
export function fanCasing(
  layer: DuctLayer,
  duct: { readonly width: number; readonly height: number },
  places: readonly { readonly at: Vec2; readonly direction: Vec2; readonly space: string }[],
): Casing<"inlet" | "outlet"> {
  const size: Vec3 = [0.24, duct.width + 2 * PANEL, duct.height + 0.02];
  const port = (direction: Vec3): AirStream["port"] => (
    { at: [direction[0] * size[0] / 2, 0, size[2] / 2], direction, limit: duct }
  );
  const sites = places.slice(0, MOST_SITES).map(({ at, direction, space }) => (
    {
      at: lift(along2(at, direction, FAN_FROM_VENT + size[0] / 2), layer.z - size[2] / 2),
      angle: angle2(direction),
      space,
    }
  ));
  return { size, sites, hung: true, ports: { inlet: port(BACKWARD), outlet: port(FORWARD) } };
}

/** From the middle of a vent to the inlet of its fan, in metres. */
export const FAN_FROM_VENT = 0.4;

/**
 * A heat-recovery unit in the ceiling of one of some rooms, best first. The ports of its outdoor side lie in the upper
 * layer and face `door` where they can, so that their ducts cross the corridor over its mains. The return
 * lies there too, so that its ducts cross over the supply's in a narrow hall.
 */
export function ceilingCasing(
  layers: readonly DuctLayer[],
  duct: { readonly width: number; readonly height: number },
  rooms: readonly Space[],
  door: Vec2,
): Casing<FourPorts> {
  const lower = layers[0];
  const upper = layers.at(-1)!;
  const base = lower.z - lower.height / 2;
  const aside = Math.max(0.15, duct.width / 2 + 0.05);
  const size: Vec3 = [0.6, 4 * aside, upper.z + upper.height / 2 - base];
  const port = (direction: Vec3, side: number, { z }: DuctLayer): AirStream["port"] => (
    { at: [direction[0] * size[0] / 2, side * aside, z - base], direction, limit: duct }
  );
  const places = flatMap(rooms, (room, rank) => {
    const axis = heading2(room.axis);
    const inside = spiralAround(centroidOf(room.outline.outer), axis, 0.3, 2.2)
      .filter((at) => depthInside(room.outline, at) > size[1] / 2 + 0.05).take(MOST_SITES / 2).toArray();
    return flatMap(inside, (at) => {
      const toDoor = direction2(at, door);
      return [0, 1, 2, 3].map((turn) => {
        const angle = room.axis + turn * Math.PI / 2;
        // Both ends need room for their bends.
        const ends = [-1, 1].map((sign) => depthInside(room.outline, along2(at, heading2(angle), sign * 0.55)));
        const cost = 1.5 * rank + 0.3 * distance2(at, door) + dot2(heading2(angle), toDoor) -
          3 * Math.min(0.25, ...ends);
        return { site: { at: lift(at, base), angle, space: room.id }, cost };
      });
    });
  });
  const sites = cheapestFirst(places, ({ cost }) => cost).slice(0, 2 * MOST_SITES).map(({ site }) => site);
  const indoors = { supply: port(FORWARD, 1, lower), return: port(FORWARD, -1, upper) };
  return {
    size,
    sites,
    hung: true,
    ports: { ...indoors, outdoor: port(BACKWARD, 1, upper), exhaust: port(BACKWARD, -1, upper) },
  };
}

/** From a level port of a large unit to the middle of its plenum, past a module of some length. */
export function plenumDistance(duct: SectionLimit, wrap: number, module: number): number {
  return (module && module + 2 * COLLAR) + 2 * COLLAR + Math.max(duct.width, duct.height) / 2 + wrap;
}

/** A unit that lies on an attic floor, near `target` and over the hall where it can, with a service space beside it. */
export function atticCasing(
  attic: Storey,
  space: Space,
  ducts: Record<"supply" | "return", { readonly layer: DuctLayer; readonly limit: SectionLimit }>,
  length: number,
  filter: number,
  halls: Storey["corridors"],
  target: Vec2,
  risers?: { readonly supply: Vec2 | undefined; readonly return: Vec2 },
): Casing<FourPorts> {
  const { layer, limit: trunk } = ducts.return;
  const width = Math.max(0.54, ducts.supply.limit.width + 2 * PANEL, trunk.width + 2 * PANEL);
  const size: Vec3 = [
    length,
    width,
    Math.max(
      0.56,
      ...Object.values(ducts).map(({ layer, limit }) => layer.z - attic.elevation + limit.height / 2 + PANEL),
    ),
  ];
  const end = (direction: Vec3, { layer, limit }: typeof ducts.supply): AirStream["port"] => (
    { at: [direction[0] * length / 2, 0, layer.z - attic.elevation], direction, limit }
  );
  const top = (x: number): AirStream["port"] => ({ at: [x, 0, size[2]], direction: UP });
  const lines = halls.length ? halls : [[target, along2(target, heading2(space.axis), 0.1)] as const];
  const overHalls = flatMap(lines, ([from, to]) => {
    const along = direction2(from, to);
    const middle = lerp2(from, to, 0.5);
    const points = spiralAround(middle, along, 0.6, Math.max(3.2, distance2(from, to) / 2)).toArray();
    return flatMap(points, (at) =>
      [along, left2(along)].map((axis, across) => {
        const offHall = Math.abs(dot2(sub2(at, middle), left2(along)));
        // Its return end is the nearer to the risers, or to the middle of the hall.
        const direction = dot2(axis, sub2(at, target)) >= 0 ? axis : scale2(axis, -1);
        return { at, direction, cost: 2 + Math.abs(distance2(at, target) - 2.2) + 0.6 * offHall + 0.4 * across };
      }));
  });
  // In line with the return riser, or with that beside its return plenum, so that the widest duct has no bend.
  const toPlenum = length / 2 + plenumDistance(trunk, layer.wrap, filter);
  const apart = trunk.width + 2 * layer.wrap + 0.3;
  const byRiser = flatMap(risers ? [0, 1, 2, 3] : [], (turn) => {
    const direction = heading2(space.axis + turn * Math.PI / 2);
    return flatMap(
      [0, 0.4, 0.8],
      (more) =>
        [[apart + more, 0], [0, apart + more], [0, -apart - more]].map(([ahead, aside]) => {
          const at = along2(along2(risers!.return, direction, toPlenum + ahead), left2(direction), aside);
          const outlet = along2(at, direction, toPlenum);
          const toHall = Math.min(...lines.map((line) => distanceToSegment(outlet, ...line)));
          return { at, direction, cost: more + 0.3 * distance2(outlet, risers!.supply ?? outlet) + 0.3 * toHall };
        }),
    );
  });
  const places = [...byRiser, ...overHalls].filter(({ at, direction }) =>
    [-1, 1].every((sign) => depthInside(space.outline, along2(at, direction, sign * toPlenum)) > 0.8)
  );
  const sites = flatMap(
    cheapestFirst(places, ({ cost }) => cost).slice(0, 4 * MOST_SITES),
    ({ at, direction }) =>
      [1, -1].map((side): UnitSite => {
        const centre = along2(at, left2(direction), side * (size[1] + SERVICE) / 2);
        const angle = angle2(direction);
        const service: Box = {
          centre: lift(centre, attic.elevation + SERVICE / 2),
          size: [SERVICE, SERVICE, SERVICE],
          angle,
        };
        return { at: lift(at, attic.elevation), angle, space: space.id, service };
      }),
  );
  const ports = {
    supply: end(FORWARD, ducts.supply),
    return: end(BACKWARD, ducts.return),
    outdoor: top(-length / 4),
    exhaust: top(length / 4),
  };
  return { size, sites, hung: false, ports };
}

/** A unit that stands under the risers of its shaft, but for that of the return air, which comes in at its side. */
export function shaftFootCasing(
  storey: Storey,
  space: string | undefined,
  slots: Record<FourPorts, RiserSlot>,
  toService: number,
): Casing<FourPorts> {
  const height = storey.kind === "crawlspace" ? 0.6 : 1.2;
  const { at, along, size: over, portOver } = spanning([slots.exhaust, slots.outdoor, slots.supply], height);
  const { limit } = slots.return;
  // Under a low floor the return duct lies flat, and is wider than its riser is deep.
  const flat = limit.width > height - 0.2;
  const inlet = flat
    ? { width: Math.ceil(limit.width * limit.height / 0.4 * 5) / 5, height: 0.4 }
    : { width: limit.height, height: limit.width };
  const size: Vec3 = [over[0], Math.max(over[1], inlet.width + 2 * PANEL), height];
  const { front } = slots.supply;
  const angle = angle2(along);
  const centre = lift(along2(at, front, Math.max(size[1] / 2, toService) + SERVICE / 2), storey.elevation + height / 2);
  const service: Box = { centre, size: [SERVICE, SERVICE, height], angle };
  const ports = {
    supply: portOver(slots.supply, height, UP),
    outdoor: portOver(slots.outdoor, height, UP),
    exhaust: portOver(slots.exhaust, height, UP),
    return: { at: [size[0] / 2, 0, 0.1 + inlet.height / 2] as const, direction: FORWARD, limit: inlet },
  };
  return { size, sites: [{ at: lift(at, storey.elevation), angle, space, service }], hung: false, ports };
}

/** A fan on the roof, on top of its riser. */
export function roofFanCasing(roof: number, slot: RiserSlot): Casing<"riser" | "outdoors"> {
  const { at, along, size, portOver } = spanning([slot], 0.6);
  const ports = { riser: portOver(slot, 0, DOWN), outdoors: portOver(slot, size[2], UP) };
  return { size, sites: [{ at: lift(at, roof), angle: angle2(along) }], hung: false, ports };
}

/** An air handler on the roof, over its risers. It reaches out over the corridor as far as its coils need. */
export function roofUnitCasing(roof: number, supply: RiserSlot, back: RiserSlot, flow: number): Casing<FourPorts> {
  const over = spanning(supply === back ? [supply] : [back, supply], 1);
  const beyond = clamp(flow / 2, 0.4, 1.4);
  const size: Vec3 = [
    over.size[0],
    over.size[1] + beyond,
    clamp(flow / COIL_VELOCITY / (over.size[1] + beyond), 0.9, 2.6),
  ];
  const at = along2(over.at, supply.front, beyond / 2);
  const angle = angle2(over.along);
  const port = (slot: RiserSlot, z: number, direction: Vec3): AirStream["port"] => {
    const port = over.portOver(slot, z, direction);
    return { ...port, at: [port.at[0], beyond / 2, z] };
  };
  const sites = [1, -1].map((side): UnitSite => {
    const centre = lift(along2(at, supply.front, side * (size[1] + 0.9) / 2), roof + 1);
    return { at: lift(at, roof), angle, service: { centre, size: [size[0], 0.9, 2], angle } };
  });
  const ports = {
    supply: port(supply, 0, DOWN),
    return: port(back, 0, DOWN),
    outdoor: port(supply, size[2], UP),
    exhaust: port(back, size[2], UP),
  };
  return { size, sites, hung: false, ports };
}

/** An air handler in the plant room behind its shaft, with a port that faces each riser. */
export function plantRoomCasing(
  { elevation }: Storey,
  space: string,
  slots: Record<FourPorts, RiserSlot>,
  flow: number,
): Casing<FourPorts> {
  const height = 2.1;
  const over = spanning(Object.values(slots), height);
  const { front, throughWall } = slots.supply;
  const size: Vec3 = [over.size[0], plantRoomUnitWidth(flow), height];
  const behind = (distance: number): Vec2 => along2(over.at, front, -throughWall - UNIT_FROM_SHAFT - distance);
  const angle = angle2(over.along);
  const port = (slot: RiserSlot): AirStream["port"] => {
    const limit = { width: slot.limit.width, height: 1.6 };
    return { at: [over.portOver(slot, 0, UP).at[0], -size[1] / 2, height / 2], direction: [0, -1, 0], limit };
  };
  const service: Box = { centre: lift(behind(1.5 * size[1]), elevation + height / 2), size, angle };
  const sites = [{ at: lift(behind(size[1] / 2), elevation), angle, space, service }];
  const ports = {
    supply: port(slots.supply),
    return: port(slots.return),
    outdoor: port(slots.outdoor),
    exhaust: port(slots.exhaust),
  };
  return { size, sites, hung: false, ports };
}

/** Between an air handler and the wall of its shaft, in metres. */
export const UNIT_FROM_SHAFT = 0.4;

/** The width of an air handler in a plant room, whose service space is as wide again. */
export function plantRoomUnitWidth(flow: number): number {
  return Math.max(0.9, flow / COIL_VELOCITY / 2.1);
}

/** A casing that covers some risers of one shaft. Its x runs along the shaft's front, and its y into the shaft. */
interface Spanning {
  readonly at: Vec2;
  readonly along: Vec2;
  readonly size: Vec3;
  readonly portOver: (slot: RiserSlot, z: number, direction: Vec3) => AirStream["port"];
}

function spanning(slots: readonly RiserSlot[], height: number): Spanning {
  const along = left2(slots[0].front);
  const ends = flatMap(
    slots,
    ({ at, limit }) => [-1, 1].map((sign) => along2(at, along, sign * (limit.width / 2 + PANEL))),
  );
  const { low, high } = spanAlong(ends, along, slots[0].at);
  const at = along2(slots[0].at, along, (low + high) / 2);
  const depth = Math.max(...slots.map(({ limit }) => limit.height)) + 2 * PANEL;
  return {
    at,
    along,
    size: [high - low, depth, height],
    portOver: (slot, z, direction) => ({ at: [dot2(sub2(slot.at, at), along), 0, z], direction, limit: slot.limit }),
  };
}
