import { along3, cross3, type Vec3 } from "../geometry/vec3.ts";
import type { AirPart, Port } from "../model/air.ts";
import { flatMap } from "../model/lists.ts";
import { armLengths } from "../solids/duct_shapes.ts";
import { type Extent, type ExtentIndex, indexByExtent } from "./extents.ts";

/** A straight bar that holds part of a duct: the face of `port`, grown by `margin`, swept to `to`. */
export interface Envelope {
  /** The id of its part. */
  readonly part: string;
  readonly port: Port;
  readonly to: Vec3;
  readonly margin: number;
  readonly extent: Extent;
}

/** Finished parts, with their envelopes by place. */
export interface Ductwork {
  readonly parts: readonly AirPart[];
  readonly envelopesIn: ExtentIndex<Envelope>;
}

const CASING = 0.015; // m by which a module stands proud of its duct.
const ELBOW_BULGE = 0.03; // m by which a rounded throat cuts inside the square corner.
const UPRIGHT = 0.99; // The cosine of 8°.

/** Indexes finished parts, for their hangers and holes. */
export function ductworkOf(parts: readonly AirPart[]): Ductwork {
  return { parts, envelopesIn: indexByExtent(flatMap(parts, envelopesOf)) };
}

/** Bars that together hold a duct or a fitting. Vents, movers and flexible ducts have none. */
export function envelopesOf(part: AirPart): Envelope[] {
  const { id, ports } = part, first = ports[0], second = ports[1];
  switch (part.kind) {
    case "segment":
      return [envelope(id, first, second.at, part.wrap?.thickness ?? 0)];
    case "transition":
      return [envelope(id, first, second.at, 0), envelope(id, second, first.at, 0)];
    case "elbow":
      return [envelope(id, first, part.corner, ELBOW_BULGE), envelope(id, second, part.corner, ELBOW_BULGE)];
    case "tee":
    case "boot": {
      const lengths = armLengths(part), arms: Envelope[] = [];
      for (let i = 0; i < ports.length; i++) {
        if (lengths[i] > 0) arms.push(envelope(id, ports[i], along3(ports[i].at, ports[i].direction, -lengths[i]), 0));
      }
      return arms;
    }
    case "fireDamper":
    case "balancingDamper":
    case "filter":
    case "silencer":
      return [envelope(id, first, second.at, CASING)];
    default:
      return [];
  }
}

/** Whether a direction is up or down. */
export function isUpright(direction: Vec3): boolean {
  return Math.abs(direction[2]) > UPRIGHT;
}

/** The four corners of an envelope's face, moved to `at` and grown by `extra`. */
export function cornersOf({ port, margin }: Envelope, at: Vec3, extra = 0): Vec3[] {
  const up = cross3(port.direction, port.across);
  const width = port.section.width / 2 + margin + extra, height = port.section.height / 2 + margin + extra;
  const left = along3(at, port.across, -width), right = along3(at, port.across, width);
  return [along3(left, up, -height), along3(right, up, -height), along3(right, up, height), along3(left, up, height)];
}

function envelope(part: string, port: Port, to: Vec3, margin: number): Envelope {
  const { at, across, section } = port, up = cross3(port.direction, across);
  const width = section.width / 2 + margin, height = section.height / 2 + margin;
  const x = Math.abs(across[0]) * width + Math.abs(up[0]) * height;
  const y = Math.abs(across[1]) * width + Math.abs(up[1]) * height;
  const z = Math.abs(across[2]) * width + Math.abs(up[2]) * height;
  const extent: Extent = [
    Math.min(at[0], to[0]) - x,
    Math.min(at[1], to[1]) - y,
    Math.min(at[2], to[2]) - z,
    Math.max(at[0], to[0]) + x,
    Math.max(at[1], to[1]) + y,
    Math.max(at[2], to[2]) + z,
  ];
  return { part, port, to, margin, extent };
}
