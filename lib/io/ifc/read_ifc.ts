import { offsetOf } from "../../geometry/booleans.ts";
import { type Bounds3, boundsOfAll, boxesOverlap } from "../../geometry/bounds3.ts";
import { convexHull } from "../../geometry/hull.ts";
import { boundsOf, type Polygon, polygonOf } from "../../geometry/polygon.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import { Refusal } from "../../model/errors.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import type { Volume } from "../../model/region.ts";
import { weldedMesh } from "../welded_mesh.ts";
import type { DrawnBody } from "./reading/body.ts";
import { type Entity, type IfcModel, withIfc } from "./reading/ifc_model.ts";
import { isExternal, largestRoom } from "./reading/largest_room.ts";
import { labelOf, Relations } from "./reading/relations.ts";
import { HEADROOM, shapeOfSpace, type SpaceShape } from "./reading/space_shape.ts";

/** Which part of a model ducts may run in. Without `storey` or `spaces`, its largest room. */
export interface ReadIfcOptions {
  /** A storey's name, or its level, where 0 is nearest the datum. Storeys without spaces or walls have no level. */
  readonly storey?: number | string;
  /** The names, long names or GlobalIds of adjoining spaces. With `storey` alone, all of its spaces. */
  readonly spaces?: readonly string[];
  /** IFC classes that ducts may pass through, such as `IfcWall` or `IfcCovering`. */
  readonly through?: readonly string[];
}

/** A part of the user's building, in its own coordinates and in metres, as `growDucts` takes its `region`. */
export interface IfcRegion {
  /** The space that ducts stay in. */
  readonly volume: Volume;
  /** Every element that reaches into it or bounds it. Ducts may end on walls. */
  readonly obstacles: readonly {
    /** The element's name and its number in the file. */
    readonly name: string;
    /** Its shape, less its openings. */
    readonly volume: Volume;
    /** Whether a duct may end on it. */
    readonly connecting: boolean;
    /** What it is drawn with. */
    readonly material: string;
  }[];
}

const BOUNDING = 0.05; // m from a region within which an element bounds it.
const THICKEST_WALL = 0.6; // m. Spaces nearer than this are one region.
const STEP = 0.6; // m. Floors that differ by no more are one floor.

const LOOKS: readonly (readonly [classes: RegExp, material: string])[] = [
  [/^Ifc(Wall|Covering)/, "plaster"],
  [/^Ifc(Window|Plate)/, "glass"],
  [/^Ifc(Door|Furni)/, "wood"],
  [/^Ifc(Beam|Member|Railing)/, "steel"],
  [/^Ifc(Slab|Roof|Column|Stair|Ramp|Footing)/, "concrete"],
];

/**
 * Turns the spaces of any IFC file into a region, and its walls, slabs, frame and contents into obstacles.
 *
 * @example
 * ```ts
 * import { generate, readIfc, toIfc } from "@ductwright/ductwright";
 *
 * const bytes = new TextEncoder().encode(toIfc(generate({ seed: 7 })));
 * const { volume, obstacles } = await readIfc(bytes, { storey: 0 });
 * console.log(volume.shape, obstacles.length);
 * ```
 */
export async function readIfc(bytes: Uint8Array, options: ReadIfcOptions = {}): Promise<IfcRegion> {
  requireKnownKeys("readIfc", options, ["storey", "spaces", "through"]);
  return await withIfc(bytes, (model) => {
    const { volume, bounds } = regionOf(model, options);
    const { through = [] } = options;
    const passed = new Set(model.all("IfcFeatureElement", "IfcVirtualElement", ...through));
    const unknown = through.find((name) => !model.knows(name));
    if (unknown !== undefined) throw new Refusal(`IFC has no class "${unknown}". Give names such as IfcWall.`);
    const obstacles = model.all("IfcElement").filter((element) => !passed.has(element)).flatMap((element) =>
      model.bodiesOf(element).filter((body) => boxesOverlap(body, bounds, -BOUNDING)).map((body) => ({
        name: labelOf(element),
        volume: meshOf([body]),
        connecting: element.class.startsWith("IfcWall"),
        material: LOOKS.find(([classes]) => classes.test(element.class))?.[1] ?? "casing",
      }))
    );
    return { volume, obstacles };
  });
}

function regionOf(model: IfcModel, options: ReadIfcOptions): { volume: Volume; bounds: Bounds3 } {
  const relations = new Relations(model);
  const storey = options.storey === undefined ? undefined : storeyOf(model, relations, options.storey);
  const onStorey = (each: Entity): boolean => !storey || relations.holderOf(each, "IfcBuildingStorey") === storey;
  const spaces = model.all("IfcSpace").filter(onStorey);
  const measured = (space: Entity): SpaceShape | undefined => shapeOfSpace(space, model, relations);
  if (options.spaces?.length) {
    return regionOfSpaces(
      chosenSpaces(spaces, options.spaces).map((space) => measured(space) ?? refuseShapeless(space)),
    );
  }
  const indoors = spaces.filter((space) => !isExternal(space, relations)).flatMap((space) => measured(space) ?? []);
  if (indoors.length) return regionOfSpaces(storey ? mainFloorOf(indoors) : [largestRoom(indoors, model, relations)]);
  // A model without spaces is taken to be enclosed by its walls.
  const walls = model.all("IfcWall").filter(onStorey).flatMap((wall) => model.bodiesOf(wall));
  if (!walls.length) {
    throw new Refusal("There are no spaces or walls there to bound a region. Export them with the model.");
  }
  const outline = polygonOf(convexHull(walls.flatMap(({ corners }) => corners.map(flatten))));
  const { min, max } = boundsOfAll(walls);
  // The walls of a shaft rise past those of the storey.
  const lengthOf = (wall: DrawnBody): number => distance2(flatten(wall.min), flatten(wall.max));
  return storey ? prismRegion(outline, ...usualLevels(walls, lengthOf)) : prismRegion(outline, min[2], max[2]);
}

