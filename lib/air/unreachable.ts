import FlatQueue from "flatqueue";
import { boundsMeet, boundsOf, contains, spanAlong } from "../geometry/polygon.ts";
import { along2, distance2, heading2, left2, type Vec2 } from "../geometry/vec2.ts";
import { flatten } from "../geometry/vec3.ts";
import { type Air, isMover, isVent } from "../model/air.ts";
import type { Space } from "../model/building.ts";
import { flatMap } from "../model/lists.ts";
import type { Blocker } from "../routing/runs/blockers.ts";
import type { Obstacles } from "../solids/obstacles.ts";
import type { AirDesign, DuctLayer } from "../systems/design.ts";
import type { Survey } from "../systems/survey.ts";
import { wrapOf } from "./route/network.ts";
import { isClosed } from "./route/terrain.ts";
import { boxAt } from "./terminals/place.ts";

const CELL = 0.1; // m
const ROW = 2 ** 16; // More cells than the widest storey has across.
const AT_SOURCE = 0.6; // m from a unit, or from the wall in front of a riser.

/**
 * The ids of the vents that no duct could reach. From anywhere in its room, the narrowest duct for the air of that one
 * vent finds no way through the free space to its unit or its riser, even with no other duct there and no room kept
 * for bends. Vents that `air` has a duct for are reachable, so only the others are looked at.
 */
export function unreachableVents(survey: Survey, design: AirDesign, obstacles: Obstacles, air: Air): string[] {
  const missed = new Set(air.parts.filter((part) => isVent(part) && part.unrouted).map(({ id }) => id));
  if (!missed.size) return [];
  return flatMap(
    design.units,
    (unit) =>
      flatMap(unit.streams, (stream) =>
        stream.vents.filter(({ id, kind, via, space, flow }) => {
          const layers = design.layers.filter(({ storey }) => storey === via);
          if (!missed.has(id) || kind !== "room" || !layers.length) return false;
          const riser = (stream.facesRiser || via !== unit.storey) &&
            design.risers.find(({ id }) => id === stream.riser);
          const mover = air.parts.filter(isMover).find(({ id }) => id === unit.id);
          const site = mover?.body.centre ?? unit.sites[0]?.at;
          if (!riser && !site) return false;
          const source = riser ? along2(riser.at, riser.front, riser.throughWall) : flatten(site);
          const wrap = 2 * wrapOf(stream, layers);
          const ducts = layers.map(({ z, height }) => {
            const section = survey.sizers[stream.duty].tightSection(flow, { width: Infinity, height });
            return { z, width: section.width + wrap, height: section.height + wrap };
          });
          obstacles.load(via);
          return !hasWay(survey, obstacles, survey.space(space)!, via, source, ducts);
        }).map(({ id }) => id)),
  );
}

/** Floods the cells in which a duct fits from a room, nearest to the source first. It may change layers in any cell. */
function hasWay(
  survey: Survey,
  obstacles: Obstacles,
  room: Space,
  level: number,
  source: Vec2,
  ducts: readonly (Pick<DuctLayer, "z" | "height"> & { width: number })[],
): boolean {
  const axis = heading2(room.axis);
  const side = left2(axis);
  const pointOf = (i: number, k: number): Vec2 => along2(along2([0, 0], axis, i * CELL), side, k * CELL);
  const isOpen = (id: string | undefined): boolean => !!survey.space(id) && !isClosed(survey.space(id)!);
  const passes = ({ partition }: Blocker): boolean => !!partition && isOpen(partition.left) && isOpen(partition.right);
  // The outside walls stop the flood. The bounds stop it where a model has a gap in them.
  const bounds = boundsOf(survey.storey(level)!.outline.outer);
  // A duct may pass anywhere in a cell, so it counts as narrower by one.
  const fits = (at: Vec2): boolean =>
    boundsMeet(bounds, { min: at, max: at }, 0) && ducts.some(({ z, width, height }) => {
      const least = Math.max(width - CELL, CELL / 10);
      return obstacles.near(boxAt(at, axis, least, least, z - height / 2, z + height / 2)).every(passes);
    });

  const seen = new Set<number>();
  const queue = new FlatQueue<[number, number]>();
  const visit = (i: number, k: number): void => {
    if (seen.size < seen.add(i * ROW + k).size) queue.push([i, k], distance2(pointOf(i, k), source));
  };
  const [along, across] = [axis, side].map((direction) => spanAlong(room.outline.outer, direction));
  for (let i = Math.ceil(along.low / CELL); i < along.high / CELL; i++) {
    for (let k = Math.ceil(across.low / CELL); k < across.high / CELL; k++) {
      if (contains(room.outline, pointOf(i, k))) visit(i, k);
    }
  }
  while (queue.length) {
    const [i, k] = queue.pop()!;
    if (!fits(pointOf(i, k))) continue;
    if (distance2(pointOf(i, k), source) < AT_SOURCE) return true;
    for (const [di, dk] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) visit(i + di, k + dk);
  }
  return false;
}
