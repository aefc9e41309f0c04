import { differenceOf, offsetOf } from "../../geometry/booleans.ts";
import { type Frame, IDENTITY, uprightFrame } from "../../geometry/frame.ts";
import { areaOf, boundsOf, contains, type Polygon, polygonOf, rectangle, type Ring } from "../../geometry/polygon.ts";
import { direction2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift, scale3 } from "../../geometry/vec3.ts";
import type { Building, Storey } from "../../model/building.ts";
import type { Opening, Wall } from "../../model/fabric.ts";
import { extrusion, prism, upright } from "../shapes.ts";
import type { Shape } from "../solid.ts";
import { openingFrame } from "../wall_solids.ts";
import type { Obstructions } from "./obstructions.ts";
import { type FinishPatch, inlaid } from "./finishes.ts";
import { addition, type Piece } from "./piece.ts";
import { planIn } from "./trim.ts";

/** A door from outdoors to the ground floor. */
export interface Entrance {
  readonly opening: Opening;
  readonly wall: Wall;
}

/** The height of the ground, in metres: two steps and a threshold below the ground floor. */
export const GRADE = -0.32;

// In metres.
const THRESHOLD = 0.02;
const STEP = { rise: 0.15, going: 0.3, landing: 1.2, beside: 0.3 } as const;
const RAMP = 3.6; // 1 in 12.
const CANOPY = { over: 0.12, thickness: 0.1, depth: 1.1, widerBy: [0.4, 0.05] } as const;
const BOLLARD = { diameter: 0.18, height: 1.3, out: 0.4 } as const;
const MARGIN = 25; // From the building to the edge of the ground.
const SOIL = 0.2;
const APRON = { house: 0.5, other: 2.5 } as const; // The paving along the walls.

/** The ground around a building and its plinth, with steps or a ramp and a path to each entrance, and canopies. */
export function groundsOf(
  building: Building,
  ground: Storey,
  entrances: readonly Entrance[],
  obstructions: Obstructions,
): Piece[] {
  const { outline } = ground;
  const house = building.type === "house";
  const { min, max } = boundsOf(outline.outer);
  const plot = rectangle([min[0] - MARGIN, min[1] - MARGIN], [max[0] + MARGIN, max[1] + MARGIN]);
  const paved = offsetOf([outline], APRON[house ? "house" : "other"]);
  const patches: FinishPatch[] = paved.map((part) => ({ outline: part, material: "paving" }));
  const pieces: Piece[] = [];
  const taken = [outline];
  const roofed = [outline];
  for (const { opening, wall } of entrances) {
    const frame = outwardFrame(opening, wall);
    const owner = { id: opening.id, storey: ground.level };
    const x = opening.width / 2 + STEP.beside;
    const path = polygonOf(planIn(frame, [-x, 0], [x, 2 * MARGIN]));
    patches.push({ outline: path, material: opening.swing ? "paving" : "asphalt" });
    if (opening.swing) {
      pieces.push(addition(owner, ["site", "site", "Steps"], IDENTITY, stepShapes(frame, x, taken, obstructions)));
    } else {
      const bollards = house ? [] : bollardShapes(frame, opening.width, obstructions);
      pieces.push(addition(owner, ["site", "site", "Ramp"], frame, [rampShape(opening.width), ...bollards]));
      taken.push(polygonOf(planIn(frame, [-opening.width / 2, 0], [opening.width / 2, RAMP])));
    }
    if (opening.swing || !house) {
      pieces.push(
        addition(owner, ["site", "walls", "Canopy"], IDENTITY, canopyShapes(frame, opening, roofed, obstructions)),
      );
    }
  }
  const surface = building.type === "factory" ? "asphalt" : "grass";
  const land = inlaid(differenceOf([polygonOf(plot)], [outline]), patches, surface, GRADE - SOIL, SOIL);
  const whole = { id: ground.id, storey: ground.level };
  const footings = [...plinthShapes(building, ground), ...padShapes(building, outline)];
  pieces.push(addition(whole, ["site", "site", "Ground"], IDENTITY, land));
  pieces.push(addition(whole, ["site", "site", "Plinth"], IDENTITY, footings));
  return pieces.filter(({ shapes }) => shapes.length);
}

/** The frame on the outer face of a wall, under the middle of a door, whose y points outdoors. */
function outwardFrame(opening: Opening, wall: Wall): Frame {
  const frame = { ...openingFrame(opening, wall), x: scale3(lift(direction2(wall.from, wall.to), 0), -1) };
  const [face] = planIn(frame, [0, wall.thickness / 2], [0, wall.thickness / 2]);
  return { ...frame, origin: lift(face, frame.origin[2]) };
}

// Each step is what the building, the steps before it and any equipment leave of a rectangle. It joins `taken`.
function stepShapes(frame: Frame, x: number, taken: Polygon[], obstructions: Obstructions): Shape[] {
  return [0, 1].flatMap((i) => {
    const tread = planIn(frame, [-x - i * STEP.going, 0], [x + i * STEP.going, STEP.landing + i * STEP.going]);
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

// A building that has no storey below ground needs something between its ground slab and the soil.
function plinthShapes({ slabs }: Building, { level }: Storey): Shape[] {
  return slabs.filter(({ kind, storey, top, thickness }) =>
    kind === "ground" && storey === level && top - thickness > GRADE
  )
    .map(({ outline, top, thickness }) => prism(outline, GRADE - SOIL, top - thickness - GRADE + SOIL, "concrete"));
}

// The model knows no ground, and stands an outdoor unit at about the height of the ground floor.
function padShapes({ obstacles }: Building, outline: Polygon): Shape[] {
  return obstacles.filter(({ kind }) => kind === "outdoorUnit").flatMap(({ parts: [{ volume }] }) => {
    if (volume.shape !== "box") return [];
    const at: Vec2 = flatten(volume.centre);
    const [width, height, tall] = volume.size;
    const depth = volume.centre[2] - tall / 2 - GRADE;
    if (depth <= 0 || contains(outline, at)) return [];
    const frame = uprightFrame(lift(at, GRADE), volume.angle);
    return [extrusion(frame, { kind: "rectangle", width, height }, depth, "concrete")];
  });
}
