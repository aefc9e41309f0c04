import type { Bounds2 } from "../geometry/polygon.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import { along3, cross3, type Vec3 } from "../geometry/vec3.ts";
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
  const first = part.ports[0], second = part.ports[1];
  switch (part.kind) {
    case "segment":
      return [envelope(first, second.at, part.wrap?.thickness ?? 0)];
    case "transition":
      return [envelope(first, second.at, 0), envelope(second, first.at, 0)];
    case "elbow":
      return [envelope(first, part.corner, ELBOW_BULGE), envelope(second, part.corner, ELBOW_BULGE)];
    case "tee":
    case "boot": {
      const lengths = armLengths(part), arms: Envelope[] = [];
      part.ports.forEach((port, i) =>
        lengths[i] > 0 && arms.push(envelope(port, along3(port.at, port.direction, -lengths[i]), 0))
      );
      return arms;
    }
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
  const width = section.width / 2 + margin, height = section.height / 2 + margin;
  const x = Math.abs(across[0]) * width + Math.abs(up[0]) * height;
  const y = Math.abs(across[1]) * width + Math.abs(up[1]) * height;
  const z = Math.abs(across[2]) * width + Math.abs(up[2]) * height;
  const min: Vec2 = [Math.min(at[0], to[0]) - x, Math.min(at[1], to[1]) - y];
  const max: Vec2 = [Math.max(at[0], to[0]) + x, Math.max(at[1], to[1]) + y];
  return {
    port,
    to,
    margin,
    bounds: { min, max },
    bottom: Math.min(at[2], to[2]) - z,
    top: Math.max(at[2], to[2]) + z,
  };
}
