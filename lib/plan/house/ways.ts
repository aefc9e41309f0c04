import programs from "../../../data/house_programs.json" with { type: "json" };
import type { Vec2 } from "../../geometry/vec2.ts";
import type { Way } from "../../model/building.ts";
import { cheapest } from "../../model/lists.ts";
import type { Random } from "../../model/random.ts";
import { boxArea, pointOn, sharedSide } from "./boxes.ts";
import { doorwayBetween, type FloorLayout, type HouseRoom } from "./floor.ts";
import { drawKey } from "./program.ts";

/** A way between two rooms of a layout, by their indexes. */
export interface RoomLink {
  readonly from: number;
  readonly to: number;
  readonly kind: Way<number>["kind"];
  readonly near?: Vec2;
}

const RULES = new Map(
  programs.ways.flatMap((rule) => [[rule.between.join(), rule], [rule.between.toReversed().join(), rule]]),
);
const WIDE = 1.5; // m of shared wall that an archway between day rooms needs.
// m² that a room needs for each way after its first, so that walls are left for its furniture.
const AREA_A_WAY: Readonly<Record<string, number>> = {
  kitchen: 5,
  utility: 5,
  bathroom: 6.5,
  dining: 4,
  office: 9,
  living: 6,
};

/** The door of each room, and the further ways between neighbours that the table draws. */
export function drawLinks(layout: FloorLayout, isKitchenOpen: boolean, random: Random): RoomLink[] {
  const { rooms, frame, halls } = layout;
  const links: RoomLink[] = [];
  const spaceOf = (index: number): number => index < halls.length ? 0 : index;
  const linksOf = (index: number): RoomLink[] => links.filter(({ from, to }) => from === index || to === index);
  const link = (from: number, other: number): void => {
    const to = spaceOf(other);
    const pair = [rooms[from], rooms[to]];
    const kinds = RULES.get(pair.map(({ type }) => type.kind).join())?.kinds;
    let kind = kinds ? drawKey<RoomLink["kind"]>(kinds, random) : "door";
    const isKitchenWay = pair.some(({ type }) => type.use === "kitchen") && pair.some(isDayRoom);
    if (isKitchenWay) kind = !isKitchenOpen ? "door" : kind === "door" ? "archway" : kind;
    // A kitchen or a living room needs its other walls for its furniture.
    const hasOpenSide = (index: number): boolean =>
      rooms[index].type.use !== "dining" && linksOf(index).some((each) => each.kind === "open");
    if (kind === "open" && to > 0 && (hasOpenSide(from) || hasOpenSide(to))) kind = "archway";
    // A closet is used from before its door, so that belongs in the middle of its front.
    const front = rooms[from].type.use === "closet" && sharedSide(rooms[from].box, rooms[other].box);
    links.push({ from, to, kind, ...front && { near: pointOn(front.along, (front.from + front.to) / 2, front.at) } });
  };
  rooms.forEach(({ parent }, i) => parent >= 0 && link(i, parent));

  const garage = rooms.findIndex(({ type }) => type.use === "garage");
  const inner = garage < 0 ? undefined : garageDoorOf(layout, rooms[garage]);
  if (inner) link(garage, inner.index);

  const takesAnother = (index: number): boolean =>
    linksOf(index).length * (AREA_A_WAY[rooms[index].type.use] ?? 0) <= boxArea(rooms[index].box);
  for (let i = halls.length; i < rooms.length; i++) {
    for (let k = 0; k < i; k++) {
      const door = doorwayBetween(rooms[i].box, rooms[k].box, frame);
      const rule = door && RULES.get(`${rooms[i].type.kind},${rooms[k].type.kind}`);
      if (!rule || linksOf(i).some(({ from, to }) => from === spaceOf(k) || to === spaceOf(k))) continue;
      const isSure = rule.chance === 1 && door.to - door.from >= WIDE;
      if (isSure || (random.chance(rule.chance) && takesAnother(i) && takesAnother(k))) link(i, k);
    }
  }
  return links;
}

/** The room through which a garage is best reached from indoors, and the cost of that. */
export function garageDoorOf(
  { rooms, frame }: FloorLayout,
  garage: HouseRoom,
): { index: number; cost: number } | undefined {
  const doors = rooms.map(({ type, box }, index) => (
    {
      index,
      cost: doorwayBetween(garage.box, box, frame) ? garage.type.enteredFrom.get(type.kind) ?? Infinity : Infinity,
    }
  ));
  return cheapest(doors, ({ cost }) => cost);
}

/** Whether a room is a living or a dining room. */
export function isDayRoom({ type: { use } }: HouseRoom): boolean {
  return use === "living" || use === "dining";
}
