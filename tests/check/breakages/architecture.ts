import { boundsOf, polygonOf, rectangle } from "../../../lib/geometry/polygon.ts";
import { lerp2 } from "../../../lib/geometry/vec2.ts";
import { flatten, lift } from "../../../lib/geometry/vec3.ts";
import { type Breakage, breakage } from "./breakage.ts";
import {
  addCrate,
  addPost,
  before,
  centreOf,
  doorOf,
  edit,
  middleOfOpening,
  roomOf,
  wallIn,
  wallOf,
  windowOf,
} from "./edits.ts";

/** Broken rooms, ways, stairs and furniture. */
export const ARCHITECTURE_BREAKAGES: readonly Breakage[] = [
  breakage("missing-wall", "an outside wall of half its height", (b) => {
    b.walls.find(({ kind, storey }) => kind === "outside" && storey === 0)!.height /= 2;
    return [b.storeys.find(({ level }) => level === 0)!.id];
  }),
  breakage("missing-slab", "a ground slab a metre too low", (b) => {
    b.slabs.find(({ kind }) => kind === "ground")!.top -= 1;
    return [roomOf(b, "living").id];
  }),
  breakage("unreachable-room", "doors that lead to no outdoors", (b) => (wallIn(b), [roomOf(b, "living").id])),
  breakage("room-without-window", "windows that face no outdoors", (b) => (wallIn(b), [roomOf(b, "living").id])),
  breakage("undersized-room", "a bathroom that is called a garage", (b) => {
    const room = roomOf(b, "bathroom");
    room.use = "garage";
    return [room.id];
  }),
  breakage("missing-fitting", "a kitchen without its cooker", (b) => {
    b.furniture = b.furniture.filter(({ kind }) => kind !== "cooker");
    return [roomOf(b, "kitchen").id];
  }),
  breakage("bad-access", "an archway into a bathroom", (b) => {
    const door = doorOf(b, roomOf(b, "bathroom").id);
    door.kind = "archway";
    return [roomOf(b, "bathroom").id, door.id];
  }),
  breakage("misshapen-element", "a post at no place", (b) => [addPost(b, [NaN, 1, 1])]),
  breakage(
    "misshapen-element",
    "a wall with a lost corner",
    ({ walls: [wall] }) => (wall.outline[1][0] = NaN, [wall.id]),
  ),
  breakage("unreachable-room", "a room without a door", (b) => {
    const room = roomOf(b, "bathroom").id;
    b.openings = b.openings.filter((o) => ![wallOf(b, o).left, wallOf(b, o).right].includes(room));
    return [room];
  }),
  breakage("unreachable-room", "a door 0.5 m wide", (b) => {
    doorOf(b, roomOf(b, "bathroom").id).width = 0.5;
    return [roomOf(b, "bathroom").id];
  }),
  breakage("unreachable-room", "a crate behind a door", (b) => {
    const room = roomOf(b, "bathroom").id, door = doorOf(b, room);
    addCrate(b, room, before(b, door, wallOf(b, door).left === room ? "left" : "right", 0.35).at, [0.6, 0.6, 1]);
    return [room];
  }),
  breakage("unreachable-room", "a house without an outside door", (b) => {
    b.openings = b.openings.filter((o) => wallOf(b, o).kind !== "outside" || o.kind === "window");
    return [roomOf(b, "living").id];
  }),
  breakage("blocked-path", "a screen right across a bedroom", (b) => {
    const room = roomOf(b, "bedroom"), door = doorOf(b, room.id);
    const { at, wall } = before(b, door, wallOf(b, door).left === room.id ? "left" : "right", 0.7);
    addCrate(b, room.id, at, [20, 0.1, 1], Math.atan2(wall.to[1] - wall.from[1], wall.to[0] - wall.from[0]));
    return [room.id];
  }),
  breakage("blocked-path", "a box in a service clearance", (b) => {
    return [addCrate(b, roomOf(b, "attic").id, flatten(b.air.clearances[0].centre), [0.3, 0.3, 0.4]), "clearance-1"];
  }),
  breakage("overlapping-spaces", "a room moved into its neighbours", (b) => {
    const room = roomOf(b, "bathroom"),
      hall = b.spaces.find(({ use, storey }) => use === "bedroom" && storey === room.storey);
    const [x, y] = centreOf(hall ?? roomOf(b, "living"));
    room.outline = edit(polygonOf(rectangle([x - 0.5, y - 0.5], [x + 0.5, y + 0.5])));
    return [room.id];
  }),
  breakage("unusable-room", "a bedroom 2 m wide", (b) => {
    const room = roomOf(b, "bedroom"), { min, max } = boundsOf(room.outline.outer);
    room.outline = edit(polygonOf(rectangle(min, [min[0] + 2, max[1]])));
    return [room.id];
  }),
  breakage("room-without-window", "a bedroom without a window", (b) => {
    b.openings = b.openings.filter((o) => o.kind !== "window" || wallOf(b, o).left !== roomOf(b, "bedroom").id);
    return [roomOf(b, "bedroom").id];
  }),
  ...(["attic", "apartments"] as const).map((of) =>
    breakage("incomplete-dwelling", `a home without a kitchen (${of})`, (b) => {
      roomOf(b, "kitchen").use = "storage";
      return [];
    }, of)
  ),
  breakage("bad-opening", "a window past the end of its wall", (b) => {
    windowOf(b).offset = 0;
    return [windowOf(b).id];
  }),
  breakage("bad-stair", "steep risers", (b) => {
    for (const flight of b.stairs[0].flights) {
      flight.riserHeight *= flight.risers / (flight.risers - 3);
      flight.risers -= 3;
    }
    return [b.stairs[0].id];
  }),
  breakage("bad-stair", "a stair that ends a step short", (b) => {
    b.stairs[0].flights.at(-1)!.risers--;
    return [b.stairs[0].id];
  }),
  breakage("bad-stair", "a missing landing", (b) => {
    b.stairs[0].landings = [];
    return [b.stairs[0].id];
  }, "office"),
  breakage("stair-headroom", "a slab without a stairwell", (b) => {
    const slab = b.slabs.find(({ kind, storey }) => kind === "floor" && storey === 1)!;
    slab.outline = b.storeys.find(({ level }) => level === 1)!.outline;
    return [b.stairs[0].id, slab.id];
  }),
  breakage("missing-stair", "a house without its stair", (b) => {
    b.stairs = [];
    return [];
  }),
  breakage("missing-second-stair", "three storeys of offices with one stair", (b) => {
    b.stairs = [...Map.groupBy(b.stairs, ({ storey }) => storey).values()].map(([first]) => first);
    return [b.storeys.find(({ level }) => level === 2)!.id];
  }, "office"),
  breakage("column-in-the-way", "a column in a doorway", (b) => {
    const door = doorOf(b, roomOf(b, "office").id);
    return [addPost(b, middleOfOpening(b, door), "column", wallOf(b, door).storey), door.id];
  }, "office"),
  breakage("column-in-the-way", "a column in a corridor", (b) => {
    const { corridors: [[from, to]], elevation } = b.storeys.find(({ level }) => level === 1)!;
    return [addPost(b, lift(lerp2(from, to, 0.5), elevation + 0.5), "column", 1)];
  }, "office"),
  breakage("furniture-outside-room", "a crate 20 mm into a wall", (b) => {
    const { space, at } = before(b, windowOf(b), "left", 0.18);
    return [addCrate(b, space, at, [0.4, 0.4, 0.4]), space];
  }),
  breakage("furniture-overlap", "a crate in a bed", (b) => {
    const bed = b.furniture.find(({ kind }) => /bed$/i.test(kind))!;
    return [addCrate(b, bed.space, bed.at, [0.4, 0.4, 0.6]), bed.id];
  }),
  breakage("blocked-door", "a crate in a door's swing", (b) => {
    const door = doorOf(b, roomOf(b, "bedroom").id), { space, at } = before(b, door, door.swing!.into, 0.5);
    return [addCrate(b, space, at, [0.1, 0.1, 0.2]), door.id];
  }),
  breakage("covered-window", "a wardrobe at a window", (b) => {
    const { space, at } = before(b, windowOf(b), "left", 0.3);
    return [addCrate(b, space, at, [0.5, 0.5, 2]), windowOf(b).id];
  }),
];
