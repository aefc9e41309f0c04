import { boundsOf, type Polygon, polygonOf, type Ring } from "../../geometry/polygon.ts";
import { sub2, type Vec2 } from "../../geometry/vec2.ts";
import type { Site } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import { requireRoomsWithinLimits } from "../../model/limits.ts";
import type { ImportNote } from "../../model/source.ts";
import { quoted } from "../../model/suggest.ts";
import { toGroundFrom } from "../footprints/coordinates.ts";
import { readFeatures } from "../footprints/feature_file.ts";
import { outlinesOf, ringsOf } from "../footprints/features.ts";
import { declaredCrs } from "../footprints/read_footprints.ts";

/** A room as GeoJSON has it, on one of its levels. */
export interface RoomFeature {
  /** The id of its feature. */
  readonly feature: string;
  readonly name: string;
  /** What may say its use, the most telling first. */
  readonly names: readonly string[];
  readonly level: number;
  readonly dwelling: string | undefined;
  /** In metres. */
  readonly outline: Polygon;
}

// With those of OpenStreetMap's indoor tagging and of IMDF.
const KEYS = {
  use: ["use", "room", "category", "function", "type"],
  name: ["name", "label", "ref"],
  level: ["level", "floor", "storey", "ordinal"],
  dwelling: ["dwelling", "flat", "apartment"],
} as const;
const LEVELS = { lowest: -5, highest: 100 } as const;

/** The rooms in a file or in parsed GeoJSON, in metres from `origin`, which lies at their corner. */
export async function roomFeaturesOf(
  source: string | object,
  crs: string | undefined,
  dropped: ImportNote[],
): Promise<{ features: RoomFeature[]; origin: Vec2; geo: Site["geo"] }> {
  const file = typeof source === "string" ? source : "The GeoJSON";
  const json = typeof source === "string" ? await readFeatures(source) : source;
  const outlines = outlinesOf(json).filter(({ id, tags }) => {
    const isRoom = tags.indoor !== "level" && tags.indoor !== "wall" &&
      !("building" in tags && !textOf(tags, KEYS.use));
    if (!isRoom) dropped.push({ what: `Feature ${id}`, reason: "It is a building, a level or a wall, and no room." });
    return isRoom;
  });
  if (!outlines.length) {
    throw new Refusal(`${file} has no room. Draw each as a polygon, with a "use" or a "name" and a "level".`);
  }
  const toGround = await toGroundFrom({ given: crs, declared: () => declaredCrs(json, file), bare: false });
  const drawn = outlines.map(ringsOf);
  // All go through one projection, as if they were the rings of one outline.
  const { outer, holes = [], geo } = toGround(drawn.flat(), outlines[0].id);
  const rings = [outer, ...holes] as Ring[];
  requireRoomsWithinLimits(rings.flat());
  const origin = boundsOf(rings.flat()).min;
  const features = outlines.flatMap(({ id, feature, tags }, i) => {
    const [own, ...inner] = rings.splice(0, drawn[i].length).map((ring) => ring.map((point) => sub2(point, origin)));
    const names = [...KEYS.use, ...KEYS.name].flatMap((key) => textOf(tags, [key]) ?? []);
    const name = textOf(tags, KEYS.name) ?? textOf(tags, KEYS.use) ?? `Room ${id}`;
    const room = { feature, name, names, dwelling: textOf(tags, KEYS.dwelling), outline: polygonOf(own, inner) };
    return levelsOf(textOf(tags, KEYS.level) ?? "0", name).map((level) => ({ ...room, level }));
  });
  return { features, origin, geo };
}

function textOf(tags: Readonly<Record<string, unknown>>, keys: readonly string[]): string | undefined {
  const given = keys.map((key) => tags[key]).filter((value) => typeof value === "string" || typeof value === "number");
  return given.map((value) => String(value).trim()).find(Boolean);
}

// A stair is drawn once, with the levels "0;1;2".
function levelsOf(text: string, room: string): number[] {
  const levels = text.split(";").map((part) => part.trim() ? Number(part) : NaN);
  if (levels.every((level) => Number.isInteger(level) && level >= LEVELS.lowest && level <= LEVELS.highest)) {
    return [...new Set(levels)];
  }
  throw new Refusal(`${room} has the level ${quoted(text)}. Give a whole number, where 0 is the ground floor.`);
}
