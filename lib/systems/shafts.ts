import { along2, direction2, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import type { Shaft, Space } from "../model/building.ts";
import type { Survey } from "./survey.ts";

const PAST_WALL = 0.3; // m from the inside of a shaft's front to a point that is surely in the room before it.

/** The point some metres before the middle of a shaft's front. A negative distance lies in the shaft, or behind it. */
export function beforeShaft({ front }: Shaft, distance: number = PAST_WALL): Vec2 {
  return along2(lerp2(...front, 0.5), left2(direction2(...front)), -distance);
}

/** The room that a shaft faces on a storey, or the one at another distance from its front. */
export function roomFacing(survey: Survey, level: number, shaft: Shaft, distance?: number): Space | undefined {
  return survey.spaceAt(level, beforeShaft(shaft, distance));
}

/** The thickness of the wall in front of a shaft: 0 where its risers stand free in a room. */
export function shaftWallOf(survey: Survey, shaft: Shaft): number {
  const top = survey.building.storeys.findLast(({ kind }) => kind === "floor")!;
  const inside = roomFacing(survey, top.level, shaft, -shaft.depth / 2);
  const before = roomFacing(survey, top.level, shaft);
  if (!inside || inside === before) return 0;
  return survey.wallsOf(inside).find(({ left, right }) => left === before?.id || right === before?.id)?.thickness ?? 0;
}
