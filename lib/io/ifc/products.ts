import { thermalView } from "../../analysis/thermal.ts";
import { dot2, sub2 } from "../../geometry/vec2.ts";
import { distance3, flatten } from "../../geometry/vec3.ts";
import type { Building, Space } from "../../model/building.ts";
import type { Light, Member, Opening, RoofPlane, Slab, Stair, Wall } from "../../model/fabric.ts";
import { isOutdoors, type RoomUse } from "../../model/uses.ts";
import { doorOf } from "../../solids/door_shapes.ts";
import type { Cut, Solid } from "../../solids/solid.ts";
import { Bodies } from "./bodies.ts";
import { classify, type Elements, elementsOf } from "./classify.ts";
import * as describe from "./fabric_properties.ts";
import type { IfcFile, Product } from "./ifc_file.ts";
import { Materials } from "./materials.ts";
import type { Project } from "./project.ts";
import type { Properties } from "./properties.ts";
import { append, length, type Ref, text } from "./step.ts";
import { Types } from "./types.ts";

/** Writes solids as spaces and elements, each in its place in the spatial tree. */
export class Products {
  /** By the id of the solid. An archway or a duct hole is its IfcOpeningElement. */
  readonly byId: Map<string, Product> = new Map();
  readonly #file: IfcFile;
  readonly #building: Building;
  readonly #project: Project;
  readonly #properties: Properties;
  readonly #elements: Elements;
  readonly #materials: Materials;
  readonly #bodies: Bodies;
  readonly #types: Types;
  readonly #wallOpenings: ReadonlyMap<string, readonly Opening[]>;
  readonly #contents = new Map<Ref, Ref[]>();
  readonly #parts = new Map<Ref, Ref[]>();
  readonly #wholes = new Map<string, Product>();
  readonly #voids = new Map<string, Product>();

  constructor(file: IfcFile, building: Building, project: Project, properties: Properties) {
    this.#file = file;
    this.#building = building;
    this.#project = project;
    this.#properties = properties;
    this.#elements = elementsOf(building);
    this.#materials = new Materials(file);
    this.#bodies = new Bodies(file, project.bodyContext, this.#materials);
    this.#types = new Types(file, this.#bodies, this.#materials);
    this.#wallOpenings = Map.groupBy(building.openings, (opening) => opening.wall);
  }

