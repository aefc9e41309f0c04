import { boundsAround } from "../../geometry/bounds3.ts";
import { convexHull } from "../../geometry/hull.ts";
import { polygonOf } from "../../geometry/polygon.ts";
import { flatten, sub3, type Vec3 } from "../../geometry/vec3.ts";
import type { Air, AirPart } from "../../model/air.ts";
import { type Building, emptyBuilding, type Storey } from "../../model/building.ts";
import { showBuilding } from "../../model/display.ts";
import { Refusal } from "../../model/errors.ts";
import { type Options, type ResolvedOptions, resolveOptions } from "../../model/options.ts";
import type { Obstacle, Volume } from "../../model/region.ts";
import type { WoundTriangle } from "../../routing/grid/crossings.ts";
import { finishAir } from "./finish_air.ts";
import { freeSpaceOf } from "./free_space.ts";
import { growHierarchy } from "./hierarchy.ts";
import { surfaceEndings } from "./surface_endings.ts";
import { fitToHeight, isShellAround } from "./surroundings.ts";
import { bodiesOf, mainAngle, surfaceOf, turned } from "./volumes.ts";

const THINNEST = 0.01; // m

/**
 * Grows trunks, branches and vents through a region of your own, around its obstacles. Ducts end on the boundary or on
 * connecting obstacles. What was asked for and found no way is in `skipped`, with the reason.
 *
 * ```ts
 * import { growDucts } from "@ductwright/ductwright";
 *
 * const volume = { shape: "box", centre: [0, 0, 6], size: [24, 12, 4] } as const;
 * const ceiling = growDucts({ region: { volume }, ducts: { trunks: { count: 3 } }, seed: 7 });
 * ```
 *
 * @example
 * ```ts
 * import { growDucts } from "@ductwright/ductwright";
 *
 * const { air } = growDucts({
 *   seed: 7,
 *   region: { volume: { shape: "box", centre: [6, 4, 2], size: [12, 8, 4] } },
 *   ducts: { trunks: { count: 1 }, branches: { count: 3 } },
 * });
 * console.log(air.parts.length);
 * ```
 */
export function growDucts(options: Pick<Options, "region" | "ducts" | "seed" | "name">): Building {
  return showBuilding(growRegion(resolveOptions({ ...options, type: "region" })));
}

/** The recipe of the type `region`. */
export function growRegion(options: ResolvedOptions): Building {
  if (!options.region) {
    throw new Refusal(
      "The type region needs the option region, with at least its volume. Give it in a config file such as " +
        "data/regions/boiler_house.json, or use the type factory for a seeded hall.",
    );
  }
  const { volume, starts, ends } = options.region;
  const storeys = [storeyOf(volume)];
  // The grid is square to the region's main walls. The result is turned back, to line up with the user's own scene.
  const angle = mainAngle(surfaceOf(volume));
  const squared = (each: Volume): WoundTriangle[] => surfaceOf(each, -angle);
  const boundary = squared(volume);
  const bounds = boundsAround(boundary.flat());
  const bodies = options.region.obstacles.map((obstacle) => bodiesOf(obstacle.volume, -angle));
  const shellAt = options.region.obstacles.findIndex(({ volume }, i) =>
    volume.shape === "mesh" && isShellAround(bodies[i].skin!, bounds)
  );
  const obstacles = options.region.obstacles.map(({ name, connecting, ...part }, i): Obstacle => ({
    id: `obstacle-${i + 1}`,
    storey: 0,
    name: name ?? `Obstacle ${i + 1}`,
    kind: "obstacle",
    connecting: connecting ?? i === shellAt,
    parts: [part],
  }));
  const hindrances = obstacles.map(({ id, name, connecting }, i) => ({
    owner: { id, name, connecting },
    ...bodies[i],
  }));
  const given = { boundary, drawn: volume.shape === "mesh", hindrances, shell: hindrances[shellAt] };
  const zones = { starts: starts?.map(squared), ends: ends?.map(squared) };
  const { surroundings, levels } = fitToHeight(options, given, [...zones.starts ?? [], ...zones.ends ?? []]);
  const freeSpace = freeSpaceOf(options, surroundings, levels);

  const site = { origin: [0, 0], angle: 0 } as const;
  const building = { ...emptyBuilding(options, "region", site), storeys, region: volume, obstacles };
  const hierarchy = growHierarchy(freeSpace, surfaceEndings(freeSpace, zones.starts, zones.ends));
  const { air, skipped } = finishAir(freeSpace, hierarchy, building);
  return { ...building, air: angle ? turnedAir(air, angle) : air, skipped };
}

function storeyOf(volume: Volume): Storey {
  const corners = surfaceOf(volume).flat();
  const { min, max } = boundsAround(corners);
  const height = max[2] - min[2];
  if (Math.min(...sub3(max, min)) < THINNEST) {
    throw new Refusal("region.volume is flat, and encloses no space. Give a volume, in metres.");
  }
  const outline = volume.shape === "prism" ? volume.outline : polygonOf(convexHull(corners.map(flatten)));
  const heights = { elevation: min[2], height, ceilingHeight: height, voidDepth: 0 };
  return {
    id: "storey-0",
    level: 0,
    name: "Region",
    kind: "floor",
    ...heights,
    outline,
    corridors: [],
    plan: "region",
  };
}

function turnedAir(air: Air, angle: number): Air {
  const turn = (vector: Vec3): Vec3 => turned(vector, angle);
  const turnPart = (part: AirPart): AirPart => ({
    ...part,
    ports: part.ports.map((port) => (
      { ...port, at: turn(port.at), direction: turn(port.direction), across: turn(port.across) }
    )),
    ..."corner" in part && { corner: turn(part.corner) },
    ..."centre" in part && { centre: turn(part.centre) },
    ..."path" in part && { path: part.path.map(turn) },
    ..."body" in part && { body: { ...part.body, centre: turn(part.body.centre), angle: part.body.angle + angle } },
  });
  const hangers = air.hangers.map((hanger) => ({ ...hanger, at: turn(hanger.at), angle: hanger.angle + angle }));
  return { ...air, parts: air.parts.map(turnPart), hangers };
}
