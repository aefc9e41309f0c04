import { indexByBounds } from "../../geometry/bounds_index.ts";
import { boundsOf, contains, turnedRectangle } from "../../geometry/polygon.ts";
import { heading2 } from "../../geometry/vec2.ts";
import { dot3, flatten, lerp3 } from "../../geometry/vec3.ts";
import type { AirPart, Junction } from "../../model/air.ts";
import type { Building, Space } from "../../model/building.ts";
import type { Opening, Slab, Wall } from "../../model/fabric.ts";
import type { Furnishing } from "../../model/furniture.ts";
import { byStorey, groupBy } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { contentKey } from "../content_key.ts";
import { doorOf } from "../door_shapes.ts";
import { EXISTING } from "../existing/existing_solids.ts";
import type { Shape, Solid } from "../solid.ts";
import { approachOf, hungDoor } from "./door_leaves.ts";
import { flangeShapes, raggedWrap } from "./duct_looks.ts";
import {
  finishedRoof,
  finishedSlab,
  finishedWall,
  type FinishPatch,
  floorOf,
  isFinished,
  thresholdOf,
} from "./finishes.ts";
import { softenedShapes } from "./furniture_looks.ts";
import type { Piece } from "./piece.ts";
import { rebated, rebatesAmong } from "./rebates.ts";

/** Nobody walks into these, and their doors would only be in the way. */
const KEPT_SHUT: readonly RoomUse[] = ["closet", "shaft", "lift"];

/** Gives the elements of one building their finishes and details. None grows by more than a flange. */
export class Dresser {
  readonly walls: ReadonlyMap<string, Wall>;
  readonly spaces: ReadonlyMap<string | undefined, Space>;
  /** The doors and archways of each space. */
  readonly doorways = new Map<string, Opening[]>();
  readonly #building: Building;
  readonly #open: boolean;
  readonly #openings: ReadonlyMap<string, Opening>;
  readonly #slabs: ReadonlyMap<string, Slab>;
  readonly #parts: ReadonlyMap<string, AirPart>;
  readonly #spacesOn: (level: number) => Space[];
  readonly #furnitureIn: ReadonlyMap<string, readonly Furnishing[]>;
  readonly #ceilings;
  readonly #made = new Map<string, readonly Shape[]>();

