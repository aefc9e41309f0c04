import type { Bounds2 } from "../../geometry/polygon.ts";
import { cheapest, flatMap } from "../../model/lists.ts";
import { boxOn, type BoxSide, lengthOn, overlaps, RIM, SAME, sharedSide, sideOf } from "./boxes.ts";
import { DOORWAY, doorwayBetween, type FloorLayout, type HouseRoom, measureBox } from "./floor.ts";
import { type HouseRoomType, typeOf } from "./program.ts";

const WARDROBE: HouseRoomType = { ...typeOf("cupboard"), name: "Fitted wardrobe" };
// m between centrelines: 0.63 m deep inside, and a door's width or more.
const SIZE = { depth: 0.75, leastLength: 1.3, mostLength: 2.6 };
const BEDROOM_LEFT = { width: 2.6, area: 8.5, forEachDoor: 3.5 }; // m and m² that a bedroom keeps clear of it.
const DOOR_NOOK = DOORWAY + 0.15; // m beside it, for the bedroom's door.

/** Builds a wardrobe into each bedroom that has none and has room for one, along the wall beside its door. */
export function withWardrobes(start: FloorLayout): FloorLayout {
  let layout = start;
  start.rooms.forEach((room, parent) => {
    const own = layout.rooms.filter((other) => other.parent === parent);
    if (room.type.use !== "bedroom" || own.some(({ type }) => type.use === "closet")) return;
    const door = doorwayBetween(room.box, layout.rooms[room.parent].box, layout.frame);
    const box = door &&
      cheapest(placesBeside(room, door), (place) => leavesRoom(layout, room, own, place) ? 0 : Infinity);
    if (!box) return;
    layout = {
      ...layout,
      frame: { ...layout.frame, notches: [...layout.frame.notches, box] },
      rooms: [...layout.rooms, { type: WARDROBE, box, alcoves: [], facades: [], parent }],
    };
  });
  return layout;
}

/** In the corners of the wall that has the door, and then in those of the other inside walls. */
function placesBeside({ box, facades }: HouseRoom, door: BoxSide): Bounds2[] {
  const walls = [sideOf(box, door.along, door.out), ...[-1, 1].map((out) => sideOf(box, door.along ? 0 : 1, out))];
  const inside = walls.filter((wall) =>
    !facades.some((facade) => facade.along === wall.along && facade.out === wall.out && lengthOn(box, facade) > SAME)
  );
  return flatMap(inside, ({ along, at, from, to, out }) => {
    const length = Math.min(SIZE.mostLength, to - from - DOOR_NOOK);
    const depth = at - out * SIZE.depth;
    if (length < SIZE.leastLength + RIM) return [];
    return [boxOn(along, from, from + length, at, depth), boxOn(along, to - length, to, at, depth)];
  });
}

function leavesRoom(
  { frame, rooms }: FloorLayout,
  room: HouseRoom,
  own: readonly HouseRoom[],
  place: Bounds2,
): boolean {
  const grown = {
    min: [place.min[0] - DOORWAY, place.min[1] - DOORWAY],
    max: [place.max[0] + DOORWAY, place.max[1] + DOORWAY],
  } as const;
  if (frame.notches.some((notch) => overlaps(notch, room.box) && overlaps(notch, grown))) return false;
  if (room.alcoves.some((alcove) => sharedSide(alcove, place))) return false;
  const notches = [...frame.notches, place];
  const { width, length } = measureBox(room.box, room.facades, notches);
  return width >= BEDROOM_LEFT.width && width * length >= BEDROOM_LEFT.area + BEDROOM_LEFT.forEachDoor * own.length &&
    [rooms[room.parent], ...own].every(({ box }) => doorwayBetween(room.box, box, { ...frame, notches }));
}
