import { z } from "zod";
import { areaOf, polygonOf } from "../../geometry/polygon.ts";
import { distance3 } from "../../geometry/vec3.ts";
import { MATERIALS } from "../materials.ts";

const coordinate = z.number().min(-1e7).max(1e7);
const length = z.number().positive().max(1e5);
const MOST_ANGLE = 6.3; // One turn, rounded up. More is likely to be degrees.

const point = z.tuple([coordinate, coordinate, coordinate]).readonly();
const ring = z.array(z.tuple([coordinate, coordinate]).readonly()).min(3).readonly();

const outline = z.union([
  ring.transform((outer) => polygonOf(outer)),
  z.strictObject({ outer: ring, holes: z.array(ring).readonly().default([]) })
    .transform(({ outer, holes }) => polygonOf(outer, holes)),
]).refine((polygon) => areaOf(polygon) > 0, "The outline encloses no area");

const volume = z.discriminatedUnion("shape", [
  z.strictObject({
    shape: z.literal("box"),
    centre: point,
    size: z.tuple([length, length, length]).readonly(),
    angle: z.number().refine((angle) => Math.abs(angle) < MOST_ANGLE, "Expected radians, within one turn").default(0)
      .describe("Anticlockwise about z, in radians, within one turn either way."),
  }),
  z.strictObject({ shape: z.literal("prism"), outline, base: coordinate.default(0), height: length }),
  z.strictObject({ shape: z.literal("cylinder"), from: point, to: point, radius: length })
    .refine(({ from, to }) => distance3(from, to) > 0, "A cylinder's from and to must differ"),
  z.strictObject({
    shape: z.literal("mesh"),
    positions: z.array(coordinate).min(9).readonly().describe("The x, y and z of each vertex, z up."),
    indices: z.array(z.int().min(0)).min(3).readonly().describe("Three vertices for each triangle."),
  }).refine(
    ({ positions, indices }) =>
      positions.length % 3 === 0 && indices.length % 3 === 0 && indices.every((i) => 3 * i < positions.length),
    "A mesh needs three positions for each vertex, and three indices of its vertices for each triangle",
  ),
]);

const obstacle = z.strictObject({
  name: z.string().optional(),
  volume,
  connecting: z.boolean().optional().describe(
    "Whether a duct may end on it. Without it, only a mesh that is the walls around the region is connecting.",
  ),
  material: z.string().refine((name) => Object.hasOwn(MATERIALS, name), {
    error: `Expected one of ${Object.keys(MATERIALS).join(", ")}`,
  }).default("concrete"),
});

/** The `region` options. */
export const regionSchema = z.strictObject({
  volume: volume.describe("The space that ducts stay in: a box, a prism, a cylinder or a mesh, which may be open."),
  obstacles: z.array(obstacle).readonly().default([]).describe("What ducts go around, or end on."),
  starts: z.array(volume).min(1).readonly().optional().describe(
    "Trunks start where these overlap the boundary or a connecting obstacle. Without it, at one end of the region.",
  ),
  ends: z.array(volume).min(1).readonly().optional().describe("Where trunks end. Without it, at the other end."),
  headroom: z.number().min(0).max(100).optional().describe(
    "The height over floors that ducts and vents leave free, in metres. Without it, 2.1 where the region is high enough.",
  ),
}).describe("The user's own space, for the type `region`.");

const ramp = (least: number, most: number) =>
  z.array(z.tuple([z.number().min(0).max(1), z.number().min(least).max(most)]).readonly()).min(1).max(64)
    .refine((stops) => stops.every(([at], i) => !i || at > stops[i - 1][0]), "A ramp's stops must rise from 0 to 1")
    .readonly();

const side = z.number().min(0.08).max(3);
const count = z.int().min(0).max(1000);

/** The modules that can stand in a straight run. */
export const MODULE_KINDS = ["fan", "filter", "damper", "silencer", "pump"] as const;

