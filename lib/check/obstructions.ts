import { contains, depthInside } from "../geometry/polygon.ts";
import { distanceToSegment } from "../geometry/vec2.ts";
import { flatten, lift } from "../geometry/vec3.ts";
import type { Member } from "../model/fabric.ts";
import type { Furnishing } from "../model/furniture.ts";
import { groupBy } from "../model/lists.ts";
import { boxIn, footprintOf } from "./fabric_bodies.ts";
import { type FaultKind, type Faults, millimetres } from "./faults.ts";
import { boxHull } from "./hulls.ts";
import type { Lookups } from "./lookups.ts";
import { outlineEnters } from "./plates.ts";
import { ROLE, type Scene, TOLERANCE } from "./scene.ts";
import { STAIR_HEADROOM } from "./stairs.ts";

/** For a set of roles: the fault when something enters one of them, and the words between the two ids. */
type Rule = readonly [roles: number, kind: FaultKind, words: string];

const OVERHEAD = ROLE.slab | ROLE.roof | ROLE.member | ROLE.stair | ROLE.light;
// A piece that stays within its room misses the walls, doors and windows.
const FURNITURE_RULES: readonly Rule[] = [
  [OVERHEAD | ROLE.railing | ROLE.obstacle | ROLE.furniture, "furniture-overlap", "runs into"],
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
  const { roles, elements } = scene, reported = new Set<string>();
  const report = (kind: FaultKind, body: number, other: number, words: string): void => {
    const message = `${nameOf(body)} ${words} ${nameOf(other)}.`;
    if (!reported.has(message)) {
      faults.add(kind, elements[body], [elements[other].id], scene.between(body, other), message);
    }
    reported.add(message);
  };
  const nameOf = (body: number): string =>
    roles[body] === ROLE.furniture
      ? `${elements[body].id} (${(elements[body] as Furnishing).kind})`
      : elements[body].id;
  for (let body = 0; body < roles.length; body++) {
    const role = roles[body], column = role === ROLE.member && isColumn(elements[body] as Member);
    const rules = column
      ? COLUMN_RULES
      : role === ROLE.furniture
      ? FURNITURE_RULES
      : role === ROLE.stairHeadroom && STAIR_RULES;
    if (!rules) continue;
    for (const other of scene.around(body)) {
      if (roles[other] === role && other <= body) continue;
      for (const rule of rules) {
        if (roles[other] & rule[0] && scene.enters(body, other)) report(rule[1], body, other, rule[2]);
      }
    }
  }
  checkPieces(lookups, faults);
  checkColumns(lookups, scene, faults);
}

function isColumn({ kind }: Member): boolean {
  return kind === "column" || kind === "post";
}

function checkPieces({ building, spaces, elevationOf }: Lookups, faults: Faults): void {
  for (const piece of building.furniture) {
    const room = spaces.get(piece.space), { size } = building.furnitureTypes[piece.kind];
    const footprint = footprintOf(piece, size);
    const inside = room?.storey === piece.storey && contains(room.outline, piece.at);
    if (inside && !outlineEnters(footprint, room.outline, TOLERANCE)) continue;
    const at = lift(piece.at, elevationOf(piece.storey));
    faults.add(
      "furniture-outside-room",
      piece,
      [piece.space],
      at,
      `${piece.id} (${piece.kind}) leaves ${piece.space}.`,
    );
  }
}

function checkColumns({ building, storeys, spacesOn, walls }: Lookups, scene: Scene, faults: Faults): void {
  const columns = building.members.filter(({ kind }) => kind === "column");
  if (!columns.length) return;
  for (const [level, here] of groupBy(columns, (column) => column.storey)) {
    const corridors = spacesOn.get(level)?.filter(({ use }) => use === "corridor") ?? [];
    for (const column of here) {
      const at = flatten(column.from), half = Math.min(column.width, column.depth) / 2;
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
  for (const opening of building.openings) {
    const wall = walls.get(opening.wall);
    if (!wall) continue;
    const hull = boxHull(boxIn(wall, opening), TOLERANCE);
    for (const body of scene.near(hull)) {
      const member = scene.elements[body] as Member;
      if (scene.roles[body] !== ROLE.member || member.kind !== "column" || !scene.meets(hull, body)) continue;
      faults.add("column-in-the-way", member, [opening.id], member.from, `${member.id} stands in ${opening.id}.`);
    }
  }
}
