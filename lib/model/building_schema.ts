import { z } from "zod";
import { MODULE_KINDS, MOVER_KINDS, SYSTEM_KINDS } from "./air.ts";
import { BUILDING_TYPES, optionsSchema } from "./options.ts";
import { MATERIALS } from "./materials.ts";
import { PRACTICE_RULES } from "./practice.ts";
import { EXISTING_KINDS } from "./source.ts";
import { UNVENTED_USES, VENTED_USES } from "./uses.ts";

// The bounds are far above any building's, and keep the cost of drawing and checking one element finite.
const coordinate = z.number().min(-2e7).max(2e7);
const length = z.number().min(0).max(1e5);
const amount = z.number().min(-1e9).max(1e9);
const id = z.string();
const level = z.int().min(-20).max(300);
const angle = z.number().min(-100).max(100);
const material = z.enum(Object.keys(MATERIALS));
const list = <T extends z.ZodType>(item: T) => z.array(item).readonly();

const vec2 = z.tuple([coordinate, coordinate]).readonly();
const vec3 = z.tuple([coordinate, coordinate, coordinate]).readonly();
const size = z.tuple([length, length, length]).readonly();
const isUnit = (vector: readonly number[]): boolean => Math.abs(Math.hypot(...vector) - 1) < 0.01;
const unit3 = vec3.refine(isUnit, "Expected a unit vector");
const hasLength = ({ from, to }: { from: readonly number[]; to: readonly number[] }): boolean =>
  from.some((value, i) => Math.abs(value - to[i]) > 1e-6);
const NO_LENGTH = "Expected `from` and `to` to differ";
const ring = z.array(vec2).min(3).readonly();
const polygon = z.object({ outer: ring, holes: list(ring) });
const segment = z.tuple([vec2, vec2]).readonly();
const box = z.object({ centre: vec3, size, angle });
const element = z.object({ id, storey: level });
const inWall = { offset: amount, width: length.min(0.001), sill: amount, height: length.min(0.001) };

const triangles = { positions: list(coordinate), indices: list(z.int().min(0)) };
const hasVertices = ({ positions, indices }: Record<keyof typeof triangles, readonly number[]>): boolean =>
  indices.every((i) => 3 * i + 2 < positions.length);
const NO_VERTEX = "An index has no vertex";

const volume = z.discriminatedUnion("shape", [
  box.extend({ shape: z.literal("box") }),
  z.object({ shape: z.literal("prism"), outline: polygon, base: coordinate, height: length }),
  z.object({ shape: z.literal("cylinder"), from: vec3, to: vec3, radius: length }),
  z.object({ shape: z.literal("mesh"), ...triangles }).refine(hasVertices, NO_VERTEX),
]);

const system = z.enum(["supply", "return", "exhaust", "outdoor"]);
const side = z.number().positive().max(100);

const port = z.object({
  at: vec3,
  direction: unit3,
  across: unit3,
  section: z.object({ shape: z.enum(["round", "rectangular"]), width: side, height: side }),
  air: z.enum(["in", "out"]),
  flow: amount,
  joins: id.optional(),
});

const wrap = z.object({
  thickness: length,
  stretches: list(vec2).optional(),
  tears: list(z.object({ from: amount, to: amount, angle, arc: angle })).optional(),
});

const partWith = (least: number, most: number) =>
  element.extend({
    network: id,
    system,
    ports: z.array(port).min(least).max(most).readonly(),
    velocityCap: amount.optional(),
    rust: list(z.number().min(0).max(1)).optional(),
    wrap: wrap.optional(),
  });

