import { boxOutline } from "../../geometry/frame.ts";
import { contains, type Ring } from "../../geometry/polygon.ts";
import { dot2, type Vec2 } from "../../geometry/vec2.ts";
import type { Building } from "../../model/building.ts";
import type { RoofPlane } from "../../model/fabric.ts";
import {
  type Floor,
  HATCH_MARGIN,
  isClear,
  type Layer,
  memberPatches,
  type Patch,
  patchOf,
} from "../zone/obstacles.ts";

/** The top of the supply ducts over an attic floor, in metres: low enough to step over. */
export const STEP_OVER = 0.445;

const DUCT_HEIGHT = 0.4; // m
const MEMBER_GAP = 0.025; // m

/** The room under a pitched roof, and what has been put there. */
export class Attic {
  /** Where the supply ducts lie. */
  readonly layer: Layer;
  readonly elevation: number;
  /** What stands on the floor. */
  readonly taken: Patch[];
  readonly #roofs: readonly RoofPlane[];
  readonly #slices = new Map<number, Patch[]>();

  constructor(building: Building, readonly floor: Floor) {
    const { level, elevation } = floor.storey;
    this.elevation = elevation;
    this.layer = { storey: level, z: elevation + STEP_OVER - DUCT_HEIGHT / 2, height: DUCT_HEIGHT };
    this.#roofs = building.roofs;
    this.taken = floor.hatches.map(({ box }) =>
      patchOf(boxOutline({ ...box, size: [box.size[0] + 2 * HATCH_MARGIN, box.size[1] + 2 * HATCH_MARGIN, 0] }))
    );
  }

  /** Whether something of a height fits over a patch: indoors, under the roof and clear of its timbers. */
  fits(patch: Patch, height: number): boolean {
    const top = this.elevation + height + MEMBER_GAP;
    const hasRoom = (corner: Vec2): boolean =>
      this.floor.spaces.some(({ outline }) => contains(outline, corner)) &&
      this.#roofs.every((roof) => undersideAt(roof, corner) >= top || !contains(roof.outline, corner));
    return this.missesTimbers(patch, height) && patch.outline.every(hasRoom);
  }

  /** Whether a patch is clear of posts and rafters from the floor up to a height. */
  missesTimbers(patch: Patch, height = Infinity): boolean {
    let timbers = this.#slices.get(height);
    if (!timbers) {
      timbers = memberPatches(this.floor.members, this.elevation, this.elevation + height + MEMBER_GAP);
      this.#slices.set(height, timbers);
    }
    return isClear(patch, timbers, MEMBER_GAP);
  }

  /** The highest that the roof's upper face comes over a small outline. */
  roofTop(outline: Ring): number {
    let top = this.elevation;
    for (const roof of this.#roofs) {
      if (!outline.some((corner) => contains(roof.outline, corner))) continue;
      for (const corner of outline) top = Math.max(top, undersideAt(roof, corner) + roof.thickness);
    }
    return top;
  }
}

function undersideAt({ height, slope }: RoofPlane, point: Vec2): number {
  return height + dot2(slope, point);
}
