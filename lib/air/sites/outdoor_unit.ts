import { boxOutline } from "../../geometry/frame.ts";
import { depthInside } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, left2, type Vec2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import { cheapestFirst, flatMap, listOf } from "../../model/lists.ts";
import type { Obstacle } from "../../model/region.ts";
import type { Survey } from "../../systems/survey.ts";
import { boxAt } from "../terminals/place.ts";

const SIZE = { side: 0.75, height: 0.8, pad: 0.08, fan: 0.28 } as const; // m
const FROM_WALL = 0.3; // m
const FROM_DOOR = 1.5; // m
const STEP = 0.5; // m
const UNDER_WINDOW = 4; // m of refrigerant line that it is worth to keep its noise away from a window.
const IN_FRONT = 8; // m of refrigerant line that it is worth to keep it out of the front garden.

/** The outdoor half of a furnace's cooling: on the ground by the wall that is nearest to the coil, away from doors. */
export function outdoorUnitFor(survey: Survey, coil: Vec2): Obstacle | undefined {
  const { level, elevation, outline } = survey.building.storeys.find(({ kind }) => kind === "floor")!;
  const rooms = survey.spacesOn(level);
  const decks = survey.building.slabs.filter(({ kind, storey }) => kind === "deck" && storey === level);
  const builtOn = [outline, ...decks.map((deck) => deck.outline)];
  const openings = flatMap(rooms, (room) => survey.openingsOf(room)).filter(({ beyond }) => beyond === undefined);
  const isNear = (at: Vec2, windows: boolean, gap: number): boolean =>
    openings.some((each) => (each.kind === "window") === windows && distance2(each.at, at) < each.width / 2 + gap);
  const spots = flatMap(outline.outer, (from, i) => {
    const to = outline.outer[(i + 1) % outline.outer.length];
    const along = direction2(from, to);
    return listOf(Math.max(0, Math.floor((distance2(from, to) - SIZE.side) / STEP)), (k) => {
      const at = along2(
        along2(from, along, SIZE.side / 2 + (k + 0.5) * STEP),
        left2(along),
        -FROM_WALL - SIZE.side / 2,
      );
      return { at, along };
    });
  });
  const padAt = ({ at, along }: (typeof spots)[number]): ReturnType<typeof boxAt> =>
    boxAt(at, along, SIZE.side + 0.15, SIZE.side + 0.15, elevation, elevation + SIZE.pad);
  const frontDoor = flatMap(rooms.filter(({ use }) => use === "hall"), (hall) => survey.openingsOf(hall))
    .find(({ kind, beyond }) => kind === "door" && beyond === undefined);
  const costOf = ({ at, along }: (typeof spots)[number]): number =>
    distance2(at, coil) + (isNear(at, true, 0.7) ? UNDER_WINDOW : 0) +
    (frontDoor && dot2(left2(along), frontDoor.inward) > 0.7 ? IN_FRONT : 0);
  const spot = cheapestFirst(spots, costOf)
    .find((each) =>
      !isNear(each.at, false, FROM_DOOR) &&
      boxOutline(padAt(each)).every((corner) => builtOn.every((part) => depthInside(part, corner) < -0.1))
    );
  if (!spot) return undefined;
  const top = elevation + SIZE.pad + SIZE.height;
  const casing = boxAt(spot.at, spot.along, SIZE.side, SIZE.side, elevation + SIZE.pad, top);
  const parts = [
    { volume: { shape: "box", ...padAt(spot) }, material: "concrete" },
    { volume: { shape: "box", ...casing }, material: "casing" },
    {
      volume: { shape: "cylinder", from: lift(spot.at, top), to: lift(spot.at, top + 0.03), radius: SIZE.fan },
      material: "black",
    },
  ] as const;
  return { id: "outdoor-unit-1", storey: level, name: "Outdoor unit", kind: "outdoorUnit", connecting: false, parts };
}
