import type { FaultKind } from "../../lib/check/faults.ts";
import { generate } from "../../lib/generate/generate.ts";
import { boundsOf, polygonOf, rectangle } from "../../lib/geometry/polygon.ts";
import { along2, direction2, left2, lerp2, type Vec2 } from "../../lib/geometry/vec2.ts";
import { add3, along3, distance3, flatten, lerp3, lift, UP, type Vec3 } from "../../lib/geometry/vec3.ts";
import type { AirPart, DuctSegment, Section, Vent } from "../../lib/model/air.ts";
import type { Building } from "../../lib/model/building.ts";
import type { Opening } from "../../lib/model/fabric.ts";

type Editable<T> = T extends (...args: never[]) => unknown ? T : { -readonly [K in keyof T]: Editable<T[K]> };

/** A copy of a building that a test may change. */
export type Draft = Editable<Building>;

/** Sound buildings to break. */
export const SOUND = {
  attic: generate({ type: "house", seed: 2, storeys: 2, air: { plant: "attic", shape: "rectangular" } }),
  crawlspace: generate({ type: "house", seed: 4, storeys: 1, air: { plant: "crawlspace", shape: "round" } }),
  office: generate({ type: "office", seed: 1, storeys: 3, footprint: { outer: [[0, 0], [30, 0], [30, 14], [0, 14]] } }),
  apartments: generate({
    type: "apartments",
    seed: 1,
    storeys: 2,
    footprint: { outer: [[0, 0], [28, 0], [28, 14], [0, 14]] },
  }),
};

/** One way to break a building. `apply` gives the ids that a fault of the kind must name. */
export interface Breakage {
  readonly name: string;
  readonly kind: FaultKind;
  readonly of: keyof typeof SOUND;
  /** Whether some vent loses its air. */
  readonly unconnects: boolean;
  apply(building: Draft): string[];
}

export const draftOf = (building: Building): Draft => JSON.parse(JSON.stringify(building));

const lengthOf = ({ ports }: AirPart) => distance3(ports[0].at, ports[1].at);
const middleOf = ({ ports }: AirPart) => lerp3(ports[0].at, ports[1].at, 0.5);
const edit = <T>(value: T) => value as Editable<T>;
const floorOf = (b: Draft, level: number) => b.storeys.find((storey) => storey.level === level)!.elevation;
const roomOf = (b: Draft, use: string) => b.spaces.find((space) => space.use === use)!;
const wallOf = (b: Draft, opening: Opening) => b.walls.find(({ id }) => id === opening.wall)!;

/** The longest level supply duct. */
export function longDuct(b: Draft): Editable<DuctSegment> {
  const level = b.air.parts.filter((p) => p.kind === "segment" && p.system === "supply" && !p.ports[0].direction[2]);
  return level.reduce((best, part) => lengthOf(part) > lengthOf(best) + 1e-6 ? part : best) as Editable<DuctSegment>;
}

function centreOf(room: Draft["spaces"][number]): Vec2 {
  const { min, max } = boundsOf(room.outline.outer);
  return lerp2(min, max, 0.5);
}

/** Adds an upright post, a metre high, about a point. */
export function addPost(b: Draft, at: Vec3, kind: "post" | "column" = "post", storey = 0): string {
  const from = along3(at, UP, -0.5), to = along3(at, UP, 0.5);
  b.members.push(edit({ id: "added", storey, kind, from, to, width: 0.1, depth: 0.1, material: "timber" }));
  return "added";
}

/** Adds a duct that is joined to nothing, along x or upright. */
function addDuct(b: Draft, at: Vec3, storey = 0, upright = false, length = 0.2): string {
  const section: Section = { shape: "round", width: 0.1, height: 0.1 }, axis: Vec3 = upright ? UP : [1, 0, 0];
  const ports = [-1, 1].map((sign) => ({
    at: along3(at, axis, sign * length / 2),
    direction: along3([0, 0, 0], axis, sign),
    across: [0, 1, 0] as Vec3,
    section,
    air: sign < 0 ? "in" as const : "out" as const,
    flow: 0.01,
  }));
  b.air.parts.push(
    edit({ id: "added", kind: "segment", storey, network: b.air.networks[0].id, system: "supply", ports }),
  );
  return "added";
}

