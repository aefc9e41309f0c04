import { elementId, levelTag } from "../../fabric/ids.ts";
import { meshBounds, MeshIndex } from "../../geometry/faces.ts";
import { convexHull } from "../../geometry/hull.ts";
import { areaOf, contains, edgesOf, largestOf, type Polygon, polygonOf } from "../../geometry/polygon.ts";
import { rounded } from "../../geometry/rounded.ts";
import { angle2, distance2 } from "../../geometry/vec2.ts";
import { type Building, emptyBuilding, type Space, type Storey } from "../../model/building.ts";
import type { Opening, Slab, Wall } from "../../model/fabric.ts";
import { requireRoomsWithinLimits } from "../../model/limits.ts";
import { cheapest, sumOf } from "../../model/lists.ts";
import { parseOptions, type ResolvedOptions } from "../../model/options.ts";
import type { ExistingElement, ExistingKind, IfcSource, ImportNote, SourceStorey } from "../../model/source.ts";
import { needsVent } from "../../model/uses.ts";
import { corridorsOf } from "./corridors.ts";
import type { IfcDrawing } from "./drawing.ts";
import { ratedFloors, ratedWalls } from "./fire_ratings.ts";
import { roofHatchesOf } from "./fittings.ts";
import { type Floor, type FoundRoom, middleOf } from "./floors.ts";
import { moveToFrame } from "./frame.ts";
import { type Overhead, overheadOf } from "./heights.ts";
import { ARCHWAY, openingsIn } from "./openings.ts";
import { assignUses, namesOf } from "./programme.ts";
import { floorsOfDrawing } from "./rooms.ts";
import { axisInFrame, weightedMedian } from "./shadows.ts";
import { shaftsOf } from "./shafts.ts";
import { wallsOf } from "./walls.ts";
import { type Overrides, unitPlacesOf } from "./overrides.ts";

const ROOF_STOREY = 1; // m
const NOUNS: Partial<Record<ExistingKind, string>> = { furniture: "furnishing", other: "other element" };

