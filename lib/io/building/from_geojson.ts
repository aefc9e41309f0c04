import { addAccess } from "../../fabric/add_access.ts";
import { addDoors } from "../../fabric/add_doors.ts";
import { addLights } from "../../fabric/add_lights.ts";
import { addWindows } from "../../fabric/add_windows.ts";
import { assemble } from "../../fabric/assemble.ts";
import { elementId } from "../../fabric/ids.ts";
import { furnish } from "../../furnish/furnish.ts";
import { edgesOf, type Polygon, type Ring } from "../../geometry/polygon.ts";
import { rotate2 } from "../../geometry/vec2.ts";
import type { Building, Space } from "../../model/building.ts";
import { parseOptions, type ResolvedOptions } from "../../model/options.ts";
import type { ImportNote } from "../../model/source.ts";
import type { RoomUse } from "../../model/uses.ts";
import type { StoreyPlan } from "../../plan/plan.ts";
import { cellsOf, stairsIn, touching } from "./cells.ts";
import { corridorsOf } from "./corridors.ts";
import { assignDwellings } from "./programme.ts";
import { type RoomFeature, roomFeaturesOf } from "./room_features.ts";
import { useOfNames } from "./room_names.ts";
import { axisInFrame, mainAxisOf } from "./shadows.ts";
import { guessUse, isHome } from "./uses.ts";
import { type Overrides, overridesByRoom, unitPlacesOf } from "./overrides.ts";

// In metres. A plan states no heights, so its storeys get those of a usual block.
const HEIGHTS = {
  apartments: { ceilingHeight: 2.5, voidDepth: 0.5, beamDepth: 0, slabThickness: 0.2 },
  office: { ceilingHeight: 2.7, voidDepth: 0.7, beamDepth: 0, slabThickness: 0.25 },
} as const;
const NO_EVIDENCE = { contents: [], stair: 0, doors: 1, windows: 0, walledIn: false, height: Infinity };

/** Builds rooms that are drawn in GeoJSON, with walls, doors, windows, stairs and furniture. */
export async function buildingOfRooms(
  source: string | object,
  crs: string | undefined,
  given: ResolvedOptions,
  overrides: Overrides,
  name: string,
): Promise<Building> {
  const dropped: ImportNote[] = [];
  const guessed: ImportNote[] = [];
  const { features, origin, geo } = await roomFeaturesOf(source, crs, dropped);
  const indoors = features.filter(({ name, names }) => {
    const isOut = useOfNames(names) === "outdoors";
    if (isOut) dropped.push({ what: name, reason: "It is out of doors." });
    return !isOut;
  });
  const angle = mainAxisOf(indoors.flatMap(({ outline }) => edgesOf(outline)));
  const squared = (ring: Ring): Ring => ring.map((point) => rotate2(point, -angle));
  const floors = cellsOf(
    indoors.map((room): RoomFeature => (
      { ...room, outline: { outer: squared(room.outline.outer), holes: room.outline.holes.map(squared) } }
    )),
    dropped,
  );
  const drawn = floors.flatMap(({ level, rooms }) =>
    rooms.map((room, i) => ({ ...room, id: elementId("space", level, i), storey: level }))
  );
  const names = drawn.map(({ id, name, names, feature }) => [name, id, feature, ...names]);
  const overridden = overridesByRoom(overrides, names);
  const named = drawn.map((room, i) => overridden[i].use ?? useOfNames(room.names) as RoomUse | undefined);
  const used = drawn.map(({ id, storey, name, outline }, i) => {
    const [use, reason] = named[i] ? [named[i]] : guessUse({ outline }, NO_EVIDENCE, isHome(named));
    if (reason) {
      guessed.push({ what: name, reason: `Its names give no use. It is taken for ${use}, because ${reason}.` });
    }
    return { id, storey, name, outline, use, axis: axisInFrame(edgesOf(outline)), height: 0, voidDepth: 0 };
  });
  const rooms = assignDwellings<Space>(
    used,
    touching(used),
    drawn.map(({ dwelling }) => dwelling),
    overridden,
    guessed,
  );

  const type = rooms.some(({ dwelling }) => dwelling) ? "apartments" : "office";
  const options = parseOptions({ ...given, type, name: given.name ?? name });
  const heights = { ...HEIGHTS[type], voidDepth: options.air.voidDepth ?? HEIGHTS[type].voidDepth };
  const stairs = stairsIn(rooms, heights.ceilingHeight + heights.voidDepth + heights.slabThickness, dropped);
  const storeys = floors.map(({ level, outline }): StoreyPlan => {
    const own = rooms.filter(({ storey }) => storey === level);
    const spaces = own.map((room) => {
      const { use, axis, dwelling } = room;
      return { use, cell: room.outline as Polygon, axis, dwelling, stair: stairs.get(room) };
    });
    return { level, kind: "floor", outline, corridors: corridorsOf(own), plan: `level ${level}`, ...heights, spaces };
  });
  const shell = assemble({ options, type, site: { origin, angle, ...geo && { geo } }, storeys, shafts: [] });
  const byId = new Map(rooms.map((room, i) => [room.id, { room, names: names[i] }]));
  const spaces = shell.spaces.map((space): Space => {
    const { name, dwelling, airflow } = byId.get(space.id)!.room;
    return { ...space, name, ...dwelling && { dwelling }, ...airflow && { airflow } };
  });
  const read = {
    storey: floors.length,
    room: spaces.length,
    dwelling: new Set(spaces.flatMap(({ dwelling }) => dwelling ?? [])).size,
  };
  const units = unitPlacesOf(overrides, spaces, spaces.map(({ id }) => byId.get(id)!.names));
  const building = { ...shell, spaces, source: { report: { read, guessed, dropped }, units } };
  return furnish(addLights(addAccess(addWindows(addDoors(building)))));
}
