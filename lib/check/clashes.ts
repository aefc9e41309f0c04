import { type AirPart, type Hanger, isMover, isVent } from "../model/air.ts";
import type { Obstacle } from "../model/region.ts";
import { withoutEnds } from "./ends.ts";
import { type Element, type FaultKind, type Faults, millimetres } from "./faults.ts";
import { areJoined, type Link } from "./joints.ts";
import { HEADROOM, SHOULDER, STEP_OVER } from "./keep_outs.ts";
import { AIR, ROLE } from "./roles.ts";
import type { Scene } from "./scene.ts";
import { STAIR_HEADROOM } from "./stair_bodies.ts";
import { isWalkedRound } from "./walked_round.ts";

const FITTED = ROLE.filling | ROLE.stair | ROLE.railing | ROLE.light | ROLE.obstacle | ROLE.furniture | ROLE.wall |
  ROLE.transfer;
const KEPT_FREE = ROLE.lift | ROLE.service;
const WALKED = ROLE.headroom | ROLE.stairHeadroom | ROLE.overWalkway;
const AGAINST_DUCTS = FITTED | KEPT_FREE | WALKED | AIR | ROLE.slab | ROLE.roof | ROLE.member;
// Hangers are fixed to slabs, roofs and members.
const AGAINST_HANGERS = FITTED | KEPT_FREE | ROLE.headroom | ROLE.stairHeadroom | AIR;
// Ducts and hangers look for grilles, so grilles need not look for them.
const AGAINST_TRANSFERS = FITTED | ROLE.lift | ROLE.slab | ROLE.roof | ROLE.member;
const BESIDE_EQUIPMENT = 0.5; // m, beyond a duct's own size.

/** Reports the bodies that have no finite shape. Nothing can be found to enter them, so they would pass unseen. */
export function checkShapes({ shapeless }: Scene, links: readonly Link[], faults: Faults): void {
  const reported = new Set<string>();
  for (const { body, role, element } of shapeless) {
    if (reported.has(element.id) || (role === ROLE.part && links[body].misshapen)) continue;
    reported.add(element.id);
    const kind = role & (AIR | ROLE.hanger | ROLE.transfer) ? "misshapen-part" : "misshapen-element";
    const fault = faults.add(kind, element, [], [0, 0, 0], `${element.id} has a place or a size that is not finite.`);
    if (role === ROLE.part) links[body].defect ??= fault;
  }
}

/** Reports the air parts, wraps, hangers and grilles that enter anything, or that leave too little room to walk. */
export function checkClashes(links: readonly Link[], scene: Scene, faults: Faults): void {
  const { roles, elements } = scene;
  const reported = new Set<string>();
  // A wrap stands for its duct.
  const byPart = roles.includes(ROLE.wrap) ? new Map<Element, Link>(links.map((link) => [link.part, link])) : undefined;
  const linkOf = (body: number): Link => roles[body] === ROLE.wrap ? byPart!.get(elements[body])! : links[body];
  const report = (body: number, other: number): void => {
    const [kind, words] = complaintOf(roles[body], roles[other], elements[other].id);
    const { id } = elements[body];
    const met = elements[other].id;
    if (reported.has(`${kind} ${id} ${met}`)) return;
    reported.add(`${kind} ${id} ${met}`).add(`${kind} ${met} ${id}`);
    const message = `${roles[body] === ROLE.wrap ? "The wrap of " : ""}${id} ${words}.`;
    const fault = faults.add(kind, elements[body], [met], scene.between(body, other), message);
    if (kind !== "clash" || !(roles[body] & AIR)) return;
    linkOf(body).defect ??= fault;
    if (roles[other] & AIR) linkOf(other).defect ??= fault;
  };
  for (let body = 0; body < roles.length; body++) {
    if (!(roles[body] & (AIR | ROLE.hanger | ROLE.transfer))) continue;
    const duct = roles[body] & AIR;
    const hanger = roles[body] === ROLE.hanger;
    const against = duct ? AGAINST_DUCTS : hanger ? AGAINST_HANGERS : AGAINST_TRANSFERS;
    const near = scene.around(body);
    for (let i = 0; i < near.length; i++) {
      const other = near[i];
      const met = roles[other];
      if (other === body || !(met & against)) continue;
      let clash: boolean;
      if (!(met & AIR)) clash = duct ? ductEnters(scene, body, other) : scene.enters(body, other);
      else if (hanger) clash = !carries(elements[body] as Hanger, linkOf(other)) && scene.enters(other, body);
      else clash = other > body && !areNeighbours(linkOf(body), linkOf(other)) && scene.enters(body, other);
      if (!clash) continue;
      if (duct && met === ROLE.headroom) {
        const [, , floor, , , overhead] = scene.boundsOf(other);
        if (isWalkedRound(linkOf(body), floor, overhead)) continue;
      }
      if (!(met & (ROLE.headroom | ROLE.overWalkway) && standsByEquipment(scene, body, other))) report(body, other);
    }
  }
}

