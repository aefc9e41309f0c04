import { z } from "zod";
import sizes from "../../../data/duct_sizes.json" with { type: "json" };
import type { Router } from "../../routing/problem.ts";
import { SYSTEM_KINDS } from "../air.ts";
import { PRACTICE_RULES } from "../practice.ts";
import { VENTED_USES } from "../uses.ts";

/** The built-in routers. */
export const ROUTER_NAMES = ["jog", "jog-retry", "search", "random", "exact"] as const;

/** A built-in router's name, or the user's own function. */
export const routerSchema = z.union([z.enum(ROUTER_NAMES), z.custom<Router>((value) => typeof value === "function")])
  .default("search").describe("What lays the supply ducts of each storey. See docs/routing.md.");

const millimetres = z.array(z.number().min(50).max(5000)).min(1).max(100);

const allowance = z.strictObject({
  people: z.number().min(0).max(200).describe("For each 100 m²."),
  perPerson: z.number().min(0).max(30).describe("Outdoor air, in L/s."),
  perArea: z.number().min(0).max(10).describe("Outdoor air, in L/s for each m²."),
  lights: z.number().min(0).max(100).describe("In W/m²."),
  equipment: z.number().min(0).max(200).describe("In W/m²."),
  exhaust: z.number().min(0).max(200).describe("In L/s for the room."),
});

/** What a room of one use is allowed, as in `data/room_air.json`. */
export type RoomAllowance = Omit<z.output<typeof allowance>, "exhaust"> & { exhaust?: number };

const figure = (least: number, most: number, text: string): z.ZodOptional<z.ZodNumber> =>
  z.number().min(least).max(most).optional().describe(text);

const ruleFigures = z.strictObject({
  outletToIntake: figure(0, 10, "The least distance from an exhaust outlet to an intake, in metres."),
  outletAboveIntake: figure(0, 3, "The height over an intake at which an outlet may be nearer, in metres."),
  outletToOpening: figure(0, 3, "The least distance from an exhaust outlet to a window or a door, in metres."),
  toiletExtract: figure(5, 50, "What public toilets extract for each fixture, in L/s."),
  hoodExtract: figure(20, 100, "What a cooker's hood extracts, in L/s."),
  doorUndercut: figure(0, 100, "What passes under a closed door, in L/s. More needs a transfer grille."),
  atticInsulation: figure(0, 0.1, "Around supply and return ducts in an attic, in metres."),
  crawlspaceInsulation: figure(0, 0.1, "Around supply and return ducts in a crawlspace, in metres."),
  roofAccessHeight: figure(0, 30, "The height of a roof from which its plant needs a hatch, in metres."),
  furnacePressure: figure(75, 300, "What a furnace's fan can give its ducts, filter and coil, in Pa."),
  roomsPerZone: figure(1, 20, "The most rooms behind one VAV box."),
  captureVelocity: figure(0.25, 1.5, "Across the face of a machine's hood, in m/s."),
  fumeVelocity: figure(5, 13, "The least in a duct for fume, in m/s."),
  dustVelocity: figure(13, 20, "The least in a duct for dust, in m/s."),
});

/** The `air` options. */
export const airSchema = z.strictObject({
  system: z.enum(SYSTEM_KINDS).optional().describe(
    "The kind of system. Without it, a furnace in a house, heat recovery in flats and VAV elsewhere.",
  ),
  plant: z.enum(["attic", "basement", "crawlspace", "closet", "roof", "room"]).optional().describe(
    "Where units stand. A house takes the first four, by the seed. Others take roof, or room above 10 storeys.",
  ),
  shape: z.enum(["rectangular", "round"]).optional().describe(
    "The section of a house's ducts. Without it, a furnace's are round in one house in four, and others always.",
  ),
  frictionRate: z.number().min(0.2).max(3).optional().describe(
    "The friction that ducts are sized for, in Pa/m. Without it, 0.4 for a furnace, 2 for mains to roof fans, else 0.8.",
  ),
  voidDepth: z.number().positive().max(3).optional().describe(
    "The depth above ceilings that is free for ducts, in metres. Without it, what the airflow needs.",
  ),
  congestion: z.number().min(0).max(1).optional().describe(
    "How full of seeded beams, pipes and cable trays the space for ducts is, from 0 to 1. Without it, 0.",
  ),
  bendCost: z.number().min(0).max(100).default(1).describe("The metres of duct that `search` spends to save a bend."),
  sizes: z.strictObject({
    diameters: millimetres.default(sizes.diameters).describe("Of round ducts, in mm. The default is EN 1506."),
    shortSides: millimetres.default(sizes.shortSides).describe("Of rectangular ducts, in mm. The default is EN 1505."),
    longSides: millimetres.default(sizes.longSides).describe("Each pairs with short sides down to a quarter of it."),
  }).optional().describe("The standard duct sizes, in place of `data/duct_sizes.json`."),
  rooms: z.partialRecord(z.enum([...VENTED_USES, "plant"]), allowance.partial()).optional().describe(
    "Allowances by room use, laid over `data/room_air.json`.",
  ),
  rules: ruleFigures.optional().describe("The figures of the rules of practice, laid over `data/air_rules.json`."),
  waive: z.array(z.enum(PRACTICE_RULES)).optional().describe(
    "The rules of practice that the model is not held to. With `bare-duct`, ducts get no insulation.",
  ),
});
