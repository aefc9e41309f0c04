import { type RoomLoad, thermalView } from "../analysis/thermal.ts";
import { type BoundsIndex, indexByBounds } from "../geometry/bounds_index.ts";
import { type Interior, interiorOf } from "../geometry/interior.ts";
import { boundsOf, centroidOf } from "../geometry/polygon.ts";
import { along2, direction2, left2, scale2, type Vec2 } from "../geometry/vec2.ts";
import type { Building, Space, Storey } from "../model/building.ts";
import type { Opening, Slab, Wall } from "../model/fabric.ts";
import type { Furnishing } from "../model/furniture.ts";
import { idCounter } from "../model/ids.ts";
import { byStorey, groupBy } from "../model/lists.ts";
import { type RuleFigures, ruleFiguresOf } from "../model/practice.ts";
import { isOutdoors } from "../model/uses.ts";
import { RoomGrid } from "../routing/runs/room_grid.ts";
import { plumbLineIn } from "../solids/existing/overhead.ts";
import type { Duty } from "./design.ts";
import { type Sizer, sizersOf } from "./sizer.ts";

/** A door or a window, as seen from a room. */
export interface RoomOpening extends Pick<Opening, "kind" | "width"> {
  /** Its middle, on the face of the wall. */
  readonly at: Vec2;
  readonly inward: Vec2;
  /** The id of the space on its other side. */
  readonly beyond: string | undefined;
}

/** A building, indexed for those who design its air and lay its ducts. */
export class Survey {
  readonly sizers: Record<Duty, Sizer>;
  readonly figures: RuleFigures;
  readonly spacesOn: (level: number) => Space[];
  /** Hands out the ids of parts and networks. */
  readonly nextId: (kind: string) => string = idCounter();
  /** In an architect's model: the heights of the slabs, roofs and beams over a point, from some height up. */
  readonly plumbLine: ReturnType<typeof plumbLineIn> | undefined;
  readonly #spaces = new Map<string | undefined, Space>();
  readonly #storeys = new Map<number, Storey>();
  readonly #walls = new Map<string | undefined, Wall[]>();
  readonly #openings: Map<string, Opening[]>;
  readonly #furniture: Map<string, Furnishing[]>;
  readonly #spaceIndexes = new Map<number, BoundsIndex<Space>>();
  readonly #interiors = new Map<Space, Interior>();
  readonly #roomGrids = new Map<number, RoomGrid>();
  readonly #entrances = new Map<Space, Vec2>();
  #ceilings: Map<string | undefined, Slab> | undefined;
  #loads: Map<string, RoomLoad> | undefined;

  /** `ease` is the share of the friction rate that the ducts of a furnace are sized for. */
  constructor(readonly building: Building, ease = 1) {
    this.sizers = sizersOf(building.options, ease);
    this.figures = ruleFiguresOf(building.options);
    this.plumbLine = building.source?.ifc && plumbLineIn(building.source.ifc);
    const indoors = building.spaces.filter(({ use }) => !isOutdoors(use));
    this.spacesOn = byStorey(indoors);
    this.#openings = groupBy(building.openings, ({ wall }) => wall);
    this.#furniture = groupBy(building.furniture, ({ space }) => space);
    for (const space of indoors) this.#spaces.set(space.id, space);
    for (const storey of building.storeys) this.#storeys.set(storey.level, storey);
    for (const wall of building.walls) {
      for (const side of [wall.left, wall.right]) {
        if (side !== undefined && !this.#walls.get(side)?.push(wall)) this.#walls.set(side, [wall]);
      }
    }
  }

  /** The space with an id. The outdoors is none, and nor is a balcony, a terrace or a porch. */
  space(id: string | undefined): Space | undefined {
    return this.#spaces.get(id);
  }

  /** The storey at a level, if there is one. */
  storey(level: number): Storey | undefined {
    return this.#storeys.get(level);
  }

  /** The space of a storey that a point lies in. */
  spaceAt(level: number, point: Vec2): Space | undefined {
    let index = this.#spaceIndexes.get(level);
    if (!index) {
      this.#spaceIndexes.set(
        level,
        index = indexByBounds(this.spacesOn(level), ({ outline }) => boundsOf(outline.outer)),
      );
    }
    return index(point[0], point[1], point[0], point[1]).find((space) => this.holds(space, point));
  }

