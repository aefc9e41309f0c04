import { Refusal } from "../../model/errors.ts";
import { requireKnownKeys } from "../../model/known_keys.ts";
import type { Footprint } from "../../model/options/footprint.ts";
import { listed, quoted } from "../../model/suggest.ts";
import { toGroundFrom } from "./coordinates.ts";
import { readFeatures } from "./feature_file.ts";
import { declaredSystems, isPointList, outlinesOf, ringsOf } from "./features.ts";

/** How to read a file of footprints. */
export interface FootprintOptions {
  /**
   * `metres`, `feet`, `mm`, `inches`, a code such as `EPSG:28992`, a PROJ string or WKT. It beats the file's own.
   * `north-first` or `east-first`, alone or after a comma, says which axis comes first.
   */
  readonly crs?: string;
  /** The id of the one feature to read. Features without an id are numbered from 1. */
  readonly feature?: string | number;
}

/**
 * Reads building outlines, in ground metres, from GeoJSON or a list of points: a file's path, or its parsed value.
 * Each part of a MultiPolygon is a footprint of its own.
 *
 * @example
 * ```ts
 * import { readFootprints } from "@ductwright/ductwright";
 *
 * const [footprint] = await readFootprints("data/footprints/examples.geojson", { feature: "terrace" });
 * console.log(footprint.id, footprint.outer);
 * ```
 */
export async function readFootprints(source: string | object, options: FootprintOptions = {}): Promise<Footprint[]> {
  requireKnownKeys("readFootprints", options, ["crs", "feature"]);
  const read = await readEachFootprint(source, options);
  return read.map((footprint) => {
    if ("refusal" in footprint) throw new Refusal(footprint.refusal);
    return footprint;
  });
}

/** An outline that could not be read, and why. */
export interface BrokenFootprint {
  readonly id: string;
  readonly refusal: string;
}

/** As `readFootprints`, but one broken outline does not stop the others. */
export async function readEachFootprint(
  source: string | object,
  { crs, feature }: FootprintOptions,
): Promise<(Footprint | BrokenFootprint)[]> {
  const name = typeof source === "string" ? source : "The GeoJSON";
  const json = typeof source === "string" ? await readFeatures(source) : source;
  const all = outlinesOf(json);
  if (!all.length) {
    throw new Refusal(`${name} has no outline. Give GeoJSON with a polygon or a closed line, or a list of points.`);
  }
  const chosen = feature === undefined ? all : all.filter((one) => [one.id, one.feature].includes(String(feature)));
  if (!chosen.length) {
    throw new Refusal(
      `${name} has no outline ${quoted(feature)}. Its ids are ${listed(all.map(({ id }) => id), 200)}.`,
    );
  }
  const toGround = await toGroundFrom({ given: crs, declared: () => declaredCrs(json, name), bare: isPointList(json) });
  return chosen.map((outline) => {
    const { id, levels, height } = outline;
    try {
      return { ...toGround(ringsOf(outline), id), id, ...levels && { levels }, ...height && { height } };
    } catch (error) {
      if (error instanceof Refusal) return { id, refusal: error.message };
      throw error;
    }
  });
}

/** The one coordinate system that GeoJSON names, if it names any. */
export function declaredCrs(json: unknown, name: string): string | undefined {
  const systems = declaredSystems(json);
  if (systems.length < 2) return systems[0];
  throw new Refusal(
    `${name} names several coordinate systems: ${listed(systems.map(quoted))}. Split it, or give --crs.`,
  );
}
