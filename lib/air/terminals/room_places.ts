import { clamp } from "../../geometry/clamp.ts";
import type { Box } from "../../geometry/frame.ts";
import { contains, depthInside } from "../../geometry/polygon.ts";
import { spiralAround } from "../../geometry/spiral.ts";
import { along2, direction2, distance2, dot2, heading2, left2, scale2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { DOWN, flatten, lift, UP } from "../../geometry/vec3.ts";
import type { Space } from "../../model/building.ts";
import { cheapest, cheapestFirst, flatMap } from "../../model/lists.ts";
import type { RoomUse } from "../../model/uses.ts";
import { LEVEL_GAP, SIDE_GAP } from "../../routing/runs/lanes.ts";
import { boxBlocker } from "../../solids/obstacles.ts";
import type { AirStream, VentRequest } from "../../systems/design.ts";
import { HEADROOM } from "../../systems/recipes/retrofit/band.ts";
import { isCirculation, type RoomOpening } from "../../systems/survey.ts";
import type { JobSite, VentSpot } from "../layout.ts";
import { isClosed } from "../route/terrain.ts";
import { boxAt, type DuctSize, headingsOf, once, type Place, type PlacedStart } from "./place.ts";

/** How far from the preferred place, and how closely, places for a vent are looked for, in metres. */
export interface Reach {
  readonly radius: number;
  readonly step: number;
}

/** One vent, and the room that it is for. */
interface RoomVent {
  readonly job: JobSite;
  readonly stream: AirStream;
  readonly vent: VentRequest;
  readonly room: Space;
}

const NECK_VELOCITY = 2.5; // m/s
const NECKS = [0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6]; // m
const LAY_IN = 0.595; // m, the face of a diffuser in a ceiling of 600 mm tiles.
const TILED: readonly RoomUse[] = ["office", "openOffice", "meeting", "shop", "lobby"];
const RIM = 0.04; // m
const GRILLE_RIM = 0.025; // m
const THICKNESS = { ceiling: 0.025, floor: 0.012, wall: 0.02 } as const; // m
const GASKET = 0.002; // m between a grille and its wall. Clash tools misjudge a duct that ends in the plane of a wall.
const FACE_GAP = 0.06; // m between a vent's face and a wall, a light or another vent.
const OVER_REGISTER = 0.35; // m
const OFF_THRESHOLD = 0.45; // m
const HOOD = { width: 0.6, depth: 0.5, height: 0.18 } as const; // m
// m along and across a hood. Its duct leaves off the middle where a post stands over that.
const HOOD_OUTLETS: readonly Vec2[] = [[0, 0], [0.19, 0], [-0.19, 0], [0, 0.14], [0.19, 0.14], [-0.19, 0.14]];
// In metres of duct: for each metre from the preferred place, for a wall with no void behind it, and for an exposed duct.
const COSTS = { moved: 1.5, exposedNeighbour: 3, exposed: 6 } as const;

/** The places for a vent in its room, the best first. */
export function* roomPlaces(
  job: JobSite,
  stream: AirStream,
  vent: VentRequest,
  preferred: Vec2,
  reach: Reach,
): Generator<Place> {
  const room = job.survey.space(vent.space)!;
  const wanted = { job, stream, vent, room };
  if (vent.kind === "hood") return yield* HOOD_OUTLETS.map((offset) => hoodPlace(wanted, offset));
  const ceiling = job.survey.floorOf(room) + room.height;
  const inVoid = room.voidDepth > 0 &&
    job.design.layers.some(({ storey, z }) => storey === room.storey && z > ceiling);
  const inPlate = vent.via !== room.storey || inVoid;
  if (!inPlate && (!vent.hangs || reach.radius > 4)) yield* wallPlaces(wanted, reach);
  for (const at of spiralAround(preferred, heading2(room.axis), reach.step, reach.radius)) {
    const cost = COSTS.moved * distance2(at, preferred);
    const place = inPlate
      ? platePlace(wanted, at, cost, reach.radius > 4)
      : ductPlace(wanted, at, cost + COSTS.exposed);
    if (place) yield place;
  }
}

/** A vent in a ceiling or a floor, with a plumb drop or rise to its duct. */
function platePlace(
  { job, stream, vent, room }: RoomVent,
  at: Vec2,
  cost: number,
  pressed: boolean,
): Place | undefined {
  const { survey, obstacles } = job;
  const inFloor = vent.via < room.storey;
  const least = stream.duty === "small" ? NECKS[0] : NECKS[1];
  const side = NECKS.find((each) => each >= least && vent.flow <= each * each * NECK_VELOCITY) ?? NECKS.at(-1)!;
  const face = stream.duty !== "house" && stream.duty !== "small" && TILED.includes(room.use) ? LAY_IN : side + 2 * RIM;
  if (!survey.holds(room, at, face / 2 + FACE_GAP)) return undefined;
  const ductRoom = vent.via === room.storey ? room : survey.spaceAt(vent.via, at);
  if (!ductRoom || isClosed(ductRoom)) return undefined;
  // A leaf sweeps the floor before a door. An archway, however wide, needs only a strip.
  const onThreshold = ({ kind, at: middle, width, inward }: RoomOpening): boolean =>
    kind === "door"
      ? distance2(middle, at) < (pressed ? OFF_THRESHOLD : width / 2 + OFF_THRESHOLD)
      : kind !== "window" && Math.abs(dot2(sub2(at, middle), inward)) < OFF_THRESHOLD &&
        Math.abs(dot2(sub2(at, middle), left2(inward))) < width / 2;
  if (inFloor && survey.openingsOf(room).some(onThreshold)) return undefined;

  const axis = heading2(room.axis);
  const z = survey.floorOf(room) + (inFloor ? 0 : room.height);
  const mount = inFloor ? "floor" : "ceiling";
  const supplyStyle = inFloor || stream.duty === "house" ? "register" : "diffuser";
  const spot: VentSpot = {
    id: vent.id,
    style: stream.system === "supply" ? supplyStyle : "grille",
    mount,
    storey: room.storey,
    space: room.id,
    at: lift(at, z),
    arriving: inFloor ? UP : DOWN,
    flow: vent.flow,
    neck: { shape: "rectangular", width: side, height: side },
    across: lift(axis, 0),
    rim: (face - side) / 2,
    thickness: THICKNESS[mount],
  };
  const before = boxAt(at, axis, face, face, z, inFloor ? z + OVER_REGISTER : z - 0.1);
  const faceIsFree = (): boolean => !obstacles.near(before, FACE_GAP).length;
  return { at, cost, starts: (duct) => plumbStarts(job, duct, spot, side, axis, ductRoom, before, faceIsFree) };
}

function hoodPlace({ job, vent, room }: RoomVent, [aside, ahead]: Vec2): Place {
  const { survey } = job;
  const middle = flatten(vent.at!);
  const axis = heading2(
    survey.cookersIn(room).find((cooker) => distance2(cooker.at, middle) < 0.01)?.angle ?? room.axis,
  );
  const at = along2(along2(middle, axis, aside), left2(axis), ahead);
  const top = vent.at![2] + HOOD.height;
  const body = boxAt(middle, axis, HOOD.width, HOOD.depth, vent.at![2], top);
  const look = { style: "hood", mount: "duct", rim: 0, thickness: HOOD.height, body } as const;
  const duct = { at: lift(at, top), arriving: DOWN, flow: vent.flow, across: lift(axis, 0) };
  const spot: VentSpot = { id: vent.id, ...look, storey: room.storey, space: room.id, ...duct };
  const ductRoom = survey.spaceAt(vent.via, at) ?? room;
  const starts = (size: DuctSize): PlacedStart[] =>
    plumbStarts(job, size, spot, size.limit.width, axis, ductRoom, body, () => true);
  return { at, cost: COSTS.moved * distance2(at, middle), starts };
}

/** The starts at the far end of a plumb duct from a vent, at each height and in each direction. */
export function plumbStarts(
  { obstacles }: JobSite,
  { limit, wrap, levels }: DuctSize,
  spot: VentSpot,
  side: number,
  axis: Vec2,
  room: Space,
  body: Box,
  bodyIsFree: () => boolean,
  passes: (kind: string) => boolean = (kind) => kind === "ceiling",
): PlacedStart[] {
  const at = flatten(spot.at);
  const bodyFits = once(bodyIsFree);
  const vent = boxBlocker(spot.id, "vent", body);
  // An insulated duct is boxed in where it passes a floor, so it drops from the nearest layer only.
  return flatMap(wrap ? [cheapest(levels, (z) => Math.abs(z - spot.at[2]))!] : levels, (z, i) => {
    const beyond = Math.sign(z - spot.at[2]) * (limit.height / 2 + LEVEL_GAP);
    const drop = boxAt(at, axis, side, side, spot.at[2], z + beyond);
    const lead = boxBlocker(spot.id, "other ducts", drop);
    const isFree = once(() => bodyFits() && obstacles.near(drop, SIDE_GAP).every(({ kind }) => passes(kind)));
    const start = { at: lift(at, z), room: room.id, cost: 0.2 * i, reach: side / 2 + wrap, lead, isFree };
    return headingsOf(axis).map((heading) => ({ ...start, heading, spot, taken: [vent, lead] }));
  });
}

/** Grilles high in the walls of a room that has no void, over its door if that can be. */
function wallPlaces(wanted: RoomVent, { step }: Reach): Place[] {
  const { job: { survey }, room } = wanted;
  const doors = survey.openingsOf(room).filter(({ kind }) => kind !== "window");
  const places = flatMap(survey.wallsOf(room), ({ from, to, left, right, thickness }) => {
    const beyond = survey.space(left === room.id ? right : left);
    if (!beyond || isClosed(beyond) || beyond.dwelling !== room.dwelling) return [];
    const along = direction2(from, to);
    const heading = scale2(left2(along), left === room.id ? -1 : 1);
    const length = distance2(from, to);
    const count = Math.floor(length / step);
    const overDoors = doors.filter((door) => door.beyond === beyond.id).map(({ at }) => dot2(sub2(at, from), along));
    const offsets = [...overDoors, ...Array.from({ length: count }, (_, i) => (i + 0.5) * length / count)];
    const drawback = (beyond.voidDepth ? 0 : COSTS.exposedNeighbour) +
      (isCirculation(beyond) || beyond.use === "hall" ? 0 : 1);
    const faces = offsets.filter((offset) => offset > 0.15 && offset < length - 0.15)
      .map((offset) => along2(along2(from, along, offset), heading, -thickness / 2 - GASKET));
    // A wall may run on past its room, along a sliver that was too narrow to keep.
    return faces.filter((at) => contains(room.outline, along2(at, heading, -THICKNESS.wall))).map((at) => {
      const toDoor = Math.min(3, ...doors.map((door) => distance2(door.at, at)));
      return facePlace(wanted, at, [heading], "wall", drawback + 0.3 * toDoor);
    });
  });
  return cheapestFirst(places, ({ cost }) => cost);
}

/** A grille on the end of a duct that hangs in the room. */
function ductPlace(wanted: RoomVent, at: Vec2, cost: number): Place | undefined {
  const { room } = wanted;
  return depthInside(room.outline, at) < 0.4
    ? undefined
    : facePlace(wanted, at, headingsOf(heading2(room.axis)), "duct", cost);
}

function facePlace(
  { job, vent, room }: RoomVent,
  at: Vec2,
  headings: readonly Vec2[],
  mount: "wall" | "duct",
  cost: number,
): Place {
  const { survey, obstacles } = job;
  const ceiling = survey.floorOf(room) + room.height;
  const headroom = survey.floorOf(room) + (room.step ?? 0) + HEADROOM;
  const starts = ({ limit: { width, height }, levels }: DuctSize): PlacedStart[] =>
    flatMap(
      levels.filter((z) => z + height / 2 + (survey.building.source ? 0 : GRILLE_RIM) <= ceiling),
      (z, i) =>
        headings.map((heading): PlacedStart => {
          // Its rim is cut back to the ceiling, and in the open it takes no more headroom than its duct does.
          const spare = Math.min(ceiling - z, mount === "duct" ? z - headroom : Infinity) - height / 2;
          const rim = clamp(spare, 0, GRILLE_RIM);
          const reach = height / 2 + rim;
          const before = boxAt(along2(at, heading, -0.16), heading, 0.3, width + 2 * GRILLE_RIM, z - reach, z + reach);
          const spot: VentSpot = {
            id: vent.id,
            style: "grille",
            mount,
            storey: room.storey,
            space: room.id,
            at: lift(at, z),
            arriving: lift(scale2(heading, -1), 0),
            flow: vent.flow,
            rim,
            thickness: THICKNESS.wall,
          };
          const isFree = once(() => !obstacles.near(before).length);
          return {
            at: spot.at,
            heading,
            room: room.id,
            cost: 0.2 * i,
            isFree,
            spot,
            taken: [boxBlocker(vent.id, "vent", before)],
          };
        }),
    );
  return { at, cost, starts };
}
