import { type AirPart, isMover, isVent, sectionArea } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { type Faults, litres } from "./faults.ts";
import type { Ductwork } from "./joints.ts";
import type { Connections } from "./vents.ts";

const FLOW_TOLERANCE = 0.01; // A share of the larger flow.
const MOST_VELOCITY = 12; // m/s, in any duct.
const CAP_TOLERANCE = 1.001;

/** Reports flows that do not add up, in a part, at a joint or in the whole building, and air that runs too fast. */
export function checkFlows(building: Building, ductwork: Ductwork, connections: Connections, faults: Faults): void {
  const { parts, joints, jointsOf } = ductwork;
  // A vent that gets no air upsets every balance, and is at fault already.
  const whole = connections.connected.length === connections.vents.length;
  for (const { from, to, out, into } of joints) {
    if (!differ(out.flow, into.flow)) continue;
    const message = `${parts[from].id} gives ${litres(out.flow)}, but ${parts[to].id} takes ${litres(into.flow)}.`;
    faults.add("flow-mismatch", parts[from], [parts[to].id], out.at, message);
  }
  parts.forEach((part, index) => {
    if (isVent(part) || !part.ports.length) return;
    let entering = 0, leaving = 0, idle = false;
    for (const { air, flow } of part.ports) {
      if (air === "in") entering += flow;
      else leaving += flow;
      idle ||= !(flow > 0);
    }
    // A unit with no inlet, or no outlet, is open to the air around it.
    if (
      isMover(part)
        ? whole && entering > 0 && leaving > 0 && differ(entering, leaving)
        : idle || differ(entering, leaving)
    ) {
      const problem = idle ? "has a port without flow" : `takes in ${litres(entering)} and lets out ${litres(leaving)}`;
      faults.add("flow-mismatch", part, [], part.ports[0].at, `${part.id} ${problem}.`);
    }
    for (const port of part.ports) {
      const velocity = port.flow / sectionArea(port.section);
      if (!(velocity > Math.min(part.velocityCap ?? Infinity, MOST_VELOCITY) * CAP_TOLERANCE)) continue;
      const joint = jointsOf[index].find(({ out, into }) => out === port || into === port);
      const cap = capAt(part, joint && parts[joint.from === index ? joint.to : joint.from]);
      if (velocity <= cap * CAP_TOLERANCE) continue;
      const message = `Air runs at ${velocity.toFixed(1)} m/s in ${part.id}, over its cap of ${cap} m/s.`;
      faults.add("velocity", part, [], port.at, message);
      break;
    }
  });
  if (whole && !building.region) checkBalance(connections, faults);
}

// Where a main meets a branch, the fitting between them has the cap of the duct at each port.
function capAt({ kind, velocityCap = Infinity }: AirPart, next: AirPart | undefined): number {
  const changes = kind === "tee" || kind === "boot" || kind === "transition";
  return Math.min(MOST_VELOCITY, changes ? Math.max(velocityCap, next?.velocityCap ?? 0) : velocityCap);
}

function checkBalance({ vents }: Connections, faults: Faults): void {
  const indoors = vents.filter((vent) => vent.space !== undefined);
  let supplied = 0, extracted = 0;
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