const part = z.discriminatedUnion("kind", [
  partWith(2, 2).extend({ kind: z.literal("segment") }),
  partWith(2, 2).extend({ kind: z.literal("flexible"), path: z.array(vec3).min(2).readonly() }),
  partWith(2, 2).extend({ kind: z.literal("elbow"), corner: vec3, style: z.enum(["radius", "chamfer"]) }),
  partWith(2, Infinity).extend({ kind: z.enum(["tee", "boot"]), centre: vec3 }),
  partWith(2, 2).extend({ kind: z.enum(["transition", ...MODULE_KINDS]) }),
  partWith(0, 64).extend({
    kind: z.enum(MOVER_KINDS),
    capacity: z.object({ heating: amount, cooling: amount }).optional(),
    body: box,
    space: id.optional(),
  }),
  partWith(1, 1).extend({
    kind: z.literal("vent"),
    style: z.enum(["diffuser", "register", "grille", "hood", "louvre"]),
    mount: z.enum(["ceiling", "floor", "wall", "roof", "duct"]),
    body: box,
    space: id.optional(),
    plenum: z.boolean().optional(),
    unrouted: z.object({
      cause: z.string(),
      blockedBy: list(id),
      tried: list(z.object({ route: list(vec2), stoppedAt: vec2, cause: z.string(), blocker: list(vec2) })).optional(),
      upstream: z.boolean().optional(),
    }).optional(),
  }),
]);

const flight = z.object({
  start: vec3,
  direction: vec2.refine(isUnit, "Expected a unit vector"),
  width: side,
  risers: z.int().min(1).max(500),
  riserHeight: side,
  going: side,
});

const furnitureType = z.object({
  name: z.string(),
  category: z.enum(["furniture", "sanitary", "appliance", "tank", "clutter"]),
  size,
  parts: list(z.object({ shape: z.enum(["box", "cylinder"]), centre: vec3, size, material })),
  mass: amount,
  heatGain: amount,
});

const notes = list(z.object({ what: z.string(), reason: z.string() }));
const far = z.tuple([amount, amount, amount]).readonly();

const source = z.object({
  report: z.object({ read: z.record(z.string(), amount), guessed: notes, dropped: notes }),
  units: list(z.object({ space: id, at: vec2.optional() })),
  ifc: z.object({
    placement: z.object({ origin: far, angle }),
    north: vec2,
    map: z.object({ crs: z.string(), origin: far, xAxis: vec2, scale: amount }).optional(),
    storeys: list(z.object({ levels: list(level), globalId: id, name: z.string(), elevation: amount })),
    elements: list(element.extend({
      kind: z.enum(EXISTING_KINDS),
      name: z.string(),
      globalId: id,
      bodies: list(z.object(triangles).refine(hasVertices, NO_VERTEX)),
    })),
  }).optional(),
});

