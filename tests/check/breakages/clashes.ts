import { boundsOf, rectangle } from "../../../lib/geometry/polygon.ts";
import { lerp2 } from "../../../lib/geometry/vec2.ts";
import { add3, along3, flatten, lerp3, lift, UP, type Vec3 } from "../../../lib/geometry/vec3.ts";
import type { Vent } from "../../../lib/model/air.ts";
import { type Breakage, breakage, type Draft } from "./breakage.ts";
import {
  addCrate,
  addDuct,
  addFan,
  addPost,
  centreOf,
  doorOf,
  duct,
  edit,
  floorOf,
  lengthOf,
  longDuct,
  middleOf,
  middleOfOpening,
  overStair,
  roomOf,
  windowOf,
} from "./edits.ts";

const stray = (name: string, place: (b: Draft) => [at: Vec3, id: string], of: Breakage["of"] = "attic") =>
  breakage("clash", `a duct in ${name}`, (b) => [addDuct(b, place(b)[0]), place(b)[1]], of);

/** Ducts, hangers and holes that are in the way, or out of place. */
export const CLASH_BREAKAGES: readonly Breakage[] = [
  breakage("headroom", "a fan at head height", (b) => [addFan(b, lift(centreOf(roomOf(b, "living")), 1.8))]),
  breakage("headroom", "a fan on a stair", (b) => [addFan(b, overStair(b, 0.5))]),
  duct("clash", "a duct through a post", (part, b) => addPost(b, middleOf(part))),
  duct("clash", "a round duct through a post", (part, b) => addPost(b, middleOf(part)), "crawlspace"),
  duct("clash", "a duct through a duct", (part, b) => addDuct(b, middleOf(part), part.storey, true, 0.6)),
  duct("clash", "a wrap that reaches a post", (part, b) => {
    const [{ across, section }] = part.ports;
    part.wrap = { thickness: 0.05, stretches: [[0, lengthOf(part)]] };
    addPost(b, along3(middleOf(part), across, section.width / 2 + 0.07));
  }),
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
  stray("a transfer grille", ({ air: { transfers: [it] } }) => [it.body.centre, it.id], "office"),
  breakage("clash", "a transfer grille without its hole", (b) => {
    const [{ id, host }] = b.air.transfers;
    b.holes = b.holes.filter((hole) => hole.id !== `hole-${id}`);
    return [id, host];
  }, "office"),
  breakage("bad-hole", "a hole without its transfer grille", (b) => [`hole-${b.air.transfers.shift()!.id}`], "office"),
  breakage("clash", "a post in the wrap of an elbow", (b) => {
    const { id, ports: [{ at, across, direction, section }] } = b.air.parts.find((part) =>
      part.kind === "elbow" && part.wrap && part.ports.every((port) => !port.direction[2] && !port.across[2])
    )!;
    return [id, addPost(b, along3(along3(at, direction, -0.01), across, section.width / 2 + 0.1))];
  }),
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
  breakage("bad-hole", "a hole in a wall that no duct passes", (b) => {
    const { id } = b.walls.find(({ id }) => !b.openings.some(({ wall }) => wall === id))!;
    b.holes.push({ id: "added", kind: "wall", host: id, offset: 0.3, width: 0.2, sill: 1, height: 0.2 });
    return ["added"];
  }),
  breakage("bad-hole", "a hole in a floor that no duct passes", (b) => {
    const { id } = b.slabs.find(({ kind }) => kind === "ground")!, [x, y] = centreOf(roomOf(b, "lift"));
    const outline = rectangle([x + 3, y], [x + 3.05, y + 0.05]);
    b.holes.push(edit({ id: "added", kind: "plate", host: id, outline }));
    return ["added"];
  }, "office"),
  ...(["wall", "plate"] as const).map((kind) =>
    breakage("bad-hole", `a hole in a ${kind} that is 80 mm too wide on one side`, (b) => {
      const hole = b.holes.find((hole) => hole.kind === kind)!;
      if (hole.kind === "wall") hole.height += 0.08;
      else {
        const { min, max } = boundsOf(hole.outline);
        hole.outline = edit(rectangle(min, [max[0] + 0.08, max[1]]));
      }
      return [hole.id];
    }, "office")
  ),
];