/** The fault when a body of one role enters one of another, and the words that follow the first one's id. */
function complaintOf(role: number, met: number, id: string): [FaultKind, string] {
  if (met === ROLE.overWalkway) {
    return ["blocked-walkway", `rises over ${millimetres(STEP_OVER)} across the attic walkway`];
  }
  if (met & WALKED) {
    const least = millimetres(met === ROLE.headroom ? HEADROOM : STAIR_HEADROOM);
    return ["headroom", `leaves less than ${least} of headroom in ${id}`];
  }
  const words = `${met & KEPT_FREE ? "enters the space kept free for" : "runs into"} ${id}`;
  return [role === ROLE.hanger ? "hanger-clash" : "clash", words];
}

/** Whether a part or a wrap enters something other than a duct. Only its end may enter an obstacle on which it ends. */
function ductEnters(scene: Scene, body: number, other: number): boolean {
  const met = scene.roles[other];
  if (met & WALKED && takesNoHeadroom(scene, body, other)) return false;
  if (met !== ROLE.obstacle) return scene.enters(body, other);
  const { id, connecting } = scene.elements[other] as Obstacle;
  const ends = (scene.elements[body] as AirPart).ports.filter(({ joins }) => connecting && joins === id);
  if (!ends.length) return scene.enters(body, other);
  return withoutEnds(scene.coreOf(body), ends).some((hull) => scene.meets(hull, other));
}

function areNeighbours(a: Link, b: Link): boolean {
  return a === b || areJoined(a, b);
}

function carries(hanger: Hanger, part: Link): boolean {
  return part.id === hanger.part || part.ports.some((port) => port.joins === hanger.part);
}

/** Whether a part is a vent in a wall or a floor, or a mover that people walk round, which on a stair they cannot. */
function takesNoHeadroom(scene: Scene, body: number, walked: number): boolean {
  const part = scene.elements[body] as AirPart;
  if (isVent(part)) return part.mount === "wall" || part.mount === "floor";
  if (!isMover(part) || scene.roles[walked] === ROLE.stairHeadroom) return false;
  return scene.boundsOf(body)[2] < scene.boundsOf(walked)[2] + SHOULDER;
}

/** Whether a body stays close to a mover or a wall vent in a walked space, or over a machine, where nobody walks. */
function standsByEquipment(scene: Scene, body: number, walked: number): boolean {
  const [x0, y0, z0, x1, y1] = scene.boundsOf(body);
  const [, , low, , , high] = scene.boundsOf(walked);
  const { ports = [] } = scene.elements[body] as Partial<AirPart>;
  const reach = BESIDE_EQUIPMENT + Math.max(0, ...ports.flatMap(({ section }) => [section.width, section.height]));
  return scene.within([x0 - reach, y0 - reach, low, x1 + reach, y1 + reach, high]).some((other) => {
    const role = scene.roles[other];
    const part = scene.elements[other] as AirPart;
    const machine = role === ROLE.obstacle;
    if (other === body) return false;
    if (!machine && !(role === ROLE.part && (isMover(part) || (isVent(part) && part.mount === "wall")))) return false;
    const [a0, b0, c0, a1, b1] = scene.boundsOf(other);
    const margin = machine ? BESIDE_EQUIPMENT : reach;
    return (!machine || c0 < z0) && x0 >= a0 - margin && x1 <= a1 + margin && y0 >= b0 - margin && y1 <= b1 + margin;
  });
}