const level = z.strictObject({
  count: count.optional().describe(
    "The most ducts of this level. Without it, what suits the floor area. A factory gets more trunks if its air needs them.",
  ),
  shape: z.enum(["round", "rectangular"]).optional().describe("Seeded without it."),
  size: z.union([side, z.tuple([side, side]).readonly()]).optional().describe(
    "A diameter or a width in metres, or [width, height]. Without it, 0.63 for trunks, or what a factory's air needs, and less at each level.",
  ),
  turnCost: z.number().min(0).max(1000).optional().describe(
    "The metres of duct that the search spends to save a turn. Without it, 6, or 0.5 for flexible ducts.",
  ),
  elbows: z.enum(["radius", "chamfer"]).default("radius").describe("How right angles are eased."),
  flexible: z.boolean().optional().describe("Round hose on a smoothed path. Without it, only some factories have it."),
  insulation: z.number().min(0).max(0.2).optional().describe(
    "The thickness of the wrap on straight ducts, in metres. Without it, only some factories have one.",
  ),
  damage: z.number().min(0).max(1).default(0.3).describe("The chance that a metre of wrap has a cut or a tear."),
  modules: z.partialRecord(z.enum(MODULE_KINDS), count).optional().describe(
    "How many of each module the level gets. Without it, each trunk gets a filter, a damper or a silencer.",
  ),
}).refine(({ shape, size, flexible }) => !(flexible && (shape === "rectangular" || Array.isArray(size))), {
  error: "Flexible ducts are round: give one size and no rectangular shape",
}).refine(({ flexible, insulation }) => !(flexible && insulation), {
  error: "Only rigid ducts take a wrap: leave out insulation or flexible",
}).refine(({ shape, size }) => !(shape === "round" && Array.isArray(size)), {
  error: "A round duct has one size, its diameter",
});

/** The options of one level of grown ducts. */
export type LevelOptions = z.output<typeof level>;

/** The `ducts` options. */
export const ductsSchema = z.strictObject({
  spacing: z.number().min(0.02).max(10).optional().describe(
    "The side of a grid cell, in metres. Without it, 0.25, or more in a large region.",
  ),
  clearance: z.number().min(0.05).max(2).default(0.08).describe("The least gap around a duct, in metres."),
  ramp: ramp(0.01, 100).default([[0, 3], [0.5, 1]]).describe(
    "The cost of a metre of duct, as [distance, cost] stops. Distance is 0 at a wall and 1 farthest from any.",
  ),
  taper: z.boolean().default(true).describe("Whether trunks narrow as branches take their air."),
  trunks: level.prefault({}).describe("Level 0, from the start regions to the end regions."),
  branches: level.prefault({}).describe("Level 1, from the trunks to the boundary or a connecting obstacle."),
  furtherLevels: z.array(level).max(16).readonly().default([]).describe("Levels 2 and up, each off the one before."),
  vents: z.strictObject({
    count: count.optional().describe("The most drops from the trunks. Without it, two for each trunk."),
    size: side.optional().describe("The diameter of a drop, in metres. Without it, 0.25, or less off a small trunk."),
    height: z.number().min(0).max(100).default(0).describe("Of the outlets over the region's bottom, in metres."),
  }).prefault({}),
  rust: z.strictObject({
    ramp: ramp(0, 1).default([[0.3, 0], [0.85, 1]]).describe("Rust from wetness, as [wetness, rust] stops."),
    blur: z.number().min(0).max(5).default(0.4).describe("How far wetness spreads along a duct, in metres."),
    patchiness: z.number().min(0).max(1).default(0.9).describe("0 is even rain, and 1 a roof with seeded leaks."),
  }).prefault({}),
}).describe("How ducts are grown, in the types `region` and `factory`.");

/** The `factory` options. */
export const factorySchema = z.strictObject({
  length: z.number().min(12).max(300).optional().describe(
    "In metres, where no footprint is given. Seeded from 30 to 54 without it.",
  ),
  width: z.number().min(10).max(300).optional().describe(
    "In metres, where no footprint is given. Seeded from 18 to 30 without it.",
  ),
  height: z.number().min(6).max(30).optional().describe("To the roof, in metres. Seeded from 8 to 10 without it."),
  density: z.number().min(0).max(1).default(0.8).describe("The share of work places that hold a machine or a tank."),
}).describe("The hall of the type `factory`.");
