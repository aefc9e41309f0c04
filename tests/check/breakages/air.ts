import { along3 } from "../../../lib/geometry/vec3.ts";
import { type Breakage, breakage } from "./breakage.ts";
import { duct, edit, longDuct, removeVents, roomOf } from "./edits.ts";

/** Broken joints, parts, flows and vents. */
export const AIR_BREAKAGES: readonly Breakage[] = [
  breakage(
    "misshapen-part",
    "a hanger of no span",
    ({ air: { hangers: [hanger] } }) => (hanger.span = NaN, [hanger.id]),
  ),
  duct("gap", "a duct cut 20 mm short", ({ ports: [, end] }) => end.at = edit(along3(end.at, end.direction, -0.02))),
  duct("reversed-port", "a reversed port", ({ ports: [, end] }) => end.air = "in"),
  duct("size-mismatch", "a duct of another size", ({ ports }) => ports.forEach((port) => port.section.width -= 0.02)),
  duct("mixed-systems", "a return duct in a supply run", (part) => part.system = "return"),
  duct("misshapen-part", "a port that is not a number", ({ ports }) => ports[1].at[0] = NaN),
  duct("misshapen-part", "a duct whose ends are out of line", ({ ports }) => ports[1].at[2] += 0.05),
  duct("open-end", "a joint that one side does not name", ({ ports }) => delete ports[0].joins),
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
  breakage("room-without-vent", "a missing vent", (b) => {
    removeVents(b, ({ space }) => space === roomOf(b, "bedroom").id);
    return [roomOf(b, "bedroom").id];
  }),
  breakage("unserved-room", "a missing vent in a building that was read from a file", (b) => {
    b.source = { report: { read: {}, guessed: [], dropped: [] }, units: [] };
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
  breakage("room-without-vent", "a kitchen with only its hood", (b) => {
    removeVents(b, ({ space, style }) => space === roomOf(b, "kitchen").id && style !== "hood");
    return [roomOf(b, "kitchen").id];
  }),
  breakage("flow-mismatch", "a heat-recovery unit that passes air from one stream to the other", (b) => {
    const unit = b.air.parts.find(({ kind }) => kind === "heatRecovery")!;
    const beyond = (id?: string) => b.air.parts.find((part) => part.id === id)!;
    // Each joint is changed on both its sides, and the unit still lets out all that it takes in.
    for (const port of unit.ports) {
      const next = beyond(port.joins);
      port.flow += next.system === "supply" ? 0.005 : next.system === "exhaust" ? -0.005 : 0;
      next.ports.find(({ joins }) => joins === unit.id)!.flow = port.flow;
    }
    return [unit.id];
  }, "apartments"),
  breakage("flow-mismatch", "a heat-recovery unit with no port for exhaust", (b) => {
    const unit = b.air.parts.find(({ kind }) => kind === "heatRecovery")!;
    unit.ports = unit.ports.filter(({ joins }) => b.air.parts.find(({ id }) => id === joins)!.system !== "exhaust");
    return [unit.id];
  }, "apartments"),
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
  breakage("too-little-air", "a house with a thousandth of its air", (b) => {
    for (const { ports } of b.air.parts) ports.forEach((port) => port.flow /= 1000);
    return [roomOf(b, "bedroom").id];
  }),
  breakage("no-ducts", "a house without any air part", (b) => (b.air.parts = [], [])),
  breakage("loose-hanger", "a hanger 50 m from its duct", ({ air: { hangers: [it] } }) => (it.at[0] += 50, [it.id])),
  breakage("loose-hanger", "a hanger 0.1 m too low", ({ air: { hangers: [it] } }) => (it.at[2] -= 0.1, [it.id])),
  breakage("loose-hanger", "a hanger of no duct", ({ air: { hangers: [it] } }) => (it.part = "gone", [it.id])),
  breakage("velocity", "air over its duct's cap", (b) => {
    longDuct(b).velocityCap = 0.1;
    return [longDuct(b).id];
  }),
  breakage("velocity", "air over 12 m/s in a duct without a cap", (b) => {
    delete longDuct(b).velocityCap;
    for (const port of longDuct(b).ports) port.flow = 12.5 * port.section.width * port.section.height;
    return [longDuct(b).id];
  }),
];
