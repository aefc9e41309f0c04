import { intersectionOf, offsetOf } from "../geometry/booleans.ts";
import { areaOf, boundsOf, centroidOf, contains, depthInside, type Polygon, type Ring } from "../geometry/polygon.ts";
import { lerp2, type Vec2 } from "../geometry/vec2.ts";
import { lift, type Vec3 } from "../geometry/vec3.ts";
import type { Space } from "../model/building.ts";
import { groupBy } from "../model/lists.ts";
import type { Faults } from "./faults.ts";
import { isWalked, type Lookups } from "./lookups.ts";
import { ROOM_NEEDS } from "./room_uses.ts";

const LEAST_HEIGHT = 2.1; // m
const LEAST_OVERLAP = 0.001; // m²

/** Reports rooms that overlap, are too small or have no window, and dwellings that lack a kitchen or a bathroom. */
export function checkRooms(lookups: Lookups, faults: Faults): void {
  const { building, openings, spacesOn, elevationOf } = lookups;
  const daylit = new Set<string | undefined>();
  const middleOf = (room: Space): Vec3 => lift(centroidOf(room.outline.outer), elevationOf(room.storey));
  for (const { opening, wall: { kind, left, right } } of openings) {
    if ((opening.kind === "window" || opening.style === "glazed") && kind === "outside" && !(left && right)) {
      daylit.add(left ?? right);
    }
  }
  for (const room of building.spaces) {
    const { id, use } = room;
    const width = ROOM_NEEDS[use]?.width;
    if (width && !holdsDisc(room.outline, width)) {
      faults.add("unusable-room", room, [], middleOf(room), `${id} (${use}) is nowhere ${width} m wide.`);
    } else if (isWalked(use) && !(room.height >= LEAST_HEIGHT - 1e-6)) {
      faults.add("unusable-room", room, [], middleOf(room), `${id} (${use}) is only ${room.height.toFixed(2)} m high.`);
    }
    if ((use === "bedroom" || use === "living") && !daylit.has(id)) {
      faults.add("room-without-window", room, [], middleOf(room), `${id} (${use}) has no window.`);
    }
  }
  const homeOf = ({ storey, dwelling }: Space) => building.type === "house" ? "" : dwelling && `${storey} ${dwelling}`;
  for (const [home, rooms] of groupBy(building.spaces, homeOf)) {
    if (home === undefined) continue;
    const missing: string[] = ["kitchen", "bathroom"].filter((use) => !rooms.some((room) => room.use === use));
    if (!rooms.some(({ id }) => daylit.has(id))) missing.push("window");
    if (!missing.length) continue;
    const message = `The ${home ? `dwelling of ${rooms[0].id}` : "house"} has no ${missing.join(" and no ")}.`;
    faults.add("incomplete-dwelling", rooms[0], [], middleOf(rooms[0]), message);
  }
  for (const [level, spaces] of spacesOn) checkOverlaps(spaces, elevationOf(level), faults);
}

function holdsDisc(outline: Polygon, diameter: number): boolean {
  const { min, max } = boundsOf(outline.outer);
  const radius = diameter / 2 - 1e-4;
  const { outer } = outline;
  if (depthInside(outline, lerp2(min, max, 0.5)) >= radius) return true;
  // A disc that fits at all mostly fits against the middle of some wall, which spares the polygon offset.
  for (let i = 0, j = outer.length - 1; i < outer.length; j = i++) {
    if (depthInside(outline, inward(outer[j], outer[i], radius + 1e-4)) >= radius) return true;
  }
  return offsetOf([outline], -radius + 1e-3, "round").length > 0;
}

/** The point at a distance to the left of the middle of an edge. */
function inward(a: Vec2, b: Vec2, distance: number): Vec2 {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const scale = distance / Math.sqrt(dx * dx + dy * dy);
  return [a[0] + dx / 2 - dy * scale, a[1] + dy / 2 + dx * scale];
}

function checkOverlaps(spaces: readonly Space[], elevation: number, faults: Faults): void {
  const sorted = spaces.map((space) => ({ space, bounds: boundsOf(space.outline.outer) }))
    .sort((a, b) => a.bounds.min[0] - b.bounds.min[0]);
  sorted.forEach(({ space, bounds: { min, max } }, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].bounds.min[0] < max[0]; j++) {
      const { space: other, bounds } = sorted[j];
      if (bounds.min[1] >= max[1] || bounds.max[1] <= min[1] || !mayOverlap(space.outline, other.outline)) continue;
      const shared = intersectionOf([space.outline], [other.outline]).find((part) => areaOf(part) > LEAST_OVERLAP);
      if (!shared) continue;
      const message = `${space.id} and ${other.id} overlap by ${areaOf(shared).toFixed(2)} m².`;
      faults.add("overlapping-spaces", space, [other.id], lift(centroidOf(shared.outer), elevation), message);
    }
  });
}

// Polygons whose edges do not meet overlap only when one lies within the other.
function mayOverlap(a: Polygon, b: Polygon): boolean {
  if (contains(a, b.outer[0]) || contains(b, a.outer[0])) return true;
  return [a.outer, ...a.holes].some((one) => ringsMeet(one, b.outer) || b.holes.some((other) => ringsMeet(one, other)));
}

function ringsMeet(one: Ring, other: Ring): boolean {
  if (one.length > other.length) return ringsMeet(other, one);
  for (let i = 0, j = one.length - 1; i < one.length; j = i++) {
    const a = one[j];
    const ux = one[i][0] - a[0];
    const uy = one[i][1] - a[1];
    for (let k = 0, m = other.length - 1; k < other.length; m = k++) {
      const c = other[m];
      const d = other[k];
      const before = ux * (c[1] - a[1]) - uy * (c[0] - a[0]);
      const after = ux * (d[1] - a[1]) - uy * (d[0] - a[0]);
      if (before * after > 1e-12 || before === after) continue;
      const t = before / (before - after);
      const along = ux * (c[0] + (d[0] - c[0]) * t - a[0]) + uy * (c[1] + (d[1] - c[1]) * t - a[1]);
      if (along >= -1e-9 && along <= ux * ux + uy * uy + 1e-9) return true;
    }
  }
  return false;
}
