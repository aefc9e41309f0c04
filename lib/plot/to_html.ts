import { check } from "../check/check.ts";
import type { Building } from "../model/building.ts";
import { Refusal } from "../model/errors.ts";
import { requireKnownKeys } from "../model/known_keys.ts";
import { counted, grouped } from "../model/text.ts";
import { chosenSolids, type SolidChoice } from "../solids/chosen.ts";
import type { DuctColour } from "./duct_colours.ts";
import { documentOf, type FirstView } from "./viewer/document.ts";
import { type Scene, sceneOf } from "./viewer/scene.ts";

/** What the viewer holds, and how it opens. */
export interface ViewerOptions extends SolidChoice {
  /** What the colour of ducts stands for at first, `system` by default. `material` shows metal and rust. */
  readonly colour?: DuctColour | "material";
  /** With `false`, walls, floors and roofs are solid at first. */
  readonly seeThrough?: boolean;
}

/** The 3D viewer of a building, as one HTML file that works offline. */
export async function toHtml(building: Building, options: ViewerOptions = {}): Promise<string> {
  const { scene, firstView } = viewerOf(building, options);
  return await documentOf(scene, firstView);
}

/** Checks a building, and gives what its viewer shows. */
export function viewerOf(building: Building, options: ViewerOptions): { scene: Scene; firstView: FirstView } {
  requireKnownKeys("The viewer", options, ["storeys", "categories", "without", "colour", "seeThrough"]);
  const { colour = "system", seeThrough = true, ...choice } = options, { vents, connected, faults } = check(building);
  const scene = sceneOf(building, chosenSolids(building, choice), faults);
  if (!Object.hasOwn(scene.keys, colour)) {
    throw new Refusal(`Ducts are coloured by ${Object.keys(scene.keys).join(", ")}, not by ${colour}.`);
  }
  const subtitle = `${grouped(connected)} of ${counted(vents, "vent")} connected` +
    (faults.length ? `, ${counted(faults.length, "fault")}` : "");
  return { scene, firstView: { title: building.name, subtitle, colour, seeThrough } };
}
