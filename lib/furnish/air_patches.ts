import type { Box } from "../geometry/frame.ts";
import { along2, heading2 } from "../geometry/vec2.ts";
import { cross3, flatten } from "../geometry/vec3.ts";
import { type AirPart, isMover, isVent } from "../model/air.ts";
import type { Building, Storey } from "../model/building.ts";
import { Patch, patchAlong, patchAt, patchUnder, SOLID } from "./patch.ts";

// In metres.
const GAP = 0.05, BEFORE_WALL_VENT = 0.4, AROUND_REGISTER = 0.12, WALKWAY = 0.6, HANGER = 0.06;
const HEAD_HEIGHT = 2; // Nobody walks under anything lower.
const SUNK = 0.02; // A part that rises no further lies in the floor.

/** By level, the floor that the air system takes, or limits to pieces under `tallest` metres. */
export function airPatches({ air, storeys }: Building, tallest: number): Map<number, Patch[]> {
  const patches = new Map(storeys.map(({ level }): [number, Patch[]] => [level, []]));
  const byLevel = new Map(storeys.map((storey) => [storey.level, storey])),
    reach = Math.max(tallest + GAP, HEAD_HEIGHT);
  const indexOf = new Map(storeys.map(({ level }, i) => [level, i]));
  /** Visits the storeys whose furniture could touch something between two heights. */
  const within = (level: number, bottom: number, top: number, visit: (storey: Storey) => void): void => {
    let i = indexOf.get(level) ?? 0;
    while (i > 0 && storeys[i].elevation > bottom) i--;
    for (; i < storeys.length && storeys[i].elevation + SUNK < top; i++) {
      if (bottom < storeys[i].elevation + reach && storeys[i].kind !== "roof") visit(storeys[i]);
    }
  };
  const add = (level: number, bottom: number, top: number, make: (headroom: number) => Patch): void =>
    within(level, bottom, top, (storey) => {
      const headroom = bottom - storey.elevation - GAP;
      patches.get(storey.level)!.push(make(headroom < HEAD_HEIGHT - GAP ? SOLID : headroom));
    });
  const addBox = (level: number, box: Box, make: (headroom: number) => Patch): void =>
    add(level, box.centre[2] - box.size[2] / 2, box.centre[2] + box.size[2] / 2, make);

  for (const part of air.parts) {
    if (isVent(part) && part.mount === "floor") {
      patches.get(part.storey)?.push(patchUnder(part.body, AROUND_REGISTER, 0));
    } else if (isVent(part) && part.mount === "wall") {
      const { centre, size } = part.body,
        { direction, section } = part.ports[0],
        { elevation } = byLevel.get(part.storey)!;
      const face = flatten(centre),
        front = along2(face, flatten(direction), -BEFORE_WALL_VENT - Math.min(size[0], size[1]) / 2);
      const width = Math.max(size[0], size[1], section.width) + 2 * GAP,
        headroom = centre[2] - size[2] / 2 - elevation - GAP;
      if (headroom < reach) {
        patches.get(part.storey)!.push(
          patchAlong(face, front, width, Math.max(0, headroom)),
          patchUnder(part.body, GAP, Math.max(0, headroom)),
        );
      }
    } else if (isVent(part) || isMover(part)) {
      addBox(part.storey, part.body, (headroom) => patchUnder(part.body, GAP, headroom));
    } else if (part.kind === "flexible") {
      const half = part.ports[0].section.width / 2;
      part.path.slice(1).forEach((to, i) => {
        const from = part.path[i], bottom = Math.min(from[2], to[2]) - half, top = Math.max(from[2], to[2]) + half;
        add(
          part.storey,
          bottom,
          top,
          (headroom) => patchAlong(flatten(from), flatten(to), 2 * (half + GAP), headroom, half + GAP),
        );
      });
    } else if (!isOverhead(part, byLevel.get(part.storey), reach)) {
      const { patch, bottom, top } = ductExtent(part);
      add(
        part.storey,
        bottom,
        top,
        (headroom) => new Patch(patch.x, patch.y, patch.cos, patch.sin, patch.halfX, patch.halfY, headroom),
      );
    }
  }
  for (const { storey, at, angle, span, top } of air.hangers) {
    const make = (headroom: number): Patch =>
      patchAt(flatten(at), heading2(angle), span + HANGER + 2 * GAP, HANGER + 2 * GAP, headroom);
    add(storey, Math.min(top, at[2] - HANGER), Math.max(top, at[2]), make);
  }
  for (const box of air.clearances) {
    const bottom = box.centre[2] - box.size[2] / 2;
    within(storeys[0].level, bottom, bottom + box.size[2], ({ level, elevation }) => {
      patches.get(level)!.push(patchUnder(box, GAP, Math.max(0, bottom - elevation - GAP)));
    });
  }
  const attic = storeys.find(({ kind }) => kind === "attic");
  for (const way of attic ? air.walkways : []) {
    patches.get(attic!.level)!.push(
      ...way.slice(1).map((to, i) => patchAlong(way[i], to, WALKWAY + 2 * GAP, 0, WALKWAY / 2 + GAP)),
    );
  }
  return patches;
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

/** The box around a duct or a fitting, square to its first port. */
function ductExtent(part: AirPart): { patch: Patch; bottom: number; top: number } {
  const { direction, across } = part.ports[0], level = Math.abs(direction[2]) < 0.9 ? direction : across;
  const length = Math.sqrt(level[0] * level[0] + level[1] * level[1]), cos = level[0] / length, sin = level[1] / length;
  const margin = GAP + (part.kind === "segment" ? part.wrap?.thickness ?? 0 : 0);
  const middle = part.kind === "elbow"
    ? part.corner
    : part.kind === "tee" || part.kind === "boot"
    ? part.centre
    : undefined;
  let minU = Infinity, maxU = -Infinity, minV = Infinity, maxV = -Infinity, bottom = Infinity, top = -Infinity;
  for (const { at, direction, across, section } of part.ports) {
    const up = cross3(direction, across), width = section.width / 2, height = section.height / 2;
    const reachU = Math.abs(across[0] * cos + across[1] * sin) * width + Math.abs(up[0] * cos + up[1] * sin) * height;
    const reachV = Math.abs(across[1] * cos - across[0] * sin) * width + Math.abs(up[1] * cos - up[0] * sin) * height;
    const reachZ = Math.abs(across[2]) * width + Math.abs(up[2]) * height;
    // An arm carries its face from its port to the middle.
    for (let end = middle ? 0 : 1; end < 2; end++) {
      const point = end ? at : middle!, u = point[0] * cos + point[1] * sin, v = point[1] * cos - point[0] * sin;
      minU = Math.min(minU, u - reachU);
      maxU = Math.max(maxU, u + reachU);
      minV = Math.min(minV, v - reachV);
      maxV = Math.max(maxV, v + reachV);
      bottom = Math.min(bottom, point[2] - reachZ);
      top = Math.max(top, point[2] + reachZ);
    }
  }
  const u = (minU + maxU) / 2,
    v = (minV + maxV) / 2,
    halfX = (maxU - minU) / 2 + margin,
    halfY = (maxV - minV) / 2 + margin;
  return {
    patch: new Patch(u * cos - v * sin, u * sin + v * cos, cos, sin, halfX, halfY, SOLID),
    bottom: bottom - margin + GAP,
    top,
  };
}
