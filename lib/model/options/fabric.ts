import { z } from "zod";

/** The `doors` options. */
export const doorsSchema = z.strictObject({
  width: z.number().min(0.7).max(1.2).optional().describe(
    "Of a room's door, in metres. Without it, 0.8 inside homes and 0.9 elsewhere. A short wall gets a narrower one.",
  ),
  height: z.number().min(1.9).max(3).default(2.1).describe("In metres. A low ceiling gets a lower one."),
  position: z.enum(["middle", "corner"]).optional().describe(
    "Where a door stands in its wall. Without it, by a corner in homes and small rooms, and else in the middle.",
  ),
});

/** The `windows` options. */
export const windowsSchema = z.strictObject({
  bay: z.number().min(0.6).max(30).optional().describe(
    "The widest bay, in metres. Each wall has the fewest equal bays. Without it, by the room's use.",
  ),
  pier: z.number().min(0).max(30).optional().describe(
    "The wall that is left in each bay, in metres. Without it, a share of the bay by the room's use.",
  ),
  sill: z.number().min(0).max(10).optional().describe("Above the floor, in metres. Without it, by the room's use."),
  height: z.number().min(0.2).max(10).optional().describe(
    "In metres. A row that would reach above the ceiling is left out, and listed in `skipped`. Without it, by the room's use.",
  ),
});
