import { clamp } from "../geometry/clamp.ts";
import { along2, heading2 } from "../geometry/vec2.ts";
import { cross3, flatten } from "../geometry/vec3.ts";
import { type AirPart, isMover, isVent, type Vent } from "../model/air.ts";
import type { Building, Storey } from "../model/building.ts";
import { Patch, patchAlong, patchAt, patchUnder, SOLID } from "./patch.ts";

const GAP = 0.05; // m between a piece and any part of the air system
const BEFORE_WALL_VENT = 0.4; // m
const WALKWAY = 0.6; // m wide
const HANGER = 0.06; // m, the width and the depth of its bar
const HEAD_HEIGHT = 2; // m. Nobody walks under anything lower.
const SUNK = 0.02; // m. A part that rises no further lies in the floor.

/** By level, the floor that the air system takes, or limits to pieces under `tallest` metres. */
export function airPatches({ air, storeys }: Building, tallest: number): Map<number, Patch[]> {
  const floors = new TakenFloors(storeys, Math.max(tallest + GAP, HEAD_HEIGHT));
  const hoods = new Set(air.networks.filter(({ purpose }) => purpose === "hood").map(({ id }) => id));
  for (const part of air.parts) {
    floors.overCooker = hoods.has(part.network);
    addPart(floors, part);
  }
  floors.overCooker = false;
  for (const { mount, storey, body } of air.transfers) {
    if (mount !== "wall") continue;
    const { centre, size, angle } = body;
    const headroom = Math.max(0, centre[2] - size[2] / 2 - floors.storeyAt(storey)!.elevation - GAP);
    const depth = size[1] + 2 * BEFORE_WALL_VENT;
    floors.add(storey, patchAt(flatten(centre), heading2(angle), size[0] + 2 * GAP, depth, headroom));
  }
  for (const { storey, at, angle, span, top } of air.hangers) {
    const patch = patchAt(flatten(at), heading2(angle), span + HANGER + 2 * GAP, HANGER + 2 * GAP);
    floors.addSolid(storey, patch, Math.min(top, at[2] - HANGER), Math.max(top, at[2]));
  }
  for (const box of air.clearances) {
    const bottom = box.centre[2] - box.size[2] / 2;
    for (const { level, elevation } of floors.between(storeys[0].level, bottom, bottom + box.size[2])) {
      floors.add(level, patchUnder(box, GAP, Math.max(0, bottom - elevation - GAP)));
    }
  }
  const attic = storeys.find(({ kind }) => kind === "attic");
  for (const way of attic ? air.walkways : []) {
    for (let i = 1; i < way.length; i++) {
      floors.add(attic!.level, patchAlong(way[i - 1], way[i], WALKWAY + 2 * GAP, 0, WALKWAY / 2 + GAP));
    }
  }
  return floors.patches;
}

/** The patches of each storey. Its furniture, and the people among it, rise no higher than `reach`. */
class TakenFloors {
  readonly patches = new Map<number, Patch[]>();
  /** Set while a hood and its duct are added. They hang below head height, and yet a cooker stands under them. */
  overCooker = false;

  constructor(readonly storeys: readonly Storey[], readonly reach: number) {
    for (const { level } of storeys) this.patches.set(level, []);
  }

  /** Levels follow each other from the lowest. */
  storeyAt(level: number): Storey | undefined {
    return this.storeys[level - this.storeys[0].level];
  }

  add(level: number, patch: Patch): void {
    this.patches.get(level)?.push(patch);
  }

  /** Adds something that fills a patch between two heights to each storey that it is in the way on. */
  addSolid(level: number, patch: Patch, bottom: number, top: number): void {
    for (const storey of this.between(level, bottom, top)) {
      const headroom = bottom - storey.elevation - GAP;
      this.add(
        storey.level,
        headroom < (this.overCooker ? 0 : HEAD_HEIGHT - GAP) ? patch : patch.withHeadroom(headroom),
      );
    }
  }

  /** The storeys whose furniture could touch something between two heights, at or near a level. */
  between(level: number, bottom: number, top: number): Storey[] {
    const { storeys } = this;
    const found: Storey[] = [];
    let i = clamp(level - storeys[0].level, 0, storeys.length - 1);
    while (i > 0 && storeys[i].elevation > bottom) i--;
    for (; i < storeys.length && storeys[i].elevation + SUNK < top; i++) {
      if (bottom < storeys[i].elevation + this.reach && storeys[i].kind !== "roof") found.push(storeys[i]);
    }
    return found;
  }
}

