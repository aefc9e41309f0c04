import { type AirPart, type Hanger, isMover, isVent } from "../model/air.ts";
import type { Obstacle } from "../model/region.ts";
import { type Element, type FaultKind, type Faults, millimetres } from "./faults.ts";
import { areJoined, type Ductwork } from "./joints.ts";
import { HEADROOM, SHOULDER, STEP_OVER } from "./keep_outs.ts";
import { ROLE, type Scene } from "./scene.ts";
import { STAIR_HEADROOM } from "./stairs.ts";

const FITTED = ROLE.filling | ROLE.stair | ROLE.railing | ROLE.light | ROLE.obstacle | ROLE.furniture | ROLE.wall;
const KEPT_FREE = ROLE.lift | ROLE.service;
const WALKED = ROLE.headroom | ROLE.stairHeadroom | ROLE.overWalkway;
const AIR = ROLE.part | ROLE.wrap;
const AGAINST_DUCTS = FITTED | KEPT_FREE | WALKED | AIR | ROLE.slab | ROLE.roof | ROLE.member;
// Hangers are fixed to slabs, roofs and members.
const AGAINST_HANGERS = FITTED | KEPT_FREE | ROLE.headroom | ROLE.stairHeadroom | AIR;
const BESIDE_EQUIPMENT = 0.5; // m, beyond a duct's own size.

/** Reports the bodies that have no finite shape. Nothing can be found to enter them, so they would pass unseen. */
export function checkShapes({ shapeless }: Scene, { parts, misshapen, defects }: Ductwork, faults: Faults): void {
  const reported = new Set<string>();
  for (const { body, role, element } of shapeless) {
    if (reported.has(element.id) || (role === ROLE.part && misshapen.has(parts[body]))) continue;
    reported.add(element.id);
    const kind = role & (AIR | ROLE.hanger) ? "misshapen-part" : "misshapen-element";
    const fault = faults.add(kind, element, [], [0, 0, 0], `${element.id} has a place or a size that is not finite.`);
    if (role === ROLE.part) defects[body] ??= fault;
  }
}

/** Reports the air parts, wraps and hangers that enter anything, or that leave too little room to walk. */
export function checkClashes(ductwork: Ductwork, scene: Scene, faults: Faults): void {
  const { roles, elements } = scene, { parts, defects } = ductwork, reported = new Set<string>();
  // A wrap stands for its duct.
  const indices = roles.includes(ROLE.wrap) ? new Map<Element, number>(parts.map((part, i) => [part, i])) : undefined;
  const partOf = (body: number): number => roles[body] === ROLE.wrap ? indices!.get(elements[body])! : body;
  const report = (kind: FaultKind, body: number, other: number, message: string) => {
    const key = `${kind} ${elements[body].id} ${elements[other].id}`;
    if (reported.has(key)) return undefined;
    reported.add(key).add(`${kind} ${elements[other].id} ${elements[body].id}`);
    return faults.add(kind, elements[body], [elements[other].id], scene.between(body, other), message);
  };
  for (let body = 0; body < roles.length; body++) {
    const role = roles[body], hanger = role === ROLE.hanger;
    if (!(role & AIR) && !hanger) continue;
    for (const other of scene.around(body)) {
      const met = roles[other];
      if (!(met & (hanger ? AGAINST_HANGERS : AGAINST_DUCTS))) continue;
      if (hanger) {
        if (met & AIR && carries(elements[body] as Hanger, elements[other] as AirPart)) continue;
      } else if (met & AIR) {
        if (other <= body || partOf(other) === partOf(body) || areJoined(ductwork, partOf(body), partOf(other))) {
          continue;
        }
      } else if (met === ROLE.obstacle && endsOn(elements[body] as AirPart, elements[other] as Obstacle)) continue;
      if (met & WALKED && !hanger && takesNoHeadroom(scene, body, other)) continue;
      if (!(hanger && met & AIR ? scene.enters(other, body) : scene.enters(body, other))) continue;

      const name = role === ROLE.wrap ? `The wrap of ${elements[body].id}` : elements[body].id,
        { id } = elements[other];
      if (met & WALKED) {
        if (met !== ROLE.stairHeadroom && standsByEquipment(scene, body, other)) continue;
        if (met === ROLE.overWalkway) {
          report(
            "blocked-walkway",
            body,
            other,
            `${name} rises over ${millimetres(STEP_OVER)} across the attic walkway.`,
          );
        } else {
          const least = millimetres(met === ROLE.headroom ? HEADROOM : STAIR_HEADROOM);
          report("headroom", body, other, `${name} leaves less than ${least} of headroom in ${id}.`);
        }
        continue;
      }
      const message = `${name} ${met & KEPT_FREE ? "enters the space kept free for" : "runs into"} ${id}.`;
      const fault = report(hanger ? "hanger-clash" : "clash", body, other, message);
      if (hanger) continue;
      defects[partOf(body)] ??= fault;
      if (met & AIR) defects[partOf(other)] ??= fault;
    }
  }
}

function carries(hanger: Hanger, part: AirPart): boolean {
  return part.id === hanger.part || part.ports.some((port) => port.joins === hanger.part);
}

function endsOn(part: AirPart, obstacle: Obstacle): boolean {
  return obstacle.connecting && part.ports.some((port) => port.joins === obstacle.id);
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
  const [x0, y0, z0, x1, y1] = scene.boundsOf(body), [, , low, , , high] = scene.boundsOf(walked);
  const { ports = [] } = scene.elements[body] as Partial<AirPart>;
  const reach = BESIDE_EQUIPMENT + Math.max(0, ...ports.flatMap(({ section }) => [section.width, section.height]));
  return scene.within(x0 - reach, y0 - reach, low, x1 + reach, y1 + reach, high).some((other) => {
    const role = scene.roles[other], part = scene.elements[other] as AirPart, machine = role === ROLE.obstacle;
    if (other === body) return false;
    if (!machine && !(role === ROLE.part && (isMover(part) || (isVent(part) && part.mount === "wall")))) return false;
    const [a0, b0, c0, a1, b1] = scene.boundsOf(other), margin = machine ? BESIDE_EQUIPMENT : reach;
    return (!machine || c0 < z0) && x0 >= a0 - margin && x1 <= a1 + margin && y0 >= b0 - margin && y1 <= b1 + margin;
  });
}
