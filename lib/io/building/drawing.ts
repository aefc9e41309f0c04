import { type IndexedMesh, meshBounds } from "../../geometry/faces.ts";
import { rounded } from "../../geometry/rounded.ts";
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Vec3 } from "../../geometry/vec3.ts";
import type { Site } from "../../model/building.ts";
import type { ExistingElement, ExistingKind, ImportNote, MapConversion, SourceStorey } from "../../model/source.ts";
import type { DrawnMesh, Entity, IfcModel } from "../ifc/reading/ifc_model.ts";
import { isExternal } from "../ifc/reading/largest_room.ts";
import { labelOf, Relations } from "../ifc/reading/relations.ts";
import { raisedFootprint } from "../ifc/reading/space_shape.ts";

/** What an IFC file draws, in metres and in its own coordinates. */
export interface IfcDrawing {
  readonly name: string | undefined;
  readonly spaces: readonly DrawnSpace[];
  readonly elements: readonly DrawnElement[];
  /** The openings in walls that no door or window fills. */
  readonly gaps: readonly { readonly bodies: readonly DrawnMesh[] }[];
  readonly storeys: readonly Omit<SourceStorey, "levels">[];
  readonly north: Vec2;
  readonly map: MapConversion | undefined;
  readonly geo: Site["geo"];
  readonly dropped: readonly ImportNote[];
}

/** An IfcSpace. */
export interface DrawnSpace {
  readonly globalId: string;
  /** What a plan calls it. */
  readonly name: string;
  /** All that it is called, the most telling first. */
  readonly names: readonly string[];
  readonly external: boolean;
  readonly dwelling: string | undefined;
  /** Empty where it has no shape. */
  readonly bodies: readonly DrawnMesh[];
  /** For a space with no shape: the ids of the elements that it holds or that bound it, and where it is placed. */
  readonly clues: { readonly elements: readonly string[]; readonly at: number[] };
}

/** An element that has no storey yet. */
export interface DrawnElement extends Omit<ExistingElement, "storey" | "bodies"> {
  readonly bodies: readonly DrawnMesh[];
  /** Whether it is a door or a window in an opening of a wall. */
  readonly fills: boolean;
  /** What says most of a room's use: its class, its predefined type and its name, in lower case. */
  readonly description: string;
}

const KINDS: readonly (readonly [RegExp, ExistingKind])[] = [
  [/^IfcWall/, "wall"],
  [/^Ifc(Plate|CurtainWall)/, "panel"],
  [/^IfcSlab/, "slab"],
  [/^IfcRoof/, "roof"],
  [/^IfcCovering/, "ceiling"],
  [/^IfcBeam/, "beam"],
  [/^Ifc(Column|Chimney)/, "column"],
  [/^IfcMember/, "member"],
  [/^Ifc(Stair|Ramp)/, "stair"],
  [/^IfcRailing/, "railing"],
  [/^IfcDoor/, "door"],
  [/^IfcWindow/, "window"],
  [/^Ifc(LightFixture|Lamp)/, "light"],
  [/^Ifc(Furni|SystemFurni|SanitaryTerminal|ElectricAppliance)/, "furniture"],
  [/^Ifc(Flow|Pipe|Duct|Cable|AirTerminal|SpaceHeater|Distribution)/, "service"],
];
const THICKEST_LINING = 0.3; // m. A covering that is taller than this and no wider stands against a wall.

/** Meshes all that a file draws. */
export function drawingOf(model: IfcModel): IfcDrawing {
  const relations = new Relations(model);
  const dropped: ImportNote[] = [];
  const wholes = new Map<number, Entity>();
  for (const { RelatingObject, RelatedObjects } of model.all("IfcRelAggregates")) {
    for (const id of RelatedObjects) wholes.set(id, model.get(RelatingObject));
  }
  const assembled = new Set([...wholes.values()]);
  const fillings = model.all("IfcRelFillsElement");
  const fills = new Set(fillings.map((relation) => relation.RelatedBuildingElement));
  const filled = new Set(fillings.map((relation) => relation.RelatingOpeningElement));
  const notBuilt = new Set(model.all("IfcFeatureElement", "IfcVirtualElement", "IfcGeographicElement"));

  const elements = model.all("IfcElement").flatMap((entity): DrawnElement[] => {
    const predefined = notBuilt.has(entity) ? undefined : relations.predefinedTypeOf(entity);
    if (notBuilt.has(entity) || predefined === "PROVISIONFORVOID") return [];
    const bodies = model.meshesOf(entity);
    if (!bodies.length) {
      const reason = entity.Representation ? "web-ifc cannot mesh it" : "It has no shape";
      if (!assembled.has(entity)) {
        dropped.push({ what: labelOf(entity), reason: `${reason}, so ducts may run into it.` });
      }
      return [];
    }
    const own = relations.classOf(entity);
    const kind = kindOf(
      own === "IfcBuildingElementPart" ? wholes.get(entity.id)?.class ?? own : own,
      predefined,
      bodies,
    );
    return [{
      id: idOf(entity.id),
      kind,
      name: String(entity.Name || entity.class),
      globalId: String(entity.GlobalId),
      bodies,
      fills: fills.has(entity.id),
      description: `${own} ${predefined ?? ""} ${entity.Name ?? ""} ${entity.ObjectType ?? ""}`.toLowerCase(),
    }];
  });
  const gaps = model.all("IfcRelVoidsElement")
    .filter(({ RelatedOpeningElement: opening, RelatingBuildingElement: host }) =>
      !filled.has(opening) && model.get(host).class.startsWith("IfcWall")
    ).map(({ RelatedOpeningElement }) => ({ bodies: model.meshesOf(model.get(RelatedOpeningElement)) }))
    .filter(({ bodies }) => bodies.length);
  const storeys = relations.storeys.map((storey) => ({
    globalId: String(storey.GlobalId).replace(/[^\w$]/g, "_"),
    name: String(storey.Name ?? ""),
    elevation: rounded(model.placementOf(storey)?.origin[2] ?? (storey.Elevation ?? 0) * model.unit, 6),
  }));
  const name = [...model.all("IfcBuilding"), ...model.all("IfcProject")].map(({ Name }) => Name).find(Boolean);
  const spaces = model.all("IfcSpace").map((space) => spaceOf(space, model, relations));
  return { name, spaces, elements, gaps, storeys, ...bearingsOf(model), dropped };
}

