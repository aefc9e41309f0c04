import { IDENTITY } from "../../geometry/frame.ts";
import type { Building } from "../../model/building.ts";
import type { RoomUse } from "../../model/uses.ts";
import { type Choice, chooser, requireSome } from "../chosen.ts";
import { nearItsFrame } from "../far.ts";
import type { Solid } from "../solid.ts";
import { solidsOf } from "../solids.ts";
import { colliderOf, railingCollider } from "./colliders.ts";
import { Dresser } from "./dresser.ts";
import { type Obstructions, obstructionsOf } from "./obstructions.ts";
import { copingOf, infillPanelsOf } from "./facade_trim.ts";
import { isFinished } from "./finishes.ts";
import { groundsOf } from "./grounds.ts";
import { type Piece, SCENE_CATEGORIES, type SceneCategory } from "./piece.ts";
import { rainwaterOf } from "./rainwater.ts";
import { architraveOf, doorwayOf, sillOf, skirtingOf } from "./trim.ts";

/** Cupboards, stores and wet rooms have no skirting boards. */
const UNSKIRTED: readonly RoomUse[] = ["closet", "storage", "bathroom", "wc", "toilets", "utility"];

/** What a scene holds. */
export interface SceneOptions extends Choice<SceneCategory> {
  /** Whether doors stand `closed`, which is the default, or `open`. */
  readonly doors?: "closed" | "open";
  /** With `true`, simple and invisible meshes for a game to collide with. */
  readonly collision?: boolean;
}

/** A building as a game shows it: its elements in their finishes, with trim, the ground and perhaps colliders. */
export function sceneOf(building: Building, options: SceneOptions): Piece[] {
  const isChosen = chooser(building, options, SCENE_CATEGORIES);
  const all = solidsOf(building);
  const solids = all.filter(({ storey, category }) => isChosen(storey, category));
  const dresser = new Dresser(building, options.doors === "open");
  // An architect's model is shown as it is drawn.
  const wanted = building.walls.length > 0 && !building.source?.ifc &&
    building.storeys.some(({ level }) => isChosen(level, "trim") || isChosen(level, "site"));
  const additions = (wanted ? additionsTo(building, dresser, obstructionsOf(all)) : [])
    .filter(({ storey, category, host }) =>
      isChosen(storey, category as SceneCategory) && !options.without?.includes(host!)
    );
  const pieces = requireSome(building, [...dresser.dress(solids), ...additions]);
  if (!options.collision) return pieces.map(nearItsFrame);

  const passages = new Set(building.openings.filter(({ kind }) => kind !== "window").map(({ id }) => id));
  const solid = (piece: Piece | Solid): Piece[] => colliderOf(piece, passages);
  return [
    // The collider of a leaf is its child, and turns with it.
    ...pieces.map((piece) => ({
      ...piece,
      children: piece.children?.map((leaf) => ({
        ...leaf,
        children: solid({ ...leaf, frame: IDENTITY, shapes: leaf.shapes.slice(0, 1) }),
      })),
    })),
    ...[...solids.filter((each) => !dresser.isConcealed(each)), ...additions].flatMap(solid),
    ...building.stairs.filter(({ storey }) => isChosen(storey, "stairs")).flatMap(railingCollider),
    ...building.slabs.filter(({ storey }) => isChosen(storey, "slabs")).flatMap(railingCollider),
  ].map(nearItsFrame);
}

function additionsTo(building: Building, { walls, spaces, doorways }: Dresser, obstructions: Obstructions): Piece[] {
  const elevations = new Map(building.storeys.map(({ level, elevation }) => [level, elevation]));
  const openings = building.openings.filter(({ wall }) => walls.has(wall))
    .map((opening) => ({ opening, wall: walls.get(opening.wall)! }));
  const pieces = building.spaces.filter((space) => isFinished(space) && !UNSKIRTED.includes(space.use)).flatMap(
    (space) => {
      const gaps = (doorways.get(space.id) ?? []).map((opening) => doorwayOf(opening, walls.get(opening.wall)!));
      return skirtingOf(space, elevations.get(space.storey) ?? 0, gaps, obstructions);
    },
  );
  for (const { opening, wall } of openings) {
    if (opening.kind === "window") pieces.push(...sillOf(opening, wall));
    else if (
      opening.kind === "door" && opening.swing && [wall.left, wall.right].some((id) => isFinished(spaces.get(id)))
    ) {
      pieces.push(...architraveOf(opening, wall, obstructions));
    }
  }
  pieces.push(...building.walls.filter(({ kind }) => kind === "parapet").map(copingOf));
  if (building.type === "office" || building.type === "tower") pieces.push(...infillPanelsOf(openings, obstructions));
  const ground = building.storeys.find(({ level }) => level === 0);
  if (!ground) return pieces;
  return pieces.concat(
    groundsOf(building, ground, obstructions),
    rainwaterOf(building, ground, obstructions),
  );
}
