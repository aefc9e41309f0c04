import { offsetOf } from "../../geometry/booleans.ts";
import { type Box, boxOutline } from "../../geometry/frame.ts";
import { areaOf, centroidOf, type Polygon, polygonOf, type Ring } from "../../geometry/polygon.ts";
import { along2, direction2, distance2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import { type AirPart, isMover, isVent, sectionArea } from "../../model/air.ts";
import type { Building, Storey } from "../../model/building.ts";
import { sumOf } from "../../model/lists.ts";
import { isFedFrom, servedFrom } from "../served_from.ts";
import { flowTag, kindName, sizeTag } from "../wording.ts";
import { volumeRings } from "./contents.ts";
import { crossingsOf } from "./crossings.ts";
import { faceOf, partOutline } from "./duct_shapes.ts";
import { AIR_LAYERS } from "./layers.ts";
import { area, type AreaMark, circle, line, type Mark, type Note } from "./marks.ts";
import type { Sheet } from "./sheet.ts";

/** Something of the air system that a plan shows. A transfer grille and an outdoor unit are no air parts. */
export interface AirSymbol {
  readonly outline: Ring;
  readonly part?: AirPart;
  /** Its tag, where that is not what its kind would give it. */
  readonly name?: string;
  /** Whether other ducts hide most of it. */
  readonly covered?: boolean;
}

const BLADE: readonly Vec2[] = [[0, 1], [1, -1]];

// The strokes in each kind of module. x runs from 0 to 1 along it, and y from −1 to 1 across it.
const MODULE_SYMBOLS: Partial<Record<AirPart["kind"], readonly (readonly Vec2[])[]>> = {
  balancingDamper: [BLADE],
  fireDamper: [BLADE, [[0.5, 1], [0.5, -1]]],
  vavBox: [[[0.1, 1], [0.4, -1]], [[0.5, 1], [0.5, -1]], [[0.75, 1], [0.75, -1]]],
  filter: [[[0, 1], [1, 0.5], [0, 0], [1, -0.5], [0, -1]]],
  coil: [BLADE, [[0, -1], [1, 1]]],
  silencer: [[[0.1, 0.4], [0.9, 0.4]], [[0.1, -0.4], [0.9, -0.4]]],
  pump: [[[0.2, 1], [0.8, 0], [0.2, -1], [0.2, 1]]],
};

const CROSSING_GAP = 0.45; // mm between a duct and the broken ends of one that passes under it.
const THINNEST_GRILLE = 0.08; // m. A grille in a wall is too thin to see at its true depth.

/** The parts on a storey's plan, and those that serve it from an attic, a basement or a crawlspace. */
export function partsOnPlan(building: Building, storey: Storey): { own: AirPart[]; beyond: AirPart[] } {
  const { level, elevation, height } = storey;
  const middle = elevation + height / 2;
  const passesThrough = ({ ports }: AirPart): boolean =>
    ports.some(({ at }) => at[2] < middle) && ports.some(({ at }) => at[2] > middle);
  const own: AirPart[] = [];
  const beyond: AirPart[] = [];
  const serving = servedFrom(building, storey);
  for (const part of building.air.parts) {
    if (part.storey === level || passesThrough(part) || isVent(part) && isFedFrom(storey, part)) own.push(part);
    else if (!isVent(part) && serving.includes(part.storey)) beyond.push(part);
  }
  return { own, beyond };
}

/** What a reader learns by pointing at an air part. `flues` are the ids of the networks that carry smoke. */
export function describePart(part: AirPart, flues?: ReadonlySet<string>): string[] {
  const [{ section, flow, joins }] = part.ports;
  const name = isVent(part) ? part.style : kindName(part.kind);
  if (isMover(part)) return [`${name} ${part.id}`, flowTag(Math.max(...part.ports.map((port) => port.flow)))];
  return [
    `${flues?.has(part.network) ? "flue" : part.system} ${name} ${part.id}`,
    `${sizeTag(section)} mm, ${flowTag(flow)}${isVent(part) && !joins ? " design flow" : ""}, ${
      (flow / sectionArea(section)).toFixed(1)
    } m/s`,
    ...part.wrap ? [`in ${Math.round(part.wrap.thickness * 1000)} mm of insulation`] : [],
  ];
}

/** The ids of the networks that are flues. The model counts them as exhaust. */
export function fluesOf({ air }: Building): Set<string> {
  return new Set(air.networks.filter(({ purpose }) => purpose === "flue").map(({ id }) => id));
}

/**
 * Draws air parts from above. Those `beyond` the storey are dashed. A duct that passes under another is broken off on
 * each side of it, and shows through it in dashed lines.
 */
export function drawAir(
  sheet: Sheet,
  parts: readonly AirPart[],
  where: "duct" | "beyond",
  flues: ReadonlySet<string>,
): AirSymbol[] {
  const heightOf = ({ ports }: AirPart): number => Math.max(...ports.map(({ at }) => at[2]));
  const symbols = parts.toSorted((a, b) => heightOf(a) - heightOf(b)).map((part) => ({
    part,
    outline: isVent(part) ? grilleOutline(part.body) : partOutline(part, flatten),
    name: isVent(part) && flues.has(part.network) ? "flue" : undefined,
  })).filter(({ outline }) => outline.length);
  const crossings = crossingsOf(symbols.filter(({ part }) => !("body" in part)), CROSSING_GAP * sheet.mm);
  const markOf = ({ outer, holes }: Polygon, note?: Note): AreaMark => ({
    kind: "area",
    rings: [outer, ...holes],
    note,
  });
  for (const { part, outline } of symbols) {
    const layers = AIR_LAYERS[part.system];
    const lines = describePart(part, flues);
    const shape = area(outline, { at: centroidOf(outline), lines });
    const crossed = crossings.get(part);
    if (isMover(part)) sheet.draw(where === "duct" ? "M-HVAC-EQPM" : "M-HVAC-EQPM-BYND", shape);
    else if (isVent(part)) sheet.draw(layers.vent, shape, ...diagonals(part, outline));
    else if (!crossed) sheet.draw(layers[where], shape, ...symbolOf(part));
    else {
      const pieces = crossed.visible.map((piece) => markOf(piece, { at: centroidOf(piece.outer), lines }));
      sheet.draw(layers[where], ...pieces, ...pieces.length ? symbolOf(part) : []);
      const note = pieces.length ? undefined : shape.note;
      sheet.draw(layers.hidden, ...crossed.hidden.map((piece) => markOf(piece, note)));
    }
    if (part.wrap && where === "duct") {
      const lagged = offsetOf(crossed?.visible ?? [polygonOf(outline)], part.wrap.thickness);
      sheet.draw("M-HVAC-INSL", ...lagged.map((piece) => markOf(piece)));
    }
  }
  return symbols.map((symbol) => ({
    ...symbol,
    covered: sumOf(crossings.get(symbol.part)?.hidden ?? [], areaOf) > areaOf(polygonOf(symbol.outline)) / 2,
  }));
}

/** Draws what moves air on a storey without a duct: transfer grilles and outdoor units. */
export function drawUnducted(sheet: Sheet, { air, obstacles, spaces }: Building, level: number): AirSymbol[] {
  const names = new Map(spaces.map(({ id, name }) => [id, name]));
  const grilles = air.transfers.filter(({ storey }) => storey === level).map(({ id, mount, from, to, flow, body }) => {
    const outline = grilleOutline(body);
    const way = mount === "ceiling" ? "its ceiling void" : names.get(to);
    const lines = [`transfer grille ${id}`, `${flowTag(flow)} from ${names.get(from)} to ${way}`];
    sheet.draw("M-HVAC-TRAN", area(outline, { at: flatten(body.centre), lines }), line(outline[0], outline[2]));
    return { outline };
  });
  const units = obstacles.filter(({ kind, storey }) => kind === "outdoorUnit" && storey === level).map((unit) => {
    const [outline] = volumeRings(unit.parts[0].volume);
    const at = centroidOf(outline);
    const radius = 0.4 * Math.min(distance2(outline[0], outline[1]), distance2(outline[1], outline[2]));
    sheet.draw("M-HVAC-EQPM", area(outline, { at, lines: [`outdoor unit ${unit.id}`] }), area(circle(at, radius)));
    return { outline, name: "outdoor unit" };
  });
  return [...grilles, ...units];
}

function grilleOutline(body: Box): Ring {
  const [width, depth] = body.size.map((side) => Math.max(side, THINNEST_GRILLE));
  return boxOutline({ ...body, size: [width, depth, 0] });
}

// By convention, a face under positive pressure is crossed, and one under suction has one diagonal.
function diagonals({ system }: AirPart, ring: Ring): Mark[] {
  const corner = (i: number): Vec2 => ring[Math.floor(ring.length * (i / 4 + 1 / 8))];
  return [line(corner(0), corner(2)), ...system === "supply" ? [line(corner(1), corner(3))] : []];
}

function symbolOf(part: AirPart): Mark[] {
  const [first, last] = part.ports;
  if (Math.abs(first.direction[2]) > 0.99) {
    const rises = part.kind === "segment" && Math.abs(first.at[2] - last.at[2]) > 0.5;
    return rises ? diagonals(part, faceOf(first).map(flatten)) : [];
  }
  const from = flatten(first.at);
  const to = flatten(last.at);
  const side = left2(direction2(from, to));
  // A share of the way along the module, and of the way from its centreline to its left side.
  const point = ([along, across]: Vec2): Vec2 => along2(lerp2(from, to, along), side, across * first.section.width / 2);
  return (MODULE_SYMBOLS[part.kind] ?? []).map((points) => line(...points.map(point)));
}
