import type { Vec3 } from "../geometry/vec3.ts";
import type { Vent } from "../model/air.ts";
import type { Fault } from "../model/report.ts";
import { beyond, type ChainJoint, type ChainLink } from "./chain.ts";
import type { Faults } from "./faults.ts";
import { whyUnrouted } from "./unrouted.ts";

/** Where ducts end without a part to meet. */
export interface Ends {
  /** The parts that take air in, or let it out, through the boundary of a region or an obstacle in it. */
  readonly sources: readonly ChainLink[];
  readonly sinks: readonly ChainLink[];
  readonly open: ReadonlyMap<ChainLink, Fault>;
}

/** Which vents get their air. */
export interface Connections<L extends ChainLink> {
  readonly vents: readonly L[];
  readonly connected: readonly L[];
  readonly airMovers: number;
}

/** What the fault of an unconnected vent says about the vent itself. */
export interface VentLabel extends Pick<Vent, "unrouted"> {
  readonly name: string;
  readonly at: Vec3;
}

/** What cuts a vent off. Its `kind` is the vent's cause. */
type CutOff = Pick<Fault, "kind" | "ids" | "message">;

/** With the air, against it, or through every joint, sound or not. */
type TraceDirection = "downstream" | "upstream" | "anyhow";

/** A part that a walk has reached, and the joints by which it may leave. */
type TraceStep = Pick<ChainLink, "joints"> & { readonly link: ChainLink };

const NO_MOVER: CutOff = { kind: "no-air-mover", ids: [], message: "No ducts lead from it to an air mover." };

/**
 * Follows the air from every mover, and reports each vent that it does not reach with what stopped it. Models and IFC
 * files both get their verdict here.
 */
export function checkConnections<L extends ChainLink>(
  links: readonly L[],
  ends: Ends,
  labelOf: (vent: L) => VentLabel,
  faults: Faults,
): Connections<L> {
  const vents = links.filter(({ job }) => job === "vent");
  const movers: ChainLink[] = [];
  const idleFans: ChainLink[] = [];
  const mouths = { upstream: new Set(ends.sources), downstream: new Set(ends.sinks) };
  for (const link of links) {
    if (link.job === "mover") (link.kind !== "fan" || movesAir(link, mouths) ? movers : idleFans).push(link);
  }
  const blown = reachedFrom(movers.concat(ends.sources), "downstream", links.length);
  const drawn = reachedFrom(movers.concat(ends.sinks), "upstream", links.length);
  const connected: L[] = [];
  let blockers: Map<ChainLink, CutOff | undefined> | undefined;
  for (const vent of vents) {
    if (blown[vent.index] || drawn[vent.index]) connected.push(vent);
    else {
      blockers ??= blockersOf(movers.concat(ends.sources, ends.sinks), ends.open, idleFans, mouths);
      const blocker = blockers.get(vent) ?? (blockers.has(vent) ? whyUnfed(vent, ends.open) : NO_MOVER);
      reportStranded(vent, labelOf(vent), blocker, faults);
    }
  }
  return { vents, connected, airMovers: movers.length };
}

/** The parts on a region's boundary that stand in for a vent on each side of a fan. */
type Mouths = Record<Exclude<TraceDirection, "anyhow">, ReadonlySet<ChainLink>>;

/** Goes from part to part, nearest first, for as long as `enter` lets it into the next. */
function walk(
  steps: TraceStep[],
  way: TraceDirection,
  enter: (next: ChainLink, joint: ChainJoint, link: ChainLink) => boolean,
): void {
  for (const { link, joints } of steps) {
    for (let i = 0; i < joints.length; i++) {
      const joint = joints[i];
      if (!joint || (way !== "anyhow" && !carries(joint, link, way))) continue;
      const next = beyond(joint, link);
      if (enter(next, joint, link)) steps.push({ link: next, joints: onwardOf(next, joint) });
    }
  }
}

function carries({ from, to, out, into, fault }: ChainJoint, link: ChainLink, way: TraceDirection): boolean {
  return !fault && (link === (way === "downstream" ? from : to) || (out.air === "either" && into.air === "either"));
}

function onwardOf({ streams, joints }: ChainLink, entry: ChainJoint): TraceStep["joints"] {
  return streams ? joints.filter((_, i) => streams[i] === streams[joints.indexOf(entry)]) : joints;
}

function stepAt(link: ChainLink): TraceStep {
  return { link, joints: link.joints };
}

/** Marks the parts that sound joints lead to, with the flow or against it. A defect stops the air. */
function reachedFrom(starts: readonly ChainLink[], way: TraceDirection, count: number): Uint8Array {
  const reached = new Uint8Array(count);
  const sound = starts.filter(({ defect }) => !defect);
  for (const { index } of sound) reached[index] = 1;
  walk(sound.map(stepAt), way, ({ index, defect }) => {
    if (reached[index] || defect) return false;
    reached[index] = 1;
    return true;
  });
  return reached;
}

