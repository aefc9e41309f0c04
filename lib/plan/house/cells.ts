import {
  areaOf,
  type Bounds2,
  boundsMeet,
  boundsOf,
  edgesOf,
  EVERYWHERE,
  lengthOf,
  type Polygon,
  type Segment,
} from "../../geometry/polygon.ts";
import { sharedStretches } from "../../geometry/segments.ts";
import { distance2 } from "../../geometry/vec2.ts";
import { welded } from "../../geometry/weld.ts";
import { cheapest, cheapestFirst, flatMap, sumOf } from "../../model/lists.ts";
import { type Axis, beyond, boxArea, boxPolygon, partsIn, pointOn, SAME, sidesOf, sliceOf } from "./boxes.ts";

const LEAST_SCRAP = 1e-7; // m²

/**
 * The cells of spaces that are each made of some rectangles, so that they tile an outline. A scrap between a rectangle
 * and a slanted wall joins the space behind it, as if the walls between the spaces ran on. Nothing is returned where a
 * space would fall into parts.
 */
export function cellsOf(outline: Polygon, spaces: readonly (readonly Bounds2[])[]): Polygon[] | undefined {
  const parts = spaces.map((boxes) => boxes.map(boxPolygon));
  if (sumOf(spaces, (boxes) => sumOf(boxes, boxArea)) < areaOf(outline) - SAME) {
    let scraps = welded([outline], parts.flat());
    const edges = flatMap(scraps, edgesOf);
    const fronts = flatMap(
      spaces,
      (boxes, space) =>
        flatMap(
          flatMap(boxes, sidesOf),
          ({ along, at, from, to }) =>
            sharedStretches([[pointOn(along, from, at), pointOn(along, to, at)]], edges).map((stretch) => ({
              space,
              along,
              stretch,
            })),
        ),
    );
    // The longest go first, so that no room loses its outside wall to the end of another.
    for (const { space, along, stretch } of cheapestFirst(fronts, ({ stretch }) => -distance2(...stretch))) {
      scraps = flatMap(scraps, (scrap) => withoutPartsBefore(stretch, along, scrap, parts[space]));
    }
    if (!shareOut(scraps, parts)) return undefined;
  }
  const cells = parts.map((own) => own.length > 1 ? welded(own) : own);
  return cells.every((own) => own.length === 1) ? cells.flat() : undefined;
}

/** Moves the parts of a scrap that lie straight before a stretch into `taken`, and returns the others. */
function withoutPartsBefore(stretch: Segment, along: Axis, scrap: Polygon, taken: Polygon[]): Polygon[] {
  const touches = (part: Polygon): boolean => sharedStretches([stretch], edgesOf(part)).length > 0;
  if (!touches(scrap)) return [scrap];
  const from = stretch[0][along];
  const to = stretch[1][along];
  const before = partsIn(scrap, sliceOf(EVERYWHERE, along, from, to));
  taken.push(...before.filter(touches));
  return [
    ...before.filter((part) => !touches(part)),
    ...partsIn(scrap, beyond(EVERYWHERE, along, from, -1)),
    ...partsIn(scrap, beyond(EVERYWHERE, along, to, 1)),
  ];
}

/** Gives each scrap to the space that it touches most. False if some touch none. */
function shareOut(scraps: readonly Polygon[], parts: Polygon[][]): boolean {
  const left = scraps.filter((scrap) => areaOf(scrap) > LEAST_SCRAP).filter((scrap) => {
    const edges = edgesOf(scrap);
    const bounds = boundsOf(scrap.outer);
    const contact = (own: readonly Polygon[]): number =>
      sumOf(
        own,
        (part) => boundsMeet(bounds, boundsOf(part.outer), SAME) ? lengthOf(sharedStretches(edges, edgesOf(part))) : 0,
      );
    const owner = cheapest(parts, (own) => -contact(own) || Infinity);
    owner?.push(scrap);
    return !owner;
  });
  return !left.length || (left.length < scraps.length && shareOut(left, parts));
}
