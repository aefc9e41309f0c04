import { endOf, type Joint, mateOf, type Network, type Part, type PartPort } from "./network.ts";

/** Which vents get air. */
export interface Connection {
  readonly vents: readonly Part[];
  readonly movers: readonly Part[];
  readonly connected: ReadonlySet<Part>;
  /** Why each of the other vents gets none. */
  readonly blocks: ReadonlyMap<Part, Block>;
}

/** What cuts a vent off. */
export interface Block {
  readonly cause: string;
  /** The parts at fault. */
  readonly parts: readonly Part[];
}

/** With the air, against it, or through every joint, sound or not. */
type Way = "downstream" | "upstream" | "anyhow";

const isVent = ({ kind }: Part): boolean => kind === "IfcAirTerminal";

/** Follows the air from each mover. No air passes a flawed joint or a part that is `blocked`. */
export function connectionOf({ parts }: Network, blocked: ReadonlySet<Part>): Connection {
  const vents = parts.filter(isVent), fans = parts.filter(({ kind }) => kind === "IfcFan");
  const equipment = parts.filter(({ kind }) => kind === "IfcUnitaryEquipment");
  const movers = equipment.concat(
    fans.filter(({ ports }) =>
      ports.some((inlet) => opens(inlet, "upstream") && ports.some((out) => out !== inlet && opens(out, "downstream")))
    ),
  );
  const reached = (way: Way): Part[] => {
    const sources = [...movers, ...parts.filter((part) => endsAt(part, way === "downstream" ? "in" : "out"))];
    const starts = sources.filter((part) => !blocked.has(part)).flatMap(({ ports }) => ports);
    return [...walk(starts, way, blocked)].filter(isVent);
  };
  const connected = new Set([...reached("downstream"), ...reached("upstream")]);

  // A walk that ignores every flaw finds the first one on the way to each vent.
  const blocks = new Map<Part, Block | undefined>();
  const clash = (part: Part): Block | undefined => blocked.has(part) ? { cause: "clash", parts: [part] } : undefined;
  const explain = (mover: Part, block?: Block): void => {
    if (!blocks.has(mover)) blocks.set(mover, block);
    walk(mover.ports, "anyhow", undefined, (from, to, joint) => {
      if (blocks.has(to)) return false;
      blocks.set(to, blocks.get(from) ?? flawBlock(joint) ?? clash(to));
      return true;
    });
  };
  for (const source of [...movers, ...parts.filter(({ ports }) => ports.some(endOf))]) explain(source, clash(source));
  for (const fan of fans) if (!blocks.has(fan)) explain(fan, whyIdle(fan));
  const reasonFor = (vent: Part): Block =>
    blocks.get(vent) ?? { cause: blocks.has(vent) ? "against-the-flow" : "no-air-mover", parts: [] };
  const others = vents.filter((vent) => !connected.has(vent));
  return { vents, movers, connected, blocks: new Map(others.map((vent) => [vent, reasonFor(vent)])) };
}

function endsAt({ ports }: Part, air: PartPort["air"]): boolean {
  return ports.some((port) => port.air === air && endOf(port));
}

/** Whether sound joints lead from a port to a vent, or to a duct's end in a region. */
function opens(port: PartPort, way: Way): boolean {
  return [...walk([port], way)].some((part) => isVent(part) || endsAt(part, way === "upstream" ? "in" : "out"));
}

function flawBlock({ flaw, ports }: Joint): Block | undefined {
  return flaw && { cause: flaw.kind, parts: ports.map(({ part }) => part) };
}

/** Why a fan moves no air: on one of its sides, the vents face the wrong way, or there are none that it reaches. */
function whyIdle(fan: Part): Block {
  for (const port of fan.ports) {
    if (port.air === "either") continue;
    if (opens(port, port.air === "in" ? "upstream" : "downstream")) continue;
    const side = [...walk([port], "anyhow")], vents = side.filter(isVent);
    const reversed = vents.filter(({ ports }) => ports.every(({ air }) => air === port.air));
    if (reversed.length) return { cause: port.air === "in" ? "reversed-intake" : "reversed-outlet", parts: reversed };
    const flawed = side.flatMap(({ ports }) => ports).find(({ joint }) => joint?.flaw);
    if (flawed && vents.length) return flawBlock(flawed.joint!)!;
  }
  return { cause: "idle-fan", parts: [fan] };
}

/** The parts that lie beyond some ports. It never comes back through the parts that it starts from. */
function walk(
  starts: readonly PartPort[],
  way: Way,
  blocked?: ReadonlySet<Part>,
  enter?: (from: Part, to: Part, joint: Joint) => boolean,
): Set<Part> {
  const origins = new Set(starts.map(({ part }) => part)), found = new Set<Part>(), queue = [...starts];
  const [leaving, arriving] = way === "downstream" ? ["out", "in"] : ["in", "out"];
  for (const port of queue) {
    const mate = mateOf(port);
    if (!mate || found.has(mate.part) || origins.has(mate.part) || blocked?.has(mate.part)) continue;
    if (way !== "anyhow" && (port.joint!.flaw || port.air === arriving || mate.air === leaving)) continue;
    if (enter && !enter(port.part, mate.part, port.joint!)) continue;
    found.add(mate.part);
    queue.push(...mate.part.ports);
  }
  return found;
}
