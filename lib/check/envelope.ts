import { indexByBounds } from "../geometry/bounds_index.ts";
import { boundsOf, centroidOf, contains, depthInside, edgesOf, type Polygon } from "../geometry/polygon.ts";
import { along2, direction2, distance2, dot2, left2, lerp2, type Vec2 } from "../geometry/vec2.ts";
import { lift } from "../geometry/vec3.ts";
import type { Building, Space, Storey } from "../model/building.ts";
import type { RoofPlane, Slab, Wall } from "../model/fabric.ts";
import { groupBy } from "../model/lists.ts";
import { isOutdoors, isWell } from "../model/uses.ts";
import type { Faults } from "./faults.ts";
import type { Lookups } from "./lookups.ts";

const NEAR = 0.05; // m by which a wall or a slab may miss its place, and the widest gap between two walls.
const INSIDE = 0.1; // m in from a room's wall, where its floor and its roof are looked for.
const EAVES = 0.6; // m over an attic's floor. Where the roof comes down this low, it needs no wall.
const LOWEST_GABLE = 0.15; // m between the top of a wing's wall and its roof. Less is taken for eaves.

/** Reports where a storey lies open: its outline has no wall, or its rooms have no floor or nothing over them. */
export function checkEnvelope({ building, spacesOn }: Lookups, faults: Faults): void {
  const wallsOn = groupBy(building.walls.filter(({ kind }) => kind === "outside"), ({ storey }) => storey);
  const slabsOn = groupBy(building.slabs.filter(({ kind }) => kind !== "ceiling"), ({ storey }) => storey);
  for (const storey of building.storeys) {
    const { level, kind, elevation, name } = storey;
    const spaces = spacesOn.get(level);
    if (!spaces || kind === "roof") continue;
    checkWalls(storey, wallsOn.get(level) ?? [], building.roofs, faults);
    checkGables(storey, spaces, wallsOn.get(level + 1) ?? [], building, faults);
    const report = (rooms: readonly Space[], lack: string): void => {
      if (!rooms.length) return;
      const [first, ...others] = rooms;
      const more = others.length ? ` and ${others.length} more` : "";
      const at = lift(centroidOf(first.outline.outer), elevation);
      faults.add("missing-slab", first, others.map(({ id }) => id), at, `${name} has ${lack} ${first.id}${more}.`);
    };
    const floors = slabsOn.get(level)?.filter(({ top }) => Math.abs(top - elevation) <= NEAR) ?? [];
    const above = slabsOn.get(level + 1)?.filter((slab) => slab.kind !== "deck") ?? [];
    const rooms = spaces.filter(({ use }) => !isWell(use));
    const isRoofless = (point: Vec2): boolean => roofHeightAt(building.roofs, point) === undefined;
    report(rooms.filter((room) => !someEdge(room, (point) => spans(floors, point))), "no floor under");
    // The slab over a storey with a floor above it runs on under the roofs of its wings.
    const upper = building.storeys.find((other) => other.level === level + 1);
    const isUnderFloor = upper?.kind === "floor";
    // A room may have a stairwell over a part of it. An attic is under its roof everywhere.
    report(
      rooms.filter(({ use }) => !isOutdoors(use)).filter((room) =>
        kind === "attic"
          ? someEdge(room, isRoofless) || room.outline.outer.some(isRoofless)
          : !someEdge(room, (point) => spans(above, point) || (!isUnderFloor && !isRoofless(point)))
      ),
      "no slab or roof over",
    );
    // Where roofs are pitched, a porch or a wing needs one wherever nothing of the storey above stands over it.
    if (kind !== "floor" || !upper || !building.roofs.length) continue;
    const over = [upper, ...spacesOn.get(level + 1) ?? []];
    const isBare = (point: Vec2): boolean =>
      isRoofless(point) && over.every(({ outline }) => depthInside(outline, point) < -NEAR);
    report(
      rooms.filter((room) => (room.use === "porch" || !isOutdoors(room.use)) && someEdge(room, isBare)),
      "no roof over",
    );
  }
}