/** The parts beyond one port of a part, nearest first, as far as the first that `isGoal`. */
function sideOf(
  start: ChainLink,
  port: number,
  way: TraceDirection,
  isGoal?: (link: ChainLink) => boolean,
): ChainLink[] {
  const seen = new Set([start]);
  let found = false;
  walk([{ link: start, joints: [start.joints[port]] }], way, (next) => {
    if (found || seen.has(next)) return false;
    seen.add(next);
    found = isGoal?.(next) ?? false;
    return true;
  });
  return [...seen].slice(1);
}

/** Whether sound joints lead from a port of a fan to a vent, whatever the state of the ducts on the way. */
function opens(fan: ChainLink, port: number, way: keyof Mouths, mouths: Mouths): boolean {
  if (!fan.joints[port]) return mouths[way].has(fan);
  const isMouth = (link: ChainLink): boolean => link.job === "vent" || mouths[way].has(link);
  return sideOf(fan, port, way, isMouth).some(isMouth);
}

function movesAir(fan: ChainLink, mouths: Mouths): boolean {
  return fan.ports.some((_, inlet) =>
    opens(fan, inlet, "upstream", mouths) &&
    fan.ports.some((_, outlet) => outlet !== inlet && opens(fan, outlet, "downstream", mouths))
  );
}

/** For each part, the first fault on the way to it from a mover, or else from an open end or an idle fan. */
function blockersOf(
  movers: readonly ChainLink[],
  open: Ends["open"],
  idleFans: readonly ChainLink[],
  mouths: Mouths,
): Map<ChainLink, CutOff | undefined> {
  const blockers = new Map<ChainLink, CutOff | undefined>();
  const spread = (all: readonly ChainLink[], blockerAt: (start: ChainLink) => CutOff | undefined): void => {
    const starts = all.filter((start) => !blockers.has(start));
    for (const start of starts) blockers.set(start, blockerAt(start));
    walk(starts.map(stepAt), "anyhow", (next, joint, link) => {
      if (blockers.has(next)) return false;
      blockers.set(next, blockers.get(link) ?? joint.fault ?? next.defect);
      return true;
    });
  };
  spread(movers, ({ defect }) => defect);
  spread([...open.keys()], (link) => link.defect ?? open.get(link));
  spread(idleFans, (fan) => fan.defect ?? whyIdle(fan, mouths));
  return blockers;
}

/** Why a vent gets no air though sound ducts join it to a mover: the fault on the way that its air should take. */
function whyUnfed(vent: ChainLink, open: Ends["open"]): CutOff {
  const way = vent.ports[0].air === "out" ? "downstream" : "upstream";
  for (const link of sideOf(vent, 0, way)) {
    const fault = link.defect ?? link.joints.find((joint) => joint?.fault)?.fault ?? open.get(link);
    if (fault) return fault;
  }
  return { kind: "against-the-flow", ids: [], message: "Its ducts reach an air mover only against the flow." };
}

/** Why a fan moves no air: on one of its sides a joint is at fault, or the vents face the wrong way or are missing. */
function whyIdle(fan: ChainLink, mouths: Mouths): CutOff {
  for (const [port, { air }] of fan.ports.entries()) {
    if (air !== "either" && opens(fan, port, air === "in" ? "upstream" : "downstream", mouths)) continue;
    const side = sideOf(fan, port, "anyhow");
    const vents = side.filter(({ job }) => job === "vent");
    const flawed = side.flatMap(({ joints }) => joints).find((joint) => joint?.fault);
    if (flawed && vents.length) return flawed.fault!;
    const ids = vents.filter(({ ports }) => ports.every((own) => own.air === air)).map(({ id }) => id);
    if (!ids.length || air === "either") continue;
    const [end, lack] = air === "in" ? ["intake", "nothing to draw from"] : ["outlet", "nowhere to blow"];
    const message = `The ${end} ${ids.join(" and ")} is reversed, so the fan has ${lack}.`;
    return { kind: `reversed-${end}`, ids, message };
  }
  return { kind: "idle-fan", ids: [fan.id], message: `The fan ${fan.id} has no vent on one of its sides.` };
}

function reportStranded(
  vent: ChainLink,
  { name, at, unrouted }: VentLabel,
  blocker: CutOff,
  faults: Faults,
): void {
  const report = (cause: string, ids: readonly string[], why: string): void => {
    const others = ids.filter((id) => id !== vent.id);
    faults.add("unconnected-vent", vent.part, others, at, `${name} is not connected${why}`, cause);
  };
  const joined = vent.joints.some(Boolean);
  if (!joined && unrouted) {
    report(unrouted.cause, unrouted.blockedBy, `: ${whyUnrouted(unrouted)}.`);
  } else if (!joined) report("no-duct", [], ": no duct meets it.");
  else report(blocker.kind, blocker.ids, `. ${blocker.message}`);
}
