import { type Bounds2, boundsOf } from "../geometry/polygon.ts";
import { along3, cross3, flatten, type Vec3 } from "../geometry/vec3.ts";
import { type AirPart, isMover, isVent, type Port } from "../model/air.ts";
import { armLengths } from "../solids/duct_shapes.ts";

/** A straight bar that holds part of a duct: the face of `port`, grown by `margin`, swept to `to`. */
export interface Envelope {
  readonly port: Port;
  readonly to: Vec3;
  readonly margin: number;
  /** Of the whole bar, in plan. */
  readonly bounds: Bounds2;
  readonly bottom: number;
  readonly top: number;
}

const CASING = 0.015; // m by which a module stands proud of its duct.
const ELBOW_BULGE = 0.03; // m by which a rounded throat cuts inside the square corner.

/** Bars that together hold a duct or a fitting. Vents, movers and flexible ducts have none. */
export function envelopesOf(part: AirPart): Envelope[] {
  if (isVent(part) || isMover(part) || part.kind === "flexible") return [];
  const [first, second] = part.ports;
  switch (part.kind) {
    case "segment":
      return [envelope(first, second.at, part.wrap?.thickness ?? 0)];
    case "transition":
      return [envelope(first, second.at, 0), envelope(second, first.at, 0)];
    case "elbow":
      return part.ports.map((port) => envelope(port, part.corner, ELBOW_BULGE));
    case "tee":
    case "boot":
      return armLengths(part).flatMap((length, i) => {
        const port = part.ports[i];
        return length > 0 ? envelope(port, along3(port.at, port.direction, -length), 0) : [];
      });
    default:
      return [envelope(first, second.at, CASING)];
  }
}

/** Whether a part is a straight duct or a transition that runs up or down. */
export function isUpright({ kind, ports }: AirPart): boolean {
  return (kind === "segment" || kind === "transition") && Math.abs(ports[0].direction[2]) > 0.99;
}

/** The four corners of an envelope's face, moved to `at` and grown by `extra`. */
export function cornersOf({ port, margin }: Pick<Envelope, "port" | "margin">, at: Vec3, extra = 0): Vec3[] {
  const up = cross3(port.direction, port.across);
  const width = port.section.width / 2 + margin + extra, height = port.section.height / 2 + margin + extra;
  const left = along3(at, port.across, -width), right = along3(at, port.across, width);
  return [along3(left, up, -height), along3(right, up, -height), along3(right, up, height), along3(left, up, height)];
}

function envelope(port: Port, to: Vec3, margin: number): Envelope {
  const { at, across, section } = port, up = cross3(port.direction, across);
  const reach = (axis: number): number =>
    Math.abs(across[axis]) * (section.width / 2 + margin) + Math.abs(up[axis]) * (section.height / 2 + margin);
  const { min, max } = boundsOf([flatten(at), flatten(to)]), x = reach(0), y = reach(1), z = reach(2);
  const bounds: Bounds2 = { min: [min[0] - x, min[1] - y], max: [max[0] + x, max[1] + y] };
  return { port, to, margin, bounds, bottom: Math.min(at[2], to[2]) - z, top: Math.max(at[2], to[2]) + z };
}
