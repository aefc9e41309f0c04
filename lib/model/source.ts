import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";

/** What the elements of somebody else's model are to a duct. */
export const EXISTING_KINDS = [
  "wall",
  "panel",
  "slab",
  "roof",
  "ceiling",
  "beam",
  "column",
  "member",
  "stair",
  "railing",
  "door",
  "window",
  "service",
  "light",
  "furniture",
  "other",
] as const;

/** A kind of existing element. */
export type ExistingKind = (typeof EXISTING_KINDS)[number];

/** The file that a building was read from. `check` judges such a building for its ducts alone. */
export interface Source {
  /** What the import found, guessed and left out. */
  readonly report: ImportReport;
  /** Where the user wants units to hang. */
  readonly units: readonly UnitPlace[];
  /** For an IFC file: the architect's elements and coordinates. */
  readonly ifc?: IfcSource;
}

/** What was read, what was guessed and what was dropped. */
export interface ImportReport {
  /** How many there are of each thing, such as `room` and `wall`. */
  readonly read: Readonly<Record<string, number>>;
  /** What the file does not say, and what was taken for it. */
  readonly guessed: readonly ImportNote[];
  /** What the file holds and the building does not, elements that could not be meshed included. */
  readonly dropped: readonly ImportNote[];
}

/** One entry of an import report. */
export interface ImportNote {
  /** The name of a room or an element. */
  readonly what: string;
  /** What was done with it and why, as a sentence. */
  readonly reason: string;
}

/** A place that the user has chosen for a unit. */
export interface UnitPlace {
  /** The id of the space that it hangs in. */
  readonly space: string;
  /** Its middle. Without it, the best place in that space. */
  readonly at?: Vec2;
}

/**
 * An architect's model. Its elements are what is drawn and what ducts must clear. The building's own walls, openings
 * and ceilings then only say what lies between its rooms.
 */
export interface IfcSource {
  /** Places the building's frame in the model's coordinates, in metres: turn by `angle` about z, then move. */
  readonly placement: { readonly origin: Vec3; readonly angle: number };
  /** The direction of north in the model's coordinates. */
  readonly north: Vec2;
  /** The model's place on a map grid, in metres. */
  readonly map?: MapConversion;
  /** The model's storey that each level of the building lies in. Their elevations are in its coordinates. */
  readonly storeys: readonly SourceStorey[];
  /** Everything that has a shape, but for the spaces. */
  readonly elements: readonly ExistingElement[];
}

/** An IfcBuildingStorey. */
export interface SourceStorey {
  /** The levels of the building that lie in it. */
  readonly levels: readonly number[];
  /** As in the model. */
  readonly globalId: string;
  /** As in the model. */
  readonly name: string;
  /** In metres. */
  readonly elevation: number;
}

/** An IfcMapConversion. */
export interface MapConversion {
  /** The name of the grid, such as `EPSG:2056`. */
  readonly crs: string;
  /** The easting, northing and height of the model's origin. */
  readonly origin: Vec3;
  /** The direction of the model's x axis on the grid. */
  readonly xAxis: Vec2;
  /** The metres on the grid for each metre of the model. */
  readonly scale: number;
}

/** An element of the architect's, with its true shape. */
export interface ExistingElement {
  /** Unique in the building. It holds the element's number in the file. */
  readonly id: string;
  /** The level of its storey. */
  readonly storey: number;
  /** Ducts may pass through a `wall`, a `panel`, a `slab`, a `roof` and a `ceiling`, and through no other. */
  readonly kind: ExistingKind;
  /** As in the model. */
  readonly name: string;
  /** As in the model. */
  readonly globalId: string;
  /** Closed meshes in the building's frame, less their openings. */
  readonly bodies: readonly { readonly positions: readonly number[]; readonly indices: readonly number[] }[];
}

/** Whether a duct may pass through an element of this kind, in a hole that the builder is asked to leave. */
export function isPierceable(kind: ExistingKind): boolean {
  return kind === "wall" || kind === "panel" || kind === "slab" || kind === "roof" || kind === "ceiling";
}
