import { z } from "zod";
import { MATERIALS } from "../materials.ts";
import { UNVENTED_USES, VENTED_USES } from "../uses.ts";

const name = z.string().min(1).max(60);
const length = z.number().min(0.001).max(20);
const offset = z.number().min(-20).max(20);
const clearance = z.number().min(0).max(5);
const area = z.number().min(0).max(1e6);

const part = z.strictObject({
  shape: z.enum(["box", "cylinder"]).optional().describe("A box without it. A cylinder stands upright."),
  material: z.enum(Object.keys(MATERIALS)).describe("From `data/materials.json`."),
  centre: z.tuple([offset, offset, offset]).readonly().describe("From the middle of the footprint. The front is +y."),
  size: z.tuple([length, length, length]).readonly().describe("In metres."),
  mirror: z.enum(["x", "y", "xy"]).optional().describe("Repeats the part on the other side, as legs are."),
});

const type = z.strictObject({
  name: name.optional().describe("Its name in exports. The key without it."),
  category: z.enum(["furniture", "sanitary", "appliance", "tank", "clutter"]).optional().describe(
    "Furniture without it.",
  ),
  size: z.tuple([length, length, length]).readonly().describe("Width, depth and height, in metres."),
  mass: z.number().min(0).max(1e5).describe("In kg."),
  heatGain: z.number().min(0).max(1e5).optional().describe("In W. None without it."),
  clear: clearance.optional().describe("The floor that stays free in front of it, in metres. 0.6 without it."),
  parts: z.array(part).min(1).max(200).readonly().optional().describe("One wooden box without it."),
});

const group = z.strictObject({
  clear: clearance.describe("The floor that stays free in front, and behind when it stands in the open, in metres."),
  sides: clearance.optional().describe("The floor that stays free on each side, in metres."),
  mirror: z.boolean().optional().describe("Whether it may also stand with left and right exchanged."),
  pieces: z.array(z.strictObject({
    kind: name.describe("A type."),
    at: z.tuple([offset, offset]).readonly().optional().describe("Its middle. The group faces +y."),
    faces: z.enum(["front", "left", "back", "right"]).optional().describe("+y, −x, −y or +x. The front without it."),
    optional: z.boolean().optional().describe("Whether the group may stand without it."),
  })).min(1).max(100).refine((pieces) => pieces.some(({ optional }) => !optional), "One piece must not be optional.")
    .readonly().describe("What stands together."),
});

const use = z.enum([...VENTED_USES, ...UNVENTED_USES]);
const landmarks = z.array(name).max(20).readonly().optional();

const choices = z.union([name, z.array(name).min(1).max(50).readonly()]);

const rule = z.strictObject({
  piece: choices.describe("A type or a group, or the first of a list that fits."),
  place: z.array(z.enum(["wall", "corner", "back", "centre", "rows", "parked", "clusters", "scatter"])).min(1).refine(
    (places) => places.length === 1 || !(places.includes("scatter") || places.includes("clusters")),
    "Give scatter or clusters alone, or leave it out.",
  ).readonly().optional().describe(
    "Where it may stand, in order of choice. Against a wall without it. `scatter` and `clusters` stand alone.",
  ),
  fixed: z.boolean().optional().describe(
    "Whether it goes in before the ducts. Without it, only a rule that places a cooker or a toilet does.",
  ),
  essential: z.boolean().optional().describe("Whether earlier pieces move to make room for the first one."),
  count: z.int().min(1).max(1000).optional().describe("How many. With `perArea`, the fewest. One without it."),
  perArea: z.number().min(0.25).max(1e6).optional().describe("One for each so many m²."),
  max: z.int().min(1).max(1000).optional().describe("The most that `perArea` gives."),
  fill: z.boolean().optional().describe("Whether fewer than that will do, so that only none at all is `skipped`."),
  minArea: area.optional().describe("Only in rooms of at least so many m²."),
  maxArea: area.optional().describe("Only in rooms under so many m²."),
  unless: z.array(use).readonly().optional().describe(
    "Only where the home, or else the storey, has no room of these uses.",
  ),
  homeLacks: landmarks.describe("Only in a home that has none of these types yet."),
  opensTo: z.array(z.enum([...use.options, "outside"])).readonly().optional().describe(
    "Only in rooms with a door or an archway to one of these uses. `outside` is the way out of the home or the building.",
  ),
  buildings: z.array(z.enum(["house", "apartments", "office", "tower"])).readonly().optional().describe(
    "Only in these types of building.",
  ),
  otherwise: z.boolean().optional().describe(
    "Only in rooms that the rule before it, and its own forerunners, pass over.",
  ),
  lacking: landmarks.describe(
    "Only where the room has none of these types yet. It does not hold back an essential piece.",
  ),
  chance: z.number().min(0).max(1).optional().describe("The share of rooms that get it."),
  near: landmarks.describe("What it is drawn to: window, door, entrance, kitchen, corner, middle, or a type."),
  awayFrom: landmarks.describe("What it shuns, from the same list."),
  facing: landmarks.describe("The types that it stands opposite."),
  beside: landmarks.describe("The types of which it must touch one, side by side."),
  opposite: choices.optional().describe("What goes in with it, against a wall 2 to 4 m ahead, as a television does."),
});

const rulesByUse = z.partialRecord(use, z.array(rule).max(100).readonly()).optional();

/** The `furniture` options. */
export const furnitureSchema = z.strictObject({
  types: z.record(name, type).optional().describe(
    "Kinds of piece, laid over `data/furniture_types.json`. A factory has only the pieces that `addFurnishing` adds.",
  ),
  groups: z.record(name, group).optional().describe(
    "Pieces that stand together, laid over `data/furniture_rules.json`.",
  ),
  rooms: rulesByUse
    .describe("The rules for a use, in place of those in `data/furniture_rules.json`. An empty list leaves it bare."),
  extra: rulesByUse.describe("More rules for a use, which follow those that it has."),
  without: z.array(name).max(200).readonly().optional().describe(
    "Types that are never placed, such as `car` or `bath`. A rule then takes its next choice.",
  ),
});

/** A kind of piece, as the catalogue gives it. */
export type FurnitureEntry = z.output<typeof type>;

/** Pieces that stand together. */
export type FurnitureGroup = z.output<typeof group>;

/** What to put in a room, and where. */
export type FurnitureRule = z.output<typeof rule>;