/** The shape of a saved model of format 2. */
export const buildingSchema = z.object({
  format: z.literal(2),
  generator: z.string(),
  identity: z.string().min(1).max(255),
  options: optionsSchema,
  type: z.enum(BUILDING_TYPES),
  name: z.string(),
  site: z.object({
    origin: z.tuple([amount, amount]).readonly(),
    angle,
    geo: z.object({ longitude: z.number().min(-180).max(180), latitude: z.number().min(-90).max(90) }).optional(),
  }),
  storeys: z.array(z.object({
    id,
    level,
    name: z.string(),
    kind: z.enum(["crawlspace", "basement", "floor", "attic", "roof"]),
    elevation: coordinate,
    height: length,
    ceilingHeight: length,
    voidDepth: length,
    outline: polygon,
    corridors: list(segment),
    plan: z.string(),
  })).min(1).readonly(),
  spaces: list(element.extend({
    use: z.enum([...VENTED_USES, ...UNVENTED_USES]),
    name: z.string(),
    outline: polygon,
    height: length,
    voidDepth: length,
    axis: angle,
    dwelling: z.string().optional(),
    enteredFrom: id.optional(),
    ways: list(z.object({
      to: id.optional(),
      kind: z.enum(["door", "glazed-door", "garage-door", "archway", "open"]),
      near: vec2.optional(),
    })).optional(),
    open: z.boolean().optional(),
    step: amount.optional(),
    slopes: list(z.object({ outline: ring, height: amount, slope: vec2 })).optional(),
    airflow: length.optional(),
    globalId: id.optional(),
  })),
  shafts: list(z.object({ id, front: segment, depth: length })),
  walls: list(
    element.extend({
      from: vec2,
      to: vec2,
      thickness: length,
      outline: ring,
      base: coordinate,
      height: length,
      top: z.array(vec2).min(2).readonly().optional(),
      left: id.optional(),
      right: id.optional(),
      kind: z.enum(["outside", "partition", "core", "parapet"]),
      fireRating: length.optional(),
      material,
    }).refine(hasLength, NO_LENGTH),
  ),
  openings: list(z.object({
    id,
    ...inWall,
    kind: z.enum(["door", "window", "archway"]),
    wall: id,
    swing: z.object({ into: z.enum(["left", "right"]), hinge: z.enum(["from", "to", "both"]) }).optional(),
    style: z.enum(["glazed", "garage", "pocket"]).optional(),
    onto: id.optional(),
  })),
  slabs: list(element.extend({
    kind: z.enum(["ground", "floor", "roof", "ceiling", "deck"]),
    railings: list(z.array(vec2).min(2).readonly()).optional(),
    outline: polygon,
    top: coordinate,
    thickness: length,
    material,
    fireRating: length.optional(),
    space: id.optional(),
  })),
  roofs: list(
    element.extend({ outline: polygon, height: amount, slope: vec2, thickness: length, material, lining: material }),
  ),
  hatches: list(element.extend({ slab: id, space: id, box, ladder: z.boolean().optional() })),
  members: list(
    element.extend({
      kind: z.enum(["column", "beam", "post", "rafter", "truss"]),
      from: vec3,
      to: vec3,
      width: length,
      depth: length,
      angle: angle.optional(),
      material,
    }).refine(hasLength, NO_LENGTH),
  ),
  stairs: list(element.extend({
    space: id,
    shape: z.enum(["straight", "half-turn"]),
    flights: z.array(flight).min(1).readonly(),
    landings: list(z.object({ outline: ring, top: coordinate, thickness: length })),
    railings: list(z.array(vec3).min(2).readonly()),
    material,
  })),
  lights: list(element.extend({ space: id, shape: z.enum(["round", "panel"]), box, watts: amount })),
  holes: list(z.discriminatedUnion("kind", [
    z.object({ id, kind: z.literal("wall"), host: id, ...inWall }),
    z.object({ id, kind: z.literal("plate"), host: id, outline: ring }),
  ])),
  air: z.object({
    networks: list(
      z.object({
        id,
        name: z.string(),
        system,
        mover: id.optional(),
        purpose: z.enum(["hood", "flue", "fume", "dust"]).optional(),
      }),
    ),
    parts: list(part),
    hangers: list(element.extend({ part: id, at: vec3, angle, span: length, top: coordinate })),
    clearances: list(box),
    walkways: list(list(vec2)),
    repaired: list(id),
    unreachable: list(id).optional(),
    repairs: list(z.object({ kind: z.enum(["vent-moved", "unit-moved", "re-routed", "shaft-added"]), part: id })),
    transfers: list(
      element.extend({
        mount: z.enum(["wall", "ceiling", "void"]),
        from: id,
        to: id,
        flow: amount,
        host: id,
        body: box,
      }),
    ),
    zones: list(z.object({ id, name: z.string(), system: z.enum(SYSTEM_KINDS), unit: id, spaces: list(id) })),
  }),
  furnitureTypes: z.record(z.string(), furnitureType),
  furniture: list(element.extend({ space: id, kind: z.string(), at: vec2, angle })),
  obstacles: list(element.extend({
    name: z.string(),
    kind: z.enum(["machine", "tank", "obstacle", "outdoorUnit", "beam", "pipe", "tray"]),
    space: id.optional(),
    connecting: z.boolean(),
    parts: z.array(z.object({ volume, material })).min(1).readonly(),
  })),
  region: volume.optional(),
  source: source.optional(),
  skipped: list(z.object({ what: z.string(), space: id.optional(), reason: z.string() })),
  waived: list(z.enum(PRACTICE_RULES)),
});
