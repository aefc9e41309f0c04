import type { Box } from "../geometry/frame.ts";
import type { Vec2 } from "../geometry/vec2.ts";
import type { Vec3 } from "../geometry/vec3.ts";
import type { Repair, Section, Transfer, Vent } from "../model/air.ts";
import type { Blocker } from "../routing/runs/blockers.ts";
import type { UndoLog } from "../routing/runs/undo_log.ts";
import type { Obstacles } from "../solids/obstacles.ts";
import type { AirDesign, AirStream, UnitSite } from "../systems/design.ts";
import type { Survey } from "../systems/survey.ts";
import type { DuctNode } from "./duct_tree.ts";

/** An intake or an outlet that has its place. */
export interface OutdoorVent {
  readonly centre: Vec3;
  readonly outlet: boolean;
}

/** A vent in its place, before it has a duct of some size. */
export interface VentSpot extends Pick<Vent, "id" | "style" | "mount" | "storey" | "space" | "plenum" | "unrouted"> {
  /** Where its duct ends, and the direction in which that arrives. */
  readonly at: Vec3;
  readonly arriving: Vec3;
  /** In m³/s. */
  readonly flow: number;
  /** The opening that a boot fits to the duct, and the direction of its width. Without it, the duct's own. */
  readonly neck?: Section;
  readonly across?: Vec3;
  /** How far its body reaches past its duct on each side, and how thick it is. */
  readonly rim: number;
  readonly thickness: number;
  /** A body of its own, in place of such a plate. */
  readonly body?: Box;
}

/** Where the units, vents and ducts of one storey lie. The ducts are centrelines, and have no sizes yet. */
export interface StoreyLayout {
  readonly sites: { readonly unit: string; readonly site: UnitSite }[];
  readonly vents: VentSpot[];
  /** Each starts on the riser or at the port of its stream, which `streamKey` names. */
  readonly trees: { readonly stream: string; readonly top: DuctNode }[];
  readonly transfers: Omit<Transfer, "id">[];
  readonly walkways: Vec2[][];
  readonly repairs: Repair[];
}

/** A building while its ducts are laid, with all that has been installed so far. */
export interface JobSite {
  readonly survey: Survey;
  readonly design: AirDesign;
  readonly obstacles: Obstacles;
  readonly undo: UndoLog;
  /** The intakes and outlets so far. */
  readonly outdoorVents: OutdoorVent[];
  /** The ids of the vents, ports and units that no round of repair could join. */
  readonly missed: string[];
}

/** Names a stream. The two streams of a fan share one id, because they are one network. */
export function streamKey({ id, air }: AirStream): string {
  return `${id} ${air}`;
}

/** Keeps later ducts out of some blockers, until the attempt that does so is taken back. */
export function occupy({ obstacles: { grid }, undo }: JobSite, blockers: readonly Blocker[]): void {
  for (const blocker of blockers) grid.add(blocker);
  undo.record(() => blockers.forEach((blocker) => grid.remove(blocker)));
}

/** Frees what `occupy` took. */
export function vacate({ obstacles: { grid }, undo }: JobSite, blockers: readonly Blocker[]): void {
  for (const blocker of blockers) grid.remove(blocker);
  undo.record(() => blockers.forEach((blocker) => grid.add(blocker)));
}