  /** Writes all the solids of the building, and the relationships among them. */
  write(solids: readonly Solid[]): void {
    const file = this.#file;
    const loads = new Map(thermalView(this.#building).rooms.map((room) => [room.space, room]));
    for (const solid of solids) {
      if (solid.category !== "spaces") continue;
      const ref = this.#space(solid);
      const space = this.#elements.get(solid.owner) as Space | undefined;
      if (space) describe.describeSpace(this.#properties, ref, space, loads.get(solid.id));
    }
    for (const solid of solids) if (solid.category !== "spaces") this.#element(solid);
    for (const [id, opening] of this.#voids) {
      const filling = this.byId.get(id);
      if (filling) file.relate("IFCRELFILLSELEMENT", [opening.ref], `${opening.ref},${filling.ref}`);
      else this.byId.set(id, opening);
    }
    for (const { id, owner, category } of solids) {
      if (category !== "insulation") continue;
      // IFC4 deprecates IfcRelCoversBldgElements, and an aggregate may have no body of its own.
      const wrap = this.byId.get(id)!.ref;
      file.relate("IFCRELCONNECTSELEMENTS", [wrap], `$,${this.byId.get(owner)!.ref},${wrap}`);
    }
    for (const [whole, parts] of this.#parts) file.relate("IFCRELAGGREGATES", [whole], `${whole},(${parts})`);
    for (const [place, held] of this.#contents) {
      file.relate("IFCRELCONTAINEDINSPATIALSTRUCTURE", [place], `(${held}),${place}`);
    }
    this.#types.finish();
    this.#materials.finish();
  }

  #space({ id, name, kind, storey, frame, shapes }: Solid): Ref {
    const file = this.#file;
    const level = this.#project.storeys.get(storey)!;
    const placement = file.place(frame, level.placement);
    const shape = this.#bodies.own(shapes, false);
    const ref = file.rooted(
      "IFCSPACE",
      id,
      `${text(name)},${text(id)},${text(kind)},${placement.ref},${shape},` +
        `${text(name)},.ELEMENT.,.${isOutdoors(kind as RoomUse) ? "EXTERNAL" : "INTERNAL"}.,$`,
    );
    append(this.#parts, level.ref, ref);
    this.byId.set(id, { ref, placement });
    return ref;
  }

  #element(solid: Solid): void {
    const file = this.#file;
    const { id, category } = solid;
    const element = this.#elements.get(solid.owner);
    const opening = element && "sill" in element ? element : undefined;
    const operation = opening?.kind === "door"
      ? operationOf(opening, this.#elements.get(opening.wall) as Wall, solid)
      : undefined;
    const type = this.#types.of(solid, classify(solid, this.#building, this.#elements), operation);
    const whole = category === "stairs" || category === "roofs" ? this.#wholeOf(solid) : undefined;
    const parent = whole ?? this.byId.get(solid.space!) ?? this.#storeyOf(solid);
    const placement = file.place(solid.frame, parent.placement);
    const shape = type.map ? this.#bodies.mapped(type.map) : this.#bodies.own(solid.shapes);
    const kind = element && "plenum" in element && element.plenum ? "plenum" : solid.kind;
    const start = `${text(solid.name)},$,${text(kind)},${placement.ref},${shape}`;
    const ref = file.rooted(type.entity, id, `${start},${text(id)},${lastAttributes(type.entity, opening)}`);
    type.occurrences.push(ref);
    append(whole ? this.#parts : this.#contents, parent.ref, ref);
    this.byId.set(id, { ref, placement });
    this.#materials.assign(ref, solid.shapes);
    this.#describe(solid, ref);
    for (const cut of solid.cuts) this.#void(cut, { ref, placement });
  }

  #void({ id, shape }: Cut, host: Product): void {
    const file = this.#file;
    const placement = file.place(host.placement.frame, host.placement);
    const body = this.#bodies.own([shape], false);
    const ref = file.rooted(
      "IFCOPENINGELEMENT",
      file.keyOf(`opening ${id}`, host.ref),
      `'Opening',$,$,${placement.ref},${body},${text(id)},.OPENING.`,
    );
    file.relate("IFCRELVOIDSELEMENT", [ref], `${host.ref},${ref}`);
    this.#voids.set(id, { ref, placement });
  }

  #storeyOf({ storey }: Solid): Product {
    return this.#project.storeys.get(storey) ?? this.#project.building;
  }

  /** The IfcStair or IfcRoof that a solid is a part of. The planes of one storey make one roof. */
  #wholeOf(solid: Solid): Product {
    const stair = solid.category === "stairs" ? this.#elements.get(solid.owner) as Stair : undefined;
    const id = stair?.id ?? `roof of ${solid.storey}`;
    const known = this.#wholes.get(id);
    if (known) return known;
    const file = this.#file;
    const storey = this.#storeyOf(solid);
    const placement = file.place(storey.placement.frame, storey.placement);
    const key = `${id}/whole`;
    const shape = stair?.shape === "straight" ? "STRAIGHT_RUN_STAIR" : "HALF_TURN_STAIR";
    const ref = stair
      ? file.rooted("IFCSTAIR", key, `'Stair',$,$,${placement.ref},$,${text(id)},.${shape}.`)
      : file.rooted("IFCROOF", key, `'Roof',$,$,${placement.ref},$,$,$`);
    if (stair?.flights.length) describe.describeSteps(this.#properties, ref, "Stair", stair.flights);
    append(this.#contents, storey.ref, ref);
    this.#wholes.set(id, { ref, placement });
    return { ref, placement };
  }

  #describe({ id, owner, category, kind, frame }: Solid, ref: Ref): void {
    const p = this.#properties;
    const element = this.#elements.get(id);
    if (category === "stairs" && kind === "flight") {
      const own = (this.#elements.get(owner) as Stair).flights.filter(({ start }) => !distance3(start, frame.origin));
      describe.describeSteps(p, ref, "StairFlight", own);
    }
    if (!element) return;
    if (category === "walls") describe.describeWall(p, ref, element as Wall, this.#wallOpenings.get(id));
    else if (category === "frame") describe.describeMember(p, ref, element as Member);
    else if (category === "lights") describe.describeLight(p, ref, element as Light);
    else if ("sill" in element) describe.describeFilling(p, ref, element, this.#elements.get(element.wall) as Wall);
    else if ("thickness" in element) describe.describePlate(p, ref, element as Slab | RoofPlane);
  }
}

/** The attributes after Tag. PredefinedType and the like stay unset, because the type has them. */
function lastAttributes(entity: string, opening?: Opening): string {
  if (opening) return `${length(opening.height)},${length(opening.width)},$,$,$`;
  return entity === "IFCDOOR" || entity === "IFCSTAIRFLIGHT" ? "$,$,$,$,$" : "$";
}

/** IFC names the hinged side as seen looking along +y, into which a door opens. */
function operationOf(door: Opening, wall: Wall, { frame }: Solid): string {
  const { swing } = door;
  if (!swing) {
    const { motion, hinge } = doorOf(door, wall);
    return motion === "rolls" ? "ROLLINGUP" : hinge ? "SLIDING_TO_RIGHT" : "DOUBLE_DOOR_SLIDING";
  }
  if (swing.hinge === "both") return "DOUBLE_DOOR_SINGLE_SWING";
  const fromIsLeft = dot2(sub2(wall.to, wall.from), flatten(frame.x)) > 0;
  return fromIsLeft === (swing.hinge === "from") ? "SINGLE_SWING_LEFT" : "SINGLE_SWING_RIGHT";
}
