import { type Bounds3, boundsAround, placedBounds } from "../../../geometry/bounds3.ts";
import { type Box, type Frame, IDENTITY, place, uprightFrame } from "../../../geometry/frame.ts";
import { angle2 } from "../../../geometry/vec2.ts";
import {
  add3,
  along3,
  cross3,
  dot3,
  flatten,
  length3,
  lerp3,
  scale3,
  sub3,
  type Vec3,
} from "../../../geometry/vec3.ts";
import type { AirPart, AirSystem, Port, Section, Wrap } from "../../../model/air.ts";
import { portFrame } from "../../../solids/duct_shapes.ts";
import { outlineOf, profileOf } from "../../../solids/profiles.ts";
import { directionIn, pointIn } from "../../../solids/shapes.ts";
import { AIR_CLASSES } from "../classify.ts";
import type { DrawnBody } from "./body.ts";
import type { Entity, IfcModel } from "./ifc_model.ts";
import type { IfcNetwork, IfcPart, PartPort } from "./network.ts";
import { labelOf, type Relations } from "./relations.ts";

const ON_AXIS = 1e-4; // m
const CHAMFER_RINGS = 4;

/**
 * The air parts of a file that Ductwright wrote, as the model had them, so that the checker's own code can judge them.
 * Their ids are their labels. It is undefined when another program has added a part, or taken its ports or sizes away.
 */
export function ownPartsOf(model: IfcModel, relations: Relations, { parts }: IfcNetwork): AirPart[] | undefined {
  if (!parts.every(isWhole)) return undefined;
  const byTag = new Map(
    model.all("IfcBuildingElementProxy", "IfcTank", "IfcCondenser", "IfcCovering").map((each) => [each.Tag, each]),
  );
  const systems = new Map<number, AirSystem>();
  for (const { RelatedObjects, RelatingGroup } of model.all("IfcRelAssignsToGroup")) {
    for (const id of RelatedObjects) systems.set(id, model.get(RelatingGroup).ObjectType);
  }
  const frameOf = (entity: Entity): Frame => model.placementOf(entity)!;
  const portOf = (port: PartPort): Port => {
    const { origin, x, z } = port.frame!;
    const { ObjectType, Description } = port.entity;
    const obstacle = ObjectType === "end" ? byTag.get(Description) : undefined;
    const other = port.mates[0]?.part.entity ?? obstacle;
    const joins = other ? labelOf(other) : ObjectType === "end" ? Description : undefined;
    const air = port.air as Port["air"];
    const direction = air === "out" ? z : scale3(z, -1);
    return { at: origin, direction, across: x, section: port.section!, air, flow: 0, joins };
  };
  return parts.map(({ entity, job, ports: own }) => {
    const kind: AirPart["kind"] = job === "vent" ? "vent" : entity.ObjectType;
    const ports = own.map(portOf);
    const system = relations.valueOf(entity, "Ductwright_Part", "System") ?? systems.get(entity.id);
    const covering = byTag.get(`${entity.Tag}/wrap`);
    const wrap = covering && (kind === "segment" ? wrapOf : fittingWrapOf)(model.bodiesOf(covering), ports[0]);
    const base = { id: labelOf(entity), kind, storey: relations.levelOf(entity), network: "", system, ports, wrap };
    switch (kind) {
      case "flexible":
        return { ...base, path: loftPathOf(model, entity, frameOf(entity), ports[0].section) };
      case "elbow": {
        // A chamfer starts straight along the axis of its port, and a curve leaves it at once.
        const path = loftPathOf(model, entity, frameOf(entity), ports[0].section);
        const straight = path.length === CHAMFER_RINGS &&
          length3(cross3(sub3(path[1], ports[0].at), ports[0].direction)) < ON_AXIS;
        return { ...base, corner: meetingOf(ports), style: straight ? "chamfer" : "radius" };
      }
      case "tee":
      case "boot":
        return { ...base, centre: meetingOf(ports) };
      default:
        if (job === "duct") return base;
        return {
          ...base,
          body: boxOf(model.localBoundsOf(entity) ?? boundsAround([]), frameOf(entity)),
          space: relations.holderOf(entity, "IfcSpace")?.Description,
        };
    }
  }) as AirPart[];
}

