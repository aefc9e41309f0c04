import type { Segment } from "../geometry/polygon.ts";
import { angle2, direction2, distance2, dot2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Building } from "../model/building.ts";
import type { Member } from "../model/fabric.ts";
import type { BuildingPlan } from "../plan/plan.ts";
import { type Column, placeColumns } from "./frame_columns.ts";
import { SPAN } from "./frame_grid.ts";
import { FrameSite } from "./frame_site.ts";
import { elementId } from "./ids.ts";

const COLUMN_SIZES = [[15, 0.4], [40, 0.5], [Infinity, 0.6]] as const; // Up to so many storeys, and the side in m.
const BEAM_WIDTH = 0.3; // m
const LONGEST_BEAM = 2 * SPAN.most; // m

/**
 * Adds a concrete frame on one grid, square to the main walls, with more columns along slanted walls. Columns stack
 * from the ground, clear of doors, corridors and wells, and beams lie above the duct void. Concrete core walls carry
 * what a left-out beam would. A storey whose `beamDepth` is 0 has a flat slab, which rests straight on its columns.
 */
export function addFrame(building: Building, plan: BuildingPlan): Building {
  const floors = building.storeys.filter(({ kind }) => kind === "floor");
  const sites = new Map<string, FrameSite>();
  for (const storey of floors) if (!sites.has(storey.plan)) sites.set(storey.plan, new FrameSite(building, storey));
  const [, size] = COLUMN_SIZES.find(([most]) => floors.length <= most)!;
  const columns = placeColumns([...sites.values()], size);
  const frames = new Map([...sites].map(([key, site]) => {
    const own = columns.filter(({ at, depth }) => site.holds(at, depth));
    return [key, { own, beams: beamsBetween(own, site) }];
  }));
  const members = floors.flatMap(({ level, plan: key, elevation, height }): Member[] => {
    const { own, beams } = frames.get(key)!;
    const { beamDepth, slabThickness } = plan.storeys.find((it) => it.level === level)!;
    const hung = beamDepth > 0 ? beams : [];
    const top = elevation + height - slabThickness;
    const common = { storey: level, material: "concrete" };
    return [
      ...own.map(({ at, axis, depth }, i): Member => ({
        id: elementId("column", level, i),
        ...common,
        kind: "column",
        from: lift(at, elevation),
        to: lift(at, top),
        width: size,
        depth,
        angle: angle2(axis),
      })),
      ...hung.map(([from, to], i): Member => ({
        id: elementId("beam", level, i),
        ...common,
        kind: "beam",
        from: lift(from, top - beamDepth / 2),
        to: lift(to, top - beamDepth / 2),
        width: BEAM_WIDTH,
        depth: beamDepth,
      })),
    ];
  });
  return { ...building, members: [...building.members, ...members] };
}

function beamsBetween(columns: readonly Column[], site: FrameSite): Segment[] {
  const onLine = Map.groupBy(columns.flatMap(({ lines }, i) => lines.map((line) => ({ line, i }))), ({ line }) => line);
  const beams = new Map<number, Segment>();
  for (const [line, entries] of onLine) {
    const along = direction2(...line);
    const order = entries.map(({ i }) => i);
    order.sort((a, b) => dot2(columns[a].at, along) - dot2(columns[b].at, along));
    order.slice(1).forEach((next, k) => {
      const from = columns[order[k]].at;
      const to = columns[next].at;
      const pair = Math.min(order[k], next) * columns.length + Math.max(order[k], next);
      if (distance2(from, to) <= LONGEST_BEAM && site.allowsBeam(from, to, BEAM_WIDTH)) beams.set(pair, [from, to]);
    });
  }
  return [...beams.values()];
}
