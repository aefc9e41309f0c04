import { check } from "../check/check.ts";
import { isVent } from "../model/air.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { requireBuilding } from "../model/require_building.ts";
import { quoted } from "../model/suggest.ts";
import { counted, grouped } from "../model/text.ts";
import { chosenSolids, type SolidChoice } from "../solids/chosen.ts";
import type { DuctColour } from "./duct_colours.ts";
import { DUCT_COLOURINGS } from "./viewer/colours.ts";
import { documentOf } from "./viewer/document.ts";
import type { FirstView } from "./viewer/browser/viewer.ts";
import { type ViewerScene, viewerSceneOf } from "./viewer/scene.ts";

/** What the viewer holds, and how it opens. */
export interface ViewerOptions extends SolidChoice {
  /** What the colour of ducts stands for at first, `system` by default. `material` shows metal and rust. */
  readonly colour?: DuctColour | "material";
  /** The level at which it is cut open at first, or `all` for the whole building. The default is the top floor. */
  readonly open?: number | "all";
  /** With `true`, walls, floors and roofs are see-through at first, and `open` is `all` by default. */
  readonly seeThrough?: boolean;
}

const EYE = [0.65, -1.45, 1.75] as const; // Steep enough to see the floors of small rooms over their walls.

/**
 * The 3D viewer of a building, as one HTML file that works offline.
 *
 * @example
 * ```ts
 * import { generate, toHtml } from "@ductwright/ductwright";
 *
 * const page = await toHtml(generate({ seed: 7 }), { open: 0, colour: "flow" });
 * console.log(`${page.length} characters`);
 * ```
 */
export async function toHtml(building: Building, options: ViewerOptions = {}): Promise<string> {
  const { scene, firstView } = viewerOf(building, options);
  return await documentOf(scene, firstView);
}

/** Checks a building, and gives what its viewer shows. */
export function viewerOf(building: Building, options: ViewerOptions): { scene: ViewerScene; firstView: FirstView } {
  requireBuilding(building, "The viewer");
  requireKnownKeys("The viewer", options, ["storeys", "categories", "without", "colour", "open", "seeThrough"]);
  const { colour = "system", seeThrough = false, open, ...choice } = options;
  if (!DUCT_COLOURINGS.includes(colour)) {
    throw new Refusal(`Ducts are coloured by ${DUCT_COLOURINGS.join(", ")}, not by ${colour}.`);
  }
  const { vents, connected, faults } = check(building);
  const scene = viewerSceneOf(building, chosenSolids(building, choice), faults);
  const levels = scene.storeys.map(({ level }) => level);
  if (open !== undefined && open !== "all" && !levels.includes(open)) {
    throw new Refusal(`open takes "all" or a level from ${levels[0]} to ${levels.at(-1)}, but found ${quoted(open)}.`);
  }
  // Without walls there is nothing to cut open, and one storey would be only a part of what was asked for.
  const walled = scene.elements.some(({ category }) => category === "walls");

  const level = open ?? (seeThrough || !walled ? "all" : topFloorOf(building, levels));
  const look = {
    storey: level === "all" ? undefined : level,
    colour,
    seeThrough,
    eye: [Math.SQRT1_2, -Math.SQRT1_2] as const,
  };
  const subtitle = `${grouped(connected)} of ${counted(vents, "vent")} connected` +
    (faults.length ? `, ${counted(faults.length, "fault")}` : "");
  return { scene, firstView: { title: building.name, subtitle, look, eye: EYE } };
}

// A floor of plant or a loft, with few vents, says little about the building.
function topFloorOf({ storeys, air }: Building, levels: readonly number[]): number {
  const floors = storeys.filter(({ kind, level }) => kind === "floor" && levels.includes(level));
  const vents = Map.groupBy(air.parts.filter(isVent), ({ storey }) => storey);
  const counts = floors.map(({ level }) => vents.get(level)?.length ?? 0);
  const most = Math.max(...counts);
  return floors.findLast((_, i) => counts[i] >= most / 4)?.level ?? levels.at(-1)!;
}
