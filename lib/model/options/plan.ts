import { z } from "zod";
import { VENTED_USES } from "../uses.ts";
import { flatsSchema } from "./flats.ts";
import programs from "../../../data/programs.json" with { type: "json" };

const roomUse = z.enum([...VENTED_USES, "closet", "storage", "plant"]).exclude(["corridor"]);

const shares = z.partialRecord(roomUse, z.number().min(0).max(1000))
  .refine((mix) => Object.values(mix).some((share) => share > 0), "Give at least one use a share above 0.");

const corridor = z.strictObject({
  use: z.enum(["corridor", "lobby"]).describe("What the corridor is called and furnished as."),
  widths: z.number().min(1).max(5).describe("Its width, in corridor widths."),
});

const dwellings = z.strictObject({
  smallest: z.number().min(35).max(300).describe("The least area that an apartment aims at, in m²."),
  largest: z.number().min(35).max(300).describe("The most area that an apartment aims at, in m²."),
  mostBedrooms: z.int().min(0).max(8).describe("In one apartment."),
  bedroomArea: z.number().min(10).max(40).describe("In m²."),
  kitchenArea: z.number().min(6).max(30).describe("In m²."),
  bathroomArea: z.number().min(4).max(15).describe("In m²."),
});

const DWELLINGS = "With it, the floor is divided into apartments, and `rooms` only fills what none fits in.";

/** A whole room program, as in `data/programs.json`. */
export const programSchema = z.strictObject({
  ceilingHeight: z.number().min(2.3).max(6).describe("In metres."),
  corridor,
  rooms: shares.describe(
    "The shares of the uses of rooms with a window. That of `openOffice` is a share of their floor.",
  ),
  innerRooms: shares.refine(({ bedroom, living }) => !bedroom && !living, "Bedrooms and living rooms need a window.")
    .describe("The shares of the uses of rooms without one."),
  roomScale: z.number().min(1).max(10).optional().describe("Multiplies the widths of its rooms."),
  core: z.array(z.enum(["toilets", "plant", "storage", "kitchen", "kitchenette", "bathroom", "closet"])).max(8)
    .readonly()
    .describe("The rooms beside the stair and the lift."),
  dwellings: dwellings.superRefine(requireOrderedAreas).optional().describe(DWELLINGS),
  flats: flatsSchema.optional(),
});

const programChanges = programSchema.omit({ flats: true }).extend({
  corridor: corridor.partial(),
  dwellings: dwellings.partial().superRefine(requireOrderedAreas)
    .describe(`${DWELLINGS} A field that is left out is the residential program's.`),
}).partial();

/** The `plan` options. */
export const planSchema = z.strictObject({
  corridorWidth: z.number().min(1.2).max(6).default(1.8).describe(
    "Between the walls, in metres. Where no plan fits, a width up to 1.8 gives way to 1.4.",
  ),
  minRoomWidth: z.number().min(2.6).max(30).default(3).describe("Along the corridor, in metres."),
  maxRoomWidth: z.number().min(2.6).max(60).default(6).describe("Along the corridor, in metres."),
  coreLength: z.number().min(4).max(60).default(12).describe(
    "The run of stair, lift and service rooms, in metres. A small floor gets a shorter one.",
  ),
  form: z.enum(["slab", "central-core", "point-block"]).optional().describe(
    "Rooms along corridors, around a ring with the core inside it, or flats around one landing. " +
      "Without it, the seed chooses for a seeded outline, and a footprint gets a slab.",
  ),
  officeLayout: z.enum(["mixed", "open", "cellular", "plain"]).default("mixed").describe(
    "Open offices beside closed rooms, nearly all open, or only closed rooms. " +
      "A plain floor is cellular, with only one toilet room and a plant room in its core.",
  ),
  reception: z.boolean().default(true).describe(
    "Whether the entrance floor of an office has a lobby that is wide enough for a reception desk.",
  ),
  lifts: z.int().min(0).max(12).optional().describe(
    "How many lifts. Without it, as many as the floor area needs, and at least two from 8 storeys.",
  ),
  towerUse: z.enum(["offices", "homes"]).optional().describe("What a tower holds above its base. Seeded without it."),
  setBack: z.number().min(0).max(20).default(3).describe("How far a tower's crown steps back, in metres."),
  programs: z.strictObject({
    office: programChanges.optional(),
    residential: programChanges.optional(),
    lobby: programChanges.optional(),
  }).optional().describe(
    "Room programs, laid field by field over `data/programs.json`. Shares and lists are replaced whole.",
  ),
}).refine((plan) => plan.minRoomWidth <= plan.maxRoomWidth, "minRoomWidth must not be above maxRoomWidth.").refine(
  (plan) => plan.officeLayout === "mixed" || !plan.programs?.office?.rooms,
  "officeLayout and programs.office.rooms both set the rooms of an office floor. Give one of them.",
);

function requireOrderedAreas(given: { smallest?: number; largest?: number }, context: z.RefinementCtx): void {
  const usual = programs.residential.dwellings;
  const { smallest = usual.smallest, largest = usual.largest } = given;
  if (smallest > largest) context.addIssue(`smallest (${smallest}) must not be above largest (${largest}).`);
}
