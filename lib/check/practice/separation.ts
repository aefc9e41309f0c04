import { contains } from "../../geometry/polygon.ts";
import { dot3, flatten } from "../../geometry/vec3.ts";
import type { Slab, Wall } from "../../model/fabric.ts";
import { beyond } from "../chain.ts";
import type { Faults } from "../faults.ts";
import type { Joint, Link } from "../joints.ts";
import type { Penetration } from "./crossings.ts";
import type { Installation } from "./installation.ts";

/** Reports air that is drawn from one dwelling and let into any room outside it. */
export function checkDwellingAir({ building, spaces, terminals, outlets }: Installation, faults: Faults): void {
  for (const transfer of building.air.transfers) {
    const [from, to] = [transfer.from, transfer.to].map((id) => spaces.get(id)?.dwelling);
    if (from === undefined || from === to) continue;
    const message = `${transfer.id} lets the air of ${from} into ${transfer.to}.`;
    faults.add("shared-dwelling-air", transfer, [transfer.to], transfer.body.centre, message);
  }
  // Of the dwellings whose air passes a joint, two are enough to know: one of them is foreign to any room.
  const carried = new Map<Joint | undefined, string[]>();
  for (const { link, room, blows } of terminals) {
    const home = room?.dwelling;
    if (blows || home === undefined || !link.joints[0]) continue;
    const joints = [link.joints[0]];
    for (const joint of joints) {
      const homes = carried.get(joint) ?? [];
      if (homes.length > 1 || homes[0] === home) continue;
      carried.set(joint, [...homes, home]);
      const { joints: onward, streams } = joint.to;
      onward.forEach((next, i) => {
        if (next?.from === joint.to && (!streams || streams[i] === streams[onward.indexOf(joint)])) joints.push(next);
      });
    }
  }
  const reported = new Set<Link | undefined>();
  for (const { link, vent, room, mover } of carried.size ? outlets : []) {
    const home = carried.get(link.joints[0])?.find((each) => each !== room.dwelling);
    if (home === undefined || reported.has(mover)) continue;
    reported.add(mover);
    const { part } = mover ?? link;
    const message = `${part.id} blows the air of ${home} into rooms outside it, such as ${room.id}.`;
    faults.add("shared-dwelling-air", part, [room.id], vent.body.centre, message);
  }
}

/** Whether a wall or a slab holds back fire, or parts two dwellings. */
export function separates(installation: Installation, host: Wall | Slab): boolean {
  return !!host.fireRating || isPartyWall(installation, host);
}

/** Reports ducts through walls between dwellings, and through rated walls and floors without a fire damper. */
export function checkCompartments(installation: Installation, crossings: readonly Penetration[], faults: Faults): void {
  for (const crossing of crossings) {
    const { link: { id, part }, host, at } = crossing;
    if (isPartyWall(installation, host)) {
      faults.add("party-wall-duct", part, [host.id], at, `${id} passes ${host.id}, which parts two dwellings.`);
    } else if (host.fireRating && !hasDamper(crossing) && !staysInShaft(installation, crossing)) {
      const message = `${id} passes ${host.id}, which is rated for ${host.fireRating} minutes, without a fire damper.`;
      faults.add("missing-fire-damper", part, [host.id], at, message);
    }
  }
}

function isPartyWall({ spaces }: Installation, host: Wall | Slab): boolean {
  if (!("from" in host)) return false;
  const left = spaces.get(host.left!)?.dwelling;
  const right = spaces.get(host.right!)?.dwelling;
  return left !== undefined && right !== undefined && left !== right;
}

// In a thick wall the damper may lie to one side of the middle.
function hasDamper({ link, face: { normal, low, high } }: Penetration): boolean {
  const liesIn = ({ kind, ports }: Link): boolean =>
    kind === "fireDamper" && ports.some(({ at }) => dot3(normal, at) > low) &&
    ports.some(({ at }) => dot3(normal, at) < high);
  return liesIn(link) || link.joints.some((joint) => joint && liesIn(beyond(joint, link)));
}

function staysInShaft({ spacesOn }: Installation, { host, at }: Penetration): boolean {
  const isShaft = (level: number): boolean =>
    !!spacesOn.get(level)?.some(({ use, outline }) => use === "shaft" && contains(outline, flatten(at)));
  return !("from" in host) && isShaft(host.storey) && isShaft(host.storey - 1);
}