  constructor(building: Building, open: boolean) {
    const byId = <T extends { readonly id: string }>(list: readonly T[]): Map<string, T> =>
      new Map(list.map((each) => [each.id, each]));
    this.#building = building;
    this.#open = open;
    this.walls = byId(building.walls);
    this.spaces = byId(building.spaces);
    this.#openings = byId(building.openings);
    this.#slabs = byId(building.slabs);
    this.#parts = byId(building.air.parts);
    this.#furnitureIn = groupBy(building.furniture, ({ space }) => space);
    this.#spacesOn = byStorey(building.spaces);
    const ceilings = groupBy(building.slabs.filter(({ kind }) => kind === "ceiling"), ({ storey }) => storey);
    this.#ceilings = new Map(
      Array.from(ceilings, ([level, own]) => [level, indexByBounds(own, ({ outline }) => boundsOf(outline.outer))]),
    );
    for (const opening of building.openings) {
      if (opening.kind === "window") continue;
      const { left, right } = this.walls.get(opening.wall) ?? {};
      for (const side of [left, right]) {
        if (side && !this.doorways.get(side)?.push(opening)) this.doorways.set(side, [opening]);
      }
    }
  }

  /** Elements as a scene shows them. */
  dress(solids: readonly Solid[]): Piece[] {
    const rebates = rebatesAmong(solids);
    return solids.map((solid) => {
      const steps = rebates.get(solid);
      if (!steps?.some(Boolean)) return this.#piece(solid);
      const shared = `${steps.join("")} ${solid.shared}`;
      const shapes = this.#once(shared, () => solid.shapes.map((shape, i) => rebated(shape, steps[i] ?? steps[0])));
      return { ...solid, shapes, shared };
    });
  }

  #piece(solid: Solid): Piece {
    const { category, kind, id, owner, shared } = solid;
    if (kind === EXISTING) return solid;
    if (category === "walls") return { ...solid, shapes: this.#wall(this.walls.get(id)!) };
    if (category === "slabs" && (kind === "ground" || kind === "floor")) return this.#slab(solid);
    if (category === "roofs") return this.#roof(solid);
    if (category === "furniture") {
      return { ...solid, shapes: softenedShapes(this.#building.furnitureTypes[kind]) };
    }
    if (category === "doors" && kind === "door") return this.#door(solid);
    const part = this.#parts.get(owner);
    if ((part?.kind === "tee" || part?.kind === "boot") && isSkew(part)) {
      return { ...solid, shapes: solid.shapes.map(rebated) };
    }
    if (part?.kind !== "segment") return solid;
    if (category === "insulation") {
      return part.wrap!.stretches ? { ...solid, shapes: raggedWrap(part, part.wrap!) } : solid;
    }
    // Out of sight, the flanges in the texture are enough.
    if ((part.wrap && !part.wrap.stretches) || this.isConcealed(solid)) return solid;
    return { ...solid, shapes: [...solid.shapes, ...flangeShapes(part)], shared: shared && `flanged ${shared}` };
  }

  /** Whether a solid is a duct or a fitting that lies above a ceiling. */
  isConcealed({ owner }: Solid): boolean {
    const part = this.#parts.get(owner);
    if (!part || "body" in part) return false;
    const [first, second] = part.ports;
    const [x, y] = flatten(lerp3(first.at, second.at, 0.5));
    const lowest = Math.min(first.at[2], second.at[2]);
    return this.#ceilings.get(part.storey)?.(x, y, x, y)
      .some(({ outline, top }) => top < lowest && contains(outline, [x, y])) ?? false;
  }

  #door(solid: Solid): Piece {
    const opening = this.#openings.get(solid.id)!;
    const wall = this.walls.get(opening.wall)!;
    const sidesOf = ({ left, right }: Wall): Space[] => [left, right].flatMap((id) => this.spaces.get(id) ?? []);
    const isWay = (each: Opening): boolean =>
      !sidesOf(this.walls.get(each.wall)!).some(({ use }) => KEPT_SHUT.includes(use));
    const door = doorOf(opening, wall);
    if (!this.#open || !isWay(opening)) return hungDoor(solid, door);
    const rooms = sidesOf(wall);
    const approaches = rooms.flatMap(({ id }) => this.doorways.get(id)!)
      .filter((other) => other !== opening && isWay(other))
      .map((other) => approachOf(other, this.walls.get(other.wall)!));
    const halls = rooms.filter(({ use }) => use === "hall" || use === "corridor");
    const furniture = halls.flatMap(({ id }) => this.#furnitureIn.get(id) ?? []).map(({ kind, at, angle }) => {
      const [width, depth] = this.#building.furnitureTypes[kind].size;
      return turnedRectangle(at, heading2(angle), width, depth);
    });
    return hungDoor(solid, door, { approaches, halls: halls.map(({ outline }) => outline), furniture });
  }

  #wall(wall: Wall): Shape[] {
    const [left, right] = [this.spaces.get(wall.left), this.spaces.get(wall.right)];
    if (wall.kind === "core" && (isFinished(left) || isFinished(right))) {
      return finishedWall({ ...wall, material: "plaster" }, undefined);
    }
    if (wall.kind !== "outside" || !left) return finishedWall(wall, undefined);
    if (left.use === "attic") return finishedWall(wall, this.#building.roofs[0]?.lining ?? "plywood");
    // Masonry stays bare in a hall or a cellar, but the back of siding is never left on show.
    return finishedWall(wall, isFinished(left) || wall.material === "siding" ? "plaster" : undefined);
  }

  #roof(solid: Solid): Piece {
    const { roofs, storeys } = this.#building;
    const attic = storeys.find(({ level }) => level === solid.storey);
    return attic ? { ...solid, shapes: finishedRoof(roofs.find(({ id }) => id === solid.id)!, attic.outline) } : solid;
  }

  #slab(solid: Solid): Piece {
    const slab = this.#slabs.get(solid.id)!;
    const { storeys, type } = this.#building;
    const rooms = this.#spacesOn(slab.storey);
    const below = this.#spacesOn(slab.storey - 1);
    const isPlastered = (space: Space): boolean =>
      isFinished(space) && (slab.material !== "concrete" || !space.voidDepth);
    const under = below.filter(isPlastered);
    // Repeated storeys have the same rooms, so their floors are laid once.
    const plans = [slab.storey, slab.storey - 1].map((at) => storeys.find(({ level }) => level === at)?.plan);
    const shared = `${slab.kind} slab ${plans} ${below.map(isPlastered).map(Number)} ${contentKey(solid)}`;
    const shapes = this.#once(shared, () => {
      const above = rooms.flatMap((space): FinishPatch[] => {
        const material = floorOf(space, type === "house");
        if (!material) return [];
        const thresholds = (this.doorways.get(space.id) ?? []).map((opening) => {
          const wall = this.walls.get(opening.wall)!;
          return thresholdOf(opening, wall, wall.left === space.id ? 1 : -1);
        });
        return [space.outline, ...thresholds].map((outline) => ({ outline, material }));
      });
      return finishedSlab(slab, solid.cuts, above, under.map(({ outline }) => ({ outline, material: "plaster" })));
    });
    return { ...solid, shapes, cuts: [], shared };
  }

  #once(key: string, make: () => readonly Shape[]): readonly Shape[] {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key)!;
  }
}

/** Whether some arm meets another at a slant. Such arms run into each other, where square ones stop at a face. */
function isSkew({ ports }: Junction): boolean {
  const shares = ports.flatMap((a) => ports.map((b) => Math.abs(dot3(a.direction, b.direction))));
  return shares.some((share) => share > 1e-6 && share < 1 - 1e-6);
}
