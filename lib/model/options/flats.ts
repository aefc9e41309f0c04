import { z } from "zod";

/** The sizes of flat, in order of their bedrooms. */
export const FLAT_SIZES = ["studio", "oneBedroom", "twoBedrooms", "threeBedrooms", "fourBedrooms"] as const;

const feature = (what: string) =>
  z.union([z.boolean(), z.number().min(0).max(1)]).optional()
    .describe(`${what}: in every flat that has room, in none, or in a share of them. Seeded without it.`);

/** The `flats` options. */
export const flatsSchema = z.strictObject({
  mix: z.partialRecord(z.enum(FLAT_SIZES), z.number().min(0).max(1000))
    .refine((mix) => Object.values(mix).some((share) => share > 0), "Give at least one size a share above 0.")
    .optional().describe("The shares of the sizes to aim at. A size that is left out is not built."),
  openKitchen: feature("A kitchen that is open to the living or dining room"),
  bedroomHall: feature("A hall that leads to every bedroom"),
  secondToilet: feature("A second bathroom or a WC"),
  enSuite: feature("A second bathroom that opens off a bedroom"),
  store: feature("A store or a walk-in closet"),
  utility: feature("A utility room"),
  diningRoom: feature("A dining room"),
  study: feature("A study"),
  balcony: feature("A balcony, or a terrace on the ground floor"),
}).refine(
  ({ enSuite, secondToilet }) => !enSuite || (secondToilet ?? true),
  "An enSuite is a second toilet, which secondToilet forbids.",
);
