import { contains, depthInside } from "../geometry/polygon.ts";
import { distanceToSegment } from "../geometry/vec2.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import type { Member } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import { boxIn } from "./fabric_plates.ts";
import { type Element, type FaultKind, type Faults, millimetres } from "./faults.ts";
import { boxHull } from "./hulls.ts";
import type { Lookups, Standing } from "./lookups.ts";
import { outlineEnters } from "./plates.ts";
import { ROLE, TOLERANCE } from "./roles.ts";
import type { Scene } from "./scene.ts";
import { STAIR_HEADROOM } from "./stair_bodies.ts";

/** For a set of roles: the fault when something enters one of them, and the words between the two ids. */
type Rule = readonly [roles: number, kind: FaultKind, words: string];

const OVERHEAD = ROLE.slab | ROLE.roof | ROLE.member | ROLE.stair | ROLE.light;
const FURNITURE_RULES: readonly Rule[] = [
  [OVERHEAD | ROLE.wall | ROLE.railing | ROLE.obstacle | ROLE.furniture, "furniture-overlap", "runs into"],
  [ROLE.swing, "blocked-door", "stands in the swing of"],
  [ROLE.daylight, "covered-window", "covers"],
  [ROLE.ventFace, "covered-vent", "covers"],
  [ROLE.service | ROLE.walkway | ROLE.stairHeadroom, "blocked-path", "stands in the space kept free for"],
];
const COLUMN_RULES: readonly Rule[] = [[ROLE.swing, "column-in-the-way", "stands in the way of"]];
const STAIR_RULES: readonly Rule[] = [
  [OVERHEAD | ROLE.wall, "stair-headroom", `has less than ${millimetres(STAIR_HEADROOM)} of headroom at`],
];
const CORRIDOR_CLEAR = 0.9; // m about a corridor's centreline.

/** Reports furniture and columns that stand in the way, and whatever closes over a stair. */
export function checkObstructions(lookups: Lookups, scene: Scene, faults: Faults): void {
  const { roles, elements } = scene;
  const reported = new Set<string>();
  const report = (kind: FaultKind, body: number, other: number, words: string): void => {
    const message = `${nameOf(body)} ${words} ${nameOf(other)}.`;
    if (!reported.has(message)) {
      faults.add(kind, elements[body], [elements[other].id], scene.between(body, other), message);
    }
    reported.add(message);
  };
  const nameOf = (body: number): string => {
    const { id, piece } = elements[body] as Standing;
    return roles[body] === ROLE.furniture ? `${id} (${piece.kind})` : id;
  };
  for (let body = 0; body < roles.length; body++) {
    const role = roles[body];
    const rules = rulesFor(role, elements[body]);
    if (!rules) continue;
    const near = scene.around(body);
    for (let i = 0; i < near.length; i++) {
      const other = near[i];
      const met = roles[other];
      if (met === role && other <= body) continue;
      const rule = rules.find((rule) => met & rule[0]);
      if (rule && scene.enters(body, other)) report(rule[1], body, other, rule[2]);
    }
  }
  checkPieces(lookups, faults);
  checkColumns(lookups, scene, faults);
}

function rulesFor(role: number, element: Element): readonly Rule[] | undefined {
  if (role === ROLE.furniture) return FURNITURE_RULES;
  if (role === ROLE.stairHeadroom) return STAIR_RULES;
  const kind = role === ROLE.member && (element as Member).kind;
  return kind === "column" || kind === "post" ? COLUMN_RULES : undefined;
}

function checkPieces({ furniture, spaces, elevationOf }: Lookups, faults: Faults): void {
  for (const { piece, footprint } of furniture) {
    const { id, kind, space, storey, at } = piece;
    const room = spaces.get(space);
    const inside = room?.storey === storey && contains(room.outline, at);
    if (inside && !outlineEnters(footprint, room.outline, TOLERANCE)) continue;
    const message = `${id} (${kind}) leaves ${space}.`;
    faults.add("furniture-outside-room", piece, [space], lift(at, elevationOf(storey)), message);
  }
}

function checkColumns({ building, storeys, spacesOn, openings }: Lookups, scene: Scene, faults: Faults): void {
  const columns = building.members.filter(({ kind }) => kind === "column");
  if (!columns.length) return;
  for (const [level, here] of groupBy(columns, (column) => column.storey)) {
    const corridors = spacesOn.get(level)?.filter(({ use }) => use === "corridor") ?? [];
    for (const column of here) {
      const at = flatten(column.from);
      const half = Math.min(column.width, column.depth) / 2;
      const corridor = corridors.find(({ outline }) => {
        const depth = depthInside(outline, at);
        return depth > half + TOLERANCE || (depth > -half &&
          storeys.get(level)?.corridors.some(([a, b]) =>
            distanceToSegment(at, a, b) < half + CORRIDOR_CLEAR / 2 - TOLERANCE
          ));
      });
      if (corridor) {
        faults.add("column-in-the-way", column, [corridor.id], column.from, `${column.id} stands in ${corridor.id}.`);
      }
    }
  }
  for (const { wall, opening } of openings) {
    const hull = boxHull(boxIn(wall, opening), TOLERANCE);
    for (const body of scene.within(hull.bounds)) {
      const member = scene.elements[body] as Member;
      if (scene.roles[body] !== ROLE.member || member.kind !== "column" || !scene.meets(hull, body)) continue;
      faults.add("column-in-the-way", member, [opening.id], member.from, `${member.id} stands in ${opening.id}.`);
    }
  }
}
