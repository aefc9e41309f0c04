import type { WallRectangle } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import { boxIn, wallSpan } from "./fabric_plates.ts";
import type { Faults } from "./faults.ts";
import type { Lookups } from "./lookups.ts";
import { TOLERANCE } from "./roles.ts";

/** Reports doors, windows and archways that overlap each other, leave their wall or have none. */
export function checkOpenings({ building, walls, openings, openingsIn }: Lookups, faults: Faults): void {
  for (const [wall, own] of openingsIn) {
    const span = wallSpan(wall);
    for (let i = 0; i < own.length; i++) {
      const { id, opening } = own[i];
      const { offset, width, sill, height } = opening;
      const other = i ? own.find((other, k) => k < i && overlap(opening, other.opening)) : undefined;
      const sideways = Math.max(span.low - offset + width / 2, offset + width / 2 - span.high);
      if (!other && Math.max(sideways, -sill, sill + height - wall.height) <= TOLERANCE) continue;
      const message = other ? `${id} overlaps ${other.id}.` : `${id} does not fit in ${wall.id}.`;
      faults.add("bad-opening", own[i], [other?.id ?? wall.id], boxIn(wall, opening).centre, message);
    }
  }
  if (openings.length === building.openings.length) return;
  for (const [wall, [{ id }]] of groupBy(building.openings, (opening) => opening.wall)) {
    if (walls.has(wall)) continue;
    faults.add("bad-opening", { id, storey: 0 }, [], [0, 0, 0], `${id} is in ${wall}, which is not there.`);
  }
}

/** Whether two rectangles in one wall overlap by more than the tolerance. */
export function overlap(a: WallRectangle, b: WallRectangle): boolean {
  return Math.abs(a.offset - b.offset) < (a.width + b.width) / 2 - TOLERANCE &&
    Math.min(a.sill + a.height, b.sill + b.height) - Math.max(a.sill, b.sill) > TOLERANCE;
}
