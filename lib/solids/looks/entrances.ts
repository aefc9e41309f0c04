import { differenceOf } from "../../geometry/booleans.ts";
import { type Frame, IDENTITY } from "../../geometry/frame.ts";
import { areaOf, contains, type Polygon, polygonOf, type Ring, spanAlong } from "../../geometry/polygon.ts";
import { along2, direction2, left2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift, UP } from "../../geometry/vec3.ts";
import type { Building, Storey } from "../../model/building.ts";
import type { Opening, Slab } from "../../model/fabric.ts";
import { flatMap } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { doorOf } from "../door_shapes.ts";
import { extrusion, prism, upright } from "../shapes.ts";
import type { Shape } from "../solid.ts";
import type { Obstructions } from "./obstructions.ts";
import { addition, type Piece } from "./piece.ts";
import { planIn } from "./trim.ts";

/** A door from outdoors to the ground floor. */
export interface OutsideDoor {
  readonly opening: Opening;
  /** The use of the room behind it, and that of the porch or terrace before it. */
  readonly into?: RoomUse;
  readonly onto?: RoomUse;
  readonly forVehicles: boolean;
  /** Where one steps down to the ground: on the face of the wall, or at the edge of the deck. Its y points outdoors. */
  readonly frame: Frame;
  readonly outward: Vec2;
}

/** The height of the ground, in metres: two steps and a threshold below the ground floor. */
export const GRADE = -0.32;

// In metres.
const THRESHOLD = 0.02;
const STEP = { rise: 0.15, going: 0.3, landing: 1.2, beside: 0.3, tuck: 0.01 } as const;
const RAMP = 3.6; // 1 in 12.
const CANOPY = { over: 0.12, thickness: 0.1, depth: 1.1, widerBy: [0.4, 0.05] } as const;
const BOLLARD = { diameter: 0.18, height: 1.3, out: 0.4 } as const;

/** The outside doors of the ground floor. */
export function entrancesOf({ walls, openings, spaces }: Building, decks: readonly Slab[]): OutsideDoor[] {
  const outside = new Map(
    walls.filter(({ kind, storey }) => kind === "outside" && storey === 0).map((wall) => [wall.id, wall]),
  );
  const useOf = (space: string | undefined): RoomUse | undefined => spaces.find(({ id }) => id === space)?.use;
  return flatMap(openings, (opening) => {
    const wall = outside.get(opening.wall);
    if (!wall || opening.kind === "window") return [];
    const back = direction2(wall.to, wall.from);
    const outward = left2(back);
    const door = along2(along2(wall.from, back, -opening.offset), outward, wall.thickness / 2);
    const deck = opening.onto && decks.find(({ space }) => space === opening.onto);
    const edge = deck ? along2(door, outward, spanAlong(deck.outline.outer, outward, door).high) : door;
    return [{
      opening,
      into: useOf(wall.left),
      onto: useOf(opening.onto),
      forVehicles: doorOf(opening, wall).motion === "rolls",
      frame: { origin: lift(edge, wall.base + opening.sill), x: lift(back, 0), z: UP },
      outward,
    }];
  });
}

/** Where an entrance meets the ground, seen from above. */
export function footOf({ frame }: OutsideDoor): Vec2 {
  return flatten(frame.origin);
}

