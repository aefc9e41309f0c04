import { edgesOf, type Polygon, ringEdges, type Segment } from "../../geometry/polygon.ts";
import { rayLength, sharedStretches } from "../../geometry/segments.ts";
import { distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { cheapest, cheapestFirst } from "../../model/lists.ts";
import { boxPlanes } from "./axes.ts";
import { type BayOption, frontOf } from "./circulation.ts";
import { nearestOn } from "./corridors.ts";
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
const NEAR_AN_EXIT = 12.5; // m from the middle of a stair's corridor wall, which leaves its door within 15 m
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

/** The ways from the corridor of a ground floor to the street, beside the lobby. */
export interface Exits {
  readonly passages: PlannedRoom[];
  /** Where the corridor itself needs a door to the street. */
  readonly doors: Vec2[];
}

/** The place of the main entrance in a cell that faces the street. */
export function entranceOf(cell: Polygon, outline: Polygon): Vec2 {
  return lerp2(...cheapest(streetWallsOf(cell, outline), (wall) => -distance2(...wall))!, 0.5);
}

/**
 * Gives each stair that is far from the `entrance` a way out: a door where the corridor meets the street, or else a
 * passage to the street. A stair deep inside a large floor may get neither.
 */
export function placeExits(draft: StoreyDraft, corridor: Polygon, entrance: Vec2): Exits {
  const { outline, core } = draft;
  const walls = streetWallsOf(corridor, outline).filter((wall) => distance2(...wall) >= DOOR_WALL);
  const exits: Exits = { passages: [], doors: [] };
  const waysOut = [entrance];
  for (const foot of core.filter(({ use }) => use === "stair").map(frontOf)) {
    const nearest = Math.min(...waysOut.map((at) => distance2(at, foot)));
    if (nearest <= NEAR_AN_EXIT) continue;
    const door = walls.length ? nearestOn(walls, foot) : undefined;
    const toDoor = door ? distance2(door, foot) : Infinity;
    const passage = toDoor > NEAR_AN_EXIT && placeToStreet(draft, { ...PASSAGE, target: foot });
    if (passage) {
      exits.passages.push({ ...passage, name: "Exit passage" });
      waysOut.push(entranceOf(passage.cell, outline));
    } else if (door && toDoor < nearest - DOOR_WALL) {
      exits.doors.push(door);
      waysOut.push(door);
    }
  }
  return exits;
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
