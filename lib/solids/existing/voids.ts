import { clipFacet, type Facet, facetsOf, type IndexedMesh, MeshIndex, plumbHits } from "../../geometry/faces.ts";
import { type Box, boxOutline } from "../../geometry/frame.ts";
import { boundsOf } from "../../geometry/polygon.ts";
import { angle2, heading2, rotate2 } from "../../geometry/vec2.ts";
import { along3, flatten, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { AirPart } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import { type ExistingElement, isPierceable } from "../../model/source.ts";
import { faceReach } from "../duct_shapes.ts";

/** An opening that the builder is asked to leave in an element of the architect's. */
export interface Void {
  /** The element. */
  readonly host: ExistingElement;
  /** The id of the air part or the transfer grille that needs it. */
  readonly part: string;
  /** The level of that part. */
  readonly storey: number;
  readonly box: Box;
  /** How far the part runs inside the element, in metres. */
  readonly depth: number;
}

/** A box by its least and greatest coordinates, in a frame that is turned by `angle`. */
interface Turned {
  readonly angle: number;
  readonly min: readonly number[];
  readonly max: readonly number[];
  /** The axis along which a straight part runs. */
  readonly run?: number;
}

const CLEARANCE = 0.025; // m all round a part. It covers a damper's casing, and leaves room for the seal.
const TOUCH = 0.002; // m. What enters an element by less only lies against it.
const ON_FACE = 1e-6; // m. A face that lies on a side of a box counts as within it, however the two were rounded.

/** The openings that a building's air needs in the architect's walls, slabs, roofs, ceilings and panels. */
export function voidsOf({ source, air }: Building): Void[] {
  const hosts = new MeshIndex(source?.ifc?.elements.filter(({ kind }) => isPierceable(kind)) ?? []);
  const things = [
    ...air.parts.map((part) => ({ part, room: "body" in part ? turnedOf(part.body) : roomOf(part) })),
    ...air.transfers.map((part) => ({ part, room: { ...turnedOf(part.body), run: part.mount === "ceiling" ? 2 : 1 } })),
  ];
  return things.flatMap(({ part, room }) => {
    const { min, max } = boundsOf(boxOutline(boxOf(room)));
    const inner = grown(room, -TOUCH);
    return hosts.near(min[0], min[1], max[0], max[1]).flatMap(({ item: host, bounds }): Void[] => {
      if (bounds.min[2] >= inner.max[2] || bounds.max[2] <= inner.min[2]) return [];
      if (bounds.min[0] >= max[0] - TOUCH || bounds.max[0] <= min[0] + TOUCH) return [];
      if (bounds.min[1] >= max[1] - TOUCH || bounds.max[1] <= min[1] + TOUCH) return [];
      const shared = host.bodies.flatMap((body) => sharedPoints(inner, body));
      if (!shared.length) return [];
      const { run = 0 } = room;
      const low = Math.min(...shared.map((point) => point[run])) - TOUCH;
      const high = Math.max(...shared.map((point) => point[run])) + TOUCH;
      const cut = room.run === undefined
        ? room
        : { ...room, min: room.min.with(run, low), max: room.max.with(run, high) };
      const depth = room.run === undefined ? 0 : high - low;
      return [{ host, part: part.id, storey: part.storey, box: boxOf(grown(cut, CLEARANCE)), depth }];
    });
  });
}

function turnedOf({ centre, size, angle }: Box): Turned {
  const middle = lift(rotate2(flatten(centre), -angle), centre[2]);
  return { angle, min: middle.map((at, i) => at - size[i] / 2), max: middle.map((at, i) => at + size[i] / 2) };
}

function boxOf({ angle, min, max }: Turned): Box {
  const [x, y, z] = min.map((low, i) => (low + max[i]) / 2);
  return { centre: lift(rotate2([x, y], angle), z), size: [max[0] - min[0], max[1] - min[1], max[2] - min[2]], angle };
}

function grown(box: Turned, by: number): Turned {
  return { ...box, min: box.min.map((low) => low - by), max: box.max.map((high) => high + by) };
}

/** The box around a duct or a fitting, square to its first level port. */
function roomOf(part: AirPart): Turned {
  const { ports } = part;
  const level = ports.find(({ direction }) => Math.abs(direction[2]) < 0.5);
  const angle = angle2(flatten(level?.direction ?? ports[0].across));
  const axes: Vec3[] = [lift(heading2(angle), 0), lift(heading2(angle + Math.PI / 2), 0), [0, 0, 1]];
  const middle = "corner" in part ? part.corner : "centre" in part ? part.centre : undefined;
  const spans = axes.map((axis) =>
    ports.flatMap((port) => {
      const reach = faceReach(port, axis, part.wrap?.thickness);
      return (middle ? [port.at, middle] : [port.at]).flatMap((at) =>
        [-reach, reach].map((aside) => along3(at, axis, aside).reduce((sum, value, i) => sum + value * axis[i], 0))
      );
    })
  );
  const run = middle ? undefined : level ? 0 : 2;
  return { angle, min: spans.map((span) => Math.min(...span)), max: spans.map((span) => Math.max(...span)), run };
}

/** The corners of what a box and a closed mesh have in common, in the frame of the box. */
function sharedPoints({ angle, min, max }: Turned, body: IndexedMesh): Vec3[] {
  const [cos, sin] = heading2(angle);
  const points = facetsOf(body).flatMap((corners) => {
    let facet: Facet = corners.map(([x, y, z]) => [x * cos + y * sin, y * cos - x * sin, z]);
    for (let axis = 2; axis >= 0 && facet.length; axis--) {
      facet = clipFacet(clipFacet(facet, axis, max[axis] + ON_FACE, 1), axis, min[axis] - ON_FACE, -1);
    }
    return facet;
  });
  for (const x of [min[0], max[0]]) {
    for (const y of [min[1], max[1]]) {
      const hits = plumbHits(body, rotate2([x, y], angle));
      for (const z of [min[2], max[2]]) if (hits.filter((hit) => hit > z).length % 2) points.push([x, y, z]);
    }
  }
  return points;
}
