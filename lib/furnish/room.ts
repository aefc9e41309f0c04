import { besideWall } from "../fabric/door_sites.ts";
import { type Layout, wallsBySpace } from "../fabric/layouts.ts";
import { isUpright, memberOutline } from "../fabric/members.ts";
import { stairFootprint } from "../fabric/stairs.ts";
import { indexByBounds } from "../geometry/bounds_index.ts";
import { clamp } from "../geometry/clamp.ts";
import { areaOf, type Bounds2, boundsOf, contains, edgesOf } from "../geometry/polygon.ts";
import { along2, direction2, left2, length2, lerp2, scale2, type Vec2 } from "../geometry/vec2.ts";
import { distance3, flatten } from "../geometry/vec3.ts";
import type { Building, Space } from "../model/building.ts";
import type { Member, Opening } from "../model/fabric.ts";
import type { RoomUse } from "../model/uses.ts";
import type { Volume } from "../model/region.ts";
import { overlaps, type Patch, patchAlong, patchAt, patchOf, patchUnder, SOLID } from "./patch.ts";
import { type Places, STAND_OFF } from "./paths.ts";

/** A space as the placer sees it. */
export interface Room {
  readonly space: Space;
  readonly area: number;
  readonly bounds: Bounds2;
  /** One for each edge of its outline, without thickness. The room lies to their left. */
  readonly walls: readonly Patch[];
  /** What else takes floor or limits height. */
  readonly fixed: readonly Patch[];
  /** The floor in front of each door and each end of a stair. */
  readonly doors: readonly Patch[];
  readonly doorways: readonly Doorway[];
  readonly windows: readonly Patch[];
  /** What is in the way of a cooker's hood and its duct: windows, lights, hatches and beams. */
  readonly overhead: () => Patch[];
  /** For each door, where a person may stand just inside it. */
  readonly entries: readonly Places[];
  /** The height of the tallest piece that fits on a patch. */
  readonly heightOver: (patch: Patch) => number;
}

/** A door or an archway of a room. */
export interface Doorway {
  /** A line across it on the face of the wall, with the room to its left. */
  readonly threshold: Patch;
  /** The use of the space beyond it, or `outside` where it leads out of the home or the building. */
  readonly to: RoomUse | "outside";
}

const APPROACH = 0.7; // m of free floor in front of a door
const SHORT_APPROACH = 0.35; // m, in a small room whose door opens outward
const SMALL_ROOM = 4.5; // m²
const WIDEST_DOORWAY = 1.7; // m. Of a wider opening without leaves, only a way through the middle stays free.
const WAY_THROUGH = 0.9; // m wide
const THRESHOLD = 0.03; // m deep, which is enough to keep a piece from standing with its back to an opening
const MAIN_AISLE = 1.4; // m wide, where a corridor's line crosses an open office
const BEFORE_WINDOW = 0.35; // m
const AROUND_HATCH = 0.45; // m
const GAP = 0.04; // m
const UNDER_CEILING = 0.1; // m
const FEW_SPACES = 20; // Up to here, a scan for each beats an index.
const UNDER_WINDOW = { aboveSill: 0.3, least: 1.2, most: 1.4 };

