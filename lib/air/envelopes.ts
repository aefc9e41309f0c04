import type { Bounds3 } from "../geometry/bounds3.ts";
import { type Bounds3Index, indexByBounds3 } from "../geometry/box_grid.ts";
import { along3, cross3, distance3, dot3, unit3, UP, type Vec3 } from "../geometry/vec3.ts";
import type { AirPart, Elbow, Port } from "../model/air.ts";
import { flatMap } from "../model/lists.ts";
import { armLengths, faceReach } from "../solids/duct_shapes.ts";

/** A straight bar that holds part of a duct: the face of `port`, grown by `margin`, swept to `to`. */
export interface Envelope {
  /** The id of its part. */
  readonly part: string;
  readonly port: Port;
  readonly to: Vec3;
  readonly margin: number;
  /** How far the part may reach on past `to`, as the outside of a bend does. */
  readonly beyond: number;
  readonly bounds: Bounds3;
}

/** Finished parts, with their envelopes by place. */
export interface PartEnvelopes {
  readonly parts: readonly AirPart[];
  readonly envelopes: readonly Envelope[];
  readonly envelopesIn: Bounds3Index<Envelope>;
}

const CASING = 0.015; // m by which a module stands proud of its duct.
const EAST: Vec3 = [1, 0, 0];
const NORTH: Vec3 = [0, 1, 0];
const UPRIGHT = 0.99; // The cosine of 8°.

/** Indexes finished parts, for their hangers and holes. */
export function ductworkOf(parts: readonly AirPart[]): PartEnvelopes {
  const envelopes = flatMap(parts, envelopesOf);
  return { parts, envelopes, envelopesIn: indexByBounds3(envelopes, ({ bounds }) => bounds) };
}

/** Bars that together hold a duct or a fitting. Vents, movers and flexible ducts have none. */
export function envelopesOf(part: AirPart): Envelope[] {
  const { id, ports } = part;
  const first = ports[0];
  const second = ports[1];
  const wrap = part.wrap?.thickness ?? 0;
  switch (part.kind) {
    case "segment":
      return [envelope(id, first, second.at, wrap)];
    case "transition":
      return [envelope(id, first, second.at, wrap), envelope(id, second, first.at, wrap)];
    case "elbow": {
      const bulge = bulgeOf(part) + wrap;
      const beyond = faceReach(first, second.direction, wrap);
      return [envelope(id, first, part.corner, bulge, beyond), envelope(id, second, part.corner, bulge, beyond)];
    }
    case "tee":
    case "boot": {
      const lengths = armLengths(part);
      const arms: Envelope[] = [];
      for (let i = 0; i < ports.length; i++) {
        if (lengths[i] > 0) {
          arms.push(envelope(id, ports[i], along3(ports[i].at, ports[i].direction, -lengths[i]), wrap, wrap));
        }
      }
      return arms;
    }
    case "fireDamper":
    case "balancingDamper":
    case "filter":
    case "silencer":
    case "vavBox":
    case "coil":
    case "pump":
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
  const width = port.section.width / 2 + margin + extra;
  const height = port.section.height / 2 + margin + extra;
  const left = along3(at, port.across, -width);
  const right = along3(at, port.across, width);
  return [along3(left, up, -height), along3(right, up, -height), along3(right, up, height), along3(left, up, height)];
}

// How far a rounded throat cuts inside the square corner.
function bulgeOf({ ports, corner, wrap }: Elbow): number {
  const first = ports[0];
  const onward = ports[1].direction;
  const cos = -dot3(first.direction, onward);
  const half = faceReach(first, unit3(along3(onward, first.direction, cos)));
  const throat = distance3(first.at, corner) * Math.sqrt((1 + cos) / (1 - cos)) - half - (wrap?.thickness ?? 0);
  return Math.max(0, throat * (1 - Math.sqrt((1 + cos) / 2)));
}

function envelope(part: string, port: Port, to: Vec3, margin: number, beyond = 0): Envelope {
  const { at } = port;
  const x = faceReach(port, EAST, margin);
  const y = faceReach(port, NORTH, margin);
  const z = faceReach(port, UP, margin);
  const bounds: Bounds3 = {
    min: [Math.min(at[0], to[0]) - x, Math.min(at[1], to[1]) - y, Math.min(at[2], to[2]) - z],
    max: [Math.max(at[0], to[0]) + x, Math.max(at[1], to[1]) + y, Math.max(at[2], to[2]) + z],
  };
  return { part, port, to, margin, beyond, bounds };
}
