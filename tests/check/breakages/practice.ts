import { along3, UP } from "../../../lib/geometry/vec3.ts";
import { type AirMover, isMover, isVent, type Vent } from "../../../lib/model/air.ts";
import { type Breakage, breakage, type Draft, type Editable } from "./breakage.ts";
import { edit, middleOfOpening, roomOf, windowOf } from "./edits.ts";

const partOf = (b: Draft, id?: string) => b.air.parts.find((part) => part.id === id)!;
const firstOf = (b: Draft, kind: string) => b.air.parts.find((part) => part.kind === kind)!;
const unitOf = (b: Draft, kind: string) => firstOf(b, kind) as Editable<AirMover>;
const ventsOf = (b: Draft) => b.air.parts.filter(isVent) as Editable<Vent>[];
const spaceOf = (b: Draft, id?: string) => b.spaces.find((space) => space.id === id);
const hoodOf = (b: Draft) => ventsOf(b).find(({ style }) => style === "hood")!;
const cookerOf = (b: Draft) => b.furniture.find(({ kind }) => kind === "cooker")!;
const ventIn = (b: Draft, use: string, system: string) =>
  ventsOf(b).find((vent) => vent.system === system && spaceOf(b, vent.space)?.use === use)!;
const outdoors = (b: Draft, air: "in" | "out") =>
  ventsOf(b).find(({ space, ports }) => !space && ports[0].air === air)!;
const wrapped = (b: Draft, kind: string) =>
  b.air.parts.find((part) => part.kind === kind && part.wrap && !part.wrap.stretches)!;

function scale(b: Draft, network: string, factor: number): void {
  const own = new Set(b.air.parts.filter((part) => part.network === network && !isMover(part)).map(({ id }) => id));
  for (const { id, ports } of b.air.parts) {
    for (const port of ports) if (own.has(id) || own.has(port.joins!)) port.flow *= factor;
  }
}

function scaleAll(b: Draft, factor: number): void {
  for (const { ports } of b.air.parts) for (const port of ports) port.flow *= factor;
}

function moveTo(vent: Editable<Vent>, centre: readonly number[]): void {
  vent.ports[0].at = edit(vent.ports[0].at.map((value, i) => value + centre[i] - vent.body.centre[i]) as never);
  vent.body.centre = [centre[0], centre[1], centre[2]];
}

/** Puts plain duct in the place of every module of a kind, and gives the id of the first. */
function withoutModules(b: Draft, kind: string): string {
  const modules = b.air.parts.filter((part) => part.kind === kind);
  for (const part of modules) part.kind = "segment";
  return modules[0].id;
}