/** Describes a space of a layout, given the floor that the air system takes there. `openingsIn` lists openings by their wall's id. */
export function roomFinder(
  building: Building,
  layout: Layout,
  openingsIn: ReadonlyMap<string, readonly Opening[]>,
): (space: Space, air: readonly Patch[]) => Room {
  const { storey } = layout;
  const wallsOf = wallsBySpace(layout.walls.filter(({ id }) => openingsIn.has(id)));
  const spaces = new Map(layout.spaces.map((space) => [space.id, space]));
  const rafters = layout.members.filter(({ kind }) => kind === "rafter");
  const standingIn = patchFinder(
    [
      ...layout.members.filter(({ kind }) => kind !== "rafter").map((member) => memberPatch(member, storey.elevation)),
      ...building.hatches.filter((hatch) => hatch.storey === storey.level).map(({ box }) =>
        patchUnder(box, AROUND_HATCH, 0)
      ),
      ...building.obstacles.filter((obstacle) => obstacle.storey === storey.level)
        .flatMap(({ parts }) => parts.map(({ volume }) => volumePatch(volume))),
    ].filter(({ headroom }) => headroom < storey.ceilingHeight),
    layout.spaces.length,
  );
  let overheadIn: ReturnType<typeof patchFinder> | undefined;
  return (space, air) => {
    const area = areaOf(space.outline);
    // People reach into a closet from its door, so it needs no paths.
    const walked = space.use !== "closet";
    const approach = !walked ? THRESHOLD : area < SMALL_ROOM ? SHORT_APPROACH : APPROACH;
    const doors: Patch[] = [];
    const doorways: Doorway[] = [];
    const windows: Patch[] = [];
    const entries: Places[] = [];
    const keptFree: Patch[] = [];
    const addWay = (at: Vec2, inward: Vec2, width: number, freeWidth: number, depth: number): void => {
      const across = left2(inward);
      const middle = along2(at, inward, STAND_OFF);
      const slack = width / 2 - STAND_OFF;
      doors.push(patchAt(along2(at, inward, depth / 2), across, freeWidth + 2 * GAP, depth, 0));
      if (walked) entries.push([...middle, ...along2(middle, across, slack), ...along2(middle, across, -slack)]);
    };
    for (const wall of wallsOf.get(space.id) ?? []) {
      const side = wall.left === space.id ? 1 : -1;
      const along = scale2(direction2(wall.from, wall.to), side);
      for (const { kind, offset, width, sill, swing } of openingsIn.get(wall.id)!) {
        const at = besideWall(wall, offset, side, 0);
        const inward = left2(along);
        if (kind === "window") {
          const headroom = clamp(sill + UNDER_WINDOW.aboveSill, UNDER_WINDOW.least, UNDER_WINDOW.most);
          windows.push(patchAt(along2(at, inward, BEFORE_WINDOW / 2), along, width + 2 * GAP, BEFORE_WINDOW, headroom));
          continue;
        }
        const beyond = spaces.get((side > 0 ? wall.right : wall.left) ?? "");
        const threshold = patchAt(at, along, width, 2 * THRESHOLD, 0);
        const leadsOut = !beyond || beyond.use === "porch" || (space.dwelling && beyond.dwelling !== space.dwelling);
        doorways.push({ threshold, to: leadsOut ? "outside" : beyond.use });
        if (!swing && width > WIDEST_DOORWAY) {
          keptFree.push(threshold);
          addWay(at, inward, width, WAY_THROUGH, space.use === "garage" ? THRESHOLD : approach);
        } else {
          const leaf = swing?.into === (side > 0 ? "left" : "right") ? (swing.hinge === "both" ? width / 2 : width) : 0;
          addWay(at, inward, width, width, Math.max(approach, leaf && leaf + GAP));
        }
      }
    }
    for (const { stair, at, away } of layout.stairs.get(space.id) ?? []) {
      const { width } = stair.flights[0];
      addWay(along2(at, away, 2 * GAP), away, width, width, width);
      keptFree.push(...stairFootprint(stair).map((ring) => patchOf(ring).grown(1.5 * GAP)));
    }
    if (space.use === "openOffice") keptFree.push(...storey.corridors.map(([a, b]) => patchAlong(a, b, MAIN_AISLE, 0)));
    return {
      space,
      area,
      bounds: boundsOf(space.outline.outer),
      walls: edgesOf(space.outline).map((edge) => patchAlong(edge[0], edge[1], 0)),
      fixed: doors.concat(windows, keptFree, standingIn(space), air),
      doors,
      doorways,
      windows,
      overhead: () => {
        overheadIn ??= patchFinder(overheadOf(building, layout), layout.spaces.length);
        return windows.concat(overheadIn(space));
      },
      entries,
      heightOver: storey.kind === "attic"
        ? underRoof(building, rafters, storey.elevation)
        : () => Math.min(space.height, storey.ceilingHeight) - UNDER_CEILING,
    };
  };
}

