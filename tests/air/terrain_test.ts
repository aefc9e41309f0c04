import assert from "node:assert/strict";
import { type Access, terrainOf } from "../../lib/air/route/terrain.ts";
import { assemble } from "../../lib/fabric/assemble.ts";
import { rectangle } from "../../lib/geometry/polygon.ts";
import { direction2 } from "../../lib/geometry/vec2.ts";
import { Blocker } from "../../lib/routing/runs/blockers.ts";
import { Survey } from "../../lib/systems/survey.ts";
import { cell, planOf } from "../fabric/sample_plan.ts";
import { pathBetween } from "../runs/paths.ts";

// A corridor runs round three sides of a room that is 4 m wide.
function floorWith(dwelling?: string) {
  const corridor = cell("corridor", [[0, 0], [8, 0], [8, 8], [6, 8], [6, 2], [2, 2], [2, 8], [0, 8]]);
  const room = cell(dwelling ? "living" : "office", rectangle([2, 2], [6, 8]), { dwelling });
  const building = assemble(planOf(rectangle([0, 0], [8, 8]), [corridor, room], { type: "office" }));
  const terrain = (access: Partial<Access>) =>
    terrainOf(new Survey(building), 0, [], { dwelling: undefined, common: true, keeps: "anywhere", ...access });
  const rooms = new Survey(building).roomGridOf(0);
  // A blocker belongs to one grid, so each search gets its own.
  const walls = () =>
    building.walls.map(({ id, outline, from, to, left, right }) =>
      new Blocker(id, "wall", outline, 0, 3, undefined, {
        from,
        along: direction2(from, to),
        left,
        right,
        rated: false,
      })
    );
  /** How many walls a duct passes on its way from one arm of the corridor to the other. */
  const wallsPassed = (access: Partial<Access>) => {
    const face = (x: number) => ({ at: [x, 4.2, 2.7], heading: [0, -1], room: building.spaces[0].id } as const);
    const { path } = pathBetween(face(1), face(7), walls(), { terrain: terrain(access), rooms });
    return path!.pieces.flatMap(({ walls }) => walls).length;
  };
  return { spaces: building.spaces, terrain, wallsPassed };
}

Deno.test("a trunk and a quiet duct take the long way by the corridor, where another duct cuts through a room", () => {
  const { wallsPassed, spaces: [, room] } = floorWith();
  assert.equal(wallsPassed({ keeps: "anywhere" }), 2);
  assert.equal(wallsPassed({ keeps: "corridors" }), 0);
  assert.equal(wallsPassed({ keeps: "quiet" }), 0);
  assert.equal(wallsPassed({ keeps: "quiet", room }), 2);
});

Deno.test("a metre of duct costs less in a corridor than in a room", () => {
  const { terrain, spaces: [corridor, room] } = floorWith();
  assert.ok(terrain({}).lengthCost(corridor.id) < terrain({}).lengthCost(room.id));
});

Deno.test("no duct cuts through a dwelling that it does not serve", () => {
  const { wallsPassed, spaces: [, { dwelling }] } = floorWith("flat");
  assert.equal(wallsPassed({}), 0);
  assert.equal(wallsPassed({ dwelling }), 2);
});
