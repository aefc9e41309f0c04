import { bulkheadsOf } from "../../analysis/bulkheads.ts";
import { areaOf, boundsOf, polygonOf } from "../../geometry/polygon.ts";
import { rotate2 } from "../../geometry/vec2.ts";
import type { Building, Storey } from "../../model/building.ts";
import { Refusal } from "../../model/errors.ts";
import type { Fault } from "../../model/report.ts";
import { quoted } from "../../model/suggest.ts";
import { drawAir, drawUnducted, fluesOf, partsOnPlan } from "./air.ts";
import { airTagger } from "./air_tags.ts";
import { drawContents } from "./contents.ts";
import { drawExisting } from "./existing.ts";
import { drawFrame, drawStairs, drawWalls } from "./fabric.ts";
import { drawFaults } from "./faults.ts";
import { area, type Drawing, line } from "./marks.ts";
import { drawRooms, nameRooms } from "./rooms.ts";
import { Sheet } from "./sheet.ts";

/** What a plan shows. */
export interface PlanOptions {
  /** The level: 0 is the ground floor, and the default. */
  readonly storey?: number;
  /** The faults to mark, of any storey. */
  readonly faults?: readonly Fault[];
  /** With `false`, no ducts, vents or air movers. */
  readonly air?: boolean;
  /** With `false`, no text, dimensions or title. */
  readonly labels?: boolean;
}

/** Their names. */
export const PLAN_KEYS = ["storey", "faults", "air", "labels"] as const;

/** The storey at a level. */
export function storeyAt({ storeys, name }: Building, level: number): Storey {
  const storey = storeys.find((storey) => storey.level === level);
  if (storey) return storey;
  const range = `${storeys[0]?.level} to ${storeys.at(-1)?.level}`;
  throw new Refusal(`${name} has no storey ${quoted(level)}. Choose from ${range}.`);
}

/** The faults of a storey, and those of the air parts that its plan shows from the levels above and below. */
export function faultsOnPlan(building: Building, storey: Storey, faults: readonly Fault[]): Fault[] {
  const shown = new Set(Object.values(partsOnPlan(building, storey)).flat().map(({ id }) => id));
  return faults.filter((fault) => fault.storey === storey.level || shown.has(fault.ids[0]));
}

/** The plan of one storey, in the building's own frame. Axes take the place of a title block and dimensions in a figure. */
export function drawStorey(building: Building, options: PlanOptions = {}, titled = true): Drawing {
  const { storey: level = 0, faults = [], air = true, labels = true } = options;
  const storey = storeyAt(building, level);
  const spaces = building.spaces.filter((space) => space.storey === level);
  const decks = building.slabs.filter((slab) => slab.storey === level && slab.kind === "deck");
  const bounds = boundsOf([storey, ...decks].flatMap(({ outline }) => outline.outer));
  const sheet = new Sheet(bounds);
  const { draw } = sheet;
  const { own, beyond } = air ? partsOnPlan(building, storey) : { own: [], beyond: [] };

  const floors = building.slabs.filter((slab) => slab.storey === level && slab.kind !== "ceiling");
  // An architect's own walls show where the floor ends, and the outline may go round several buildings.
  const bare = building.source?.ifc && spaces.length ? [] : [storey.outline];
  for (const { outer, holes } of floors.length ? floors.map(({ outline }) => outline) : bare) {
    draw("A-FLOR", { kind: "area", rings: [outer, ...holes] });
  }
  drawRooms(sheet, spaces);
  if (storey.kind !== "floor") {
    const served = building.walls.filter((wall) => wall.storey === level + (level < 0 ? 1 : -1));
    for (const { outline } of served) draw("A-WALL-BYND", area(polygonOf(outline).outer));
  }
  drawWalls(draw, building, level);
  for (const railing of decks.flatMap(({ railings = [] }) => railings)) draw("A-FLOR-HRAL", line(...railing));
  drawStairs(draw, building, level, storey.elevation);
  drawFrame(draw, building, level);
  drawContents(draw, building, level);
  drawExisting(draw, building, storey);
  if (air && building.source) {
    for (const { outline } of bulkheadsOf({ ...building, spaces })) draw("A-CLNG-BULK", area(outline.outer));
  }
  const flues = fluesOf(building);
  const symbols = [
    ...drawAir(sheet, beyond, "beyond", flues),
    ...drawAir(sheet, own, "duct", flues),
    ...air ? drawUnducted(sheet, building, level) : [],
  ];
  drawFaults(sheet, building, faultsOnPlan(building, storey, faults));

  if (labels) {
    const tagger = airTagger(sheet, symbols, spaces);
    tagger.tagTerminals();
    nameRooms(sheet, spaces, storey);
    tagger.tagDucts();
  }
  if (labels && titled) {
    const { min, max } = bounds;
    const gap = 10 * sheet.mm + (storey.kind === "attic" ? 0.4 : 0);
    const walls = boundsOf(storey.outline.outer);
    sheet.dimension([walls.min[0], max[1] + gap], [walls.max[0], max[1] + gap]);
    sheet.dimension([min[0] - gap, walls.min[1]], [min[0] - gap, walls.max[1]]);
    const facts = [
      building.name,
      `${storey.elevation >= 0 ? "+" : ""}${storey.elevation.toFixed(2)} m`,
      `${Math.round(areaOf(storey.outline))} m²`,
      ...beyond.length ? ["dashed ducts are above or below"] : [],
    ];
    sheet.titleBlock(storey.name, facts.join(" · "), rotate2([0, 1], -building.site.angle));
  }
  return sheet.finish(`${building.name}: ${storey.name}`);
}
