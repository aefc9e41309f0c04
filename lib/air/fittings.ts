import { along3, lerp3, scale3, type Vec3 } from "../geometry/vec3.ts";
import type { AirPart, Network, Port, Section } from "../model/air.ts";
import type { Draft } from "../model/draft.ts";
import { fitsWithin } from "../systems/sizer.ts";
import { type FittedRun, layRuns, middleOf, sameSection } from "./arms.ts";
import { type DuctNode, runsStraight } from "./duct_tree.ts";

/** How a sized tree becomes parts. */
export interface PartRules {
  readonly network: Network;
  /** Whether air leaves the root, as supply air does, or comes to it. */
  readonly air: "fromRoot" | "toRoot";
  /** Gives each part its id. */
  readonly nextId: (kind: string) => string;
  /** The largest inside radius of an elbow, in metres. A wider one cuts farther inside its corner. Default 0.1. */
  readonly mostThroat?: number;
}

/** The parts of a tree, and for its root and each leaf the port that the part at that end must have. */
export interface BuiltTree {
  readonly parts: AirPart[];
  readonly ends: Map<DuctNode, Port>;
}

type OpenPort = Draft<Port>;

/** The last part made along a run, and its port that the next part meets. */
interface Tip {
  readonly id: string | undefined;
  readonly port: OpenPort;
}

const STOCK_LENGTHS = { rectangular: 1.5, round: 3 } as const;
const TRANSITION_LENGTH = 0.25;
const BOOT_LENGTH = 0.12;
const LONGEST_BOOT_DROP = 0.8; // m. Past it a duct turns down in an elbow, and the boot sits on the vent.
const BOOT_MIDDLE = 0.3; // Of the way along a straight boot, where its duct meets its box.
const SHORTEST_OFFCUT = 0.1; // Of a module. A shorter end is made in one with the length before it.
const NOTHING = 1e-4; // m

/** Turns a sized centreline tree into segments, elbows, tees, transitions, boots and modules that close exactly. */
export function buildParts(root: DuctNode, rules: PartRules): BuiltTree {
  const built: BuiltTree = { parts: [], ends: new Map() };
  const { network: { id: network, system } } = rules;
  const inward = rules.air === "fromRoot" ? "in" : "out";
  const outward = rules.air === "fromRoot" ? "out" : "in";

  const portOn = (run: FittedRun, distance: number, section: Section): OpenPort => ({
    at: distance === run.length ? run.node.at : along3(run.from, run.direction, distance),
    direction: run.direction,
    across: run.across,
    section,
    air: outward,
    flow: run.node.flow,
    joins: undefined,
  });

  const facing = ({ id, port: { at, direction, across, section, flow } }: Tip): Port => (
    { at, direction: scale3(direction, -1), across, section, air: inward, flow, joins: id }
  );

  const addPart = (kind: AirPart["kind"], tip: Tip, run: FittedRun, outlets: OpenPort[], middle?: Vec3): string => {
    const id = tip.port.joins = rules.nextId(kind);
    const { storey, velocityCap } = run.node;
    const ports = outlets.length === 1 ? [facing(tip), outlets[0]] : [facing(tip), ...outlets];
    // Whole literals, because adding a field later costs more than all the rest of a part.
    const part = !middle
      ? { id, kind, storey, network, system, ports, velocityCap }
      : kind === "elbow"
      ? { id, kind, storey, network, system, ports, velocityCap, corner: middle, style: "radius" }
      : { id, kind, storey, network, system, ports, velocityCap, centre: middle };
    built.parts.push(part as AirPart);
    return id;
  };

  const buildStraight = (run: FittedRun, start: Tip): Tip => {
    let tip = start;
    let done = run.start;
    const extend = (kind: AirPart["kind"], to: number, section: Section = run.section): void => {
      if (to - done < NOTHING) return;
      const port = portOn(run, to, section);
      const middle = kind === "boot" ? lerp3(tip.port.at, port.at, BOOT_MIDDLE) : undefined;
      tip = { id: addPart(kind, tip, run, [port], middle), port };
      done = to;
    };
    const extendDuct = (to: number): void => {
      const length = STOCK_LENGTHS[run.section.shape];
      while (to - done > length * (1 + SHORTEST_OFFCUT)) extend("segment", done + length);
      extend("segment", to);
    };
    const { neck, modules = [] } = run.node;
    const end = run.length - run.end;
    const free = neck ? Math.max(done, end - BOOT_LENGTH) : end;
    if (!sameSection(tip.port.section, run.section) && !(neck && free === done)) {
      extend("transition", Math.min(free, done + TRANSITION_LENGTH));
    }
    for (const module of modules) {
      const { kind, length } = module;
      const from = Math.max(done, Math.min((middleOf(run, module) ?? 0) - length / 2, free - length));
      if (from + length > free + NOTHING) continue;
      extendDuct(from);
      extend(kind, from + length);
    }
    extendDuct(free);
    if (neck) extend("boot", end, neck);
    return tip;
  };

  const buildFrom = (run: FittedRun, start: Tip): void => {
    const tip = buildStraight(run, start);
    const { node } = run;
    if (run.fitting === "none") {
      tip.port.joins = node.joins;
      built.ends.set(node, facing(tip));
    } else if (run.fitting === "change") {
      buildFrom(run.next[0], tip);
    } else {
      const first = run.next[0];
      if (first.section === first.node.neck) first.start = first.length;
      const outlets = run.next.map((next) => portOn(next, next.start, outletSection(run, next)));
      const kind = run.fitting === "elbow" ? "elbow" : outlets.length > 1 ? "tee" : "boot";
      const id = addPart(kind, tip, run, outlets, node.at);
      for (let i = 0; i < outlets.length; i++) buildFrom(run.next[i], { id, port: outlets[i] });
    }
  };

  fitBoots(root);
  const first = layRuns(root.at, root.children[0], rules.mostThroat ?? 0.1);
  const port = portOn(first, 0, first.section);
  built.ends.set(root, port);
  buildFrom(first, { id: root.joins, port });
  return built;
}

// Where a branch ends just over its vent, one box makes the turn and is the vent's neck as well.
function fitBoots(node: DuctNode): void {
  const child = node.children.length === 1 ? node.children[0] : undefined;
  if (node.section && child?.neck) {
    if (Math.abs(child.at[2] - node.at[2]) <= LONGEST_BOOT_DROP) child.section = child.neck;
  } else for (const each of node.children) fitBoots(each);
}

// A trunk passes through its tee at full size and narrows after it, where there is room for a transition.
function outletSection(run: FittedRun, next: FittedRun): Section {
  const roomy = next.length - next.start - next.end >= TRANSITION_LENGTH + 2 * BOOT_LENGTH;
  const aligned = runsStraight(run.direction, next.direction) &&
    !next.node.modules?.some((module) => middleOf(next, module));
  return roomy && aligned && fitsWithin(run.section, next.node.limit) ? run.section : next.section;
}
