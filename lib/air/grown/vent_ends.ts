import { angle2 } from "../../geometry/vec2.ts";
import { along3, DOWN, flatten, type Vec3 } from "../../geometry/vec3.ts";
import type { Vent } from "../../model/air.ts";
import { DOWNWARD } from "../../routing/grid/grid.ts";
import { barAround, type End, type GrownSystem, type Terminal } from "./duct.ts";
import { BOUNDARY, type Ground, type Owner } from "./ground.ts";
import type { Level } from "./levels.ts";

/** A vent that hangs from the foot of a duct. */
export interface HangingVent {
  readonly style: Vent["style"];
  /** Without it, the vent is a little wider than its duct. */
  readonly side?: number;
  readonly depth: number;
  readonly space?: string;
}

const VENT_RIM = 0.1, VENT_DEPTH = 0.25; // m
const FLOOR_GAP = 0.02; // m between a vent and the bottom of the region.
const AROUND_VENT = 0.03; // m that stay free

/** A diffuser or a small hood under a point, where the way down to the bottom of the region is clear. */
export function outletUnder(
  ground: Ground,
  level: Level,
  from: Vec3,
  system: GrownSystem,
  space?: string,
  ignored?: (owner: Owner) => boolean,
): Omit<End, "cell"> | undefined {
  const hit = ground.scene.cast(from, DOWNWARD, ignored), { height } = ground.options.ducts.vents;
  if (hit?.owner !== BOUNDARY) return undefined;
  const vent = { style: system === "supply" ? "diffuser" : "hood", depth: VENT_DEPTH, space } as const;
  const half = level.half + VENT_RIM, bottom = along3(from, DOWN, hit.distance);
  // Over a sloping bottom a vent hangs higher, so that its rim stays inside.
  for (const raise of [0, half, 2 * half]) {
    const length = hit.distance - height - FLOOR_GAP - VENT_DEPTH - raise, at = along3(from, DOWN, length);
    if (length <= 0 || !ground.scene.isClear(barAround(at, bottom, half), (owner) => owner === BOUNDARY)) {
      return undefined;
    }
    const end = ventEnd(ground, level, at, vent);
    if (end) return end;
  }
}

/** The end of a duct on top of a vent at a point, if the vent has room. Only a wide hood may leave the region. */
export function ventEnd(ground: Ground, level: Level, at: Vec3, vent: HangingVent): Omit<End, "cell"> | undefined {
  const { style, depth, space } = vent, foot = along3(at, DOWN, depth);
  const half = Math.max(level.half + VENT_RIM, (vent.side ?? 0) / 2),
    around = barAround(at, foot, half + AROUND_VENT, AROUND_VENT);
  if (!ground.scene.isClear(around, (owner) => vent.side !== undefined && owner === BOUNDARY)) return undefined;
  const meets: Terminal = {
    kind: "vent",
    fit(id, port, { id: network, system }) {
      const sideFor = (side: number): number => Math.max(side + 2 * VENT_RIM, vent.side ?? 0);
      const size: Vec3 = [sideFor(port.section.width), sideFor(port.section.height), depth];
      const body = { centre: along3(at, DOWN, depth / 2), size, angle: angle2(flatten(port.across)) };
      const own = { style, mount: "duct", body, ...space && { space } } as const;
      return { parts: [{ id, kind: "vent", storey: 0, network, system, ports: [port], ...own }] };
    },
  };
  return { at, heading: DOWNWARD, meets, buried: 0, bodies: [barAround(at, foot, half)] };
}
