import { offsetOf, unionOf } from "../../geometry/booleans.ts";
import { convexHull } from "../../geometry/hull.ts";
import { areaOf, type Polygon, polygonOf, signedArea } from "../../geometry/polygon.ts";
import { flatten } from "../../geometry/vec3.ts";
import { Refusal } from "../../model/errors.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import type { Volume } from "../../model/region.ts";
import { weldedMesh } from "../welded_mesh.ts";
import { type Body, type Extent, extentOfAll, extentsOverlap, facesOf } from "./reading/body.ts";
import { type Entity, type IfcModel, withIfc } from "./reading/ifc_model.ts";
import { labelOf, Relations } from "./reading/relations.ts";

/** Which part of a model ducts may run in. Without `storey` or `spaces`, its largest space. */
export interface ReadIfcOptions {
  /** A storey's name, or its level, where 0 is the storey nearest the datum. */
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

const LOOKS: readonly (readonly [classes: RegExp, material: string])[] = [
  [/^Ifc(Wall|Covering)/, "plaster"],
  [/^Ifc(Window|Plate)/, "glass"],
  [/^Ifc(Door|Furni)/, "wood"],
  [/^Ifc(Beam|Member|Railing)/, "steel"],
  [/^Ifc(Slab|Roof|Column|Stair|Ramp|Footing)/, "concrete"],
];

/** Turns the spaces of any IFC file into a region, and its walls, slabs, frame and contents into obstacles. */
export async function readIfc(bytes: Uint8Array, options: ReadIfcOptions = {}): Promise<IfcRegion> {
  requireKnownKeys("readIfc", options, ["storey", "spaces", "through"]);
  return await withIfc(bytes, (model) => {
    const { volume, extent } = regionOf(model, options), { through = [] } = options;
    const passed = new Set(model.all("IfcFeatureElement", "IfcVirtualElement", ...through));
    const unknown = through.find((name) => !model.knows(name));
    if (unknown !== undefined) throw new Refusal(`IFC has no class "${unknown}". Give names such as IfcWall.`);
    const obstacles = model.all("IfcElement").filter((element) => !passed.has(element)).flatMap((element) =>
      model.bodiesOf(element).filter((body) => extentsOverlap(body, extent, -BOUNDING)).map((body) => ({
        name: labelOf(element),
        volume: meshOf([body]),
        connecting: element.class.startsWith("IfcWall"),
        material: LOOKS.find(([classes]) => classes.test(element.class))?.[1] ?? "casing",
      }))
    );
    return { volume, obstacles };
  });
}

function regionOf(model: IfcModel, options: ReadIfcOptions): { volume: Volume; extent: Extent } {
  const relations = new Relations(model), storey = storeyOf(relations, options.storey);
  const onStorey = (each: Entity): boolean => !storey || relations.holderOf(each, "IfcBuildingStorey") === storey;
  const spaces = chosenSpaces(model.all("IfcSpace").filter(onStorey), options.spaces);
  let rooms = spaces.map((space) => model.bodiesOf(space)).filter((bodies) => bodies.length);
  if (!storey && !options.spaces && rooms.length) {
    const sizes = rooms.map((bodies) => planOf(bodies).reduce((sum, part) => sum + areaOf(part), 0) * heightOf(bodies));
    rooms = [rooms[sizes.indexOf(Math.max(...sizes))]];
  }
  const bodies = rooms.length ? rooms.flat() : model.all("IfcWall").filter(onStorey).flatMap((w) => model.bodiesOf(w));
  if (!bodies.length) {
    throw new Refusal("There are no spaces or walls there to bound a region. Export them with the model.");
  }
  const extent = extentOfAll(bodies);
  if (rooms.length === 1) return { volume: meshOf(bodies), extent };
  // A model without spaces is taken to be enclosed by its walls.
  const outlines = rooms.length
    ? offsetOf(offsetOf(planOf(bodies), THICKEST_WALL / 2), -THICKEST_WALL / 2)
    : [polygonOf(convexHull(bodies.flatMap(({ corners }) => corners.map(flatten))))];
  if (outlines.length !== 1) {
    throw new Refusal(`Those spaces make ${outlines.length} separate regions. Choose adjoining ones with "spaces".`);
  }
  return { volume: { shape: "prism", outline: outlines[0], base: extent.min[2], height: heightOf(bodies) }, extent };
}

function storeyOf(relations: Relations, wanted?: number | string): Entity | undefined {
  if (wanted === undefined) return undefined;
  const { storeys } = relations;
  const storey = storeys.find((storey) => storey.Name === wanted || relations.levelOf(storey) === wanted);
  if (storey) return storey;
  const choices = storeys.map((storey) => `${relations.levelOf(storey)} "${storey.Name ?? ""}"`).join(", ");
  throw new Refusal(`The model has no storey ${JSON.stringify(wanted)}. It has ${choices || "none"}.`);
}

function chosenSpaces(spaces: readonly Entity[], wanted?: readonly string[]): readonly Entity[] {
  const chosen = wanted?.flatMap((name) => {
    const found = spaces.filter(({ Name, LongName, GlobalId }) => [Name, LongName, GlobalId].includes(name));
    if (found.length) return found;
    const some = [...new Set(spaces.map(({ Name, GlobalId }) => `"${Name ?? GlobalId}"`))].slice(0, 12).join(", ");
    throw new Refusal(`The model has no space "${name}" there. It has ${some || "none"}.`);
  });
  return chosen ? [...new Set(chosen)] : spaces;
}

function planOf(bodies: readonly Body[]): Polygon[] {
  const shadows = bodies.flatMap(facesOf).map((face) => face.map(flatten));
  return unionOf(shadows.filter((ring) => Math.abs(signedArea(ring)) > 1e-6).map((ring) => polygonOf(ring)));
}

function heightOf(bodies: readonly Body[]): number {
  const { min, max } = extentOfAll(bodies);
  return max[2] - min[2];
}

function meshOf(bodies: readonly Body[]): Volume {
  return weldedMesh(bodies.flatMap(({ corners }) => corners));
}
