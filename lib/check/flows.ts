import { sectionArea, type Vent } from "../model/air.ts";
import { groupBy } from "../model/lists.ts";
import { beyond } from "./chain.ts";
import type { Connections } from "./connections.ts";
import { type Faults, litres } from "./faults.ts";
import type { Ductwork, Link } from "./joints.ts";
import { isOutsideBalance, type Lookups } from "./lookups.ts";

const FLOW_TOLERANCE = 0.01; // A share of the larger flow.
const MOST_VELOCITY = { air: 12, process: 23 } as const; // m/s. Fume and dust must run fast, or they settle.
const LEAST_VELOCITY = 0.05; // m/s, in the fastest duct of a network. It is under half of 1 L/s in a 100 mm duct.
const CAP_TOLERANCE = 1.001;

/** Reports flows that do not add up, in a part, at a joint or in the whole building, and air too fast or too slow. */
export function checkFlows(
  lookups: Lookups,
  ductwork: Ductwork,
  connections: Connections<Link>,
  faults: Faults,
): void {
  // A vent that gets no air upsets every balance, and is at fault already.
  const whole = connections.connected.length === connections.vents.length;
  for (const { from, to, out, into } of ductwork.joints) {
    if (!differ(out.flow, into.flow)) continue;
    const message = `${from.id} gives ${litres(out.flow)}, but ${to.id} takes ${litres(into.flow)}.`;
    faults.add("flow-mismatch", from.part, [to.id], out.at, message);
  }
  for (const link of ductwork.links) {
    if (link.job === "vent" || !link.ports.length) continue;
    if (link.kind === "heatRecovery") checkStreams(link, whole, faults);
    else if (link.job === "duct" || whole) checkThroughput(link, link.ports, faults);
    checkVelocity(link, lookups, faults);
  }
  if (lookups.building.region) checkStillAir(ductwork.links, faults);
  else if (whole) checkBalance(lookups, connections, faults);
}

/** A region has no rooms to say how much air is needed, so its networks are held to moving any to speak of. */
function checkStillAir(links: readonly Link[], faults: Faults): void {
  const ducts = links.filter(({ job, misshapen }) => job === "duct" && !misshapen);
  for (const [network, own] of groupBy(ducts, ({ part }) => part.network)) {
    if (own.some(({ ports }) => ports.some(({ flow, section }) => flow >= LEAST_VELOCITY * sectionArea(section)))) {
      continue;
    }
    const message = `Air runs at less than ${LEAST_VELOCITY} m/s in all of ${network}.`;
    faults.add("too-little-air", own[0].part, [], own[0].ports[0].at, message);
  }
}

/** In a heat-recovery unit, outdoor air becomes supply and return air becomes exhaust. Each needs both its ports. */
function checkStreams(link: Link, whole: boolean, faults: Faults): void {
  for (const [stream, inlet, outlet] of [["fresh", "outdoor", "supply"], ["used", "return", "exhaust"]]) {
    const ports = link.ports.filter((_, i) => link.streams![i] === stream);
    const lacking = !ports.some(({ air }) => air === "in") ? inlet : !ports.some(({ air }) => air === "out") && outlet;
    if (lacking) {
      faults.add("flow-mismatch", link.part, [], link.ports[0].at, `${link.id} has no duct for ${lacking} air.`);
    } else if (whole) checkThroughput(link, ports, faults);
  }
}

function checkThroughput({ id, part, job }: Link, ports: Link["ports"], faults: Faults): void {
  let entering = 0;
  let leaving = 0;
  let idle = false;
  for (let i = 0; i < ports.length; i++) {
    const { air, flow } = ports[i];
    if (air === "in") entering += flow;
    else leaving += flow;
    idle ||= !(flow > 0);
  }
  // A unit with no inlet, or no outlet, is open to the air around it.
  const uneven = differ(entering, leaving);
  if (!(job === "mover" ? uneven && entering > 0 && leaving > 0 : uneven || idle)) return;
  const problem = idle ? "has a port without flow" : `takes in ${litres(entering)} and lets out ${litres(leaving)}`;
  faults.add("flow-mismatch", part, [], ports[0].at, `${id} ${problem}.`);
}

function checkVelocity(link: Link, { networks }: Lookups, faults: Faults): void {
  const { id, part, kind, ports, joints } = link;
  const own = part.velocityCap ?? Infinity;
  for (let i = 0; i < ports.length; i++) {
    const { flow, section, at } = ports[i];
    const velocity = flow / sectionArea(section);
    const joint = joints[i];
    if (!(velocity > Math.min(own, MOST_VELOCITY.air) * CAP_TOLERANCE)) continue;
    // Where a main meets a branch, the fitting between them has the cap of the duct at each port.
    const next = joint && (kind === "tee" || kind === "boot" || kind === "transition")
      ? beyond(joint, link)
      : undefined;
    const purpose = networks.get(part.network)?.purpose;
    const most = purpose === "fume" || purpose === "dust" ? MOST_VELOCITY.process : MOST_VELOCITY.air;
    const cap = Math.min(most, Math.max(own, next?.part.velocityCap ?? 0));
    if (velocity <= cap * CAP_TOLERANCE) continue;
    faults.add(
      "velocity",
      part,
      [],
      at,
      `Air runs at ${velocity.toFixed(1)} m/s in ${id}, over its cap of ${cap} m/s.`,
    );
    return;
  }
}

function checkBalance({ networks }: Lookups, { vents }: Connections<Link>, faults: Faults): void {
  const indoors = vents.map(({ part }) => part as Vent).filter((vent) =>
    vent.space !== undefined && !isOutsideBalance(networks.get(vent.network))
  );
  let supplied = 0;
  let extracted = 0;
  for (const { ports } of indoors) {
    const { air, flow } = ports[0];
    if (air === "in") supplied += flow;
    else extracted += flow;
  }
  if (!indoors.length || !differ(supplied, extracted)) return;
  const message = `The rooms get ${litres(supplied)}, but ${litres(extracted)} are drawn from them.`;
  faults.add("air-imbalance", indoors[0], [], indoors[0].body.centre, message);
}

function differ(a: number, b: number): boolean {
  return !(Math.abs(a - b) <= FLOW_TOLERANCE * Math.max(a, b));
}
