import { edgesOf, type Polygon, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { rayLength, sharedStretches } from "../../geometry/segments.ts";
import { distance2, distanceToSegment, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapestFirst } from "../../model/lists.ts";
import { boxPlanes } from "./axes.ts";
import { type BayOption, frontOf } from "./circulation.ts";
import { SHALLOWEST_ROOM } from "./frontage.ts";
import { DOOR_WALL, longestOf } from "./measure.ts";
import { largestFirst, type PlannedRoom } from "./portions.ts";
import { giveOut, type StoreyDraft } from "./services.ts";

/** How a block is entered: through a lobby that only leads to the corridor, or one that holds a reception desk. */
export type Entrance = "lobby" | "reception";

/** The widths of a lobby in metres: those that hold a reception desk, and the least. */
export const LOBBY_WIDTHS = { reception: [5.6, 4.2], least: 2.9 } as const;

const ENTRANCE_WALL = 2.4; // m, for a double door
const PASSAGE = { use: "corridor", width: 1.7, wall: 1.6, farthest: 6 } as const;
const LONGEST_WAY_OUT = 24; // m from the corridor to the street
const NEAR_AN_EXIT = 8; // m from a stair's door, within which a way out is in sight
const WASTE = 3; // m from its ideal place that a lobby would move to leave no unusable floor
const MOST_TRIES = 40;

/** Whether a cell has a wall for the main entrance, other than on a courtyard. */
export function facesStreet(cell: Polygon, outline: Polygon, least = ENTRANCE_WALL): boolean {
  return longestOf(streetWallsOf(cell, outline)) >= least;
}

/** Gives out a lobby that leads from the corridor to the street, near the lifts, at the first of `widths` that fits. */
export function placeLobby(draft: StoreyDraft, widths: readonly number[]): PlannedRoom | undefined {
  for (const width of widths) {
    const lobby = placeToStreet(draft, { use: "lobby", width, wall: ENTRANCE_WALL, target: draft.hub });
    if (lobby) return lobby;
  }
}

/**
 * Gives out a passage from the corridor to the street beside each stair that has no way out near its door: neither
 * the lobby, nor a place where the corridor meets the street.
 */
export function placeExits(draft: StoreyDraft, corridor: Polygon, lobby: Polygon | undefined): PlannedRoom[] {
  const { outline, core, measure } = draft;
  const exits = streetWallsOf(corridor, outline).filter((wall) => distance2(...wall) >= DOOR_WALL);
  if (lobby) exits.push(...measure.frontage(lobby));
  const passages: PlannedRoom[] = [];
  for (const stair of core.filter(({ use }) => use === "stair")) {
    const door = lerp2(...stair.stair!.front, 0.5);
    if (exits.some((exit) => distanceToSegment(door, ...exit) <= NEAR_AN_EXIT)) continue;
    const passage = placeToStreet(draft, { ...PASSAGE, target: frontOf(stair) });
    if (!passage) continue;
    passages.push({ ...passage, name: "Exit passage" });
    exits.push(...measure.frontage(passage.cell));
  }
  return passages;
}

/** A room that runs from the corridor to the street. */
interface WayOut {
  readonly use: "lobby" | "corridor";
  readonly width: number;
  /** The least wall that it needs on the street, in metres. */
  readonly wall: number;
  /** It starts as near to this as it can, and at most `farthest` metres from it. */
  readonly target: Vec2;
  readonly farthest?: number;
}

function placeToStreet(draft: StoreyDraft, { use, width, wall, target, farthest }: WayOut): PlannedRoom | undefined {
  const { circulation, frontage, taken, measure, outline, freeFloor } = draft;
  const street = ringEdges(outline.outer);
  const costOf = (option: BayOption): number =>
    distance2(frontOf(option), target) + WASTE * (option.waste + frontage.sealedBy(option)) + option.depth;
  const accepts = (option: BayOption): boolean => {
    if (distance2(frontOf(option), target) > (farthest ?? Infinity)) return false;
    const depth = rayLength(frontOf(option), option.face.v, street);
    return depth <= LONGEST_WAY_OUT && depth <= circulation.toWall(frontOf(option), option.face.v) &&
      circulation.isClear({ ...option, depth }, taken);
  };
  const options = circulation.options(width, SHALLOWEST_ROOM, taken, target, { accepts, farthest })
    .map((option) => ({ ...option, depth: circulation.depthsBehind(option)[1] }))
    .filter((option) => circulation.isClear(option, taken));
  for (const option of cheapestFirst(options, costOf).slice(0, MOST_TRIES)) {
    const [cell] = largestFirst(freeFloor.within(boxPlanes(option.face, option.span, [0, option.depth])));
    if (cell && measure.isEntered(cell) && facesStreet(cell, outline, wall) && !measure.isPinched(cell)) {
      return giveOut(draft, option, cell, use);
    }
  }
}

function streetWallsOf(cell: Polygon, outline: Polygon): Segment[] {
  return sharedStretches(edgesOf(cell), ringEdges(outline.outer));
}
