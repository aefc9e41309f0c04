import { z } from "zod";

/** The shapes of seeded houses. */
export const HOUSE_SHAPES = ["rectangle", "L", "T", "U"] as const;

/** What an attic floor can be made of. */
export const ATTIC_FLOORS = ["planks", "plywood"] as const;

/** What can show between the rafters. */
export const ROOF_LININGS = ["planks", "plywood", "insulation", "plaster"] as const;

const ROOM_USES = ["living", "dining", "kitchen", "bedroom", "bathroom", "office"] as const;

const room = z.strictObject({
  area: z.number().min(3).max(80).optional().describe("The floor area to aim at, in m²."),
  width: z.number().min(1.5).max(8).optional().describe("The width to aim at or pass, in metres."),
});

const feature = (what: string) => z.boolean().optional().describe(`${what} Seeded without it.`);

/** The `house` options. */
export const houseSchema = z.strictObject({
  shape: z.enum(HOUSE_SHAPES).optional().describe("The outline, where no footprint is given. Seeded without it."),
  area: z.number().min(50).max(400).optional().describe(
    "The area of the outline in m², where no footprint is given. Seeded without it.",
  ),
  bedrooms: z.int().min(1).max(6).optional().describe("Without it, as many as suit the outline."),
  ceilingHeight: z.number().min(2.3).max(3).default(2.45).describe("In metres."),
  hallWidth: z.number().min(1.1).max(2).optional().describe("In metres. Without it, 1.1 to 1.3 by the seed."),
  stair: z.enum(["straight", "half-turn"]).optional().describe("Without it, whichever suits the plan."),
  rooms: z.partialRecord(z.enum(ROOM_USES), room).optional().describe(
    "Room sizes by use, laid over `data/house_rooms.json`.",
  ),
  garage: feature("A garage for one or two cars."),
  porch: feature("A roofed porch before the front door."),
  terrace: feature("A terrace, with a glazed door from a day room."),
  openKitchen: feature("Whether the kitchen is open to the living or the dining room."),
  diningRoom: feature("A dining room of its own. Without one, the table stands in the kitchen or the living room."),
  wing: feature("A single-storey wing, where the house has upper floors."),
  ensuite: feature("A bathroom that opens off a bedroom."),
  utility: feature("A utility room."),
  study: feature("A study."),
  wardrobes: feature("Fitted and walk-in wardrobes, in the bedrooms that have room for them."),
  roof: z.enum(["gabled", "hipped"]).optional().describe("The shape of the roof. Seeded without it."),
  pitch: z.number().min(15).max(55).optional().describe("Of the roof, in degrees. Without it, 28 to 42 by the seed."),
  kneeWall: z.number().min(0.6).max(2.4).default(0.6).describe(
    "The least clear height under the rafters at the eaves, in metres. It rises where a furnace needs the room.",
  ),
  overhang: z.number().min(0.05).max(1).default(0.4).describe("Of the roof past the walls, in metres."),
  rafterSpacing: z.number().min(0.4).max(1.5).default(0.6).describe("In metres."),
  postSpacing: z.number().min(0.8).max(10).default(2.4).describe(
    "The most distance between attic posts, in metres. A smaller one puts more obstacles in the way of ducts.",
  ),
  atticFloor: z.enum(ATTIC_FLOORS).optional().describe("Seeded without it."),
  roofLining: z.enum(ROOF_LININGS).optional().describe("What shows between the rafters. Seeded without it."),
});
