import { differenceOf } from "../geometry/booleans.ts";
import { depthInside, edgesOf, type Polygon, polygonOf, ringEdges, type Segment } from "../geometry/polygon.ts";
import { along2, direction2, distance2, distanceToSegment, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import type { Space, Storey } from "../model/building.ts";
import type { Slab } from "../model/fabric.ts";
import { flatMap } from "../model/lists.ts";
import { isSameOutline } from "./slabs.ts";
import { insetEach } from "./wall_shapes.ts";

// In metres.
const THICKNESS = { balcony: 0.18, onGround: 0.2 } as const;
const RAILING_STRIP = 0.08; // Along the open edges of a deck, with the railing in its middle.
const AGAINST_WALL = 0.005;

/** The floor that people can use of a balcony, a terrace or a porch. Above the ground it ends at the railing. */
export function outdoorFloor(cell: Polygon, outline: Polygon, level: number): Polygon {
  if (level <= 0) return cell;
  const isOpen = (edge: Segment): boolean => openParts(edge, outline).length > 0;
  const outer = insetEach(cell.outer, ringEdges(cell.outer).map((edge) => isOpen(edge) ? RAILING_STRIP : 0));
  return outer ? polygonOf(outer) : cell;
}

/** The slab under an outdoor space, level with the floor indoors. Where the storey below has a flat roof, that serves. */
export function decksOf(space: Space, cell: Polygon, storey: Storey, below: Storey | undefined): Omit<Slab, "id">[] {
  const raised = storey.level > 0;
  const setBack = raised && below && !isSameOutline(below.outline, storey.outline);
  return (setBack ? differenceOf([cell], [below.outline]) : [cell]).map((outline) => ({
    storey: storey.level,
    kind: "deck",
    outline,
    top: storey.elevation,
    thickness: raised ? THICKNESS.balcony : THICKNESS.onGround,
    material: raised ? "concrete" : "paving",
    space: space.id,
    ...raised && { railings: railingLines(outline, setBack ? below.outline : storey.outline) },
  }));
}

/** The lines that guard the edges of a deck that do not lie against a building's outline. */
function railingLines(deck: Polygon, outline: Polygon): Vec2[][] {
  const runs: Segment[][] = [];
  for (const part of flatMap(ringEdges(deck.outer), (edge) => openParts(edge, outline))) {
    const last = runs.at(-1);
    if (last && last.at(-1)![1] === part[0]) last.push(part);
    else runs.push([part]);
  }
  if (runs.length > 1 && runs.at(-1)!.at(-1)![1] === runs[0][0][0]) runs[0].unshift(...runs.pop()!);
  return runs.map((run) => {
    const inward = run.map((edge) => left2(direction2(...edge)));
    const corners = run.slice(1).map(([corner], i) => {
      const [before, after] = [inward[i], inward[i + 1]];
      const mitre = RAILING_STRIP / 2 / Math.max(0.2, 1 + before[0] * after[0] + before[1] * after[1]);
      return along2(along2(corner, before, mitre), after, mitre);
    });
    // The end posts stand clear of the wall.
    const endAt = (end: Vec2, other: Vec2, side: Vec2): Vec2 =>
      along2(along2(end, side, RAILING_STRIP / 2), direction2(end, other), RAILING_STRIP / 2);
    const last = run.at(-1)!;
    return [endAt(...run[0], inward[0]), ...corners, endAt(last[1], last[0], inward.at(-1)!)];
  });
}

/** The parts of an edge that do not lie on an outline. */
function openParts([from, to]: Segment, outline: Polygon): Segment[] {
  const cuts = edgesOf(outline).map(([corner]) => corner).filter((corner) =>
    distanceToSegment(corner, from, to) < AGAINST_WALL &&
    Math.min(distance2(corner, from), distance2(corner, to)) > RAILING_STRIP
  );
  const points = [from, ...cuts.sort((a, b) => distance2(from, a) - distance2(from, b)), to];
  return points.slice(1).map((end, i): Segment => [points[i], end])
    .filter((part) => depthInside(outline, lerp2(...part, 0.5)) < -AGAINST_WALL);
}
