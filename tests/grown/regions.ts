import type { Vec3 } from "../../lib/geometry/vec3.ts";
import type { Building, Options } from "../../mod.ts";
import { type Random, streamOf } from "../../lib/model/random.ts";

/** A box between two opposite corners. */
export function box([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3) {
  const centre = [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2] as const;
  return { shape: "box", centre, size: [x1 - x0, y1 - y0, z1 - z0] } as const;
}

/** Options for plain round trunks, with nothing on them. */
export function trunksAlone(count: number, trunks = {}) {
  const none = { count: 0 };
  return { trunks: { count, shape: "round", size: 0.4, modules: {}, ...trunks }, branches: none, vents: none } as const;
}

/** The parts of one kind. */
export function partsOf<Kind extends Building["air"]["parts"][number]["kind"]>({ air }: Building, kind: Kind) {
  return air.parts.filter((part) => part.kind === kind) as (Building["air"]["parts"][number] & { kind: Kind })[];
}

/** Any mix of sizes, profiles, hoses, wraps and modules, on three levels. */
export function seededDucts(seed: number): Options["ducts"] {
  const random = streamOf(seed, "ducts");
  const level = (size: number, count: number) => {
    const flexible = random.chance(0.3), side = () => size * random.between(0.5, 1.5);
    return {
      count,
      flexible,
      size: flexible || random.chance(0.5) ? side() : [side(), side()] as const,
      insulation: flexible ? 0 : random.pick([0, 0, 0.03, 0.12]),
      elbows: random.pick(["radius", "chamfer"] as const),
      turnCost: random.pick([0, 1, 6, 50]),
      modules: { fan: 1, filter: 1, damper: 1, silencer: 1, pump: 1 },
    };
  };
  return {
    clearance: random.pick([0.05, 0.08, 0.2]),
    spacing: random.pick([0.35, 0.5, 0.8]),
    taper: random.chance(0.5),
    trunks: level(0.55, random.integer(2, 3)),
    branches: level(0.35, random.integer(1, 8)),
    furtherLevels: [level(0.2, random.integer(1, 8))],
    vents: { size: random.between(0.1, 0.6), height: random.pick([0, 0.5]) },
  };
}

/** A region of each shape in turn, with obstacles of every shape at any angle. */
export function seededRegion(seed: number): NonNullable<Options["region"]> {
  const random = streamOf(seed, "region");
  const gable = [-10, -6, 0, 10, -6, 0, 10, 6, 0, -10, 6, 0, -10, 0, 8, 10, 0, 8];
  const volumes = [
    { ...box([-10, -6, 0], [10, 6, 6]), angle: random.between(0, 6) },
    { shape: "prism", outline: [[-10, -6], [9, -7], [11, 1], [3, 2], [2, 8], [-9, 6]], height: 5 },
    { shape: "cylinder", from: [0, 0, 0], to: [0, 0, 6], radius: 9 },
    { shape: "cylinder", from: [-10, -2, 3], to: [10, 2, 4], radius: 4 },
    {
      shape: "mesh",
      positions: gable,
      indices: [0, 2, 1, 0, 3, 2, 0, 1, 5, 0, 5, 4, 2, 3, 4, 2, 4, 5, 1, 2, 5, 3, 0, 4],
    },
  ] as const;
  const obstacles = [0, 1, 2, 3].map((shape) => ({ connecting: random.chance(0.6), volume: shapesAt(random)[shape] }));
  return { volume: volumes[seed % volumes.length], obstacles };
}

function shapesAt(random: Random) {
  const point = (): Vec3 => [random.between(-8, 8), random.between(-5, 5), random.between(0, 5)], [x, y, z] = point();
  return [
    { ...box([x, y, z - 2], [x + random.between(0.02, 3), y + 3, z + 1]), angle: random.between(0, 3) },
    { shape: "cylinder", from: [x, y, z], to: point(), radius: random.between(0.05, 1.2) },
    { shape: "prism", outline: [[x, y], [x + 3, y], [x + 3, y + 1], [x + 1, y + 1], [x, y + 3]], height: 4 },
    {
      shape: "mesh",
      positions: [x, y, z, x + 4, y, z, x, y + 4, z, x, y, z + 4],
      indices: [0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3],
    },
  ] as const;
}