function regionOfSpaces(shapes: readonly SpaceShape[]): { volume: Volume; bounds: Bounds3 } {
  const bounds = boundsOfAll(shapes);
  if (shapes.length === 1) return { volume: meshOf(shapes[0].bodies), bounds };
  const outlines = offsetOf(offsetOf(shapes.flatMap(({ plan }) => plan), THICKEST_WALL / 2), -THICKEST_WALL / 2);
  if (outlines.length !== 1) {
    throw new Refusal(`Those spaces make ${outlines.length} separate regions. Choose adjoining ones with "spaces".`);
  }
  const stacked = mainFloorOf(shapes).length < shapes.length;
  const [base, top] = stacked ? [bounds.min[2], bounds.max[2]] : usualLevels(shapes, ({ area }) => area);
  return prismRegion(outlines[0], base, top);
}

function prismRegion(outline: Polygon, base: number, top: number): { volume: Volume; bounds: Bounds3 } {
  const { min, max } = boundsOf(outline.outer);
  return {
    volume: { shape: "prism", outline, base, height: top - base },
    bounds: { min: [...min, base], max: [...max, top] },
  };
}

// Some programs file the spaces of several floors under one storey.
function mainFloorOf(shapes: readonly SpaceShape[]): SpaceShape[] {
  const [base, top] = usualLevels(shapes, ({ area }) => area);
  return shapes.filter(({ min, max }) => min[2] <= (base + top) / 2 && max[2] >= (base + top) / 2);
}

// The floor and the ceiling that most of some things have, so that a shaft or a pit sets neither.
function usualLevels<T extends Bounds3>(
  things: readonly T[],
  sizeOf: (thing: T) => number,
): [base: number, top: number] {
  const median = (some: readonly T[], levelOf: (thing: T) => number): number => {
    let rest = some.reduce((sum, thing) => sum + sizeOf(thing), 0) / 2;
    const rising = some.toSorted((a, b) => levelOf(a) - levelOf(b));
    return levelOf(rising.find((thing) => (rest -= sizeOf(thing)) <= 0)!);
  };
  const base = median(things, ({ min }) => min[2]);
  return [base, median(things.filter(({ min }) => Math.abs(min[2] - base) <= STEP), ({ max }) => max[2])];
}

function storeyOf(model: IfcModel, relations: Relations, wanted: number | string): Entity {
  // Modellers also make storeys of reference levels, such as the top of the footings. Those get no number.
  const holderOf = (each: Entity): Entity | undefined => relations.holderOf(each, "IfcBuildingStorey");
  const used = new Set(model.all("IfcSpace").map(holderOf));
  for (const wall of model.all("IfcWall").filter((wall) => !used.has(holderOf(wall)))) {
    if (model.bodiesOf(wall).some(({ min, max }) => max[2] - min[2] >= HEADROOM)) used.add(holderOf(wall));
  }
  const storeys = relations.storeys.filter((storey) => used.has(storey));
  const offsets = storeys.map((storey) => Math.abs(elevationOf(storey, model)));
  const ground = offsets.indexOf(Math.min(...offsets));
  const storey = typeof wanted === "number"
    ? storeys[ground + wanted]
    : [...storeys, ...relations.storeys].find(({ Name }) => Name === wanted);
  if (storey) return storey;
  const choices = storeys.map(({ Name }, i) => `${i - ground} "${Name ?? ""}"`).join(", ");
  throw new Refusal(`The model has no storey ${JSON.stringify(wanted)}. It has ${choices || "none with rooms"}.`);
}

function elevationOf(storey: Entity, model: IfcModel): number {
  return storey.Elevation === undefined ? model.placementOf(storey)?.origin[2] ?? 0 : storey.Elevation * model.unit;
}

function chosenSpaces(spaces: readonly Entity[], wanted: readonly string[]): readonly Entity[] {
  const chosen = wanted.flatMap((name) => {
    const found = spaces.filter(({ Name, LongName, GlobalId }) => [Name, LongName, GlobalId].includes(name));
    if (found.length) return found;
    const some = [...new Set(spaces.map(({ Name, GlobalId }) => `"${Name ?? GlobalId}"`))].slice(0, 12).join(", ");
    throw new Refusal(`The model has no space "${name}" there. It has ${some || "none"}.`);
  });
  return [...new Set(chosen)];
}

function refuseShapeless(space: Entity): never {
  throw new Refusal(
    `The space ${labelOf(space)} has neither a body nor a closed footprint. Export it with its geometry.`,
  );
}

function meshOf(bodies: readonly DrawnBody[]): Volume {
  return weldedMesh(bodies.flatMap(({ corners }) => corners));
}