function addPart(floors: TakenFloors, part: AirPart): void {
  const level = part.storey;
  if (isVent(part) && part.mount === "floor") floors.add(level, patchUnder(part.body, GAP, 0));
  else if (isVent(part) && part.mount === "wall") addWallVent(floors, part);
  else if (isVent(part) || isMover(part)) {
    const { centre, size } = part.body;
    floors.addSolid(level, patchUnder(part.body, GAP, SOLID), centre[2] - size[2] / 2, centre[2] + size[2] / 2);
  } else if (part.kind === "flexible") {
    const { path } = part;
    const half = part.ports[0].section.width / 2;
    for (let i = 1; i < path.length; i++) {
      const from = path[i - 1];
      const to = path[i];
      const patch = patchAlong(flatten(from), flatten(to), 2 * (half + GAP), SOLID, half + GAP);
      floors.addSolid(level, patch, Math.min(from[2], to[2]) - half, Math.max(from[2], to[2]) + half);
    }
  } else if (!isOverhead(part, floors.storeyAt(level), floors.reach)) addDuct(floors, part);
}

function addWallVent(floors: TakenFloors, { storey: level, body, ports }: Vent): void {
  const { centre, size } = body;
  const { direction, section } = ports[0];
  const headroom = centre[2] - size[2] / 2 - floors.storeyAt(level)!.elevation - GAP;
  if (headroom >= floors.reach) return;
  const face = flatten(centre);
  const width = Math.max(size[0], size[1], section.width) + 2 * GAP;
  const front = along2(face, flatten(direction), -BEFORE_WALL_VENT - Math.min(size[0], size[1]) / 2);
  floors.add(level, patchAlong(face, front, width, Math.max(0, headroom)));
  floors.add(level, patchUnder(body, GAP, Math.max(0, headroom)));
}

/** Most ducts lie in a ceiling void, and need no closer look. */
function isOverhead({ ports }: AirPart, storey: Storey | undefined, reach: number): boolean {
  return storey !== undefined && ports.every(({ at, section, across, direction }) => {
    const half = Math.abs(direction[2]) > 0.99
      ? 0
      : (across[2] === 0 ? section.height : Math.max(section.width, section.height)) / 2;
    return at[2] - half - 2 * GAP > storey.elevation + reach && at[2] + half < storey.elevation + storey.height;
  });
}

/** Adds the box around a duct or a fitting, square to its first port. */
function addDuct(floors: TakenFloors, part: AirPart): void {
  const { direction, across } = part.ports[0];
  const level = Math.abs(direction[2]) < 0.9 ? direction : across;
  const length = Math.sqrt(level[0] * level[0] + level[1] * level[1]);
  const cos = level[0] / length;
  const sin = level[1] / length;
  const margin = GAP + (part.kind === "segment" ? part.wrap?.thickness ?? 0 : 0);
  const middle = part.kind === "elbow"
    ? part.corner
    : part.kind === "tee" || part.kind === "boot"
    ? part.centre
    : undefined;
  let minU = Infinity;
  let maxU = -Infinity;
  let minV = Infinity;
  let maxV = -Infinity;
  let bottom = Infinity;
  let top = -Infinity;
  for (const { at, direction, across, section } of part.ports) {
    const up = cross3(direction, across);
    const width = section.width / 2;
    const height = section.height / 2;
    const reachU = Math.abs(across[0] * cos + across[1] * sin) * width + Math.abs(up[0] * cos + up[1] * sin) * height;
    const reachV = Math.abs(across[1] * cos - across[0] * sin) * width + Math.abs(up[1] * cos - up[0] * sin) * height;
    const reachZ = Math.abs(across[2]) * width + Math.abs(up[2]) * height;
    // An arm carries its face from its port to the middle.
    for (let end = middle ? 0 : 1; end < 2; end++) {
      const point = end ? at : middle!;
      const u = point[0] * cos + point[1] * sin;
      const v = point[1] * cos - point[0] * sin;
      minU = Math.min(minU, u - reachU);
      maxU = Math.max(maxU, u + reachU);
      minV = Math.min(minV, v - reachV);
      maxV = Math.max(maxV, v + reachV);
      bottom = Math.min(bottom, point[2] - reachZ);
      top = Math.max(top, point[2] + reachZ);
    }
  }
  const u = (minU + maxU) / 2;
  const v = (minV + maxV) / 2;
  const halfX = (maxU - minU) / 2 + margin;
  const halfY = (maxV - minV) / 2 + margin;
  const patch = new Patch(u * cos - v * sin, u * sin + v * cos, cos, sin, halfX, halfY, SOLID);
  floors.addSolid(part.storey, patch, bottom - margin + GAP, top);
}
