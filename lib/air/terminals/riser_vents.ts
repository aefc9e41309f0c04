import { along2, left2 } from "../../geometry/vec2.ts";
import { lift } from "../../geometry/vec3.ts";
import { boxBlocker } from "../../solids/obstacles.ts";
import type { AirStream, Riser, VentRequest } from "../../systems/design.ts";
import { MODULE_LENGTHS } from "../../systems/casings.ts";
import { type DuctNode, ductNode, type ModuleWish } from "../duct_tree.ts";
import { type JobSite, occupy, type VentSpot } from "../layout.ts";
import { fireDampersOn } from "../route/fire_dampers.ts";
import { boxAt } from "./place.ts";

const FACE_VELOCITY = { riser: 2.5, plenum: 4 } as const; // m/s
const HIGHEST = 0.7; // m
const RIM = 0.03; // m
const THICKNESS = 0.02; // m
const FREE_STUB = 0.25; // m, from a riser that stands free to its grille.
const BEFORE = 0.12; // m that stay free in front of a grille.
const DROPS = [0, 0.1, 0.2, 0.35, 0.5, 0.75]; // m by which a grille may move down, away from a light or a beam.

/** Puts a grille in the front of a shaft, and gives the node at which its short duct meets the riser. */
export function riserVent(
  job: JobSite,
  stream: AirStream,
  riser: Riser,
  vent: VentRequest,
): { spot: VentSpot; top: DuctNode } {
  const room = job.survey.space(vent.space)!;
  const plenum = vent.kind === "plenum";
  const { at, front, throughWall, limit } = riser;
  const highest = plenum ? room.voidDepth - 0.15 : HIGHEST;
  const area = vent.flow / FACE_VELOCITY[plenum ? "plenum" : "riser"];
  const width = Math.min(limit.width, stepped(Math.max(0.2, 1.3 * Math.sqrt(area), area / highest)));
  const height = Math.min(highest, stepped(Math.max(0.15, area / width)));
  const length = throughWall || limit.height / 2 + FREE_STUB;
  const face = along2(at, front, length);
  const before = (z: number): ReturnType<typeof boxAt> =>
    boxAt(
      along2(face, front, BEFORE / 2 + 0.001),
      front,
      BEFORE,
      width + 2 * RIM,
      z - height / 2 - RIM,
      z + height / 2 + RIM,
    );
  const heights = (plenum ? [0] : DROPS).map((drop) => vent.at![2] - height / 2 - drop);
  const z = heights.find((each) => !job.obstacles.near(before(each)).length) ?? heights[0];
  const stub = boxAt(along2(at, front, length / 2), front, length, width, z - height / 2, z + height / 2);

  const modules: ModuleWish[] = fireDampersOn(job, room.storey, lift(at, z), lift(face, z));
  if (stream.system === "supply") modules.unshift({ kind: "balancingDamper", length: MODULE_LENGTHS.balancingDamper });
  occupy(job, [boxBlocker(vent.id, "vent", before(z)), boxBlocker(vent.id, "other ducts", stub)]);
  const section = { shape: "rectangular", width, height } as const;
  const across = lift(left2(front), 0);
  const { storey } = room;
  const leaf = ductNode(lift(face, z), storey, [], { joins: vent.id, flow: vent.flow, section, across, modules });
  const look = { style: "grille", mount: plenum ? "duct" : "wall", rim: RIM, thickness: THICKNESS } as const;
  const spot = { id: vent.id, ...look, storey, space: room.id, at: leaf.at, arriving: lift(front, 0), flow: vent.flow };
  return { spot: plenum ? { ...spot, plenum } : spot, top: ductNode(lift(at, z), storey, [leaf]) };
}

function stepped(side: number): number {
  return Math.ceil(side * 20 - 1e-6) / 20;
}