/** The building that an IFC file draws. It moves the drawing into the building's frame. */
export function buildingOfDrawing(
  drawing: IfcDrawing,
  given: ResolvedOptions,
  overrides: Overrides,
  name: string,
): Building {
  const dropped = [...drawing.dropped];
  const guessed: ImportNote[] = [];
  const placement = moveToFrame(drawing, datumOf(drawing));
  const covers = new MeshIndex(drawing.elements.filter(({ kind }) => ["slab", "roof", "ceiling"].includes(kind)));
  const beams = new MeshIndex(drawing.elements.filter(({ kind }) => kind === "beam"));
  const floors = floorsOfDrawing(drawing, covers, dropped);
  requireRoomsWithinLimits(floors.flatMap(({ rooms }) => rooms.flatMap(({ outline }) => outline.outer)));
  const ground = floors.indexOf(cheapest(floors, ({ elevation }) => Math.abs(elevation))!);

  const floorOver = (floor: Floor): number | undefined =>
    floors.find(({ elevation }) => elevation >= floor.elevation + ARCHWAY)?.elevation;
  const levels = floors.map((floor, i) => {
    const next = floorOver(floor) ?? Infinity;
    return levelOf(
      floor,
      i - ground,
      floor.rooms.map((room) => overheadOf(room, covers, beams)),
      next - floor.elevation,
    );
  });
  const bare = levels.flatMap((level) => level.walls);
  const archways = levels.flatMap((level) => level.archways);
  const wideOpen = new Set(archways.map(({ wall }) => wall));
  const openings = [
    ...openingsIn(bare, [
      ...drawing.elements.flatMap(({ kind, bodies }) => kind === "door" || kind === "window" ? [{ kind, bodies }] : []),
      ...drawing.gaps.map(({ bodies }) => ({ kind: "archway", bodies } as const)),
    ]).filter(({ kind, wall }) => kind !== "archway" || !wideOpen.has(wall)),
    ...archways,
  ].map((opening, i): Opening => ({ id: `${opening.kind}-${i + 1}`, ...opening }));
  const found = floors.flatMap(({ rooms }) => rooms);
  const shell = { spaces: levels.flatMap((level) => level.spaces), walls: bare, openings };
  const { spaces, ...furnished } = assignUses(shell, found, drawing.elements, overrides, { guessed, dropped });

  const sourceStoreyOf = (elevation: number): IfcDrawing["storeys"][number] | undefined =>
    drawing.storeys.findLast((storey) => storey.elevation - placement.origin[2] <= elevation + 0.7) ??
      drawing.storeys[0];
  const roofTop = ({ outline, bottom, top }: FoundRoom): number =>
    covers.above(middleOf(outline), bottom + ARCHWAY).at(-1)?.z ?? top;
  const highest = weightedMedian(floors.at(-1)!.rooms, roofTop, ({ outline }) => areaOf(outline));
  const storeys = levels.map(({ storey }, i): Storey => {
    const height = rounded(
      (floorOver(floors[i]) ?? Math.max(highest, storey.elevation + ARCHWAY)) - storey.elevation,
      4,
    );
    const own = spaces.filter((space) => space.storey === storey.level);
    const unused = storey.level < 0 ? "basement" : own.some(({ use }) => use === "attic") ? "attic" : "floor";
    const kind = own.some(({ use }) => needsVent(use)) ? "floor" : unused;
    const name = sourceStoreyOf(storey.elevation)?.name || `Floor ${storey.level}`;
    // Trunks run over the corridors, so their ceilings are the storey's, if they have any.
    const lined = own.filter(({ use, voidDepth }) => use === "corridor" && voidDepth);
    const usual = (valueOf: (space: Space) => number): number =>
      weightedMedian(lined.length ? lined : own, valueOf, ({ outline }) => areaOf(outline));
    const heights = { ceilingHeight: usual(({ height }) => height), voidDepth: usual(({ voidDepth }) => voidDepth) };
    return { ...storey, name, kind, height, ...heights, corridors: corridorsOf(own) };
  });
  const roof = roofOver(storeys.at(-1)!, highest);
  storeys.push(roof);
  const { hatches, slabs } = roofHatchesOf(
    drawing.elements,
    roof,
    (at) => spaces.find(({ storey, outline }) => storey === roof.level - 1 && contains(outline, at)),
  );
  const sourceStoreys = drawing.storeys.map((storey): SourceStorey => ({
    levels: storeys.filter(({ elevation }) => sourceStoreyOf(elevation) === storey).map(({ level }) => level),
    ...storey,
  }));
  const elements = drawing.elements.map(({ id, kind, name, globalId, bodies }): ExistingElement => {
    const { min: [, , bottom], max: [, , top] } = meshBounds(bodies);
    // A floor belongs to the storey that stands on it, so that a cutaway lifts it off the one below.
    const at = kind === "slab" ? top + 0.3 : kind === "roof" ? top : Math.min(bottom + 0.65, (bottom + top) / 2);
    const { level, elevation } = storeys.findLast(({ elevation }) => elevation <= at) ?? storeys[0];
    const storey = kind === "slab" && bottom > elevation + ARCHWAY ? Math.min(roof.level, level + 1) : level;
    return { id, storey, kind, name, globalId, bodies };
  });

  const { north, map, geo } = drawing;
  const ifc: IfcSource = { placement, north, ...map && { map }, storeys: sourceStoreys, elements };
  const dwellings = new Set(spaces.flatMap(({ dwelling }) => dwelling ?? []));
  const type = dwellings.size ? "apartments" : "office";
  const options = parseOptions({ ...given, type, name: given.name ?? name });
  const angle = placement.angle + (map ? angle2(map.xAxis) : Math.PI / 2 - angle2(north));
  const read = {
    storey: floors.length,
    room: spaces.length,
    dwelling: dwellings.size,
    ...Object.fromEntries(
      [...Map.groupBy(elements, ({ kind }) => kind)].map(([kind, some]) => [NOUNS[kind] ?? kind, some.length]),
    ),
  };
  const empty = emptyBuilding(options, type, { origin: [0, 0], angle, ...geo && { geo } });
  return {
    ...empty,
    identity: `${empty.identity} ${found.find(({ space }) => space)?.space?.globalId ?? elements[0]?.globalId}`,
    storeys,
    spaces,
    walls: ratedWalls(bare, spaces),
    openings,
    slabs: [...levels.flatMap((level) => level.ceilings), ...ratedFloors(spaces, storeys, covers), ...slabs],
    hatches,
    shafts: shaftsOf(spaces, storeys.filter(({ kind }) => kind === "floor").map(({ level }) => level)),
    ...furnished,
    source: { report: { read, guessed, dropped }, units: unitPlacesOf(overrides, spaces, namesOf(spaces, found)), ifc },
  };
}

