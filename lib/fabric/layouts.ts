import { contains } from "../geometry/polygon.ts";
import { along2, distance2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Space, Storey } from "../model/building.ts";
import type { Draft } from "../model/draft.ts";
import type { Member, Opening, Stair, Wall } from "../model/fabric.ts";
import { byStorey, flatMap, groupBy } from "../model/lists.ts";
import { elementId } from "./ids.ts";
import { stairFoot, stairHead } from "./stairs.ts";

/** The storeys that share a plan, described by the lowest of them, so that a stage does its work once. */
export interface Layout {
  readonly storey: Storey;
  readonly spaces: readonly Space[];
  readonly walls: readonly Wall[];
  /** The columns, posts and beams of the lowest. */
  readonly members: readonly Member[];
  /** By the id of a space, the stairs that start or end in it on any of the storeys. */
  readonly stairs: ReadonlyMap<string, readonly StairEnd[]>;
  /** Every storey with this plan, the lowest included. Its lists match `spaces` and `walls`. */
  readonly copies: readonly { storey: Storey; spaces: readonly Space[]; walls: readonly Wall[] }[];
}

/** The foot or the head of a stair. */
export interface StairEnd extends ReturnType<typeof stairFoot> {
  readonly stair: Stair;
}

/** An opening in a layout, before it has an id. */
export interface PlannedOpening extends Omit<Opening, "id" | "wall"> {
  readonly wall: Wall;
}

/** Groups a building's storeys by plan. */
export function layoutsOf(building: Building): Layout[] {
  const spacesOn = byStorey(building.spaces);
  const membersOn = byStorey(building.members);
  const stairsOn = byStorey(building.stairs);
  const wallsOn = byStorey(building.walls.filter(({ kind }) => kind !== "parapet"));
  return [...groupBy(building.storeys, ({ plan }) => plan).values()].map((storeys) => {
    const copies = storeys.map((storey) => ({ storey, spaces: spacesOn(storey.level), walls: wallsOn(storey.level) }));
    const { storey, spaces, walls } = copies[0];
    const stairs = new Map<string, StairEnd[]>();
    const seen: Vec2[] = [];
    const addEnd = (stair: Stair, { at, away }: ReturnType<typeof stairFoot>): void => {
      if (seen.some((other) => distance2(other, at) < 0.01)) return;
      seen.push(at);
      const inside = along2(at, away, 0.1);
      const space = spaces.find(({ outline }) => contains(outline, inside));
      if (space) stairs.set(space.id, [...stairs.get(space.id) ?? [], { stair, at, away }]);
    };
    for (const { level } of storeys) {
      for (const stair of stairsOn(level)) addEnd(stair, stairFoot(stair));
      for (const stair of stairsOn(level - 1)) addEnd(stair, stairHead(stair));
    }
    return { storey, spaces, walls, members: membersOn(storey.level), stairs, copies };
  });
}

/** The walls around each space, by its id. */
export function wallsBySpace(walls: readonly Wall[]): Map<string, Wall[]> {
  const around = new Map<string, Wall[]>();
  const add = (space: string | undefined, wall: Wall): void => {
    if (space !== undefined && !around.get(space)?.push(wall)) around.set(space, [wall]);
  };
  for (const wall of walls) {
    add(wall.left, wall);
    add(wall.right, wall);
  }
  return around;
}

/** A layout's openings on each of its storeys. */
export function repeatOpenings({ spaces, walls, copies }: Layout, planned: readonly PlannedOpening[]): Opening[] {
  const indexOf = new Map<Wall, number>();
  walls.forEach((wall, i) => indexOf.set(wall, i));
  return flatMap(
    copies,
    (copy) =>
      planned.map(({ kind, wall: host, offset, width, sill, height, swing, style, onto }, i) => {
        const id = elementId(kind, copy.storey.level, i);
        const opening: Draft<Opening> = {
          id,
          kind,
          wall: copy.walls[indexOf.get(host)!].id,
          offset,
          width,
          sill,
          height,
        };
        if (swing) opening.swing = swing;
        if (style) opening.style = style;
        if (onto) opening.onto = copy.spaces[spaces.findIndex((space) => space.id === onto)].id;
        return opening;
      }),
  );
}
