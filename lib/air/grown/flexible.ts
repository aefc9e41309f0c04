import { boundsAround } from "../../geometry/bounds3.ts";
import { cosine, sine } from "../../geometry/trig.ts";
import { along3, direction3, distance3, DOWN, lerp3, type Vec3 } from "../../geometry/vec3.ts";
import type { AirPart, Elbow, FlexibleDuct } from "../../model/air.ts";
import type { GrownDuct } from "./centreline.ts";
import type { FreeSpace, Owner } from "./free_space.ts";

const CUFF = 0.06; // m that stay straight at each end.
const EASINGS = [1, 0.6, 0.3]; // The shares of the spare length that a bend tries to take.
const WIDEST_BEND = 5; // In diameters, beyond the radius of an elbow.
const STEP = 0.2; // m between points of a curve.
const SAG_SPAN = 1.5; // m between supports.
const SAG = 0.045; // Of the span.
const SAG_DIAMETERS = 4; // A thick hose needs at least so many between supports to sag.
const FEWEST_STEPS = 8; // In a curve.

/** Turns each stretch of straight ducts and elbows into one hose, which keeps the id of its first part. */
export function soften(freeSpace: FreeSpace, duct: GrownDuct, parts: readonly AirPart[]): AirPart[] {
  const softened: AirPart[] = [];
  // What enters a slanted surface stays rigid, so that only a straight part is buried. So does a riser from the floor.
  const isRigid = (part: AirPart): boolean =>
    (part.kind !== "segment" && part.kind !== "elbow") || part.ports[0].at[2] < freeSpace.bounds.min[2] - 1e-3 ||
    (part === parts[0] && duct.start.meets !== undefined && duct.start.buried > 1e-3) ||
    (part === parts.at(-1) && duct.end.buried > 1e-3);
  let leg = 0;
  for (let i = 0; i < parts.length;) {
    let end = i;
    while (end < parts.length && !isRigid(parts[end])) end++;
    const stretch = parts.slice(i, Math.max(end, i + 1));
    const elbows = stretch.filter((part) => part.kind === "elbow");
    softened.push(end > i ? hoseOf(freeSpace, duct, leg, stretch, elbows) : parts[i]);
    leg += elbows.length;
    i += stretch.length;
  }
  return softened;
}

function hoseOf(
  freeSpace: FreeSpace,
  duct: GrownDuct,
  firstLeg: number,
  parts: AirPart[],
  elbows: Elbow[],
): FlexibleDuct {
  const { id, storey, network, system, velocityCap, ports: [inlet] } = parts[0];
  const outlet = parts.at(-1)!.ports[1];
  const { scene, clearance } = freeSpace;
  const { half } = duct.level;
  const path = [inlet.at];
  const corners = [inlet.at, ...elbows.map(({ corner }) => corner), outlet.at];
  const least = [0, ...elbows.map(({ corner, ports }) => distance3(corner, ports[0].at)), 0];
  const spare = (leg: number): number => {
    const free = distance3(corners[leg], corners[leg + 1]) - least[leg] - least[leg + 1];
    return Math.max(0, leg && leg < elbows.length ? free / 2 : free - CUFF);
  };
  // A curve leaves the grid's lines, so it is tested against the scene itself, and then added to it.
  const take = (curve: readonly Vec3[], leg: number, last = leg): boolean => {
    const boxes = (margin: number) => curve.slice(1).map((point, i) => boundsAround([curve[i], point], margin));
    const [low, high] = [firstLeg + leg - 1, firstLeg + last + 1];
    const own = ({ leg }: Owner): boolean => leg?.duct === duct && leg.index >= low && leg.index <= high;
    if (!boxes(half + clearance).every((box) => scene.isClear(box, own))) return false;
    for (const bounds of boxes(half)) scene.add({ body: { bounds }, owner: { id, leg: duct.legs[firstLeg + leg] } });
    return true;
  };
  const runTo = (to: Vec3, leg: number): void => {
    const from = path.at(-1)!;
    const length = distance3(from, to);
    const level = Math.abs(from[2] - to[2]) < 1e-6;
    const spans = level ? Math.round((length - 2 * CUFF) / Math.max(SAG_SPAN, SAG_DIAMETERS * 2 * half)) : 0;
    const support = (i: number): Vec3 => lerp3(from, to, (CUFF + (length - 2 * CUFF) * i / spans) / length);
    for (let i = 0; i < spans; i++) {
      const dip = sagging(support(i), support(i + 1));
      if (take(dip, leg)) extend(path, dip);
    }
    extend(path, [to]);
  };
  for (let i = 1; i <= elbows.length; i++) {
    const slack = Math.min(spare(i - 1), spare(i), WIDEST_BEND * 2 * half);
    const arcOf = (share: number): Vec3[] =>
      quarterArc(corners[i - 1], corners[i], corners[i + 1], least[i] + share * slack);
    const arc = arcOf(EASINGS.find((share) => take(arcOf(share), i - 1, i)) ?? 0);
    runTo(arc[0], i - 1);
    extend(path, arc);
  }
  runTo(outlet.at, elbows.length);
  return { id, kind: "flexible", storey, network, system, ports: [inlet, outlet], velocityCap, path };
}

function extend(path: Vec3[], points: readonly Vec3[]): void {
  for (const point of points) if (distance3(path.at(-1)!, point) > 1e-4) path.push(point);
}

function quarterArc(before: Vec3, corner: Vec3, after: Vec3, radius: number): Vec3[] {
  const back = direction3(corner, before);
  const ahead = direction3(corner, after);
  const steps = Math.max(FEWEST_STEPS, Math.ceil(radius * Math.PI / 2 / STEP));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = Math.PI / 2 * i / steps;
    return along3(along3(corner, back, radius * (1 - sine(angle))), ahead, radius * (1 - cosine(angle)));
  });
}

function sagging(from: Vec3, to: Vec3): Vec3[] {
  const depth = SAG * distance3(from, to);
  const shares = Array.from({ length: FEWEST_STEPS + 1 }, (_, i) => i / FEWEST_STEPS);
  return shares.map((share) => along3(lerp3(from, to, share), DOWN, depth * sine(Math.PI * share) ** 2));
}
