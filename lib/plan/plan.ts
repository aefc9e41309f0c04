import type { Polygon, Segment } from "../geometry/polygon.ts";
import type { Shaft, Site, Storey, Way } from "../model/building.ts";
import type { BuildingType, ResolvedOptions } from "../model/options.ts";
import { isWell, type RoomUse } from "../model/uses.ts";

/** The thickness of outside walls, which stand wholly inside the outline. */
export const OUTSIDE_WALL = { house: 0.25, block: 0.3 } as const;

/** The thickness of a partition, which is centred on the edge between two cells. */
export const INSIDE_WALL = 0.12;

/** What a wall takes from the cell of a block's stair, lift or shaft, in metres. */
export const CORE_SHARE = 0.14;

/** What a wall around a flat takes from the flat, in metres. */
export const PARTY_SHARE = 0.14;

/**
 * How far an inside wall reaches into the cell `own`, from its edge with `other`. A wall is as thick as its two shares
 * together, so core and party walls thicken into wells and flats, and corridors keep their width.
 */
export function wallShare(
  own: Pick<SpacePlan, "use" | "dwelling">,
  other: Pick<SpacePlan, "dwelling">,
  type: BuildingType,
): number {
  if (type === "house") return INSIDE_WALL / 2;
  if (isWell(own.use)) return CORE_SHARE;
  return own.dwelling !== undefined && own.dwelling !== other.dwelling ? PARTY_SHARE : INSIDE_WALL / 2;
}

/** One space of a storey, before it has walls. */
export interface SpacePlan {
  /** What it is for. */
  readonly use: RoomUse;
  /** What it is called, such as "En-suite", where its use does not say enough. Rooms of one name are numbered. */
  readonly name?: string;
  /**
   * The cells of a storey tile its outline: an edge runs within an inside wall, or along the outer face of an
   * outside wall. Neighbours agree to within a millimetre, and may meet in a T. The cell of a balcony, a terrace or a
   * porch lies outside the outline and against it.
   */
  readonly cell: Polygon;
  /** The direction of its main walls. */
  readonly axis: number;
  /** Shared by the rooms of one apartment. Unique within the storey. */
  readonly dwelling?: string;
  /** The index of the space from which it is entered, where the planner cares. */
  readonly enteredFrom?: number;
  /** Whether it is entered through a wide archway in place of a door. */
  readonly open?: boolean;
  /** The ways out of it, by the index of the space that they lead to. They come before `enteredFrom`. */
  readonly ways?: readonly Way<number>[];
  /** For a space that holds a stair, on every storey that the stair reaches. */
  readonly stair?: StairPlan;
}

/** A clear rectangle for a stair, the same on every storey. It includes the landings at floor level. */
export interface StairPlan {
  /** One flight, or two with a landing between them. */
  readonly shape: "straight" | "half-turn";
  /** The short side at which the climb starts. The rectangle lies to the left of it. */
  readonly front: Segment;
  /** How far it reaches behind `front`. */
  readonly depth: number;
}

/** One storey before it has walls. Storeys with the same `plan` key have the same `spaces`. */
export interface StoreyPlan extends Pick<Storey, "level" | "kind" | "outline" | "corridors" | "plan"> {
  /** From its floor to the underside of its ceiling. */
  readonly ceilingHeight: number;
  /** The depth above the ceiling that is free for ducts. */
  readonly voidDepth: number;
  /** The uses of the rooms that have a ceiling. The others are open to the slab. Without it, all rooms have one. */
  readonly ceilingsIn?: readonly RoomUse[];
  /** How far beams hang below the next slab: 0 where there are none. */
  readonly beamDepth: number;
  /** The thickness of the slab over it. */
  readonly slabThickness: number;
  /** They fill its outline. Those in the open air come last. */
  readonly spaces: readonly SpacePlan[];
}

/** What `assemble` turns into a building. */
export interface BuildingPlan {
  /** The options that it was made from. */
  readonly options: ResolvedOptions;
  /** The kind of building. */
  readonly type: BuildingType;
  /** Where its frame lies in the world. */
  readonly site: Site;
  /** From the lowest to the top floor. The attic or roof is not planned. */
  readonly storeys: readonly StoreyPlan[];
  /** The rectangles kept free for risers. */
  readonly shafts: readonly Shaft[];
}
