import { along2, direction2, left2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Space } from "../model/building.ts";
import type { Opening, Wall } from "../model/fabric.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { isOutdoors, type RoomUse } from "../model/uses.ts";

/** A door or an archway, as seen from one of the spaces that it joins. */
export interface Doorway {
  readonly opening: Opening;
  readonly wall: Wall;
  readonly from: Space;
  /** Unset where it leads to the street. */
  readonly to: Space | undefined;
  /** Its middle, on the face of the wall in `from`. */
  readonly at: Vec2;
  /** The unit direction from the wall into `from`. */
  readonly inward: Vec2;
  /** Whether its leaf swings into `from`. */
  readonly swingsIn: boolean;
}

/** The spaces of a building, with the doorways between them and the furniture in them. */
export class RoomGraph {
  readonly #spaces: Map<string, Space>;
  readonly #doorways: Map<Space, Doorway[]>;
  readonly #furniture: Map<string, Furnishing[]>;

  constructor(readonly building: Building) {
    this.#spaces = new Map(building.spaces.map((space) => [space.id, space]));
    this.#furniture = groupBy(building.furniture, ({ space }) => space);
    const walls = new Map(building.walls.map((wall) => [wall.id, wall]));
    const doorways: Doorway[] = [];
    for (const opening of building.openings) {
      const wall = walls.get(opening.wall);
      if (!wall || opening.kind === "window") continue;
      const along = direction2(wall.from, wall.to);
      const middle = along2(wall.from, along, opening.offset);
      const left = this.space(wall.left);
      const right = this.space(wall.right ?? opening.onto);
      for (const [side, from, to] of [["left", left, right], ["right", right, left]] as const) {
        const inward = left2(side === "left" ? along : direction2(wall.to, wall.from));
        const at = along2(middle, inward, wall.thickness / 2);
        if (from) doorways.push({ opening, wall, from, to, at, inward, swingsIn: opening.swing?.into === side });
      }
    }
    this.#doorways = groupBy(doorways, ({ from }) => from);
  }

  /** The space with an id. */
  space(id: string | undefined): Space | undefined {
    return id === undefined ? undefined : this.#spaces.get(id);
  }

  /** The doors and archways of a space. */
  doorwaysOf(space: Space): readonly Doorway[] {
    return this.#doorways.get(space) ?? [];
  }

  /** The spaces that the doors and archways of a space lead to, each once. */
  neighboursOf(space: Space): Space[] {
    return [...new Set(this.doorwaysOf(space).flatMap(({ to }) => to ?? []))];
  }

  /** The doors from a room into the open air. */
  exitsOf(room: Space): Doorway[] {
    return this.doorwaysOf(room).filter(({ to }) => !to || isOutdoors(to.use));
  }

  /** The pieces in a space, or those whose kind matches a pattern. */
  furnitureIn(space: Space, kind?: RegExp): Furnishing[] {
    return (this.#furniture.get(space.id) ?? []).filter((piece) => !kind || kind.test(piece.kind));
  }

  /** The spaces that can be walked to from `starts`, going on only from those that are `passable`. */
  reachedFrom(starts: readonly Space[], passable: (space: Space) => boolean): Set<Space> {
    const reached = new Set(starts);
    for (const space of reached) if (passable(space)) this.neighboursOf(space).forEach((next) => reached.add(next));
    return reached;
  }
}

/** The spaces that have one of some uses. */
export function withUse(spaces: readonly Space[], ...uses: RoomUse[]): Space[] {
  return spaces.filter(({ use }) => uses.includes(use));
}

/** Whether a space is there to be walked through. */
export function isHallway({ use }: Space): boolean {
  return use === "hall" || use === "corridor" || use === "lobby" || use === "stair";
}
