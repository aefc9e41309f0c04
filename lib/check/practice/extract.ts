import { boxOutline } from "../../geometry/frame.ts";
import { ringContains } from "../../geometry/polygon.ts";
import { lift } from "../../geometry/vec3.ts";
import { sectionArea } from "../../model/air.ts";
import { groupBy } from "../../model/lists.ts";
import { isWet } from "../../model/uses.ts";
import { type Faults, litres } from "../faults.ts";
import { middleOfRoom } from "../lookups.ts";
import { ROLE } from "../roles.ts";
import { fallsShort, type Installation } from "./installation.ts";

const OVER_COOKER = { least: 0.5, most: 1.1 } as const; // m, to the underside of its hood.
const LEAST_HOOD_SHARE = 0.9; // Of `hoodExtract`, which is a customary figure.

/** Reports wet rooms that are not under suction, and public toilets that extract too little for their fixtures. */
export function checkWetRooms(installation: Installation, faults: Faults): void {
  const { building, roomFlows, figures } = installation;
  const toilets = groupBy(building.furniture.filter(({ kind }) => kind === "toilet"), ({ space }) => space);
  for (const room of building.spaces) {
    if (!isWet(room.use)) continue;
    const { supply = 0, drawn = 0 } = roomFlows.get(room) ?? {};
    const needed = room.use === "toilets" ? (toilets.get(room.id)?.length ?? 0) * figures.toiletExtract / 1000 : 0;
    if (drawn > supply && !fallsShort(drawn, needed)) continue;
    const problem = drawn > supply ? `its toilets need ${litres(needed)}` : `gets ${litres(supply)}`;
    const message = `${room.id} (${room.use}) loses ${litres(drawn)}, and ${problem}.`;
    faults.add("weak-extract", room, [], middleOfRoom(installation, room), message);
  }
}

/** Reports cookers that lack a working hood on a duct of its own kind. */
export function checkCookers(installation: Installation, faults: Faults): void {
  const { furniture, terminals, connected, figures, elevationOf } = installation;
  const drawing = terminals.filter(({ blows }) => !blows);
  const hoods = groupBy(drawing.filter(({ vent }) => vent.style === "hood"), ({ vent }) => vent.space);
  const fouled = new Set(drawing.filter(({ room }) => room && isWet(room.use)).map(({ mover }) => mover));
  for (const { piece, type } of furniture) {
    if (piece.kind !== "cooker") continue;
    const top = elevationOf(piece.storey) + type.size[2];
    const hood = hoods.get(piece.space)?.find(({ vent: { body } }) => {
      const height = body.centre[2] - body.size[2] / 2 - top;
      return height >= OVER_COOKER.least && height <= OVER_COOKER.most && ringContains(boxOutline(body), piece.at);
    });
    const report = (problem: string): void => {
      const others = hood ? [hood.vent.id] : [];
      faults.add("missing-hood", piece, others, lift(piece.at, top), `${piece.id} (cooker) has ${problem}.`);
    };
    const needed = figures.hoodExtract / 1000;
    if (!hood) report(`no hood ${OVER_COOKER.least} to ${OVER_COOKER.most} m over it`);
    else if (!connected.has(hood.link)) report("a hood that is not connected");
    else if (hood.flow < LEAST_HOOD_SHARE * needed) {
      report(`a hood of ${litres(hood.flow)}, and needs ${litres(needed)}`);
    } else if (fouled.has(hood.mover)) report("a hood that shares its ducts with a wet room");
  }
}

/** Reports the hoods of machines that draw too gently or cover nothing, and ducts in which fume or dust would settle. */
export function checkCapture(
  { building, networks, links, scene, figures, elevationOf }: Installation,
  faults: Faults,
): void {
  if (!building.air.networks.some(({ purpose }) => purpose === "fume" || purpose === "dust")) return;
  for (const { id, index, part, ports, misshapen } of links) {
    const purpose = networks.get(part.network)?.purpose;
    if ((purpose !== "fume" && purpose !== "dust") || misshapen || !ports.length) continue;
    const { at, flow, section } = ports[0];
    const requireVelocity = (area: number, least: number, where: string): void => {
      if (!fallsShort(flow / area, least)) return;
      const message = `Air runs at ${(flow / area).toFixed(2)} m/s ${where} ${id}, and ${purpose} needs ${least} m/s.`;
      faults.add("weak-capture", part, [], at, message);
    };
    if (part.kind === "segment" || part.kind === "flexible") {
      requireVelocity(sectionArea(section), purpose === "fume" ? figures.fumeVelocity : figures.dustVelocity, "in");
    } else if (part.kind === "vent" && part.style === "hood") {
      requireVelocity(part.body.size[0] * part.body.size[1], figures.captureVelocity, "across the face of");
      const [x0, y0, z0, x1, y1] = scene.boundsOf(index);
      const below = scene.within([x0, y0, elevationOf(part.storey), x1, y1, z0]);
      if (below.some((body) => scene.roles[body] === ROLE.obstacle)) continue;
      faults.add("weak-capture", part, [], at, `The hood ${id} has no machine under it.`);
    }
  }
}
