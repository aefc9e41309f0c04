import { elementId } from "../fabric/ids.ts";
import { offsetOf } from "../geometry/booleans.ts";
import { boundsOf, edgesOf, type Polygon } from "../geometry/polygon.ts";
import type { Building } from "../model/building.ts";
import type { Member } from "../model/fabric.ts";

type Bare = Omit<Member, "id" | "storey" | "material">;

/** From the roof to the underside of its trusses, in metres. */
export const TRUSS_DEPTH = 1.4;

// In metres.
const BAY = 6;
const LONGEST_SPAN = 20;
const SHORTEST_SPAN = 3;
const COLUMN = 0.35;
const CHORD = 0.16;
const WEB = 0.08;
const PANEL = 2.6;
const COLUMN_REACH = 0.72 * COLUMN; // A little over half its diagonal, so that it misses a wall that runs any way.

/** Carries the roof of a hall on Warren trusses across its width, with columns at the walls and under long spans. */
export function addTrusses(building: Building): Building {
  const [{ outline, height }] = building.spaces;
  const members: Bare[] = [];
  const { min, max } = boundsOf(outline.outer);
  const bays = Math.max(2, Math.round((max[0] - min[0]) / BAY));
  const inner = offsetOf([outline], -COLUMN_REACH);
  for (let bay = 1; bay < bays; bay++) {
    const x = min[0] + (max[0] - min[0]) * bay / bays;
    for (const [from, to] of inner.flatMap((part) => stretchesAcross(part, x))) {
      if (to - from < SHORTEST_SPAN) continue;
      const spans = Math.ceil((to - from) / LONGEST_SPAN);
      const span = (to - from) / spans;
      for (let i = 0; i <= spans; i++) {
        const y = from + i * span;
        members.push({ kind: "column", from: [x, y, 0], to: [x, y, height], width: COLUMN, depth: COLUMN, angle: 0 });
        if (i) members.push(...truss(x, y - span + COLUMN / 2, y - COLUMN / 2, height));
      }
    }
  }
  const named = (member: Bare, i: number): Member => (
    { id: elementId(member.kind, 0, i), storey: 0, ...member, material: "steel" }
  );
  return { ...building, members: members.map(named) };
}

function stretchesAcross(polygon: Polygon, x: number): [from: number, to: number][] {
  const crossings = edgesOf(polygon).filter(([a, b]) => a[0] > x !== b[0] > x)
    .map(([a, b]) => a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0])).sort((a, b) => a - b);
  return crossings.flatMap((from, i): [number, number][] => i % 2 ? [] : [[from, crossings[i + 1]]]);
}

function truss(x: number, from: number, to: number, roof: number): Bare[] {
  const top = roof - CHORD / 2;
  const bottom = roof - TRUSS_DEPTH + CHORD / 2;
  const bar = (a: number, low: number, b: number, high: number, side: number): Bare => (
    { kind: "truss", from: [x, a, low], to: [x, b, high], width: side, depth: side }
  );
  const count = 2 * Math.max(1, Math.round((to - from) / PANEL));
  const step = (to - from - 2 * WEB) / count;
  const webs = Array.from({ length: count }, (_, i) => {
    const y = from + WEB + i * step;
    return i % 2 ? bar(y, bottom, y + step, top, WEB) : bar(y, top, y + step, bottom, WEB);
  });
  return [bar(from, top, to, top, CHORD), bar(from, bottom, to, bottom, CHORD), ...webs];
}
