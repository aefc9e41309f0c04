import { uprightFrame } from "../../geometry/frame.ts";
import { polygonOf } from "../../geometry/polygon.ts";
import { cross2, direction2, dot2 } from "../../geometry/vec2.ts";
import type { Opening, Wall } from "../../model/fabric.ts";
import { flatMap, groupBy } from "../../model/lists.ts";
import { block, keyOf, prism } from "../shapes.ts";
import { openingFrame } from "../wall_solids.ts";
import type { Obstructions } from "./obstructions.ts";
import { addition, type Piece } from "./piece.ts";
import { planIn } from "./trim.ts";

/** An opening with its wall. */
export interface OpeningInWall {
  readonly opening: Opening;
  readonly wall: Wall;
}

// In metres.
const COPING = 0.05;
const PANEL = { thickness: 0.02, widest: 1.2 } as const;
const RIBBON_PIER = 0.25; // A storey whose windows come this close together has ribbons.

/** The metal cap on a parapet. */
export function copingOf(parapet: Wall): Piece {
  const frame = uprightFrame([0, 0, parapet.base + parapet.height], 0);
  return addition(parapet, ["trim", "walls", "Coping"], frame, [prism(polygonOf(parapet.outline), 0, COPING, "steel")]);
}

/** The dark panels that carry a ribbon of windows past the partitions and columns that break it. */
export function infillPanelsOf(openings: readonly OpeningInWall[], obstructions: Obstructions): Piece[] {
  const windows = openings.filter(({ opening, wall }) => opening.kind === "window" && wall.kind === "outside");
  return flatMap([...groupBy(windows, ({ wall }) => wall.storey).values()], (storey) => {
    const piers = flatMap([...groupBy(storey, rowKey).values()], (row) => {
      const inOrder = row.toSorted((a, b) => distanceAlong(a) - distanceAlong(b));
      return inOrder.slice(1).map((next, i) => {
        const after = inOrder[i];
        return {
          after,
          width: distanceAlong(next) - distanceAlong(after) - (next.opening.width + after.opening.width) / 2,
        };
      });
    });
    if (!piers.some(({ width }) => width < RIBBON_PIER)) return [];
    const narrow = piers.filter(({ width }) => width > PANEL.thickness && width < PANEL.widest);
    return flatMap(narrow, ({ after, width }) => panelAfter(after, width, obstructions));
  });
}

/** Windows share a key when they lie in one face of the building, at the same heights. */
function rowKey({ opening: { sill, height }, wall: { from, to } }: OpeningInWall): string {
  const along = direction2(from, to);
  return [...along, cross2(along, from), sill, height].map((value) => Math.round(value * 100)).join();
}

function distanceAlong({ opening, wall: { from, to } }: OpeningInWall): number {
  return dot2(from, direction2(from, to)) + opening.offset;
}

function panelAfter({ opening, wall }: OpeningInWall, width: number, obstructions: Obstructions): Piece[] {
  const frame = openingFrame({ ...opening, offset: opening.offset + opening.width / 2 }, wall);
  const back = -wall.thickness / 2;
  const front = back - PANEL.thickness;
  const bottom = frame.origin[2];
  if (obstructions(planIn(frame, [0, front], [width, back]), bottom, bottom + opening.height).length) return [];
  const shapes = [block([0, front, 0], [width, back, opening.height], "steel")];
  const shared = keyOf("panel", [width, opening.height, back]);
  return [addition({ id: opening.id, storey: wall.storey }, ["trim", "windows", "Panel"], frame, shapes, shared)];
}