function isWhole({ entity: { ObjectType, ObjectPlacement, Representation }, job, ports }: IfcPart): boolean {
  return (ObjectType === "vent" || ObjectType === "plenum" || Object.hasOwn(AIR_CLASSES, ObjectType)) &&
    !!ObjectPlacement && !!Representation &&
    (job !== "duct" || ports.length > 1) &&
    ports.every(({ at, section, air, mates }) => at && section && air !== "either" && mates.length < 2);
}

/** Where the axes of a fitting's ports meet. Ports that all lie in one line meet half way. */
function meetingOf([first, ...others]: readonly Port[]): Vec3 {
  for (const { at, direction } of others) {
    const normal = cross3(first.direction, direction);
    const square = dot3(normal, normal);
    if (square < ON_AXIS * ON_AXIS) continue;
    return along3(first.at, first.direction, dot3(cross3(sub3(at, first.at), direction), normal) / square);
  }
  return lerp3(first.at, others[0].at, 0.5);
}

/** The middles of the rings that an elbow or a hose is drawn with. It is empty for a body of another kind. */
function loftPathOf(model: IfcModel, { Representation }: Entity, frame: Frame, section: Section): Vec3[] {
  let item = model.get(model.get(model.get(Representation).Representations[0]).Items[0]);
  if (item.MappingSource) item = model.get(model.get(model.get(item.MappingSource).MappedRepresentation).Items[0]);
  const points: Vec3[] = item.Coordinates ? model.get(item.Coordinates).CoordList : [];
  const sides = outlineOf(profileOf(section)).outer.length;
  // The middles of the caps follow the last ring, and are too few to make one more.
  return Array.from({ length: Math.floor(points.length / sides) }, (_, ring) => {
    const sum = points.slice(ring * sides, (ring + 1) * sides).reduce(add3);
    return place(frame, scale3(sum, model.unit / sides));
  });
}

/** The upright box that holds a vent or an air mover. */
function boxOf(local: Bounds3, own: Frame): Box {
  const angle = angle2(flatten(own.x));
  const frame = uprightFrame(own.origin, angle);
  const { min, max } = placedBounds({
    origin: IDENTITY.origin,
    x: directionIn(frame, own.x),
    z: directionIn(frame, own.z),
  }, local);
  // It lies evenly about its origin, though its slats and panels may stop short of a face.
  const side = (axis: number): number => 2 * Math.max(-min[axis], max[axis]);
  return { centre: own.origin, size: [side(0), side(1), side(2)], angle };
}

/** A duct's insulation, from the bodies that it is drawn with. */
function wrapOf(bodies: readonly DrawnBody[], port: Port): Wrap | undefined {
  const frame = portFrame(port);
  let thickness = 0;
  const stretches = bodies.map(({ corners }): [number, number] => {
    const points = corners.map((corner) => pointIn(frame, corner));
    for (const point of points) thickness = Math.max(thickness, proudOf(port.section, point));
    const { min, max } = boundsAround(points);
    return [min[2], max[2]];
  });
  return bodies.length ? { thickness, stretches } : undefined;
}

/** A fitting's insulation is whole, and as thick as it is drawn around the face of a port. */
function fittingWrapOf(bodies: readonly DrawnBody[], port: Port): Wrap | undefined {
  const frame = portFrame(port);
  const rim = bodies.flatMap(({ corners }) => corners.map((corner) => pointIn(frame, corner)))
    .filter((point) => Math.abs(point[2]) < ON_AXIS).map((point) => proudOf(port.section, point))
    .filter((proud) => proud > ON_AXIS);
  return rim.length ? { thickness: Math.min(...rim) } : undefined;
}

/** How far a point, in the frame of a port, lies outside its section. */
function proudOf({ shape, width, height }: Section, [x, y]: Vec3): number {
  return shape === "round" ? Math.hypot(x, y) - width / 2 : Math.max(Math.abs(x) - width / 2, Math.abs(y) - height / 2);
}
