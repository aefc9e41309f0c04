import { centroidOf, depthInside } from "../../geometry/polygon.ts";
import { spiralAround } from "../../geometry/spiral.ts";
import { along2, cross2, distance2, heading2, left2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten, lift } from "../../geometry/vec3.ts";
import type { Space, Storey } from "../../model/building.ts";
import { flatMap, sumOf } from "../../model/lists.ts";
import type { Blocker } from "../../routing/runs/blockers.ts";
import type { AirStream, Riser, VentRequest } from "../../systems/design.ts";
import type { MODULE_LENGTHS } from "../../systems/casings.ts";
import type { JobSite, VentSpot } from "../layout.ts";
import type { PlacedPort } from "../sites/place_unit.ts";
import { outdoorPlaces } from "../terminals/outdoors.ts";
import { type DuctSize, headingsOf, type Place, type PlacedStart } from "../terminals/place.ts";
import { type Reach, roomPlaces } from "../terminals/room_places.ts";

/** Something that a network must reach on one storey. */
export interface End {
  /** The id of its vent or its riser, or the key of the stream whose port it is. */
  readonly id: string;
  readonly kind: "vent" | "outdoors" | "port" | "riser" | "box";
  /** In m³/s. */
  readonly flow: number;
  /** About where it is. */
  readonly near: Vec2;
  /** The room that it serves or stands in. */
  readonly room: Space | undefined;
  /** What sits in its own duct. */
  readonly module?: keyof typeof MODULE_LENGTHS;
  /** The places where it could be, the best first. */
  readonly places: (reach: Reach) => Iterable<Place>;
  /** For a VAV box: the vents behind it. */
  readonly behind?: readonly End[];
  /** Its first place, and the blockers that keep that free until its duct is laid. */
  first?: {
    readonly place: Place;
    readonly spot: VentSpot | undefined;
    readonly kept: readonly Blocker[];
    readonly start?: PlacedStart;
  };
}

const BESIDE_DIFFUSER = 0.7; // m from a duct to a diffuser that it feeds, for a tee and a damper.

/** A vent in a room. `preferred` stands in for a place that the design has left open. */
export function ventEnd(
  job: JobSite,
  stream: AirStream,
  vent: VentRequest,
  module: End["module"],
  preferred?: Vec2,
): End {
  const room = job.survey.space(vent.space)!;
  const near = vent.at ? flatten(vent.at) : preferred ?? centroidOf(room.outline.outer);
  const places = (reach: Reach): Iterable<Place> => roomPlaces(job, stream, vent, near, reach);
  return { id: vent.id, kind: "vent", flow: vent.flow, near, room, module, places };
}

/** A VAV box in the void of a room, from which a small tree of its own leads to the room's diffusers. */
export function boxEnd(behind: readonly End[]): End {
  const room = behind[0].room!;
  const near: Vec2 = [0, 1].map((i) => sumOf(behind, ({ near }) => near[i]) / behind.length) as [number, number];
  const axis = heading2(room.axis);
  const places = ({ radius, step }: Reach): Iterable<Place> =>
    spiralAround(near, axis, 1.5 * step, radius + 1.5).filter((at) => depthInside(room.outline, at) > 0.4).map((at) => {
      const cost = 0.9 * distance2(at, near);
      const starts = ({ levels, limit }: DuctSize): ReturnType<Place["starts"]> =>
        headingsOf(axis).map((heading) => {
          // A duct that ran straight at a diffuser would have to step round it.
          const inLine = behind.some(({ near }) => Math.abs(cross2(heading, sub2(near, at))) < BESIDE_DIFFUSER);
          // The duct behind the box may be flattened to twice its width, and the box must stay clear of that junction.
          const reach = limit.width;
          return { at: lift(at, levels[0]), heading, room: room.id, cost: inLine ? 3 : 0, reach, taken: [] };
        });
      return { at, cost, starts };
    });
  const flow = sumOf(behind, (end) => end.flow);
  return { id: `box ${behind[0].id}`, kind: "box", flow, near, room, module: "vavBox", places, behind };
}

/** The louvre or the cowl of a stream that leaves its unit near a point. */
export function outdoorEnd(job: JobSite, stream: AirStream, storey: Storey, near: Vec2): End {
  const places = (reach: Reach): Place[] => outdoorPlaces(job, stream, storey, near, reach);
  return { id: stream.outdoors!, kind: "outdoors", flow: stream.flow, near, room: undefined, places };
}

/** The port of another unit. `kept` keeps the way out of it free. */
export function portEnd(
  key: string,
  flow: number,
  { at, direction }: PlacedPort,
  room: Space | undefined,
  kept: readonly Blocker[],
): End {
  const place = {
    at: flatten(at),
    cost: 0,
    starts: () => [{ at, heading: flatten(direction), room: room?.id, cost: 0, taken: [] }],
  };
  const near = along2(flatten(at), flatten(direction), 0.3);
  return { id: key, kind: "port", flow, near, room, places: () => [place], first: { place, spot: undefined, kept } };
}

/** The top of a riser that takes `flow` to other storeys. `blocker` is the riser's own. */
export function riserEnd(
  { id, at, front, limit }: Riser,
  flow: number,
  room: Space | undefined,
  blocker: Blocker,
): End {
  const starts = ({ levels, wrap }: DuctSize): ReturnType<Place["starts"]> =>
    flatMap(levels, (z) =>
      headingsOf(left2(front)).map((heading, i) => {
        const reach = (i % 2 ? limit.height : limit.width) / 2 + wrap;
        return { at: lift(at, z), heading, room: room?.id, cost: 0, reach, lead: blocker, taken: [blocker] };
      }));
  const place = { at, cost: 0, starts };
  return {
    id,
    kind: "riser",
    flow,
    near: at,
    room,
    places: () => [place],
    first: { place, spot: undefined, kept: [blocker] },
  };
}
