import { contains, edgesOf } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Building } from "../model/building.ts";
import { showBuilding } from "../model/display.ts";
import { Refusal } from "../model/errors.ts";
import type { Furnishing } from "../model/furniture.ts";
import { stageInput } from "../model/options.ts";
import { quoted, suggestion } from "../model/suggest.ts";
import { catalogueOf } from "./catalogue.ts";
import { footprintOf, overlaps, patchAlong } from "./patch.ts";

/** A piece to add to a building. */
export interface NewFurnishing {
  /** A type that the building, the built-in catalogue or `furniture.types` in its options has. */
  readonly kind: string;
  /** The id of the space in which it stands. */
  readonly space: string;
  /** The middle of its footprint. */
  readonly at: Vec2;
  /** Anticlockwise, in radians. At 0, the default, it faces +y. */
  readonly angle?: number;
}

/**
 * Adds one piece. It is refused when it leaves its space or overlaps another piece. `check` tells whether it blocks a
 * door, a vent or a path.
 *
 * @example
 * ```ts
 * import { addFurnishing, generate } from "@ductwright/ductwright";
 *
 * const house = generate({ type: "house", seed: 7, furniture: { rooms: { living: [] } } });
 * const living = house.spaces.find(({ use }) => use === "living")!;
 * const [x, y] = house.lights.find(({ space }) => space === living.id)!.box.centre;
 * console.log(addFurnishing(house, { kind: "coffeeTable", space: living.id, at: [x, y] }).furniture.at(-1));
 * ```
 */
export function addFurnishing(input: Building, { kind, space: id, at, angle = 0 }: NewFurnishing): Building {
  const building = stageInput(input, "addFurnishing");
  const types = new Map([...catalogueOf(building.options.furniture).types, ...Object.entries(building.furnitureTypes)]);
  const type = types.get(kind);
  const space = building.spaces.find((space) => space.id === id);
  if (!type) {
    throw new Refusal(`No furniture is called ${quoted(kind)}. ${suggestion(kind, [...types.keys()])}`);
  }
  if (!space) throw new Refusal(`No space has the id ${quoted(id)}. Use the id of one of building.spaces.`);
  if (!Array.isArray(at) || at.length !== 2 || ![...at, angle].every(Number.isFinite)) {
    throw new Refusal(`A piece needs at: [x, y] in metres and an angle in radians, but got [${at}] and ${angle}.`);
  }
  const patch = footprintOf({ at, angle }, type);
  const piece = `The ${kind} at (${at.map((value) => value.toFixed(2)).join(", ")})`;
  if (!contains(space.outline, at) || edgesOf(space.outline).some(([a, b]) => overlaps(patch, patchAlong(a, b, 0)))) {
    throw new Refusal(`${piece} leaves ${space.name} (${id}). Move it or turn it.`);
  }
  if (type.size[2] > space.height) {
    throw new Refusal(`${piece} is ${type.size[2]} m high, taller than ${space.name} (${id}). Choose a lower piece.`);
  }
  const hit = building.furniture.find((other) =>
    other.space === id && overlaps(patch, footprintOf(other, types.get(other.kind)!))
  );
  if (hit) throw new Refusal(`${piece} overlaps the ${hit.kind} ${hit.id}. Move it, or take that piece out.`);
  const ids = new Set(building.furniture.map((other) => other.id));
  let number = 1;
  while (ids.has(`added-piece-${number}`)) number++;
  const added: Furnishing = {
    id: `added-piece-${number}`,
    storey: space.storey,
    space: id,
    kind,
    at: [at[0], at[1]],
    angle,
  };
  return showBuilding({
    ...building,
    furniture: [...building.furniture, added],
    furnitureTypes: { ...building.furnitureTypes, [kind]: type },
  });
}