// The ground floor is the one nearest the datum. A model that lies at its height over the sea starts with its lowest.
function datumOf({ spaces, elements }: IfcDrawing): number {
  const drawn = spaces.filter(({ bodies, external }) => bodies.length && !external);
  const things = drawn.length ? drawn : elements.filter(({ kind }) => kind === "wall");
  const nearest = cheapest(things.map(({ bodies }) => meshBounds(bodies).min[2]), Math.abs) ?? 0;
  return Math.abs(nearest) < 0.2 ? 0 : rounded(nearest, 4);
}

function levelOf(floor: Floor, level: number, overheads: readonly Overhead[], toNext: number): {
  storey: Pick<Storey, "id" | "level" | "elevation" | "outline" | "plan">;
  spaces: Space[];
  walls: Wall[];
  ceilings: Slab[];
  archways: Omit<Opening, "id">[];
} {
  const { elevation, rooms, outlines } = floor;
  const spaces = rooms.map((room, i) => spaceOf(room, overheads[i], elementId("space", level, i), level, elevation));
  const soffits = overheads.map(({ ceiling, suspended }) =>
    Math.min(toNext, (suspended?.soffit ?? ceiling) - elevation)
  );
  const found = wallsOf(floor, spaces, soffits);
  const walls = found.map(({ open: _open, ...wall }, i) => ({ id: elementId("wall", level, i), ...wall }));
  const archways = walls.filter((_, i) => found[i].open).map(({ id, from, to, height }) => {
    const width = distance2(from, to);
    return { kind: "archway", wall: id, offset: width / 2, width, sill: 0, height: Math.min(ARCHWAY, height) } as const;
  });
  const ceilings = spaces.flatMap(({ id, outline, voidDepth }, i): Slab[] => {
    if (!voidDepth) return [];
    const { ceiling, suspended } = overheads[i];
    const plate = { outline, top: suspended!.top, thickness: Math.max(0.001, rounded(suspended!.top - ceiling, 4)) };
    return [{
      id: elementId("ceiling-slab", level, i),
      storey: level,
      kind: "ceiling",
      ...plate,
      material: "paint",
      space: id,
    }];
  });
  const storey = {
    id: `storey-${levelTag(level)}`,
    level,
    elevation,
    outline: outlineAround(outlines),
    plan: `level ${level}`,
  };
  return { storey, spaces, walls, ceilings, archways };
}

function spaceOf(room: FoundRoom, overhead: Overhead, id: string, storey: number, elevation: number): Space {
  const { outline, bottom, space } = room;
  const { ceiling, suspended, slopes } = overhead;
  const step = rounded(bottom - elevation);
  return {
    id,
    storey,
    // A placeholder, which `assignUses` replaces.
    use: "office",
    name: space?.name ?? `Unnamed room ${id.slice("space-".length)}`,
    outline,
    height: rounded(Math.max(0, ceiling - elevation), 4),
    voidDepth: suspended ? rounded(suspended.free - ceiling, 4) : 0,
    axis: axisInFrame(edgesOf(outline)),
    ...Math.abs(step) >= 0.005 && { step },
    ...slopes.length && { slopes },
    ...space && { globalId: space.globalId },
  };
}

// A storey has one outline, so that of several buildings is the line around them all.
function outlineAround(outlines: readonly Polygon[]): Polygon {
  const largest = largestOf(outlines)!;
  if (areaOf(largest) > 0.97 * sumOf(outlines, areaOf)) return largest;
  return polygonOf(convexHull(outlines.flatMap(({ outer }) => outer)));
}

function roofOver({ level, outline }: Storey, elevation: number): Storey {
  const heights = { elevation: rounded(elevation, 4), height: ROOF_STOREY, ceilingHeight: ROOF_STOREY, voidDepth: 0 };
  const id = `storey-${levelTag(level + 1)}`;
  return { id, level: level + 1, name: "Roof", kind: "roof", ...heights, outline, corridors: [], plan: "roof" };
}
