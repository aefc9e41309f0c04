import { clamp } from "../../geometry/clamp.ts";
import { rounded } from "../../geometry/rounded.ts";
import { sine } from "../../geometry/trig.ts";
import { dot2, heading2 } from "../../geometry/vec2.ts";
import { along3, direction3, distance3, flatten, lerp3, UP, type Vec3 } from "../../geometry/vec3.ts";
import { type AirPart, isMover, isVent } from "../../model/air.ts";
import { sumOf } from "../../model/lists.ts";
import { streamOf } from "../../model/random.ts";
import { rampAt } from "../../routing/grid/fields.ts";
import { UPWARD } from "../../routing/grid/grid.ts";
import type { ConvexScene } from "../../routing/grid/scene.ts";
import { levelAcross } from "../arms.ts";
import { BOUNDARY, type FreeSpace, isEnclosure, type Owner } from "./free_space.ts";

/** A point on the centreline of a part. Parts that are joined share one. */
interface Sample {
  wet: number;
  readonly next: { readonly sample: Sample; readonly distance: number }[];
}

const STEP = 0.3; // m between samples.
const INSET = 0.001; // Of a part's length, so that no ray runs along the wall on which it ends.
const ACROSS = [-0.35, 0, 0.35]; // Where rays fall, in widths of the duct from its middle.
const LEAK_SIZES = [2.1, 3.3, 5.2, 8.3]; // m, the wavelengths of the pattern of leaks.
const USUAL_DRYNESS = 0.6; // Of a fully patchy roof, where its waves cancel.
const UPRIGHT = 0.9; // The sine of the slope from which no water lands on a duct.
const BLUR_REACH = 2.5; // standard deviations

/** Marks where water from the top of the region lands, spreads it along the ducts, and turns it into rust. */
export function weather(freeSpace: FreeSpace, scene: ConvexScene<Owner>, parts: readonly AirPart[]): AirPart[] {
  const { seed, ducts: { rust: { ramp, blur, patchiness } } } = freeSpace.options;
  const rainAt = rainOf(seed, patchiness);
  const samples = samplesOf(
    parts,
    (part, at, direction) => rainAt(at) * exposure(freeSpace, scene, part, at, direction),
  );
  return parts.map((part) => {
    const rust = samples.get(part.id)?.map((sample) => rounded(rampAt(ramp, blurred(sample, blur)), 2));
    return rust?.some((amount) => amount > 0) ? { ...part, rust } : part;
  });
}

/** The samples of each duct or fitting by its id, linked along the ducts. Parts come from the root outward. */
function samplesOf(
  parts: readonly AirPart[],
  wetAt: (part: AirPart, at: Vec3, direction: Vec3) => number,
): Map<string, Sample[]> {
  const samples = new Map<string, Sample[]>();
  const byId = new Map<string, AirPart>();
  const link = (a: Sample, b: Sample, distance: number): void => {
    a.next.push({ sample: b, distance });
    b.next.push({ sample: a, distance });
  };
  for (const part of parts) {
    if (isVent(part) || isMover(part)) continue;
    const line = centrelineOf(part);
    const length = line.slice(1).reduce((sum, at, i) => sum + distance3(line[i], at), 0);
    const steps = Math.max(2, Math.ceil(length / STEP));
    const before = byId.get(part.ports[0].joins!);
    const onward = before?.ports[1].joins === part.id;
    const own = onward ? [samples.get(before.id)!.at(-1)!] : [];
    for (let i = own.length; i <= steps; i++) {
      const [at, direction] = pointAlong(line, length * clamp(i / steps, INSET, 1 - INSET));
      own.push({ wet: wetAt(part, at, direction), next: [] });
      if (i) link(own[i - 1], own[i], length / steps);
    }
    const tee = before && !onward ? samples.get(before.id)! : undefined;
    if (tee) link(tee[tee.length >> 1], own[0], before!.ports[0].section.width / 2);
    samples.set(part.id, own);
    byId.set(part.id, part);
  }
  return samples;
}

function rainOf(seed: string, patchiness: number): (at: Vec3) => number {
  const random = streamOf(seed, "leaks");
  const waves = LEAK_SIZES.map((size) => ({
    size,
    toward: heading2(random.between(0, Math.PI)),
    phase: random.next(),
  }));
  return (at) => {
    const sum = sumOf(
      waves,
      ({ size, toward, phase }) => sine(2 * Math.PI * (dot2(toward, flatten(at)) / size + phase)),
    );
    return 1 - patchiness * clamp(USUAL_DRYNESS - sum / 2, 0, 1);
  };
}

// A ray from the top lands on a part exactly where a ray up from that part meets nothing but the top.
function exposure(freeSpace: FreeSpace, scene: ConvexScene<Owner>, part: AirPart, at: Vec3, direction: Vec3): number {
  if (Math.abs(direction[2]) > UPRIGHT) return 0;
  const { section, across } = part.ports[0];
  const side = levelAcross(direction);
  const width = Math.abs(across[2]) > 0.5 ? section.height : section.width;
  const top = along3(at, UP, 1e-3);
  const own = ({ id }: Owner): boolean =>
    id === part.id || (id !== BOUNDARY.id && part.ports.some((p) => p.joins === id));
  const open = ACROSS.filter((share) => {
    const hit = scene.cast(along3(top, side, share * width), UPWARD, own);
    return !hit || isEnclosure(freeSpace, hit.owner);
  });
  return open.length / ACROSS.length;
}

// A Gaussian along the ducts, so that rust never jumps the gap to a duct nearby.
function blurred(centre: Sample, blur: number): number {
  let sum = 0;
  let weights = 0;
  const visit = (sample: Sample, from: Sample | undefined, gone: number): void => {
    const weight = gone ? Math.exp(-((gone / blur) ** 2) / 2) : 1;
    sum += weight * sample.wet;
    weights += weight;
    for (const { sample: next, distance } of sample.next) {
      if (next !== from && gone + distance < BLUR_REACH * blur) visit(next, sample, gone + distance);
    }
  };
  visit(centre, undefined, 0);
  return sum / weights;
}

function centrelineOf(part: AirPart): readonly Vec3[] {
  if (part.kind === "flexible") return part.path;
  return [part.ports[0].at, ...part.kind === "elbow" ? [part.corner] : [], part.ports[1].at];
}

function pointAlong(line: readonly Vec3[], distance: number): [at: Vec3, direction: Vec3] {
  let i = 1;
  for (; i < line.length - 1 && distance > distance3(line[i - 1], line[i]); i++) {
    distance -= distance3(line[i - 1], line[i]);
  }
  return [lerp3(line[i - 1], line[i], distance / distance3(line[i - 1], line[i])), direction3(line[i - 1], line[i])];
}
