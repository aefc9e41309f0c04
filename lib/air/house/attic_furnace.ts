import { along2, angle2, dot2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { DOWN, flatten, lift } from "../../geometry/vec3.ts";
import { type DuctNode, ductThrough } from "../duct_tree.ts";
import type { Works } from "../works.ts";
import type { Floor } from "../zone/obstacles.ts";
import type { Attic } from "./attic.ts";
import { addFreshAir } from "./fresh_air.ts";
import { BACK_GAP, FURNACE_HEIGHT, INTAKE_RIM, LINK_BOTTOM, SERVICE } from "./furnace_fit.ts";
import type { AtticFurnace } from "./place_furnace.ts";

/** The ducts that meet at a furnace. */
export interface FurnaceDucts {
  /** The nodes that follow the furnace's centre in the supply tree. */
  readonly supply: readonly DuctNode[];
  /** The top of the return riser. */
  readonly riser?: DuctNode;
  readonly intake: number;
  readonly outdoor: number;
}

/** Builds a furnace where it was placed, with its return duct, its intakes and the supply trees. */
export function addAtticFurnace(
  works: Works,
  attic: Attic,
  below: Floor,
  { place, size }: AtticFurnace,
  ducts: FurnaceDucts,
): void {
  const { elevation, layer: { storey, z } } = attic, { centre, front, side, intake, fresh, link } = place;
  const top = elevation + FURNACE_HEIGHT, angle = angle2(side), across = lift(side, 0), { back, neck } = size;
  const body = {
    centre: lift(centre, top - FURNACE_HEIGHT / 2),
    size: [size.width, size.depth, FURNACE_HEIGHT] as const,
    angle,
  };
  const furnace = works.addMover("furnace", storey, body, attic.floor.spaces[0].id);
  works.walkways.push(place.walkway);
  works.clearances.push({
    centre: lift(place.service, body.centre[2]),
    size: [SERVICE, SERVICE, FURNACE_HEIGHT],
    angle,
  });
  const sideToward = (point: Vec2): Vec2 =>
    along2(centre, side, Math.sign(dot2(sub2(point, centre), side)) * size.width / 2);
  for (const node of ducts.supply) works.connect(furnace, "supply", "out", lift(sideToward(flatten(node.at)), z), node);

  const look = { style: "grille", mount: "ceiling", arriving: DOWN, rim: INTAKE_RIM, thickness: 0.025 } as const;
  const grille = works.addVent({ ...look, system: "return", storey: below.storey.level, space: place.intakeRoom.id }, {
    at: lift(intake, below.storey.elevation + below.storey.ceilingHeight),
    storey,
    flow: ducts.intake,
    neck,
    across,
    limit: back,
  });
  const over = along2(intake, front, back.height + 2 * BACK_GAP), loop = top + BACK_GAP + back.height / 2;
  const down = ductThrough([lift(over, loop), lift(intake, loop)], { storey, limit: back, across }, grille);
  works.connect(furnace, "return", "in", lift(over, top), down);
  if (ducts.riser) {
    const [start, ...corners] = link.map((point) => lift(point, elevation + LINK_BOTTOM + size.link / 2));
    const limit = { width: ducts.riser.limit!.width, height: size.link };
    works.connect(furnace, "return", "in", start, ductThrough(corners, { storey, limit }, ducts.riser));
  }
  if (ducts.outdoor > 0) {
    works.connect(furnace, "outdoor", "in", lift(fresh.from, top), addFreshAir(works, attic, fresh, ducts.outdoor));
  }
}
