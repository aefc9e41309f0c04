import { areaOf, boundsOf, centroidOf, contains, type Polygon, signedArea } from "../../geometry/polygon.ts";
import { along2, distance2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { distance3, flatten } from "../../geometry/vec3.ts";
import { type AirPart, isMover } from "../../model/air.ts";
import type { Building } from "../../model/building.ts";
import type { MaterialName, Member, Opening, Stair, Wall } from "../../model/fabric.ts";
import { sumOf } from "../../model/lists.ts";
import { MATERIALS } from "../../model/materials.ts";
import { sheetAreaOf } from "../sheet_area.ts";

/** What a weight comes from. `frame` is columns, beams, posts, rafters and trusses. */
export type WeightKind = "frame" | "walls" | "slabs" | "roofs" | "stairs" | "air" | "furniture" | "imposed";

/** A weight in newtons, spread evenly over some points, that the structure of one storey must carry. */
export interface Weight {
  readonly kind: WeightKind;
  readonly force: number;
  readonly points: readonly Vec2[];
  readonly carriedBy: number;
}

/** Standard gravity, in m/s². */
const GRAVITY = 9.80665;

const GRID = 0.5; // m between the points that a spread weight acts at.
const DUCT_SHEET = 0.0008; // m
const STAIR_WAIST = 0.14; // m

/** The weight of all that is neither a member nor a wall. What stands on a floor is carried by the storey below it. */
export function weightsOf(building: Building, imposed: number): Weight[] {
  const { slabs, roofs, stairs, furniture, furnitureTypes, spaces, storeys, air } = building;
  const weights: Weight[] = [];
  const add = (kind: WeightKind, carriedBy: number, force: number, points: readonly Vec2[]): number =>
    weights.push({ kind, force, points, carriedBy });
  for (const { kind, storey, outline, thickness, material } of slabs) {
    add(
      "slabs",
      kind === "ceiling" ? storey : storey - 1,
      weigh(areaOf(outline) * thickness, material),
      spread(outline),
    );
  }
  for (const { storey, outline, thickness, material } of roofs) {
    add("roofs", storey, weigh(areaOf(outline) * thickness, material), spread(outline));
  }
  for (const stair of stairs) {
    for (const [volume, at] of stairVolumes(stair)) {
      add("stairs", stair.storey - 1, weigh(volume, stair.material), [at]);
    }
  }
  for (const { storey, kind, at } of furniture) add("furniture", storey - 1, GRAVITY * furnitureTypes[kind].mass, [at]);
  const top = storeys.at(-1)!;
  const underSky = top.kind === "attic" || top.kind === "roof" ? top.level : undefined;
  for (const part of air.parts) {
    const stands = isMover(part) || part.storey === underSky;
    add("air", stands ? part.storey - 1 : part.storey, partWeight(part), part.ports.map(({ at }) => flatten(at)));
  }
  const floors = new Set(storeys.filter(({ kind }) => kind === "floor").map(({ level }) => level));
  for (const { storey, use, outline } of imposed ? spaces : []) {
    if (floors.has(storey) && use !== "shaft" && use !== "lift") {
      add("imposed", storey - 1, imposed * areaOf(outline), spread(outline));
    }
  }
  return weights;
}

/** The weight of a column, a beam or a timber. */
export function memberWeight({ from, to, width, depth, material }: Member): number {
  return weigh(distance3(from, to) * width * depth, material);
}

/** The weight of a wall less its openings. */
export function wallWeight({ outline, height, top, thickness, material }: Wall, openings: readonly Opening[]): number {
  const face = top?.slice(1).reduce((sum, [at, z], i) => sum + (at - top[i][0]) * (z + top[i][1]) / 2, 0);
  const mean = top ? face! / (top.at(-1)![0] - top[0][0]) : height;
  const open = sumOf(openings, (opening) => opening.width * opening.height);
  return weigh(Math.abs(signedArea(outline)) * mean - open * thickness, material);
}

/** Points at even steps along a line, each in the middle of its step. */
export function spreadAlong(from: Vec2, to: Vec2): Vec2[] {
  const count = Math.ceil(distance2(from, to) / GRID) || 1;
  return Array.from({ length: count }, (_, i) => lerp2(from, to, (i + 0.5) / count));
}

function spread(polygon: Polygon): Vec2[] {
  const { min, max } = boundsOf(polygon.outer);
  const points: Vec2[] = [];
  for (const [, y] of spreadAlong(min, [min[0], max[1]])) {
    for (const point of spreadAlong([min[0], y], [max[0], y])) if (contains(polygon, point)) points.push(point);
  }
  return points.length ? points : [centroidOf(polygon.outer)];
}

function weigh(volume: number, material: MaterialName): number {
  return GRAVITY * MATERIALS[material].density * volume;
}

function stairVolumes({ flights, landings }: Stair): [volume: number, at: Vec2][] {
  return [
    ...flights.map(({ start, direction, width, risers, riserHeight, going }): [number, Vec2] => {
      const run = (risers - 1) * going;
      const section = riserHeight / 2 + STAIR_WAIST * Math.hypot(1, riserHeight / going);
      return [width * run * section, along2(flatten(start), direction, run / 2)];
    }),
    ...landings.map((
      { outline, thickness },
    ): [number, Vec2] => [Math.abs(signedArea(outline)) * thickness, centroidOf(outline)]),
  ];
}

function partWeight(part: AirPart): number {
  if ("body" in part) return weigh(part.body.size[0] * part.body.size[1] * part.body.size[2], "casing");
  return weigh(DUCT_SHEET * sheetAreaOf(part), "sheetMetal");
}
