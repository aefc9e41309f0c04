import { tangent } from "../../geometry/trig.ts";
import type { Building } from "../../model/building.ts";
import type { MaterialName, Member, RoofPlane, Wall } from "../../model/fabric.ts";
import { ATTIC_FLOORS, ROOF_LININGS } from "../../model/options/house.ts";
import { streamOf } from "../../model/random.ts";

/** What all the roofs of one house have in common. */
export interface RoofStyle {
  readonly form: "gabled" | "hipped";
  /** Rise over run. A roof is flatter where it would get too high. */
  readonly slope: number;
  /** Past the walls, in metres. */
  readonly overhang: number;
  readonly covering: MaterialName;
  readonly lining: MaterialName;
  readonly atticFloor: MaterialName;
  /** What knee and gable walls are made of. */
  readonly facade: MaterialName;
}

/** What a roof adds to a building, before it has ids. */
export interface RoofParts {
  readonly roofs: readonly Omit<RoofPlane, "id">[];
  readonly walls: readonly Omit<Wall, "id">[];
  readonly members: readonly Omit<Member, "id">[];
}

const SEEDED_PITCH = [28, 42] as const; // Degrees.
const HIPPED_SHARE = 0.45;

/** The style that a house's options ask for. The seed decides what they leave open. */
export function roofStyleOf({ options: { seed, house }, storeys, walls }: Building): RoofStyle {
  // Every draw is made, so that giving one option changes no other choice.
  const random = streamOf(seed, "roof");
  const pitch = random.between(...SEEDED_PITCH);
  const atticFloor = random.pick(ATTIC_FLOORS);
  const lining = random.pick(ROOF_LININGS);
  // Hips go round a courtyard, where one gable would span it.
  const hipped = random.next() < HIPPED_SHARE || storeys.at(-1)!.outline.holes.length > 0;
  return {
    form: house.roof ?? (hipped ? "hipped" : "gabled"),
    slope: tangent((house.pitch ?? pitch) * Math.PI / 180),
    overhang: house.overhang,
    covering: "shingles",
    lining: house.roofLining ?? lining,
    atticFloor: house.atticFloor ?? atticFloor,
    facade: walls.findLast(({ kind }) => kind === "outside")!.material,
  };
}
