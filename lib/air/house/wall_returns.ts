import { clamp } from "../../geometry/clamp.ts";
import { contains } from "../../geometry/polygon.ts";
import { along2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import { type DuctNode, ductNode } from "../duct_tree.ts";
import type { Slot } from "../shaft_slots.ts";
import type { Works } from "../works.ts";
import type { Floor } from "../zone/obstacles.ts";

const FACE_VELOCITY = 2.5; // m/s
const UNDER_CEILING = 0.15, LEAST_HEIGHT = 0.2, MOST_HEIGHT = 0.8; // m

/** The room that a riser's slot faces. */
export function roomFacing({ spaces }: Floor, { riser, direction, throughWall }: Slot): Space | undefined {
  return spaces.find(({ outline }) => contains(outline, along2(riser, direction, throughWall + 0.1)));
}

/** Adds a return grille high in the front of a shaft, and gives the node at which it meets the riser. */
export function addWallReturn(works: Works, floor: Floor, slot: Slot, designFlow: number, flow: number): DuctNode {
  const { level: storey, elevation, ceilingHeight } = floor.storey,
    { riser, direction, throughWall, width, along } = slot;
  const height = clamp(Math.ceil(designFlow / FACE_VELOCITY / width * 20) / 20, LEAST_HEIGHT, MOST_HEIGHT);
  const z = elevation + ceilingHeight - UNDER_CEILING - height / 2,
    neck = { shape: "rectangular", width, height } as const;
  const look = { style: "grille", mount: "wall", arriving: lift(direction, 0), rim: 0.03, thickness: 0.02 } as const;
  const grille = works.addVent({ ...look, system: "return", storey, space: roomFacing(floor, slot)?.id }, {
    at: lift(along2(riser, direction, throughWall), z),
    flow,
    neck,
    main: true,
    limit: neck,
    across: lift(along, 0),
  });
  return ductNode(lift(riser, z), storey, [grille]);
}
