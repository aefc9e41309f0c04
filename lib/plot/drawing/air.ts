import { boxOutline } from "../../geometry/frame.ts";
import { centroidOf, type Ring } from "../../geometry/polygon.ts";
import { along2, angle2, direction2, distance2, left2, lerp2, sub2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import { type AirPart, isMover, isVent, sectionArea, type Vent } from "../../model/air.ts";
import type { Building, Storey } from "../../model/building.ts";
import { LETTER_WIDTH } from "../palette.ts";
import { isFedFrom, servedFrom } from "../served_from.ts";
import { flowTag, sizeTag, spaced } from "../wording.ts";
import { faceOf, partOutline } from "./duct_shapes.ts";
import { AIR_LAYERS } from "./layers.ts";
import { area, line, type Mark, text } from "./marks.ts";
import type { Sheet } from "./sheet.ts";

const TAG = 2.1; // mm, the size of the text on ducts and vents.
const LARGEST_TAG = 0.24; // m

/** The parts on a storey's plan, and those that serve it from an attic, a basement or a crawlspace. */
export function partsOnPlan(building: Building, storey: Storey): { own: AirPart[]; beyond: AirPart[] } {
  const { level, elevation, height } = storey, middle = elevation + height / 2;
  const passesThrough = ({ ports }: AirPart): boolean =>
    ports.some(({ at }) => at[2] < middle) && ports.some(({ at }) => at[2] > middle);
  const own: AirPart[] = [], beyond: AirPart[] = [], serving = servedFrom(building, storey);
  for (const part of building.air.parts) {
    if (part.storey === level || passesThrough(part) || isVent(part) && isFedFrom(storey, part)) own.push(part);
    else if (!isVent(part) && serving.includes(part.storey)) beyond.push(part);
  }
  return { own, beyond };
}

/** What a reader learns by pointing at an air part. */
export function describePart(part: AirPart): string[] {
  const [{ section, flow }] = part.ports, name = isVent(part) ? part.style : spaced(part.kind);
  if (isMover(part)) return [`${name} ${part.id}`, flowTag(Math.max(...part.ports.map((port) => port.flow)))];
  const figures = `${sizeTag(section)} mm, ${flowTag(flow)}, ${(flow / sectionArea(section)).toFixed(1)} m/s`;
  return [`${part.system} ${name} ${part.id}`, figures];
}

/** Draws air parts from above, the lowest first. Those `beyond` the storey are dashed. */
export function drawAir(sheet: Sheet, parts: readonly AirPart[], where: "duct" | "beyond"): void {
  const heightOf = ({ ports }: AirPart): number => Math.max(...ports.map(({ at }) => at[2]));
  for (const part of parts.toSorted((a, b) => heightOf(a) - heightOf(b))) {
    const layers = AIR_LAYERS[part.system], outline = isVent(part) ? ventOutline(part) : partOutline(part, flatten);
    if (!outline.length) continue;
    const shape = area(outline, { at: centroidOf(outline), lines: describePart(part) });
    if (isMover(part)) sheet.draw(where === "duct" ? "M-HVAC-EQPM" : "M-HVAC-EQPM-BYND", shape);
    else if (isVent(part)) sheet.draw(layers.vent, shape, ...diagonals(part, outline));
    else sheet.draw(layers[where], shape, ...symbolOf(part));
  }
}

// A grille in a wall is too thin to see at its true depth.
function ventOutline({ body }: Vent): Ring {
  return boxOutline({ ...body, size: [Math.max(body.size[0], 0.08), Math.max(body.size[1], 0.08), 0] });
}

// By convention, a face under positive pressure is crossed, and one under suction has one diagonal.
function diagonals({ system }: AirPart, ring: Ring): Mark[] {
  const corner = (i: number): Vec2 => ring[Math.floor(ring.length * (i / 4 + 1 / 8))];
  return [line(corner(0), corner(2)), ...system === "supply" ? [line(corner(1), corner(3))] : []];
}

function symbolOf(part: AirPart): Mark[] {
  const [first, last] = part.ports, face = faceOf(first).map(flatten);
  if (Math.abs(first.direction[2]) > 0.99) {
    return part.kind === "segment" && Math.abs(first.at[2] - last.at[2]) > 0.5 ? diagonals(part, face) : [];
  }
  if (!["fireDamper", "balancingDamper", "filter", "silencer"].includes(part.kind)) return [];
  const a = flatten(first.at), b = flatten(last.at), side = left2(direction2(a, b)), half = first.section.width / 2;
  return [line(along2(a, side, half), along2(b, side, -half))];
}

/** Names the air movers, and tags vents with their flows and straight ducts with their sizes, where there is room. */
export function tagAir(sheet: Sheet, parts: readonly AirPart[]): void {
  const size = Math.min(TAG * sheet.mm, LARGEST_TAG), vents = parts.filter(isVent);
  for (const vent of vents) sheet.reserve(ventOutline(vent));
  for (const part of [...parts.filter(isMover), ...vents]) {
    const at = flatten(part.body.centre), words = isVent(part) ? flowTag(part.ports[0].flow) : spaced(part.kind);
    const [reachX, reachY] = [0, 1].map((i) =>
      Math.max(...boxOutline(part.body).map((p) => p[i] - at[i])) + 0.7 * size
    );
    const aside = reachX + words.length * size * LETTER_WIDTH / 2;
    const moves: Vec2[] = [[0, 0], [0, reachY], [0, -reachY], [aside, 0], [-aside, 0]];
    sheet.label("M-ANNO-TEXT", ...moves.map((move) => text(sub2(at, move), words, size)));
  }
  for (const { from, to, part } of straightRuns(parts)) {
    const { section } = part.ports[0], words = sizeTag(section);
    if (distance2(from, to) < Math.max(0.6, words.length * size * LETTER_WIDTH)) continue;
    const along = direction2(from, to), angle = angle2(along) + (along[0] + 1e-3 * along[1] < 0 ? Math.PI : 0);
    const aside = section.width / 2 + 0.65 * size, offsets = [...section.width > size ? [0] : [], aside, -aside];
    const places = offsets.flatMap((by) => [0.5, 0.3, 0.7].map((t) => along2(lerp2(from, to, t), left2(along), by)));
    sheet.label("M-ANNO-TEXT", ...places.map((at) => text(at, words, size, angle)));
  }
}

// Modules that follow each other get one tag.
function straightRuns(parts: readonly AirPart[]): { from: Vec2; to: Vec2; part: AirPart }[] {
  const segments = new Map(parts.filter(({ kind }) => kind === "segment").map((part) => [part.id, part]));
  return [...segments.values()].filter(({ ports }) => !segments.has(ports[0].joins!)).map((part) => {
    let last = part;
    for (let i = 0; i < segments.size && segments.has(last.ports[1].joins!); i++) {
      last = segments.get(last.ports[1].joins!)!;
    }
    return { from: flatten(part.ports[0].at), to: flatten(last.ports[1].at), part };
  });
}