/** The steps or the ramp before each entrance, and a canopy over those that have no deck or balcony. */
export function entrancePieces(
  { type, slabs }: Building,
  { level, outline }: Storey,
  decks: readonly Slab[],
  entrances: readonly OutsideDoor[],
  obstructions: Obstructions,
): Piece[] {
  const taken = [outline, ...decks.map((deck) => deck.outline)];
  const roofed = [...taken];
  const balconies = slabs.filter(({ kind, storey }) => kind === "deck" && storey === level + 1);
  const pieces: Piece[] = [];
  // Ramps come first, because steps give way to them.
  for (const entrance of entrances.toSorted((a, b) => Number(b.forVehicles) - Number(a.forVehicles))) {
    const { opening, opening: { id, width }, frame, forVehicles, onto } = entrance;
    const owner = { id, storey: level };
    if (forVehicles) {
      const bollards = type === "house" ? [] : bollardShapes(frame, width, obstructions);
      pieces.push(addition(owner, ["site", "site", "Ramp"], frame, [rampShape(width), ...bollards]));
      taken.push(polygonOf(planIn(frame, [-width / 2, 0], [width / 2, RAMP])));
    } else pieces.push(addition(owner, ["site", "site", "Steps"], IDENTITY, stepShapes(entrance, taken, obstructions)));
    const before = along2(footOf(entrance), entrance.outward, CANOPY.depth / 2);
    const isSheltered = onto !== undefined || balconies.some((balcony) => contains(balcony.outline, before));
    if (isSheltered || (forVehicles && type === "house")) continue;
    pieces.push(
      addition(owner, ["site", "walls", "Canopy"], IDENTITY, canopyShapes(frame, opening, roofed, obstructions)),
    );
  }
  return pieces;
}

// Each step is what the building, the steps before it and any equipment leave of a rectangle. It joins `taken`.
function stepShapes({ frame, opening, onto }: OutsideDoor, taken: Polygon[], obstructions: Obstructions): Shape[] {
  // A deck is the landing of its door. A tread starts inside the wall, or rounding would leave a sliver along it.
  return (onto ? [1] : [0, 1]).flatMap((i) => {
    const x = opening.width / 2 + (onto ? 0 : STEP.beside + i * STEP.going);
    const tread = planIn(frame, [-x, -STEP.tuck], [x, (onto ? 0 : STEP.landing) + i * STEP.going]);
    const top = -THRESHOLD - i * STEP.rise;
    const inTheWay = obstructions(tread, GRADE, top).map(({ outline }) => polygonOf(outline));
    const parts = freeParts(tread, [...taken, ...inTheWay]);
    taken.push(polygonOf(tread));
    return parts.map((part) => prism(part, GRADE, top - GRADE, "concrete"));
  });
}

function rampShape(width: number): Shape {
  const polygon = polygonOf([[0, GRADE], [RAMP, GRADE], [0, 0]]);
  const frame: Frame = { origin: [-width / 2, 0, 0], x: [0, 1, 0], z: [1, 0, 0] };
  return extrusion(frame, { kind: "polygon", polygon }, width, "concrete");
}

// They keep lorries off the jambs of a loading door.
function bollardShapes(frame: Frame, width: number, obstructions: Obstructions): Shape[] {
  const { diameter, height, out } = BOLLARD;
  return [-1, 1].map((side) => side * (width / 2 + diameter)).filter((x) =>
    !obstructions(planIn(frame, [x - diameter, out - diameter], [x + diameter, out + diameter]), GRADE, height).length
  ).map((x) => upright("cylinder", [x, out, GRADE + height / 2], [diameter, diameter, height], "safetyYellow"));
}

// The widest canopy that meets no window and no louvre. It joins `roofed`.
function canopyShapes(
  frame: Frame,
  { width, height }: Opening,
  roofed: Polygon[],
  obstructions: Obstructions,
): Shape[] {
  const bottom = frame.origin[2] + height + CANOPY.over;
  const cover = CANOPY.widerBy.map((by) => planIn(frame, [-width / 2 - by, 0], [width / 2 + by, CANOPY.depth]))
    .find((ring) => !obstructions(ring, bottom, bottom + CANOPY.thickness).length);
  if (!cover) return [];
  const parts = freeParts(cover, roofed);
  roofed.push(polygonOf(cover));
  const soffit = CANOPY.thickness / 5;
  return parts.flatMap((part) => [
    prism(part, bottom, soffit, "paint"),
    prism(part, bottom + soffit, CANOPY.thickness - soffit, "steel"),
  ]);
}

function freeParts(ring: Ring, taken: readonly Polygon[]): Polygon[] {
  return differenceOf([polygonOf(ring)], taken).filter((part) => areaOf(part) > 0.01);
}
