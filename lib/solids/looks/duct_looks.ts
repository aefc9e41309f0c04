import type { Ring } from "../../geometry/polygon.ts";
import { angle2, type Vec2 } from "../../geometry/vec2.ts";
import { distance3, lift, type Vec3 } from "../../geometry/vec3.ts";
import type { DuctSegment, Port, Section, Wrap } from "../../model/air.ts";
import { listOf } from "../../model/lists.ts";
import { type Random, streamOf } from "../../model/random.ts";
import { sleeve } from "../duct_shapes.ts";
import { MODULE_LENGTH } from "../meshes.ts";
import { matchedRings, outlineOf, pointToward, profileOf } from "../profiles.ts";
import type { Shape } from "../solid.ts";

type Tear = NonNullable<Wrap["tears"]>[number];

// In metres.
const FLANGE = { proud: 0.004, length: 0.04 } as const;
const COUPLING_PROUD = 0.0015; // Round duct is joined by a band of sheet metal, which is thinner than a flange.
const SPIRAL_LENGTH = 3; // Between the couplings of round duct.
const FRAY = { wool: 0.04, foil: 0.07, step: 0.025 } as const;
const SUNK = 0.003; // By which the inside of a torn wrap lies within its duct.

const WOOL = 0.8; // The share of a wrap's thickness that lies under its foil.
const RAGGED = 0.22; // radians by which the edge of a tear wanders.

/** Half a flange at each end of a straight duct and a whole one at each joint, in the frame of its first port. */
export function flangeShapes({ ports: [first, second] }: DuctSegment): Shape[] {
  const length = distance3(first.at, second.at);
  if (length < 4 * FLANGE.length) return [];
  const isRound = first.section.shape === "round";
  const proud = isRound ? COUPLING_PROUD : FLANGE.proud;
  const count = Math.max(1, Math.round(length / (isRound ? SPIRAL_LENGTH : MODULE_LENGTH)));
  const port: Port = { ...first, at: [0, 0, 0], direction: [0, 0, -1], across: [1, 0, 0] };
  // The outermost stop a little short, or their faces would lie on the open end of the duct.
  return listOf(count + 1, (i) => {
    const at = length * i / count;
    const from = Math.max(FLANGE.proud / 2, at - FLANGE.length / 2);
    return sleeve(port, from, Math.min(length - FLANGE.proud / 2, at + FLANGE.length / 2), proud, "metal");
  });
}

/** A damaged wrap as wool under foil, frayed at each cut and tear, in the frame of the duct's first port. */
export function raggedWrap({ id, ports: [{ section }] }: DuctSegment, wrap: Wrap): Shape[] {
  const { thickness, stretches = [], tears = [] } = wrap;
  const random = streamOf("wrap", id);
  const meets = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;
  const shapes = stretches.flatMap(([from, to], i) => {
    const cutBefore = i > 0 && !tears.some((tear) => meets(tear.to, from));
    const cutAfter = i < stretches.length - 1 && !tears.some((tear) => meets(tear.from, to));
    return stretchShapes(section, thickness, [from, to], [cutBefore, cutAfter], random);
  });
  const runs: Tear[][] = [];
  for (const tear of tears) {
    const run = runs.at(-1);
    if (run && meets(run.at(-1)!.to, tear.from)) run.push(tear);
    else runs.push([tear]);
  }
  return shapes.concat(runs.flatMap((run) => tornShapes(section, thickness, run, random)));
}

function stretchShapes(
  section: Section,
  thickness: number,
  [from, to]: readonly [number, number],
  cut: readonly [before: boolean, after: boolean],
  random: Random,
): Shape[] {
  const layer = (margin: number, least: number, most: number, material: string): Shape => {
    const grown = { ...section, width: section.width + 2 * margin, height: section.height + 2 * margin };
    const [ring] = matchedRings(grown, { ...grown, shape: "round" });
    const scale = Math.min(1, (to - from) / (3 * (FRAY.wool + FRAY.foil)));
    const fray = (isCut: boolean): number =>
      isCut ? scale * random.between(least, most) : material === "foil" ? 0 : SUNK;
    const rings = [ring.map((at) => lift(at, from + fray(cut[0]))), ring.map((at) => lift(at, to - fray(cut[1])))];
    return { kind: "loft", rings, smooth: section.shape === "round", material };
  };
  const foil = layer(thickness, FRAY.wool, FRAY.wool + FRAY.foil, "foil");
  return cut[0] || cut[1] ? [foil, layer(WOOL * thickness, 0, FRAY.wool, "wool")] : [foil];
}

// Each ring is a C around the duct. Its gap follows the shreds of the model, and the foil is torn wider than the wool.
function tornShapes(section: Section, thickness: number, run: readonly Tear[], random: Random): Shape[] {
  const { from } = run[0];
  const { to } = run.at(-1)!;
  const steps = Math.max(2, Math.ceil((to - from) / FRAY.step));
  const gaps = listOf(steps + 1, (i) => {
    const z = from + (to - from) * i / steps;
    const { angle, arc } = run.find((tear) => z <= tear.to) ?? run.at(-1)!;
    const half = i % steps ? arc / 2 : RAGGED / 4;
    return { z, start: angle + half, end: angle + 2 * Math.PI - half };
  });
  const layer = (inner: number, outer: number, wider: number, material: string): Shape => {
    const outlines = [outer, inner].map((margin) => outlineOf(profileOf(section, margin)).outer);
    const rings = gaps.map(({ z, start, end }, i): Vec3[] => {
      const fray = (): number => i % steps ? Math.min(wider + random.between(0, RAGGED), (end - start) / 4) : 0;
      const span = [start + fray(), end - fray()] as const;
      const [outside, inside] = outlines.map((outline) => arcBetween(outline, run[0].angle, ...span));
      return [...outside, ...inside.reverse()].map((at) => lift(at, z));
    });
    return { kind: "loft", rings, smooth: false, material };
  };
  return [layer(-SUNK, WOOL * thickness, 0, "wool"), layer(WOOL * thickness, thickness, RAGGED, "foil")];
}

/** An outline between two angles, with as many points whatever they are: corners in the gap move to its edges. */
function arcBetween(outline: Ring, gap: number, start: number, end: number): Vec2[] {
  const turn = 2 * Math.PI;
  const corners = outline.map((point) => gap + ((angle2(point) - gap) % turn + turn) % turn).sort((a, b) => a - b);
  return [start, ...corners, end].map((angle) => pointToward(outline, Math.max(start, Math.min(end, angle))));
}