function checkWalls(storey: Storey, all: readonly Wall[], roofs: readonly RoofPlane[], faults: Faults): void {
  const { id, level, kind, name, elevation, ceilingHeight, outline } = storey;
  const walls = kind === "attic"
    ? all
    : all.filter(({ base, height }) => base <= elevation + NEAR && base + height >= elevation + ceilingHeight - NEAR);
  for (const { middle, length } of gapsIn(outline, walls)) {
    if (kind === "attic" && (roofHeightAt(roofs, middle) ?? -Infinity) <= elevation + EAVES) continue;
    const message = `${name} has no outside wall along ${length.toFixed(2)} m of its outline.`;
    faults.add("missing-wall", { id, storey: level }, [], lift(middle, elevation), message);
  }
}

/** Reports where the roof of a wing rises clear of the wing's walls, and no wall of the storey above fills the gable. */
function checkGables(
  { id, level, name, elevation, height, outline }: Storey,
  spaces: readonly Space[],
  wallsAbove: readonly Wall[],
  { roofs, storeys }: Building,
  faults: Faults,
): void {
  const own = roofs.filter(({ storey }) => storey === level);
  const upper = storeys.find((storey) => storey.level === level + 1);
  if (!own.length || !upper) return;
  // The roof carries on over a porch, so it has no gable there.
  const covered = [upper, ...spaces.filter(({ use }) => use === "porch")];
  const top = elevation + height;
  for (const { middle, length } of gapsIn(outline, wallsAbove)) {
    if ((roofHeightAt(own, middle) ?? -Infinity) <= top + LOWEST_GABLE) continue;
    if (covered.some((each) => depthInside(each.outline, middle) > -NEAR)) continue;
    const message = `${name} has no gable under the roof of its wing along ${length.toFixed(2)} m of its outline.`;
    faults.add("missing-wall", { id, storey: level }, [], lift(middle, top), message);
  }
}

/** The stretches of an outline on which none of some walls stands. */
function gapsIn(outline: Polygon, walls: readonly Wall[]): { middle: Vec2; length: number }[] {
  const near = indexByBounds(walls, (wall) => boundsOf(wall.outline));
  const gaps = [];
  for (const [from, to] of edgesOf(outline)) {
    const along = direction2(from, to);
    const { min, max } = boundsOf([from, to]);
    const stretches = near(min[0] - NEAR, min[1] - NEAR, max[0] + NEAR, max[1] + NEAR)
      .map((wall) => stretchOf(wall, from, along)).filter(([low, high]) => low <= high).sort((a, b) => a[0] - b[0]);
    const length = distance2(from, to);
    let closed = 0;
    for (const [low, high] of [...stretches, [length, length]]) {
      const gap = Math.min(low, length) - closed;
      if (gap > NEAR) gaps.push({ middle: along2(from, along, closed + gap / 2), length: gap });
      closed = Math.max(closed, high);
    }
  }
  return gaps;
}

/** From where to where the corners of a wall lie on a line. It is empty, with its end first, when none does. */
function stretchOf({ outline }: Wall, from: Vec2, along: Vec2): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (const corner of outline) {
    const x = corner[0] - from[0];
    const y = corner[1] - from[1];
    if (Math.abs(x * along[1] - y * along[0]) > NEAR) continue;
    low = Math.min(low, x * along[0] + y * along[1]);
    high = Math.max(high, x * along[0] + y * along[1]);
  }
  return [low, high];
}

/** Whether a test holds just inside the middle of any wall of a room. */
function someEdge({ outline: { outer } }: Space, test: (point: Vec2) => boolean): boolean {
  return outer.some((to, i) => {
    const from = outer.at(i - 1)!;
    return test(along2(lerp2(from, to, 0.5), left2(direction2(from, to)), INSIDE));
  });
}

function spans(slabs: readonly Slab[], point: Vec2): boolean {
  return slabs.some(({ outline }) => contains(outline, point));
}

function roofHeightAt(roofs: readonly RoofPlane[], point: Vec2): number | undefined {
  const roof = roofs.find(({ outline }) => contains(outline, point) || depthInside(outline, point) > -NEAR);
  return roof && roof.height + dot2(roof.slope, point);
}