/** Finds which of some patches reach into each of `count` spaces. */
export function patchFinder(patches: readonly Patch[], count: number): (space: Space) => Patch[] {
  const boundsOfPatch = ({ x, y, halfX, halfY }: Patch): Bounds2 => {
    const reach = halfX + halfY;
    return { min: [x - reach, y - reach], max: [x + reach, y + reach] };
  };
  const index = count > FEW_SPACES ? indexByBounds(patches, boundsOfPatch) : () => patches;
  return ({ outline }) => {
    if (patches.length === 0) return [];
    const bounds = boundsOf(outline.outer), { min, max } = bounds, box = patchOver(bounds);
    return index(min[0], min[1], max[0], max[1]).filter((patch) => overlaps(box, patch));
  };
}

function overheadOf({ lights, hatches }: Building, { storey, members, copies }: Layout): Patch[] {
  const boxes = [
    ...lights.filter((light) => light.storey === storey.level),
    ...hatches.filter((hatch) => copies.some((copy) => copy.storey.level === hatch.storey - 1)),
  ];
  return boxes.map(({ box }) => patchUnder(box, 0, 0))
    .concat(members.map((member) => memberPatch(member, storey.elevation)));
}

function memberPatch(member: Member, floor: number): Patch {
  const headroom = Math.min(member.from[2], member.to[2]) - verticalDepth(member) / 2 - floor - GAP;
  return isUpright(member) ? patchOf(memberOutline(member)).grown(GAP / 2) : patchAlong(
    flatten(member.from),
    flatten(member.to),
    member.width + GAP,
    headroom < 0 ? SOLID : headroom,
    GAP / 2,
  );
}

function verticalDepth(member: Member): number {
  const { from, to, depth } = member;
  return isUpright(member) ? 0 : depth * distance3(from, to) / length2([to[0] - from[0], to[1] - from[1]]);
}

function volumePatch(volume: Volume): Patch {
  if (volume.shape === "box") return patchUnder(volume, GAP, SOLID);
  if (volume.shape === "cylinder") {
    return patchAlong(flatten(volume.from), flatten(volume.to), 2 * (volume.radius + GAP), SOLID, volume.radius + GAP);
  }
  const points = volume.shape === "prism"
    ? volume.outline.outer
    : volume.indices.map((i): Vec2 => [volume.positions[3 * i], volume.positions[3 * i + 1]]);
  return patchOver(boundsOf(points)).grown(GAP);
}

function patchOver({ min, max }: Bounds2): Patch {
  return patchAt(lerp2(min, max, 0.5), [1, 0], max[0] - min[0], max[1] - min[1]);
}

/** Every plane over a corner counts for the whole patch, so that a valley cannot dip into it between corners. */
function underRoof({ roofs }: Building, rafters: readonly Member[], floor: number): Room["heightOver"] {
  const hanging = rafters.reduce((most, rafter) => Math.max(most, verticalDepth(rafter)), 0);
  return ({ x, y, cos, sin, halfX, halfY }) => {
    let lowest = Infinity;
    for (const { outline, height, slope } of roofs) {
      let over = false;
      for (let k = 0; k < 4 && !over; k++) {
        const u = k & 1 ? halfX : -halfX, v = k & 2 ? halfY : -halfY;
        over = contains(outline, [x + cos * u - sin * v, y + sin * u + cos * v]);
      }
      if (!over) continue;
      const fall = Math.abs(slope[0] * cos + slope[1] * sin) * halfX +
        Math.abs(slope[1] * cos - slope[0] * sin) * halfY;
      lowest = Math.min(lowest, height + slope[0] * x + slope[1] * y - fall);
    }
    return lowest - hanging - floor - 2 * GAP;
  };
}
