import { distance3 } from "../geometry/vec3.ts";
import { isVent, type Port } from "../model/air.ts";
import { beyond } from "./chain.ts";
import type { Link } from "./joints.ts";
import { ALIGNED } from "./part_shapes.ts";
import { TOLERANCE } from "./roles.ts";

const LONGEST_STUB = 1; // m, from a riser to its grille.

/**
 * Whether people walk round a part and not under it: a cooker's hood, its plumb duct, a plumb duct from the `floor` to
 * `overhead` or higher, or a short stub from such a riser to a grille.
 */
export function isWalkedRound(link: Link, floor: number, overhead: number): boolean {
  if (isHood(link)) return true;
  if (link.ports.some(isPlumb) && link.job === "duct") return stands(link, floor, overhead);
  const ends = link.ports.map((_, port) => endOfStub(link, port));
  if (link.job === "vent") ends.push(link);
  const grille = ends.find((end) => end?.job === "vent");
  const riser = ends.find((end) => end?.job === "duct");
  if (!grille || !riser || !stands(riser, floor, overhead)) return false;
  return riser.ports.some(({ at }) => distance3(at, grille.ports[0].at) <= LONGEST_STUB);
}

function isHood({ part }: Link): boolean {
  return isVent(part) && part.style === "hood" && part.mount === "duct";
}

function isPlumb({ direction }: Port): boolean {
  return Math.abs(direction[2]) > ALIGNED;
}

function stands(link: Link, floor: number, overhead: number): boolean {
  return runsTo(link, 1, overhead) && runsTo(link, -1, floor);
}

/** Whether a plumb duct goes on up (1) or down (-1) as far as a height, or down to a hood. */
function runsTo(start: Link, way: 1 | -1, height: number): boolean {
  const seen = new Set<Link>();
  for (let link: Link | undefined = start; link && !seen.has(link);) {
    seen.add(link);
    if (way < 0 && isHood(link)) return true;
    if (link.job !== "duct") return false;
    if (link.ports.some(({ at }) => way * (at[2] - height) >= -TOLERANCE)) return true;
    const joint: Link["joints"][number] = link.joints[
      link.ports.findIndex((port) => way * port.direction[2] > ALIGNED)
    ];
    link = joint && beyond(joint, link);
  }
  return false;
}

/** The vent or the part of a plumb duct to which a level duct without branches leads from a port. */
function endOfStub(start: Link, port: number): Link | undefined {
  let link = start;
  for (let joint = start.joints[port]; joint; joint = link.joints.find((other) => other !== joint)) {
    link = beyond(joint, link);
    if (link.job !== "duct" || link.ports.some(isPlumb)) return link;
    if (link === start || link.ports.length !== 2) break;
  }
}
