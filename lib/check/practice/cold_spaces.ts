import { contains } from "../../geometry/polygon.ts";
import { distance3, flatten, lerp3 } from "../../geometry/vec3.ts";
import type { Wrap } from "../../model/air.ts";
import { beyond } from "../chain.ts";
import { type Faults, millimetres } from "../faults.ts";
import type { Link } from "../joints.ts";
import { TOLERANCE } from "../roles.ts";
import type { Installation } from "./installation.ts";

const LONGEST_GAP = 0.02; // m of a duct that may be bare, as where it meets a floor.

/** Reports supply and return ducts that lie in an attic or a crawlspace without enough insulation. */
export function checkInsulation({ building, links, figures, elevationOf }: Installation, faults: Faults): void {
  for (const { id: space, use, storey, outline, height } of building.spaces) {
    if (use !== "attic" && use !== "crawlspace") continue;
    const needed = use === "attic" ? figures.atticInsulation : figures.crawlspaceInsulation;
    const bottom = elevationOf(storey);
    for (const link of needed > 0 ? links : []) {
      const inside = takesWrap(link) && stretchBetween(link, bottom, bottom + height);
      if (!inside) continue;
      const { id, part, ports } = link;
      const { wrap } = part;
      const whole = wrap && covers(wrap, inside[0], inside[1]);
      if (whole && wrap.thickness >= needed - 1e-4) continue;
      const at = lerp3(ports[0].at, ports[1].at, 0.5);
      if (!contains(outline, flatten(at))) continue;
      const state = whole ? `has ${millimetres(wrap.thickness)} of insulation` : wrap ? "is partly bare" : "is bare";
      faults.add("bare-duct", part, [space], at, `${id} ${state} in the ${use}, and needs ${millimetres(needed)}.`);
    }
  }
}

// Modules, hoses and the boots of vents are lined inside.
function takesWrap(link: Link): boolean {
  const { kind, part: { system }, joints, misshapen } = link;
  if (misshapen || (system !== "supply" && system !== "return")) return false;
  if (kind === "boot") return !joints.some((joint) => joint && beyond(joint, link).job === "vent");
  return kind === "segment" || kind === "elbow" || kind === "tee" || kind === "transition";
}

/** What lies between two heights of a part, in metres from its first port. A fitting counts only if all of it does. */
function stretchBetween({ kind, ports }: Link, bottom: number, top: number): [number, number] | undefined {
  const length = distance3(ports[0].at, ports[1].at);
  if (ports.every(({ at }) => at[2] >= bottom && at[2] <= top)) return [0, length];
  const start = ports[0].at[2];
  const rise = ports[1].at[2] - start;
  if (kind !== "segment" || Math.abs(rise) < TOLERANCE) return undefined;
  const one = (bottom - start) / rise * length;
  const other = (top - start) / rise * length;
  const from = Math.max(0, Math.min(one, other));
  const to = Math.min(length, Math.max(one, other));
  return to - from > LONGEST_GAP ? [from, to] : undefined;
}

function covers({ stretches }: Wrap, from: number, to: number): boolean {
  if (!stretches) return true;
  let reached = from;
  for (const [start, end] of stretches.toSorted((a, b) => a[0] - b[0])) {
    if (start <= reached + LONGEST_GAP) reached = Math.max(reached, end);
  }
  return reached >= to - LONGEST_GAP;
}
