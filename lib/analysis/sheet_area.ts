import { distance3 } from "../geometry/vec3.ts";
import type { AirPart, Port } from "../model/air.ts";
import { sumOf } from "../model/lists.ts";
import { lengthThrough } from "./losses.ts";

/** The outside area of a duct or a fitting, in m². */
export function sheetAreaOf(part: AirPart): number {
  const girth = ({ section: { shape, width, height } }: Port): number =>
    shape === "round" ? Math.PI * width : 2 * (width + height);
  if (part.kind === "tee" || part.kind === "boot") {
    return sumOf(part.ports, (port) => girth(port) * distance3(port.at, part.centre));
  }
  const [near, far] = part.ports;
  return far ? (girth(near) + girth(far)) / 2 * lengthThrough(part, far) : 0;
}