/** Adds a plain box as a piece of furniture. */
function addCrate(b: Draft, space: string, at: Vec2, size: Vec3, angle = 0): string {
  const parts = [{ shape: "box" as const, centre: [0, 0, size[2] / 2] as Vec3, size, material: "wood" }];
  b.furnitureTypes.crate = edit({ name: "Crate", category: "furniture", size, parts, mass: 1, heatGain: 0 });
  const { storey } = b.spaces.find(({ id }) => id === space)!;
  b.furniture.push(edit({ id: "added", storey, space, kind: "crate", at, angle }));
  return "added";
}

/** A point some way in front of an opening, on one side of its wall. */
function before(b: Draft, opening: Opening, side: "left" | "right", distance: number) {
  const wall = wallOf(b, opening), along = direction2(wall.from, wall.to);
  const out = (wall.thickness / 2 + distance) * (side === "left" ? 1 : -1);
  return { space: wall[side]!, at: along2(along2(wall.from, along, opening.offset), left2(along), out), wall };
}

function doorOf(b: Draft, room: string) {
  return b.openings.find((o) => o.kind === "door" && [wallOf(b, o).left, wallOf(b, o).right].includes(room))!;
}

const windowOf = (b: Draft) => b.openings.find((o) => o.kind === "window" && o.sill + o.height > 1.8)!;

function middleOfOpening(b: Draft, opening: Opening): Vec3 {
  const wall = wallOf(b, opening);
  return lift(before(b, opening, "left", -wall.thickness / 2).at, wall.base + opening.sill + opening.height / 2);
}

function overStair(b: Draft, height: number): Vec3 {
  const { start, direction, going, riserHeight } = b.stairs[0].flights[0];
  return lift(along2(flatten(start), direction, 2.5 * going), start[2] + 3 * riserHeight + height);
}

function removeVents(b: Draft, which: (vent: Vent) => boolean): void {
  b.air.parts = b.air.parts.filter((part) => part.kind !== "vent" || !which(part));
}

function breakage(
  kind: FaultKind,
  name: string,
  apply: Breakage["apply"],
  of: Breakage["of"] = "attic",
  unconnects = false,
): Breakage {
  return { kind, name, apply, of, unconnects };
}

/** Changes the longest supply duct, so that the vents behind it lose their air. */
function duct(
  kind: FaultKind,
  name: string,
  change: (part: Editable<DuctSegment>, b: Draft) => unknown,
  of: Breakage["of"] = "attic",
) {
  const apply = (b: Draft) => {
    const part = longDuct(b);
    change(part, b);
    return [part.id];
  };
  return breakage(kind, name, apply, of, true);
}

const stray = (name: string, place: (b: Draft) => [at: Vec3, id: string], of: Breakage["of"] = "attic") =>
  breakage("clash", `a duct in ${name}`, (b) => [addDuct(b, place(b)[0]), place(b)[1]], of);

/** Adds a small fan that is joined to nothing. */
function addFan(b: Draft, centre: Vec3): string {
  const body = { centre, size: [0.2, 0.2, 0.2], angle: 0 }, network = b.air.networks[0].id;
  b.air.parts.push({ id: "added", kind: "fan", storey: 0, network, system: "exhaust", ports: [], body } as never);
  return "added";
}

/** Makes the outside walls of the ground floor partitions, with nothing behind them. */
function wallIn(b: Draft): void {
  for (const wall of b.walls) if (wall.storey === 0 && wall.kind === "outside") wall.kind = "partition";
}