  /** Whether a point lies in a space, at least `margin` from its walls. */
  holds(space: Space, point: Vec2, margin?: number): boolean {
    let interior = this.#interiors.get(space);
    if (!interior) this.#interiors.set(space, interior = interiorOf(space.outline));
    return interior(point, margin);
  }

  /** The spaces of a storey as a grid of cells. */
  roomGridOf(level: number): RoomGrid {
    let grid = this.#roomGrids.get(level);
    if (!grid) this.#roomGrids.set(level, grid = new RoomGrid(this.spacesOn(level)));
    return grid;
  }

  /** The height of a room's floor. */
  floorOf(room: Space): number {
    return this.#storeys.get(room.storey)!.elevation;
  }

  /** The height of the underside of the slab over a storey. */
  soffitOf({ level, elevation, height }: Storey): number {
    if (this.plumbLine) {
      const tops = this.spacesOn(level).map((room) => room.height + room.voidDepth).filter((top) => top <= height);
      return elevation + (tops.length ? Math.max(...tops) : height);
    }
    const over = this.building.slabs.find((slab) => slab.storey === level + 1 && slab.space === undefined);
    return elevation + height - (over?.thickness ?? 0);
  }

  /** The ceiling under a room's void. */
  ceilingOf({ id }: Space): Slab | undefined {
    this.#ceilings ??= new Map(
      this.building.slabs.filter(({ kind }) => kind === "ceiling").map((slab) => [slab.space, slab]),
    );
    return this.#ceilings.get(id);
  }

  /** The loads of a room that is heated and ventilated. */
  loadOf({ id }: Space): RoomLoad | undefined {
    this.#loads ??= new Map(thermalView(this.building).rooms.map((load) => [load.space, load]));
    return this.#loads.get(id);
  }

  /** The walls around a room. */
  wallsOf({ id }: Space): readonly Wall[] {
    return this.#walls.get(id) ?? [];
  }

  /** The doors, archways and windows in a wall. */
  openingsIn({ id }: Wall): readonly Opening[] {
    return this.#openings.get(id) ?? [];
  }

  /** The doors, archways and windows of a room. */
  openingsOf(room: Space): RoomOpening[] {
    const found: RoomOpening[] = [];
    for (const wall of this.wallsOf(room)) {
      const { from, to, left, right, thickness } = wall;
      for (const { kind, width, offset } of this.openingsIn(wall)) {
        const along = direction2(from, to);
        const inward = scale2(left2(along), left === room.id ? 1 : -1);
        const at = along2(along2(from, along, offset), inward, thickness / 2);
        found.push({ kind, width, inward, at, beyond: left === room.id ? right : left });
      }
    }
    return found;
  }

  /** The door in a corridor or a hall by which a room is reached, be that through other rooms. */
  entranceOf(room: Space): Vec2 {
    let door = this.#entrances.get(room);
    if (door) return door;
    const reached = new Set([room]);
    for (const next of reached) {
      for (const { kind, at, beyond } of this.openingsOf(next)) {
        const other = kind === "window" ? undefined : this.space(beyond);
        if (other && isCirculation(other)) door ??= at;
        else if (other) reached.add(other);
      }
      if (door) break;
    }
    this.#entrances.set(room, door ??= centroidOf(room.outline.outer));
    return door;
  }

  /** The cookers in a room. */
  cookersIn({ id }: Space): Furnishing[] {
    return this.#furniture.get(id)?.filter(({ kind }) => kind === "cooker") ?? [];
  }
}

/** Whether a room leads to others, so that trunks belong over it. The hall of a flat is part of the flat. */
export function isCirculation({ use, dwelling }: Space): boolean {
  return use === "corridor" || use === "lobby" || (use === "hall" && dwelling === undefined);
}
