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
const CRAMPED = 0.75; // The share of that size at which a vent is tagged where there is little room.
const SHORTEST_TAGGED = 0.6; // m of straight duct.
const ALONG_RUN = [0.5, 0.35, 0.65, 0.2, 0.8];
// Below, above, right and left of a symbol, then halfway to its corners, and at them.
const SIDES: readonly Vec2[] = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [0.5, -1],
  [-0.5, -1],
  [0.5, 1],
  [-0.5, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** What drawings call the modules that are worth a tag. A balancing damper is on every branch, and has none. */
const MODULE_TAGS: Partial<Record<AirPart["kind"], string>> = {
  fireDamper: "FD",
  vavBox: "VAV",
  coil: "coil",
  pump: "pump",
  filter: "filter",
  silencer: "silencer",
};

/** What drawings call a unit that is too small for its name. */
const UNIT_TAGS: Partial<Record<AirPart["kind"], string>> = { heatRecovery: "HRU", airHandler: "AHU" };

/** Writes tags that cover no wall, no other text and no symbol but their own. One with no such place is left out. */
export interface Tagger {
  /** Names units, and tags vents with their flows. They have few places to go, so they come before room names. */
  tagTerminals(): void;
  /** Names modules, and tags straight ducts with their sizes. */
  tagDucts(): void;
}

/** Prepares to tag the air symbols of a plan whose walls are drawn. */
export function airTagger(sheet: Sheet, symbols: readonly AirSymbol[], spaces: readonly Space[]): Tagger {
  const size = Math.min(TAG * sheet.mm, LARGEST_TAG);
  const rooms = new Map(spaces.map(({ id, outline }) => [id, outline]));
  const fabric = (["A-WALL", "A-GLAZ", "S-COLS"] as const).flatMap((layer) => sheet.marksOn(layer))
    .flatMap((mark): AirSymbol[] => mark.kind === "area" ? [{ outline: mark.rings[0] }] : []);
  const near = indexByBounds([...fabric, ...symbols], ({ outline }) => boundsOf(outline));
  const isFree = (tag: Text, mayCover: (symbol: AirSymbol) => boolean = () => false): boolean => {
    const box = textBox(tag);
    const { min, max } = boundsOf(box);
    return near(...min, ...max).every((other) => mayCover(other) || !meets(box, other.outline));
  };
  const write = (tags: readonly Text[], mayCover?: (symbol: AirSymbol) => boolean): void =>
    sheet.label("M-ANNO-TEXT", tags.values().filter((tag) => isFree(tag, mayCover)));

  // The longest of some names that fits on a symbol, or else the shortest beside it.
  const name = (symbol: AirSymbol, names: readonly string[]): void => {
    const { outline } = symbol;
    // A unit is drawn over its ducts, so they do not spoil a name that is written on it.
    const inside = names.map((words) => placesAround(outline, words, size)[0]).find((tag) =>
      textBox(tag).every((corner) => ringContains(outline, corner)) &&
      isFree(tag, (other) => other === symbol || !!other.part && !("body" in other.part))
    );
    if (inside) sheet.label("M-ANNO-TEXT", [inside]);
    else write(placesAround(outline, names.at(-1)!, size).slice(1));
  };
  const tagTerminals = (): void => {
    for (const symbol of symbols) {
      const { part } = symbol;
      if (!part && symbol.name) name(symbol, [symbol.name]);
      if (part && isMover(part)) name(symbol, [kindName(part.kind), UNIT_TAGS[part.kind] ?? kindName(part.kind)]);
    }
    for (const { part, outline, name } of symbols) {
      if (!part || !isVent(part)) continue;
      const room = rooms.get(part.space!);
      const [{ flow, joins }] = part.ports;
      const words = name ?? (joins ? flowTag(flow) : `design ${flowTag(flow)}`);
      const beside = [size, CRAMPED * size].flatMap((own) => placesAround(outline, words, own).slice(1));
      write(beside.filter(({ at }) => !room || contains(room, at)));
    }
  };
  const tagDucts = (): void => {
    for (const symbol of symbols) {
      const words = symbol.part && MODULE_TAGS[symbol.part.kind];
      if (words) name(symbol, [words]);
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
      write(places.map((place) => text(place, words, size, angle)), (other) => run.includes(other));
    }
  };
  return { tagTerminals, tagDucts };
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