function idOf(number: number): string {
  return `element-${number}`;
}

function kindOf(className: string, predefined: string | undefined, bodies: readonly IndexedMesh[]): ExistingKind {
  const kind = KINDS.find(([classes]) => classes.test(className))?.[1] ?? "other";
  if (kind === "slab") return predefined === "ROOF" ? "roof" : predefined === "LANDING" ? "stair" : kind;
  if (kind !== "ceiling") return kind;
  if (predefined === "FLOORING" || predefined === "ROOFING") return predefined === "ROOFING" ? "roof" : "slab";
  if (predefined === "WRAPPING" || predefined === "SLEEVING") return "service";
  const { min: [x0, y0, z0], max: [x1, y1, z1] } = meshBounds(bodies);
  const upright = z1 - z0 > THICKEST_LINING && Math.min(x1 - x0, y1 - y0) < THICKEST_LINING;
  return predefined === "CLADDING" || upright ? "wall" : kind;
}

function spaceOf(space: Entity, model: IfcModel, relations: Relations): DrawnSpace {
  const { GlobalId, Name, LongName, ObjectType, Description } = space;
  const drawn = model.meshesOf(space);
  const bodies = drawn.length ? drawn : raisedFootprint(space, model, relations).map(({ corners }) => (
    { positions: corners.flat(), indices: [...corners.keys()] }
  ));
  const related = bodies.length ? [] : [
    ...model.all("IfcRelSpaceBoundary").filter(({ RelatingSpace }) => RelatingSpace === space.id)
      .map(({ RelatedBuildingElement }) => RelatedBuildingElement),
    ...model.all("IfcRelContainedInSpatialStructure").filter(({ RelatingStructure }) => RelatingStructure === space.id)
      .flatMap(({ RelatedElements }) => RelatedElements),
  ];
  const category = relations.valueOf(space, "Pset_SpaceCommon", "Category");
  const names = [LongName, Name, ObjectType, category, Description].filter((text) => text && typeof text === "string");
  // Our own files hold the very use in ObjectType.
  if (model.origin.startsWith("Ductwright") && ObjectType) names.unshift(ObjectType);
  return {
    globalId: String(GlobalId),
    name: [...new Set([LongName, Name].filter(Boolean))].join(" ") || labelOf(space),
    names,
    external: isExternal(space, relations),
    dwelling: relations.valueOf(space, "Ductwright_Space", "Dwelling"),
    bodies,
    clues: { elements: related.map(idOf), at: bodies.length ? [] : [...model.placementOf(space)?.origin ?? []] },
  };
}

/** Where north is, and where the model lies on a map and on Earth. */
function bearingsOf(model: IfcModel): Pick<IfcDrawing, "north" | "map" | "geo"> {
  const context = model.all("IfcGeometricRepresentationContext").find(({ TrueNorth }) => TrueNorth > 0);
  const [x, y] = (context && model.get(context.TrueNorth).DirectionRatios) ?? [0, 1];
  const degrees = ([whole = 0, minutes = 0, seconds = 0]: number[]): number =>
    rounded(whole + minutes / 60 + seconds / 3600, 6);
  const site = model.all("IfcSite").find(({ RefLatitude, RefLongitude }) => RefLatitude && RefLongitude);
  const geo = site && { longitude: degrees(site.RefLongitude), latitude: degrees(site.RefLatitude) };
  const onEarth = geo && Math.abs(geo.longitude) <= 180 && Math.abs(geo.latitude) <= 90;
  const [conversion] = model.all("IfcMapConversion");
  const north: Vec2 = [x, y].every(Number.isFinite) && (x || y) ? [x + 0, y + 0] : [0, 1];
  return { north, map: conversion && mapOf(conversion, model), geo: onEarth ? geo : undefined };
}

function mapOf(conversion: Entity, model: IfcModel): MapConversion {
  const { TargetCRS, Eastings, Northings, OrthogonalHeight, XAxisAbscissa, XAxisOrdinate, Scale = 1 } = conversion;
  const { Name, MapUnit } = model.get(TargetCRS);
  const unit = MapUnit ? model.metresIn(model.get(MapUnit)) : model.unit;
  const origin: Vec3 = [Eastings * unit, Northings * unit, (OrthogonalHeight ?? 0) * unit];
  // Scale should hold the ratio of the two units as well, and many programs leave that out.
  const scale = [Scale * unit / model.unit, Scale].find((each) => Math.abs(each - 1) < 0.01) ?? 1;
  const xAxis: Vec2 = XAxisAbscissa || XAxisOrdinate ? [XAxisAbscissa ?? 0, XAxisOrdinate ?? 0] : [1, 0];
  return { crs: String(Name ?? ""), origin, xAxis, scale };
}
