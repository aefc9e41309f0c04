import { along2, left2, scale2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import { COLLAR, type SectionLimit } from "../../routing/runs/lanes.ts";
import type { Fork } from "../../routing/runs/run_tree.ts";
import type { AirStream, DuctLayer, Riser, Unit } from "../../systems/design.ts";
import { MODULE_LENGTHS, plenumDistance } from "../../systems/casings.ts";
import type { PlacedPort } from "../sites/place_unit.ts";
import { headingsOf } from "../terminals/place.ts";

const PAST_RISER = 0.1; // m by which a duct may be wider on each side than its riser, short of the next riser.
const OVER_CASING = 0.3; // m from a port in the top of a unit to the first bend.

/** The points at which ducts may leave a riser: to the front and the back in a shaft, and all round where it stands free. */
export function riserForks(
  { at, front, limit }: Riser,
  layers: readonly DuctLayer[],
  room: Space | undefined,
  free: boolean,
  wrap: number,
): Fork[] {
  return layers.flatMap(({ z }) => {
    const fork = (headings: Vec2[], side: number): Fork => ({
      at: lift(at, z),
      room: room?.id,
      headings,
      reach: side / 2 + wrap,
      lead: 0,
      run: undefined,
    });
    const [ahead, left, back, right] = headingsOf(front);
    const facing = { ...fork([ahead, back], limit.height), widest: limit.width + 2 * PAST_RISER };
    if (!free) return [facing];
    const forks = [facing, fork([left, right], limit.width)];
    // Both are one node of the riser.
    return forks.map((each) => ({ ...each, at: forks[0].at }));
  });
}

/** The length before a level port that its filter or coil takes. */
export function leadOf({ module }: AirStream): number {
  return module ? MODULE_LENGTHS[module] + 2 * COLLAR : 0;
}

/**
 * The point at which ducts leave a port. A small unit's duct starts on its face. A larger one has a plenum beyond its
 * filter or coil, from which ducts go three ways, and a port in the top has a short stack.
 */
export function portFork(
  unit: Unit,
  stream: AirStream,
  { at, direction, axis }: PlacedPort,
  room: string | undefined,
  duct: SectionLimit,
  wrap: number,
): Fork {
  const reach = Math.max(duct.width, duct.height) / 2 + wrap;
  const fork = { room, lead: 0, run: undefined };
  if (direction[2] !== 0) {
    return { ...fork, at: [at[0], at[1], at[2] + OVER_CASING], headings: headingsOf(axis), reach };
  }
  const way = flatten(direction);
  if (unit.hung) return { ...fork, at, headings: [way], reach: 0 };
  const centre = along2(
    flatten(at),
    way,
    plenumDistance(duct, wrap, stream.module ? MODULE_LENGTHS[stream.module] : 0),
  );
  // A wider duct would take the length of the filter or the coil for its junction.
  const widest = stream.module && Math.max(duct.width, duct.height);
  return { ...fork, at: lift(centre, at[2]), headings: [way, left2(way), scale2(left2(way), -1)], reach, widest };
}