export const BREAKAGES: readonly Breakage[] = [
  breakage("headroom", "a fan at head height", (b) => [addFan(b, lift(centreOf(roomOf(b, "living")), 1.8))]),
  breakage("headroom", "a fan on a stair", (b) => [addFan(b, overStair(b, 0.5))]),
  breakage("unreachable-room", "doors that lead to no outdoors", (b) => (wallIn(b), [roomOf(b, "living").id])),
  breakage("room-without-window", "windows that face no outdoors", (b) => (wallIn(b), [roomOf(b, "living").id])),
  breakage("misshapen-element", "a post at no place", (b) => [addPost(b, [NaN, 1, 1])]),
  breakage(
    "misshapen-element",
    "a wall with a lost corner",
    ({ walls: [wall] }) => (wall.outline[1][0] = NaN, [wall.id]),
  ),
  breakage(
    "misshapen-part",
    "a hanger of no span",
    ({ air: { hangers: [hanger] } }) => (hanger.span = NaN, [hanger.id]),
  ),
  duct("gap", "a duct cut 20 mm short", ({ ports: [, end] }) => end.at = edit(along3(end.at, end.direction, -0.02))),
  duct("reversed-port", "a reversed port", ({ ports: [, end] }) => end.air = "in"),
  duct("clash", "a duct through a post", (part, b) => addPost(b, middleOf(part))),
  duct("clash", "a round duct through a post", (part, b) => addPost(b, middleOf(part)), "crawlspace"),
  duct("clash", "a duct through a duct", (part, b) => addDuct(b, middleOf(part), part.storey, true, 0.6)),
  duct("size-mismatch", "a duct of another size", ({ ports }) => ports.forEach((port) => port.section.width -= 0.02)),
  duct("mixed-systems", "a return duct in a supply run", (part) => part.system = "return"),
  duct("misshapen-part", "a port that is not a number", ({ ports }) => ports[1].at[0] = NaN),
  duct("misshapen-part", "a duct whose ends are out of line", ({ ports }) => ports[1].at[2] += 0.05),
  duct("open-end", "a joint that one side does not name", ({ ports }) => delete ports[0].joins),
  duct("clash", "a wrap that reaches a post", (part, b) => {
    const [{ across, section }] = part.ports;
    part.wrap = { thickness: 0.05, stretches: [[0, lengthOf(part)]] };
    addPost(b, along3(middleOf(part), across, section.width / 2 + 0.07));
  }),
  breakage(
    "direction-mismatch",
    "a vent whose port faces away",
    (b) => {
      const vent = b.air.parts.find(({ kind }) => kind === "vent")!;
      vent.ports[0].direction = edit(along3([0, 0, 0], vent.ports[0].direction, -1));
      return [vent.id];
    },
    "attic",
    true,
  ),
  breakage(
    "misshapen-part",
    "a vent moved off its port",
    (b) => {
      const vent = b.air.parts.find((part) => part.kind === "vent")!;
      vent.body.centre = edit(along3(vent.body.centre, vent.ports[0].direction, -0.03));
      return [vent.id];
    },
    "attic",
    true,
  ),
  breakage(
    "open-end",
    "a missing duct",
    (b) => {
      const part = longDuct(b);
      b.air.parts = b.air.parts.filter((other) => other !== part);
      return [part.ports[0].joins!];
    },
    "attic",
    true,
  ),
  breakage(
    "unconnected-vent",
    "a missing furnace",
    (b) => {
      b.air.parts = b.air.parts.filter(({ kind }) => kind !== "furnace");
      return [b.air.parts.find((part) => part.kind === "vent" && part.system === "supply")!.id];
    },
    "attic",
    true,
  ),
  ...(["wall", "plate"] as const).flatMap((kind) => [
    breakage(
      "clash",
      `a ${kind} without its hole`,
      (b) => {
        const { host } = b.holes.find((hole) => hole.kind === kind)!;
        b.holes = b.holes.filter((hole) => hole.host !== host);
        return [host];
      },
      "office",
      true,
    ),
    breakage(
      "clash",
      `a hole in a ${kind} moved by 40 mm`,
      (b) => {
        const hole = b.holes.find((hole) => hole.kind === kind)!;
        if (hole.kind === "wall") hole.offset += 0.04;
        else hole.outline = hole.outline.map(([x, y]) => [x + 0.04, y]);
        return [hole.host];
      },
      "office",
      true,
    ),
  ]),
  stray(
    "a door",
    (b) => [middleOfOpening(b, doorOf(b, roomOf(b, "bedroom").id)), doorOf(b, roomOf(b, "bedroom").id).id],
  ),
  stray("a window", (b) => [middleOfOpening(b, windowOf(b)), windowOf(b).id]),
  stray("a light", (b) => [b.lights[0].box.centre, b.lights[0].id]),
  stray("a flight", (b) => [overStair(b, -0.1), b.stairs[0].id]),
  stray(
    "a railing",
    (b) => [add3(lerp3(b.stairs[0].railings[0][0], b.stairs[0].railings[0][1], 0.5), [0, 0, 0.88]), b.stairs[0].id],
  ),
  stray("the way up through the hatch", (b) => [along3(b.hatches[0].box.centre, UP, 0.6), b.hatches[0].id]),
  stray("a service clearance", (b) => [b.air.clearances[0].centre, "clearance-1"]),
  stray("a rafter", (b) => {
    const { from, to, id } = b.members.find(({ kind }) => kind === "rafter")!;
    return [lerp3(from, to, 0.5), id];
  }),
  stray("the roof", (b) => {
    const { outline, height, slope, id } = b.roofs[0], [p, q, r] = outline.outer, at = lerp2(lerp2(p, r, 0.5), q, 0.1);
    return [lift(at, height + slope[0] * at[0] + slope[1] * at[1]), id];
  }),
  stray("a bed", (b) => {
    const bed = b.furniture.find(({ kind }) => /bed$/i.test(kind))!;
    return [lift(bed.at, floorOf(b, bed.storey) + 0.3), bed.id];
  }),
  stray("a lift", (b) => [lift(centreOf(roomOf(b, "lift")), 1), roomOf(b, "lift").id], "office"),
  breakage("hanger-clash", "a hanger through a light", (b) => {
    const { centre } = b.lights[0].box;
    b.air.hangers.push({
      id: "added",
      storey: 0,
      part: longDuct(b).id,
      at: [...centre],
      angle: 0,
      span: 0.5,
      top: centre[2] + 0.3,
    });
    return ["added", b.lights[0].id];
  }),
  breakage("bad-hole", "a hole through a window", (b) => {
    const { id, wall, offset, sill } = windowOf(b);
    b.holes.push({ id: "added", kind: "wall", host: wall, offset, width: 0.2, sill: sill - 0.1, height: 0.2 });
    return ["added", id];
  }),
  breakage("bad-hole", "a hole through a column", (b) => {
    const { id, from: [x, y, z] } = b.members.find(({ kind, storey }) => kind === "column" && storey === 1)!;
    const slab = b.slabs.find(({ top }) => Math.abs(top - z) < 1e-6)!;
    b.members.find((member) => member.id === id)!.from[2] -= slab.thickness;
    b.holes.push(edit({ id: "added", kind: "plate", host: slab.id, outline: rectangle([x, y], [x + 0.3, y + 0.3]) }));
    return ["added", id];
  }, "office"),
  breakage("room-without-vent", "a missing vent", (b) => {
    removeVents(b, ({ space }) => space === roomOf(b, "bedroom").id);
    return [roomOf(b, "bedroom").id];
  }),
  breakage("room-without-vent", "a vent that names a room which it is not in", (b) => {
    const [one, other] = [roomOf(b, "bedroom").id, roomOf(b, "living").id];
    for (const part of b.air.parts) {
      if (part.kind === "vent") part.space = part.space === one ? other : part.space === other ? one : part.space;
    }
    return [one];
  }),
  breakage("storey-without-return", "a missing return", (b) => {
    removeVents(b, ({ system, space }) => system === "return" && b.spaces.find(({ id }) => id === space)?.storey === 1);
    return [b.storeys.find(({ level }) => level === 1)!.id];
  }),
  breakage("flow-mismatch", "a duct that loses air", (b) => {
    longDuct(b).ports[1].flow *= 0.95;
    return [longDuct(b).id];
  }),
  breakage("flow-mismatch", "a duct that carries less than its neighbours", (b) => {
    for (const port of longDuct(b).ports) port.flow *= 0.95;
    return [longDuct(b).id, longDuct(b).ports[1].joins!];
  }),
  breakage("air-imbalance", "an exhaust that draws half of its air", (b) => {
    for (const part of b.air.parts) if (part.system === "exhaust") part.ports.forEach((port) => port.flow /= 2);
    return [];
  }),
  breakage("velocity", "air over its duct's cap", (b) => {
    longDuct(b).velocityCap = 0.1;
    return [longDuct(b).id];
  }),
  breakage("velocity", "air over 12 m/s in a duct without a cap", (b) => {
    delete longDuct(b).velocityCap;
    for (const port of longDuct(b).ports) port.flow = 12.5 * port.section.width * port.section.height;
    return [longDuct(b).id];
  }),
  breakage("headroom", "a duct 2.05 m over a floor", (b) => {
    const room = roomOf(b, "bedroom");
    return [addDuct(b, lift(centreOf(room), floorOf(b, room.storey) + 2.1), room.storey), room.id];
  }),
  breakage("headroom", "a duct 1.9 m over a step", (b) => [addDuct(b, overStair(b, 1.95)), b.stairs[0].id]),
  breakage("blocked-walkway", "a duct too high to step over", (b) => {
    const at = middleOf(longDuct(b));
    b.air.walkways.push([[at[0] - 50, at[1]], [at[0] - 40, at[1]]]);
    return [addDuct(b, [at[0] - 45, at[1], floorOf(b, 2) + 0.45], 2)];
  }),
  breakage("covered-vent", "a crate on a floor register", (b) => {
    const vent = b.air.parts.find((part) => part.kind === "vent" && part.mount === "floor") as Vent;
    return [addCrate(b, vent.space!, flatten(vent.body.centre), [0.2, 0.2, 0.5]), vent.id];
  }, "crawlspace"),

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