/** Designs that work, and that an engineer would not sign. */
export const PRACTICE_BREAKAGES: readonly Breakage[] = [
  breakage("shared-dwelling-air", "an air handler that recirculates the air of all flats", (b) => {
    const { mover } = b.air.networks.find(({ id }) => id === ventIn(b, "bedroom", "supply").network)!;
    partOf(b, mover).kind = "airHandler";
    return [mover!];
  }, "centralFlats"),
  breakage("shared-dwelling-air", "a grille from a flat into the corridor", (b) => {
    const { id: from, storey } = b.spaces.find(({ dwelling }) => dwelling)!;
    const body = { centre: [0, 0, -9], size: [0.3, 0.1, 0.2], angle: 0 };
    const to = roomOf(b, "corridor").id;
    b.air.transfers.push({ id: "added", storey, mount: "wall", from, to, flow: 0.01, host: "", body } as never);
    return ["added"];
  }, "apartments"),
  breakage("party-wall-duct", "a bedroom that is given to the flat next door", (b) => {
    const room = roomOf(b, "bedroom");
    room.dwelling = b.spaces.find(({ dwelling }) => dwelling && dwelling !== room.dwelling)!.dwelling;
    return [];
  }, "apartments"),
  breakage("missing-fire-damper", "plain duct in a shaft's wall", (b) => [withoutModules(b, "fireDamper")], "office"),
  breakage("missing-fire-damper", "a riser that leaves its shaft", (b) => {
    for (const space of b.spaces) if (space.use === "shaft" && space.storey === 1) space.use = "storage";
    return [b.slabs.find(({ kind, storey }) => kind === "floor" && storey === 1)!.id];
  }, "office"),
  breakage("outlet-near-intake", "an outlet 2.9 m from an intake and 0.8 m above it", (b) => {
    const [outlet, intake] = [outdoors(b, "in"), outdoors(b, "out")];
    const [x, y, z] = intake.body.centre;
    moveTo(outlet, [x + Math.sqrt(2.9 ** 2 - 0.8 ** 2), y, z + 0.8]);
    return [outlet.id, intake.id];
  }),
  breakage("outlet-near-opening", "an outlet 0.8 m over a window", (b) => {
    const [outlet, window] = [outdoors(b, "in"), windowOf(b)];
    moveTo(outlet, along3(middleOfOpening(b, window), UP, 0.8 + (window.height + outlet.body.size[2]) / 2));
    return [outlet.id, window.id];
  }),
  breakage("crossed-return", "a return grille in a room that another unit supplies", (b) => {
    const grille = ventsOf(b).find(({ plenum }) => plenum)!;
    grille.plenum = false;
    grille.space = ventsOf(b).find(({ system, storey }) => system === "supply" && storey !== grille.storey)!.space;
    return [grille.id, grille.space!];
  }, "floorUnits"),
  breakage("excess-return", "a unit that takes back twice what it supplies", (b) => {
    const { network } = ventsOf(b).find(({ plenum }) => plenum)!;
    scale(b, network, 2);
    return [b.air.networks.find(({ id }) => id === network)!.mover!];
  }, "office"),
  breakage("excess-return", "a storey's return in a closed bathroom", (b) => {
    const grille = ventsOf(b).find(({ system }) => system === "return")!;
    grille.space = roomOf(b, "bathroom").id;
    return [grille.space];
  }),
  breakage("short-outdoor-air", "an intake a tenth short of what the worst room needs", (b) => {
    const unit = unitOf(b, "airHandler");
    const intake = unit.ports.find(({ joins }) => partOf(b, joins).system === "outdoor")!;
    intake.flow *= 0.9;
    return [unit.id];
  }, "office"),
  breakage("short-outdoor-air", "a furnace with a third of its outdoor air", (b) => {
    scale(b, outdoors(b, "out").network, 1 / 3);
    return [];
  }),
  breakage("short-outdoor-air", "a ventilated bedroom with 2 L/s", (b) => {
    const vent = ventIn(b, "bedroom", "supply");
    vent.ports[0].flow = 0.002;
    return [vent.space!];
  }, "apartments"),
  breakage("weak-extract", "one more toilet than the extract was sized for", (b) => {
    const toilet = b.furniture.find(({ kind }) => kind === "toilet")!;
    b.furniture.push({ ...toilet, id: "added" });
    return [toilet.space];
  }, "office"),
  breakage("weak-extract", "a bathroom that gets more than it loses", (b) => {
    const room = roomOf(b, "bathroom");
    ventIn(b, "living", "supply").space = room.id;
    return [room.id];
  }),
  breakage("missing-hood", "a cooker a metre from its hood", (b) => (cookerOf(b).at[0] += 1, [cookerOf(b).id])),
  breakage("missing-hood", "a hood 1.2 m over its cooker", (b) => {
    moveTo(hoodOf(b), along3(hoodOf(b).body.centre, UP, 0.5));
    return [cookerOf(b).id];
  }),
  breakage("missing-hood", "a hood of 30 L/s", (b) => (scale(b, hoodOf(b).network, 0.6), [hoodOf(b).id])),
  breakage("missing-hood", "a hood without its duct", (b) => {
    b.air.parts = b.air.parts.filter(({ id }) => id !== hoodOf(b).ports[0].joins);
    return [cookerOf(b).id, hoodOf(b).id];
  }),
  breakage("missing-hood", "a bathroom's grille on the hoods' riser", (b) => {
    const [one, other] = ventsOf(b).filter(({ network }) => network === hoodOf(b).network).filter(({ space }) => space);
    other.space = roomOf(b, "bathroom").id;
    return [one.id];
  }, "apartments"),
  ...(["attic", "crawlspace"] as const).flatMap((of) =>
    ["segment", "tee"].map((kind) =>
      breakage("bare-duct", `a bare ${kind} in the ${of}`, (b) => {
        const part = wrapped(b, kind);
        delete part.wrap;
        return [part.id];
      }, of)
    )
  ),
  breakage("bare-duct", "a wrap of 50 mm in an attic", (b) => {
    wrapped(b, "segment").wrap!.thickness = 0.05;
    return [wrapped(b, "segment").id];
  }),
  breakage("bare-duct", "a riser whose wrap stops 0.1 m over the attic floor", (b) => {
    const part = b.air.parts.find(({ wrap }) => wrap?.stretches?.some(([from, to]) => to - from > 0.1))!;
    const [stretch] = part.wrap!.stretches!;
    if (stretch[0] > 0) stretch[0] += 0.1;
    else stretch[1] -= 0.1;
    return [part.id];
  }),
  ...([["attic", "furnace"], ["crawlspace", "furnace"], ["office", "airHandler"]] as const).map(([of, kind]) =>
    breakage("plant-out-of-reach", `plant without a hatch (${of})`, (b) => (b.hatches = [], [firstOf(b, kind).id]), of)
  ),
  breakage("plant-out-of-reach", "a hatch 0.5 m wide", (b) => {
    for (const { box } of b.hatches) box.size[1] = 0.5;
    return [firstOf(b, "furnace").id];
  }, "crawlspace"),
  breakage("missing-balancing-damper", "registers without dampers", (b) => {
    withoutModules(b, "balancingDamper");
    return [ventIn(b, "bedroom", "supply").id];
  }),
  breakage("no-return-path", "a closed room without its transfer grille", (b) => {
    const { from } = b.air.transfers.find(({ mount }) => mount === "wall")!;
    b.air.transfers = b.air.transfers.filter((transfer) => transfer.from !== from);
    return [from];
  }),
  breakage("no-return-path", "ceiling grilles into voids that lead nowhere", (b) => {
    // An open office would still return its air through the archway to the corridor.
    const closed = new Set(b.spaces.filter(({ use }) => use === "office" || use === "meeting").map(({ id }) => id));
    const { from } = b.air.transfers.filter(({ mount, from }) => mount === "void" && closed.has(from))
      .reduce((a, b) => b.flow > a.flow ? b : a);
    b.air.transfers = b.air.transfers.filter(({ mount }) => mount !== "void");
    return [from];
  }, "office"),
  breakage("missing-zone-control", "offices without boxes", (b) => {
    withoutModules(b, "vavBox");
    return [roomOf(b, "office").id];
  }, "office"),
  breakage("missing-zone-control", "one box for a whole storey", (b) => {
    withoutModules(b, "vavBox");
    const trunk = b.air.parts.filter(({ kind, system }) => kind === "fireDamper" && system === "supply")
      .reduce((a, b) => b.ports[0].flow > a.ports[0].flow ? b : a);
    trunk.kind = "vavBox";
    return [trunk.id];
  }, "office"),
  ...([["attic", "furnace"], ["office", "airHandler"], ["apartments", "heatRecovery"]] as const).map(([of, kind]) =>
    breakage("undersized-unit", `a ${kind} with nine tenths of its heating`, (b) => {
      unitOf(b, kind).capacity!.heating *= 0.9;
      return [unitOf(b, kind).id];
    }, of)
  ),
  breakage("undersized-unit", "a furnace with nine tenths of its cooling", (b) => {
    unitOf(b, "furnace").capacity!.cooling *= 0.9;
    return [unitOf(b, "furnace").id];
  }),
  breakage("furnace-pressure", "a furnace with twice its air", (b) => (scaleAll(b, 2), [firstOf(b, "furnace").id])),
  ...["filter", "coil"].map((kind) =>
    breakage("furnace-pressure", `a furnace without a ${kind}`, (b) => {
      withoutModules(b, kind);
      return [firstOf(b, "furnace").id];
    })
  ),
  breakage("weak-capture", "a machine's hood that is a fifth wider", (b) => {
    hoodOf(b).body.size[0] *= 1.2;
    return [hoodOf(b).id];
  }, "factory"),
  breakage("weak-capture", "a hood over no machine", (b) => (b.obstacles = [], [hoodOf(b).id]), "factory"),
  breakage("weak-capture", "fume or dust at four fifths of its velocity", (b) => {
    const { network } = hoodOf(b);
    scale(b, network, 0.8);
    return [b.air.parts.find((part) => part.kind === "segment" && part.network === network)!.id];
  }, "factory"),
];
