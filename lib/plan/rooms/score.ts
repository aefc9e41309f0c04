import weights from "../../../data/room_weights.json" with { type: "json" };
import type { RoomMeasures } from "./measure.ts";

/** One row of a table of room sizes, in metres and m² between the faces of the walls. */
export interface RoomSize {
  /** The least area of the largest rectangle in the room. With less, its furniture does not fit. */
  readonly leastArea: number;
  /** The area to aim at. */
  readonly area: number;
  /** The area past which the room looks too large for its use. */
  readonly mostArea: number;
  /** The least width at which its furniture fits. */
  readonly leastWidth: number;
  /** The width to aim at or pass. */
  readonly width: number;
  /** The most length over width that costs nothing. */
  readonly proportion: number;
  /** The cost of having no wall for a window. From `NEEDS_DAYLIGHT` up, the room cannot do without. */
  readonly daylight: number;
}

/** The `daylight` of a room that must have a window. */
export const NEEDS_DAYLIGHT = 100;

/** How badly a room suits a size: 0 is ideal, 1 is a flaw that one would notice, and `Infinity` will not do. */
export function misfit({ floorArea, width, length, facade }: RoomMeasures, size: RoomSize): number {
  const dark = facade < size.leastWidth ? size.daylight : 0;
  if (width < size.leastWidth || width * length < size.leastArea || dark >= NEEDS_DAYLIGHT) return Infinity;
  const offArea = Math.log(floorArea / size.area);
  const oversize = floorArea > size.mostArea ? Math.log(floorArea / size.mostArea) : 0;
  const tooLong = Math.max(0, length / width / size.proportion - 1);
  const tooNarrow = Math.max(0, size.width - width);
  const ragged = 1 - width * length / floorArea;
  return weights.offAreaSquared * offArea * offArea + weights.oversize * oversize + weights.tooLong * tooLong +
    weights.tooNarrowPerMetre * tooNarrow + (weights.ragged + weights.raggedSquared * ragged) * ragged + dark;
}

/** The size of a room with `scale` times the area. What its furniture needs stays the same. */
export function scaledSize(size: RoomSize, scale: number): RoomSize {
  return {
    ...size,
    area: scale * size.area,
    mostArea: scale * size.mostArea,
    width: size.width * Math.sqrt(Math.sqrt(scale)),
  };
}
