import { angle2, type Vec2 } from "../../geometry/vec2.ts";
import { along3, DOWN, flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { AirPart, Port, Vent } from "../../model/air.ts";
import { DOWNWARD } from "../../routing/grid/grid.ts";
import { barAround } from "./duct.ts";
import type { EndPartMaker, GrownSystem, Stub } from "./centreline.ts";
import { type FreeSpace, isEnclosure, type Owner } from "./free_space.ts";
import { headUnder } from "./headroom.ts";
import type { DuctRank } from "./levels.ts";

/** A vent that hangs from the foot of a duct. */
export interface HangingVent {
  readonly style: Vent["style"];
  readonly depth: number;
  /** The room that it serves. Such a vent has a balancing damper on its neck. */
  readonly space?: string;
  /** The square face of a machine's hood, and the air that it draws. Other vents are a little wider than their duct. */
  readonly hood?: { readonly centre: Vec2; readonly side: number; readonly flow: number };
}

/** Where an outlet is wanted. */
export interface OutletRequest {
  /** The point that it hangs under. */
  readonly from: Vec3;
  readonly system: GrownSystem;
  readonly space?: string;
  /** The least length of duct under `from`, in metres. */
  readonly least?: number;
  /** What the way down may pass through. */
  readonly ignored?: (owner: Owner) => boolean;
}

/** The length of the damper on a vent's neck, in metres. */
export const DAMPER_LENGTH = 0.2;

const VENT_RIM = 0.1; // m
const VENT_DEPTH = { usual: 0.25, least: 0.06 } as const; // m. It is shallower where its duct runs low.
const FLOOR_GAP = 0.02; // m between a vent and the bottom of the region.
const AROUND_VENT = 0.03; // m that stay free

/** A diffuser or a grille under a point, where the way down to the bottom of the region is clear. */
export function outletUnder(
  freeSpace: FreeSpace,
  level: DuctRank,
  request: OutletRequest,
): Omit<Stub, "cell"> | undefined {
  const { from, system, space, least = 0, ignored } = request;
  const { scene, surroundings: { headroom } } = freeSpace;
  const encloses = (owner: Owner): boolean => isEnclosure(freeSpace, owner);
  const hit = scene.cast(from, DOWNWARD, ignored);
  if (!hit || !encloses(hit.owner)) return undefined;
  const bottom = along3(from, DOWN, hit.distance);
  const lowest = Math.max(
    bottom[2] + freeSpace.options.ducts.vents.height,
    headroom ? headUnder(headroom, from) : -Infinity,
  );
  const half = level.half + VENT_RIM;
  const style = system === "supply" ? "diffuser" : "grille";
  // Over a sloping bottom a vent hangs higher, so that its rim stays inside.
  for (const raise of [0, half, 2 * half]) {
    const neck = lowest + FLOOR_GAP + raise + (space ? DAMPER_LENGTH : 0);
    const depth = Math.min(VENT_DEPTH.usual, from[2] - least - neck);
    const at = lift(flatten(from), neck + depth);
    if (depth < VENT_DEPTH.least || !scene.isClear(barAround(at, bottom, half), encloses)) return undefined;
    const end = ventEnd(freeSpace, level, at, { style, depth, space });
    if (end) return end;
  }
}

/** The end of a duct on top of a vent at a point, if the vent has room. Only a machine's hood may leave the region. */
export function ventEnd(
  freeSpace: FreeSpace,
  level: DuctRank,
  at: Vec3,
  vent: HangingVent,
): Omit<Stub, "cell"> | undefined {
  const { style, depth, space, hood } = vent;
  const neck = along3(at, DOWN, space ? DAMPER_LENGTH : 0);
  const middle = hood?.centre ?? flatten(at);
  const top = lift(middle, at[2]);
  const foot = lift(middle, neck[2] - depth);
  const half = hood ? hood.side / 2 : level.half + VENT_RIM;
  const around = barAround(top, foot, half + AROUND_VENT, AROUND_VENT);
  if (!freeSpace.scene.isClear(around, (owner) => hood !== undefined && isEnclosure(freeSpace, owner))) {
    return undefined;
  }
  const meets: EndPartMaker = {
    kind: space ? "balancingDamper" : "vent",
    flow: hood?.flow,
    fit(id, port, { id: network, system }, nextId) {
      const { width, height } = port.section;
      const size: Vec3 = [hood?.side ?? width + 2 * VENT_RIM, hood?.side ?? height + 2 * VENT_RIM, depth];
      const body = { centre: lift(middle, neck[2] - depth / 2), size, angle: angle2(flatten(port.across)) };
      const common = { storey: 0, network, system };
      const own = { kind: "vent", ...common, style, mount: "duct", body } as const;
      if (!space) return { parts: [{ id, ...own, ports: [port] }] };
      const last: Vent = { id: nextId("vent"), ...own, space, ports: [{ ...port, at: neck, joins: id }] };
      const onward: Port = {
        ...port,
        at: neck,
        direction: DOWN,
        air: port.air === "in" ? "out" : "in",
        joins: last.id,
      };
      const damper: AirPart = { id, kind: "balancingDamper", ...common, ports: [port, onward] };
      return { parts: [damper, last] };
    },
  };
  return { at, heading: DOWNWARD, meets, buried: 0, bodies: [barAround(top, foot, half)] };
}
