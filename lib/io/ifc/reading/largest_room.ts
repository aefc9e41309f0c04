import { intersectionOf } from "../../../geometry/booleans.ts";
import { areaOf, type Polygon, signedArea } from "../../../geometry/polygon.ts";
import { flatten, lerp3, type Vec3 } from "../../../geometry/vec3.ts";
import { type DrawnBody, facesOf } from "./body.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import type { Relations } from "./relations.ts";
import { HEADROOM, planOf, type SpaceShape } from "./space_shape.ts";

// How roofs and attics are named in English, German, French, Spanish, Dutch, the Scandinavian languages and Russian.
const ROOF_WORDS = new Set(
  ("roof rooftop attic loft dach dachboden dachraum spitzboden toit toiture comble combles grenier cubierta azotea " +
    "desván dak zolder vliering tak vind кровля крыша чердак").split(" "),
);
// The share of its plan on which one can stand upright, below which a space is an attic.
const LEAST_UPRIGHT = 0.75;

/** Whether the file says that a space is out of doors. */
export function isExternal(space: Entity, relations: Relations): boolean {
  return [space.PredefinedType, space.InteriorOrExteriorSpace].includes("EXTERNAL") ||
    relations.valueOf(space, "Pset_SpaceCommon", "IsExternal") === true;
}

/** The space of most volume that is neither a roof nor an attic. Where all are, the largest of them. */
export function largestRoom(shapes: readonly SpaceShape[], model: IfcModel, relations: Relations): SpaceShape {
  const volumeOf = ({ area, min, max }: SpaceShape): number => area * (max[2] - min[2]);
  const largestFirst = shapes.toSorted((a, b) => volumeOf(b) - volumeOf(a));
  const covers = model.all("IfcSlab", "IfcRoof", "IfcCovering").flatMap((each) => model.bodiesOf(each));
  const isRoom = (shape: SpaceShape): boolean =>
    !isNamedRoof(shape.space, relations) && !isLow(shape) && !isOnRoof(shape, shapes, covers);
  return largestFirst.find(isRoom) ?? largestFirst[0];
}

function isNamedRoof(space: Entity, relations: Relations): boolean {
  const names = [space.Name, space.LongName, relations.holderOf(space, "IfcBuildingStorey")?.Name];
  return names.join(" ").toLowerCase().split(/\P{L}+/u).some((word) => ROOF_WORDS.has(word));
}

function isLow({ bodies, area, min }: SpaceShape): boolean {
  const upright = bodies.flatMap(facesOf).map((face) => partAbove(face, min[2] + HEADROOM).map(flatten));
  return upright.reduce((sum, ring) => sum + Math.abs(signedArea(ring)), 0) < LEAST_UPRIGHT * area;
}

function partAbove(face: readonly Vec3[], level: number): Vec3[] {
  return face.flatMap((from, i) => {
    const to = face[(i + 1) % face.length];
    const kept = from[2] >= level ? [from] : [];
    return from[2] >= level === to[2] >= level
      ? kept
      : [...kept, lerp3(from, to, (level - from[2]) / (to[2] - from[2]))];
  });
}

// A hall whose roof was not modelled has nothing above it either, but it stands on no other space.
function isOnRoof(
  { plan, area, min }: SpaceShape,
  shapes: readonly SpaceShape[],
  covers: readonly DrawnBody[],
): boolean {
  const mostlyIn = (others: readonly Polygon[]): boolean =>
    intersectionOf(plan, others).reduce((sum, part) => sum + areaOf(part), 0) > area / 2;
  return mostlyIn(shapes.filter((other) => other.min[2] <= min[2] - HEADROOM).flatMap((other) => other.plan)) &&
    !mostlyIn(planOf(covers.filter(({ max }) => max[2] >= min[2] + HEADROOM)));
}
