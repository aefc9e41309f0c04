import { sine } from "../../geometry/trig.ts";
import { distance3 } from "../../geometry/vec3.ts";
import type { AirPart, DuctSegment } from "../../model/air.ts";
import type { Random } from "../../model/random.ts";
import type { GrownDuct } from "./centreline.ts";

type DuctWrap = NonNullable<DuctSegment["wrap"]>;

const SHORTEST = 0.1; // m of wrap
const CUT = [0.04, 0.25] as const; // m
const TEAR = [0.25, 0.7] as const; // m
const SHRED = 0.09; // m, the length of each step in a tear's ragged edge.
const TORN = 0.6; // The chance that damage is a tear, and not a cut.
const TEAR_ARC = [1.5, 3.5] as const; // radians
const SHRED_TWIST = 0.25; // radians
const SHRED_ARC = [0.7, 1.2] as const; // Times the arc of a smooth tear.

/** Wraps the straight parts of a duct, with seeded cuts all round and tears part of the way round. */
export function wrapDuct({ level, start, end }: GrownDuct, parts: readonly AirPart[], random: Random): AirPart[] {
  const { insulation: thickness, damage } = level;
  // Next to a fitting or a surface the wrap stops short, so that it misses whatever leaves there at an angle.
  const inset = (neighbour: AirPart | undefined, buried: number): number =>
    neighbour?.kind === "segment" ? 0 : thickness + (neighbour ? 0 : buried);
  return parts.map((part, i) => {
    if (part.kind !== "segment") return part;
    const from = inset(parts[i - 1], start.meets ? start.buried : 0);
    const to = distance3(part.ports[0].at, part.ports[1].at) - inset(parts[i + 1], end.buried);
    return to - from < SHORTEST ? part : { ...part, wrap: { thickness, ...damaged(from, to, damage, random) } };
  });
}

function damaged(from: number, to: number, damage: number, random: Random): Omit<DuctWrap, "thickness"> {
  const stretches: [number, number][] = [];
  const tears: NonNullable<DuctWrap["tears"]>[number][] = [];
  let whole = from;
  for (let metre = from; metre < to; metre++) {
    const torn = random.chance(TORN);
    const length = torn ? random.between(...TEAR) : random.between(...CUT);
    const at = metre + random.between(SHORTEST, 1 - length);
    const angle = random.between(0, 2 * Math.PI);
    if (!random.chance(damage) || at + length > to - SHORTEST) continue;
    stretches.push([whole, at]);
    whole = at + length;
    const shreds = torn ? Math.ceil(length / SHRED) : 0;
    const widest = random.between(...TEAR_ARC);
    for (let i = 0; i < shreds; i++) {
      const arc = widest * sine(Math.PI * (i + 0.5) / shreds) * random.between(...SHRED_ARC);
      const along = { from: at + length * i / shreds, to: at + length * (i + 1) / shreds };
      tears.push({ ...along, angle: angle + random.between(-SHRED_TWIST, SHRED_TWIST), arc });
    }
  }
  return { stretches: [...stretches, [whole, to]], ...tears.length && { tears } };
}
