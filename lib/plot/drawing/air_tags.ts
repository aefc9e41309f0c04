import { indexByBounds } from "../../geometry/bounds_index.ts";
import { boundsOf, contains, type Ring, ringContains, ringEdges } from "../../geometry/polygon.ts";
import { entersConvex } from "../../geometry/convex.ts";
import { along2, angle2, direction2, distance2, left2, lerp2, type Vec2 } from "../../geometry/vec2.ts";
import { flatten } from "../../geometry/vec3.ts";
import { type AirPart, isMover, isVent } from "../../model/air.ts";
import type { Space } from "../../model/building.ts";
import { flowTag, kindName, sizeTag } from "../wording.ts";
import type { AirSymbol } from "./air.ts";
import { type Text, text } from "./marks.ts";
import { type Sheet, textBox } from "./sheet.ts";

const TAG = 2.1; // mm, the size of the text on ducts and vents.
const LARGEST_TAG = 0.24; // m
const SHORTEST_TAGGED = 0.6; // m of straight duct.
const ALONG_RUN = [0.5, 0.35, 0.65, 0.2, 0.8];
// Below, above, right and left of a symbol, then at its corners.
const SIDES: readonly Vec2[] = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];

/** What drawings call the modules that are worth a tag. A balancing damper is on every branch, and has none. */
const MODULE_TAGS: Partial<Record<AirPart["kind"], string>> = {
  fireDamper: "FD",
  vavBox: "VAV",
  coil: "coil",
  pump: "pump",
  filter: "filter",
  silencer: "silencer",
};

/**
 * Names equipment, and tags vents with their flows and straight ducts with their sizes. A tag covers no wall, no other
 * text and no symbol but its own. Where there is no such place, it is left out.
 */
export function tagAir(sheet: Sheet, symbols: readonly AirSymbol[], spaces: readonly Space[]): void {
  const size = Math.min(TAG * sheet.mm, LARGEST_TAG);
  const rooms = new Map(spaces.map(({ id, outline }) => [id, outline]));
  const fabric = (["A-WALL", "A-GLAZ", "S-COLS"] as const).flatMap((layer) => sheet.marksOn(layer))
    .flatMap((mark) => mark.kind === "area" ? [{ outline: mark.rings[0] }] : []);
  const near = indexByBounds<{ outline: Ring }>([...fabric, ...symbols], ({ outline }) => boundsOf(outline));
  const isFree = (tag: Text, own: readonly object[]): boolean => {
    const box = textBox(tag);
    const { min, max } = boundsOf(box);
    return near(...min, ...max).every((other) => own.includes(other) || !meets(box, other.outline));
  };
  const write = (tags: readonly Text[], own: readonly object[]): void =>
    sheet.label("M-ANNO-TEXT", tags.values().filter((tag) => isFree(tag, own)));

  const named = symbols.flatMap((symbol) => {
    const words = wordsFor(symbol);
    return words ? [{ symbol, words }] : [];
  });
  const isUnit = ({ part }: AirSymbol): boolean => !!part && isMover(part);
  for (const { symbol, words } of named.toSorted((a, b) => +isUnit(b.symbol) - +isUnit(a.symbol))) {
    const { part, outline } = symbol;
    const [inside, ...beside] = placesAround(outline, words, size);
    const room = part && isVent(part) ? rooms.get(part.space!) : undefined;
    const fitsInside = !(part && isVent(part)) && textBox(inside).every((corner) => ringContains(outline, corner));
    // A unit is drawn over its ducts, so they do not spoil a name that is written on it.
    const under = fitsInside
      ? symbols.filter((other) => other === symbol || other.part && !("body" in other.part))
      : [];
    if (fitsInside && isFree(inside, under)) sheet.label("M-ANNO-TEXT", [inside]);
    else write(beside.filter(({ at }) => !room || contains(room, at)), []);
  }
  // The tag of a hidden duct would be read as that of the duct over it.
  for (const run of straightRuns(symbols).filter((run) => !run.every(({ covered }) => covered))) {
    const { section, at } = run[0].part!.ports[0];
    const from = flatten(at);
    const to = flatten(run.at(-1)!.part!.ports[1].at);
    const words = sizeTag(section);
    if (distance2(from, to) < Math.max(SHORTEST_TAGGED, lengthOf(words, size))) continue;
    const along = direction2(from, to);
    const angle = angle2(along) + (along[0] + 1e-3 * along[1] < 0 ? Math.PI : 0);
    const aside = section.width / 2 + (run[0].part!.wrap?.thickness ?? 0) + 0.7 * size;
    const offsets = [...section.width > size ? [0] : [], aside, -aside];
    const places = offsets.flatMap((by) => ALONG_RUN.map((t) => along2(lerp2(from, to, t), left2(along), by)));
    write(places.map((place) => text(place, words, size, angle)), run);
  }
}

function wordsFor({ part, name }: AirSymbol): string | undefined {
  if (!part) return name;
  if (isVent(part)) return name ?? flowTag(part.ports[0].flow);
  return isMover(part) ? kindName(part.kind) : MODULE_TAGS[part.kind];
}

function lengthOf(words: string, size: number): number {
  const { min, max } = boundsOf(textBox(text([0, 0], words, size)));
  return max[0] - min[0];
}

// The middle of a symbol, then places that just clear it, then places a line farther off.
function placesAround(outline: Ring, words: string, size: number): Text[] {
  const { min, max } = boundsOf(outline);
  const [x, y] = lerp2(min, max, 0.5);
  const reach = [(max[0] - min[0] + lengthOf(words, size)) / 2, (max[1] - min[1] + size) / 2];
  const beside = [0.2, 1.2].flatMap((gap) =>
    SIDES.map(([u, v]): Vec2 => [x + u * (reach[0] + gap * size), y + v * (reach[1] + gap * size)])
  );
  return [[x, y] as const, ...beside].map((at) => text(at, words, size));
}

// An elbow's outline is not convex.
function meets(box: Ring, outline: Ring): boolean {
  return ringContains(outline, box[0]) || ringEdges(outline).some((edge) => entersConvex(box, edge));
}

// Modules that follow each other get one tag.
function straightRuns(symbols: readonly AirSymbol[]): AirSymbol[][] {
  const segments = new Map(symbols.filter(({ part }) => part?.kind === "segment").map((own) => [own.part!.id, own]));
  const next = ({ part }: AirSymbol, end: number): AirSymbol | undefined => segments.get(part!.ports[end].joins!);
  return [...segments.values()].filter((first) => !next(first, 0)).map((first) => {
    const run = [first];
    for (let own = next(first, 1); own && run.length < segments.size; own = next(own, 1)) run.push(own);
    return run;
  });
}
